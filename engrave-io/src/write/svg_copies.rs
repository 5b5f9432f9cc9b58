//! An SVG of several pictures on one page, in which what they share is merged only once.

use std::fmt;

use engrave_drawing::{Content, Drawing, Item, SharedItem};
use engrave_plot::SvgCopies;
use engrave_ribbon::{Affine, Point, Rect};

use super::Export;
use crate::layout::Layout;
use crate::{Target, WriteError};

/// A picture, and all its places on the page.
pub(super) struct Repeated<'a> {
    picture: &'a SharedItem,
    /// From the picture to its place, measured from the place's corner.
    transform: Affine,
    /// The width and the height of a place, with its bleed.
    size: Point,
    /// The top left of each of its places.
    corners: Vec<Point>,
}

/// The pictures of a drawing, if its items [stand apart](Drawing::has_separate_items), and each is a shared item with a clip.
pub(super) fn pictures<'a>(export: &Export<'a>) -> Option<Vec<Repeated<'a>>> {
    let Export { drawing, target, .. } = *export;
    if !target.can_share_marks() || !drawing.has_separate_items || drawing.items.len() < 2 {
        return None;
    }
    let mut pictures = Vec::<Repeated<'_>>::new();
    for item in &drawing.items {
        let Item { content: Content::Shared(picture), ink: None, clip: None, .. } = item else {
            return None;
        };
        let to_page = picture.item().transform.then(item.transform);
        let place = Rect::around(
            picture.item().clip.as_ref()?.iter().flatten().map(|&at| to_page.apply(at)),
        );
        let transform = item.transform.then(Affine::translate(-place.min));
        let size = place.size();
        let corner = if target.process.finish.mirror {
            Point::new(drawing.size.x - place.max.x, place.min.y)
        } else {
            place.min
        };
        let lies_alike = |other: Affine| {
            let gap = |at: Point| (transform.apply(at) - other.apply(at)).length();
            Rect::of_size(size).corners().into_iter().all(|at| gap(at) < drawing.grid)
        };
        match pictures
            .iter_mut()
            .find(|known| known.picture.is_same(picture) && lies_alike(known.transform))
        {
            Some(known) => known.corners.push(corner),
            None => pictures.push(Repeated { picture, transform, size, corners: vec![corner] }),
        }
    }
    Some(pictures)
}

pub(super) fn write(
    export: &Export<'_>,
    pictures: &[Repeated<'_>],
    out: &mut dyn fmt::Write,
) -> Result<(), WriteError> {
    let page = export.drawing;
    let keeps_strokes = export.keeps_strokes();
    // A file that may keep strokes is not for a machine.
    let mut svg = SvgCopies::new(out, export.page(), keeps_strokes)?;
    for ink in export.written_inks() {
        let target = Target { layout: Layout::default(), ..export.target.only(ink) };
        for (number, repeated) in pictures.iter().enumerate() {
            let mut drawing = Drawing::new(repeated.size, page.grid, target.ink)
                .with_item(Item::shared(repeated.picture).with_transform(repeated.transform));
            drawing.inks.clone_from(&page.inks);
            let merged = Export::new(&drawing, &target, &|_| {})?.merged(keeps_strokes)?;
            svg.add(merged, ink, &repeated.corners)?;
            let done = usize::from(ink.0) * pictures.len() + number + 1;
            export.report_progress(
                &(0.0..1.0),
                done as f32 / (page.inks.len() * pictures.len()) as f32,
            );
        }
    }
    Ok(svg.finish()?)
}

//! An SVG of several pictures on one page, in which equal pictures are merged only once.

use std::fmt;

use engrave_drawing::{Content, Drawing, Item, SharedItem};
use engrave_plot::SvgCopies;
use engrave_ribbon::{Affine, Point, Rect};

use super::Export;
use crate::layout::Layout;
use crate::{Target, WriteError};

/// Pictures that follow one another on the page, and are alike.
pub(super) struct Run<'a> {
    picture: &'a SharedItem,
    /// From the picture to its place, measured from the place's corner.
    transform: Affine,
    /// The width and the height of a place, with its bleed.
    size: Point,
    /// The top left of each of its places.
    corners: Vec<Point>,
}

/// The pictures of a drawing, if it has several, and each is a shared item that is clipped to its own place.
pub(super) fn runs<'a>(export: &Export<'a>) -> Option<Vec<Run<'a>>> {
    let Export { drawing, target, .. } = *export;
    let places = target.places();
    if !target.can_share_marks() || !(2..=places.len()).contains(&drawing.items.len()) {
        return None;
    }
    let mut runs = Vec::<Run<'_>>::new();
    for (item, place) in drawing.items.iter().zip(places) {
        let Item {
            content: Content::Shared(picture), ink: None, clip: None, clearance: None, ..
        } = item
        else {
            return None;
        };
        let place = place.inflate(target.overhang());
        let to_page = picture.item().transform.then(item.transform);
        let mut clip = picture.item().clip.as_ref()?.iter().flatten();
        if picture.item().clearance.is_some()
            || !clip.all(|&at| place.inflate(drawing.grid).contains(to_page.apply(at)))
        {
            return None;
        }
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
        match runs.last_mut() {
            Some(run) if run.picture.is_same(picture) && lies_alike(run.transform) => {
                run.corners.push(corner);
            }
            _ => runs.push(Run { picture, transform, size, corners: vec![corner] }),
        }
    }
    Some(runs)
}

pub(super) fn write(
    export: &Export<'_>,
    runs: &[Run<'_>],
    out: &mut dyn fmt::Write,
) -> Result<(), WriteError> {
    let page = export.drawing;
    let keeps_strokes = export.keeps_strokes();
    // A file that may keep strokes is not for a machine.
    let mut svg = SvgCopies::new(out, export.page(), keeps_strokes)?;
    for ink in export.written_inks() {
        let target = Target { layout: Layout::default(), ..export.target.only(ink) };
        for (number, run) in runs.iter().enumerate() {
            let mut drawing = Drawing::new(run.size, page.grid, target.ink)
                .with_item(Item::shared(run.picture).with_transform(run.transform));
            drawing.inks.clone_from(&page.inks);
            let merged = Export::new(&drawing, &target, &|_| {})?.merged(keeps_strokes)?;
            svg.add(merged, ink, &run.corners)?;
            let done = usize::from(ink.0) * runs.len() + number + 1;
            export
                .report_progress(&(0.0..1.0), done as f32 / (page.inks.len() * runs.len()) as f32);
        }
    }
    Ok(svg.finish()?)
}

//! A user's logo or signature: an SVG, or a picture that is traced.

use std::io::{self, Read};

use engrave_core::options::{Options, PITCH};
use engrave_drawing::{Item, Note};
use engrave_io::{ArtworkKind, Image, is_svg, read_artwork, trace_artwork};
use engrave_picture::Picture;
use engrave_portrait::{Background, Photo, PortraitOptions};
use engrave_ribbon::{Affine, Point, Polygons, Rect, boolean};

use super::{ItemJob, ItemMarks, ItemType, RULED_COST, photo, pictures};
use crate::SheetError;
use crate::marking::Marking;

/// The range of tones that are ruled. A darker tone is solid ink, and a lighter one is bare paper.
const RULED: [f32; 2] = [0.08, 0.8];

/// What one byte of an SVG costs, in squares of a pitch: a corner takes a few bytes, and about the memory of a square.
const BYTE_COST: f32 = 0.25;
/// Enough of a file to tell its kind by.
const SIGNATURE_BYTES: u64 = 1024;
/// A larger file is refused when it is read.
const MOST_BYTES_COUNTED: u64 = 16 << 20;

engrave_core::options! {
    /// How a logo is cut.
    pub struct ArtworkOptions;

    /// What a picture in pixels is. Left alone, it is traced unless it has much shading.
    kind, with_kind: Option<ArtworkKind> = None, "auto";
    accepts ArtworkKind::CHOICE, or "auto";

    /// The distance between the lines that its lighter colours are ruled with.
    pitch, with_pitch: Option<f32> = None, "auto";
    accepts PITCH, or "auto";
}

pub(super) const SVG: ItemType = ItemType { name: "svg", ..LOGO };

pub(super) const LOGO: ItemType = ItemType {
    name: "logo",
    table: ArtworkOptions::TABLE,
    others: &[],
    files: &["file"],
    check: |job, size| {
        job.settings.options::<ArtworkOptions>()?;
        job.needs_file("file")?;
        if !is_markup(job)? {
            return job.squares(size);
        }
        let bytes =
            job.read("file", |file| io::copy(&mut file.take(MOST_BYTES_COUNTED), &mut io::sink()))?;
        Ok(RULED_COST * job.squares(size)? + BYTE_COST * bytes.unwrap_or(0) as f32)
    },
    cut,
    bleeds: |_| false,
    keeps_tone: false,
};

fn is_markup(job: &ItemJob<'_>) -> Result<bool, SheetError> {
    let mut start = Vec::new();
    job.read("file", |file| file.take(SIGNATURE_BYTES).read_to_end(&mut start))?;
    Ok(is_svg(&start))
}

fn cut(job: &ItemJob<'_>, size: Point) -> Result<ItemMarks, SheetError> {
    let hint = |mut fault: SheetError| {
        fault.cause += ": a logo may also be an SVG";
        fault
    };
    let image = if is_markup(job)? { None } else { photo::image(job, "file").map_err(hint)? };
    let Some(image) = image else {
        return inked(job, job.read("file", |file| read_artwork(file))?.unwrap_or_default(), size);
    };
    let kind = job.settings.options::<ArtworkOptions>()?.kind;
    match job.read("file", |_| trace_artwork(image.pixels(), kind))?.flatten() {
        Some(areas) => inked(job, areas, size),
        None => {
            if kind.is_none() {
                job.add_note(Note::LogoEngraved);
            }
            engraved(job, &image, size)
        }
    }
}

/// A photo, whole, in the middle of a box of this size.
fn engraved(job: &ItemJob<'_>, image: &Image, size: Point) -> Result<ItemMarks, SheetError> {
    let own = Point::from(image.pixels().size().map(|side| side as f32));
    let fitted = own * (size.x / own.x).min(size.y / own.y);
    let analysis = photo::analysed(job, "file", image.pixels());
    let photo =
        Photo::new(image.pixels()).with_damage(image.is_damaged()).with_analysis(Some(&analysis));
    // Nothing of a logo may be erased, and its white stays paper.
    let has_ground = analysis.subject.is_some() && image.pixels().is_opaque(u8::MAX);
    let options = PortraitOptions::DEFAULT.with_background(if has_ground {
        Background::Scene
    } else {
        Background::Auto
    });
    let ItemMarks { marks, footprint, .. } =
        pictures::cut(job, Picture::Portrait(photo, options), fitted)?;
    let place = Affine::translate((size - fitted) * 0.5);
    Ok(ItemMarks::new(
        Item::group(vec![marks]).with_transform(place),
        place.apply_to_polygons(&footprint),
    ))
}

/// Shapes with tones, fitted to a box of this size.
fn inked(
    job: &ItemJob<'_>,
    mut areas: Vec<(f32, Polygons)>,
    size: Point,
) -> Result<ItemMarks, SheetError> {
    let options: ArtworkOptions = job.settings.options()?;
    areas.retain(|(tone, _)| *tone > RULED[0]);
    let bounds = Rect::around(areas.iter().flat_map(|area| area.1.iter().flatten().copied()));
    let scale = (size.x / bounds.size().x).min(size.y / bounds.size().y);
    let place = Affine::translate(-bounds.min)
        .then(Affine::scale(scale))
        .then(Affine::translate((size - bounds.size() * scale) * 0.5));
    let mut marks = Vec::new();
    let mut footprint = Polygons::new();
    for (tone, shape) in areas {
        let shape = place.apply_to_polygons(&shape);
        footprint.extend_from_slice(&shape);
        marks.push(job.geometry(if tone > RULED[1] {
            job.medium.solid(shape)
        } else {
            job.medium.ruled(&shape, 45.0, job.pitch(options.pitch)?, tone)
        })?);
    }
    Ok(ItemMarks::new(Item::group(marks), job.geometry(boolean::union(&footprint))?))
}

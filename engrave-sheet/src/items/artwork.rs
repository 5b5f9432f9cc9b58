//! A user's SVG.

use std::io::{self, Read};

use engrave_core::options::{Options, PITCH};
use engrave_drawing::Item;
use engrave_io::read_artwork;
use engrave_ribbon::{Affine, Point, Polygons, Rect, boolean};

use super::{ItemJob, ItemMarks, ItemType, RULED_COST};
use crate::SheetError;
use crate::marking::Marking;

/// The range of tones that are ruled. A darker tone is solid ink, and a lighter one is bare paper.
const RULED: [f32; 2] = [0.08, 0.8];

/// What one byte of an SVG costs, in squares of a pitch: a corner takes a few bytes, and about the memory of a square.
const BYTE_COST: f32 = 0.25;
/// A larger file is refused when it is read.
const MOST_BYTES_COUNTED: u64 = 16 << 20;

engrave_core::options! {
    /// How an SVG is cut.
    pub struct ArtworkOptions;

    /// The distance between the lines that its lighter colours are ruled with.
    pitch, with_pitch: Option<f32> = None, "auto";
    accepts PITCH, or "auto";
}

pub(super) const TYPE: ItemType = ItemType {
    name: "svg",
    table: ArtworkOptions::TABLE,
    others: &[],
    files: &["file"],
    check: |job, size| {
        job.settings.options::<ArtworkOptions>()?;
        job.needs_file("file")?;
        let bytes =
            job.read("file", |file| io::copy(&mut file.take(MOST_BYTES_COUNTED), &mut io::sink()))?;
        Ok(RULED_COST * job.squares(size)? + BYTE_COST * bytes.unwrap_or(0) as f32)
    },
    cut,
    bleeds: |_| false,
    keeps_tone: false,
};

fn cut(job: &ItemJob<'_>, size: Point) -> Result<ItemMarks, SheetError> {
    let options: ArtworkOptions = job.settings.options()?;
    let mut areas = job.read("file", |file| read_artwork(file))?.unwrap_or_default();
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
    Ok(ItemMarks {
        marks: Item::group(marks),
        footprint: job.geometry(boolean::union(&footprint))?,
    })
}

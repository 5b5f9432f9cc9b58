//! Plates, landscapes and wordmarks.

use std::io::Read;

use engrave_core::options::Options;
use engrave_io::{Edge, read_logo};
use engrave_plates::{Engraving, PlateOptions, SIZE};
use engrave_ribbon::Point;
use engrave_terrain::{Mountains, MountainsOptions, Peaks, Scene, Sea, SeaOptions, Shot, Still};
use engrave_wordmark::{Wordmark, WordmarkOptions};

use super::{Cut, ItemType, Job, text};
use crate::SheetError;

/// The most of a table of peaks that is read, in bytes.
const MOST_TABLE_BYTES: u64 = 1 << 20;

fn check<T: Options>(job: &Job<'_>) -> Result<(), SheetError> {
    job.settings.options::<T>().map(drop)
}

pub(super) const PLATE: ItemType = ItemType {
    name: "plate",
    table: PlateOptions::TABLE,
    others: &[],
    files: &[],
    check: check::<PlateOptions>,
    cut: plate,
    bleeds: |_| false,
};

pub(super) const MOUNTAINS: ItemType = ItemType {
    name: "mountains",
    table: MountainsOptions::TABLE,
    others: &[],
    files: &["peaks"],
    check: check::<MountainsOptions>,
    cut: mountains,
    bleeds: |_| true,
};

pub(super) const SEA: ItemType = ItemType {
    name: "sea",
    table: SeaOptions::TABLE,
    others: &["accent"],
    files: &[],
    check: check::<SeaOptions>,
    cut: |job, size| {
        job.settings
            .options()
            .and_then(|options: SeaOptions| landscape(job, size, &Sea, options.pitch, options.time))
    },
    bleeds: |_| true,
};

pub(super) const WORDMARK: ItemType = ItemType {
    name: "wordmark",
    table: WordmarkOptions::TABLE,
    others: &["text", "font"],
    files: &["shape"],
    check: |job| {
        check::<WordmarkOptions>(job).and_then(|()| {
            if job.settings.path("shape").is_some() {
                Ok(())
            } else {
                text::font(job, "sans", &job.settings.needed("text")?.text).map(drop)
            }
        })
    },
    cut: wordmark,
    bleeds: |_| false,
};

fn plate(job: &Job<'_>, size: Point) -> Result<Cut, SheetError> {
    let (options, [ink, _]): (PlateOptions, _) = (job.settings.options()?, job.inks()?);
    let scale = (size.x / SIZE.x).min(size.y / SIZE.y);
    let engraving = Engraving::with_pitch(
        &options.name,
        scale,
        job.medium.is_light(ink.colour),
        job.pitch(options.pitch),
    );
    let mut drawing = engraving
        .and_then(|engraving| engraving.to_drawing(options.phase, ink))
        .map_err(|error| job.settings.fault("box", error))?;
    drawing.edge = Edge::Subject;
    job.placed(drawing, size)
}

fn mountains(job: &Job<'_>, size: Point) -> Result<Cut, SheetError> {
    let options: MountainsOptions = job.settings.options()?;
    let peaks = job.read("peaks", |file| -> Result<_, Box<dyn std::error::Error>> {
        Ok(Peaks::parse(&std::io::read_to_string(file.take(MOST_TABLE_BYTES))?)?)
    })?;
    landscape(
        job,
        size,
        &Mountains::new(peaks.unwrap_or_else(|| Peaks::compose(options.seed))),
        options.pitch,
        options.time,
    )
}

fn landscape(
    job: &Job<'_>,
    size: Point,
    scene: &dyn Scene,
    pitch: f32,
    time: f32,
) -> Result<Cut, SheetError> {
    let ([ink, accent], pitch) = (job.inks()?, job.pitch(job.settings.key("pitch").map(|_| pitch)));
    let shot = Shot::new([size.x, size.y], pitch, time.into())
        .with_light_ink(job.medium.is_light(ink.colour));
    job.placed(
        Still::new(scene, &shot)
            .map_err(|error| job.settings.fault("pitch", error))?
            .into_drawing(ink, accent),
        size,
    )
}

fn wordmark(job: &Job<'_>, size: Point) -> Result<Cut, SheetError> {
    let (options, [ink, _]): (WordmarkOptions, _) = (job.settings.options()?, job.inks()?);
    let shape = match job.read("shape", |file| read_logo(file))? {
        Some(shape) => shape,
        None => {
            let text = &job.settings.needed("text")?.text;
            text::font(job, "sans", text)?
                .shape(text)
                .map_err(|error| job.settings.fault("text", error))?
        }
    };
    let wordmark = Wordmark::new(&shape, size, &options.with_pitch(Some(job.pitch(options.pitch))))
        .map_err(|error| job.settings.fault("box", error))?;
    let lighting = wordmark
        .lighting()
        .with_light_ink(job.medium.is_light(ink.colour))
        .with_hairline(job.medium.thinnest_mark);
    let mut drawing = wordmark.into_drawing(lighting, ink);
    drawing.edge = Edge::Subject;
    job.placed(drawing, size)
}

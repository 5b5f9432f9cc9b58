//! The items that an engine draws. Each only reads its keys into a [`Picture`], which is then cut as any other is.

use std::io::Read;

use engrave_analysis::{Analysis, MaterialMap};
use engrave_core::options::Options;
use engrave_io::{Edge, Note, decode_text, read_logo};
use engrave_ornament::{Ornament, OrnamentOptions};
use engrave_picture::Picture;
use engrave_plates::PlateOptions;
use engrave_portrait::{Background, PortraitOptions};
use engrave_ribbon::{Affine, Point, Rect, signed_area};
use engrave_terrain::{Mountains, MountainsOptions, Peaks, SeaOptions};
use engrave_wordmark::WordmarkOptions;

use super::photo::PhotoFiles;
use super::{ItemJob, ItemMarks, ItemType, Pitched, Placing, fonts};
use crate::box_shape::BoxShape;
use crate::{PlacedPortrait, SheetError, medium};

/// The option `fade` for a place in a template's oval.
const PLACE_FADE: f32 = 0.35;
/// The most of a table of peaks that is read, in bytes.
const MOST_TABLE_BYTES: u64 = 1 << 20;

pub(super) const PORTRAIT: ItemType = ItemType {
    files: &["photo", "analysis", "guide", "depth"],
    check: |job, size| {
        let cost = check::<PortraitOptions>(job, size)?;
        job.needs_file("photo").map(|()| cost)
    },
    bleeds: |job| {
        job.settings.options().is_ok_and(|options: PortraitOptions| options.fills_its_box())
    },
    keeps_tone: true,
    ..engine::<PortraitOptions>("portrait", portrait)
};

pub(super) const PLATE: ItemType = engine::<PlateOptions>("plate", |job, size| {
    cut(job, Picture::Plate(job.settings.options()?), size)
});

pub(super) const MOUNTAINS: ItemType = ItemType {
    files: &["peaks"],
    bleeds: |_| true,
    ..engine::<MountainsOptions>("mountains", mountains)
};

pub(super) const SEA: ItemType =
    ItemType { others: &["accent"], bleeds: |_| true, ..engine::<SeaOptions>("sea", sea) };

pub(super) const WORDMARK: ItemType = ItemType {
    others: &["text", "font", "language"],
    files: &["shape"],
    check: |job, size| {
        let cost = check::<WordmarkOptions>(job, size)?;
        if job.settings.path("shape").is_none() {
            fonts::choose(job, "sans", &job.settings.needed("text")?.text)?;
        }
        Ok(cost)
    },
    ..engine::<WordmarkOptions>("wordmark", wordmark)
};

pub(super) const ORNAMENT: ItemType = ItemType {
    others: &["accent"],
    check: check_ornament,
    bleeds: |job| {
        job.settings.options().is_ok_and(|options| Picture::Ornament(options, None).fills_its_box())
    },
    ..engine::<OrnamentOptions>("ornament", ornament)
};

/// A type of item that takes only the options `T`, and does not bleed.
const fn engine<T: Options>(
    name: &'static str,
    cut: fn(&ItemJob<'_>, Point) -> Result<ItemMarks, SheetError>,
) -> ItemType {
    ItemType {
        name,
        table: T::TABLE,
        others: &[],
        files: &[],
        check: check::<T>,
        cut,
        bleeds: |_| false,
        keeps_tone: false,
    }
}

fn check<T: Options>(job: &ItemJob<'_>, size: Point) -> Result<f32, SheetError> {
    job.settings.options::<T>()?;
    job.squares(size)
}

/// An ornament chooses its own pitch, and a frame covers little of its box. Composing one draws no lines.
fn check_ornament(job: &ItemJob<'_>, size: Point) -> Result<f32, SheetError> {
    let mut options: OrnamentOptions = job.settings.options()?;
    options.pitch = job.adapted(options.pitch);
    // If it cannot be composed, cutting it says why, at no more cost.
    let Ok(ornament) = Ornament::with_thinnest(size, &options, job.medium.thinnest_line) else {
        return Ok(0.0);
    };
    let area = ornament.footprint().iter().map(|polygon| signed_area(polygon)).sum::<f32>().abs();
    Ok(area / (ornament.pitch() * ornament.pitch()))
}

fn portrait(job: &ItemJob<'_>, size: Point) -> Result<ItemMarks, SheetError> {
    let mut options: PortraitOptions = job.settings.options()?;
    let files = PhotoFiles::read(job, &options)?;
    let photo = files.photo();
    let is_of_place = job.sheet.adapts && photo.analysis.is_some_and(is_of_place);
    // A template's ruled ground is not the user's choice. It must not erase what an unsure matte has lost, or the ground that a house stands on.
    let may_adapt = job.sheet.adapts
        && !job.settings.is_overridden("background")
        && options.background == Background::Ruled;
    if let Some(subject) = photo.found_subject(&options).filter(|_| may_adapt) {
        if !subject.is_sure {
            options.background = Background::Auto;
            job.add_note(Note::BackgroundKept);
        } else if is_of_place {
            options.background = Background::Scene;
        }
    }
    // A place that is framed whole leaves a part of an oval bare, and must not end there in a straight line.
    let is_oval = job.settings.options::<Placing>()?.clip == Some(BoxShape::Oval);
    let must_fade = is_of_place
        && is_oval
        && photo.found_subject(&options).is_some()
        && ["fade", "frame"].iter().all(|name| !job.settings.is_overridden(name));
    if !must_fade {
        return cut(job, Picture::Portrait(photo, options), size);
    }
    options.fade = PLACE_FADE;
    let faded = cut(job, Picture::Portrait(photo, options), size)?;
    // What lies under the oval must not show where the place has faded.
    Ok(ItemMarks { footprint: vec![Rect::of_size(size).corners().to_vec()], ..faded })
}

/// Whether a photo has no head, and is mostly scenery.
fn is_of_place(analysis: &Analysis) -> bool {
    let is_mostly_scenery = |map: &MaterialMap| {
        2 * map.cells().iter().filter(|cell| cell.is_scenery()).count() > map.cells().len()
    };
    analysis.faces.is_empty()
        && analysis.animals.is_empty()
        && analysis.materials.as_ref().is_some_and(is_mostly_scenery)
}

fn mountains(job: &ItemJob<'_>, size: Point) -> Result<ItemMarks, SheetError> {
    let options: MountainsOptions = job.settings.options()?;
    let peaks = job.read("peaks", |file| -> Result<_, Box<dyn std::error::Error>> {
        let mut bytes = Vec::new();
        file.take(MOST_TABLE_BYTES).read_to_end(&mut bytes)?;
        Ok(Peaks::parse(&decode_text(&bytes))?)
    })?;
    let range = Mountains::new(peaks.unwrap_or_else(|| Peaks::compose(options.seed)));
    cut(job, Picture::Mountains(&range, None, options.time), size)
}

fn sea(job: &ItemJob<'_>, size: Point) -> Result<ItemMarks, SheetError> {
    let options: SeaOptions = job.settings.options()?;
    let [_, accent] = job.inks()?;
    cut(job, Picture::Sea(accent, None, options.time), size)
}

fn wordmark(job: &ItemJob<'_>, size: Point) -> Result<ItemMarks, SheetError> {
    let shape = match job.read("shape", |file| read_logo(file))? {
        Some(shape) => shape,
        None => {
            let text = &job.settings.needed("text")?.text;
            let chosen = fonts::choose(job, "sans", text)?;
            chosen.notes.into_iter().for_each(|note| job.add_note(note));
            chosen.stack.shape(text).map_err(|error| job.settings.fault("text", error))?
        }
    };
    cut(job, Picture::Wordmark(&shape, job.settings.options()?), size)
}

fn ornament(job: &ItemJob<'_>, size: Point) -> Result<ItemMarks, SheetError> {
    let mut options: OrnamentOptions = job.settings.options()?;
    if job.sheet.adapts && job.medium.nib.is_some() {
        // Left alone, these are as a pen needs them.
        options.dark = None;
        options.swell = OrnamentOptions::DEFAULT.swell;
    }
    let [_, accent] = job.inks()?;
    cut(job, Picture::Ornament(options, Some(accent)), size)
}

/// Asks an engine for its picture in a box of this size, at the item's pitch, and keeps the notes that come with it.
pub(super) fn cut(
    job: &ItemJob<'_>,
    picture: Picture<'_>,
    size: Point,
) -> Result<ItemMarks, SheetError> {
    let picture = picture.with_pitch(job.adapted(job.settings.options::<Pitched>()?.pitch));
    let mut medium = medium::of_picture(job.medium, size, job.inks()?[0]);
    medium.is_oval = job.settings.options::<Placing>()?.clip == Some(BoxShape::Oval);
    let drawing = picture.cut(&medium).map_err(|error| job.blame(error))?;
    for &note in &drawing.notes {
        let is_expected = job.sheet.adapts
            && match note {
                Note::PitchWidened { .. } => true,
                Note::NoSubjectToFrame => !job.settings.is_overridden("frame"),
                _ => false,
            };
        if note.matters(|name| job.settings.key(name).is_some()) && !is_expected {
            job.add_note(note);
        }
    }
    let footprint = match picture {
        Picture::Ornament(..) => drawing.subject.clone(),
        Picture::Plate(_) | Picture::Wordmark(..) => {
            job.geometry(drawing.outline(Edge::Subject, 0.0))?
        }
        _ => job.geometry(drawing.outline(drawing.edge, 0.0))?,
    };
    let mut marks = ItemMarks::new(job.marks(drawing)?, footprint);
    if let Picture::Portrait(_, options) = picture {
        marks.portrait = Some(PlacedPortrait { options, medium, place: Affine::IDENTITY });
    }
    Ok(marks)
}

//! Showing a job quickly, while one of its settings is being dragged.

use engrave_core::options::Options;
use engrave_io::{Medium, Proof};
use engrave_picture::Picture;
use engrave_portrait::{Cut, Photo, PortraitBuilder, PortraitOptions};
use engrave_sheet::PHOTO_OPTIONS;

use crate::{Engine, Job, JobError, LineProof, Workshop};

/// The most lines along the longer side of a rough draft of a portrait. Its cost grows as the square of this.
const MOST_ROUGH_LINES: f32 = 260.0;
/// A rough draft of any other picture is cut at this share of its size, and so has fewer lines.
const ROUGH_SCALE: f32 = 0.5;

/// How much of its look a draft gives up for speed.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Haste {
    /// It has the picture's own lines. That is quick where only a portrait's tone has changed, since their places are kept.
    OwnLines,
    /// A portrait is in one ink, and the banknote cut stands in for a drawn cut. Any other picture has fewer lines.
    Rough,
}

impl Workshop {
    /// A draft of one of a job's pictures, to be laid over [its place](LineProof::picture) in the `last` proof of that job.
    /// It has that proof's size and colours, and is not corrected for a pen or a laser.
    ///
    /// There is none if that proof has no such place, or is of another photo.
    pub fn draft(
        &mut self,
        job: &Job,
        number: usize,
        last: &mut LineProof,
        haste: Haste,
    ) -> Result<Option<Proof>, JobError> {
        let Some(place) = last.picture.filter(|_| last.is_of_photo(job, number)) else {
            return Ok(None);
        };
        let mut medium = place.medium;
        let drawing = match (place.options, haste) {
            (Some(options), Haste::OwnLines) => {
                let options = changed(options, job, number)?;
                let photo = self.open(job, number)?.photo();
                Picture::Portrait(photo, options).cut_with(&medium, &mut last.builder)?
            }
            (Some(options), Haste::Rough) => {
                let options = rough(changed(options, job, number)?, last, &medium);
                let open = self.open(job, number)?;
                let photo = Photo::new(open.reduced()).with_analysis(Some(open.analysis()));
                medium.inks = None;
                medium.stated_mark = None;
                Picture::Portrait(photo, options).cut_with(&medium, &mut last.draft_builder)?
            }
            (None, _) => {
                medium.size = medium.size * if haste == Haste::Rough { ROUGH_SCALE } else { 1.0 };
                let builder = &mut PortraitBuilder::default();
                self.with_picture(job, number, |picture| Ok(picture.cut_with(&medium, builder)?))?
            }
        };
        Ok(Some(last.target.rough_proof(drawing)?))
    }
}

/// The options that a job now gives a portrait which had these. A template keeps those that it chose itself.
fn changed(
    mut options: PortraitOptions,
    job: &Job,
    number: usize,
) -> Result<PortraitOptions, JobError> {
    if job.engine == Engine::Portrait {
        return Ok(job.portrait_options(number)?);
    }
    for (name, text) in job.fields.iter().chain(job.framing(number)) {
        if PHOTO_OPTIONS.contains(&name.as_str()) && !text.trim().is_empty() {
            options.set(name, text)?;
        }
    }
    Ok(options)
}

/// Some options in a cut that is quick, at about the pitch of the `last` proof unless they give their own.
fn rough(options: PortraitOptions, last: &LineProof, medium: &Medium) -> PortraitOptions {
    let is_quick = matches!(options.cut, Cut::Rows | Cut::Spiral);
    let pitch = options.pitch.unwrap_or(last.pitch);
    let finest = medium.size.x.max(medium.size.y) / MOST_ROUGH_LINES;
    options
        .with_cut(if is_quick { options.cut } else { Cut::Banknote })
        .with_pitch(pitch.max(finest))
}

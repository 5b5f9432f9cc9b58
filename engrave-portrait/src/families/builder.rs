//! The stages from a photo to its families, each of which is kept until what it depends on changes.

use alloc::vec::Vec;

use engrave_core::options::Options;
use engrave_core::{Level, simd};
use engrave_ribbon::Point;

use super::frame::Frame;
use super::lines::Role;
use super::phase::{Phase, Phases};
use super::subject::intersection;
use super::temporal::Smoother;
use super::tone::Tone;
use super::widths::Widths;
use super::{Cut, Photo, Portrait, PortraitError, PortraitLines, PortraitOptions, spiral};
use engrave_hatch::Field;

/// Engraves one photo again and again as its options change, or the frames of a video.
///
/// It keeps the stages of its work, and redoes only those that a change reaches.
///
/// | Stage | Redone for a change of |
/// |---|---|
/// | The tone | The photo, the size, or an option that is not named below. In the banknote cut, whether the ink is light |
/// | Where the lines lie | The tone, `angle` or `relief`; or `crosshatch`, to or from 0 |
/// | The widths | Any of those, `contrast`, `crosshatch`, `background`, or whether the ink is light |
///
/// ```
/// use engrave_portrait::{Format, Photo, Pixels, PortraitBuilder, PortraitOptions};
///
/// let photo = Photo::new(Pixels::new(&[0, 90, 160, 255], 2, 2, Format::Grey)?);
/// let mut builder = PortraitBuilder::default();
/// for contrast in [0.8, 1.0, 1.2] {
///     let portrait = builder.build(photo, [90.0, 90.0], &PortraitOptions::DEFAULT.with_contrast(contrast))?;
/// }
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Debug)]
pub struct PortraitBuilder {
    level: Level,
    smoother: Smoother,
    /// What the stages were made for.
    inputs: Option<Inputs>,

    phases: Option<Phases>,
    tone: Option<Tone>,
}

/// All that the kept stages depend on, besides the photo's pixels.
#[derive(Clone, Copy, Debug)]
struct Inputs {
    size: Point,
    options: PortraitOptions,
    light_ink: bool,
}

impl Inputs {
    /// Options that only later stages read are reset, so a new option redoes everything until it
    /// is named here.
    fn of_tone(&self) -> impl PartialEq {
        let PortraitOptions { angle, relief, crosshatch, contrast, background, .. } =
            PortraitOptions::DEFAULT;
        let has_light_accents = self.light_ink && self.options.cut != Cut::Rows;
        (
            self.size,
            has_light_accents,
            PortraitOptions { angle, relief, crosshatch, contrast, background, ..self.options },
        )
    }

    fn of_phases(&self) -> impl PartialEq {
        (self.options.angle, self.options.relief, self.options.is_crossed())
    }
}

impl Default for PortraitBuilder {
    fn default() -> Self {
        Self::new(simd::detect())
    }
}

impl PortraitBuilder {
    /// A builder that works at this SIMD level, which does not change the result.
    pub fn new(level: Level) -> Self {
        Self { level, smoother: Smoother::default(), inputs: None, phases: None, tone: None }
    }

    /// Says that the next build is of another photo, or has another guide, depth map, window or fade. Call it
    /// after a seek in a video, too.
    pub fn next_photo(&mut self) {
        *self = Self::new(self.level);
    }

    /// Says that the next build is of a video's next frame, `seconds` after the last. The levels and
    /// the lines then follow it smoothly, so that they do not flicker.
    pub fn next_frame(&mut self, seconds: f32) {
        (self.tone, self.smoother.seconds) = (None, seconds);
    }

    /// Gives what [`Portrait::new`] would, or a blank for a photo that is wholly transparent.
    ///
    /// The pixels must be those of the last build, unless
    /// [`next_photo`](Self::next_photo) or [`next_frame`](Self::next_frame) has been called since.
    pub fn build(
        &mut self,
        photo: Photo<'_>,
        size: impl Into<Point>,
        options: &PortraitOptions,
    ) -> Result<Portrait, PortraitError> {
        let size = size.into();
        options.validate()?;
        if options.cut == Cut::Burin {
            return Err(PortraitError::NeedsBurin);
        }
        photo.check()?;
        let frame = Frame::new(self.level, photo.pixels.size(), photo.window, size, options)?;
        self.drop_stale_stages(Inputs { size, options: *options, light_ink: photo.light_ink });

        let tone = &*self
            .tone
            .get_or_insert_with(|| Tone::new(frame, &photo, options, &mut self.smoother));
        let phases = self.phases.get_or_insert_with(|| Phases::new(&photo, tone, options));
        let Tone { frame, masks, .. } = tone;
        let widths = Widths::new(tone, options, photo.light_ink);

        let main_role = match options.cut {
            Cut::Rows => Role::Lines,
            Cut::Spiral => Role::Spiral(size * 0.5),
            _ => Role::Lozenges,
        };
        let mut families = Vec::new();
        let mut add = |role, phase, width| {
            families.push(PortraitLines {
                role,
                phase,
                width: Field::new(width, size),
                custom: None,
            });
        };
        add(main_role, phases.main.clone(), widths.main);
        if let Some((phase, width)) = phases.crossing.clone().zip(widths.crossing) {
            add(Role::Crosshatch, phase, width);
        }
        if let Some(width) = widths.background {
            add(Role::Lines, Phase::straight(frame, options.pitch_or_usual()), width);
        }
        let disc =
            (options.cut == Cut::Spiral).then(|| spiral::disc(frame, options.pitch_or_usual()));
        let silhouette =
            intersection(frame, masks.silhouette(frame), disc).map(|plane| Field::new(plane, size));
        Ok(Portrait { size, pitch: options.pitch_or_usual(), families, silhouette, nib: None })
    }

    fn drop_stale_stages(&mut self, now: Inputs) {
        let before = self.inputs.replace(now).unwrap_or(now);
        if before.of_tone() != now.of_tone() {
            (self.tone, self.smoother) = (None, Smoother::default());
        }
        if self.tone.is_none() || before.of_phases() != now.of_phases() {
            self.phases = None;
        }
    }
}

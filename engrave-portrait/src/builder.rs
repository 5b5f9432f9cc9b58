//! Cutting a portrait, at once or a step at a time, with its stages kept.

use alloc::vec;

use engrave_core::{Level, simd};
use engrave_drawing::Medium;

#[cfg(feature = "burin")]
use crate::drawn::DrawnStages;
use crate::families::FamilyStages;
use crate::lines::{InkLines, Lines};
use crate::source::Source;
use crate::{Photo, Portrait, PortraitError, PortraitOptions};

impl Portrait {
    /// Engraves a photo for a medium.
    pub fn new(
        photo: Photo<'_>,
        options: &PortraitOptions,
        medium: &Medium,
    ) -> Result<Self, PortraitError> {
        PortraitBuilder::default().build(photo, options, medium)
    }
}

/// Engraves one photo again and again as its options change, or the frames of a video.
///
/// It keeps the stages of its work, and redoes only those that a change reaches. The result is always what
/// [`Portrait::new`] gives.
///
/// | Cut | What is kept | Across a change of |
/// |---|---|---|
/// | The burin cut, and any cut in several inks | Where the lines lie | `contrast` or `brightness` |
/// | The others | The tone, and where the lines lie | `contrast`, `background`, or `crosshatch` while it is over 0 |
/// | | The tone | `angle` or `relief` |
///
/// ```
/// use engrave_portrait::{Colour, Format, Medium, Photo, Pixels, PortraitBuilder, PortraitOptions};
///
/// let photo = Photo::new(Pixels::new(&[0, 90, 160, 255], 2, 2, Format::Grey)?);
/// let medium = Medium::new([90.0, 90.0], Colour::BLACK, Colour::WHITE);
/// let mut builder = PortraitBuilder::default();
/// for contrast in [0.8, 1.0, 1.2] {
///     builder.start(photo, &PortraitOptions::DEFAULT.with_contrast(contrast), &medium)?;
///     let portrait = loop {
///         if let Some(portrait) = builder.step() {
///             break portrait;
///         }
///         // Other work can be done here.
///     };
/// }
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Debug)]
pub struct PortraitBuilder {
    level: Level,
    families: FamilyStages,
    #[cfg(feature = "burin")]
    drawn: Option<DrawnStages>,
    /// The portrait that has been started. Its lines are missing while they are being drawn.
    started: Option<Portrait>,
}

impl Default for PortraitBuilder {
    fn default() -> Self {
        Self::new(simd::detect())
    }
}

impl PortraitBuilder {
    /// A builder whose families are worked out at this SIMD level, which does not change the result.
    pub fn new(level: Level) -> Self {
        Self {
            level,
            families: FamilyStages::default(),
            #[cfg(feature = "burin")]
            drawn: None,
            started: None,
        }
    }

    /// Says that the next portrait is of another photo, or has another guide, depth map or analysis. Call it after a
    /// seek in a video, too.
    pub fn next_photo(&mut self) {
        *self = Self::new(self.level);
    }

    /// Says that the next portrait is of a video's next frame, `seconds` after the last. In one ink and any cut but
    /// the burin's, the levels and the lines then follow the video smoothly, so that they do not flicker.
    pub fn next_frame(&mut self, seconds: f32) {
        let families = core::mem::take(&mut self.families).for_next_frame(seconds);
        *self = Self { families, ..Self::new(self.level) };
    }

    /// Starts on a portrait, in place of any that is unfinished. [`step`](Self::step) does the rest.
    ///
    /// The photo must be the last one, unless [`next_photo`](Self::next_photo) or [`next_frame`](Self::next_frame)
    /// has been called since. A wholly transparent frame of a video gives a blank, where the cut allows that.
    pub fn start(
        &mut self,
        photo: Photo<'_>,
        options: &PortraitOptions,
        medium: &Medium,
    ) -> Result<(), PortraitError> {
        self.started = None;
        let source = Source::new(photo, options, medium)?;
        let mut portrait = Portrait::blank(&source);
        portrait.lines = self.start_lines(&source)?;
        self.started = Some(portrait);
        Ok(())
    }

    /// Gives the lines if they take only one step, and otherwise leaves them to `self.drawn`.
    fn start_lines(&mut self, source: &Source<'_>) -> Result<Lines, PortraitError> {
        #[cfg(feature = "burin")]
        {
            let kept = self.drawn.take();
            if DrawnStages::are_needed(source) {
                self.families = FamilyStages::default();
                self.drawn = Some(DrawnStages::start(source, kept)?);
                return Ok(Lines::default());
            }
        }
        let (families, silhouette) = self.families.cut(self.level, source);
        Ok(Lines { inks: vec![InkLines::Families(families)], silhouette, has_scenery: false })
    }

    /// Does a short piece of the work, and gives the portrait once it is finished. The burin cut takes some tens of
    /// steps. If no portrait has been started, it does nothing.
    pub fn step(&mut self) -> Option<Portrait> {
        #[cfg(feature = "burin")]
        if let (Some(portrait), Some(drawn)) = (&mut self.started, &mut self.drawn) {
            portrait.lines = drawn.step()?;
        }
        self.started.take()
    }

    /// [Starts](Self::start) on a portrait, and does every step. A photo that is wholly transparent is an error.
    pub fn build(
        &mut self,
        photo: Photo<'_>,
        options: &PortraitOptions,
        medium: &Medium,
    ) -> Result<Portrait, PortraitError> {
        photo.check_is_visible()?;
        self.start(photo, options, medium)?;
        loop {
            if let Some(portrait) = self.step() {
                return Ok(portrait);
            }
        }
    }
}

//! A photo as families of lines.

mod builder;
mod drawing;
mod frame;
mod lines;
mod luminance;
mod phase;
mod poisson;
mod print;
mod relief;
mod spiral;
mod subject;
mod temporal;
mod tone;
mod widths;

use alloc::{boxed::Box, vec::Vec};

use engrave_core::options::Options;
use engrave_core::simd;
use engrave_core::{Level, Plane};
use engrave_plot::Zigzag;
use engrave_ribbon::{Point, StrokeSink};

pub use builder::PortraitBuilder;
pub use lines::PortraitLines;

use crate::{Background, Cut, Photo, Placement, PortraitError, PortraitOptions};
use engrave_hatch::{Field, TraceError};
use frame::Frame;
use lines::Role;

/// A photo engraved for one size of page. Read it with [`print`](Self::print) or
/// [`trace`](Self::trace), or take its [`families`](Self::families).
///
/// Lengths are CSS pixels. Time and memory are linear in the photo's pixels and in the page's
/// area over the square of the pitch.
#[derive(Clone, Debug)]
pub struct Portrait {
    size: Point,
    pitch: f32,
    families: Vec<PortraitLines>,
    /// Where there is paper behind the lines, if not everywhere.
    silhouette: Option<Field>,
    nib: Option<f32>,
}

impl Portrait {
    /// The longest side of a page, in CSS pixels, and of a photo, in pixels.
    pub const LONGEST_SIDE: usize = 1_000_000;
    /// The most squares of one pitch that a page may hold.
    pub const MOST_CELLS: usize = 1 << 25;
    /// The least and the most that lines lie apart, in pitches of their own family.
    pub const SPACING: [f32; 2] = [0.6, 1.75];

    /// Whether a page of this size has no more than [`MOST_CELLS`](Self::MOST_CELLS) squares of this pitch.
    pub fn fits(size: Point, pitch: f32) -> bool {
        let lines = size * (1.0 / pitch);
        (lines.x + 4.0) * (lines.y + 4.0) <= Self::MOST_CELLS as f32
    }

    /// Engraves a photo on a page of `size`.
    pub fn new(
        photo: Photo<'_>,
        size: impl Into<Point>,
        options: &PortraitOptions,
    ) -> Result<Self, PortraitError> {
        Self::new_at(simd::detect(), photo, size, options)
    }

    /// As [`new`](Self::new), at the given SIMD level, which does not change the result.
    pub fn new_at(
        level: Level,
        photo: Photo<'_>,
        size: impl Into<Point>,
        options: &PortraitOptions,
    ) -> Result<Self, PortraitError> {
        photo.check_is_visible()?;
        PortraitBuilder::new(level).build(photo, size, options)
    }

    /// The page's width and height.
    pub fn size(&self) -> Point {
        self.size
    }

    /// The step that its outlines should be rounded to: a sixtieth of the pitch.
    pub fn grid(&self) -> f32 {
        self.pitch / 60.0
    }

    /// The share of the paper round a point that the lines aim to cover.
    pub fn aim(&self, at: Point) -> f32 {
        1.0 - self.families.iter().map(|lines| 1.0 - lines.width.at(at)).product::<f32>()
    }

    /// The main lines; then the crosshatch and the background, where there are any.
    pub fn families(&self) -> &[PortraitLines] {
        &self.families
    }

    /// Lays the main lines on the whole values of `phase`, a continuous function of the point on
    /// the page. Keep them near a pitch apart, since that is the detail that the tone carries.
    /// They do not break into lozenges; the crosshatch stays as it was.
    #[must_use]
    pub fn with_phase(
        mut self,
        phase: impl Fn(Point) -> f32 + Clone + Send + Sync + 'static,
    ) -> Self {
        if let Some(main) = self.families.first_mut() {
            main.custom = Some(Box::new(phase));
            main.role = Role::Lines;
        }
        self
    }

    /// Keeps only the main lines, and gives them this coverage in place of the photo's. It is a plane of any size
    /// that is stretched over the page, such as one ink's share of a [`Separation`](crate::Separation).
    #[must_use]
    pub fn with_coverage(mut self, coverage: Plane) -> Self {
        self.families.truncate(1);
        if let Some(main) = self.families.first_mut() {
            main.width = Field::new(coverage, self.size);
        }
        self
    }

    /// Sets the nib of the pen that will draw it. A spiral's stroke then zigzags at that width, so that the pen
    /// never lifts. It wants a pitch of about eight nibs. Other cuts stay as they are.
    #[must_use]
    pub fn with_nib(self, nib: Option<f32>) -> Self {
        Self { nib: nib.filter(|&nib| nib > 1e-3 * self.pitch), ..self }
    }

    /// Emits every line as strokes, which run a little past the edge of the page.
    pub fn trace<S: StrokeSink>(&self, sink: &mut S) -> Result<(), TraceError<S::Error>> {
        self.families.iter().try_for_each(|lines| self.trace_family(lines, sink))
    }

    fn trace_family<S: StrokeSink>(
        &self,
        lines: &PortraitLines,
        sink: &mut S,
    ) -> Result<(), TraceError<S::Error>> {
        match (lines.role, self.nib) {
            // The nib's own line stands for the lightest tone, or all that is lighter than it would be lost.
            (Role::Spiral(_), Some(nib)) => {
                let floor = (nib - spiral::LIGHTEST_ZIGZAG * self.pitch).max(0.0);
                lines
                    .trace_spiral(self.size, floor, &mut Zigzag::new(sink, nib, self.pitch))
                    .map_err(TraceError::Sink)
            }
            _ => lines.trace(self.size, sink),
        }
    }

    /// The share of its size, up to 1, that a photo can be scaled down to with no loss on this page.
    pub fn useful_scale(
        photo: [usize; 2],
        size: impl Into<Point>,
        options: &PortraitOptions,
    ) -> Result<f32, PortraitError> {
        /// With this many pixels to a cell, the filter that matters is still the portrait's own.
        const ENOUGH: f32 = 2.0;
        options.validate()?;
        let frame = Frame::new(simd::detect(), photo, None, size.into(), options)?;
        Ok((ENOUGH / frame.pixels_per_cell(photo)).min(1.0))
    }
}

//! The cuts whose lines are families: the banknote cut, rows and the spiral.

mod light;
mod lines;
mod luminance;
mod phase;
mod poisson;
mod relief;
mod spiral;
mod stages;
mod subject;
mod temporal;
mod tone;
mod widths;

use alloc::{boxed::Box, vec::Vec};

use engrave_core::ViewMut;
use engrave_drawing::{Coverage, LineSource};
use engrave_hatch::{DrawIn, TraceError, Viewport, cover};
use engrave_plot::Zigzag;
use engrave_ribbon::{Error, Point, Rect, StrokeSink};

pub use lines::PortraitLines;
use lines::Role;
pub(crate) use stages::FamilyStages;

/// When the first lines are finished, as a share of a draw-in that has crosshatch too.
const FIRST_PASS_ENDS: f32 = 0.72;
/// When the crosshatch starts, as a share of the draw-in.
const SECOND_PASS_STARTS: f32 = 0.42;

/// The families of one ink.
#[derive(Clone, Debug)]
pub(crate) struct Families {
    size: Point,
    /// The main lines; then the crosshatch and the background, where there are any.
    pub(crate) lines: Vec<PortraitLines>,
    /// The nib of the pen that will draw them. A spiral then zigzags at that width, so that the pen never lifts.
    nib: Option<f32>,
}

impl Families {
    /// The share of the paper round a point that the lines aim to cover.
    pub(crate) fn aim(&self, at: Point) -> f32 {
        1.0 - self.lines.iter().map(|lines| 1.0 - lines.width.at(at)).product::<f32>()
    }

    /// Lays the main lines, unbroken, on the whole values of `phase`.
    pub(crate) fn set_phase(
        &mut self,
        phase: impl Fn(Point) -> f32 + Clone + Send + Sync + 'static,
    ) {
        if let Some(main) = self.lines.first_mut() {
            main.custom = Some(Box::new(phase));
            main.role = Role::Lines;
        }
    }

    /// Gives the main lines this coverage in place of the photo's. The plane is stretched over the page.
    #[cfg(feature = "burin")]
    pub(crate) fn with_coverage(mut self, coverage: engrave_core::Plane) -> Self {
        if let Some(main) = self.lines.first_mut() {
            main.width = engrave_hatch::Field::new(coverage, self.size);
        }
        self
    }

    /// Writes the coverage of some pixels part-way through the draw-in, in which the crosshatch is a second pass.
    pub(crate) fn cover_drawn_in(
        &self,
        viewport: Viewport,
        progress: f32,
        corner: [usize; 2],
        out: ViewMut<'_, u8>,
    ) {
        let is_crossed = self.lines.iter().any(|lines| lines.role == Role::Crosshatch);
        let mut families = Vec::new();
        for lines in &self.lines {
            let [start, end] = match lines.role {
                Role::Crosshatch => [SECOND_PASS_STARTS, 1.0],
                _ if is_crossed => [0.0, FIRST_PASS_ENDS],
                _ => [0.0, 1.0],
            };
            let progress = (progress - start) / (end - start);
            families.push(DrawIn::new(
                lines,
                Rect::of_size(self.size),
                lines.phase.direction,
                progress,
            ));
        }
        cover(&families, viewport, corner, out);
    }

    /// Emits every line as strokes.
    pub(crate) fn trace_all<S: StrokeSink>(
        &self,
        sink: &mut S,
    ) -> Result<(), TraceError<S::Error>> {
        self.lines.iter().try_for_each(|lines| self.trace_family(lines, sink))
    }

    fn trace_family<S: StrokeSink>(
        &self,
        lines: &PortraitLines,
        sink: &mut S,
    ) -> Result<(), TraceError<S::Error>> {
        match (lines.role, self.nib) {
            // The nib's own line stands for the lightest tone, or all that is lighter than it would be lost.
            (Role::Spiral(_), Some(nib)) => {
                let floor = (nib - spiral::LIGHTEST_ZIGZAG * lines.pitch()).max(0.0);
                lines
                    .trace_spiral(self.size, floor, &mut Zigzag::new(sink, nib, lines.pitch()))
                    .map_err(TraceError::Sink)
            }
            _ => lines.trace(self.size, sink),
        }
    }
}

impl LineSource for Families {
    fn parts(&self) -> usize {
        self.lines.len()
    }

    fn trace(
        &self,
        part: usize,
        mut sink: &mut dyn StrokeSink<Error = Error>,
    ) -> Result<(), Error> {
        self.lines.get(part).map_or(Ok(()), |lines| Ok(self.trace_family(lines, &mut sink)?))
    }

    fn coverage(&self) -> Option<&dyn Coverage> {
        self.nib.is_none().then_some(self)
    }
}

impl Coverage for Families {
    fn cover(&self, scale: f32, origin: Point, corner: [usize; 2], out: ViewMut<'_, u8>) {
        let mut viewport = Viewport::new(scale);
        viewport.origin = origin;
        cover(&self.lines, viewport, corner, out);
    }
}

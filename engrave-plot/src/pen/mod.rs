//! Lines that swell, rebuilt with a nib of one width.

mod dot;
mod dropping;
mod line;
mod motion;
mod order;
mod passes;
mod plot;
mod sieve;

use alloc::{collections::BTreeMap, vec::Vec};

use crate::buffer::{StrokeBuffer, buffer_strokes, opened};
use engrave_ribbon::{
    Clipper, Error, FillSink, Ink, Point, Polygons, Rect, Region, Side, StrokePoint, StrokeSink,
    simplify_polyline,
};

pub use motion::{Motion, Pace};
pub use plot::{Plot, PlotStats};
pub use sieve::Sieve;

use self::line::SampledLine;

/// Passes lie this far apart, in nibs, so that no paper shows between them.
const OVERLAP: f32 = 0.9;
/// How far a pass may stray from its true path, in nibs.
const TOLERANCE: f32 = 0.08;
/// The least pitch that tone is weighed at, in nibs.
const USUAL_PITCH: f32 = 4.0;

/// A [`StrokeSink`] that plans each stroke as passes of a pen, with few lifts.
///
/// A stroke that would take over 1000 passes side by side is an error.
///
/// Where lines are thinner than the nib, some are drawn whole and the others are dropped, so that the tone
/// holds. Where one is wider, the pen goes back and forth along it. A stroke that is just as wide as the nib
/// all along is drawn as it is. The pen taps a dot, or circles a large one.
///
/// ```
/// use engrave_plot::Pen;
/// use engrave_ribbon::{Ink, Rect, StrokePoint, StrokeSink};
///
/// let mut pen = Pen::new(1.0, Rect::of_size([40.0, 20.0]))?;
/// pen.stroke(Ink::MAIN, false, &[((5.0, 9.0), 2.8), ((35.0, 9.0), 2.8)].map(StrokePoint::from))?;
/// // Three passes, with no lift between them.
/// let stats = pen.finish().stats();
/// assert!(stats.lifts == 1 && (85.0..95.0).contains(&stats.ink));
/// # Ok::<(), engrave_ribbon::Error>(())
/// ```
#[derive(Debug)]
pub struct Pen {
    nib: f32,
    /// Where the nib's middle may go.
    bounds: Rect,
    pitch: f32,
    is_beam: bool,
    layers: BTreeMap<Ink, InkJob>,
    buffer: StrokeBuffer,
}

/// What is to be drawn in one ink.
#[derive(Debug, Default)]
struct InkJob {
    /// Lines that carry tone.
    lines: Vec<SampledLine>,
    /// Passes that need no planning.
    passes: Vec<Vec<Point>>,
}

impl Pen {
    /// The most passes side by side. A wider stroke is an error.
    const MOST_PASSES: usize = 1000;

    /// A pen that keeps to `page`. Fails if the nib is not a positive, finite width.
    pub fn new(nib: f32, page: Rect) -> Result<Self, Error> {
        if !(nib > 0.0 && nib.is_finite()) {
            return Err(Error::OutOfRange);
        }
        Ok(Self {
            nib,
            bounds: page,
            pitch: USUAL_PITCH * nib,
            is_beam: false,
            layers: BTreeMap::new(),
            buffer: StrokeBuffer::default(),
        })
    }

    /// Sets how far apart the lines lie, which is taken to be at least four nibs. Tone is kept over a few pitches.
    #[must_use]
    pub fn with_pitch(self, pitch: f32) -> Self {
        Self { pitch: pitch.max(USUAL_PITCH * self.nib), ..self }
    }

    /// Plans for a laser's beam, which must burn nothing twice. It is put out where a pen would retrace a pass.
    #[must_use]
    pub fn with_beam(self, is_beam: bool) -> Self {
        Self { is_beam, ..self }
    }

    /// Plans the passes, joins those that meet, and orders them to keep travel short. The time grows with the
    /// length of the lines, and with the cost of sorting them.
    pub fn finish(mut self) -> Plot {
        let layers =
            core::mem::take(&mut self.layers).into_iter().map(|(ink, work)| (ink, self.plan(work)));
        Plot { nib: self.nib, layers: layers.collect() }
    }

    fn plan(&self, InkJob { mut lines, mut passes }: InkJob) -> Vec<Vec<Point>> {
        let mut add = |pass: &[Point]| passes.push(self.simplified(pass));
        dropping::choose(&mut lines, self.nib, self.pitch);
        let draw = if self.is_beam { passes::burn } else { passes::draw };
        lines.iter().flat_map(SampledLine::runs).for_each(|run| draw(run, self.nib, &mut add));
        order::order(passes, self.nib)
    }

    /// A pass within the bounds, with only the points that it needs.
    fn simplified(&self, pass: &[Point]) -> Vec<Point> {
        let Rect { min, max } = self.bounds;
        let within =
            |at: &Point| Point::new(at.x.max(min.x).min(max.x), at.y.max(min.y).min(max.y));
        simplify_polyline(pass.iter().map(within), TOLERANCE * self.nib)
    }
}

impl StrokeSink for Pen {
    type Error = Error;

    buffer_strokes!();

    fn stroke(&mut self, ink: Ink, closed: bool, points: &[StrokePoint]) -> Result<(), Error> {
        let widest = Self::MOST_PASSES as f32 * OVERLAP * self.nib;
        if points.iter().any(|point| point.width > widest) {
            return Err(Error::TooManyPasses);
        }
        let points = opened(points, closed);
        if let [dot] = points[..]
            && dot.width > 0.0
            && self.bounds.contains(dot.at)
        {
            let pass = self.simplified(&dot::pass(dot, self.nib));
            self.layers.entry(ink).or_default().passes.push(pass);
        }
        let is_exact = points.iter().all(|point| (point.width / self.nib - 1.0).abs() < 0.01);
        for line in SampledLine::sample(&points, self.pitch, self.bounds) {
            if is_exact {
                let pass = self.simplified(&line.places());
                self.layers.entry(ink).or_default().passes.push(pass);
                continue;
            }
            line.add_to(&mut self.layers.entry(ink).or_default().lines, self.nib, self.pitch);
        }
        Ok(())
    }
}

/// The pen goes round a shape's edge, and then rules it solid.
impl FillSink for Pen {
    fn fill(&mut self, ink: Ink, shape: &Polygons) -> Result<(), Error> {
        /// The most passes that one shape may take: some 270 metres of them side by side, at 0.3 mm.
        const MOST_ROWS: f32 = 1e6;
        let nib = self.nib;
        let region = Region::new(shape);
        for polygon in shape {
            let edge: Vec<_> = polygon.iter().map(|&at| StrokePoint { at, width: nib }).collect();
            self.stroke(ink, true, &edge)?;
        }
        let Rect { min, max } = region.bounds();
        let top = min.y.max(self.bounds.min.y);
        let spacing = OVERLAP * nib;
        let rows = (max.y.min(self.bounds.max.y) - top) / spacing;
        if rows > MOST_ROWS {
            return Err(Error::TooManyPasses);
        }
        let mut clipper = Clipper::default();
        let mut inside = Vec::new();
        for row in 1..=rows as u32 {
            let y = top + row as f32 * spacing;
            clipper.start([min.x, max.x].map(|x| (Point::new(x, y), x)));
            clipper.find(&region, Side::Inside, &mut inside);
            for piece in inside.drain(..) {
                self.stroke(ink, false, &[piece.start, piece.end].map(|x| ((x, y), nib).into()))?;
            }
        }
        Ok(())
    }
}

//! Lines that swell, rebuilt with a nib of one width.

mod order;
mod plot;

use alloc::{collections::BTreeMap, vec::Vec};

pub use plot::{Plot, PlotStats};

use crate::dash::Dasher;
use crate::{
    Clipper, Error, FillSink, Ink, OutlineSink, Point, PolygonBuilder, Polygons, Rect, Region,
    Side, Simplify, StrokePoint, StrokeSink,
};

/// Passes lie this far apart, in nibs, so that no paper shows between them.
const OVERLAP: f32 = 0.9;
/// A pass is drawn only where it adds this much, in nibs.
const WORTHWHILE: f32 = 0.15;
/// How far a pass may stray from its true path, in nibs.
const TOLERANCE: f32 = 0.08;
/// The ink of a dash's two round ends, in square nibs.
const ROUND_ENDS: f32 = core::f32::consts::FRAC_PI_4;

/// A [`StrokeSink`] that turns each stroke into passes of a pen: more where it is wider than the
/// nib, one where it is as wide, and dashes of the same mean ink where it is thinner.
///
/// ```
/// use engrave_ribbon::{Ink, Pen, Rect, StrokePoint, StrokeSink};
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
    dasher: Dasher,
    layers: BTreeMap<Ink, Vec<Vec<Point>>>,
    ink: Ink,
    closed: bool,
    points: Vec<StrokePoint>,
}

/// A place along a stroke, a small step from the last.
#[derive(Clone, Copy)]
struct StrokeSample {
    point: StrokePoint,
    normal: Point,
    is_down: bool,
}

impl Pen {
    /// The most passes side by side. A wider stroke is an error.
    pub const MOST_PASSES: usize = 1000;

    /// A pen that keeps to `page`. Fails if the nib is not a positive, finite width.
    pub fn new(nib: f32, page: Rect) -> Result<Self, Error> {
        if !(nib > 0.0 && nib.is_finite()) {
            return Err(Error::OutOfRange);
        }
        let dasher = Dasher::new(nib, ROUND_ENDS * nib * nib);
        Ok(Self {
            nib,
            bounds: page,
            dasher,
            layers: BTreeMap::new(),
            ink: Ink::MAIN,
            closed: false,
            points: Vec::new(),
        })
    }

    /// Joins the passes that meet, and orders them to keep travel short.
    pub fn finish(self) -> Plot {
        let layers =
            self.layers.into_iter().map(|(ink, passes)| (ink, order::order(passes, self.nib)));
        Plot { nib: self.nib, layers: layers.collect() }
    }

    fn samples(&mut self) -> Vec<StrokeSample> {
        let mut samples: Vec<StrokeSample> = Vec::new();
        for pair in self.points.windows(2) {
            let (from, to) = (pair[0], pair[1]);
            let normal = (to.at - from.at).unit().left();
            if normal == Point::ZERO || !(normal.x + from.width + to.width).is_finite() {
                continue;
            }
            if samples.last().is_none_or(|last| last.point.at != from.at) {
                samples.extend(samples.last().map(|&last| StrokeSample { is_down: false, ..last }));
                samples.push(StrokeSample { point: from, normal, is_down: from.width >= self.nib });
            }
            for (point, length) in self.dasher.steps(from, to) {
                let is_down = self.dasher.step(length, point.width);
                // A dash begins where the step does.
                if let Some(last) = samples.last_mut() {
                    last.is_down |= is_down;
                }
                samples.push(StrokeSample { point, normal, is_down });
            }
        }
        self.dasher.lift();
        samples
    }

    /// How far left of the centreline a pass runs at a sample, if it is needed there. The first
    /// two follow the edges, and the others fill in from the left.
    fn offset(&self, pass: usize, sample: &StrokeSample) -> Option<f32> {
        let spare = (sample.point.width - self.nib).max(0.0);
        let filled = pass.saturating_sub(1) as f32 * OVERLAP * self.nib;
        match pass {
            0 => sample.is_down.then_some(0.5 * spare),
            1 => (spare > WORTHWHILE * self.nib).then_some(-0.5 * spare),
            _ => (spare > filled + (1.0 - OVERLAP) * self.nib).then_some(0.5 * spare - filled),
        }
    }
}

impl StrokeSink for Pen {
    type Error = Error;

    fn begin(&mut self, ink: Ink, closed: bool) -> Result<(), Error> {
        (self.ink, self.closed) = (ink, closed);
        self.points.clear();
        Ok(())
    }

    fn point(&mut self, at: Point, width: f32) -> Result<(), Error> {
        if width > Self::MOST_PASSES as f32 * OVERLAP * self.nib {
            return Err(Error::TooManyPasses);
        }
        self.points.push(StrokePoint { at, width });
        Ok(())
    }

    fn end(&mut self) -> Result<(), Error> {
        self.points.extend(self.points.first().copied().filter(|_| self.closed));
        let samples = self.samples();
        for pass in 0.. {
            if pass > 1 && samples.iter().all(|sample| self.offset(pass, sample).is_none()) {
                break;
            }
            let place = |sample: &StrokeSample| {
                let offset = self.offset(pass, sample)?;
                Some(sample.point.at + sample.normal * offset)
                    .filter(|&at| self.bounds.contains(at))
            };
            let places: Vec<_> = samples.iter().map(place).collect();
            for run in places.split(Option::is_none).filter(|run| run.len() > 1) {
                let mut kept = PolygonBuilder::default();
                let mut simplify = Simplify::new(&mut kept, TOLERANCE * self.nib);
                run.iter().flatten().try_for_each(|&at| simplify.corner(at))?;
                kept.open.extend(run.last().copied().flatten());
                self.layers.entry(self.ink).or_default().push(kept.open);
            }
        }
        Ok(())
    }
}

/// The pen goes round a shape's edge, and then rules it solid.
impl FillSink for Pen {
    fn fill(&mut self, ink: Ink, shape: &Polygons) -> Result<(), Error> {
        /// The most passes that one shape may take: some 270 metres of them side by side, at 0.3 mm.
        const MOST_ROWS: f32 = 1e6;
        let (nib, region) = (self.nib, Region::new(shape));
        for polygon in shape {
            let edge: Vec<_> = polygon.iter().map(|&at| StrokePoint { at, width: nib }).collect();
            self.stroke(ink, true, &edge)?;
        }
        let Rect { min, max } = region.bounds();
        let (top, spacing) = (min.y.max(self.bounds.min.y), OVERLAP * nib);
        let rows = (max.y.min(self.bounds.max.y) - top) / spacing;
        if rows > MOST_ROWS {
            return Err(Error::TooManyPasses);
        }
        let (mut clipper, mut inside) = (Clipper::default(), Vec::new());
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

//! The way that the photo's own strands, folds and edges run.

use engrave_core::easing::smoothstep;
use engrave_core::simd::Lanes;
use engrave_core::{DomainTransform, Histogram, Plane};
use engrave_hatch::{Direction, Field, Point};

use crate::grids::Grids;
use crate::scene::Scene;

/// An edge has half of its say at the subject's usual slope of lightness, held between these, to each fine cell.
/// No edge has more than twice that, so one strong edge cannot outvote a field of faint strands.
const HALF_SLOPE: [f32; 2] = [0.008, 0.022];
/// A blur stops at a change of colour or lightness of about this much.
const EDGE: f32 = 0.6;

/// The structure tensor on the coarse grid.
#[derive(Clone, Debug)]
pub(crate) struct Grain {
    /// The two parts of the doubled angle, and the mean say of the gradients that they are the mean of.
    tensor: [Plane; 3],
    edges: DomainTransform,
}

/// Directions on the coarse grid.
#[derive(Debug)]
pub(crate) struct Flow([Field; 2]);

impl Flow {
    #[inline]
    pub(crate) fn at(&self, at: Point) -> Direction {
        Direction::from_doubled(Point::new(self.0[0].at(at), self.0[1].at(at)))
    }
}

impl Grain {
    pub(crate) fn new(scene: &Scene, lightness: &Plane) -> Self {
        let Grids { coarse: [columns, rows], fine, .. } = scene.grids;
        let (smooth, mut tensor) =
            (lightness.blurred(0.5), [(); 3].map(|()| Plane::new(columns, rows)));
        let (step, half_slope) = (
            fine[0] / columns,
            usual_slope(&smooth, &scene.engraved).clamped(HALF_SLOPE[0], HALF_SLOPE[1]),
        );
        for y in 1..fine[1] - 1 {
            let (above, row, below) = (smooth.row(y - 1), smooth.row(y), smooth.row(y + 1));
            let [cosines, sines, says] = tensor.each_mut().map(|plane| plane.row_mut(y / step));
            for x in 1..fine[0] - 1 {
                // Grain in the shade counts for as much as grain in the light.
                let slope = Point::new(row[x + 1] - row[x - 1], below[x] - above[x])
                    * (0.45 / (row[x].abs() + 0.4));
                let share =
                    1.0 / ((slope.dot(slope) + half_slope * half_slope) * (step * step) as f32);
                let doubled = Direction::squared(slope.left()).doubled() * share;
                let cell = x / step;
                (cosines[cell], sines[cell]) = (cosines[cell] + doubled.x, sines[cell] + doubled.y);
                says[cell] += slope.dot(slope) * share;
            }
        }
        let guide = scene.grids.reduce(lightness).blurred(0.5);
        let [blue, red] = scene.colour.each_ref().map(|plane| plane.map(|value| 2.5 * value));
        Self { tensor, edges: DomainTransform::new(&[&guide, &blue, &red], 0.015) }
    }

    /// The sum of the grain at several scales, each a blur in pitches and a weight. Each counts by its
    /// coherence, and only from where `within` is whole.
    pub(crate) fn flow(&self, grids: &Grids, within: &Plane, scales: &[[f32; 2]]) -> Flow {
        let tensor = self.within(within);
        let mut sums = [(); 2].map(|()| within.map(|_| 0.0));
        for &[pitches, weight] in scales {
            let [cosines, sines, says] = tensor.each_ref().map(|plane| grids.blur(plane, pitches));
            let length = cosines.zip(&sines, |x, y| Point::new(x, y).length());
            // Random gradients agree a little by chance, and less so over a wide blur.
            let chance = 0.25 / pitches;
            let gain = length.zip(&says, |length, say| {
                weight * Lanes::max(length / (say + 0.06) - chance, 0.01) / (say + 0.06)
            });
            for (sum, part) in sums.iter_mut().zip([cosines, sines]) {
                *sum = sum.zip(&part.zip(&gain, |part, gain| part * gain), |sum, part| sum + part);
            }
        }
        Flow(sums.map(|sum| grids.field(sum)))
    }

    /// The same flow, smoothed over so many pitches as far as the nearest strong edge.
    pub(crate) fn settle(&self, grids: &Grids, Flow(parts): Flow, pitches: f32) -> Flow {
        Flow(parts.map(|part| {
            grids.field(self.spread(grids, part.plane().clone(), pitches, EDGE).blurred(1.0))
        }))
    }

    /// A coarse plane, smoothed over so many pitches or until the photo has changed by about `range`.
    pub(crate) fn spread(
        &self,
        grids: &Grids,
        mut plane: Plane,
        pitches: f32,
        range: f32,
    ) -> Plane {
        self.edges.apply(grids.cells(&plane, pitches), range, &mut plane);
        plane
    }

    /// The tensor where a region is whole, and 0 elsewhere.
    pub(crate) fn within(&self, region: &Plane) -> [Plane; 3] {
        let inner = region.blurred(1.0).map(|share| smoothstep(0.6, 0.95, share));
        self.tensor.each_ref().map(|plane| plane.zip(&inner, |value, inner| value * inner))
    }
}

/// About the median slope of a plane within a region, to each cell.
fn usual_slope(plane: &Plane, region: &Plane) -> f32 {
    /// The histogram's bins are too coarse for slopes, which are multiplied by this.
    const GAIN: f32 = 20.0;
    let (values, width, mut histogram) = (plane.values(), plane.width(), Histogram::default());
    for index in
        (0..values.len() - width - 1).step_by(17).filter(|&index| region.values()[index] > 0.5)
    {
        histogram.add(
            GAIN * Point::new(
                values[index + 1] - values[index],
                values[index + width] - values[index],
            )
            .length(),
        );
    }
    histogram.percentile(0.6) / GAIN
}

/// The way that a mask's edge runs, carried inward over so many pitches.
pub(crate) fn along_edge(grids: &Grids, mask: &Plane, pitches: f32) -> Flow {
    let (soft, [columns, rows]) = (grids.blur(mask, 2.0), grids.coarse);
    let mut parts = [(); 2].map(|()| Plane::new(columns, rows));
    for y in 0..rows {
        let (above, row, below) = (soft.row(y.saturating_sub(1)), soft.row(y), soft.row(y + 1));
        let [cosines, sines] = parts.each_mut().map(|part| part.row_mut(y));
        for x in 1..columns - 1 {
            let slope = Point::new(row[x + 1] - row[x - 1], below[x] - above[x]);
            Point { x: cosines[x], y: sines[x] } =
                Direction::squared(slope.left()).doubled() * (2.5 * pitches);
        }
    }
    Flow(parts.map(|part| grids.field(grids.blur(&part, pitches))))
}

//! The way that the picture's own strands, folds and edges run.

use alloc::vec;

use engrave_core::simd::{self, Lanes};
use engrave_core::{DomainTransform, Histogram, combine};
use engrave_hatch::{Direction, Point};

use crate::gridded::{Flow, GriddedScene};
use crate::grids::{Coarse, Fine, simd_zip, soft_step};
use crate::thirds::SUBDIVISION;

/// An edge has half of the full weight at the subject's usual slope of lightness, to a fine cell, held between these.
/// No edge has more than the full weight, so one strong edge cannot outvote a field of faint strands.
const HALF_SLOPE: [f32; 2] = [0.008, 0.022];
/// A slope is divided by its lightness plus this, so that grain in the shade counts for as much as grain in the light.
const SHADE_FLOOR: f32 = 0.4;
/// How much more a change of colour counts than one of lightness, where smoothing stops at edges.
const COLOUR_WEIGHT: f32 = 2.5;
/// A change of colour or lightness under this is noise, and no edge.
const EDGE_NOISE: f32 = 0.015;
/// Smoothing a flow stops at a change of colour or lightness of about this much.
const FLOW_EDGE: f32 = 0.6;
/// A density of edges under this is too faint to give a direction.
const FAINT_DENSITY: f32 = 0.06;
/// Random edges agree by chance by about this much, divided by the pitches that they are blurred over.
const CHANCE: f32 = 0.25;

/// The way that a mask's edge runs is carried this many pitches inward.
const EDGE_REACH: f32 = 8.0;

/// Strands have edges at least this dense. Parallel edges that touch have a density of 1.
const DENSE_STRANDS: [f32; 2] = [0.13, 0.2];
/// The edges of strands agree at least this well, over `COHERENCE_REACH` pitches.
const COHERENT_STRANDS: [f32; 2] = [0.52, 0.66];
const COHERENCE_REACH: f32 = 5.0;

/// The structure tensor of some cells.
#[derive(Debug)]
pub(crate) struct StructureTensor {
    /// The two parts of the doubled angle of the edges in each cell. The first is positive where they run level.
    pub(crate) direction: [Coarse; 2],
    /// The density of those edges, from 0 to 1.
    pub(crate) density: Coarse,
}

impl StructureTensor {
    fn new(scene: &GriddedScene, lightness: &Fine) -> Self {
        let smooth = lightness.blur_cells(0.5);
        let half_slope = usual_slope(&smooth, &scene.subject).clamped(HALF_SLOPE[0], HALF_SLOPE[1]);
        let level = simd::detect();
        let inner = smooth.width().saturating_sub(2);
        let mut sums = [(); 3].map(|()| Coarse::zero(scene.grids));
        let [mut across, mut down, mut weights] = [(); 3].map(|()| vec![0.0; inner]);
        let mut columns = [(); 3].map(|()| vec![0.0; smooth.width()]);
        for y in 0..smooth.height() {
            if (1..smooth.height() - 1).contains(&y) {
                let [above, row, below] = [y - 1, y, y + 1].map(|y| smooth.row(y));
                combine!(level, &mut across, [row, row[2..]], |_old, left, right| right - left);
                combine!(level, &mut down, [above[1..], below[1..]], |_old, above, below| below
                    - above);
                combine!(level, &mut weights, [row[1..], across, down], |_old, light, x, y| {
                    let half = (light.abs() + SHADE_FLOOR) * (half_slope / 0.45);
                    x.all(1.0 / (SUBDIVISION * SUBDIVISION) as f32) / (x * x + y * y + half * half)
                });
                // An edge runs at a right angle to the slope.
                let [cosines, sines, density] = columns.each_mut().map(|sums| &mut sums[1..]);
                combine!(level, cosines, [across, down, weights], |sum, x, y, weight| sum
                    + (y * y - x * x) * weight);
                combine!(level, sines, [across, down, weights], |sum, x, y, weight| sum
                    - x * y * weight * 2.0);
                combine!(level, density, [across, down, weights], |sum, x, y, weight| sum
                    + (x * x + y * y) * weight);
            }
            if y % SUBDIVISION == SUBDIVISION - 1 {
                for (sum, columns) in sums.iter_mut().zip(&mut columns) {
                    for (cell, thirds) in
                        sum.row_mut(y / SUBDIVISION).iter_mut().zip(columns.as_chunks_mut().0)
                    {
                        let [a, b, c] = core::mem::take(thirds);
                        *cell = a + b + c;
                    }
                }
            }
        }
        let [cosines, sines, density] = sums;
        Self { direction: [cosines, sines], density }
    }
}

/// One of the scales at which grain is read.
#[derive(Clone, Copy)]
pub(crate) struct GrainScale {
    pub(crate) pitches: f32,
    pub(crate) weight: f32,
}

/// The picture's structure tensor, and its strong edges.
#[derive(Debug)]
pub(crate) struct Grain {
    tensor: StructureTensor,
    edges: DomainTransform,
}

impl Grain {
    pub(crate) fn new(scene: &GriddedScene, lightness: &Fine) -> Self {
        let guide = lightness.reduce().blur_cells(0.5);
        let [blue, red] = scene.colour.each_ref().map(|part| part.map(|part| COLOUR_WEIGHT * part));
        Self {
            tensor: StructureTensor::new(scene, lightness),
            edges: DomainTransform::new(&[&guide, &blue, &red], EDGE_NOISE),
        }
    }

    /// The way that the edges run round each cell, and their density, blurred by so many pitches.
    pub(crate) fn blurred(&self, pitches: f32) -> (Flow, Coarse) {
        let StructureTensor { direction, density } = &self.tensor;
        (Flow(direction.each_ref().map(|part| part.blur(pitches))), density.blur(pitches))
    }

    /// How strongly the edges within a region agree, over each of two distances in pitches.
    pub(crate) fn agreement(&self, region: &Coarse, distances: [f32; 2]) -> [Coarse; 2] {
        let direction = self.inside(region).direction;
        distances.map(|pitches| length(&direction.each_ref().map(|part| part.blur(pitches))))
    }

    /// The tensor well inside a region, and 0 elsewhere, so that the region's own edge does not count.
    pub(crate) fn inside(&self, region: &Coarse) -> StructureTensor {
        let inner = region.blur_cells(1.0).soft_step([0.6, 0.95]);
        StructureTensor {
            direction: self.tensor.direction.each_ref().map(|part| part.times(&inner)),
            density: self.tensor.density.times(&inner),
        }
    }

    /// The sum of the grain inside a region at several scales. Each scale counts by its weight and its coherence.
    pub(crate) fn flow(&self, region: &Coarse, scales: &[GrainScale]) -> Flow {
        let tensor = self.inside(region);
        let mut sums = [(); 2].map(|()| Coarse::zero(region.grids()));
        for &GrainScale { pitches, weight } in scales {
            let direction = tensor.direction.each_ref().map(|part| part.blur(pitches));
            let gain =
                simd_zip!(length(&direction), &tensor.density.blur(pitches), |length, density| {
                    let density = density + FAINT_DENSITY;
                    Lanes::max(length / density - CHANCE / pitches, length.all(0.01)) * weight
                        / density
                });
            for (sum, part) in sums.iter_mut().zip(direction) {
                combine!(
                    simd::detect(),
                    sum.values_mut(),
                    [part.values(), gain.values()],
                    |sum, part, gain| sum + part * gain
                );
            }
        }
        Flow(sums)
    }

    /// Smooths a flow over so many pitches, or as far as the nearest strong edge.
    pub(crate) fn smooth_flow(&self, Flow(parts): Flow, pitches: f32) -> Flow {
        Flow(parts.map(|part| self.smooth(part, pitches, FLOW_EDGE).blur_cells(1.0)))
    }

    /// Smooths a plane over so many pitches, or until the picture has changed by about `range`.
    pub(crate) fn smooth(&self, mut plane: Coarse, pitches: f32, range: f32) -> Coarse {
        self.edges.apply(plane.cells(pitches), range, &mut plane);
        plane
    }

    /// How surely each cell of a region lies among strands that run one way.
    pub(crate) fn strands(&self, region: &Coarse) -> Coarse {
        let direction = self.inside(region).direction.map(|part| part.blur(1.0));
        let near = length(&direction);
        let far = length(&direction.map(|part| part.blur(COHERENCE_REACH)));
        let coherence = far.zip(&near.blur(COHERENCE_REACH), |far, near| far / (near + 0.01));
        harmonic_mean(&near, 2.5).zip(&coherence, |density, coherence| {
            soft_step(DENSE_STRANDS, density) * soft_step(COHERENT_STRANDS, coherence)
        })
    }
}

/// The way that a mask's edge runs, carried inward.
pub(crate) fn along_edge(mask: &Coarse) -> Flow {
    let soft = mask.blur(2.0);
    let mut parts = [(); 2].map(|()| Coarse::zero(mask.grids()));
    for y in 0..soft.height() {
        let [above, row, below] = [y.saturating_sub(1), y, y + 1].map(|y| soft.row(y));
        let [cosines, sines] = parts.each_mut().map(|part| part.row_mut(y));
        for x in 1..row.len() - 1 {
            let slope = Point::new(row[x + 1] - row[x - 1], below[x] - above[x]);
            let doubled = Direction::squared(slope.left()).doubled() * (2.5 * EDGE_REACH);
            (cosines[x], sines[x]) = (doubled.x, doubled.y);
        }
    }
    Flow(parts.map(|part| part.blur(EDGE_REACH)))
}

/// The harmonic mean over so many pitches, which is low wherever a good part of the neighbourhood is.
pub(crate) fn harmonic_mean(plane: &Coarse, pitches: f32) -> Coarse {
    const FLOOR: f32 = 0.05;
    plane.map(|value| 1.0 / (value.abs() + FLOOR)).blur(pitches).map(|mean| 1.0 / mean - FLOOR)
}

fn length([x, y]: &[Coarse; 2]) -> Coarse {
    simd_zip!(x, y, |x, y| (x * x + y * y).sqrt())
}

/// A slope a little over the median of a plane within a region, to a cell.
fn usual_slope(plane: &Fine, region: &Fine) -> f32 {
    /// The histogram's bins are too coarse for slopes, which are multiplied by this.
    const GAIN: f32 = 20.0;
    let values = plane.values();
    let width = plane.width();
    let mut histogram = Histogram::default();
    for index in (0..values.len() - width - 1).step_by(17) {
        if region.values()[index] > 0.5 {
            let here = values[index];
            let slope = Point::new(values[index + 1] - here, values[index + width] - here);
            histogram.add(GAIN * slope.length());
        }
    }
    histogram.percentile(0.6) / GAIN
}

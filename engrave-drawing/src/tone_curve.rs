//! Correcting a drawing for the tones that a process really gives.

use alloc::{collections::BTreeMap, vec::Vec};

use engrave_plot::InkMap;
use engrave_ribbon::{Error, Ink, Point, Rect};

use crate::density::Density;
use crate::{Drawing, Flattened};

/// The side of the cells that tone is measured in, in steps of a drawing's grid: a pitch and a half.
const CELL: f32 = 90.0;
/// Any lighter tone is given the correction of this one.
const LIGHTEST: f32 = 0.02;

/// The tone that a process gives for each tone that it is asked for. Both run from 0, for bare paper, to 1.
///
/// ```
/// // Three greys from a photo of a burn, in which the half tone has come out too dark.
/// let curve = engrave_drawing::ToneCurve::new(&[[0.0, 220.0], [0.5, 100.0], [1.0, 60.0]]).unwrap();
/// assert_eq!(curve.to_ask_for(0.75), 0.5);
/// ```
#[derive(Clone, Debug, PartialEq)]
pub struct ToneCurve {
    /// What was asked for and what was given, both rising.
    points: Vec<[f32; 2]>,
}

impl ToneCurve {
    /// Takes pairs of a tone and what was measured for it, on any scale that is linear in tone. A measure that is
    /// out of order is averaged with its neighbours.
    ///
    /// It gives `None` unless the tones rise from 0 to 1, and the first measure differs from the last.
    pub fn new(measured: &[[f32; 2]]) -> Option<Self> {
        let &[[0.0, bare], .., [1.0, solid]] = measured else { return None };
        let mut points: Vec<_> = measured
            .iter()
            .map(|[tone, measure]| [*tone, (measure - bare) / (solid - bare)])
            .collect();
        if !(points.is_sorted_by(|a, b| a[0] < b[0])
            && points.iter().all(|point| point[1].is_finite()))
        {
            return None;
        }
        // Pools of adjacent violators: each has a sum and a count.
        let mut pools: Vec<(f32, usize)> = Vec::new();
        for [_, given] in &points {
            let mut pool = (given.clamp(0.0, 1.0), 1);
            while let Some(last) =
                pools.pop_if(|last| last.0 / last.1 as f32 > pool.0 / pool.1 as f32)
            {
                pool = (pool.0 + last.0, pool.1 + last.1);
            }
            pools.push(pool);
        }
        let means = pools
            .into_iter()
            .flat_map(|(sum, count)| core::iter::repeat_n(sum / count as f32, count));
        points.iter_mut().zip(means).for_each(|(point, mean)| point[1] = mean);
        Some(Self { points })
    }

    /// The curve of what the process leaves alone, such as the face of a stamp whose ground it burns away.
    #[must_use]
    pub fn of_remainder(&self) -> Self {
        Self {
            points: self.points.iter().rev().map(|point| point.map(|tone| 1.0 - tone)).collect(),
        }
    }

    /// The least tone to ask for, to be given `wanted`.
    pub fn to_ask_for(&self, wanted: f32) -> f32 {
        let next = self.points.partition_point(|point| point[1] < wanted.min(1.0));
        let (Some([from, low]), Some([to, high])) =
            (self.points.get(next.wrapping_sub(1)), self.points.get(next))
        else {
            return 0.0;
        };
        from + (to - from) * (wanted.min(1.0) - low) / (high - low)
    }
}

/// What each line of a drawing must be widened by, from place to place, to correct it for a [`ToneCurve`].
#[derive(Clone, Debug)]
pub struct ToneCorrection {
    gains: BTreeMap<Ink, InkMap>,
}

impl ToneCorrection {
    /// Traces the drawing once, to find its tone. Its parts are taken to cross one another at random.
    pub fn new(drawing: &Drawing, curve: &ToneCurve) -> Result<Self, Error> {
        let bare = || Density::new(Rect::of_size(drawing.size), CELL * drawing.grid);
        // For each ink, the sum of its parts' tones, and the sum of their products in pairs.
        let mut sums = BTreeMap::<Ink, [InkMap; 2]>::new();
        for part in Flattened::new(drawing)?.parts() {
            let mut density = bare();
            part.trace(&mut density)?;
            let [sum, pairs] = sums.entry(part.ink()).or_insert_with(|| [bare().map, bare().map]);
            for ((sum, pairs), tone) in
                sum.cells_mut().iter_mut().zip(pairs.cells_mut()).zip(density.map.cells())
            {
                (*sum, *pairs) = (*sum + tone, *pairs + *sum * tone);
            }
        }
        let gains = sums.into_iter().map(|(ink, [mut gains, pairs])| {
            for (cell, &pairs) in gains.cells_mut().iter_mut().zip(pairs.cells()) {
                // With a gain of k, the tone is k × sum − k² × pairs.
                let sum = cell.max(LIGHTEST);
                let asked = curve.to_ask_for(sum - pairs);
                *cell =
                    2.0 * asked / (sum + libm::sqrtf((sum * sum - 4.0 * pairs * asked).max(0.0)));
            }
            (ink, gains)
        });
        Ok(Self { gains: gains.collect() })
    }

    /// What the width of a line in this ink is to be multiplied by at a place.
    pub fn gain(&self, ink: Ink, at: Point) -> f32 {
        self.gains.get(&ink).map_or(1.0, |gains| gains.at(at))
    }
}

//! Keeping single lines few and apart, for a cut whose lines are bold.

use alloc::vec::Vec;

use engrave_hatch::{Point, Rect, StrokePoint};

use crate::grids::{Coarse, Fine, Grids};
use crate::polyline;

/// The paper that lines have taken so far.
pub(super) struct Taken {
    mask: Fine,
    /// No line is kept within this distance of another, in units of the page.
    clearance: f32,
}

impl Taken {
    pub(super) fn new(grids: Grids, pitches: f32) -> Self {
        Self { mask: Fine::zero(grids), clearance: pitches * grids.pitch }
    }

    /// The same with a margin of about so many pitches.
    pub(super) fn widened(self, pitches: f32) -> Self {
        Self { mask: self.mask.blur(pitches).soft_step([0.0, 0.2]), ..self }
    }

    /// Takes the paper along a line, where that is inked, out to so many clearances.
    pub(super) fn take(&mut self, line: &[StrokePoint], clearances: f32) {
        let clearance = clearances * self.clearance;
        let mut last = Point::new(f32::MAX, 0.0);
        for point in line.iter().filter(|point| point.width > 0.0) {
            if (point.at - last).length() > 0.4 * clearance {
                last = point.at;
                self.mask.update(Rect::new(last, last).inflate(clearance), &mut |at, before| {
                    if (at - last).dot(at - last) < clearance * clearance { 1.0 } else { before }
                });
            }
        }
    }

    /// The stretches of some lines that lie on free paper and are long enough, the strongest first. The least length is in pitches, at each place.
    pub(super) fn admit(
        &mut self,
        mut lines: Vec<Vec<StrokePoint>>,
        shortest: &Coarse,
    ) -> Vec<Vec<StrokePoint>> {
        let pitch = self.mask.grids().pitch;
        // The bits of a positive number are in its own order.
        lines.sort_by_cached_key(|line| {
            core::cmp::Reverse(line.iter().map(|point| point.width).sum::<f32>().to_bits())
        });
        let mut kept = Vec::new();
        for line in &lines {
            let first = kept.len();
            for run in line.split(|point| self.mask.at(point.at) > 0.5).filter(|run| run.len() > 1)
            {
                if polyline::length(run) >= shortest.at(run[run.len() / 2].at) * pitch {
                    kept.push(run.to_vec());
                }
            }
            kept[first..].iter().for_each(|run| self.take(run, 1.0));
        }
        kept
    }
}

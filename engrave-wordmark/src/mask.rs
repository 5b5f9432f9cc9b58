//! The grid that says what is letter, and the line round it.

use alloc::{vec, vec::Vec};

use engrave_core::Plane;
use engrave_ribbon::{Contour, Contours, OutlineSink, Point, PolygonBuilder, Polygons, Simplify};

use crate::WordmarkError;

/// A pixel that is covered this much is letter.
pub(crate) const HALF: f32 = 0.5;
/// How far the outline may stray, in pixels of the mask.
const TOLERANCE: f32 = 0.2;
/// The most corners in an outline.
const MOST_CORNERS: usize = 500_000;

/// What lies at a place.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Zone {
    /// The page round the letters.
    Ground,
    Letter,
    /// A hole that a letter closes in.
    Counter,
}

/// A [`Zone`] for each pixel. Its border is all ground.
#[derive(Clone, Debug)]
pub(crate) struct ZoneMap {
    zones: Vec<Zone>,
    width: usize,
    height: usize,
}

impl ZoneMap {
    /// `coverage` must have a bare border.
    pub(crate) fn new(coverage: &Plane) -> Self {
        let width = coverage.width();
        let zone = |&value: &f32| if value >= HALF { Zone::Letter } else { Zone::Counter };
        let mut zones: Vec<_> = coverage.values().iter().map(zone).collect();
        // A scanline flood fill from the corner finds the ground. A run may carry on
        // from the end of a row into the next, since both are border.
        let mut seeds = vec![0];
        while let Some(seed) = seeds.pop() {
            let is_open = |i: usize| zones.get(i) == Some(&Zone::Counter);
            if !is_open(seed) {
                continue;
            }
            let start = (0..seed).rfind(|&i| !is_open(i)).map_or(0, |i| i + 1);
            let end = (seed..zones.len()).find(|&i| !is_open(i)).unwrap_or(zones.len());
            for i in start..end {
                for next in [i.wrapping_sub(width), i + width] {
                    if is_open(next) && (i == start || !is_open(next.wrapping_sub(1))) {
                        seeds.push(next);
                    }
                }
            }
            zones[start..end].fill(Zone::Ground);
        }
        Self { zones, width, height: coverage.height() }
    }

    /// What lies at a place, in its own pixels. Beyond the border it is ground.
    #[inline(always)]
    pub(crate) fn at(&self, x: f32, y: f32) -> Zone {
        self.zones
            [(y as usize).min(self.height - 1) * self.width + (x as usize).min(self.width - 1)]
    }
}

/// The polygons along which `coverage` is a half. It must have a bare border. Holes run the other way.
pub(crate) fn outline(coverage: &Plane) -> Result<Polygons, WordmarkError> {
    let contours = Contours::new(coverage.values(), coverage.width(), HALF);
    let mut contours = contours.or(Err(WordmarkError::TooIntricate))?;
    let mut outline = PolygonBuilder::default();
    let mut contour = Contour::default();
    let mut corners = 0;
    while contours.find_next(&mut contour) {
        // A value belongs to the middle of its pixel.
        contour.points.iter_mut().for_each(|at| *at += Point::new(0.5, 0.5));
        let number = outline.polygons.len();
        // Keeping a polygon cannot fail.
        _ = Simplify::new(&mut outline, TOLERANCE).polygons(&[&contour.points]);
        corners += outline.polygons.get(number).map_or(0, |polygon| polygon.len() + 1);
        if corners > MOST_CORNERS {
            return Err(WordmarkError::TooIntricate);
        }
    }
    Ok(outline.polygons)
}

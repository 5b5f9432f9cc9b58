//! A shape or a line that is ready to be fitted, and how closely each is fitted.

use alloc::{vec, vec::Vec};

use engrave_ribbon::{Error, Point, simplify_polyline};

use super::fit::{Limits, fit};
use super::{Curve, CurvePath, PathStyle, STEP};
use crate::GridPoint;
use crate::merge::{MOST_CORNERS, on_grid};

/// How far a curve may stray from its polygon. The rest of [`Curve::TOLERANCE`] is spent on making that polygon.
const LOOSEST: f64 = (Curve::TOLERANCE as f64 - 0.6) * STEP;
/// The tolerance of the thinnest shapes. A tighter one would follow the rounding of their corners.
const TIGHTEST: f64 = 0.5 * STEP;
/// A thin shape's tolerance, as a share of its thickness, so that its two sides keep apart.
const SHARE_OF_THICKNESS: f64 = 0.4;
/// The most area that a cubic may gain or lose along any first part of it. Neighbouring lines stray alike, so a long
/// stretch to one side would show as a patch of tone.
const MOST_DRIFT: f64 = 70.0 * STEP * STEP;
/// A shape that is thicker than two pitches is a solid. Its edges are too far apart to make a tone, and may drift.
const SOLID: f64 = 120.0 * STEP;
/// A shape or a hole of less area is a speck that merging has left.
const LEAST_AREA: f64 = 2.0 * STEP * STEP;
/// A shape or a hole that is thinner than this on average is a sliver that merging has left.
const LEAST_THICKNESS: f64 = 0.2 * STEP;

/// The polygons of one object: a connected shape with its holes, or a line.
#[derive(Clone, Debug)]
pub struct Figure {
    style: PathStyle,
    polygons: Vec<Vec<GridPoint>>,
    is_closed: bool,
}

impl Figure {
    /// A line along some points, on a page of this `grid`. Fails if a point is out of the grid's reach.
    pub fn line(
        points: impl IntoIterator<Item = Point>,
        is_closed: bool,
        style: PathStyle,
        grid: f32,
    ) -> Result<Self, Error> {
        let fine = grid / Curve::SUBSTEPS as f32;
        let corners = simplify_polyline(points, fine).into_iter().map(|at| on_grid(at, fine));
        let mut corners = corners.collect::<Result<Vec<_>, _>>()?;
        if corners.len() <= MOST_CORNERS {
            let polygons = if corners.is_empty() { Vec::new() } else { vec![corners] };
            return Ok(Self { style, polygons, is_closed });
        }
        // Neighbouring pieces share an edge, which leaves no notch between them.
        corners.extend_from_within(..if is_closed { 2 } else { 0 });
        let piece = |start: usize| corners[start..corners.len().min(start + MOST_CORNERS)].to_vec();
        let polygons = (0..corners.len() - 2).step_by(MOST_CORNERS - 2).map(piece).collect();
        Ok(Self { style, polygons, is_closed: false })
    }

    /// A filled shape from its outside and its holes, unless it is too small to see.
    pub(super) fn shape(mut polygons: Vec<Vec<GridPoint>>) -> Option<Self> {
        if !Measures::of(polygons.first()?).is_visible() {
            return None;
        }
        polygons.retain(|polygon| Measures::of(polygon).is_visible());
        Some(Self { style: PathStyle::Fill, polygons, is_closed: true })
    }

    /// Fits curves to it, within [`Curve::TOLERANCE`]. Corners stay sharp, straight edges become lines, and each
    /// curve keeps its area. The time is linear in its corners.
    pub fn fit(&self) -> CurvePath {
        let thickness = match self.style {
            PathStyle::Fill => self.thickness(),
            PathStyle::Stroke(width) | PathStyle::Pen(width) => f64::from(width) * STEP,
        };
        let fit_polygon = |polygon: &Vec<GridPoint>| {
            let least = match self.style {
                PathStyle::Fill => thickness.min(Measures::of(polygon).thickness()),
                PathStyle::Stroke(_) | PathStyle::Pen(_) => thickness,
            };
            let tolerance = (SHARE_OF_THICKNESS * least).clamp(TIGHTEST, LOOSEST);
            let drift = if least < SOLID { MOST_DRIFT } else { f64::INFINITY };
            fit(polygon, self.is_closed, Limits { tolerance, drift })
        };
        CurvePath { style: self.style, curves: self.polygons.iter().map(fit_polygon).collect() }
    }

    /// The mean thickness of a filled shape's ink.
    fn thickness(&self) -> f64 {
        let mut whole = Measures::default();
        for part in self.polygons.iter().map(|polygon| Measures::of(polygon)) {
            whole.area += part.area;
            whole.perimeter += part.perimeter;
        }
        whole.thickness()
    }
}

/// The size of a polygon.
#[derive(Clone, Copy, Default)]
struct Measures {
    /// A hole's area has the opposite sign to its shape's.
    area: f64,
    perimeter: f64,
}

impl Measures {
    fn of(polygon: &[GridPoint]) -> Self {
        let mut measures = Self::default();
        for (from, to) in polygon.iter().zip(polygon.iter().cycle().skip(1)) {
            let [across, down] = [0, 1].map(|axis| f64::from(to[axis] - from[axis]));
            measures.area += across * (f64::from(from[1] - polygon[0][1]) + 0.5 * down);
            measures.perimeter += libm::sqrt(across * across + down * down);
        }
        measures
    }

    /// The width of a long strip that has this area and this perimeter.
    fn thickness(self) -> f64 {
        2.0 * self.area.abs() / self.perimeter
    }

    fn is_visible(self) -> bool {
        self.area.abs() >= LEAST_AREA && self.thickness() >= LEAST_THICKNESS
    }
}

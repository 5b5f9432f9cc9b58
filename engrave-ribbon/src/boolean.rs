//! Union, intersection, difference and offset of polygons, which are read by the nonzero rule
//! unless another is named.
//!
//! In each result no polygons cross, outlines run clockwise on the page, and holes run the other way.
//! Each function fails with [`Error::OutOfRange`] on a corner that is not finite.

use alloc::vec::Vec;

use i_overlay::core::fill_rule::FillRule as OverlayFill;
use i_overlay::core::overlay::Overlay;
use i_overlay::core::overlay_rule::OverlayRule;
use i_overlay::i_float::int::point::IntPoint;

use crate::{
    Error, OutlineSink, Point, PolygonBuilder, Polygons, Simplify, StrokePoint, StrokeStyle, stroke,
};

/// The steps of the grid from the origin to the farthest corner: about all that an `f32` tells apart.
const STEPS: f32 = 16_777_216.0;
/// How far a rounded corner may stray from its circle, as a share of the radius.
const ARC_TOLERANCE: f32 = 0.01;

/// Which points count as inside some polygons.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub enum FillRule {
    /// The points that the polygons wind round, on balance. A hole must run against its outline, as in fonts.
    #[default]
    NonZero,
    /// The points that an odd number of the polygons enclose. A hole may run either way.
    EvenOdd,
}

/// The area that the polygons cover by either rule, as polygons that both rules read alike.
pub fn fill(polygons: &Polygons, rule: FillRule) -> Result<Polygons, Error> {
    let rule = match rule {
        FillRule::NonZero => OverlayFill::NonZero,
        FillRule::EvenOdd => OverlayFill::EvenOdd,
    };
    overlay_by(polygons, &Vec::new(), OverlayRule::Subject, rule)
}

/// The area that the polygons cover.
pub fn union(polygons: &Polygons) -> Result<Polygons, Error> {
    fill(polygons, FillRule::NonZero)
}

/// The area that both cover.
pub fn intersection(a: &Polygons, b: &Polygons) -> Result<Polygons, Error> {
    overlay(a, b, OverlayRule::Intersect)
}

/// The area that `a` covers and `b` does not.
pub fn difference(a: &Polygons, b: &Polygons) -> Result<Polygons, Error> {
    overlay(a, b, OverlayRule::Difference)
}

/// The area grown by `margin` all round, with round corners; or shrunk, if that is negative.
pub fn offset(polygons: &Polygons, margin: f32) -> Result<Polygons, Error> {
    let shape = union(polygons)?;
    if margin == 0.0 {
        return Ok(shape);
    }
    let mut rim = PolygonBuilder::default();
    let radius = margin.abs();
    for polygon in &shape {
        // Corners that the rim could not show would each cost a crossing with many others.
        let mut kept = PolygonBuilder::default();
        let mut simplify = Simplify::new(&mut kept, 0.25 * ARC_TOLERANCE * radius);
        polygon.iter().chain(polygon.first()).try_for_each(|&at| simplify.corner(at))?;
        let edge: Vec<_> =
            kept.open.iter().map(|&at| StrokePoint { at, width: 2.0 * radius }).collect();
        stroke(&edge, true, StrokeStyle::DEFAULT, ARC_TOLERANCE * radius, &mut rim)?;
    }
    let rule = if margin > 0.0 { OverlayRule::Union } else { OverlayRule::Difference };
    overlay(&shape, &rim.polygons, rule)
}

fn overlay(a: &Polygons, b: &Polygons, rule: OverlayRule) -> Result<Polygons, Error> {
    overlay_by(a, b, rule, OverlayFill::NonZero)
}

fn overlay_by(
    a: &Polygons,
    b: &Polygons,
    rule: OverlayRule,
    fill: OverlayFill,
) -> Result<Polygons, Error> {
    let corners = a.iter().chain(b).flatten();
    let farthest = corners.fold(1.0_f32, |far, at| far.max(at.x.abs()).max(at.y.abs()));
    // A power of two, so that round numbers stay as they are.
    let grid = libm::scalbnf(2.0 / STEPS, libm::ilogbf(farthest));
    let snap = |polygons: &Polygons| -> Result<Vec<Vec<_>>, Error> {
        let corner = |&at: &Point| {
            let [x, y] = [at.x, at.y].map(|value| libm::roundf(value / grid) as i32);
            at.is_finite().then(|| IntPoint::new(x, y)).ok_or(Error::OutOfRange)
        };
        polygons.iter().map(|polygon| polygon.iter().map(corner).collect()).collect()
    };
    let shapes = Overlay::from_subj_and_clip(&snap(a)?, &snap(b)?).overlay(rule, fill);
    let corner = |at: &IntPoint<i32>| Point::new(at.x as f32, at.y as f32) * grid;
    Ok(shapes.iter().flatten().map(|polygon| polygon.iter().map(corner).collect()).collect())
}

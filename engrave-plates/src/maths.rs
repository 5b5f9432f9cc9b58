//! The few functions that scenes are written in. All give the same bits on every platform.

use engrave_core::simd::Lanes;
use engrave_ribbon::Point;

/// A point, briefly: scenes are full of them.
#[inline]
pub const fn p(x: f32, y: f32) -> Point {
    Point::new(x, y)
}

/// What is left of `turns` past the whole number below it, from 0 up to 1.
#[inline(never)]
pub fn wrap(turns: f32) -> f32 {
    let part = turns - turns.nearest();
    if part < 0.0 { part + 1.0 } else { part }
}

/// A sine that repeats at each whole `turns`, good to about 1e-4.
///
/// It is called for every point of a curved line, where [`Point::heading`] would be too slow.
#[inline(never)]
pub fn wave(turns: f32) -> f32 {
    let part = turns - turns.nearest();
    let x = (0.25 - (part.abs() - 0.25).abs()).copysign(part);
    x * (6.281_28 + x * x * (-41.095_27 + x * x * 73.585_5))
}

/// The unit vector this many turns clockwise, on the page, from pointing right.
#[inline(never)]
pub fn turn(turns: f32) -> Point {
    p(wave(turns + 0.25), wave(turns))
}

/// `point` turned about the origin by as much as `by` is from pointing right, and scaled by its
/// length.
#[inline]
pub fn spin(point: Point, by: Point) -> Point {
    p(point.x * by.x - point.y * by.y, point.x * by.y + point.y * by.x)
}

/// The angle with this cosine, in turns, good to about 1e-5. Beyond ±1 it stays at its ends.
pub(crate) fn arc_cosine(cosine: f32) -> f32 {
    let x = cosine.abs().lesser(1.0);
    let turns = (1.0 - x).root() * (0.249_989 + x * (-0.033_759 + x * (0.011_819 - x * 0.002_981)));
    if cosine < 0.0 { 0.5 - turns } else { turns }
}

/// Goes from 0 at `from` to 1 at `to`, level at both ends. `to` may be the lesser.
#[inline(never)]
pub fn ease(from: f32, to: f32, x: f32) -> f32 {
    engrave_core::easing::smoothstep(from, to, x)
}

/// The value a fraction `t` of the way from `from` to `to`.
#[inline]
pub fn mix(from: f32, to: f32, t: f32) -> f32 {
    from.toward(to, t)
}

/// Smooth noise within about ±0.7, with one feature to a unit.
#[inline(never)]
pub fn grain(x: f32, y: f32) -> f32 {
    engrave_core::noise(x, y)[0]
}

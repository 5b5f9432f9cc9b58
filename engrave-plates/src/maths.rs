//! The few functions that scenes are written in. All give the same bits on every platform.

use engrave_core::simd::Lanes;
pub use engrave_core::wave;
use engrave_ribbon::Point;

/// A point, briefly: scenes are full of them.
#[inline]
pub const fn p(x: f32, y: f32) -> Point {
    Point::new(x, y)
}

/// What is left of `turns` past the whole number below it, from 0 up to 1.
pub fn wrap(turns: f32) -> f32 {
    let part = turns - turns.nearest();
    if part < 0.0 { part + 1.0 } else { part }
}

/// The unit vector this many turns clockwise, on the page, from pointing right.
pub fn turn(turns: f32) -> Point {
    p(wave(turns + 0.25), wave(turns))
}

/// `point` turned about the origin by as much as `by` is from pointing right, and scaled by its
/// length.
#[inline]
pub fn spin(point: Point, by: Point) -> Point {
    p(point.x * by.x - point.y * by.y, point.x * by.y + point.y * by.x)
}

/// The angle with this cosine, in turns. Beyond ±1 it stays at its ends.
pub(crate) fn arc_cosine(cosine: f32) -> f32 {
    if cosine < 1.0 { libm::acosf(cosine.max(-1.0)) / core::f32::consts::TAU } else { 0.0 }
}

/// Goes from 0 at `from` to 1 at `to`, level at both ends. `to` may be the lesser.
pub fn ease(from: f32, to: f32, x: f32) -> f32 {
    engrave_core::easing::smoothstep(from, to, x)
}

/// The value a fraction `t` of the way from `from` to `to`.
#[inline]
pub fn mix(from: f32, to: f32, t: f32) -> f32 {
    from.lerp(to, t)
}

/// Smooth noise within about ±0.7, with one feature to a unit.
pub fn grain(x: f32, y: f32) -> f32 {
    engrave_core::noise(x, y)[0]
}

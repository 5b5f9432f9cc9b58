//! The sizes that every plate shares.

use engrave_ribbon::{Point, Rect};

use crate::maths::p;

/// The width and the height of every plate, in plate units.
pub const SIZE: Point = p(400.0, 300.0);
/// The picture within the border. Whatever is drawn outside it is cut off.
pub const WINDOW: Rect = Rect { min: p(9.0, 9.0), max: p(391.0, 291.0) };
/// The farthest that a point may be from the origin, in plate units.
pub(crate) const FARTHEST: f32 = 1e5;
/// The thinnest line, in CSS pixels.
pub const HAIRLINE: f32 = 0.55;
/// How far the scale may drift, as a share of itself, before a plate must be cut again.
pub const DRIFT: f32 = 0.08;
/// The step that path data counts in, in plate units.
pub const GRID: f32 = 0.05;

/// Toward the light, on the page.
pub(crate) const LIGHT: Point = p(-0.74, -0.67);

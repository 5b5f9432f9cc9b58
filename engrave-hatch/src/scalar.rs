//! A number at every point.

use engrave_ribbon::Point;

/// A number at every point: a tone, a pitch, a weight or a mask.
///
/// An `f32` is the same everywhere. A closure is one too, if its argument's type is written:
/// `|at: Point| at.x / 800.0`. So are a `Field`, and an `Area`, which is 1 inside and 0 outside.
pub trait ScalarField {
    /// The number at a point.
    fn at(&self, point: Point) -> f32;
}

impl ScalarField for f32 {
    fn at(&self, _: Point) -> f32 {
        *self
    }
}

impl<F: Fn(Point) -> f32> ScalarField for F {
    fn at(&self, point: Point) -> f32 {
        self(point)
    }
}

impl ScalarField for &dyn ScalarField {
    fn at(&self, point: Point) -> f32 {
        (**self).at(point)
    }
}

#[cfg(feature = "alloc")]
impl ScalarField for crate::Field {
    fn at(&self, point: Point) -> f32 {
        Self::at(self, point)
    }
}

#[cfg(feature = "alloc")]
impl ScalarField for &crate::Field {
    fn at(&self, point: Point) -> f32 {
        crate::Field::at(self, point)
    }
}

/// A tone at a point, held within 0…1. One that is not a number is bare paper.
#[cfg(feature = "alloc")]
pub(crate) fn tone_at(tone: &(impl ScalarField + ?Sized), point: Point) -> f32 {
    let tone = tone.at(point);
    if tone > 0.0 { tone.min(1.0) } else { 0.0 }
}

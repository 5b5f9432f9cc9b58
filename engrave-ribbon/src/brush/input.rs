//! A pointer's samples, and the forms that they may be given in.

use crate::Point;

/// One sample from a mouse, a finger or a stylus.
///
/// It converts from a [`Point`], from `(x, y)` and from `(x, y, pressure)`. The numbers may be `f32` or
/// `f64`, in a tuple or an array, owned or borrowed.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[non_exhaustive]
pub struct Input {
    /// Where it is. A sample that is not finite is passed over.
    pub at: Point,
    /// How hard it presses, from 0 to 1. With none, the width comes from the speed.
    pub pressure: Option<f32>,
    /// When it was taken, in seconds from the stroke's start. With none, there are 60 samples a second.
    pub seconds: Option<f32>,
}

impl Input {
    /// A sample with no pressure and no time.
    pub fn new(at: impl Into<Point>) -> Self {
        Self { at: at.into(), pressure: None, seconds: None }
    }

    /// Sets the [`pressure`](Self::pressure).
    #[must_use]
    pub const fn with_pressure(self, pressure: f32) -> Self {
        Self { pressure: Some(pressure), ..self }
    }

    /// Sets the time in [`seconds`](Self::seconds).
    #[must_use]
    pub const fn with_seconds(self, seconds: f32) -> Self {
        Self { seconds: Some(seconds), ..self }
    }
}

impl<P: Into<Point>> From<P> for Input {
    fn from(at: P) -> Self {
        Self::new(at)
    }
}

/// Converts from each type whose values match a pattern.
macro_rules! input_from {
    ($($type:ty),+: $pattern:pat => $input:expr) => {$(
        impl From<$type> for Input {
            fn from($pattern: $type) -> Self {
                $input
            }
        }
    )+};
}

input_from!((f64, f64): (x, y) => Self::new([x as f32, y as f32]));
input_from!([f64; 2]: [x, y] => (x, y).into());
input_from!((f32, f32, f32): (x, y, pressure) => Self::new([x, y]).with_pressure(pressure));
input_from!((f64, f64, f64): (x, y, pressure) => Self::from((x, y)).with_pressure(pressure as f32));
input_from!([f32; 3], [f64; 3]: [x, y, pressure] => (x, y, pressure).into());
input_from!(&Input: &sample => sample);
input_from!(&Point, &(f32, f32), &(f64, f64), &[f32; 2], &[f64; 2]: &sample => sample.into());
input_from!(&(f32, f32, f32), &(f64, f64, f64), &[f32; 3], &[f64; 3]: &sample => sample.into());

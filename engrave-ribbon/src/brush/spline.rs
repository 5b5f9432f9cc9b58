//! The second stage: curves between samples that lie far apart.

use super::{Brush, Emit};
use crate::point::sqrt;
use crate::{StrokePoint, Vertex};

/// The most chords from one sample to the next.
const MOST_CHORDS: f32 = 32.0;

/// A quadratic B-spline, which runs through the middle of each step between samples. Neither its places
/// nor its widths can overshoot. A turn of over a right angle, in place and radius together, stays a corner.
#[derive(Clone, Debug)]
pub(super) struct Spline {
    is_straight: bool,
    tolerance: f32,
    /// The last point emitted, and the control point after it.
    last: Option<[StrokePoint; 2]>,
}

impl Spline {
    pub(super) fn new(brush: &Brush) -> Self {
        Self {
            is_straight: brush.smoothing_length() <= 0.0,
            tolerance: brush.tolerance.max(0.0),
            last: None,
        }
    }

    #[inline]
    pub(super) fn add<E>(&mut self, next: StrokePoint, emit: &mut impl Emit<E>) -> Result<(), E> {
        let Some([from, control]) = self.last.filter(|_| !self.is_straight) else {
            self.last = Some([next; 2]);
            return emit(next);
        };
        let to = control.blend(next, 0.5);
        self.last = Some([to, next]);
        self.curve([from, control, to], emit)
    }

    /// Emits the last curve, which ends on `end`.
    pub(super) fn finish<E>(self, end: StrokePoint, emit: &mut impl Emit<E>) -> Result<(), E> {
        match self.last {
            Some([from, control]) if !self.is_straight => self.curve([from, control, end], emit),
            _ => Ok(()),
        }
    }

    #[inline]
    fn curve<E>(
        &self,
        [from, control, to]: [StrokePoint; 3],
        emit: &mut impl Emit<E>,
    ) -> Result<(), E> {
        // Where the hand turns back, or presses and lifts on one spot, it really did reach the sample.
        let radii = 0.25 * (control.width - from.width) * (to.width - control.width);
        if (control.at - from.at).dot(to.at - control.at) + radii < 0.0 {
            emit(control)?;
            return emit(to);
        }
        // The curve's middle lies half as far from its chord as the control does, and with n chords 1/n² as far.
        let chord = to.at - from.at;
        let aside = chord.cross(control.at - from.at).abs();
        let allowed = 2.0 * self.tolerance;
        if aside * aside > allowed * allowed * chord.dot(chord) {
            let chords = libm::ceilf(sqrt(aside / (allowed * chord.length()))).min(MOST_CHORDS);
            for t in (1..chords as u32).map(|i| i as f32 / chords) {
                emit(from.blend(control, t).blend(control.blend(to, t), t))?;
            }
        }
        emit(to)
    }
}

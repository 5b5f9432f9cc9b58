//! The third stage: dropping the points that the line does not need.

use super::Emit;
use crate::StrokePoint;

/// A change of x, y and radius.
type Step = [f32; 3];

/// The method of Reumann and Witkam, over place and radius together: points are dropped for as long as they
/// advance along the ray that the line set out on, and stay near it.
#[derive(Clone, Debug)]
pub(super) struct Decimator {
    /// The square of how far a point may lie from the ray.
    slack: f32,
    /// The last point emitted, and the latest point.
    ends: Option<[StrokePoint; 2]>,
    /// The first step from the last point emitted that is longer than the slack allows.
    ray: Step,
    /// The dot product of the ray and the step to the latest point; or zero, if there is no ray yet.
    reach: f32,
}

impl Decimator {
    pub(super) fn new(tolerance: f32) -> Self {
        // A chord strays from a bend by a quarter of what the bend strays from its ray.
        Self { slack: 4.0 * tolerance * tolerance, ends: None, ray: [0.0; 3], reach: 0.0 }
    }

    #[inline]
    pub(super) fn add<E>(&mut self, next: StrokePoint, emit: &mut impl Emit<E>) -> Result<(), E> {
        let Some([mut anchor, latest]) = self.ends else {
            self.ends = Some([next; 2]);
            return emit(next);
        };
        if self.reach > 0.0 {
            let to = step(anchor, next);
            let ray = self.ray;
            let aside = [0, 1, 2].map(|i| to[i] * ray[(i + 1) % 3] - to[(i + 1) % 3] * ray[i]);
            if dot(to, ray) >= self.reach && dot(aside, aside) <= self.slack * dot(ray, ray) {
                self.ends = Some([anchor, next]);
                self.reach = dot(to, ray);
                return Ok(());
            }
            anchor = latest;
            emit(anchor)?;
        }
        self.ray = step(anchor, next);
        let distance = dot(self.ray, self.ray);
        self.ends = Some([anchor, next]);
        self.reach = if distance > self.slack { distance } else { 0.0 };
        Ok(())
    }

    pub(super) fn finish<E>(self, emit: &mut impl Emit<E>) -> Result<(), E> {
        match self.ends {
            Some([anchor, latest]) if latest != anchor => emit(latest),
            _ => Ok(()),
        }
    }
}

#[inline]
fn step(from: StrokePoint, to: StrokePoint) -> Step {
    [to.at.x - from.at.x, to.at.y - from.at.y, 0.5 * (to.width - from.width)]
}

#[inline]
fn dot(a: Step, b: Step) -> f32 {
    a[0] * b[0] + a[1] * b[1] + a[2] * b[2]
}

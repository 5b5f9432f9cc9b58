//! A family that is held on grids.

use engrave_ribbon::Point;

use crate::{Batch, Family, Field, Sample, Span};

/// A family whose phase and width are [`Field`]s. Sample a costly scene into one, and both
/// readers run at full speed.
#[derive(Clone, Debug, PartialEq)]
pub struct Sampled {
    /// Give it a [tilt](Field::with_tilt), so that its cells hold only the bending.
    pub phase: Field,
    /// From 0 to 1.
    pub width: Field,
}

impl Family for Sampled {
    #[inline]
    fn sample(&self, at: Point) -> Sample {
        let (phase, gradient) = self.phase.with_gradient(at);
        Sample { phase, gradient, width: self.width.at(at) }
    }

    fn batch(&self, batch: &mut Batch) {
        self.phase.fill_batch(&self.width, batch);
    }

    fn span(&self, span: &mut Span) -> bool {
        self.width.fill_width(span).inspect(|_| self.phase.fill_phase(span)).is_some()
    }
}

crate::family::forward_family! {
    impl for &Sampled;
}

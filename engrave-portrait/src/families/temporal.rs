//! Temporal smoothing, which keeps the frames of a video from flickering.
//!
//! Each frame's tone is its own. Only the automatic levels, and the form that the lines bend over,
//! are moving averages.

use core::ops::Range;

use engrave_core::easing::ramp;
use engrave_core::simd::Lanes;
use engrave_core::{Level, Levels, Plane, combine};

/// The time constant of the levels, in seconds.
const LEVELS_LAG: f32 = 1.0;
/// The time constant of the form, in seconds.
const FORM_LAG: f32 = 1.0;
/// The time constant of the marks, in seconds. It is longer because lines crowd toward marks, so a
/// mark that moves shifts every line near it.
const MARKS_LAG: f32 = 3.0;
/// A change of levels is followed faster from the start of this range. At its end, the video has
/// jumped to another scene, and the change is followed at once.
const SCENE_CHANGE: Range<f32> = 0.3..0.6;

/// The moving averages so far.
#[derive(Clone, Debug, Default)]
pub(super) struct Smoother {
    levels: Option<Levels>,
    form: Option<Plane>,
    marks: Option<Plane>,
    /// The time from the last frame to the one at hand.
    pub(super) seconds: f32,
}

impl Smoother {
    /// The weight of the frame at hand in an average with this time constant.
    fn weight(&self, lag: f32) -> f32 {
        let seconds = self.seconds.clamped(0.0, 1e3);
        seconds / (seconds + lag)
    }

    pub(super) fn smooth_levels(&mut self, found: Levels) -> Levels {
        let smooth = self.levels.map_or(found, |last| {
            let change = (found.black - last.black).abs() + (found.white - last.white).abs();
            let jump = ramp(SCENE_CHANGE.start, SCENE_CHANGE.end, change);
            last.lerp(found, self.weight(LEVELS_LAG).max(jump))
        });
        *self.levels.insert(smooth)
    }

    pub(super) fn smooth_form(&mut self, level: Level, found: Plane) -> Plane {
        let weight = self.weight(FORM_LAG);
        follow(level, &mut self.form, found, weight)
    }

    pub(super) fn smooth_marks(&mut self, level: Level, found: Plane) -> Plane {
        let weight = self.weight(MARKS_LAG);
        follow(level, &mut self.marks, found, weight)
    }
}

fn follow(level: Level, kept: &mut Option<Plane>, mut found: Plane, weight: f32) -> Plane {
    let fits = |last: &Plane| (last.width(), last.height()) == (found.width(), found.height());
    if let Some(last) = kept.take().filter(fits) {
        combine!(level, found.values_mut(), [last.values()], |found, last| last
            .lerp(found, found.all(weight)));
    }
    kept.insert(found).clone()
}

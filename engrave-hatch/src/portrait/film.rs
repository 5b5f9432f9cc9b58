//! What carries over from one frame of a film to the next.

use engrave_core::simd::Lanes;
use engrave_core::{Level, Levels, Plane};

use crate::combine::combine;

/// How long levels take to follow a change of light, in seconds.
const LEVELS_LAG: f32 = 1.0;
/// How long the lines take to follow a change of form, in seconds.
const FORM_LAG: f32 = 0.4;
/// A change of levels over the first of these is followed faster, and over the second is a cut
/// to another scene.
const SCENE_CUT: [f32; 2] = [0.3, 0.6];

/// Steadies the levels and the lines across the frames of a video.
///
/// Each frame's tone is its own. Only what would flicker is followed slowly: the automatic
/// levels, and the form that the lines bend over. Use a new one after a seek.
#[derive(Clone, Debug, Default)]
pub struct Film {
    levels: Option<Levels>,
    form: Option<Plane>,
    /// The time since the frame before.
    pub(super) seconds: f32,
}

impl Film {
    /// The share of the way to follow in this frame.
    fn pace(&self, lag: f32) -> f32 {
        let seconds = self.seconds.within(0.0, 1e3);
        seconds / (seconds + lag)
    }

    pub(super) fn steady_levels(&mut self, found: Levels) -> Levels {
        let steady = self.levels.map_or(found, |last| {
            let change = (found.black - last.black).abs() + (found.white - last.white).abs();
            let cut = engrave_core::easing::ramp(SCENE_CUT[0], SCENE_CUT[1], change);
            last.toward(found, self.pace(LEVELS_LAG).greater(cut))
        });
        *self.levels.insert(steady)
    }

    pub(super) fn steady_form(&mut self, level: Level, mut found: Plane) -> &Plane {
        let fits = |last: &Plane| (last.width(), last.height()) == (found.width(), found.height());
        if let Some(last) = self.form.take().filter(fits) {
            let pace = self.pace(FORM_LAG);
            combine!(level, found.values_mut(), [last.values()], |found, [last]| last
                .toward(found, found.all(pace)));
        }
        self.form.insert(found)
    }
}

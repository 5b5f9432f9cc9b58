//! What carries over from one frame of a film to the next.

use engrave_core::easing::ramp;
use engrave_core::simd::{self, Lanes};
use engrave_core::{Level, Levels, Plane, combine};
use engrave_ribbon::Point;

use super::build::build;
use super::{Photo, Portrait, PortraitError, PortraitOptions};

/// How long levels take to follow a change of light, in seconds.
const LEVELS_LAG: f32 = 1.0;
/// How long the lines take to follow a change of form, in seconds.
const FORM_LAG: f32 = 1.0;
/// How long they take to crowd round a feature that has moved. That shifts every line near it.
const MARKS_LAG: f32 = 3.0;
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
    marks: Option<Plane>,
    /// The time since the frame before.
    seconds: f32,
}

impl Film {
    /// Engraves the next frame, `seconds` after the last. The first is as [`Portrait::new`] cuts it.
    pub fn frame(
        &mut self,
        photo: Photo<'_>,
        size: impl Into<Point>,
        options: &PortraitOptions,
        seconds: f32,
    ) -> Result<Portrait, PortraitError> {
        self.seconds = seconds;
        build(simd::detect(), &photo, size.into(), options, self)
    }

    /// The share of the way to follow in this frame.
    fn pace(&self, lag: f32) -> f32 {
        let seconds = self.seconds.within(0.0, 1e3);
        seconds / (seconds + lag)
    }

    pub(super) fn steady_levels(&mut self, found: Levels) -> Levels {
        let steady = self.levels.map_or(found, |last| {
            let change = (found.black - last.black).abs() + (found.white - last.white).abs();
            let cut = ramp(SCENE_CUT[0], SCENE_CUT[1], change);
            last.toward(found, self.pace(LEVELS_LAG).greater(cut))
        });
        *self.levels.insert(steady)
    }

    pub(super) fn steady_form(&mut self, level: Level, found: Plane) -> &Plane {
        let pace = self.pace(FORM_LAG);
        follow(level, &mut self.form, found, pace)
    }

    pub(super) fn steady_marks(&mut self, level: Level, found: Plane) -> &Plane {
        let pace = self.pace(MARKS_LAG);
        follow(level, &mut self.marks, found, pace)
    }
}

#[inline(never)]
fn follow(level: Level, kept: &mut Option<Plane>, mut found: Plane, pace: f32) -> &Plane {
    let fits = |last: &Plane| (last.width(), last.height()) == (found.width(), found.height());
    if let Some(last) = kept.take().filter(fits) {
        combine!(level, found.values_mut(), [last.values()], |found, last| last
            .toward(found, found.all(pace)));
    }
    kept.insert(found)
}

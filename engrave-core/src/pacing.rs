//! How often, and how finely, a scene that never quite stops is drawn.

use crate::simd::Lanes;

/// A frame that takes longer than this many seconds is slow.
const SLOW: f32 = 0.026;
/// Frames are judged this many at a time.
const SAMPLE: u32 = 90;
/// After this many seconds with no slow frame, the resolution steps up.
const RECOVERY: f32 = 5.0;
/// The shares of the full resolution that it steps through.
const RESOLUTIONS: [f32; 3] = [1.0, 0.8, 0.6];
/// Seconds between frames while only the light moves.
const IDLE: f32 = 1.0 / 9.0;
/// With no input for this many seconds, it sleeps.
const SLEEP: f32 = 120.0;

/// Paces frames. It reads no clock: tell it of each frame and each input.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Pacer {
    step: usize,
    frames: u32,
    slow_frames: u32,
    fast_seconds: f32,
    quiet_seconds: f32,
    was_moving: bool,
}

impl Pacer {
    /// The visitor has done something.
    pub fn wake(&mut self) {
        self.quiet_seconds = 0.0;
    }

    /// Counts a frame that came `elapsed` seconds after the last. `is_moving` says that something
    /// follows the pointer. Returns the seconds until the next, or `None` to sleep until woken.
    pub fn frame(&mut self, elapsed: f32, is_moving: bool) -> Option<f32> {
        let elapsed = elapsed.clamped(0.0, SLEEP);
        // Only a frame that was asked for at once tells how long frames take.
        if core::mem::replace(&mut self.was_moving, is_moving) && elapsed > 0.0 {
            self.judge(elapsed);
        }
        self.quiet_seconds += elapsed;
        if is_moving { Some(0.0) } else { (self.quiet_seconds < SLEEP).then_some(IDLE) }
    }

    /// The share of its full resolution to draw at, from 0.6 to 1.
    pub fn resolution(&self) -> f32 {
        RESOLUTIONS[self.step]
    }

    fn judge(&mut self, elapsed: f32) {
        self.frames += 1;
        self.slow_frames += u32::from(elapsed > SLOW);
        self.fast_seconds = if elapsed > SLOW { 0.0 } else { self.fast_seconds + elapsed };
        if self.fast_seconds >= RECOVERY {
            (self.step, self.fast_seconds) = (self.step.saturating_sub(1), 0.0);
        }
        if self.frames == SAMPLE {
            if 2 * self.slow_frames > SAMPLE {
                self.step = (self.step + 1).min(RESOLUTIONS.len() - 1);
            }
            (self.frames, self.slow_frames) = (0, 0);
        }
    }
}

//! The first stage: averaging out jitter, and finding the width.

use super::{Brush, Input};
use crate::{Point, StrokePoint};

/// The time from one sample to the next, if they do not say.
const USUAL_INTERVAL: f32 = 1.0 / 60.0;

/// The time over which speed is averaged, in seconds.
const SPEED_SECONDS: f32 = 0.06;

/// The least share of a change of pressure that a sample takes up, so that a slow pen still swells.
const LEAST_RESPONSE: f32 = 0.5;

/// A coordinate past this would overflow when squared.
const FARTHEST: f32 = 1e15;

/// Two exponential averages in a row. They run over distance and not over samples, so they suit any
/// device's rate, and hardly hold back a quick hand.
#[derive(Clone, Debug)]
pub(super) struct Filter {
    brush: Brush,
    last: Option<State>,
}

#[derive(Clone, Copy, Debug)]
struct State {
    /// The sample itself, its average, and the average of its average.
    places: [Point; 3],
    seconds: Option<f32>,
    /// The sample's own pressure, or 1.
    pressure: f32,
    speed: f32,
    /// The pressure, or what stands for it, from 0 to 1.
    force: f32,
}

impl Filter {
    pub(super) fn new(brush: &Brush) -> Self {
        Self { brush: *brush, last: None }
    }

    /// The smoothed point for a sample, unless that is not finite.
    #[inline]
    pub(super) fn add(&mut self, Input { at, pressure, seconds }: Input) -> Option<StrokePoint> {
        if !(at.x.abs() < FARTHEST && at.y.abs() < FARTHEST) {
            return None;
        }
        let pressure =
            pressure.filter(|pressure| !pressure.is_nan()).map(|pressure| pressure.clamp(0.0, 1.0));
        let force = pressure.unwrap_or(1.0);
        let state = self.last.get_or_insert(State {
            places: [at; 3],
            seconds,
            pressure: force,
            speed: 0.0,
            force,
        });
        let step = (at - state.places[0]).length();
        let lag = 0.5 * self.brush.smoothing_length();
        // A change of pressure counts as a move, so that a blob forms where the pen rests, and not behind it.
        let swell =
            ((force - core::mem::replace(&mut state.pressure, force)) * self.brush.size).abs();
        let moved = step + swell;
        let response = if lag > 0.0 { moved / (moved + lag) } else { 1.0 };
        let once = state.places[1].lerp(at, response);
        state.places = [at, once, state.places[2].lerp(once, response)];
        if let Some(pressure) = pressure {
            // A pen that swells faster than it travels is being pressed on one spot, which is no jitter.
            let is_pressed_on_spot = 0.5 * swell >= step;
            let response = if is_pressed_on_spot { 1.0 } else { response.max(LEAST_RESPONSE) };
            state.force += (pressure - state.force) * response;
        } else {
            let interval =
                seconds.zip(state.seconds).map_or(USUAL_INTERVAL, |(now, before)| now - before);
            // This form also takes samples that share one time.
            state.speed =
                (state.speed * SPEED_SECONDS + step) / (SPEED_SECONDS + interval.max(0.0));
            state.force = 1.0 / (1.0 + state.speed / self.brush.speed.max(f32::MIN_POSITIVE));
        }
        state.seconds = seconds;
        let State { places: [.., smoothed], force, .. } = *state;
        Some(self.point(smoothed, force))
    }

    /// The end of the line, which is on the last sample.
    pub(super) fn finish(&self) -> Option<StrokePoint> {
        self.last.map(|state| self.point(state.places[0], state.force))
    }

    #[inline]
    fn point(&self, at: Point, force: f32) -> StrokePoint {
        StrokePoint { at, width: self.brush.size * (1.0 - self.brush.thinning * (1.0 - force)) }
    }
}

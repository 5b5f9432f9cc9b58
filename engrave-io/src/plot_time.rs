//! Fitting a plot into a time.
//!
//! A coarser picture of the same tone has as much ink to lay, and saves only lifts and corners. So its lines are
//! lightened too, everywhere but in the drawing's likeness.

use engrave_drawing::Drawing;

use crate::write::Export;
use crate::{JobTime, Target, WriteError};

/// The most that a picture is coarsened by.
const COARSEST: f32 = 4.0;
/// Lines are lightened by this power of the coarsening.
const LIGHTENING: f32 = -0.7;
/// Round a likeness, lines are lightened by this power, which is steeper, since a face suffers from coarse lines.
const LIGHTENING_ROUND_LIKENESS: f32 = -2.0;
/// The least weight of line. Any lighter, and black clothes lose their folds.
const LIGHTEST: f32 = 0.25;
/// The time falls about as this power of the coarsening, until two trials give a better figure.
const USUAL_POWER: f32 = -1.2;
/// The power that is assumed where the time hardly falls, which makes the next trial a long step.
const FLATTEST_POWER: f32 = -0.1;
/// A plot that takes this share of the time is near enough.
const NEAR_ENOUGH: f32 = 0.94;
const MOST_TRIALS: usize = 8;

/// A coarsening, and how long its plot takes.
#[derive(Clone, Copy)]
struct Trial {
    coarsening: f32,
    seconds: f32,
}

impl Target {
    /// Cuts a picture that the pen can draw within the [`plot_time`](Self::plot_time), if there is one, and sets
    /// this target's weight of line for it. A picture that is drawn in time already is left as it is.
    ///
    /// `cut` makes the drawing with its pitch multiplied by the number that it is given, which is 1 at first. If
    /// it keeps its pitch, only the weight changes. The drawing's [`likeness`](Drawing::likeness) keeps its tone,
    /// and if that leaves the plot too slow, it is an error.
    pub fn fit<E: From<WriteError>>(
        &mut self,
        mut cut: impl FnMut(f32) -> Result<Drawing, E>,
    ) -> Result<Drawing, E> {
        let Some(JobTime { seconds: allowed }) = self.plot_time else { return cut(1.0) };
        let mut coarsening = 1.0;
        // The coarsest picture that was too slow, and the finest that was in time.
        let mut too_slow = 1.0;
        let mut best: Option<(f32, Drawing)> = None;
        let mut last = None;
        let mut least = f32::INFINITY;
        for _ in 0..MOST_TRIALS {
            let drawing = cut(coarsening)?;
            self.process.ground_weight = ground_weight(&drawing, coarsening);
            let report = Export::new(&drawing, self, &|_| {})?.report();
            let seconds = report.map_or(0.0, |report| report.time.seconds);
            least = least.min(seconds);
            if seconds > allowed {
                too_slow = coarsening;
            } else if coarsening == 1.0 || seconds >= NEAR_ENOUGH * allowed {
                return Ok(drawing);
            } else {
                best = Some((coarsening, drawing));
            }

            let trial = Trial { coarsening, seconds };
            let guess = trial.next(last.replace(trial), 0.5 * (1.0 + NEAR_ENOUGH) * allowed);
            let in_time = best.as_ref().map_or(f32::INFINITY, |best| best.0);
            let is_between = |coarsening: f32| too_slow < coarsening && coarsening < in_time;
            let halfway = in_hundredths(0.5 * (too_slow + in_time));
            match [guess, halfway].into_iter().find(|&next| is_between(next)) {
                Some(next) => coarsening = next,
                None => break,
            }
        }
        let (coarsening, drawing) =
            best.ok_or(WriteError::TooSlow { least: JobTime { seconds: least } })?;
        self.process.ground_weight = ground_weight(&drawing, coarsening);
        Ok(drawing)
    }
}

impl Trial {
    /// The coarsening that should take `aim` seconds, by the secant method on logarithms.
    fn next(self, before: Option<Self>, aim: f32) -> f32 {
        let power = before.map_or(USUAL_POWER, |before| {
            let slope =
                (self.seconds / before.seconds).ln() / (self.coarsening / before.coarsening).ln();
            slope.min(FLATTEST_POWER)
        });
        in_hundredths(self.coarsening * (aim / self.seconds).powf(power.recip()))
    }
}

/// A coarsening within its limit, and rounded so that the last digits of a platform's logarithm cannot change it.
fn in_hundredths(coarsening: f32) -> f32 {
    (100.0 * coarsening.min(COARSEST)).ceil() / 100.0
}

fn ground_weight(drawing: &Drawing, coarsening: f32) -> f32 {
    let power = if drawing.likeness.is_empty() { LIGHTENING } else { LIGHTENING_ROUND_LIKENESS };
    coarsening.powf(power).max(LIGHTEST)
}

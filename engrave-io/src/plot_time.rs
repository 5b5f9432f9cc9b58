//! Fitting a plot into a time.

use engrave_drawing::Drawing;

use crate::write::Export;
use crate::{JobTime, Target, WriteError};

/// The most that a picture is coarsened by.
const COARSEST: f32 = 4.0;
/// Lines are lightened by this power of the coarsening. A coarser picture of the same tone has as much ink to lay.
const LIGHTENING: f32 = -0.7;
/// The time falls about as this power of the coarsening, until two trials give a better figure.
const USUAL_POWER: f32 = -1.2;
/// A plot that takes this share of the time is near enough.
const NEAR_ENOUGH: f32 = 0.94;
const MOST_TRIALS: usize = 8;

impl Target {
    /// Cuts a picture that the pen can draw within the [`plot_time`](Self::plot_time), if there is one, and sets
    /// this target's weight of line for it. A picture that is drawn in time already is left as it is.
    ///
    /// `cut` makes the drawing with its pitch multiplied by the number that it is given, which is 1 at first. If
    /// it keeps its pitch, only the weight changes.
    pub fn fit<E: From<WriteError>>(
        &mut self,
        mut cut: impl FnMut(f32) -> Result<Drawing, E>,
    ) -> Result<Drawing, E> {
        let Some(JobTime { seconds: allowed }) = self.plot_time else { return cut(1.0) };
        let (mut coarsening, mut last, mut best) =
            (1.0_f32, None::<(f32, f32)>, None::<(f32, Drawing)>);
        for _ in 0..MOST_TRIALS {
            let drawing = cut(coarsening)?;
            self.process.finish.weight = coarsening.powf(LIGHTENING);
            let seconds = Export::new(&drawing, self, &|_| {})?
                .report()
                .map_or(0.0, |report| report.time.seconds);
            if seconds <= allowed && best.as_ref().is_none_or(|best| coarsening < best.0) {
                best = Some((coarsening, drawing));
            }
            if seconds <= allowed && (coarsening == 1.0 || seconds >= NEAR_ENOUGH * allowed) {
                break;
            }
            let slope =
                last.map(|(before, taken)| (seconds / taken).ln() / (coarsening / before).ln());
            let power = slope.filter(|&slope| slope < -0.3).unwrap_or(USUAL_POWER);
            last = Some((coarsening, seconds));
            let aim = 0.5 * (1.0 + NEAR_ENOUGH) * allowed;
            // In hundredths, so that the last digits of a platform's logarithm cannot change the picture.
            let next = (100.0 * coarsening * (aim / seconds).powf(power.recip()))
                .ceil()
                .clamp(101.0, 100.0 * COARSEST)
                / 100.0;
            if core::mem::replace(&mut coarsening, next) == next {
                break;
            }
        }
        let least = JobTime { seconds: last.map_or(0.0, |last| last.1) };
        let (coarsening, drawing) = best.ok_or(WriteError::TooSlow { least })?;
        self.process.finish.weight = coarsening.powf(LIGHTENING);
        Ok(drawing)
    }
}

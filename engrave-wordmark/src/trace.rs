//! Dashes as strokes, for print and for pens.

use alloc::vec::Vec;
use core::convert::Infallible;

use engrave_ribbon::{Ink, StrokeSink, TraceError};

use crate::dash::{Dash, Pass};
use crate::mask::Zone;
use crate::{Lighting, Wordmark};

/// A shadow in lines wider than this, in pitches, would outweigh its letters.
const HEAVIEST_SHADOW: f32 = 0.3;

impl Wordmark {
    /// Emits every line in [`Ink::MAIN`].
    ///
    /// Dashes that follow one another become one stroke, which swells from each one's width to the
    /// next and tapers where its pass leaves off, so that a pen is lifted seldom.
    pub fn trace<S: StrokeSink>(
        &self,
        lighting: &Lighting,
        sink: &mut S,
    ) -> Result<(), TraceError<S::Error, Infallible>> {
        let pens = self.widths();
        let mut widths = Vec::new();
        for line in self.dashes.chunk_by(Dash::leads_to) {
            let is_outline = line[0].pass == Pass::Outline;
            let is_shadow = line[0].on == Zone::Ground && !self.options.torch;
            let least = if is_shadow { lighting.hairline } else { 0.0 };
            if least > HEAVIEST_SHADOW * self.pitch() {
                continue;
            }
            let fade = if is_outline { lighting.fade() } else { 1.0 };
            widths.clear();
            widths.extend(line.iter().map(|dash| match self.weight(dash, lighting) {
                0 => 0.0,
                weight => fade * pens[usize::from(weight) - 1],
            }));
            if is_outline {
                outline(line, &widths, sink)
            } else {
                hatching(line, &widths, least, sink)
            }
            .map_err(TraceError::Sink)?;
        }
        Ok(())
    }
}

/// A closed loop, whose dashes are all cut or none of them.
fn outline<S: StrokeSink>(line: &[Dash], widths: &[f32], sink: &mut S) -> Result<(), S::Error> {
    let mut before = widths[widths.len() - 1];
    if before == 0.0 {
        return Ok(());
    }
    sink.begin(Ink::MAIN, true)?;
    for (dash, &width) in line.iter().zip(widths) {
        sink.point(dash.from, 0.5 * (before + width))?;
        before = width;
    }
    sink.end()
}

/// A straight line, as one stroke for each stretch that is cut, nowhere thinner than `least`.
fn hatching<S: StrokeSink>(
    line: &[Dash],
    widths: &[f32],
    least: f32,
    sink: &mut S,
) -> Result<(), S::Error> {
    for (i, (dash, &width)) in line.iter().zip(widths).enumerate() {
        if width == 0.0 {
            continue;
        }
        let [before, after] = [i.wrapping_sub(1), i + 1].map(|i| widths.get(i).copied());
        if before.is_none_or(|before| before == 0.0) {
            sink.begin(Ink::MAIN, false)?;
            sink.point(dash.from, before.unwrap_or(width).max(least))?;
        }
        if [before, after].iter().flatten().any(|&other| other != width) {
            sink.point(dash.middle(), width.max(least))?;
        }
        if after.is_none_or(|after| after == 0.0) {
            sink.point(dash.to, after.unwrap_or(width).max(least))?;
            sink.end()?;
        }
    }
    Ok(())
}

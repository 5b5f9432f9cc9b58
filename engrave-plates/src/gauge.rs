//! How fine the lines are at a given size, and how tone becomes their width.

use alloc::vec::Vec;

use engrave_core::Crosshatch;
use engrave_core::simd::Lanes;
use engrave_ribbon::StrokePoint;

use crate::line::ToneLine;
use crate::line_point::{LineKind, LinePoint};
use crate::maths::mix;
use crate::measures::{DRIFT, GRID, HAIRLINE};

/// From one line to the next on a plate 400 pixels wide, in plate units.
const PITCH: f32 = 2.15;
/// The most of its room that a line takes, so that the deepest shade keeps its white gaps.
const WIDEST: f32 = 0.84;
/// Crossing lines take half of the deep shade.
const CROSSHATCH: Crosshatch = Crosshatch::new(0.5);
/// The most of the paper that two crossing families cover.
const DEEPEST: f32 = 0.9;
/// The ink of full light on dark paper. More would drown the outlines, which are light too.
const BRIGHTEST: f32 = 0.62;
/// How long a line takes to come to its point where the tone gives out, in plate units.
const TAPER: f32 = 3.0;

/// The measures of a plate at one scale, in plate units.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Gauge {
    pub(crate) hairline: f32,
    pub(crate) pitch: f32,
    /// How far a line may stray from its true path.
    pub(crate) tolerance: f32,
    pub(crate) light_ink: bool,
}

impl Gauge {
    /// `scale` is CSS pixels to a plate unit.
    pub(crate) fn new(scale: f32, light_ink: bool) -> Self {
        Self::of((1.0 / scale).clamped(0.25, 2.5), light_ink)
    }

    /// The gauge whose lines are `pitch` plate units apart, or else the finest that there is.
    pub(crate) fn pitched(pitch: f32, light_ink: bool) -> Self {
        let fineness = pitch / PITCH;
        Self::of((fineness * fineness).min(fineness / 0.88).clamped(0.25, 50.0), light_ink)
    }

    /// `unit` is the plate units that count as one pixel.
    fn of(unit: f32, light_ink: bool) -> Self {
        // A large plate spends half its gain on more lines and half on finer ones. A small one
        // keeps nearly the same pitch on the screen, so as not to clog.
        let fineness = unit.sqrt().max(0.88 * unit);
        Self {
            // The floor must survive both the drift and the rounding to the grid.
            hairline: (HAIRLINE * unit / (1.0 - DRIFT)).max(HAIRLINE * unit + 0.7 * GRID),
            pitch: PITCH * fineness,
            tolerance: 0.115 * unit.clamped(0.35, 1.5),
            light_ink,
        }
    }

    /// The width that gives a sample its tone, even if that is less than a hairline.
    fn wanted(&self, kind: LineKind, sample: &LinePoint) -> f32 {
        let tone = sample.tone.clamped(0.0, 1.0);
        let ink = if self.light_ink {
            BRIGHTEST * (1.0 - tone) * (1.0 - tone) * (1.0 - 0.5 * tone)
        } else {
            tone
        };
        let under = CROSSHATCH.first(ink);
        let share = match kind {
            LineKind::Drawn => 1.0,
            LineKind::Across if self.light_ink => 0.0,
            LineKind::Under if !self.light_ink => under,
            LineKind::Across => Crosshatch::remainder(ink.min(DEEPEST), under),
            _ => ink.min(WIDEST),
        };
        share * sample.room
    }

    /// The line as a centreline whose every width is either nothing or at least a hairline.
    pub(crate) fn centreline(&self, line: &ToneLine, out: &mut Vec<StrokePoint>) {
        out.clear();
        let least = line.lift * self.hairline;
        let mut before: Option<(&LinePoint, f32)> = None;
        for sample in &line.samples {
            let width = self.wanted(line.kind, sample);
            if let Some(before) = before.filter(|(_, before)| (*before > least) != (width > least))
            {
                let is_start = width > least;
                let [(bare, none), (inked, some)] =
                    if is_start { [before, (sample, width)] } else { [(sample, width), before] };
                // Fractions of the way from the inked sample to the bare one.
                let per_distance = 1.0 / (bare.distance - inked.distance).abs().max(1e-3);
                let edge = (some - least) / (some - none);
                let tapered = (edge + 0.4 * TAPER * per_distance).min(1.0);
                let tip = if bare.room > 0.0 { tapered } else { 1.0 };
                let full = tip - TAPER * per_distance;
                let point = |t: f32, width| StrokePoint { at: inked.at.lerp(bare.at, t), width };
                if is_start {
                    out.push(point(tip, 0.0));
                }
                if full > 0.4 {
                    out.push(point(full, mix(some, none, full).max(self.hairline)));
                }
                if !is_start {
                    out.push(point(tip, 0.0));
                }
            }
            if width > least {
                out.push(StrokePoint { at: sample.at, width: width.max(self.hairline) });
            }
            before = Some((sample, width));
        }
    }
}

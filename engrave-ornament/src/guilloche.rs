//! Strands that swing between two envelopes.

use alloc::vec::Vec;
use core::f32::consts::TAU;
use core::ops::Range;

use engrave_core::simd::Lanes;
use engrave_ribbon::{Ink, Point, StrokePoint, StrokeSink};

use crate::Envelopes;

/// How far a strand may stray from its curve, as a share of its width.
const TOLERANCE: f32 = 0.07;
/// The step of a sequence that spreads evenly from 0 to 1.
const GOLDEN: f32 = 0.618;
/// The most points of one strand.
const MOST_POINTS: f32 = 262_144.0;

/// The way that strands swing. Each is a sine wave, a little behind the one before it.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Weave {
    /// How often a strand swings there and back, all along.
    pub waves: u16,
    /// The strands in each bundle.
    pub strands: u16,
    /// The number of bundles, which are spaced evenly within a wave.
    pub bundles: u8,
    /// How far a bundle's last strand is behind its first, in waves. At 1 they make an even net, and at a third
    /// they make a ribbon.
    pub spread: f32,
    /// The share of the way between the envelopes that a strand crosses. Under 1, the strands lie side by side.
    pub swing: f32,
    /// How far a strand also swings along its way. Over 1 it turns back on itself, in loops.
    pub loops: f32,
    /// Whether every other bundle's strands lag the other way, which makes a watered pattern.
    pub is_mirrored: bool,
}

impl Weave {
    /// An even net.
    pub const fn net(waves: u16, strands: u16) -> Self {
        Self { waves, strands, bundles: 1, spread: 1.0, swing: 1.0, loops: 0.0, is_mirrored: false }
    }
}

/// Strands between two envelopes.
///
/// ```
/// use engrave_ornament::{Envelopes, Guilloche, Ink, Point, Strokes, Weave};
///
/// // A ring whose outer edge has six lobes.
/// let edges = |along: f32| {
///     let way = Point::heading(360.0 * along);
///     [way * (90.0 + 10.0 * Point::heading(6.0 * 360.0 * along).x), way * 50.0]
/// };
/// let ring = Guilloche::new(Envelopes::new(360, true, &edges), Weave::net(18, 5), 0.6);
/// let mut strokes = Strokes::default();
/// let Ok(()) = ring.trace(Ink::MAIN, &mut strokes);
/// assert!(strokes.0.len() == 5 && strokes.0[0].closed);
/// ```
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Guilloche {
    /// What the strands keep between.
    pub envelopes: Envelopes,
    /// How they swing.
    pub weave: Weave,
    /// Their mean width.
    pub width: f32,
    /// From 0 to 1: how much wider a strand is where it runs toward the second envelope, and thinner on its way
    /// back, as with a broad nib.
    pub swell: f32,
    /// What the width is multiplied by in a bundle's first strand, its middle one and its last.
    pub fade: [f32; 3],
    /// The least width.
    pub thinnest: f32,
    /// The share of the strands that are drawn, at the start, the middle and the end of a bundle.
    pub shares: [f32; 3],
    /// Whether to draw only the strands that `shares` leaves out, so that a second ink can fill in for the first.
    pub takes_rest: bool,
}

impl Guilloche {
    /// Strands of one even width.
    pub fn new(envelopes: Envelopes, weave: Weave, width: f32) -> Self {
        Self {
            envelopes,
            weave,
            width,
            swell: 0.0,
            fade: [1.0; 3],
            thinnest: 0.0,
            shares: [1.0; 3],
            takes_rest: false,
        }
    }

    /// Emits each strand as one stroke, which is closed if the envelopes are.
    pub fn trace<S: StrokeSink>(&self, ink: Ink, sink: &mut S) -> Result<(), S::Error> {
        let mut result = Ok(());
        self.strands(0.0..1.0, 0.0, &mut |points, is_closed| {
            if result.is_ok() {
                result = sink.stroke(ink, is_closed, points);
            }
        });
        result
    }

    /// How far along a strand can be from where it would be with no loops, as a share of the whole way.
    pub(crate) fn reach(&self) -> f32 {
        self.weave.loops / (TAU * f32::from(self.weave.waves.max(1)))
    }

    /// Gives `take` a stretch of each strand, slid on by `slide` waves, and whether that is closed.
    pub(crate) fn strands(
        &self,
        along: Range<f32>,
        slide: f32,
        take: &mut dyn FnMut(&[StrokePoint], bool),
    ) {
        let Weave { waves, strands, bundles, spread, swing, is_mirrored, .. } = self.weave;
        let waves = f32::from(waves);
        let steps = self.steps();
        let reach = self.reach();
        let is_closed = self.envelopes.is_closed() && along.end - along.start >= 1.0;
        let [first, last] = [along.start, along.end].map(|end| (end * steps).nearest() as i32);
        let mut points = Vec::new();
        for (bundle, strand) in
            (0..bundles).flat_map(|bundle| (0..strands).map(move |strand| (bundle, strand)))
        {
            let place = if strands > 1 { f32::from(strand) / f32::from(strands - 1) } else { 0.5 };
            let here = |values: [f32; 3]| {
                values[1].lerp(values[if place < 0.5 { 0 } else { 2 }], (2.0 * place - 1.0).abs())
            };
            // Strands are counted from the nearer end, so that the two halves are alike.
            let threshold =
                GOLDEN * f32::from(strand.min(strands - 1 - strand)) + 0.5 * f32::from(bundle);
            let width = self.width * here(self.fade);
            if (threshold - (threshold as u32 as f32) < here(self.shares)) == self.takes_rest {
                continue;
            }
            let sense = if is_mirrored && bundle % 2 == 1 { -1.0 } else { 1.0 };
            let lag = sense * spread * (place - 0.5) * f32::from(strands - 1) / f32::from(strands);
            // With this quarter, the pattern is its own mirror image about the start.
            let phase = f32::from(bundle) / f32::from(bundles) + lag + slide + 0.25;
            let point = |step: i32| {
                let along = step as f32 / steps;
                let turns = waves * along + phase;
                let wave = Point::heading(360.0 * (turns - turns.nearest()));
                let across = place * (1.0 - swing) + 0.5 * swing * (1.0 - wave.y);
                let at = self.envelopes.at(along + reach * wave.x, across);
                let width = Lanes::max(width * (1.0 + self.swell * wave.x), self.thinnest);
                StrokePoint { at, width }
            };
            points.clear();
            points.extend((first..last + i32::from(!is_closed)).map(point));
            take(&points, is_closed);
        }
    }

    /// The steps that a strand is traced in, all along.
    fn steps(&self) -> f32 {
        let waves = f32::from(self.weave.waves);
        let across = 0.5 * self.envelopes.depth() * self.weave.swing;
        let amplitude = Lanes::max(across, self.envelopes.length() * self.reach());
        // A chord of a sine wave strays by its amplitude times an eighth of the square of its angle.
        let for_waves = waves * TAU * Lanes::sqrt(amplitude / (8.0 * TOLERANCE * self.width));
        let for_envelopes = self.envelopes.steps() as f32;
        Lanes::sqrt(for_waves * for_waves + for_envelopes * for_envelopes)
            .clamped(1.0, MOST_POINTS)
            .nearest()
    }
}

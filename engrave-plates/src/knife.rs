//! Cuts lines by the layers in front of them.

use alloc::vec::Vec;

use engrave_core::simd::Lanes;

use crate::line::{Kind, Line, Span};
use crate::mask::{Bounds, Mask, Probe};
use crate::maths::mix;
use crate::scene::{Effect, Layer};

/// A stretch out of reach that is shorter than this, in plate units, is not worth a ribbon of
/// its own.
const WORTH_KEEPING: f32 = 24.0;

/// Adds those of `others` that could change lines within `bounds`.
pub(crate) fn near<'a>(bounds: Bounds, others: &'a [Layer], near: &mut Vec<&'a Layer>) {
    for other in others {
        if other.mask.bounds.meets(bounds) {
            near.push(other);
        }
    }
}

/// The scratch for cutting.
#[derive(Default)]
pub(crate) struct Knife {
    probe: Probe,
    hidden: Vec<Span>,
    tinted: Vec<Span>,
}

impl Knife {
    /// Passes on what the layers in `front` leave of some lines.
    pub(crate) fn cut(
        &mut self,
        lines: Vec<Line>,
        gap: f32,
        front: &[&Layer],
        keep: &mut dyn FnMut(Line),
    ) {
        'lines: for mut line in lines {
            self.hidden.clear();
            self.probe.reset();
            for other in front {
                if !other.mask.bounds.meets(line.bounds) {
                    continue;
                }
                match other.effect {
                    Effect::Hide => {
                        self.probe.find(&line, &other.mask, true, &mut self.hidden);
                        if self.hidden.first() == Some(&line.span()) {
                            continue 'lines;
                        }
                    }
                    Effect::Shade(_) | Effect::Light(..) if line.kind != Kind::Drawn => {
                        self.tint(&mut line, other);
                    }
                    _ => {}
                }
            }
            line.without(&self.hidden, gap, keep);
        }
    }

    /// Parts a still line into what the moving parts in `front` can reach, and the rest. The
    /// pieces overlap by `seam`.
    pub(crate) fn divide(
        &mut self,
        line: Line,
        front: &[&Layer],
        seam: f32,
        reached: &mut Vec<Line>,
        still: &mut Vec<Line>,
    ) {
        self.probe.reset();
        self.hidden.clear();
        for other in front {
            if other.effect.moves() && other.mask.bounds.meets(line.bounds) {
                self.probe.find(&line, &other.mask, true, &mut self.hidden);
            }
        }
        let [start, end] = line.span();
        if self.hidden.is_empty() {
            return still.push(line);
        }
        self.tinted.clear();
        let mut from = start;
        self.hidden.push([end; 2]);
        for span in &self.hidden {
            if span[0] - from > WORTH_KEEPING {
                self.tinted.push([from, span[0]]);
                still.push(line.piece([from, span[0]]));
            }
            from = from.greater(span[1]);
        }
        line.without(&self.tinted, -seam, &mut |piece| reached.push(piece));
    }

    /// Passes on what the window leaves of a line.
    pub(crate) fn frame(&mut self, line: Line, window: &Mask, keep: &mut dyn FnMut(Line)) {
        self.probe.reset();
        self.hidden.clear();
        if !window.bounds.holds(line.bounds) {
            self.probe.find(&line, window, false, &mut self.hidden);
        }
        line.without(&self.hidden, 0.0, keep);
    }

    fn tint(&mut self, line: &mut Line, by: &Layer) {
        self.tinted.clear();
        self.probe.find(line, &by.mask, true, &mut self.tinted);
        if self.tinted.is_empty() {
            return;
        }
        self.probe.reset();
        line.tint(&self.tinted, &|sample| match by.effect {
            Effect::Light(source, range) => {
                sample.tone * ((sample.at - source).length() / range).lesser(1.0)
            }
            Effect::Shade(depth) => mix(sample.tone, 1.0, depth),
            _ => sample.tone,
        });
    }
}

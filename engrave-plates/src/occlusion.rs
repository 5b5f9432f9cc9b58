//! Hidden-line removal: what the stack's entries in front leave of a line, and how they shade it.

use alloc::vec::Vec;

use engrave_ribbon::{Clipper, Interval, Region, Side};

use crate::line::ToneLine;
use crate::line_point::LineKind;
use crate::maths::mix;
use crate::measures::WINDOW;
use crate::stack::{Effect, StackEntry};

/// A piece of a line that no moving part reaches is drawn apart from the rest only if it is longer
/// than this, in plate units.
const SHORTEST_STILL_PIECE: f32 = 24.0;

/// Clips lines by the entries of a stack. It keeps its scratch from line to line.
#[derive(Debug)]
pub(crate) struct Occlusion {
    clipper: Clipper,
    /// Whether the clipper holds the line at hand. Most lines never need it.
    has_line: bool,
    /// The pieces to remove from the line at hand.
    removed: Vec<Interval>,
    /// The pieces of the line at hand that lie in one shadow, or that stay still.
    pieces: Vec<Interval>,
    window: Region,
}

impl Occlusion {
    pub(crate) fn new() -> Self {
        Self {
            clipper: Clipper::default(),
            has_line: false,
            removed: Vec::new(),
            pieces: Vec::new(),
            window: Region::new(&[WINDOW.corners()]),
        }
    }

    /// Passes on what the entries in `front` leave of some lines, which stop `gap` short of them.
    pub(crate) fn hide(
        &mut self,
        lines: Vec<ToneLine>,
        gap: f32,
        front: &[&StackEntry],
        keep: &mut dyn FnMut(ToneLine),
    ) {
        'lines: for mut line in lines {
            self.begin_line();
            for other in front {
                if !other.region.bounds().intersects(line.bounds) {
                    continue;
                }
                match other.effect {
                    Effect::Hide => {
                        self.remove(&line, &other.region, Side::Inside);
                        if self.removed.first() == Some(&line.whole()) {
                            continue 'lines;
                        }
                    }
                    Effect::Shade(_) | Effect::Light { .. } if line.kind != LineKind::Drawn => {
                        self.tint(&mut line, other);
                    }
                    _ => {}
                }
            }
            line.without(&self.removed, gap, keep);
        }
    }

    /// Splits a line into the pieces that the `moving` entries can reach, and those that stay
    /// still. The two kinds overlap by `seam`.
    pub(crate) fn split(
        &mut self,
        line: ToneLine,
        moving: &[&StackEntry],
        seam: f32,
        reached: &mut Vec<ToneLine>,
        still: &mut Vec<ToneLine>,
    ) {
        self.begin_line();
        for other in moving.iter().filter(|other| other.region.bounds().intersects(line.bounds)) {
            self.remove(&line, &other.region, Side::Inside);
        }
        if self.removed.is_empty() {
            return still.push(line);
        }
        let Interval { mut start, end } = line.whole();
        self.removed.push(Interval { start: end, end });
        self.pieces.clear();
        for next in &self.removed {
            if next.start - start > SHORTEST_STILL_PIECE {
                let piece = Interval { start, end: next.start };
                self.pieces.push(piece);
                still.push(line.piece(piece));
            }
            start = start.max(next.end);
        }
        line.without(&self.pieces, -seam, &mut |piece| reached.push(piece));
    }

    /// Passes on the pieces of a line that are within the plate's window, and within `shape` if there is one.
    pub(crate) fn clip(
        &mut self,
        line: ToneLine,
        shape: Option<&Region>,
        keep: &mut dyn FnMut(ToneLine),
    ) {
        self.begin_line();
        if let Some(shape) = shape {
            self.remove(&line, shape, Side::Outside);
        }
        if !(WINDOW.contains(line.bounds.min) && WINDOW.contains(line.bounds.max)) {
            self.load(&line);
            self.clipper.find(&self.window, Side::Outside, &mut self.removed);
        }
        line.without(&self.removed, 0.0, keep);
    }

    fn begin_line(&mut self) {
        self.has_line = false;
        self.removed.clear();
    }

    fn load(&mut self, line: &ToneLine) {
        if !core::mem::replace(&mut self.has_line, true) {
            self.clipper.start(line.samples.iter().map(|sample| (sample.at, sample.distance)));
        }
    }

    fn remove(&mut self, line: &ToneLine, region: &Region, side: Side) {
        self.load(line);
        self.clipper.find(region, side, &mut self.removed);
    }

    fn tint(&mut self, line: &mut ToneLine, by: &StackEntry) {
        self.load(line);
        self.pieces.clear();
        self.clipper.find(&by.region, Side::Inside, &mut self.pieces);
        if !self.pieces.is_empty() {
            line.tint(&self.pieces, &|sample| match by.effect {
                Effect::Light { source, range } => {
                    sample.tone * ((sample.at - source).length() / range).min(1.0)
                }
                Effect::Shade(depth) => mix(sample.tone, 1.0, depth),
                _ => sample.tone,
            });
        }
    }
}

//! Rounding pixels to ink or paper, so that a line keeps its mean width and never breaks.
//!
//! What a grey pixel loses in rounding is carried to the next one across its line: down the column where the line
//! is nearly level, and along the row where it is steep. So each crossing of a line that is a pixel wide has ink.
//! A pixel that this leaves alone, past the end of a line, is then cleared.

use engrave_core::Colour;

/// The step of a sequence that spreads evenly from 0 to 1. Carries that all began alike would round alike.
const GOLDEN: f32 = 0.618;
/// The rows by which the bits lag. Rounding and clearing lone pixels each look one row ahead.
const LAG: usize = 2;

/// Takes rows of pixels, and gives rows of bits a little later.
pub(super) struct OneBit {
    /// The ink and the paper.
    ends: [Colour; 2],
    /// The share of ink in each pixel of the last three rows.
    shares: [Vec<f32>; 3],
    /// Whether each pixel is inked, in the last three rows that have been rounded.
    inked: [Vec<bool>; 3],
    /// What each column carries.
    carried: Vec<f32>,
    count: usize,
}

impl OneBit {
    pub(super) fn new(width: usize, ends: [Colour; 2]) -> Self {
        let carried = (0..width).map(|x| (x as f32 * GOLDEN).fract()).collect();
        Self {
            ends,
            shares: [(); 3].map(|()| vec![0.0; width]),
            inked: [(); 3].map(|()| vec![false; width]),
            carried,
            count: 0,
        }
    }

    /// Takes a row, and adds the bits of an earlier one to `out`. A bit is set for paper.
    pub(super) fn push(&mut self, row: &[[u8; 4]], out: &mut Vec<u8>) {
        let distance = |a: [u8; 4], b: Colour| {
            f32::from(a.into_iter().zip(b.0).map(|(a, b)| u16::from(a.abs_diff(b))).sum::<u16>())
        };
        self.shares.rotate_left(1);
        self.shares[2].fill(0.0);
        for (share, &pixel) in self.shares[2].iter_mut().zip(row) {
            let [from_ink, from_paper] = self.ends.map(|end| distance(pixel, end));
            *share = from_paper / (from_ink + from_paper).max(1.0);
        }
        self.round();
        self.count += 1;
        if self.count > LAG {
            self.pack(out);
        }
    }

    /// Adds the bits of the last rows.
    pub(super) fn finish(&mut self, out: &mut Vec<u8>) {
        (0..LAG).for_each(|_| self.push(&[], out));
    }

    /// Rounds the middle row of the shares.
    fn round(&mut self) {
        let [above, row, below] = &self.shares;
        let mut along = (self.count as f32 * GOLDEN).fract();
        self.inked.rotate_left(1);
        for (x, is_inked) in self.inked[2].iter_mut().enumerate() {
            let change = |before: f32, after: f32| (row[x] - before).abs() + (row[x] - after).abs();
            let is_level = change(above[x], below[x])
                >= change(row[x.saturating_sub(1)], row[(x + 1).min(row.len() - 1)]);
            let carry = if is_level { &mut self.carried[x] } else { &mut along };
            let sum = *carry + row[x];
            *is_inked = sum >= 1.0;
            *carry = sum.fract();
        }
    }

    /// Adds the bits of the middle row that has been rounded.
    fn pack(&self, out: &mut Vec<u8>) {
        let width = self.carried.len();
        let near = |x: usize| {
            self.inked.iter().flat_map(move |row| &row[x.saturating_sub(1)..width.min(x + 2)])
        };
        let is_paper =
            |x: usize| !self.inked[1][x] || near(x).filter(|&&is_inked| is_inked).count() == 1;
        let byte = |first: usize| {
            (first..width.min(first + 8)).map(|x| u8::from(is_paper(x)) << (7 - x % 8)).sum::<u8>()
        };
        out.extend((0..width).step_by(8).map(byte));
    }
}

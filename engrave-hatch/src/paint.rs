//! From coverage to colour.

use engrave_core::simd::dispatch;
use engrave_core::{Colour, Level};
use fearless_simd::{prelude::*, u8x16, u32x4};

use crate::fixed::unrolled;

/// Turns coverage into RGBA pixels of one ink on one paper, with straight alpha.
#[derive(Clone, Debug)]
pub struct Palette {
    ink: Colour,
    paper: Colour,
    /// The colour for each coverage, where there is no paper and where there is.
    shades: [[[u8; 4]; 256]; 2],
}

impl Palette {
    /// Either colour may be translucent.
    pub fn new(ink: Colour, paper: Colour) -> Self {
        let mut palette = Self { ink, paper, shades: [[[0; 4]; 256]; 2] };
        for i in 0..512 {
            palette.shades[i / 256][i % 256] = palette.mix(i as u8, if i < 256 { 0 } else { 255 });
        }
        palette
    }

    /// The paper.
    pub fn paper(&self) -> Colour {
        self.paper
    }

    fn mix(&self, inked: u8, papered: u8) -> [u8; 4] {
        self.ink.over(inked, self.paper, papered).0
    }

    /// Colours a row of coverage, with paper under all of it.
    pub fn paint(&self, level: Level, coverage: &[u8], out: &mut [[u8; 4]]) {
        let mut done = 0;
        if self.paper.0[3] == 0 && self.ink.0[3] == u8::MAX {
            done = dispatch!(level, simd => self.paint_bare(simd, coverage, out));
        }
        for (pixel, &inked) in out[done..].iter_mut().zip(&coverage[done..]) {
            *pixel = self.shades[1][usize::from(inked)];
        }
    }

    /// Colours a row of coverage, with paper under as much of each pixel as `sheet` says.
    pub fn paint_on(&self, sheet: &[u8], coverage: &[u8], out: &mut [[u8; 4]]) {
        for ((pixel, &inked), &papered) in out.iter_mut().zip(coverage).zip(sheet) {
            *pixel = match papered {
                0 | u8::MAX => self.shades[usize::from(papered & 1)][usize::from(inked)],
                _ => self.mix(inked, papered),
            };
        }
    }

    /// With opaque ink and no paper, coverage is the alpha. Returns the pixels that it did.
    #[inline(always)]
    fn paint_bare<S: Simd>(&self, simd: S, coverage: &[u8], out: &mut [[u8; 4]]) -> usize {
        let [red, green, blue, _] = self.ink.0;
        let colour = u32x4::splat(simd, u32::from_le_bytes([red, green, blue, 0]));
        let blocks = coverage.as_chunks::<16>().0;
        let out = out.as_chunks_mut::<16>().0;
        for (block, out) in blocks.iter().zip(out.iter_mut()) {
            let (low, high) = u8x16::load_array_ref(simd, block).widen();
            let ((a, b), (c, d)) = (low.widen(), high.widen());
            let alphas = [a, b, c, d];
            let out = out.as_flattened_mut().as_chunks_mut().0;
            unrolled!(i in [0, 1, 2, 3] {
                (alphas[i] << 24 | colour).to_bytes().store_array(&mut out[i]);
            });
        }
        16 * blocks.len().min(out.len())
    }
}

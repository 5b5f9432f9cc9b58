//! An ornament as pixels, while it is drawn in and while it turns.

use engrave_core::simd::Lanes;
use engrave_core::{Colour, ViewMut};
use engrave_ribbon::{Affine, Ink, OutlineSink, Point, Rasteriser, ribbon};

use crate::{Guilloche, Ornament};

/// How many waves the strands slide by, in one turn.
const WAVES_PER_TURN: f32 = 24.0;

/// Until a pixel is coloured, its bytes hold the coverage of each ink's lines, of solid panels and of the paper.
const MAIN_BYTE: usize = 0;
const ACCENT_BYTE: usize = 1;
const SOLID_BYTE: usize = 2;
const PAPER_BYTE: usize = 3;

/// The state of an ornament's animation at one moment.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Moment {
    /// How far it has been drawn in, from 0 to 1.
    pub progress: f32,
    /// How far it has turned, in whole turns. Only a round rosette turns as a whole. In any other ornament, the
    /// strands slide along between their envelopes.
    pub turns: f32,
}

impl Moment {
    /// Finished, and as it was composed.
    pub const REST: Self = Self { progress: 1.0, turns: 0.0 };
}

/// A rasteriser that rotates each corner first.
struct Rotated {
    rasteriser: Rasteriser,
    turn: Affine,
}

impl OutlineSink for Rotated {
    type Error = core::convert::Infallible;

    fn corner(&mut self, at: Point) -> Result<(), Self::Error> {
        self.rasteriser.corner(self.turn.apply(at))
    }

    fn close(&mut self) -> Result<(), Self::Error> {
        self.rasteriser.close()
    }
}

impl Ornament {
    /// Draws the rectangle of pixels whose top left is `corner`, at `scale` pixels to the unit, as RGBA with straight
    /// alpha. `colours` are the two inks, and the paper that fills its footprint.
    ///
    /// Each call traces every line, so draw a picture in few pieces.
    pub fn print(
        &self,
        scale: f32,
        [ink, accent, paper]: [Colour; 3],
        moment: Moment,
        corner: [usize; 2],
        mut out: ViewMut<'_, [u8; 4]>,
    ) {
        let size = [out.width(), out.height()];
        let middle = self.size * 0.5;
        let progress = moment.progress.clamped(0.0, 1.0);
        let (degrees, slide) = if self.is_circular {
            (360.0 * moment.turns, 0.0)
        } else {
            (0.0, WAVES_PER_TURN * moment.turns)
        };
        let turn = Affine::translate(-middle)
            .then(Affine::rotate(degrees))
            .then(Affine::translate(middle));
        let mut canvas = Rotated { rasteriser: Rasteriser::default(), turn };
        let origin = Point::new(corner[0] as f32, corner[1] as f32) / scale;
        let strands = |canvas: &mut Rotated, guilloche: &Guilloche| {
            guilloche.strands(0.0..progress, slide, &mut |points, is_closed| {
                let Ok(()) = ribbon(points, is_closed, 0.1 / scale, canvas);
            });
        };
        let fill = |canvas: &mut Rotated, polygon: &[Point]| {
            let Ok(()) =
                polygon.iter().try_for_each(|&at| canvas.corner(at)).and_then(|()| canvas.close());
        };
        // Each pass lays coverage, or takes it away, in one byte of the pixels. They are coloured last.
        let mut pass = |byte: usize, is_cut: bool, draw: &dyn Fn(&mut Rotated)| {
            canvas.rasteriser.start(size, scale, origin);
            draw(&mut canvas);
            for y in 0..size[1] {
                for (pixel, share) in out.row_mut(y).iter_mut().zip(canvas.rasteriser.row(y)) {
                    let share = (255.0 * share + 0.5) as i32 as u8;
                    pixel[byte] = if is_cut { pixel[byte].saturating_sub(share) } else { share };
                }
            }
        };
        let lines = |canvas: &mut Rotated, own: Ink| {
            for (_, guilloche) in self.lines.iter().filter(|(ink, _)| *ink == own) {
                strands(canvas, guilloche);
            }
        };
        pass(MAIN_BYTE, false, &|canvas| lines(canvas, Ink::MAIN));
        pass(ACCENT_BYTE, false, &|canvas| lines(canvas, Self::ACCENT));
        pass(SOLID_BYTE, false, &|canvas| {
            for solid in self.panels.iter().map(|panel| &panel.solid) {
                fill(canvas, &solid.piece(0..(progress * solid.steps() as f32) as usize));
            }
        });
        if !self.panels.is_empty() {
            pass(SOLID_BYTE, true, &|canvas| {
                for cut in self.panels.iter().flat_map(|panel| &panel.cuts) {
                    strands(canvas, cut);
                }
            });
        }
        if paper.0[3] > 0 {
            pass(PAPER_BYTE, false, &|canvas| {
                self.footprint.iter().for_each(|polygon| fill(canvas, polygon));
            });
        }
        for y in 0..size[1] {
            for pixel in out.row_mut(y) {
                let [first, second, solid, backed] = *pixel;
                *pixel = match (first.saturating_add(solid), second) {
                    (0, 0) if paper.0[3] == 0 => [0; 4],
                    (first, 0) => ink.over(first, paper, backed).0,
                    (first, second) => {
                        accent.over(second, ink.over(first, paper, backed), u8::MAX).0
                    }
                };
            }
        }
    }
}

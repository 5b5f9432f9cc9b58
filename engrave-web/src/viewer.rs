//! A portrait's draw-in and its loupe.

use engrave_core::{Lens, Spring};
use engrave_portrait::engrave_hatch::{Loupe, Rect};

use crate::engine::{Input, Next, Surface, Tick};

/// How long the draw-in takes, in seconds.
const DRAW_IN: f32 = 2.4;

/// A rectangle of pixels: its top left, and its bottom right.
pub(crate) type Patch = [[usize; 2]; 2];

/// How a portrait is seen at one moment.
#[derive(Debug, Default)]
pub(crate) struct Viewer {
    pub(crate) input: Input,
    /// How far the draw-in has come, from 0 to 1.
    pub(crate) progress: f32,
    pub(crate) loupe: Option<Loupe>,
    lens: Lens,
}

impl Viewer {
    /// Moves on by one frame. Returns when the next is due, and what the loupe has left and entered.
    /// The draw-in waits until the picture `is_shown`.
    pub(crate) fn advance(
        &mut self,
        tick: Tick,
        surface: Surface,
        is_shown: bool,
    ) -> (Next, [Option<Patch>; 2]) {
        // A slow frame lengthens the draw-in rather than cutting it short.
        let step =
            if is_shown { tick.elapsed.min(2.0 * Spring::LONGEST_STEP) / DRAW_IN } else { 0.0 };
        self.progress =
            if tick.still || tick.skip_intro { 1.0 } else { (self.progress + step).min(1.0) };

        let Surface { pixels, ratio } = surface;
        let radius = Lens::radius_for(surface.size());
        let is_moving = self
            .lens
            .follow(self.input.pointer, if tick.still { f32::INFINITY } else { tick.elapsed });
        let loupe =
            Some(Loupe { centre: self.lens.centre().into(), radius: radius * self.lens.opening() })
                .filter(|loupe| loupe.radius > 0.0);
        let pixels_of = |loupe: Loupe| {
            let Rect { min, max } = loupe.bounds();
            [[min.x, min.y], [max.x, max.y]]
                .map(|corner| [0, 1].map(|i| ((corner[i] * ratio) as usize).min(pixels[i])))
        };
        let old = core::mem::replace(&mut self.loupe, loupe);
        let patches = match [old.map(pixels_of), loupe.map(pixels_of)] {
            _ if old == loupe => [None; 2],
            [Some(a), Some(b)]
                if (0..2).all(|i| a[0][i].abs_diff(b[0][i]) < (radius * ratio) as usize / 2) =>
            {
                [
                    Some([
                        [0, 1].map(|i| a[0][i].min(b[0][i])),
                        [0, 1].map(|i| a[1][i].max(b[1][i])),
                    ]),
                    None,
                ]
            }
            apart => apart,
        };
        (if is_moving || self.progress < 1.0 { Next::In(0.0) } else { Next::Rest }, patches)
    }
}

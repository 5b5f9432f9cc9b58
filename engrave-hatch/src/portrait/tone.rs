//! From a photo's luminance to the ink aimed at.

use engrave_core::simd::Lanes;
use engrave_core::{BoxBlur, Channel, Histogram, Levels, LocalContrast, Plane, gamma};

use super::frame::Frame;
use super::subject::Masks;
use super::{Cut, Photo, PortraitOptions};
use crate::combine::combine;

/// Opens the middle tones a little.
const GAMMA: f32 = 0.82;
/// Keeps middle tones lighter than linear, and lets shadows close in.
const INK_POWER: f32 = 1.15;
/// The banknote cut holds white back by this much, so that highlights keep some modelling.
const BANKNOTE_WHITE: f32 = 0.93;

/// The light blur: three boxes of one pitch, which leave nothing to beat against the lines.
const LIGHT: BoxBlur = BoxBlur::new(1);
/// On top of the light blur, this makes a blur of about 0.8 pitch.
const NEAR: BoxBlur = BoxBlur::new(3).with_passes(1);
/// The soft blur's radius is one part in this many of the page.
const SOFT_PARTS: usize = 60;
/// How much of the detail that the light blur took may come back at an edge, as a multiple of the
/// contrast that the edge kept.
const EDGE_DETAIL: f32 = 1.5;

/// Against the soft blur: keeps an eyebrow readable on a shaded forehead.
const BROAD: LocalContrast = LocalContrast { gain: 0.5, darken: 0.25, lighten: 0.12 };
/// Against the near blur: draws eyelids, lips and strands of hair.
const FINE: LocalContrast = LocalContrast { gain: 0.9, darken: 0.2, lighten: 0.15 };

/// The photo's light on the fine grid, before and after levels.
pub(super) struct Light {
    /// Free of detail finer than the pitch, except at edges.
    sharp: Plane,
    /// Blurred by most of a pitch.
    near: Plane,
}

impl Light {
    pub(super) fn new(frame: &Frame, photo: &Photo<'_>, masks: &Masks) -> Self {
        let mut sharp = frame.place(&photo.pixels.channel(Channel::Luminance), frame.fine);
        if let Some(alpha) = &masks.alpha {
            fill_behind(frame, &mut sharp, alpha);
        }
        let light = frame.blurred(&sharp, LIGHT);
        let near = frame.blurred(&light, NEAR);
        // A lash or a rim still shows through the light blur, while a fine weave leaves it flat.
        // So detail comes back only as far as the blurred picture bears it out.
        combine!(frame.level, sharp.values_mut(), [light.values(), near.values()], |raw,
                                                                                    [
            light,
            near,
        ]| {
            let (kept, zero) = ((light - near) * EDGE_DETAIL, raw.all(0.0));
            light + (raw - light).greater(kept.lesser(zero)).lesser(kept.greater(zero))
        });
        Self { sharp, near }
    }

    /// The levels that suit the subject, read once a pitch.
    pub(super) fn automatic_levels(&self, masks: &Masks) -> Levels {
        let mut histogram = Histogram::default();
        for y in (0..self.sharp.height()).step_by(3) {
            for (x, &luminance) in self.sharp.row(y).iter().enumerate().step_by(3) {
                let counts =
                    |mask: &Option<Plane>| mask.as_ref().is_none_or(|mask| mask.at(x, y) > 0.5);
                if counts(&masks.subject) && counts(&masks.shown) {
                    histogram.add(luminance);
                }
            }
        }
        Levels::automatic(&histogram)
    }

    /// Applies levels, and returns the result on the coarse grid.
    pub(super) fn level(&mut self, frame: &Frame, levels: Levels) -> Plane {
        levels.apply(frame.level, self.sharp.values_mut());
        levels.apply(frame.level, self.near.values_mut());
        frame.regrid(&self.sharp, frame.coarse)
    }

    /// The ink at each cell, from 0 to 1. `coarse` is what [`level`](Self::level) returned.
    pub(super) fn ink(
        self,
        frame: &Frame,
        coarse: &Plane,
        options: &PortraitOptions,
        light_ink: bool,
    ) -> Plane {
        let Self { mut sharp, mut near } = self;
        let level = frame.level;
        let mut soft = frame.regrid(&soften(frame, coarse), frame.fine);
        let white = if options.cut == Cut::Banknote { BANKNOTE_WHITE } else { 1.0 };
        let mut tone = Plane::new(sharp.width(), 1);
        let tone = tone.values_mut();
        for y in 0..sharp.height() {
            let (sharp, near, soft) = (sharp.row_mut(y), near.row_mut(y), soft.row_mut(y));
            tone.copy_from_slice(sharp);
            gamma(level, tone, GAMMA / options.brightness);
            BROAD.apply(level, tone, sharp, soft);
            FINE.apply(level, tone, sharp, near);
            let (gain, base) = (options.contrast * white, 0.5 * white * (1.0 - options.contrast));
            let (gain, base) =
                if light_ink { (gain / white, base / white) } else { (-gain, 1.0 - base) };
            combine!(level, sharp, [tone], |ink, [tone]| ink.all(base) + tone * gain);
            gamma(level, sharp, if light_ink { 1.9 } else { INK_POWER });
        }
        sharp
    }
}

/// The soft blur of a coarse plane: the broad shape of a face.
pub(super) fn soften(frame: &Frame, coarse: &Plane) -> Plane {
    frame.blurred(coarse, BoxBlur::new(frame.radius(SOFT_PARTS)))
}

/// Spreads a cut-out's own light into the transparency round it, so that no blur sees an edge
/// there and draws a fringe.
fn fill_behind(frame: &Frame, premultiplied: &mut Plane, alpha: &Plane) {
    /// Far from the subject, this trace of middle grey is all that is left.
    const TRACE: f32 = 2e-3;
    let spread = |plane: &Plane| soften(frame, &frame.regrid(plane, frame.coarse));
    let (mut fill, weight) = (spread(premultiplied), spread(alpha));
    combine!(frame.level, fill.values_mut(), [weight.values()], |light, [weight]| {
        (light + 0.5 * TRACE) / (weight.greater(weight.all(0.0)) + TRACE)
    });
    let fill = frame.regrid(&fill, frame.fine);
    combine!(frame.level, premultiplied.values_mut(), [fill.values(), alpha.values()], |light,
                                                                                        [
        fill,
        alpha,
    ]| {
        light + fill * (alpha.all(1.0) - alpha)
    });
}

//! From a photo's luminance to the ink aimed at.

use engrave_core::simd::Lanes;
use engrave_core::{
    BoxBlur, Channel, Gamma, Histogram, Levels, LocalContrast, NearBlur, Plane, combine,
};

use super::frame::{Frame, Stretched};
use super::subject::Masks;
use super::{Cut, Photo, PortraitOptions};

/// Opens the middle tones a little.
const GAMMA: f32 = 0.82;
/// Keeps middle tones lighter than linear, and lets shadows close in.
const INK_POWER: f32 = 1.15;
/// The same for light ink, whose lines glow and so must be thinner to give the same tone.
const LIGHT_INK_POWER: f32 = 1.7;
/// The banknote cut holds white back by this much, so that highlights keep some modelling.
const BANKNOTE_WHITE: f32 = 0.93;
/// Outside a known subject, white may be the paper itself. There it is held back in full only up
/// to this tone, and less and less from here on, so that the lines run out before pure white.
const RELEASE_FROM: f32 = 0.86;

/// The light blur: three boxes of one pitch, which leave nothing to beat against the lines.
const LIGHT: NearBlur = NearBlur::THREE_BOXES;
/// On top of the light blur, this makes a blur of about 0.8 pitch.
const NEAR: NearBlur = NearBlur::comb(4.0);
/// The soft blur's radius is one part in this many of the page.
const SOFT_PARTS: usize = 60;
/// How much of the detail that the light blur took may come back at an edge, as a multiple of the
/// contrast that the edge kept.
const EDGE_DETAIL: f32 = 2.5;

/// Against the soft blur: keeps an eyebrow readable on a shaded forehead.
const BROAD: LocalContrast = LocalContrast { gain: 0.5, darken: 0.25, lighten: 0.12 };
/// Against the near blur: parts strands of hair.
const FINE: LocalContrast = LocalContrast { gain: 0.9, darken: 0.2, lighten: 0.15 };

/// A mark is a place darker than its near blur by more than the first of these, which skin and
/// grain are not. It counts up to the second.
const MARK: [f32; 2] = [0.02, 0.13];
/// How hard a lone mark on a light ground is pressed home, in dark ink and in light. This draws
/// eyelids, lips and the line of a jaw.
const ACCENT: [f32; 2] = [5.0, 2.5];
/// Where marks lie this thick, as in foliage or fur, accents are halved: they would only clot.
const BUSY: f32 = 0.009;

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
        let light = LIGHT.apply_at(frame.level, &sharp);
        let near = NEAR.apply_at(frame.level, &light);
        // A lash or a rim still shows through the light blur, while a fine weave leaves it flat.
        // So detail comes back only as far as the blurred picture bears it out.
        combine!(
            frame.level,
            sharp.values_mut(),
            [light.values(), near.values()],
            |raw, light, near| {
                let (kept, zero) = ((light - near) * EDGE_DETAIL, raw.all(0.0));
                light + (raw - light).greater(kept.lesser(zero)).lesser(kept.greater(zero))
            }
        );
        Self { sharp, near }
    }

    /// The levels that suit the subject, read once a pitch.
    pub(super) fn automatic_levels(&self, masks: &Masks) -> Levels {
        let mut histogram = Histogram::default();
        for y in (0..self.sharp.height()).step_by(3) {
            for (x, &luminance) in self.sharp.row(y).iter().enumerate().step_by(3) {
                let counts =
                    |mask: &Option<Plane>| mask.as_ref().is_none_or(|mask| mask.at(x, y) > 0.5);
                if counts(&masks.guided) && counts(&masks.shown) {
                    histogram.add(luminance);
                }
            }
        }
        Levels::automatic(&histogram)
    }

    /// Applies levels, and returns the result on the coarse grid.
    pub(super) fn level(&mut self, frame: &Frame, levels: Levels) -> Plane {
        levels.apply_at(frame.level, self.sharp.values_mut());
        levels.apply_at(frame.level, self.near.values_mut());
        frame.regrid(&self.sharp, frame.coarse)
    }

    /// How thick small dark marks lie on a light ground, on the coarse grid.
    pub(super) fn marks(&self, frame: &Frame) -> Plane {
        let mut marks = self.sharp.clone();
        combine!(frame.level, marks.values_mut(), [self.near.values()], |sharp, near| mark(
            sharp, near
        ) * near);
        frame.regrid(&marks, frame.coarse)
    }

    /// The ink at each cell, from 0 to 1. `coarse` is what [`level`](Self::level) returned. If
    /// `marks` are given, they are accented.
    pub(super) fn ink(
        self,
        frame: &Frame,
        coarse: &Plane,
        marks: Option<&Plane>,
        masks: &Masks,
        options: &PortraitOptions,
        light_ink: bool,
    ) -> Plane {
        let (Self { mut sharp, near }, level) = (self, frame.level);
        let soft = soften(frame, coarse);
        let mut accents = marks.map(|marks| {
            let mut accents = frame.blurred(marks, BoxBlur::new(frame.radius(SOFT_PARTS / 2)));
            let gain = ACCENT[usize::from(light_ink)];
            combine!(level, accents.values_mut(), [soft.values()], |marks, soft| {
                soft * gain / (marks * marks * (1.0 / (BUSY * BUSY)) + 1.0)
            });
            Stretched::new(frame, &accents)
        });
        let mut soft = Stretched::new(frame, &soft);
        let white = if options.cut == Cut::Banknote && !light_ink { BANKNOTE_WHITE } else { 1.0 };
        let release = if masks.subject().is_some() {
            0.0
        } else {
            (1.0 / white - 1.0) / (1.0 - RELEASE_FROM)
        };
        let (gain, base) = (options.contrast * white, 0.5 * white * (1.0 - options.contrast));
        let (gain, base, power) =
            if light_ink { (gain, base, LIGHT_INK_POWER) } else { (-gain, 1.0 - base, INK_POWER) };

        let (lift, power) = (Gamma::new(GAMMA / options.brightness), Gamma::new(power));
        for y in 0..sharp.height() {
            let (near, soft) = (near.row(y), soft.row(y));
            let accents = accents.as_mut().map(|accents| accents.row(y));
            let is_accented = accents.is_some();
            combine!(
                level,
                sharp.row_mut(y),
                [near, soft, accents.unwrap_or(soft)],
                |sharp, near, soft, accent| {
                    let mut tone = lift.of(sharp) + BROAD.of(sharp, soft) + FINE.of(sharp, near);
                    if is_accented {
                        tone -= mark(sharp, near) * accent;
                        tone += (tone - RELEASE_FROM).greater(tone.all(0.0)) * release;
                    }
                    tone * gain + base
                }
            );
            power.apply_at(level, sharp.row_mut(y));
        }
        sharp
    }
}

#[inline(always)]
fn mark<L: Lanes>(sharp: L, near: L) -> L {
    (near - sharp).within(MARK[0], MARK[1]) - MARK[0]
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
    combine!(frame.level, fill.values_mut(), [weight.values()], |light, weight| {
        (light + 0.5 * TRACE) / (weight.greater(weight.all(0.0)) + TRACE)
    });
    let fill = frame.regrid(&fill, frame.fine);
    combine!(
        frame.level,
        premultiplied.values_mut(),
        [fill.values(), alpha.values()],
        |light, fill, alpha| light + fill * (alpha.all(1.0) - alpha)
    );
}

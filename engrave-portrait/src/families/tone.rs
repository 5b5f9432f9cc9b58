//! The first stage, from a photo to its tone: levels, brightness, local contrast, and accents on small dark marks.

use engrave_core::simd::Lanes;
use engrave_core::{BoxBlur, Gamma, Levels, LocalContrast, Plane, combine};

use super::luminance::{Luminance, SOFT_PARTS, mark, soften};
use super::subject::Masks;
use super::temporal::Smoother;
use crate::family_grids::{FamilyGrids, RowUpsampler};
use crate::source::Source;
use crate::{Cut, PortraitOptions};

/// The gamma at `brightness` 1, which lightens the middle tones a little.
const GAMMA: f32 = 0.82;
/// The banknote cut holds white back by this much, so that highlights keep some modelling.
const BANKNOTE_WHITE: f32 = 0.93;
/// Outside a known subject, white may be the paper itself. There it is held back in full only up
/// to this tone, and less and less from here on, so that the lines run out before pure white.
const RELEASE_FROM: f32 = 0.86;

/// Against the soft blur: keeps an eyebrow readable on a shaded forehead.
const BROAD: LocalContrast = LocalContrast { gain: 0.5, darken: 0.25, lighten: 0.12 };
/// Against the near blur: parts strands of hair.
const FINE: LocalContrast = LocalContrast { gain: 0.9, darken: 0.2, lighten: 0.15 };

/// How much a lone mark on a light ground is darkened. This draws eyelids, lips and the line of a
/// jaw.
const ACCENT: f32 = 5.0;
/// How much a lone mark is darkened in light ink.
const LIGHT_INK_ACCENT: f32 = 2.5;
/// Where marks lie this thick, as in foliage or fur, accents are halved: they would only clot.
const BUSY: f32 = 0.009;

/// What pure white is held back to.
pub(super) fn white(options: &PortraitOptions, light_ink: bool) -> f32 {
    if options.cut != Cut::Rows && !light_ink { BANKNOTE_WHITE } else { 1.0 }
}

/// All that later stages need of the photo.
#[derive(Debug)]
pub(super) struct Tone {
    pub(super) grids: FamilyGrids,
    pub(super) masks: Masks,
    /// The lightness of each cell of the fine grid, from about 0 to about 1, before `contrast`.
    pub(super) lightness: Plane,
    /// The lightness behind a subject that a guide marks. It has none of the levels that were found for that subject.
    pub(super) behind: Option<Plane>,
    /// The levelled luminance on the coarse grid, averaged over the frames of a video.
    pub(super) form: Plane,
    /// How thickly small dark marks lie, on the coarse grid and averaged as `form` is. Only the banknote cut has them.
    pub(super) marks: Option<Plane>,
}

impl Tone {
    pub(super) fn new(grids: FamilyGrids, source: &Source<'_>, smoother: &mut Smoother) -> Self {
        let options = &source.options;
        let masks = Masks::new(&grids, source);
        let mut luminance = Luminance::new(&grids, source, &masks);
        let levels = options
            .levels
            .unwrap_or_else(|| smoother.smooth_levels(luminance.automatic_levels(&masks)));
        let behind = masks.guided.is_some().then(|| {
            let mut behind = luminance.sharp.clone();
            options.levels.unwrap_or(Levels::IDENTITY).apply_at(grids.level, behind.view_mut());
            let lift = Gamma::new(GAMMA / options.brightness);
            combine!(grids.level, behind.values_mut(), [], |light| lift.of(light));
            behind
        });
        luminance.apply_levels(&grids, levels);
        let coarse = grids.regrid(&luminance.sharp, grids.coarse);
        let marks = (options.cut != Cut::Rows).then(|| luminance.marks(&grids));
        let lightness = lightness(
            &grids,
            luminance,
            &coarse,
            marks.as_ref(),
            &masks,
            options,
            source.light_ink,
        );
        let form = smoother.smooth_form(grids.level, coarse);
        let marks = marks.map(|marks| smoother.smooth_marks(grids.level, marks));
        Self { grids, masks, lightness, behind, form, marks }
    }
}

/// Applies the brightness and both local contrasts, and darkens lone `marks`, in one pass.
fn lightness(
    grids: &FamilyGrids,
    Luminance { mut sharp, near }: Luminance,
    coarse: &Plane,
    marks: Option<&Plane>,
    masks: &Masks,
    options: &PortraitOptions,
    light_ink: bool,
) -> Plane {
    let level = grids.level;
    let soft = soften(grids, coarse);
    let mut accents = marks.map(|marks| {
        let mut accents = grids.blurred(marks, BoxBlur::new(grids.radius(SOFT_PARTS / 2)));
        let gain = if light_ink { LIGHT_INK_ACCENT } else { ACCENT };
        combine!(level, accents.values_mut(), [soft.values()], |marks, soft| {
            soft * gain / (marks * marks * (1.0 / (BUSY * BUSY)) + 1.0)
        });
        RowUpsampler::new(grids, &accents)
    });
    let mut soft = RowUpsampler::new(grids, &soft);
    let release = match masks.subject() {
        Some(_) => 0.0,
        None => (1.0 / white(options, light_ink) - 1.0) / (1.0 - RELEASE_FROM),
    };
    let lift = Gamma::new(GAMMA / options.brightness);
    for y in 0..sharp.height() {
        let near = near.row(y);
        let soft = soft.row(y);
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
                    tone += (tone - RELEASE_FROM).max(tone.all(0.0)) * release;
                }
                tone
            }
        );
    }
    sharp
}

//! The photo's luminance on the page, filtered for the pitch.

use core::ops::Range;

use engrave_core::simd::Lanes;
use engrave_core::{BoxBlur, Channel, Format, Histogram, Levels, NearBlur, Pixels, Plane, combine};

use super::light::lit;
use super::subject::Masks;
use crate::family_grids::FamilyGrids;
use crate::source::Source;

/// The light blur: three boxes of one pitch, which leave nothing to beat against the lines.
const LIGHT: NearBlur = NearBlur::THREE_BOXES;
/// On top of the light blur, the near blur makes a blur of about 0.8 pitch.
const NEAR: NearBlur = NearBlur::comb(4.0);
/// The soft blur's radius is one part in this many of the page.
pub(super) const SOFT_PARTS: usize = 60;
/// How much of the detail that the light blur took may come back at an edge, as a multiple of the
/// contrast that the edge kept.
const EDGE_DETAIL: f32 = 2.5;

/// A mark is a place darker than its near blur by more than the first of these, which skin and
/// grain are not. It counts up to the second.
const MARK: Range<f32> = 0.02..0.13;

pub(super) struct Luminance {
    /// On the fine grid, free of detail finer than the pitch, except at edges.
    pub(super) sharp: Plane,
    /// On the fine grid, blurred by most of a pitch.
    pub(super) near: Plane,
}

impl Luminance {
    pub(super) fn new(grids: &FamilyGrids, source: &Source<'_>, masks: &Masks) -> Self {
        let photo = source.photo.pixels;
        let lit = lit(source);
        let [width, height] = photo.size();
        let lit = lit.as_ref().and_then(|rgba| Pixels::new(rgba, width, height, Format::Rgba).ok());
        let mut sharp = grids.place(&lit.unwrap_or(photo).channel(Channel::Luminance), grids.fine);
        if let Some(alpha) = &masks.alpha {
            fill_behind(grids, &mut sharp, alpha);
        }
        let near = remove_fine_detail(grids, &mut sharp);
        Self { sharp, near }
    }

    /// The levels that suit the subject, read once a pitch.
    pub(super) fn automatic_levels(&self, masks: &Masks) -> Levels {
        let mut histogram = Histogram::default();
        for y in (0..self.sharp.height()).step_by(3) {
            let [guided, shown] =
                [&masks.guided, &masks.shown].map(|mask| mask.as_ref().map(|mask| mask.row(y)));
            for (x, &value) in self.sharp.row(y).iter().enumerate().step_by(3) {
                let counts = |mask: Option<&[f32]>| mask.is_none_or(|mask| mask[x] > 0.5);
                if counts(guided) && counts(shown) {
                    histogram.add(value);
                }
            }
        }
        Levels::automatic(&histogram)
    }

    pub(super) fn apply_levels(&mut self, grids: &FamilyGrids, levels: Levels) {
        levels.apply_at(grids.level, self.sharp.view_mut());
        levels.apply_at(grids.level, self.near.view_mut());
    }

    /// How thickly small dark marks lie on a light ground, on the coarse grid.
    pub(super) fn marks(&self, grids: &FamilyGrids) -> Plane {
        let mut marks = self.sharp.clone();
        combine!(grids.level, marks.values_mut(), [self.near.values()], |sharp, near| mark(
            sharp, near
        ) * near);
        grids.regrid(&marks, grids.coarse)
    }
}

/// Takes out the detail that would beat against the lines, and returns the near blur.
///
/// A lash or a rim still shows through the light blur, while a fine weave leaves it flat. So detail
/// is kept only in proportion to the contrast that survives that blur.
fn remove_fine_detail(grids: &FamilyGrids, plane: &mut Plane) -> Plane {
    let light = LIGHT.blurred_at(grids.level, plane);
    let near = NEAR.blurred_at(grids.level, &light);
    combine!(
        grids.level,
        plane.values_mut(),
        [light.values(), near.values()],
        |raw, light, near| {
            let kept = (light - near) * EDGE_DETAIL;
            let zero = raw.all(0.0);
            light + (raw - light).max(kept.min(zero)).min(kept.max(zero))
        }
    );
    near
}

/// How strongly a place counts as a small dark mark.
#[inline(always)]
pub(super) fn mark<L: Lanes>(sharp: L, near: L) -> L {
    (near - sharp).clamped(MARK.start, MARK.end) - MARK.start
}

/// The soft blur of a coarse plane: the broad shape of a face.
pub(super) fn soften(grids: &FamilyGrids, coarse: &Plane) -> Plane {
    grids.blurred(coarse, BoxBlur::new(grids.radius(SOFT_PARTS)))
}

/// Spreads a cut-out's own light into the transparency round it, so that no blur sees an edge
/// there and draws a fringe.
fn fill_behind(grids: &FamilyGrids, premultiplied: &mut Plane, alpha: &Plane) {
    /// Far from the subject, this trace of middle grey is all that is left.
    const TRACE: f32 = 2e-3;
    let spread = |plane: &Plane| soften(grids, &grids.regrid(plane, grids.coarse));
    let mut fill = spread(premultiplied);
    let weight = spread(alpha);
    combine!(grids.level, fill.values_mut(), [weight.values()], |light, weight| {
        (light + 0.5 * TRACE) / (weight.max(weight.all(0.0)) + TRACE)
    });
    let fill = grids.regrid(&fill, grids.fine);
    combine!(
        grids.level,
        premultiplied.values_mut(),
        [fill.values(), alpha.values()],
        |light, fill, alpha| light + fill * (alpha.all(1.0) - alpha)
    );
}

//! Giving dots their sizes.

use core::f32::consts::FRAC_PI_4;

use engrave_core::Random;
use engrave_core::simd::Lanes;
use engrave_hatch::{Point, StrokePoint};

use super::fade;
use super::lines::InkedLines;
use crate::grids::{Fine, soft_step};
use crate::passes::Pass;
use crate::regions::Regions;

/// The tone is read at a dot's middle, and at these offsets from it in widths of its paper.
const READ_AT: [[f32; 2]; 5] = [[0.0, 0.0], [0.3, 0.0], [-0.3, 0.0], [0.0, 0.3], [0.0, -0.3]];
/// A dot is left out if it asks for under this share of the smallest one's area. That varies from dot to dot, so that highlights end softly.
const FAINTEST: [f32; 2] = [0.25, 0.75];
/// The widest dot, as a share of its paper. With this, no two touch.
const WIDEST: f32 = 0.87;
/// Where the tone asks for more than this coverage, as in a nostril, dots grow by this share of their paper, and run together.
const SOLID: [f32; 2] = [0.56, 0.85];
const RUN_TOGETHER: f32 = 0.6;

/// Sizes each dot of a pass, so that together they carry a coverage. None is narrower than `smallest`.
pub(super) fn ink(regions: &Regions, pass: &Pass, coverage: &Fine, smallest: f32) -> InkedLines {
    let region = &regions.list[pass.region];
    let mask = regions.mask(region);
    let mut dots = InkedLines::default();
    let mut random = Random::new(pass.seed);
    for dot in pass.lines.iter().flatten() {
        let [luck, fate] = [(); 2].map(|()| random.unit());
        let is_faded = regions
            .survey
            .scene
            .fade
            .as_ref()
            .is_some_and(|mask| fade::share_left(mask.at(dot.at)) <= fate);
        if is_faded || mask.at(dot.at) * region.share.at(dot.at) < 0.5 {
            continue;
        }
        let tone = READ_AT
            .iter()
            .map(|&offset| coverage.at(dot.at + Point::from(offset) * dot.paper))
            .sum::<f32>()
            / READ_AT.len() as f32;

        let share = Lanes::min(Lanes::sqrt(tone / FRAC_PI_4), WIDEST)
            + RUN_TOGETHER * soft_step(SOLID, tone);
        let width = dot.paper * share;
        if width * width >= FAINTEST[0].lerp(FAINTEST[1], luck) * smallest * smallest {
            dots.add_dot(StrokePoint { at: dot.at, width: Lanes::max(width, smallest) });
        }
    }
    dots
}

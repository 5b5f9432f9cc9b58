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
/// A dot in a row is left out if it asks for under this share of the smallest one's area. That varies from dot to dot, so that highlights end softly.
const FAINTEST: [f32; 2] = [0.25, 0.75];
/// A loose dot is at least this many times as wide as it may stray.
const LOOSE_WIDTH: f32 = 1.9;
/// The widest dot, as a share of its paper. With this, no two touch.
const WIDEST: f32 = 0.87;
/// Where the tone asks for more than this coverage, as in a nostril, dots grow by this share of their paper, and run together.
const SOLID: [f32; 2] = [0.56, 0.85];
const RUN_TOGETHER: f32 = 0.6;

/// Sizes each dot of a pass, so that together they carry a coverage. Each strays by up to `looseness` times its paper.
pub(super) fn ink(regions: &Regions, pass: &Pass, coverage: &Fine, looseness: f32) -> InkedLines {
    let scene = &regions.survey.scene;
    let region = &regions.list[pass.region];
    let mask = regions.mask(region);
    let smallest = scene.nib().map_or(0.0, |nib| nib.width);
    let [pitch, _] = region.material.spacing.pitches(scene, pass.layer);
    let mut dots = InkedLines::default();
    let mut random = Random::new(pass.seed);
    for dot in pass.lines.iter().flatten() {
        // The same numbers are drawn at any tone.
        let [luck, fate, across, down] = [(); 4].map(|()| random.unit());
        let at =
            dot.at + Point::new(2.0 * across - 1.0, 2.0 * down - 1.0) * (looseness * dot.paper);
        let is_faded =
            scene.fade.as_ref().is_some_and(|mask| fade::share_left(mask.at(at)) <= fate);
        if is_faded || mask.at(at) * region.share.at(at) < 0.5 {
            continue;
        }
        let tones = READ_AT.map(|offset| coverage.at(at + Point::from(offset) * dot.paper));
        let width = dot.paper * share_of_paper(tones.iter().sum::<f32>() / READ_AT.len() as f32);
        let least = Lanes::max(smallest, LOOSE_WIDTH * looseness * dot.paper);
        let faintest = if looseness > 0.0 {
            even_luck(dot.at / pitch)
        } else {
            FAINTEST[0].lerp(FAINTEST[1], luck)
        };
        if width * width > faintest * least * least {
            dots.add_dot(StrokePoint { at, width: Lanes::max(width, least) });
        }
    }
    dots
}

/// A number from 0 to 1 for a place, given in pitches, which differs well from those of the places round it. Dots that are thinned out by
/// it do not clump. It is Roberts's sequence.
fn even_luck(place: Point) -> f32 {
    let turns = 0.754_877_7 * place.x.nearest() + 0.569_840_3 * place.y.nearest();
    turns - turns.nearest() + 0.5
}

/// The width of the dot that carries a tone, as a share of its paper.
fn share_of_paper(tone: f32) -> f32 {
    Lanes::min(Lanes::sqrt(tone / FRAC_PI_4), WIDEST) + RUN_TOGETHER * soft_step(SOLID, tone)
}

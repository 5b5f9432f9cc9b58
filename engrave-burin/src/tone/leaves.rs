//! Cutting light leaves into foliage that is too dark and flat to show any of its own.

use engrave_core::Random;
use engrave_core::simd::Lanes;
use engrave_hatch::{Point, Rect};

use crate::grids::{Coarse, Fine, mix, soft_step};

/// The distance from one leaf to the next, and half the length and half the width of one, in pitches.
const SPACING: f32 = 1.45;
const LEAF: Point = Point::new(1.15, 0.55);
/// A leaf turns from level by up to this many degrees.
const TURN: f32 = 55.0;
/// Leaves gather where the foliage is this much lighter than it is over `CLUMP` pitches.
const LIT: [f32; 2] = [-0.03, 0.12];
const CLUMP: f32 = 5.0;
/// The lightness that a leaf adds to black, and the most that it adds. Between those it doubles the lightness.
const LIGHT: [f32; 2] = [0.12, 0.55];
/// One leaf adds more or less than that by up to this share.
const UNEVENNESS: f32 = 0.4;
/// The light that leaves add is taken from this many pitches round them.
const SURROUNDINGS: f32 = 2.0;

/// Cuts light leaves into the foliage that has some share of each cell, and deepens the shade between them.
pub(super) fn cut(share: &Coarse, lightness: &mut Fine) {
    let grids = share.grids();
    let step = SPACING * grids.pitch;
    let clumps = lightness.reduce().blur(CLUMP);
    let mut leaves = Fine::zero(grids);
    let mut random = Random::new(3);
    let [columns, rows] = [grids.size.x, grids.size.y].map(|side| (side / step) as u32 + 1);
    for number in 0..columns * rows {
        // The same numbers are drawn at any tone.
        let [across, down, turn, luck, weight] = [(); 5].map(|()| random.unit());
        let centre =
            Point::new((number % columns) as f32 + across, (number / columns) as f32 + down) * step;
        let tone = lightness.at(centre);
        if share.at(centre) <= 0.0 || luck > soft_step(LIT, tone - clumps.at(centre)) {
            continue;
        }
        let along = Point::heading((-TURN).lerp(TURN, turn));
        let usual = Lanes::min(tone + LIGHT[0], LIGHT[1]) * share.at(centre);
        let light = usual * (1.0 - UNEVENNESS).lerp(1.0 + UNEVENNESS, weight);
        leaves.update(
            Rect::new(centre, centre).inflate(LEAF.x * grids.pitch),
            &mut |at, before| {
                let offset = (at - centre) / grids.pitch;
                let [x, y] = [offset.dot(along) / LEAF.x, along.cross(offset) / LEAF.y];
                Lanes::max(before, light * soft_step([1.1, 0.8], x * x + y.abs()))
            },
        );
    }
    let mean = leaves.reduce().blur(SURROUNDINGS);
    *lightness = mix!(grids, [lightness, &leaves, &mean], |old, leaf, mean| old + leaf - mean);
}

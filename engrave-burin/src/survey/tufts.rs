//! Tufts of fur that stand out past a matte, whose edge a model draws too smoothly.

use alloc::vec::Vec;

use engrave_core::Random;
use engrave_core::simd::Lanes;
use engrave_hatch::{Point, StrokePoint};

use super::coat::{Coat, from_muzzle};
use crate::gridded::GriddedScene;
use crate::grids::Fine;
use crate::polygon_mask::PolygonMask;

/// The share of the cells along the outline that have a tuft.
const DENSITY: f32 = 0.5;
/// The greatest length of a tuft on a sleek coat and on a shaggy one, in pitches. The least is two fifths of that.
const LENGTH: [f32; 2] = [3.5, 6.5];
/// The width of a tuft at its root, and how far within the outline that lies, in pitches.
const WIDTH: f32 = 1.3;
const ROOT: f32 = 1.3;
/// How far a tuft turns outward from the lie of the coat, on a sleek coat and on a shaggy one, as a slope.
const FLARE: [f32; 2] = [0.3, 0.9];
/// There are none within this distance of a nose, in sizes of the head.
const SMOOTH_MUZZLE: f32 = 0.2;

/// Adds tufts along the outline of a coat, to the matte and to the picture, which is exposed as `lightness`.
pub(super) fn add(scene: &mut GriddedScene, coat: &Coat, lightness: &mut Fine) {
    let grids = scene.grids;
    let Some(matte) = scene.figure_mut() else { return };
    let outline = matte.reduce();
    let soft = outline.blur(2.0);
    let mut random = Random::new(1);
    let mut tufts = Vec::new();
    outline.visit(grids.page().inflate(-2.0 * grids.pitch), &mut |at, index| {
        if !(0.25..0.75).contains(&outline.values()[index]) || random.unit() > DENSITY {
            return;
        }
        let outward = -soft.gradient(at).unit();
        let root = at - outward * (ROOT * grids.pitch);
        let away = from_muzzle(&scene.animals, at).unwrap_or(Point::new(0.0, 1.0));
        if coat.area.at(root) < 0.6 || away.length() < SMOOTH_MUZZLE {
            return;
        }
        if random.unit() > coat.fuzziness.at(at) {
            return;
        }
        let shagginess = coat.shagginess.at(at);
        let along = coat.lie.at(root).nearest_to((away.unit() + outward * 2.0).unit());
        let flare = outward * (FLARE[0].lerp(FLARE[1], shagginess) * random.between(0.4, 1.4));
        let length = LENGTH[0].lerp(LENGTH[1], shagginess) * random.between(0.4, 1.0);
        let point = |share: f32| StrokePoint {
            at: root + (along + flare * share).unit() * (share * (length + ROOT) * grids.pitch),
            width: WIDTH * grids.pitch * (1.0 - share * share),
        };
        let tones = [&scene.luminance, &*lightness]
            .map(|plane| plane.at(root - outward * (0.5 * grids.pitch)));
        tufts.push((PolygonMask::of_stroke(grids, &[0.0, 0.35, 0.7, 1.0].map(point)), tones));
    });
    for (tuft, tones) in &tufts {
        for (plane, tone) in [&mut scene.luminance, &mut *lightness].into_iter().zip(tones) {
            plane.update(tuft.bounds, &mut |at, old| {
                old.lerp(*tone, tuft.at(at) * (1.0 - outline.at(at) * outline.at(at)))
            });
        }
    }
    if let Some(matte) = scene.figure_mut() {
        tufts.iter().for_each(|(tuft, _)| tuft.apply(matte, &Lanes::max));
    }
    scene.coarse_subject = scene.subject.reduce();
}

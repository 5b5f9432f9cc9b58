//! Tufts of fur and wisps of hair that stand out past a matte, whose edge a model draws too smoothly.

use alloc::vec::Vec;

use engrave_core::Random;
use engrave_core::simd::Lanes;
use engrave_hatch::{Direction, Point, StrokePoint};

use super::coat::{Coat, from_muzzle};
use super::grain::Grain;
use super::people::People;
use crate::gridded::GriddedScene;
use crate::grids::{Coarse, Fine};
use crate::polygon_mask::PolygonMask;

/// A tuft's root lies this many pitches within the outline.
const ROOT: f32 = 1.3;
/// On a page with fewer pitches than this along its longer side, tufts are shorter in proportion.
const FULL_SIZE: f32 = 260.0;
/// There are none within this distance of a nose, in sizes of the head.
const SMOOTH_MUZZLE: f32 = 0.2;

/// A sleek coat has none where its outline faces down by more than this sine. On paws they would look like thorns.
const UNDERSIDE: f32 = 0.4;

/// The tufts along one stretch of an outline.
#[derive(Clone, Copy)]
struct TuftStyle {
    /// The share of the cells along the outline that have one.
    density: f32,
    /// Their greatest length and their width at the root, in pitches. The least length is two fifths of that.
    length: f32,
    width: f32,
    /// How far they turn outward from the way that the hair lies, as a slope.
    flare: f32,
}

const DOWN: TuftStyle = TuftStyle { density: 0.4, length: 3.0, width: 1.0, flare: 0.2 };
const SHAG: TuftStyle = TuftStyle { density: 0.5, length: 6.5, width: 1.3, flare: 0.9 };
const WISPS: TuftStyle = TuftStyle { density: 0.16, length: 15.0, width: 0.8, flare: 0.22 };
const FRIZZ: TuftStyle = TuftStyle { density: 0.5, length: 3.0, width: 0.9, flare: 1.2 };

impl TuftStyle {
    fn lerp(self, other: Self, t: f32) -> Self {
        Self {
            density: self.density.lerp(other.density, t),
            length: self.length.lerp(other.length, t),
            width: self.width.lerp(other.width, t),
            flare: self.flare.lerp(other.flare, t),
        }
    }
}

/// Adds tufts along the outline of a coat and of long hair, wherever the picture has no crisp edge there. They are added to
/// the matte and to the picture, which is exposed as `lightness`.
pub(super) fn add(
    scene: &mut GriddedScene,
    grain: &Grain,
    coat: Option<&Coat>,
    people: Option<&People>,
    lightness: &mut Fine,
) {
    let grids = scene.grids;
    if coat.is_none() && people.is_none() || !scene.has_found_figure() {
        return;
    }
    let matte = scene.figure().reduce();
    let soft = matte.blur(2.0);
    let fuzziness = fuzziness(&matte, &soft, grain);
    // The style of the tufts that have their roots at a point, and the unit vector that they grow along.
    let growth = |root: Point, outward: Point| {
        if let Some(coat) = coat.filter(|coat| coat.area.at(root) > 0.6) {
            let away = from_muzzle(&scene.animals, root).unwrap_or(Point::new(0.0, 1.0));
            let along = coat.lie.at(root).nearest_to((away.unit() + outward * 2.0).unit());
            return (away.length() > SMOOTH_MUZZLE
                && (outward.y < UNDERSIDE || coat.shagginess.at(root) > 0.5))
                .then(|| (DOWN.lerp(SHAG, coat.shagginess.at(root)), along));
        }
        let hair = &people?.hair;
        let along = Direction::along(outward.left()).nearest_to(Point::new(0.0, 1.0));
        let is_long = scene.hair.at(root) - hair.short.at(root) > 0.6;
        is_long.then(|| (FRIZZ.lerp(WISPS, hair.flowing.at(root)), along))
    };
    let nearness = coat.map_or(1.0, |coat| coat.scale);
    let size = Lanes::min(grids.pitches_in(1.0) / FULL_SIZE, nearness);
    let mut random = Random::new(1);
    let mut tufts = Vec::new();
    matte.visit(grids.page().inflate(-2.0 * grids.pitch), &mut |at, index| {
        if !(0.25..0.75).contains(&matte.values()[index]) {
            return;
        }
        let outward = -soft.gradient(at).unit();
        let root = at - outward * (ROOT * grids.pitch);
        let Some((style, along)) = growth(root, outward) else { return };
        if random.unit() > style.density * Lanes::sqrt(nearness) * fuzziness.values()[index] {
            return;
        }
        let flare = outward * (style.flare * random.between(0.4, 1.4));
        let length = (style.length * random.between(0.4, 1.0) * size + ROOT) * grids.pitch;
        let point = |share: f32| StrokePoint {
            at: root + (along + flare * share).unit() * (share * length),
            width: style.width * grids.pitch * (1.0 - share * share),
        };
        let within = root - outward * (0.5 * grids.pitch);
        let tones = [scene.luminance.at(within), lightness.at(within)];
        tufts.push((PolygonMask::of_stroke(grids, &[0.0, 0.35, 0.7, 1.0].map(point)), tones));
    });
    for (tuft, tones) in &tufts {
        for (plane, tone) in [&mut scene.luminance, &mut *lightness].into_iter().zip(tones) {
            plane.update(tuft.bounds, &mut |at, old| {
                old.lerp(*tone, tuft.at(at) * (1.0 - matte.at(at) * matte.at(at)))
            });
        }
        tuft.apply(scene.figure_mut(), &Lanes::max);
    }
    scene.coarse_subject = scene.subject.reduce();
    scene.fuzziness = Some(fuzziness);
}

/// How far the picture lacks one crisp edge along a matte's outline. `soft` is the matte blurred.
fn fuzziness(matte: &Coarse, soft: &Coarse, grain: &Grain) -> Coarse {
    /// An outline is crisp where the picture's edges agree this well with it, and fuzzy where they agree only this well.
    const AGREEMENT: [f32; 2] = [0.62, 0.4];
    let outline = matte.map(|share| 4.0 * share * (1.0 - share));
    let (edges, mut agreement) = grain.blurred(1.2);
    outline.visit(matte.grids().page(), &mut |at, index| {
        if outline.values()[index] > 0.0 {
            let along = Direction::along(soft.gradient(at).left()).doubled();
            let density = &mut agreement.values_mut()[index];
            *density = along.dot(edges.of_cell(index).doubled()) / (*density + 0.05);
        }
    });
    agreement.blur_within(3.0, &outline, 1.0).soft_step(AGREEMENT)
}

//! Hair: locks where it has a direction, and short strokes where it is cropped.

use alloc::vec::Vec;

use engrave_analysis::Face;
use engrave_core::easing::smoothstep;
use engrave_core::simd::Lanes;
use engrave_core::{Plane, wave};
use engrave_hatch::{Direction, Field, Point};

use crate::burin::pause;
use crate::grain::{Flow, Grain, along_edge};
use crate::grids::{less, times};
use crate::inking::Hand;
use crate::layer::Layer;
use crate::pass::Pass;
use crate::plan::{Region, Share};
use crate::scene::Scene;
use crate::texture;

const LOCKS: Hand = Hand { flicks: 0.0, period: 2.0, waver: 0.3, most: 0.97 };
const STUBBLE: Hand = Hand { flicks: 0.0, period: 2.4, waver: 0.0, most: 1.1 };

/// The blurs of the grain that steer hair, in pitches, and the weight of each.
const SCALES: [[f32; 2]; 3] = [[1.5, 0.8], [3.5, 1.2], [9.0, 1.0]];
/// How strongly hair with no grain of its own follows its edge.
const EDGE_WEIGHT: f32 = 0.14;
/// Cropped hair lies within the first of these distances of the middle of the head, in heights of the face, and
/// has ended by the second.
const SKULL: [f32; 2] = [0.78, 0.86];
/// Curls have a contrast of over the first of these, as a share of their lightness, and surely by the second.
const CURLY: [f32; 2] = [0.06, 0.075];
/// How far a short stroke strays from the way that hair grows, in degrees.
const TOUSLE: f32 = 40.0;

/// Mends the scene's skin and hair by the photo's grain, which is finer than an analysis sees. Strands over a
/// forehead or a temple are hair. Away from the skull, what has neither strands nor curls is not.
pub(crate) fn confirm(scene: &mut Scene, grain: &Grain, lightness: &Plane) {
    let grids = &scene.grids;
    let subject = scene.coarse_engraved.clone();
    let strands = texture::strands(grids, grain, &subject);
    // No hair lies over the features, whose own edges and creases would pass for it.
    let upper_rim = grids.coarse_plane(&|at| {
        let Some((_, face)) = scene.nearest_face(at) else { return 0.0 };
        let place = face.locate(at);
        let aside = (place.x - face.locate(face.head).x * 0.5).abs();
        smoothstep(-0.15, -0.21, place.y)
            .max(smoothstep(0.33, 0.4, aside) * smoothstep(0.1, 0.0, place.y))
    });
    // A fringe is far rougher than a cheek. So are wrinkles, but they run level.
    let forehead = times(&scene.skin, &upper_rim);
    let inner = times(&scene.skin, &subject).blurred(1.5).map(|near| smoothstep(0.9, 1.0, near));
    let [level, _, says] = grain.within(&subject);
    let smoothest = smoothest_cheeks(scene, &says);
    let [level, says] =
        [level, says].map(|plane| grids.blur_within(&plane, 8.0, &times(&inner, &upper_rim), 0.0));
    let rough = says.zip(&smoothest, |say, cheek| {
        smoothstep(0.17, 0.21, say) * smoothstep(1.8, 2.1, say / cheek)
    });
    let fringe =
        times(&forehead, &level.zip(&rough, |level, rough| smoothstep(0.1, 0.06, level) * rough));

    let core = times(&scene.hair, &subject).blurred(1.5).map(|near| smoothstep(0.8, 1.0, near));
    let curls = lightness.zip(&grids.blur_within(lightness, 2.0, &core, 0.5), |light, mean| {
        (light - mean).abs() / (mean.abs() + 0.3)
    });
    let [strands, curls] =
        [strands, curls].map(|plane| grids.blur_within(&plane, 10.0, &core, 1.0));
    let is_hair = strands.zip(&curls, |strands, curls| {
        smoothstep(0.25, 0.35, strands).max(smoothstep(CURLY[0], CURLY[1], curls))
    });
    let is_hair = is_hair
        .zip(&grids.blur_within(&beyond_skull(scene), 10.0, &core, 0.0), |is_hair, beyond| {
            is_hair.max(smoothstep(0.35, 0.25, beyond))
        });
    let (is_hair, fringe) = match &scene.corrected {
        Some(corrected) => {
            (is_hair.zip(&corrected.painted, Lanes::max), less(&fringe, &corrected.painted))
        }
        None => (is_hair, fringe),
    };
    (scene.hair, scene.skin) = (
        times(&scene.hair, &is_hair).zip(&fringe, |hair, fringe| hair + fringe),
        less(&scene.skin, &fringe),
    );
}

/// For each coarse cell, the density of edges on the smoother cheek of the nearest face.
fn smoothest_cheeks(scene: &Scene, says: &Plane) -> Plane {
    let says = scene.grids.field(scene.grids.blur(says, 3.0));
    let cheek = |face: &Face, side: f32| {
        let down = (face.chin - face.eyes).unit() * face.height;
        says.at(face.eyes + down * 0.2 + down.left() * (0.22 * side))
    };
    let each: Vec<_> =
        scene.faces.iter().map(|face| cheek(face, -1.0).min(cheek(face, 1.0)).max(0.08)).collect();
    scene.grids.coarse_plane(&|at| scene.nearest_face(at).map_or(1.0, |(number, _)| each[number]))
}

/// How much of each coarse cell is too far from a head to be cropped hair.
fn beyond_skull(scene: &Scene) -> Plane {
    scene.grids.coarse_plane(&|at| {
        scene.nearest_face(at).map_or(1.0, |(_, face)| {
            smoothstep(SKULL[0], SKULL[1], (at - face.head).length() / face.height)
        })
    })
}

/// The shares of the hair in each coarse cell, and what steers its locks.
pub(crate) struct Hair {
    pub(crate) long: Plane,
    pub(crate) short: Plane,
    strands: Flow,
    edge: Flow,
}

impl Hair {
    /// `hair` is the subject's share of hair, and `outlined` how much is within a face's outline, in each coarse cell.
    pub(crate) fn new(
        scene: &Scene,
        grain: &Grain,
        hair: &Plane,
        outlined: &Plane,
        aim: &Field,
    ) -> Self {
        let (grids, region) = (&scene.grids, times(hair, &scene.coarse_engraved));
        let order = texture::strands(grids, grain, &region);
        // A beard that is long enough to have strands runs in locks.
        let (short, stubble) = (
            cropped(scene, &region, &order, aim),
            less(
                &beard(scene, hair, outlined),
                &grids.blur(&order, 3.0).map(|order| smoothstep(0.55, 0.8, order)),
            ),
        );
        let short = times(hair, &short.zip(&stubble, Lanes::max));
        let strands = grain.settle(grids, grain.flow(grids, &region, &SCALES), 0.8);
        Self { long: less(hair, &short), short, strands, edge: along_edge(grids, &region, 8.0) }
    }

    /// Cuts the long hair, in two steps.
    pub(crate) async fn cut_locks(
        &self,
        scene: &Scene,
        share: &Share,
        region: &Region<'_>,
        layer: &mut Layer,
    ) {
        let flow =
            |at| scene.bent(self.strands.at(at) + self.edge.at(at).normalised() * EDGE_WEIGHT);

        let pass = Pass::new(scene, scene.pitches.locks, share, region, LOCKS);
        let layout = pass.lay(&flow, 110.0, 1);
        pause().await;
        pass.ink(layout, layer);
    }
}

/// Cuts the short hair, which grows away from the crown, and a little at random.
pub(crate) fn cut_stubble(scene: &Scene, share: &Share, region: &Region<'_>, layer: &mut Layer) {
    let mut stubble = Pass::new(scene, scene.pitches.stubble, share, region, STUBBLE);
    stubble.load.broken = &|_| 0.85;
    let growth = |at: Point| {
        let from_crown =
            scene.nearest_face(at).map_or(at, |(_, face)| at - face.head.lerp(face.chin, -2.2));
        // Waves across waves never repeat to the eye.
        let Point { x, y } = at / (7.0 * scene.grids.pitch);
        let tousle = wave(x + 0.6 * wave(0.73 * y)) * wave(y + 0.6 * wave(0.61 * x));
        Direction::along(from_crown).turned(TOUSLE * tousle)
    };
    stubble.follow(&growth, 120.0, layer);
}

/// How much of each coarse cell is hair that has neither direction nor locks, and that keeps close to the skull.
fn cropped(scene: &Scene, region: &Plane, order: &Plane, aim: &Field) -> Plane {
    let grids = &scene.grids;
    let tone = grids.reduce(aim.plane());
    let locks =
        tone.zip(&grids.blur_within(&tone, 3.0, region, 0.0), |tone, mean| (tone - mean).abs());
    let core = region.blurred(2.5).map(|near| smoothstep(0.85, 1.0, near));
    let [locks, order] = [&locks, order].map(|plane| grids.blur_within(plane, 25.0, &core, 1.0));
    let beyond = grids.blur_within(&beyond_skull(scene), 50.0, &core, 1.0);
    let unkempt = order
        .zip(&locks, |order, locks| smoothstep(0.2, 0.12, order) * smoothstep(0.108, 0.098, locks));
    unkempt.zip(&beyond, |unkempt, beyond| unkempt * smoothstep(0.19, 0.13, beyond))
}

/// How much of each coarse cell is on the lower half of a face, or just under its jaw, if that has hair on its chin.
fn beard(scene: &Scene, hair: &Plane, outlined: &Plane) -> Plane {
    let [outlined, hair] =
        [outlined.clone(), scene.grids.blur(hair, 2.5)].map(|plane| scene.grids.field(plane));
    scene.grids.coarse_plane(&|at| {
        let Some((_, face)) = scene.nearest_face(at) else { return 0.0 };
        let above = at + (face.eyes - face.chin) * 0.1;
        let is_within = smoothstep(0.3, 0.7, outlined.at(at))
            .max(outlined.at(above) * smoothstep(0.3, 0.22, face.locate(at).x.abs()));
        smoothstep(0.22, 0.28, face.locate(at).y)
            * is_within
            * smoothstep(0.1, 0.25, hair.at(face.eyes.lerp(face.chin, 0.96)))
    })
}

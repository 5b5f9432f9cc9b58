//! A portrait in several inks.

use alloc::{boxed::Box, vec, vec::Vec};

use engrave_burin::{Grids, Scene, Toned, pause};
use engrave_core::simd::{self, Lanes};
use engrave_core::{Channel, Colour, Format, Inks, Levels, Pixels, Plane};
use engrave_drawing::Medium;

use crate::burin_scene::scene;
use crate::families::{Families, FamilyStages};
use crate::lines::InkLines;
use crate::placement::Placement;
use crate::separation::{LUMINANCE, Separation};
use crate::source::Source;
use crate::{Cut, Photo, PortraitOptions};

/// For each number of inks, the screen of each, from the one that stands out most: how far its lines are turned
/// from the key's, in degrees, and its pitch as a share of the key's. No sum of their frequencies is near zero,
/// as it would be for three at steps of 60°, so they do not beat.
const SCREENS: [&[(f32, f32)]; Inks::MOST - 1] = [
    &[(0.0, 1.0), (44.0, 1.0)],
    &[(0.0, 1.0), (36.0, 1.0), (117.0, 1.05)],
    &[(0.0, 1.0), (32.0, 1.0), (121.0, 1.1), (94.0, 1.0)],
    &[(0.0, 1.0), (46.0, 1.0), (125.0, 1.15), (22.0, 1.15), (96.0, 1.1)],
    &[(0.0, 1.0), (58.0, 1.18), (127.0, 1.18), (22.0, 1.18), (92.0, 1.18), (163.0, 1.18)],
];
/// How much of the usual bend a family of lines has. With more, two would come to run alike.
const RELIEF: f32 = 0.5;
/// The least and the most that colour is strengthened by, where exposure has changed the lightness.
const SATURATION: [f32; 2] = [0.8, 1.5];
/// How much more colour skin gets. Among dark lines, its own would look sallow.
const WARMTH: f32 = 1.3;
/// Less coverage than this is noise, and is not cut.
const FAINTEST: f32 = 0.02;

/// Cuts a scene in two to six inks. Each has the plan's cut, turned to an angle of its own, and the key draws the features.
pub(crate) struct Separator {
    separation: Separation,
    /// The photo's red and its blue, each less its luminance, on the coarse grid.
    chroma: [Plane; 2],
    cut: Cut,
    /// The key's.
    pitch: f32,
}

impl Separator {
    /// The scene to be separated, and its separator.
    pub(crate) fn new(source: &Source<'_>, inks: &Inks) -> (Scene, Self) {
        let Source { photo, plan, .. } = source;
        let separation = Separation::new(inks, plan.medium.paper.colour());
        let mut for_key = *source;
        for_key.light_ink = !separation.inks()[separation.key()].is_dye;
        // The tone is worked out on the burin's grids, which may have to be coarser than the lines.
        while !Grids::fits(plan.medium.size, for_key.plan.pitch()) {
            for_key.plan.pitches.usual *= 1.25;
        }
        let scene = Scene { is_in_colour: true, ..scene(&for_key) };
        let read = |channel| {
            plan.placement.place(simd::detect(), &photo.pixels.channel(channel), scene.grids.coarse)
        };
        let luminance = read(Channel::Luminance);
        let chroma = [Channel::Red, Channel::Blue]
            .map(|channel| read(channel).zip(&luminance, |own, light| own - light));
        (scene, Self { separation, chroma, cut: plan.cut(), pitch: plan.pitch() })
    }

    /// The lines of each ink.
    pub(crate) async fn lines(&mut self, toned: &Toned) -> Vec<InkLines> {
        let Self { ref mut separation, ref chroma, cut, pitch } = *self;
        let (scene, inks) = (&toned.scene, *separation.inks());
        let paper = separation.paper();
        let contrast = |number: usize| (inks[number].colour.luminance() - paper.luminance()).abs();
        let mut lines = Vec::new();
        for (number, coverage) in coverages(toned, chroma, separation).await.into_iter().enumerate()
        {
            pause().await;
            // An ink's screen goes by how many stand out more, so the key has the first.
            let rank = (0..inks.len())
                .filter(|&other| (contrast(other), number) > (contrast(number), other))
                .count();
            let (turn, widening) = SCREENS[inks.len() - 2][rank];
            if cut == Cut::Burin {
                let mut own = toned.clone();
                (own.scene.turn, own.scene.pitches) = (turn, scene.pitches.widened(widening));
                // The other inks cross it.
                own.scene.options.crosshatch = 0.0;
                lines.push(InkLines::Burin(Box::new(own.cut(Some(coverage)).await)));
                continue;
            }
            let mut coverage = scene.faded(coverage);
            if !toned.has_ground {
                coverage = coverage.zip(&scene.engraved, |share, own| share * own);
            }
            coverage = scene
                .grids
                .blur(&coverage, 0.3)
                .map(|share| if share < FAINTEST { 0.0 } else { share });
            lines.extend(
                family(scene, cut, turn, pitch * widening)
                    .map(|family| InkLines::Families(family.with_coverage(coverage))),
            );
        }
        lines
    }
}

/// Each ink's share of each fine cell: for the photo's colour, at the lightness that the scene aims at.
async fn coverages(toned: &Toned, chroma: &[Plane; 2], separation: &mut Separation) -> Vec<Plane> {
    /// The rows that are separated in one step.
    const ROWS: usize = 64;
    let (scene, grids) = (&toned.scene, &toned.scene.grids);
    let lightness =
        if scene.light_ink { toned.aim.clone() } else { toned.aim.map(|ink| 1.0 - ink) };
    let behind = if scene.keeps_ground() { scene.options.background } else { 0.0 };
    let gain = grids.soften(&lightness).zip(&grids.soften(&scene.luminance), |now, before| {
        Lanes::sqrt(Lanes::max(now + 0.05, 0.0) / (before.abs() + 0.05))
            .clamped(SATURATION[0], SATURATION[1])
    });
    let gain = gain.zip(&scene.skin, |gain, skin| gain * 1.0.lerp(WARMTH, skin));
    // Where the ground is an even ruling it has no colour of the photo's.
    let behind = scene
        .own_ground
        .as_ref()
        .map_or_else(|| gain.map(|_| behind), |own| own.map(|own| own * behind));
    let [red, blue] = chroma.each_ref().map(|plane| {
        grids.mix([plane, &gain, &behind, &scene.engraved], |[own, gain, behind, subject]| {
            own * behind.lerp(gain, subject)
        })
    });
    let mut coverages = vec![lightness.clone(); separation.inks().len()];
    for (index, &light) in lightness.values().iter().enumerate() {
        if index % (ROWS * grids.fine[0]) == 0 {
            pause().await;
        }
        let (red, blue) = (red.values()[index], blue.values()[index]);
        let green = -(LUMINANCE[0] * red + LUMINANCE[2] * blue) / LUMINANCE[1];
        let wanted = separation.within_reach([light + red, light + green, light + blue]);
        for (plane, share) in coverages.iter_mut().zip(separation.coverages(wanted)) {
            plane.values_mut()[index] = share;
        }
    }
    coverages
}

/// One family of lines that bend over the scene, at a screen's turn and pitch. It cannot fail for a scene that was made.
fn family(scene: &Scene, cut: Cut, turn: f32, pitch: f32) -> Option<Families> {
    let Scene { grids, options, luminance, depth, .. } = scene;
    let options = PortraitOptions::DEFAULT
        .with_cut(cut)
        .with_pitch(pitch.min(1000.0))
        .with_angle(Some((options.angle.unwrap_or(cut.usual_angle()) + turn) % 180.0))
        .with_relief(options.relief * RELIEF)
        .with_levels(Some(Levels::IDENTITY))
        .with_crosshatch(0.0);
    let (light, depth) = (grids.reduce(luminance).to_bytes(), depth.as_ref().map(Plane::to_bytes));
    let pixels = |bytes| Pixels::new(bytes, grids.coarse[0], grids.coarse[1], Format::Grey).ok();
    let photo = Photo::new(pixels(&light)?).with_depth(depth.as_deref().and_then(pixels));
    let medium = Medium::new(grids.size, Colour::BLACK, Colour::WHITE);
    let mut source = Source::new(photo, &options, &medium).ok()?;
    source.plan.placement = Placement::WHOLE;
    Some(FamilyStages::default().cut(simd::detect(), &source).0)
}

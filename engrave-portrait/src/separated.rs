//! A portrait in several inks.

use alloc::{boxed::Box, vec, vec::Vec};

use engrave_burin::{Adjustment, Grids, InkScreen, Scene, Stages, pause};
use engrave_core::simd;
use engrave_core::{Channel, Colour, Format, Inks, Levels, Pixels, Plane};
use engrave_drawing::Medium;

use crate::burin_scene::scene;
use crate::families::{Families, FamilyStages};
use crate::lines::InkLines;
use crate::placement::Placement;
use crate::separation::Separation;
use crate::source::Source;
use crate::{Photo, PortraitError, PortraitOptions};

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
/// A family's coverage is blurred by this many fine cells.
const FAMILY_BLUR: f32 = 0.9;
/// Less coverage than this is noise, and is not cut.
const FAINTEST: f32 = 0.02;
/// The rows of cells that are separated in one step.
const ROWS_IN_STEP: usize = 64;

/// Cuts a scene in two to six inks. Each has the plan's cut, turned to an angle of its own, and the key draws the features.
#[derive(Debug)]
pub(crate) struct Separator {
    separation: Separation,
    /// The photo's red, green and blue, each less its luminance.
    chroma: [Plane; 3],
    /// The lines of each ink, which have no coverage yet. There are none in the burin cut, whose stages hold them.
    families: Vec<Families>,
}

impl Separator {
    /// The scene to be separated, and its separator.
    pub(crate) fn new(source: &Source<'_>, inks: &Inks) -> Result<(Scene, Self), PortraitError> {
        let Source { photo, plan, .. } = source;
        let separation = Separation::new(inks, plan.medium.paper.colour());
        let mut for_key = *source;
        for_key.light_ink = !separation.inks()[separation.key()].is_dye;
        // The tone is worked out on the burin's grids, which may have to be coarser than the lines.
        while !Grids::fits(plan.medium.size, for_key.plan.grid_pitch()) {
            for_key.plan.pitches.usual *= 1.25;
        }
        let mut scene = scene(&for_key)?;
        let read = |channel| {
            plan.placement.place(
                simd::detect(),
                &photo.pixels.channel(channel),
                scene.grids.coarse(),
            )
        };
        let luminance = read(Channel::Luminance);
        let chroma = [Channel::Red, Channel::Green, Channel::Blue]
            .map(|channel| read(channel).zip(&luminance, |own, light| own - light));
        let mut screens = screens(&separation);
        let mut families = Vec::new();
        if !plan.cut().is_drawn() {
            for &screen in &screens {
                families.push(family(source, &scene, screen)?);
            }
            screens.clear();
        }
        scene.settings.screens = Some(screens);
        // The inks cross one another.
        scene.settings.crosshatch = 0.0;
        Ok((scene, Self { separation, chroma, families }))
    }

    /// The lines of each ink.
    pub(crate) async fn lines(&mut self, stages: &Stages, adjustment: Adjustment) -> Vec<InkLines> {
        let coverages = self.coverages(stages.colours(&self.chroma, adjustment)).await;
        let mut lines = Vec::new();
        for (ink, coverage) in coverages.into_iter().enumerate() {
            pause().await;
            lines.push(match self.families.get(ink) {
                Some(family) => {
                    let shown = stages.shown(coverage).blurred(FAMILY_BLUR);
                    let coverage = shown.map(|share| if share < FAINTEST { 0.0 } else { share });
                    InkLines::Families(family.clone().with_coverage(coverage))
                }
                None => {
                    InkLines::Burin(Box::new(stages.marks_of_ink(ink, coverage, adjustment).await))
                }
            });
        }
        lines
    }

    /// Each ink's share of each cell, given the cells' red, green and blue.
    async fn coverages(&mut self, colours: [Plane; 3]) -> Vec<Plane> {
        let [width, height] = colours[0].size();
        let mut coverages = vec![Plane::new(width, height); self.separation.inks().len()];
        for index in 0..width * height {
            if index % (ROWS_IN_STEP * width) == 0 {
                pause().await;
            }
            let wanted =
                self.separation.within_reach(colours.each_ref().map(|part| part.values()[index]));
            for (plane, share) in coverages.iter_mut().zip(self.separation.coverages(wanted)) {
                plane.values_mut()[index] = share;
            }
        }
        coverages
    }
}

/// The screen of each ink. It goes by how many inks stand out more from the paper, so the key has the first.
fn screens(separation: &Separation) -> Vec<InkScreen> {
    let inks = separation.inks();
    let contrast =
        |ink: usize| (inks[ink].colour.luminance() - separation.paper().luminance()).abs();
    let screen = |ink: usize| {
        let rank = (0..inks.len())
            .filter(|&other| (contrast(other), ink) > (contrast(ink), other))
            .count();
        let (turn, widening) = SCREENS[inks.len() - 2][rank];
        InkScreen { turn, widening, is_key: rank == 0 }
    };
    (0..inks.len()).map(screen).collect()
}

/// One family of lines that bend over the scene, on a screen.
fn family(
    source: &Source<'_>,
    scene: &Scene,
    screen: InkScreen,
) -> Result<Families, PortraitError> {
    let Source { plan, options, .. } = source;
    let options = PortraitOptions::DEFAULT
        .with_cut(plan.cut())
        .with_pitch((plan.pitch() * screen.widening).min(1000.0))
        .with_angle(Some((options.angle.unwrap_or(plan.cut().usual_angle()) + screen.turn) % 180.0))
        .with_relief(options.relief * RELIEF)
        .with_levels(Some(Levels::IDENTITY))
        .with_crosshatch(0.0);
    let [columns, rows] = scene.grids.coarse();
    let light = scene.luminance.resized([columns, rows]).to_bytes();
    let depth = scene.nearness.as_ref().map(Plane::to_bytes);
    let pixels =
        |bytes| Pixels::new(bytes, columns, rows, Format::Grey).or(Err(PortraitError::Size));
    let photo = Photo::new(pixels(&light)?).with_depth(depth.as_deref().map(pixels).transpose()?);
    let medium = Medium::new(plan.medium.size, Colour::BLACK, Colour::WHITE);
    let mut source = Source::new(photo, &options, &medium)?;
    source.plan.placement = Placement::WHOLE;
    Ok(FamilyStages::default().cut(simd::detect(), &source).0)
}

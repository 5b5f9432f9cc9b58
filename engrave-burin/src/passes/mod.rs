//! The third stage: where the lines lie.

mod centrelines;
mod face_lines;
mod facets;
mod features;
mod lattice;
pub(crate) mod ridges;
mod ruled;
mod silhouette;
mod single;
mod sparse;
mod straighten;
mod strokes;
mod track;
mod tufts;

use alloc::vec::Vec;

use engrave_core::simd::Lanes;
use engrave_hatch::{Direction, Point, StreamPoint};

use crate::directions::in_layer;
use crate::gridded::GriddedScene;
use crate::material::{Course, Directions, Family, Layer, MarkStyle, MaterialRow, Zone};
use crate::regions::{Region, Regions};
use crate::settings::InkScreen;
use crate::steps::each;
pub(crate) use centrelines::Centrelines;
pub(crate) use single::SingleLines;
pub(crate) use track::{Track, TrackPoint};

/// Ruled lines become streamlines if a person has combed any of their region as strongly as this.
const COMBED: f32 = 0.8;
/// In several inks, strokes stray from their lines and their weights by this share of what they do in one.
const IN_COLOUR: f32 = 0.15;
/// The sharpest turn of a gentle line, in degrees to a pitch.
const GENTLE_TURN: f32 = 90.0;

/// One layer of one material's hatching, in one ink: lines that have their places, and no widths yet.
///
/// A pass depends on no other pass and on no tone, and has a seed of its own.
#[derive(Debug)]
pub struct Pass {
    /// The name of its material.
    pub material: &'static str,
    /// Whether it is the main hatching or the crossing.
    pub layer: Layer,
    /// The index of its region.
    pub(crate) region: usize,
    pub(crate) style: MarkStyle,
    pub(crate) seed: u32,
    pub(crate) lines: Centrelines,
}

impl Pass {
    /// The points of each line. Where lines are cut in pairs, this is the line between the two.
    pub fn lines(&self) -> impl Iterator<Item = &[StreamPoint]> {
        self.lines.iter()
    }
}

/// Lays the passes of each ink, and gives them with its screen.
pub(crate) async fn lay(regions: &Regions, screens: &[InkScreen]) -> Vec<(InkScreen, Vec<Pass>)> {
    // A print in families of lines has no screens, and takes only its tone from the burin.
    if screens.is_empty() {
        return Vec::new();
    }
    let survey = &regions.survey;
    let scene = &survey.scene;
    // Contours alone would not show an animal's eyes and nose.
    let is_hatched = |row: &MaterialRow| {
        let is_on_animal = row.family == Family::Features && matches!(row.zone, Zone::Subject(_));
        scene.line_art.is_none()
            && (!scene.settings.is_contours_alone() || is_on_animal || scene.is_ruled(row))
    };
    let steer = |region: &Region| {
        region
            .bounds
            .filter(|_| is_hatched(&region.material))
            .map(|_| (region.material.directions)(survey))
    };
    let directions = each(&regions.list, steer).await;
    let mut jobs = Vec::new();
    for (index, (region, directions)) in regions.list.iter().zip(&directions).enumerate() {
        let Some(directions) = directions else { continue };
        let material = region.material;
        jobs.push((index, directions, Layer::Main, material.main));
        if survey.scene.settings.crosshatch > 0.0 {
            jobs.extend(material.crossing.map(|style| (index, directions, Layer::Crossing, style)));
        }
    }
    let mut inks = Vec::new();
    for &screen in screens {
        let passes = each(&jobs, |&(index, directions, layer, style)| {
            let region = &regions.list[index];
            let name = region.material.name;
            let seed = seed(name, layer, screen);
            let lines = lay_pass(regions, region, directions, layer, screen, seed);
            Pass { material: name, layer, region: index, style, seed, lines }
        });
        inks.push((screen, passes.await));
    }
    inks
}

/// A seed that no other row of the table changes.
fn seed(name: &str, layer: Layer, screen: InkScreen) -> u32 {
    const FNV_PRIME: u32 = 0x0100_0193;
    let bytes = name.bytes().chain([layer as u8]).chain(screen.turn.to_le_bytes());
    bytes.fold(0, |hash, byte| (hash ^ u32::from(byte)).wrapping_mul(FNV_PRIME))
}

fn lay_pass(
    regions: &Regions,
    region: &Region,
    directions: &Directions<'_>,
    layer: Layer,
    screen: InkScreen,
    seed: u32,
) -> Centrelines {
    let survey = &regions.survey;
    let scene = &survey.scene;
    let material = region.material;
    let widening = screen.widening.clamped(1.0, 2.0);
    let [finest, coarsest] = material.spacing.pitches(scene, layer).map(|pitch| pitch * widening);
    let pitch = |at: Point| finest.lerp(coarsest, (material.spacing.coarseness)(survey, at));
    let direction = |at: Point| combed(scene, directions(at, layer), at, layer).turned(screen.turn);
    // Where inks mix, marks of uneven weight would show as specks of colour.
    let freedom = if scene.is_in_colour() { IN_COLOUR } else { 1.0 };
    let shapes = material.strokes.filter(|_| layer == Layer::Main);
    let shapes =
        shapes.map(|shape| move |at: Point| shape(survey, at).varied(material.stretch, freedom));
    // Only a streamline that is laid by itself can stop at an occlusion. A ground lies behind them all.
    let may_stop = scene.occlusions.is_some() && !matches!(material.zone, Zone::Ground);
    let is_straight = !may_stop && !is_combed(scene, region);
    // The crossing lines are thin, and hide the joints of three.
    let abreast = match layer {
        _ if may_stop => 1,
        Layer::Crossing if scene.nib().is_none() => 3,
        _ => 2,
    };
    let streamlines = |sharpest: f32, abreast: u8| {
        Centrelines::streamlines(regions, region, &direction, finest, &pitch, sharpest, abreast)
            .unwrap_or_default()
    };
    let along = directions(scene.grids.size * 0.5, layer).turned(screen.turn).vector();
    let lines = match (material.course, &shapes) {
        (Course::Scattered, Some(shapes)) if !scene.is_in_colour() => {
            return strokes::scatter(region, &direction, &pitch, shapes, seed);
        }
        (Course::Dotted(_), _) => lattice::lay(region, &direction, finest),
        (Course::Ruled, _) if is_straight => ruled::lay(region, along, &pitch, None, seed),
        (Course::Swaying(lift), _) if is_straight => {
            ruled::lay(region, along, &pitch, Some(&lift(survey, &region.share)), seed)
        }
        (Course::Faceted, _) if is_straight => {
            facets::lay(survey, region, layer, screen.turn, finest)
        }
        (Course::Winding(sharpest), _) => streamlines(sharpest, 1),
        _ => streamlines(GENTLE_TURN, abreast),
    };
    match shapes {
        Some(shapes) => strokes::cut(&lines, &shapes, seed),
        None => lines,
    }
}

/// Turns a direction to follow a person's comb, or to cross it, as far as the comb reaches.
fn combed(scene: &GriddedScene, direction: Direction, at: Point, layer: Layer) -> Direction {
    let Some(comb) = scene.comb.as_ref().map(|comb| comb.at(at)) else { return direction };
    let share = (1.5 * comb.strength() - 0.05).clamped(0.0, 1.0);
    direction.normalised().lerp(in_layer(comb.normalised(), layer), share)
}

fn is_combed(scene: &GriddedScene, region: &Region) -> bool {
    let mut is_combed = false;
    if let (Some(comb), Some(bounds)) = (&scene.comb, region.bounds) {
        region.area.visit(bounds, &mut |at, index| {
            is_combed |= comb.at(at).strength() * region.area.values()[index] > COMBED;
        });
    }
    is_combed
}

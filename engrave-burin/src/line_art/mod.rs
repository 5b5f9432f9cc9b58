//! Tracing a picture that is a drawing already: a sketch, a signature or a logo.

mod branches;
mod thinning;

use alloc::vec::Vec;

use engrave_analysis::components;
use engrave_core::Histogram;
use engrave_core::simd::Lanes;
use engrave_hatch::Point;

use crate::cuts::DrawnCut;
use crate::grids::{Coarse, Fine, Grids, mix};
use crate::scene::Scene;
use crate::shapes;
use crate::thirds::SUBDIVISION;
use thinning::Skeleton;

/// The paper's own light is taken from over this many pitches.
const PAPER_REACH: f32 = 10.0;
/// This percentile of the picture is full ink, which must differ from the paper by this much luminance.
const FULL_INK: f32 = 0.998;
const FAINTEST_INK: f32 = 0.2;
/// A cell is bare under the first of these shares of full ink, and is a wash up to the second.
const WASH: [f32; 2] = [0.16, 0.6];
/// A drawing has this share of its paper bare, and has no more wash than this for each cell that is not bare.
const BARE: f32 = 0.55;
const MOST_WASH: f32 = 0.04;
/// A wash differs from its mean over a pitch by less than this share of full ink. The flank of a line differs by more.
const EVEN: f32 = 0.06;
/// A cell is a part of a line from this share of full ink.
const INKED: f32 = 0.36;
/// That share is of the strongest ink within about this many pitches. A line has at least this share of full ink.
const NEAR: f32 = 1.2;
const FAINTEST_LINE: f32 = 0.13;
/// A mark that has less ink than so many fine cells is dust.
const DUST: f32 = 5.0;
/// A mark that is wider than this share of the page's longer side has no centre line, and is outlined.
const WIDEST: f32 = 0.09;

/// The centre lines of a scene's picture, if that picture is a drawing. They are as fine as its luminance, whatever its pitch.
pub(crate) fn trace(scene: &Scene) -> Option<Vec<Vec<Point>>> {
    let size = scene.grids.size;
    let own = SUBDIVISION as f32 * size.x / scene.luminance.width() as f32;
    let finest = SUBDIVISION as f32 * Lanes::max(size.x, size.y) / DrawnCut::TRACED_SAMPLES;
    let grids = Grids::new(size, Lanes::min(Lanes::max(own, finest), scene.grids.pitch)).ok()?;
    let own = ink(scene, grids)?;
    let ink = evened(&own);
    let is_mark =
        |cells: &Vec<usize>| cells.iter().map(|&cell| own.values()[cell]).sum::<f32>() >= DUST;
    let mut lines = Fine::zero(grids);
    let marks: Vec<_> = components(&ink, |ink| ink > INKED).into_iter().filter(is_mark).collect();
    marks.iter().flatten().for_each(|&index| lines.values_mut()[index] = 1.0);
    let mut skeleton = Skeleton::new(&lines);
    let widest = ink.cells(grids.pitches_in(WIDEST));
    let mut broad = Fine::zero(grids);
    for mark in &marks {
        if mark.iter().all(|&index| skeleton.width(index) <= widest) {
            continue;
        }
        for &index in mark {
            broad.values_mut()[index] = 1.0;
            skeleton.remove(index);
        }
    }
    // A black cat on a white backdrop is no logo.
    if broad.has_any() && (!scene.faces.is_empty() || !scene.animals.is_empty()) {
        return None;
    }
    let cell = Point::new(grids.size.x / ink.width() as f32, grids.size.y / ink.height() as f32);
    let on_page = |at: Point| Point::new((at.x + 0.5) * cell.x, (at.y + 0.5) * cell.y);
    let centres = branches::trace(&skeleton, &ink)
        .into_iter()
        .map(|line| line.into_iter().map(on_page).collect());
    let rings =
        shapes::outlines(&broad.blur_cells(1.0), 0.5, &|_| 1.0).into_iter().map(|mut ring| {
            ring.push(ring[0]);
            ring
        });
    Some(centres.chain(rings).collect())
}

/// Some ink as a share of the strongest near it, so that a faint line counts as much as a bold one.
fn evened(ink: &Fine) -> Fine {
    let weights = ink.map(|ink| Lanes::max(ink, 0.0) * ink * ink);
    let [sums, weights] = [&weights.times(ink), &weights].map(|plane| plane.reduce().blur(NEAR));
    let strongest = sums
        .zip(&weights, |sum, weight| (sum / (weight + 1e-6)).clamped(FAINTEST_LINE / INKED, 1.0));
    mix!(ink.grids(), [ink, &strongest], |ink, strongest| ink / strongest)
}

/// The share of full ink in each cell, if the picture is nothing but marks on a plain paper.
fn ink(scene: &Scene, grids: Grids) -> Option<Fine> {
    let light = on_light_paper(scene, grids);
    let coarse = light.reduce();
    let median = histogram(&light).percentile(0.5);
    let paper =
        Coarse::stretched(grids, coarse.paper_under_marks(coarse.cells(PAPER_REACH), median));
    let oval = scene.vignette.clone().map(|oval| Fine::stretched(grids, oval));
    // Ink takes a share of the light, so it is as strong in the shade.
    let depth = mix!(grids, [&light, &paper], |light, paper| (paper - light) / (paper + 0.05))
        .masked(oval.as_ref());
    let full = histogram(&depth).percentile(FULL_INK);
    if full < FAINTEST_INK {
        return None;
    }
    let ink = depth.map(|depth| depth / full).blur_cells(0.6);
    let means = ink.reduce();
    let unevenness = crate::focus::fine_detail(&ink, &means.blur(1.0));
    let wash = means.zip(&unevenness, |mean, unevenness| {
        f32::from(mean > WASH[0] && mean < WASH[1] && unevenness < EVEN)
    });
    let marked = means.map(|mean| f32::from(mean.abs() > WASH[0]));
    let page = Coarse::filled(grids, 1.0);
    (marked.mean_within(&page, 1.0) < 1.0 - BARE && wash.mean_within(&marked, 1.0) < MOST_WASH)
        .then_some(ink)
}

/// The picture's luminance, turned round if its marks are lighter than its paper. What is transparent is paper.
fn on_light_paper(scene: &Scene, grids: Grids) -> Fine {
    let mut light = Fine::stretched(grids, scene.luminance.clone());
    if let Some(opacity) = &scene.opacity {
        let opacity = &Fine::stretched(grids, opacity.clone());
        let paper = f32::from(light.mean_within(opacity, 0.0) < 0.75);
        light = light.zip(opacity, |light, opacity| paper.lerp(light, opacity));
    }
    let histogram = histogram(&light);
    let [darkest, median, lightest] =
        [1.0 - FULL_INK, 0.5, FULL_INK].map(|share| histogram.percentile(share));
    if lightest - median > median - darkest { light.complement() } else { light }
}

fn histogram(plane: &Fine) -> Histogram {
    let mut histogram = Histogram::default();
    histogram.extend(plane.values().iter().copied().step_by(7));
    histogram
}

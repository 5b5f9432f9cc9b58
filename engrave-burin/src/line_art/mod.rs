//! Tracing a picture that is a drawing already: a sketch, a signature or a logo.

mod branches;
mod thinning;

use alloc::vec::Vec;

use engrave_analysis::components;
use engrave_core::Histogram;
use engrave_core::simd::Lanes;
use engrave_hatch::{Point, StrokePoint};

use crate::gridded::GriddedScene;
use crate::grids::{Coarse, Fine, mix};
use crate::shapes;
use thinning::Skeleton;

/// The paper's own light is taken from over this many pitches, and from what is no darker than its median by this much.
const PAPER_REACH: f32 = 10.0;
const SHADE_ON_PAPER: f32 = 0.2;
/// This percentile of the picture is full ink, which must differ from the paper by this much luminance.
const FULL_INK: f32 = 0.998;
const FAINTEST_INK: f32 = 0.2;
/// A cell is bare under the first of these shares of full ink, and is a wash up to the second.
const WASH: [f32; 2] = [0.16, 0.6];
/// A drawing has this share of its paper bare, and has no more wash than this for each cell that is not bare.
const BARE: f32 = 0.55;
const MOST_WASH: f32 = 0.12;
/// A wash differs from its mean over a pitch by less than this share of full ink. The flank of a line differs by more.
const EVEN: f32 = 0.06;
/// A cell is a part of a line from this share of full ink.
const INKED: f32 = 0.36;
/// A mark of fewer fine cells than this is dust.
const DUST: usize = 12;
/// A mark that is wider than this share of the page's longer side has no centre line, and is outlined.
const WIDEST: f32 = 0.09;

/// The centre lines of a scene's picture, each of some width, if that picture is a drawing.
pub(crate) fn trace(scene: &GriddedScene, width: f32) -> Option<Vec<Vec<StrokePoint>>> {
    let ink = ink(scene)?;
    let mut lines = Fine::zero(scene.grids);
    let marks: Vec<_> =
        components(&ink, |ink| ink > INKED).into_iter().filter(|mark| mark.len() >= DUST).collect();
    marks.iter().flatten().for_each(|&index| lines.values_mut()[index] = 1.0);
    let mut skeleton = Skeleton::new(&lines);
    let widest = ink.cells(scene.grids.pitches_in(WIDEST));
    let mut broad = Fine::zero(scene.grids);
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
    if broad.has_any() && (scene.has_face() || !scene.animals.is_empty()) {
        return None;
    }
    let cell = Point::new(
        scene.grids.size.x / ink.width() as f32,
        scene.grids.size.y / ink.height() as f32,
    );
    let on_page = |at: Point| Point::new((at.x + 0.5) * cell.x, (at.y + 0.5) * cell.y);
    let centres = branches::trace(&skeleton, &ink)
        .into_iter()
        .map(|line| line.into_iter().map(on_page).collect());
    let rings =
        shapes::outlines(&broad.blur_cells(1.0), 0.5, &|_| 1.0).into_iter().map(|mut ring| {
            ring.push(ring[0]);
            ring
        });
    let stroke = |line: Vec<Point>| line.into_iter().map(|at| StrokePoint { at, width }).collect();
    Some(centres.chain(rings).map(stroke).collect())
}

/// The share of full ink in each cell, if the picture is nothing but marks on a plain paper.
fn ink(scene: &GriddedScene) -> Option<Fine> {
    let light = on_light_paper(scene);
    let coarse = light.reduce();
    let median = histogram(&light).percentile(0.5);
    let bare = coarse.soft_step([median - SHADE_ON_PAPER, median - 0.5 * SHADE_ON_PAPER]);
    let first_guess = coarse.blur_within(PAPER_REACH, &bare, median);
    let paper = coarse.blur_within(
        PAPER_REACH,
        &bare.times(&coarse.minus(&first_guess).soft_step([-0.04, 0.0])),
        median,
    );
    let depth = mix!(scene.grids, [&light, &paper], |light, paper| paper - light)
        .masked(scene.vignette.as_ref());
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
    let page = Coarse::filled(scene.grids, 1.0);
    (marked.mean_within(&page, 1.0) < 1.0 - BARE && wash.mean_within(&marked, 1.0) < MOST_WASH)
        .then_some(ink)
}

/// The picture's luminance, turned round if its marks are lighter than its paper. What is transparent is paper.
fn on_light_paper(scene: &GriddedScene) -> Fine {
    let mut light = scene.luminance.clone();
    if let Some(opacity) = &scene.opacity {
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

//! Dividing a coverage between the main lines and those that cross them.

use engrave_core::simd::{self, Lanes};
use engrave_core::{Crosshatch, combine};
use engrave_hatch::Point;
use engrave_ribbon::Rasteriser;

use super::lines::InkedLines;
use crate::grids::{Coarse, Fine, Grids};
use crate::material::Layer;
use crate::materials::GROUND;
use crate::passes::Pass;
use crate::regions::Regions;

/// A line that would be thinner than this share of its spacing is not cut.
pub(super) const THINNEST: f32 = 0.03;
/// Crossing lines carry this share of the coverage past a material's threshold, at a `crosshatch` of 1.
const CROSSED_SHARE: f32 = 0.42;
/// Crossing lines stop at a glint: they never have more than the coverage less this.
const GLINT: f32 = 0.14;
/// A single line counts for this much coverage, which keeps what is left to the hatching finite.
const SINGLE_LINE: f32 = 0.92;

/// The coverage that one layer of hatching carries.
pub(super) struct LayerCoverage {
    pub(super) fine: Fine,
    /// It is 0 where there is no coverage within a cell or two.
    pub(super) any: Coarse,
}

/// The coverage of the main lines and of the crossing ones, such that with the single lines they make up `coverage`.
pub(super) fn split(
    regions: &Regions,
    passes: &[Pass],
    mut coverage: Fine,
    of_single_lines: Fine,
) -> [LayerCoverage; 2] {
    let scene = &regions.survey.scene;
    let level = simd::detect();
    combine!(level, coverage.values_mut(), [of_single_lines.values()], |whole, single| {
        Crosshatch::remainder(whole, single).clamped(0.0, 1.0)
    });
    drop(of_single_lines);
    let shade = coverage.soften();
    let behind = Lanes::min(scene.treated(&GROUND).tone.crossed_from, 1.0);
    let threshold = regions.blend(|rule| Lanes::min(rule.crossed_from, 1.0));
    let threshold = threshold.zip(&scene.coarse_subject, |own, subject| behind.lerp(own, subject));
    // Lines of one width can carry no more than their own pitch allows.
    let share = if scene.table().is_some_and(|table| table.is_even) { 1.0 } else { CROSSED_SHARE };
    let broad_crossing = shade.zip(&threshold, |shade, threshold| {
        let taken = Lanes::max(shade - threshold, 0.0) * share * scene.settings.crosshatch;
        taken / (taken - shade + 1.05)
    });
    let crossing = scene.grids.mix_rows(&[&broad_crossing, &coverage], &|rows, out| {
        combine!(level, out, [rows[0], rows[1]], |_old, broad, whole| {
            let crossing = Lanes::min(broad, whole - GLINT);
            crossing.if_below(crossing.all(THINNEST), crossing.all(0.0), crossing)
        });
    });
    let planes = [&*coverage, &crossing, &crossed(regions, passes)];
    let main = scene.grids.mix_rows(&planes, &|rows, out| {
        combine!(level, out, [rows[0], rows[1], rows[2]], |_old, whole, crossing, crossed| {
            Crosshatch::remainder(whole, crossing * crossed).clamped(0.0, 1.0)
        });
    });
    let any =
        |plane: &Coarse, least: f32| plane.map(|value| f32::from(value > least)).blur_cells(1.0);
    [
        LayerCoverage { fine: main, any: any(&shade, 0.1 * THINNEST) },
        LayerCoverage { fine: crossing, any: any(&broad_crossing, 0.5 * THINNEST) },
    ]
}

/// How much of each cell is not the paper of a material that has no crossing lines.
fn crossed(regions: &Regions, passes: &[Pass]) -> Coarse {
    let mut crossed = Coarse::filled(regions.survey.scene.grids, 1.0);
    for (index, region) in regions.list.iter().enumerate() {
        if !passes.iter().any(|pass| pass.region == index && pass.layer == Layer::Crossing) {
            crossed = crossed.minus(&region.area);
        }
    }
    crossed
}

/// The coverage that some single lines give round each cell. It is always under 1.
pub(super) fn coverage_of(grids: Grids, sets: [&InkedLines; 2]) -> Fine {
    let [columns, rows] = grids.fine();
    let scale = columns as f32 / grids.size.x;
    // The cells are square only to within rounding, so the pixels may have a row more or less.
    let size = [columns, ((grids.size.y * scale + 0.5) as usize).max(1)];
    let mut rasteriser = Rasteriser::default();
    rasteriser.start(size, scale, Point::ZERO);
    for lines in sets {
        lines.rasterise(grids.page(), &|_, _| true, &mut rasteriser);
    }
    let mut coverage = Fine::zero(grids);
    for y in 0..rows {
        let pixels = rasteriser.row((2 * y + 1) * size[1] / (2 * rows));
        coverage
            .row_mut(y)
            .iter_mut()
            .zip(pixels)
            .for_each(|(cell, share)| *cell = share * SINGLE_LINE);
    }
    coverage.blur(0.3)
}

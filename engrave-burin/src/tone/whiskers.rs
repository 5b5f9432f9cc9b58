//! Whiskers, which are too fine for a matte, and which hatching would chop up.

use alloc::vec::Vec;

use engrave_core::simd::Lanes;
use engrave_hatch::{Point, StrokePoint};

use crate::gridded::GriddedScene;
use crate::grids::{Coarse, Fine, soft_step};
use crate::material::NEVER;
use crate::passes::ridges::{self, RidgeStyle};
use crate::polygon_mask::PolygonMask;
use crate::survey::coat::from_muzzle;

/// A head that is under this many pitches high is too small to show whiskers.
const SMALLEST_HEAD: f32 = 50.0;
/// A whisker starts within the first of these distances of the nose, and ends within the second, in sizes of the head.
const ROOT: f32 = 0.42;
const REACH: f32 = 0.95;
/// It is at least this long, in sizes of the head.
const SHORTEST: f32 = 0.11;
/// It runs away from the nose, to within the angle of this cosine, and is no steeper than the angle of the second.
const RADIAL: f32 = 0.8;
const STEEPEST: f32 = 0.45;
/// Fewer than this are stray hairs.
const FEWEST: usize = 3;
/// It stands out from the picture by this much luminance.
const LEAST_HEIGHT: f32 = 0.045;
/// The width of a whisker at its root, in pitches: where it is inked, and where it is left bare among other lines.
const INKED: f32 = 0.3;
const BARE: f32 = 0.75;
/// It is left bare where the coverage round it is over these, and is inked where it is under them.
const AMONG_INK: [f32; 2] = [0.16, 0.26];

const STYLE: RidgeStyle = RidgeStyle { width: |_, _| 1.0, longest: 400, taper: 0.5, smoothing: 24 };

/// The light whiskers of a scene's animals. A dark one is a ridge like any other.
#[derive(Debug, Default)]
pub(crate) struct Whiskers(Vec<Vec<Point>>);

impl Whiskers {
    /// Traces the long, thin, light lines that run out from each nose.
    pub(super) fn trace(scene: &GriddedScene) -> Self {
        let grids = scene.grids;
        let mut animals = scene.animals.clone();
        animals.retain(|animal| {
            animal.nose.is_some() && animal.head.size().y > SMALLEST_HEAD * grids.pitch
        });
        if animals.is_empty() {
            return Self::default();
        }
        let away = |at: Point| from_muzzle(&animals, at).unwrap_or(Point::ZERO);
        let least = Coarse::from_fn(grids, &|at| {
            let away = away(at);
            if away.length() < REACH && away.y > -0.5 * away.x.abs() { LEAST_HEIGHT } else { NEVER }
        });
        let whisker = |ridge: Vec<StrokePoint>| {
            let mut line: Vec<Point> = ridge.iter().map(|point| point.at).collect();
            if away(line[0]).length() > away(line[line.len() - 1]).length() {
                line.reverse();
            }
            let [root, tip] = [away(line[0]), away(line[line.len() - 1])];
            let heading = (tip - root).unit();
            let is_whisker = root.length() < ROOT
                && scene.figure().at(line[0]) > 0.5
                && (tip - root).length() > SHORTEST
                && heading.dot(tip.unit()) > RADIAL
                && heading.x.abs() > STEEPEST;
            is_whisker.then_some(line)
        };
        let ridges = ridges::trace(&scene.luminance, &scene.luminance.soften(), &least, STYLE);
        let lines: Vec<_> = ridges.into_iter().filter_map(whisker).collect();
        if lines.len() < FEWEST { Self::default() } else { Self(lines) }
    }

    /// Each whisker as a stroke that tapers from some width, and is weighted by a function of each place.
    fn strokes<'a>(
        &'a self,
        width: f32,
        weight: &'a dyn Fn(Point) -> f32,
    ) -> impl Iterator<Item = Vec<StrokePoint>> + 'a {
        self.0.iter().map(move |line| {
            let point = |(index, &at): (usize, &Point)| {
                let along = index as f32 / (line.len() - 1) as f32;
                let taper = Lanes::min(8.0 * along, 1.0) * (1.0 - along * along * along);
                StrokePoint { at, width: width * taper * weight(at) }
            };
            line.iter().enumerate().map(point).collect()
        })
    }

    /// Leaves the paper bare along each whisker. In light ink they are all inked instead.
    pub(super) fn spare(&self, scene: &GriddedScene, coverage: &mut Fine) {
        for stroke in
            self.strokes(BARE * scene.grids.pitch, &|_| 1.0).filter(|_| !scene.settings.light_ink)
        {
            PolygonMask::of_stroke(scene.grids, &stroke)
                .apply(coverage, &|own, share| own * (1.0 - share));
        }
    }

    /// The lines that show the whiskers where bare paper would not, given the coverage round them.
    pub(crate) fn lines(&self, scene: &GriddedScene, coverage: &Coarse) -> Vec<Vec<StrokePoint>> {
        let is_inked = |at: Point| {
            if scene.settings.light_ink { 1.5 } else { 1.0 - soft_step(AMONG_INK, coverage.at(at)) }
        };
        self.strokes(INKED * scene.grids.pitch, &is_inked).collect()
    }
}

//! The form that lines bend over, and how far they may bend.

use core::ops::Range;

use engrave_core::simd::Lanes;
use engrave_core::{BoxBlur, Filter, Plane, Resample, Window, combine};
use engrave_ribbon::Point;

use super::PortraitLines;
use super::poisson::Poisson;
use crate::family_grids::FamilyGrids;

/// One blur among those that are added up into a relief.
struct Octave {
    /// Its radius is one part in this many of the page.
    parts: usize,
    weight: f32,
}

/// The blurs of the light that the relief is guessed from.
const SCALES: [Octave; 4] = [
    Octave { parts: 12, weight: 1.2 },
    Octave { parts: 30, weight: 1.4 },
    Octave { parts: 80, weight: 1.0 },
    Octave { parts: 200, weight: 0.25 },
];
/// The blurs of a silhouette that round it into a cushion. Over a known body, lines sag as its
/// parallels do from above, and so follow a chin, a smile and a collar.
const CUSHION: [Octave; 2] =
    [Octave { parts: 12, weight: -0.9 }, Octave { parts: 40, weight: -0.6 }];
/// How high white stands over black in a depth map, as a share of the page's longer side. Lines sag
/// over it, as over the cushion.
const DEPTH: f32 = -0.3;
/// The steepest that a line may be asked to climb, as a slope.
const ALONG: f32 = 0.7;
/// The most that lines may be asked to crowd or spread, as a share of their density.
const ACROSS: f32 = 0.22;
/// Marks are counted over one part in this many of the page, which is a feature's size.
const FEATURE_PARTS: usize = 30;
/// The count of marks is set against one over one part in this many of the page, which is a face's size.
const FACE_PARTS: usize = 6;
/// The least and the most density that marks add, as a share of the usual.
const CROWDING: Range<f32> = -0.03..0.32;
/// The spacing is kept within its stated limits by this factor, which allows for rounding.
const HEADROOM: f32 = 1.02;

/// A height for each coarse cell, in cells, guessed from the levelled light: bright is near.
pub(super) fn from_light(grids: &FamilyGrids, light: &Plane, subject: Option<&Plane>) -> Plane {
    let mut heights = Plane::new(light.width(), light.height());
    let mut light = light.clone();
    if let Some(subject) = subject {
        // What is behind a known subject has no say in its form.
        combine!(grids.level, light.values_mut(), [subject.values()], |light, inside| (light
            - 0.5)
            * inside
            * 0.8);
    }
    for Octave { parts, weight } in SCALES {
        let (blurred, radius) = blur(grids, &light, parts);
        combine!(grids.level, heights.values_mut(), [blurred.values()], |height, light| {
            height + light * (weight * radius)
        });
    }
    if let Some(subject) = subject {
        for Octave { parts, weight } in CUSHION {
            let (blurred, radius) = blur(grids, subject, parts);
            // A blurred silhouette is ½ at its edge. A root from just outside that rises steeply
            // at the rim and levels off within, as a round body does.
            combine!(grids.level, heights.values_mut(), [blurred.values()], |height, inside| {
                height + (inside - 0.3).max(inside.all(0.0)).sqrt() * (2.0 * weight * radius)
            });
        }
    }
    heights
}

/// Heights from a depth map on the coarse grid, whatever range of greys it uses.
pub(super) fn from_depth(grids: &FamilyGrids, depth: &Plane) -> Plane {
    /// A map with less range than this is flat, and is not stretched into terraces.
    const LEAST_RANGE: f32 = 0.2;
    let (mut heights, _) = blur(grids, depth, 180);
    let widen = |(low, high): (f32, f32), &value: &f32| (value.min(low), value.max(high));
    let (low, high) = heights.values().iter().fold((1.0, 0.0), widen);
    let gain = DEPTH * depth.width().max(depth.height()) as f32 / (high - low).max(LEAST_RANGE);
    combine!(grids.level, heights.values_mut(), [], |depth| depth * gain);
    heights
}

/// How much denser to ask lines to be at each coarse cell. They are finer where marks gather
/// more thickly than round about, as at the eyes and the mouth.
pub(super) fn crowding(grids: &FamilyGrids, marks: &Plane, relief: f32) -> Plane {
    /// Marks thinner than this all round are noise, and crowd nothing.
    const SPARSE: f32 = 1e-3;
    let [mut near, wide] = [FEATURE_PARTS, FACE_PARTS].map(|parts| blur(grids, marks, parts).0);
    combine!(grids.level, near.values_mut(), [wide.values()], |near, wide| {
        ((near - wide) / (wide + SPARSE) * 0.6).clamped(CROWDING.start, CROWDING.end)
            * relief.min(1.0)
    });
    near
}

/// A blur whose sigma is near one `parts`th of the page, and that sigma in cells.
fn blur(grids: &FamilyGrids, plane: &Plane, parts: usize) -> (Plane, f32) {
    let sigma = plane.width().max(plane.height()) as f32 / parts as f32;
    let passes = if sigma < 1.0 { 1 } else { 3 };
    (grids.blurred(plane, BoxBlur::new(grids.radius(parts)).with_passes(passes)), sigma)
}

/// Bends families over one relief.
pub(super) struct ReliefWarp<'a> {
    grids: &'a FamilyGrids,
    poisson: Poisson,
    /// The relief's slope at each coarse cell, across the page and down it.
    slopes: [Plane; 2],
}

impl<'a> ReliefWarp<'a> {
    pub(super) fn new(grids: &'a FamilyGrids, heights: &Plane) -> Self {
        let [width, height] = grids.coarse;
        let slopes = [(1, 0), (0, 1)].map(|(dx, dy)| {
            Plane::from_fn(width, height, |x, y| {
                0.5 * (heights.at(x + dx, y + dy)
                    - heights.at(x.saturating_sub(dx), y.saturating_sub(dy)))
            })
        });
        Self { grids, poisson: Poisson::new(grids.level, grids.coarse), slopes }
    }

    /// How far, in units of the page, to push lines that run in `direction` over the relief,
    /// for each cell of the middle grid. `crowding` asks for closer lines, cell by cell.
    pub(super) fn bend(&self, direction: Point, gain: f32, crowding: Option<&Plane>) -> Plane {
        let level = self.grids.level;
        let normal = -direction.left();
        let [mut along, mut across] = self.slopes.clone();
        for (out, axis, limit) in [(&mut along, direction, ALONG), (&mut across, normal, ACROSS)] {
            let [x, y] = [&self.slopes[0], &self.slopes[1]].map(Plane::values);
            combine!(level, out.values_mut(), [x, y], |_old, x, y| {
                soft_limit((x * axis.x + y * axis.y) * (gain / limit)) * limit
            });
        }
        if let Some(crowding) = crowding {
            combine!(level, across.values_mut(), [crowding.values()], |across, more| (across
                + more)
                .min(across.all(ACROSS + 0.5 * CROWDING.end)));
        }
        let [x, y] = [(direction.x, normal.x), (direction.y, normal.y)].map(|(a, b)| {
            let mut slope = along.clone();
            combine!(level, slope.values_mut(), [across.values()], |along, across| along * a
                + across * b);
            slope
        });
        let mut pushes = self.enlarge(&self.poisson.integrate(&x, &y));
        limit_spacing(self.grids, &mut pushes, direction);
        pushes
    }

    /// From coarse cells to units of the page on the middle grid. The edges are carried straight
    /// on first, or lines would level off just before they left the page.
    fn enlarge(&self, heights: &Plane) -> Plane {
        const PAD: usize = 2;
        let FamilyGrids { coarse: [width, height], middle, size, level, .. } = *self.grids;
        let cell = size.x.max(size.y) / width.max(height) as f32;
        let padded = Plane::from_fn(width + 2 * PAD, height + 2 * PAD, |x, y| {
            let edge = |i: usize, len: usize| i.saturating_sub(PAD).min(len - 1);
            let mirror =
                |i: usize, len: usize| (2 * edge(i, len) + PAD).saturating_sub(i).min(len - 1);
            let at_edge = heights.at(edge(x, width), edge(y, height));
            (2.0 * at_edge - heights.at(mirror(x, width), mirror(y, height))) * cell
        });
        let mut out = Plane::new(middle[0], middle[1]);
        let window = Window { origin: [PAD as f32; 2], size: [width as f32, height as f32] };
        Resample::new(Filter::Smooth).with_window(window).apply_at(
            level,
            &padded.view(),
            out.view_mut(),
        );
        out
    }
}

/// Scales the pushes on the middle grid down, if need be, until the spacing is within its limits
/// everywhere.
///
/// Between four cells, the slope lies among those at their corners; and both limits, as they
/// are tested here, hold for any mix of slopes that each keep them.
pub(super) fn limit_spacing(grids: &FamilyGrids, pushes: &mut Plane, direction: Point) {
    let normal = -direction.left();
    let FamilyGrids { middle: [width, height], size, level, .. } = *grids;
    let (per_x, per_y) = (width as f32 / size.x, height as f32 / size.y);
    let [closest, widest] = PortraitLines::SPACING;
    let (densest, sparsest) = (1.0 / (closest * HEADROOM), HEADROOM / widest);
    // How many times too far each column's worst corner goes.
    let mut excess = Plane::new(width, 1);
    for y in 0..height {
        let (upper, lower) = (pushes.row(y), pushes.row(y + 1));
        let next = usize::from(width > 1);
        for (row, column) in [(upper, 0), (upper, next), (lower, 0), (lower, next)] {
            let (above, below) = (&upper[column..], &lower[column..]);
            combine!(
                level,
                excess.values_mut(),
                [row, row[next..], above, below],
                |worst, a, b, c, d| {
                    let (x, y) = ((b - a) * per_x + normal.x, (d - c) * per_y + normal.y);
                    let crowded = ((x * x + y * y).sqrt() - 1.0) * (1.0 / (densest - 1.0));
                    let spread = (x * normal.x + y * normal.y - 1.0) * (1.0 / (sparsest - 1.0));
                    worst.max(crowded).max(spread)
                }
            );
        }
    }
    let share = 1.0 / excess.values().iter().fold(1.0, |worst, &excess| excess.max(worst));
    combine!(level, pushes.values_mut(), [], |push| push * share);
}

/// Within 0.025 of `tanh`, in arithmetic that is the same on every platform.
#[inline(always)]
fn soft_limit<L: Lanes>(x: L) -> L {
    let x = x.clamped(-3.0, 3.0);
    x * (x * x + 27.0) / (x * x * 9.0 + 27.0)
}

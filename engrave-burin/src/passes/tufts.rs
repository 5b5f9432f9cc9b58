//! The contour of a coat, in short strokes that lean out of it. An unbroken one would look like a wire.

use alloc::vec::Vec;

use engrave_core::Random;
use engrave_core::simd::Lanes;
use engrave_hatch::{Point, StrokePoint};

use crate::gridded::GriddedScene;
use crate::grids::soft_step;
use crate::polyline;
use crate::survey::coat::Coat;

/// The length of a stroke on a sleek coat and on a shaggy one, in pitches.
const LENGTH: [f32; 2] = [13.0, 8.0];
/// How far its tip stands off the contour on each of those, as a share of that length.
const FLARE: [f32; 2] = [0.2, 0.6];
/// The next stroke starts this share of the way along it.
const ADVANCE: [f32; 2] = [0.8, 0.55];
/// Its length and its flare vary by these factors.
const VARIETY: [f32; 2] = [0.55, 1.45];
/// A coat's rim shows little of its locks, so they are read over this many pitches. It counts as sleek and as shaggy at these values.
const BODY: f32 = 14.0;
const SHAGGY: [f32; 2] = [0.0, 0.45];
/// It has none and all of its flare where its ends are these shares of its length apart.
const STRAIGHT: [f32; 2] = [0.8, 0.98];
/// It is no wider than this share of its length.
const STOUTEST: f32 = 0.13;
/// Its root lies within the coat by this share of its flare.
const ROOT: f32 = 0.45;

/// The strokes that draw some contours, whose coat lies to their right. Where there is no coat, they are left whole.
pub(super) fn of(
    contours: &[Vec<StrokePoint>],
    scene: &GriddedScene,
    coat: &Coat,
) -> Vec<Vec<StrokePoint>> {
    let inside = coat.area.blur(1.5);
    let is_furred = |point: &StrokePoint| inside.at(point.at) > 0.25;
    let shagginess = coat.shagginess.blur_within(BODY, &coat.area, 0.0).soft_step(SHAGGY);
    let mut random = Random::new(1);
    let mut strokes = Vec::new();
    for run in contours.iter().flat_map(|line| line.chunk_by(|a, b| is_furred(a) == is_furred(b))) {
        if !is_furred(&run[0]) {
            strokes.push(run.to_vec());
            continue;
        }
        let mut rest = run;
        while rest.len() > 2 {
            let shaggy = shagginess.at(rest[0].at);
            let [length, flare, advance] =
                [LENGTH, FLARE, ADVANCE].map(|[sleek, loose]| sleek.lerp(loose, shaggy));
            let length = length
                * Lanes::sqrt(coat.scale)
                * scene.grids.pitch
                * random.between(VARIETY[0], VARIETY[1]);
            let is_past = |point: &StrokePoint| (point.at - rest[0].at).length() > length;
            let count = rest.iter().position(is_past).unwrap_or(rest.len()).max(3);
            let flare = flare * length * random.between(VARIETY[0], VARIETY[1]);
            // Hair hangs down, and lies back from the head.
            let heads = scene
                .animals
                .iter()
                .map(|animal| rest[0].at - animal.head.min.lerp(animal.head.max, 0.5));
            let from_head = heads.min_by(|a, b| a.length().total_cmp(&b.length()));
            let lie = from_head.unwrap_or_default().unit() + Point::new(0.0, 1.0);
            strokes.push(tuft(&rest[..count], lie, flare));
            rest = &rest[((advance * count as f32) as usize).max(1)..];
        }
    }
    strokes
}

/// A stretch of a contour, pointed at both ends, and bent outward at the end that lies farther in some direction.
fn tuft(stretch: &[StrokePoint], lie: Point, flare: f32) -> Vec<StrokePoint> {
    let last = stretch.len() - 1;
    let chord = (stretch[last].at - stretch[0].at).unit();
    let outward = chord.left();
    let is_forward = lie.dot(chord) > 0.0;
    // A contour that is ragged already needs no more.
    let length = polyline::length(stretch);
    let flare = flare * soft_step(STRAIGHT, (stretch[last].at - stretch[0].at).length() / length);
    let point = |(index, point): (usize, &StrokePoint)| {
        let along = index as f32 / last as f32;
        let from_root = if is_forward { along } else { 1.0 - along };
        StrokePoint {
            at: point.at + outward * (flare * (from_root * (0.4 + 0.6 * from_root) - ROOT)),
            width: Lanes::min(point.width, STOUTEST * length * 4.0 * along * (1.0 - along)),
        }
    };
    stretch.iter().enumerate().map(point).collect()
}

//! From a skeleton to long strokes. Where lines cross, each runs straight on.

use alloc::collections::BTreeMap;
use alloc::{vec, vec::Vec};

use engrave_core::Plane;
use engrave_core::simd::Lanes;
use engrave_hatch::Point;

use super::thinning::Skeleton;

/// A branch with a free end is only a corner of its mark if it is shorter than this many widths of that mark.
const SPUR: f32 = 1.1;
/// Two forks are one crossing if they are closer than this many widths.
const CROSSING: f32 = 1.9;
/// The way that a branch leaves a fork is judged over this many cells, besides its mark's width.
const HEADING: usize = 6;
/// Two branches are one stroke unless they turn by more than the angle of this cosine. Two that are alone always are.
const STRAIGHT: f32 = 0.3;
/// A point is centred on the ink within up to this many cells of it.
const WIDEST_CENTRED: f32 = 9.0;
/// How often each point is averaged with its neighbours, which takes out the steps of the cells.
const SMOOTHING: usize = 8;

/// An end of a branch: twice the branch's number, and one more for its last cell.
type End = usize;

/// The strokes of the skeleton of some `ink`, in its columns and rows.
pub(super) fn trace(skeleton: &Skeleton, ink: &Plane) -> Vec<Vec<Point>> {
    let is_fork = |cell: usize| skeleton.neighbours(cell).count() > 2;
    let mut crossings = BTreeMap::new();
    let mut branches = branches(skeleton);
    branches.retain(|cells| {
        let ends = [cells[0], cells[cells.len() - 1]];
        let widths =
            cells.len() as f32 / Lanes::max(skeleton.width(ends[0]), skeleton.width(ends[1]));
        match ends.map(is_fork) {
            [true, true] if widths < CROSSING => {
                let [first, second] = ends.map(|fork| crossing_of(&crossings, fork));
                crossings.extend((first != second).then_some((first, second)));
                false
            }
            [first, second] => first == second || widths >= SPUR,
        }
    });
    let mut meeting = BTreeMap::<usize, Vec<End>>::new();
    for (number, cells) in branches.iter().enumerate() {
        for (end, cell) in [(2 * number, cells[0]), (2 * number + 1, cells[cells.len() - 1])] {
            meeting.entry(crossing_of(&crossings, cell)).or_default().push(end);
        }
    }
    let mut partners = vec![None; 2 * branches.len()];
    for ends in meeting.values() {
        pair_off(ends, &|end| heading(skeleton, &branches[end / 2], end), &mut partners);
    }
    let mut is_drawn = vec![false; branches.len()];
    let mut strokes = Vec::new();
    // Strokes that have a free end come first. What is left is rings.
    let free_ends = (0..partners.len()).filter(|&end| partners[end].is_none());
    for start in free_ends.chain(0..partners.len()) {
        let mut points = Vec::new();
        let mut next = Some(start);
        while let Some(end) = next.filter(|end| !core::mem::replace(&mut is_drawn[end / 2], true)) {
            let from = points.len();
            points.extend(branches[end / 2].iter().map(|&cell| centred(skeleton, ink, cell)));
            if end % 2 == 1 {
                points[from..].reverse();
            }
            next = partners[end ^ 1];
        }
        if !points.is_empty() {
            points.extend(next.map(|_| points[0]));
            strokes.push(smoothed(points));
        }
    }
    strokes
}

/// The fork that stands for all those of one crossing.
fn crossing_of(crossings: &BTreeMap<usize, usize>, mut fork: usize) -> usize {
    while let Some(&next) = crossings.get(&fork) {
        fork = next;
    }
    fork
}

/// The cells of each stretch between two forks or ends, and of each ring. A lone cell is a stretch of two.
fn branches(skeleton: &Skeleton) -> Vec<Vec<usize>> {
    let is_plain = |cell: usize| skeleton.neighbours(cell).count() == 2;
    let mut is_walked = vec![false; skeleton.len()];
    let mut branches = Vec::new();
    let nodes = skeleton.cells().filter(|&cell| !is_plain(cell));
    for start in nodes.chain(skeleton.cells().filter(|&cell| is_plain(cell))) {
        if core::mem::replace(&mut is_walked[start], true) {
            continue;
        }
        if skeleton.neighbours(start).next().is_none() {
            branches.push(vec![start, start + 1]);
        }
        for mut cell in skeleton.neighbours(start) {
            if is_walked[cell] {
                continue;
            }
            let mut cells = vec![start, cell];
            while is_plain(cell) && !core::mem::replace(&mut is_walked[cell], true) {
                let before = cells[cells.len() - 2];
                cell = skeleton.neighbours(cell).find(|&next| next != before).unwrap_or(start);
                cells.push(cell);
            }
            branches.push(cells);
        }
    }
    branches
}

/// The unit vector along which a branch leaves one of its ends.
fn heading(skeleton: &Skeleton, cells: &[usize], end: End) -> Point {
    let last = cells.len() - 1;
    let from_end = |steps: usize| {
        cells[if end.is_multiple_of(2) { steps.min(last) } else { last.saturating_sub(steps) }]
    };
    let reach = HEADING + skeleton.width(from_end(0)) as usize;
    (skeleton.place(from_end(reach)) - skeleton.place(from_end(0))).unit()
}

/// Pairs the ends that meet at one place, the straightest first.
fn pair_off(ends: &[End], heading: &dyn Fn(End) -> Point, partners: &mut [Option<End>]) {
    /// More ends than this meet only in a blot, and are left apart.
    const MOST: usize = 8;
    let least = if ends.len() == 2 { f32::MIN } else { STRAIGHT };
    let ends = &ends[..ends.len().min(MOST)];
    loop {
        let free = || ends.iter().copied().filter(|&end| partners[end].is_none());
        let pairs = free().flat_map(|first| {
            free().filter(move |&second| second > first).map(move |second| (first, second))
        });
        let straightest = pairs
            .map(|(first, second)| (-heading(first).dot(heading(second)), first, second))
            .max_by(|a, b| a.0.total_cmp(&b.0));
        let Some((_, first, second)) = straightest.filter(|pair| pair.0 > least) else { return };
        partners[first] = Some(second);
        partners[second] = Some(first);
    }
}

/// A cell's place, moved to the centre of the ink round it if its mark is thin. A shallow line would otherwise rise in steps.
fn centred(skeleton: &Skeleton, ink: &Plane, cell: usize) -> Point {
    let place = skeleton.place(cell);
    let reach = 0.5 * skeleton.width(cell) + 2.0;
    if reach > WIDEST_CENTRED {
        return place;
    }
    let span = |middle: f32, cells: usize| {
        (middle - reach) as usize..((middle + reach) as usize + 1).min(cells)
    };
    let mut moment = Point::ZERO;
    let mut mass = 1e-6;
    for y in span(place.y, ink.height()) {
        for x in span(place.x, ink.width()) {
            let offset = Point::new(x as f32, y as f32) - place;
            let weight =
                ink.at(x, y).clamped(0.0, 1.0) * (reach - offset.length()).clamped(0.0, 1.0);
            moment += offset * weight;
            mass += weight;
        }
    }
    place + moment.unit() * Lanes::min(moment.length() / mass, 1.0)
}

fn smoothed(mut points: Vec<Point>) -> Vec<Point> {
    points.dedup();
    crate::polyline::smooth(&mut points, SMOOTHING, Point::lerp);
    points
}

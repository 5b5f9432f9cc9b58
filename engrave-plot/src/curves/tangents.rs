//! The direction of the curve that a run of vertices follows.
//!
//! One edge is too short to tell it, since its ends are rounded. So each tangent is that of a circle through
//! vertices that lie as far off as the curve's bend allows.

use alloc::vec::Vec;

use kurbo::{Point, Vec2};

/// The most edges in the arm that a tangent is measured over.
const LONGEST_ARM: usize = 16;
/// How far the vertices of an arm may lie from its chord, in tolerances.
const ARM_SAG: f64 = 0.5;
/// An edge that is this many times the arm on the other side of a vertex is straight, and the curve leaves along it.
const STRAIGHT_RATIO: f64 = 4.0;

/// The unit tangent at each vertex of a run between two corners. A loop has no corner, and ends on its first vertex.
pub(super) fn of_run(run: &[Point], is_loop: bool, tolerance: f64) -> Vec<Vec2> {
    let walker = Walker { run, is_loop, sag: ARM_SAG * tolerance };
    let last = run.len() - 1;
    let tangent = |index: usize| match index {
        0 if !is_loop => walker.leaving(0, 1),
        _ if index == last && !is_loop => -walker.leaving(last as isize, -1),
        _ => walker.through(index as isize),
    };
    (0..=last).map(tangent).collect()
}

/// Reads a run in either direction. A `way` is 1 for forward, and −1 for back.
struct Walker<'a> {
    run: &'a [Point],
    is_loop: bool,
    sag: f64,
}

impl Walker<'_> {
    fn at(&self, index: isize) -> Point {
        let edges = self.run.len() as isize - 1;
        let is_within = (0..=edges).contains(&index);
        self.run[if is_within { index } else { index.rem_euclid(edges) } as usize]
    }

    /// How many edges an arm may take from a vertex.
    fn room(&self, index: isize, way: isize) -> isize {
        let edges = self.run.len() as isize - 1;
        match (self.is_loop, way) {
            (true, _) => (edges / 3).max(1),
            (false, 1) => edges - index,
            (false, _) => index,
        }
    }

    /// The farthest vertex, up to `room` edges off, to which the run is nearly straight.
    fn arm(&self, index: isize, way: isize, room: isize) -> isize {
        let origin = self.at(index);
        let is_straight = |edges: &isize| {
            let chord = self.at(index + way * edges) - origin;
            let most = self.sag * chord.hypot();
            (1..*edges).all(|step| chord.cross(self.at(index + way * step) - origin).abs() < most)
        };
        let edges = (2..=room.min(LONGEST_ARM as isize)).take_while(is_straight).last();
        index + way * edges.unwrap_or(1)
    }

    /// The tangent at a vertex that has the curve on both sides.
    fn through(&self, index: isize) -> Vec2 {
        let origin = self.at(index);
        let ends = [-1, 1].map(|way| self.at(self.arm(index, way, self.room(index, way))));
        let [arriving, leaving] = [origin - ends[0], ends[1] - origin];
        let edges =
            [(origin - self.at(index - 1), leaving), (self.at(index + 1) - origin, arriving)];
        let straight = edges.iter().find(|(edge, arm)| edge.hypot() > STRAIGHT_RATIO * arm.hypot());
        unit(match straight {
            Some(&(edge, _)) => edge,
            None => arriving * leaving.hypot2() + leaving * arriving.hypot2(),
        })
    }

    /// The direction in which the curve leaves a corner.
    fn leaving(&self, index: isize, way: isize) -> Vec2 {
        let origin = self.at(index);
        let room = self.room(index, way);
        let middle = self.arm(index, way, room / 2);
        let near = self.at(middle) - origin;
        if room < 2 {
            return unit(near);
        }
        let far = self.at(self.arm(middle, way, self.room(middle, way))) - origin;
        let edge = self.at(index + way) - origin;
        if edge.hypot() > STRAIGHT_RATIO * (far - edge).hypot() {
            return unit(edge);
        }
        unit(near * far.hypot2() - far * near.hypot2())
    }
}

/// A vector at a length of 1, or any direction if it has none.
fn unit(vector: Vec2) -> Vec2 {
    if vector == Vec2::ZERO { Vec2::new(1.0, 0.0) } else { vector.normalize() }
}

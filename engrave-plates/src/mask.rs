//! Shapes made ready to cut lines.
//!
//! Nearly all the work of cutting is in ruling out edges, so a bounding box is one integer, and
//! two are compared with one addition.

use alloc::vec::Vec;
use core::ops::Range;

use engrave_core::simd::{Lanes, ROUNDER};
use engrave_ribbon::Point;

use crate::line::{Line, Span};
use crate::maths::{mix, p};
use crate::scene::WINDOW;
use crate::shape::Shape;

/// The top bit of each of four lanes.
const CARRIES: u64 = 0x8000_8000_8000_8000;
/// The most that a lane holds.
const FULL: u64 = 0x7fff;
/// Edges are ruled out this many at a time.
const GROUP: usize = 8;

/// A box in sixteenths of a plate unit, never too small: its least `x` and `y`, and how far its
/// greatest are from [`FULL`].
#[derive(Clone, Copy, Debug)]
pub(crate) struct Bounds(u64);

impl Bounds {
    pub(crate) const EMPTY: Self = Self(!CARRIES);

    #[inline(always)]
    pub(crate) fn at(at: Point) -> Self {
        let lane = |value: f32| {
            u64::from((value.within(-800.0, 1200.0) * 16.0 + (ROUNDER + 12_816.0)).to_bits()) & FULL
        };
        let both = lane(at.x) | lane(at.y) << 16;
        Self((both - 0x1_0001) | (0x7ffe_7ffe - both) << 32)
    }

    /// The lesser of each lane.
    #[inline(always)]
    pub(crate) fn union(self, other: Self) -> Self {
        let is_greater = ((self.0 | CARRIES) - other.0) & CARRIES;
        Self(self.0 ^ ((self.0 ^ other.0) & (is_greater - (is_greater >> 15))))
    }

    #[inline(always)]
    pub(crate) fn meets(self, other: Self) -> bool {
        (self.0 + other.0.rotate_left(32)) & CARRIES == 0
    }

    pub(crate) fn holds(self, other: Self) -> bool {
        self.union(other).0 == self.0
    }
}

#[derive(Clone, Copy, Debug)]
struct Edge {
    bounds: Bounds,
    from: Point,
    to: Point,
}

/// A polygon, filled by the nonzero rule.
#[derive(Clone, Debug)]
pub(crate) struct Mask {
    pub(crate) bounds: Bounds,
    edges: Vec<Edge>,
    groups: Vec<Bounds>,
}

impl Mask {
    pub(crate) fn new(shape: &Shape) -> Self {
        let mut mask = Self {
            bounds: Bounds::EMPTY,
            edges: Vec::with_capacity(shape.0.len()),
            groups: Vec::new(),
        };
        let mut from = shape.0.last().copied().unwrap_or_default();
        for corners in shape.0.chunks(GROUP) {
            let mut group = Bounds::EMPTY;
            for &to in corners {
                let bounds = Bounds::at(from).union(Bounds::at(to));
                mask.edges.push(Edge { bounds, from, to });
                (from, group) = (to, group.union(bounds));
            }
            mask.groups.push(group);
            mask.bounds = mask.bounds.union(group);
        }
        mask
    }

    /// A corner that is in the picture, but not in `other`.
    pub(crate) fn stray(&self, other: &Self) -> Option<Point> {
        self.edges.iter().map(|edge| edge.to).find(|&at| WINDOW.contains(at) && !other.contains(at))
    }

    pub(crate) fn shape(&self) -> Shape {
        Shape(self.edges.iter().map(|edge| edge.to).collect())
    }

    #[inline(always)]
    fn edges_in(&self, bounds: Bounds, mut visit: impl FnMut(&Edge)) {
        let mut rest = &self.edges[..];
        for group in &self.groups {
            let (edges, after) = rest.split_at_checked(GROUP).unwrap_or((rest, &[]));
            rest = after;
            if group.meets(bounds) {
                for edge in edges {
                    if edge.bounds.meets(bounds) {
                        visit(edge);
                    }
                }
            }
        }
    }

    pub(crate) fn contains(&self, at: Point) -> bool {
        let (spot, mut winding) = (Bounds::at(at), 0);
        if spot.meets(self.bounds) {
            self.edges_in(
                spot.union(Bounds::at(p(f32::MAX, at.y))),
                #[inline(always)]
                |&Edge { from, to, .. }| {
                    let is_down = to.y > at.y;
                    if (from.y > at.y) != is_down && ((to - from).cross(at - from) > 0.0) == is_down
                    {
                        winding += if is_down { 1 } else { -1 };
                    }
                },
            );
        }
        winding != 0
    }
}

/// Finds where one line after another is inside masks.
#[derive(Debug, Default)]
pub(crate) struct Probe {
    /// Round each step of the line.
    steps: Vec<Bounds>,
    /// Round each group of those.
    groups: Vec<Bounds>,
    /// The distance along the line, and the step, of each crossing.
    cuts: Vec<(f32, usize)>,
}

impl Probe {
    /// Must be called before each new line.
    pub(crate) fn reset(&mut self) {
        self.steps.clear();
    }

    /// Adds the spans of `line` that are `inside` the mask, or else outside, to `spans`, in order.
    ///
    /// Each stretch between crossings is tested at a point of its own, so a touch at a corner or
    /// along an edge cannot put the rest of the line on the wrong side.
    pub(crate) fn find(&mut self, line: &Line, mask: &Mask, inside: bool, spans: &mut Vec<Span>) {
        let samples = &line.samples[..];
        let [first, rest @ ..] = samples else { return };
        if self.steps.is_empty() {
            let mut before = Bounds::at(first.at);
            self.groups.clear();
            for samples in rest.chunks(GROUP) {
                let mut group = before;
                for sample in samples {
                    let at = Bounds::at(sample.at);
                    self.steps.push(before.union(at));
                    (before, group) = (at, group.union(at));
                }
                self.groups.push(group);
            }
        }
        // The steps from the first that comes near the mask to the last.
        let (mut near, mut steps) = (Bounds::EMPTY, Range { start: usize::MAX, end: 0 });
        for (number, group) in self.groups.iter().enumerate() {
            if !group.meets(mask.bounds) {
                continue;
            }
            for index in GROUP * number..self.steps.len().min(GROUP * (number + 1)) {
                if self.steps[index].meets(mask.bounds) {
                    (near, steps) =
                        (near.union(self.steps[index]), steps.start.min(index)..index + 1);
                }
            }
        }
        if inside && steps.is_empty() {
            return;
        }
        let Self { cuts, steps: boxes, groups } = self;
        cuts.clear();
        mask.edges_in(
            near,
            #[inline(always)]
            |edge| {
                let mut next = steps.start;
                while next < steps.end {
                    let index = next;
                    next += 1;
                    if !boxes[index].meets(edge.bounds) {
                        if !groups[index / GROUP].meets(edge.bounds) {
                            next = next.next_multiple_of(GROUP);
                        }
                        continue;
                    }
                    let (a, b, along) = (&samples[index], &samples[index + 1], edge.to - edge.from);
                    let (before, after) =
                        (along.cross(a.at - edge.from), along.cross(b.at - edge.from));
                    if (before < 0.0) != (after < 0.0) {
                        let t = before / (before - after);
                        let far = along.dot(a.at.toward(b.at, t) - edge.from);
                        if far >= -1e-3 && far <= along.dot(along) + 1e-3 {
                            insert(cuts, (mix(a.far, b.far, t), index), |cut| cut.0);
                        }
                    }
                }
            },
        );
        // Only those steps can be inside, so the rest need no test.
        let (mut start, mut step, end) = if inside {
            (samples[steps.start].far, steps.start, samples[steps.end].far)
        } else {
            (first.far, 0, line.span()[1])
        };
        cuts.push((end, 0));
        for &(cut, next) in cuts.iter() {
            if cut > start + 1e-4
                && mask.contains(line.sample(0.5 * (start + cut), &mut step).at) == inside
            {
                insert(spans, [start, cut], |span| span[0]);
            }
            (start, step) = (cut, next);
        }
    }
}

/// Adds to a short list that is kept in order.
#[inline(always)]
fn insert<T: Copy>(list: &mut Vec<T>, item: T, key: impl Fn(&T) -> f32) {
    let mut index = list.len();
    list.push(item);
    while index > 0 && key(&list[index - 1]) > key(&item) {
        list[index] = list[index - 1];
        index -= 1;
    }
    list[index] = item;
}

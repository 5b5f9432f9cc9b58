//! Laying dots in rows that follow a direction, and line up from row to row.
//!
//! The lattice grows outward from a seed. Each dot stands where the dots round it would have it, as in the position
//! fields of Jakob, Tarini, Panozzo and Sorkine-Hornung. Where rows must crowd or part, one ends or begins.

use alloc::{vec, vec::Vec};

use engrave_core::simd::Lanes;
use engrave_hatch::{Direction, Point, Rect, StreamPoint};

use super::Centrelines;
use crate::regions::{LEAST_SHARE, Region};

/// The distances between dots along a row and between rows, in pitches. Their product is about 1.
const STEP: Point = Point::new(0.85, 1.18);
/// No dot is set within this many pitches of another.
const CLOSEST: f32 = 0.68;
/// A dot is placed by those within this many pitches.
const REACH: f32 = 1.5;
/// How often each dot is moved again, once all are there.
const RELAXATIONS: usize = 3;
/// A dot's paper is no wider than this many times the way to its nearest neighbour.
const CROWDED: f32 = 1.1;
/// The end of a list of dots.
const NONE: u32 = u32::MAX;

/// Some dots, and a list of those in each square of a grid.
struct Lattice<'a> {
    direction: &'a dyn Fn(Point) -> Direction,
    pitch: f32,
    bounds: Rect,
    columns: usize,
    /// The last dot of each square.
    last: Vec<u32>,
    /// Each dot, and the one before it in its square.
    dots: Vec<(Point, u32)>,
}

/// Dots over a region, each as a line of one point.
pub(super) fn lay(
    region: &Region,
    direction: &dyn Fn(Point) -> Direction,
    pitch: f32,
) -> Centrelines {
    let mut lines = Centrelines::of_strokes();
    let Some(bounds) = region.bounds.map(|bounds| bounds.inflate(pitch)) else { return lines };
    let [columns, rows] =
        [bounds.size().x, bounds.size().y].map(|side| (side / (REACH * pitch)) as usize + 1);
    let mut lattice = Lattice {
        direction,
        pitch,
        bounds,
        columns,
        last: vec![NONE; columns * rows],
        dots: Vec::new(),
    };
    let is_wanted = |at: Point| bounds.contains(at) && region.near.at(at) > LEAST_SHARE;
    // A face is most regular if its lattice starts in its middle.
    lattice.grow(bounds.min.lerp(bounds.max, 0.5), &is_wanted);
    region.near.visit(bounds, &mut |at, _| lattice.grow(at, &is_wanted));
    for _ in 0..RELAXATIONS {
        lattice.relax();
    }
    for index in 0..lattice.dots.len() {
        let at = lattice.dots[index].0;
        let others = lattice.near(at).filter(|&other| other != at);
        let nearest = others.map(|other| (other - at).length()).fold(pitch, Lanes::min);
        lines.add_dot(StreamPoint { at, paper: Lanes::min(CROWDED * nearest, pitch) });
    }
    lines
}

impl Lattice<'_> {
    fn square(&self, at: Point) -> [usize; 2] {
        let place = (at - self.bounds.min) / (REACH * self.pitch);
        [
            (place.x as usize).min(self.columns - 1),
            (place.y as usize).min(self.last.len() / self.columns - 1),
        ]
    }

    /// The dots that were set in the nine squares round a point.
    fn near(&self, at: Point) -> impl Iterator<Item = Point> {
        let [x, y] = self.square(at);
        let columns = x.saturating_sub(1)..(x + 2).min(self.columns);
        let rows = y.saturating_sub(1)..(y + 2).min(self.last.len() / self.columns);
        let lasts = rows.flat_map(move |row| &self.last[row * self.columns..][columns.clone()]);
        let dot = |index: u32| self.dots.get(index as usize);
        lasts
            .flat_map(move |&last| {
                core::iter::successors(dot(last), move |(_, before)| dot(*before))
            })
            .map(|(at, _)| *at)
    }

    fn has_room(&self, at: Point, pitches: f32) -> bool {
        let least = pitches * self.pitch;
        self.near(at).all(|other| (other - at).dot(other - at) >= least * least)
    }

    fn add(&mut self, at: Point) {
        let [x, y] = self.square(at);
        let before =
            core::mem::replace(&mut self.last[y * self.columns + x], self.dots.len() as u32);
        self.dots.push((at, before));
    }

    /// The place near a point that best fits the dots round it.
    fn fitted(&self, at: Point) -> Point {
        let along = (self.direction)(at).vector();
        let mut shift = Point::ZERO;
        let mut total = 1e-3;
        for other in self.near(at) {
            let offset = (other - at) / self.pitch;
            let steps = Point::new(offset.dot(along) / STEP.x, offset.dot(along.left()) / STEP.y);
            let whole = Point::new(steps.x.nearest(), steps.y.nearest());
            let square = whole.dot(whole);
            if square > 0.5 && square < REACH * REACH {
                // A dot keeps to its own row most firmly.
                let weight = if whole.y == 0.0 { 2.0 } else { 1.0 / (square * square) };
                shift += (steps - whole) * weight;
                total += weight;
            }
        }
        at + (along * (shift.x * STEP.x) + along.left() * (shift.y * STEP.y)) * (self.pitch / total)
    }

    /// Spreads dots from a seed, if no dot is near that yet.
    fn grow(&mut self, seed: Point, is_wanted: &dyn Fn(Point) -> bool) {
        if !is_wanted(seed) || !self.has_room(seed, 1.0) {
            return;
        }
        let mut next = self.dots.len();
        self.add(seed);
        while let Some(&(from, _)) = self.dots.get(next) {
            let along = (self.direction)(from).vector() * self.pitch;
            for step in
                [along * STEP.x, along * -STEP.x, along.left() * STEP.y, along.left() * -STEP.y]
            {
                if is_wanted(from + step) && self.has_room(from + step, 0.5) {
                    let at = self.fitted(from + step);
                    if is_wanted(at) && self.has_room(at, CLOSEST) {
                        self.add(at);
                    }
                }
            }
            next += 1;
        }
    }

    /// Moves each dot half of the way to its best place. It moves too little to leave its list.
    fn relax(&mut self) {
        for index in 0..self.dots.len() {
            let at = self.dots[index].0;
            self.dots[index].0 = at.lerp(self.fitted(at), 0.5);
        }
    }
}

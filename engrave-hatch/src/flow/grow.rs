//! Growing lines from seeds, each kept clear of those before it.

use alloc::vec::Vec;
use core::ops::Range;

use engrave_core::options::between;
use engrave_core::simd::Lanes;
use engrave_ribbon::{Error, Point, Rect};

use super::nearest::NearestMap;
use super::occlusions::Barriers;
use super::{Direction, DirectionField};
use crate::ScalarField;

/// From one node of a line to the next, in pitches.
pub(super) const STEP: f32 = 0.5;

/// The side of a cell of the map, in the finest pitch.
const CELL: f32 = 0.5;

/// A line starts only where no other is nearer than this, in pitches.
const ROOM: f32 = 0.9;

/// A node enters the map once its line has gone this many steps on, so that a line can meet its own
/// earlier turns but never trips on itself.
const LAG: usize = 5;

/// A line that comes back to its seed within this many pitches is a ring.
const CLOSING: f32 = 0.2;

/// So many nodes at an end that lies among other lines are its tip, where it has all but tapered out.
const TIP: usize = 4;

/// A line may pass a tip at this share of the usual closest gap. Lines that converge would otherwise all stop together,
/// each against the tip of the one before, and leave a hole.
const PAST_TIP: f32 = 0.55;

/// The coarsest pitch, as a multiple of the finest.
const COARSEST: f32 = 16.0;

/// How often the last step is halved to find the mask's edge or an occlusion.
const EDGE_HALVINGS: u32 = 6;

/// What lines are laid for.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Widths {
    /// They will swell with the tone, and taper to a tip where they end among others.
    Swelling,
    /// They will keep one width to their ends, so they have no tips.
    Constant,
}

/// The numbers of a [`Streamliner`](super::Streamliner), whose setters describe them.
#[derive(Clone, Copy, Debug)]
pub(super) struct Rules {
    pub(super) finest: f32,
    pub(super) closest: f32,
    pub(super) shortest: f32,
    pub(super) sharpest: f32,
    pub(super) taper: f32,
}

impl Rules {
    pub(super) fn validate(&self) -> Result<(), Error> {
        let check = |is_valid: bool, error| if is_valid { Ok(()) } else { Err(error) };
        check(between(self.finest, 1e-12, 1e12), Error::Bounds)?;
        check(
            between(self.closest, 0.3, 0.85),
            Error::Expected("a closest gap from 0.3 to 0.85 pitches"),
        )?;
        check(
            between(self.shortest, 0.0, 20.0),
            Error::Expected("a shortest line from 0 to 20 pitches"),
        )?;
        check(
            between(self.sharpest, 1.0, 120.0),
            Error::Expected("a sharpest turn from 1 to 120 degrees"),
        )?;
        check(between(self.taper, 0.0, 100.0), Error::Expected("a taper from 0 to 100 pitches"))
    }
}

/// A point of a line.
#[derive(Clone, Copy)]
pub(super) struct Node {
    pub(super) at: Point,
    /// The unit vector along the line, from its first end toward its last.
    pub(super) heading: Point,
    pub(super) pitch: f32,
    /// Whether it is one of the [`TIP`] nodes of a finished line.
    is_tip: bool,
}

impl Node {
    /// Whether the piece of line round this node passes within `distance` of a point.
    #[inline]
    fn is_within(&self, distance: f32, of: Point) -> bool {
        let offset = of - self.at;
        let beyond = Lanes::max(offset.dot(self.heading).abs() - 0.5 * STEP * self.pitch, 0.0);
        let aside = offset.cross(self.heading);
        beyond * beyond + aside * aside < distance * distance
    }
}

/// Why a line stopped.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum End {
    /// It reached the edge of the mask or of the picture, or an occlusion.
    Edge,
    /// It crowded another line, or turned too sharply.
    Inside,
    /// It came round to its seed.
    Ring,
}

/// The nodes of one line, in the order that they grew.
pub(super) struct Line {
    /// The seed, and the nodes after it.
    ahead: Range<usize>,
    /// The nodes before the seed, going away from it.
    behind: Range<usize>,
    /// Why it stopped at its first node, and at its last.
    pub(super) ends: [End; 2],
}

impl Line {
    /// The numbers of its nodes, from one end to the other.
    pub(super) fn nodes(&self) -> impl Iterator<Item = usize> + Clone + use<> {
        self.behind.clone().rev().chain(self.ahead.clone())
    }

    pub(super) fn len(&self) -> usize {
        self.behind.end - self.ahead.start
    }
}

/// The lines so far, and all that is needed to add more.
pub(super) struct Growth<'a> {
    field: &'a DirectionField,
    pub(super) rules: Rules,
    bounds: Rect,
    pitch: &'a dyn ScalarField,
    mask: &'a dyn ScalarField,
    pub(super) barriers: Barriers<'a>,
    widths: Widths,
    /// The cosine of the sharpest turn in one step.
    least_cosine: f32,
    /// The fewest nodes in a line.
    fewest: usize,
    pub(super) nodes: Vec<Node>,
    pub(super) lines: Vec<Line>,
    pub(super) map: NearestMap,
}

impl<'a> Growth<'a> {
    pub(super) fn new(
        field: &'a DirectionField,
        rules: Rules,
        bounds: Rect,
        pitch: &'a dyn ScalarField,
        mask: &'a dyn ScalarField,
        barriers: Barriers<'a>,
        widths: Widths,
    ) -> Self {
        Self {
            field,
            rules,
            bounds,
            pitch,
            mask,
            barriers,
            widths,
            least_cosine: Point::heading(STEP * rules.sharpest).x,
            fewest: ((rules.shortest / STEP) as usize + 1).max(2),
            nodes: Vec::new(),
            lines: Vec::new(),
            map: NearestMap::new(bounds, CELL * rules.finest),
        }
    }

    /// Grows lines from `seeds`, then from beside those, and then wherever there is still room.
    pub(super) fn fill(&mut self, seeds: &[Point]) {
        seeds.iter().for_each(|&seed| self.grow(seed));
        let mut next_node = 0;
        let mut cells = 0..self.map.len();
        loop {
            while let Some(&Node { at, heading, pitch, .. }) = self.nodes.get(next_node) {
                self.grow(at + heading.left() * pitch);
                self.grow(at - heading.left() * pitch);
                next_node += 2;
            }
            let Some(seed) = cells.find_map(|cell| self.map.vacant(cell, ROOM * self.rules.finest))
            else {
                return;
            };
            self.grow(seed);
        }
    }

    #[inline]
    fn is_inside(&self, at: Point) -> bool {
        self.bounds.contains(at) && self.mask.at(at) > 0.5
    }

    /// Whether a line could run straight from one point to another, for all that the mask and the occlusions say.
    #[inline]
    pub(super) fn can_reach(&self, from: Point, to: Point) -> bool {
        self.is_inside(to) && !self.barriers.separate(from, to)
    }

    /// The field at a point, as a line at `from` sees it. What lies beyond an occlusion is another surface's.
    #[inline]
    fn direction(&self, at: Point, from: Point) -> Direction {
        match self.barriers.occlusions {
            None => self.field.at(at),
            Some(_) => self.field.at_visible(at, |cell| !self.barriers.separate(from, cell)),
        }
    }

    /// Whether the piece of line round a node passes within `distance` of a point, with no occlusion between them.
    #[inline]
    fn crowds(&self, node: &Node, distance: f32, at: Point) -> bool {
        node.is_within(distance, at) && !self.barriers.separate(node.at, at)
    }

    /// Whether a line of this pitch must end before it reaches a point.
    #[inline]
    fn is_crowded(&self, at: Point, pitch: f32) -> bool {
        let is_too_near = |number: usize| {
            let node = &self.nodes[number];
            let share = if node.is_tip { PAST_TIP } else { 1.0 };
            self.crowds(node, share * self.rules.closest * pitch, at)
        };
        // One cell is enough for lines that taper, unless its centre may lie beyond an occlusion.
        if self.widths == Widths::Swelling && self.barriers.occlusions.is_none() {
            self.map.nearest(at).is_some_and(is_too_near)
        } else {
            self.map.around(at).any(is_too_near)
        }
    }

    #[inline]
    fn pitch_at(&self, at: Point) -> f32 {
        let pitch = self.pitch.at(at);
        let finest = self.rules.finest;
        if pitch > finest { Lanes::min(pitch, COARSEST * finest) } else { finest }
    }

    /// Adds the line through a seed, if there is room for it and it is long enough.
    fn grow(&mut self, seed: Point) {
        let pitch = self.pitch_at(seed);
        if self.map.around(seed).any(|near| self.crowds(&self.nodes[near], ROOM * pitch, seed))
            || !self.is_inside(seed)
        {
            return;
        }
        let first = self.nodes.len();
        self.nodes.push(Node {
            at: seed,
            heading: self.direction(seed, seed).vector(),
            pitch,
            is_tip: false,
        });
        let (last_end, mapped_ahead) = self.follow(first, 1.0);
        let middle = self.nodes.len();
        let (first_end, mapped_behind) =
            if last_end == End::Ring { (End::Ring, 0..0) } else { self.follow(first, -1.0) };
        let line = Line {
            ahead: first..middle,
            behind: middle..self.nodes.len(),
            ends: [first_end, last_end],
        };
        if line.len() < self.fewest {
            return self.nodes.truncate(first);
        }
        for number in line
            .nodes()
            .filter(|number| !mapped_ahead.contains(number) && !mapped_behind.contains(number))
        {
            self.add_to_map(number);
        }
        for (index, number) in line.nodes().enumerate() {
            let mut to_ends = line.ends.iter().zip([index, line.len() - 1 - index]);
            self.nodes[number].is_tip = self.widths == Widths::Swelling
                && to_ends.any(|(end, steps)| *end == End::Inside && steps < TIP);
        }
        self.lines.push(line);
    }

    #[inline]
    fn add_to_map(&mut self, number: usize) {
        let Node { at, pitch, .. } = self.nodes[number];
        if self.barriers.are_near(at, pitch) {
            self.map.claim(number, at, pitch, |cell| !self.barriers.separate(at, cell));
        } else {
            self.map.claim(number, at, pitch, |_| true);
        }
    }

    /// Adds nodes forward (1) or back (−1) from the seed. Returns why it stopped, and the nodes that it mapped.
    fn follow(&mut self, seed: usize, sense: f32) -> (End, Range<usize>) {
        let start = self.nodes.len();
        let Node { mut at, heading, mut pitch, .. } = self.nodes[seed];
        let mut heading = heading * sense;
        let mut mapped = start + LAG..start + LAG;
        // No line can have more nodes than the map has cells, unless it has missed meeting itself.
        for _ in 0..self.map.len() {
            let step = STEP * pitch;
            // The midpoint method, with the last step as its guess.
            let next_heading = self.direction(at + heading * (0.5 * step), at).nearest_to(heading);
            let next = at + next_heading * step;
            let is_occluded = self.barriers.separate(at, next);
            if next_heading.dot(heading) < self.least_cosine
                || !is_occluded && self.is_crowded(next, pitch)
            {
                break;
            }
            heading = next_heading;
            if is_occluded || !self.is_inside(next) {
                let edge = self.edge_between(at, next);
                self.nodes.extend((edge != at).then_some(Node {
                    at: edge,
                    heading: heading * sense,
                    pitch,
                    is_tip: false,
                }));
                return (End::Edge, mapped);
            }
            (at, pitch) = (next, self.pitch_at(next));
            self.nodes.push(Node { at, heading: heading * sense, pitch, is_tip: false });
            if sense > 0.0 && self.nodes.len() > start + LAG && self.close_ring(seed) {
                return (End::Ring, mapped);
            }
            // A line that may yet be left out for being short stays off the map.
            while mapped.end + LAG < self.nodes.len() && self.nodes.len() - seed >= self.fewest {
                self.add_to_map(mapped.end);
                mapped.end += 1;
            }
        }
        (End::Inside, mapped)
    }

    /// If the next step would pass the seed closely, spreads the miss over the whole line and returns `true`.
    #[inline]
    fn close_ring(&mut self, seed: usize) -> bool {
        let ring = &mut self.nodes[seed..];
        let (first, last) = (ring[0], ring[ring.len() - 1]);
        let offset = first.at - last.at;
        let tangent = (first.heading + last.heading) * 0.5;
        let (ahead, aside) = (offset.dot(tangent), tangent.cross(offset));
        let is_closing =
            ahead < 1.5 * STEP * last.pitch && ahead > 0.0 && aside.abs() < CLOSING * last.pitch;
        if !is_closing || first.heading.dot(last.heading) < 0.5 {
            return false;
        }
        let share = aside / ring.len() as f32;
        for (index, node) in ring.iter_mut().enumerate() {
            node.at -= node.heading.left() * (share * index as f32);
        }
        true
    }

    /// The last point that a line can reach, on its way from a point inside to one that it cannot.
    fn edge_between(&self, mut inside: Point, mut outside: Point) -> Point {
        for _ in 0..EDGE_HALVINGS {
            let middle = inside.lerp(outside, 0.5);
            *if self.can_reach(inside, middle) { &mut inside } else { &mut outside } = middle;
        }
        inside
    }
}

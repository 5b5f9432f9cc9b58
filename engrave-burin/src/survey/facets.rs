//! The planes of a building, and the way that each is hatched.

use alloc::{vec, vec::Vec};

use engrave_core::simd::Lanes;
use engrave_hatch::{Direction, Point, Rect};

use super::Survey;
use crate::grids::{Coarse, Grids};
use crate::regions::LEAST_SHARE;

/// The label of a cell that is in no facet.
const OUTSIDE: u32 = u32::MAX;
/// The directions of edges are counted in so many bins. The first is level, and the middle one is upright.
const BINS: usize = 24;
/// An edge belongs to a pencil if the cosine of twice the angle between them is over this.
const IN_PENCIL: f32 = 0.85;
/// The lines of a pencil are closer or wider than at its middle by no more than this share.
const MOST_CONVERGENCE: f32 = 0.25;
/// Edges that lie within this many pitches of one another say little of a vanishing point.
const LEAST_SPREAD: f32 = 6.0;

/// Straight lines that meet at one point, or are parallel.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Pencil {
    /// A point, and the unit vector along the line through it.
    pub(crate) origin: Point,
    pub(crate) along: Point,
    /// The share by which the lines part, for each unit of the page along them.
    pub(crate) divergence: f32,
}

/// A region's facets.
#[derive(Debug)]
pub(crate) struct Facets {
    grids: Grids,
    /// The facet of each coarse cell.
    labels: Vec<u32>,
    /// The lines of each facet.
    pub(crate) pencils: Vec<Pencil>,
}

/// A straight edge that passes through one cell.
#[derive(Clone, Copy)]
struct Edge {
    at: Point,
    direction: Direction,
    weight: f32,
}

impl Facets {
    /// Divides the cells that have some of a region `near` them.
    pub(crate) fn new(survey: &Survey, near: &Coarse) -> Self {
        let grids = survey.scene.grids;
        let (mut labels, count) = survey.land.segments.as_ref().map_or_else(
            || (vec![0; near.values().len()], 1),
            |segments| (segments.labels.clone(), segments.count),
        );
        for (label, &near) in labels.iter_mut().zip(near.values()) {
            if near <= LEAST_SHARE {
                *label = OUTSIDE;
            }
        }
        let (grain, _) = survey.grain.blurred(1.2);
        let mut edges = vec![Vec::new(); count];
        near.visit(grids.page(), &mut |at, index| {
            let direction = grain.of_cell(index);
            if let Some(edges) = edges.get_mut(labels[index] as usize) {
                let weight = direction.strength() * direction.strength();
                edges.push(Edge { at, direction: direction.normalised(), weight });
            }
        });
        let all: Vec<Edge> = edges.concat();
        let upright = Pencil::fitted(&all, Direction::degrees(90.0), grids.pitch);
        let pencils = edges.iter().map(|edges| wall(edges, upright, grids.pitch)).collect();
        Self { grids, pencils, labels }
    }

    /// The number of the facet at a point. Past the page, its edge repeats.
    #[inline]
    pub(crate) fn at(&self, at: Point) -> Option<usize> {
        let label = self.labels[self.cell(at)];
        (label != OUTSIDE).then_some(label as usize)
    }

    /// The index of the coarse cell that is nearest to a point.
    #[inline]
    pub(crate) fn cell(&self, at: Point) -> usize {
        let [columns, rows] = self.grids.coarse();
        let along =
            |share: f32, cells: usize| ((share * cells as f32) as u32 as usize).min(cells - 1);
        along(at.y / self.grids.size.y, rows) * columns + along(at.x / self.grids.size.x, columns)
    }
}

/// How much edge runs in each bin's direction.
fn votes(edges: &[Edge]) -> [(Direction, f32); BINS] {
    core::array::from_fn(|bin| {
        let direction = Direction::degrees(180.0 * bin as f32 / BINS as f32);
        let agreement = |edge: &Edge| {
            Lanes::max(edge.direction.doubled().dot(direction.doubled()) - IN_PENCIL, 0.0)
        };
        (direction, edges.iter().map(|edge| edge.weight * agreement(edge)).sum())
    })
}

fn winner(votes: impl Iterator<Item = (Direction, f32)>) -> (Direction, f32) {
    votes.fold((Direction::NONE, 0.0), |best, next| if next.1 > best.1 { next } else { best })
}

/// A wall is hatched upright, unless its courses are far plainer. A roof has no uprights, and is hatched along its eaves.
fn wall(edges: &[Edge], upright: Pencil, pitch: f32) -> Pencil {
    let votes = votes(edges);
    let uprights = winner(votes[BINS / 2 - 1..][..3].iter().copied()).1;
    // The rakes of a gable are steep, and count for less than eaves and sills.
    let weighted =
        votes.map(|(direction, vote)| (direction, vote * (0.55 + 0.45 * direction.doubled().x)));
    let (course, courses) = winner(weighted.into_iter());
    if 1.5 * uprights >= courses { upright } else { Pencil::fitted(edges, course, pitch) }
}

impl Pencil {
    /// The pencil that best fits those of some edges that run near a direction, by least squares.
    fn fitted(edges: &[Edge], guess: Direction, pitch: f32) -> Self {
        let own = || {
            edges.iter().filter(|edge| edge.direction.doubled().dot(guess.doubled()) > IN_PENCIL)
        };
        let total = own().map(|edge| edge.weight).sum::<f32>() + 1e-6;
        let mean =
            own().map(|edge| edge.direction * edge.weight).sum::<Direction>() * (1.0 / total);
        let along = (mean + guess * 0.01).vector();
        let origin = own().fold(Point::ZERO, |sum, edge| sum + edge.at * (edge.weight / total));
        let mut covariance = 0.0;
        let mut variance = total * (LEAST_SPREAD * pitch) * (LEAST_SPREAD * pitch);
        for edge in own() {
            let aside = (edge.at - origin).dot(along.left());
            covariance += edge.weight * aside * edge.direction.nearest_to(along).dot(along.left());
            variance += edge.weight * aside * aside;
        }
        let corners = Rect::around(edges.iter().map(|edge| edge.at)).corners();
        let reach =
            corners.iter().map(|&at| (at - origin).dot(along).abs()).fold(pitch, Lanes::max);
        let most = MOST_CONVERGENCE / reach;
        Self { origin, along, divergence: (covariance / variance).clamped(-most, most) }
    }
}

//! The lens under a pointer, its trail, and the ring from a tap. Lengths are in cell widths.

use core::ops::Range;

use engrave_core::Plane;
use engrave_core::easing::smoothstep;
use engrave_core::simd::Lanes;

use crate::Grid;

/// The seconds in which a cell cools from full heat to none.
const FADE: f32 = 0.4;
/// The lens's radius, as a share of the picture's shorter side.
const RADIUS: f32 = 0.2;
/// The least and the greatest radius: its soft rim must span cells, and it must stay a lens.
const RADIUS_LIMITS: Range<f32> = 8.0..22.0;
/// The share of the radius within which heat is full.
const CORE: f32 = 0.35;
/// The seconds that a ring takes to grow as wide as the picture's diagonal.
const RING_LIFE: f32 = 1.3;
/// From the crest of a ring to its cold sides, as a share of the lens's radius.
const RING_WIDTH: f32 = 0.6;

pub(crate) fn distance(a: [f32; 2], b: [f32; 2]) -> f32 {
    let (x, y) = (a[0] - b[0], a[1] - b[1]);
    (x * x + y * y).sqrt()
}

/// How hot each cell is, from 0 to 1.
#[derive(Clone, Debug)]
pub(crate) struct Heat {
    grid: Grid,
    trail: Plane,
    radius: f32,
    pointer: Option<[f32; 2]>,
    /// The centre and the age of the ring from a tap.
    ring: Option<([f32; 2], f32)>,
    /// How fast a ring grows, in cell widths a second.
    speed: f32,
}

impl Heat {
    pub(crate) fn new(grid: Grid) -> Self {
        let [width, height] = grid.extent();
        Self {
            grid,
            trail: Plane::new(grid.columns, grid.rows),
            radius: (RADIUS * width.min(height)).clamped(RADIUS_LIMITS.start, RADIUS_LIMITS.end),
            pointer: None,
            ring: None,
            speed: distance([0.0; 2], [width, height]) / RING_LIFE,
        }
    }

    /// Heats all that the lens sweeps on its straight way here, however far that is.
    pub(crate) fn point(&mut self, to: Option<[f32; 2]>) {
        let from = core::mem::replace(&mut self.pointer, to);
        let Some(to) = to else { return };
        let from = from.unwrap_or(to);
        let way = [to[0] - from[0], to[1] - from[1]];
        let squared = (way[0] * way[0] + way[1] * way[1]).max(1e-6);
        let reached = |axis: usize, cell: f32, cells: usize| {
            let (low, high) = (from[axis].min(to[axis]), from[axis].max(to[axis]));
            ((low - self.radius) / cell) as usize
                ..cells.min(((high + self.radius) / cell + 1.0) as usize)
        };
        let columns = reached(0, 1.0, self.grid.columns);
        for row in reached(1, self.grid.cell, self.grid.rows) {
            for column in columns.clone() {
                let at = self.grid.centre(column, row);
                let along = ((at[0] - from[0]) * way[0] + (at[1] - from[1]) * way[1]) / squared;
                let along = along.clamped(0.0, 1.0);
                let heat = self.under(at, [from[0] + way[0] * along, from[1] + way[1] * along]);
                let cell = &mut self.trail.row_mut(row)[column];
                *cell = cell.max(heat);
            }
        }
    }

    pub(crate) fn tap(&mut self, at: [f32; 2]) {
        self.ring = Some((at, 0.0));
    }

    pub(crate) fn clear(&mut self) {
        self.pointer = None;
        self.ring = None;
        self.trail.values_mut().fill(0.0);
    }

    /// Lets time pass, and returns whether more would change anything.
    pub(crate) fn cool(&mut self, seconds: f32) -> bool {
        self.ring =
            self.ring.map(|(at, age)| (at, age + seconds)).filter(|ring| ring.1 < RING_LIFE);
        let mut is_cooling = self.ring.is_some();
        for row in 0..self.grid.rows {
            for column in 0..self.grid.columns {
                let heat = self.trail.at(column, row);
                if heat > 0.0 {
                    let at = self.grid.centre(column, row);
                    let held = self.pointer.map_or(0.0, |pointer| self.under(at, pointer));
                    let heat = (heat - seconds / FADE).max(held);
                    is_cooling |= heat > held;
                    self.trail.row_mut(row)[column] = heat;
                }
            }
        }
        is_cooling
    }

    #[inline]
    pub(crate) fn at(&self, column: usize, row: usize) -> f32 {
        let trail = self.trail.at(column, row);
        let Some((centre, age)) = self.ring else { return trail };
        let width = RING_WIDTH * self.radius;
        // It starts and ends a width out of sight, so it neither pops up nor stops short.
        let crest = (-width).lerp(self.speed * RING_LIFE + width, age / RING_LIFE);
        let off = (distance(self.grid.centre(column, row), centre) - crest).abs();
        trail.max(smoothstep(width, 0.0, off))
    }

    fn under(&self, at: [f32; 2], lens: [f32; 2]) -> f32 {
        smoothstep(self.radius, CORE * self.radius, distance(at, lens))
    }
}

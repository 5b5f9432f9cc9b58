//! Ruled skies, with clouds worked into the ruling, and smoke.

use alloc::{vec, vec::Vec};

use engrave_core::simd::Lanes;

use crate::{Plane, Point, Scene, Shape, ease, grain, mix, p, rect, turn, wave};

/// The side of a cell of the sky's tone, in plate units: about the finest that lines can carry.
const CELL: f32 = 2.0;
const COLUMNS: usize = 202;
const ROWS: usize = 152;

/// A heap of cloud: the middle of its base, half its width, and its height.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Cloud(pub Point, pub f32, pub f32);

/// The sky's tone, cell by cell.
struct Wash(Vec<f32>);

impl Wash {
    fn at(&self, at: Point) -> f32 {
        let (x, y) = (at.x.within(0.0, 400.0) / CELL, at.y.within(0.0, 300.0) / CELL);
        let (column, row) = (x as usize, y as usize);
        let (cell, u) = (&self.0[row * COLUMNS + column..], x - column as f32);
        mix(mix(cell[0], cell[1], u), mix(cell[COLUMNS], cell[COLUMNS + 1], u), y - row as f32)
    }

    /// One billow: crisp and bright toward the light, and melting into shade below.
    fn billow(&mut self, centre: Point, radius: f32, base: f32, shade: f32) {
        let cells = |middle: f32, reach: f32, most: usize| ((middle - reach) / CELL) as usize..(((middle + reach) / CELL + 2.0) as usize).min(most);
        for row in cells(centre.y, radius, ROWS) {
            let y = row as f32 * CELL;
            let above = ease(base + 2.0, base - 5.0, y);
            for column in cells(centre.x, 1.3 * radius, COLUMNS) {
                let from = p((column as f32 * CELL - centre.x) / 1.3, y - centre.y) * (1.0 / radius);
                let inside = (1.0 - from.length()) * radius;
                if inside > 0.0 {
                    let away = 0.45 * from.x + 0.9 * from.y;
                    let cover = (inside / mix(1.2, 0.4 * radius, away.within(0.0, 1.0))).lesser(1.0);
                    let cell = &mut self.0[row * COLUMNS + column];
                    *cell = mix(*cell, (shade + 0.3 * away).greater(0.0), cover * above);
                }
            }
        }
    }
}

impl Scene {
    /// A ruled sky down to `horizon`, whose tone goes from `zenith` to `low`, with heaps of cloud.
    pub fn sky(&mut self, horizon: f32, [zenith, low]: [f32; 2], clouds: &[Cloud]) {
        let mut wash = Wash(vec![0.0; COLUMNS * ROWS]);
        let drift = self.random(0.0, 50.0);
        for (row, cells) in wash.0.chunks_exact_mut(COLUMNS).enumerate() {
            let down = row as f32 * CELL / horizon;
            if down > 1.1 {
                break;
            }
            // Streaks of high cloud, which flatten toward the horizon.
            let streak = |column: usize| grain(column as f32 / 55.0 + drift + down, 4.0 * down + 7.0 * down * down);
            let (mut left, mut right) = (0.0, streak(0));
            for (column, cell) in cells.iter_mut().enumerate() {
                if column % 8 == 0 {
                    (left, right) = (right, streak(column + 8));
                }
                *cell = mix(zenith, low, down) + (0.08 + 0.14 * down) * mix(left, right, (column % 8) as f32 / 8.0);
            }
        }
        for &Cloud(base, reach, height) in clouds {
            let count = (reach.within(0.0, 400.0) * 0.55) as usize;
            for billow in 0..count {
                // From the crown down, so that each stands before the shade of those above it.
                let (level, across) = (1.0 - billow as f32 / count as f32, self.random(-1.0, 1.0));
                let spread = across * (1.0 - 0.8 * level);
                let radius = (height * self.random(0.13, 0.3) * (1.0 - 0.5 * spread.abs())).lesser(60.0);
                let centre = base + p(reach * spread, -0.8 * height * level * (1.0 - 0.25 * across * across));
                let shade = 0.24 * (1.0 - level) * (1.0 - level) + 0.1 * across + 0.13;
                wash.billow(centre, radius, base.y, shade);
 for bud in 0..4 {
                    let way = turn(0.5 + 0.13 * bud as f32 + self.random(0.0, 0.1));
                    let size = self.random(0.3, 0.5);
                    wash.billow(centre + p(1.2 * way.x, way.y) * (0.8 * radius), size * radius, base.y, shade - 0.16);
                }
                
            }
        }
        self.on(Plane::Page);
        self.part(&rect([0.0, 400.0], [0.0, horizon]))
            .bent(&|at| 0.5 * wave(at.x / 170.0 + at.y / 90.0))
            .outline(0.0)
            .gap(0.8)
            .pitch(0.92)
            .step(0.8)
            .shade(&|at, _| wash.at(at));
    }

    /// One ball of smoke or steam whose own colour is `dark`. `roll` turns its lobes, in turns.
    pub fn puff(&mut self, centre: Point, radius: f32, roll: f32, dark: f32) {
        if radius < self.burin.hairline {
            return;
        }
        let edge = Shape::traced(42, &|t| {
            let lobes = 0.8 + 0.17 * wave(3.5 * t).abs() + 0.07 * wave(2.0 * t + roll);
            centre + turn(t + roll) * (radius * lobes)
        });
        self.part(&edge).outline(0.45).pitch(0.85).step(1.6).round(dark - 0.25);
    }
}

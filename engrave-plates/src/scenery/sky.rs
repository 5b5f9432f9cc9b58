//! Ruled skies, with clouds worked into the ruling, and smoke.

use alloc::{vec, vec::Vec};

use engrave_core::simd::Lanes;

use crate::{Plane, Point, Scene, Shape, ease, grain, mix, p, rect, turn, wave};

/// The side of a cell of the sky, in plate units: about the finest that lines can carry.
const CELL: f32 = 2.0;
const COLUMNS: usize = 202;
const ROWS: usize = 152;
/// How much wider than high a billow is.
const STRETCH: f32 = 1.25;

/// A heap of cloud: the middle of its base, half its width, and its height.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Cloud(pub Point, pub f32, pub f32);

/// For each cell of the sky, its tone as `x`, and as `y` how far its lines bow upward.
struct ToneGrid(Vec<Point>);

impl ToneGrid {
    fn at(&self, at: Point) -> Point {
        let (x, y) = (at.x.clamped(0.0, 400.0) / CELL, at.y.clamped(0.0, 300.0) / CELL);
        let (column, row) = (x as usize, y as usize);
        let cell = &self.0[row * COLUMNS + column..];
        let u = x - column as f32;
        cell[0].lerp(cell[1], u).lerp(cell[COLUMNS].lerp(cell[COLUMNS + 1], u), y - row as f32)
    }

    /// One billow, with a scalloped edge: crisp and bright toward the light, and melting into
    /// shade below.
    fn billow(&mut self, centre: Point, radius: f32, base: f32, shade: f32) {
        let cells = |middle: f32, reach: f32, most: usize| {
            ((middle - reach) / CELL) as usize..(((middle + reach) / CELL + 2.0) as usize).min(most)
        };
        for row in cells(centre.y, radius, ROWS) {
            let y = row as f32 * CELL;
            let above = ease(base + 5.0, base - 7.0, y);
            for column in cells(centre.x, STRETCH * radius, COLUMNS) {
                let from =
                    p((column as f32 * CELL - centre.x) / STRETCH, y - centre.y) * (1.0 / radius);
                let out = from.length();
                if out >= 1.0 {
                    continue;
                }
                let scallop = wave(1.1 * (from.x - from.y) + 0.37 * centre.x).abs();
                let away = 0.5 * from.x + 0.85 * from.y;
                let softness = mix(1.0, 0.3 * radius, away.clamped(0.0, 1.0));
                let cover = ((0.84 + 0.16 * scallop - out) * radius / softness).clamped(0.0, 1.0);
                let tone = (shade + 0.44 * away - 0.1 * scallop).clamped(0.0, 0.36);
                let cell = &mut self.0[row * COLUMNS + column];
                cell.x = mix(cell.x, tone, cover * above);
                cell.y = cell.y.max(0.3 * radius * (1.0 - out * out) * (1.0 - out * out) * above);
            }
        }
    }
}

impl Scene {
    /// A ruled sky down to `horizon`, whose tone goes from `zenith` to `low`, with heaps of cloud.
    pub fn sky(&mut self, horizon: f32, [zenith, low]: [f32; 2], clouds: &[Cloud]) {
        let mut grid = ToneGrid(vec![Point::ZERO; COLUMNS * ROWS]);
        let drift = self.random(0.0, 50.0);
        for (row, cells) in grid.0.chunks_exact_mut(COLUMNS).enumerate() {
            let down = row as f32 * CELL / horizon;
            if down > 1.1 {
                break;
            }
            // Streaks of high cloud, which flatten toward the horizon.
            let streak = |column: usize| {
                let across = column as f32 / 48.0 + drift + 2.0 * down;
                let streak = grain(across, 5.0 * down + 7.0 * down * down);
                let tone = mix(zenith, low, down) + (0.15 + 0.1 * down) * streak;
                p(tone, 1.6 * streak * down * (1.0 - down))
            };
            let (mut left, mut right) = (Point::ZERO, streak(0));
            for (column, cell) in cells.iter_mut().enumerate() {
                if column % 8 == 0 {
                    (left, right) = (right, streak(column + 8));
                }
                *cell = left.lerp(right, (column % 8) as f32 / 8.0);
            }
        }
        for &Cloud(base, reach, height) in clouds {
            let count = 4 + (reach.clamped(0.0, 400.0) * 0.2) as usize;
            for billow in 0..count {
                // From the crown down, so that each stands before the shade of those above it.
                let level = 1.0 - (billow as f32 / (count - 1) as f32).sqrt();
                let across = 2.0 * crate::wrap(0.618 * billow as f32 + drift) - 1.0;
                let spread = across * (1.0 - 0.75 * level * level);
                let radius =
                    (height * self.random(0.2, 0.32) * (1.0 - 0.55 * spread.abs())).min(60.0);
                let centre = base + p(reach * spread, -0.72 * height * level - 0.2 * radius);
                grid.billow(centre, radius, base.y, 0.07 * (1.0 - level) + 0.06 * across + 0.25);
            }
        }
        self.on(Plane::Page);
        self.part(&rect([0.0, 400.0], [0.0, horizon]))
            .bent(&|at| -grid.at(at).y)
            .outline(0.0)
            .gap(0.8)
            .pitch(0.92)
            .shade(&|at, _| grid.at(at).x);
    }

    /// One ball of smoke or steam whose own colour is `dark`. `roll` turns its lobes, in turns.
    pub fn puff(&mut self, centre: Point, radius: f32, roll: f32, dark: f32) {
        if radius < self.gauge.hairline {
            return;
        }
        let edge = Shape::traced(36, &|t| {
            let lobes = 0.82
                + 0.13 * wave(4.5 * t).abs()
                + 0.09 * wave(2.0 * t + roll)
                + 0.05 * wave(3.0 * t);
            let way = turn(t + roll);
            centre + p(1.15 * way.x, way.y) * (radius * lobes)
        });
        self.part(&edge).outline(0.0).pitch(0.85).step(2.2).round(dark - 0.2);
    }
}

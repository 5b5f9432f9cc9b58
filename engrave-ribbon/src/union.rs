//! Merging shapes, so that any fill rule gives the same picture and a laser burns nothing twice.

use alloc::{string::String, vec, vec::Vec};
use core::fmt::Write;

use i_overlay::core::fill_rule::FillRule;
use i_overlay::core::overlay::Overlay;
use i_overlay::core::overlay_rule::OverlayRule;
use i_overlay::i_float::int::point::IntPoint;

use crate::svg::{Fill, PATH_LIMIT};
use crate::{Encoder, Error, OutlineSink, Page, Point, Shape, Shapes};

/// A shape with more corners than this is cut in two, so that its path stays under the limit.
/// Crosshatch joins into one net, which would otherwise be most of the picture.
const MOST_CORNERS: usize = 4000;
/// The most steps of the grid along a page whose shapes are merged.
const REACH: f32 = 5e8;

/// Polygons in whole steps of the grid.
type Whole = Vec<Vec<IntPoint<i32>>>;

impl Shapes {
    /// Merges each ink's shapes, on the grid. None then overlaps another, and each is an outline
    /// followed by its holes.
    pub fn merge(&mut self) -> Result<(), Error> {
        for shapes in self.layers.values_mut() {
            let merged = Overlay::from_subj(&snap(shapes.iter().flatten(), self.grid)?)
                .overlay(OverlayRule::Subject, FillRule::NonZero);
            *shapes = merged.iter().map(|shape| unsnap(shape, self.grid)).collect();
        }
        Ok(())
    }

    /// Writes an SVG document of merged shapes.
    pub fn write_svg(&self, out: &mut dyn Write, page: Page<'_>) -> Result<(), Error> {
        page.open(out, "")?;
        for (&ink, shapes) in &self.layers {
            writeln!(out, "<g {}>", Fill(page.ink(ink)?))?;
            let mut path = Encoder::new(String::new(), page.grid);
            let mut left = shapes
                .iter()
                .rev()
                .map(|shape| snap(shape.iter(), page.grid))
                .collect::<Result<Vec<_>, _>>()?;
            while let Some(shape) = left.pop() {
                if let Some(halves) = halves(&shape) {
                    for half in halves {
                        left.append(
                            &mut Overlay::from_subj_and_clip(&shape, &half)
                                .overlay(OverlayRule::Intersect, FillRule::NonZero),
                        );
                    }
                    continue;
                }
                for polygon in unsnap(&shape, page.grid) {
                    polygon.iter().try_for_each(|&at| path.corner(at))?;
                    path.close()?;
                }
                if path.writer().len() > PATH_LIMIT / 4 {
                    path.end_path(out)?;
                }
            }
            path.end_path(out)?;
            out.write_str("</g>\n")?;
        }
        Ok(out.write_str("</svg>\n")?)
    }
}

fn snap<'a>(polygons: impl Iterator<Item = &'a Vec<Point>>, grid: f32) -> Result<Whole, Error> {
    let snap = |value: f32| {
        Some(libm::roundf(value / grid))
            .filter(|steps| steps.abs() < REACH)
            .map(|steps| steps as i32)
            .ok_or(Error::OutOfRange)
    };
    polygons
        .map(|polygon| {
            polygon.iter().map(|at| Ok(IntPoint::new(snap(at.x)?, snap(at.y)?))).collect()
        })
        .collect()
}

fn unsnap(shape: &Whole, grid: f32) -> Shape {
    shape
        .iter()
        .map(|polygon| {
            polygon.iter().map(|at| Point::new(at.x as f32, at.y as f32) * grid).collect()
        })
        .collect()
}

/// Two rectangles that share out a shape across its longer side, if it has too many corners.
fn halves(shape: &Whole) -> Option<[Whole; 2]> {
    shape.iter().flatten().nth(MOST_CORNERS)?;
    let widen = |[left, top, right, bottom]: [i32; 4], at: &IntPoint<i32>| {
        [left.min(at.x), top.min(at.y), right.max(at.x), bottom.max(at.y)]
    };
    let [left, top, right, bottom] =
        shape.iter().flatten().fold([i32::MAX, i32::MAX, i32::MIN, i32::MIN], widen);
    let (x, y) = (left.midpoint(right), top.midpoint(bottom));
    let halves = if right - left > bottom - top {
        [[left, top, x, bottom], [x, top, right, bottom]]
    } else {
        [[left, top, right, y], [left, y, right, bottom]]
    };
    Some(halves.map(|[left, top, right, bottom]| {
        vec![
            [(left, top), (right, top), (right, bottom), (left, bottom)]
                .map(|(x, y)| IntPoint::new(x, y))
                .to_vec(),
        ]
    }))
}

//! Merging shapes, so that any fill rule gives the same picture and a laser burns nothing twice.

use alloc::{string::String, vec::Vec};
use core::fmt::Write;

use i_overlay::core::fill_rule::FillRule;
use i_overlay::core::overlay::Overlay;
use i_overlay::core::overlay_rule::OverlayRule;
use i_overlay::i_float::int::point::IntPoint;

use crate::divide::{GridShape, divide};
use crate::svg::Fill;
use crate::{Encoder, Error, OutlineSink, Page, Point, Polygons, Shapes};

/// The most corners in one polygon: Illustrator takes no subpath of over 32,000 points.
const MOST_CORNERS: usize = 31_000;
/// The most bytes of data in one path. libxml2, which librsvg and Inkscape read with, gives up at
/// ten million.
const MOST_PATH_BYTES: usize = 9_500_000;
/// libxml2 also gives up if it has held that much text at once, and lets go only where it has
/// nearly used up what it has read. This much space after a long path makes sure that it does.
const PADDING_BYTES: usize = 16_384;
/// The most steps of the grid along a page whose shapes are merged.
const REACH: f32 = 2.5e8;

impl Shapes {
    /// Merges each ink's shapes, on the grid. None then overlaps another, and each is an outline
    /// followed by its holes. No polygon has over 32,000 corners: a shape that would is divided
    /// along its lines.
    pub fn merge(&mut self) -> Result<(), Error> {
        for shapes in self.layers.values_mut() {
            let merged = Overlay::from_subj(&snap(shapes.iter().flatten(), self.grid)?)
                .overlay(OverlayRule::Subject, FillRule::NonZero);
            *shapes = with_short_polygons(merged, self.grid);
        }
        Ok(())
    }

    /// Writes an SVG document of merged shapes. Each ink is one path, so that no renderer shows a
    /// seam, unless that would be too large for other programs to open.
    pub fn write_svg(&self, out: &mut dyn Write, page: Page<'_>) -> Result<(), Error> {
        page.open(out, "")?;
        for (&ink, shapes) in &self.layers {
            writeln!(out, "<g {}>", Fill(page.ink(ink)?))?;
            write_paths(out, shapes, page.grid)?;
            out.write_str("</g>\n")?;
        }
        Ok(out.write_str("</svg>\n")?)
    }
}

/// The shapes in the page's units, each divided until none of its polygons has too many corners.
fn with_short_polygons(mut left: Vec<GridShape>, grid: f32) -> Vec<Polygons> {
    let mut shapes = Vec::new();
    left.reverse();
    while let Some(shape) = left.pop() {
        if shape.iter().any(|polygon| polygon.len() > MOST_CORNERS) {
            left.extend(divide(&[shape]).into_iter().flatten());
        } else {
            shapes.push(unsnap(&shape, grid));
        }
    }
    shapes
}

/// Writes shapes as one path; or, if that is too large, each half of them so.
fn write_paths(out: &mut dyn Write, shapes: &[Polygons], grid: f32) -> Result<(), Error> {
    let mut path = Encoder::new(String::new(), grid);
    for polygon in shapes.iter().flatten() {
        polygon.iter().try_for_each(|&at| path.corner(at))?;
        path.close()?;
        if path.writer().len() > MOST_PATH_BYTES {
            let whole = shapes.iter().map(|shape| snap(shape.iter(), grid));
            let halves = divide(&whole.collect::<Result<Vec<_>, _>>()?);
            return halves
                .into_iter()
                .try_for_each(|half| write_paths(out, &with_short_polygons(half, grid), grid));
        }
    }
    let is_long = path.writer().len() > MOST_PATH_BYTES / 20;
    path.end_path(out)?;
    if is_long {
        writeln!(out, "{:PADDING_BYTES$}", "")?;
    }
    Ok(())
}

pub(crate) fn snap<'a>(
    polygons: impl Iterator<Item = &'a Vec<Point>>,
    grid: f32,
) -> Result<GridShape, Error> {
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

pub(crate) fn unsnap(shape: &GridShape, grid: f32) -> Polygons {
    shape
        .iter()
        .map(|polygon| {
            polygon.iter().map(|at| Point::new(at.x as f32, at.y as f32) * grid).collect()
        })
        .collect()
}

//! A picture's edge, to cut along or to align by.

use alloc::{vec, vec::Vec};

use engrave_ribbon::{Error, Point, Polygons, Rect, boolean, outlines, signed_area};

use crate::Drawing;
use crate::density::Density;

/// The cells along a page, where a silhouette is looked for.
const CELLS: f32 = 320.0;
/// Paper that has this share of ink round it is part of the subject.
const INKED: f32 = 0.008;
/// A notch that is narrower than twice this share of the page is closed, so that a blade can follow the outline.
const SMOOTHING: f32 = 0.025;
/// A piece of a subject that has less than this share of the largest piece's area is a speck.
const SPECK: f32 = 0.01;
/// The corners of an oval.
const OVAL_CORNERS: u16 = 360;

/// Where a picture ends.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Edge {
    /// At the sides of its page.
    Box,
    /// At the oval that touches the sides of its page.
    Oval,
    /// At the largest circle in the middle of its page.
    Circle,
    /// Round its subject; or round all of its ink, if no subject is known.
    Subject,
    /// Round all of its ink.
    Ink,
}

engrave_core::keywords!(
    Edge,
    Box = "box",
    Oval = "oval",
    Circle = "circle",
    Subject = "subject",
    Ink = "ink"
);

#[cfg(feature = "serde")]
engrave_core::serde_as_text!(Edge);

impl Edge {
    /// Whether it follows what is drawn, and is no shape of the page's.
    pub fn is_free(self) -> bool {
        matches!(self, Self::Subject | Self::Ink)
    }
}

impl Drawing {
    /// Closed polygons that run round an edge of the picture, `margin` outside it. They have no holes.
    pub fn outline(&self, edge: Edge, margin: f32) -> Result<Polygons, Error> {
        let middle = self.size * 0.5;
        let oval = |radii: Point| {
            let corner = |number: u16| {
                let way = Point::heading(-360.0 * f32::from(number) / f32::from(OVAL_CORNERS));
                let outward = Point::new(way.x * radii.y, way.y * radii.x).unit();
                middle + Point::new(way.x * radii.x, way.y * radii.y) + outward * margin
            };
            vec![(0..OVAL_CORNERS).map(corner).collect()]
        };
        Ok(match edge {
            Edge::Box => vec![Rect::of_size(self.size).inflate(margin).corners().to_vec()],
            Edge::Oval => oval(middle),
            Edge::Circle => oval(Point::new(1.0, 1.0) * middle.x.min(middle.y)),
            Edge::Subject | Edge::Ink => {
                let is_inked = edge == Edge::Ink || self.subject.is_empty();
                let subject = if is_inked { &self.inked()? } else { &self.subject };
                let smoothing = SMOOTHING * self.size.x.max(self.size.y);
                let grown =
                    boolean::offset(&large_outlines(boolean::union(subject)?), margin + smoothing)?;
                large_outlines(boolean::offset(&large_outlines(grown), -smoothing)?)
            }
        })
    }

    /// All of the page that has any ink near it.
    fn inked(&self) -> Result<Polygons, Error> {
        // A cell must span the gap between two lines, which are sixty steps of the grid apart.
        let cell = (self.size.x.max(self.size.y) / CELLS).max(40.0 * self.grid);
        let mut density = Density::new(Rect::of_size(self.size), cell);
        self.trace(&mut density)?;
        let mut inked = silhouette(self.size, &|at| density.map.at(at) * (0.5 / INKED));
        inked.append(&mut density.shapes);
        Ok(inked)
    }
}

/// The polygons round the part of a page where `share` is over a half, at a few hundred cells across.
pub fn silhouette(size: Point, share: &dyn Fn(Point) -> f32) -> Polygons {
    let [columns, rows] =
        [size.x, size.y].map(|side| ((CELLS * side / size.x.max(size.y)) as usize).max(1));
    let place =
        |cell: Point| Point::new(cell.x * size.x / columns as f32, cell.y * size.y / rows as f32);
    let value = |index: usize| {
        share(place(Point::new((index % columns) as f32 + 0.5, (index / columns) as f32 + 0.5)))
    };
    let values: Vec<f32> = (0..columns * rows).map(value).collect();
    let mut polygons = outlines(&values, columns, 0.5);
    polygons.iter_mut().flatten().for_each(|corner| *corner = place(*corner));
    polygons
}

/// The outlines among some merged polygons, less the holes and the specks.
fn large_outlines(mut polygons: Polygons) -> Polygons {
    let largest = polygons.iter().map(|polygon| signed_area(polygon)).fold(0.0, f32::max);
    polygons.retain(|polygon| signed_area(polygon) > SPECK * largest);
    polygons
}

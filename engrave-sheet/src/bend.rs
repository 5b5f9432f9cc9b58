//! Setting things on an arc.

use core::f32::consts::TAU;

use engrave_core::options::{Accepts, LENGTH, Parser, ValueKind, between};
use engrave_drawing::{Content, Item};
use engrave_ribbon::{Point, Polygons, StrokePoint, Vertex};

use crate::settings::ItemSettings;
use crate::{MM, SheetError};

/// The longest straight piece of a bent line, in degrees of the arc.
const STEP: f32 = 1.0;

/// Reads the option `arc`.
pub(crate) const RADIUS: Parser<f32> = Parser::new(
    Accepts::new(ValueKind::Length, "a radius from 1 to 10000 mm, which is negative for a smile"),
    |text| LENGTH.read(text),
)
.with_check(|radius, _| between(radius.abs(), MM, 10_000.0 * MM));

/// Bends a box round a circle that passes through its middle.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Bend {
    middle: Point,
    /// How far below the middle the circle's centre lies. With none, nothing is bent.
    radius: Option<f32>,
}

impl Bend {
    /// The bend of an item's box, by its key `arc`. It refuses a box that would overlap itself.
    pub(crate) fn new(
        settings: &ItemSettings,
        size: Point,
        radius: Option<f32>,
    ) -> Result<Self, SheetError> {
        let is_too_tight = |radius: f32| size.y >= 2.0 * radius || size.x > 1.001 * TAU * radius;
        if radius.is_some_and(|radius| is_too_tight(radius.abs())) {
            let cause = "the box is too large to bend round so small a circle";
            return Err(settings.fault("arc", cause));
        }
        Ok(Self { middle: size * 0.5, radius })
    }

    pub(crate) fn point(self, at: Point) -> Point {
        let Some(radius) = self.radius else { return at };
        let degrees = ((at.x - self.middle.x) / radius).to_degrees();
        self.middle
            + Point::new(0.0, radius)
            + Point::heading(90.0 - degrees) * (radius + self.middle.y - at.y)
    }

    fn line(self, points: &[StrokePoint], is_closed: bool) -> Vec<StrokePoint> {
        let Some(radius) = self.radius else { return points.to_vec() };
        let degrees = |at: Point| ((at.x - self.middle.x) / radius).to_degrees();
        let bent = |StrokePoint { at, width }| StrokePoint { at: self.point(at), width };
        let sides =
            points.iter().zip(points.iter().skip(1).chain(points.first().filter(|_| is_closed)));
        let divided = sides.flat_map(|(&from, &to)| {
            let steps = ((degrees(to.at) - degrees(from.at)).abs() / STEP) as u16 + 1;
            (0..steps).map(move |step| from.blend(to, f32::from(step) / f32::from(steps)))
        });
        divided.chain(points.last().copied().filter(|_| !is_closed)).map(bent).collect()
    }

    pub(crate) fn polygons(self, polygons: &Polygons) -> Polygons {
        let bent = |polygon: &Vec<Point>| {
            let corners: Vec<_> =
                polygon.iter().map(|&at| StrokePoint { at, width: 0.0 }).collect();
            self.line(&corners, true).iter().map(|point| point.at).collect()
        };
        polygons.iter().map(bent).collect()
    }

    /// Bends the strokes and the shapes of an item that has no transform.
    pub(crate) fn item(self, item: &mut Item) {
        match &mut item.content {
            Content::Strokes(strokes) => {
                for stroke in strokes {
                    stroke.points = self.line(&stroke.points, stroke.closed);
                }
            }
            Content::Shape(shape) => *shape = self.polygons(shape),
            Content::Group(items) => items.iter_mut().for_each(|item| self.item(item)),
            _ => {}
        }
    }
}

//! Lines, solids and rulings that suit a medium.

use engrave_drawing::{Item, Medium};
use engrave_hatch::{Area, Hatch};
use engrave_ribbon::boolean::{self, FillRule};
use engrave_ribbon::{Error, Point, Polygons, Stroke, Strokes, TraceError, signed_area};

/// The marks that a sheet makes itself, for its rules, its lettering and its logos.
pub(crate) trait Marking {
    /// The width to draw a line at. A width near a pen's nib becomes the nib's, so that the pen makes one pass.
    fn line(&self, width: f32) -> f32;

    /// A line round each polygon.
    fn edge(&self, shape: &Polygons, width: f32) -> Item;

    /// A shape in solid ink. A pen goes round it, and then fills the inside. For a laser or a press, it is
    /// made bolder if its hairlines would be lost.
    fn solid(&self, shape: Polygons) -> Result<Item, Error>;

    /// Straight lines across a shape. A tone that is too light for them to carry at this pitch sets them farther apart.
    fn ruled(&self, shape: &Polygons, degrees: f32, pitch: f32, tone: f32) -> Result<Item, Error>;
}

impl Marking for Medium {
    fn line(&self, width: f32) -> f32 {
        self.nib.filter(|nib| width < 1.7 * nib).unwrap_or(width.max(self.thinnest_line))
    }

    fn edge(&self, shape: &Polygons, width: f32) -> Item {
        let ring = |polygon: &Vec<Point>| {
            let mut stroke = Stroke::open(polygon.iter().map(|&at| (at, self.line(width))));
            stroke.closed = true;
            stroke
        };
        Item::strokes(shape.iter().map(ring).collect())
    }

    fn solid(&self, shape: Polygons) -> Result<Item, Error> {
        Ok(match self.nib {
            Some(nib) => Item::group(vec![
                self.edge(&shape, nib),
                Item::shape(boolean::offset(&shape, -0.8 * nib)?),
            ]),
            None if self.is_for_press => Item::shape(emboldened(shape, self.thinnest_line)?),
            None => Item::shape(emboldened(shape, self.thinnest_mark)?),
        })
    }

    fn ruled(&self, shape: &Polygons, degrees: f32, pitch: f32, tone: f32) -> Result<Item, Error> {
        let pitch = (self.line(tone * pitch) / tone).max(1.5 * self.thinnest_mark);
        let mut strokes = Strokes::default();
        if !shape.is_empty()
            && let Err(TraceError::Source(error)) = Hatch::straight(degrees, pitch)
                .with_tone(tone)
                .trace(&area_of(shape)?, &mut strokes)
        {
            return Err(error);
        }
        Ok(Item::strokes(strokes.0))
    }
}

/// A shape, grown as little as will make its hairlines as wide as `thinnest`.
fn emboldened(shape: Polygons, thinnest: f32) -> Result<Polygons, Error> {
    /// The widths that are tried, as shares of the thinnest.
    const TRIALS: [f32; 4] = [1.0, 0.75, 0.5, 0.25];
    /// Parts that hold less than this share of the ink are only corners.
    const CORNERS: f32 = 0.02;
    if thinnest == 0.0 {
        return Ok(shape);
    }
    let whole = area(&shape);
    let mut hairline = 0.0;
    for width in TRIALS.map(|share| share * thinnest) {
        // Shrinking and growing again removes whatever is thinner than the width.
        let opened = boolean::offset(&boolean::offset(&shape, -0.5 * width)?, 0.5 * width)?;
        if area(&opened) >= (1.0 - CORNERS) * whole {
            hairline = width;
            break;
        }
    }
    if hairline == thinnest {
        Ok(shape)
    } else {
        boolean::offset(&shape, 0.5 * (thinnest - hairline))
    }
}

/// The area of some polygons that do not overlap, less their holes.
fn area(shape: &Polygons) -> f32 {
    shape.iter().map(|polygon| signed_area(polygon)).sum::<f32>().abs()
}

/// A shape, to be hatched.
pub(crate) fn area_of(shape: &Polygons) -> Result<Area, Error> {
    Area::new(shape.iter().map(|polygon| polygon.iter().copied()), FillRule::NonZero)
}

//! What a file's process can hold, and marks that suit it.

use engrave_core::Colour;
use engrave_drawing::Item;
use engrave_hatch::{Area, Hatch};
use engrave_io::Target;
use engrave_ribbon::boolean::{self, FillRule};
use engrave_ribbon::{Error, Point, Polygons, Stroke, Strokes, TraceError};

use crate::MM;

/// The pitch of a sheet's pictures, which are small and are held in the hand.
const USUAL_PITCH: f32 = 0.3 * MM;
/// The finest that is chosen for anything.
pub(crate) const FINEST_PITCH: f32 = 0.2 * MM;
/// A large sheet is seen from farther off, and needs no more usual lines than this along its side.
const MOST_LINES: f32 = 1000.0;

/// Lengths are CSS pixels of the sheet, at its own size.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Medium {
    pub(crate) pitch: f32,
    pub(crate) finest_pitch: f32,
    /// What those two have been multiplied by, to save a pen time.
    pub(crate) coarsening: f32,
    /// The thinnest line to draw, and the thinnest mark that the process can leave.
    pub(crate) thinnest_line: f32,
    pub(crate) thinnest_mark: f32,
    pub(crate) nib: Option<f32>,
    /// How far ink runs on past the sheet's edge.
    pub(crate) bleed: f32,
    paper: Colour,
    is_inverted: bool,
}

impl Medium {
    /// For a sheet of this size that is enlarged by `scale`, with its pitches multiplied by `coarsening`.
    pub(crate) fn new(target: &Target, size: Point, scale: f32, coarsening: f32) -> Self {
        let (least, largeness) = (
            target.least_pitch() / scale,
            (size.x.max(size.y) / MOST_LINES / USUAL_PITCH).max(1.0),
        );
        Self {
            pitch: least.max(USUAL_PITCH * largeness) * coarsening,
            finest_pitch: least.max(FINEST_PITCH * largeness) * coarsening,
            coarsening,
            thinnest_line: target.thinnest_line() / scale,
            thinnest_mark: target.thinnest_mark() / scale,
            nib: target.nib().map(|nib| nib / scale),
            bleed: target.overhang() / scale,
            paper: target.paper,
            is_inverted: target.has_light_ink && !target.ink.colour.is_light_on(target.paper),
        }
    }

    /// Whether lines in this ink carry the light.
    pub(crate) fn is_light(&self, ink: Colour) -> bool {
        self.is_inverted || ink.is_light_on(self.paper)
    }

    /// The width to draw a line at. Near a pen's nib it is that, so that the pen makes one pass.
    pub(crate) fn line(&self, width: f32) -> f32 {
        self.nib.filter(|nib| width < 1.7 * nib).unwrap_or(width.max(self.thinnest_line))
    }

    /// A line round each polygon.
    pub(crate) fn edge(&self, shape: &Polygons, width: f32) -> Item {
        let ring = |polygon: &Vec<Point>| {
            let mut stroke = Stroke::open(polygon.iter().map(|&at| (at, self.line(width))));
            stroke.closed = true;
            stroke
        };
        Item::strokes(shape.iter().map(ring).collect())
    }

    /// A shape in solid ink. A pen goes round it, and fills only what that leaves.
    pub(crate) fn solid(&self, shape: Polygons) -> Result<Item, Error> {
        Ok(match self.nib {
            Some(nib) => Item::group(vec![
                self.edge(&shape, nib),
                Item::shape(boolean::offset(&shape, -0.8 * nib)?),
            ]),
            None => Item::shape(shape),
        })
    }

    /// Straight lines across a shape. A tone that is too light for them to carry at this pitch sets them farther apart.
    pub(crate) fn ruled(
        &self,
        shape: &Polygons,
        degrees: f32,
        pitch: f32,
        tone: f32,
    ) -> Result<Item, Error> {
        let (pitch, mut strokes) =
            ((self.line(tone * pitch) / tone).max(1.5 * self.thinnest_mark), Strokes::default());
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

/// A shape, to be hatched.
pub(crate) fn area_of(shape: &Polygons) -> Result<Area, Error> {
    Area::new(shape.iter().map(|polygon| polygon.iter().copied()), FillRule::NonZero)
}

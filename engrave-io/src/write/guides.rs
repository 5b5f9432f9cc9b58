//! The outline and the crop marks, as pixels.

use engrave_core::Colour;
use engrave_drawing::Raster;
use engrave_plot::{Guide, Page, Shapes};
use engrave_ribbon::{Error, Ink, Point, StrokePoint, StrokeSink};

/// The thinnest that a guide is drawn, in pixels, so that it shows at any scale.
pub(super) const HAIRLINE: f32 = 1.5;

/// The pixels that some guides touch: for each row, their columns and colours.
pub(super) struct GuidePixels(Vec<Vec<(usize, Colour)>>);

impl GuidePixels {
    /// Draws guides on so many pixels across and down. `place` gives a point's place and width in pixels. If there
    /// is a `colour`, every guide has it.
    pub(super) fn new(
        guides: &[Guide],
        colour: Option<Colour>,
        size: [usize; 2],
        place: impl Fn(&Point) -> StrokePoint,
    ) -> Result<Self, Error> {
        let mut rows = Vec::new();
        if guides.is_empty() {
            return Ok(Self(rows));
        }
        let colour_of = |guide: &Guide| colour.map_or(guide.colour, |colour| colour.0);
        let colours: Vec<_> = guides.iter().map(colour_of).collect();
        let page = Page::new(size.map(|side| side as f32), 0.05).with_inks(&colours);
        let mut shapes = Shapes::new(page);
        for (number, guide) in (0..).zip(guides) {
            for path in &guide.paths {
                shapes.stroke(Ink(number), false, &path.iter().map(&place).collect::<Vec<_>>())?;
            }
        }
        Raster::of_shapes(&shapes, page, 1.0)?.rows(|_, row| {
            let pixels = row.iter().copied().map(Colour).enumerate();
            rows.push(pixels.filter(|(_, pixel)| pixel.0[3] > 0).collect());
            Ok::<_, Error>(())
        })?;
        Ok(Self(rows))
    }

    /// Paints the guides over the row whose number is `y`.
    pub(super) fn paint(&self, y: usize, row: &mut [[u8; 4]]) {
        for &(x, colour) in self.0.get(y).into_iter().flatten() {
            row[x] = colour.over(u8::MAX, Colour(row[x]), u8::MAX).0;
        }
    }
}

//! The words under a preview whose paper is not printed.

use engrave_core::Colour;
use engrave_drawing::{Drawing, Item, Raster};
use engrave_ribbon::{Affine, Error, Point};

use crate::Font;

const WORDS: &str = "The paper\u{2019}s colour is the stock. It is not printed.";
/// The height of the letters' em and of their strip, as shares of the preview's width.
const EM: f32 = 0.018;
const STRIP: f32 = 0.045;

/// The rows of a white strip that has the words in its middle.
pub(crate) fn stock_caption(width: usize) -> Result<Vec<Vec<[u8; 4]>>, Error> {
    let size = Point::new(1.0, STRIP) * width as f32;
    let em = EM * size.x;
    let (letters, advance) = Font::ARCHIVO.outlines(WORDS, em).or(Err(Error::OutOfRange))?;
    let place = Affine::translate([0.5 * (size.x - advance), 0.5 * size.y + 0.3 * em]);
    let strip = Drawing::new(size, 0.05, Colour::BLACK)
        .with_item(Item::shape(letters).with_transform(place));
    let mut rows = Vec::new();
    Raster::new(&strip, 1.0, Colour::WHITE)?.rows(|_, row| {
        rows.push(row.to_vec());
        Ok::<_, Error>(())
    })?;
    Ok(rows)
}

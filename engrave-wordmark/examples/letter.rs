//! Prints an SVG of a letter O, lit from the upper left.

use engrave_plot::{Page, Svg};
use engrave_wordmark::{Format, Pixels, Point, Shape, Wordmark, WordmarkOptions};

fn main() -> Result<(), Box<dyn std::error::Error>> {
    // Any picture of the letters will do.
    let mask = (0..400 * 400).map(|i| {
        let at = Point::new((i % 400) as f32 - 200.0, (i / 400) as f32 - 200.0);
        let outside = (at.length() - 180.0).max(130.0 - Point::new(1.6 * at.x, at.y).length());
        (128.0 + 255.0 * outside) as u8
    });
    let shape = Shape::new(Pixels::new(&mask.collect::<Vec<_>>(), 400, 400, Format::Grey)?)?;
    let wordmark = Wordmark::new(&shape, [400.0, 400.0], &WordmarkOptions::DEFAULT)?;
    let mut svg = Svg::new(String::new(), Page::new([400.0, 400.0], wordmark.grid()))?;
    wordmark.trace(&wordmark.lighting(), &mut svg)?;
    print!("{}", svg.finish()?);
    Ok(())
}

//! Engraves the head and shoulders of a photo's sitter in an oval, as an SVG on standard output.
//!
//! `cargo run --release --example bust -- photos/portrait.jpg photos/portrait.analysis > bust.svg`

use engrave_portrait::{Analysis, Colour, Format, Photo, Pixels, PortraitOptions, Request};

fn main() -> Result<(), Box<dyn std::error::Error>> {
    let [_, photo, stored] = &std::env::args().collect::<Vec<_>>()[..] else {
        return Err("give a photo and its analysis".into());
    };
    let image = image::open(photo)?.into_rgb8();
    let pixels = Pixels::new(&image, image.width() as usize, image.height() as usize, Format::Rgb)?;
    let analysis = Analysis::from_bytes(&std::fs::read(stored)?)?;
    analysis.check(pixels)?;

    let options: PortraitOptions = "frame=bust background=ruled vignette=0.3".parse()?;
    let request = Request::new(Some(&analysis), &options);
    let size = [800.0 * request.aspect_ratio(pixels.size()), 800.0];
    println!("{}", request.to_drawing(Photo::new(pixels), size, Colour::BLACK)?.to_svg()?);
    Ok(())
}

//! Engraves the head and shoulders of a photo's sitter in an oval, as an SVG on standard output.
//!
//! `cargo run --release --example bust -- photos/portrait.jpg photos/portrait.analysis > bust.svg`

use engrave_portrait::{
    Analysis, Colour, Format, Medium, Photo, Pixels, Portrait, PortraitOptions,
};

fn main() -> Result<(), Box<dyn std::error::Error>> {
    let [_, photo, stored] = &std::env::args().collect::<Vec<_>>()[..] else {
        return Err("give a photo and its analysis".into());
    };
    let image = image::open(photo)?.into_rgb8();
    let pixels = Pixels::new(&image, image.width() as usize, image.height() as usize, Format::Rgb)?;
    let analysis = Analysis::from_bytes(&std::fs::read(stored)?)?;
    analysis.check(pixels)?;

    let options: PortraitOptions = "frame=bust background=ruled vignette=0.3".parse()?;
    let size = [800.0 * options.aspect_ratio(pixels.size(), Some(&analysis)), 800.0];
    let medium = Medium::new(size, Colour::BLACK, Colour::WHITE);
    let portrait =
        Portrait::new(Photo::new(pixels).with_analysis(Some(&analysis)), &options, &medium)?;
    println!("{}", portrait.into_drawing().to_svg()?);
    Ok(())
}

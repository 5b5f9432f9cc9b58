//! Cuts a photo in waves, by giving the portrait a phase field of one's own.
//!
//! `cargo run -p engrave-portrait --example waves -- photos/portrait.jpg waves.svg`

use engrave_portrait::{Colour, Format, Medium, Photo, Pixels, Portrait, PortraitOptions};

const PITCH: f32 = 5.0;

fn main() -> Result<(), Box<dyn std::error::Error>> {
    let arguments: Vec<String> = std::env::args().skip(1).collect();
    let [input, output] = &arguments[..] else { return Err("usage: waves PHOTO OUT.svg".into()) };
    let image = image::open(input)?.into_rgba8();
    let (width, height) = (image.width() as usize, image.height() as usize);
    let photo = Photo::new(Pixels::new(&image, width, height, Format::Rgba)?);

    let options = PortraitOptions::DEFAULT.with_pitch(PITCH).with_crosshatch(0.0);
    let size = [800.0, 800.0 / options.aspect_ratio([width, height], None)];
    let medium = Medium::new(size, Colour::BLACK, Colour::WHITE);
    // Lines lie where this is a whole number.
    let portrait = Portrait::new(photo, &options, &medium)?
        .with_phase(|at| (at.y + 7.0 * (at.x / 18.0 + at.y / 90.0).sin()) / PITCH);
    Ok(std::fs::write(output, portrait.into_drawing().to_svg()?)?)
}

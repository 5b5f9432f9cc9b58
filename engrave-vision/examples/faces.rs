//! Lists the faces of a photo.
//!
//! `cargo run --release --example faces -- photos/astronaut.jpg`

use engrave_vision::{Format, Pixels, Vision};

fn main() -> Result<(), Box<dyn std::error::Error>> {
    let photo = image::open(std::env::args().nth(1).ok_or("give a photo")?)?.into_rgb8();
    let pixels = Pixels::new(&photo, photo.width() as usize, photo.height() as usize, Format::Rgb)?;
    for face in Vision::new().analyse(pixels).faces {
        let (x, y) = (face.eyes.x * photo.width() as f32, face.eyes.y * photo.height() as f32);
        println!("eyes at {x:.0}, {y:.0}; {:.0} pixels tall", face.height * photo.width() as f32);
    }
    Ok(())
}

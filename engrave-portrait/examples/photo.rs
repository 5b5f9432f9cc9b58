//! Engraves a photo through the `image` crate: `photo IN OUT.png`.

use engrave_portrait::{Colour, Impression, Medium, Photo, Portrait, PortraitOptions};

fn main() -> Result<(), Box<dyn std::error::Error>> {
    let [_, from, to] = &std::env::args().collect::<Vec<_>>()[..] else {
        return Err("give a photo and a PNG to write".into());
    };
    let photo = image::open(from)?.into_rgba8();
    let size = [600.0, 600.0 * photo.height() as f32 / photo.width() as f32];
    let medium = Medium::new(size, Colour::BLACK, Colour::WHITE);
    let portrait =
        Portrait::new(Photo::new((&photo).try_into()?), &PortraitOptions::DEFAULT, &medium)?;
    let print = portrait.to_image(&Impression::new(2.0, Colour::BLACK, Colour::WHITE));
    Ok(print.ok_or("the photo is too tall")?.save(to)?)
}

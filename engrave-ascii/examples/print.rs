//! Prints a JPEG or a WebP in characters, for a dark terminal: `print PHOTO`.

use engrave_ascii::{Ascii, AsciiOptions, Format, Page, Pixels};

fn main() -> Result<(), Box<dyn std::error::Error>> {
    let photo = image::open(std::env::args().nth(1).ok_or("give a photo")?)?.into_rgba8();
    let pixels =
        Pixels::new(&photo, photo.width() as usize, photo.height() as usize, Format::Rgba)?;
    print!("{}", Ascii::new(pixels, Page::DARK, &AsciiOptions::DEFAULT.with_cell(Some(2.0)))?);
    Ok(())
}

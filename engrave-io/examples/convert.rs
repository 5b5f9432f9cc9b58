//! Engraves a photo for print, in whichever format the output's name ends in.
//!
//! `cargo run --example convert -- me.jpg me.pdf`

use std::error::Error;
use std::path::Path;

use engrave_io::{FileFormat, Image, Options, OutputOptions};
use engrave_portrait::{Photo, Portrait, PortraitOptions};

fn main() -> Result<(), Box<dyn Error>> {
    let [_, input, output] = &std::env::args().collect::<Vec<_>>()[..] else {
        return Err("give a photo, and a file to write".into());
    };
    let extension = Path::new(output).extension().unwrap_or_default().to_string_lossy();
    let format = FileFormat::named(&extension).ok_or("there is no such format")?;
    let (image, options) = (Image::open(input)?, PortraitOptions::DEFAULT);

    let mut wanted = OutputOptions::DEFAULT;
    wanted.set("width", "120mm")?;
    let target = wanted.target(format, options.aspect_ratio(image.pixels().size(), None))?;
    let portrait = Portrait::new(Photo::new(image.pixels()), &options, &target.medium())?;

    let mut file = Vec::new();
    target.write(&portrait.into_drawing(), &mut file)?;
    Ok(std::fs::write(output, file)?)
}

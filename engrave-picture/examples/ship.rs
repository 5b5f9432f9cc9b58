//! Prints the plate of a ship as an SVG, cut for black ink on white paper.

use engrave_picture::{Colour, Medium, Picture};

fn main() -> Result<(), Box<dyn std::error::Error>> {
    let medium = Medium::new([480.0, 360.0], Colour::BLACK, Colour::WHITE);
    println!("{}", Picture::Plate("name=ship".parse()?).cut(&medium)?.to_svg()?);
    Ok(())
}

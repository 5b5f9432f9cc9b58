//! Prints an SVG of a band that follows a wavy path.

use engrave_ornament::{Colour, Ornament, OrnamentOptions, Point};

fn main() -> Result<(), Box<dyn std::error::Error>> {
    let path: Vec<_> = (0..=300_u16)
        .map(f32::from)
        .map(|step| Point::new(30.0 + 2.5 * step, 130.0 + 60.0 * (step / 36.0).sin()))
        .collect();
    let band =
        Ornament::along([810.0, 260.0], &path, false, &OrnamentOptions::DEFAULT.with_depth(60.0))?;
    println!("{}", band.to_drawing(Colour::BLACK, Colour::VERMILION)?.to_svg()?);
    Ok(())
}

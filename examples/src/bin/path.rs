//! From control points to SVG path text, with no allocator.

#![cfg_attr(target_os = "none", no_std, no_main)]

use engrave_ribbon::{Encoder, Error, Simplify, StrokePoint, catmull_rom, ribbon};

/// The text counts in steps of this size.
const GRID: f32 = 0.1;

fn flourish() -> Result<heapless::String<512>, Error> {
    let controls =
        [((0.0, 30.0), 0.0), ((25.0, 6.0), 7.0), ((50.0, 34.0), 4.0), ((80.0, 10.0), 0.0)]
            .map(StrokePoint::from);
    let mut line = heapless::Vec::<_, 32>::new();
    for point in catmull_rom(&controls, false, 10) {
        line.push(point).map_err(|_| Error::Full)?;
    }
    let mut text = heapless::String::new();
    ribbon(&line, false, GRID, &mut Simplify::new(Encoder::new(&mut text, GRID), GRID))?;
    Ok(text)
}

engrave_examples::program!(flourish);

//! A red seal that clears a margin in a ruled ground. It prints an SVG.

use engrave_drawing::{Colour, Drawing, Error, Item, NamedInk, Point, Stroke};

fn main() -> Result<(), Error> {
    let (size, centre) = (Point::new(640.0, 280.0), Point::new(320.0, 140.0));
    // Lines across the page, given the point and the width at each place along each of them.
    let lines = |along: &dyn Fn(Point) -> (Point, f32)| {
        let line = |y: u16| {
            Stroke::open((0..=640_u16).step_by(4).map(|x| along(Point::new(x.into(), y.into()))))
        };
        Item::strokes((3..280).step_by(6).map(line).collect())
    };
    let ground = lines(&|at| (at, 0.6 + 2.4 * (at.x / centre.x - 1.0).powi(2)));
    let waves = lines(&|at| {
        let swell = (at.x / 9.0 + at.y / 30.0).sin();
        (at + Point::new(0.0, 3.0 * swell), 3.2 + 1.4 * swell)
    });
    let disc =
        (0..180_u8).map(|step| centre + Point::heading(2.0 * f32::from(step)) * 110.0).collect();

    let mut drawing = Drawing::new(size, 0.05, Colour::BLACK).with_item(ground);
    let red = drawing.add_ink(NamedInk::new("red", Colour::VERMILION))?;
    drawing.items.push(waves.with_ink(red).with_clip(vec![disc]).with_clearance(12.0));
    print!("{}", drawing.to_svg()?);
    Ok(())
}

//! Engraves a photo in lines that follow its own grain: `streamlines PHOTO OUT.svg`.

use engrave_hatch::{Direction, DirectionField, Field, Plane, Point, Streamliner};
use engrave_plot::{Page, Svg};

const PITCH: f32 = 2.5;

fn main() -> Result<(), Box<dyn std::error::Error>> {
    let [_, from, to] = &std::env::args().collect::<Vec<_>>()[..] else {
        return Err("give a photo and an SVG to write".into());
    };
    let luminance = Plane::try_from(&image::open(from)?)?;
    let size = Point::new(720.0, 720.0 * luminance.height() as f32 / luminance.width() as f32);

    // Where the photo has no grain, a faint level direction wins.
    let grain = DirectionField::from_structure(&luminance, size, 3.0 * PITCH)
        .map(|_, direction| direction * direction.strength() + Direction::degrees(0.0) * 0.01)
        .blur(5.0 * PITCH);
    let lines = Streamliner::new(PITCH).lay(&grain)?;

    let light = Field::new(luminance, size);
    let mut svg = Svg::new(String::new(), Page::new(size, 0.05))?;
    lines.trace(|at: Point| 1.1 - 1.5 * light.at(at), &mut svg)?;
    Ok(std::fs::write(to, svg.finish()?)?)
}

//! Prints an SVG of a swelling spiral as a pen draws it, and says how long an AxiDraw would take.

use std::f32::consts::TAU;

use engrave_plot::{Error, Ink, Motion, Page, Pen, Point, StrokePoint, StrokeSink};

const TURNS: f32 = 9.0;
const PITCH: f32 = 16.0;
const NIB: f32 = 1.5;

fn main() -> Result<(), Error> {
    let page = Page::new([320.0, 320.0], 0.05);
    let point = |step: u16| {
        let turns = TURNS * f32::from(step) / 2000.0;
        let at = page.size * 0.5 + Point::heading(360.0 * turns) * (PITCH * turns);
        // The line is widest on the side that is turned from the light.
        let shade = 0.5 - 0.5 * (TAU * (turns - 0.375)).cos();
        StrokePoint::new(at, NIB + shade * turns)
    };
    let spiral: Vec<StrokePoint> = (0..=2000).map(point).collect();

    let mut pen = Pen::new(NIB, page.bounds())?.with_pitch(PITCH);
    pen.stroke(Ink::MAIN, false, &spiral)?;
    let plot = pen.finish();

    let mut svg = String::new();
    plot.write_svg(&mut svg, page)?;
    print!("{svg}");
    eprintln!("It takes {:.0} s.", Motion::AXIDRAW.time(&plot, Point::ZERO));
    Ok(())
}

//! Streamlines, beside the tracing of a portrait.

use std::convert::Infallible;
use std::hint::black_box;

use engrave_hatch::{
    Channel, DirectionField, Format, Ink, Pixels, Plane, Point, Streamliner, StrokeSink,
};
use engrave_portrait::{Colour, Medium, Photo, Portrait, PortraitOptions};

use crate::{Job, Race};

const SIDE: f32 = 800.0;
const PITCH: f32 = 3.0;

/// Takes strokes, and does nothing with them.
struct Discard;

impl StrokeSink for Discard {
    type Error = Infallible;

    fn begin(&mut self, _: Ink, _: bool) -> Result<(), Infallible> {
        Ok(())
    }

    fn point(&mut self, at: Point, width: f32) -> Result<(), Infallible> {
        black_box((at, width));
        Ok(())
    }

    fn end(&mut self) -> Result<(), Infallible> {
        Ok(())
    }
}

/// Lays lines through a field that is already made, shares out the paper, and traces a ramp.
fn streamlines(name: &str, field: DirectionField) -> Job {
    Job::new(name, move || {
        let lines = Streamliner::new(PITCH).lay(&field).unwrap();
        lines.trace(|at: Point| at.x / field.size().x, &mut Discard).unwrap();
        0
    })
}

fn spiral(side: f32) -> DirectionField {
    let out = |at: Point| at - Point::new(side, side) * 0.5;
    DirectionField::from_fn([side, side], PITCH, |at| out(at).left() + out(at) * 0.5).unwrap()
}

/// Streamlines beside a portrait that is already made, so that only its tracing is timed.
pub(crate) fn fill() -> Race {
    let image =
        image::load_from_memory(include_bytes!("../../photos/astronaut.jpg")).unwrap().into_rgb8();
    let pixels =
        Pixels::new(&image, image.width() as usize, image.height() as usize, Format::Rgb).unwrap();
    let medium = Medium::new([SIDE, SIDE], Colour::BLACK, Colour::WHITE);
    let portrait = Portrait::new(Photo::new(pixels), &PortraitOptions::DEFAULT, &medium).unwrap();
    let luminance = Plane::from_rows(&pixels.channel(Channel::Luminance));
    let jobs = vec![
        Job::new("Tracing a banknote portrait", move || {
            portrait.trace(&mut Discard).map(|()| 0).unwrap()
        }),
        streamlines("Streamlines of a spiral", spiral(SIDE)),
        streamlines(
            "Those of the photo's structure",
            DirectionField::from_structure(&luminance, [SIDE, SIDE], 3.0 * PITCH),
        ),
        streamlines("A spiral of ten times the area", spiral(SIDE * 10f32.sqrt())),
    ];
    Race { title: "Streamlines over 800 × 800 at pitch 3".into(), jobs }
}

//! The steps from a photo to its families.

use alloc::vec::Vec;

use engrave_core::options::Options;
use engrave_core::{Channel, Crosshatch, Level, Plane, combine};
use engrave_ribbon::Point;

use super::course::Course;
use super::frame::Frame;
use super::lines::Role;
use super::relief::{self, Bender};
use super::subject::Masks;
use super::tone::{self, Light};
use super::widths::Widths;
use super::{Cut, Film, Photo, Portrait, PortraitError, PortraitLines, PortraitOptions};
use crate::Field;

/// How far white lifts a row over black, in pitches.
const LIFT: f32 = 0.9;
/// How strongly each of a banknote's two families follows the relief.
const BANKNOTE_RELIEF: [f32; 2] = [1.3, 0.6];
pub(super) fn build(
    level: Level,
    photo: &Photo<'_>,
    size: Point,
    options: &PortraitOptions,
    film: &mut Film,
) -> Result<Portrait, PortraitError> {
    options.validate()?;
    photo.check()?;
    let frame = Frame::new(level, photo.pixels.size(), size, options)?;
    let masks = Masks::new(&frame, photo, options);
    let mut light = Light::new(&frame, photo, &masks);
    let levels =
        options.levels.unwrap_or_else(|| film.steady_levels(light.automatic_levels(&masks)));
    let coarse = light.level(&frame, levels);
    let marks = (options.cut == Cut::Banknote).then(|| light.marks(&frame));
    let widths = Widths::new(
        &frame,
        light.ink(&frame, &coarse, marks.as_ref(), &masks, options, photo.light_ink),
        &masks,
        options,
    );

    let depth =
        photo.depth.map(|depth| frame.place(&depth.channel(Channel::Luminance), frame.coarse));

    let mut families = Vec::new();
    let mut add = |role, course, width| {
        families.push(PortraitLines { role, course, width: Field::new(width, size) });
    };
    if let Some(marks) = marks {
        let subject = masks.subject().map(|subject| frame.regrid(subject, frame.coarse));
        let heights = match &depth {
            Some(depth) => relief::from_depth(&frame, depth),
            None => relief::from_light(&frame, film.steady_form(level, coarse), subject.as_ref()),
        };
        let bender = Bender::new(&frame, &heights);
        let angle = options.angle.unwrap_or(options.cut.usual_angle());
        let first = Point::heading(angle);
        let crowding = relief::crowding(&frame, film.steady_marks(level, marks), options.relief);
        let push = bender.bend(first, BANKNOTE_RELIEF[0] * options.relief, Some(&crowding));
        add(Role::Lozenges, Course::new(&frame, options.pitch, first, push), widths.main);
        if let Some(width) = widths.crossing {
            let second = Point::heading(angle + Crosshatch::DEGREES);
            let push = bender.bend(second, BANKNOTE_RELIEF[1] * options.relief, None);
            add(
                Role::Crosshatch,
                Course::new(&frame, options.pitch * Crosshatch::PITCH, second, push),
                width,
            );
        }
    } else {
        add(
            Role::Lines,
            rows(&frame, depth.as_ref().unwrap_or(film.steady_form(level, coarse)), options),
            widths.main,
        );
    }
    if let Some(width) = widths.background {
        let straight = Plane::new(frame.middle[0], frame.middle[1]);
        add(Role::Lines, Course::new(&frame, options.pitch, Point::heading(0.0), straight), width);
    }
    let silhouette = masks.silhouette(&frame).map(|plane| Field::new(plane, size));
    Ok(Portrait { size, pitch: options.pitch, families, silhouette })
}

fn rows(frame: &Frame, form: &Plane, options: &PortraitOptions) -> Course {
    let mut push = frame.regrid(&tone::soften(frame, form), frame.middle);
    let lift = LIFT * options.pitch * options.relief;
    combine!(frame.level, push.values_mut(), [], |soft| (soft - 0.5) * lift);
    let direction = Point::heading(options.angle.unwrap_or(options.cut.usual_angle()));
    relief::hold_spacing(frame, &mut push, direction);
    Course::new(frame, options.pitch, direction, push)
}

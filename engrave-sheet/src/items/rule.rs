//! Rules, frames, cartouches, banners and flourishes.

use core::f32::consts::PI;
use core::fmt;

use engrave_core::options::{
    ANGLE, Accepts, LENGTH, NUMBER, OptionValue, Options, PITCH, Parser, WHOLE, choice_words,
    choose,
};
use engrave_drawing::{Item, Medium};
use engrave_ribbon::{
    Error, Point, PolygonBuilder, Polygons, Rect, Stroke, StrokePoint, boolean, ribbon,
};

use super::{ItemJob, ItemMarks, ItemType, RULED_COST};
use crate::bend::{self, Bend};
use crate::box_shape::{BoxShape, convex_hull};
use crate::marking::Marking;
use crate::{MM, SheetError};

/// The inner lines of a frame are this share of the outer one's width.
const HAIRLINE: f32 = 0.4;
/// How far a banner's tails reach beyond its ends and under it, and hang below it, in heights of the banner.
const TAIL: [f32; 3] = [1.05, 0.55, 0.3];

/// What a rule draws.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum RuleShape {
    Closed(BoxShape),
    Line,
    /// A line that tapers to each end, from a lozenge in its middle.
    Swelled,
    Flourish,
    Banner,
}

const FORMS: [(&str, RuleShape); 4] = [
    ("line", RuleShape::Line),
    ("swelled", RuleShape::Swelled),
    ("flourish", RuleShape::Flourish),
    ("banner", RuleShape::Banner),
];

/// The names of the closed shapes, and then the names of the others.
const FORM_WORDS: [&str; BoxShape::CHOICE.accepts.words.len() + FORMS.len()] = {
    let mut words = [""; _];
    let (figures, others) = words.split_at_mut(BoxShape::CHOICE.accepts.words.len());
    figures.copy_from_slice(BoxShape::CHOICE.accepts.words);
    others.copy_from_slice(&choice_words(&FORMS));
    words
};

const FORM: Parser<RuleShape> = Parser::new(Accepts::choice(&FORM_WORDS), |text| {
    choose(text, &FORMS).or(text.parse().ok().map(RuleShape::Closed))
});

impl OptionValue for RuleShape {
    fn write(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Closed(shape) => shape.write(f),
            _ => {
                FORMS.iter().filter(|form| form.1 == *self).try_for_each(|form| f.write_str(form.0))
            }
        }
    }
}

engrave_core::options! {
    /// How a rule is drawn.
    pub struct RuleOptions;

    /// What it draws in its box.
    shape, with_shape: RuleShape = RuleShape::Closed(BoxShape::Box), "box";
    accepts FORM;

    /// The width of its line.
    line, with_line: f32 = 0.25 * MM, "0.25mm";
    accepts LENGTH, from 0 to 20 mm;

    /// How many lines a closed shape has. The lines within the first are hairlines.
    lines, with_lines: u32 = 1, "1";
    accepts WHOLE, from 1 to 5;

    /// The tone within a closed shape, from 0 for bare paper to 1 for solid ink. The shape then clears all that it covers.
    fill, with_fill: Option<f32> = None, "none";
    accepts NUMBER, from 0 to 1, or "none";

    /// The distance between the lines of its fill.
    pitch, with_pitch: Option<f32> = None, "auto";
    accepts PITCH, or "auto";

    /// How steeply the lines of its tone rise to the right.
    angle, with_angle: f32 = 0.0, "0";
    accepts ANGLE, from -360 to 360;

    /// The size of a corner, or the radius of a perforation.
    corner, with_corner: Option<f32> = None, "auto";
    accepts LENGTH, from 0.1 to 1000 mm, or "auto";

    /// Bends its box round a circle of this radius.
    arc, with_arc: Option<f32> = None, "none";
    accepts bend::RADIUS, or "none";
}

pub(super) const TYPE: ItemType = ItemType {
    name: "rule",
    table: RuleOptions::TABLE,
    others: &[],
    files: &[],
    check: |job, size| {
        let options: RuleOptions = job.settings.options()?;
        let is_ruled = options.fill.is_some_and(|fill| fill > 0.0 && fill < 1.0);
        Ok(if is_ruled { RULED_COST * job.squares(size)? } else { 0.0 })
    },
    cut,
    bleeds: |job| {
        job.settings.options().is_ok_and(|options: RuleOptions| {
            options.fill.is_some() && options.shape == RuleShape::Closed(BoxShape::Box)
        })
    },
    keeps_tone: false,
};

fn cut(job: &ItemJob<'_>, size: Point) -> Result<ItemMarks, SheetError> {
    let mut options: RuleOptions = job.settings.options()?;
    options.pitch = Some(job.pitch(options.pitch)?);
    let bend = Bend::new(job.settings, size, options.arc)?;
    let medium = &job.medium;
    let bounds = Rect::of_size(size);
    let ItemMarks { mut marks, footprint, .. } = job.geometry(match options.shape {
        RuleShape::Closed(shape) if size.x.min(size.y) > 0.0 => {
            frame(medium, &options, vec![shape.polygon(bounds, options.corner)])
        }
        RuleShape::Closed(_) | RuleShape::Line => {
            Ok(penwork(vec![along(size, 1, |_| (0.0, medium.line(options.line)))]))
        }
        RuleShape::Swelled => swelled(medium, &options, size),
        RuleShape::Flourish => Ok(flourish(medium, &options, size)),
        RuleShape::Banner => banner(medium, &options, size),
    })?;
    bend.item(&mut marks);
    Ok(ItemMarks::new(marks, bend.polygons(&footprint)))
}

/// Lines just within a shape, and its tone within the lines.
fn frame(medium: &Medium, options: &RuleOptions, shape: Polygons) -> Result<ItemMarks, Error> {
    let mut marks = Vec::new();
    let mut depth = 0.0;
    let gap = (0.9 * options.line).max(0.2 * MM).max(1.5 * medium.thinnest_mark);
    for number in (0..options.lines).filter(|_| options.line > 0.0) {
        let width = medium.line(options.line * if number == 0 { 1.0 } else { HAIRLINE });
        depth += if number == 0 { 0.0 } else { gap };
        marks.push(medium.edge(&boolean::offset(&shape, -depth - 0.5 * width)?, width));
        depth += width;
    }
    let within = boolean::offset(&shape, 0.5 * medium.thinnest_line.min(depth) - depth)?;
    marks.extend(match options.fill {
        Some(1.0) => Some(medium.solid(within.clone())?),
        Some(tone @ 0.01..) => {
            Some(medium.ruled(&within, options.angle, options.pitch.unwrap_or_default(), tone)?)
        }
        _ => None,
    });
    let is_filled = options.fill.is_some();
    let footprint = if is_filled { shape } else { boolean::difference(&shape, &within)? };
    Ok(ItemMarks::new(Item::group(marks), footprint))
}

/// A stroke along the longer side of a box. `at` takes a place from −1 to 1, and gives how far aside it is, and its width.
fn along(size: Point, steps: u16, at: impl Fn(f32) -> (f32, f32)) -> Stroke {
    let way = if size.x >= size.y { Point::new(1.0, 0.0) } else { Point::new(0.0, 1.0) };
    Stroke::open((0..=steps).map(|step| {
        let place = 2.0 * f32::from(step) / f32::from(steps) - 1.0;
        let (aside, width) = at(place);
        (size * 0.5 + way * (0.5 * place * size.x.max(size.y)) + way.left() * aside, width)
    }))
}

/// Some strokes, whose footprint is only their own ink.
fn penwork(strokes: Vec<Stroke>) -> ItemMarks {
    let mut footprint = PolygonBuilder::default();
    // Keeping a corner cannot fail.
    strokes.iter().try_for_each(|stroke| ribbon(&stroke.points, false, 0.02, &mut footprint)).ok();
    ItemMarks::new(Item::strokes(strokes), footprint.polygons)
}

fn swelled(medium: &Medium, options: &RuleOptions, size: Point) -> Result<ItemMarks, Error> {
    let length = 0.5 * size.x.max(size.y);
    let half = (0.5 * size.x.min(size.y)).max(options.line);
    let gap = (2.6 * half / length).min(0.5);
    let whole = along(size, 200, |place| {
        let out = (place.abs() - gap) / (1.0 - gap);
        (0.0, medium.line(options.line * (12.0 * out).min(1.0).min(1.08 * (1.0 - out))))
    });
    let (before, after) = whole.points.split_at(100);
    let is_past_gap = |point: &StrokePoint| (point.at - size * 0.5).length() > gap * length;
    let ends =
        [before, after].map(|points| Stroke::open(points.iter().copied().filter(is_past_gap)));
    let ItemMarks { marks, mut footprint, .. } = penwork(ends.to_vec());
    let tips = along(size, 4, |_| (0.0, 0.0));
    let way = (tips.points[4].at - tips.points[0].at).unit();
    let corners = [way * 1.7, -way.left(), way * -1.7, way.left()];
    let lozenge = vec![corners.map(|corner| size * 0.5 + corner * half).to_vec()];
    footprint.extend(boolean::union(&lozenge)?);
    Ok(ItemMarks::new(Item::group(vec![marks, medium.solid(lozenge)?]), footprint))
}

/// Loops that dwindle from the middle of the box to each end, as a writing master's pen makes them.
fn flourish(medium: &Medium, options: &RuleOptions, size: Point) -> ItemMarks {
    const STEPS: u16 = 60;
    let half = size * 0.5;
    let loops = (0.62 * size.x / size.y).round().clamp(2.0, 40.0);
    let side = |sign: f32| {
        Stroke::open((0..=STEPS * loops as u16).map(|step| {
            let share = f32::from(step) / (f32::from(STEPS) * loops);
            let way = Point::heading(360.0 * loops * share);
            let reach =
                (half.y - 0.5 * options.line).max(0.0) * (1.0 - share) * (1.0 - 0.25 * share);
            let ahead = half.x * share * (1.25 - 0.25 * share) + 0.8 * reach * way.y;
            let pressure = way.y.max(0.0) * libm::sinf(PI * (0.3 + 0.7 * share));
            let width = medium.line(options.line * (0.3 + 0.7 * pressure));
            (half + Point::new(sign * ahead, -reach * way.x), width)
        }))
    };
    let ItemMarks { marks, footprint, .. } = penwork(vec![side(1.0), side(-1.0)]);
    ItemMarks::new(marks, vec![convex_hull(footprint.concat())])
}

/// A ribbon that fills the box, and folds back into a shaded tail beyond each end.
fn banner(medium: &Medium, options: &RuleOptions, size: Point) -> Result<ItemMarks, Error> {
    let [reach, under, drop] = TAIL.map(|share| share * size.y);
    let body = vec![Rect::of_size(size).corners().to_vec()];
    let both = |corners: &[[f32; 2]]| -> Polygons {
        vec![
            corners.iter().map(|&[x, y]| Point::new(x, y)).collect(),
            corners.iter().rev().map(|&[x, y]| Point::new(size.x - x, y)).collect(),
        ]
    };
    let tails = both(&[
        [-reach, drop],
        [0.0, drop],
        [0.0, size.y],
        [under, size.y + drop],
        [-reach, size.y + drop],
        [-0.55 * reach, 0.5 * size.y + drop],
    ]);
    let folds = both(&[[0.0, size.y], [under, size.y], [under, size.y + drop]]);
    let plain =
        options.with_lines(1).with_line(0.7 * options.line).with_angle(0.0).with_fill(Some(0.35));
    let parts = [
        frame(medium, &plain, tails)?,
        frame(medium, &plain.with_fill(Some(1.0)), folds)?,
        frame(medium, &options.with_fill(options.fill.or(Some(0.0))), body)?,
    ];
    let (marks, footprints): (_, Vec<_>) =
        parts.into_iter().map(|part| (part.marks, part.footprint)).unzip();
    Ok(ItemMarks::new(Item::group(marks), footprints.concat()))
}

//! Inking letters that have been set.

use engrave_drawing::{Item, Medium};
use engrave_hatch::Hatch;
use engrave_ribbon::{Error, Point, Polygons, Rect, Stroke, boolean};

use super::ItemMarks;
use super::text::{TextOptions, TextStyle};
use crate::box_shape::convex_hull;

use crate::marking::{Marking, area_of};
use crate::paragraph::{CAPITAL, TextLine};

/// The usual width of a shaded letter's edge, in ems.
const EDGE: f32 = 0.015;
/// The usual width of an outline, in ems.
const OUTLINE: f32 = 0.035;
/// The usual width of a single stroke, in ems.
const STROKE: f32 = 0.04;
/// The tone of a shaded letter, at its foot and at the top of a capital.
const SHADING: [f32; 2] = [0.34, 1.15];
/// The one tone of a shaded letter that a pen draws.
const PEN_SHADING: f32 = 0.55;
/// The tone of a shadow.
const SHADOW: f32 = 0.4;
/// The gap between a letter and its shadow, in ems.
const SHADOW_GAP: f32 = 0.014;
/// The height of a small letter, in ems.
const X_HEIGHT: f32 = 0.44;

pub(super) struct Lettering<'a> {
    pub(super) medium: &'a Medium,
    pub(super) options: &'a TextOptions,
    pub(super) em: f32,
    pub(super) pitch: f32,
}

impl Lettering<'_> {
    pub(super) fn cut(&self, lines: &[TextLine]) -> Result<ItemMarks, Error> {
        let mut marks = Vec::new();
        let mut footprint = Vec::new();
        for line in lines {
            let cut = match self.options.style {
                TextStyle::Stroke => self.strokes(line),
                _ => self.outlines(line)?,
            };
            marks.push(cut.marks);
            footprint.extend(cut.footprint);
        }
        Ok(ItemMarks::new(Item::group(marks), footprint))
    }

    fn width(&self, ems: f32) -> f32 {
        self.medium.line(self.options.line.unwrap_or(ems * self.em))
    }

    fn strokes(&self, line: &TextLine) -> ItemMarks {
        let width =
            self.medium.nib.filter(|_| self.options.line.is_none()).unwrap_or(self.width(STROKE));
        let strokes =
            line.letters.iter().map(|points| Stroke::open(points.iter().map(|&at| (at, width))));
        let footprint = self.body(line, &line.letters, Point::ZERO, 0.5 * width);
        ItemMarks::new(Item::strokes(strokes.collect()), footprint)
    }

    fn outlines(&self, line: &TextLine) -> Result<ItemMarks, Error> {
        let medium = self.medium;
        let mut letters = boolean::union(&line.letters)?;
        let mut marks = match self.options.style {
            TextStyle::CutOut => {
                return Ok(ItemMarks::new(Item::group(Vec::new()), letters));
            }
            TextStyle::Shaded => {
                let tone = |at: Point| {
                    let [foot, top] = SHADING;
                    (foot + (top - foot) * (line.baseline - at.y) / (CAPITAL * self.em))
                        .clamp(foot, 1.02)
                };
                let shading = match medium.nib {
                    Some(nib) => medium.ruled(&letters, 0.0, nib, PEN_SHADING)?,
                    // The corners of wide lines would show beyond a slanting edge.
                    None => {
                        let hatch = Hatch::straight(0.0, self.pitch).with_tone(tone);
                        Item::shape(hatch.polygons(&area_of(&letters)?)?)
                    }
                };
                vec![medium.edge(&letters, self.width(EDGE)), shading]
            }
            TextStyle::Outline => {
                let width = self.width(OUTLINE);
                let inner = letters;
                letters = boolean::offset(&inner, width)?;
                vec![if medium.nib.is_some() {
                    medium.edge(&boolean::offset(&inner, 0.5 * width)?, width)
                } else {
                    Item::shape(boolean::difference(&letters, &inner)?)
                }]
            }
            TextStyle::Solid | TextStyle::Stroke => vec![medium.solid(letters.clone())?],
        };
        let fall = Point::new(1.0, 1.0) * self.options.shade;
        let swept =
            if fall.x > 0.0 { boolean::union(&sweep(&letters, fall))? } else { letters.clone() };
        if fall.x > 0.0 {
            let gap = (SHADOW_GAP * self.em).max(1.5 * medium.thinnest_mark);
            let shadow = boolean::difference(&swept, &boolean::offset(&letters, gap)?)?;
            marks.push(medium.ruled(&shadow, -45.0, 0.8 * self.pitch, SHADOW)?);
        }
        let footprint = match self.options.style {
            TextStyle::Outline => swept,
            _ => self.body(line, &letters, fall, 0.0),
        };
        Ok(ItemMarks::new(Item::group(marks), footprint))
    }

    /// The convex hull of each part of a letter and its shadow, and a strip that joins them all. No crumb of the
    /// ground is then left within a letter or between two.
    fn body(&self, line: &TextLine, letters: &Polygons, fall: Point, reach: f32) -> Polygons {
        let Rect { min, max } = Rect::around(letters.iter().flatten().copied());
        let height = |part: &Vec<Point>| line.baseline - Rect::around(part.iter().copied()).min.y;
        let is_small = |part: &Vec<Point>| (0.3..0.55).contains(&(height(part) / self.em));
        let has_small_letters = !self.options.capitals && letters.iter().any(is_small);
        let top = line.baseline - self.em * if has_small_letters { X_HEIGHT } else { CAPITAL };
        let strip =
            Rect::new([min.x, top.max(min.y)], [max.x, line.baseline + fall.y]).corners().to_vec();
        let nib = Rect::around([Point::ZERO, fall]).inflate(reach);
        let offsets = if reach > 0.0 { nib.corners().to_vec() } else { vec![nib.min, nib.max] };
        let spread = |&at: &Point| offsets.iter().map(move |&offset| at + offset);
        let hulls = letters.iter().map(|part| convex_hull(part.iter().flat_map(spread).collect()));
        hulls.chain([strip]).collect()
    }
}

/// Polygons that together cover all that a shape passes over as it is moved.
fn sweep(shape: &Polygons, by: Point) -> Polygons {
    let mut swept = shape.clone();
    for polygon in shape {
        let sides = polygon.iter().zip(polygon.iter().cycle().skip(1));
        let facing = sides.filter(|&(&from, &to)| (to - from).cross(by) < 0.0);
        swept.extend(facing.map(|(&from, &to)| vec![from, from + by, to + by, to]));
    }
    swept
}

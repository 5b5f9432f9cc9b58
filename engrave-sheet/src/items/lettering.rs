//! Inking letters that have been set.

use engrave_drawing::Item;
use engrave_hatch::Hatch;
use engrave_ribbon::{Error, Point, Polygons, Rect, Stroke, boolean};

use super::Cut;
use super::text::{Style, TextOptions};
use crate::figure::convex_hull;
use engrave_drawing::Medium;

use crate::marking::{Marking, area_of};
use crate::paragraph::{CAPITAL, Line};

/// The usual widths, in ems: of a shaded letter's edge, of an outline, and of a single stroke.
const EDGE: f32 = 0.015;
const OUTLINE: f32 = 0.035;
const STROKE: f32 = 0.04;
/// The tone of a shaded letter, at its foot and at the top of a capital.
const SHADING: [f32; 2] = [0.34, 1.15];
/// Its one tone, with a pen.
const PEN_SHADING: f32 = 0.55;
/// The tone of a shadow, and the gap between that and its letter, in ems.
const SHADOW: f32 = 0.4;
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
    pub(super) fn cut(&self, lines: &[Line]) -> Result<Cut, Error> {
        let mut marks = Vec::new();
        let mut footprint = Vec::new();
        for line in lines {
            let cut = if self.options.style == Style::Stroke {
                self.strokes(line)
            } else {
                self.outlines(line)?
            };
            marks.push(cut.marks);
            footprint.extend(cut.footprint);
        }
        Ok(Cut { marks: Item::group(marks), footprint })
    }

    fn width(&self, ems: f32) -> f32 {
        self.medium.line(self.options.line.unwrap_or(ems * self.em))
    }

    fn strokes(&self, line: &Line) -> Cut {
        let width =
            self.medium.nib.filter(|_| self.options.line.is_none()).unwrap_or(self.width(STROKE));
        let strokes =
            line.letters.iter().map(|points| Stroke::open(points.iter().map(|&at| (at, width))));
        Cut {
            marks: Item::strokes(strokes.collect()),
            footprint: self.body(line, &line.letters, Point::ZERO, 0.5 * width),
        }
    }

    fn outlines(&self, line: &Line) -> Result<Cut, Error> {
        let medium = self.medium;
        let mut letters = boolean::union(&line.letters)?;
        let mut marks = match self.options.style {
            Style::CutOut => return Ok(Cut { marks: Item::group(Vec::new()), footprint: letters }),
            Style::Shaded => {
                let tone = |at: Point| {
                    (SHADING[0]
                        + (SHADING[1] - SHADING[0]) * (line.baseline - at.y) / (CAPITAL * self.em))
                        .clamp(SHADING[0], 1.02)
                };
                let shading = match medium.nib {
                    Some(nib) => medium.ruled(&letters, 0.0, nib, PEN_SHADING)?,
                    // The corners of wide lines would show beyond a slanting edge.
                    None => Item::shape(
                        Hatch::straight(0.0, self.pitch)
                            .with_tone(tone)
                            .polygons(&area_of(&letters)?)?,
                    ),
                };
                vec![medium.edge(&letters, self.width(EDGE)), shading]
            }
            Style::Outline => {
                let width = self.width(OUTLINE);
                let inner = letters;
                letters = boolean::offset(&inner, width)?;
                vec![if medium.nib.is_some() {
                    medium.edge(&boolean::offset(&inner, 0.5 * width)?, width)
                } else {
                    Item::shape(boolean::difference(&letters, &inner)?)
                }]
            }
            Style::Solid | Style::Stroke => vec![medium.solid(letters.clone())?],
        };
        let fall = Point::new(1.0, 1.0) * self.options.shade;
        let swept =
            if fall.x > 0.0 { boolean::union(&sweep(&letters, fall))? } else { letters.clone() };
        if fall.x > 0.0 {
            let shadow = boolean::difference(
                &swept,
                &boolean::offset(&letters, (SHADOW_GAP * self.em).max(1.5 * medium.thinnest_mark))?,
            )?;
            marks.push(medium.ruled(&shadow, -45.0, 0.8 * self.pitch, SHADOW)?);
        }
        let footprint = if self.options.style == Style::Outline {
            swept
        } else {
            self.body(line, &letters, fall, 0.0)
        };
        Ok(Cut { marks: Item::group(marks), footprint })
    }

    /// The convex hull of each part of a letter and its shadow, and a strip that joins them all. No crumb of the
    /// ground is then left within a letter or between two.
    fn body(&self, line: &Line, letters: &Polygons, fall: Point, reach: f32) -> Polygons {
        let Rect { min, max } = Rect::around(letters.iter().flatten().copied());
        let has_small_letters = letters.iter().any(|part| {
            (0.3..0.55)
                .contains(&((line.baseline - Rect::around(part.iter().copied()).min.y) / self.em))
        });
        let top = line.baseline
            - self.em
                * if has_small_letters && !self.options.capitals { X_HEIGHT } else { CAPITAL };
        let strip =
            Rect::new([min.x, top.max(min.y)], [max.x, line.baseline + fall.y]).corners().to_vec();
        let nib = Rect::around([Point::ZERO, fall]).inflate(reach);
        let offsets = if reach > 0.0 { nib.corners().to_vec() } else { vec![nib.min, nib.max] };
        let hulls = letters.iter().map(|part| {
            convex_hull(
                part.iter()
                    .flat_map(|&at| offsets.iter().map(move |&offset| at + offset))
                    .collect(),
            )
        });
        hulls.chain([strip]).collect()
    }
}

/// Polygons that together cover all that a shape passes over as it is moved.
fn sweep(shape: &Polygons, by: Point) -> Polygons {
    let mut swept = shape.clone();
    for polygon in shape {
        let sides = polygon.iter().zip(polygon.iter().cycle().skip(1));
        swept.extend(
            sides
                .filter(|&(&from, &to)| (to - from).cross(by) < 0.0)
                .map(|(&from, &to)| vec![from, from + by, to + by, to]),
        );
    }
    swept
}

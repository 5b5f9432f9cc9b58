//! Hatched shapes, fields of directions and streamlines.

use engrave_hatch::{
    Area, Channel, Curvature, DirectionField, FillRule, Hatch, Occlusions, Plane, Point, Sample,
    Streamliner, Strokes, View,
};

use crate::dice::{Dice, is_slow};
use crate::strokes::{check_text, path};

/// Any shape or field gives finite lines that keep to its bounds, or an error.
pub fn hatching(bytes: &[u8]) {
    let dice = &mut Dice(bytes);
    let pitch = 1.0 + dice.number(8.0);
    let base = dice.number(1.0);
    let slope = dice.point(0.02);
    let tone = move |at: Point| base + slope.dot(at);
    if dice.flag() { shape(dice, pitch, tone) } else { streamlines(dice, pitch, tone) }
}

fn shape(dice: &mut Dice<'_>, pitch: f32, tone: impl Fn(Point) -> f32) {
    let rule = dice.pick(&[FillRule::NonZero, FillRule::EvenOdd]);
    let Ok(area) = Area::from_path(path(dice), rule) else { return };
    let centre = dice.point(60.0);
    let angles = dice.pair(360.0);
    let inset = dice.number(8.0) - 2.0;
    let side = area.bounds().inflate((-inset).max(0.0)).size().length();
    if is_slow([side, side], pitch) {
        return;
    }
    let rings = |at: Point| Sample {
        phase: (at - centre).length() / pitch,
        gradient: (at - centre).unit() / pitch,
        width: 0.4,
    };
    let kinds = [
        Hatch::straight(angles[0], pitch),
        Hatch::crossed(angles, pitch),
        Hatch::following(&rings, pitch),
    ];
    let hatch = dice.pick(&kinds).with_inset(inset).with_tone(tone);
    let mut strokes = Strokes::default();
    if hatch.trace(&area, &mut strokes).is_ok() {
        let mut points = strokes.0.iter().flat_map(|line| &line.points);
        assert!(points.all(|point| point.at.is_finite() && point.width >= 0.0));
    }
    check_text(hatch.path(&area));
}

fn streamlines(dice: &mut Dice<'_>, pitch: f32, tone: impl Fn(Point) -> f32 + Copy) {
    let size = dice.point(90.0);
    if is_slow(size.into(), pitch) {
        return;
    }
    let picture = Plane::from_rows(&dice.picture().pixels().channel(Channel::Luminance));
    let mut field = DirectionField::from_structure_within(&picture, size, dice.number(9.0), tone)
        .blend(&DirectionField::from_level_lines(&picture, size), dice.number(1.0));
    if dice.byte() % 4 == 1
        && let Ok(guided) = DirectionField::from_guides([[(); 3].map(|()| dice.point(90.0))], size)
    {
        field = guided.blend(&field, tone);
    }
    let seeds = [dice.point(90.0), dice.point(90.0)];
    let growth = dice.point(0.2);
    let streamliner = Streamliner::new(pitch)
        .with_varying_pitch(|at: Point| pitch + growth.dot(at))
        .with_mask(tone)
        .with_seeds(&seeds)
        .with_closest(0.3 + dice.number(0.5))
        .with_shortest(dice.number(20.0))
        .with_sharpest(120.0 - dice.number(119.0))
        .with_taper(dice.number(20.0));
    let occlusions = Occlusions::from_depth(&picture, size);
    let streamliner =
        if dice.flag() { streamliner.with_occlusions(&occlusions) } else { streamliner };
    if dice.flag() {
        let normals: Vec<_> =
            picture.values().iter().map(|&value| [value - 0.5, value * value, 0.2]).collect();
        let normals = View::new(&normals, picture.width(), picture.height()).unwrap();
        field = DirectionField::from_curvature(normals, size, dice.number(9.0), Curvature::Least);
    }
    let Ok(lines) = streamliner.lay(&field.blur_within(dice.number(9.0), tone)) else { return };
    for line in lines.lines() {
        assert!(line.points.len() > 1);
        assert!(line.points.iter().all(|point| point.at.is_finite() && point.paper >= 0.0));
    }
    lines.trace(tone, &mut Strokes::default()).unwrap();
}

//! Styled strokes, brushes and Bézier paths.

use engrave_ribbon::{
    Brush, Cap, Error, Input, Join, LiveStroke, PathElement, PolygonBuilder, StrokePoint,
    StrokeStyle, catmull_rom, stroke, stroke_path_with, swell_path,
};

use crate::dice::Dice;
use crate::ribbon::parse;

/// Any points, samples or curves give finite outlines and readable text, or an error.
pub fn strokes(bytes: &[u8]) {
    let dice = &mut Dice(bytes);
    let style = StrokeStyle::DEFAULT
        .with_cap(dice.pick(&[Cap::Round, Cap::Round, Cap::Butt, Cap::Square]))
        .with_join(dice.pick(&[Join::Round, Join::Round, Join::Mitre, Join::Bevel]))
        .with_mitre_limit(dice.number(9.0));
    match dice.byte() % 3 {
        0 => points(dice, style),
        1 => brush(dice),
        _ => {
            let base = dice.number(9.0);
            let swing = dice.number(9.0);
            let rate = dice.number(30.0);
            check_text(swell_path(path(dice), |along| base + swing * (rate * along).sin(), style));
        }
    }
}

/// Up to a dozen commands of any kind, in any order.
pub(crate) fn path(dice: &mut Dice<'_>) -> Vec<PathElement> {
    let count = dice.byte() % 13;
    let element = |_| {
        let kind = dice.byte() % 8;
        let mut point = || dice.point(60.0);
        match kind {
            0 => PathElement::MoveTo(point()),
            1 => PathElement::Close,
            2 => PathElement::QuadTo(point(), point()),
            3 => PathElement::CubicTo(point(), point(), point()),
            _ => PathElement::LineTo(point()),
        }
    };
    (0..count).map(element).collect()
}

pub(crate) fn check_text(text: Result<String, Error>) {
    assert!(text.iter().flat_map(|text| parse(text)).all(|polygon| polygon.len() > 2));
}

fn check_finite(outline: &PolygonBuilder) {
    assert!(outline.polygons.iter().flatten().all(|corner| corner.is_finite()));
}

fn points(dice: &mut Dice<'_>, style: StrokeStyle) {
    let closed = dice.flag();
    let tolerance = dice.number(1.0);
    let mut outline = PolygonBuilder::default();
    let line: Vec<_> = (0..dice.byte() % 30)
        .map(|_| StrokePoint::new(dice.point(20.0), dice.number(40.0)))
        .collect();
    stroke(&line, closed, style, tolerance, &mut outline).unwrap();
    check_finite(&outline);
    check_text(stroke_path_with(&line, closed, style));
    if line.iter().all(|point| point.width.is_finite()) {
        let widest = line.iter().map(|point| point.width.abs()).fold(0.0, f32::max);
        assert!(catmull_rom(&line, closed, 3).all(|point| point.width.abs() <= widest));
    }
}

fn brush(dice: &mut Dice<'_>) {
    let brush = Brush::new(dice.number(30.0))
        .with_thinning(dice.number(1.0))
        .with_speed(dice.number(900.0))
        .with_smoothing(dice.number(12.0))
        .with_taper(dice.number(90.0), dice.number(90.0))
        .with_tolerance(dice.number(1.0));
    let mut live = LiveStroke::new(&brush);
    let mut outline = PolygonBuilder::default();
    let mut samples = Vec::new();
    for _ in 0..dice.byte() % 16 {
        let mut input = Input::new(dice.point(60.0));
        input.pressure = dice.flag().then(|| dice.number(1.0));
        input.seconds = dice.flag().then(|| dice.number(1.0));
        live.add(input, &mut outline).unwrap();
        samples.push(input);
    }
    live.tail(&mut outline).unwrap();
    check_finite(&outline);
    check_text(brush.path(samples));
}

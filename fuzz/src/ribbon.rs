//! Ribbons and the encoder.

use engrave_plot::{Page, Svg};
use engrave_ribbon::{
    Encoder, Error, Ink, OutlineSink, Point, StrokePoint, StrokeSink, catmull_rom, chaikin,
};
use svgtypes::{SimplePathSegment, SimplifyingPathParser};

use crate::dice::Dice;

/// Each polygon's corners, and then those of the one being made.
struct Polygons(Vec<Vec<Point>>);

impl OutlineSink for Polygons {
    type Error = Error;

    fn corner(&mut self, at: Point) -> Result<(), Error> {
        assert!(at.x.is_finite() && at.y.is_finite());
        self.0.last_mut().unwrap().push(at);
        Ok(())
    }

    fn close(&mut self) -> Result<(), Error> {
        self.0.push(Vec::new());
        Ok(())
    }
}

/// The polygons that an independent parser finds in path text.
pub(crate) fn parse(data: &str) -> Vec<Vec<[f64; 2]>> {
    let mut polygons = Vec::<Vec<_>>::new();
    for segment in SimplifyingPathParser::from(data) {
        match segment.unwrap() {
            SimplePathSegment::MoveTo { x, y } => polygons.push(vec![[x, y]]),
            SimplePathSegment::LineTo { x, y } => polygons.last_mut().unwrap().push([x, y]),
            SimplePathSegment::ClosePath => {}
            curve => panic!("{curve:?}"),
        }
    }
    polygons
}

/// Checks that a document's paths are readable, short enough and on its page.
pub(crate) fn check_document(svg: &str) {
    let quoted = |name: &str| -> Vec<_> {
        svg.split(name).skip(1).filter_map(|rest| rest.split('"').nth(1)).collect()
    };
    let page: Vec<f64> =
        quoted(" viewBox=")[0].split(' ').map(|side| side.parse().unwrap()).collect();
    for data in quoted(" d=") {
        assert!(data.len() < 64_000);
        for [x, y] in parse(data).concat() {
            // Past 2²⁴ steps, an `f32` cannot name every one.
            assert!(
                x >= 0.0 && y >= 0.0 && x <= page[2] * 1.000_001 && y <= page[3] * 1.000_001,
                "{x} {y} in {page:?}"
            );
        }
    }
}

/// Any centreline makes a finite outline, whose text reads back as its rounded corners.
pub fn ribbon(bytes: &[u8]) {
    let mut dice = Dice(bytes);
    let closed = dice.flag();
    let curve = dice.byte() % 4;
    let grid = dice.number(1.0);
    let size = dice.point(80.0);
    let mut line = Vec::new();
    while !dice.0.is_empty() && line.len() < 60 {
        line.push(StrokePoint { at: dice.point(100.0), width: dice.number(20.0) });
    }
    line = match curve {
        0 => catmull_rom(&line, closed, 3).collect(),
        1 => chaikin(&line, closed, 2).collect(),
        _ => line,
    };

    let mut polygons = Polygons(vec![Vec::new()]);
    let mut encoder = Encoder::new(String::new(), grid);
    engrave_ribbon::ribbon(&line, closed, grid, &mut polygons).unwrap();
    if engrave_ribbon::ribbon(&line, closed, grid, &mut encoder).is_ok() {
        let mut expected = Vec::new();
        for polygon in &polygons.0 {
            let steps = |value: f32| f64::from(value * (1.0 / grid)).round();
            let mut corners: Vec<_> = polygon.iter().map(|at| [steps(at.x), steps(at.y)]).collect();
            corners.dedup();
            expected.extend((corners.len() > 2).then_some(corners));
        }
        assert_eq!(parse(encoder.writer()), expected);
    }

    let document = Svg::new(String::new(), Page::new(size, grid)).and_then(|mut svg| {
        svg.stroke(Ink::MAIN, closed, &line)?;
        svg.finish()
    });
    document.iter().for_each(|svg| check_document(svg));
}

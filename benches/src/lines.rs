//! Ribbons and the encoder.

use std::convert::Infallible;
use std::hint::black_box;

use engrave_ribbon::{
    Brush, Encoder, Input, OutlineSink, Point, StrokePoint, StrokeStyle, ribbon, stroke,
};
use lyon_tessellation::path::Path;
use lyon_tessellation::{
    BuffersBuilder, StrokeOptions, StrokeTessellator, StrokeVertex, VertexBuffers, math,
};

use crate::{Job, Race};

/// Strokes in the drawing.
pub const STROKES: usize = 1000;
/// Points in a stroke.
pub const POINTS: usize = 500;
/// The grid and the tolerance at pitch 3.
const PRECISION: f32 = 0.05;

/// The width at full pressure.
pub const WIDEST: f32 = 3.0;

/// Rows three units apart, which wave and swell.
fn strokes(count: usize) -> Vec<Vec<StrokePoint>> {
    let point = |row: f32, step: f32| StrokePoint {
        at: Point::new(1.6 * step, 3.0 * row + 4.0 * (0.05 * step + 0.1 * row).sin()),
        width: 1.4 + (0.11 * step + 0.7 * row).sin(),
    };
    (0..count).map(|row| (0..POINTS).map(|step| point(row as f32, step as f32)).collect()).collect()
}

/// The wavy rows, as the x, the y and the pressure of each sample of a stylus.
pub fn pen_input() -> Vec<Vec<[f32; 3]>> {
    let sample = |point: &StrokePoint| [point.at.x, point.at.y, point.width / WIDEST];
    strokes(STROKES).iter().map(|stroke| stroke.iter().map(sample).collect()).collect()
}

/// Polygons, kept as the peers keep theirs.
#[derive(Default)]
struct Outlines {
    corners: Vec<Point>,
    ends: Vec<usize>,
}

impl Outlines {
    fn clear(&mut self) {
        self.corners.clear();
        self.ends.clear();
    }

    fn refill(&mut self, strokes: &[Vec<StrokePoint>]) {
        self.clear();
        for stroke in strokes {
            let Ok(()) = ribbon(stroke, false, PRECISION, self);
        }
    }

    fn polygons(&self) -> impl Iterator<Item = &[Point]> {
        [0].iter().chain(&self.ends).zip(&self.ends).map(|(&start, &end)| &self.corners[start..end])
    }
}

impl OutlineSink for Outlines {
    type Error = Infallible;

    fn corner(&mut self, at: Point) -> Result<(), Infallible> {
        self.corners.push(at);
        Ok(())
    }

    fn close(&mut self) -> Result<(), Infallible> {
        self.ends.push(self.corners.len());
        Ok(())
    }
}

fn ours(name: &str, count: usize) -> Job {
    let strokes = strokes(count);
    let mut outlines = Outlines::default();
    Job::new(name, move || {
        black_box(&mut outlines).refill(&strokes);
        0
    })
}

/// Each starts from its own form of the centrelines, and reuses its buffers.
pub(crate) fn outlines() -> Race {
    let mut path = Path::builder_with_attributes(1);
    for stroke in strokes(STROKES) {
        let place = |point: &StrokePoint| math::point(point.at.x, point.at.y);
        path.begin(place(&stroke[0]), &[stroke[0].width]);
        for point in &stroke[1..] {
            path.line_to(place(point), &[point.width]);
        }
        path.end(false);
    }
    let path = path.build();
    let options = StrokeOptions::tolerance(PRECISION).with_variable_line_width(0);
    let mut tessellator = StrokeTessellator::new();
    let mut mesh = VertexBuffers::<_, u32>::new();
    let lyon = Job::new("lyon, variable width", move || {
        mesh.clear();
        let mut builder =
            BuffersBuilder::new(black_box(&mut mesh), |vertex: StrokeVertex<'_, '_>| {
                vertex.position()
            });
        tessellator.tessellate_path(&path, &options, &mut builder).unwrap();
        0
    });
    let jobs =
        vec![ours("Engrave", STROKES), lyon, ours("Engrave, ten times the lines", 10 * STROKES)];
    Race { title: "Outlines of 1,000 strokes of 500 points".into(), jobs }
}

/// From samples to outlines with round caps. perfect-freehand joins this race from outside.
pub(crate) fn freehand() -> Race {
    let brushed = |name: &str, is_rounded: bool| {
        let mut input = pen_input();
        // Rounding the places is what a mouse does to them.
        for sample in input.iter_mut().flatten().filter(|_| is_rounded) {
            sample[..2].iter_mut().for_each(|value| *value = value.round());
        }
        let brush = Brush::new(WIDEST).with_thinning(1.0).with_tolerance(PRECISION);
        let mut line = Vec::new();
        let mut outlines = Outlines::default();
        Job::new(name, move || {
            outlines.clear();
            for samples in &input {
                let samples = samples
                    .iter()
                    .map(|&[x, y, pressure]| Input::new([x, y]).with_pressure(pressure));
                brush.centreline(samples, &mut line).unwrap();
                let Ok(()) =
                    stroke(&line, false, StrokeStyle::DEFAULT, PRECISION, black_box(&mut outlines));
            }
            0
        })
    };
    let lines = strokes(STROKES);
    let mut outlines = Outlines::default();
    let unsmoothed = Job::new("Engrave, every point kept", move || {
        outlines.clear();
        for line in &lines {
            let Ok(()) =
                stroke(line, false, StrokeStyle::DEFAULT, PRECISION, black_box(&mut outlines));
        }
        0
    });
    Race {
        title: "Freehand: the same, smoothed and with round caps".into(),
        jobs: vec![
            brushed("Engrave", false),
            brushed("Engrave, from whole pixels", true),
            unsmoothed,
        ],
    }
}

/// kurbo has no precision to set, so it also runs on corners that are rounded for it beforehand.
pub(crate) fn encoding() -> Race {
    let mut outlines = Outlines::default();
    outlines.refill(&strokes(STROKES));
    let kurbo = |name: &str, round: fn(f64) -> f64| {
        let mut path = kurbo::BezPath::new();
        let place = |at: &Point| (round(at.x.into()), round(at.y.into()));
        for polygon in outlines.polygons() {
            path.move_to(place(&polygon[0]));
            polygon[1..].iter().for_each(|at| path.line_to(place(at)));
            path.close_path();
        }
        Job::new(name, move || black_box(path.to_svg()).len())
    };
    let peers = [
        kurbo("kurbo, to_svg", |value| value),
        kurbo("kurbo, rounded first", |value| (20.0 * value).round() / 20.0),
    ];
    let ours = Job::new("Engrave", move || {
        let mut encoder = Encoder::new(String::new(), PRECISION);
        for polygon in outlines.polygons() {
            polygon
                .iter()
                .try_for_each(|&at| encoder.corner(at))
                .and_then(|()| encoder.close())
                .unwrap();
        }
        black_box(encoder.writer()).len()
    });
    Race {
        title: "Path text of those outlines".into(),
        jobs: [ours].into_iter().chain(peers).collect(),
    }
}

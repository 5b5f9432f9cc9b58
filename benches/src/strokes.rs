//! The same hard strokes from Engrave, perfect-freehand and lyon, as an SVG.

use std::fmt::Write;

use anyhow::Result;
use engrave_ribbon::{Brush, Input, Point, StrokePoint, polygons_path, stroke_path};
use lyon_tessellation::{
    BuffersBuilder, LineCap, LineJoin, StrokeOptions, StrokeTessellator, StrokeVertex,
    VertexBuffers, math, path::Path,
};

use crate::freehand::{self, Samples};

/// The width at full pressure.
const WIDEST: f32 = 60.0;

/// The side of a stroke's square, whose middle is the stroke's origin.
const CELL: usize = 170;

/// The room for the names, above and to the left.
const MARGIN: [usize; 2] = [170, 40];

fn strokes() -> [(&'static str, Samples); 7] {
    let at = |count: u8, sample: &dyn Fn(f32) -> [f32; 3]| {
        (0..=count).map(|i| sample(f32::from(i) / f32::from(count))).collect()
    };
    let dwell = |t: f32| {
        [
            (150.0 * t - 50.0).min(0.0) + (150.0 * t - 100.0).max(0.0),
            0.0,
            (0.9 - 5.0 * (t - 0.5).abs()).max(0.1),
        ]
    };
    let turn = |t: f32| Point::heading(300.0 * t) * 2.0;
    [
        ("A tap", vec![[0.0, 0.0, 0.7]]),
        ("Pressing harder", at(60, &dwell)),
        ("Wider than long", vec![[-2.0, 2.0, 1.0], [0.0, -1.0, 1.0], [3.0, -1.0, 1.0]]),
        ("A tight loop", at(20, &|t| [turn(t).x, turn(t).y, 0.4 + 0.6 * t])),
        ("There and back", vec![[-55.0, 0.0, 0.15], [40.0, 0.0, 0.8], [-20.0, 0.0, 0.1]]),
        (
            "A zigzag",
            at(6, &|t| {
                [
                    110.0 * t - 55.0,
                    45.0 * (6.0 * t * std::f32::consts::PI).cos(),
                    0.1 + 1.4 * t * (1.0 - t),
                ]
            }),
        ),
        (
            "A shaky mouse",
            at(150, &|t| {
                let shake = (t * 977.0).sin();
                [
                    (120.0 * t - 60.0 + shake).round(),
                    (28.0 * (6.3 * t).sin() + (t * 613.0).sin()).round(),
                    0.35 + 0.02 * shake,
                ]
            }),
        ),
    ]
}

fn ours(samples: &Samples) -> Result<String> {
    Ok(stroke_path(
        &samples
            .iter()
            .map(|&[x, y, pressure]| StrokePoint::new([x, y], pressure * WIDEST))
            .collect::<Vec<_>>(),
    )?)
}

fn brushed(samples: &Samples) -> Result<String> {
    let input = samples.iter().map(|&[x, y, pressure]| Input::new([x, y]).with_pressure(pressure));
    Ok(Brush::new(WIDEST).with_thinning(1.0).path(input)?)
}

/// Its outline is drawn as its manual advises, in curves through the middles of the sides.
fn perfect_freehand(samples: &Samples, is_smoothed: bool) -> Result<String> {
    let outline = freehand::outlines(std::slice::from_ref(samples), WIDEST, is_smoothed)?.concat();
    let mut text = String::new();
    for (index, pair) in outline.windows(2).enumerate() {
        let [x, y] = pair[0];
        let middle = Point::from(pair[0]).lerp(pair[1].into(), 0.5);
        write!(text, "{}{x} {y} {} {}", if index == 0 { "M" } else { "Q" }, middle.x, middle.y)?;
    }
    Ok(text)
}

/// Its triangles, all wound one way.
fn lyon(samples: &Samples) -> Result<String> {
    let mut path = Path::builder_with_attributes(1);
    let [x, y, pressure] = samples[0];
    path.begin(math::point(x, y), &[pressure * WIDEST]);
    // lyon draws nothing for a move alone, so a tap is a line of no length.
    for &[x, y, pressure] in &samples[usize::from(samples.len() > 1)..] {
        path.line_to(math::point(x, y), &[pressure * WIDEST]);
    }
    path.end(false);
    let options = StrokeOptions::tolerance(0.05)
        .with_variable_line_width(0)
        .with_line_cap(LineCap::Round)
        .with_line_join(LineJoin::Round);
    let mut mesh = VertexBuffers::<Point, u32>::new();
    let place = |vertex: StrokeVertex<'_, '_>| Point::from(vertex.position().to_array());
    StrokeTessellator::new().tessellate_path(
        &path.build(),
        &options,
        &mut BuffersBuilder::new(&mut mesh, place),
    )?;
    let triangle = |corners: &[u32; 3]| {
        let [a, b, c] = corners.map(|index| mesh.vertices[index as usize]);
        if (b - a).cross(c - a) > 0.0 { vec![a, b, c] } else { vec![a, c, b] }
    };
    Ok(polygons_path(&mesh.indices.as_chunks().0.iter().map(triangle).collect(), 0.002)?)
}

pub(crate) fn svg() -> Result<String> {
    type Outliner = fn(&Samples) -> Result<String>;
    let rows: [([&str; 2], Outliner); 5] = [
        (["Engrave", "stroke_path"], ours),
        (["perfect-freehand", "no smoothing"], |samples| perfect_freehand(samples, false)),
        (["lyon", "variable width"], lyon),
        (["Engrave", "Brush, smoothed"], brushed),
        (["perfect-freehand", "smoothed"], |samples| perfect_freehand(samples, true)),
    ];
    let (width, height) = (MARGIN[0] + CELL * strokes().len(), MARGIN[1] + CELL * rows.len());
    let mut svg = format!(
        r#"<svg xmlns="http://www.w3.org/2000/svg" width="{width}" height="{height}" font-family="serif" font-size="15" text-anchor="middle">"#
    );
    let middle = |axis: usize, index: usize| MARGIN[axis] + CELL * index + CELL / 2;
    for (row, ([name, mode], _)) in rows.iter().enumerate() {
        let (x, y) = (MARGIN[0] / 2, middle(1, row));
        write!(
            svg,
            r#"<text x="{x}" y="{y}" font-weight="bold">{name}</text><text x="{x}" y="{y}" dy="20">{mode}</text>"#
        )?;
    }
    for (column, (name, samples)) in strokes().iter().enumerate() {
        write!(svg, r#"<text x="{}" y="28">{name}</text>"#, middle(0, column))?;
        let centreline: String = samples.iter().map(|[x, y, _]| format!("{x} {y} ")).collect();
        for (row, (_, outline)) in rows.iter().enumerate() {
            write!(
                svg,
                r#"<g transform="translate({} {})"><path d="{}"/>"#,
                middle(0, column),
                middle(1, row),
                outline(samples)?
            )?;
            write!(svg, r#"<polyline points="{centreline}" fill="none" stroke="red"/></g>"#)?;
        }
    }
    Ok(svg + "</svg>")
}

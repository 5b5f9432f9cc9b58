use engrave_hatch::*;

/// White noise from 0 to 1.
pub(crate) fn noise(x: f32, y: f32, seed: u32) -> f32 {
    let mut hash =
        (x as u32).wrapping_mul(0x9e37_79b1) ^ (y as u32 + 977 * seed).wrapping_mul(0x85eb_ca6b);
    hash = (hash ^ hash >> 15).wrapping_mul(0x2c1b_3c6d);
    ((hash ^ hash >> 13).wrapping_mul(0x297a_2d39) >> 8) as f32 / 16_777_216.0
}

pub(crate) fn covered<F: Family>(families: &[F], size: Point, scale: f32) -> Plane {
    let [width, height] = [size.x, size.y].map(|side| (side * scale).round() as usize);
    let mut bytes = vec![0; width * height];
    cover(families, Viewport::new(scale), [0, 0], ViewMut::new(&mut bytes, width, height).unwrap());
    Plane::from_fn(width, height, |x, y| f32::from(bytes[y * width + x]) / 255.0)
}

/// The mean of a square.
pub(crate) fn mean(plane: &Plane, left: usize, top: usize, side: usize) -> f32 {
    let sum: f32 =
        (top..top + side).map(|y| plane.row(y)[left..left + side].iter().sum::<f32>()).sum();
    sum / (side * side) as f32
}

/// The mean of each whole square of this side.
pub(crate) fn tones(plane: &Plane, side: usize) -> Vec<f32> {
    let (across, down) = (plane.width() / side, plane.height() / side);
    (0..across * down).map(|i| mean(plane, i % across * side, i / across * side, side)).collect()
}

pub(crate) fn most(values: impl IntoIterator<Item = f32>) -> f32 {
    values.into_iter().max_by(f32::total_cmp).expect("there is something to measure")
}

pub(crate) fn farthest(a: &[f32], b: &[f32]) -> f32 {
    assert_eq!(a.len(), b.len());
    most(a.iter().zip(b).map(|(a, b)| (a - b).abs()))
}

pub(crate) fn traced(family: &impl Family, size: Point, pitch: f32) -> Vec<Stroke> {
    let mut strokes = Strokes::default();
    Tracer::new(Rect::of_size(size), pitch).trace(family, &mut strokes).unwrap();
    strokes.0
}

pub(crate) fn rings(
    centre: Point,
    pitch: f32,
    width: impl Fn(Point) -> f32,
) -> impl Fn(Point) -> Sample {
    move |at| {
        let out = at - centre;
        Sample {
            phase: out.length() / pitch,
            gradient: out.unit() * (1.0 / pitch),
            width: width(at),
        }
    }
}

pub(crate) fn ruled(
    degrees: f32,
    pitch: f32,
    width: impl Fn(Point) -> f32,
) -> impl Fn(Point) -> Sample {
    let gradient = Point::from(degrees.to_radians().sin_cos()) * (1.0 / pitch);
    move |at| Sample { phase: at.dot(gradient) + 0.37, gradient, width: width(at) }
}

/// The share of each pixel that an independent renderer inks for some strokes.
pub(crate) fn rendered(strokes: &[Stroke], side: u32) -> Plane {
    let (mut path, scale) = (tiny_skia::PathBuilder::new(), 3);
    let mut outlines = engrave_ribbon::PolygonBuilder::default();
    strokes.iter().for_each(|line| {
        engrave_ribbon::ribbon(&line.points, line.closed, 0.02, &mut outlines).unwrap();
    });
    for polygon in &outlines.polygons {
        path.move_to(polygon[0].x, polygon[0].y);
        polygon.iter().for_each(|at| path.line_to(at.x, at.y));
        path.close();
    }
    let mut mask = tiny_skia::Mask::new(side * scale, side * scale).unwrap();
    let enlarged = tiny_skia::Transform::from_scale(scale as f32, scale as f32);
    mask.fill_path(&path.finish().unwrap(), tiny_skia::FillRule::Winding, true, enlarged);
    let fine =
        Pixels::new(mask.data(), mask.width() as usize, mask.height() as usize, Format::Grey)
            .unwrap();
    let mut ink = Plane::new(side as usize, side as usize);
    engrave_core::Resample::new(engrave_core::Filter::Area)
        .apply(&fine.channel(Channel::Luminance), &mut ink);
    ink
}

/// Positive for a polygon that runs clockwise on the page.
pub(crate) fn area(polygon: &[Point]) -> f32 {
    let sides = polygon.iter().zip(polygon.iter().cycle().skip(1));
    sides.map(|(&a, &b)| f64::from((a - polygon[0]).cross(b - polygon[0])) / 2.0).sum::<f64>()
        as f32
}

use engrave_burin::{
    Grids, Layer, Marks, Material, MaterialMap, Plane, Point, Scene, Stages, Steps, StreamPoint,
    StrokePoint, ViewMut, Viewport,
};
use engrave_ribbon::Strokes;

pub(crate) const SIDE: usize = 480;
pub(crate) const PITCH: f32 = 4.0;

pub(crate) fn plane(value: impl Fn(Point) -> f32) -> Plane {
    Plane::from_fn(SIDE, SIDE, |x, y| value(Point::new(x as f32 + 0.5, y as f32 + 0.5)))
}

pub(crate) fn scene(
    luminance: impl Fn(Point) -> f32,
    material: impl Fn(Point) -> Material,
) -> Scene {
    let mut scene = Scene::new(Grids::new([SIDE as f32; 2], PITCH).unwrap(), plane(luminance));
    let cell = |x: usize, y: usize| material(Point::new(x as f32 + 0.5, y as f32 + 0.5) * 4.0);
    scene.materials = Some(MaterialMap::from_fn([SIDE / 4; 2], cell));
    scene
}

pub(crate) fn stages(scene: Scene) -> Stages {
    Steps::new(Stages::new(scene)).finish()
}

pub(crate) fn lines<'a>(stages: &'a Stages, material: &str) -> Vec<&'a [StreamPoint]> {
    let passes =
        stages.passes().filter(|pass| pass.material == material && pass.layer == Layer::Main);
    let lines: Vec<_> = passes.flat_map(|pass| pass.lines()).collect();
    assert!(lines.len() > 10, "{material} has {} lines", lines.len());
    lines
}

pub(crate) fn chord(line: &[StreamPoint]) -> Point {
    line[line.len() - 1].at - line[0].at
}

pub(crate) fn middle(line: &[StreamPoint]) -> Point {
    line[line.len() / 2].at
}

/// The degrees between a line's chord and a direction, from 0 to 90.
pub(crate) fn degrees_from(line: &[StreamPoint], direction: Point) -> f32 {
    chord(line).unit().cross(direction.unit()).abs().min(1.0).asin().to_degrees()
}

pub(crate) fn mean(values: impl Iterator<Item = f32>) -> f32 {
    let values: Vec<_> = values.collect();
    assert!(!values.is_empty());
    values.iter().sum::<f32>() / values.len() as f32
}

/// The share of each unit square that is inked.
pub(crate) fn ink(marks: &Marks) -> Plane {
    const SCALE: usize = 3;
    let side = SCALE * SIDE;
    let mut bytes = vec![0; side * side];
    marks.cover(
        Viewport::new(SCALE as f32),
        1.0,
        [0, 0],
        ViewMut::new(&mut bytes, side, side).unwrap(),
    );
    Plane::from_fn(side, side, |x, y| f32::from(bytes[y * side + x]) / 255.0).resized([SIDE; 2])
}

pub(crate) fn mean_in(plane: &Plane, [left, top, width, height]: [usize; 4]) -> f32 {
    mean((top..top + height).flat_map(|y| plane.row(y)[left..left + width].iter().copied()))
}

/// The points of each line and dot.
pub(crate) fn strokes(marks: &Marks) -> Vec<Vec<StrokePoint>> {
    let mut strokes = Strokes::default();
    let Ok(()) = marks.trace(&mut strokes);
    strokes.0.into_iter().map(|stroke| stroke.points).collect()
}

pub(crate) fn length(stroke: &[StrokePoint]) -> f32 {
    stroke.windows(2).map(|pair| (pair[1].at - pair[0].at).length()).sum()
}

//! SVG path data in one call.

use alloc::string::String;

use crate::{
    Brush, Encoder, Error, Input, OutlineSink, PathElement, Polygons, Simplify, StrokePoint,
    StrokeStyle, Strokes, ribbon, runs, stroke, swell,
};

/// The usual tolerance, as a share of a stroke's greatest width.
const OF_WIDEST: f32 = 1.0 / 500.0;

/// The tolerance is at most this share of the mean width, so that a thin line beside a blob keeps its shape.
const OF_MEAN: f32 = 1.0 / 100.0;

/// The tolerance is at least this share of the farthest coordinate, since an `f32` has no more digits.
const OF_FARTHEST: f32 = 1e-7;

/// The shape that a round nib sweeps along `points`, as SVG path data in their own units.
///
/// ```
/// use engrave_ribbon::{StrokePoint, stroke_path};
///
/// let points = [((10.0, 50.0), 2.0), ((60.0, 20.0), 12.0), ((90.0, 60.0), 4.0)].map(StrokePoint::from);
/// let svg = format!(r#"<svg viewBox="0 0 100 80"><path d="{}"/></svg>"#, stroke_path(&points)?);
/// # assert!(svg.contains(r#"d="M9."#));
/// # Ok::<(), engrave_ribbon::Error>(())
/// ```
///
/// Fill it by the nonzero rule, which is SVG's default. Its edges are within a two-hundredth of the greatest
/// width of the shape that [`stroke`] describes, whatever the units. The paths of several strokes can be
/// joined into one.
///
/// # Errors
///
/// [`Error::OutOfRange`], if the shape lies over a billion units from the origin.
pub fn stroke_path(points: &[StrokePoint]) -> Result<String, Error> {
    stroke_path_with(points, false, StrokeStyle::DEFAULT)
}

/// The outline of a line that may be closed, in any style, as SVG path data. See [`stroke_path`].
pub fn stroke_path_with(
    points: &[StrokePoint],
    closed: bool,
    style: StrokeStyle,
) -> Result<String, Error> {
    let tolerance = tolerance_for(points);
    let mut text = String::new();
    let encoder = Encoder::decimal(&mut text, tolerance);
    stroke(points, closed, style, tolerance, &mut Simplify::new(encoder, 0.5 * tolerance))?;
    Ok(text)
}

fn tolerance_for(points: &[StrokePoint]) -> f32 {
    let mut widest = 0.0_f32;
    let mut farthest = 0.0_f32;
    let mut area = 0.0;
    let mut length = 0.0;
    for run in runs(points) {
        let mut last = run[0];
        for &point in run {
            widest = widest.max(point.width);
            farthest = farthest.max(point.at.x.abs().max(point.at.y.abs()) + point.radius());
            let step = (point.at - last.at).length();
            area += step * (point.radius() + last.radius());
            length += step;
            last = point;
        }
    }
    // With no length the mean is NaN, which `min` passes over.
    (OF_WIDEST * widest).min(OF_MEAN * area / length).max(OF_FARTHEST * farthest)
}

/// A Bézier path that [swells](swell) by `width`, as SVG path data in its own units.
///
/// ```
/// use engrave_ribbon::PathElement::{CubicTo, MoveTo};
/// use engrave_ribbon::{Point, StrokeStyle, swell_path};
///
/// let [a, b, c, d] = [(0.0, 50.0), (40.0, -30.0), (60.0, 130.0), (100.0, 50.0)].map(Point::from);
/// let leaf = |along: f32| 32.0 * along * (1.0 - along);
/// let text = swell_path([MoveTo(a), CubicTo(b, c, d)], leaf, StrokeStyle::DEFAULT)?;
/// assert!(text.starts_with("M0 50l"));
/// # Ok::<(), engrave_ribbon::Error>(())
/// ```
pub fn swell_path(
    path: impl IntoIterator<Item: Into<PathElement>, IntoIter: Clone>,
    width: impl Fn(f32) -> f32,
    style: StrokeStyle,
) -> Result<String, Error> {
    let widest = (0..=64_u8).map(|i| width(f32::from(i) / 64.0)).fold(0.0, f32::max);
    let mut strokes = Strokes::default();
    swell(path, width, OF_WIDEST * widest, &mut strokes)?;
    strokes.0.iter().map(|line| stroke_path_with(&line.points, line.closed, style)).collect()
}

impl Brush {
    /// A whole stroke of this brush, as SVG path data in the units of its input.
    pub fn path(&self, input: impl IntoIterator<Item: Into<Input>>) -> Result<String, Error> {
        let mut points = alloc::vec::Vec::new();
        self.centreline(input, &mut points)?;
        let tolerance = self.tolerance.max(tolerance_for(&points));
        let mut text = String::new();
        stroke(
            &points,
            false,
            StrokeStyle::DEFAULT,
            tolerance,
            &mut Encoder::decimal(&mut text, 0.5 * tolerance),
        )?;
        Ok(text)
    }
}

/// Polygons as SVG path data in their own units, to within `tolerance`.
pub fn polygons_path(polygons: &Polygons, tolerance: f32) -> Result<String, Error> {
    let mut text = String::new();
    Simplify::new(Encoder::decimal(&mut text, 0.5 * tolerance), 0.5 * tolerance)
        .polygons(polygons)?;
    Ok(text)
}

/// The shortest path text of one [`ribbon`]: simplified to the grid, and counted in its steps.
///
/// ```
/// use engrave_ribbon::{StrokePoint, path_data};
///
/// let line = [((0.0, 5.0), 0.0), ((10.0, 5.0), 4.0), ((20.0, 5.0), 0.0)].map(StrokePoint::from);
/// // The text counts in halves of a unit, so draw it at `scale(0.5)`.
/// assert_eq!(path_data(&line, false, 0.5)?, "m0 10 20-4 20 4-20 4z");
/// # Ok::<(), engrave_ribbon::Error>(())
/// ```
pub fn path_data(points: &[StrokePoint], closed: bool, grid: f32) -> Result<String, Error> {
    let mut text = String::new();
    ribbon(points, closed, grid, &mut Simplify::new(Encoder::new(&mut text, grid), grid))?;
    Ok(text)
}

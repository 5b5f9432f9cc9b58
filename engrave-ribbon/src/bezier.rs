//! Bézier paths, flattened into centrelines and polygons.

use core::convert::Infallible;
use core::iter::Peekable;

use crate::point::sqrt;
use crate::{Ink, Point, StrokeSink, TraceError};

/// The most chords that one curve is cut into.
const MOST_CHORDS: f32 = 1024.0;

/// A curve's first and last chords are halved this often, so that its caps and joins face along its tangents.
const END_HALVINGS: i32 = 3;

/// The width is read at least this often along a subpath.
const WIDTH_SAMPLES: f32 = 64.0;

/// Where the width bends, each step between two readings is halved at most this often.
const WIDTH_DEPTH: u32 = 6;

/// One command of a path. With their features, the elements of kurbo, lyon and tiny-skia convert to it.
#[derive(Clone, Copy, Debug, PartialEq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub enum PathElement {
    /// Starts a subpath. A path that begins without one starts from the origin.
    MoveTo(Point),
    /// A straight line.
    LineTo(Point),
    /// A quadratic curve: its control point, and its end.
    QuadTo(Point, Point),
    /// A cubic curve: its two control points, and its end.
    CubicTo(Point, Point, Point),
    /// Joins the subpath to its start.
    Close,
}

impl From<&Self> for PathElement {
    fn from(element: &Self) -> Self {
        *element
    }
}

/// Emits each subpath of a Bézier path as a centreline whose width varies along it.
///
/// `width` takes the share of the subpath's length that lies behind a point, from 0 to 1. The centreline
/// and its edges follow the curve and the width to within `tolerance`. A subpath that is only a move, or
/// that is not finite, is left out. It needs no allocator.
///
/// [`Ribbons`](crate::Ribbons) outlines the result, and `swell_path` goes all the way to path text.
pub fn swell<S: StrokeSink>(
    path: impl IntoIterator<Item: Into<PathElement>, IntoIter: Clone>,
    width: impl Fn(f32) -> f32,
    tolerance: f32,
    sink: &mut S,
) -> Result<(), TraceError<S::Error, Infallible>> {
    let mut subpaths = Subpaths::new(path.into_iter().map(Into::into), 0.5 * tolerance);
    while subpaths.has_more() {
        let mut replay = subpaths.clone();
        let mut length = None;
        let Ok(closed) = subpaths.walk(&mut |from, to| {
            *length.get_or_insert(0.0) += (to - from).length();
            Ok::<_, Infallible>(())
        });
        let Some(length) = length.filter(|length| length.is_finite()) else { continue };
        let mut line = Swelling { width: &width, tolerance, sink: &mut *sink };
        line.subpath(&mut replay, length, closed).map_err(TraceError::Sink)?;
    }
    Ok(())
}

/// The subpaths of a Bézier path as polygons, within `tolerance` of it.
#[cfg(feature = "alloc")]
pub fn flatten(
    path: impl IntoIterator<Item: Into<PathElement>>,
    tolerance: f32,
) -> crate::Polygons {
    let mut subpaths = Subpaths::new(path.into_iter().map(Into::into), tolerance);
    let mut polygons = crate::Polygons::new();
    while subpaths.has_more() {
        let mut corners = alloc::vec::Vec::new();
        let Ok(_) = subpaths.walk(&mut |from, to| {
            corners.extend(corners.is_empty().then_some(from).into_iter().chain([to]));
            Ok::<_, Infallible>(())
        });
        polygons.extend(Some(corners).filter(|corners| corners.len() > 2));
    }
    polygons
}

/// Reads a path as chords, a subpath at a time.
#[derive(Clone)]
struct Subpaths<I: Iterator<Item = PathElement>> {
    elements: Peekable<I>,
    tolerance: f32,
    /// Where the latest subpath began.
    start: Point,
}

impl<I: Iterator<Item = PathElement>> Subpaths<I> {
    fn new(elements: I, tolerance: f32) -> Self {
        Self { elements: elements.peekable(), tolerance, start: Point::ZERO }
    }

    /// Takes up the next subpath, if there is one.
    fn has_more(&mut self) -> bool {
        while let Some(&PathElement::MoveTo(start)) = self.elements.peek() {
            self.start = start;
            self.elements.next();
        }
        self.elements.peek().is_some()
    }

    /// Visits each chord of the current subpath, and returns whether it is closed.
    fn walk<E>(
        &mut self,
        visit: &mut impl FnMut(Point, Point) -> Result<(), E>,
    ) -> Result<bool, E> {
        let mut last = self.start;
        let mut line_to = |to: Point| visit(core::mem::replace(&mut last, to), to);
        let mut from = self.start;
        while let Some(element) =
            self.elements.next_if(|next| !matches!(next, PathElement::MoveTo(_)))
        {
            let controls = match element {
                PathElement::QuadTo(by, to) => {
                    [from, from.lerp(by, 2.0 / 3.0), to.lerp(by, 2.0 / 3.0), to]
                }
                PathElement::CubicTo(first, second, to) => [from, first, second, to],
                PathElement::LineTo(to) | PathElement::MoveTo(to) => {
                    from = to;
                    line_to(to)?;
                    continue;
                }
                PathElement::Close => return line_to(self.start).map(|()| true),
            };
            inner_points(controls, self.tolerance).try_for_each(&mut line_to)?;
            from = controls[3];
            line_to(from)?;
        }
        Ok(false)
    }
}

/// Points along a cubic curve, between its ends. Wang's formula gives their number.
#[expect(clippy::manual_clamp, reason = "`clamp` would let a NaN through")]
fn inner_points([a, b, c, d]: [Point; 4], tolerance: f32) -> impl Iterator<Item = Point> {
    let bend = (a - b * 2.0 + c).length().max((b - c * 2.0 + d).length());
    let chords = libm::ceilf(sqrt(0.75 * bend / tolerance.max(0.0))).min(MOST_CHORDS).max(2.0);
    let near_end = move |halvings: i32| libm::scalbnf(1.0 / chords, -halvings);
    let times = (1..=END_HALVINGS)
        .rev()
        .map(near_end)
        .chain((1..chords as u32).map(move |i| i as f32 / chords))
        .chain((1..=END_HALVINGS).map(move |halvings| 1.0 - near_end(halvings)));
    times.map(move |t| {
        let [ab, bc, cd] = [a.lerp(b, t), b.lerp(c, t), c.lerp(d, t)];
        ab.lerp(bc, t).lerp(bc.lerp(cd, t), t)
    })
}

/// Gives chords their widths.
struct Swelling<'a, W, S> {
    width: &'a W,
    tolerance: f32,
    sink: &'a mut S,
}

/// A point of a subpath, and the share of its length that lies behind the point.
type Station = (Point, f32);

impl<W: Fn(f32) -> f32, S: StrokeSink> Swelling<'_, W, S> {
    fn subpath(
        &mut self,
        subpaths: &mut Subpaths<impl Iterator<Item = PathElement>>,
        length: f32,
        closed: bool,
    ) -> Result<(), S::Error> {
        self.sink.begin(Ink::MAIN, closed)?;
        self.sink.point(subpaths.start, (self.width)(0.0))?;
        let mut last = (subpaths.start, 0.0);
        let mut behind = 0.0;
        subpaths.walk(&mut |from, to| {
            behind += (to - from).length();
            let (start, end) = (last.1, if length > 0.0 { behind / length } else { 1.0 });
            let steps = libm::ceilf((end - start) * WIDTH_SAMPLES) as u32;
            (1..=steps).try_for_each(|step| {
                let left = (steps - step) as f32 / steps as f32;
                let next = (to.lerp(from, left), end + (start - end) * left);
                self.follow(core::mem::replace(&mut last, next), next, WIDTH_DEPTH)
            })
        })?;
        self.sink.end()
    }

    /// Emits `to`, and as many points before it as the width needs.
    fn follow(&mut self, from: Station, to: Station, depth: u32) -> Result<(), S::Error> {
        let middle = (from.0.lerp(to.0, 0.5), 0.5 * (from.1 + to.1));
        let [before, between, after] = [from.1, middle.1, to.1].map(self.width);
        if depth > 0 && (between - 0.5 * (before + after)).abs() > self.tolerance {
            self.follow(from, middle, depth - 1)?;
            return self.follow(middle, to, depth - 1);
        }
        self.sink.point(to.0, after)
    }
}

//! Laying the lines of one part over its surface.

use engrave_core::Crosshatch;
use engrave_core::simd::Lanes;
use engrave_ribbon::Point;

use crate::line_point::{LineKind, LinePoint};
use crate::maths::{p, turn, wrap};
use crate::scene::Scene;
use crate::shape::Shape;

/// A part's course: a map from the unit square to the current plane. Each line keeps one `v`, and goes from `u` = 0 to 1.
pub type UvMap<'a> = &'a dyn Fn(f32, f32) -> Point;
/// The tone, from 0 (lit) to 1, at a place and at its `u` and `v`. Ruled parts have no course,
/// and get fractions of their bounding box instead.
pub type Tone<'a> = &'a dyn Fn(Point, Point) -> f32;

/// Where lines crowd to this share of the pitch, every other one stops.
const CROWDED: f32 = 0.56;
/// The most lines in a family, and the most samples on one.
pub(crate) const MOST_STEPS: f32 = 1000.0;

/// The lines of one part.
pub(crate) struct Hatcher<'a> {
    pub(crate) course: UvMap<'a>,
    pub(crate) place: &'a dyn Fn(Point) -> Point,
    pub(crate) tone: Tone<'a>,
    /// The `u` between which the line at some `v` could be in the shape, if that is known.
    pub(crate) extent: Option<&'a dyn Fn(f32) -> [f32; 2]>,
    /// Whether the lines are known to keep their pitch.
    pub(crate) is_even: bool,
    /// From one sample to the next, in plate units.
    pub(crate) step: f32,
}

impl Hatcher<'_> {
    fn at(&self, uv: Point) -> Point {
        (self.place)((self.course)(uv.x, uv.y))
    }

    /// The longest line, and the widest way across the lines, on the page.
    pub(crate) fn lengths(&self) -> Point {
        const STEPS: usize = 6;
        const STEP: f32 = 1.0 / STEPS as f32;
        let mut most = Point::ZERO;
        let mut across = [0.0; STEPS];
        let mut above = [Point::ZERO; STEPS + 1];
        for row in 0..STEPS + 1 {
            let mut length = 0.0;
            let mut before = Point::ZERO;
            for column in 0..STEPS + 1 {
                let at = self.at(p(column as f32, row as f32) * STEP);
                if column > 0 {
                    length += (at - before).length();
                    if row > 0 {
                        let heading = (at - before + above[column] - above[column - 1]).unit();
                        across[column - 1] += heading.cross(at - above[column]).abs();
                    }
                    most = p(most.x.max(length), most.y.max(across[column - 1]));
                    above[column - 1] = before;
                }
                before = at;
            }
            above[STEPS] = before;
        }
        most
    }

    pub(crate) fn border(&self, lengths: Point) -> Shape {
        let mut border = Shape::default();
        let corners = [p(0.0, 0.0), p(1.0, 0.0), p(1.0, 1.0), p(0.0, 1.0), p(0.0, 0.0)];
        for (side, ends) in corners.windows(2).enumerate() {
            let length = if side % 2 == 0 { lengths.x } else { lengths.y };
            let steps = 4 + (2.2 * length.sqrt()).min(MOST_STEPS) as usize;
            border = border.then(&Shape::traced(steps, &|t| self.at(ends[0].lerp(ends[1], t))));
            border.0.pop();
        }
        border
    }

    /// Rules the rectangle of these `lengths`, and carries each line through the course.
    pub(crate) fn lay(
        &self,
        scene: &mut Scene,
        lengths: Point,
        pitch: f32,
        kind: LineKind,
        is_clipped: bool,
    ) {
        let along =
            if kind == LineKind::Across { turn(-Crosshatch::DEGREES / 360.0) } else { p(1.0, 0.0) };
        let across = -along.left();
        let breadth = across.x.abs() * lengths.x + across.y.abs() * lengths.y;
        let count = (breadth / pitch + 0.5).min(MOST_STEPS) as usize;
        let pitch = breadth / count as f32;
        let to_uv = |at: Point| p(at.x / lengths.x, at.y / lengths.y);
        let aside = to_uv(across * (0.1 * pitch));
        for index in 0..count {
            let through = lengths * 0.5 + across * ((index as f32 + 0.5) * pitch - 0.5 * breadth);
            let (mut from, mut to) = (-through.x / along.x, (lengths.x - through.x) / along.x);
            if kind == LineKind::Across {
                from = from.max((lengths.y - through.y) / along.y);
                to = to.min(-through.y / along.y);
            } else if let Some(extent) = self.extent {
                let [first, last] = extent(through.y / lengths.y);
                if first > last {
                    continue;
                }
                from = first * lengths.x - through.x - 0.01;
                to = last * lengths.x - through.x + 0.01;
            }
            let ends = [from, to].map(|far| to_uv(through + along * far));
            let fewest = if self.step > MOST_STEPS { 1.0 } else { 4.0 };
            let steps = ((to - from) / self.step).clamped(fewest, MOST_STEPS) as usize;
            let stride = (ends[1] - ends[0]) * (1.0 / steps as f32);
            let mut before = self.at(ends[0] + stride);
            scene.samples.clear();
            for step in 0..steps + 1 {
                let uv = ends[0] + stride * step as f32;
                let spot = (self.course)(uv.x, uv.y);
                let at = (self.place)(spot);
                let mut room = pitch;
                if !self.is_even {
                    let heading = (at - core::mem::replace(&mut before, at)).unit();
                    room = 10.0 * heading.cross(self.at(uv + aside) - at).abs();
                    let mut rank = index + 1;
                    while room < CROWDED * pitch && room > 0.0 {
                        room = if rank % 2 == 0 { 2.0 * room } else { 0.0 };
                        rank /= 2;
                    }
                }
                let tone = (self.tone)(spot, uv).clamped(0.0, 1.0);
                scene.samples.push(LinePoint::new(at, tone, room.min(2.0 * pitch)));
            }
            // Tones too light for a hairline are carried by every other line.
            let lift = match kind {
                LineKind::Across => 0.45,
                _ if index % 2 == 0 => 0.26,
                _ => 0.6,
            };
            scene.add(kind, lift + 0.1 * wrap(0.618 * index as f32), is_clipped);
        }
    }
}

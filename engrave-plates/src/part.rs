//! A part: a shape, a course for its lines and a tone.

use engrave_core::simd::Lanes;
use engrave_ribbon::{Point, Rect};

use crate::line::{Kind, Sample};
use crate::maths::{ease, mix, p, spin, turn, wave, wrap};
use crate::scene::{Effect, LIGHT, Scene};
use crate::shape::{Shape, circle};
use crate::view::Plane;

/// Where a part's lines run: each keeps one `v`, and goes from `u` = 0 to 1.
pub type Course<'a> = &'a dyn Fn(f32, f32) -> Point;
/// The tone, from 0 (lit) to 1, at a place and at its `u` and `v`. Ruled parts have no course,
/// and get fractions of their bounding box instead.
pub type Tone<'a> = &'a dyn Fn(Point, Point) -> f32;

/// The angle between crossing families, in turns: 58°, as on the portraits.
const CROSS_ANGLE: f32 = 58.0 / 360.0;
/// Where lines crowd to this share of the pitch, every other one stops.
const CROWDED: f32 = 0.56;
/// The most lines in a family, and the most samples on one.
const MOST: f32 = 1000.0;

/// A part being described. One of [`tone`](Self::tone), [`graded`](Self::graded),
/// [`round`](Self::round) and [`shade`](Self::shade) puts it in the scene.
#[must_use = "a part is not drawn until it is given a tone"]
pub struct Part<'a> {
    scene: &'a mut Scene,
    shape: Option<&'a Shape>,
    course: Option<Course<'a>>,
    bend: Option<&'a dyn Fn(Point) -> f32>,
    degrees: f32,
    pitch: f32,
    step: f32,
    outline: f32,
    gap: f32,
    crossed: bool,
}

impl core::fmt::Debug for Part<'_> {
    fn fmt(&self, f: &mut core::fmt::Formatter<'_>) -> core::fmt::Result {
        f.debug_struct("Part").field("shape", &self.shape).finish_non_exhaustive()
    }
}

impl Scene {
    /// A part of this shape, which hides what is behind it. It is outlined, and ruled level.
    #[inline(never)]
    pub fn part<'a>(&'a mut self, shape: &'a Shape) -> Part<'a> {
        self.start(Some(shape), None)
    }

    /// A part whose shape is all that `course` sweeps over.
    #[inline(never)]
    pub fn surface<'a>(&'a mut self, course: Course<'a>) -> Part<'a> {
        self.start(None, Some(course))
    }

    /// A part of one tone, ruled at an angle: the commonest kind, in one call.
    #[inline(never)]
    pub fn flat(&mut self, shape: &Shape, degrees: f32, tone: f32) {
        self.part(shape).ruled(degrees).pitch(0.8).tone(tone);
    }

    /// A round bar, such as a mast or a rail, with a radius at each end and its own `dark`.
    #[inline(never)]
    pub fn rod(&mut self, from: Point, to: Point, [first, last]: [f32; 2], dark: f32) {
        let (from, to) = (self.place(from), self.place(to));
        let plane = core::mem::replace(&mut self.plane, Plane::Page);
        let side = (to - from).unit().left();
        let side = if side.dot(LIGHT) > 0.0 { -side } else { side };
        let corners =
            [from - side * first, to - side * last, to + side * last, from + side * first];
        if first.greater(last) < 0.9 * self.burin.hairline {
            self.line(&Shape::of(&[from, to]), (first + last) * 0.9);
        } else {
            let course =
                |u, v| corners[0].toward(corners[1], u).toward(corners[3].toward(corners[2], u), v);
            self.part(&Shape::of(&corners))
                .along(&course)
                .pitch(0.65)
                .step(MOST)
                .shade(&|_, uv| mix(dark, 1.0, 0.75 * ease(0.3, 0.85, uv.y)));
        }
        self.plane = plane;
    }

    /// A turned ring between two radii, with the two bright sweeps of polished metal. With a
    /// `dome` of about 0.5 it is rounded, and at 0 flat.
    #[inline(never)]
    pub fn ring(&mut self, centre: Point, [inner, outer]: [f32; 2], dark: f32, dome: f32) {
        self.surface(&|u, v| centre + turn(u + 0.125) * mix(inner, outer, v))
            .pitch(0.75)
            .step(2.2)
            .outline(0.0)
            .shade(&|_, uv| {
                dark + dome * (2.0 * uv.y - 0.8) * wave(uv.x + 0.25) - 0.2 * wave(2.0 * uv.x + 0.25)
            });
        self.line(&circle(centre, outer), 0.7);
        self.line(&circle(centre, inner), 0.45);
    }

    fn start<'a>(&'a mut self, shape: Option<&'a Shape>, course: Option<Course<'a>>) -> Part<'a> {
        let (degrees, pitch, step, outline, gap) = (0.0, 1.0, 1.0, 0.7, 0.0);
        Part {
            scene: self,
            shape,
            course,
            bend: None,
            degrees,
            pitch,
            step,
            outline,
            gap,
            crossed: false,
        }
    }
}

impl<'a> Part<'a> {
    /// Rules it with straight lines that rise to the right at this angle.
    #[inline(never)]
    pub fn ruled(&mut self, degrees: f32) -> &mut Self {
        self.degrees = degrees;
        self
    }

    /// Pushes ruled lines aside by as much as `bend` says at each place, as over a swelling.
    pub fn bent(&mut self, bend: &'a dyn Fn(Point) -> f32) -> &mut Self {
        self.bend = Some(bend);
        self
    }

    /// Lays its lines along a course, cut off at its shape.
    pub fn along(&mut self, course: Course<'a>) -> &mut Self {
        self.course = Some(course);
        self
    }

    /// Multiplies the plate's pitch by a factor from 0.6 to 8: less for what is far or polished.
    #[inline(never)]
    pub fn pitch(&mut self, factor: f32) -> &mut Self {
        self.pitch = factor;
        self
    }

    /// Looks at the course and the tone once in this many pitches along a line, instead of 1.
    #[inline(never)]
    pub fn step(&mut self, pitches: f32) -> &mut Self {
        self.step = pitches;
        self
    }

    /// Sets the outline's weight, in place of 0.7. At 0 there is none.
    #[inline(never)]
    pub fn outline(&mut self, weight: f32) -> &mut Self {
        self.outline = weight;
        self
    }

    /// Stops its lines this far short of the parts in front, which then stand in a white margin.
    #[inline(never)]
    pub fn gap(&mut self, gap: f32) -> &mut Self {
        self.gap = gap;
        self
    }

    /// Crosses its lines with a second family, where the shade is deep.
    pub fn crossed(&mut self) -> &mut Self {
        self.crossed = true;
        self
    }

    /// Draws it in one tone.
    #[inline(never)]
    pub fn tone(&mut self, tone: f32) {
        self.graded(tone, tone);
    }

    /// Draws it in a tone that goes from `first` at the least corner to `last` at the greatest.
    #[inline(never)]
    pub fn graded(&mut self, first: f32, last: f32) {
        if self.course.is_none() && self.bend.is_none() {
            self.step = MOST;
        }
        self.shade(&|_, uv| mix(first, last, 0.5 * (uv.x + uv.y)));
    }

    /// Draws it as a lit ball whose own colour is `dark`, in lines that bow over it.
    #[inline(never)]
    pub fn round(&mut self, dark: f32) {
        let Rect { min, max } = self.shape.map(Shape::bounds).unwrap_or_default();
        let (centre, radius) = (min.toward(max, 0.5), 0.5 * (max - min).length());
        let bend = |at: Point| 0.3 * radius - 0.3 * (at - centre).dot(at - centre) / radius;
        let mut part = Part { scene: &mut *self.scene, bend: Some(&bend), degrees: 38.0, ..*self };
        part.shade(&|_, uv| mix(dark, 1.0, 0.72 * ease(0.2, 0.8, (uv - p(0.32, 0.3)).length())));
    }

    /// Draws it in a tone that varies from place to place.
    #[inline(never)]
    pub fn shade(&mut self, tone: Tone<'_>) {
        let (view, plane) = (self.scene.view, self.scene.plane);
        let frame = self.shape.map(Shape::bounds).unwrap_or_default();
        let (size, along) = (
            frame.size(),
            turn(if matches!(plane, Plane::Page) { -self.degrees } else { self.degrees } / 360.0),
        );
        let level = self
            .shape
            .map(|shape| shape.placed(Point::ZERO, p(along.x, -along.y)))
            .unwrap_or_default();
        let slack =
            if self.bend.is_some() { 0.15 * size.x.lesser(size.y).lesser(70.0) } else { 0.0 };
        let (upright, bend) = (level.bounds().inflate(slack), self.bend);
        let extent = |v: f32| {
            let y = mix(upright.min.y, upright.max.y, v);
            level.extent([y - slack, y + slack]).map(|x| (x - upright.min.x) / upright.size().x)
        };
        let ruled = |u, v| {
            let at = spin(
                p(mix(upright.min.x, upright.max.x, u), mix(upright.min.y, upright.max.y, v)),
                along,
            );
            bend.map_or(at, |bend| at - along.left() * bend(at))
        };
        let course = self.course.unwrap_or(&ruled);
        let has_course = self.course.is_some();
        let family = Family {
            course,
            place: &|at| view.place(plane, at),
            tone: &|at, uv| {
                tone(
                    at,
                    if has_course {
                        uv
                    } else {
                        p((at.x - frame.min.x) / size.x, (at.y - frame.min.y) / size.y)
                    },
                )
            },
            extent: (!has_course && self.step < 8.0).then_some(&extent),
            is_even: !has_course && matches!(plane, Plane::Page),
            step: self.step.within(0.25, MOST) * self.scene.burin.pitch.greater(1.4),
        };
        let lengths = family.lengths();
        let shape = match self.shape {
            Some(shape) => self.scene.onto_page(shape),
            None => family.border(lengths),
        };
        let scene = &mut *self.scene;
        scene.push(&shape, Effect::Hide);
        if scene.fault.is_some() || shape.0.len() < 3 {
            return;
        }
        let is_clipped = self.shape.is_some();
        let pitch = scene.burin.pitch * self.pitch.within(0.6, 8.0);
        family.lay(
            scene,
            lengths,
            pitch,
            if self.crossed { Kind::Under } else { Kind::Alone },
            is_clipped,
        );
        if self.crossed && !scene.burin.light_ink {
            family.lay(scene, lengths, 1.12 * pitch, Kind::Across, is_clipped);
        }
        // A small or slender part takes a lighter outline, and on a small plate none.
        let area = shape.area();
        let girth = area.abs() / shape.bounds().size().length();
        scene.contour(
            &shape,
            true,
            1f32.copysign(area),
            self.outline * (0.36 + 0.1 * girth).lesser(1.0),
        );
        if let Some(layer) = scene.layers.last_mut() {
            layer.gap = self.gap.within(0.0, 20.0);
        }
    }
}

/// The lines of one part.
struct Family<'a> {
    course: Course<'a>,
    place: &'a dyn Fn(Point) -> Point,
    tone: Tone<'a>,
    /// The `u` between which the line at some `v` could be in the shape, if that is known.
    extent: Option<&'a dyn Fn(f32) -> [f32; 2]>,
    /// Whether the lines are known to keep their pitch.
    is_even: bool,
    /// From one sample to the next, in plate units.
    step: f32,
}

impl Family<'_> {
    fn at(&self, uv: Point) -> Point {
        (self.place)((self.course)(uv.x, uv.y))
    }

    /// The longest line, and the widest way across the lines, on the page.
    fn lengths(&self) -> Point {
        const STEPS: usize = 6;
        const STEP: f32 = 1.0 / STEPS as f32;
        let (mut most, mut across) = (Point::ZERO, [0.0; STEPS]);
        let mut above = [Point::ZERO; STEPS + 1];
        for row in 0..STEPS + 1 {
            let (mut length, mut before) = (0.0, Point::ZERO);
            for column in 0..STEPS + 1 {
                let at = self.at(p(column as f32, row as f32) * STEP);
                if column > 0 {
                    length += (at - before).length();
                    if row > 0 {
                        let heading = (at - before + above[column] - above[column - 1]).unit();
                        across[column - 1] += heading.cross(at - above[column]).abs();
                    }
                    most = p(most.x.greater(length), most.y.greater(across[column - 1]));
                    above[column - 1] = before;
                }
                before = at;
            }
            above[STEPS] = before;
        }
        most
    }

    fn border(&self, lengths: Point) -> Shape {
        let mut border = Shape::default();
        let corners = [p(0.0, 0.0), p(1.0, 0.0), p(1.0, 1.0), p(0.0, 1.0), p(0.0, 0.0)];
        for (side, ends) in corners.windows(2).enumerate() {
            let steps = 4
                + (2.2 * if side % 2 == 0 { lengths.x } else { lengths.y }.root()).lesser(MOST)
                    as usize;
            border = border.then(&Shape::traced(steps, &|t| self.at(ends[0].toward(ends[1], t))));
            border.0.pop();
        }
        border
    }

    /// Rules the rectangle of these `lengths`, and carries each line through the course.
    fn lay(&self, scene: &mut Scene, lengths: Point, pitch: f32, kind: Kind, is_clipped: bool) {
        let along = if kind == Kind::Across { turn(-CROSS_ANGLE) } else { p(1.0, 0.0) };
        let across = -along.left();
        let breadth = across.x.abs() * lengths.x + across.y.abs() * lengths.y;
        let count = (breadth / pitch + 0.5).lesser(MOST) as usize;
        let (pitch, to_uv) =
            (breadth / count as f32, |at: Point| p(at.x / lengths.x, at.y / lengths.y));
        let aside = to_uv(across * (0.1 * pitch));
        for index in 0..count {
            let through = lengths * 0.5 + across * ((index as f32 + 0.5) * pitch - 0.5 * breadth);
            let (mut from, mut to) = (-through.x / along.x, (lengths.x - through.x) / along.x);
            if kind == Kind::Across {
                from = from.greater((lengths.y - through.y) / along.y);
                to = to.lesser(-through.y / along.y);
            } else if let Some(extent) = self.extent {
                let [first, last] = extent(through.y / lengths.y);
                if first > last {
                    continue;
                }
                (from, to) =
                    (first * lengths.x - through.x - 0.01, last * lengths.x - through.x + 0.01);
            }
            let ends = [from, to].map(|far| to_uv(through + along * far));
            let fewest = if self.step > MOST { 1.0 } else { 4.0 };
            let steps = ((to - from) / self.step).within(fewest, MOST) as usize;
            let stride = (ends[1] - ends[0]) * (1.0 / steps as f32);
            let mut before = self.at(ends[0] + stride);
            scene.samples.clear();
            for step in 0..steps + 1 {
                let uv = ends[0] + stride * step as f32;
                let spot = (self.course)(uv.x, uv.y);
                let (at, mut room) = ((self.place)(spot), pitch);
                if !self.is_even {
                    let heading = (at - core::mem::replace(&mut before, at)).unit();
                    room = 10.0 * heading.cross(self.at(uv + aside) - at).abs();
                    let mut rank = index + 1;
                    while room < CROWDED * pitch && room > 0.0 {
                        (room, rank) = (if rank % 2 == 0 { 2.0 * room } else { 0.0 }, rank / 2);
                    }
                }
                scene.samples.push(Sample::new(
                    at,
                    (self.tone)(spot, uv).within(0.0, 1.0),
                    room.lesser(2.0 * pitch),
                ));
            }
            // Tones too light for a hairline are carried by every other line.
            let lift = if kind == Kind::Across {
                0.45
            } else if index % 2 == 0 {
                0.26
            } else {
                0.6
            };
            scene.add(kind, lift + 0.1 * wrap(0.618 * index as f32), is_clipped);
        }
    }
}

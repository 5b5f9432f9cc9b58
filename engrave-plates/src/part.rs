//! A part: a shape, a course for its lines and a tone.

use engrave_core::Crosshatch;
use engrave_core::simd::Lanes;
use engrave_ribbon::{Point, Rect};

use crate::hatch::{Hatcher, MOST_STEPS, Tone, UvMap};
use crate::line_point::LineKind;
use crate::maths::{ease, mix, p, spin, turn, wave};
use crate::measures::LIGHT;
use crate::scene::Scene;
use crate::shape::{Shape, circle};
use crate::stack::Effect;
use crate::view::Plane;

/// A part being described. One of [`tone`](Self::tone), [`graded`](Self::graded),
/// [`round`](Self::round) and [`shade`](Self::shade) puts it in the scene.
#[must_use = "a part is not drawn until it is given a tone"]
pub struct Part<'a> {
    scene: &'a mut Scene,
    shape: Option<&'a Shape>,
    course: Option<UvMap<'a>>,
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
    pub fn surface<'a>(&'a mut self, course: UvMap<'a>) -> Part<'a> {
        self.start(None, Some(course))
    }

    /// A part of one tone, ruled at an angle: the commonest kind, in one call.
    #[inline(never)]
    pub fn flat(&mut self, shape: &Shape, degrees: f32, tone: f32) {
        self.part(shape).ruled(degrees).pitch(0.8).tone(tone);
    }

    /// A round bar, such as a mast or a rail, with a radius at each end and its own `dark`.
    pub fn rod(&mut self, from: Point, to: Point, [first, last]: [f32; 2], dark: f32) {
        let (from, to) = (self.place(from), self.place(to));
        let plane = core::mem::replace(&mut self.plane, Plane::Page);
        let side = (to - from).unit().left();
        let side = if side.dot(LIGHT) > 0.0 { -side } else { side };
        let corners =
            [from - side * first, to - side * last, to + side * last, from + side * first];
        if first.max(last) < 0.9 * self.gauge.hairline {
            self.line(&Shape::of(&[from, to]), (first + last) * 0.9);
        } else {
            let course =
                |u, v| corners[0].lerp(corners[1], u).lerp(corners[3].lerp(corners[2], u), v);
            self.part(&Shape::of(&corners))
                .along(&course)
                .pitch(0.65)
                .step(MOST_STEPS)
                .shade(&|_, uv| mix(dark, 1.0, 0.75 * ease(0.3, 0.85, uv.y)));
        }
        self.plane = plane;
    }

    /// A turned ring between two radii, with the two bright sweeps of polished metal. With a
    /// `dome` of about 0.5 it is rounded, and at 0 flat.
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

    fn start<'a>(&'a mut self, shape: Option<&'a Shape>, course: Option<UvMap<'a>>) -> Part<'a> {
        Part {
            scene: self,
            shape,
            course,
            bend: None,
            degrees: 0.0,
            pitch: 1.0,
            step: 1.0,
            outline: 0.7,
            gap: 0.0,
            crossed: false,
        }
    }
}

impl<'a> Part<'a> {
    /// Rules it with straight lines that rise to the right at this angle.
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
    pub fn along(&mut self, course: UvMap<'a>) -> &mut Self {
        self.course = Some(course);
        self
    }

    /// Multiplies the plate's pitch by a factor from 0.6 to 8: less for what is far or polished.
    pub fn pitch(&mut self, factor: f32) -> &mut Self {
        self.pitch = factor;
        self
    }

    /// Looks at the course and the tone once in this many pitches along a line, instead of 1.
    pub fn step(&mut self, pitches: f32) -> &mut Self {
        self.step = pitches;
        self
    }

    /// Sets the outline's weight, in place of 0.7. At 0 there is none.
    pub fn outline(&mut self, weight: f32) -> &mut Self {
        self.outline = weight;
        self
    }

    /// Stops its lines this far short of the parts in front, which then stand in a white margin.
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
    pub fn tone(&mut self, tone: f32) {
        self.graded(tone, tone);
    }

    /// Draws it in a tone that goes from `first` at the least corner to `last` at the greatest.
    pub fn graded(&mut self, first: f32, last: f32) {
        if self.course.is_none() && self.bend.is_none() {
            self.step = MOST_STEPS;
        }
        self.shade(&|_, uv| mix(first, last, 0.5 * (uv.x + uv.y)));
    }

    /// Draws it as a lit ball whose own colour is `dark`, in lines that bow over it.
    pub fn round(&mut self, dark: f32) {
        let Rect { min, max } = self.shape.map(Shape::bounds).unwrap_or_default();
        let centre = min.lerp(max, 0.5);
        let radius = 0.5 * (max - min).length();
        let bend = |at: Point| 0.3 * radius - 0.3 * (at - centre).dot(at - centre) / radius;
        let mut part = Part { scene: &mut *self.scene, bend: Some(&bend), degrees: 38.0, ..*self };
        part.shade(&|_, uv| mix(dark, 1.0, 0.72 * ease(0.2, 0.8, (uv - p(0.32, 0.3)).length())));
    }

    /// Draws it in a tone that varies from place to place.
    pub fn shade(&mut self, tone: Tone<'_>) {
        let view = self.scene.view;
        let plane = self.scene.plane;
        let frame = self.shape.map(Shape::bounds).unwrap_or_default();
        let size = frame.size();
        let is_on_page = plane == Plane::Page;
        let along = turn(if is_on_page { -self.degrees } else { self.degrees } / 360.0);
        let levelled = |shape: &Shape| shape.placed(Point::ZERO, p(along.x, -along.y));
        let level = self.shape.map(levelled).unwrap_or_default();
        let slack = if self.bend.is_some() { 0.15 * size.x.min(size.y).min(70.0) } else { 0.0 };
        let upright = level.bounds().inflate(slack);
        let bend = self.bend;
        let extent = |v: f32| {
            let y = mix(upright.min.y, upright.max.y, v);
            level.extent([y - slack, y + slack]).map(|x| (x - upright.min.x) / upright.size().x)
        };
        let ruled = |u, v| {
            let Rect { min, max } = upright;
            let at = spin(p(mix(min.x, max.x, u), mix(min.y, max.y, v)), along);
            bend.map_or(at, |bend| at - along.left() * bend(at))
        };
        let course = self.course.unwrap_or(&ruled);
        let has_course = self.course.is_some();
        let in_frame = |at: Point| p((at.x - frame.min.x) / size.x, (at.y - frame.min.y) / size.y);
        let hatch = Hatcher {
            course,
            place: &|at| view.place(plane, at),
            tone: &|at, uv| tone(at, if has_course { uv } else { in_frame(at) }),
            extent: (!has_course && self.step < 8.0).then_some(&extent),
            is_even: !has_course && is_on_page,
            step: self.step.clamped(0.25, MOST_STEPS) * self.scene.gauge.pitch.max(1.4),
        };
        let lengths = hatch.lengths();
        let shape = match self.shape {
            Some(shape) => self.scene.onto_page(shape),
            None => hatch.border(lengths),
        };
        let scene = &mut *self.scene;
        scene.push(&shape, Effect::Hide);
        if scene.error.is_some() || shape.0.len() < 3 {
            return;
        }
        let is_clipped = self.shape.is_some();
        let pitch = scene.gauge.pitch * self.pitch.clamped(0.6, 8.0);
        let kind = if self.crossed { LineKind::Under } else { LineKind::Alone };
        hatch.lay(scene, lengths, pitch, kind, is_clipped);
        if self.crossed && !scene.gauge.light_ink {
            hatch.lay(scene, lengths, Crosshatch::PITCH * pitch, LineKind::Across, is_clipped);
        }
        // A small or slender part takes a lighter outline, and on a small plate none.
        let area = shape.area();
        let girth = area.abs() / shape.bounds().size().length();
        let weight = self.outline * (0.36 + 0.1 * girth).min(1.0);
        scene.contour(&shape, true, 1f32.copysign(area), weight);
        if let Some(entry) = scene.stack.last_mut() {
            entry.gap = self.gap.clamped(0.0, 20.0);
        }
    }
}

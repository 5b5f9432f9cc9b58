//! Perspective. In space, `x` runs to the right, `y` up from the ground and `z` away.

use core::ops::{Add, Mul, Sub};

#[allow(unused_imports, reason = "`f32` has its own `sqrt` only with `std`")]
use engrave_core::simd::Lanes;
use engrave_ribbon::Point;

use crate::maths::{ease, mix, p};

/// A place or a direction in space.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Vector {
    /// Rightward.
    pub x: f32,
    /// Upward.
    pub y: f32,
    /// Away.
    pub z: f32,
}

/// A vector, briefly.
#[inline]
pub const fn v(x: f32, y: f32, z: f32) -> Vector {
    Vector { x, y, z }
}

impl Vector {
    /// The dot product.
    #[inline]
    pub fn dot(self, other: Self) -> f32 {
        self.x * other.x + self.y * other.y + self.z * other.z
    }

    /// The cross product.
    #[must_use]
    pub fn cross(self, o: Self) -> Self {
        v(self.y * o.z - self.z * o.y, self.z * o.x - self.x * o.z, self.x * o.y - self.y * o.x)
    }

    /// The same direction at length 1.
    #[must_use]
    pub fn unit(self) -> Self {
        self * (1.0 / self.dot(self).sqrt().max(1e-9))
    }
}

impl Add for Vector {
    type Output = Self;
    #[inline]
    fn add(self, other: Self) -> Self {
        v(self.x + other.x, self.y + other.y, self.z + other.z)
    }
}

impl Sub for Vector {
    type Output = Self;
    #[inline]
    fn sub(self, other: Self) -> Self {
        v(self.x - other.x, self.y - other.y, self.z - other.z)
    }
}

impl Mul<f32> for Vector {
    type Output = Self;
    #[inline]
    fn mul(self, factor: f32) -> Self {
        v(self.x * factor, self.y * factor, self.z * factor)
    }
}

/// What shapes and lines are drawn on.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Plane {
    /// The plate itself, with `y` down.
    Page,
    /// The upright plane at this `z`. A point on it is `x` and `y`.
    Front(f32),
    /// The upright plane at this `x`. A point on it is `z` and `y`.
    Side(f32),
    /// The level plane at this `y`. A point on it is `x` and `z`.
    Floor(f32),
}

impl Plane {
    /// Where a point of the plane is in space, when pushed `depth` along its axis.
    pub(crate) fn lift(self, at: Point, depth: f32) -> Vector {
        match self {
            Self::Page => v(at.x, -at.y, depth),
            Self::Front(z) => v(at.x, at.y, z + depth),
            Self::Side(x) => v(x + depth, at.y, at.x),
            Self::Floor(y) => v(at.x, y + depth, at.y),
        }
    }
}

/// An eye and a sun. The eye looks level, as a draughtsman's does, so uprights stay upright.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct View {
    pub(crate) eye: Vector,
    heading: Point,
    focal: f32,
    centre: Point,
    pub(crate) sun: Vector,
}

impl Default for View {
    /// From so far off that the plane `z` = 0 is the page, with `y` up from its foot.
    fn default() -> Self {
        Self::new(v(200.0, 150.0, -2000.0), 0.0, 2000.0, p(200.0, 150.0))
    }
}

impl View {
    /// From `eye`, facing `degrees` to the right of `z`. What is straight ahead lands on `centre`,
    /// and what is `focal` away keeps its size. The sun is high on the left, behind the eye.
    pub fn new(eye: Vector, degrees: f32, focal: f32, centre: Point) -> Self {
        let heading = Point::heading(-degrees);
        let right = v(heading.x, 0.0, -heading.y);
        let ahead = v(heading.y, 0.0, heading.x);
        Self { eye, heading, focal, centre, sun: right * -0.66 + ahead * -0.45 + v(0.0, 0.6, 0.0) }
    }

    /// Sets the direction toward the sun.
    #[must_use]
    pub fn with_sun(self, sun: Vector) -> Self {
        Self { sun: sun.unit(), ..self }
    }

    /// Where a place in space is on the page.
    pub fn at(&self, place: Vector) -> Point {
        let to = place - self.eye;
        let Point { x: cosine, y: sine } = self.heading;
        let scale = self.focal / (to.x * sine + to.z * cosine).max(0.02 * self.focal);
        self.centre + p(to.x * cosine - to.z * sine, -to.y) * scale
    }

    /// The tone of a surface that faces along a unit `normal`, and whose own colour is `dark`.
    pub fn tone(&self, normal: Vector, dark: f32) -> f32 {
        let lit = normal.dot(self.sun);
        // The shade is deepest where the light grazes; past that, some is thrown back.
        mix(dark, 1.0, 0.66 * ease(0.85, -0.2, lit) - 0.14 * ease(-0.25, -0.8, lit))
    }

    #[inline]
    pub(crate) fn place(&self, plane: Plane, at: Point) -> Point {
        if matches!(plane, Plane::Page) { at } else { self.at(plane.lift(at, 0.0)) }
    }
}

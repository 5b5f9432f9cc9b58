//! The way that a line runs.

use core::iter::Sum;
use core::ops::{Add, AddAssign, Mul};

use engrave_ribbon::Point;

/// A direction that is weaker than this is rounding error, and counts as none.
const FAINTEST: f32 = 1e-4;

/// The way that a line runs, with no arrowhead, and how strongly.
///
/// It is held as a vector of twice the angle. Opposite vectors are then the same direction, and
/// directions can be added, blended and blurred. Two equal ones at right angles cancel.
///
/// ```
/// use engrave_hatch::Direction;
///
/// let mean = Direction::degrees(10.0) + Direction::degrees(170.0);
/// assert!(mean.vector().y.abs() < 1e-6);
/// ```
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Direction(pub(super) Point);

impl Direction {
    /// No direction at all.
    pub const NONE: Self = Self(Point::ZERO);

    /// Along a vector or against it, at a strength of 1; or none, if that is zero or not finite.
    pub fn along(vector: impl Into<Point>) -> Self {
        let unit = vector.into().unit();
        if unit.is_finite() { Self::squared(unit) } else { Self::NONE }
    }

    /// Rising to the right at so many degrees, at a strength of 1.
    pub fn degrees(degrees: f32) -> Self {
        Self::along(Point::heading(degrees))
    }

    /// The direction whose vector of twice the angle is this. It is the inverse of [`doubled`](Self::doubled).
    #[inline]
    pub const fn from_doubled(vector: Point) -> Self {
        Self(vector)
    }

    /// Its vector of twice the angle, whose length is its strength. Any linear filter may be run on that.
    #[inline]
    pub const fn doubled(self) -> Point {
        self.0
    }

    /// Along a vector, as strongly as the square of its length.
    #[inline]
    pub fn squared(Point { x, y }: Point) -> Self {
        Self(Point::new(x * x - y * y, 2.0 * x * y))
    }

    /// How strong it is. A mean of directions that disagree is weak.
    #[inline]
    pub fn strength(self) -> f32 {
        self.0.length()
    }

    /// The same direction at a strength of 1, if it has any.
    #[must_use]
    pub fn normalised(self) -> Self {
        if self.strength() > FAINTEST { Self(self.0.unit()) } else { Self::NONE }
    }

    /// Turned anticlockwise on the page.
    #[must_use]
    pub fn turned(self, degrees: f32) -> Self {
        let turn = Point::heading(2.0 * degrees);
        Self(self.0 * turn.x - self.0.left() * turn.y)
    }

    /// A unit vector along it, which points rightward or straight down. With no direction, it is level.
    pub fn vector(self) -> Point {
        let is_steep = self.0.x < 0.0 && self.strength() > FAINTEST;
        let vector =
            self.nearest_to(if is_steep { Point::new(0.0, 1.0) } else { Point::new(1.0, 0.0) });
        if vector.x < 0.0 { -vector } else { vector }
    }

    /// Of the two unit vectors along it, the one nearer to the unit vector `heading`. That is `heading`
    /// itself if there is no direction, and may be zero if the two are at right angles.
    #[inline]
    pub fn nearest_to(self, heading: Point) -> Point {
        let strength = self.strength();
        if strength > FAINTEST {
            // The mean of a vector and its reflection in a line lies along that line.
            let reflection = Point::new(self.0.dot(heading), heading.cross(self.0));
            (heading * strength + reflection).unit()
        } else {
            heading
        }
    }

    /// The direction a fraction `t` of the way to `other`.
    #[inline]
    #[must_use]
    pub fn lerp(self, other: Self, t: f32) -> Self {
        Self(self.0.lerp(other.0, t))
    }
}

impl From<Point> for Direction {
    fn from(vector: Point) -> Self {
        Self::along(vector)
    }
}

impl Add for Direction {
    type Output = Self;
    #[inline]
    fn add(self, other: Self) -> Self {
        Self(self.0 + other.0)
    }
}

impl AddAssign for Direction {
    #[inline]
    fn add_assign(&mut self, other: Self) {
        self.0 += other.0;
    }
}

/// Changes its strength. A negative factor also turns it by a right angle.
impl Mul<f32> for Direction {
    type Output = Self;
    #[inline]
    fn mul(self, factor: f32) -> Self {
        Self(self.0 * factor)
    }
}

impl Sum for Direction {
    fn sum<I: Iterator<Item = Self>>(directions: I) -> Self {
        directions.fold(Self::NONE, Add::add)
    }
}

//! Points and rectangles.

use core::ops::{Add, AddAssign, Div, Mul, Neg, Sub, SubAssign};

/// The square root. On a stable compiler, `libm` has no way to wasm's own instruction.
#[inline]
pub(crate) fn sqrt(value: f32) -> f32 {
    #[cfg(all(target_arch = "wasm32", target_feature = "simd128"))]
    {
        use core::arch::wasm32::{f32x4_extract_lane, f32x4_splat, f32x4_sqrt};
        f32x4_extract_lane::<0>(f32x4_sqrt(f32x4_splat(value)))
    }
    #[cfg(not(all(target_arch = "wasm32", target_feature = "simd128")))]
    libm::sqrtf(value)
}

/// A position or a displacement. `y` grows downward.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub struct Point {
    /// Rightward.
    pub x: f32,
    /// Downward.
    pub y: f32,
}

impl Point {
    /// The origin.
    pub const ZERO: Self = Self::new(0.0, 0.0);

    /// The point at these coordinates.
    #[inline]
    pub const fn new(x: f32, y: f32) -> Self {
        Self { x, y }
    }

    /// The unit vector that rises to the right at this many degrees, exact at right angles.
    pub fn heading(degrees: f32) -> Self {
        let quarters = libm::floorf(degrees / 90.0 + 0.5);
        let radians = (degrees - 90.0 * quarters).to_radians();
        // Only NaN and huge angles fail this. It lets the compiler drop the sine's own range
        // reduction, which is 2 kB of a page's download.
        if radians.abs().total_cmp(&1.0).is_gt() {
            return Self::new(f32::NAN, f32::NAN);
        }
        let (sine, cosine) = libm::sincosf(radians);
        let near = Self::new(cosine, -sine);
        (0..quarters as i64 & 3).fold(near, |turned, _| turned.left())
    }

    /// The dot product.
    #[inline]
    pub fn dot(self, other: Self) -> f32 {
        self.x * other.x + self.y * other.y
    }

    /// The cross product: positive when `other` points clockwise of `self` on the page.
    #[inline]
    pub fn cross(self, other: Self) -> f32 {
        self.x * other.y - self.y * other.x
    }

    /// The distance from the origin.
    #[inline]
    pub fn length(self) -> f32 {
        sqrt(self.dot(self))
    }

    /// Whether neither coordinate is infinite or NaN.
    #[inline]
    pub fn is_finite(self) -> bool {
        self.x.is_finite() && self.y.is_finite()
    }

    /// Its direction at length 1, or zero if it has none.
    #[inline]
    #[must_use]
    pub fn unit(self) -> Self {
        let length = self.length();
        if length > 0.0 { self * (1.0 / length) } else { Self::ZERO }
    }

    /// Turned a quarter turn to the left of someone who faces along it.
    #[inline]
    #[must_use]
    pub fn left(self) -> Self {
        Self::new(self.y, -self.x)
    }

    /// The point a fraction `t` of the way to `other`.
    #[inline]
    #[must_use]
    pub fn lerp(self, other: Self, t: f32) -> Self {
        self + (other - self) * t
    }
}

impl Add for Point {
    type Output = Self;
    #[inline]
    fn add(self, other: Self) -> Self {
        Self::new(self.x + other.x, self.y + other.y)
    }
}

impl Sub for Point {
    type Output = Self;
    #[inline]
    fn sub(self, other: Self) -> Self {
        Self::new(self.x - other.x, self.y - other.y)
    }
}

impl Mul<f32> for Point {
    type Output = Self;
    #[inline]
    fn mul(self, factor: f32) -> Self {
        Self::new(self.x * factor, self.y * factor)
    }
}

impl Div<f32> for Point {
    type Output = Self;
    #[inline]
    fn div(self, divisor: f32) -> Self {
        Self::new(self.x / divisor, self.y / divisor)
    }
}

impl AddAssign for Point {
    #[inline]
    fn add_assign(&mut self, other: Self) {
        *self = *self + other;
    }
}

impl SubAssign for Point {
    #[inline]
    fn sub_assign(&mut self, other: Self) {
        *self = *self - other;
    }
}

impl Neg for Point {
    type Output = Self;
    #[inline]
    fn neg(self) -> Self {
        Self::new(-self.x, -self.y)
    }
}

impl From<[f32; 2]> for Point {
    #[inline]
    fn from([x, y]: [f32; 2]) -> Self {
        Self { x, y }
    }
}

impl From<(f32, f32)> for Point {
    #[inline]
    fn from((x, y): (f32, f32)) -> Self {
        Self { x, y }
    }
}

impl From<Point> for [f32; 2] {
    #[inline]
    fn from(Point { x, y }: Point) -> Self {
        [x, y]
    }
}

/// The area of a polygon, by the shoelace formula. It is positive if the corners run clockwise on the page.
///
/// ```
/// use engrave_ribbon::{Rect, signed_area};
///
/// assert_eq!(signed_area(&Rect::new([1e6, 0.0], [1e6 + 3.0, 2.0]).corners()), 6.0);
/// ```
pub fn signed_area(polygon: &[Point]) -> f32 {
    // Measuring from the first corner keeps the precision of a polygon that is far from the origin.
    let twice = |edge: &[Point]| (edge[0] - polygon[0]).cross(edge[1] - polygon[0]);
    0.5 * polygon.windows(2).map(twice).sum::<f32>()
}

/// A point of a centreline, with the line's full width there.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub struct StrokePoint {
    /// Where it is.
    pub at: Point,
    /// The full width. Where it is zero or less, there is no line.
    pub width: f32,
}

impl StrokePoint {
    /// The point at a place, with this width.
    #[inline]
    pub fn new(at: impl Into<Point>, width: f32) -> Self {
        Self { at: at.into(), width }
    }

    /// The point that lies a share `t` of the way to another, with the width that a line has there.
    #[inline]
    pub fn lerp(self, other: Self, t: f32) -> Self {
        Self { at: self.at.lerp(other.at, t), width: self.width + (other.width - self.width) * t }
    }

    /// Half of the width, or zero where there is no line.
    #[inline]
    pub(crate) fn radius(self) -> f32 {
        0.5 * self.width.max(0.0)
    }
}

impl<P: Into<Point>> From<(P, f32)> for StrokePoint {
    #[inline]
    fn from((at, width): (P, f32)) -> Self {
        Self { at: at.into(), width }
    }
}

/// An upright rectangle.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub struct Rect {
    /// The top left corner.
    pub min: Point,
    /// The bottom right corner.
    pub max: Point,
}

impl Rect {
    /// The rectangle round no points. It meets nothing, and adds nothing to a union.
    pub const EMPTY: Self = Self {
        min: Point::new(f32::INFINITY, f32::INFINITY),
        max: Point::new(f32::NEG_INFINITY, f32::NEG_INFINITY),
    };

    /// The unit square, which is the whole of anything that is measured in fractions of itself.
    pub const UNIT: Self = Self { min: Point::ZERO, max: Point::new(1.0, 1.0) };

    /// The least rectangle round some points.
    #[inline]
    pub fn around(points: impl IntoIterator<Item = Point>) -> Self {
        points.into_iter().fold(Self::EMPTY, |bounds, at| bounds.union(Self { min: at, max: at }))
    }

    /// The least rectangle round both.
    #[inline]
    #[must_use]
    pub fn union(self, other: Self) -> Self {
        // In wasm, `f32::min` and `f32::max` are calls to a library.
        let low = |a: f32, b: f32| if b < a { b } else { a };
        let high = |a: f32, b: f32| if b > a { b } else { a };
        Self {
            min: Point::new(low(self.min.x, other.min.x), low(self.min.y, other.min.y)),
            max: Point::new(high(self.max.x, other.max.x), high(self.max.y, other.max.y)),
        }
    }

    /// The part that both have. If they do not meet, its size is negative.
    #[inline]
    #[must_use]
    pub fn intersection(self, other: Self) -> Self {
        // The least rectangle round the two turned inside out is the common part, inside out.
        let both =
            Self { min: self.max, max: self.min }.union(Self { min: other.max, max: other.min });
        Self { min: both.max, max: both.min }
    }

    /// Whether the two overlap or touch.
    #[inline]
    pub fn intersects(self, other: Self) -> bool {
        (self.min.x <= other.max.x)
            & (other.min.x <= self.max.x)
            & (self.min.y <= other.max.y)
            & (other.min.y <= self.max.y)
    }

    /// The corners, clockwise on the page from the top left.
    pub fn corners(self) -> [Point; 4] {
        let Self { min, max } = self;
        [min, Point::new(max.x, min.y), max, Point::new(min.x, max.y)]
    }

    /// The rectangle between two corners.
    pub fn new(min: impl Into<Point>, max: impl Into<Point>) -> Self {
        Self { min: min.into(), max: max.into() }
    }

    /// A page of this size, with its corner at the origin.
    pub fn of_size(size: impl Into<Point>) -> Self {
        Self::new(Point::ZERO, size)
    }

    /// The width and the height.
    pub fn size(self) -> Point {
        self.max - self.min
    }

    /// Grown by `margin` on every side.
    #[must_use]
    pub fn inflate(self, margin: f32) -> Self {
        let margin = Point::new(margin, margin);
        Self { min: self.min - margin, max: self.max + margin }
    }

    /// Whether `point` lies inside or on the edge.
    #[inline]
    pub fn contains(self, point: Point) -> bool {
        (self.min.x..=self.max.x).contains(&point.x) && (self.min.y..=self.max.y).contains(&point.y)
    }
}

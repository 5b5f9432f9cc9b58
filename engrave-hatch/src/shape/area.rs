//! A shape to hatch.

use engrave_ribbon::boolean::{self, FillRule};
use engrave_ribbon::{Error, PathElement, Point, Polygons, Rect, Region, flatten};

use crate::ScalarField;

/// Curves are followed to within this share of the longer side of the shape.
const FLATNESS: f32 = 2e-5;

/// A part of the plane, which may have holes and islands. Its outlines do not cross.
#[derive(Clone, Debug)]
pub struct Area {
    polygons: Polygons,
    pub(super) region: Region,
}

impl Area {
    /// What lies inside some polygons, which may overlap or cross themselves.
    ///
    /// # Errors
    ///
    /// [`Error::OutOfRange`], if a corner is not finite.
    pub fn new(
        polygons: impl IntoIterator<Item: IntoIterator<Item: Into<Point>>>,
        rule: FillRule,
    ) -> Result<Self, Error> {
        let polygons =
            polygons.into_iter().map(|corners| corners.into_iter().map(Into::into).collect());
        boolean::fill(&polygons.collect(), rule).map(Self::of_simple)
    }

    /// What lies inside a Bézier path, such as a `&kurbo::BezPath`. Open subpaths are closed.
    pub fn from_path(
        path: impl IntoIterator<Item: Into<PathElement>, IntoIter: Clone>,
        rule: FillRule,
    ) -> Result<Self, Error> {
        let path = path.into_iter();
        let size = Rect::around(flatten(path.clone(), f32::INFINITY).into_iter().flatten()).size();
        Self::new(flatten(path, FLATNESS * size.x.max(size.y)), rule)
    }

    /// What lies inside any of kurbo's shapes, such as a `Circle` or a `RoundedRect`.
    ///
    /// # Errors
    ///
    /// [`Error::OutOfRange`], if the shape is not finite.
    #[cfg(feature = "kurbo")]
    pub fn from_shape(shape: &impl crate::kurbo::Shape, rule: FillRule) -> Result<Self, Error> {
        let bounds = shape.bounding_box().abs();
        if !bounds.is_finite() {
            return Err(Error::OutOfRange);
        }
        let tolerance = f64::from(FLATNESS) * bounds.size().max_side();
        Self::from_path(shape.to_path(tolerance.max(f64::MIN_POSITIVE)), rule)
    }

    fn of_simple(polygons: Polygons) -> Self {
        Self { region: Region::new(&polygons), polygons }
    }

    /// What lies at least `margin` inside it. A negative margin grows it.
    pub fn inset(&self, margin: f32) -> Result<Self, Error> {
        if !margin.is_finite() {
            return Err(Error::OutOfRange);
        }
        boolean::offset(&self.polygons, -margin).map(Self::of_simple)
    }

    /// Its outlines, which run clockwise on the page, and its holes, which run the other way.
    pub fn polygons(&self) -> &Polygons {
        &self.polygons
    }

    /// The least rectangle round it.
    pub fn bounds(&self) -> Rect {
        self.region.bounds()
    }

    /// Whether a point is inside. One that is exactly on an edge may count either way.
    pub fn contains(&self, at: impl Into<Point>) -> bool {
        self.region.contains(at.into())
    }
}

impl ScalarField for Area {
    fn at(&self, point: Point) -> f32 {
        self.contains(point).into()
    }
}

impl ScalarField for &Area {
    fn at(&self, point: Point) -> f32 {
        Area::at(self, point)
    }
}

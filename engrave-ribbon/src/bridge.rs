//! Other libraries' points and paths.

use core::convert::Infallible;

use crate::{Brush, Input, OutlineSink, PathElement, Point};

/// An [`OutlineSink`] that adds to a `kurbo::BezPath`, a `lyon_path::path::Builder` or a
/// `tiny_skia::PathBuilder`. Fill the path by the nonzero rule.
#[derive(Clone, Debug, Default)]
pub struct PathSink<B> {
    builder: B,
    is_open: bool,
}

impl<B> PathSink<B> {
    /// Adds to whatever `builder` holds already.
    pub const fn new(builder: B) -> Self {
        Self { builder, is_open: false }
    }

    /// Gives the builder back.
    pub fn finish(self) -> B {
        self.builder
    }
}

/// Joins a library, given its point and how its builder starts, continues and closes a polygon.
macro_rules! bridge {
    ($feature:literal, $builder:ty, $point:ty, $new:path, |$path:ident, $at:ident| $start:expr, $line:expr, $close:ident) => {
        #[cfg(feature = $feature)]
        const _: () = {
            impl From<Point> for $point {
                fn from(at: Point) -> Self {
                    $new(at.x.into(), at.y.into())
                }
            }

            impl From<$point> for Point {
                fn from(at: $point) -> Self {
                    Self::new(at.x as _, at.y as _)
                }
            }

            impl OutlineSink for PathSink<$builder> {
                type Error = Infallible;

                fn corner(&mut self, at: Point) -> Result<(), Infallible> {
                    let $path = &mut self.builder;
                    let $at = <$point>::from(at);
                    // lyon would panic at a corner that is not finite.
                    if at.is_finite() {
                        if core::mem::replace(&mut self.is_open, true) {
                            _ = $line
                        } else {
                            _ = $start
                        }
                    }
                    Ok(())
                }

                fn close(&mut self) -> Result<(), Infallible> {
                    if core::mem::take(&mut self.is_open) {
                        self.builder.$close();
                    }
                    Ok(())
                }
            }
        };
    };
}

bridge!(
    "kurbo",
    kurbo::BezPath,
    kurbo::Point,
    kurbo::Point::new,
    |path, at| path.move_to(at),
    path.line_to(at),
    close_path
);
bridge!(
    "lyon_path",
    lyon_path::path::Builder,
    lyon_path::math::Point,
    lyon_path::math::point,
    |path, at| path.begin(at),
    path.line_to(at),
    close
);
bridge!(
    "tiny-skia",
    tiny_skia_path::PathBuilder,
    tiny_skia_path::Point,
    tiny_skia_path::Point::from_xy,
    |path, at| path.move_to(at.x, at.y),
    path.line_to(at.x, at.y),
    close
);

impl Brush {
    /// A whole stroke as a kurbo path, to fill by the nonzero rule.
    #[cfg(feature = "kurbo")]
    pub fn kurbo_path(&self, input: impl IntoIterator<Item: Into<Input>>) -> kurbo::BezPath {
        let mut sink = PathSink::new(kurbo::BezPath::new());
        let Ok(()) = self.outline(input, &mut sink);
        sink.finish()
    }

    /// A whole stroke as a lyon path, to fill by the nonzero rule.
    #[cfg(feature = "lyon_path")]
    pub fn lyon_path(&self, input: impl IntoIterator<Item: Into<Input>>) -> lyon_path::Path {
        let mut sink = PathSink::new(lyon_path::Path::builder());
        let Ok(()) = self.outline(input, &mut sink);
        sink.finish().build()
    }

    /// A whole stroke as a tiny-skia path, to fill by `FillRule::Winding`. It is `None` if the stroke is empty.
    #[cfg(feature = "tiny-skia")]
    pub fn tiny_skia_path(
        &self,
        input: impl IntoIterator<Item: Into<Input>>,
    ) -> Option<tiny_skia_path::Path> {
        let mut sink = PathSink::new(tiny_skia_path::PathBuilder::new());
        let Ok(()) = self.outline(input, &mut sink);
        sink.finish().finish()
    }
}

#[cfg(feature = "kurbo")]
impl From<kurbo::PathEl> for PathElement {
    fn from(element: kurbo::PathEl) -> Self {
        use kurbo::PathEl;
        match element {
            PathEl::MoveTo(to) => Self::MoveTo(to.into()),
            PathEl::LineTo(to) => Self::LineTo(to.into()),
            PathEl::QuadTo(by, to) => Self::QuadTo(by.into(), to.into()),
            PathEl::CurveTo(first, second, to) => {
                Self::CubicTo(first.into(), second.into(), to.into())
            }
            PathEl::ClosePath => Self::Close,
        }
    }
}

#[cfg(feature = "lyon_path")]
impl From<lyon_path::PathEvent> for PathElement {
    fn from(event: lyon_path::PathEvent) -> Self {
        use lyon_path::Event;
        match event {
            // A move that nothing follows draws nothing.
            Event::Begin { at } | Event::End { last: at, close: false, .. } => {
                Self::MoveTo(at.into())
            }
            Event::Line { to, .. } => Self::LineTo(to.into()),
            Event::Quadratic { ctrl, to, .. } => Self::QuadTo(ctrl.into(), to.into()),
            Event::Cubic { ctrl1, ctrl2, to, .. } => {
                Self::CubicTo(ctrl1.into(), ctrl2.into(), to.into())
            }
            Event::End { close: true, .. } => Self::Close,
        }
    }
}

#[cfg(feature = "tiny-skia")]
impl From<tiny_skia_path::PathSegment> for PathElement {
    fn from(segment: tiny_skia_path::PathSegment) -> Self {
        use tiny_skia_path::PathSegment;
        match segment {
            PathSegment::MoveTo(to) => Self::MoveTo(to.into()),
            PathSegment::LineTo(to) => Self::LineTo(to.into()),
            PathSegment::QuadTo(by, to) => Self::QuadTo(by.into(), to.into()),
            PathSegment::CubicTo(first, second, to) => {
                Self::CubicTo(first.into(), second.into(), to.into())
            }
            PathSegment::Close => Self::Close,
        }
    }
}

//! Outlines as Bézier curves, for a drawing program.
//!
//! An [`Outliner`] merges marks on a fine grid, and gives a [`Figure`] for each connected shape. Each figure is
//! fitted by itself, so threads can share them. Lengths in this folder are steps of the fine grid.

mod corners;
mod figure;
mod fit;
mod ids;
mod outliner;
mod span;
mod svg;
mod tangents;

use alloc::vec::Vec;

use engrave_ribbon::Ink;

pub use self::figure::Figure;
pub use self::outliner::Outliner;
pub use self::svg::write_curves_svg;
use crate::GridPoint;

/// One step of a page's grid, in steps of the fine grid.
const STEP: f64 = Curve::SUBSTEPS as f64;

/// A piece of a [`Curve`], which starts where the piece before it ends.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Segment {
    /// A straight line to a node.
    Line(GridPoint),
    /// A cubic Bézier curve: its two handles, and then its node.
    Cubic([GridPoint; 3]),
}

impl Segment {
    /// The node where it ends.
    pub fn end(self) -> GridPoint {
        match self {
            Self::Line(end) | Self::Cubic([_, _, end]) => end,
        }
    }
}

/// A subpath of lines and Bézier curves. Its coordinates are [substeps](Self::SUBSTEPS) of its page's grid.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Curve {
    /// Its first node.
    pub start: GridPoint,
    /// Its pieces, in order.
    pub segments: Vec<Segment>,
    /// Whether it is a loop. The last segment of a loop ends at the start.
    pub is_closed: bool,
}

impl Curve {
    /// The units of a curve in one step of its page's grid. Rounding to whole steps would hide which way an edge runs.
    pub const SUBSTEPS: i32 = 5;

    /// The farthest that a curve strays from the marks that it stands for, in steps of the grid.
    pub const TOLERANCE: f32 = 3.0;

    /// The segments that a file must state. Closing a path draws the last one, if that is a line.
    pub fn stated_segments(&self) -> &[Segment] {
        match self.segments.split_last() {
            Some((Segment::Line(_), rest)) if self.is_closed => rest,
            _ => &self.segments,
        }
    }
}

/// How a path is inked. Widths are in steps of the page's grid.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum PathStyle {
    /// Filled. Holes wind against their shape, so either rule gives the same picture.
    Fill,
    /// A line of this width, with square ends and round joins.
    Stroke(f32),
    /// A pen's line of this width, with round ends and round joins.
    Pen(f32),
}

/// One object in a drawing program: a shape with its holes, or a line.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct CurvePath {
    /// How it is inked.
    pub style: PathStyle,
    /// The line; or the shape's outside, and then its holes.
    pub curves: Vec<Curve>,
}

/// The paths of one ink that share a name.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct CurveGroup<'a> {
    /// The ink, whose layer holds the group.
    pub ink: Ink,
    /// What a drawing program calls it. Any text is safe.
    pub name: &'a str,
    /// Its objects.
    pub paths: Vec<CurvePath>,
}

impl<'a> CurveGroup<'a> {
    /// A group of these paths.
    pub fn new(ink: Ink, name: &'a str, paths: Vec<CurvePath>) -> Self {
        Self { ink, name, paths }
    }
}

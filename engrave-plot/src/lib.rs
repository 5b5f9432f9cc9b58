//! Swelling lines, made ready for a plotter, a laser or a press.
//!
//! ```
//! use engrave_plot::{Finish, Ink, Page, StrokePoint};
//!
//! let line = [((10.0, 20.0), 1.0), ((190.0, 20.0), 5.0)].map(StrokePoint::from);
//! let page = Page::new([200.0, 40.0], 0.05);
//! let mut svg = String::new();
//! let finish = Finish::DEFAULT.with_pen(Some(1.0));
//! finish.write_svg(&mut svg, page, &|sink| sink.stroke(Ink::MAIN, false, &line))?;
//! assert!(svg.contains(r#"stroke-linecap="round""#));
//! # Ok::<(), engrave_plot::Error>(())
//! ```
//!
//! [`Finish`] chooses among these sinks, and each can be used alone:
//!
//! | You want | The [`StrokeSink`] | Its file |
//! |---|---|---|
//! | An SVG document of filled ribbons, on a [`Page`] | [`Svg`] | `svg.rs`, `page.rs`, `markup.rs` |
//! | The outlines in memory, to be filled | [`Shapes`] | `shapes.rs` |
//! | Outlines that do not overlap | [`Merger`]; then [`SvgCopies`] for a page of copies | `merge/` |
//! | Bézier curves, for a drawing program | [`Outliner`]; then [`Figure::fit`] and [`write_curves_svg`] | `curves/` |
//! | No line thinner than a press can hold | [`Thinner`], which makes dashes | `thinner.rs`, `dash.rs` |
//! | No line thinner than a coarse tool's mark | [`Sieve`], which drops some lines | `pen/`, `ink_map.rs` |
//! | The passes of a pen, which [`Motion`] times | [`Pen`] | `pen/` |
//! | Tone from a pen that never lifts | [`Zigzag`] | `zigzag.rs` |
//!
//! # Features
//!
//! [`Thinner`] and [`Zigzag`] need none, and no allocator.
//!
//! - `alloc`: [`Page`], [`Svg`], [`Shapes`] and [`InkMap`].
//! - `merge` (default): [`Merger`].
//! - `curves` (default): [`Outliner`], which fits with kurbo.
//! - `pen` (default): [`Pen`], [`Sieve`] and [`Motion`]. [`Finish`] needs both this and `merge`.

#![no_std]
#![forbid(unsafe_code)]

#[cfg(feature = "alloc")]
extern crate alloc;

#[cfg(feature = "alloc")]
mod buffer;
#[cfg(feature = "curves")]
mod curves;
mod dash;
#[cfg(all(feature = "merge", feature = "pen"))]
mod finish;
#[cfg(feature = "alloc")]
mod ink_map;
#[cfg(feature = "alloc")]
mod markup;
#[cfg(feature = "merge")]
mod merge;
#[cfg(feature = "alloc")]
mod page;
#[cfg(feature = "pen")]
mod pen;
#[cfg(feature = "alloc")]
mod shapes;
#[cfg(feature = "alloc")]
mod svg;
mod thinner;
mod zigzag;

#[cfg(feature = "curves")]
pub use curves::{
    Curve, CurveGroup, CurvePath, Figure, Outliner, PathStyle, Segment, write_curves_svg,
};
pub use engrave_ribbon::{self, Error, Ink, Point, Rect, StrokePoint, StrokeSink};
#[cfg(all(feature = "merge", feature = "pen"))]
pub use finish::Finish;
#[cfg(feature = "merge")]
pub use merge::{GridPoint, Merged, Merger, SvgCopies, Tile};
#[cfg(feature = "pen")]
pub use pen::{Motion, Pace, Pen, Plot, PlotStats, Sieve};
pub use thinner::Thinner;
pub use zigzag::Zigzag;
#[cfg(feature = "alloc")]
pub use {
    ink_map::InkMap,
    markup::Escaped,
    page::{Guide, InkLayer, Page},
    shapes::Shapes,
    svg::Svg,
};

#[cfg(doctest)]
#[doc = include_str!("../README.md")]
struct Readme;

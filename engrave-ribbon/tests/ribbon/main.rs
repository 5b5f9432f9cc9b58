//! Ribbons, judged by winding numbers, an independent path parser and an independent renderer.

mod beziers;
#[cfg(all(feature = "kurbo", feature = "lyon_path", feature = "tiny-skia"))]
mod bridges;
mod brush;
mod clipping;
mod curves;
mod encoding;
#[cfg(feature = "union")]
mod merging;
mod outlines;
#[cfg(feature = "pen")]
mod pen;
mod press;
mod rasterising;
mod styles;
mod support;
mod svg;
mod sweep;

//! Ribbons, judged by winding numbers, an independent path parser and an independent renderer.

mod beziers;
#[cfg(all(feature = "kurbo", feature = "lyon_path", feature = "tiny-skia"))]
mod bridges;
mod brush;
mod clipping;
mod curves;
mod encoding;
mod outlines;
mod rasterising;
mod styles;
mod support;
mod sweep;

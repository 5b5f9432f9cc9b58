//! Ribbons, judged by winding numbers, an independent path parser and an independent renderer.

#[cfg(all(feature = "kurbo", feature = "lyon_path", feature = "tiny-skia"))]
mod bridges;
mod clipping;
mod curves;
mod encoding;
#[cfg(feature = "union")]
mod merging;
mod outlines;
mod press;
mod support;
mod svg;

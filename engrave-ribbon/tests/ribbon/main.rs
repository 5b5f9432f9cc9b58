//! Ribbons, judged by winding numbers, an independent path parser and an independent renderer.

mod curves;
mod encoding;
mod outlines;
mod support;
mod svg;

//! Pages, merging, thinning and pens, judged by areas, winding numbers and an independent SVG parser.

mod curves;
mod merging;
mod pen;
mod support;
mod svg;
mod thinning;

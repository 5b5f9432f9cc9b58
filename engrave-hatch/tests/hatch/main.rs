//! Families and their two readers, against the mathematics.

mod coverage;
mod directions;
mod motion;
mod shapes;
mod streamlines;
mod support;
mod tracing;

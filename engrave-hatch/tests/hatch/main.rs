//! Families and their two readers, against the mathematics.

mod coverage;
mod curvature;
mod directions;
mod motion;
mod occlusions;
mod shapes;
mod streamlines;
mod support;
mod tracing;

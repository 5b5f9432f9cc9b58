//! Families, their two readers and the portrait, against the mathematics.

mod banknote;
mod builder;
mod coverage;
mod directions;
mod motion;
mod options;
mod photos;
mod rows;
mod shapes;
mod streamlines;
mod support;
mod tracing;

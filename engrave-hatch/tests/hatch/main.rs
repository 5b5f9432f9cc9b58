//! Families, their two readers and the portrait, against the mathematics.

mod banknote;
mod builder;
mod coverage;
mod motion;
mod options;
mod photos;
mod rows;
mod support;
mod tracing;

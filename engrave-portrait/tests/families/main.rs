//! The banknote cut, rows and the spiral, against the mathematics.

mod banknote;
mod builder;
mod options;
mod photos;
mod readers;
mod rows;
mod support;

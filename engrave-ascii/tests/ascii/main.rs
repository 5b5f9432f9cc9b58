//! The picture, its motion and its painting, on photos that each test makes.

mod motion;
mod picture;
mod plain;
mod screen;
mod support;

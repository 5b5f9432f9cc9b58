//! The picture, its motion and its painting, on photos that each test makes.

mod motion;
mod picture;
mod screen;
mod support;

//! The wordmark, on shapes whose geometry is known.

mod cutting;
mod light;
mod screen;
mod shapes;
mod support;

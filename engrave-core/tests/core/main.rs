//! Each kernel against a naive reference, at every SIMD level that this processor has.

mod blur;
mod chance;
mod motion;
mod pixels;
mod resample;
mod sobel;
mod support;
mod text;
mod tone;

//! Each kernel against a naive reference, at every SIMD level that this processor has.

mod blur;
mod chance;
mod cycle;
mod motion;
mod pacing;
mod pixels;
mod resample;
mod sobel;
mod support;
mod text;
mod tone;

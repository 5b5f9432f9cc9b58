//! The burin cut, on made-up photos and on the sample portrait.

mod corrections;
mod directions;
mod options;
mod pixels;
mod support;
mod tone;

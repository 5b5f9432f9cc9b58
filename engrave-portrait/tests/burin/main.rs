//! The burin cut, on made-up photos and on the sample photos.

mod adjusting;
mod corrections;
mod covers;
mod directions;
mod exposure;
mod frames;
mod grounds;
mod kept;
mod options;
mod pixels;
mod scenes;
mod separation;
mod support;
mod tone;

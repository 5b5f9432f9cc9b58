//! The ways that lines can run. Each public function here can stand in a row of the [table](crate::materials).

mod hair;
mod ruled;
mod skin;
mod slices;
mod things;

pub(crate) use hair::{along_hair, from_crown};
pub(crate) use ruled::{at_chosen_angle, level};
pub(crate) use skin::{along_features, round_head, round_limb};
pub(crate) use slices::CROSSED_AT;
pub(crate) use things::{along_folds, along_grain, as_given, draped, sliced};

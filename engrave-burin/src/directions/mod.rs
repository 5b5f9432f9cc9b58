//! The ways that lines can run. The rows of the [table](crate::materials) name these functions.

mod foliage;
mod fur;
mod hair;
mod land;
mod ruled;
mod skin;
mod slices;
mod things;

pub(crate) use foliage::{in_sprays, leaves, nearness_of_foliage, through_woods, twigs};
pub(crate) use fur::{
    along_coat, barbs, coat_coarseness, coat_strokes, over_eyes_and_noses, pebbles,
};
pub(crate) use hair::{along_hair, bristles, from_crown, strands};
pub(crate) use land::{
    billows, blades, chips, drifts, furrows, in_tufts, near_grass, nearness_of_grass, over_rock,
    ripples, unevenness, wavelets,
};
pub(crate) use ruled::{at_chosen_angle, level, slanting, unsteadiness};
pub(crate) use skin::{along_features, along_shade, round_head, round_limb};
pub(crate) use slices::in_layer;
pub(crate) use things::{along_folds, along_grain, as_given, gouges, long_strokes, sliced};

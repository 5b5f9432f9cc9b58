//! The rows for animals.

use engrave_analysis::Material;

use super::OBJECT;
use crate::directions;
use crate::material::{Course, Family, MarkStyle, MaterialRow, NEVER, Spacing, ToneRule, Zone};
use crate::survey::muzzle::share as muzzle_share;
use crate::tone::{folds, muzzle};

/// An animal's nose or beak.
pub(super) const NOSE: MaterialRow = MaterialRow {
    name: "nose",
    family: Family::Features,
    zone: Zone::Subject(|survey| {
        muzzle_share(&survey.animal_features.noses, &survey.scene.luminance)
    }),
    spacing: Spacing { finest: 0.7, ..Spacing::new(0.6, 0.6) },
    directions: directions::over_eyes_and_noses,
    course: Course::Winding(120.0),
    strokes: Some(directions::pebbles),
    stretch: 1.0,
    main: MarkStyle { overlap: 0.05, ..MarkStyle::line(2.0, 1.5) },
    crossing: None,
    tone: ToneRule { least_ridge: 0.14, least_edge: 0.2, least_light_edge: NEVER, ..OBJECT.tone },
    modelling: Some(muzzle::noses),
};

/// An animal's eyes.
pub(super) const EYES: MaterialRow = MaterialRow {
    name: "eyes",
    family: Family::Features,
    zone: Zone::Subject(|survey| {
        muzzle_share(&survey.animal_features.eyes, &survey.scene.luminance)
    }),
    spacing: Spacing { finest: 0.6, ..Spacing::new(0.5, 0.5) },
    directions: directions::over_eyes_and_noses,
    course: Course::Winding(120.0),
    strokes: None,
    stretch: 1.0,
    main: MarkStyle::line(2.0, 1.05),
    crossing: None,
    tone: ToneRule { least_ridge: 0.14, least_edge: 0.2, least_light_edge: NEVER, ..OBJECT.tone },
    modelling: Some(muzzle::eyes),
};

/// A bird's plumage.
pub(super) const FEATHERS: MaterialRow = MaterialRow {
    name: "feathers",
    family: Family::Coat,
    zone: Zone::Subject(|survey| survey.materials.of(Material::Feathers).cloned()),
    spacing: Spacing::new(0.68, 0.68),
    strokes: Some(directions::barbs),
    // Each feather's edge is drawn.
    tone: ToneRule { detail_gain: 1.7, ..OBJECT.tone },
    ..FUR
};

/// The coat of an animal.
pub(super) const FUR: MaterialRow = MaterialRow {
    name: "fur",
    family: Family::Coat,
    zone: Zone::Subject(|survey| survey.materials.of(Material::Fur).cloned()),
    spacing: Spacing::varying(0.66, 0.95, directions::coat_coarseness),
    directions: directions::along_coat,
    course: Course::Winding(120.0),
    strokes: Some(directions::coat_strokes),
    stretch: 1.0,
    main: MarkStyle { flicks_below: 0.16, overlap: 0.06, ..MarkStyle::line(2.0, 1.5) },
    crossing: None,
    tone: ToneRule {
        detail_gain: 1.6,
        looseness: 0.2,
        least_ridge: 0.16,
        least_edge: 0.16,
        least_light_edge: NEVER,
        ..OBJECT.tone
    },
    modelling: Some(folds::locks),
};

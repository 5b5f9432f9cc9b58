//! The rows for people.

use engrave_core::Crosshatch;

use super::OBJECT;
use crate::directions;
use crate::material::{Course, Family, MarkStyle, MaterialRow, NEVER, Spacing, ToneRule, Zone};
use crate::tone::folds;

/// A person's eyes, brows and lips.
pub(super) const FEATURES: MaterialRow = MaterialRow {
    name: "features",
    family: Family::Features,
    zone: Zone::Features,
    spacing: Spacing { finest: 0.6, ..Spacing::new(0.5, 0.5) },
    directions: directions::along_features,
    course: Course::Winding(120.0),
    main: MarkStyle {
        broken: |survey, at| {
            let is_brow = survey.nearest_features(at).is_some_and(|(_, face)| face.is_brow(at));
            if is_brow && !survey.scene.settings.light_ink { 0.5 } else { 0.0 }
        },
        ..MarkStyle::line(2.0, 1.05)
    },
    crossing: None,
    ..OBJECT
};

/// Ears, whose rims and folds are drawn.
pub(super) const EARS: MaterialRow = MaterialRow {
    name: "ears",
    family: Family::Skin,
    zone: Zone::Subject(|survey| Some(survey.people.as_ref()?.ears.clone())),
    spacing: Spacing::new(0.62, 0.55),
    directions: directions::round_head,
    main: MarkStyle { flicks_below: 0.07, ..SKIN.main },
    crossing: None,
    tone: ToneRule {
        detail_gain: 2.0,
        smoothing: 0.3,
        least_ridge: 0.07,
        least_edge: 0.075,
        ..SKIN.tone
    },
    ..SKIN
};

/// The skin of a head.
pub(super) const HEAD: MaterialRow = MaterialRow {
    name: "head",
    family: Family::Skin,
    zone: Zone::Subject(|survey| {
        survey.people.as_ref().map(|people| people.head.without(&people.ears))
    }),
    directions: directions::round_head,
    // A face is modelled by tone, so only its strongest edges are drawn.
    tone: ToneRule { detail_gain: 1.8, least_ridge: 0.11, least_edge: 0.15, ..SKIN.tone },
    ..SKIN
};

/// The skin of a neck or a limb.
pub(super) const SKIN: MaterialRow = MaterialRow {
    name: "skin",
    family: Family::Skin,
    zone: Zone::Subject(|survey| {
        Some(
            survey
                .people
                .iter()
                .fold(survey.scene.skin.clone(), |skin, people| skin.without(&people.head)),
        )
    }),
    spacing: Spacing { crossing: Crosshatch::PITCH, ..Spacing::new(0.72, 0.6) },
    directions: directions::round_limb,
    course: Course::Gentle,
    strokes: None,
    stretch: 1.0,
    main: MarkStyle { flicks_below: 0.13, ..MarkStyle::line(1.8, 0.9) },
    crossing: Some(MarkStyle { flicks_below: 0.09, ..MarkStyle::line(1.7, 0.7) }),
    // Fingers and knuckles are drawn. A light line would look like a scar.
    tone: ToneRule {
        detail_gain: 1.9,
        least_ridge: 0.085,
        smoothing: 1.0,
        crossed_from: 0.2,
        least_edge: 0.09,
        least_light_edge: NEVER,
        ..OBJECT.tone
    },
    modelling: None,
};

/// Cropped hair and short beards.
pub(super) const STUBBLE: MaterialRow = MaterialRow {
    name: "stubble",
    family: Family::Hair,
    zone: Zone::Subject(|survey| Some(survey.people.as_ref()?.hair.short.clone())),
    spacing: Spacing::new(0.6, 0.55),
    directions: directions::from_crown,
    course: Course::Winding(120.0),
    strokes: Some(directions::bristles),
    ..LOCKS
};

/// Hair that is long enough to have a direction.
pub(super) const LOCKS: MaterialRow = MaterialRow {
    name: "locks",
    family: Family::Hair,
    zone: Zone::Subject(|survey| {
        Some(
            survey
                .people
                .iter()
                .fold(survey.scene.hair.clone(), |hair, people| hair.without(&people.hair.short)),
        )
    }),
    spacing: Spacing::new(0.66, 0.6),
    directions: directions::along_hair,
    course: Course::Winding(110.0),
    strokes: Some(directions::strands),
    stretch: 1.0,
    main: MarkStyle { flicks_below: 0.1, overlap: 0.03, ..MarkStyle::line(2.0, 1.4) },
    crossing: None,
    tone: ToneRule {
        detail_gain: 1.6,
        looseness: 1.0,
        least_ridge: 0.2,
        least_edge: 0.3,
        least_light_edge: NEVER,
        ..OBJECT.tone
    },
    modelling: None,
};

/// Dark lenses and masks, which are smooth.
pub(super) const COVERS: MaterialRow = MaterialRow {
    name: "covers",
    family: Family::Thing,
    zone: Zone::Subject(|survey| Some(survey.scene.covered.clone())),
    ..OBJECT
};

/// Clothes.
pub(super) const CLOTH: MaterialRow = MaterialRow {
    name: "cloth",
    family: Family::Cloth,
    zone: Zone::Subject(|survey| survey.scene.has_face().then(|| survey.other.clone())),
    spacing: Spacing::new(0.86, 0.68),
    directions: directions::along_folds,
    course: Course::Gentle,
    strokes: Some(directions::long_strokes),
    main: MarkStyle { flicks_below: 0.07, overlap: 0.03, ..MarkStyle::line(1.8, 1.2) },
    tone: ToneRule { crossed_from: 0.34, ..OBJECT.tone },
    modelling: Some(folds::cloth),
    ..OBJECT
};

//! The rows for scenery.

use engrave_analysis::Material;

use super::{GROUND, OBJECT};
use crate::directions;
use crate::material::{Course, Family, MarkStyle, MaterialRow, NEVER, Spacing, ToneRule, Zone};

use crate::tone::{scenery, sky};

/// What is out of focus behind a figure.
pub(super) const BLUR: MaterialRow = MaterialRow {
    name: "blur",
    family: Family::Ground,
    zone: Zone::Subject(|survey| survey.land.backdrop.clone()),
    spacing: Spacing::new(0.85, 0.85),
    course: Course::Swaying(directions::drifts),
    strokes: Some(directions::long_strokes),
    main: MarkStyle { flicks_below: 0.06, ..MarkStyle::line(2.0, 1.2) },
    crossing: None,
    tone: ToneRule { least_ridge: 0.5, least_edge: 0.5, least_light_edge: NEVER, ..OBJECT.tone },
    ..GROUND
};

/// The sky, with its clouds.
pub(super) const SKY: MaterialRow = MaterialRow {
    name: "sky",
    family: Family::Sky,
    zone: Zone::Subject(|survey| survey.materials.of(Material::Sky).cloned()),
    spacing: Spacing::new(0.8, 0.8),
    directions: directions::level,
    course: Course::Swaying(directions::billows),
    strokes: None,
    stretch: 1.0,
    main: MarkStyle { waver: 0.06, ..MarkStyle::line(3.0, 0.95) },
    crossing: None,
    tone: ToneRule {
        detail_gain: 1.1,
        least_edge: 0.11,
        least_light_edge: 0.2,
        usual: 0.76,
        evening: 0.5,
        ..OBJECT.tone
    },
    modelling: Some(sky::model),
};

/// A sea, a lake or a river, with its reflections.
pub(super) const WATER: MaterialRow = MaterialRow {
    name: "water",
    family: Family::Land,
    zone: Zone::Subject(|survey| survey.materials.of(Material::Water).cloned()),
    spacing: Spacing::receding(0.65, 1.2),
    directions: directions::level,
    course: Course::Swaying(directions::ripples),
    strokes: Some(directions::wavelets),
    stretch: 1.0,
    main: MarkStyle { flicks_below: 0.08, overlap: 0.02, ..MarkStyle::line(2.4, 1.2) },
    crossing: None,
    tone: ToneRule {
        least_ridge: 0.4,
        least_edge: 0.4,
        least_light_edge: NEVER,
        usual: 0.58,
        evening: 0.35,
        ..OBJECT.tone
    },
    modelling: None,
};

/// Walls and roofs.
pub(super) const BUILDING: MaterialRow = MaterialRow {
    name: "building",
    family: Family::Thing,
    zone: Zone::Subject(|survey| survey.materials.of(Material::Building).cloned()),
    spacing: Spacing::new(0.74, 0.74),
    directions: directions::level,
    course: Course::Faceted,
    main: MarkStyle::line(1.4, 1.02),
    tone: ToneRule {
        crossed_from: 0.66,
        least_edge: 0.055,
        usual: 0.62,
        evening: 0.3,
        ..OBJECT.tone
    },
    ..OBJECT
};

/// Stones, cliffs and mountains.
pub(super) const ROCK: MaterialRow = MaterialRow {
    name: "rock",
    family: Family::Thing,
    zone: Zone::Subject(|survey| survey.materials.of(Material::Rock).cloned()),
    spacing: Spacing::new(0.74, 0.74),
    directions: directions::over_rock,
    course: Course::Winding(60.0),
    strokes: Some(directions::chips),
    main: MarkStyle::line(1.6, 1.3),
    tone: ToneRule { crossed_from: 0.6, usual: 0.6, evening: 0.3, ..OBJECT.tone },
    ..OBJECT
};

/// The lit side of near foliage.
pub(super) const LEAVES: MaterialRow = MaterialRow {
    name: "leaves",
    family: Family::Plants,
    zone: Zone::Subject(|survey| {
        Some(survey.materials.of(Material::Foliage)?.times(&survey.land.foliage.as_ref()?.leafy))
    }),
    spacing: Spacing::new(0.85, 0.85),
    directions: directions::in_sprays,
    course: Course::Scattered,
    strokes: Some(directions::leaves),
    main: MarkStyle { flicks_below: 0.22, overlap: 0.55, ..MarkStyle::line(2.0, 2.0) },
    modelling: None,
    ..WOODS
};

/// The shade and the trunks of foliage, and all of it in the distance.
pub(super) const WOODS: MaterialRow = MaterialRow {
    name: "woods",
    family: Family::Plants,
    zone: Zone::Subject(|survey| survey.materials.of(Material::Foliage).cloned()),
    spacing: Spacing::varying(0.62, 0.72, directions::nearness_of_foliage),
    directions: directions::through_woods,
    course: Course::Gentle,
    strokes: Some(directions::twigs),
    stretch: 1.0,
    main: MarkStyle { overlap: 0.04, ..MarkStyle::line(2.0, 1.4) },
    crossing: None,
    tone: ToneRule {
        detail_gain: 1.6,
        least_edge: 0.14,
        least_light_edge: NEVER,
        usual: 0.46,
        evening: 0.35,
        ..OBJECT.tone
    },
    modelling: Some(scenery::foliage),
};

/// Grass that is near enough to show its blades.
pub(super) const GRASS: MaterialRow = MaterialRow {
    name: "grass",
    family: Family::Plants,
    zone: Zone::Subject(directions::near_grass),
    spacing: Spacing::varying(0.5, 0.72, directions::nearness_of_grass),
    directions: directions::in_tufts,
    course: Course::Scattered,
    strokes: Some(directions::blades),
    stretch: 1.0,
    main: MarkStyle { flicks_below: 0.2, overlap: 1.05, ..MarkStyle::line(2.0, 2.0) },
    crossing: None,
    tone: ToneRule {
        detail_gain: 1.2,
        least_ridge: 0.2,
        least_edge: 0.2,
        least_light_edge: NEVER,
        usual: 0.68,
        evening: 0.4,
        ..OBJECT.tone
    },
    modelling: Some(scenery::grass),
};

/// Earth, sand, snow, paving and far fields.
pub(super) const EARTH: MaterialRow = MaterialRow {
    name: "earth",
    family: Family::Land,
    zone: Zone::Subject(|survey| survey.materials.of_any(&[Material::Grass, Material::Ground])),
    spacing: Spacing::receding(0.7, 1.2),
    directions: directions::level,
    course: Course::Swaying(directions::unevenness),
    strokes: Some(directions::furrows),
    stretch: 1.0,
    main: MarkStyle { flicks_below: 0.13, overlap: 0.02, ..MarkStyle::line(2.6, 1.3) },
    crossing: None,
    tone: ToneRule { least_edge: 0.1, usual: 0.72, evening: 0.35, ..OBJECT.tone },
    modelling: None,
};

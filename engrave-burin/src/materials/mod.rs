//! The table of materials. To add one, add a row. [`MaterialRow`] explains the columns.

mod animals;
mod land;
mod people;

use crate::directions;
use crate::material::{Course, Family, MarkStyle, MaterialRow, Response, Spacing, ToneRule, Zone};

/// Each cell of the subject goes to the first rows that claim it. The last row takes what is left.
pub(crate) const MATERIALS: &[MaterialRow] = &[
    GROUND,
    people::FEATURES,
    people::EARS,
    people::HEAD,
    people::SKIN,
    people::STUBBLE,
    people::LOCKS,
    people::COVERS,
    SURFACE,
    animals::NOSE,
    animals::EYES,
    animals::FEATHERS,
    animals::FUR,
    land::BLUR,
    land::SKY,
    land::WATER,
    land::BUILDING,
    land::ROCK,
    land::LEAVES,
    land::WOODS,
    land::GRASS,
    land::EARTH,
    FLAT,
    FIBRES,
    people::CLOTH,
    OBJECT,
];

/// What lies behind the subject.
pub(crate) const GROUND: MaterialRow = MaterialRow {
    name: "ground",
    family: Family::Ground,
    zone: Zone::Ground,
    spacing: Spacing::new(0.84, 0.84),
    directions: directions::level,
    course: Course::Ruled,
    strokes: None,
    stretch: 1.0,
    main: MarkStyle::line(2.0, 0.9),
    crossing: Some(MarkStyle::line(3.0, 0.7)),
    tone: ToneRule {
        crossed_from: 0.38,
        least_ridge: 0.132,
        least_edge: 0.084,
        least_light_edge: 0.109,
        ..OBJECT.tone
    },
    modelling: None,
};

/// What the scene gives directions for, as a renderer's normals do.
const SURFACE: MaterialRow = MaterialRow {
    name: "surface",
    family: Family::Thing,
    zone: Zone::Subject(|survey| survey.scene.directions.is_some().then(|| survey.other.clone())),
    directions: directions::as_given,
    course: Course::Winding(90.0),
    tone: ToneRule { detail_gain: 1.2, ..OBJECT.tone },
    ..OBJECT
};

/// Sky and blur, in a picture with no matte.
const FLAT: MaterialRow = MaterialRow {
    name: "flat",
    family: Family::Thing,
    zone: Zone::Subject(|survey| survey.flat.clone()),
    spacing: Spacing::new(0.9, 0.9),
    directions: directions::at_chosen_angle,
    tone: OBJECT.tone,
    ..GROUND
};

/// Boards, petals and all else that has a grain.
const FIBRES: MaterialRow = MaterialRow {
    name: "fibres",
    family: Family::Thing,
    zone: Zone::Subject(|survey| survey.grained.clone()),
    directions: directions::along_grain,
    crossing: None,
    ..OBJECT
};

/// Anything of which nothing more is known.
const OBJECT: MaterialRow = MaterialRow {
    name: "object",
    family: Family::Thing,
    zone: Zone::Subject(|survey| Some(survey.other.clone())),
    spacing: Spacing::new(1.0, 1.05),
    directions: directions::sliced,
    course: Course::Gentle,
    strokes: None,
    stretch: 1.0,
    main: MarkStyle::line(1.8, 0.98),
    crossing: Some(MarkStyle::line(2.4, 0.75)),
    tone: ToneRule {
        detail_gain: 1.9,
        smoothing: 0.0,
        looseness: 0.0,
        usual: 0.5,
        evening: 0.0,
        response: Response::LINEAR,
        crossed_from: 0.42,
        least_ridge: 0.11,
        least_edge: 0.07,
        least_light_edge: 0.091,
    },
    modelling: None,
};

#[cfg(test)]
#[test]
fn every_row_of_the_table_can_take_effect() {
    let count =
        |is_it: &dyn Fn(&MaterialRow) -> bool| MATERIALS.iter().filter(|row| is_it(row)).count();
    assert!(
        MATERIALS.iter().all(|own| count(&|row| row.name == own.name) == 1),
        "two rows have one name"
    );
    assert_eq!(count(&|row| matches!(row.zone, Zone::Ground)), 1, "the ground takes one row");
    assert_eq!(count(&|row| matches!(row.zone, Zone::Features)), 1, "the features take one row");
    assert_eq!(MATERIALS[MATERIALS.len() - 1].name, OBJECT.name, "no paper is left under this row");
}

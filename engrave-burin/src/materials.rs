//! The table of materials. To add one, add a row. [`MaterialRow`] explains the columns.

use engrave_analysis::Material;
use engrave_core::Crosshatch;

use crate::directions;
use crate::material::{Course, MarkStyle, MaterialRow, NEVER, Spacing, ToneRule, Zone};
use crate::survey::facets::FacetStyle;
use crate::survey::muzzle::share as muzzle_share;
use crate::tone::{folds, muzzle, scenery};

/// Each cell of the subject goes to the first rows that claim it. The last row takes what is left.
pub(crate) const MATERIALS: &[MaterialRow] = &[
    GROUND,
    MaterialRow {
        name: "features",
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
    },
    MaterialRow {
        name: "ears",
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
    },
    MaterialRow {
        name: "head",
        zone: Zone::Subject(|survey| {
            survey.people.as_ref().map(|people| people.head.without(&people.ears))
        }),
        directions: directions::round_head,
        // A face is modelled by tone, so only its strongest edges are drawn.
        tone: ToneRule { detail_gain: 1.55, least_ridge: 0.11, least_edge: 0.15, ..SKIN.tone },
        ..SKIN
    },
    SKIN,
    MaterialRow {
        name: "stubble",
        zone: Zone::Subject(|survey| Some(survey.people.as_ref()?.hair.short.clone())),
        spacing: Spacing::new(0.6, 0.55),
        directions: directions::from_crown,
        course: Course::Winding(120.0),
        strokes: Some(directions::bristles),
        ..LOCKS
    },
    LOCKS,
    // Dark lenses and masks, which are smooth.
    MaterialRow {
        name: "covers",
        zone: Zone::Subject(|survey| Some(survey.scene.covered.clone())),
        ..OBJECT
    },
    // What the scene gives directions for, as a renderer's normals do.
    MaterialRow {
        name: "surface",
        zone: Zone::Subject(|survey| {
            survey.scene.directions.is_some().then(|| survey.other.clone())
        }),
        directions: directions::as_given,
        course: Course::Winding(90.0),
        tone: ToneRule { detail_gain: 1.2, ..OBJECT.tone },
        ..OBJECT
    },
    MaterialRow {
        name: "nose",
        zone: Zone::Subject(|survey| {
            muzzle_share(&survey.animal_features.noses, &survey.lightness)
        }),
        spacing: Spacing { finest: 0.7, ..Spacing::new(0.6, 0.6) },
        directions: directions::over_eyes_and_noses,
        course: Course::Winding(120.0),
        strokes: Some(directions::pebbles),
        main: MarkStyle { overlap: 0.05, ..MarkStyle::line(2.0, 1.5) },
        crossing: None,
        tone: ToneRule {
            least_ridge: 0.14,
            least_edge: 0.2,
            least_light_edge: NEVER,
            ..OBJECT.tone
        },
        modelling: Some(muzzle::noses),
    },
    MaterialRow {
        name: "eyes",
        zone: Zone::Subject(|survey| muzzle_share(&survey.animal_features.eyes, &survey.lightness)),
        spacing: Spacing { finest: 0.6, ..Spacing::new(0.5, 0.5) },
        directions: directions::over_eyes_and_noses,
        course: Course::Winding(120.0),
        strokes: None,
        main: MarkStyle::line(2.0, 1.05),
        crossing: None,
        tone: ToneRule {
            least_ridge: 0.14,
            least_edge: 0.2,
            least_light_edge: NEVER,
            ..OBJECT.tone
        },
        modelling: Some(muzzle::eyes),
    },
    MaterialRow {
        name: "feathers",
        zone: Zone::Subject(|survey| survey.materials.of(Material::Feathers).cloned()),
        spacing: Spacing::new(0.68, 0.68),
        strokes: Some(directions::barbs),
        // Each feather's edge is drawn.
        tone: ToneRule { detail_gain: 1.7, ..OBJECT.tone },
        ..FUR
    },
    FUR,
    // What is out of focus behind a figure.
    MaterialRow {
        name: "blur",
        zone: Zone::Subject(|survey| survey.land.backdrop.clone()),
        crossing: None,
        tone: ToneRule {
            least_ridge: 0.5,
            least_edge: 0.5,
            least_light_edge: NEVER,
            ..OBJECT.tone
        },
        ..GROUND
    },
    MaterialRow {
        name: "sky",
        zone: Zone::Subject(|survey| survey.materials.of(Material::Sky).cloned()),
        spacing: Spacing::new(0.8, 0.8),
        directions: directions::level,
        course: Course::Swaying(directions::billows),
        strokes: None,
        main: MarkStyle::line(3.0, 0.95),
        crossing: None,
        tone: ToneRule {
            detail_gain: 1.1,
            least_edge: 0.11,
            least_light_edge: 0.2,
            usual: 0.76,
            evening: 0.5,
            ..OBJECT.tone
        },
        modelling: Some(scenery::sky),
    },
    MaterialRow {
        name: "water",
        zone: Zone::Subject(|survey| survey.materials.of(Material::Water).cloned()),
        spacing: Spacing::receding(0.65, 1.2),
        directions: directions::level,
        course: Course::Swaying(directions::ripples),
        strokes: Some(directions::wavelets),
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
    },
    MaterialRow {
        name: "building",
        zone: Zone::Subject(|survey| survey.materials.of(Material::Building).cloned()),
        spacing: Spacing::new(0.74, 0.74),
        directions: directions::level,
        course: Course::Faceted(FacetStyle::Walls),
        main: MarkStyle::line(1.4, 1.02),
        tone: ToneRule {
            crossed_from: 0.66,
            least_edge: 0.055,
            usual: 0.62,
            evening: 0.3,
            ..OBJECT.tone
        },
        modelling: None,
        ..OBJECT
    },
    MaterialRow {
        name: "rock",
        zone: Zone::Subject(|survey| survey.materials.of(Material::Rock).cloned()),
        spacing: Spacing::new(0.74, 0.74),
        directions: directions::level,
        course: Course::Faceted(FacetStyle::Rocks),
        main: MarkStyle { waver: 0.3, ..MarkStyle::line(1.6, 1.0) },
        tone: ToneRule { crossed_from: 0.6, usual: 0.6, evening: 0.3, ..OBJECT.tone },
        modelling: None,
        ..OBJECT
    },
    MaterialRow {
        name: "leaves",
        zone: Zone::Subject(|survey| {
            Some(
                survey.materials.of(Material::Foliage)?.times(&survey.land.foliage.as_ref()?.leafy),
            )
        }),
        spacing: Spacing::new(0.85, 0.85),
        directions: directions::in_sprays,
        course: Course::Scattered,
        strokes: Some(directions::leaves),
        main: MarkStyle { flicks_below: 0.22, overlap: 0.55, ..MarkStyle::line(2.0, 2.0) },
        modelling: None,
        ..WOODS
    },
    WOODS,
    MaterialRow {
        name: "grass",
        zone: Zone::Subject(|survey| {
            Some(survey.materials.of(Material::Grass)?.times(&directions::tufts(survey)))
        }),
        spacing: Spacing::receding(0.5, 0.72),
        directions: directions::in_tufts,
        course: Course::Scattered,
        strokes: Some(directions::blades),
        main: MarkStyle { flicks_below: 0.2, overlap: 0.9, ..MarkStyle::line(2.0, 2.0) },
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
    },
    MaterialRow {
        name: "earth",
        zone: Zone::Subject(|survey| survey.materials.of_any(&[Material::Grass, Material::Ground])),
        spacing: Spacing::receding(0.7, 1.2),
        directions: directions::level,
        course: Course::Swaying(directions::unevenness),
        strokes: Some(directions::furrows),
        main: MarkStyle { flicks_below: 0.13, overlap: 0.02, ..MarkStyle::line(2.6, 1.3) },
        crossing: None,
        tone: ToneRule { least_edge: 0.1, usual: 0.72, evening: 0.35, ..OBJECT.tone },
        modelling: None,
    },
    // Sky and blur, in a picture with no matte.
    MaterialRow {
        name: "flat",
        zone: Zone::Subject(|survey| survey.flat.clone()),
        directions: directions::at_chosen_angle,
        tone: OBJECT.tone,
        ..GROUND
    },
    // Fur, boards and all else that has a grain.
    MaterialRow {
        name: "fibres",
        zone: Zone::Subject(|survey| survey.grained.clone()),
        directions: directions::along_grain,
        crossing: None,
        ..OBJECT
    },
    MaterialRow {
        name: "cloth",
        zone: Zone::Subject(|survey| survey.scene.has_face().then(|| survey.other.clone())),
        spacing: Spacing::new(1.0, 0.8),
        directions: directions::along_folds,
        course: Course::Gentle,
        strokes: Some(directions::long_strokes),
        main: MarkStyle { flicks_below: 0.07, overlap: 0.03, ..MarkStyle::line(1.8, 1.2) },
        tone: ToneRule { crossed_from: 0.48, ..OBJECT.tone },
        modelling: Some(folds::cloth),
        ..OBJECT
    },
    OBJECT,
];

/// What lies behind the subject.
pub(crate) const GROUND: MaterialRow = MaterialRow {
    name: "ground",
    zone: Zone::Ground,
    spacing: Spacing::new(0.9, 0.9),
    directions: directions::level,
    course: Course::Ruled,
    strokes: None,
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

/// The coat of an animal.
const FUR: MaterialRow = MaterialRow {
    name: "fur",
    zone: Zone::Subject(|survey| survey.materials.of(Material::Fur).cloned()),
    spacing: Spacing::varying(0.66, 0.95, directions::coat_coarseness),
    directions: directions::along_coat,
    course: Course::Winding(120.0),
    strokes: Some(directions::coat_strokes),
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

/// The shade and the trunks of foliage, and all of it in the distance.
const WOODS: MaterialRow = MaterialRow {
    name: "woods",
    zone: Zone::Subject(|survey| survey.materials.of(Material::Foliage).cloned()),
    spacing: Spacing::varying(0.62, 0.72, directions::nearness_of_leaves),
    directions: directions::through_woods,
    course: Course::Gentle,
    strokes: Some(directions::twigs),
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

/// The skin of a neck or a limb.
const SKIN: MaterialRow = MaterialRow {
    name: "skin",
    zone: Zone::Subject(|survey| {
        Some(
            survey
                .people
                .iter()
                .fold(survey.scene.skin.clone(), |skin, people| skin.without(&people.head)),
        )
    }),
    spacing: Spacing { crossing: Crosshatch::PITCH, ..Spacing::new(0.8, 0.6) },
    directions: directions::round_limb,
    course: Course::Gentle,
    strokes: None,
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

/// Hair that is long enough to have a direction.
const LOCKS: MaterialRow = MaterialRow {
    name: "locks",
    zone: Zone::Subject(|survey| {
        Some(
            survey
                .people
                .iter()
                .fold(survey.scene.hair.clone(), |hair, people| hair.without(&people.hair.short)),
        )
    }),
    spacing: Spacing::new(0.72, 0.6),
    directions: directions::along_hair,
    course: Course::Winding(110.0),
    strokes: Some(directions::strands),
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

/// Anything of which nothing more is known.
const OBJECT: MaterialRow = MaterialRow {
    name: "object",
    zone: Zone::Subject(|survey| Some(survey.other.clone())),
    spacing: Spacing::new(1.0, 0.8),
    directions: directions::sliced,
    course: Course::Gentle,
    strokes: None,
    main: MarkStyle::line(1.8, 0.98),
    crossing: Some(MarkStyle::line(2.4, 0.75)),
    tone: ToneRule {
        detail_gain: 1.9,
        smoothing: 0.0,
        looseness: 0.0,
        usual: 0.5,
        evening: 0.0,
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

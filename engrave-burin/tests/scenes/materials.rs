//! The marks of each material.

use engrave_burin::{
    Adjustment, Animal, Grids, GroundStyle, Layer, Levels, Material, MaterialMap, MatteTrust,
    Point, Scene, Spot, Steps, StreamPoint, cut,
};
use engrave_core::noise;
use engrave_hatch::Rect;

use crate::support::*;

const HORIZON: f32 = 200.0;

/// A sky with slanting clouds, over water with a slanting reflection.
fn seascape() -> Scene {
    let luminance = |at: Point| {
        if at.y < HORIZON {
            0.7 + 0.2 * noise(at.x / 70.0, (at.y - 0.4 * at.x) / 30.0)[0]
        } else {
            0.4 + 0.15 * ((at.x + at.y) / 9.0).sin()
        }
    };
    scene(luminance, |at| if at.y < HORIZON { Material::Sky } else { Material::Water })
}

#[test]
fn the_lines_of_sky_and_water_are_level_within_two_degrees() {
    let stages = stages(seascape());
    for material in ["sky", "water"] {
        let long =
            lines(&stages, material).into_iter().filter(|line| chord(line).length() > 15.0 * PITCH);
        // A stroke's two tips lie to either side of its line, so its body is measured.
        let bodies = long.map(|line| &line[line.len() / 3..line.len() * 2 / 3]);
        let slopes: Vec<_> = bodies.map(|body| degrees_from(body, Point::new(1.0, 0.0))).collect();
        let level = mean(slopes.iter().map(|&degrees| f32::from(degrees < 2.0)));
        assert!(level > 0.9 && mean(slopes.into_iter()) < 1.0, "{material}: {level}");
    }
}

#[test]
fn the_lines_of_water_part_toward_the_viewer() {
    let stages = stages(seascape());
    let water = lines(&stages, "water");
    let widest = |line: &&[StreamPoint]| line.iter().map(|point| point.paper).fold(0.0, f32::max);
    let [far, near] = [HORIZON + 20.0, SIDE as f32 - 20.0]
        .map(|y| mean(water.iter().filter(|line| (middle(line).y - y).abs() < 15.0).map(widest)));
    assert!(near > 1.5 * far, "{far}, {near}");
}

/// Where the lines of the side wall of a house meet.
const VANISHING_POINT: Point = Point::new(1400.0, 240.0);

/// A wall of upright boards, beside one whose courses run to a vanishing point.
fn house() -> Scene {
    let luminance = |at: Point| {
        let course = (at.y - VANISHING_POINT.y) / (VANISHING_POINT.x - at.x) * 1000.0;
        if at.x < 200.0 {
            0.7 + 0.05 * (at.x / 1.5).sin()
        } else {
            0.35 + 0.05 * (course / 1.5).sin()
        }
    };
    scene(luminance, |_| Material::Building)
}

#[test]
fn a_wall_is_hatched_upright_or_to_its_vanishing_point_and_straight_within_a_quarter_of_a_pitch() {
    let stages = stages(house());
    let walls = lines(&stages, "building");
    for line in &walls {
        let along = chord(line).unit();
        assert!(line.iter().all(|point| along.cross(point.at - line[0].at).abs() < 0.25 * PITCH));
    }
    let long = || walls.iter().filter(|line| chord(line).length() > 100.0);
    let upright = long().filter(|line| middle(line).x < 190.0);
    let receding = long().filter(|line| middle(line).x > 220.0);
    let off_upright = mean(upright.map(|line| degrees_from(line, Point::new(0.0, 1.0))));
    let off_vanishing =
        mean(receding.map(|line| degrees_from(line, VANISHING_POINT - middle(line))));
    // Level lines would miss the vanishing point by 6.5 degrees on average.
    assert!(off_upright < 1.0 && off_vanishing < 2.0, "{off_upright}, {off_vanishing}");
}

#[test]
fn the_single_line_along_a_ragged_edge_of_a_building_is_ruled() {
    let wander = |material: Material| {
        let edge = |at: Point| at.x - 240.0 - 1.2 * (at.y / 9.0).sin();
        let stages = stages(scene(|at| 0.6 + 0.25 * edge(at).clamp(-1.0, 1.0), |_| material));
        let line = stages.single_lines().max_by_key(|line| line.len()).unwrap();
        assert!(line.len() > 100);
        let across = || line.iter().map(|point| point.at.x);
        across().fold(f32::MIN, f32::max) - across().fold(f32::MAX, f32::min)
    };
    let [wall, thing] = [Material::Building, Material::Thing].map(wander);
    assert!(wall < 0.25 * PITCH && thing > 0.4 * PITCH, "{wall}, {thing}");
}

#[test]
fn no_materials_ink_is_off_its_aim_by_more_than_five_hundredths() {
    for material in Material::ALL {
        for is_light in [false, true] {
            let mut scene = scene(|at| at.x / SIDE as f32, |_| material);
            scene.settings.levels = Some(Levels::IDENTITY);
            scene.settings.light_ink = is_light;
            let marks = cut(scene);
            let gaps = ink(&marks).zip(&plane(|at| marks.aim(at)), |ink, aim| ink - aim);
            for (left, top) in (0..8).flat_map(|x| [(60 * x, 0), (60 * x, 160), (60 * x, 320)]) {
                let gap = mean_in(&gaps, [left, top, 60, 160]);
                assert!(gap.abs() < 0.05, "{material:?} at {left}, {top}: {gap}");
            }
        }
    }
}

#[test]
fn a_comb_turns_the_marks_of_every_material() {
    let combed = Point::new(1.0, 1.0);
    for material in Material::ALL {
        let mut scene = scene(|_| 0.6, |_| material);
        scene.comb = Some([plane(|_| 0.0), plane(|_| 1.0)]);
        let stages = stages(scene);
        let main = stages.passes().filter(|pass| pass.layer == Layer::Main);
        let off = mean(main.flat_map(|pass| pass.lines()).map(|line| degrees_from(line, combed)));
        assert!(off < 15.0, "{material:?}: {off}");
    }
}

#[test]
fn foliage_has_leaves_in_its_light_and_hatching_in_its_shade() {
    let dappled = |at: Point| 0.3 * noise(at.x / 14.0, at.y / 14.0)[0];
    let stages = stages(scene(
        |at| dappled(at) + if at.x < 240.0 { 0.75 } else { 0.1 },
        |_| Material::Foliage,
    ));
    let [leaves, shade] = ["leaves", "woods"].map(|name| {
        let (_, area) = stages.regions().areas().find(|(own, _)| *own == name).unwrap();
        [10, 70].map(|left| mean_in(area, [left, 10, 40, 100]))
    });
    assert!(leaves[0] > 0.7 && shade[1] > 0.7, "{leaves:?}, {shade:?}");
    assert!(mean(lines(&stages, "leaves").iter().map(|leaf| chord(leaf).length())) < 2.0 * PITCH);
}

const NOSE: Point = Point::new(240.0, 270.0);
const EYES: [Point; 2] = [Point::new(190.0, 190.0), Point::new(290.0, 190.0)];

fn is_on_head(at: Point) -> bool {
    (at - Point::new(240.0, 240.0)).length() < 160.0
}

/// A round head of some luminance before a grey wall, with dull black eyes and a nose that has nostrils.
fn pet(coat: f32) -> Scene {
    let luminance = |at: Point| {
        let is_within = |centre: Point, radius: f32| (at - centre).length() < radius;
        if EYES.iter().any(|&eye| is_within(eye, 14.0)) {
            0.02
        } else if [-11.0, 11.0].iter().any(|&aside| is_within(NOSE + Point::new(aside, 0.0), 7.0)) {
            0.01
        } else if is_within(NOSE, 26.0) {
            0.06
        } else if is_on_head(at) {
            coat + 0.06 * (240.0 - at.x) / 160.0
        } else {
            0.5
        }
    };
    let mut scene =
        scene(luminance, |at| if is_on_head(at) { Material::Fur } else { Material::Room });
    let mut animal = Animal::new(Rect::new([80.0, 80.0], [400.0, 400.0]));
    animal.eyes = EYES.map(|centre| Spot { centre, radius: 26.0 }).to_vec();
    animal.nose = Some(Spot { centre: NOSE, radius: 40.0 });
    scene.animals.push(animal);
    scene.matte = Some((plane(|at| f32::from(is_on_head(at))), MatteTrust::Found));
    scene
}

#[test]
fn fur_with_no_grain_runs_back_from_the_nose_in_short_strokes() {
    let stages = stages(pet(0.5));
    let fur = lines(&stages, "fur");
    let on_chin = fur.iter().filter(|line| {
        let away = middle(line) - NOSE;
        away.y > 0.0 && (60.0..100.0).contains(&away.length())
    });
    assert!(mean(on_chin.map(|line| degrees_from(line, middle(line) - NOSE))) < 20.0);
    assert!(fur.iter().all(|line| chord(line).length() < 20.0 * PITCH));
}

#[test]
fn a_coat_whose_edge_is_lost_in_the_picture_runs_past_its_matte_in_tufts() {
    let beyond = |trust: MatteTrust| {
        let mut scene = pet(0.5);
        scene.luminance = plane(|at| {
            0.5 + [3.0, 12.0]
                .map(|size| 0.3 * noise(at.x / size, at.y / size)[0])
                .iter()
                .sum::<f32>()
        });
        scene.matte.as_mut().unwrap().1 = trust;
        let ring = plane(|at| {
            f32::from((163.0..170.0).contains(&(at - Point::new(240.0, 240.0)).length()))
        });
        ink(&cut(scene)).mean_within(&ring, 0.0)
    };
    let [found, exact] = [MatteTrust::Found, MatteTrust::Exact].map(beyond);
    assert!(found > 0.02 && exact < 0.002, "{found}, {exact}");
}

#[test]
fn a_black_coat_has_form_and_a_white_one_stays_white_on_paper_and_on_slate() {
    for is_light in [false, true] {
        let lightness = |coat: f32| {
            let mut scene = pet(coat);
            scene.settings.light_ink = is_light;
            let ink = ink(&cut(scene));
            [100, 340]
                .map(|left| mean_in(&ink, [left, 230, 40, 50]))
                .map(|ink| if is_light { ink } else { 1.0 - ink })
        };
        let [black, white] = [0.09, 0.88].map(lightness);
        assert!(black[0] > black[1] + 0.1 && black[0] < 0.55, "{black:?}");
        assert!(white[0] > 0.7 && white[1] > black[0] + 0.1, "{white:?}, {black:?}");
    }
}

#[test]
fn a_dull_eye_gets_a_catchlight_and_a_black_nose_its_nostrils() {
    let ink = ink(&cut(pet(0.5)));
    let round = |at: Point, side: usize| {
        mean_in(&ink, [at.x as usize - side / 2, at.y as usize - side / 2, side, side])
    };
    for eye in EYES {
        let spots = (-8..=8).flat_map(|y| (-8..=8).map(move |x| Point::new(x as f32, y as f32)));
        let lightest = spots.map(|offset| round(eye + offset, 3)).fold(1.0, f32::min);
        assert!(lightest < 0.25 && round(eye, 16) > 0.7, "{lightest}");
    }
    let [nostril, leather] =
        [[11.0, 0.0], [0.0, -15.0]].map(|offset| round(NOSE + Point::from(offset), 8));
    assert!(nostril > leather + 0.12, "{nostril}, {leather}");
}

#[test]
fn whiskers_are_left_bare_through_a_ruled_ground_and_inked_on_bare_paper() {
    let on_whiskers = |ground: GroundStyle| {
        let mut scene = pet(0.3);
        let headings = [-8.0, -20.0, -32.0].map(Point::heading);
        let whiskers = plane(|at| {
            let away = at - NOSE;
            let is_on = |heading: &Point| {
                heading.cross(away).abs() < 0.9 && (60.0..230.0).contains(&heading.dot(away))
            };
            f32::from(headings.iter().any(is_on))
        });
        scene.luminance = scene.luminance.zip(&whiskers, f32::max);
        scene.ground = ground;
        let beyond = whiskers
            .zip(&plane(|at| f32::from((175.0..195.0).contains(&(at - NOSE).length()))), |a, b| {
                a * b
            });
        ink(&cut(scene)).mean_within(&beyond, 0.0)
    };
    let [ruled, bare] = [GroundStyle::Ruled, GroundStyle::Bare].map(on_whiskers);
    assert!(ruled < 0.15 && bare > 0.2, "{ruled}, {bare}");
}

/// The pet's head as a bust that is lit from the left, before a room full of lights.
fn bust_in_a_room(trust: MatteTrust) -> Scene {
    let is_figure = |at: Point| is_on_head(at) || at.y > 240.0 && (at.x - 240.0).abs() < 130.0;
    let mut scene = pet(0.5);
    scene.luminance = plane(|at| {
        if is_figure(at) {
            1.1 - at.x / 480.0
        } else {
            0.5 + 0.4 * ((at.x / 8.0).sin() * (at.y / 8.0).sin()).signum()
        }
    });
    scene.matte = Some((plane(|at| f32::from(is_figure(at))), trust));
    scene.ground = GroundStyle::Soft(0.6);
    scene
}

#[test]
fn a_soft_ground_has_no_blotches_and_no_drawn_lines_unless_the_matte_is_unsure() {
    let blotches = |trust: MatteTrust| {
        let stages = stages(bust_in_a_room(trust));
        let ink = ink(&Steps::new(stages.marks(Adjustment::NONE)).finish());
        // A blur repeats the top row past the page, and a ruled line may lie along that.
        let inner = plane(|at| f32::from(at.y > 1.0));
        let [near, broad] = [4.0, 16.0].map(|size| ink.blurred_within(size, &inner, 0.0));
        let detail = near.zip(&broad, |near, broad| (near - broad).abs());
        let drawn = stages.single_lines().filter(|line| line[line.len() / 2].at.y < 50.0).count();
        (mean_in(&detail, [20, 10, 440, 30]), drawn)
    };
    let [sure, unsure] = [MatteTrust::Found, MatteTrust::Unsure].map(blotches);
    assert!(sure.0 < 0.015 && sure.1 == 0 && unsure.0 > 0.1, "{sure:?}, {unsure:?}");
}

#[test]
fn a_soft_ground_is_darker_behind_the_lit_side() {
    let ink = ink(&cut(bust_in_a_room(MatteTrust::Found)));
    let [lit, shaded] = [30, 420].map(|left| mean_in(&ink, [left, 200, 30, 80]));
    assert!(lit > shaded + 0.1, "{lit}, {shaded}");
}

#[test]
fn scenery_behind_a_figure_has_its_own_marks_and_is_quieter() {
    let contrast = |ground: GroundStyle, trust: MatteTrust| {
        let mut scene = bust_in_a_room(trust);
        let material = |x: usize, y: usize| {
            if is_on_head(Point::new(x as f32, y as f32) * 4.0) {
                Material::Fur
            } else {
                Material::Rock
            }
        };
        scene.materials = Some(MaterialMap::from_fn([SIDE / 4; 2], material));
        scene.ground = ground;
        let stages = stages(scene);
        lines(&stages, "rock");
        let ink = ink(&Steps::new(stages.marks(Adjustment::NONE)).finish());
        mean_in(
            &ink.blurred(3.0).zip(&ink.blurred(16.0), |near, broad| (near - broad).abs()),
            [100, 20, 280, 40],
        )
    };
    let whole = contrast(GroundStyle::Bare, MatteTrust::Hint);
    let scenery = contrast(GroundStyle::Scene, MatteTrust::Found);
    assert!((0.2 * whole..0.8 * whole).contains(&scenery), "{scenery}, {whole}");
}

#[test]
fn a_fade_drops_whole_strokes_and_does_not_thin_them_away() {
    let strokes_at = |shown: f32| {
        let mut scene = scene(|_| 0.7, |_| Material::Fur);
        scene.settings.levels = Some(Levels::IDENTITY);
        scene.fade = Some(plane(|_| shown));
        let ink = ink(&cut(scene));
        let heaviest = ink.values().iter().copied().fold(0.0, f32::max);
        (mean_in(&ink, [0, 0, SIDE, SIDE]), heaviest)
    };
    let [whole, sparse, none] = [1.0, 0.12, 0.0].map(strokes_at);
    assert!(sparse.0 < 0.15 * whole.0 && sparse.1 > 0.4 * whole.1, "{whole:?}, {sparse:?}");
    assert_eq!(none.1, 0.0);
}

#[test]
fn near_grass_stands_in_tussocks_that_lean_both_ways_and_far_grass_is_level() {
    let stages =
        stages(scene(|_| 0.6, |at| if at.y < HORIZON { Material::Sky } else { Material::Grass }));
    let blades = lines(&stages, "grass");
    let leans = |sense: f32| {
        blades.iter().filter(|blade| sense * chord(blade).x / chord(blade).y > 0.1).count()
    };
    assert!(leans(1.0).min(leans(-1.0)) > blades.len() / 10);
    assert!(blades.iter().all(|blade| middle(blade).y > HORIZON + 4.0 * PITCH));
    assert!(
        mean(lines(&stages, "earth").iter().map(|line| degrees_from(line, Point::new(1.0, 0.0))))
            < 8.0
    );
}

#[test]
fn the_sky_takes_back_what_the_map_gave_to_a_tower() {
    let from_tower = |at: Point| (at.x - 240.0).abs();
    let luminance =
        |at: Point| if at.y > 160.0 && from_tower(at) < 30.0 || at.y > 400.0 { 0.3 } else { 0.75 };
    let material = |at: Point| {
        if at.y > 120.0 && from_tower(at) < 75.0 || at.y > 400.0 {
            Material::Building
        } else {
            Material::Sky
        }
    };
    let stages = stages(scene(luminance, material));
    let (_, sky) = stages.regions().areas().find(|(name, _)| *name == "sky").unwrap();
    let [beside, on_tower] = [45, 57].map(|left| mean_in(sky, [left, 50, 6, 30]));
    assert!(beside > 0.95 && on_tower < 0.05, "{beside}, {on_tower}");
}

#[test]
fn a_brown_eye_on_a_black_coat_is_dark_and_a_tongue_has_a_tone() {
    let tongue = NOSE + Point::new(0.0, 80.0);
    let is_tongue = |at: Point| (at - tongue).length() < 25.0;
    let mut scene = pet(0.08);
    let irises = plane(|at| 0.3 * f32::from(EYES.iter().any(|&eye| (at - eye).length() < 7.0)));
    let pink = plane(|at| f32::from(is_tongue(at)));
    scene.luminance =
        scene.luminance.zip(&irises, f32::max).zip(&pink, |own, pink| own.max(0.7 * pink));
    scene.colour = Some([pink.map(|_| 0.0), pink.map(|pink| 0.2 * pink)]);
    let ink = ink(&cut(scene));
    let round = |at: Point| mean_in(&ink, [at.x as usize - 6, at.y as usize - 6, 12, 12]);
    assert!(EYES.iter().all(|&eye| round(eye) > 0.55), "{:?}", EYES.map(round));
    assert!(round(tongue) > 0.2, "{}", round(tongue));
}

#[test]
fn a_small_figure_keeps_a_room_that_is_in_focus_and_a_large_one_does_not() {
    let has_scenery = |radius: f32, room: &dyn Fn(Point) -> f32| {
        let mut scene = pet(0.5);
        scene.grids = Grids::new([SIDE as f32; 2], 2.0).unwrap();
        scene.luminance = plane(room);
        scene.animals[0].head = Rect::new([200.0, 200.0], [280.0, 280.0]);
        scene.matte =
            Some((plane(|at| f32::from((at - NOSE).length() < radius)), MatteTrust::Found));
        scene.has_scenery()
    };
    let shelves = |at: Point| 0.5 + 0.3 * (at.y / 8.0).sin().signum();
    let blur = |at: Point| 0.5 + 0.3 * (at.y / 30.0).sin();
    assert!(
        has_scenery(100.0, &shelves) && !has_scenery(100.0, &blur) && !has_scenery(200.0, &shelves)
    );
}

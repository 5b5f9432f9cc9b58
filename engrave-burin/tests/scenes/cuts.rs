//! The stipple, the woodcut, the pen drawing, and the burin cut under a coarse tool.

use engrave_burin::{
    DrawnCut, Levels, Marks, Material, MatteTrust, Point, Scene, StrokePoint, cut,
};

use crate::support::*;

const CENTRE: Point = Point::new(240.0, 240.0);
const RADIUS: f32 = 200.0;

/// A round thing of some material and luminance, on bare paper.
fn disc(way: DrawnCut, material: Material, luminance: impl Fn(Point) -> f32) -> Scene {
    let is_on_disc = |at: Point| (at - CENTRE).length() < RADIUS;
    let mut scene = scene(|at| if is_on_disc(at) { luminance(at) } else { 1.0 }, |_| material);
    scene.matte = Some((plane(|at| f32::from(is_on_disc(at))), MatteTrust::Exact));
    scene.settings.levels = Some(Levels::IDENTITY);
    scene.settings.cut = way;
    scene
}

/// From black at the left of the disc to white at its right.
fn ramp(at: Point) -> f32 {
    ((at.x - 100.0) / 280.0).clamp(0.0, 1.0)
}

fn dots(marks: &Marks) -> Vec<StrokePoint> {
    strokes(marks).into_iter().filter(|stroke| stroke.len() == 1).map(|dot| dot[0]).collect()
}

#[test]
fn the_dots_of_a_middle_tone_never_touch_and_grow_toward_the_shade() {
    let marks = cut(disc(DrawnCut::Stipple, Material::Fur, |at| 0.45 + 0.4 * ramp(at)));
    let mut dots = dots(&marks);
    dots.retain(|dot| (dot.at - CENTRE).length() < 0.9 * RADIUS);
    assert!(dots.len() > 1000, "{}", dots.len());
    let touching = dots.iter().filter(|dot| {
        dots.iter().any(|other| {
            other != *dot && (other.at - dot.at).length() < 0.45 * (other.width + dot.width)
        })
    });
    assert!(touching.count() < dots.len() / 50);
    let [shade, light] = [120.0, 330.0]
        .map(|x| mean(dots.iter().filter(|dot| (dot.at.x - x).abs() < 20.0).map(|dot| dot.width)));
    assert!(shade > 1.3 * light, "{shade}, {light}");
}

#[test]
fn no_cut_leaves_a_mark_that_is_thinner_than_its_tool() {
    for way in [DrawnCut::Burin, DrawnCut::Stipple, DrawnCut::Line] {
        for material in [Material::Fur, Material::Building, Material::Foliage] {
            let mut scene = disc(way, material, ramp);
            scene.settings.thinnest_mark = 1.3;
            let points: Vec<_> = strokes(&cut(scene)).concat();
            assert!(points.len() > 500);
            let thinnest = points.iter().map(|point| point.width).fold(f32::MAX, f32::min);
            assert!(thinnest > 1.29, "{way:?}, {material:?}: {thinnest}");
        }
    }
}

#[test]
fn under_a_coarse_tool_the_burins_lines_drop_out_evenly_and_keep_the_tone() {
    let mut scene = scene(|at| 0.6 + 0.4 * at.x / SIDE as f32, |_| Material::Building);
    scene.settings.levels = Some(Levels::IDENTITY);
    scene.settings.thinnest_mark = 0.25 * PITCH;
    let marks = cut(scene);
    let gaps = ink(&marks).zip(&plane(|at| marks.aim(at)), |ink, aim| ink - aim);
    for (left, top) in (0..6).flat_map(|x| [(80 * x, 0), (80 * x, 160), (80 * x, 320)]) {
        let gap = mean_in(&gaps, [left, top, 80, 160]);
        assert!(gap.abs() < 0.04, "{left}, {top}: {gap}");
    }
}

#[test]
fn a_woodcut_has_solid_ink_bare_paper_and_a_bold_contour_in_dark_ink_and_in_light() {
    for is_light in [false, true] {
        let mut scene =
            disc(DrawnCut::Woodcut, Material::Thing, |at| (ramp(at) - f32::from(is_light)).abs());
        scene.settings.light_ink = is_light;
        let marks = cut(scene);
        let ink = ink(&marks);
        let [solid, between, bare] = [70, 220, 385].map(|left| mean_in(&ink, [left, 210, 30, 60]));
        // A scratchboard keeps a few dark cuts in its lights.
        let least = if is_light { 0.85 } else { 0.98 };
        assert!(solid > least && bare < 0.01, "{is_light}: {solid}, {bare}");
        assert!((0.1..0.8).contains(&between), "{is_light}: {between}");
        assert!(is_light || !marks.solids().is_empty());
        let contour = 30.0 * mean_in(&ink, [425, 230, 30, 20]);
        assert!(contour > 0.7 * PITCH, "{is_light}: {contour}");
    }
}

#[test]
fn a_woodcut_has_a_third_of_the_burins_length_of_line_at_most() {
    let [burin, woodcut] = [DrawnCut::Burin, DrawnCut::Woodcut].map(|way| {
        strokes(&cut(disc(way, Material::Fur, ramp))).iter().map(|line| length(line)).sum::<f32>()
    });
    assert!(woodcut > 0.0 && 3.0 * woodcut < burin, "{woodcut}, {burin}");
}

#[test]
fn a_pen_drawing_is_hatched_only_in_its_shade() {
    let ink = ink(&cut(disc(DrawnCut::Line, Material::Thing, ramp)));
    let [shade, light] = [70, 330].map(|left| mean_in(&ink, [left, 190, 70, 100]));
    assert!(shade > 0.3 && light == 0.0, "{shade}, {light}");
}

#[test]
fn with_no_crosshatch_a_pen_drawing_is_its_contours_in_long_strokes() {
    let mut scene = disc(DrawnCut::Line, Material::Thing, |at| 0.2 + 0.6 * ramp(at));
    scene.settings.crosshatch = 0.0;
    let strokes = strokes(&cut(scene));
    let off_rim = |point: &StrokePoint| ((point.at - CENTRE).length() - RADIUS).abs();
    let farthest = strokes.iter().flatten().map(off_rim).fold(0.0, f32::max);
    assert!(farthest < 1.5 * PITCH, "{farthest}");
    let turns =
        strokes.iter().map(|line| length(line)).sum::<f32>() / (std::f32::consts::TAU * RADIUS);
    assert!((0.95..1.1).contains(&turns) && strokes.len() <= 3, "{turns}, {}", strokes.len());
}

#[test]
fn a_thing_that_hides_a_figures_foot_joins_its_matte_and_one_that_stands_beside_it_does_not() {
    let is_toy = |at: Point| (at - Point::new(240.0, 400.0)).length() < 70.0;
    let is_lamp = |at: Point| (400.0..470.0).contains(&at.x) && (60.0..300.0).contains(&at.y);
    let is_figure = |at: Point| (at - CENTRE).length() < 160.0 && !is_toy(at);
    let material = |at: Point| match at {
        _ if is_figure(at) => Material::Fur,
        _ if is_toy(at) || is_lamp(at) => Material::Thing,
        _ => Material::Room,
    };
    let mut scene = scene(|at| if material(at) == Material::Room { 0.9 } else { 0.4 }, material);
    scene.matte = Some((plane(|at| f32::from(is_figure(at))), MatteTrust::Found));
    scene.take_in_props();
    let matte = scene.matte.unwrap().0;
    assert!(mean_in(&matte, [200, 300, 80, 150]) > 0.99);
    assert!(
        mean_in(&matte, [410, 60, 60, 240]) < 0.01 && mean_in(&matte, [0, 400, 140, 80]) < 0.01
    );
}

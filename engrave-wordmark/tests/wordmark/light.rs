use engrave_ribbon::{Point, Rect, Stroke};
use engrave_wordmark::{Lamp, Lighting};

use crate::support::{DEFAULT, angle, ink, part, plate, samples, strokes};

#[test]
fn the_bevel_that_faces_the_lamp_is_the_light_one_in_either_ink() {
    let wordmark = plate(DEFAULT);
    let bevels = [[0.005, 0.04], [0.96, 0.995]].map(|across| part(&wordmark, across, [0.2, 0.8]));
    let face = part(&wordmark, [0.13, 0.2], [0.2, 0.8]);
    for (x, near) in [(-400.0, 0), (800.0, 1)] {
        let lighting = Lighting::new([x, 200.0]);
        let dark = strokes(&wordmark, lighting);
        assert!(ink(&dark, bevels[near]) < 0.7 * ink(&dark, face));
        assert!(ink(&dark, bevels[1 - near]) > 1.5 * ink(&dark, face));
        let light = strokes(&wordmark, lighting.with_light_ink(true));
        assert!(ink(&light, bevels[near]) > 3.0 * ink(&light, bevels[1 - near]));
    }
}

#[test]
fn later_passes_join_only_in_deep_shade() {
    // Shades of 0.7 and 0.9 are 59 and 79 degrees from the lamp. The right bevel tilts by 41, and
    // these three lamps stand 14, 29 and 52 degrees to the left of it.
    let wordmark = plate(DEFAULT.with_shadow(0.0));
    let bevel = part(&wordmark, [0.8, 1.0], [0.4, 0.6]);
    let crossing = |x: f32, degrees| {
        let strokes = strokes(&wordmark, Lighting::new([x, 200.0]));
        let is_on_bevel = |stroke: &&Stroke| !stroke.closed && bevel.contains(stroke.points[0].at);
        strokes.iter().filter(is_on_bevel).filter(|stroke| angle(stroke) == degrees).count()
    };
    assert_eq!([crossing(200.0, -45), crossing(200.0, 0)], [0, 0]);
    assert!(crossing(-50.0, -45) > 0 && crossing(-50.0, 0) == 0);
    assert!(crossing(-2000.0, 0) > 0);
}

#[test]
fn the_shadow_is_faint_and_level_and_lengthens_away_from_the_lamp_up_to_a_limit() {
    let wordmark = plate(DEFAULT);
    let letters = wordmark.letters();
    let length = |x: f32| {
        let mut strokes = strokes(&wordmark, Lighting::new([x, 200.0]));
        assert!(x > letters.min.x || samples(&strokes).all(|(at, _)| at.x > letters.min.x));
        strokes.retain(|stroke| !stroke.closed && stroke.points[0].at.x > letters.max.x);
        assert!(strokes.iter().all(|stroke| angle(stroke) == 0));
        assert!(ink(&strokes, part(&wordmark, [1.0, 1.04], [0.1, 0.9])) < 0.25);
        samples(&strokes).map(|(at, _)| at.x - letters.max.x).fold(0.0, f32::max)
    };
    let [near, middle, far, farthest] = [190.0, 100.0, -2000.0, -1e6].map(length);
    assert!(0.0 < near && near < middle && middle < far, "{near} {middle} {far}");
    assert_eq!(far, farthest);
    assert!(letters.max.x + far < 400.0);
}

#[test]
fn the_reveal_runs_from_left_to_right_with_jitter_and_ends_on_the_outline() {
    let wordmark = plate(DEFAULT);
    let at = |progress| strokes(&wordmark, wordmark.lighting().with_progress(progress));
    assert!(at(0.0).is_empty());
    let halves = [[0.0, 0.3], [0.7, 1.0]].map(|across| part(&wordmark, across, [0.0, 1.0]));
    let early = at(0.35);
    assert!(ink(&early, halves[0]) > 0.1 && ink(&early, halves[1]) == 0.0);
    assert_eq!(early, at(0.35));
    let front = |top: f32| {
        let band = part(&wordmark, [0.0, 1.0], [top, top + 0.02]);
        samples(&early).filter(|(at, _)| band.contains(*at)).map(|(at, _)| at.x).fold(0.0, f32::max)
    };
    let fronts: Vec<_> = (0..15).map(|i| front(0.02 * i as f32)).collect();
    assert!(fronts.iter().any(|front| (front - fronts[0]).abs() > 8.0));

    let (outline, hatching): (Vec<_>, Vec<_>) = at(1.0).into_iter().partition(|s| s.closed);
    assert_eq!(at(0.76), hatching);
    let width = |progress| at(progress).iter().find(|s| s.closed).unwrap().points[0].width;
    assert!(width(0.78) < width(0.85) && width(0.85) < outline[0].points[0].width);
}

#[test]
fn a_torch_lights_only_what_is_near_it() {
    let wordmark = plate(DEFAULT.with_torch(true));
    let corners: [Rect; 2] = [[0.1, 0.25], [0.75, 0.9]].map(|span| part(&wordmark, span, span));
    for near in 0..2 {
        let lighting = Lighting::new(corners[near].min.lerp(corners[near].max, 0.5));
        let dark = strokes(&wordmark, lighting);
        assert!(ink(&dark, corners[near]) < 0.25 && ink(&dark, corners[1 - near]) > 0.8);
        let light = strokes(&wordmark, lighting.with_light_ink(true));
        assert!(ink(&light, corners[near]) > 0.5 && ink(&light, corners[1 - near]) == 0.0);
    }
}

#[test]
fn the_lamp_trails_its_target_and_comes_to_rest_on_it() {
    let (mut lamp, target) = (Lamp::default(), Point::new(500.0, 100.0));
    assert_eq!(lamp.follow(Point::ZERO, 0.016), Point::ZERO);
    let path: Vec<_> = (0..60).map(|_| lamp.follow(target, 0.016)).collect();
    assert!(path[0].x < 50.0 && path.is_sorted_by(|a, b| a.x <= b.x));
    assert_eq!(path[59], target);
    assert_eq!(lamp.follow(Point::ZERO, f32::INFINITY), Point::ZERO);
    lamp.follow(Point::new(f32::NAN, 0.0), 0.016);
    assert_eq!(lamp.follow(target, 0.016), target);
}

#[test]
fn a_shadow_is_whole_lines_that_the_process_can_hold_or_is_left_out() {
    let shadow = |wordmark: &engrave_wordmark::Wordmark, hairline| {
        let is_outside =
            |stroke: &Stroke| !stroke.closed && !wordmark.letters().contains(stroke.points[0].at);
        strokes(wordmark, wordmark.lighting().with_hairline(hairline))
            .into_iter()
            .filter(is_outside)
            .collect::<Vec<_>>()
    };
    let fine = plate(DEFAULT.with_pitch(Some(4.0)));
    let held = shadow(&fine, 1.0);
    assert!(
        held.len() > 20
            && held.iter().flat_map(|stroke| &stroke.points).all(|point| point.width >= 1.0)
    );
    assert!(
        shadow(&fine, 1.9).is_empty()
            && shadow(&plate(DEFAULT.with_pitch(Some(20.0))), 0.0).is_empty()
    );
}

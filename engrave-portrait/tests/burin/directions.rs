//! The way that the lines run.

use engrave_core::noise;
use engrave_portrait::Point;

use crate::support::*;

/// Fur that radiates from a point, in strands a few pixels wide.
fn fur(centre: Point, at: Point, mean: f32) -> f32 {
    let (offset, distance) = ((at - centre).unit(), (at - centre).length());
    let strands =
        |count: f32| noise(count * offset.x + 90.0 + distance / 70.0, count * offset.y + 90.0)[0];
    mean + 0.13 * (strands(14.0) + strands(40.0))
}

#[test]
fn nine_tenths_of_the_lines_follow_fur_that_radiates_from_a_point() {
    for (centre, mean) in [((200.0, 200.0), 0.55), ((110.0, 270.0), 0.35), ((260.0, 140.0), 0.72)] {
        let image = made_up(400, |at| fur(centre.into(), at, mean));
        let strokes = Strokes::of(&cut(photo(&image), None, "pitch=2.5", 400.0));
        let share = strokes.share_along(|at| Some(at - centre.into()));
        println!("{share}");
        assert!(share > 0.9, "{share}");
    }
}

#[test]
fn a_sky_is_ruled_level_up_to_the_edge_of_a_tower_whose_boards_are_followed() {
    let from_tower = |at: Point| ((at.x - 200.0).abs() - 50.0).max(120.0 - at.y);
    let image = made_up(400, |at| {
        if from_tower(at) < 0.0 { 0.4 + 0.2 * (at.x * 0.9).sin() } else { 0.85 - at.y / 4000.0 }
    });
    let strokes =
        Strokes::of(&cut(photo(&image), None, "pitch=2.5 crosshatch=0 levels=0,1", 400.0));
    let beside = strokes
        .share_along(|at| (5.0..25.0).contains(&from_tower(at)).then_some(Point::new(1.0, 0.0)));
    let within = strokes.share_along(|at| (from_tower(at) < -5.0).then_some(Point::new(0.0, 1.0)));
    assert!(beside > 0.97 && within > 0.95, "{beside}, {within}");
}

#[test]
fn with_no_relief_the_hatching_of_a_sitter_is_straight_at_its_angle() {
    let (image, analysis) = sitter();
    let along = |options: &str| {
        Strokes::of(&cut(photo(&image), Some(&analysis), options, 400.0))
            .share_along(|_| Some(Point::heading(50.0)))
    };
    let [straight, bent] = ["0", "1"]
        .map(|relief| along(&format!("background=none crosshatch=0 angle=50 relief={relief}")));
    assert!(straight > 0.75 && bent < straight - 0.2, "{straight}, {bent}");
}

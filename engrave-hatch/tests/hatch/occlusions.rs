//! Streamlines and traced lines that stop where a depth jumps.

use engrave_hatch::*;

use crate::support::*;

const SIDE: usize = 180;
const SIZE: Point = Point::new(SIDE as f32, SIDE as f32);
const CENTRE: Point = Point::new(88.3, 93.1);
const RADIUS: f32 = 55.0;
const PITCH: f32 = 4.0;

fn plane(depth: impl Fn(Point) -> f32) -> Plane {
    Plane::from_fn(SIDE, SIDE, |x, y| depth(Point::new(x as f32 + 0.5, y as f32 + 0.5)))
}

/// How far a point lies outside the ball's silhouette.
fn outside(at: Point) -> f32 {
    (at - CENTRE).length() - RADIUS
}

fn ball(at: Point) -> f32 {
    100.0 - (RADIUS * RADIUS - (at - CENTRE).dot(at - CENTRE)).sqrt()
}

/// The middles of the steps from pixel to pixel that jump.
fn jumps(depth: &Plane) -> Vec<Point> {
    let occlusions = Occlusions::from_depth(depth, SIZE);
    let pixels =
        (0..SIDE * SIDE).map(|i| Point::new((i % SIDE) as f32 + 0.5, (i / SIDE) as f32 + 0.5));
    let steps =
        pixels.flat_map(|at| [(at, at + Point::new(1.0, 0.0)), (at, at + Point::new(0.0, 1.0))]);
    steps.filter(|&(a, b)| occlusions.separate(a, b)).map(|(a, b)| a.lerp(b, 0.5)).collect()
}

#[test]
fn a_silhouette_jumps_all_round_in_any_range_and_before_any_background() {
    for scale in [1.0, 1e-6, -1e9] {
        for far in [160.0, 1e20, f32::INFINITY, f32::NAN] {
            let found = jumps(&plane(|at| scale * if outside(at) < 0.0 { ball(at) } else { far }));
            assert!(found.iter().all(|&at| outside(at).abs() < 0.51), "{scale}, {far}");
            // The outline of a disc of pixels is as long as its box's.
            assert!(found.len().abs_diff(8 * RADIUS as usize) <= 1, "{scale}, {far}");
        }
    }
}

#[test]
fn a_far_plane_hides_no_jump_in_front_of_it_and_a_soft_edge_is_a_jump() {
    let cards =
        plane(|at| if at.y > 40.0 { f32::MAX } else { 0.01 * at.y + f32::from(at.x > 90.0) });
    assert_eq!(jumps(&cards).iter().filter(|at| at.x == 90.0).count(), 40);
    let soft = Occlusions::from_depth(&plane(|at| outside(at).clamp(0.0, 1.0)), SIZE);
    assert!(
        (0..360u16).all(|turn| soft.separate(CENTRE, CENTRE + Point::heading(turn.into()) * 70.0))
    );
}

#[test]
fn a_steep_slope_a_crease_and_the_steps_of_bytes_are_no_jump() {
    let surfaces: [fn(Point) -> f32; 5] = [
        |at| 1e4 * (at.x - 90.0).clamp(0.0, 5.0),
        |at| 50.0 * (at.x - 0.3 * at.y - 60.2).abs(),
        |at| (outside(at) / 4.0).tanh(),
        |at| (at.y / 10.0).exp(),
        |at| (0.4 * at.x + 0.2 * at.y).round(),
    ];
    for (index, surface) in surfaces.into_iter().enumerate() {
        assert_eq!(jumps(&plane(surface)), [], "surface {index}");
    }
}

#[test]
fn streamlines_end_on_a_jump_at_full_width_and_fill_both_of_its_sides() {
    let occlusions =
        Occlusions::from_depth(&plane(|at| if outside(at) < 0.0 { ball(at) } else { 160.0 }), SIZE);
    for degrees in [0.0, 35.0, 90.0] {
        let flow = |at| Point::heading(if outside(at) < 0.0 { degrees } else { 0.0 });
        let field = DirectionField::from_fn(SIZE, 3.0, flow).unwrap();
        let lines = Streamliner::new(PITCH).with_occlusions(&occlusions).lay(&field).unwrap();
        for Streamline { points, .. } in lines.lines() {
            assert!(
                points.iter().all(|point| outside(point.at) < 1.0)
                    || points.iter().all(|point| outside(point.at) > -1.0)
            );
            for end in [points[0], points[points.len() - 1]] {
                assert!(
                    outside(end.at).abs() < 1.5 || !Rect::of_size(SIZE).contains(end.at),
                    "{degrees}: {end:?}"
                );
                assert!(end.paper > 0.75 * PITCH, "{degrees}: {end:?}");
            }
        }
        let mut strokes = Strokes::default();
        lines.trace(0.5, &mut strokes).unwrap();
        let tones = tones(&rendered(&strokes.0, SIDE as u32), 20);
        assert!(tones.iter().all(|tone| (tone - 0.5).abs() < 0.08), "{degrees}: {tones:?}");
    }
}

#[test]
fn lines_beside_a_jump_do_not_keep_each_other_away() {
    // The field covers the lower right of the depth map, where the jump lies at its y = 30.
    let occlusions = Occlusions::from_depth(&plane(|at| f32::from(at.y > 90.0)), SIZE);
    let field = DirectionField::from_fn([60.0, 60.0], 2.0, |_| Direction::degrees(0.0)).unwrap();
    let seeds = [Point::new(30.0, 29.5), Point::new(30.0, 30.5)];
    let streamliner = Streamliner::new(PITCH).with_seeds(&seeds);
    let second_row = |streamliner: Streamliner<'_>| {
        streamliner.lay(&field).unwrap().lines().nth(1).unwrap().points[0].at.y
    };
    assert_eq!(
        second_row(streamliner.with_occlusions_at(&occlusions, Point::new(100.0, 60.0))),
        30.5
    );
    assert_eq!(second_row(streamliner), 25.5);
}

#[test]
fn the_lines_of_a_depth_map_stop_at_its_jump() {
    for far in [6.0, 40.0, 1e9, f32::INFINITY] {
        // A tilted disc, in front of a wall that is tilted the other way.
        let depth =
            plane(|at| if outside(at) < 0.0 { (at.x - 150.0) / PITCH } else { far + at.y / PITCH });
        let family =
            Sampled { phase: Field::new(depth, SIZE), width: Field::new(plane(|_| 0.5), SIZE) };
        let strokes = traced(&family, SIZE, PITCH);
        let mut on_the_disc = 0;
        for Stroke { points, .. } in &strokes {
            let [first, last] = [points[0].at, points[points.len() - 1].at];
            if points.iter().any(|point| outside(point.at) < -3.0) {
                on_the_disc += 1;
                assert!(
                    points.iter().all(|point| (point.at.x - first.x).abs() < 1.0),
                    "{far}: {first:?}"
                );
                assert!(
                    outside(first).abs() < 2.5 && outside(last).abs() < 2.5,
                    "{far}: {first:?}, {last:?}"
                );
            } else {
                assert!(points.iter().all(|point| outside(point.at) > -2.5));
            }
        }
        assert!((25..=27).contains(&on_the_disc), "{far}: {on_the_disc}");
        let wall = mean(&rendered(&strokes, SIDE as u32), 4, 4, 24);
        assert!((wall - if far < 100.0 { 0.5 } else { 0.0 }).abs() < 0.01, "{far}: {wall}");
    }
}

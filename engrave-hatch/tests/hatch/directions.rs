use engrave_hatch::*;

use crate::support::*;

const SIZE: Point = Point::new(120.0, 120.0);

/// The angle between a direction and a vector, from 0 to 90 degrees.
fn degrees_off(direction: Direction, vector: Point) -> f32 {
    direction.vector().cross(vector.unit()).abs().min(1.0).asin().to_degrees()
}

fn even(degrees: f32) -> DirectionField {
    DirectionField::from_fn(SIZE, 1.0, |_| Direction::degrees(degrees)).unwrap()
}

fn places() -> impl Iterator<Item = Point> {
    (0..400u16)
        .map(|i| Point::new(f32::from(i % 20), f32::from(i / 20)) * 6.0 + Point::new(3.3, 2.9))
}

#[test]
fn a_direction_has_no_arrowhead_and_turns_as_a_vector_does() {
    for degrees in (-24..24i8).map(|i| 15.0 * f32::from(i)) {
        let (direction, vector) = (Direction::degrees(degrees), Point::heading(degrees));
        assert!(degrees_off(direction, vector) < 0.01 && direction.vector().x >= 0.0);
        assert!((direction.nearest_to(Point::heading(degrees + 260.0)) + vector).length() < 1e-5);
        assert!(degrees_off(direction.turned(25.0), Point::heading(degrees + 25.0)) < 0.01);
        assert!((direction + direction.turned(90.0)).strength() < 1e-6);
    }
    assert_eq!(Direction::along((0.0, f32::NAN)), Direction::NONE);
}

#[test]
fn a_blend_goes_the_short_way_round() {
    let field = even(20.0).blend(&even(160.0), |at: Point| at.x / 60.0 - 0.5);
    for (x, degrees) in [(10.0, 20.0), (60.0, 0.0), (110.0, -20.0)] {
        assert!(degrees_off(field.at(Point::new(x, 50.0)), Point::heading(degrees)) < 0.01);
    }
}

#[test]
fn a_blur_has_its_reach_and_takes_nothing_from_outside_its_mask() {
    let is_left = |at: Point| f32::from(at.x < 60.0);
    let halves = || even(60.0).blend(&even(0.0), is_left);
    // One standard deviation from a step, a Gaussian has 16% of its weight on the far side.
    let expected = Direction::degrees(0.0).lerp(Direction::degrees(60.0), 0.16);
    assert!(degrees_off(halves().blur(8.5).at(Point::new(51.5, 50.0)), expected.vector()) < 0.6);
    for x in [30.0, 59.0, 70.0] {
        let direction = halves().blur_within(8.5, is_left).at(Point::new(x, 50.0));
        assert!(
            degrees_off(direction, Point::heading(0.0)) < 0.01
                && (direction.strength() - 1.0).abs() < 0.01
        );
    }
}

#[test]
fn structure_follows_stripes_and_is_weak_in_noise_and_on_a_flat_ground() {
    let picture = |luminance: &dyn Fn(Point) -> f32| {
        Plane::from_fn(120, 120, |x, y| luminance(Point::new(x as f32, y as f32)))
    };
    for degrees in [0.0, 22.0, 45.0, 100.0] {
        let along = Point::heading(degrees);
        let stripes = picture(&|at| 0.5 + 0.3 * along.cross(at).sin());
        let field = DirectionField::from_structure(&stripes, SIZE, 5.0);
        assert!(
            places()
                .all(|at| degrees_off(field.at(at), along) < 3.0 && field.at(at).strength() > 0.95)
        );
        let stretched = DirectionField::from_structure(&stripes, [240.0, 120.0], 5.0);
        assert!(degrees_off(stretched.at(SIZE * 0.5), Point::new(2.0 * along.x, along.y)) < 0.5);
    }
    let strength = |picture: Plane| {
        DirectionField::from_structure(&picture, SIZE, 8.0).at(SIZE * 0.5).strength()
    };
    assert!(strength(picture(&|at| noise(at.x, at.y, 1))) < 0.15);
    assert_eq!(strength(picture(&|_| 0.4)), 0.0);

    let faint_beside_bold =
        picture(&|at| if at.x < 60.0 { 0.5 + 0.05 * at.y.sin() } else { 0.5 + 0.5 * at.x.sin() });
    let field =
        DirectionField::from_structure_within(&faint_beside_bold, SIZE, 8.0, |at: Point| {
            f32::from(at.x < 58.0)
        });
    assert!(degrees_off(field.at(Point::new(57.0, 50.0)), Point::heading(0.0)) < 0.1);
}

#[test]
fn level_lines_ring_a_hill_of_any_height() {
    for height in [1e-3, 1.0, 1e4] {
        let out = |at: Point| at - SIZE * 0.5;
        let hill = Plane::from_fn(60, 60, |x, y| {
            -height * out(Point::new(x as f32 + 0.5, y as f32 + 0.5) * 2.0).length()
        });
        let field = DirectionField::from_level_lines(&hill, SIZE);
        assert!(
            places()
                .filter(|&at| out(at).length() > 8.0)
                .all(|at| degrees_off(field.at(at), out(at).left()) < 1.0)
        );
    }
}

#[test]
fn guides_rule_where_they_are_and_blend_between_whichever_way_they_were_drawn() {
    let level = vec![(110.0, 10.0), (10.0, 10.0)];
    let mouse = (0..800u16)
        .map(|i| f32::from(i) / 8.0)
        .map(|x| ((10.0 + x).round(), (115.0 - 0.577 * x).round()))
        .collect();
    let field =
        DirectionField::from_guides([level, mouse, vec![], vec![(5.0, 5.0)]], SIZE).unwrap();
    assert!(degrees_off(field.at(Point::new(60.0, 10.0)), Point::heading(0.0)) < 0.5);
    assert!(degrees_off(field.at(Point::new(60.0, 86.0)), Point::heading(30.0)) < 3.0);
    assert!(degrees_off(field.at(Point::new(60.0, 45.0)), Point::heading(15.0)) < 6.0);
    assert!(places().all(|at| field.at(at).strength() > 0.7));
    assert_eq!(
        DirectionField::from_guides([[Point::ZERO; 0]], SIZE).unwrap().at(SIZE),
        Direction::NONE
    );
}

#[test]
fn a_field_with_no_cells_or_too_many_is_an_error() {
    for (side, cell) in
        [(0.0, 1.0), (-9.0, -1.0), (9.0, f32::NAN), (9000.0, 1.0), (f32::INFINITY, 1.0)]
    {
        assert_eq!(DirectionField::from_fn([side, side], cell, |at| at), Err(Error::Bounds));
    }
}

use engrave_hatch::*;

use crate::support::*;

/// A square of 100 with a hole of 40, both of which run the same way.
fn frame(rule: FillRule) -> Area {
    Area::new(
        [Rect::of_size([100.0, 100.0]).corners(), Rect::new([30.0, 30.0], [70.0, 70.0]).corners()],
        rule,
    )
    .unwrap()
}

/// How far inside that frame a point is.
fn depth(at: Point) -> f32 {
    let [x, y] = [at.x, at.y].map(|value| (value - 50.0).abs());
    let from_hole =
        Point::new((x - 20.0).max(0.0), (y - 20.0).max(0.0)).length() + (x.max(y) - 20.0).min(0.0);
    from_hole.min(50.0 - x.max(y))
}

fn strokes(hatch: Hatch<'_, impl ScalarField>, area: &Area) -> Vec<Stroke> {
    let mut strokes = Strokes::default();
    hatch.trace(area, &mut strokes).unwrap();
    strokes.0
}

fn ink(hatch: Hatch<'_, impl ScalarField>, shape: &Area) -> f32 {
    hatch.polygons(shape).unwrap().iter().map(|polygon| area(polygon)).sum()
}

#[test]
fn lines_end_on_the_outline_or_at_the_inset_and_keep_out_of_holes() {
    let rings = rings(Point::new(-20.0, 33.0), 2.7, |_| 0.4);
    for hatch in [
        Hatch::straight(0.0, 2.5),
        Hatch::straight(45.0, 2.7),
        Hatch::crossed([17.0, 90.0], 2.7),
        Hatch::following(&rings, 2.7),
    ] {
        for inset in [0.0, 3.0] {
            let lines = strokes(hatch.with_inset(inset), &frame(FillRule::EvenOdd));
            assert!(lines.len() > 40);
            for Stroke { points, .. } in lines {
                for end in [points[0], points[points.len() - 1]] {
                    assert!(
                        (depth(end.at) - inset).abs() < 1e-3 + 0.011 * inset,
                        "{hatch:?} {end:?}"
                    );
                }
                assert!(
                    points
                        .windows(2)
                        .all(|pair| depth(pair[0].at.lerp(pair[1].at, 0.5)) > 0.98 * inset - 1e-3)
                );
            }
        }
    }
}

#[test]
fn no_line_is_missing_at_a_fractional_pitch_or_along_an_edge() {
    // At a pitch of 4, rows lie exactly on the top and the bottom of the hole.
    for pitch in [0.37, 2.71, 4.0] {
        let lines = strokes(Hatch::straight(0.0, pitch).with_tone(0.01), &frame(FillRule::EvenOdd));
        assert!(lines.iter().all(|line| line.points.len() == 2));
        let rows = (0u16..).map(|row| (f32::from(row) + 0.5) * pitch).take_while(|&y| y < 100.0);
        for y in rows {
            let pieces = lines.iter().filter(|line| (line.points[0].at.y - y).abs() < 1e-3);
            let length: f32 = pieces.map(|line| line.points[1].at.x - line.points[0].at.x).sum();
            assert!(
                (length - if (30.0..70.0).contains(&y) { 60.0 } else { 100.0 }).abs() < 1e-3,
                "{pitch} {y}"
            );
        }
    }
}

#[test]
fn the_ink_is_the_tone_times_the_area_by_either_rule() {
    let waves = |at: Point| Sample {
        phase: (at.y + 3.0 * (at.x / 9.0).sin()) / 2.0,
        gradient: Point::new((at.x / 9.0).cos() / 6.0, 0.5),
        width: 0.7,
    };
    for (rule, whole) in [(FillRule::EvenOdd, 8400.0), (FillRule::NonZero, 10_000.0)] {
        let shape = frame(rule);
        for hatch in [
            Hatch::straight(30.0, 2.0),
            Hatch::crossed([30.0, -40.0], 2.0),
            Hatch::following(&waves, 2.0),
        ] {
            for tone in [0.1, 0.6, 0.95] {
                assert!(
                    (ink(hatch.with_tone(tone), &shape) / whole - tone).abs() < 0.006,
                    "{hatch:?} {tone}"
                );
            }
            assert_eq!(ink(hatch.with_tone(f32::NAN), &shape), 0.0);
        }
        assert!((ink(Hatch::following(&waves, 2.0), &shape) / whole - 0.7).abs() < 0.006);
    }
}

#[test]
fn a_tone_from_a_function_lands_where_it_is_asked_for() {
    let ramp = |at: Point| 0.05 + at.x / 120.0;
    let aimed = tones(&Plane::from_fn(100, 100, |x, _| ramp(Point::new(x as f32 + 0.5, 0.0))), 20);
    let rings = rings(Point::new(-20.0, -30.0), 2.0, |_| 0.0);
    for hatch in [
        Hatch::straight(30.0, 2.0),
        Hatch::crossed([30.0, -40.0], 2.0),
        Hatch::following(&rings, 2.0),
    ] {
        let ink = rendered(&strokes(hatch.with_tone(ramp), &frame(FillRule::NonZero)), 100);
        assert!(farthest(&tones(&ink, 20), &aimed) < 0.02, "{hatch:?}");
    }
}

#[test]
fn wide_lines_are_trimmed_to_the_outline() {
    let polygons =
        Hatch::straight(35.0, 12.0).with_tone(0.8).polygons(&frame(FillRule::EvenOdd)).unwrap();
    assert!(polygons.len() > 8 && polygons.iter().flatten().all(|&at| depth(at).abs() < 1e-3));
}

#[cfg(feature = "kurbo")]
#[test]
fn a_kurbo_ring_is_an_area_in_any_units() {
    use kurbo::{Circle, Shape};
    for unit in [0.01, 1.0, 500.0] {
        let circles =
            [50.0, 20.0].map(|radius| Circle::new((0.0, 0.0), radius * unit).to_path(1e-4 * unit));
        let ring =
            Area::from_path(circles[0].iter().chain(&circles[1]), FillRule::EvenOdd).unwrap();
        let unit = unit as f32;
        let share = ink(Hatch::straight(10.0, unit).with_tone(0.5), &ring)
            / (2100.0 * std::f32::consts::PI * unit * unit);
        assert!((share - 0.5).abs() < 0.002, "{unit}: {share}");
    }
}

#[cfg(feature = "kurbo")]
#[test]
fn any_kurbo_shape_is_an_area() {
    use kurbo::{Circle, Ellipse, RoundedRect, Shape};
    fn share(shape: &impl Shape) -> f32 {
        let inside = Area::from_shape(shape, FillRule::NonZero).unwrap();
        inside.polygons().iter().map(|polygon| area(polygon)).sum::<f32>() / shape.area() as f32
    }
    let shares = [
        share(&Circle::new((0.0, 0.0), 0.01)),
        share(&Circle::new((900.0, 40.0), 5000.0)),
        share(&Ellipse::new((5.0, 5.0), (40.0, 9.0), 0.5)),
        share(&RoundedRect::new(0.0, 0.0, 90.0, 50.0, 12.0)),
    ];
    assert!(farthest(&shares, &[1.0; 4]) < 1e-3, "{shares:?}");
    let circle = |radius| Area::from_shape(&Circle::new((3.0, 3.0), radius), FillRule::NonZero);
    assert!(circle(0.0).unwrap().polygons().is_empty());
    assert_eq!(circle(f64::INFINITY).err(), Some(Error::OutOfRange));
}

#[test]
fn nothing_to_hatch_gives_nothing_and_a_bad_number_is_an_error() {
    let shape = frame(FillRule::EvenOdd);
    assert_eq!(Hatch::straight(0.0, 3.0).with_inset(40.0).path(&shape).unwrap(), "");
    assert_eq!(
        Hatch::straight(0.0, 3.0)
            .path(&Area::from_path([PathElement::Close; 0], FillRule::NonZero).unwrap())
            .unwrap(),
        ""
    );
    for pitch in [0.0, -1.0, 1e-4, f32::NAN, f32::INFINITY] {
        assert_eq!(Hatch::straight(0.0, pitch).path(&shape), Err(Error::Bounds), "{pitch}");
    }
    assert_eq!(Hatch::straight(f32::NAN, 3.0).path(&shape), Err(Error::Expected("a finite angle")));
    assert_eq!(Hatch::straight(0.0, 3.0).with_inset(f32::NAN).path(&shape), Err(Error::OutOfRange));
    assert_eq!(
        Area::new([[(0.0, 0.0), (1.0, f32::NAN), (0.0, 1.0)]], FillRule::NonZero).err(),
        Some(Error::OutOfRange)
    );
}

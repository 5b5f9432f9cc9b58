use std::f32::consts::PI;

use engrave_ribbon::{Cap, Ink, Join, Point, Ribbons, StrokeSink, StrokeStyle};
use proptest::prelude::*;

use crate::support::*;

const CAPS: [Cap; 3] = [Cap::Butt, Cap::Square, Cap::Round];
const JOINS: [Join; 3] = [Join::Bevel, Join::Mitre, Join::Round];

fn style(cap: Cap, join: Join) -> StrokeStyle {
    StrokeStyle::DEFAULT.with_cap(cap).with_join(join)
}

#[test]
fn each_cap_and_join_adds_its_own_area() {
    // Two arms of 40 × 20 overlap in a square of 10, which is counted twice.
    let corner = line(&[(0.0, 0.0), (40.0, 0.0), (40.0, 40.0)], 20.0);
    for (cap, ends) in CAPS.into_iter().zip([0.0, 400.0, 100.0 * PI]) {
        for (join, outside) in JOINS.into_iter().zip([50.0, 100.0, 25.0 * PI]) {
            let area = Polygons::stroked(&corner, false, style(cap, join)).area();
            assert!((area - (1600.0 + ends + outside)).abs() < 3.0, "{cap} {join}: {area}");
        }
    }
}

#[test]
fn a_stroke_of_no_length_is_its_caps() {
    for (cap, area) in CAPS.into_iter().zip([0.0, 400.0, 100.0 * PI]) {
        for closed in [false, true] {
            let tap = [((5.0, 5.0), 3.0).into(), ((5.0, 5.0), 20.0).into()];
            assert!(
                (Polygons::stroked(&tap, closed, style(cap, Join::Mitre)).area() - area).abs()
                    < 3.0
            );
        }
    }
}

#[test]
fn a_mitre_past_its_limit_is_a_bevel() {
    // Arms 20° apart meet in a mitre of 1 / sin 10°, or 5.76, widths.
    let arms = [Point::heading(170.0) * 90.0, Point::ZERO, Point::heading(190.0) * 90.0]
        .map(|at| (at, 2.0).into());
    let reach = |limit| {
        Polygons::stroked(&arms, false, style(Cap::Butt, Join::Mitre).with_mitre_limit(limit))
            .bounds()[2]
    };
    assert!((reach(5.8) - 5.759).abs() < 0.01 && reach(5.7) < 0.2);
}

proptest! {
    #![proptest_config(seeded())]

    #[test]
    fn every_style_matches_another_stroker_at_an_even_width(
        corners in points(2..6), width in 1.0f32..4.0, closed: bool, cap in 0..3usize, join in 0..3usize,
    ) {
        use tiny_skia::{LineCap, LineJoin, PathBuilder, PathSegment};
        let sides = corners.iter().zip(corners.iter().cycle().skip(1));
        prop_assume!(sides.clone().all(|(&a, &b)| (b - a).length() > width) && (!closed || corners.len() > 2));
        let mut path = PathBuilder::new();
        path.move_to(corners[0].x, corners[0].y);
        corners[1..].iter().for_each(|at| path.line_to(at.x, at.y));
        if closed {
            path.close();
        }
        let theirs = tiny_skia::Stroke {
            width,
            line_cap: [LineCap::Butt, LineCap::Square, LineCap::Round][cap],
            line_join: [LineJoin::Bevel, LineJoin::Miter, LineJoin::Round][join],
            ..Default::default()
        };
        let mut expected = Polygons::default();
        for segment in path.finish().unwrap().stroke(&theirs, 8.0).unwrap().segments() {
            let point = |at: tiny_skia::Point| Point::new(at.x, at.y);
            match segment {
                PathSegment::MoveTo(at) => expected.closed.push(vec![point(at)]),
                PathSegment::LineTo(at) => expected.closed.last_mut().unwrap().push(point(at)),
                PathSegment::QuadTo(by, to) => {
                    let polygon = expected.closed.last_mut().unwrap();
                    let (from, by, to) = (polygon[polygon.len() - 1], point(by), point(to));
                    polygon.extend((1..=8u8).map(|i| f32::from(i) / 8.0).map(|t| from.lerp(by, t).lerp(by.lerp(to, t), t)));
                }
                _ => {}
            }
        }
        let points: Vec<_> = corners.iter().map(|&at| (at, width).into()).collect();
        let found = Polygons::stroked(&points, closed, style(CAPS[cap], JOINS[join]));
        for at in corners.iter().flat_map(|&corner| probes(-2.0 * width, 2.0 * width, 14).map(move |at| at + corner)) {
            let is_on_edge = || expected.edges().any(|(a, b)| distance_to_segment(at, a, b) < 2.5 * TOLERANCE);
            prop_assert!((found.winding(at) != 0) == (expected.winding(at) != 0) || is_on_edge(), "{at:?}");
        }
    }
}

#[test]
fn a_sink_of_ribbons_takes_a_style() {
    let (mut outline, mut buffer) = (Polygons::default(), Vec::new());
    let mut ribbons = Ribbons::new(&mut outline, &mut buffer, TOLERANCE)
        .with_style(style(Cap::Square, Join::Bevel));
    ribbons.stroke(Ink::MAIN, false, &line(&[(0.0, 0.0), (10.0, 0.0)], 2.0)).unwrap();
    assert_eq!(outline.bounds(), [-1.0, -1.0, 11.0, 1.0]);
}

#[test]
fn caps_and_joins_are_read_as_they_are_written_and_as_svg_spells_them() {
    assert!(CAPS.iter().all(|cap| cap.to_string().parse() == Ok(*cap)));
    assert!(JOINS.iter().all(|join| join.to_string().parse() == Ok(*join)));
    assert_eq!(" Miter".parse(), Ok(Join::Mitre));
    assert_eq!("flat".parse::<Cap>().unwrap_err().to_string(), "expected round, butt or square");
}

#[cfg(feature = "serde")]
#[test]
fn styles_and_brushes_are_stored_and_what_is_left_out_is_the_default() {
    let brush = engrave_ribbon::Brush::new(3.0).with_taper(1.0, 2.0);
    assert_eq!(serde_json::from_str(&serde_json::to_string(&brush).unwrap()).ok(), Some(brush));
    assert_eq!(
        serde_json::from_str(r#"{"join": "miter"}"#).ok(),
        Some(style(Cap::Round, Join::Mitre))
    );
}

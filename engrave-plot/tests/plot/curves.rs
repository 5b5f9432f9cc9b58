//! Curves are read back from their SVG, and compared with the shapes that they stand for.

use std::f32::consts::{PI, TAU};

use engrave_plot::{Curve, CurveGroup, Figure, InkLayer, Outliner, Page, write_curves_svg};
use engrave_ribbon::{
    FillSink, Ink, Point, PolygonBuilder, Polygons, Rect, StrokePoint, StrokeSink, ribbon,
};
use kurbo::{BezPath, ParamCurve, ParamCurveNearest, PathSeg, Shape};
use proptest::prelude::*;

use crate::support::{area, seeded};

/// With a grid of 1, the document's units are the page's. A pitch is 60 of them.
fn page() -> Page<'static> {
    let mut page = Page::new([6000.0, 6000.0], 1.0);
    page.layers = &[InkLayer { name: "black", is_dye: false }];
    page
}

/// The objects of the document that some marks give.
fn objects(mut outliner: Outliner, draw: impl Fn(&mut Outliner)) -> Vec<BezPath> {
    draw(&mut outliner);
    let paths = outliner.finish().iter().map(Figure::fit).collect();
    let mut svg = String::new();
    write_curves_svg(&mut svg, page(), &[CurveGroup::new(Ink::MAIN, "lines", paths)]).unwrap();
    let data = svg.split(" d=\"").skip(1).map(|rest| rest.split('"').next().unwrap());
    data.map(|data| BezPath::from_svg(data).unwrap()).collect()
}

fn filled(shape: &Polygons) -> Vec<BezPath> {
    objects(Outliner::new(page()), |sink| sink.fill(Ink::MAIN, shape).unwrap())
}

fn stroked(line: &[StrokePoint]) -> Vec<BezPath> {
    objects(Outliner::new(page()), |sink| sink.stroke(Ink::MAIN, false, line).unwrap())
}

/// The numbers of lines and of cubics.
fn counts(path: &BezPath) -> [usize; 2] {
    let is_line =
        |segment: &PathSeg| matches!(segment, PathSeg::Line(line) if line.length() > 1e-6);
    let is_cubic = |segment: &PathSeg| matches!(segment, PathSeg::Cubic(_));
    [path.segments().filter(is_line).count(), path.segments().filter(is_cubic).count()]
}

fn nodes(path: &BezPath) -> usize {
    counts(path).iter().sum()
}

fn exact(at: Point) -> kurbo::Point {
    kurbo::Point::new(at.x.into(), at.y.into())
}

fn has_node(path: &BezPath, at: Point, within: f64) -> bool {
    path.segments().any(|segment| segment.start().distance(exact(at)) <= within)
}

/// The Hausdorff distance between a path and some polygons.
fn distance(path: &BezPath, polygons: &Polygons) -> f64 {
    let mut outline = BezPath::new();
    for polygon in polygons {
        outline.move_to(exact(polygon[0]));
        polygon[1..].iter().for_each(|&at| outline.line_to(exact(at)));
        outline.close_path();
    }
    let farthest = |from: &BezPath, samples: u8, to: &BezPath| {
        let gap = |at| {
            to.segments().map(|other| other.nearest(at, 1e-3).distance_sq).fold(f64::MAX, f64::min)
        };
        let along = |segment: PathSeg| {
            (0..samples).map(move |step| segment.eval(f64::from(step) / f64::from(samples)))
        };
        from.segments().flat_map(along).map(gap).fold(0.0, f64::max).sqrt()
    };
    farthest(path, 16, &outline).max(farthest(&outline, 1, path))
}

fn polar(centre: [f32; 2], radius: impl Fn(f32) -> f32) -> Vec<Point> {
    let at =
        |angle: f32| Point::from(centre) + Point::new(angle.cos(), angle.sin()) * radius(angle);
    (0..360_u16).map(|degrees| at(f32::from(degrees).to_radians())).collect()
}

/// A pointed stroke, which is bowed by a share of its length.
fn lens(length: f32, width: f32, bow: f32, angle: f32) -> Vec<StrokePoint> {
    let along = Point::new(angle.cos(), angle.sin());
    let point = |t: f32| {
        let swell = 4.0 * t * (1.0 - t);
        let at = Point::new(3000.0, 3000.0) + (along * t + along.left() * (bow * swell)) * length;
        StrokePoint { at, width: width * swell }
    };
    (0..=60_u8).map(|step| point(f32::from(step) / 60.0)).collect()
}

proptest! {
    #![proptest_config(ProptestConfig { cases: 64, ..seeded() })]

    #[test]
    fn a_pointed_stroke_takes_few_nodes_and_keeps_its_tips_and_its_area(
        length in 300.0_f32..2000.0, width in 10.0_f32..60.0, bow in -0.12_f32..0.12, angle in 0.0..TAU,
    ) {
        let line = lens(length, width, bow, angle);
        let mut outline = PolygonBuilder::default();
        ribbon(&line, false, 0.01, &mut outline).unwrap();
        let paths = stroked(&line);
        prop_assert_eq!(paths.len(), 1);
        prop_assert!(nodes(&paths[0]) <= 5, "{:?}", counts(&paths[0]));
        prop_assert!(distance(&paths[0], &outline.polygons) <= f64::from(Curve::TOLERANCE));
        prop_assert!([line[0], line[60]].iter().all(|tip| has_node(&paths[0], tip.at, 1.0)));
        prop_assert!((paths[0].area().abs() / area(&outline.polygons) - 1.0).abs() < 0.03);
    }

    #[test]
    fn any_outline_is_followed_within_the_tolerance(
        radius in 20.0_f32..900.0, lobes in 2_u8..12, depth in 0.0_f32..0.5, is_cusped: bool,
    ) {
        let wave = |angle: f32| (angle * f32::from(lobes)).sin();
        let relief = |angle| if is_cusped { wave(0.5 * angle).abs() } else { wave(angle) };
        let shape = vec![polar([2048.0, 2048.0], |angle| radius * (1.0 + depth * relief(angle)))];
        let paths = filled(&shape);
        prop_assert_eq!(paths.len(), 1);
        prop_assert!(distance(&paths[0], &shape) <= f64::from(Curve::TOLERANCE));
    }

    #[test]
    fn a_dot_is_three_to_five_arcs(radius in 8.0_f32..200.0, x in 1000.0_f32..2000.0) {
        let paths = filled(&vec![polar([x, 900.0], |_| radius)]);
        let [lines, cubics] = counts(&paths[0]);
        prop_assert!(lines == 0 && (3..=5).contains(&cubics), "{lines} and {cubics}");
        prop_assert!((paths[0].area().abs() as f32 / (PI * radius * radius) - 1.0).abs() < 0.05);
    }

    #[test]
    fn a_circle_that_was_flattened_to_the_grid_is_round_again(radius in 30.0_f32..2000.0) {
        let sides = (PI / (1.0 - 1.0 / radius).acos()).ceil();
        let angles = (0..sides as u16).map(|side| TAU * f32::from(side) / sides);
        let corner = |angle: f32| Point::new(angle.cos() + 1.2, angle.sin() + 1.2) * radius;
        let paths = filled(&vec![angles.map(corner).collect()]);
        let [lines, cubics] = counts(&paths[0]);
        prop_assert!(lines == 0 && cubics <= 8, "{lines} and {cubics}");
    }

    #[test]
    fn any_scribble_gives_a_document(
        points in prop::collection::vec((-9.0_f32..40.0, -9.0_f32..40.0, -1.0_f32..9.0), 0..30),
        is_even: bool, closed: bool, scale in prop::sample::select(vec![0.01_f32, 1.0, 200.0, f32::NAN]),
    ) {
        let point = |&(x, y, width): &(f32, f32, f32)| {
            StrokePoint::new((x.abs() * scale, y * scale + 9.0), if is_even { 3.0 } else { width })
        };
        let line: Vec<_> = points.iter().map(point).collect();
        let outliner = Outliner::new(page()).keeping_strokes();
        let paths = objects(outliner, |sink| sink.stroke(Ink::MAIN, closed, &line).unwrap());
        prop_assert!(paths.iter().all(BezPath::is_finite));
    }

    #[test]
    fn a_polygon_keeps_its_corners_and_its_straight_edges(sides in 3_u8..13, turn in 0.0..TAU) {
        let angle = |side: u8| turn + TAU * f32::from(side) / f32::from(sides);
        let corner = |side| Point::new(angle(side).cos() + 1.5, angle(side).sin() + 1.5) * 1500.0;
        let polygon: Vec<_> = (0..sides).map(corner).collect();
        let paths = filled(&vec![polygon.clone()]);
        prop_assert_eq!(counts(&paths[0]), [usize::from(sides), 0]);
        prop_assert!(polygon.iter().all(|&at| has_node(&paths[0], at, 0.2)));
    }
}

#[test]
fn long_wavy_strokes_with_blunt_tips_take_under_six_nodes_each() {
    let stroke = |row: u16| {
        let phase = f32::from(row);
        let edges = 20 + row % 40;
        let point = |step: u16| {
            let t = f32::from(step) / f32::from(edges);
            let x = 30.0 * f32::from(edges) * t;
            let at = Point::new(100.0 + x, 200.0 + 40.0 * (x / 300.0 + phase).sin());
            StrokePoint { at, width: 2.0 + (10.0 + 0.3 * phase) * (PI * t).sin() }
        };
        (0..=edges).map(point).collect::<Vec<_>>()
    };
    let total: usize =
        (0..100).flat_map(|row| stroked(&stroke(row))).map(|path| nodes(&path)).sum();
    assert!(total < 600, "{total}");
}

#[test]
fn a_rounded_box_is_four_lines_and_four_arcs() {
    let shift = |at: Point| Point::new(900.0_f32.copysign(at.x), 500.0_f32.copysign(at.y));
    let arcs = (0..360_u16).map(|degrees| (f32::from(degrees) + 0.5).to_radians());
    let arcs = arcs.map(|angle| Point::new(angle.cos(), angle.sin()) * 150.0);
    let shape = vec![arcs.map(|at| at + shift(at) + Point::new(2000.0, 2000.0)).collect()];
    assert_eq!(counts(&filled(&shape)[0]), [4, 4]);
}

#[test]
fn a_shape_holds_its_holes_and_an_island_is_an_object_of_its_own() {
    let ring = |radius: f32| polar([2000.0, 2000.0], |_| radius);
    let hole = ring(900.0).into_iter().rev().collect();
    let paths = filled(&vec![ring(1500.0), hole, ring(300.0)]);
    let inked =
        |x: f64| paths.iter().map(|path| path.winding((x, 2000.0).into()) != 0).collect::<Vec<_>>();
    assert_eq!(
        [inked(800.0), inked(1400.0), inked(2000.0)],
        [[true, false], [false, false], [false, true]]
    );
}

#[test]
fn a_shape_of_too_many_corners_is_divided_and_leaves_no_gap() {
    let tooth = |step: u16| {
        let row = f32::from(step % 2) * 4.0;
        Point::new(10.0 + f32::from(step) * 1.4, row)
    };
    let comb = |y: f32| (0..4000).map(move |step| tooth(step) + Point::new(0.0, y));
    let paths = objects(Outliner::new(page()), |sink| {
        for y in (1..=9_u8).map(|row| f32::from(row) * 100.0) {
            let bar = comb(y).chain([Point::new(5600.0, y + 50.0), Point::new(10.0, y + 50.0)]);
            sink.fill(Ink::MAIN, &vec![bar.collect()]).unwrap();
        }
        let spine = Rect::new([5.0, 90.0], [30.0, 960.0]);
        sink.fill(Ink::MAIN, &vec![spine.corners().to_vec()]).unwrap();
    });
    assert!(paths.len() > 1 && paths.iter().all(|path| nodes(path) < 32_000));
    let is_inked = |x: u16| paths.iter().any(|path| path.winding((x.into(), 125.0).into()) != 0);
    assert!((2750..2860).all(is_inked));
}

#[test]
fn a_ring_of_even_width_can_stay_one_closed_stroke() {
    let ring = polar([2000.0, 2000.0], |_| 300.0);
    let line: Vec<_> = ring.iter().map(|&at| StrokePoint { at, width: 20.0 }).collect();
    let outliner = Outliner::new(page()).keeping_strokes();
    let paths = objects(outliner, |sink| sink.stroke(Ink::MAIN, true, &line).unwrap());
    assert!(paths.len() == 1 && nodes(&paths[0]) <= 5);
    assert!(distance(&paths[0], &vec![ring]) <= f64::from(Curve::TOLERANCE));
}

#[test]
fn any_name_stays_text_and_every_id_is_different() {
    let names = ["black", "black", "", "1 <b> & \"c\""];
    let groups = names.map(|name| CurveGroup::new(Ink::MAIN, name, Vec::new()));
    let mut svg = String::new();
    write_curves_svg(&mut svg, page(), &groups).unwrap();
    let document = resvg::usvg::roxmltree::Document::parse(&svg).unwrap();
    let all =
        |name| document.descendants().filter_map(|node| node.attribute(name)).collect::<Vec<_>>();
    assert_eq!(all("data-name")[1..], names);
    assert_eq!(
        all("id"),
        ["black", "black_1_", "black_2_", "_1_", "_x31___x3C_b_x3E___x26___x22_c_x22_"]
    );
}

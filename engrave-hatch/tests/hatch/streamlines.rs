use engrave_hatch::*;

use crate::support::*;

const SIDE: u16 = 360;
const SIZE: Point = Point::new(SIDE as f32, SIDE as f32);
const MIDDLE: Point = Point::new(171.3, 186.9);
const PITCH: f32 = 3.0;

/// Straight, slanting, radial, spiral and round.
const FLOWS: [fn(Point) -> Point; 5] = [
    |_| Point::new(1.0, 0.0),
    |_| Point::new(0.8, 0.37),
    |at| at - MIDDLE,
    |at| (at - MIDDLE).left() + (at - MIDDLE) * 0.5,
    |at| (at - MIDDLE).left(),
];

fn field(flow: fn(Point) -> Point) -> DirectionField {
    DirectionField::from_fn(SIZE, 2.0, flow).unwrap()
}

fn inked(lines: &Streamlines, tone: impl ScalarField) -> Plane {
    let mut strokes = Strokes::default();
    lines.trace(tone, &mut strokes).unwrap();
    rendered(&strokes.0, SIDE.into())
}

/// The worst error in the ink, over squares of this side.
fn tone_error(lines: &Streamlines, tone: impl Fn(Point) -> f32 + Copy, side: usize) -> f32 {
    let aimed = Plane::from_fn(SIDE.into(), SIDE.into(), |x, y| {
        tone(Point::new(x as f32 + 0.5, y as f32 + 0.5))
    });
    farthest(&tones(&inked(lines, tone), side), &tones(&aimed, side))
}

fn steps(lines: &Streamlines) -> impl Iterator<Item = [StreamPoint; 2]> {
    lines.lines().flat_map(|line| line.points.windows(2).map(|pair| [pair[0], pair[1]]))
}

#[test]
fn the_ink_of_a_ramp_is_within_two_hundredths_in_every_square_of_ten_pitches() {
    for (index, flow) in FLOWS.into_iter().enumerate() {
        let lines = Streamliner::new(PITCH).lay(&field(flow)).unwrap();
        let errors = [
            tone_error(&lines, |at| at.x / SIZE.x, 30),
            tone_error(&lines, |at| 1.0 - at.y / SIZE.y, 30),
        ];
        assert!(most(errors) < 0.02, "field {index}: {errors:?}");
        // A speck of paper stays bare at the very centre of a field, where no line can run.
        assert!(tone_error(&lines, |_| 0.9, 30) < 0.04, "field {index}");
    }
}

#[test]
fn lines_run_along_the_field_about_a_pitch_apart() {
    for flow in FLOWS {
        let lines = Streamliner::new(PITCH).lay(&field(flow)).unwrap();
        let mut off: Vec<_> = steps(&lines)
            .map(|[a, b]| (b.at - a.at).unit().cross(flow(a.at.lerp(b.at, 0.5)).unit()).abs())
            .collect();
        off.sort_by(f32::total_cmp);
        assert!(off[off.len() * 99 / 100].asin().to_degrees() < 6.0);
        let length: f32 = steps(&lines).map(|[a, b]| (b.at - a.at).length()).sum();
        let spacing = (SIZE.x + 2.0 * PITCH).powi(2) / length;
        assert!((0.85..1.2).contains(&(spacing / PITCH)), "{spacing}");
    }
}

#[test]
fn an_even_field_or_an_empty_one_is_ruled_exactly() {
    for flow in [FLOWS[0], |_| Point::ZERO] {
        let lines = Streamliner::new(PITCH).lay(&field(flow)).unwrap();
        let on_page: Vec<_> =
            lines.lines().filter(|line| (0.0..SIZE.y).contains(&line.points[0].at.y)).collect();
        assert_eq!(on_page.len(), 120);
        for Streamline { points, .. } in on_page {
            assert!(points[0].at.x < 0.0 && points[points.len() - 1].at.x > SIZE.x);
            assert!(points.iter().all(|point| point.at.y % PITCH == 0.0 && point.paper == PITCH));
        }
    }
}

#[test]
fn lines_that_converge_evenly_do_not_all_end_together_and_leave_a_hole() {
    for length in [8.0, 25.0, 60.0] {
        let squeezed =
            |at: Point| Point::heading(30.0 * (at.x / length + at.y / (1.5 * length)).sin());
        let field = DirectionField::from_fn(SIZE, 2.0, squeezed).unwrap();
        let error =
            tone_error(&Streamliner::new(PITCH).with_taper(3.0).lay(&field).unwrap(), |_| 0.6, 9);
        assert!(error < 0.12, "{length}: {error}");
    }
}

#[test]
fn a_round_field_gives_closed_rings() {
    let lines = Streamliner::new(PITCH).lay(&field(FLOWS[4])).unwrap();
    let inner: Vec<_> = lines
        .lines()
        .filter(|line| (6.0..160.0).contains(&(line.points[0].at - MIDDLE).length()))
        .collect();
    assert!((50..=53).contains(&inner.len()) && inner.iter().all(|line| line.closed));
}

#[test]
fn a_line_that_winds_onto_a_ring_stops() {
    let cycle =
        |at: Point| (at - MIDDLE).left() + (at - MIDDLE) * (0.4 - (at - MIDDLE).length() / 200.0);
    let lines = Streamliner::new(PITCH).lay(&field(cycle)).unwrap();
    assert!(tone_error(&lines, |_| 0.5, 30) < 0.02);
}

#[test]
fn the_pitch_may_vary_and_the_tone_holds() {
    let pitch = |at: Point| 2.0 + 4.0 * at.x / SIZE.x;
    let lines = Streamliner::new(2.0).with_varying_pitch(pitch).lay(&field(FLOWS[1])).unwrap();
    for left in [20.0, 160.0, 300.0] {
        let band = Rect::new([left, 0.0], [left + 40.0, SIZE.y]);
        let length: f32 = steps(&lines)
            .filter(|[a, _]| band.contains(a.at))
            .map(|[a, b]| (b.at - a.at).length())
            .sum();
        let ratio = 40.0 * SIZE.y / length / pitch(Point::new(left + 20.0, 0.0));
        assert!((0.75..1.3).contains(&ratio), "{left}: {ratio}");
    }
    assert!(tone_error(&lines, |at| at.y / SIZE.y, 60) < 0.02);
}

#[test]
fn lines_fill_every_island_of_a_mask_and_end_on_its_edge() {
    let islands = [Point::new(70.0, 80.0), Point::new(280.0, 270.0)];
    let depth = |at: Point| {
        60.0 - islands.map(|centre| (at - centre).length()).into_iter().fold(f32::MAX, f32::min)
    };
    let lines = Streamliner::new(PITCH)
        .with_mask(|at: Point| 0.5 + depth(at))
        .lay(&field(FLOWS[1]))
        .unwrap();
    for Streamline { points, .. } in lines.lines() {
        assert!(points.iter().all(|point| depth(point.at) > -0.05));
        assert!(depth(points[0].at) < 0.05 && depth(points[points.len() - 1].at) < 0.05);
    }
    let ink: f32 = inked(&lines, 0.5).values().iter().sum();
    assert!((ink / (7200.0 * std::f32::consts::PI) - 0.5).abs() < 0.01);
}

#[test]
fn a_seed_has_an_unbroken_line_and_lines_stop_where_the_field_breaks() {
    let seed = [Point::new(300.0, 186.9)];
    let radial = Streamliner::new(PITCH).with_seeds(&seed).lay(&field(FLOWS[2])).unwrap();
    let first = radial.lines().next().unwrap().points;
    assert!(
        first.iter().all(|point| point.at.x < 180.0 || (point.at.y - 186.9).abs() < 2.0)
            && first[0].at.x < 175.0
    );

    let broken = Streamliner::new(PITCH)
        .with_sharpest(40.0)
        .lay(&field(|at| Point::heading(if at.x < 180.0 { 0.0 } else { 80.0 })))
        .unwrap();
    assert!(broken.lines().all(|line| line.points.iter().all(|point| point.at.x < 184.0)
        || line.points.iter().all(|point| point.at.x > 176.0)));
}

#[test]
fn plotted_lines_keep_one_width_and_their_gap_to_their_ends() {
    let size = Point::new(240.0, 240.0);
    let squeezed: fn(Point) -> Point =
        |at| Point::heading(30.0 * (at.x / 25.0 + at.y / 37.0).sin());
    for (index, flow) in FLOWS.into_iter().chain([squeezed]).enumerate() {
        let mut strokes = Strokes::default();
        let field = DirectionField::from_fn(size, 2.0, flow).unwrap();
        Streamliner::new(6.0).plot(&field, 0.5, &mut strokes).unwrap();
        let mut length = 0.0;
        for (number, line) in strokes.0.iter().enumerate() {
            assert!(
                line.points
                    .iter()
                    .all(|point| point.width == 0.5 && Rect::of_size(size).contains(point.at))
            );
            for pair in line.points.windows(2) {
                let (from, step) = (pair[0].at, pair[1].at - pair[0].at);
                length += step.length();
                let others = strokes.0.iter().enumerate().filter(|(other, _)| *other != number);
                for point in others.flat_map(|(_, other)| &other.points) {
                    let share = ((point.at - from).dot(step) / step.dot(step)).clamp(0.0, 1.0);
                    let gap = (point.at - from - step * share).length() / 6.0;
                    assert!(gap > 0.5, "field {index}: {gap} at {:?}", point.at);
                }
            }
        }
        assert!((0.85..1.2).contains(&(size.x * size.y / length / 6.0)), "field {index}");
    }
}

#[test]
fn a_pen_draws_each_plotted_line_once() {
    let (streamliner, field) = (Streamliner::new(6.0), field(FLOWS[3]));
    let mut strokes = Strokes::default();
    streamliner.plot(&field, 1.0, &mut strokes).unwrap();
    let steps = strokes.0.iter().flat_map(|line| line.points.windows(2));
    let length: f32 = steps.map(|pair| (pair[1].at - pair[0].at).length()).sum();

    let mut pen = engrave_plot::Pen::new(1.0, Rect::of_size(SIZE)).unwrap();
    streamliner.plot(&field, 1.0, &mut pen).unwrap();
    let stats = pen.finish().stats();
    assert!((stats.ink / f64::from(length) - 1.0).abs() < 0.01, "{stats:?}, {length}");
}

#[test]
fn a_bad_pitch_or_setting_is_an_error() {
    let field = field(FLOWS[0]);
    for pitch in [0.0, -3.0, 0.1, f32::NAN, f32::INFINITY] {
        assert_eq!(Streamliner::new(pitch).lay(&field), Err(Error::Bounds));
    }
    let error = Streamliner::new(PITCH).with_closest(2.0).lay(&field).unwrap_err();
    assert_eq!(error.to_string(), "expected a closest gap from 0.3 to 0.85 pitches");
}

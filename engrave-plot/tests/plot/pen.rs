use engrave_plot::*;
use engrave_ribbon::*;

const MILLIMETRE: f32 = 96.0 / 25.4;

/// Forty level lines, 200 long and 4 apart, in a nib of 1.
fn ruled(is_beam: bool, width: impl Fn(f32) -> f32) -> Plot {
    let mut pen = Pen::new(1.0, Rect::new([-9.0; 2], [209.0; 2])).unwrap().with_beam(is_beam);
    for row in 0..40 {
        let line: Vec<_> = (0..=400)
            .map(|i| StrokePoint::new((i as f32 / 2.0, 4.0 * row as f32), width(i as f32 / 2.0)))
            .collect();
        runs(&line).for_each(|run| pen.stroke(Ink::MAIN, false, run).unwrap());
    }
    pen.finish()
}

/// The share of a rectangle that lies within half a nib of a stroke, by brute force.
fn inked(strokes: &[Vec<Point>], Rect { min, max }: Rect) -> f32 {
    let near = Rect::new(min, max).inflate(1.0);
    let segments: Vec<_> = strokes
        .iter()
        .flat_map(|stroke| stroke.windows(2))
        .filter(|ends| Rect::around([ends[0], ends[1]]).intersects(near))
        .collect();
    let is_inked = |i: &u32| {
        let at = Point::new(
            min.x + (max.x - min.x) * (*i as f32 * 0.618_034).fract(),
            min.y + (max.y - min.y) * *i as f32 / 4000.0,
        );
        segments.iter().any(|ends| {
            let step = ends[1] - ends[0];
            (ends[0] + step * ((at - ends[0]).dot(step) / step.dot(step)).clamp(0.0, 1.0) - at)
                .length()
                < 0.5
        })
    };
    (0..4000).filter(is_inked).count() as f32 / 4000.0
}

#[test]
fn every_tone_is_kept_with_few_lifts() {
    for width in [0.2, 0.5, 0.8, 1.5, 2.0, 2.6, 3.4] {
        let plot = ruled(false, |x| width * (1.0 + 0.1 * (x / 9.0).sin()));
        let tone = inked(&plot.layers[0].1, Rect::new([20.0, 18.0], [180.0, 138.0]));
        assert!((tone - width / 4.0).abs() < 0.02, "{tone} for {width}");
        assert!(plot.stats().lifts <= 3 * 40, "{} for {width}", plot.stats().lifts);
    }
}

#[test]
fn flicks_are_drawn_as_the_line_that_they_were_broken_from() {
    let plot = ruled(false, |x| (1.2 * (1.0 - (x % 7.0 - 3.0).abs() / 3.0)).max(0.0));
    assert!(
        (inked(&plot.layers[0].1, Rect::new([20.0, 18.0], [180.0, 138.0])) - 3.6 / 28.0).abs()
            < 0.02
    );
    assert!(plot.stats().lifts < 80, "{}", plot.stats().lifts);
}

#[test]
fn a_line_that_swells_again_and_again_is_one_stroke_for_a_pen_and_is_not_retraced_by_a_laser() {
    let width = |x: f32| if x % 40.0 < 20.0 { 1.05 } else { 1.8 };
    assert!(ruled(false, width).stats().lifts <= 40);
    let burnt = ruled(true, width).stats().ink;
    assert!((burnt / (40.0 * 300.0) - 1.0).abs() < 0.03, "{burnt}");
}

#[test]
fn a_stroke_as_wide_as_the_nib_is_drawn_however_short() {
    let mut pen = Pen::new(1.0, Rect::of_size([9.0, 9.0])).unwrap();
    pen.stroke(Ink::MAIN, false, &[((4.0, 4.0), 1.0), ((4.1, 4.0), 1.0)].map(StrokePoint::from))
        .unwrap();
    assert_eq!(pen.finish().layers[0].1, [[Point::new(4.0, 4.0), Point::new(4.1, 4.0)]]);
}

#[test]
fn a_zigzag_inks_what_its_line_would() {
    for width in [0.5, 1.5, 3.0, 4.5, 6.0] {
        let mut strokes = Strokes::default();
        let Ok(()) = Zigzag::new(&mut strokes, 1.0, 8.0).stroke(
            Ink::MAIN,
            false,
            &[((0.0, 0.0), width), ((200.0, 0.0), width)].map(StrokePoint::from),
        );
        let [stroke] = &strokes.0[..] else { panic!() };
        assert!(stroke.points.iter().all(|point| point.width == 1.0 && point.at.y.abs() <= 3.5));
        let tone = inked(
            &[stroke.points.iter().map(|point| point.at).collect()],
            Rect::new([20.0, -4.0], [180.0, 4.0]),
        );
        assert!((tone - width.max(1.0) / 8.0).abs() < 0.03, "{tone} for {width}");
    }
}

fn millimetres(points: &[[f32; 2]]) -> Vec<Point> {
    points.iter().map(|&at| Point::from(at) * MILLIMETRE).collect()
}

#[test]
fn the_time_is_what_is_worked_out_by_hand() {
    let near = |points: &[[f32; 2]], seconds: f64| {
        let mut smooth = Motion::AXIDRAW;
        smooth.time_slice = 0.0;
        let time = smooth.drawing_time(&millimetres(points));
        assert!((time - seconds).abs() < 1e-4, "{time} for {points:?}");
    };
    // A long line: 100 / 50.2, and 50.2 / 762 more for its two ramps. Points along it change nothing.
    near(&[[0.0, 0.0], [100.0, 0.0]], 2.057_911);
    near(&[[0.0, 0.0], [0.5, 0.0], [0.5, 0.0], [99.9, 0.0], [100.0, 0.0]], 2.057_911);
    // A short one never reaches its speed: 2 √(1 / 762).
    near(&[[0.0, 0.0], [1.0, 0.0]], 0.072_452);
    // A right angle allows √(762 × 0.0508 × 0.7071 / 0.2929) = 9.667 mm/s, and so costs (50.2 − 9.667)² / (762 × 50.2).
    near(&[[0.0, 0.0], [50.0, 0.0], [50.0, 50.0]], 2.057_911 + 0.042_949);
    // A reversal is a full stop.
    near(&[[0.0, 0.0], [100.0, 0.0], [0.0, 0.0]], 2.0 * 2.057_911);
}

#[test]
fn a_zigzag_takes_as_long_as_the_axidraw_driver_says() {
    // The swing and the advance of 400 legs in millimetres, and the seconds in the preview of that driver.
    for (swing, advance, seconds) in
        [(0.3, 0.5, 8.8), (1.0, 0.4, 39.6), (2.0, 0.3, 68.8), (4.0, 0.3, 64.8), (8.0, 0.3, 88.8)]
    {
        let corners: Vec<_> =
            (0..=400_u16).map(|i| [f32::from(i) * advance, f32::from(i % 2) * swing]).collect();
        let time = Motion::AXIDRAW.drawing_time(&millimetres(&corners));
        assert!((time / seconds - 1.0).abs() < 0.1, "{time} for a swing of {swing}");
    }
}

#[test]
fn a_lift_costs_its_two_moves_and_the_travel() {
    let mut pen = Pen::new(1.0, Rect::new([-9.0; 2], [2000.0; 2])).unwrap();
    for ends in [[[0.0, 0.0], [100.0, 0.0]], [[150.0, 0.0], [250.0, 0.0]]] {
        pen.stroke(
            Ink::MAIN,
            false,
            &millimetres(&ends).into_iter().map(|at| StrokePoint::new(at, 1.0)).collect::<Vec<_>>(),
        )
        .unwrap();
    }
    // Two lines, two lifts of 0.146 + 0.13, and moves of 50 and 250 mm at 150.6 mm/s with 150.6 / 1143 more for each.
    let by_hand = 2.0 * (2.057_911 + 0.276) + 300.0 / 150.6 + 2.0 * 150.6 / 1143.0;
    assert!((Motion::AXIDRAW.time(&pen.finish(), Point::ZERO) - by_hand).abs() < 1e-3);
}

#[test]
fn a_small_dot_is_tapped_and_a_large_one_is_filled_in_one_pass() {
    for width in [0.6, 1.0, 1.8, 2.6, 4.0, 7.0] {
        let mut pen = Pen::new(1.0, Rect::new([-9.0; 2], [9.0; 2])).unwrap();
        pen.stroke(Ink::MAIN, false, &[StrokePoint::new((0.0, 0.0), width)]).unwrap();
        let passes = pen.finish().layers.remove(0).1;
        assert_eq!(passes.len(), 1, "{width}");
        let width = width.max(1.0);
        assert!(passes[0].iter().all(|at| at.length() < 0.5 * (width - 1.0) + 0.11), "{width}");
        let inner = 0.3 * width;
        assert!(inked(&passes, Rect::new([-inner; 2], [inner; 2])) > 0.98, "{width}");
    }
}

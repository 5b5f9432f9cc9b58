use engrave_plot::Thinner;
use engrave_ribbon::{Ink, PolygonBuilder, Stroke, StrokePoint, StrokeSink, Strokes, ribbon};

use crate::support::{area, line};

fn ink(dash: &Stroke) -> f64 {
    let mut outline = PolygonBuilder::default();
    ribbon(&dash.points, false, 0.02, &mut outline).unwrap();
    area(&outline.polygons)
}

fn thinned(points: &[StrokePoint], least: f32, spread: f32) -> Strokes {
    let mut strokes = Strokes::default();
    let Ok(()) = Thinner::new(&mut strokes, least, spread).stroke(Ink::MAIN, false, points);
    strokes
}

#[test]
fn a_thin_line_becomes_dashes_of_the_same_ink() {
    for width in [0.1, 0.4, 0.9] {
        let dashes = thinned(&line(&[(0.0, 0.0), (2000.0, 0.0)], width), 1.0, 0.0).0;
        assert!(
            dashes.len() > 9
                && dashes.iter().flat_map(|dash| &dash.points).all(|point| point.width == 1.0)
        );
        let ink = dashes.iter().map(ink).sum::<f64>() as f32;
        assert!((ink / (2000.0 * width) - 1.0).abs() < 0.02, "{ink} at {width}");
    }
}

#[test]
fn a_wide_line_only_loses_the_spread() {
    let ends = [(0.0, 0.0), (500.0, 0.0)];
    for spread in [0.5, -0.5] {
        assert_eq!(thinned(&line(&ends, 3.0), 0.1, spread).0[0].points, line(&ends, 3.0 - spread));
    }
}

#[test]
fn the_end_of_a_stroke_leaves_no_speck() {
    let mut strokes = Strokes::default();
    let mut thinner = Thinner::new(&mut strokes, 1.0, 0.0);
    for row in 0..400 {
        let Ok(()) =
            thinner.stroke(Ink::MAIN, false, &line(&[(0.0, row as f32), (3.3, row as f32)], 0.4));
    }
    let areas: Vec<_> = strokes.0.iter().map(ink).collect();
    assert!(
        areas.iter().all(|&area| area > 2.4)
            && (areas.iter().sum::<f64>() / (400.0 * 3.3 * 0.4) - 1.0).abs() < 0.02
    );
}

#[test]
fn a_dot_loses_the_spread_but_is_never_under_the_least_width() {
    for (width, drawn) in [(3.0, 2.5), (1.2, 1.0), (0.2, 1.0)] {
        let dots = thinned(&line(&[(4.0, 5.0)], width), 1.0, 0.5).0;
        assert_eq!(dots.len(), 1);
        assert_eq!(dots[0].points, line(&[(4.0, 5.0)], drawn));
        let area = ink(&dots[0]) as f32;
        assert!((area / (std::f32::consts::FRAC_PI_4 * drawn * drawn) - 1.0).abs() < 0.06);
    }
}

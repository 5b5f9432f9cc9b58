//! The pen drawing of a picture that is a drawing already.

use std::f32::consts::TAU;

use engrave_burin::{DrawnCut, Grids, Point, Scene, StrokePoint, cut};

use crate::support::*;

/// The strokes of a picture that has ink of one luminance wherever a test holds, and paper of another.
fn traced(
    is_inked: impl Fn(Point) -> bool,
    ink: f32,
    paper: impl Fn(Point) -> f32,
) -> Vec<Vec<StrokePoint>> {
    let luminance = plane(|at| if is_inked(at) { ink } else { paper(at) });
    let mut scene = Scene::new(Grids::new([SIDE as f32; 2], PITCH).unwrap(), luminance);
    scene.settings.cut = DrawnCut::Line;
    strokes(&cut(scene))
}

const CENTRE: Point = Point::new(240.0, 240.0);

fn off_ring(at: Point) -> f32 {
    ((at - CENTRE).length() - 150.0).abs()
}

#[test]
fn a_ring_is_traced_once_along_its_middle_on_white_on_black_and_on_shaded_paper() {
    for (ink, left, right) in [(0.1, 1.0, 1.0), (0.9, 0.05, 0.05), (0.1, 0.85, 0.4)] {
        let paper = |at: Point| left + (right - left) * at.x / SIDE as f32;
        for half_width in [1.5, 7.0] {
            let strokes = traced(|at| off_ring(at) < half_width, ink, paper);
            assert_eq!(strokes.len(), 1, "{ink}, {half_width}");
            assert!(strokes[0].iter().all(|point| off_ring(point.at) < 1.5));
            assert!((length(&strokes[0]) / (TAU * 150.0) - 1.0).abs() < 0.02);
        }
    }
}

#[test]
fn a_faint_line_and_a_full_stop_are_kept_beside_a_bold_line_under_any_pen() {
    let stop = Point::new(450.0, 450.0);
    let luminance = plane(|at| match at {
        _ if off_ring(at) < 3.0 || (at - stop).length() < 3.0 => 0.0,
        _ if (at.y - 30.0).abs() < 1.0 && (at.x - 240.0).abs() < 200.0 => 0.7,
        _ => 1.0,
    });
    for pitch in [PITCH, 5.0 * PITCH] {
        let mut scene = Scene::new(Grids::new([SIDE as f32; 2], pitch).unwrap(), luminance.clone());
        scene.settings.cut = DrawnCut::Line;
        scene.settings.thinnest_mark = 0.4 * pitch;
        let mut strokes = strokes(&cut(scene));
        strokes.sort_by(|a, b| length(a).total_cmp(&length(b)));
        let [dot, faint, _ring] = &strokes[..] else { panic!("{} strokes", strokes.len()) };
        assert!(dot.len() == 1 && (dot[0].at - stop).length() < 2.0);
        assert!((length(faint) - 400.0).abs() < 6.0);
    }
}

#[test]
fn two_lines_that_cross_are_one_stroke_each() {
    let off_cross = |at: Point| (at.y - 240.0).abs().min((at.x - at.y).abs() * 0.5_f32.sqrt());
    let strokes = traced(|at| off_cross(at) < 3.0 && (at - CENTRE).length() < 180.0, 0.0, |_| 1.0);
    assert_eq!(strokes.len(), 2);
    for stroke in strokes {
        assert!((length(&stroke) - 360.0).abs() < 12.0, "{}", length(&stroke));
        assert!(stroke.iter().all(|point| off_cross(point.at) < 2.5));
    }
}

#[test]
fn a_broad_shape_is_outlined_and_dust_is_left_out() {
    let is_dust = |at: Point| (at - Point::new(30.0, 30.0)).length() < 0.8;
    let strokes = traced(|at| (at - CENTRE).length() < 150.0 || is_dust(at), 0.0, |_| 1.0);
    assert_eq!(strokes.len(), 1);
    assert!(strokes[0].iter().all(|point| off_ring(point.at) < 2.0));
}

#[test]
fn a_bright_picture_with_a_patch_of_grey_is_hatched_and_not_traced() {
    let is_grey = |at: Point| (at - CENTRE).length() < 35.0;
    let strokes = traced(|at| off_ring(at) < 20.0, 0.0, |at| if is_grey(at) { 0.6 } else { 1.0 });
    assert!(strokes.len() > 50, "{}", strokes.len());
}

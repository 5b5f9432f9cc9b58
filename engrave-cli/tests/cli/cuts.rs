//! The stipple, the woodcut and the pen drawing, on the machines and at the sizes that they are for.

use crate::support::*;

const SITTER: &str = "portrait a.jpg --analysis a.analysis --frame bust";

fn desk() -> Desk {
    let desk = Desk::new();
    desk.put("a.jpg", photo("portrait.jpg")).put("a.analysis", photo("portrait.analysis"));
    desk
}

#[test]
fn a_pen_drawing_on_a4_plots_in_under_twenty_minutes_and_its_contours_in_a_third_of_that() {
    let desk = desk();
    let [hatched, contours] = ["1", "0"].map(|crosshatch| {
        let words = format!("{SITTER} --cut line --crosshatch {crosshatch} --page A4 --pen 0.3mm");
        figure(&said(&desk, &format!("{words} -o a.svg")), " min\n")
    });
    assert!(hatched < 20.0 && 3.0 * contours < hatched, "{hatched}, {contours}");
}

#[test]
fn a_hedcut_for_a_newspaper_has_no_mark_under_fifteen_hundredths_of_a_millimetre() {
    let shapes = layers(&desk().svg(&format!("{SITTER} --cut stipple --height 35mm"))).remove(0).1;
    // A hole runs the other way round.
    let twice_area = |shape: &[[f64; 2]]| {
        let edges = shape.iter().zip(shape.iter().cycle().skip(1));
        edges.map(|(a, b)| a[0] * b[1] - a[1] * b[0]).sum::<f64>()
    };
    let turning = shapes.iter().map(|shape| twice_area(shape)).sum::<f64>().signum();
    // Shapes that share a corner are one mark.
    let is_alone = |shape: &Vec<[f64; 2]>| {
        let sharing = shapes.iter().filter(|other| other.iter().any(|at| shape.contains(at)));
        sharing.count() == 1
    };
    // The picture's edge may cut a line anywhere.
    let [left, top, right, bottom] = bounds(&shapes);
    let is_whole = |shape: &Vec<[f64; 2]>| {
        shape.iter().all(|[x, y]| ![left, right].contains(x) && ![top, bottom].contains(y))
    };
    let marks = shapes
        .iter()
        .filter(|shape| turning * twice_area(shape) > 0.0 && is_alone(shape) && is_whole(shape));
    let sizes: Vec<_> = marks
        .map(|mark| bounds(std::slice::from_ref(mark)))
        .map(|[left, top, right, bottom]| (right - left).max(bottom - top))
        .collect();
    assert!(sizes.len() > 250, "{}", sizes.len());
    let smallest = sizes.into_iter().fold(f64::MAX, f64::min);
    assert!(smallest > 0.15, "{smallest}");
}

#[test]
fn each_cut_is_the_same_picture_as_an_svg_and_as_a_png() {
    let desk = desk();
    for cut in ["stipple", "woodcut", "line"] {
        let words = format!("{SITTER} --cut {cut} --width 300");
        let [_, mean_gap] = tone_gap(&rendered(&desk.svg(&words), 4.0, 2), &desk.ink(&words), 3);
        assert!(mean_gap < 0.01, "{cut}: {mean_gap}");
    }
}

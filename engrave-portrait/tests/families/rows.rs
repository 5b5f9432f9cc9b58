use engrave_hatch::*;
use engrave_portrait::*;
use image::{Rgba, RgbaImage};

use crate::support::*;

#[test]
fn a_ramp_gets_the_ink_aimed_at() {
    for (scale, down) in [(1.0, false), (2.0, false), (1.0, true), (2.0, true)] {
        let error = ramp_error(ROWS, scale, down, rows_aim);
        assert!(error < 0.01, "at ratio {scale}: {error}");
    }
}

#[test]
fn a_ramp_has_no_steps() {
    let portrait = cut(&grey(900, 150, |x, _| x / 900.0), [900.0, 150.0], ROWS);
    for scale in [1.0, 2.0] {
        let ink = inked(&portrait, scale);
        let tone = |x: usize| {
            (0..(30.0 * scale) as usize).map(|y| ink.at(x, y + 60)).sum::<f32>() / (30.0 * scale)
        };
        let step = most((1..ink.width()).map(|x| (tone(x) - tone(x - 1)).abs()));
        assert!(step < 0.006, "at ratio {scale}: {step}");
    }
}

#[test]
fn rows_never_touch_even_where_they_bend() {
    let checks = grey(240, 240, |x, y| ((x / 40.0).floor() + (y / 20.0).floor()) % 2.0);
    for (size, relief) in [(240.0, 1.0), (30.0, 3.0)] {
        let portrait = cut(&checks, [size; 2], ROWS.with_relief(relief));
        for sample in samples(&portrait.families()[0], portrait.size()) {
            assert!(sample.width <= 0.840_01 && sample.gradient.y > 0.15, "{sample:?}");
        }
    }
}

#[test]
fn rows_are_lifted_over_what_is_bright() {
    let portrait =
        cut(&grey(300, 300, |x, _| 0.8 * (x / 150.0).floor()), [300.0; 2], ROWS.with_levels(AS_IS));
    let row = &traced(&portrait.families()[0], portrait.size(), 3.0)[50].points;
    let lift = row[20].at.y - row[row.len() - 20].at.y;
    assert!((lift - 0.8 * 0.9 * 3.0).abs() < 0.06, "{lift}");
}

#[test]
fn rows_are_staggered_by_the_golden_ratio() {
    let portrait = cut(&grey(4, 4, |_, _| 0.5), [60.0; 2], ROWS.with_relief(0.0));
    let strokes = traced(&portrait.families()[0], portrait.size(), 3.0);
    for (row, stroke) in
        strokes[2..20].iter().enumerate().map(|(i, stroke)| (i as f32 + 1.0, stroke))
    {
        let expected = 3.0 * (row + 0.5) + ((0.618 * row).fract() - 0.5) * 3.0 / 12.0;
        assert!(
            (stroke.points[9].at.y - expected).abs() < 0.03,
            "row {row}: {:?}",
            stroke.points[9]
        );
    }
}

#[test]
fn a_dark_shape_has_no_halo() {
    let photo = grey(600, 120, |x, _| if x < 300.0 { 0.05 } else { 0.75 });
    for options in [ROWS, BANKNOTE] {
        let portrait = cut(&photo, [600.0, 120.0], options.with_levels(AS_IS));
        let aim = |x: f32| portrait.aim(Point::new(x, 60.0));
        assert!((306..400).all(|x| aim(x as f32) > 0.88 * aim(580.0)));
    }
}

#[test]
fn local_contrast_deepens_a_brow_on_a_shaded_forehead() {
    let photo = grey(600, 600, |_, y| if (y - 300.0).abs() < 3.0 { 0.3 } else { 0.45 });
    let portrait = cut(&photo, [600.0; 2], ROWS.with_levels(AS_IS));
    assert!(portrait.aim(Point::new(300.0, 300.0)) > rows_aim(0.3) + 0.06);
}

/// Nothing on the left, bare subject in the middle, and clothing on the right.
fn guide() -> RgbaImage {
    RgbaImage::from_fn(30, 10, |x, _| {
        Rgba([255 * u8::from(x >= 10), 0, 255 * u8::from(x >= 20), 255])
    })
}

fn guided(luminance: f32, options: PortraitOptions) -> Portrait {
    let (photo, guide) = (grey(90, 30, |_, _| luminance), guide());
    Portrait::new(
        Photo::new(pixels(&photo)).with_guide(Some(pixels(&guide))),
        &options,
        &screen([270.0, 90.0]),
    )
    .unwrap()
}

#[test]
fn a_guide_bares_the_background_floors_the_subject_and_caps_clothing() {
    let thirds = |luminance| {
        let ink = inked(&guided(luminance, ROWS), 2.0);
        [60, 240, 420].map(|left| mean(&ink, left, 60, 60))
    };
    let ([outside, skin, clothing], [_, highlight, _]) = (thirds(0.0), thirds(1.0));
    assert_eq!(outside, 0.0);
    assert!((skin - 0.84).abs() < 0.01 && (highlight - 0.06 * 0.92).abs() < 0.003);
    assert!((0.6..skin - 0.1).contains(&clothing), "{clothing}");
}

#[test]
fn a_background_is_straight_and_stops_short_of_the_subject() {
    let portrait = guided(0.5, BANKNOTE.with_background(Background::Strength(1.0)));
    let strokes = traced(portrait.families().last().unwrap(), portrait.size(), 3.0);
    assert!(strokes.len() >= 30);
    for stroke in strokes {
        assert!(spread(&stroke.points.iter().map(|point| point.at.y).collect::<Vec<_>>()) < 0.05);
        assert!((85.0..90.5).contains(&most(stroke.points.iter().map(|point| point.at.x))));
    }
}

#[test]
fn paper_fills_the_silhouette_alone() {
    let mut impression = Impression::new(1.0, Colour::BLACK, Colour::WHITE);
    impression.silhouette = true;
    let row = printed(&guided(0.5, ROWS), &impression, [0, 40, 270, 1]);
    assert!(
        row[..85].iter().all(|pixel| pixel[3] == 0)
            && row[95..].iter().all(|pixel| pixel[3] == 255)
    );
}

use engrave_core::{BoxBlur, Plane};
use engrave_hatch::*;
use engrave_portrait::*;
use image::RgbaImage;

use crate::support::*;

/// Photos, and the kinds of picture that strain a relief most.
fn pictures() -> Vec<RgbaImage> {
    let mut pictures =
        ["astronaut", "cat", "coffee", "cutout", "portrait"].map(sample_photo).to_vec();
    pictures.extend([
        grey(300, 300, |x, y| ((x / 60.0).floor() + (y / 45.0).floor()) % 2.0),
        grey(300, 300, |x, y| ((x - 150.0).hypot(y - 150.0) / 25.0).floor() % 2.0),
        grey(300, 300, |x, y| noise(x / 9.0, y / 9.0, 0)),
    ]);
    pictures
}

#[test]
fn a_ramp_gets_the_ink_aimed_at_crosshatch_included() {
    for (scale, down) in [(1.0, false), (2.0, false), (1.0, true), (2.0, true)] {
        let error = ramp_error(BANKNOTE, scale, down, banknote_aim);
        assert!(error < 0.02, "at ratio {scale}: {error}");
    }
}

#[test]
fn photos_get_the_ink_aimed_at_everywhere() {
    for (i, picture) in pictures().iter().enumerate() {
        let portrait = cut(picture, [480.0, 420.0], BANKNOTE);
        let aimed = Plane::from_fn(480, 420, |x, y| {
            portrait.aim(Point::new(x as f32 + 0.5, y as f32 + 0.5))
        });
        for scale in [1, 2] {
            let error =
                farthest(&tones(&inked(&portrait, scale as f32), 30 * scale), &tones(&aimed, 30));

            assert!(error < 0.04, "picture {i} at ratio {scale}: {error}");
        }
    }
}

#[test]
fn spacing_stays_in_bounds_and_neighbours_never_touch() {
    let harsh =
        BANKNOTE.with_relief(3.0).with_angle(Some(-50.0)).with_crosshatch(2.0).with_pitch(5.0);
    for picture in pictures() {
        for options in [BANKNOTE, harsh] {
            let portrait = cut(&picture, [360.0, 330.0], options);
            for lines in portrait.families() {
                for sample in samples(lines, portrait.size()) {
                    let spacing = 1.0 / (sample.gradient.length() * lines.pitch());
                    assert!(
                        (0.6..=1.75).contains(&spacing) && sample.width <= 0.840_01,
                        "{sample:?}"
                    );
                }
            }
        }
    }
}

fn angle(sample: Sample) -> f32 {
    sample.gradient.x.atan2(sample.gradient.y).to_degrees()
}

/// The range of the main lines' directions within a rectangle, in degrees.
fn bend(portrait: &Portrait, [left, top]: [f32; 2], size: [f32; 2]) -> f32 {
    let shifted = |at: Point| portrait.families()[0].sample(at + Point::new(left, top));
    spread(&samples(&shifted, size.into()).map(angle).collect::<Vec<_>>())
}

#[test]
fn lines_bend_over_a_face_unless_relief_is_zero() {
    let face = |relief| {
        bend(
            &cut(&sample_photo("portrait"), [420.0, 480.0], BANKNOTE.with_relief(relief)),
            [160.0, 120.0],
            [110.0, 150.0],
        )
    };
    assert!(
        face(1.0) > 35.0 && face(0.3) < face(1.0) - 10.0 && face(0.0) < 0.01,
        "{} {}",
        face(1.0),
        face(0.3)
    );
}

#[test]
fn lines_are_finer_at_the_eyes_than_on_the_wall() {
    let portrait = cut(&sample_photo("portrait"), [420.0, 480.0], BANKNOTE);
    let spacing = |x, y| 1.0 / portrait.families()[0].sample(Point::new(x, y)).gradient.length();
    assert!(spacing(178.0, 152.0).max(spacing(245.0, 155.0)) < 0.88 * spacing(390.0, 60.0));
}

#[test]
fn alpha_or_a_depth_map_rounds_a_flat_subject() {
    let inside =
        |x: f32, y: f32| (1.0 - ((x - 150.0).hypot(y - 150.0) / 110.0).powi(2)).max(0.0).sqrt();
    let (flat, dome) = (grey(300, 300, |_, _| 0.5), grey(300, 300, inside));
    let mut disc = flat.clone();
    disc.pixels_mut()
        .zip(dome.pixels())
        .for_each(|(pixel, depth)| pixel[3] = 255 * u8::from(depth[0] > 0));
    let across = |photo| {
        bend(
            &Portrait::new(photo, &BANKNOTE, &screen([300.0; 2])).unwrap(),
            [50.0, 149.0],
            [200.0, 2.0],
        )
    };
    assert!(across(Photo::new(pixels(&flat))) < 0.1);
    assert!(across(Photo::new(pixels(&disc))) > 25.0);
    assert!(across(Photo::new(pixels(&flat)).with_depth(Some(pixels(&dome)))) > 25.0);

    let cat = image::imageops::crop_imm(&sample_photo("cat"), 0, 0, 300, 300).to_image();
    let guessed = across(Photo::new(pixels(&cat)));
    assert!(across(Photo::new(pixels(&cat)).with_depth(Some(pixels(&flat)))) < 0.5 * guessed);
}

fn flat(luminance: f32, options: PortraitOptions) -> Portrait {
    cut(&grey(1, 1, |_, _| luminance), [120.0; 2], options)
}

#[test]
fn crosshatch_comes_only_in_shade_at_its_own_angle_and_pitch() {
    let middle = |luminance, family: usize| {
        flat(luminance, BANKNOTE).families()[family].sample(Point::new(60.0, 60.0))
    };
    assert_eq!(middle(0.45, 1).width, 0.0);
    let (first, second) = (middle(0.0, 0), middle(0.0, 1));
    assert!((first.width - (0.45 + 0.6 * (0.88 - 0.45))).abs() < 1e-3);
    assert!((1.0 - (1.0 - first.width) * (1.0 - second.width) - 0.88).abs() < 1e-3);
    assert!((angle(first) - 14.0).abs() < 0.01 && (angle(second) - 72.0).abs() < 0.01);
    assert!((first.gradient.length() / second.gradient.length() - 1.12).abs() < 1e-3);
    assert_eq!(flat(0.0, BANKNOTE.with_crosshatch(0.0)).families().len(), 1);
}

#[test]
fn highlights_break_into_lozenges_and_middle_tones_run_on() {
    let longest = |luminance| {
        let strokes =
            traced(&flat(luminance, BANKNOTE).families()[0], Point::new(120.0, 120.0), 3.0);
        most(strokes.iter().map(|stroke| {
            (stroke.points[stroke.points.len() - 1].at - stroke.points[0].at).length()
        }))
    };
    assert!(banknote_aim(0.875) < 0.13 && longest(0.875) < 7.0, "{}", longest(0.875));
    assert!(longest(0.7) > 120.0);
}

#[test]
fn a_photos_lines_are_long_continuous_ribbons() {
    let portrait = cut(&sample_photo("coffee"), [600.0, 400.0], BANKNOTE);
    for (lines, long) in portrait.families().iter().zip([200.0, 60.0]) {
        let lengths = traced(lines, portrait.size(), lines.pitch()).into_iter().map(|s| {
            s.points.windows(2).map(|pair| (pair[1].at - pair[0].at).length()).sum::<f32>()
        });
        let (short, long): (Vec<f32>, Vec<f32>) = lengths.partition(|length| *length < long);
        let (short, long) = (short.iter().sum::<f32>(), long.iter().sum::<f32>());
        assert!(long > short, "{long} against {short}");
    }
}

#[test]
fn a_callers_phase_carries_the_same_tone() {
    let photo = sample_photo("cat");
    let options = BANKNOTE.with_crosshatch(0.0);
    let waves =
        cut(&photo, [300.0; 2], options).with_phase(|at| (at.y + 4.0 * (at.x / 12.0).sin()) / 3.0);
    let stroke = &traced(&waves.families()[0], waves.size(), 3.0)[50];
    assert!(
        spread(
            &stroke.points.iter().map(|p| p.at.y + 4.0 * (p.at.x / 12.0).sin()).collect::<Vec<_>>()
        ) < 1.0
    );
    let tone = |portrait: &Portrait| {
        let mut ink = inked(portrait, 2.0);
        BoxBlur::new(4).apply(ink.view_mut());
        tones(&ink, 60)
    };
    assert!(farthest(&tone(&waves), &tone(&cut(&photo, [300.0; 2], options))) < 0.02);
}

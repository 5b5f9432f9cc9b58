use std::f32::consts::TAU;

use engrave_hatch::*;
use engrave_plot::{Page, Svg};
use engrave_portrait::*;
use image::{Rgba, RgbaImage};

use crate::support::*;

const BOTH: [PortraitOptions; 2] = [ROWS, BANKNOTE];

#[test]
fn the_colour_under_transparency_never_shows_and_leaves_no_fringe() {
    let disc = |hidden: u8| {
        RgbaImage::from_fn(400, 400, |x, y| {
            match (x as f32 - 199.5).hypot(y as f32 - 199.5) < 140.0 {
                true => Rgba([70, 70, 70, 255]),
                false => Rgba([hidden, hidden, hidden, 0]),
            }
        })
    };
    for options in BOTH {
        let portrait = cut(&disc(0), [300.0; 2], options);
        let ink = inked(&portrait, 1.0);
        assert!(ink == inked(&cut(&disc(255), [300.0; 2], options), 1.0));
        let middle = portrait.aim(Point::new(150.0, 150.0));
        for (x, y) in (0..300 * 300).map(|i| (i % 300, i / 300)) {
            let at = Point::new(x as f32 + 0.5, y as f32 + 0.5);
            let radius = (at - Point::new(150.0, 150.0)).length();
            assert!(radius < 107.0 || ink.at(x, y) == 0.0);
            assert!(radius > 103.0 || (portrait.aim(at) - middle).abs() < 0.02, "{at:?}");
        }
    }
}

#[test]
fn a_dark_or_hazy_photo_reads_like_a_good_one() {
    let good = sample_photo("portrait");
    for (gain, lift) in [(0.15, 0.0), (0.25, 160.0)] {
        let mut poor = good.clone();
        poor.pixels_mut().for_each(|pixel| {
            (0..3).for_each(|i| pixel[i] = (f32::from(pixel[i]) * gain + lift).round() as u8);
        });
        for options in BOTH {
            let tone = |photo| tones(&inked(&cut(photo, [280.0, 320.0], options), 1.0), 30);
            assert!(farthest(&tone(&good), &tone(&poor)) < 0.03);
        }
    }
}

#[test]
fn flat_pictures_are_even_and_their_noise_is_not_amplified() {
    for (options, aim) in [(ROWS, rows_aim as fn(f32) -> f32), (BANKNOTE, banknote_aim)] {
        for luminance in [0.0, 0.5, 1.0] {
            let photo =
                grey(240, 240, |x, y| luminance + 0.02 * (noise(x / 8.0, y / 8.0, 0) - 0.5));
            let tones = tones(&inked(&cut(&photo, [240.0; 2], options), 2.0), 60);
            assert!(farthest(&tones, &[aim(luminance); 64]) < 0.02, "{luminance}: {tones:?}");
        }
    }
}

#[test]
fn odd_sizes_give_a_valid_picture() {
    for (width, height) in [(1, 1), (5000, 2), (2, 5000), (40, 7)] {
        let photo = grey(width, height, |x, y| 0.3 + 0.1 * noise(x, y, 0));
        for size in [[90.0, 90.0], [800.0, 1.0], [1.0, 800.0], [0.01, 0.01], [2.0, 3.0]] {
            for options in [ROWS, BANKNOTE, BANKNOTE.with_fit(Fit::Contain).with_vignette(1.0)] {
                let portrait = cut(&photo, size, options);
                assert!((0.0..=0.881).contains(&portrait.aim(Point::new(0.5, 0.5))));
                let mut svg = Svg::new(String::new(), Page::new(size, portrait.grid())).unwrap();
                portrait.trace(&mut svg).unwrap();
                let has_ink = svg.finish().unwrap().contains("<path");
                assert!(
                    has_ink || size[0].min(size[1]) < 2.0 || options.vignette > 0.0,
                    "{width} × {height} on {size:?}"
                );
            }
        }
    }
}

#[test]
fn the_photos_resolution_does_not_change_the_lines() {
    let scene = |side: u32| {
        grey(side, side, move |x, y| {
            0.5 + 0.4 * (x / side as f32 * 9.0).sin() * (y / side as f32 * 7.0).cos()
        })
    };
    for options in BOTH {
        let (small, large) =
            (cut(&scene(100), [400.0; 2], options), cut(&scene(1000), [400.0; 2], options));
        for (a, b) in samples(&small.families()[0], small.size())
            .zip(samples(&large.families()[0], large.size()))
        {
            assert!((a.phase - b.phase).abs() < 0.1, "{a:?} {b:?}");
        }
        assert!(farthest(&tones(&inked(&small, 1.0), 30), &tones(&inked(&large, 1.0), 30)) < 0.01);
    }
}

/// The range of tones, each over three pitches, beyond what a flat grey has.
fn moire(photo: &RgbaImage, options: PortraitOptions, keep: impl Fn(f32, f32) -> bool) -> f32 {
    let mut ink = inked(&cut(photo, [300.0; 2], options.with_levels(AS_IS)), 2.0);
    engrave_core::BoxBlur::new(5).apply(ink.view_mut());
    let places = (0..240 * 240)
        .map(|i| (30 + i % 240, 30 + i / 240))
        .filter(|&(x, y)| keep(x as f32, y as f32));
    spread(&places.map(|(x, y)| ink.at(2 * x, 2 * y)).collect::<Vec<_>>())
}

#[test]
fn stripes_finer_than_the_pitch_leave_no_moire() {
    for options in BOTH {
        for degrees in [0f32, 14.0, 45.0, 72.0, 90.0] {
            for period in [1.1, 1.45, 2.0, 2.6, 2.9, 3.1] {
                let (sine, cosine) = degrees.to_radians().sin_cos();
                let shirt = grey(1200, 1200, |x, y| {
                    0.5 + 0.5 * (TAU * (x * sine + y * cosine) / 4.0 / period).sin()
                });
                let range = moire(&shirt, options, |_, _| true);
                assert!(range < 0.03, "{:?}, {degrees}°, period {period}: {range}", options.cut);
            }
        }
    }
}

#[test]
fn a_zone_plate_is_even_where_it_is_finer_than_the_pitch() {
    // The period at r page pixels from the corner is 300 / r.
    let plate = grey(1500, 1500, |x, y| 0.5 + 0.5 * (TAU * (x * x + y * y) / 25.0 / 600.0).cos());
    for options in BOTH {
        let range = moire(&plate, options, |x, y| x.hypot(y) > 120.0);
        assert!(range < 0.03, "{range}");
    }
}

#[test]
fn a_guide_of_another_shape_is_an_error_that_names_both_sizes() {
    let photo = grey(840, 960, |_, _| 0.5);
    let with_guide = |width, height| {
        let guide = grey(width, height, |_, _| 1.0);
        Portrait::new(
            Photo::new(pixels(&photo)).with_guide(Some(pixels(&guide))),
            &ROWS,
            &screen([50.0; 2]),
        )
        .err()
    };
    assert_eq!((with_guide(280, 320), with_guide(44, 50)), (None, None));
    let message = with_guide(320, 320).unwrap().to_string();
    assert!(message.contains("320 × 320") && message.contains("840 × 960"), "{message}");
}

#[test]
fn a_page_past_the_limits_is_refused() {
    let photo = grey(2, 2, |_, _| 0.5);
    let error = |size, options| {
        Portrait::new(Photo::new(pixels(&photo)), &options, &screen(size)).unwrap_err()
    };
    for side in [0.0, -1.0, f32::NAN, f32::INFINITY, 2e6] {
        assert_eq!(error([side, 9.0], ROWS), PortraitError::Size);
    }
    assert_eq!(error([8000.0; 2], ROWS.with_pitch(0.5)), PortraitError::TooFine);
    assert!(error([9.0; 2], ROWS.with_pitch(f32::NAN)).to_string().starts_with("pitch must be"));
}

#[test]
fn light_ink_swells_with_the_light() {
    let ramp = grey(300, 60, |x, _| x / 300.0);
    for options in BOTH {
        let portrait =
            Portrait::new(Photo::new(pixels(&ramp)), &options, &dark_screen([300.0, 60.0]))
                .unwrap();
        let tones = tones(&inked(&portrait, 2.0), 120);
        assert!(tones.is_sorted() && tones[0] < 0.1 && tones[4] > 0.7, "{tones:?}");
    }
}

/// This knows nothing of the recipe. It is what a viewer sees from across the room.
#[test]
fn an_engraving_is_as_dark_as_its_photo_place_by_place() {
    for name in ["astronaut", "cat", "coffee", "portrait"] {
        let photo = image::imageops::thumbnail(&sample_photo(name), 420, 420);
        let shade = Plane::from_fn(420, 420, |x, y| {
            let [red, green, blue, _] = photo[(x as u32, y as u32)].0.map(f32::from);
            1.0 - (0.2126 * red + 0.7152 * green + 0.0722 * blue) / 255.0
        });
        let shades = tones(&shade, 30);
        for options in BOTH {
            let inks = tones(&inked(&cut(&photo, [420.0; 2], options.with_levels(AS_IS)), 2.0), 60);
            let pairs = || shades.iter().zip(&inks);
            // Lines leave gaps in black, and are cut lighter than the photo to allow for ink's spread.
            assert!(pairs().all(|(shade, ink)| (-0.02..0.22).contains(&(shade - ink))), "{name}");
            for (shade, ink) in pairs() {
                assert!(
                    pairs().all(|(lighter, less)| shade - lighter < 0.15 || ink > less),
                    "{name}"
                );
            }
        }
    }
}

#[test]
fn levels_set_where_the_paper_is_bare() {
    let paper = grey(90, 90, |x, y| 0.8 + 0.03 * noise(x, y, 0));
    for options in BOTH {
        let ink = |levels| {
            most(tones(&inked(&cut(&paper, [90.0; 2], options.with_levels(levels)), 1.0), 30))
        };
        assert!(ink(AS_IS) > 0.08 && ink(Some(Levels::new(0.0, 0.8))) == 0.0);
    }
}

#[test]
fn a_plain_matte_marks_the_subject_and_no_clothing() {
    let (photo, matte) = (grey(9, 9, |_, _| 0.0), grey(90, 90, |x, _| (x / 45.0).floor()));
    let guided = Photo::new(pixels(&photo)).with_guide(Some(pixels(&matte)));
    let ink = inked(&Portrait::new(guided, &ROWS, &screen([90.0; 2])).unwrap(), 2.0);
    assert!(mean(&ink, 0, 0, 60) == 0.0 && (mean(&ink, 120, 60, 60) - 0.84).abs() < 0.01);
}

#[test]
fn a_cut_out_has_a_ruled_ground_if_it_is_asked_for_and_keeps_its_highlights() {
    let half =
        RgbaImage::from_fn(90, 90, |x, _| Rgba([255, 255, 255, if x < 45 { 0 } else { 255 }]));
    let [none, some, full] = [0.0, 0.5, 1.0].map(|background| {
        inked(
            &cut(&half, [90.0; 2], BANKNOTE.with_background(Background::Strength(background))),
            2.0,
        )
    });
    let ground = |ink| mean(ink, 0, 60, 60);
    assert!(
        ground(&none) == 0.0
            && ground(&some) > 0.1
            && (ground(&full) - 2.0 * ground(&some)).abs() < 0.01
    );
    assert!(
        mean(&none, 120, 60, 60) > 0.04 && mean(&none, 120, 60, 60) == mean(&full, 120, 60, 60)
    );
}

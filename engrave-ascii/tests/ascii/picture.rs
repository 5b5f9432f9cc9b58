use std::collections::BTreeSet;
use std::f32::consts::TAU;

use engrave_ascii::{Ascii, AsciiError, AsciiOptions, FaceChoice, Grid, Page, Ramp};
use engrave_core::options::Options;
use engrave_core::{Format, Pixels};
use proptest::prelude::*;

use crate::support::*;

const USUAL: AsciiOptions = AsciiOptions::DEFAULT;

fn characters(ascii: &Ascii) -> String {
    ascii.to_string().replace('\n', "").chars().collect::<BTreeSet<_>>().into_iter().collect()
}

fn disc(x: f32, y: f32) -> f32 {
    f32::from((x - 0.5).hypot(y - 0.5) < 0.45)
}

/// The mean ink in a box, given in fractions of the picture.
fn ink_in(ascii: &Ascii, [left, top, right, bottom]: [f32; 4]) -> f32 {
    let Grid { columns, rows, .. } = *ascii.grid();
    let inks: Vec<f32> = cells(ascii)
        .filter(|(x, _)| (left..right).contains(&((*x as f32 + 0.5) / columns as f32)))
        .filter(|(_, y)| (top..bottom).contains(&((*y as f32 + 0.5) / rows as f32)))
        .map(|(x, y)| ascii.ink(x, y).unwrap())
        .collect();
    inks.iter().sum::<f32>() / inks.len() as f32
}

#[test]
fn cells_are_four_and_three_quarter_pixels_wide_and_the_photo_covers_them() {
    let grid = Grid::new([200, 100], Page::LIGHT.with_size([399.0, 403.75]), &USUAL).unwrap();
    assert_eq!((grid.columns, grid.rows), (84, 50));
    assert!(
        (grid.window.size[0] - 98.82).abs() < 0.01 && (grid.window.origin[0] - 50.59).abs() < 0.01
    );
}

#[test]
fn the_theme_turns_the_ramp_round() {
    let wedge = |page, ramp| {
        let ascii = write([440, 10], page, columns(44).with_ramp(ramp), |x, _| [x, 1.0]);
        let mut row: Vec<_> = ascii.to_string().chars().collect();
        row.dedup();
        String::from_iter(row)
    };
    assert_eq!(wedge(Page::DARK, Ramp::DEFAULT), format!("{RAMP}\n"));
    assert_eq!(wedge(Page::LIGHT, Ramp::DEFAULT), "@%#x+*;:-.\n");
    assert_eq!(wedge(Page::DARK, Ramp::new("░▒▓█").unwrap()), "░▒▓█\n");
}

#[test]
fn a_circle_is_round_at_any_number_of_columns() {
    for count in [20, 33, 84, 157, 300] {
        let ascii = write([400, 400], Page::LIGHT, columns(count), |x, y| [0.0, disc(x, y)]);
        let inked: Vec<_> = cells(&ascii).filter(|(x, y)| ascii.ink(*x, *y).is_some()).collect();
        let across = inked.iter().map(|cell| cell.0).collect::<BTreeSet<_>>().len() as f32;
        let down = inked.iter().map(|cell| cell.1).collect::<BTreeSet<_>>().len() as f32 * 1.7;
        assert!(
            (across - down).abs() < 2.0 && (across - 0.9 * count as f32).abs() < 2.0,
            "{across} × {down}"
        );
    }
}

#[test]
fn the_colour_under_transparency_never_counts() {
    for page in [Page::LIGHT, Page::DARK] {
        let hiding = |hidden: f32| {
            write([300, 300], page, USUAL, |x, y| {
                [if disc(x, y) > 0.0 { 0.15 } else { hidden }, disc(x, y)]
            })
        };
        let ascii = hiding(0.0);
        assert_eq!(ascii, hiding(1.0));
        for (x, y) in cells(&ascii) {
            let out = ((x as f32 + 0.5) / 84.0 - 0.5).hypot((y as f32 + 0.5) / 49.0 - 0.5);
            assert!((out - 0.45).abs() < 0.01 || ascii.ink(x, y).is_some() == (out < 0.45));
        }
    }
}

#[test]
fn flat_pictures_are_even_even_with_a_face_given() {
    for face in [FaceChoice::Auto, FaceChoice::Within([0.2, 0.2, 0.6, 0.6])] {
        for (grey, expected) in [(0.0, "@"), (1.0, ""), (0.5, "*")] {
            let noisy = |x: f32, y: f32| [grey + 0.004 * (x * 31.0).sin() * (y * 23.0).cos(), 1.0];
            assert_eq!(
                characters(&write([99, 99], Page::LIGHT, USUAL.with_face(face), noisy)),
                expected
            );
        }
    }
}

#[test]
fn dark_and_hazy_photos_use_the_whole_ramp() {
    for (low, high) in [(0.0, 0.15), (0.6, 0.8)] {
        let ascii = write([200, 200], Page::DARK, USUAL, |x, _| [low + (high - low) * x, 1.0]);
        assert_eq!(characters(&ascii).len(), RAMP.len());
    }
}

#[test]
fn stripes_finer_than_a_cell_make_no_moire() {
    for stripes in [80.0, 90.0, 170.0, 330.0, 345.0] {
        let shirt = |x: f32, _| [0.5 + 0.5 * (TAU * stripes * x).sin(), 1.0];
        let ascii = write([2000, 200], Page::LIGHT, USUAL, shirt);
        let inks = (4..80).map(|x| ascii.ink(x, 2).unwrap());
        let spread = inks.clone().fold(0.0, f32::max) - inks.fold(1.0, f32::min);
        assert!(spread < 1.0 / 11.0, "{stripes} stripes: {spread}");
    }
}

#[test]
fn a_photo_gives_the_same_picture_at_any_resolution() {
    let blobs = |x: f32, y: f32| [0.5 + 0.5 * (9.0 * x).sin() * (7.0 * y).cos(), 1.0];
    let [small, large] = [100, 1000].map(|side| write([side; 2], Page::LIGHT, USUAL, blobs));
    assert!(
        cells(&small)
            .all(|(x, y)| (small.ink(x, y).unwrap() - large.ink(x, y).unwrap()).abs() < 0.04)
    );
}

#[test]
fn an_edge_gets_extra_ink_where_its_mean_tone_would_hide_it() {
    // A black line beside a white one, in the middle of column 42, averages to the ground's grey.
    let ground = |x: f32, y: f32| match (x * 336.0) as usize {
        _ if y < 0.1 => [f32::from(x < 0.5), 1.0],
        168 | 169 => [0.0, 1.0],
        170 | 171 => [1.0, 1.0],
        _ => [0.5, 1.0],
    };
    let ascii = write([336, 336], Page::LIGHT, USUAL, ground);
    assert!(ascii.ink(42, 30).unwrap() > ascii.ink(20, 30).unwrap() + 0.1);
}

#[test]
fn a_pale_face_among_dark_things_is_spread_over_the_whole_ramp() {
    let head = |x: f32, y: f32| {
        let skin = 0.85 + 0.1 * (30.0 * x).sin() * (20.0 * y).cos();
        [if disc(x, y) > 0.0 { skin } else { 0.0 }, 1.0]
    };
    let used = |face| {
        let ascii = write([300, 300], Page::LIGHT, USUAL.with_face(face), head);
        let middle = cells(&ascii).filter(|(x, y)| (30..54).contains(x) && (17..32).contains(y));
        middle
            .map(|(x, y)| ascii.ramp().character(ascii.ink(x, y).unwrap()))
            .collect::<BTreeSet<_>>()
            .len()
    };
    assert_eq!(used(FaceChoice::Within([0.25, 0.25, 0.5, 0.5])), RAMP.len());
    assert!(used(FaceChoice::None) <= 6);
}

#[test]
fn the_cut_out_has_its_eyes_found_and_drawn_in_both_themes() {
    // Read off the photo, as fractions of it.
    let (eyes, cheeks) = (
        [[0.39, 0.30, 0.45, 0.33], [0.55, 0.31, 0.61, 0.335]],
        [[0.38, 0.35, 0.44, 0.39], [0.57, 0.36, 0.62, 0.39]],
    );
    for (page, sign) in [(Page::LIGHT, 1.0), (Page::DARK, -1.0)] {
        let ascii = photo("portrait-cutout.webp", page, USUAL);
        let ([x, y], [width, height]) = (ascii.eyes(), ascii.grid().extent());
        assert!((x / width - 0.5).abs() < 0.03 && (y / height - 0.32).abs() < 0.03, "{x}, {y}");
        for (eye, cheek) in eyes.into_iter().zip(cheeks) {
            assert!(sign * (ink_in(&ascii, eye) - ink_in(&ascii, cheek)) > 0.35);
        }
    }
}

#[test]
fn a_head_is_found_off_centre_and_a_thing_has_none() {
    let bust = |x: f32, y: f32| {
        let head = ((x - 0.3) / 0.12).hypot((y - 0.35) / 0.17) < 1.0;
        let neck = (x - 0.3).abs() < 0.06 && y > 0.4;
        [0.5, f32::from(head || neck || (x < 0.6 && y > 0.6))]
    };
    let [x, y] = write([300, 300], Page::LIGHT, USUAL, bust).eyes();
    assert!((x / 84.0 - 0.3).abs() < 0.02 && (y / 83.3 - 0.35).abs() < 0.03, "{x}, {y}");
    assert_eq!(write([99, 99], Page::LIGHT, USUAL, |x, y| [0.5, disc(x, y)]).face(), None);
    assert_eq!(photo("coffee.jpg", Page::LIGHT, USUAL).face(), None);
}

#[test]
fn given_eyes_are_fractions_of_the_photo_and_place_the_face() {
    let options = USUAL.with_eyes(Some([0.375, 0.25]));
    let ascii = write([200, 100], Page::LIGHT.with_size([399.0; 2]), options, |x, _| [x, 1.0]);
    assert!((ascii.eyes()[0] - 21.0).abs() < 0.01 && (ascii.eyes()[1] - 0.25 * 83.3).abs() < 0.01);
    assert!(ascii.face().unwrap().reach(ascii.eyes()) < 0.5);
}

#[test]
fn a_bad_ramp_is_refused_by_its_character() {
    let refusals = [
        ("", "empty"),
        (" .日#", "日 (U+65E5)"),
        ("😀", "😀 (U+1F600)"),
        ("e\u{301}", "but (U+0301)"),
        ("\x1b", "but (U+001B)"),
        (".\u{2028}", "(U+2028)"),
        ("aא", "right to left"),
        (&"x".repeat(97), "96"),
    ];
    for (text, part) in refusals {
        let message = Ramp::new(text).unwrap_err().to_string();
        assert!(message.contains(part), "{message}");
    }
}

#[test]
fn the_table_agrees_with_the_defaults_and_refuses_what_is_out_of_range() {
    let mut options = columns(9).with_ramp(Ramp::new("ab").unwrap());
    AsciiOptions::TABLE.iter().for_each(|spec| options.set(spec.name, spec.default).unwrap());
    assert_eq!(options, USUAL);
    for (name, text) in [
        ("columns", "0"),
        ("columns", "1001"),
        ("columns", "2.5"),
        ("cell", "0"),
        ("face", "0,0,0,0"),
        ("eyes", "2,0"),
    ] {
        assert!(options.set(name, text).unwrap_err().to_string().starts_with(name));
    }
    assert_eq!(Grid::new([2, 5000], Page::LIGHT, &columns(84)), Err(AsciiError::TooManyCells));
    assert_eq!(
        Grid::new([9, 9], Page::LIGHT.with_size([f32::NAN, 1.0]), &USUAL),
        Err(AsciiError::Size)
    );
}

#[test]
fn slivers_and_single_pixels_make_pictures() {
    for (size, expected) in [([1, 1], (84, 49)), ([5000, 2], (84, 1)), ([2, 5000], (1, 1471))] {
        let ascii = write(size, Page::LIGHT, USUAL, |_, _| [0.0, 1.0]);
        assert_eq!(
            ((ascii.grid().columns, ascii.grid().rows), characters(&ascii)),
            (expected, "@".into())
        );
    }
}

proptest! {
    #![proptest_config(ProptestConfig {
        cases: 64,
        rng_seed: proptest::test_runner::RngSeed::Fixed(1),
        failure_persistence: None,
        ..ProptestConfig::default()
    })]

    #[test]
    fn any_pixels_give_whole_rows_of_the_ramp(
        bytes in prop::collection::vec(any::<u8>(), 576),
        (width, height, count) in (1..=12usize, 1..=12usize, 1..40usize),
        eyes in prop::option::of([0f32..=1.0, 0f32..=1.0]),
    ) {
        let photo = Pixels::new(&bytes, width, height, Format::Rgba).unwrap();
        let ascii = Ascii::new(photo, Page::DARK, &columns(count).with_eyes(eyes)).unwrap();
        let text = ascii.to_string();
        prop_assert_eq!(text.lines().count(), ascii.grid().rows);
        prop_assert!(text.lines().all(|line| line.len() <= count && line.chars().all(|c| RAMP.contains(c))));
    }
}

#[test]
fn a_hairline_circle_on_a_large_white_sheet_is_a_circle() {
    let radius = |x: f32, y: f32| (4000.0 * (x - 0.5)).hypot(3000.0 * (y - 0.5));
    let ascii = write([4000, 3000], Page::LIGHT, USUAL, |x, y| {
        [f32::from((radius(x, y) - 1000.0).abs() > 1.0), 1.0]
    });
    let Grid { columns, rows, .. } = *ascii.grid();
    for (x, y) in cells(&ascii) {
        let off = (radius((x as f32 + 0.5) / columns as f32, (y as f32 + 0.5) / rows as f32)
            - 1000.0)
            .abs();
        let is_blank = ascii.ramp().character(ascii.ink(x, y).unwrap()) == ' ';
        assert!(if is_blank { off > 20.0 } else { off < 120.0 }, "{x}, {y}");
    }
}

#[test]
fn a_crop_is_written_as_that_part_of_the_photo_would_be() {
    let shade = |x: f32, y: f32| [0.5 + 0.5 * (9.0 * x).sin() * (7.0 * y).cos(), 1.0];
    let options = columns(20).with_face(FaceChoice::None);
    let cropped = write([400, 200], Page::LIGHT, options.with_crop([0.5, 0.25, 0.25, 0.5]), shade);
    let part =
        write([100, 100], Page::LIGHT, options, |x, y| shade(0.5 + 0.25 * x, 0.25 + 0.5 * y));
    assert_eq!(cropped.grid().rows, part.grid().rows);
    for (x, y) in cells(&part) {
        assert!((cropped.ink(x, y).unwrap() - part.ink(x, y).unwrap()).abs() < 0.05, "{x}, {y}");
    }
}

use engrave_hatch::*;
use engrave_portrait::*;

use crate::support::*;

fn set(name: &str, text: &str) -> Result<PortraitOptions, String> {
    let mut options = PortraitOptions::DEFAULT;
    options.set(name, text).map(|()| options).map_err(|error| error.to_string())
}

#[test]
fn the_defaults_in_the_table_are_the_defaults() {
    for spec in PortraitOptions::TABLE {
        assert_eq!(set(spec.name, spec.default), Ok(PortraitOptions::DEFAULT), "{}", spec.name);
    }
}

#[test]
fn a_bad_value_is_an_error_that_names_the_option() {
    for spec in PortraitOptions::TABLE {
        for text in ["NaN", "-999", "1e9", "<script>", "1 2 3"] {
            assert_eq!(
                set(spec.name, text),
                Err(format!("{} must be {}", spec.name, spec.accepts))
            );
        }
    }
    assert!(
        set("levels", "0.9,0.1").is_err()
            && set("crop", "0.5,0,0.6,1").is_err()
            && set("colour", "red").is_err()
    );
}

#[test]
fn values_may_be_written_as_in_css() {
    assert_eq!(set("cut", " Rows "), Ok(ROWS));
    assert_eq!(set("pitch", "0.0625in"), Ok(BANKNOTE.with_pitch(6.0)));
    assert_eq!(set("angle", "-30deg"), Ok(BANKNOTE.with_angle(Some(-30.0))));
    assert_eq!(set("contrast", "150%"), Ok(BANKNOTE.with_contrast(1.5)));
    assert_eq!(set("vignette", ""), Ok(BANKNOTE.with_vignette(0.3)));
    for (text, position) in [
        ("top", [0.5, 0.0]),
        ("bottom left", [0.0, 1.0]),
        ("right 25%", [1.0, 0.25]),
        ("0.1,0.2", [0.1, 0.2]),
    ] {
        assert_eq!(set("position", text), Ok(BANKNOTE.with_position(position)), "{text}");
    }
    assert!(set("position", "left right").is_err());
}

/// The ink aimed at in each third of a square page, for a photo three times as wide as it is tall
/// whose thirds are black, grey and white.
fn thirds(options: PortraitOptions, y: f32) -> [f32; 3] {
    let photo = grey(900, 300, |x, _| (x / 300.0).floor() / 2.0);
    let portrait = cut(&photo, [300.0; 2], options.with_levels(AS_IS));
    [50.0, 150.0, 250.0].map(|x| portrait.aim(Point::new(x, y)))
}

#[test]
fn fit_position_and_crop_frame_the_photo() {
    let [black, middle, white] = [0.0, 0.5, 1.0].map(rows_aim);
    let contain = ROWS.with_fit(Fit::Contain);
    for (options, y, expected) in [
        (ROWS, 150.0, [middle; 3]),
        (ROWS.with_position([0.0, 0.5]), 150.0, [black; 3]),
        (ROWS.with_crop([2.0 / 3.0, 0.0, 1.0 / 3.0, 1.0]), 150.0, [white; 3]),
        (contain, 102.0, [black, middle, white]),
        (contain, 98.0, [0.0; 3]),
        (contain.with_position([0.5, 1.0]), 198.0, [0.0; 3]),
        (contain.with_position([0.5, 1.0]), 298.0, [black, middle, white]),
    ] {
        assert!(farthest(&thirds(options, y), &expected) < 0.005, "{options:?}");
    }
}

#[test]
fn a_vignette_tapers_lines_out_in_an_oval() {
    let portrait = cut(&grey(1, 1, |_, _| 0.3), [400.0, 200.0], ROWS.with_vignette(0.4));
    for direction in [Point::new(200.0, 0.0), Point::new(0.0, -100.0), Point::new(-141.4, 70.7)] {
        let [inner, tapering, outer] =
            [0.55, 0.85, 1.0].map(|r| portrait.aim(Point::new(200.0, 100.0) + direction * r));
        assert!(
            (inner - rows_aim(0.3)).abs() < 0.005
                && (0.2..0.8).contains(&(tapering / inner))
                && outer == 0.0
        );
    }
}

#[test]
fn contrast_spreads_tones_and_brightness_lifts_them() {
    let aim = |options: PortraitOptions| {
        [0.2, 0.7]
            .map(|luminance| cut(&grey(1, 1, |_, _| luminance), [9.0; 2], options).aim(Point::ZERO))
    };
    let (plain, hard, bright) =
        (aim(ROWS), aim(ROWS.with_contrast(1.4)), aim(ROWS.with_brightness(1.4)));
    assert!(hard[0] > plain[0] + 0.05 && hard[1] < plain[1] - 0.05);
    assert!(bright[0] < plain[0] - 0.05 && bright[1] < plain[1] - 0.05);
}

#[test]
fn a_portrait_is_cloned_with_its_own_phase() {
    let portrait =
        cut(&grey(9, 9, |x, _| x / 9.0), [60.0, 60.0], ROWS).with_phase(|at| at.length() / 4.0);
    assert_eq!(inked(&portrait.clone(), 1.0), inked(&portrait, 1.0));
}

#[test]
fn options_are_read_back_from_their_text() {
    let mut options = ROWS
        .with_pitch(1.0 / 3.0)
        .with_angle(Some(-20.0))
        .with_fit(Fit::Contain)
        .with_position([0.125, 1.0]);
    for gamma in [1.0, 0.8] {
        options.levels = Some(Levels { black: 0.1, white: 0.9, gamma });
        assert_eq!(options.to_string().parse(), Ok(options));
    }
    assert_eq!(ROWS.with_vignette(0.3).to_string(), "cut=rows vignette=0.3");
    assert_eq!("vignette cut = 'Rows'".parse(), Ok(ROWS.with_vignette(0.3)));
}

#[cfg(feature = "serde")]
#[test]
fn options_are_stored_under_the_names_of_the_flags() {
    let options = ROWS.with_pitch(96.0).with_position([0.5, 0.0]);
    assert_eq!(
        serde_json::to_string(&options).unwrap(),
        r#"{"cut":"rows","pitch":"96","position":"0.5,0"}"#
    );
    assert_eq!(
        serde_json::from_str(r#"{"cut":"rows","pitch":"1in","position":"top"}"#).ok(),
        Some(options)
    );
}

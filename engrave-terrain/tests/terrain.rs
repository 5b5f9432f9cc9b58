//! Tables, shots and stills. The shaders are tested in a browser.

use engrave_core::{Colour, Random, ViewMut};
use engrave_terrain::*;

const PEAK: &str =
    r#"{"centre": -0.5, "height": 0.7, "left": 1, "right": 2e0, "drift": 0.1, "roundness": 1}"#;

fn error(text: &str) -> String {
    Peaks::parse(text).unwrap_err().to_string()
}

#[test]
fn version_one_of_the_table_opens_in_every_spelling() {
    let mut expected = Peaks::default();
    expected.add(2, [-0.5, 0.7, 1.0, 2.0, 0.1, 1.0].into()).unwrap();
    let loose = PEAK
        .replace("\"centre\"", "center")
        .replace("0.7", "\"0.7\" /* high */")
        .replace('}', ", }");
    for text in [
        format!(r#"{{"version": 1, "layers": [[], [], [{PEAK}], []]}}"#),
        format!("[[],[],[{PEAK}],[]]"),
        format!("\u{feff}// Alps\r\n{{\"layers\": [[],\r\n\t[], [{loose},], [],]}}\r\n"),
    ] {
        assert_eq!(Peaks::parse(&text).as_ref(), Ok(&expected), "{text}");
    }
}

#[test]
fn an_error_names_the_layer_the_peak_and_the_field() {
    let with = |peak: String| error(&format!("[[], [{PEAK}, {peak}], [], []]"));
    for value in ["NaN", "Infinity", "1e99", "null", "\"tall\"", "0", "2.1", "[1]"] {
        assert_eq!(
            with(PEAK.replace("0.7", value)),
            "layer 2, peak 2: height must be a number from 0.01 to 2"
        );
    }
    assert!(with(PEAK.replace("\"left\": 1,", "")).starts_with("layer 2, peak 2: left must"));
    for name in ["hieght", "left"] {
        assert!(
            with(PEAK.replace("height", name))
                .starts_with("layer 2, peak 2, line 1: the fields are")
        );
    }
    assert_eq!(with([PEAK; 24].join(",")), "layer 2, peak 25: a layer holds at most 24 peaks");
    assert!(
        error("[[], [], []]").contains("four layers")
            && error("[[], [], [], [], []]").contains("four layers")
    );
    assert!(
        error(r#"{"version": 2}"#).contains("version 1")
            && error("[[],\n[] []]").starts_with("line 2: expected a comma")
    );
}

#[test]
fn no_part_of_a_table_passes_for_the_whole() {
    let text = format!(r#"{{"version": 1, /* é */ "layers": [[{PEAK}], [], [], []]}}"#);
    assert!(
        (0..text.len()).filter_map(|end| text.get(..end)).all(|part| Peaks::parse(part).is_err())
    );
}

#[test]
fn every_seed_composes_a_valid_range_with_one_great_peak() {
    for seed in (0..200).chain([u32::MAX]) {
        let (peaks, mut again) = (Peaks::compose(seed), Peaks::default());
        (0..4).for_each(|layer| {
            peaks.layer(layer).iter().for_each(|&peak| again.add(layer, peak).unwrap());
        });
        let great: Vec<_> =
            (0..4).flat_map(|layer| peaks.layer(layer)).filter(|peak| peak.height > 0.7).collect();
        assert!(
            great.len() == 1 && great[0].centre.abs() < 0.4 && peaks != Peaks::compose(seed ^ 2)
        );
    }
}

#[test]
fn literals_are_always_floats() {
    let mut peaks = Peaks::default();
    peaks.add(0, [-0.0, 1.0, 10.0, 0.02, -1e-9, 0.999_999].into()).unwrap();
    let mut shader = String::new();
    Mountains::new(peaks).write_shader(&mut shader).unwrap();
    assert!(shader.contains("vec4(0.0, 1.0, 10.0, 0.02), vec2(0.0, 1.0)"));
    assert!(
        shader.lines().filter(|line| line.starts_with("uniform")).all(|line| !line.contains('['))
    );
    assert!(Sea.write_shader(&mut heapless::String::<100>::new()).is_err());
}

#[test]
fn the_light_drifts_on_three_periods_and_as_smoothly_after_a_million_seconds() {
    let shot = |seconds: f64| Shot::new([100.0; 2], 3.0, seconds);
    let apart = |a: [f32; 3], b: [f32; 3]| (0..3).map(|i| (a[i] - b[i]).abs()).fold(0.0, f32::max);
    assert!(apart(shot(5.0).light, shot(5.0 + 54.0 * 71.0 * 97.0).light) < 1e-6);
    assert!(
        [54.0, 71.0, 97.0]
            .into_iter()
            .all(|period| apart(shot(5.0).light, shot(5.0 + period).light) > 0.01)
    );
    for frame in 0..100 {
        let step = |start: f64| {
            apart(
                shot(start + f64::from(frame) / 60.0).drift,
                shot(start + f64::from(frame + 1) / 60.0).drift,
            )
        };
        assert!((step(1e6) / step(0.0) - 1.0).abs() < 0.03);
    }
}

#[test]
fn lines_keep_their_gaps_and_cross_only_in_deep_shade() {
    let (mut random, mountains, shot) =
        (Random::new(1), Mountains::new(Peaks::compose(0)), Shot::new([1200.0, 600.0], 3.0, 0.0));
    let mut crossed = 0;
    for _ in 0..5000 {
        let at = [random.between(0.0, 1200.0), random.between(0.0, 600.0)];
        for shading in [mountains.shade_at(&shot, at), Sea.shade_at(&shot, at)] {
            assert!(
                shading.widths().iter().all(|width| (0.0..=0.74).contains(width))
                    && (shading.widths()[1] == 0.0 || shading.tone > 0.68)
            );
            crossed += usize::from(shading.widths()[1] > 0.0);
        }
    }
    assert!((100..1000).contains(&crossed), "{crossed}");
}

#[test]
fn ripples_die_away() {
    let mut ripples = Ripples::default();
    ripples.touch([50.0, 80.0]);
    let frames = std::iter::repeat_with(|| ripples.advance(0.1)).take_while(|&left| left).count();
    assert!((20..30).contains(&frames));
}

#[test]
fn a_still_takes_any_page_or_refuses_it() {
    let inks = Colours { ink: Colour::BLACK, paper: Colour::WHITE, accent: Colour::VERMILION };
    for scene in [
        &Mountains::new(Peaks::default()) as &dyn Terrain,
        &Mountains::new(Peaks::compose(1)),
        &Sea,
    ] {
        for (size, pitch) in
            [([1.0, 1.0], 3.0), ([900.0, 2.0], 3.0), ([2.0, 900.0], 0.25), ([50.0, 50.0], 1000.0)]
        {
            let still = Still::new(scene, &Shot::new(size, pitch, 0.0)).unwrap();
            let mut pixel = [[1; 4]];
            still.print(1.0, inks, [0, 0], ViewMut::new(&mut pixel, 1, 1).unwrap());
            assert_ne!(pixel, [[1; 4]]);
            still.trace(&mut Strokes::default()).unwrap();
        }
        assert_eq!(
            Still::new(scene, &Shot::new([f32::NAN, 1.0], 3.0, 0.0)).unwrap_err(),
            StillError::Size
        );
        assert_eq!(
            Still::new(scene, &Shot::new([9e3, 9e3], 1.0, 0.0)).unwrap_err(),
            StillError::TooFine
        );
    }
}

#[test]
fn an_escape_is_read_and_an_unclosed_comment_is_not() {
    let table = format!("[[], [], [{PEAK}], []]");
    assert_eq!(
        Peaks::parse(&table.replace("centre", "c\\u0065ntre")).unwrap(),
        Peaks::parse(&table).unwrap()
    );
    assert!(error(&format!("{table}\n/* Alps\n")).starts_with("line 2: expected */"));
}

#[test]
fn each_seed_has_its_own_sky_and_trees() {
    let shot = Shot::new([600.0, 300.0], 3.0, 0.0);
    let [one, other] = [7, 23].map(|seed| Mountains::new(Peaks::compose(seed)));
    // Over every summit there is only sky, and at the foot of each side only the grove.
    for (across, down) in [(0..600, 0..40), (0..30, 285..300)] {
        let places: Vec<_> =
            across.flat_map(|x| down.clone().map(move |y| [x as f32, y as f32])).collect();
        let differs = |at: &&[f32; 2]| {
            (one.shade_at(&shot, **at).tone - other.shade_at(&shot, **at).tone).abs() > 0.02
        };
        assert!(places.iter().filter(differs).count() > places.len() / 20);
    }
}

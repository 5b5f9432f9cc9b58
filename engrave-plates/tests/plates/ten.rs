use engrave_plates::{Engraving, Options, PLATES, Plate, PlateOptions};

use crate::support::{Picture, mean, paths, strokes};

#[test]
fn each_has_a_name_a_label_and_a_loop_of_five_to_ten_seconds() {
    let names = PLATES.map(|plate| plate.name);
    assert_eq!(PlateOptions::TABLE[0].accepts.words, names);
    assert_eq!(PlateOptions::TABLE[0].default, PlateOptions::DEFAULT.name.name);
    for plate in PLATES {
        assert!(plate.label.len() > 20 && (5.0..=10.0).contains(&plate.seconds));
        assert_eq!(Plate::named(&plate.name.to_uppercase()), Some(plate));
    }
}

#[test]
fn at_400_pixels_each_is_under_150_kilobytes_of_filled_polygons_in_few_elements() {
    for plate in PLATES {
        let svg = plate.svg(400.0, 0.0).unwrap();
        assert!(
            svg.len() < 150_000 && svg.matches('<').count() < 40,
            "{}: {}",
            plate.name,
            svg.len()
        );
        assert!(!["stroke", "<rect", "evenodd"].iter().any(|word| svg.contains(word)));
        for light_ink in [false, true] {
            let engraving = Engraving::new(&plate, 1.0, light_ink).unwrap();
            for phase in [0.0, 0.13, 0.31, 0.57, 0.84] {
                let paths = paths(&engraving, phase);
                let data = paths.concat();
                assert!(data.len() < 149_500 && paths.len() < 30, "{}: {}", plate.name, data.len());
                assert!(data.bytes().all(|byte| b"mz- 0123456789".contains(&byte)));
            }
        }
    }
}

#[test]
fn no_line_is_thinner_than_the_hairline_but_at_its_tips() {
    for plate in PLATES {
        for width in [160.0, 400.0, 1600.0] {
            for stroke in
                strokes(&Engraving::new(&plate, width / 400.0, width == 400.0).unwrap(), 0.4)
            {
                for (index, point) in stroke.iter().enumerate() {
                    let is_tip = point.width == 0.0 && (index == 0 || index == stroke.len() - 1);
                    // It must still hold when the plate has shrunk by 8% and not been cut again.
                    assert!(is_tip || 0.92 * point.width >= 0.5499, "{} at {width}", plate.name);
                }
            }
        }
    }
}

#[test]
fn a_small_plate_has_fewer_lines_and_does_not_clog() {
    for plate in PLATES {
        let [small, usual, large] =
            [0.4, 1.0, 4.0].map(|scale| Engraving::new(&plate, scale, false).unwrap());
        let [few, some, many] =
            [&small, &usual, &large].map(|engraving| strokes(engraving, 0.0).len());
        assert!(2 * few < some && some < many, "{}: {few} {some} {many}", plate.name);
        let [small, large] = [small, large].map(|engraving| Picture::of(&engraving, 0.0).tones(20));
        assert!((mean(&small) - mean(&large)).abs() < 0.07, "{}", plate.name);
        assert!(small.iter().all(|&ink| ink < 0.92), "{}", plate.name);
    }
}

#[test]
fn each_moves_within_its_reach_and_ends_its_loop_where_it_began() {
    for plate in PLATES {
        let engraving = Engraving::new(&plate, 1.0, false).unwrap();
        for step in 0..97 {
            assert_eq!(engraving.moving_paths(step as f32 / 97.0).err(), None, "{}", plate.name);
        }
        assert_eq!(engraving.moving_paths(0.0), engraving.moving_paths(1.0));
        let [rest, moved, last] = [0.0, 0.23, 0.999_99].map(|phase| Picture::of(&engraving, phase));
        assert!(rest.gap(&moved, 4) > 0.3, "{} hardly moves", plate.name);
        assert!(rest.gap(&last, 4) < 0.1, "{} jumps by {}", plate.name, rest.gap(&last, 4));
    }
}

#[test]
fn on_dark_paper_the_ink_is_where_the_light_is() {
    for plate in PLATES {
        let [shade, light] = [false, true].map(|light_ink| {
            let tones =
                Picture::of(&Engraving::new(&plate, 2.0, light_ink).unwrap(), 0.0).tones(10);
            tones.iter().map(|tone| tone - mean(&tones)).collect::<Vec<_>>()
        });
        let dot = |a: &[f32], b: &[f32]| a.iter().zip(b).map(|(a, b)| a * b).sum::<f32>();
        let correlation = dot(&shade, &light) / (dot(&shade, &shade) * dot(&light, &light)).sqrt();
        assert!(correlation < -0.4, "{}: {correlation}", plate.name);
    }
}

#[test]
fn an_engraving_suits_scales_within_eight_per_cent() {
    let engraving = Engraving::new(&PLATES[0], 0.5, false).unwrap();
    assert_eq!(
        [0.455, 0.465, 0.535, 0.545].map(|scale| engraving.suits(scale, false)),
        [false, true, true, false]
    );
    assert!(!engraving.suits(0.5, true));
}

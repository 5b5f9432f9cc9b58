use engrave_plates::*;

use crate::support::{Picture, places, plate, strokes};

fn ground(s: &mut Scene, tone: f32) {
    s.part(&rect([0.0, 400.0], [0.0, 300.0])).ruled(20.0).outline(0.0).tone(tone);
}

#[test]
fn a_wave_is_a_sine_of_turns() {
    for step in -300..300 {
        let turns = step as f32 / 97.0;
        assert!((wave(turns) - (turns * std::f32::consts::TAU).sin()).abs() < 1.1e-3);
    }
}

#[test]
fn tone_is_the_share_of_the_paper_that_is_inked_and_never_all_of_it() {
    for scale in [1.0, 4.0] {
        let picture = Picture::drawn(
            |s| {
                for (step, tone) in [0.0, 0.3, 0.5, 0.7, 1.0].into_iter().enumerate() {
                    let across = [10.0 + 76.0 * step as f32, 86.0 + 76.0 * step as f32];
                    s.part(&rect(across, [10.0, 150.0])).ruled(20.0).tone(tone);
                    s.part(&rect(across, [150.0, 290.0])).ruled(20.0).crossed().tone(tone);
                }
            },
            scale,
            false,
        );
        for (step, expected) in [0.0, 0.3, 0.5, 0.7, 0.87].into_iter().enumerate() {
            for top in [40, 180] {
                let ink = picture.ink([20 + 76 * step, top], 56);
                assert!((ink - expected).abs() < 0.06, "{ink} for {expected} at {scale}");
            }
        }
    }
}

#[test]
fn a_part_cuts_the_lines_behind_it_exactly_at_its_edge() {
    let places = places(
        |s| {
            ground(s, 0.5);
            s.part(&shape("200,50 300,150 200,250 100,150")).outline(0.0).tone(0.0);
        },
        0.0,
    );
    let nearest = places.iter().map(|at| (at.x - 200.0).abs() + (at.y - 150.0).abs());
    assert!((nearest.clone().fold(f32::MAX, f32::min) - 100.0).abs() < 0.01);
    // Both ends of each of some ninety lines.
    assert!(nearest.filter(|far| *far < 100.01).count() > 160);
}

#[test]
fn a_shape_with_a_hole_is_hatched_round_it_and_shows_what_is_behind() {
    let picture = Picture::drawn(
        |s| {
            s.rule(p(20.0, 150.0), p(380.0, 150.0), 20.0);
            let ring =
                "100,50 300,50 300,250 100,250 100,50 160,110 160,190 240,190 240,110 160,110";
            s.part(&shape(ring)).ruled(33.0).pitch(1.17).outline(0.0).tone(0.4);
        },
        1.0,
        false,
    );
    assert_eq!(picture.ink([165, 115], 20), 0.0);
    assert!(picture.ink([190, 145], 10) > 0.99);
    assert!(
        [[110, 130], [250, 130], [180, 60]]
            .iter()
            .all(|&at| (picture.ink(at, 40) - 0.4).abs() < 0.04)
    );
}

#[test]
fn lines_stop_short_of_a_part_by_their_gap_and_come_to_a_point() {
    let engraving = Engraving::new(
        &plate(|s| {
            s.part(&rect([20.0, 380.0], [100.0, 200.0])).outline(0.0).gap(3.0).tone(0.5);
            s.part(&rect([200.0, 390.0], [20.0, 280.0])).outline(0.0).tone(0.0);
        }),
        1.0,
        false,
    );
    let mut lines = strokes(&engraving.unwrap(), 0.0);
    lines.retain(|line| WINDOW.contains(line[0].at));
    assert!(lines.len() > 40);
    assert!(
        lines
            .iter()
            .map(|line| line[line.len() - 1])
            .all(|end| end.width == 0.0 && (end.at.x - 197.0).abs() < 0.01)
    );
}

#[test]
fn an_outline_swells_away_from_the_light() {
    let picture = Picture::drawn(
        |s| s.part(&rect([100.0, 300.0], [50.0, 250.0])).outline(3.0).tone(0.0),
        1.0,
        false,
    );
    assert!(picture.ink([295, 140], 10) > 2.0 * picture.ink([95, 140], 10));
    assert!(picture.ink([190, 245], 10) > 2.0 * picture.ink([190, 45], 10));
}

#[test]
fn a_shadow_darkens_only_its_own_shape_in_either_ink() {
    let draw = |s: &mut Scene| {
        ground(s, 0.3);
        s.shadow(&rect([150.0, 250.0], [100.0, 200.0]), 0.5);
    };
    let [dark, light] = [false, true].map(|light_ink| Picture::drawn(draw, 1.0, light_ink));
    assert!((dark.ink([160, 110], 80) - 0.65).abs() < 0.03);
    assert!((dark.ink([106, 130], 40) - 0.3).abs() < 0.03);
    assert!(light.ink([160, 110], 80) < 0.5 * light.ink([106, 130], 40));
}

#[test]
fn solids_are_lit_from_the_left_and_shade_the_ground_to_the_right() {
    let picture = Picture::drawn(
        |s| {
            s.look(View::new(v(0.0, 200.0, -800.0), 0.0, 800.0, p(150.0, 20.0)));
            ground(s, 0.0);
            s.on(Plane::Front(-40.0));
            s.cast(&rect([-30.0, 30.0], [0.0, 150.0]), 80.0);
            s.turned(Lathe::upright(v(0.0, 0.0, 0.0), 1.0), "50,0 50,150", 0.0);
        },
        2.0,
        false,
    );
    assert!(picture.ink([108, 140], 20) + 0.3 < picture.ink([176, 140], 20));
    assert!(picture.ink([225, 200], 6) > 0.3 && picture.ink([70, 200], 6) == 0.0);
}

#[test]
fn only_the_lines_within_a_reach_are_cut_again() {
    let engraving = Engraving::new(
        &plate(|s| {
            s.part(&rect([0.0, 400.0], [0.0, 300.0])).outline(0.0).tone(0.4);
            s.moving(&rect([100.0, 200.0], [100.0, 160.0]), |s, phase| {
                s.part(&circle(p(150.0 + 20.0 * wave(phase), 130.0), 20.0)).tone(0.0);
            });
        }),
        1.0,
        false,
    )
    .unwrap();
    let data = engraving.moving_paths(0.25).unwrap().concat();
    let mut pen = Point::ZERO;
    for polygon in data.split_terminator('z') {
        let spaced = polygon[1..].replace('-', " -");
        let mut numbers =
            spaced.split_whitespace().map(|number| number.parse::<f32>().unwrap() * GRID);
        pen += p(numbers.next().unwrap(), numbers.next().unwrap());
        assert!((99.0..201.0).contains(&pen.x) && (99.0..161.0).contains(&pen.y), "{pen:?}");
    }
    let [right, left] = [0.25, 0.75].map(|phase| Picture::of(&engraving, phase));
    assert_eq!([right.ink([160, 120], 20), left.ink([120, 120], 20)], [0.0; 2]);
    assert!((right.ink([90, 115], 30) - 0.4).abs() < 0.04);
}

#[test]
fn a_carried_body_is_the_picture_of_its_parts_drawn_where_it_is() {
    fn body(s: &mut Scene, shift: f32) {
        s.flat(&rect([100.0, 200.0], [100.0, 200.0]).moved(shift, 0.0), 90.0, 0.7);
        s.flat(&circle(p(190.0 + shift, 150.0), 40.0), 0.0, 0.0);
    }
    fn post(s: &mut Scene) {
        s.flat(&rect([170.0, 190.0], [40.0, 260.0]), 0.0, 0.3);
    }
    let carried = Picture::drawn(
        |s| {
            ground(s, 0.3);
            s.carried(
                &rect([90.0, 280.0], [90.0, 210.0]),
                |s| body(s, 0.0),
                |_| Pose::new(Point::ZERO, 0.0, p(30.0, 0.0)),
            );
            post(s);
        },
        1.0,
        false,
    );
    let drawn = Picture::drawn(
        |s| {
            ground(s, 0.3);
            body(s, 30.0);
            post(s);
        },
        1.0,
        false,
    );
    assert!(carried.gap(&drawn, 4) < 0.05);
}

#[test]
fn every_glyph_is_cut_within_its_height() {
    let places = places(
        |s| s.letter("ABCDEFGHIJKLMNOPQRSTUVWXYZ 0123456789.-", p(200.0, 150.0), p(8.0, 0.0)),
        0.0,
    );
    assert!(places.iter().all(|at| (145.0..155.5).contains(&at.y)));
    assert!((60..340).step_by(10).all(|x| places.iter().any(|at| (at.x - x as f32).abs() < 6.0)));
}

#[test]
fn a_closure_gives_a_plate_and_its_moving_parts_parameters() {
    let height_at_a_quarter = |rise: f32| {
        let draw = move |s: &mut Scene| {
            s.moving(&Shape::default(), move |s, phase| {
                let y = 150.0 - rise * wave(phase);
                s.rule(p(100.0, y), p(300.0, y), 1.0);
            });
        };
        let engraving = Engraving::new(
            &Plate { name: "rule", label: "A rule", seconds: 1.0, draw },
            1.0,
            false,
        );
        strokes(&engraving.unwrap().clone(), 0.25).last().unwrap()[0].at.y
    };
    assert_eq!([20.0, 70.0].map(|rise| height_at_a_quarter(rise).round()), [130.0, 80.0]);
}

use engrave_hatch::*;

use crate::support::*;

#[test]
fn rows_start_in_turn_over_55_percent_and_sweep_on_a_quartic() {
    let (page, rows) = (Rect::of_size([1000.0, 300.0]), ruled(0.0, 3.0, |_| 0.5));
    // Where a row is half its full width, as a share of the page.
    let burin = |progress: f32, y: f32| {
        let drawn = DrawIn::new(&rows, page, Point::new(1.0, 0.0), progress);
        (0..1000).take_while(|&x| drawn.sample(Point::new(x as f32, y)).width >= 0.25).count()
            as f32
            / 1000.0
    };
    for y in [2.0, 149.0, 299.0] {
        let start = 0.55 * y / 300.0;
        assert_eq!(burin(start - 0.01, y), 0.0);
        for t in [0.1f32, 0.25, 0.5] {
            assert!(
                (burin(start + 0.45 * t, y) - (1.0 - (1.0 - t).powi(4))).abs() < 0.04,
                "{y} {t}"
            );
        }
        assert_eq!(burin(start + 0.45, y), 1.0);
    }
}

#[test]
fn the_draw_in_only_adds_ink_and_the_crosshatch_comes_second() {
    let portrait = cut(&grey(1, 1, |_, _| 0.0), [120.0; 2], BANKNOTE);
    let ink = |progress: f32, families: std::ops::Range<usize>| {
        covered(&portrait.drawn_in(progress)[families], portrait.size(), 1.0)
    };
    let frames: Vec<_> = (0..=20).map(|i| ink(i as f32 / 20.0, 0..2)).collect();
    assert!(
        frames.windows(2).all(|pair| pair[0]
            .values()
            .iter()
            .zip(pair[1].values())
            .all(|(a, b)| b + 0.005 >= *a))
    );
    assert!(mean(&frames[0], 0, 0, 120) == 0.0 && frames[20] == inked(&portrait, 1.0));
    assert!(mean(&ink(0.4, 0..1), 0, 0, 120) > 0.4 && mean(&ink(0.4, 1..2), 0, 0, 120) == 0.0);
}

#[test]
fn a_loupe_cuts_its_spot_at_twice_the_scale_and_changes_nothing_else() {
    let portrait = cut(&sample_photo("cat"), [200.0; 2], BANKNOTE);
    let mut impression = Impression::new(1.0, Colour::BLACK, Colour::CLEAR);
    let plain = printed(&portrait, &impression, [0, 0, 200, 200]);
    let loupe = Loupe { centre: Point::new(120.0, 90.0), radius: 50.0 };
    impression.loupe = Some(loupe);
    let lensed = printed(&portrait, &impression, [0, 0, 200, 200]);
    let doubled = inked(&portrait, 2.0);
    for (i, (before, after)) in plain.iter().zip(&lensed).enumerate() {
        let (x, y) = (i % 200, i / 200);
        let at = Point::new(x as f32 + 0.5, y as f32 + 0.5);
        assert!(loupe.bounds().contains(at) || before == after);
        let distance = (at - loupe.centre).length();
        assert!(
            distance > 47.0
                || (f32::from(after[3]) / 255.0 - doubled.at(x + 120, y + 90)).abs() < 0.05
        );
        assert!((distance - 50.5).abs() > 0.1 || after[3] > 220, "the rim is broken at {at:?}");
    }
}

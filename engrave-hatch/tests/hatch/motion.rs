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

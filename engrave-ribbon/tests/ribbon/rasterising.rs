//! The rasteriser, against areas found by sampling.

use engrave_ribbon::{OutlineSink, Point, Rasteriser};
use proptest::prelude::*;

use crate::support::seeded;

proptest! {
    #![proptest_config(ProptestConfig { cases: 60, ..seeded() })]

    #[test]
    fn each_pixel_has_its_share_of_any_triangle(corners in [(-3f32..7.0, -2f32..5.0), (-3f32..7.0, -2f32..5.0), (-3f32..7.0, -2f32..5.0)]) {
        let (mut corners, mut rasteriser) = (corners.map(Point::from), Rasteriser::default());
        if (corners[1] - corners[0]).cross(corners[2] - corners[0]) < 0.0 {
            corners.reverse();
        }
        rasteriser.start([8, 5], 2.0, Point::new(0.5, 0.25));
        let Ok(()) = corners
            .into_iter()
            .try_for_each(|corner| rasteriser.corner(corner))
            .and_then(|()| rasteriser.close());
        let is_inside = |at: Point| {
            (0..3).all(|i| (corners[(i + 1) % 3] - corners[i]).cross(at - corners[i]) > 0.0)
        };
        for y in 0..5 {
            for (x, share) in rasteriser.row(y).enumerate() {
                let sample = |i: usize| Point::new(x as f32 + ((i % 100) as f32 + 0.5) / 100.0, y as f32 + ((i / 100) as f32 + 0.5) / 100.0);
                    Point::new(
                        x as f32 + (i as f32 + 0.5) / 2000.0,
                        y as f32 + (i as f32 * 0.618_034).fract(),
                    )
                };
                let expected = (0..10_000)
                    .filter(|&i| is_inside(sample(i) / 2.0 + Point::new(0.5, 0.25)))
                    .count() as f32
                    / 1e4;
                assert!(
                    (share - expected).abs() < 0.012,
                    "{corners:?} at {x}, {y}: {share}, {expected}"
                );
            }
        }
    }
}

//! The rasteriser, against areas found by sampling.

use engrave_ribbon::{OutlineSink, Point, Rasteriser};
use proptest::prelude::*;

use crate::support::seeded;

/// The share of a pixel that lies in a clockwise triangle, from a hundred samples each way.
fn sampled(corners: [Point; 3], pixel: Point) -> f32 {
    let is_inside = |at: Point| {
        (0..3).all(|i| (corners[(i + 1) % 3] - corners[i]).cross(at - corners[i]) > 0.0)
    };
    let sample =
        |i: u16| pixel + Point::new(f32::from(i % 100) + 0.5, f32::from(i / 100) + 0.5) / 100.0;
    (0..10_000).filter(|&i| is_inside(sample(i))).count() as f32 / 1e4
}

proptest! {
    #![proptest_config(ProptestConfig { cases: 60, ..seeded() })]

    #[test]
    fn each_pixel_has_its_share_of_any_triangle(
        corners in prop::array::uniform3((-3f32..7.0, -2f32..5.0)),
    ) {
        let (mut corners, origin) = (corners.map(Point::from), Point::new(0.5, 0.25));
        if (corners[1] - corners[0]).cross(corners[2] - corners[0]) < 0.0 {
            corners.reverse();
        }
        let mut rasteriser = Rasteriser::default();
        rasteriser.start([8, 5], 2.0, origin);
        let Ok(()) = corners.into_iter().try_for_each(|corner| rasteriser.corner(corner));
        let Ok(()) = rasteriser.close();
        let in_pixels = corners.map(|corner| (corner - origin) * 2.0);
        for y in 0..5 {
            for (x, share) in rasteriser.row(y).enumerate() {
                let expected = sampled(in_pixels, Point::new(x as f32, y as f32));
                prop_assert!((share - expected).abs() < 0.012, "{x}, {y}: {share}, {expected}");
            }
        }
    }
}

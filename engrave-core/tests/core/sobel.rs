use engrave_core::{Plane, sobel_at};
use proptest::prelude::*;

use crate::support::*;

proptest! {
    #![proptest_config(seeded())]

    #[test]
    fn sobel_is_the_length_of_its_two_convolutions(image in planes()) {
        let (width, height) = (image.width(), image.height());
        let found = at_every_level(|level| {
            let mut out = Plane::new(width, height);
            sobel_at(level, image.view(), out.view_mut());
            out.values().to_vec()
        });
        let expected = (0..width * height).map(|i| {
            let (mut across, mut down) = (0.0, 0.0);
            for (dx, dy) in (0..9).map(|k| (k % 3 - 1, k / 3 - 1)) {
                let (x, y) = ((i % width).saturating_add_signed(dx), (i / width).saturating_add_signed(dy));
                across += f64::from(image.at(x, y)) * (dx * (2 - dy.abs())) as f64;
                down += f64::from(image.at(x, y)) * (dy * (2 - dx.abs())) as f64;
            }
            f64::hypot(across, down) / 4.0
        });
        assert_close(&found, &expected.collect::<Vec<_>>(), 1e-5);
    }
}

use engrave_core::{BoxBlur, NearBlur, Plane, SizeError, ViewMut, simd};
use proptest::prelude::*;

use crate::support::*;

fn naive(plane: &Plane, [rx, ry]: [i64; 2], passes: usize) -> Vec<f64> {
    let (w, h) = (plane.width() as i64, plane.height() as i64);
    let mut values: Vec<f64> = plane.values().iter().map(|&v| v.into()).collect();
    for (dx, dy, r) in [(1, 0, rx), (0, 1, ry)].repeat(passes) {
        let at = |x: i64, y: i64| values[(y.clamp(0, h - 1) * w + x.clamp(0, w - 1)) as usize];
        let sum = |i: i64| (-r..=r).map(|k| at(i % w + k * dx, i / w + k * dy)).sum::<f64>();
        values = (0..w * h).map(|i| sum(i) / (2 * r + 1) as f64).collect();
    }
    values
}

proptest! {
    #![proptest_config(seeded())]

    #[test]
    fn matches_the_mean_of_each_box(
        plane in planes(), rx in 0..60usize, ry in 0..6usize, passes in 0..5usize,
    ) {
        let found = at_every_level(|level| {
            let mut plane = plane.clone();
            BoxBlur::new(0).with_radii(rx, ry).with_passes(passes as u8).apply_at(level, plane.view_mut());
            plane.values().to_vec()
        });
        assert_close(&found, &naive(&plane, [rx as i64, ry as i64], passes), 1e-5);
    }
}

#[test]
fn padding_between_rows_is_neither_read_nor_written() {
    let mut data: Vec<f32> = (0..24 * 20).map(|i| if i % 24 < 19 { 0.5 } else { 99.0 }).collect();
    let expected: Vec<f64> = data.iter().map(|&v| v.into()).collect();
    BoxBlur::new(3).apply(ViewMut::with_stride(&mut data, 19, 20, 24).unwrap());
    assert_close(&data, &expected, 1e-6);
}

#[test]
fn an_endless_radius_gives_the_mean_of_the_two_ends() {
    let mut data = [0.0, 0.9, 0.9, 1.0];
    BoxBlur::new(usize::MAX).apply(ViewMut::new(&mut data, 4, 1).unwrap());
    assert_close(&data, &[0.5; 4], 1e-6);
}

#[test]
fn short_scratch_is_an_error_that_gives_the_size() {
    let mut data = [0.0, 3.0, 0.0];
    let needed = BoxBlur::scratch_len(3, 1);
    let mut blur = |scratch: &mut [f32]| {
        let image = ViewMut::new(&mut data, 3, 1).unwrap();
        BoxBlur::new(1).with_passes(1).apply_with(simd::detect(), image, scratch)
    };
    assert_eq!(blur(&mut [0.0; 5]), Err(SizeError::Buffer { needed, found: 5 }));
    assert_eq!(blur(&mut vec![f32::NAN; needed]), Ok(()));
    assert_close(&data, &[1.0; 3], 1e-6);
}

#[test]
fn near_blurs_are_boxes() {
    for (width, height) in [(1, 1), (2, 9), (37, 20)] {
        // Edges repeat once here and at each pass of a box, so the margin is left flat.
        let inside = |x: usize, y: usize| {
            (3..width.max(3) - 3).contains(&x) && (3..height.max(3) - 3).contains(&y)
        };
        let plane =
            Plane::from_fn(
                width,
                height,
                |x, y| if inside(x, y) { (x * y % 7) as f32 } else { 2.0 },
            );
        let mut boxes = plane.clone();
        BoxBlur::new(1).apply(boxes.view_mut());
        for level in levels() {
            let near = NearBlur::THREE_BOXES.blurred_at(level, &plane);
            assert!(near.values().iter().zip(boxes.values()).all(|(a, b)| (a - b).abs() < 1e-4));
        }
    }
    let spike = Plane::from_fn(9, 1, |x, _| f32::from(x == 4));
    let comb = NearBlur::comb(4.0).blurred_at(simd::detect(), &spike);
    let variance: f32 = (0..9).map(|x| comb.at(x, 0) * (x as f32 - 4.0).powi(2)).sum();
    assert!((variance - 4.0).abs() < 1e-5);
}

//! Smoothing that stops at edges, and the blurs of a plane.

use engrave_core::{BoxBlur, DomainTransform, Plane};

#[test]
fn with_no_edge_a_domain_transform_spreads_a_point_by_about_its_sigma_and_keeps_its_sum() {
    let mut plane = Plane::from_fn(121, 121, |x, y| f32::from((x, y) == (60, 60)));
    DomainTransform::new(&[&Plane::new(121, 121)], 0.0).apply(6.0, 0.1, &mut plane);
    let moment = |power: i32| {
        (0..121 * 121)
            .map(|i| plane.values()[i] * ((i % 121) as f32 - 60.0).powi(power))
            .sum::<f32>()
    };
    assert!(
        (moment(0) - 1.0).abs() < 0.01 && (moment(2).sqrt() - 6.0).abs() < 0.4,
        "{}, {}",
        moment(0),
        moment(2)
    );
}

#[test]
fn nothing_crosses_a_strong_edge_either_way() {
    let square = Plane::from_fn(40, 40, |x, y| f32::from(x.max(y) < 20));
    let mut smoothed = square.clone();
    DomainTransform::new(&[&square], 0.0).apply(20.0, 0.02, &mut smoothed);
    assert!(smoothed.values().iter().zip(square.values()).all(|(a, b)| (a - b).abs() < 0.02));
}

#[test]
fn a_plane_is_blurred_as_by_boxes_at_every_sigma() {
    let plane = Plane::from_fn(31, 31, |x, y| f32::from((x, y) == (15, 14)));
    for sigma in [0.2, 0.7, 1.1, 1.5, 3.0] {
        let mut expected = plane.clone();
        BoxBlur::gaussian(sigma).apply(&mut expected);
        assert!(
            plane
                .blurred(sigma)
                .values()
                .iter()
                .zip(expected.values())
                .all(|(a, b)| (a - b).abs() < 1e-6),
            "{sigma}"
        );
    }
}

use engrave_core::{Channel, Format, Gamma, Histogram, Pixels, Plane, SizeError, ViewMut};

#[test]
fn a_size_past_the_limit_or_a_buffer_of_the_wrong_length_is_an_error() {
    let too_large = Err(SizeError::TooLarge { most: Plane::MOST_PIXELS });
    assert_eq!(
        [Plane::try_new(16_384, 16_385), Plane::try_new(usize::MAX, 2)],
        [too_large.clone(), too_large]
    );
    assert_eq!(Plane::try_new(0, 4), Err(SizeError::Empty));
    assert_eq!(Plane::try_new(3, 2), Plane::from_values(vec![0.0; 6], 3, 2));
    assert_eq!(
        Plane::from_values(vec![0.0; 7], 3, 2),
        Err(SizeError::Buffer { needed: 6, found: 7 })
    );
}

#[cfg(target_pointer_width = "64")]
#[test]
fn a_plane_has_every_row_that_was_asked_for() {
    // Its zeros are never touched, so it takes no memory.
    assert_eq!(Plane::new(16_384, 16_385).height(), 16_385);
}

#[test]
fn bytes_become_a_plane_and_a_histogram_and_come_back_unchanged() {
    let bytes: Vec<u8> = (0..=255).collect();
    let plane = Plane::from_rows(
        &Pixels::new(&bytes, 32, 8, Format::Grey).unwrap().channel(Channel::Luminance),
    );
    assert_eq!(plane.to_bytes(), bytes);
    assert!((Histogram::of(&plane).percentile(0.25) - 63.0 / 255.0).abs() < 0.002);
}

#[test]
fn a_curve_leaves_what_lies_between_rows_alone() {
    let mut values = [0.5; 5];
    Gamma::new(2.0).apply(ViewMut::with_stride(&mut values, 2, 2, 3).unwrap());
    assert_eq!(values, [0.25, 0.25, 0.5, 0.25, 0.25]);
}

#[cfg(feature = "image")]
#[test]
fn a_dynamic_image_of_any_depth_becomes_a_plane_and_one_of_bytes_is_borrowed() {
    use image::{DynamicImage, GrayImage};
    let grey = GrayImage::from_fn(5, 3, |x, y| [(50 * x + y) as u8].into());
    let any = DynamicImage::from(grey.clone());
    let kinds: [DynamicImage; 6] = [
        any.to_luma_alpha8().into(),
        any.to_rgb8().into(),
        any.to_rgba8().into(),
        any.clone(),
        any.to_luma16().into(),
        any.to_rgb32f().into(),
    ];
    for (index, image) in kinds.iter().enumerate() {
        assert_eq!(Plane::try_from(image).unwrap().to_image(), grey);
        assert_eq!(
            Pixels::try_from(image).map(|pixels| pixels.size()),
            if index < 4 { Ok([5, 3]) } else { Err(SizeError::Depth) }
        );
    }
}

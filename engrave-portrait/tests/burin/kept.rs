//! A builder that keeps its stages.

use engrave_portrait::{Medium, Photo, Portrait, PortraitBuilder, PortraitOptions};

use crate::support::*;

fn strokes(portrait: Result<Portrait, engrave_portrait::PortraitError>) -> Strokes {
    Strokes::of(&portrait.unwrap())
}

/// Screens in one ink and in two.
fn media() -> [Medium; 2] {
    let mut two_inks = screen([96.0, 120.0]);
    two_inks.inks = "black,crimson".parse().ok();
    [screen([96.0, 120.0]), two_inks]
}

#[test]
fn after_any_change_a_builder_gives_the_strokes_of_a_fresh_cut() {
    let (image, analysis) = sitter();
    let photo = photo(&image).with_analysis(Some(&analysis));
    let mut builder = PortraitBuilder::default();
    for medium in media() {
        let mut last = Strokes::default();
        for text in [
            "",
            "contrast=1.5",
            "brightness=0.7",
            "frame=head",
            "frame=head cut=rows",
            "frame=head cut=rows contrast=2",
        ] {
            let options = text.parse().unwrap();
            let kept = strokes(builder.build(photo, &options, &medium));
            assert!(
                kept == strokes(Portrait::new(photo, &options, &medium)) && kept != last,
                "{text}"
            );
            last = kept;
        }
    }
}

#[test]
fn a_new_contrast_does_not_read_the_photo_again_even_in_the_middle_of_a_cut() {
    let (image, analysis) = sitter();
    let photo = photo(&image).with_analysis(Some(&analysis));
    let blank =
        image::RgbaImage::from_pixel(image.width(), image.height(), [90, 90, 90, 255].into());
    let mut impostor: Photo<'_> = photo;
    impostor.pixels = crate::support::photo(&blank).pixels;
    let harder = PortraitOptions::DEFAULT.with_contrast(1.5);
    for medium in media() {
        let mut builder = PortraitBuilder::default();
        builder.start(photo, &PortraitOptions::DEFAULT, &medium).unwrap();
        assert!((0..3).all(|_| builder.step().is_none()));
        assert!(
            strokes(builder.build(impostor, &harder, &medium))
                == strokes(Portrait::new(photo, &harder, &medium))
        );
    }
}

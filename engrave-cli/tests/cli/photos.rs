//! Photos as people really save them.

use image::{DynamicImage, ImageEncoder, ImageFormat, Rgb, RgbImage, Rgba, RgbaImage, imageops};
use jpeg_encoder::{ColorType, Encoder};
use moxcms::{ColorProfile, Layout, TransformOptions};

use crate::support::*;

fn jpeg(
    pixels: &[u8],
    (width, height): (u32, u32),
    colour: ColorType,
    set: impl Fn(&mut Encoder<&mut Vec<u8>>),
) -> Vec<u8> {
    let mut bytes = Vec::new();
    let mut encoder = Encoder::new(&mut bytes, 100);
    set(&mut encoder);
    encoder.encode(pixels, width as u16, height as u16, colour).unwrap();
    bytes
}

#[test]
fn every_exif_orientation_comes_out_upright() {
    use imageops::{flip_horizontal, flip_vertical, rotate90, rotate180, rotate270};
    let upright = scene();
    let stored = [
        upright.clone(),
        flip_horizontal(&upright),
        rotate180(&upright),
        flip_vertical(&upright),
        flip_horizontal(&rotate90(&upright)),
        rotate270(&upright),
        flip_horizontal(&rotate270(&upright)),
        rotate90(&upright),
    ];
    for (tag, image) in (1..).zip(stored) {
        let exif =
            [b"Exif\0\0MM\0*\0\0\0\x08\0\x01\x01\x12\0\x03\0\0\0\x01\0", &[tag][..], &[0; 6]]
                .concat();
        let bytes = jpeg(&image, image.dimensions(), ColorType::Rgb, |encoder| {
            encoder.add_app_segment(1, exif.clone()).unwrap();
        });
        assert!(gap_from(scene(), &bytes) < 0.01, "orientation {tag}");
    }
    assert!(gap_from(scene(), &encoded(rotate180(&upright), ImageFormat::Png)) > 0.2);
}

#[test]
fn every_format_and_depth_has_the_tones_of_its_srgb_copy() {
    let (colour, size) = (DynamicImage::from(scene()), scene().dimensions());
    let inks: Vec<u8> =
        scene().pixels().flat_map(|Rgb([red, green, blue])| [!red, !green, !blue, 0]).collect();
    let files = [
        ("WebP", encoded(scene(), ImageFormat::WebP)),
        ("BMP", encoded(scene(), ImageFormat::Bmp)),
        ("TIFF", encoded(scene(), ImageFormat::Tiff)),
        ("16-bit PNG", encoded(colour.to_rgb16(), ImageFormat::Png)),
        ("16-bit TIFF", encoded(colour.to_rgba16(), ImageFormat::Tiff)),
        (
            "progressive",
            jpeg(&scene(), size, ColorType::Rgb, |encoder| encoder.set_progressive(true)),
        ),
        ("CMYK", jpeg(&inks, size, ColorType::Cmyk, |_| ())),
        ("YCCK", jpeg(&inks, size, ColorType::CmykAsYcck, |_| ())),
    ];
    for (name, bytes) in files {
        assert!(gap_from(scene(), &bytes) < 0.01, "{name}");
    }
    let grey = DynamicImage::from(colour.to_luma8());
    for bytes in [
        encoded(grey.clone(), ImageFormat::Png),
        encoded(grey.to_luma_alpha16(), ImageFormat::Png),
        encoded(grey.to_rgba8(), ImageFormat::Gif),
    ] {
        assert!(gap_from(grey.to_rgb8(), &bytes) < 0.005);
    }
}

#[test]
fn a_wide_gamut_profile_is_applied() {
    let wide = ColorProfile::new_pro_photo_rgb();
    let mut stored = RgbImage::new(96, 64);
    let transform = ColorProfile::new_srgb().create_transform_8bit(
        Layout::Rgb,
        &wide,
        Layout::Rgb,
        TransformOptions::default(),
    );
    transform.unwrap().transform(&scene(), &mut stored).unwrap();
    let icc = wide.encode().unwrap();
    let mut png = Vec::new();
    let mut encoder = image::codecs::png::PngEncoder::new(&mut png);
    encoder.set_icc_profile(icc.clone()).unwrap();
    stored.write_with_encoder(encoder).unwrap();
    assert!(gap_from(scene(), &png) < 0.01);
    assert!(
        gap_from(
            scene(),
            &jpeg(&stored, (96, 64), ColorType::Rgb, |encoder| encoder
                .add_icc_profile(&icc)
                .unwrap())
        ) < 0.01
    );
    assert!(
        gap_from(scene(), &encoded(stored, ImageFormat::Png)) > 0.04,
        "without its profile it must differ"
    );
}

#[test]
fn files_are_read_by_their_content() {
    let desk = Desk::new();
    let expected =
        desk.put("a.png", encoded(scene(), ImageFormat::Png)).svg("portrait a.png --width 60");
    for name in ["PHOTO.JPG", "really a png.jpg", "été à Århus", "b.svg"] {
        desk.put(name, desk.read("a.png"));
        assert_eq!(desk.svg(&format!("portrait {} --width 60", name.replace(' ', "~"))), expected);
    }
    desk.run("portrait a.png --width 60 -o OUT.SVG");
    assert_eq!(desk.read("OUT.SVG"), expected.as_bytes());
}

#[test]
fn the_hidden_colour_of_a_cut_out_does_not_show() {
    let desk = Desk::new();
    let [black, white] = [0, 255].map(|hidden| {
        let disc = RgbaImage::from_fn(64, 64, |x, y| {
            if (x as f32 - 32.0).hypot(y as f32 - 32.0) < 20.0 {
                Rgba([40, 40, 40, 255])
            } else {
                Rgba([hidden, hidden, hidden, 0])
            }
        });
        desk.put("disc.png", encoded(disc, ImageFormat::Png))
            .ink("portrait disc.png --width 64 --scale 1")
    });
    assert!(black == white && black.row(8).iter().all(|&ink| ink == 0.0) && mean(&black) > 0.15);
}

#[test]
fn tiny_and_thin_photos_give_valid_pictures() {
    let desk = Desk::new();
    for (width, height) in [(1, 1), (5000, 2), (2, 5000), (300, 7)] {
        desk.put(
            "a.png",
            encoded(RgbImage::from_pixel(width, height, Rgb([60; 3])), ImageFormat::Png),
        );
        assert!(mean(&desk.ink("portrait a.png --scale 1")) > 0.2, "{width} × {height}");
        assert!(mean(&rendered(&desk.svg("portrait a.png --width 90 --height 60"), 1.0, 1)) > 0.4);
    }
}

#[test]
fn heic_and_avif_are_upright_and_have_the_tones_of_their_srgb_copy() {
    let heics =
        "unstated limited orientation-2 orientation-4 orientation-5 orientation-7 422 444 pq hlg";
    for name in heics.split(' ').map(|name| format!("{name}.heic")).chain(["420.avif".into()]) {
        let bytes = saved_scene(&name);
        let gap = gap_from(scene(), &bytes);
        assert!(gap < 0.012, "{name}: {gap}");
        Desk::new().put(&name, &bytes[..bytes.len() - 200]).refuses(
            &format!("portrait {name} -o out.svg"),
            1,
            &[&name, "cut short"],
        );
    }
    let half = RgbaImage::from_fn(96, 64, |x, y| {
        let Rgb([red, green, blue]) = scene()[(x, y)];
        Rgba([red, green, blue, if x < 48 { 255 } else { 0 }])
    });
    assert!(gap_from(half, &saved_scene("left-half.avif")) < 0.012);
}

#[test]
fn a_damaged_avif_never_crashes() {
    let (desk, whole) = (Desk::new(), saved_scene("420.avif"));
    for at in (0..whole.len()).step_by(23) {
        let mut bytes = whole.clone();
        bytes[at] ^= 0x5a;
        let output =
            desk.put("a", bytes).command("portrait a --width 9 -o out.svg").output().unwrap();
        assert!(matches!(output.status.code(), Some(0 | 1)), "byte {at}: {output:?}");
    }
}

#[test]
fn a_webp_is_turned_however_its_exif_starts() {
    for start in [&b""[..], b"Exif\0\0"] {
        let mut bytes = Vec::new();
        let mut encoder = image::codecs::webp::WebPEncoder::new_lossless(&mut bytes);
        encoder
            .set_exif_metadata(
                [start, b"MM\0*\0\0\0\x08\0\x01\x01\x12\0\x03\0\0\0\x01\0\x06\0\0\0\0\0\0"]
                    .concat(),
            )
            .unwrap();
        imageops::rotate270(&scene()).write_with_encoder(encoder).unwrap();
        assert!(gap_from(scene(), &bytes) < 0.005);
    }
}

#[test]
fn a_png_in_linear_light_has_the_tones_of_its_srgb_copy() {
    let grey = DynamicImage::from(scene()).to_luma8();
    for (plain, colour) in [
        (DynamicImage::from(scene()), png::ColorType::Rgb),
        (grey.into(), png::ColorType::Grayscale),
    ] {
        let linear = |&value: &u8| {
            (((f32::from(value) / 255.0 + 0.055) / 1.055).powf(2.4) * 65_535.0) as u16
        };
        let samples: Vec<_> =
            plain.as_bytes().iter().map(linear).flat_map(u16::to_be_bytes).collect();
        let mut bytes = Vec::new();
        let mut encoder = png::Encoder::new(&mut bytes, 96, 64);
        encoder.set_color(colour);
        encoder.set_depth(png::BitDepth::Sixteen);
        encoder.set_source_gamma(png::ScaledFloat::new(1.0));
        encoder.write_header().unwrap().write_image_data(&samples).unwrap();
        assert!(gap_from(plain, &bytes) < 0.01, "{colour:?}");
    }
}

#[test]
fn a_cmyk_jpeg_is_printed_by_its_profile() {
    let (inks, print) = weak_print();
    for colour in [ColorType::Cmyk, ColorType::CmykAsYcck] {
        let bytes = jpeg(&inks, (96, 64), colour, |encoder| {
            encoder.add_icc_profile(&weak_press()).unwrap();
        });
        assert!(gap_from(print.clone(), &bytes) < 0.015);
        assert!(gap_from(print.clone(), &jpeg(&inks, (96, 64), colour, |_| ())) > 0.2);
    }
}

#[test]
fn a_jpeg_needs_its_pixels_and_not_its_end_marker() {
    let settings: [fn(&mut Encoder<&mut Vec<u8>>); 3] = [
        |_| (),
        |encoder| encoder.set_progressive(true),
        |encoder| encoder.set_restart_interval(2),
    ];
    for set in settings {
        let bytes = jpeg(&scene(), (96, 64), ColorType::Rgb, set);
        for lost in [1, 2] {
            assert!(gap_from(scene(), &bytes[..bytes.len() - lost]) < 0.01);
        }
        for lost in [9, 30, 100, 1000] {
            Desk::new().put("a", &bytes[..bytes.len() - lost]).refuses(
                "portrait a -o out.svg",
                1,
                &["cut short"],
            );
        }
    }
}

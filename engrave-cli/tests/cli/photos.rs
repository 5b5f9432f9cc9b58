//! Photos as people really save them.

use image::{DynamicImage, ImageEncoder, ImageFormat, Rgb, RgbImage, Rgba, RgbaImage, imageops};
use jpeg_encoder::{ColorType, Encoder};
use moxcms::{ColorProfile, Layout, TransformOptions};

use crate::support::*;

/// Fixed levels, so that a shift of tones cannot be levelled away.
const CUT: &str = "--cut rows --levels 0,1 --width 96 --scale 1";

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

fn gap_from(plain: impl Into<DynamicImage>, bytes: &[u8]) -> f32 {
    let desk = Desk::new();
    desk.put("plain", encoded(plain, ImageFormat::Png)).put("other", bytes);
    tone_gap(
        &desk.ink(&format!("portrait plain {CUT}")),
        &desk.ink(&format!("portrait other {CUT}")),
        4,
    )[0]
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

/// These are `scene()` as libheif saves it: stating no range, as phones do, and stating one.
#[test]
fn heic_has_the_tones_that_libheif_gave_it() {
    let files: [&[u8]; 2] = [include_bytes!("unstated.heic"), include_bytes!("limited.heic")];
    for bytes in files {
        assert!(gap_from(scene(), bytes) < 0.012, "{}", gap_from(scene(), bytes));
        Desk::new().put("a.heic", &bytes[..bytes.len() - 200]).refuses(
            "portrait a.heic -o out.svg",
            1,
            &["a.heic", "cut short"],
        );
    }
    Desk::new().put("a", b"\0\0\0\x18ftypavif\0\0\0\0mif1miaf").refuses(
        "portrait a -o out.svg",
        1,
        &["AVIF", "avifdec"],
    );
}

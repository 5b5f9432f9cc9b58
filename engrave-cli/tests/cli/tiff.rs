//! The many kinds of TIFF, each written here from the standard.

use image::{DynamicImage, GrayAlphaImage, GrayImage, Luma, LumaA, Rgb, RgbImage, Rgba, RgbaImage};

use crate::support::*;

const BITS: u16 = 258;
const PHOTOMETRIC: u16 = 262;
const BANDS: u16 = 277;
const PLANAR: u16 = 284;
const PALETTE: u16 = 320;
const TILE_WIDTH: u16 = 322;
const TILE_HEIGHT: u16 = 323;
const EXTRA: u16 = 338;
const FORMAT: u16 = 339;
const PROFILE: u16 = 34675;

/// An uncompressed TIFF of 96 by 64 pixels, from its tags and its strips or tiles.
fn tiff(is_big: bool, tags: &[(u16, &[u16])], chunks: &[Vec<u8>]) -> Vec<u8> {
    let size = if is_big { 8 } else { 4 };
    let offset = |value: usize| value.to_le_bytes()[..size].to_vec();
    let mut file = if is_big { b"II+\0\x08\0\0\0".to_vec() } else { b"II*\0".to_vec() };
    let pointer = file.len();
    file.extend(offset(0));
    let (mut starts, mut lengths) = (Vec::new(), Vec::new());
    for chunk in chunks {
        starts.push(file.len() as u16);
        lengths.push(chunk.len() as u16);
        file.extend(chunk);
    }
    let is_tiled = tags.iter().any(|(tag, _)| *tag == TILE_WIDTH);
    let [starts_tag, lengths_tag] = if is_tiled { [324, 325] } else { [273, 279] };
    let mut tags =
        [tags, &[(256, &[96]), (257, &[64]), (starts_tag, &starts), (lengths_tag, &lengths)]]
            .concat();
    tags.sort();
    let mut directory = tags.len().to_le_bytes()[..if is_big { 8 } else { 2 }].to_vec();
    for (tag, values) in tags {
        let (kind, mut bytes): (u16, Vec<u8>) = match tag {
            PROFILE => (7, values.iter().map(|&byte| byte as u8).collect()),
            _ => (3, values.iter().flat_map(|value| value.to_le_bytes()).collect()),
        };
        if bytes.len() > size {
            let at = offset(file.len());
            file.extend(std::mem::replace(&mut bytes, at));
        }
        bytes.resize(size, 0);
        directory.extend(
            [&tag.to_le_bytes()[..], &kind.to_le_bytes(), &offset(values.len()), &bytes].concat(),
        );
    }
    let at = offset(file.len());
    file[pointer..][..size].copy_from_slice(&at);
    [file, directory, offset(0)].concat()
}

#[track_caller]
fn is_read_as(plain: impl Into<DynamicImage>, bytes: &[u8]) {
    let gap = gap_from(plain, bytes);
    assert!(gap < 0.015, "{gap}");
}

#[test]
fn bigtiff_jpeg_and_tiles_of_separate_planes_are_read() {
    let rgb: [(u16, &[u16]); 3] = [(BITS, &[8; 3]), (PHOTOMETRIC, &[2]), (BANDS, &[3])];
    is_read_as(scene(), &tiff(true, &rgb, &[scene().into_raw()]));
    is_read_as(scene(), &saved_scene("jpeg.tif"));
    // Tiles of 80 by 48 stick out past both edges.
    let picture = scene();
    let tile = |i: u32| {
        let (band, left, top) = (i as usize / 4, i % 2 * 80, i / 2 % 2 * 48);
        let sample = |j: u32| {
            picture.get_pixel_checked(left + j % 80, top + j / 80).map_or(0, |pixel| pixel[band])
        };
        (0..80 * 48).map(sample).collect()
    };
    let tags = [&rgb[..], &[(PLANAR, &[2]), (TILE_WIDTH, &[80]), (TILE_HEIGHT, &[48])]].concat();
    is_read_as(scene(), &tiff(false, &tags, &(0..12).map(tile).collect::<Vec<_>>()));
}

#[test]
fn a_palette_of_four_bits_is_read() {
    let colour =
        |index: u32| [index * 17, 255 - index * 13, index * index].map(|value| value as u8);
    let palette: Vec<u16> =
        (0..48).map(|i| u16::from(colour(i % 16)[i as usize / 16]) * 257).collect();
    let packed = (0..48 * 64).map(|i| (i % 48 / 3 * 17) as u8).collect();
    let bytes = tiff(true, &[(BITS, &[4]), (PHOTOMETRIC, &[3]), (PALETTE, &palette)], &[packed]);
    is_read_as(RgbImage::from_fn(96, 64, |x, _| Rgb(colour(x / 6))), &bytes);
}

#[test]
fn grey_is_read_with_alpha_and_in_floats_of_any_unit() {
    let grey = |x: u32| (x * 255 / 95) as u8;
    let plain =
        GrayAlphaImage::from_fn(96, 64, |x, y| LumaA([grey(x), if y < 40 { 255 } else { 0 }]));
    let inverse = plain.pixels().flat_map(|LumaA([grey, alpha])| [!grey, *alpha]).collect();
    for (photometric, samples) in [(1, plain.to_vec()), (0, inverse)] {
        let tags: [(u16, &[u16]); 4] =
            [(BITS, &[8; 2]), (PHOTOMETRIC, &[photometric]), (BANDS, &[2]), (EXTRA, &[2])];
        is_read_as(plain.clone(), &tiff(false, &tags, &[samples]));
    }
    for [low, high] in [[0.0, 1.0], [2.5, 40.0]] {
        let floats = (0..96 * 64)
            .flat_map(|i| (low + (high - low) * (i % 96) as f32 / 95.0).to_le_bytes())
            .collect();
        let bytes = tiff(false, &[(BITS, &[32]), (PHOTOMETRIC, &[1]), (FORMAT, &[3])], &[floats]);
        is_read_as(GrayImage::from_fn(96, 64, |x, _| Luma([grey(x)])), &bytes);
    }
}

#[test]
fn premultiplied_alpha_is_divided_out() {
    let picture = scene();
    let with_alpha = |gain: f32| {
        RgbaImage::from_fn(96, 64, |x, y| {
            let [red, green, blue] =
                picture[(x, y)].0.map(|value| (f32::from(value) * gain).round() as u8);
            Rgba([red, green, blue, 153])
        })
    };
    let tags: [(u16, &[u16]); 4] =
        [(BITS, &[8; 4]), (PHOTOMETRIC, &[2]), (BANDS, &[4]), (EXTRA, &[1])];
    is_read_as(with_alpha(1.0), &tiff(false, &tags, &[with_alpha(0.6).into_raw()]));
}

#[test]
fn cmyk_is_printed_by_its_profile() {
    let ((inks, print), icc) =
        (weak_print(), weak_press().into_iter().map(u16::from).collect::<Vec<_>>());
    is_read_as(
        print,
        &tiff(
            false,
            &[(BITS, &[8; 4]), (PHOTOMETRIC, &[5]), (BANDS, &[4]), (PROFILE, &icc)],
            &[inks],
        ),
    );
}

#[test]
fn a_rare_kind_is_called_unsupported_and_never_damaged() {
    let kinds: [&[(u16, &[u16])]; 3] = [
        &[(BITS, &[8; 3]), (PHOTOMETRIC, &[8]), (BANDS, &[3])],
        &[(BITS, &[12]), (PHOTOMETRIC, &[1])],
        &[(BITS, &[8]), (PHOTOMETRIC, &[1]), (259, &[34712])],
    ];
    for tags in kinds {
        let desk = Desk::new();
        let said = desk
            .put("a.tif", tiff(false, tags, &[vec![0; 96 * 64 * 3]]))
            .command("portrait a.tif -o a.svg")
            .output()
            .unwrap()
            .stderr;
        let said = String::from_utf8(said).unwrap();
        assert!(
            said.contains("a.tif: this kind of TIFF is unsupported") && !said.contains("damaged"),
            "{said}"
        );
    }
}

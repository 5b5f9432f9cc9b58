//! Reference pictures, for the tests that pin the look.
//!
//! `ENGRAVE_BLESS=1 cargo test --no-fail-fast` writes every reference anew. That run fails, so that
//! the switch cannot be left on.

use std::path::Path;

use image::{Rgb, RgbImage};

/// References have sixteen values to a channel, which keeps their files small. They are this far apart.
const STEP: u8 = 17;
/// No channel of any pixel may differ by more than this.
const MOST_DIFFERENCE: u8 = 2 * STEP;
/// The mean of all channels may not move by more than this, of 255. This catches a faint shift of the whole tone.
const MOST_SHIFT: f64 = 0.25;

/// Whether this run renews the references.
pub fn is_blessing() -> bool {
    std::env::var_os("ENGRAVE_BLESS").is_some()
}

/// Compares `picture` with `NAME.png` in `folder`.
///
/// # Errors
///
/// If they differ, it writes the picture and their difference to `scratch`, and says where. It also
/// fails when it has renewed the reference.
pub fn check(folder: &Path, scratch: &Path, name: &str, picture: &RgbImage) -> Result<(), String> {
    let (path, picture) = (folder.join(format!("{name}.png")), quantised(picture));
    let describe = |error| format!("{}: {error}", path.display());
    if is_blessing() {
        save(&picture, &path).map_err(describe)?;
        return Err(format!("{} has been written anew", path.display()));
    }
    let expected = image::open(&path).map_err(describe)?.into_rgb8();
    if matches(&picture, &expected) {
        return Ok(());
    }
    let [found, changes] =
        ["found", "difference"].map(|kind| scratch.join(format!("{name}-{kind}.png")));
    save(&picture, &found)
        .and(save(&difference(&picture, &expected), &changes))
        .map_err(describe)?;
    Err(format!("{name} has changed: see {} and {}", found.display(), changes.display()))
}

fn quantised(picture: &RgbImage) -> RgbImage {
    let mut picture = picture.clone();
    picture.iter_mut().for_each(|value| *value = value.saturating_add(STEP / 2) / STEP * STEP);
    picture
}

fn matches(found: &RgbImage, expected: &RgbImage) -> bool {
    let mean = |picture: &RgbImage| {
        picture.iter().copied().map(f64::from).sum::<f64>() / picture.len() as f64
    };
    found.dimensions() == expected.dimensions()
        && found.iter().zip(expected.iter()).all(|(a, b)| a.abs_diff(*b) <= MOST_DIFFERENCE)
        && (mean(found) - mean(expected)).abs() <= MOST_SHIFT
}

/// White where nothing has changed, red where ink has been gained, and blue where it has been lost.
fn difference(found: &RgbImage, expected: &RgbImage) -> RgbImage {
    RgbImage::from_fn(found.width(), found.height(), |x, y| {
        let (now, before) =
            (found[(x, y)], expected.get_pixel_checked(x, y).unwrap_or(&Rgb([255; 3])));
        let most_over = |a: &Rgb<u8>, b: &Rgb<u8>| {
            (0..3).fold(0, |most, i| a[i].saturating_sub(b[i]).max(most))
        };
        let (gained, lost) = (most_over(before, &now), most_over(&now, before));
        Rgb([!lost, !gained.max(lost), !gained])
    })
}

fn save(picture: &RgbImage, path: &Path) -> image::ImageResult<()> {
    use image::codecs::png::{CompressionType, FilterType, PngEncoder};
    let file = std::fs::File::create(path)?;
    let encoder = PngEncoder::new_with_quality(file, CompressionType::Best, FilterType::NoFilter);
    if picture.pixels().all(|&Rgb([red, green, blue])| red == green && green == blue) {
        image::imageops::grayscale(picture).write_with_encoder(encoder)
    } else {
        picture.write_with_encoder(encoder)
    }
}

#[test]
fn one_pixel_or_a_faint_shift_of_all_is_a_change_and_shows_in_the_difference() {
    let grey = |value| RgbImage::from_pixel(40, 40, Rgb([value; 3]));
    let mut marked = grey(170);
    marked[(3, 4)] = Rgb([85; 3]);
    assert!(matches(&grey(170), &grey(170)));
    assert!(!matches(&marked, &grey(170)) && !matches(&grey(187), &grey(170)));
    let changes = difference(&marked, &grey(170));
    assert_eq!([changes[(3, 4)], changes[(4, 4)]], [Rgb([255, 170, 170]), Rgb([255; 3])]);
}

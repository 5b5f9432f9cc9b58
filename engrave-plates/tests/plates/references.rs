//! Each plate beside its picture, and its path data beside a digest that the browser's tests read
//! too. `ENGRAVE_BLESS=1` writes both anew, and fails.

use std::path::{Path, PathBuf};

use engrave_plates::{Engraving, PLATES};
use image::GrayImage;

use crate::support::{Picture, paths};

fn reference(name: &str) -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/references").join(name)
}

fn is_blessing() -> bool {
    std::env::var_os("ENGRAVE_BLESS").is_some()
}

#[test]
fn each_plate_matches_its_reference_picture() {
    for plate in PLATES {
        let picture = Picture::of(&Engraving::new(&plate, 1.0, false).unwrap(), 0.0);
        let path = reference(&format!("{}.png", plate.name));
        // Sixteen greys keep the files small.
        let greys = picture.0.iter().map(|ink| 255 - 17 * (15.0 * ink).round() as u8).collect();
        let image = GrayImage::from_raw(400, 300, greys).unwrap();
        if is_blessing() {
            image.save(&path).unwrap();
        }
        let expected = image::open(&path).unwrap().into_luma8();
        let gaps = GrayImage::from_fn(400, 300, |x, y| {
            [image[(x, y)][0].abs_diff(expected[(x, y)][0])].into()
        });
        if gaps.iter().any(|&gap| gap > 34) {
            let path = Path::new(env!("CARGO_TARGET_TMPDIR"))
                .join(format!("{}-difference.png", plate.name));
            gaps.save(&path).unwrap();
            panic!("{} has changed: see {}", plate.name, path.display());
        }
    }
    assert!(!is_blessing(), "the pictures have been written anew");
}

#[test]
fn path_data_is_the_same_bytes_in_every_run() {
    let mut digests = String::new();
    for plate in PLATES {
        for (width, phase) in [(400.0, 0.0), (600.0, 0.375)] {
            let data =
                paths(&Engraving::new(&plate, width / 400.0, false).unwrap(), phase).join(" ");
            let fnv = data.bytes().fold(0x811c_9dc5, |hash: u32, byte| {
                (hash ^ u32::from(byte)).wrapping_mul(0x0100_0193)
            });
            digests += &format!("{} {width} {phase} {} {fnv}\n", plate.name, data.len());
        }
    }
    if is_blessing() {
        std::fs::write(reference("digests.txt"), &digests).unwrap();
    }
    assert_eq!(digests, std::fs::read_to_string(reference("digests.txt")).unwrap());
    assert!(!is_blessing(), "the digests have been written anew");
}

#[test]
fn the_manual_shows_the_example_that_is_built() {
    let example = include_str!("../../examples/windmill.rs");
    assert!(
        include_str!("../../../docs/plates.md").contains(&example[example.find("use ").unwrap()..])
    );
}

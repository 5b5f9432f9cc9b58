//! Each plate beside its picture, and its path data beside a digest that the browser's tests read
//! too. `ENGRAVE_BLESS=1` writes both anew, and fails.

use std::path::Path;

use engrave_plates::{Engraving, PLATES};
use engrave_references::{check, is_blessing};
use image::{Rgb, RgbImage};

use crate::support::{Picture, paths};

const FOLDER: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/tests/references");

#[test]
fn each_plate_matches_its_reference_picture() {
    let faults = PLATES.iter().filter_map(|plate| {
        let Picture(ink) = Picture::of(&Engraving::new(plate, 1.0, false).unwrap(), 0.0);
        let picture = RgbImage::from_fn(400, 300, |x, y| {
            Rgb([255 - (255.0 * ink[(400 * y + x) as usize]).round() as u8; 3])
        });
        check(FOLDER.as_ref(), env!("CARGO_TARGET_TMPDIR").as_ref(), plate.name, &picture).err()
    });
    assert_eq!(faults.collect::<Vec<_>>(), [""; 0]);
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
        std::fs::write(Path::new(FOLDER).join("digests.txt"), &digests).unwrap();
    }
    assert_eq!(digests, std::fs::read_to_string(Path::new(FOLDER).join("digests.txt")).unwrap());
    assert!(!is_blessing(), "the digests have been written anew");
}

#[test]
fn the_manual_shows_the_example_that_is_built() {
    let example = include_str!("../../examples/windmill.rs");
    assert!(
        include_str!("../../../docs/plates.md").contains(&example[example.find("use ").unwrap()..])
    );
}

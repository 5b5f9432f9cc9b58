//! Each target on the inputs in `inputs/` that once broke it or that start a search, and on seeded noise.

use std::path::Path;

use engrave_core::Random;

fn replay(name: &str, target: fn(&[u8])) {
    let folder = Path::new(env!("CARGO_MANIFEST_DIR")).join("inputs").join(name);
    for entry in folder.read_dir().unwrap() {
        let path = entry.unwrap().path();
        println!("{}", path.display());
        target(&std::fs::read(path).unwrap());
    }
    let mut random = Random::new(1);
    for len in 0..400 {
        target(&(0..len).map(|_| random.between(0.0, 256.0) as u8).collect::<Vec<_>>());
    }
}

#[test]
fn ribbon() {
    replay("ribbon", engrave_fuzz::ribbon);
}

#[test]
fn portrait() {
    replay("portrait", engrave_fuzz::portrait);
}

#[test]
fn peaks() {
    replay("peaks", engrave_fuzz::peaks);
}

#[test]
fn ascii() {
    replay("ascii", engrave_fuzz::ascii);
}

#[test]
fn length() {
    replay("length", engrave_fuzz::length);
}

#[test]
fn arguments() {
    replay("arguments", engrave_fuzz::arguments);
}

#[test]
fn strokes() {
    replay("strokes", engrave_fuzz::strokes);
}

#[test]
fn hatching() {
    replay("hatching", engrave_fuzz::hatching);
}

#[test]
fn burin() {
    replay("burin", engrave_fuzz::burin);
}

#[test]
fn output() {
    replay("output", engrave_fuzz::output);
}

#[test]
fn sheet() {
    replay("sheet", engrave_fuzz::sheet);
}

#[test]
fn project() {
    replay("project", engrave_fuzz::project);
}

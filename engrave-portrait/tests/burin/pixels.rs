//! Reading a portrait as pixels, and as strokes.

use engrave_portrait::{Portrait, PortraitBuilder, PortraitOptions};

use crate::support::*;

#[test]
fn a_patch_has_the_pixels_of_the_whole() {
    let (image, analysis) = sitter();
    let portrait = cut(photo(&image), Some(&analysis), "", 240.0);
    let whole = covered(&portrait, 2.0, 1.0);
    for (index, ink) in patch(&portrait, 2.0, 1.0, [201, 153, 90, 37]).values().iter().enumerate() {
        assert!((ink - whole.at(201 + index % 90, 153 + index / 90)).abs() < 2.5 / 255.0);
    }
}

#[test]
fn the_draw_in_only_adds_ink_from_bare_paper_and_says_where() {
    let (image, analysis) = sitter();
    let portrait = cut(photo(&image), Some(&analysis), "", 240.0);
    let mut before = covered(&portrait, 1.0, 0.0);
    assert!(before.values().iter().all(|&ink| ink == 0.0));
    for step in 1..=20 {
        let span = [step - 1, step].map(|step| step as f32 / 20.0);
        let after = covered(&portrait, 1.0, span[1]);
        for y in 0..after.height() {
            let gains =
                after.row(y).iter().zip(before.row(y)).map(|(after, before)| after - before);
            assert!(gains.clone().all(|gain| gain > -0.01));
            assert!(
                portrait.changes([y as f32, y as f32 + 1.0], span)
                    || gains.fold(0.0, f32::max) < 0.01,
                "{step}, {y}"
            );
        }
        before = after;
    }
    assert!(!portrait.changes([250.0, 280.0], [0.0, 0.05]));
}

#[test]
fn the_cut_comes_in_many_steps_and_is_the_same_each_time() {
    let (image, analysis) = sitter();
    let photo = photo(&image).with_analysis(Some(&analysis));
    let medium = screen([200.0, 250.0]);
    let mut builder = PortraitBuilder::default();
    builder.start(photo, &PortraitOptions::DEFAULT, &medium).unwrap();
    // A page has one thread. With more, independent steps run side by side.
    let page = rayon::ThreadPoolBuilder::new().num_threads(1).build().unwrap();
    let (steps, portrait) =
        page.install(|| (0..).find_map(|steps| Some((steps, builder.step()?))).unwrap());
    let again = Portrait::new(photo, &PortraitOptions::DEFAULT, &medium).unwrap();
    assert!(steps > 15 && Strokes::of(&portrait) == Strokes::of(&again));
}

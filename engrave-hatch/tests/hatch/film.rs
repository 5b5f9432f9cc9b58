use engrave_hatch::*;
use image::RgbaImage;

use crate::support::*;

/// A still scene, with grain and a lamp in one corner that blinks.
fn frame(index: u32) -> RgbaImage {
    grey(240, 240, |x, y| {
        let lamp = index % 2 == 1 && x < 24.0 && y < 24.0;
        let scene = if lamp { 0.72 } else { 0.35 + 0.2 * (x / 30.0).sin() * (y / 40.0).cos() };
        scene + 0.08 * (noise(x, y, index) - 0.5)
    })
}

/// The most that the lines move, in pitches, and that the tone changes, from frame to frame.
fn flicker(mut engrave: impl FnMut(&RgbaImage) -> Portrait) -> [f32; 2] {
    let frames: Vec<_> = (0..16).map(|index| engrave(&frame(index))).collect();
    let changes = frames[6..].windows(2).map(|pair| {
        let phases = |portrait: &Portrait| {
            samples(&portrait.families()[0], portrait.size()).map(|s| s.phase).collect::<Vec<_>>()
        };
        let tone = |portrait: &Portrait| mean(&inked(portrait, 1.0), 60, 60, 180);
        [farthest(&phases(&pair[0]), &phases(&pair[1])), (tone(&pair[0]) - tone(&pair[1])).abs()]
    });
    changes.fold([0.0; 2], |worst, change| [worst[0].max(change[0]), worst[1].max(change[1])])
}

#[test]
fn a_film_holds_its_levels_and_lines_where_single_frames_flicker() {
    let mut film = Film::default();
    let steady = flicker(|frame| {
        film.frame(Photo::new(pixels(frame)), [240.0; 2], &BANKNOTE, 1.0 / 30.0).unwrap()
    });
    let single = flicker(|frame| cut(frame, [240.0; 2], BANKNOTE));
    assert!(steady[0] < 0.15 && steady[1] < 0.005, "{steady:?}");
    assert!(single[0] > 0.5 && single[1] > 0.05, "{single:?}");
}

#[test]
fn a_film_starts_as_a_still_and_follows_a_cut_at_once() {
    let mut film = Film::default();
    let mut next = |photo: &RgbaImage| {
        inked(&film.frame(Photo::new(pixels(photo)), [120.0; 2], &BANKNOTE, 0.03).unwrap(), 1.0)
    };
    let (night, day) = (grey(120, 120, |x, _| x / 600.0), grey(120, 120, |x, _| 0.4 + x / 200.0));
    let still = |photo| inked(&cut(photo, [120.0; 2], BANKNOTE), 1.0);
    assert!(next(&night) == still(&night));
    assert!(farthest(&tones(&next(&day), 30), &tones(&still(&day), 30)) < 0.02);
}

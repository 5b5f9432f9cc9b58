use engrave_portrait::*;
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
fn a_video_holds_its_levels_and_lines_where_single_frames_flicker() {
    let mut builder = PortraitBuilder::default();
    let steady = flicker(|frame| {
        builder.next_frame(1.0 / 30.0);
        builder.build(Photo::new(pixels(frame)), &BANKNOTE, &screen([240.0; 2])).unwrap()
    });
    let single = flicker(|frame| cut(frame, [240.0; 2], BANKNOTE));
    assert!(steady[0] < 0.15 && steady[1] < 0.005, "{steady:?}");
    assert!(single[0] > 0.5 && single[1] > 0.05, "{single:?}");
}

#[test]
fn a_video_starts_as_a_still_and_follows_a_change_of_scene_at_once() {
    let mut builder = PortraitBuilder::default();
    let mut next = |photo: &RgbaImage| {
        builder.next_frame(0.03);
        inked(
            &builder.build(Photo::new(pixels(photo)), &BANKNOTE, &screen([120.0; 2])).unwrap(),
            1.0,
        )
    };
    let (night, day) = (grey(120, 120, |x, _| x / 600.0), grey(120, 120, |x, _| 0.4 + x / 200.0));
    let still = |photo| inked(&cut(photo, [120.0; 2], BANKNOTE), 1.0);
    assert!(next(&night) == still(&night));
    assert!(farthest(&tones(&next(&day), 30), &tones(&still(&day), 30)) < 0.02);
}

#[test]
fn after_any_change_a_builder_gives_what_a_fresh_start_would() {
    let (photo, guide) = (frame(1), grey(240, 240, |x, _| if x < 150.0 { 1.0 } else { 0.0 }));
    let photo = Photo::new(pixels(&photo)).with_guide(Some(pixels(&guide)));
    let changes = [
        ("contrast", "1.6"),
        ("brightness", "1.4"),
        ("crosshatch", "0"),
        ("angle", "40"),
        ("relief", "2"),
        ("crosshatch", "2"),
        ("background", "1"),
        ("levels", "0.2,0.9"),
        ("vignette", "0.4"),
        ("fade", "0.5"),
        ("crop", "0,0,0.8,1"),
        ("position", "top"),
        ("fit", "contain"),
        ("pitch", "4"),
        ("background", "ruled"),
        ("cut", "rows"),
        ("zoom", "1.3"),
        ("rotate", "80"),
    ];
    // These say what is taken from an analysis, which this photo does not have.
    let mut names = PortraitOptions::TABLE
        .iter()
        .map(|spec| spec.name)
        .filter(|name| !["subject", "frame", "face"].contains(name));
    assert!(names.all(|own| changes.iter().any(|(name, _)| *name == own)));
    let (mut builder, mut options, mut last) = (PortraitBuilder::default(), BANKNOTE, None);
    let mut check = |medium: Medium, options: &PortraitOptions, change: &str| {
        let picture = inked(&builder.build(photo, options, &medium).unwrap(), 1.0);
        assert!(
            picture == inked(&Portrait::new(photo, options, &medium).unwrap(), 1.0),
            "{change}"
        );
        assert!(last.replace(picture) != last, "{change} changed nothing");
    };
    check(screen([90.0; 2]), &options, "the start");
    check(dark_screen([90.0; 2]), &options, "light ink");
    check(screen([120.0, 90.0]), &options, "the size");
    for (name, text) in changes {
        options.set(name, text).unwrap();
        check(screen([120.0, 90.0]), &options, name);
    }
    check(dark_screen([120.0, 90.0]), &options, "light ink in rows");
}

#[test]
fn a_change_of_contrast_does_not_read_the_photo_again_until_it_is_said_to_be_new() {
    let (first, second) = (frame(0), grey(240, 240, |x, _| x / 240.0));
    let (mut builder, harder) = (PortraitBuilder::default(), BANKNOTE.with_contrast(1.5));
    let build = |builder: &mut PortraitBuilder, photo, options| {
        inked(&builder.build(Photo::new(pixels(photo)), &options, &screen([90.0; 2])).unwrap(), 1.0)
    };
    build(&mut builder, &first, BANKNOTE);
    assert!(build(&mut builder, &second, harder) == inked(&cut(&first, [90.0; 2], harder), 1.0));
    builder.next_photo();
    assert!(build(&mut builder, &second, harder) == inked(&cut(&second, [90.0; 2], harder), 1.0));
}

//! What the options, a guide and a medium do.

use engrave_core::Plane;
use engrave_portrait::{Cut, Point, PortraitError, PortraitPlan};

use crate::support::*;

/// Places in the sample portrait's background, one dark and one light.
const GROUND: [Point; 2] = [Point::new(0.07, 0.1), Point::new(0.9, 0.1)];

/// The sample portrait, with a dark wall at its top left.
fn sitter() -> (image::RgbaImage, engrave_portrait::Analysis) {
    let (mut image, analysis) = crate::support::sitter();
    let wall = image::RgbaImage::from_pixel(
        image.width() / 6,
        image.height() / 4,
        [50, 50, 50, 255].into(),
    );
    image::imageops::overlay(&mut image, &wall, 0, 0);
    (image, analysis)
}

fn ink(options: &str) -> Plane {
    let (image, analysis) = sitter();
    covered(&cut(photo(&image), Some(&analysis), options, 300.0), 1.0, 1.0)
}

fn whole(plane: &Plane) -> f32 {
    mean_round(plane, Point::new(0.5, 0.5), 0.5)
}

#[test]
fn the_background_is_soft_unless_it_is_ruled_bare_or_part_of_the_subject() {
    let behind = |options: &str| GROUND.map(|at| mean_round(&ink(options), at, 0.03));
    let [usual, soft, ruled, none, half, full] = ["auto", "soft", "ruled", "none", "0.5", "1"]
        .map(|word| behind(&format!("background={word}")));
    assert_eq!((usual, none), (soft, [0.0; 2]));
    assert!(
        soft[0] > soft[1] + 0.1 && soft[0] < full[0] && (ruled[0] - ruled[1]).abs() < 0.1,
        "{soft:?}, {ruled:?}, {full:?}"
    );
    assert!((half[0] / full[0] - 0.5).abs() < 0.1);
    assert!(behind("subject=all background=none")[0] > 0.3);
}

#[test]
fn a_guide_or_transparency_wins_over_the_matte_and_has_bare_paper_behind_it() {
    let (image, analysis) = sitter();
    let guide = image::RgbaImage::from_fn(image.width(), image.height(), |x, _| {
        [if x < image.width() / 2 { 255 } else { 0 }, 0, 0, 255].into()
    });
    let mut cut_out = image.clone();
    cut_out.pixels_mut().zip(guide.pixels()).for_each(|(pixel, guide)| pixel[3] = guide[0]);
    for photo in [photo(&image).with_guide(Some(photo(&guide).pixels)), photo(&cut_out)] {
        let ink = covered(&cut(photo, Some(&analysis), "", 300.0), 1.0, 1.0);
        assert!(mean_round(&ink, GROUND[0], 0.03) > 0.3);
        assert_eq!(mean_round(&ink, Point::new(0.75, 0.8), 0.15), 0.0);
    }
}

#[test]
fn brightness_contrast_and_crosshatch_keep_their_meaning() {
    let usual = ink("");
    assert!(
        whole(&ink("brightness=1.6")) < whole(&usual) - 0.05
            && whole(&ink("brightness=0.6")) > whole(&usual) + 0.05
    );
    let spread = |ink: &Plane| whole(&ink.blurred(4.0).map(|ink| (ink - 0.45).abs()));
    assert!(
        spread(&ink("contrast=1.6")) > 1.2 * spread(&usual)
            && spread(&ink("contrast=0.5")) < 0.8 * spread(&usual)
    );
    let (image, analysis) = sitter();
    let lines = |options: &str| {
        Strokes::of(&cut(photo(&image), Some(&analysis), options, 300.0))
            .0
            .iter()
            .map(Vec::len)
            .sum::<usize>()
    };
    assert!(
        lines("crosshatch=0") * 10 < lines("") * 9
            && (whole(&ink("crosshatch=0")) - whole(&usual)).abs() < 0.01
    );
}

#[test]
fn in_an_oval_the_hair_is_whole_and_the_corners_are_bare() {
    let [sharp, oval] = ["0.01", "0.6"]
        .map(|softness| ink(&format!("frame=bust background=none vignette={softness}")));
    let share_kept = |at: Point| mean_round(&oval, at, 0.04) / mean_round(&sharp, at, 0.04);
    // Locks are laid anew each time, so one small patch of them varies by a few hundredths.
    let crown =
        [0.44, 0.52, 0.6].map(|x| share_kept(Point::new(x, 0.16))).iter().sum::<f32>() / 3.0;
    let chest = share_kept(Point::new(0.52, 0.92));
    assert!(crown > 0.97 && chest < 0.6, "{crown}, {chest}");
    assert_eq!(mean_round(&oval, Point::new(0.07, 0.93), 0.05), 0.0);
}

#[test]
fn the_pitch_follows_the_page_and_the_medium_unless_it_is_given() {
    let (image, analysis) = sitter();
    let pitch = |options: &str, finest: f32, side: f32| {
        let mut medium = screen([0.8 * side, side]);
        medium.pixel_pitch = finest;
        medium.page_pitch = options.contains("rows").then_some(4.0);
        let size = photo(&image).pixels.size();
        PortraitPlan::new(size, Some(&analysis), &options.parse().unwrap(), &medium)
            .unwrap()
            .pitch()
    };
    assert_eq!(pitch("", 0.0, 2000.0), 2.0 * pitch("", 0.0, 1000.0));
    assert!(pitch("", 9.0, 800.0) > 9.0 && pitch("", 0.0, 160.0) > 1.5);
    assert!(pitch("frame=head", 0.0, 800.0) > pitch("", 0.0, 800.0));
    assert_eq!([pitch("pitch=7", 9.0, 800.0), pitch("cut=rows", 0.0, 800.0)], [7.0, 4.0]);
}

#[test]
fn auto_is_the_burin_cut_with_an_analysis_and_at_a_pitch_that_it_can_cut() {
    let (image, analysis) = sitter();
    let cut = |analysis, options: &str| {
        let size = photo(&image).pixels.size();
        PortraitPlan::new(size, analysis, &options.parse().unwrap(), &screen([800.0, 1000.0]))
            .map(|plan| plan.cut())
    };
    assert_eq!(
        [cut(Some(&analysis), ""), cut(None, "cut=burin"), cut(Some(&analysis), "subject=all")],
        [Ok(Cut::Burin); 3]
    );
    assert_eq!([cut(None, ""), cut(Some(&analysis), "pitch=0.5")], [Ok(Cut::Banknote); 2]);
    assert_eq!(cut(None, "cut=burin pitch=0.5"), Err(PortraitError::TooFine));
}

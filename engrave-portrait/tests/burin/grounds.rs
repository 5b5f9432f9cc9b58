//! What lies behind the subject: a doubtful matte, a thing that the matte has lost, a sky and a plain wall.

use engrave_core::{Plane, noise};
use engrave_portrait::engrave_analysis::{Map, Subject};
use engrave_portrait::{Analysis, Point, Portrait};

use crate::support::*;

const LEVEL: Point = Point::new(1.0, 0.0);

#[test]
fn an_unsure_matte_changes_no_tone_in_any_cut_and_still_gives_the_silhouette() {
    let image = made_up(200, |at| 0.2 + at.y / 400.0 + 0.1 * (at.x / 9.0).sin());
    let plain = Analysis::new(photo(&image).pixels);
    let with_blot = |is_sure: bool| {
        let blot = Plane::from_fn(50, 50, |x, y| f32::from(x.abs_diff(25) + y.abs_diff(25) < 18));
        let mut analysis = plain.clone();
        analysis.subject.insert(Subject::new(Map::new(&blot))).is_sure = is_sure;
        analysis
    };
    for cut in ["burin", "banknote", "rows", "spiral"] {
        let ink =
            |analysis: &Analysis| ink_of(photo(&image), analysis, &format!("cut={cut}"), 160.0);
        let own = ink(&plain).blurred(5.0);
        let [unsure, sure] = [false, true].map(|is_sure| {
            let gaps = ink(&with_blot(is_sure)).blurred(5.0).zip(&own, |a, b| (a - b).abs());
            gaps.values().iter().copied().fold(0.0, f32::max)
        });
        assert!(unsure < 0.06 && sure > 0.1, "{cut}: {unsure}, {sure}");

        let unsure = with_blot(false);
        let photo = photo(&image).with_analysis(Some(&unsure));
        let drawing =
            engraved(photo, format!("cut={cut}").parse().unwrap(), 100.0, false).into_drawing();
        let across: Vec<_> = drawing.subject.concat().iter().map(|at| at.x).collect();
        assert!((spread(&across) - 70.0).abs() < 4.0, "{cut}");
    }
}

#[test]
fn a_thing_that_the_matte_has_lost_stays_plain_to_see() {
    let (mut image, analysis) = sitter();
    let [width, height] = [image.width(), image.height()];
    let pole = image::RgbaImage::from_pixel(width / 50, height / 2, [40, 40, 40, 255].into());
    image::imageops::overlay(&mut image, &pole, i64::from(width * 87 / 100), 0);
    for cut in ["burin", "banknote", "rows"] {
        let ink = ink_of(photo(&image), &analysis, &format!("cut={cut}"), 400.0);
        let column = |x: usize| (60..160).map(|y| ink.at(x, y)).sum::<f32>() / 100.0;
        let [on_pole, beside] = [352, 385].map(column);
        assert!(on_pole > beside + 0.3, "{cut}: {on_pole}, {beside}");
    }
}

#[test]
fn a_cloudy_sky_is_one_level_ruling_and_the_land_is_not() {
    let image = made_up(300, |at| {
        if at.y < 180.0 {
            0.6 + 0.16 * noise(at.x / 30.0, (at.y - 0.4 * at.x) / 12.0)[0]
        } else {
            0.45 + 0.4 * ((at.x + at.y) / 1.5).sin()
        }
    });
    let strokes = Strokes::of(&cut(photo(&image), None, "crosshatch=0", 450.0));
    let sky = strokes.share_along(|at| (at.y < 255.0).then_some(LEVEL));
    let land = strokes.share_along(|at| (at.y > 285.0).then_some(LEVEL));
    assert!(sky > 0.98 && land < 0.1, "{sky}, {land}");
}

#[test]
fn a_coarse_tool_leaves_a_pale_wall_bare_and_keeps_a_grey_one() {
    let (own, analysis) = varied("bearded-man");
    let ink_on = |wall: u8, thinnest_mark: f32| {
        let mut image = own.clone();
        let patch = image::RgbaImage::from_pixel(130, 300, [wall, wall, wall, 255].into());
        image::imageops::overlay(&mut image, &patch, 0, 0);
        let mut medium = screen([200.0, 200.0]);
        medium.thinnest_mark = thinnest_mark;
        let photo = photo(&image).with_analysis(Some(&analysis));
        let portrait = Portrait::new(photo, &"pitch=3".parse().unwrap(), &medium).unwrap();
        mean_round(&covered(&portrait, 1.0, 1.0), Point::new(0.1, 0.3), 0.06)
    };
    let [fine, pale, grey] = [ink_on(235, 0.0), ink_on(235, 0.7), ink_on(170, 0.7)];
    assert!(fine > 0.03 && pale == 0.0 && grey > 0.15, "{fine}, {pale}, {grey}");
}

#[test]
fn a_coarse_tool_rules_a_ground_in_one_direction_at_the_same_tone() {
    let (image, analysis) = varied("bearded-man");
    let cut_with = |thinnest_mark: f32| {
        let options = "pitch=3 background=0.9".parse().unwrap();
        let mut medium = screen([300.0, 300.0]);
        medium.thinnest_mark = thinnest_mark;
        medium.is_inverted = true;
        let portrait =
            Portrait::new(photo(&image).with_analysis(Some(&analysis)), &options, &medium).unwrap();
        let level =
            Strokes::of(&portrait).share_along(|at| (at.x < 60.0 && at.y < 180.0).then_some(LEVEL));
        (level, mean_round(&covered(&portrait, 1.0, 1.0), Point::new(0.1, 0.3), 0.08))
    };
    let (fine_level, fine_ink) = cut_with(0.0);
    let (coarse_level, coarse_ink) = cut_with(0.7);
    assert!(fine_level < 0.7 && coarse_level > 0.99, "{fine_level}, {coarse_level}");
    assert!((fine_ink - coarse_ink).abs() < 0.02, "{fine_ink}, {coarse_ink}");
}

#[test]
fn another_background_moves_no_pixel_of_the_face() {
    let (image, analysis) = sitter();
    let face = |options: &str| {
        let portrait = cut(photo(&image), Some(&analysis), options, 400.0);
        let [eyes, chin] = [analysis.faces[0].eyes, analysis.faces[0].chin].map(|at| {
            let at = on_page(&image, &analysis, options, at);
            [at.x * portrait.size().x, at.y * portrait.size().y].map(|side| side as usize)
        });
        // From the brows to the lower lip, and from one eye to the other.
        let height = chin[1] - eyes[1];
        patch(
            &portrait,
            1.0,
            1.0,
            [eyes[0] - height / 3, eyes[1] - height / 6, 2 * height / 3, height],
        )
    };
    let bare = face("background=none");
    assert!(bare.width() > 40 && spread(bare.values()) > 0.9);
    for options in ["background=ruled", "background=soft"] {
        let difference = face(options).zip(&bare, |a, b| (a - b).abs());
        assert!(difference.values().iter().all(|&change| change < 0.02), "{options}");
    }
}

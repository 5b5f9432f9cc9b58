//! The ink that is aimed at, and the ink that lands.

use engrave_core::Plane;
use engrave_portrait::{Point, Portrait};

use crate::support::*;

/// The largest gap between the ink that lands and the aim, in squares of ten pitches.
fn worst_gap(portrait: &Portrait) -> f32 {
    let ink = covered(portrait, 2.0, 1.0);
    let gap = Plane::from_fn(ink.width(), ink.height(), |x, y| {
        ink.at(x, y) - portrait.aim(Point::new(x as f32 + 0.5, y as f32 + 0.5) / 2.0)
    });
    let side = (10.0 * 2.0 * portrait.pitch()) as usize;
    let corners = (0..gap.height() - side)
        .step_by(side / 2)
        .flat_map(|y| (0..gap.width() - side).step_by(side / 2).map(move |x| (x, y)));
    let mean = |(x, y): (usize, usize)| {
        (y..y + side).flat_map(|y| &gap.row(y)[x..x + side]).sum::<f32>() / (side * side) as f32
    };
    corners.map(mean).fold(0.0, |worst, gap| if gap.abs() > worst.abs() { gap } else { worst })
}

#[test]
fn the_ink_lands_within_four_hundredths_of_the_aim_everywhere() {
    let ((image, analysis), cat, ramp) =
        (sitter(), sample("cat.jpg"), made_up(200, |at| at.x / 200.0));
    let gaps = [
        cut(photo(&image), Some(&analysis), "", 600.0),
        engraved(photo(&image).with_analysis(Some(&analysis)), Default::default(), 600.0, true),
        cut(photo(&image), Some(&analysis), "frame=bust background=ruled vignette=0.3", 600.0),
        cut(photo(&cat), None, "", 600.0),
        cut(photo(&ramp), None, "pitch=3", 300.0),
    ]
    .map(|portrait| worst_gap(&portrait));
    println!("{gaps:?}");
    assert!(gaps.iter().all(|gap| gap.abs() < 0.04), "{gaps:?}");
}

#[test]
fn regions_meet_with_no_seam_on_an_even_grey() {
    let (mut image, analysis) = sitter();
    image.pixels_mut().for_each(|pixel| pixel.0 = [140, 140, 140, 255]);
    let portrait = cut(photo(&image), Some(&analysis), "levels=0,1 background=1", 600.0);
    assert!(worst_gap(&portrait).abs() < 0.025, "{}", worst_gap(&portrait));
}

#[test]
fn a_dark_face_is_exposed_for_itself_and_stays_darker_than_a_light_one() {
    let (image, analysis) = sitter();
    let ink = |gain: f32| {
        let mut image = image.clone();
        let (face, size) =
            (&analysis.faces[0], Point::new(image.width() as f32, image.height() as f32));
        for (x, y, pixel) in image.enumerate_pixels_mut() {
            let offset = Point::new(
                x as f32 - face.centre().x * size.x,
                y as f32 - face.centre().y * size.y,
            );
            let gain = if offset.length() < 0.7 * face.height * size.x { gain } else { 1.0 };
            pixel.0[..3].iter_mut().for_each(|value| *value = (f32::from(*value) * gain) as u8);
        }
        mean_round(
            &covered(&cut(photo(&image), Some(&analysis), "", 300.0), 1.0, 1.0),
            face.centre(),
            0.07,
        )
    };
    let [light, dark, backlit] = [1.0, 0.5, 0.2].map(ink);
    assert!(light + 0.08 < dark && dark < backlit && backlit < 0.6, "{light}, {dark}, {backlit}");
}

#[test]
fn the_eyes_stand_out_in_an_avatar() {
    let (image, analysis) = sitter();
    let on_page = |at| on_page(&image, &analysis, "frame=head", at);
    let ink = covered(&cut(photo(&image), Some(&analysis), "frame=head", 125.0), 2.0, 1.0);
    for eye in analysis.faces[0].mesh.as_ref().unwrap().eyes() {
        let [iris, cheek] = [0.0, 0.07]
            .map(|down| mean_round(&ink, on_page(eye.iris) + Point::new(0.0, down), 0.009));
        assert!(iris > cheek + 0.4, "{iris}, {cheek}");
    }
}

#[test]
fn a_white_cut_out_on_bare_paper_keeps_its_edge_as_one_line() {
    let radius = |x: u32, y: u32| Point::new(x as f32 - 149.5, y as f32 - 149.5).length();
    let disc = image::RgbaImage::from_fn(300, 300, |x, y| {
        [255, 255, 255, (255.0 * (100.5 - radius(x, y))) as u8].into()
    });
    let ink = covered(&cut(photo(&disc), None, "pitch=3", 300.0), 1.0, 1.0);
    for step in 0..36 {
        let way = Point::heading(10.0 * step as f32);
        let along = |from: u8, to: u8| {
            (from..to)
                .map(|radius| way * f32::from(radius))
                .map(|at| ink.at((150.0 + at.x) as usize, (150.0 + at.y) as usize))
                .sum::<f32>()
        };
        assert!(
            (0.45..2.2).contains(&along(96, 104)) && along(105, 140) == 0.0,
            "{step}: {}",
            along(96, 104)
        );
    }
}

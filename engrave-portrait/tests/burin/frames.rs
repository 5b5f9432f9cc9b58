//! Frames that reach past the photo, and the edge of what is drawn.

use engrave_portrait::engrave_drawing::Edge;
use engrave_portrait::{Cut, Point, Portrait, PortraitBuilder, PortraitError, PortraitPlan};

use crate::support::*;

const CUTS: [&str; 3] = ["burin", "banknote", "rows"];

/// How far down a bust's page the photo of the bearded man ends.
fn end_of_photo() -> f32 {
    let (image, analysis) = varied("bearded-man");
    let end = on_page(&image, &analysis, "frame=bust", Point::new(0.5, 1.0)).y;
    assert!(end < 0.9);
    end
}

#[test]
fn a_body_tapers_out_before_the_photo_ends_and_nothing_is_drawn_past_that() {
    let (image, analysis) = varied("bearded-man");
    let end = end_of_photo();
    for cut in CUTS {
        let options = format!("cut={cut} frame=bust background=none");
        let ink = ink_of(photo(&image), &analysis, &options, 300.0);
        let on_shirt = |above_end: f32| mean_round(&ink, Point::new(0.3, end - above_end), 0.01);
        let taper = [0.14, 0.07, 0.012].map(on_shirt);
        assert!(taper[0] > 0.55 && (0.15..taper[0] - 0.1).contains(&taper[1]), "{cut}: {taper:?}");
        assert!(taper[2] < 0.1, "{cut}: {taper:?}");
        let first_bare_row = (end * ink.height() as f32) as usize + 2;
        assert!(
            ink.values()[first_bare_row * ink.width()..].iter().all(|&ink| ink == 0.0),
            "{cut}"
        );
    }
}

#[test]
fn past_the_photo_the_ground_is_even_on_light_paper_and_on_dark() {
    let (image, analysis) = varied("bearded-man");
    let under_photo = 0.5 * (end_of_photo() + 1.0);
    for (cut, is_light) in CUTS.into_iter().flat_map(|cut| [(cut, false), (cut, true)]) {
        let options = format!("cut={cut} frame=bust");
        let ink = covered(
            &engraved(
                photo(&image).with_analysis(Some(&analysis)),
                options.parse().unwrap(),
                300.0,
                is_light,
            ),
            1.0,
            1.0,
        );
        let across =
            [0.1, 0.3, 0.5, 0.7, 0.9].map(|x| mean_round(&ink, Point::new(x, under_photo), 0.04));
        let beside_head = mean_round(&ink, Point::new(0.08, 0.3), 0.04);
        assert!(spread(&across) < 0.02, "{cut}: {across:?}");
        assert!((across[2] - beside_head).abs() < 0.05, "{cut}: {across:?}, {beside_head}");
    }
}

#[test]
fn the_outline_of_a_spirals_subject_keeps_within_the_spiral() {
    let (image, analysis) = sitter();
    let photo = photo(&image).with_analysis(Some(&analysis));
    let drawing =
        engraved(photo, "cut=spiral frame=bust".parse().unwrap(), 200.0, false).into_drawing();
    let outline = drawing.outline(Edge::Subject, 5.0).unwrap();
    let radii: Vec<_> =
        outline.concat().iter().map(|&at| (at - drawing.size * 0.5).length()).collect();
    let farthest = radii.iter().copied().fold(0.0, f32::max);
    assert!((100.0..105.5).contains(&farthest) && spread(&radii) > 30.0, "{farthest}");
}

#[test]
fn several_inks_take_any_pitch_that_the_cut_which_is_named_takes() {
    let (image, analysis) = sitter();
    let photo = photo(&image).with_analysis(Some(&analysis));
    let mut medium = screen([1500.0, 1500.0]);
    medium.inks = "black,red".parse().ok();
    let start = |options: &str| {
        let options = options.parse().unwrap();
        PortraitBuilder::default().start(photo, &options, &medium)?;
        PortraitPlan::new(photo.pixels.size(), photo.analysis, &options, &medium)
            .map(|plan| plan.cut())
    };
    assert_eq!(start("pitch=1"), Ok(Cut::Banknote));
    assert_eq!(start("pitch=1 cut=burin"), Err(PortraitError::TooFine));
    assert_eq!(start("pitch=0.25"), Err(PortraitError::TooFine));
}

#[test]
fn a_photo_that_is_wholly_transparent_is_refused_in_every_cut() {
    let mut image = image::RgbaImage::from_pixel(40, 40, [200, 30, 30, 0].into());
    let errors = |image: &image::RgbaImage| {
        ["burin", "stipple", "woodcut", "line", "banknote", "rows", "spiral"].map(|cut| {
            Portrait::new(
                photo(image),
                &format!("cut={cut}").parse().unwrap(),
                &screen([40.0, 40.0]),
            )
            .err()
        })
    };
    assert_eq!(errors(&image), [Some(PortraitError::Transparent); 7]);
    image[(39, 0)][3] = 255;
    assert_eq!(errors(&image), [None; 7]);
}

#[test]
fn no_feature_is_left_of_someone_whom_a_frame_takes_out() {
    let (image, analysis) = varied("three-astronauts");
    let frame = "frame=head face=2 zoom=0.29 background=none";
    let eyes = analysis.faces.iter().map(|face| on_page(&image, &analysis, frame, face.eyes));
    let is_aside = |at: &Point| (0.15..0.47).contains(&(at.x - 0.5).abs());
    let others: Vec<_> = eyes.filter(is_aside).collect();
    assert!(!others.is_empty());
    for cut in ["stipple", "woodcut", "line"] {
        let ink = ink_of(photo(&image), &analysis, &format!("cut={cut} {frame}"), 500.0);
        assert!(others.iter().all(|&at| mean_round(&ink, at, 0.03) == 0.0), "{cut}");
    }
}

#[test]
fn a_ruled_ground_is_drawn_behind_contours_alone() {
    let (image, analysis) = varied("bearded-man");
    let [ruled, bare] = ["ruled", "auto"].map(|ground| {
        let options = format!("cut=line crosshatch=0 frame=bust background={ground}");
        mean_round(&ink_of(photo(&image), &analysis, &options, 400.0), Point::new(0.1, 0.1), 0.08)
    });
    assert!(ruled > 0.1 && bare == 0.0, "{ruled}, {bare}");
}

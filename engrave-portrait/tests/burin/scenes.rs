//! Pets and places: which background is chosen, and the ragged edge.

use engrave_burin::GroundStyle;
use engrave_core::Plane;
use engrave_drawing::Edge;
use engrave_portrait::engrave_analysis::{Material, MaterialMap};
use engrave_portrait::{Analysis, Point, PortraitOptions, burin_scene};
use image::RgbaImage;

use crate::support::*;

fn ground(image: &RgbaImage, analysis: &Analysis, options: &str, width: f32) -> GroundStyle {
    let medium = screen([width, width * image.height() as f32 / image.width() as f32]);
    burin_scene(photo(image).with_analysis(Some(analysis)), &options.parse().unwrap(), &medium)
        .unwrap()
        .ground
}

/// The sample dog, before a hedge whose leaves are so many pixels wide.
fn dog_in_a_garden(leaf: f32) -> (RgbaImage, Analysis) {
    let (mut image, mut analysis) = analysed("dog");
    let size = [image.width(), image.height()].map(|side| side as usize);
    let matte = analysis.subject.as_ref().unwrap().matte.to_plane(size);
    for (x, y, pixel) in image.enumerate_pixels_mut() {
        if matte.at(x as usize, y as usize) < 0.5 {
            let light =
                (120.0 + 150.0 * engrave_core::noise(x as f32 / leaf, y as f32 / leaf)[0]) as u8;
            pixel.0 = [light / 2, light, light / 3, 255];
        }
    }
    let material =
        |x: usize, y: usize| if matte.at(x, y) < 0.5 { Material::Foliage } else { Material::Fur };
    analysis.materials = Some(MaterialMap::from_fn(size, material));
    (image, analysis)
}

#[test]
fn the_background_is_a_scene_out_of_doors_where_it_is_in_focus_and_otherwise_soft() {
    let soft = GroundStyle::Soft(0.6);
    let (indoors, analysis) = analysed("dog");
    assert_eq!(ground(&indoors, &analysis, "", 600.0), soft);
    assert_eq!(ground(&indoors, &analysis, "background=scene", 600.0), GroundStyle::Scene);
    let (sharp, analysis) = dog_in_a_garden(4.0);
    assert_eq!(ground(&sharp, &analysis, "", 600.0), GroundStyle::Scene);
    assert_eq!(ground(&sharp, &analysis, "background=soft", 600.0), soft);
    assert_eq!(ground(&sharp, &analysis, "", 120.0), soft, "an avatar has no room for scenery");
    let (blurred, analysis) = dog_in_a_garden(60.0);
    assert_eq!(ground(&blurred, &analysis, "", 600.0), soft);
}

/// For each row of a picture, the share of its width that lies left of the first ink.
fn margins(ink: &Plane) -> Vec<f32> {
    let margin = |y: usize| ink.row(y).iter().position(|&ink| ink > 0.03).unwrap_or(ink.width());
    (0..ink.height()).map(|y| margin(y) as f32 / ink.width() as f32).collect()
}

#[test]
fn in_every_cut_a_fade_ends_raggedly_within_the_page_and_leaves_the_middle_alone() {
    let image = made_up(200, |_| 0.4);
    let analysis = Analysis::new(photo(&image).pixels);
    for cut in ["burin", "stipple", "woodcut", "banknote", "rows"] {
        let [whole, faded] = ["0", "0.3"]
            .map(|fade| ink_of(photo(&image), &analysis, &format!("cut={cut} fade={fade}"), 400.0));
        let middle = |ink: &Plane| mean_round(ink, Point::new(0.5, 0.5), 0.2);
        assert!((middle(&whole) - middle(&faded)).abs() < 0.01, "{cut}");
        for corner in [[0.03, 0.03], [0.97, 0.03], [0.03, 0.97], [0.97, 0.97]] {
            assert_eq!(mean_round(&faded, corner.into(), 0.025), 0.0, "{cut}");
        }
        // An oval's side would bend one way only.
        let side = &margins(&faded.blurred(2.0))[120..280];
        let bays =
            side.windows(21).filter(|run| run[10] > 0.5 * (run[0] + run[20]) + 0.003).count();
        assert!(bays > 10, "{cut}: {bays}");
    }
}

#[test]
fn a_fade_and_an_oval_spare_an_animals_ears() {
    let (image, analysis) = analysed("dog");
    let ink = |options: &str| {
        ink_of(photo(&image), &analysis, &format!("frame=head background=none {options}"), 300.0)
    };
    for (sharp, soft) in [("fade=0", "fade=0.8"), ("vignette=0.01", "vignette=0.8")] {
        let [whole, faded] = [sharp, soft].map(ink);
        let top = margins(&whole).iter().position(|&margin| margin < 1.0).unwrap();
        let on_ears = |ink: &Plane| (top..top + 40).flat_map(|y| ink.row(y)).sum::<f32>();
        assert!(on_ears(&faded) > 0.9 * on_ears(&whole), "{soft}");
    }
}

#[test]
fn a_thing_keeps_its_setting_even_indoors() {
    let (image, mut analysis) = analysed("dog");
    analysis.animals.clear();
    analysis.materials = Some(MaterialMap::from_fn([8, 8], |_, _| Material::Thing));
    assert_eq!(ground(&image, &analysis, "", 600.0), GroundStyle::Scene);
}

#[test]
fn where_a_frame_passes_the_photo_a_fade_and_a_scene_end_within_it() {
    let (image, analysis) = dog_in_a_garden(4.0);
    for options in ["background=scene", "background=soft fade=0.3"] {
        let options = format!("frame=subject zoom=0.4 {options}");
        let ink = ink_of(photo(&image), &analysis, &options, 400.0).blurred(1.0);
        let inked: Vec<f32> = margins(&ink).into_iter().filter(|&margin| margin < 1.0).collect();
        let least = inked.iter().copied().fold(1.0, f32::min);
        assert!(least > 0.05, "{options}: there is ink past the photo");
        let flush = inked.iter().filter(|&&margin| margin < least + 0.004).count();
        assert!(flush < inked.len() / 2, "{options}: {flush} rows end in one straight edge");
    }
}

#[test]
fn a_faded_picture_does_not_run_into_a_bleed() {
    let fills = |options: &str| options.parse::<PortraitOptions>().unwrap().fills_its_box();
    assert!(fills("fade=0") && !fills("fade=0.3"));
}

#[test]
fn a_faded_pictures_edge_goes_round_its_ink() {
    let (image, analysis) = dog_in_a_garden(4.0);
    let drawing = cut(photo(&image), Some(&analysis), "fade=0.3", 300.0).into_drawing();
    let area = |edge| engrave_ribbon::signed_area(&drawing.outline(edge, 0.0).unwrap()[0]).abs();
    let [own, subject, page] = [drawing.edge, Edge::Subject, Edge::Box].map(area);
    assert!(own > 1.1 * subject && own < 0.95 * page, "{own}, {subject}, {page}");
}

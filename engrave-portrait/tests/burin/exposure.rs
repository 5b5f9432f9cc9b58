//! The lightness of the print, judged against the photo's own and not against what the cut aims at.

use engrave_core::Plane;
use engrave_portrait::engrave_analysis::Rect;
use engrave_portrait::{Analysis, Point};
use image::RgbaImage;

use crate::support::*;

/// The squares along each side of a picture, in which tones are compared.
const SQUARES: usize = 24;

fn luminance(image: &RgbaImage) -> Plane {
    let grey = image::imageops::grayscale(image);
    Plane::from_fn(grey.width() as usize, grey.height() as usize, |x, y| {
        f32::from(grey[(x as u32, y as u32)][0]) / 255.0
    })
}

/// How light the print looks, in black ink on white or in white ink on black.
fn lightness(image: &RgbaImage, analysis: &Analysis, is_light: bool) -> Plane {
    let ink = covered(
        &engraved(photo(image).with_analysis(Some(analysis)), Default::default(), 360.0, is_light),
        1.0,
        1.0,
    );
    if is_light { ink } else { ink.map(|ink| 1.0 - ink) }
}

/// Pearson's coefficient.
fn correlation(pairs: &[[f32; 2]]) -> f32 {
    let mean = |value: &dyn Fn([f32; 2]) -> f32| {
        pairs.iter().copied().map(value).sum::<f32>() / pairs.len() as f32
    };
    let middle = [0, 1].map(|side| mean(&|pair| pair[side]));
    let covariance =
        |a: usize, b: usize| mean(&|pair| (pair[a] - middle[a]) * (pair[b] - middle[b]));
    covariance(0, 1) / (covariance(0, 0) * covariance(1, 1)).sqrt()
}

/// The mean of a plane over the skin of the largest face.
fn on_face(plane: &Plane, analysis: &Analysis) -> f32 {
    let face = Rect::around(analysis.faces[0].mesh.as_ref().unwrap().outline());
    let skin = analysis.subject.as_ref().unwrap().skin.to_plane(plane.size());
    let [width, height] = plane.size();
    let places = (0..height).flat_map(|y| (0..width).map(move |x| (x, y)));
    let is_face = |&(x, y): &(usize, usize)| {
        skin.at(x, y) > 0.9
            && face.contains(Point::new(x as f32 / width as f32, y as f32 / height as f32))
    };
    let values: Vec<_> = places.filter(is_face).map(|(x, y)| plane.at(x, y)).collect();
    values.iter().sum::<f32>() / values.len() as f32
}

#[test]
fn the_print_is_light_where_the_photo_is_and_has_its_range() {
    for name in ["bearded-man", "old-woman", "woman-in-glasses", "three-astronauts", "parthenon"] {
        let (image, analysis) = varied(name);
        let own = luminance(&image).resized([SQUARES; 2]);
        // A soft background is calmed on purpose.
        let matte = analysis.subject.as_ref().filter(|subject| subject.is_sure);
        let counts = matte.map_or(own.map(|_| 1.0), |subject| subject.matte.to_plane([SQUARES; 2]));
        for is_light in [false, true] {
            let printed = lightness(&image, &analysis, is_light).resized([SQUARES; 2]);
            let mut pairs: Vec<_> = (0..SQUARES * SQUARES)
                .filter(|&index| counts.values()[index] > 0.95)
                .map(|index| [own.values()[index], printed.values()[index]])
                .collect();
            pairs.sort_by(|a, b| a[0].total_cmp(&b[0]));
            let tenth = pairs.len() / 10;
            let mean = |pairs: &[[f32; 2]], side: usize| {
                pairs.iter().map(|pair| pair[side]).sum::<f32>() / tenth as f32
            };
            let [own_range, printed_range] = [0, 1].map(|side| {
                mean(&pairs[pairs.len() - tenth..], side) - mean(&pairs[..tenth], side)
            });
            let likeness = correlation(&pairs);
            assert!(likeness > 0.88, "{name}, {is_light}: {likeness}");
            assert!(
                printed_range > 0.7 * own_range,
                "{name}, {is_light}: {printed_range} of {own_range}"
            );
        }
    }
}

#[test]
fn every_face_can_be_read_and_keeps_its_complexion() {
    let sitters = [varied("bearded-man"), sitter(), varied("woman-in-glasses")];
    let own = sitters.each_ref().map(|(image, analysis)| on_face(&luminance(image), analysis));
    for is_light in [false, true] {
        let printed = sitters
            .each_ref()
            .map(|(image, analysis)| on_face(&lightness(image, analysis, is_light), analysis));
        for pale in [1, 2] {
            let kept = (printed[pale] - printed[0]) / (own[pale] - own[0]);
            assert!(kept > 0.4, "{own:?}, {printed:?}");
        }
        for (own, printed) in own.into_iter().zip(printed) {
            assert!(
                (printed - own).abs() < 0.22 && (0.3..0.9).contains(&printed),
                "{own}, {printed}"
            );
        }
    }
}

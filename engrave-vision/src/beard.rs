//! Telling a beard from a shadow.

use engrave_analysis::{Face, Plane};
use engrave_core::easing::smoothstep;
use engrave_ribbon::Region;

use crate::mixture::Feature;
use crate::place::Place;
use crate::thumbnail::Thumbnail;

/// A face has a beard if this share of its chin and its upper lip looks like one.
const LEAST_BEARD: f32 = 0.03;

/// The share of each pixel that is beard: low on a face, and darker, greyer and rougher than its cheeks.
pub(crate) fn beards(
    thumbnail: &Thumbnail,
    places: &[Place],
    faces: &[Face],
    features: &[Feature],
) -> Plane {
    let mut cheeks = vec![([0.0; 4], 1e-3); faces.len()];
    for (index, place) in places
        .iter()
        .enumerate()
        .filter(|(_, place)| place.inside > 0.97 && (0.1..0.25).contains(&place.at.y))
    {
        let (sum, count) = &mut cheeks[place.owner];
        *sum = std::array::from_fn(|axis| sum[axis] + features[index][axis]);
        *count += 1.0;
    }
    let lips: Vec<_> = faces
        .iter()
        .map(|face| face.mesh.as_ref().map(|mesh| Region::new(&[mesh.lips()])))
        .collect();
    let on_lips = thumbnail.plane(|index, at| {
        f32::from(lips[places[index].owner].as_ref().is_none_or(|lips| lips.contains(at)))
    });
    let on_lips = on_lips.blurred(0.012 * faces[0].height);
    let likely = thumbnail.plane(|index, _| {
        let Place { owner, at, inside, legible, .. } = places[index];
        let [light, blue, red, rough] = features[index];
        let cheek = cheeks[owner].0.map(|sum| sum / cheeks[owner].1);
        let colour = (blue.hypot(red) + 0.01) / (cheek[1].hypot(cheek[2]) + 0.01);
        legible
            * smoothstep(0.27, 0.35, at.y)
            * smoothstep(0.05, 0.3, inside)
            * smoothstep(0.3, 0.05, on_lips.values()[index])
            * smoothstep(0.85, 0.65, light / (cheek[0] + 1e-3))
            * smoothstep(1.0, 0.85, colour)
            * smoothstep(0.15, 0.45, rough - cheek[3])
    });
    // A face's own edge looks like a scrap of beard. A real one reaches in over the chin.
    let mut chins = vec![[0.0, 1e-3]; faces.len()];
    for (place, share) in places
        .iter()
        .zip(likely.values())
        .filter(|(place, _)| place.inside > 0.8 && place.at.y > 0.3 && place.at.x.abs() < 0.25)
    {
        chins[place.owner] = [chins[place.owner][0] + share, chins[place.owner][1] + 1.0];
    }
    let likely = thumbnail.plane(|index, _| {
        let [sum, count] = chins[places[index].owner];
        likely.values()[index] * f32::from(sum > LEAST_BEARD * count)
    });
    likely.blurred(0.015 * faces[0].height).map(|share| smoothstep(0.15, 0.45, share))
}

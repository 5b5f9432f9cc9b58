//! Telling skin, hair and clothing apart.
//!
//! Each is a mixture of Gaussians, which is seeded and weighted by its place beside the nearest face.

use engrave_analysis::{Face, Plane, Point};
use engrave_core::easing::smoothstep;
use engrave_ribbon::Region;

use crate::components::{components, mask};
use crate::mixture::{Feature, Mixture};
use crate::sketch::{Sketch, mean};

const SKIN: usize = 0;
const HAIR: usize = 1;
const CLOTHING: usize = 2;

/// How much a pixel's place counts, against its look.
const PLACE_WEIGHT: f32 = 2.2;

/// How far the chances are smoothed, in heights of the largest face.
const SMOOTHING: f32 = 0.09;

/// How far they then spread over what is smooth, likewise.
const FLOOD: f32 = 0.8;
/// No skin or natural hair has a colour as strong as this. A hat or a scarf may.
const VIVID: f32 = 0.37;
/// How far down from the eyes the chin is, in heights of the face.
const CHIN: f32 = 0.68;

/// A pixel's place beside the face that it belongs to.
#[derive(Clone, Copy)]
struct Place {
    owner: usize,
    /// In heights of that face: across from the middle of its head, and down from its eyes.
    at: Point,
    /// How much of the pixel's surroundings is within the face's outline.
    inside: f32,
    /// How much of it is before a face that is turned aside, where no hair grows.
    ahead: f32,
}

impl Place {
    /// The region that this place all but must be, if there is one.
    fn seed(self) -> Option<usize> {
        let Self { at, inside, ahead, .. } = self;
        if inside > 0.97 && (0.1..0.33).contains(&at.y) {
            Some(SKIN)
        } else if inside < 0.03 && at.y < -0.3 && at.length() < 0.9 && ahead < 0.5 {
            Some(HAIR)
        } else {
            (at.y > CHIN + 0.8 || at.y > CHIN + 0.25 && at.x.abs() > 0.8).then_some(CLOTHING)
        }
    }

    /// How likely each region is here, as logarithms. `bare` is how likely skin is far from the head.
    fn priors(self, bare: f32) -> [f32; 3] {
        let Self { at, inside, ahead, .. } = self;
        let bell = |distance: f32| (-distance * distance).exp();
        let neck = bell(at.x / 0.36)
            * smoothstep(0.0, 0.3, at.y)
            * smoothstep(CHIN + 0.9, CHIN + 0.3, at.y);
        let ears = bell(Point::new(at.x / 0.5, (at.y - 0.1) / 0.35).length());
        let scalp = bell(Point::new(at.x / 0.35, (at.y + 0.3) / 0.3).length());
        // A hat or a fringe may come down to the brows.
        let skin = bare
            + 2.0 * inside * smoothstep(-0.3, -0.1, at.y)
            + 0.7 * neck
            + 0.5 * ears
            + 0.7 * scalp;
        // Within the face, hair is a fringe or a beard.
        let within = 0.01 + 0.5 * smoothstep(-0.12, -0.3, at.y) + 0.2 * smoothstep(0.3, 0.5, at.y);
        let hair = (0.002
            + smoothstep(CHIN + 1.3, CHIN - 0.2, at.y)
                * (1.0 - 0.7 * smoothstep(CHIN - 0.3, CHIN, at.y))
                * bell(at.x / 1.3)
                * smoothstep(-1.2, -0.7, at.y))
            * (1.0 - 0.85 * neck * smoothstep(CHIN, CHIN + 0.15, at.y));
        let clothing = 0.002
            + (1.0 - inside) * smoothstep(CHIN - 0.35, CHIN + 0.25, at.y.max(at.length() - 0.6));
        [
            skin + 0.3 * ahead,
            hair * (1.0 + (within - 1.0) * inside) * (1.0 - 0.99 * ahead),
            clothing + 0.2 * ahead * (1.0 - inside),
        ]
        .map(f32::ln)
    }
}

/// The shares of skin and of hair. `matte`, `texture` and the faces are in the sketch's pixels.
pub(crate) fn skin_and_hair(
    sketch: &Sketch,
    matte: &Plane,
    texture: &Plane,
    faces: &[Face],
) -> [Plane; 2] {
    let Some(largest) = faces.first() else { return [Plane::new(1, 1), Plane::new(1, 1)] };
    let places = places(sketch, faces);
    let feature = |index: usize| -> Feature {
        let [luminance, blue, red] = sketch.colour(index);
        // Shade darkens a colour and weakens it alike, and this undoes much of that.
        let lift = 0.6 / (luminance + 0.25);
        [luminance, blue * lift, red * lift, texture.values()[index]]
    };
    // Without colour, a hand cannot be told from a sleeve.
    let is_monochrome = is_monochrome(sketch);
    let bare = if is_monochrome { 0.008 } else { 0.06 };
    let mut labels: Vec<_> = places.iter().map(|place| place.seed()).collect();
    drop_seeds_like_skin(&mut labels, &places, &feature);
    let is_dyed = |index: usize| {
        places[index].inside < 0.5 && feature(index)[1].hypot(feature(index)[2]) > VIVID
    };
    for (_, label) in
        labels.iter_mut().enumerate().filter(|(index, label)| label.is_some() && is_dyed(*index))
    {
        *label = Some(CLOTHING);
    }
    let mut chances = [(); 3].map(|()| matte.clone());
    for _ in 0..2 {
        let mut samples = vec![[const { Vec::new() }; 3]; faces.len()];
        for (index, (place, label)) in places.iter().zip(&labels).enumerate() {
            if let Some(label) = label.filter(|_| matte.values()[index] > 0.9) {
                samples[place.owner][label].push(feature(index));
            }
        }
        let mixtures: Vec<_> =
            samples.iter().map(|own| own.each_ref().map(|samples| Mixture::fit(samples))).collect();
        for (index, place) in
            places.iter().enumerate().filter(|(index, _)| matte.values()[*index] > 0.0)
        {
            let (feature, priors) = (
                feature(index),
                if is_dyed(index) { [-6.0, -6.0, 0.0] } else { place.priors(bare) },
            );
            let odds = [SKIN, HAIR, CLOTHING].map(|region| {
                (0.6 * (mixtures[place.owner][region].log_density(&feature)
                    + PLACE_WEIGHT * priors[region]))
                    .exp()
            });
            for (chance, own) in chances.iter_mut().zip(odds) {
                chance.values_mut()[index] = matte.values()[index] * own / odds.iter().sum::<f32>();
            }
        }
        let mut smooth = chances.clone();
        smooth
            .iter_mut()
            .for_each(|chance| sketch.edges.apply(SMOOTHING * largest.height + 1.0, 0.35, chance));
        for (index, (place, label)) in places.iter().zip(&mut labels).enumerate() {
            let own = smooth.each_ref().map(|chance| chance.values()[index]);
            let best = (0..3).find(|&region| own[region] > 0.75 * own.iter().sum::<f32>());
            *label = best.or(place.seed().filter(|&seed| seed == SKIN));
        }
        chances = smooth.map(|chance| {
            chance.zip(matte, |chance, share| if share > 0.0 { chance } else { 0.0 })
        });
    }
    // One region does not turn into another where the photo has no edge.
    for chance in &mut chances {
        let mut flooded = chance.clone();
        sketch.edges.apply(FLOOD * largest.height + 1.0, 0.16, &mut flooded);
        *chance = chance.zip(&flooded, |own, flooded| 0.25 * own + 0.75 * flooded);
    }
    let [skin, hair] = decide(
        &chances.map(|chance| chance.blurred(0.02 * largest.height + 0.5)),
        &places,
        is_monochrome,
    );
    let beard = beards(sketch, &places, faces, &feature).zip(&skin, |beard, skin| beard * skin);
    [skin.zip(&beard, |skin, beard| skin - beard), hair.zip(&beard, |hair, beard| hair + beard)]
}

/// Whether a photo is grey, or all of one tint.
fn is_monochrome(sketch: &Sketch) -> bool {
    /// The most that its colour strays from that tint, on average.
    const MOST_SPREAD: f32 = 0.035;
    let spread = |channel: &Plane| {
        let tint = mean(channel);
        mean(&channel.map(|value| (value - tint).abs()))
    };
    sketch.channels[1..].iter().all(|channel| spread(channel) < MOST_SPREAD)
}

/// A high forehead, a bald head and bare shoulders lie where hair and clothes usually do.
fn drop_seeds_like_skin(
    labels: &mut [Option<usize>],
    places: &[Place],
    feature: &dyn Fn(usize) -> Feature,
) {
    /// What is this much less likely than most of the face, as a logarithm, is not like it.
    const UNLIKE: f32 = 3.5;
    /// With less colour than this, skin cannot be told from cloth by its look.
    const LEAST_COLOUR: f32 = 0.06;
    let samples: Vec<_> =
        (0..labels.len()).filter(|&index| labels[index] == Some(SKIN)).map(feature).collect();
    let mean = |measure: &dyn Fn(&Feature) -> f32| {
        samples.iter().map(measure).sum::<f32>() / samples.len() as f32
    };
    let skin = Mixture::fit(&samples);
    let (usual, colour) = (
        mean(&|sample| skin.log_density(sample)),
        Point::new(mean(&|sample| sample[1]), mean(&|sample| sample[2])),
    );
    for (index, (label, Place { at, .. })) in labels.iter_mut().zip(places).enumerate() {
        let feature @ [_, blue, red, _] = feature(index);
        let may_be_skin = match label {
            Some(HAIR) => at.x.abs() < 0.33 && at.y > -0.6,
            Some(CLOTHING) => {
                colour.length() > LEAST_COLOUR
                    && (Point::new(blue, red) - colour).length() < 0.35 * colour.length()
            }
            _ => false,
        };
        label.take_if(|_| may_be_skin && skin.log_density(&feature) > usual - UNLIKE);
    }
}

/// The share of each pixel that is beard: low on a face, and darker, greyer and rougher than its cheeks.
fn beards(
    sketch: &Sketch,
    places: &[Place],
    faces: &[Face],
    feature: &dyn Fn(usize) -> Feature,
) -> Plane {
    let mut cheeks = vec![([0.0; 4], 1e-3); faces.len()];
    for (index, place) in places
        .iter()
        .enumerate()
        .filter(|(_, place)| place.inside > 0.97 && (0.1..0.25).contains(&place.at.y))
    {
        let (sum, count) = &mut cheeks[place.owner];
        (*sum, *count) =
            (std::array::from_fn(|axis| sum[axis] + feature(index)[axis]), *count + 1.0);
    }
    let lips: Vec<_> = faces
        .iter()
        .map(|face| face.mesh.as_ref().map(|mesh| Region::new(&[mesh.lips()])))
        .collect();
    let on_lips = sketch.plane(|index, at| {
        f32::from(lips[places[index].owner].as_ref().is_none_or(|lips| lips.contains(at)))
    });
    let on_lips = on_lips.blurred(0.012 * faces[0].height);
    let likely = sketch.plane(|index, _| {
        let Place { owner, at, inside, .. } = places[index];
        let ([light, blue, red, rough], cheek) =
            (feature(index), cheeks[owner].0.map(|sum| sum / cheeks[owner].1));
        let colour = (blue.hypot(red) + 0.01) / (cheek[1].hypot(cheek[2]) + 0.01);
        smoothstep(0.27, 0.35, at.y)
            * smoothstep(0.05, 0.3, inside)
            * smoothstep(0.3, 0.05, on_lips.values()[index])
            * smoothstep(0.85, 0.65, light / (cheek[0] + 1e-3))
            * smoothstep(1.0, 0.85, colour)
            * smoothstep(0.15, 0.45, rough - cheek[3])
    });
    likely.blurred(0.015 * faces[0].height).map(|share| smoothstep(0.15, 0.45, share))
}

/// Gives each pixel its likeliest region. Hair must join a head, and so must a scrap of skin, or any skin in a monochrome photo.
fn decide(chances: &[Plane; 3], places: &[Place], is_monochrome: bool) -> [Plane; 2] {
    let size = chances[SKIN].size();
    let wins = |region: usize, rivals: [usize; 2]| {
        chances[region].zip(&chances[rivals[0]].zip(&chances[rivals[1]], f32::max), |own, rival| {
            f32::from(own > rival + 1e-4)
        })
    };
    let on_face = places.iter().filter(|place| place.inside > 0.5).count();
    let is_near_head =
        |part: &&Vec<usize>| part.iter().any(|&index| places[index].at.length() < CHIN);
    let skin = components(&wins(SKIN, [HAIR, CLOTHING]), |wins| wins > 0.5);
    let hair = components(&wins(HAIR, [SKIN, CLOTHING]), |wins| wins > 0.5);
    let skin = mask(
        skin.iter()
            .filter(|part| part.len() > on_face / 25 && !is_monochrome || is_near_head(part)),
        size,
    );
    let hair = mask(hair.iter().filter(is_near_head), size);
    // Both carry on past the matte, so that its edge has no rim of clothing.
    let known = chances[SKIN]
        .zip(&chances[HAIR], |a, b| a + b)
        .zip(&chances[CLOTHING], |a, b| f32::from(a + b > 1e-3));
    [skin, hair].map(|region| region.blurred_within(1.0, &known, 0.0))
}

fn places(sketch: &Sketch, faces: &[Face]) -> Vec<Place> {
    let outlines: Vec<_> = faces
        .iter()
        .map(|face| face.mesh.as_ref().map(|mesh| Region::new(&[mesh.outline()])))
        .collect();
    let shifts: Vec<_> = faces.iter().map(|face| face.locate(face.head).x).collect();
    let mut places = Vec::new();
    let inside = sketch.plane(|_, at| {
        let each = faces
            .iter()
            .zip(&shifts)
            .map(|(face, shift)| face.locate(at) - Point::new(*shift, 0.0))
            .enumerate();
        // A body hangs under its head, so height counts for less below the eyes.
        let reach = |at: &Point| at.x.hypot(if at.y > 0.0 { 0.4 * at.y } else { at.y });
        let (owner, place) =
            each.min_by(|a, b| reach(&a.1).total_cmp(&reach(&b.1))).unwrap_or_default();
        // The eyes are this far from the middle of the head.
        let turn = -shifts[owner];
        let ahead = smoothstep(0.14, 0.22, turn.abs())
            * smoothstep(-0.1, 0.0, place.x * turn.signum() - turn.abs())
            * smoothstep(-0.3, -0.15, place.y);
        places.push(Place { owner, at: place, inside: 0.0, ahead });
        let is_in_oval =
            || Point::new((place.x - 0.5 * turn) / 0.33, (place.y - 0.2) / 0.45).length() < 1.0;
        f32::from(outlines[owner].as_ref().map_or_else(is_in_oval, |outline| outline.contains(at)))
    });
    let inside = inside.blurred(0.025 * faces[0].height + 0.5);
    places
        .iter_mut()
        .zip(inside.values())
        .for_each(|(place, inside)| place.inside = inside.clamp(0.0, 1.0));
    places
}

/// How rough the photo is round each pixel, as a logarithm.
pub(crate) fn texture(luminance: &Plane) -> Plane {
    let detail =
        luminance.zip(&luminance.blurred(1.0), |sharp, soft| (sharp - soft).abs() / (soft + 0.2));
    detail.blurred(2.5).map(|roughness| (roughness.max(0.0) + 0.008).ln())
}

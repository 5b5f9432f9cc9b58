//! Telling which features of a face the photo shows.
//!
//! A mesh has eyes and lips even behind dark glasses or a mask. A feature counts as shown if it has its own pattern of
//! light and dark, or at least lies among skin, as a shut eye does. The limits lie between what was measured on a dozen
//! bare faces, and on some of those under painted lenses and masks. Where the materials are known, a feature is also
//! hidden if it has next to no skin on it, which catches a patterned mask, a veil or a fringe.

use alloc::vec::Vec;

use engrave_analysis::{Eye, Face, Material, MaterialMap, Mesh, Patch};
use engrave_core::easing::smoothstep;
use engrave_core::simd::Lanes;
use engrave_core::{Pixels, Plane};
use engrave_ribbon::{Affine, Point};

/// Landmarks on the lower forehead, on the cheeks, under each eye, and on the skin round the mouth.
const FOREHEAD: [usize; 5] = [151, 9, 108, 337, 8];
const CHEEKS: [usize; 7] = [205, 425, 4, 206, 426, 216, 436];
const UNDER_EYES: [[usize; 5]; 2] = [[229, 230, 231, 23, 119], [449, 450, 451, 253, 348]];
const ROUND_MOUTH: [usize; 7] = [164, 165, 391, 18, 200, 57, 287];
/// Landmarks at the corners of the mouth, along its opening, and on each lip.
const PARTS_OF_MOUTH: [&[usize]; 5] =
    [&[78, 308], &[13, 14, 82, 312], &[81, 311, 178, 402], &[0, 37, 267], &[17, 84, 314]];

/// The side of a sample of skin and of a feature, in heights of the face.
const SKIN_SAMPLE: f32 = 0.03;
const FEATURE_SAMPLE: f32 = 0.01;

/// Added to each luminance before two are divided, so that the noise in a black is no contrast.
const NOISE: f32 = 0.04;

/// Skin in light or in shade is within this factor of the luminance of skin beside it.
const SKIN_CONTRAST: f32 = 2.3;
/// The colour of skin is within this distance of that of skin beside it.
const SKIN_TINT: f32 = 0.1;

/// Through a tinted lens, an eye shows if its white is this many times as light as its iris on both sides.
const CLEAR_WHITE: f32 = 1.4;
/// An eye that is open by this share of its width is not there unless it has this much contrast on one side.
const WIDE_OPEN: f32 = 0.22;
const FAINTEST_WHITE: f32 = 1.15;

/// A mouth is not there if no part of it has this contrast with what is round it. Among what is not skin, it needs the
/// second, which the pleats of a mask do not reach.
const FAINTEST_MOUTH: f32 = 1.07;
const CLEAR_MOUTH: f32 = 1.45;

/// A feature is hidden if skin lies under less than this share of the landmarks round it.
const LEAST_SKIN: f32 = 0.15;
/// The materials say nothing of the features of a face that is lower than this many of their cells.
const LEGIBLE_CELLS: f32 = 30.0;

/// How far a lens reaches from an eye, across and down, in heights of the face.
const LENS: Point = Point::new(0.24, 0.2);
/// The middle of a mask, down from the eyes, and how far the mask reaches from there, in heights of the face.
const MASK_MIDDLE: f32 = 0.45;
const MASK: Point = Point::new(0.58, 0.48);

/// A luminance, and two differences of colour as [`Patch::read_opponents`] gives them.
#[derive(Clone, Copy, Debug, Default)]
struct Swatch([f32; 3]);

impl Swatch {
    /// How many times as light as another it is.
    fn over(self, other: Self) -> f32 {
        (self.0[0] + NOISE) / (other.0[0] + NOISE)
    }

    /// How many times as light the lighter of two is.
    fn contrast(self, other: Self) -> f32 {
        Lanes::max(self.over(other), other.over(self))
    }

    /// The distance between two colours. Shade darkens a colour and weakens it alike, and this undoes much of that.
    fn tint_from(self, other: Self) -> f32 {
        let tint = |Self([light, blue, red])| Point::new(blue, red) / (light + 0.25);
        (tint(self) - tint(other)).length()
    }

    /// How far it is from some skin. Past 1 it is something else.
    fn unlikeness(self, skin: Self) -> f32 {
        Lanes::max(
            (self.contrast(skin) - 1.0) / (SKIN_CONTRAST - 1.0),
            self.tint_from(skin) / SKIN_TINT,
        )
    }
}

/// Which features of one face the photo shows.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Visibility {
    pub eyes: [bool; 2],
    pub mouth: bool,
    /// Some of its skin that is bare.
    skin: Swatch,
}

impl Visibility {
    /// Judges a face of an analysis. With no mesh nothing is known to be hidden.
    pub(crate) fn of(face: &Face, photo: Pixels<'_>, materials: Option<&MaterialMap>) -> Self {
        let materials = materials.filter(|map| face.height * map.size()[0] as f32 >= LEGIBLE_CELLS);
        let to_fractions = Affine::stretch(photo.size().map(|side| 1.0 / side as f32));
        let has_skin = |ring: &[Point]| {
            materials.is_none_or(|map| {
                let is_skin = |at: &&Point| map.at(to_fractions.apply(**at)) == Material::Skin;
                ring.iter().filter(is_skin).count() as f32 >= LEAST_SKIN * ring.len() as f32
            })
        };
        let face = face.mapped(Affine::stretch(photo.size().map(|side| side as f32)));
        let Some(mesh) = &face.mesh else {
            return Self { eyes: [true; 2], mouth: true, skin: Swatch::default() };
        };
        let sampler = FaceSampler { photo, mesh, height: face.height };
        let under_eyes = UNDER_EYES.map(|numbers| sampler.median(&numbers, SKIN_SAMPLE));
        let forehead = sampler.median(&FOREHEAD, SKIN_SAMPLE);
        let mouth = has_skin(&mesh.lips())
            && sampler.shows_mouth(&[forehead, under_eyes[0], under_eyes[1]]);
        let eyes = mesh.eyes();
        let skin = if mouth {
            sampler.median(&CHEEKS, SKIN_SAMPLE)
        } else {
            // A fringe may hide the forehead, so the lightest of what is left is taken.
            under_eyes.into_iter().fold(forehead, |a, b| if b.over(a) > 1.0 { b } else { a })
        };
        let is_among_skin = under_eyes.map(|under| under.unlikeness(skin) < 1.0);
        let is_seen = [0, 1].map(|side| sampler.shows_eye(&eyes[side], is_among_skin[side]));
        // Lenses come in pairs, so a faint eye among skin is there if the other one is.
        let eyes = [0, 1].map(|side| {
            has_skin(&eyes[side].lids)
                && (is_seen[side] || is_among_skin[side] && is_seen[1 - side])
        });
        Self { eyes, mouth, skin }
    }

    /// Whether any feature is hidden.
    pub(crate) fn hides_any(&self) -> bool {
        !self.mouth || self.eyes.contains(&false)
    }

    /// How much of each cell hides a feature of this face, which is in the units of a page of some size. The `channels`
    /// are the photo's luminance and its two differences of colour, on one grid over that page.
    pub(crate) fn covered(&self, face: &Face, page: Point, channels: [&Plane; 3]) -> Plane {
        let eyes = face.mesh.iter().flat_map(Mesh::eyes).zip(self.eyes);
        let lenses =
            eyes.filter(|(_, is_shown)| !is_shown).map(|(eye, _)| (face.locate(eye.iris), LENS));
        let covers: Vec<_> =
            lenses.chain((!self.mouth).then_some((Point::new(0.0, MASK_MIDDLE), MASK))).collect();
        let [columns, rows] = channels[0].size();
        let cell = Point::new(page.x / columns as f32, page.y / rows as f32);
        Plane::from_fn(columns, rows, |x, y| {
            let place =
                face.locate(Point::new((x as f32 + 0.5) * cell.x, (y as f32 + 0.5) * cell.y));
            let nearness = |&(middle, reach): &(Point, Point)| {
                let offset = place - middle;
                smoothstep(1.0, 0.85, Point::new(offset.x / reach.x, offset.y / reach.y).length())
            };
            let swatch = Swatch(channels.map(|channel| channel.at(x, y)));
            covers.iter().map(nearness).fold(0.0, Lanes::max)
                * smoothstep(0.6, 1.0, swatch.unlikeness(self.skin))
        })
    }
}

/// Reads a photo round one face, which is in its pixels.
struct FaceSampler<'a> {
    photo: Pixels<'a>,
    mesh: &'a Mesh,
    height: f32,
}

impl FaceSampler<'_> {
    /// The mean of a square whose side is so many heights of the face.
    fn at(&self, centre: Point, side: f32) -> Swatch {
        let side = side * self.height;
        let corner = centre - Point::new(side, side) * 0.5;
        let to_photo = Affine::scale(side).then(Affine::translate(corner));
        Swatch(
            Patch { to_photo, size: [1, 1] }.read_opponents(self.photo).map(|plane| plane.at(0, 0)),
        )
    }

    /// The median of the samples at some landmarks.
    fn median(&self, numbers: &[usize], side: f32) -> Swatch {
        median(numbers.iter().map(|&number| self.at(self.mesh.landmarks[number].at, side)))
    }

    fn shows_eye(&self, eye: &Eye, is_among_skin: bool) -> bool {
        let across = eye.lids[8] - eye.lids[0];
        let aside =
            |radii: f32| self.at(eye.iris + across.unit() * (radii * eye.radius), FEATURE_SAMPLE);
        let iris = median([-0.6, -0.3, 0.0, 0.3, 0.6].into_iter().map(aside));
        let [first, second] = [-1.0, 1.0].map(|side: f32| {
            [1.25, 1.5, 1.75]
                .map(|radii| aside(side * radii).over(iris))
                .into_iter()
                .fold(0.0, Lanes::max)
        });
        if is_among_skin {
            let is_wide_open = (eye.lids[4] - eye.lids[12]).length() > WIDE_OPEN * across.length();
            !is_wide_open || Lanes::max(first, second) > FAINTEST_WHITE
        } else {
            Lanes::min(first, second) > CLEAR_WHITE
        }
    }

    /// `upper` are samples of the upper face, of which any may be hidden too.
    fn shows_mouth(&self, upper: &[Swatch]) -> bool {
        let around = self.median(&ROUND_MOUTH, SKIN_SAMPLE);
        let contrasts =
            PARTS_OF_MOUTH.map(|numbers| self.median(numbers, FEATURE_SAMPLE).contrast(around));
        let is_among_skin = upper.iter().any(|skin| around.unlikeness(*skin) < 1.0);
        let least = if is_among_skin { FAINTEST_MOUTH } else { CLEAR_MOUTH };
        contrasts.into_iter().any(|contrast| contrast > least)
    }
}

/// The median of each channel of some samples, of which there is at least one.
fn median(samples: impl Iterator<Item = Swatch>) -> Swatch {
    let mut samples: Vec<_> = samples.collect();
    Swatch([0, 1, 2].map(|channel| {
        samples.sort_unstable_by(|a, b| a.0[channel].total_cmp(&b.0[channel]));
        samples[samples.len() / 2].0[channel]
    }))
}

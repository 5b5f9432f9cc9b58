//! Eyes, brows and mouths.

use alloc::vec::Vec;

use engrave_analysis::{Eye, Face};
use engrave_core::easing::{ramp, smoothstep};
use engrave_core::simd::Lanes;
use engrave_core::{Histogram, Plane};
use engrave_hatch::{Direction, Field, Point, Rect, StrokePoint};
use engrave_ribbon::catmull_rom;

use crate::layer::Layer;
use crate::scene::Scene;
use crate::stencil::{Stencil, around};
use crate::visibility::Visibility;

/// An eye that is open by less than this share of its width is taken to be shut.
const LEAST_OPENING: f32 = 0.13;

/// An eye whose lightness spreads less than this is too faint to be retouched.
const LEAST_CONTRAST: f32 = 0.12;

/// The lightness of the darkest of an eye, and of its white.
const EYE: [f32; 2] = [0.02, 0.95];

/// The most that the white of an eye is lightened.
const WHITENING: f32 = 0.2;
/// The radius of the pupil and of the catchlight, as shares of the iris's.
const PUPIL: f32 = 0.4;
const CATCHLIGHT: f32 = 0.2;

/// The widest of the upper lid's line, as a share of the eye's width.
const LID: f32 = 0.065;

/// The share of their lightness that lips keep. Luminance alone loses their colour.
const LIPS: f32 = 0.77;

/// How much the gaps between teeth are deepened, as a multiple of their own depth.
const GAPS: f32 = 1.8;
/// How far the hairs of a brow rise from its own line, in degrees.
const BROW_SLANT: f32 = 22.0;

/// The features of one face that has a mesh, in units of the page.
#[derive(Clone, Debug)]
pub(crate) struct Features {
    eyes: [Eye; 2],
    lips: Vec<Point>,
    mouth: Vec<Point>,
    shown: Visibility,
    /// The unit vector toward the top of the head.
    up: Point,
}

impl Features {
    /// Those of a face, if it has a mesh and the photo shows any.
    pub(crate) fn of(face: &Face, shown: &Visibility) -> Option<Self> {
        let mesh = face.mesh.as_ref().filter(|_| shown.mouth || shown.eyes.contains(&true))?;
        Some(Self {
            eyes: mesh.eyes(),
            lips: mesh.lips(),
            mouth: mesh.mouth(),
            shown: *shown,
            up: (face.eyes - face.chin).unit(),
        })
    }

    /// The lids, the brows, the lips and the mouth. One that is hidden is empty.
    fn polygons(&self) -> [&[Point]; 6] {
        let [left, right] = &self.eyes;
        let Visibility { eyes: [has_left, has_right], mouth: has_mouth, .. } = self.shown;
        [
            (&left.lids, has_left),
            (&right.lids, has_right),
            (&left.brow, has_left),
            (&right.brow, has_right),
            (&self.lips, has_mouth),
            (&self.mouth, has_mouth),
        ]
        .map(|(polygon, is_shown)| if is_shown { &polygon[..] } else { &[] })
    }

    fn shown_eyes(&self) -> impl Iterator<Item = &Eye> {
        self.eyes.iter().zip(self.shown.eyes).filter_map(|(eye, is_shown)| is_shown.then_some(eye))
    }

    pub(crate) fn bounds(&self) -> Rect {
        around(&self.polygons())
    }

    pub(crate) fn eye_bounds(&self) -> impl Iterator<Item = Rect> {
        self.shown_eyes().map(|eye| around(&[&eye.lids]))
    }

    /// The way that lines run at a point: along the nearest feature.
    pub(crate) fn direction(&self, at: Point) -> Direction {
        let (mut sum, mut nearest) = (Direction::NONE, f32::MAX);
        for (number, polygon) in self.polygons().iter().enumerate() {
            for pair in polygon.windows(2) {
                let (offset, side) = (at - pair[0].lerp(pair[1], 0.5), pair[1] - pair[0]);
                // Sides that run up the face are the ends of a feature, and do not steer its lines.
                let level = side.unit().cross(self.up);
                let square = offset.dot(offset) + 0.3 * side.dot(side) + 1e-6;
                let slant = [0.0, 0.0, -BROW_SLANT, BROW_SLANT, 0.0, 0.0][number];
                sum += Direction::along(side).turned(slant)
                    * (level * level * side.length() / (square * square));
                nearest = Lanes::min(nearest, square);
            }
        }
        (sum * (nearest * nearest)).normalised()
    }

    /// Whether a point is nearer to a brow than to its eye, and so is hair.
    pub(crate) fn is_brow(&self, at: Point) -> bool {
        let eye = &self.eyes
            [usize::from((at - self.eyes[1].iris).length() < (at - self.eyes[0].iris).length())];
        (at - eye.lids[4].lerp(eye.brow[7], 0.5)).dot(self.up) > 0.0
    }
}

/// How much of each fine cell is a feature, or within half a pitch of one.
pub(crate) fn mask(scene: &Scene, all: &[Features]) -> Plane {
    let grids = &scene.grids;
    let mut mask = Plane::new(grids.fine[0], grids.fine[1]);
    for face in all {
        Stencil::new(grids, &face.polygons(), 0.6).apply(grids, &mut mask, &|before, near| {
            Lanes::max(before, smoothstep(0.05, 0.4, near))
        });
    }
    mask
}

/// Gives each eye its whole range of tone, a pupil and a catchlight; darkens lips; and whitens teeth.
pub(crate) fn retouch(scene: &Scene, all: &[Features], lightness: &mut Plane, layer: &mut Layer) {
    let grids = &scene.grids;
    let mean = grids.field(grids.reduce(lightness));
    for face in all {
        face.shown_eyes().for_each(|eye| retouch_eye(scene, eye, lightness, layer));
        if !face.shown.mouth {
            continue;
        }
        let [lips, mouth] =
            [&face.lips, &face.mouth].map(|polygon| Stencil::new(grids, &[polygon], 0.0));
        let [_, teeth] = range(scene, lightness, &mouth);
        grids.visit(lightness, lips.bounds, &mut |at, light| {
            // Only the lightest of each tooth is lifted, which deepens the gaps between them.
            let lift =
                (0.98 - teeth) * smoothstep(0.6 * teeth, teeth, *light) * ramp(0.45, 0.65, teeth);
            let whitened = *light + lift - GAPS * Lanes::max(mean.at(at) - *light, 0.0);
            *light = light.lerp(*light * LIPS, lips.at(at)).lerp(whitened, mouth.at(at));
        });
    }
}

/// The darkest and the lightest of a plane within a mask, but for a few cells.
fn range(scene: &Scene, plane: &mut Plane, mask: &Stencil) -> [f32; 2] {
    let mut histogram = Histogram::default();
    scene.grids.visit(plane, mask.bounds, &mut |at, value| {
        histogram.extend((mask.at(at) > 0.6).then_some(*value));
    });
    [0.04, 0.93].map(|share| histogram.percentile(share))
}

fn width(eye: &Eye) -> f32 {
    (eye.lids[8] - eye.lids[0]).length()
}

fn retouch_eye(scene: &Scene, eye: &Eye, lightness: &mut Plane, layer: &mut Layer) {
    let (grids, inside) = (&scene.grids, Stencil::new(&scene.grids, &[&eye.lids], 0.0));
    let ([dark, white], bounds) = (range(scene, lightness, &inside), inside.bounds);
    if white - dark < LEAST_CONTRAST
        || (eye.lids[4] - eye.lids[12]).length() < LEAST_OPENING * width(eye)
    {
        return;
    }
    // The catchlight is the lightest place near the pupil; or, if none stands out, above it and to the left.
    let (mut glint, mut lightest, mut middle) =
        (eye.iris - Point::new(0.3, 0.25) * eye.radius, 0.5 * (dark + white), Histogram::default());
    grids.visit(lightness, bounds, &mut |at, &mut light| {
        if (at - eye.iris).length() < 0.6 * eye.radius && inside.at(at) > 0.9 {
            middle.add(light);
            if light > lightest {
                (glint, lightest) = (at, light);
            }
        }
    });
    // If the mesh has missed the iris, nothing is drawn where it has put one.
    let is_found =
        middle.percentile(0.3) < dark.lerp(white, 0.45) && eye.radius > 0.6 * grids.pitch;
    let glint = eye.iris
        + (glint - eye.iris - Point::new(1e-3, 1e-3)).unit()
            * ((PUPIL + 0.4 * CATCHLIGHT) * eye.radius);
    if is_found && !scene.light_ink {
        // Rings of lines would leave the middle bare, so the pupil is one round stroke, as far as it shows.
        let point = |step: i8| {
            let down = f32::from(step) / 5.0;
            let at = eye.iris + Point::new(0.0, 0.85 * PUPIL * eye.radius * down);
            StrokePoint {
                at,
                width: 1.7 * PUPIL * eye.radius * Lanes::sqrt(1.0 - down * down) * inside.at(at),
            }
        };
        layer.add(&(-5..=5).map(point).collect::<Vec<_>>());
    }
    let disc = |at: Point, centre: Point, radius: f32| {
        ramp(radius + grids.pitch / 6.0, radius - grids.pitch / 6.0, (at - centre).length())
    };
    grids.visit(lightness, bounds, &mut |at, light| {
        // An eye in shade stays in shade, or it would stare.
        let mut drawn = light.lerp(
            EYE[0].lerp(Lanes::min(white + WHITENING, EYE[1]), ramp(dark, white, *light)),
            0.8,
        );
        if is_found {
            let rim = disc(at, eye.iris, eye.radius) - disc(at, eye.iris, 0.8 * eye.radius);
            drawn *= (1.0 - 0.15 * disc(at, eye.iris, eye.radius) - 0.35 * rim)
                * (1.0 - disc(at, eye.iris, PUPIL * eye.radius));
            drawn = drawn.lerp(
                Lanes::min(white + 2.0 * WHITENING, 1.0),
                disc(at, glint, CATCHLIGHT * eye.radius),
            );
        }
        *light = light.lerp(drawn, inside.at(at));
    });
}

/// Draws each upper lid as one swelling line, as heavily as the photo has it.
pub(crate) fn draw_lids(all: &[Features], aim: &Field, layer: &mut Layer) {
    for (face, eye) in all.iter().flat_map(|face| face.shown_eyes().map(move |eye| (face, eye))) {
        let swell = [0.0, 0.8, 1.0, 1.0, 0.95, 0.85, 0.7, 0.45, 0.0];
        let controls: [_; 9] = core::array::from_fn(|index| {
            let width = LID * width(eye) * swell[index];
            let at = eye.lids[index] + face.up * (0.3 * width);
            StrokePoint { at, width: width * smoothstep(0.3, 0.7, aim.at(at)) }
        });
        layer.add(&catmull_rom(&controls, false, 3).collect::<Vec<_>>());
    }
}

//! Telling a person's face from an animal's, which the models also find.

use engrave_analysis::{Affine, Patch, Pixels, Plane, Point};

use crate::detect::Detection;
use crate::landmarks::{Fit, LEAST_PRESENCE};
use crate::thumbnail::mean;

/// A face with no mesh needs at least this score from the detector, as a logit.
const LEAST_SCORE_ALONE: f32 = 0.9;

/// A nose that has less than this share of its cheeks' light is a dog's.
const DARKEST_NOSE: f32 = 0.55;

/// The pixels across each patch that is compared.
const SIDE: usize = 8;

/// Whether what was found is a person's face.
pub(crate) fn is_person(
    photo: Pixels<'_>,
    found: &Detection,
    Fit { face, presence, .. }: &Fit,
) -> bool {
    let light = |centre: Point, size: f32| -> Plane {
        let step = size * found.size / SIDE as f32;
        let corner = centre - Point::new(1.0, 1.0) * (0.5 * size * found.size);
        let [luminance, ..] = Patch {
            to_photo: Affine::scale(step).then(Affine::translate(corner)),
            size: [SIDE; 2],
        }
        .read_opponents(photo);
        luminance
    };
    let down = (face.chin - face.eyes).unit() * found.size;
    let cheeks = found.eyes.map(|eye| mean(&light(eye + down * 0.2, 0.12)));
    let nose = mean(&light(found.nose - down * 0.02, 0.1));
    let is_seen = *presence > LEAST_PRESENCE || found.score > LEAST_SCORE_ALONE;
    is_seen && nose > DARKEST_NOSE * cheeks[0].min(cheeks[1])
}

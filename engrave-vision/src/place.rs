//! Where each pixel lies beside the nearest face, and what is likely to be there.

use engrave_analysis::{Face, Point};
use engrave_core::easing::smoothstep;
use engrave_ribbon::Region;

use crate::thumbnail::Thumbnail;

// The number of each region.
pub(crate) const SKIN: usize = 0;
pub(crate) const HAIR: usize = 1;
pub(crate) const CLOTHING: usize = 2;

/// A beard starts to count on a face of the first height, in pixels, and counts fully from the second.
const LEGIBLE: [f32; 2] = [42.0, 56.0];

/// How far down from the eyes the chin is, in heights of the face.
pub(crate) const CHIN: f32 = 0.68;

/// A pixel's place beside the face that it belongs to.
#[derive(Clone, Copy)]
pub(crate) struct Place {
    pub(crate) owner: usize,
    /// In heights of that face: across from the middle of its head, and down from its eyes.
    pub(crate) at: Point,
    /// How much of the pixel's surroundings is within the face's outline.
    pub(crate) inside: f32,
    /// How far the pixel lies in front of a face that is turned aside, where no hair grows.
    ahead: f32,
    /// How far the face is large enough for a beard to be told from a shadow.
    pub(crate) legible: f32,
}

impl Place {
    /// The region that this place almost certainly belongs to, if any.
    pub(crate) fn seed(self) -> Option<usize> {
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
    pub(crate) fn priors(self, bare: f32) -> [f32; 3] {
        let Self { at, inside, ahead, legible, .. } = self;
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
        let within =
            0.01 + 0.5 * smoothstep(-0.12, -0.3, at.y) + 0.2 * legible * smoothstep(0.3, 0.5, at.y);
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

/// The place of each pixel of a thumbnail. There must be a face.
pub(crate) fn places(thumbnail: &Thumbnail, faces: &[Face]) -> Vec<Place> {
    let outlines: Vec<_> = faces
        .iter()
        .map(|face| face.mesh.as_ref().map(|mesh| Region::new(&[mesh.outline()])))
        .collect();
    let shifts: Vec<_> = faces.iter().map(|face| face.locate(face.head).x).collect();
    let mut places = Vec::new();
    let inside = thumbnail.plane(|_, at| {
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
        let legible = smoothstep(LEGIBLE[0], LEGIBLE[1], faces[owner].height);
        places.push(Place { owner, at: place, inside: 0.0, ahead, legible });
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

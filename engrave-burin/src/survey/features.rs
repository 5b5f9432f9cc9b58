//! Where the eyes, the brows and the mouths are.

use alloc::vec::Vec;

use engrave_analysis::Eye;
use engrave_core::simd::Lanes;
use engrave_hatch::{Point, Rect};

use crate::grids::{Fine, Grids, soft_step};
use crate::polygon_mask::{PolygonMask, bounds_of};
use crate::scene::SeenFace;

/// The features of one face that the picture shows, in units of the page.
#[derive(Debug)]
pub(crate) struct Features {
    /// The eye on the left of the picture, and the one on the right.
    pub(crate) eyes: [Option<Eye>; 2],
    /// The outline of the lips, and that of the opening between them. Both are empty if the mouth is hidden.
    pub(crate) lips: Vec<Point>,
    pub(crate) mouth: Vec<Point>,
    /// The unit vector toward the top of the head.
    pub(crate) up: Point,
    /// The box round them all.
    pub(crate) bounds: Rect,
}

impl Features {
    /// The features of a face, if it has a mesh and the picture shows any.
    pub(crate) fn of(seen: &SeenFace) -> Option<Self> {
        let SeenFace { face, shows_eyes, shows_mouth } = seen;
        let mesh = face.mesh.as_ref().filter(|_| *shows_mouth || shows_eyes.contains(&true))?;
        let [left, right] = mesh.eyes();
        let mut features = Self {
            eyes: [shows_eyes[0].then_some(left), shows_eyes[1].then_some(right)],
            lips: if *shows_mouth { mesh.lips() } else { Vec::new() },
            mouth: if *shows_mouth { mesh.mouth() } else { Vec::new() },
            up: (face.eyes - face.chin).unit(),
            bounds: Rect::EMPTY,
        };
        features.bounds = bounds_of(&features.polygons());
        Some(features)
    }

    /// The two pairs of lids, the two brows, the lips and the mouth. One that is hidden is empty.
    pub(crate) fn polygons(&self) -> [&[Point]; 6] {
        let lids = self.eyes.each_ref().map(|eye| eye.as_ref().map_or(&[][..], |eye| &eye.lids));
        let brows = self.eyes.each_ref().map(|eye| eye.as_ref().map_or(&[][..], |eye| &eye.brow));
        [lids[0], lids[1], brows[0], brows[1], &self.lips, &self.mouth]
    }

    pub(crate) fn shown_eyes(&self) -> impl Iterator<Item = &Eye> {
        self.eyes.iter().flatten()
    }

    /// Whether a point is nearer to a brow than to its eye, and so is hair.
    pub(crate) fn is_brow(&self, at: Point) -> bool {
        let distance = |eye: &Eye| (at - eye.iris).length();
        let nearest =
            self.shown_eyes().reduce(|a, b| if distance(b) < distance(a) { b } else { a });
        nearest.is_some_and(|eye| (at - eye.lids[4].lerp(eye.brow[7], 0.5)).dot(self.up) > 0.0)
    }
}

/// The distance between the corners of an eye.
pub(crate) fn eye_width(eye: &Eye) -> f32 {
    (eye.lids[8] - eye.lids[0]).length()
}

/// How much of each cell is a feature, or within half a pitch of one.
pub(crate) fn mask(grids: Grids, faces: &[Features]) -> Fine {
    let mut mask = Fine::zero(grids);
    for face in faces {
        let widen = |before: f32, near: f32| Lanes::max(before, soft_step([0.05, 0.4], near));
        PolygonMask::new(grids, &face.polygons(), 0.6).apply(&mut mask, &widen);
    }
    mask
}

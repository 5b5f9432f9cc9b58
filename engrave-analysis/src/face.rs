//! Where a face is.

use engrave_ribbon::{Affine, Point};

use crate::Mesh;

/// A person's face. In an analysis, places are fractions of the photo's width and height, and lengths are
/// fractions of its width.
#[derive(Clone, Debug, PartialEq)]
pub struct Face {
    /// The point between the eyes.
    pub eyes: Point,
    /// The tip of the chin.
    pub chin: Point,
    /// The middle of the head. If that is turned, it is to one side of the eyes.
    pub head: Point,
    /// From the top of the forehead to the chin, as it would be if the head were not tilted toward the
    /// camera or away from it.
    pub height: f32,
    /// Its landmarks, unless it is too small or turned too far for them to be trusted.
    pub mesh: Option<Mesh>,
}

impl Face {
    /// The same face in other units, such as those of a page. Lengths are scaled as widths are.
    #[must_use]
    pub fn mapped(&self, map: Affine) -> Self {
        let (mut mesh, scale) = (self.mesh.clone(), map.x.length());
        for landmark in mesh.iter_mut().flat_map(|mesh| mesh.landmarks.iter_mut()) {
            (landmark.at, landmark.depth) = (map.apply(landmark.at), landmark.depth * scale);
        }
        Self {
            eyes: map.apply(self.eyes),
            chin: map.apply(self.chin),
            head: map.apply(self.head),
            height: self.height * scale,
            mesh,
        }
    }

    /// The middle of the face, about at the tip of the nose.
    pub fn centre(&self) -> Point {
        self.eyes.lerp(self.chin, 0.28)
    }

    /// A point's place beside the face, in its heights: across from the eyes, and down toward the chin. The
    /// face must be in units that are the same both ways.
    #[inline]
    pub fn locate(&self, at: Point) -> Point {
        let (offset, down) = ((at - self.eyes) / self.height, (self.chin - self.eyes).unit());
        Point::new(offset.cross(down), offset.dot(down))
    }
}

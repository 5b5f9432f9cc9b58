//! Where a face is.

use engrave_ribbon::{Affine, Point};

use crate::Mesh;

/// A person's face. In an analysis, places are fractions of the photo's width and height, and lengths are
/// fractions of its width.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Face {
    /// The point between the eyes.
    pub eyes: Point,
    /// The tip of the chin.
    pub chin: Point,
    /// The middle of the head. In a turned head, it lies to one side of the eyes.
    pub head: Point,
    /// From the top of the forehead to the chin, as it would be if the head were not tilted toward the
    /// camera or away from it.
    pub height: f32,
    /// Its landmarks, unless it is too small or turned too far for them to be trusted.
    pub mesh: Option<Mesh>,
}

impl Face {
    /// A face with no landmarks.
    pub fn new(eyes: Point, chin: Point, head: Point, height: f32) -> Self {
        Self { eyes, chin, head, height, mesh: None }
    }

    /// Sets the [`mesh`](Self::mesh).
    #[must_use]
    pub fn with_mesh(self, mesh: Option<Mesh>) -> Self {
        Self { mesh, ..self }
    }

    /// Converts the face to other units, such as a page's. Lengths are scaled as widths are.
    #[must_use]
    pub fn mapped(&self, map: Affine) -> Self {
        let mut mesh = self.mesh.clone();
        let scale = map.x.length();
        for landmark in mesh.iter_mut().flat_map(|mesh| mesh.landmarks.iter_mut()) {
            landmark.at = map.apply(landmark.at);
            landmark.depth *= scale;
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

    /// A point's place relative to the face, in heights of the face: across from the eyes, and down toward
    /// the chin. The face must be in units that are equal across and down.
    #[inline]
    pub fn locate(&self, at: Point) -> Point {
        let offset = (at - self.eyes) / self.height;
        let down = (self.chin - self.eyes).unit();
        Point::new(offset.cross(down), offset.dot(down))
    }
}

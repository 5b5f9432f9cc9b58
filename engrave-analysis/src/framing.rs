//! Cropping round the faces.

use engrave_ribbon::{Point, Rect};

use crate::{Analysis, Mesh};

/// A face under this share of the largest one's height is a bystander's, and is not framed.
const BYSTANDER: f32 = 0.5;

/// How a face is set on a page.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Framing {
    /// The page's height, in heights of the face.
    pub height: f32,
    /// The least that the page's width may be, in the same.
    pub width: f32,
    /// How far down the page the eyes are.
    pub eye_line: f32,
}

impl Framing {
    /// The whole head with its hair, and the collar.
    pub const HEAD: Self = Self { height: 2.05, width: 1.6, eye_line: 0.44 };

    /// The head and the shoulders, down to the chest.
    pub const BUST: Self = Self { height: 2.6, width: 2.05, eye_line: 0.375 };
}

impl Analysis {
    /// The part of the photo that frames its faces on a page of this aspect ratio, in fractions of the
    /// photo; or `None`, if it has no face. It may reach past the photo.
    ///
    /// With no aspect ratio, the page is as narrow as the framing allows. A group is framed together.
    pub fn window(&self, framing: Framing, aspect_ratio: Option<f32>) -> Option<Rect> {
        let tallest = self
            .faces
            .iter()
            .map(|face| face.height)
            .reduce(f32::max)
            .filter(|&height| height > 0.0)?;
        // The sums are in fractions of the photo's width, both ways.
        let shape = self.aspect_ratio();
        let mut needed = Rect::EMPTY;
        for face in self.faces.iter().filter(|face| face.height >= BYSTANDER * tallest) {
            let size = Point::new(framing.width, framing.height) * face.height;
            let corner = Point::new(
                face.head.x - 0.5 * size.x,
                face.eyes.y / shape - framing.eye_line * size.y,
            );
            needed = needed.union(Rect::new(corner, corner + size));
        }
        let least = needed.size();
        let size = aspect_ratio.map_or(least, |ratio| {
            Point::new(least.x.max(least.y * ratio), least.y.max(least.x / ratio))
        });
        let corner = needed.min
            - Point::new(0.5 * (size.x - least.x), framing.eye_line * (size.y - least.y));
        let [min, max] = [corner, corner + size].map(|at| Point::new(at.x, at.y * shape));
        Some(Rect { min, max })
    }

    /// The part of the photo that holds a circle round the nose, on a page of this aspect ratio; or `None`, unless it
    /// has just one sitter. The circle is the largest within the photo, but its radius is held between `least` and
    /// `most` heights of the face.
    pub fn window_round_nose(&self, [least, most]: [f32; 2], aspect_ratio: f32) -> Option<Rect> {
        let (face, others) = self.faces.split_first()?;
        if face.height <= 0.0 || others.iter().any(|other| other.height >= BYSTANDER * face.height)
        {
            return None;
        }
        let (nose, shape) = (
            face.mesh.as_ref().map_or(face.centre(), |mesh| mesh.landmarks[Mesh::NOSE].at),
            self.aspect_ratio(),
        );
        let room = (0.5 - (nose.x - 0.5).abs()).min((0.5 - (nose.y - 0.5).abs()) / shape);
        let radius = room.min(most * face.height).max(least * face.height);
        let half = Point::new(aspect_ratio.max(1.0), shape / aspect_ratio.min(1.0)) * radius;
        Some(Rect::new(nose - half, nose + half))
    }
}

//! The landmarks of a face, numbered as in MediaPipe's face mesh.

use alloc::{boxed::Box, vec::Vec};

use engrave_ribbon::Point;

const OUTLINE: [u16; 36] = [
    10, 338, 297, 332, 284, 251, 389, 356, 454, 323, 361, 288, 397, 365, 379, 378, 400, 377, 152,
    148, 176, 149, 150, 136, 172, 58, 132, 93, 234, 127, 162, 21, 54, 103, 67, 109,
];
const LIPS: [u16; 20] =
    [61, 185, 40, 39, 37, 0, 267, 269, 270, 409, 291, 375, 321, 405, 314, 17, 84, 181, 91, 146];
const MOUTH: [u16; 20] =
    [78, 191, 80, 81, 82, 13, 312, 311, 310, 415, 308, 324, 318, 402, 317, 14, 87, 178, 88, 95];
const LIDS: [[u16; 16]; 2] = [
    [33, 246, 161, 160, 159, 158, 157, 173, 133, 155, 154, 153, 145, 144, 163, 7],
    [263, 466, 388, 387, 386, 385, 384, 398, 362, 382, 381, 380, 374, 373, 390, 249],
];
const BROWS: [[u16; 10]; 2] = [
    [107, 66, 105, 63, 70, 46, 53, 52, 65, 55],
    [336, 296, 334, 293, 300, 276, 283, 282, 295, 285],
];

const FLANKS_OF_NOSE: [[u16; 12]; 2] = [
    [193, 245, 114, 217, 209, 129, 64, 48, 131, 236, 174, 188],
    [417, 465, 343, 437, 429, 358, 294, 278, 360, 456, 399, 412],
];
const BASE_OF_NOSE: [u16; 12] = [64, 98, 97, 2, 326, 327, 294, 438, 274, 1, 44, 218];
/// The middle of each iris. The four landmarks after it lie on its rim.
const IRISES: [usize; 2] = [468, 473];

/// A point of a face.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Landmark {
    /// Where it is seen.
    pub at: Point,
    /// How far behind the middle of the head it is. The tip of the nose has the least.
    pub depth: f32,
}

/// The landmarks of one face.
#[derive(Clone, Debug, PartialEq)]
pub struct Mesh {
    /// The landmarks, numbered as in MediaPipe's face mesh: 468 on the skin, and then five for each iris.
    pub landmarks: Box<[Landmark; Self::LEN]>,
}

/// One eye of a [`Mesh`].
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Eye {
    /// Sixteen points round its opening: nine along the upper lid from the outer corner, and the rest back
    /// along the lower.
    pub lids: Vec<Point>,
    /// Ten points round its brow: five along the top from the nose outward, and five back along the bottom.
    pub brow: Vec<Point>,
    /// The middle of the iris.
    pub iris: Point,
    /// The iris's radius. It means something only in units that are equal across and down.
    pub radius: f32,
}

impl Mesh {
    /// The number of landmarks.
    pub const LEN: usize = 478;
    /// The landmark at the top of the forehead.
    pub const FOREHEAD: usize = 10;
    /// The landmark at the tip of the nose.
    pub const NOSE: usize = 1;
    /// The landmark at the tip of the chin.
    pub const CHIN: usize = 152;
    /// The landmark in front of each ear.
    pub const SIDES: [usize; 2] = [234, 454];

    /// Thirty-six points round the face, clockwise from the top of the forehead.
    pub fn outline(&self) -> Vec<Point> {
        self.points(&OUTLINE)
    }

    /// Twenty points round the outside of the lips, clockwise from one corner. The eleventh is the other corner.
    pub fn lips(&self) -> Vec<Point> {
        self.points(&LIPS)
    }

    /// Twenty points round the inside of the lips, clockwise from one corner.
    pub fn mouth(&self) -> Vec<Point> {
        self.points(&MOUTH)
    }

    /// Twelve points round each side of the nose, from the corner of the eye to the nostril. The first is on the
    /// left of an upright picture.
    pub fn flanks_of_nose(&self) -> [Vec<Point>; 2] {
        FLANKS_OF_NOSE.each_ref().map(|numbers| self.points(numbers))
    }

    /// Twelve points round the underside of the nose.
    pub fn base_of_nose(&self) -> Vec<Point> {
        self.points(&BASE_OF_NOSE)
    }

    /// The eye on the left of an upright picture, and the one on its right.
    pub fn eyes(&self) -> [Eye; 2] {
        [0, 1].map(|side| {
            let iris = self.landmarks[IRISES[side]].at;
            let rim =
                self.landmarks[IRISES[side] + 1..][..4].iter().map(|rim| (rim.at - iris).length());
            Eye {
                lids: self.points(&LIDS[side]),
                brow: self.points(&BROWS[side]),
                iris,
                radius: 0.25 * rim.sum::<f32>(),
            }
        })
    }

    fn points(&self, numbers: &[u16]) -> Vec<Point> {
        numbers.iter().map(|&number| self.landmarks[usize::from(number)].at).collect()
    }
}

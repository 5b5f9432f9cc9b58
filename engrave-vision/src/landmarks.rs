//! Fitting a mesh to a face.

use engrave_analysis::{Face, Landmark, Mesh, Pixels, Point, Rect};

use crate::detect::Detection;
use crate::network::Network;

/// The landmarks that the model's finer output for the lips replaces.
const LIPS: [usize; 80] = [
    61, 146, 91, 181, 84, 17, 314, 405, 321, 375, 291, 185, 40, 39, 37, 0, 267, 269, 270, 409, 78,
    95, 88, 178, 87, 14, 317, 402, 318, 324, 308, 191, 80, 81, 82, 13, 312, 311, 310, 415, 76, 77,
    90, 180, 85, 16, 315, 404, 320, 307, 306, 184, 74, 73, 72, 11, 302, 303, 304, 408, 62, 96, 89,
    179, 86, 15, 316, 403, 319, 325, 292, 183, 42, 41, 38, 12, 268, 271, 272, 407,
];

/// The landmarks that the model's finer output for each eye replaces. The first sixteen lie round its opening.
const EYES: [[usize; 71]; 2] = [
    [
        33, 7, 163, 144, 145, 153, 154, 155, 133, 246, 161, 160, 159, 158, 157, 173, 130, 25, 110,
        24, 23, 22, 26, 112, 243, 247, 30, 29, 27, 28, 56, 190, 226, 31, 228, 229, 230, 231, 232,
        233, 244, 113, 225, 224, 223, 222, 221, 189, 35, 124, 46, 53, 52, 65, 143, 111, 117, 118,
        119, 120, 121, 128, 245, 156, 70, 63, 105, 66, 107, 55, 193,
    ],
    [
        263, 249, 390, 373, 374, 380, 381, 382, 362, 466, 388, 387, 386, 385, 384, 398, 359, 255,
        339, 254, 253, 252, 256, 341, 463, 467, 260, 259, 257, 258, 286, 414, 446, 261, 448, 449,
        450, 451, 452, 453, 464, 342, 445, 444, 443, 442, 441, 413, 265, 353, 276, 283, 282, 295,
        372, 340, 346, 347, 348, 349, 350, 357, 465, 383, 300, 293, 334, 296, 336, 285, 417,
    ],
];

/// The landmarks on the skin, before those of the irises.
const ON_SKIN: usize = 468;

/// The side of the square that the model is shown, in sizes of the face.
const MARGIN: f32 = 1.5;

/// A face that is fewer pixels across than this has no features to fit.
const SMALLEST: f32 = 24.0;

/// The model sees a person's face if it gives over this, as a logit. People's get over 10, and animals' about 0.
pub(crate) const LEAST_PRESENCE: f32 = 5.0;

/// A mesh is trusted only if the second fit moves it less than this on average, in heights of the face.
const MOST_DRIFT: f32 = 0.045;

/// A mesh is trusted only if the head's sides are this far apart in the picture, as a share of their true
/// distance. The share falls to this when the head turns by 39°.
const LEAST_FRONTAL: f32 = 0.78;

/// A face's height, as a multiple of the distance from its eyes to its mouth, which a turn of the head leaves alone.
const HEIGHT_OF_EYES_TO_MOUTH: f32 = 2.6;

/// From the eyes to the chin, as a share of a face's height.
const EYES_TO_CHIN: f32 = 0.68;

/// A face in the photo's pixels, and how strongly the mesh's model sees one there, as a logit.
pub(crate) struct Fit {
    pub(crate) face: Face,
    pub(crate) presence: f32,
    /// Whether the mesh is good for more than its outline.
    pub(crate) is_trusted: bool,
}

/// Fits twice: the second view is centred on the first one's landmarks.
pub(crate) fn fit(mesher: &Network, photo: Pixels<'_>, found: &Detection) -> Fit {
    let eyes = found.eyes[0].lerp(found.eyes[1], 0.5);
    let down = (found.mouth - eyes).unit();
    let height = HEIGHT_OF_EYES_TO_MOUTH * (found.mouth - eyes).length();
    let rough = Face::new(eyes, eyes + down * (EYES_TO_CHIN * height), found.head, height);
    let (first, _) = mesh_in(mesher, photo, found.centre, found.size, down.left());
    let bounds = Rect::around(first.landmarks.iter().map(|landmark| landmark.at));
    let size = bounds.size().x.max(bounds.size().y);
    let [left, right] = first.eyes();
    let across = (right.lids[0] - left.lids[0]).unit();
    let (mesh, presence) = mesh_in(mesher, photo, bounds.min.lerp(bounds.max, 0.5), size, across);

    let distance = |a: Landmark, b: Landmark| (a.at - b.at).length().hypot(a.depth - b.depth);
    let chin = mesh.landmarks[Mesh::CHIN];
    let height = distance(mesh.landmarks[Mesh::FOREHEAD], chin);
    let sides = Mesh::SIDES.map(|side| mesh.landmarks[side]);
    let is_frontal =
        (sides[0].at - sides[1].at).length() > LEAST_FRONTAL * distance(sides[0], sides[1]);
    let moves =
        first.landmarks.iter().zip(mesh.landmarks.iter()).map(|(a, b)| (a.at - b.at).length());
    let drift = moves.sum::<f32>() / (Mesh::LEN as f32 * height);
    let is_present = presence > LEAST_PRESENCE;
    if !(is_present && drift < MOST_DRIFT && is_frontal && found.size >= SMALLEST) {
        // A mesh that is turned too far still tells where the cheek is.
        let face = rough.with_mesh(is_present.then_some(mesh));
        return Fit { face, presence, is_trusted: false };
    }
    let [left, right] = mesh.eyes().map(|eye| eye.lids[0].lerp(eye.lids[8], 0.5));
    let face =
        Face::new(left.lerp(right, 0.5), chin.at, sides[0].at.lerp(sides[1].at, 0.5), height);
    Fit { face: face.with_mesh(Some(mesh)), presence, is_trusted: true }
}

/// The mesh in one square of the photo, and how strongly the model sees a face there.
fn mesh_in(
    mesher: &Network,
    photo: Pixels<'_>,
    centre: Point,
    size: f32,
    right: Point,
) -> (Mesh, f32) {
    let patch = mesher.square(centre, MARGIN * size, right);
    let outputs = mesher.run(&patch.read(photo));
    let mut landmarks = Box::new([Landmark::default(); Mesh::LEN]);
    for (landmark, &[x, y, depth]) in landmarks.iter_mut().zip(outputs[0].as_chunks().0) {
        *landmark = Landmark { at: Point::new(x, y), depth };
    }
    let irises = [0, 1].map(|side| [0, 1, 2, 3, 4].map(|point| ON_SKIN + 5 * side + point));
    for (numbers, finer) in
        [&LIPS[..], &EYES[0], &EYES[1], &irises[0], &irises[1]].into_iter().zip(&outputs[1..])
    {
        numbers
            .iter()
            .zip(finer.as_chunks::<2>().0)
            .for_each(|(&number, &at)| landmarks[number].at = at.into());
    }
    for (iris, eye) in irises.iter().zip(&EYES) {
        let depth = eye[..16].iter().map(|&number| landmarks[number].depth).sum::<f32>() / 16.0;
        iris.iter().for_each(|&number| landmarks[number].depth = depth);
    }
    for Landmark { at, depth } in landmarks.iter_mut() {
        *at = patch.to_photo.apply(*at);
        *depth *= patch.to_photo.mean_scale();
    }
    (Mesh { landmarks }, outputs[6][0])
}

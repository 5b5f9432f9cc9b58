//! The model's matte, from several views of the photo.

use engrave_analysis::{Affine, Face, Patch, Pixels, Plane, Point, Rect};
use engrave_core::easing::smoothstep;
use engrave_core::parallel;

use crate::network::{Network, RUNS_AT_ONCE};
use crate::refine::holds;
use crate::thumbnail::{Thumbnail, mean};

/// The margin round the subject in a closer view, as a share of its longer side.
const MARGIN: f32 = 0.15;

/// A closer view is taken only if it has under this share of the photo's area.
const WORTHWHILE: f32 = 0.7;

/// The side of the view round a face, in its heights. The model was trained on such pictures.
const SELFIE: f32 = 3.6;

/// This many of the largest faces each get a closer view. Any face that the whole views missed gets one too.
const MOST_SELFIES: usize = 3;

/// A closer view counts for this many times as much as one of the whole photo.
const CLOSE_WEIGHT: f32 = 2.0;

/// The weight of a closer view of a face that the whole views missed. It must overrule them.
const RESCUE_WEIGHT: f32 = 30.0;

/// A view fades out over this share of its side, where the model has no context.
const FEATHER: f32 = 0.12;

/// The probability that each pixel of a thumbnail is subject, and how well the views agree.
pub(crate) struct SoftMatte {
    pub(crate) chance: Plane,
    /// The area that both whole views call subject, over the area that either does.
    pub(crate) agreement: f32,
    /// Whether the views of the whole photo missed a face. They may then have missed all of a body.
    pub(crate) has_missed_face: bool,
}

/// Runs the model on views of one photo. Rectangles and faces are in the thumbnail's pixels.
pub(crate) struct Segmenter<'a> {
    pub(crate) network: &'a Network,
    pub(crate) photo: Pixels<'a>,
    pub(crate) thumbnail: &'a Thumbnail,
}

impl Segmenter<'_> {
    /// The mattes of the whole photo and of its mirror image. They need no faces.
    pub(crate) fn whole_views(&self) -> (Plane, Plane) {
        parallel::join(|| self.view(self.whole(), false), || self.view(self.whole(), true))
    }

    /// Adds closer views of the subject and of each face to the [whole views](Self::whole_views).
    pub(crate) fn matte(&self, (plain, mirrored): (Plane, Plane), faces: &[Face]) -> SoftMatte {
        let agreement =
            mean(&plain.zip(&mirrored, f32::min)) / mean(&plain.zip(&mirrored, f32::max)).max(1e-6);
        let mut sums = plain.zip(&mirrored, |a, b| a + b);
        let mut weights = plain.map(|_| 2.0);

        let mut subject = Rect::EMPTY;
        self.thumbnail.plane(|index, at| {
            if sums.values()[index] > 1.0 {
                subject = subject.union(Rect::new(at, at));
            }
            0.0
        });
        let subject = subject.inflate(MARGIN * subject.size().x.max(subject.size().y).max(0.0));
        let seen = sums.map(|sum| 0.5 * sum);
        let mut views = Vec::new();
        let mut has_missed_face = false;
        for (number, face) in faces.iter().enumerate() {
            let view = Rect::new(face.chin, face.chin).inflate(0.5 * SELFIE * face.height);
            if !holds(&seen, face) {
                has_missed_face = true;
                views.push((view, RESCUE_WEIGHT));
            } else if number < MOST_SELFIES {
                views.push((view, CLOSE_WEIGHT));
            }
        }
        views.push((subject, CLOSE_WEIGHT));
        for batch in views.chunks(RUNS_AT_ONCE) {
            let results = parallel::map(batch, |&(view, weight)| self.close_view(view, weight));
            for [weighted, weight] in results.iter().flatten() {
                sums = sums.zip(weighted, |a, b| a + b);
                weights = weights.zip(weight, |a, b| a + b);
            }
        }
        let chance = sums.zip(&weights, |sum, weight| sum / weight);
        SoftMatte { chance, agreement, has_missed_face }
    }

    fn whole(&self) -> Rect {
        Rect::of_size(self.thumbnail.size().map(|side| side as f32))
    }

    /// A closer view's matte times its weight, and the weight; or `None`, if it is not worth taking.
    fn close_view(&self, view: Rect, full_weight: f32) -> Option<[Plane; 2]> {
        let whole = self.whole();
        let view = view.intersection(whole);
        let Point { x: width, y: height } = view.size();
        if width.min(height) < 8.0 || width * height > WORTHWHILE * whole.max.x * whole.max.y {
            return None;
        }
        // A side that is the photo's own does not fade.
        let fade = |inside: f32, is_photos: bool, side: f32| {
            if is_photos { 1.0 } else { smoothstep(0.0, FEATHER * side, inside) }
        };
        let weight = self.thumbnail.plane(|_, at| {
            full_weight
                * fade(at.x - view.min.x, view.min.x == 0.0, width)
                * fade(at.y - view.min.y, view.min.y == 0.0, height)
                * fade(view.max.x - at.x, view.max.x == whole.max.x, width)
                * fade(view.max.y - at.y, view.max.y == whole.max.y, height)
        });
        Some([self.view(view, false).zip(&weight, |chance, weight| chance * weight), weight])
    }

    /// The matte of one rectangle, on a plane of the whole thumbnail's size.
    fn view(&self, view: Rect, is_mirrored: bool) -> Plane {
        let side = self.network.side;
        let sides = Affine::stretch(view.size()).then(Affine::translate(view.min));
        let turn = if is_mirrored { Affine::mirror(1.0) } else { Affine::IDENTITY };
        let to_photo = Patch::whole(self.photo, self.thumbnail.size()).to_photo;
        let patch = self.network.patch(turn.then(sides).then(to_photo));
        let output = self.network.run(&patch.read(self.photo)).swap_remove(0);
        let matte = Plane::from_fn(side, side, |x, y| {
            output[y * side + if is_mirrored { side - 1 - x } else { x }]
        });
        let inner = matte.resized([view.size().x, view.size().y].map(|side| side.round() as usize));
        self.thumbnail.plane(|_, at| {
            inner.at((at.x - view.min.x) as usize, (at.y - view.min.y) as usize).clamp(0.0, 1.0)
        })
    }
}

//! Cropping round the faces.

use alloc::vec::Vec;

use engrave_ribbon::{Affine, Point, Rect};

use crate::{Analysis, Face, Mesh};

/// A face under this share of the largest one's height is a bystander's, and is not framed.
const BYSTANDER: f32 = 0.5;

/// What a frame keeps of a head as it closes in: the hair, and a little of the neck. This is in heights of the face,
/// across from the middle of the head and down from the eyes.
const WHOLE_HEAD: Rect = Rect { min: Point::new(-0.62, -0.85), max: Point::new(0.62, 0.9) };

/// A side of the photo that crosses this box cuts through the head, whatever the matte says. The box is measured as
/// [`WHOLE_HEAD`] is, and leaves room under the chin for the neck to fade out.
const BARE_HEAD: Rect = Rect { min: Point::new(-0.45, -0.55), max: Point::new(0.45, 0.88) };

/// A side of the photo cuts the subject if the matte lies along this much of it, in heights of the face.
const SHORTEST_CUT: f32 = 0.08;

/// A frame that passes a side of the photo by less than this share of its size moves in, rather than show a sliver
/// of nothing.
const SLIVER: f32 = 0.03;

/// If a group's frame is over this many times as tall as the photo, the photo is a strip across it.
const STRIP: f32 = 1.4;

/// How a face is set on a page.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Framing {
    /// The page's height, in heights of the face.
    pub height: f32,
    /// The page's least width, in heights of the face.
    pub width: f32,
    /// How far down the page the eyes are, as a share of its height.
    pub eye_line: f32,
}

impl Framing {
    /// The whole head with its hair, and the collar.
    pub const HEAD: Self = Self { height: 2.05, width: 1.6, eye_line: 0.44 };

    /// The head and the shoulders, down to the chest.
    pub const BUST: Self = Self { height: 2.6, width: 2.05, eye_line: 0.375 };
}

impl Analysis {
    /// The faces that a frame holds: all but the bystanders'.
    pub fn sitters(&self) -> impl Iterator<Item = &Face> {
        let tallest = self.faces.iter().map(|face| face.height).fold(0.0, f32::max);
        self.faces
            .iter()
            .filter(move |face| face.height > 0.0 && face.height >= BYSTANDER * tallest)
    }

    /// The part of the photo that frames its faces on a page of this aspect ratio, in fractions of the
    /// photo; or `None`, if it has no face.
    ///
    /// With no aspect ratio, the page is as narrow as the framing allows. A group is framed together.
    ///
    /// The window may reach past the photo, but not past a side that cuts through the subject above the lowest chin.
    /// It closes in until such a cut lies outside it.
    pub fn window(&self, framing: Framing, aspect_ratio: Option<f32>) -> Option<Rect> {
        let heads = Heads::of(self)?;
        let corner = Point::new(-0.5 * framing.width, -framing.eye_line * framing.height);
        let needed =
            heads.around(Rect::new(corner, corner + Point::new(framing.width, framing.height)));
        let least = needed.size();
        let size = aspect_ratio.map_or(least, |ratio| {
            Point::new(least.x.max(least.y * ratio), least.y.max(least.x / ratio))
        });
        let share_before_eyes = Point::new(0.5, framing.eye_line);
        let eyes = needed.min + scaled(least, share_before_eyes);
        let corner = eyes - scaled(size, share_before_eyes);
        Some(heads.closed_in(Rect::new(corner, corner + size), eyes))
    }

    /// The part of the photo that holds a circle round the nose, on a page of this aspect ratio; or `None`, unless it
    /// has just one sitter. The circle is the largest within the photo, but its radius is held between `least` and
    /// `most` heights of the face. It then closes in as a [`window`](Self::window) does.
    pub fn window_round_nose(&self, [least, most]: [f32; 2], aspect_ratio: f32) -> Option<Rect> {
        let heads = Heads::of(self)?;
        let [face] = &heads.faces[..] else { return None };
        let nose = face.mesh.as_ref().map_or(face.centre(), |mesh| mesh.landmarks[Mesh::NOSE].at);
        let beyond = heads.photo.max - nose;
        let room = nose.x.min(nose.y).min(beyond.x).min(beyond.y);
        let radius = room.min(most * face.height).max(least * face.height);
        let half = Point::new(aspect_ratio.max(1.0), 1.0 / aspect_ratio.min(1.0)) * radius;
        Some(heads.closed_in(Rect::new(nose - half, nose + half), nose))
    }
}

/// The sitters of a photo. Places are in fractions of its width, both ways.
struct Heads<'a> {
    analysis: &'a Analysis,
    photo: Rect,
    /// There is at least one.
    faces: Vec<Face>,
}

impl<'a> Heads<'a> {
    fn of(analysis: &'a Analysis) -> Option<Self> {
        let size = Point::new(1.0, 1.0 / analysis.aspect_ratio());
        let faces: Vec<_> =
            analysis.sitters().map(|face| face.mapped(Affine::stretch(size))).collect();
        (!faces.is_empty()).then_some(Self { analysis, photo: Rect::of_size(size), faces })
    }

    /// The box round one `part` of every head. The part is in heights of the face, from the middle of the head at the
    /// level of the eyes.
    fn around(&self, part: Rect) -> Rect {
        Rect::around(self.faces.iter().flat_map(|face| {
            let origin = Point::new(face.head.x, face.eyes.y);
            [part.min, part.max].map(|corner| origin + corner * face.height)
        }))
    }

    /// A window, shrunk toward `anchor` and then moved so that it keeps within its limits. The result is in fractions
    /// of the photo's width and height.
    fn closed_in(&self, window: Rect, anchor: Point) -> Rect {
        let limits = self.limits(window);
        let kept = self.around(WHOLE_HEAD).intersection(limits).intersection(window);
        let least_ratio = |part: Point, whole: Point| (part.x / whole.x).min(part.y / whole.y);
        let clears_cuts = least_ratio(anchor - limits.min, anchor - window.min)
            .min(least_ratio(limits.max - anchor, window.max - anchor));
        let keeps_heads = (kept.size().x / window.size().x).max(kept.size().y / window.size().y);
        let fits_limits = least_ratio(limits.size(), window.size());
        let scale = clears_cuts.max(keeps_heads).min(fits_limits).min(1.0);

        let size = window.size() * scale;
        let corner = anchor.lerp(window.min, scale);
        let start = |along: fn(Point) -> f32| {
            // If the window is shorter than the heads, it lies anywhere within them.
            let [first, second] = [along(kept.min), along(kept.max) - along(size)];
            let holding = along(corner).max(first.min(second)).min(first.max(second));
            holding.min(along(limits.max) - along(size)).max(along(limits.min))
        };
        let mut min = Point::new(start(|at| at.x), start(|at| at.y));
        let is_strip = self.faces.len() > 1 && size.y > STRIP * self.photo.max.y;
        // A strip goes in the middle, unless its top would then show a head that is cut.
        if is_strip && self.around(WHOLE_HEAD).min.y >= self.photo.min.y {
            min.y = 0.5 * (self.photo.max.y - size.y);
        }
        let to_fractions = Point::new(1.0, self.analysis.aspect_ratio());
        Rect::new(scaled(min, to_fractions), scaled(min + size, to_fractions))
    }

    /// The sides of the photo that a window must not pass. A side that it may pass is put at infinity.
    fn limits(&self, window: Rect) -> Rect {
        let photo = self.photo;
        let heads = self.around(BARE_HEAD);
        let chin = self.faces.iter().map(|face| face.chin.y).fold(f32::MIN, f32::max);
        let upper = Rect::new(window.min, Point::new(window.max.x, chin)).intersection(photo);
        let [top_left, top_right, bottom_right, bottom_left] = upper.corners();
        let sliver = window.size() * SLIVER;
        let [passed_before, passed_after] = [photo.min - window.min, window.max - photo.max];

        let is_left_limit = heads.min.x < photo.min.x
            || passed_before.x < sliver.x
            || self.is_cut(top_left, bottom_left);
        let is_right_limit = heads.max.x > photo.max.x
            || passed_after.x < sliver.x
            || self.is_cut(top_right, bottom_right);
        let is_top_limit = heads.min.y < photo.min.y
            || passed_before.y < sliver.y
            || self.is_cut(top_left, top_right);
        let is_bottom_limit = heads.max.y > photo.max.y || passed_after.y < sliver.y;
        let before = |is_limit: bool, side: f32| if is_limit { side } else { f32::NEG_INFINITY };
        let after = |is_limit: bool, side: f32| if is_limit { side } else { f32::INFINITY };
        Rect::new(
            [before(is_left_limit, photo.min.x), before(is_top_limit, photo.min.y)],
            [after(is_right_limit, photo.max.x), after(is_bottom_limit, photo.max.y)],
        )
    }

    /// Whether the subject reaches a stretch of the photo's edge. Without a sure matte, the answer is yes.
    fn is_cut(&self, from: Point, to: Point) -> bool {
        const SAMPLES: u16 = 128;
        let Some(subject) = self.analysis.subject.as_ref().filter(|subject| subject.is_sure) else {
            return true;
        };
        let matte = subject.matte.pixels();
        let [width, height] = matte.size().map(|side| side as f32);
        let to_pixels = Point::new(width, height / self.photo.max.y);
        let is_subject = |sample: &u16| {
            let along = (f32::from(*sample) + 0.5) / f32::from(SAMPLES);
            let pixel = scaled(from.lerp(to, along), to_pixels);
            matte.rgba(pixel.x as usize, pixel.y as usize)[0] > u8::MAX / 2
        };
        let share = (0..SAMPLES).filter(is_subject).count() as f32 / f32::from(SAMPLES);
        share * (to - from).length() > SHORTEST_CUT * self.faces[0].height
    }
}

/// A point with each coordinate multiplied by its own factor.
fn scaled(point: Point, factors: Point) -> Point {
    Point::new(point.x * factors.x, point.y * factors.y)
}

//! The pitches that suit a face, a page and a medium.

use engrave_core::easing::ramp;
use engrave_core::simd::Lanes;
use engrave_hatch::{Placement, Point};

use crate::Request;

/// The pitches in the height of the largest face.
const LINES_IN_FACE: f32 = 92.0;

/// The fewest and the most pitches along the page's longer side, whatever the face.
const LINES_ON_PAGE: [f32; 2] = [235.0, 320.0];

/// The same, with no face.
const LINES_WITH_NO_FACE: f32 = 310.0;

/// The finest hatching at any resolution, in CSS pixels. The eye would see finer lines as grey.
const FINEST_ON_SCREEN: f32 = 1.5;

/// The pitch on skin, as a share of the usual one.
const SKIN: f32 = 0.8;

/// The same on a small face.
const SMALL_SKIN: f32 = 0.6;
/// The pitch in long hair, likewise.
const LOCKS: f32 = 0.72;
/// The pitch in eyes, brows, lips and short hair, likewise.
const FEATURES: f32 = 0.5;

/// Features are small, so their lines may be this share of the finest pitch.
const FEATURES_OF_FINEST: f32 = 0.6;

/// In units of the page.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Pitches {
    /// The one that the option gives, and that every other length follows.
    pub(crate) usual: f32,
    /// On clothes, fur and things.
    pub(crate) stuff: f32,
    pub(crate) skin: f32,
    /// In long hair, and in short.
    pub(crate) locks: f32,
    pub(crate) stubble: f32,
    pub(crate) features: f32,
}

impl Pitches {
    /// The same, with every set of lines so many times as far apart.
    pub(crate) fn widened(self, factor: f32) -> Self {
        let [stuff, skin, locks, stubble, features] =
            [self.stuff, self.skin, self.locks, self.stubble, self.features]
                .map(|pitch| pitch * factor);
        Self { stuff, skin, locks, stubble, features, ..self }
    }

    pub(crate) fn new(request: &Request<'_>, size: Point, placement: &Placement) -> Self {
        let longer = Lanes::max(size.x, size.y);
        let finest_seen = if request.is_viewed_closely { 0.0 } else { FINEST_ON_SCREEN };
        let finest = Lanes::max(request.finest_pitch, finest_seen);
        let face = request.analysis.and_then(|analysis| analysis.faces.first());
        let on_face = face.map(|face| face.height * placement.to_page(size).x.x / LINES_IN_FACE);
        let suited = on_face.map_or(longer / LINES_WITH_NO_FACE, |pitch| {
            pitch.clamped(longer / LINES_ON_PAGE[1], longer / LINES_ON_PAGE[0])
        });
        let usual = request.options.pitch.unwrap_or(Lanes::max(suited, finest / SKIN));
        // A small figure has small features and folds, and so finer lines.
        let smallness = on_face.map_or(1.0, |pitch| ramp(0.9 * suited, 0.45 * suited, pitch));
        Self {
            usual,
            stuff: finest.clamped(usual.lerp(SKIN * usual, smallness), usual),
            skin: finest.clamped(
                usual * SKIN.lerp(SMALL_SKIN, smallness * f32::from(face.is_some())),
                usual,
            ),
            locks: finest.clamped(usual * LOCKS.lerp(SMALL_SKIN, smallness), usual),
            stubble: finest.clamped(FEATURES * usual, usual),
            features: (FEATURES_OF_FINEST * finest).clamped(FEATURES * usual, usual),
        }
    }
}

//! What of the page is subject, clothing, background or nothing.

use core::ops::Range;

use engrave_core::easing::ramp;
use engrave_core::{Channel, Pixels, Plane, combine};

use crate::family_grids::FamilyGrids;
use crate::photo::ALPHA_NOISE;
use crate::placement::intersection;
use crate::source::Source;

/// The values of a guide over which the subject begins. Enlarging a small guide smears its
/// edge, and this makes it crisp again.
const GUIDE_EDGE: Range<f32> = 0.25..0.75;

/// Planes on the fine grid, from 0 to 1. Each is `None` where it would be the same all over.
#[derive(Debug)]
pub(super) struct Masks {
    /// The photo's own opacity, just as it was resampled.
    pub(super) alpha: Option<Plane>,
    /// The subject and its clothing, if a guide marks them.
    pub(super) guided: Option<Plane>,
    pub(super) clothing: Option<Plane>,
    /// The subject, if a guide only guesses at it.
    guessed: Option<Plane>,
    /// How much of the subject is left where the photo ends, or fades out before that.
    pub(super) unfaded: Option<Plane>,
    /// How much of the background is the photo's own, and not an even ruling.
    pub(super) own_ground: Option<Plane>,
    /// How much of the page lies within the photo's margins, its oval and its ragged edge.
    pub(super) framed: Option<Plane>,
    /// How much of the photo is there at all: within its margins and its oval, opaque and unfaded.
    pub(super) shown: Option<Plane>,
}

impl Masks {
    pub(super) fn new(grids: &FamilyGrids, source: &Source<'_>) -> Self {
        let Source { photo, options, .. } = source;
        let read = |pixels: Pixels<'_>, channel| grids.place(&pixels.channel(channel), grids.fine);
        let steepen = |mut plane: Plane, edge: Range<f32>| {
            combine!(grids.level, plane.values_mut(), [], |value| ramp(
                edge.start, edge.end, value
            ));
            plane
        };
        let alpha = source.has_transparency.then(|| read(photo.pixels, Channel::Alpha));
        let noise = f32::from(ALPHA_NOISE) / 255.0;
        let opaque = alpha.clone().map(|alpha| steepen(alpha, noise..1.0 - noise));
        let marked = source.matte().map(|matte| steepen(read(matte, Channel::Red), GUIDE_EDGE));
        let (guided, guessed) =
            if source.is_matte_unsure { (None, marked) } else { (marked, None) };
        let clothing =
            source.clothing_guide().map(|guide| steepen(read(guide, Channel::Blue), GUIDE_EDGE));

        let framed = grids.placement.picture_mask(grids.level, grids.fine, options.vignette);
        let ragged = source.ragged_edge(guided.as_ref().or(guessed.as_ref()).or(opaque.as_ref()));
        let framed = intersection(framed, ragged.map(|mask| grids.regrid(&mask, grids.fine)));
        let in_frame = source.frame_mask().map(|mask| grids.regrid(&mask, grids.fine));
        let own_ground = intersection(grids.placement.ground_mask(grids.fine), in_frame.clone());
        let unfaded = intersection(grids.placement.photo_mask(grids.fine), in_frame);
        let shown = intersection(intersection(opaque, unfaded.clone()), framed.clone());
        Self { alpha, guided, clothing, guessed, unfaded, own_ground, framed, shown }
    }

    /// The subject, if a guide or alpha marks one.
    pub(super) fn subject(&self) -> Option<&Plane> {
        self.guided.as_ref().or(self.alpha.as_ref())
    }

    /// As much of the subject as shows, unless that is the whole page.
    pub(super) fn silhouette(&self) -> Option<Plane> {
        let subject = self.guided.as_ref().or(self.guessed.as_ref());
        intersection(subject.cloned(), self.shown.clone())
    }
}

//! What of the page is subject, clothing, background or nothing.

use core::ops::Range;

use engrave_core::easing::ramp;
use engrave_core::simd::Lanes;
use engrave_core::{Channel, Pixels, Plane, combine};

use super::frame::Frame;
use super::photo::ALPHA_NOISE;
use super::{Photo, PortraitOptions};

/// A guide whose channels differ by no more than this is a plain matte, noise and all.
const GREY_NOISE: u8 = 40;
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
    /// How much of the page lies within the photo's margins and its oval.
    pub(super) framed: Option<Plane>,
    /// How much of the photo is there at all: within its margins and its oval, and opaque.
    pub(super) shown: Option<Plane>,
}

impl Masks {
    pub(super) fn new(frame: &Frame, photo: &Photo<'_>, options: &PortraitOptions) -> Self {
        let read = |pixels: Pixels<'_>, channel| frame.place(&pixels.channel(channel), frame.fine);
        let steepen = |mut plane: Plane, edge: Range<f32>| {
            combine!(frame.level, plane.values_mut(), [], |value| ramp(
                edge.start, edge.end, value
            ));
            plane
        };
        let alpha = photo.is_cut_out().then(|| read(photo.pixels, Channel::Alpha));
        let noise = f32::from(ALPHA_NOISE) / 255.0;
        let opaque = alpha.clone().map(|alpha| steepen(alpha, noise..1.0 - noise));
        let guided = photo.guide.map(|guide| steepen(read(guide, Channel::Red), GUIDE_EDGE));
        let clothing = photo
            .guide
            .filter(|guide| !guide.is_grey(GREY_NOISE))
            .map(|guide| steepen(read(guide, Channel::Blue), GUIDE_EDGE));

        let framed = (frame.has_margins() || options.vignette > 0.0).then(|| {
            let mut framed = Plane::from_fn(frame.fine[0], frame.fine[1], |_, _| 1.0);
            frame.clear_margins(&mut framed);
            if options.vignette > 0.0 {
                vignette(frame, options.vignette, &mut framed);
            }
            framed
        });
        let shown = intersection(frame, opaque, framed.clone());
        Self { alpha, guided, clothing, framed, shown }
    }

    /// The subject, if a guide or alpha marks one.
    pub(super) fn subject(&self) -> Option<&Plane> {
        self.guided.as_ref().or(self.alpha.as_ref())
    }

    /// As much of the subject as shows, unless that is the whole page.
    pub(super) fn silhouette(&self, frame: &Frame) -> Option<Plane> {
        intersection(frame, self.guided.clone(), self.shown.clone())
    }
}

/// The product of two masks, where `None` stands for the whole page.
pub(super) fn intersection(frame: &Frame, a: Option<Plane>, b: Option<Plane>) -> Option<Plane> {
    match (a, b) {
        (Some(mut a), Some(b)) => {
            combine!(frame.level, a.values_mut(), [b.values()], |a, b| a * b);
            Some(a)
        }
        (a, b) => a.or(b),
    }
}

/// Fades a plane to nothing at the oval that touches the photo's four sides.
fn vignette(frame: &Frame, softness: f32, plane: &mut Plane) {
    let (min, size) = (frame.placed.min, frame.placed.size());
    let squared = |i: usize, cells: usize, start: f32, size: f32| {
        let from_middle = 2.0 * ((i as f32 + 0.5) / cells as f32 - start) / size - 1.0;
        from_middle * from_middle
    };
    let [width, height] = frame.fine;
    let across = Plane::from_fn(width, 1, |x, _| squared(x, width, min.x, size.x));
    let solid = 1.0 - softness.max(1e-3);
    for y in 0..height {
        let down = squared(y, height, min.y, size.y);
        combine!(frame.level, plane.row_mut(y), [across.values()], |value, across| {
            {
                // Lines keep most of their weight, and then run out quickly to points.
                let out = ramp(solid, 1.0, (across + down).sqrt());
                value * (out.all(1.0) - out * out)
            }
        });
    }
}

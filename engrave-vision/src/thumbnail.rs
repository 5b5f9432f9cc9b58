//! A small copy of a photo, on which its matte and its regions are found.

use engrave_analysis::{Affine, Face, Patch, Pixels, Plane, Point};
use engrave_core::{DomainTransform, parallel};

/// A change of colour from one pixel to the next that is only grain.
const NOISE: f32 = 0.008;

/// How much more a difference of colour counts than one of luminance, which shading changes too.
const COLOUR_WEIGHT: f32 = 2.0;

/// A photo at a small size. Faces are placed in its pixels.
pub(crate) struct Thumbnail {
    /// The luminance, and two differences of colour.
    pub(crate) channels: [Plane; 3],
    edges: DomainTransform,
}

impl Thumbnail {
    /// The photo with this many pixels along its longer side.
    pub(crate) fn new(photo: Pixels<'_>, side: usize) -> Self {
        let [luminance, blue, red] =
            Patch::whole(photo, fitted(photo.size(), side)).read_opponents(photo);
        Self::of([
            luminance,
            blue.map(|value| COLOUR_WEIGHT * value),
            red.map(|value| COLOUR_WEIGHT * value),
        ])
    }

    fn of(channels: [Plane; 3]) -> Self {
        Self { edges: DomainTransform::new(&channels.each_ref(), NOISE), channels }
    }

    /// The same photo with this many pixels along its longer side.
    pub(crate) fn resized(&self, side: usize) -> Self {
        Self::of(three_planes(|channel| self.channels[channel].resized(fitted(self.size(), side))))
    }

    /// The mean colour round each pixel, of the pixels that `weights` marks.
    pub(crate) fn blurred_within(&self, sigma: f32, weights: &Plane) -> [Plane; 3] {
        three_planes(|channel| self.channels[channel].blurred_within(sigma, weights, 0.0))
    }

    /// A plane, smoothed over `sigma` pixels but not across a change of colour of `range`.
    pub(crate) fn smoothed(&self, plane: &Plane, sigma: f32, range: f32) -> Plane {
        let mut smooth = plane.clone();
        self.edges.apply(sigma, range, &mut smooth);
        smooth
    }

    /// Converts faces from fractions of the photo to this thumbnail's pixels.
    pub(crate) fn placed(&self, faces: &[Face]) -> Vec<Face> {
        let stretch = Affine::stretch(self.size().map(|side| side as f32));
        faces.iter().map(|face| face.mapped(stretch)).collect()
    }

    pub(crate) fn size(&self) -> [usize; 2] {
        self.channels[0].size()
    }

    /// The colour of a pixel, by its number.
    #[inline]
    pub(crate) fn colour(&self, index: usize) -> [f32; 3] {
        values_at(&self.channels, index)
    }

    /// A plane of its size, from the number and the centre of each pixel.
    pub(crate) fn plane(&self, mut value: impl FnMut(usize, Point) -> f32) -> Plane {
        let [width, height] = self.size();
        Plane::from_fn(width, height, |x, y| {
            value(y * width + x, Point::new(x as f32 + 0.5, y as f32 + 0.5))
        })
    }
}

/// Makes planes 0, 1 and 2 side by side.
pub(crate) fn three_planes(make: impl Fn(usize) -> Plane + Sync) -> [Plane; 3] {
    let (first, (second, third)) =
        parallel::join(|| make(0), || parallel::join(|| make(1), || make(2)));
    [first, second, third]
}

/// The value of each plane at a pixel, by the pixel's number.
#[inline]
pub(crate) fn values_at(planes: &[Plane; 3], index: usize) -> [f32; 3] {
    planes.each_ref().map(|plane| plane.values()[index])
}

/// The size of this shape whose longer side is `side`.
pub(crate) fn fitted(size: [usize; 2], side: usize) -> [usize; 2] {
    let scale = side as f64 / size[0].max(size[1]) as f64;
    size.map(|own| ((own as f64 * scale).round() as usize).max(1))
}

/// The distance between two colours.
#[inline]
pub(crate) fn distance(a: [f32; 3], b: [f32; 3]) -> f32 {
    (0..3).map(|channel| (a[channel] - b[channel]).powi(2)).sum::<f32>().sqrt()
}

/// The mean of a plane.
pub(crate) fn mean(plane: &Plane) -> f32 {
    (plane.values().iter().copied().map(f64::from).sum::<f64>() / plane.values().len() as f64)
        as f32
}

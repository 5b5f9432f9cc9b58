//! Reading a part of a photo at a size of one's own.

use alloc::vec::Vec;

use engrave_core::{Pixels, Plane};
use engrave_ribbon::{Affine, Point};

/// What transparency is read as: middle grey, of 255.
const BACKING: u32 = 128;

/// The most samples across one pixel of a patch.
const MOST_TAPS: u32 = 4;

/// A grid that is laid on a photo, at any angle. Reading it costs the same for a photo of any size.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Patch {
    /// From the grid's pixels to the photo's.
    pub to_photo: Affine,
    /// The grid's width and height.
    pub size: [usize; 2],
}

impl Patch {
    /// A grid of this size over the whole of a photo.
    pub fn whole(photo: Pixels<'_>, size: [usize; 2]) -> Self {
        let ratios = [0, 1].map(|axis| photo.size()[axis] as f32 / size[axis] as f32);
        Self { to_photo: Affine::stretch(ratios), size }
    }

    /// The red, green and blue of each pixel, from 0 to 1. Past the photo, its edge repeats.
    pub fn read(&self, photo: Pixels<'_>) -> [Plane; 3] {
        let Self { to_photo, size: [width, height] } = *self;
        // Even an enlargement takes four samples, a pixel of the photo apart, which rounds its steps off.
        let taps = (to_photo.mean_scale() as u32).clamp(2, MOST_TAPS);
        let spread = |step: Point| step * (step.length().max(2.0) / (step.length() * taps as f32));
        let (across, down) = (spread(to_photo.x), spread(to_photo.y));
        let first = (across + down) * (0.5 - 0.5 * taps as f32);
        let offset = |tap: u32| (across * (tap % taps) as f32, down * (tap / taps) as f32);
        let offsets: Vec<_> = (0..taps * taps).map(offset).collect();
        let mut planes = [(); 3].map(|()| Plane::new(width, height));
        for index in 0..width * height {
            let centre = Point::new((index % width) as f32 + 0.5, (index / width) as f32 + 0.5);
            let corner = to_photo.apply(centre) + first;
            let mut sums = [0; 3];
            for &(aside, below) in &offsets {
                let at = corner + aside + below;
                let [red, green, blue, alpha] =
                    photo.rgba(at.x as u32 as usize, at.y as u32 as usize).map(u32::from);
                for (sum, channel) in sums.iter_mut().zip([red, green, blue]) {
                    *sum += channel * alpha + BACKING * (255 - alpha);
                }
            }
            for (plane, sum) in planes.iter_mut().zip(sums) {
                plane.values_mut()[index] = sum as f32 / (255 * 255 * taps * taps) as f32;
            }
        }
        planes
    }

    /// The YCbCr of each pixel: its luminance from 0 to 1, and its blue and red differences from −0.5 to 0.5.
    pub fn read_opponents(&self, photo: Pixels<'_>) -> [Plane; 3] {
        let [red, green, blue] = self.read(photo);
        let luminance = red
            .zip(&green, |red, green| 0.299 * red + 0.587 * green)
            .zip(&blue, |sum, blue| sum + 0.114 * blue);
        let [blue, red] = [(blue, 0.564), (red, 0.713)]
            .map(|(plane, gain)| plane.zip(&luminance, |own, grey| (own - grey) * gain));
        [luminance, blue, red]
    }
}

//! The box blur.

use std::hint::black_box;

use engrave_core::{BoxBlur, Random, ViewMut};
use libblur::{
    AnisotropicRadius, BlurImage, BlurImageMut, CLTParameters, FastBlurChannels::Plane,
    ThreadingPolicy::Single,
};

use crate::{Job, Race};

const SIDE: usize = 2048;

/// A job with a picture of noise, and a second buffer of its size.
fn job(
    name: impl Into<String>,
    side: usize,
    mut work: impl FnMut(&mut [f32], &mut [f32]) + 'static,
) -> Job {
    let mut random = Random::new(1);
    let mut image: Vec<f32> = (0..side * side).map(|_| random.unit()).collect();
    let mut other = image.clone();
    Job::new(name, move || {
        work(black_box(&mut image), black_box(&mut other));
        0
    })
}

fn ours(name: impl Into<String>, side: usize, radius: usize) -> Job {
    job(name, side, move |image, _| {
        BoxBlur::new(radius).apply(ViewMut::new(image, side, side).unwrap());
    })
}

/// Three boxes of radius r have a variance of r(r + 1), and a stack blur one of r(r + 2) / 6.
pub(crate) fn peers(sigma: u8) -> Race {
    let side = SIDE as u32;
    let stack = (6.0 * f32::from(sigma).powi(2) + 1.0).sqrt() as u32 - 1;
    let jobs = vec![
        ours("Engrave", SIDE, sigma.into()),
        job("libblur, three boxes", SIDE, move |image, other| {
            let from = BlurImage::borrow(image, side, side, Plane);
            let mut to = BlurImageMut::borrow(other, side, side, Plane);
            let size = CLTParameters::new(sigma.into());
            libblur::gaussian_box_blur_f32(&from, &mut to, size, Single).unwrap();
        }),
        job("libblur, stack blur", SIDE, move |image, _| {
            let mut image = BlurImageMut::borrow(image, side, side, Plane);
            libblur::stack_blur_f32(&mut image, AnisotropicRadius::new(stack), Single).unwrap();
        }),
        job("A copy", SIDE, |image, other| other.copy_from_slice(image)),
    ];
    Race { title: format!("Three-pass box blur, 2048² f32, one thread, sigma {sigma}"), jobs }
}

pub(crate) fn radii() -> Race {
    let jobs = [2, 20, 200, 2000].map(|radius| ours(format!("Radius {radius}"), SIDE, radius));
    Race { title: "The blur at other radii".into(), jobs: jobs.into() }
}

pub(crate) fn sizes() -> Race {
    let jobs = vec![ours("2048²", SIDE, 16), ours("Ten times the pixels", 6476, 16)];
    Race { title: "The blur at another size".into(), jobs }
}

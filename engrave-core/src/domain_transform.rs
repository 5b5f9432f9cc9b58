//! Smoothing that stops at edges.

use core::f32::consts::SQRT_2;

use crate::Plane;

/// The standard deviation of each pass, as a share of the whole. Their squares add up to 1, and each
/// hides the streaks of the one before.
const PASSES: [f32; 2] = [0.894, 0.447];

/// A blur that does not cross the edges of a guide: the recursive filter of Gastal and Oliveira's domain
/// transform. The cost is linear in the pixels, whatever the reach.
///
/// ```
/// use engrave_core::{DomainTransform, Plane};
///
/// let step = Plane::from_fn(40, 1, |x, _| f32::from(x >= 20));
/// let mut noisy = Plane::from_fn(40, 1, |x, _| step.at(x, 0) + 0.2 * (x % 2) as f32);
/// DomainTransform::new(&[&step], 0.0).apply(8.0, 0.05, &mut noisy);
/// assert!((noisy.at(12, 0) - 0.1).abs() < 0.04 && noisy.at(19, 0) < 0.2 && noisy.at(20, 0) > 0.9);
/// ```
#[derive(Clone, Debug)]
pub struct DomainTransform {
    /// How much the guide changes from the pixel to the left of each, and from the one above it.
    steps: [Plane; 2],
}

impl DomainTransform {
    /// Measures the edges of a guide, whose channels have one size. Steps up to `noise` do not count.
    pub fn new(channels: &[&Plane], noise: f32) -> Self {
        let (width, height) =
            channels.first().map_or((1, 1), |first| (first.width(), first.height()));
        let steps = [1, width].map(|stride| {
            let mut steps = Plane::new(width, height);
            for values in channels.iter().map(|channel| channel.values()) {
                let later = steps.values_mut().iter_mut().zip(values).skip(stride);
                later.zip(values).for_each(|((step, here), before)| *step += (here - before).abs());
            }
            steps.map(|step| if step > noise { step - noise } else { 0.0 })
        });
        Self { steps }
    }

    /// Smooths a plane of the guide's size. It reaches about `sigma` pixels, or until the guide has changed
    /// by about `range`.
    pub fn apply(&self, sigma: f32, range: f32, plane: &mut Plane) {
        for share in PASSES {
            let base = SQRT_2 / (share * sigma);
            let gain = SQRT_2 / (share * range);
            // The start of the series for e to the minus x.
            let [across, down] = self.steps.each_ref().map(|steps| {
                steps.map(|step| {
                    let x = base + step * gain;
                    1.0 / (1.0 + x * (1.0 + 0.5 * x))
                })
            });
            for y in 0..plane.height() {
                along_row(plane.row_mut(y), across.row(y));
            }
            let (width, height) = (plane.width(), plane.height());
            for (y, is_downward) in
                (1..height).map(|y| (y, true)).chain((1..height).rev().map(|y| (y, false)))
            {
                let (above, below) = plane.values_mut()[(y - 1) * width..].split_at_mut(width);
                let (to, from) = if is_downward { (below, above) } else { (above, below) };
                for ((value, last), weight) in to.iter_mut().zip(from).zip(down.row(y)) {
                    *value += (*last - *value) * weight;
                }
            }
        }
    }
}

/// Filters a row to the right, and then back.
fn along_row(row: &mut [f32], weights: &[f32]) {
    let mut last = row[0];
    for (value, weight) in row.iter_mut().zip(weights) {
        last = *value * (1.0 - weight) + last * weight;
        *value = last;
    }
    for (value, weight) in row.iter_mut().zip(&weights[1..]).rev() {
        last = *value * (1.0 - weight) + last * weight;
        *value = last;
    }
}

//! From pixels to the ink of each cell.

use core::ops::Range;

use engrave_core::easing::{ramp, smoothstep};
use engrave_core::simd::{self, Lanes};
use engrave_core::{
    BoxBlur, Channel, Filter, Histogram, Levels, Pixels, Plane, Resample, Rows, Window, sobel_at,
};

use crate::{FaceOval, Grid};

/// Cells to each side that a cell's lightness is set against, across and down: about an eye.
const SURROUNDINGS: [usize; 2] = [4, 3];
/// How much of its difference from its surroundings a cell gains. More rings dark shapes with a halo.
const CONTRAST: f32 = 0.25;
/// How much a face's cell is judged by its darkest sample rather than its mean. Lashes and the line
/// of the mouth are thinner than a cell, and a mean loses them.
const DARKEST: f32 = 0.85;
/// How much a face's cell is judged by its darkest sample in light ink, where more turns eyes into sockets.
const LIGHT_INK_DARKEST: f32 = 0.45;
/// How much of the light round a cell is taken out before it is ranked, so that an eye on the lit
/// side counts for more than a cheek in the shade.
const FLATTENING: f32 = 0.7;
/// The least ink on a cut-out, away from its face: a jacket of the paper's tone is still there.
const LEAST_INK: f32 = 0.1;
/// The least ink on the rim of a cut-out, which draws a pale cheek against pale paper.
const RIM_INK: f32 = 0.35;
/// How much of its difference from its four neighbours a cell gains, to undo the filter's blur.
const SHARPNESS: f32 = 0.6;
/// Sobel strengths from texture, which counts for nothing, to an outline, which counts in full.
const TEXTURE_TO_OUTLINE: Range<f32> = 0.09..0.3;
/// The share of the way to full ink that an outline takes its cell.
const EDGE_WEIGHT: f32 = 0.3;
/// The face's ranks give way to plain tone between these multiples of its radius, with no seam.
const FEATHER: Range<f32> = 1.0..1.3;
/// Cells whose lightness spreads less than the first are flat, and ranking would only show their
/// noise. Over the second, they are ranked in full.
const FLAT_TO_PICTURE: Range<f32> = 0.03..0.08;
/// The bands of lightness that are spread by their use: a ramp has too few tones to waste any.
const BANDS: usize = 16;
/// The most that a band counts for, in even shares, so that a plain ground does not turn to noise.
const FULLEST_BAND: f32 = 2.5;
/// The cells that each band starts with, since a handful says little about a picture.
const BAND_START: f32 = 24.0;
/// How far toward an even use of the ramp a picture is taken.
const EVENING: f32 = 0.7;
/// How far ranks are bowed toward their squares.
const BOW: f32 = 0.6;
/// How far ranks are bowed toward their squares in light ink.
const LIGHT_INK_BOW: f32 = 1.0;
/// The steps in which lightness is ranked, from −1 to 1.
const RANKS: usize = 1024;

/// What the samples say of each cell, from 0 to 1.
pub(crate) struct Cells {
    pub(crate) subject: Plane,
    /// Of the subject alone, after automatic levels.
    lightness: Plane,
    edge: Plane,
    /// What the face is ranked by: the darkest of the green, in which lips stand out from skin.
    features: Plane,
    light_ink: bool,
}

impl Cells {
    pub(crate) fn sample(
        photo: Pixels<'_>,
        matte: Option<Pixels<'_>>,
        grid: &Grid,
        light_ink: bool,
    ) -> Self {
        let level = simd::detect();
        let Grid { columns, rows, window, .. } = *grid;
        let scale = |resample: Resample, source: &dyn Rows, times: usize| {
            let mut plane = Plane::new(columns * times, rows * times);
            resample.apply(source, plane.view_mut());
            plane
        };
        // A tent, where a plain mean of sixteen would fold fine stripes into coarse ones.
        let smooth = Resample::new(Filter::Smooth);
        let matte = matte.map(|matte| {
            let ratios = [0, 1].map(|axis| matte.size()[axis] as f32 / photo.size()[axis] as f32);
            let [origin, size] =
                [window.origin, window.size].map(|[x, y]| [x * ratios[0], y * ratios[1]]);
            let smooth = smooth.with_window(Window { origin, size });
            scale(smooth, &matte.channel(Channel::Luminance), Grid::SAMPLES)
        });
        let read = |channel| {
            let samples = scale(smooth.with_window(window), &photo.channel(channel), Grid::SAMPLES);
            let Some(matte) = &matte else { return samples };
            samples.zip(matte, |sample, share| sample * share)
        };
        let gather = |samples: &Plane| scale(smooth, &samples.view(), 1);
        let mut samples = read(Channel::Luminance);
        let mut alpha = read(Channel::Alpha);
        let mut lightness = gather(&samples);
        let subject = gather(&alpha);

        let mut histogram = Histogram::default();
        for (lightness, cover) in lightness.values_mut().iter_mut().zip(subject.values()) {
            *lightness /= cover.max(1e-3);
            if *cover > 0.5 {
                histogram.add(*lightness);
            }
        }
        let levels = Levels::automatic(&histogram);
        levels.apply_at(level, lightness.view_mut());

        let green = read(Channel::Green);
        let mut features = Plane::from_fn(columns, rows, |column, row| {
            let mut darkest = 1.0;
            for i in 0..Grid::SAMPLES * Grid::SAMPLES {
                let x = column * Grid::SAMPLES + i % Grid::SAMPLES;
                let y = row * Grid::SAMPLES + i / Grid::SAMPLES;
                if alpha.at(x, y) > 0.5 {
                    darkest = (green.at(x, y) / alpha.at(x, y)).min(darkest);
                }
            }
            darkest
        });
        levels.apply_at(level, features.view_mut());
        for (feature, mean) in features.values_mut().iter_mut().zip(lightness.values()) {
            *feature = mean.lerp(*feature, if light_ink { LIGHT_INK_DARKEST } else { DARKEST });
        }

        even_out(&mut lightness, &subject, EVENING * trust(&histogram));

        // Against the far end of the scale, so that a subject of the paper's own tone is outlined.
        let outside = if light_ink { levels.white } else { levels.black };
        let gain = 1.0 / (levels.white - levels.black);
        for (sample, alpha) in samples.values_mut().iter_mut().zip(alpha.values()) {
            *sample = (*sample + (1.0 - alpha) * outside) * gain;
        }
        sobel_at(level, samples.view(), alpha.view_mut());
        Self { subject, lightness, edge: gather(&alpha), features, light_ink }
    }

    /// The ink of each cell from 0 to 1. Outside the subject it means nothing.
    pub(crate) fn ink(&self, grid: &Grid, face: Option<FaceOval>) -> Plane {
        let each =
            |value: &dyn Fn(usize, usize) -> f32| Plane::from_fn(grid.columns, grid.rows, value);
        let blurred = |mut plane: Plane| {
            let [across, down] = SURROUNDINGS;
            BoxBlur::new(0).with_radii(across, down).with_passes(2).apply(plane.view_mut());
            plane
        };
        let around = |values: &Plane, weights: Plane| {
            let total = blurred(each(&|x, y| values.at(x, y) * weights.at(x, y)));
            let weights = blurred(weights);
            each(&|x, y| total.at(x, y) / weights.at(x, y).max(1e-4))
        };
        let Self { subject, lightness, edge, features, light_ink } = self;
        let surroundings = around(lightness, subject.clone());
        // Weighted by lightness, it is the light on the skin that is found, and not the hair.
        let light = around(features, each(&|x, y| subject.at(x, y) * lightness.at(x, y)));
        let order = each(&|x, y| features.at(x, y) - FLATTENING * light.at(x, y));
        let reach = each(&|x, y| face.map_or(f32::INFINITY, |face| face.reach(grid.centre(x, y))));
        let (ranks, ranked) = self.rank(&order, &reach);

        let is_cut_out = subject.values().iter().any(|cover| *cover <= 0.5);
        let least = if is_cut_out { LEAST_INK } else { 0.0 };
        let ink_for = |shade: f32| if *light_ink { 1.0 - shade } else { shade };
        each(&|x, y| {
            let own = lightness.at(x, y);
            let over = |x, y| (own - lightness.at(x, y)) * subject.at(x, y);
            let (left, above) = (x.saturating_sub(1), y.saturating_sub(1));
            let fine = 0.25 * (over(left, y) + over(x + 1, y) + over(x, above) + over(x, y + 1));
            let crisp = own + SHARPNESS * fine + CONTRAST * (own - surroundings.at(x, y));
            let outline = ramp(TEXTURE_TO_OUTLINE.start, TEXTURE_TO_OUTLINE.end, edge.at(x, y));
            let plain = ink_for(1.0 - crisp).clamped(least, 1.0).lerp(1.0, EDGE_WEIGHT * outline);
            // Most of a face is skin. Bowing the rank keeps that calm, and leaves the far end of
            // the ramp to the eyes, the brows and the mouth.
            let shade = 1.0 - ranks[step(order.at(x, y))];
            let in_face = smoothstep(FEATHER.end, FEATHER.start, reach.at(x, y)) * ranked;
            let is_rim = subject.at(left, y).min(subject.at(x + 1, y)) <= 0.5;
            let bow = if *light_ink { LIGHT_INK_BOW } else { BOW };
            let ink = plain.lerp(ink_for(shade.lerp(shade * shade, bow)), in_face);
            if is_rim { ink.max(RIM_INK) } else { ink }
        })
    }

    /// The share of the face's cells that come before each step of `order`, equals counting for
    /// half; and how far that can be trusted.
    fn rank(&self, order: &Plane, reach: &Plane) -> ([f32; RANKS], f32) {
        let mut ranks = [0.0; RANKS];
        let mut total = 0.0;
        let mut histogram = Histogram::default();
        for (i, reach) in reach.values().iter().enumerate() {
            if *reach <= 1.0 && self.subject.values()[i] > 0.5 {
                ranks[step(order.values()[i])] += 1.0;
                total += 1.0;
                histogram.add(self.lightness.values()[i]);
            }
        }
        let mut before = 0.0;
        for rank in &mut ranks {
            let count = *rank;
            *rank = (before + 0.5 * count) / total.max(1.0);
            before += count;
        }
        (ranks, trust(&histogram))
    }
}

/// From 0 for cells that are flat to 1 for cells that hold a picture.
fn trust(histogram: &Histogram) -> f32 {
    let spread = histogram.percentile(0.98) - histogram.percentile(0.02);
    smoothstep(FLAT_TO_PICTURE.start, FLAT_TO_PICTURE.end, spread)
}

/// Gives the tones that the subject has most of more of the range. Black and white stay put.
fn even_out(lightness: &mut Plane, subject: &Plane, amount: f32) {
    let band = |lightness: f32| ((lightness * BANDS as f32) as usize).min(BANDS - 1);
    let mut shares = [BAND_START; BANDS];
    let mut total = BAND_START * BANDS as f32;
    for (lightness, cover) in lightness.values().iter().zip(subject.values()) {
        shares[band(*lightness)] += cover;
        total += cover;
    }
    let mut spare = 1.0;
    for share in &mut shares {
        *share = (*share / total).min(FULLEST_BAND / BANDS as f32);
        spare -= *share;
    }
    let mut starts = [0.0; BANDS + 1];
    for (i, share) in shares.iter().enumerate() {
        starts[i + 1] = starts[i] + share + spare / BANDS as f32;
    }
    for value in lightness.values_mut() {
        let i = band(*value);
        let even = starts[i].lerp(starts[i + 1], *value * BANDS as f32 - i as f32);
        *value = value.lerp(even, amount);
    }
}

/// Which of the [`RANKS`] a lightness from −1 to 1 falls in.
fn step(lightness: f32) -> usize {
    (((lightness + 1.0) * (0.5 * RANKS as f32)) as usize).min(RANKS - 1)
}

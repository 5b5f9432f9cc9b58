//! A logo or a signature in pixels, as shapes with tones.
//!
//! Darkness runs from 0 for the paper to 1 for the darkest mark. A tint is a darkness that some flat area has.

use anyhow::anyhow;
use engrave_core::easing::smoothstep;
use engrave_core::{Channel, Histogram, Pixels, Plane};
use engrave_ribbon::{Point, Polygons, boolean, outlines, signed_area, simplify_polyline};

use super::artwork::LUMA;
use super::error::ReadError;

/// A picture is read with at most this many pixels along its longer side, and its outlines are found with at least `SMOOTH_SIDE`.
const LONGEST_SIDE: f32 = 1600.0;
const SMOOTH_SIDE: f32 = 1000.0;
/// How far an outline may stray when its corners are thinned out, in those pixels.
const TOLERANCE: f32 = 0.15;
/// A shape or a hole of under this many of the picture's own pixels is dust.
const DUST: f32 = 2.5;

/// A picture is a cut-out if this share of it is clear. It is one for dark paper if its mean lightness is over `ALL_LIGHT`.
const CLEAR: f32 = 0.002;
const ALL_LIGHT: f32 = 0.88;
/// A pale colour counts by this share of its darkest channel, so that yellow is not taken for paper.
const COLOUR_WEIGHT: f32 = 0.2;
/// The paper's light is this percentile of the border. Marks are lighter than a paper that has less light than `DARK_PAPER`.
const PAPER: f32 = 0.7;
const DARK_PAPER: f32 = 0.4;
/// A border whose light varies by more than this is photographed paper, whose shade is taken out over `SHADE_REACH` of the longer side.
const EVEN_PAPER: f32 = 0.02;
const SHADE_REACH: f32 = 0.03;
/// This percentile of the picture is its darkest mark, which must differ from the paper by `FAINTEST_MARK`.
const DARKEST: f32 = 0.998;
const FAINTEST_MARK: f32 = 0.08;

/// An area is flat if its darkness varies by less than this within `NEAR` pixels. Beside a mark it varies by `EDGE`.
const FLAT: f32 = 0.07;
const EDGE: f32 = 0.22;
const NEAR: usize = 2;
/// The darknesses of one tint are within this of it.
const SAME_TINT: f32 = 0.1;
/// A tint covers this share of all that is marked. There are no more than `MOST_TINTS`.
const LEAST_TINT: f32 = 0.02;
const MOST_TINTS: usize = 4;
/// A picture is a photo if over this share of what is marked is neither flat nor the edge of a flat area. It may have the second share
/// if `MOSTLY_PAPER` of it is bare.
const MOST_SHADING: [f32; 2] = [0.25, 0.48];
const MOSTLY_PAPER: f32 = 0.55;
/// A signature's strokes are under twice this share of the longer side wide. Where what lies round them has under `OFF_PAPER` of the paper's
/// light, that is a desk.
const STROKE: f32 = 0.015;
const OFF_PAPER: [f32; 2] = [0.45, 0.55];

/// What a picture in pixels is.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum ArtworkKind {
    /// Areas of flat colour, as in a logo.
    Flat,
    /// Thin strokes of one ink. All else is paper, however it is shaded.
    Signature,
    /// A photo, which is not traced.
    Photo,
}

engrave_core::keywords!(ArtworkKind, Flat = "flat", Signature = "signature", Photo = "photo");

/// Traces a logo or a signature as shapes that do not overlap, each with its tone, as [`read_artwork`](crate::read_artwork) reads an SVG. The
/// paper is what is clear, or else what the border has. It gives `None` for a photo. With no `kind`, that is any picture with much shading.
pub fn trace_artwork(
    pixels: Pixels<'_>,
    kind: Option<ArtworkKind>,
) -> Result<Option<Vec<(f32, Polygons)>>, ReadError> {
    if kind == Some(ArtworkKind::Photo) {
        return Ok(None);
    }
    let blank = || ReadError::new(anyhow!("the picture has nothing to engrave"));
    let is_signature = kind == Some(ArtworkKind::Signature);
    let darkness = darkness(pixels, is_signature).ok_or_else(blank)?;
    let relief = Relief::new(darkness.blurred(0.5));
    let tints = if is_signature { Vec::new() } else { relief.tints() };
    let is_mostly_paper =
        (relief.marked() as f32) < (1.0 - MOSTLY_PAPER) * darkness.values().len() as f32;
    if kind.is_none() && relief.shading(&tints) > MOST_SHADING[usize::from(is_mostly_paper)] {
        return Ok(None);
    }
    // What each mark stands on is the tint of any flat area beside it.
    let areas: Vec<Plane> =
        tints.iter().map(|&tint| extremes(&relief.flat_at(tint), 2 * NEAR + 1, f32::max)).collect();
    let darkest_beside = |tints: &[f32]| {
        tints.iter().zip(&areas).fold(darkness.map(|_| 0.0), |darkest, (tint, area)| {
            darkest.zip(area, |darkest, is_near| darkest.max(tint * is_near))
        })
    };
    let under = darkest_beside(&tints);
    // A thin stroke never reaches its ink's darkness, so each edge lies halfway to the darkest pixel near it.
    let halfway = extremes(&darkness, NEAR, f32::max)
        .zip(&under, |top, under| (0.5 * (top + under)).max(under + 0.7 * EDGE));
    let mut shapes = vec![(1.0, outlined(&darkness.zip(&halfway, |own, halfway| own - halfway)))];
    for (index, (&tint, area)) in tints.iter().zip(&areas).enumerate().rev() {
        let lighter = darkest_beside(&tints[..index]);
        let excess = darkness.zip(&lighter, |own, lighter| own - 0.5 * (tint + lighter));
        shapes
            .push((tint, outlined(&excess.zip(area, |excess, is_near| excess.min(is_near - 0.5)))));
    }
    let mut cover = Polygons::new();
    for (_, shape) in &mut shapes {
        let visible =
            boolean::difference(shape, &cover).map_err(|error| ReadError::new(error.into()))?;
        cover.append(shape);
        *shape = visible;
    }
    shapes.retain(|(_, shape)| !shape.is_empty());
    if shapes.is_empty() { Err(blank()) } else { Ok(Some(shapes)) }
}

/// The darkness of each pixel, unless there is no mark.
fn darkness(pixels: Pixels<'_>, is_signature: bool) -> Option<Plane> {
    let size = scaled(pixels.size(), |side| side.min(LONGEST_SIDE));
    let [red, green, blue, opacity] = [Channel::Red, Channel::Green, Channel::Blue, Channel::Alpha]
        .map(|channel| Plane::resampled(&pixels.channel(channel), size));
    let luminance = red
        .zip(&green, |red, green| LUMA[0] * red + LUMA[1] * green)
        .zip(&blue, |rest, blue| rest + LUMA[2] * blue);
    let least = red.zip(&green, f32::min).zip(&blue, f32::min);
    // Colours are read as they look over black.
    let light =
        luminance.zip(&least, |luminance, least| luminance + COLOUR_WEIGHT * (least - luminance));
    let whole = light.map(|_| 1.0);
    let solid = opacity.mean_within(&whole, 1.0);
    let depth = match solid < 1.0 - CLEAR {
        true if light.mean_within(&whole, 0.0) > ALL_LIGHT * solid => opacity,
        true => opacity.zip(&light, |opacity, light| opacity - light),
        false if is_signature => thin_strokes(&light),
        false => below_paper(light),
    };
    let darkest = percentile(depth.values().iter().copied(), DARKEST);
    (darkest > FAINTEST_MARK).then(|| depth.map(|depth| (depth / darkest).clamp(0.0, 1.0)))
}

/// How much of the paper's light each pixel of an opaque picture lacks.
fn below_paper(light: Plane) -> Plane {
    let border = |light: &Plane, share: f32| {
        let [width, height] = light.size();
        let sides = (0..height).flat_map(|y| [light.at(0, y), light.at(width - 1, y)]);
        percentile(
            sides.chain([0, height - 1].into_iter().flat_map(|y| light.row(y).iter().copied())),
            share,
        )
    };
    let light =
        if border(&light, PAPER) < DARK_PAPER { light.map(|light| 1.0 - light) } else { light };
    let level = border(&light, PAPER);
    let paper = if border(&light, 0.95) - border(&light, 0.5) > EVEN_PAPER {
        light.paper_under_marks(SHADE_REACH * light.width().max(light.height()) as f32, level)
    } else {
        light.map(|_| level)
    };
    light.zip(&paper, share_lacking)
}

/// How much of the light round it each pixel lacks, if that is in a thin stroke on the paper.
fn thin_strokes(light: &Plane) -> Plane {
    // The paper's light changes slowly, so it is found at a third of the size.
    let small = light.resized(scaled(light.size(), |side| side.min(LONGEST_SIDE / 3.0)));
    let reach = (STROKE * small.width().max(small.height()) as f32) as usize + 1;
    let closed = extremes(&extremes(&small, reach, f32::max), reach, f32::min);
    let level = percentile(closed.values().iter().copied(), PAPER);
    let on_paper = extremes(&closed, reach, f32::min)
        .map(|least| smoothstep(OFF_PAPER[0], OFF_PAPER[1], least / level));
    let [paper, on_paper] = [closed, on_paper].map(|plane| plane.resized(light.size()));
    light.zip(&paper, share_lacking).zip(&on_paper, |depth, weight| depth * weight)
}

/// The share of the paper's light that some light lacks.
fn share_lacking(light: f32, paper: f32) -> f32 {
    (paper - light) / (paper + 0.05)
}

fn percentile(values: impl Iterator<Item = f32>, share: f32) -> f32 {
    let mut histogram = Histogram::default();
    histogram.extend(values);
    histogram.percentile(share)
}

/// A size in the same shape, whose longer side a function gives from its own.
fn scaled(size: [usize; 2], longer: impl Fn(f32) -> f32) -> [usize; 2] {
    let own = size[0].max(size[1]) as f32;
    size.map(|side| ((side as f32 * longer(own) / own).round() as usize).max(1))
}

/// The least or the greatest value within so many pixels of each, across and down.
fn extremes(plane: &Plane, reach: usize, pick: fn(f32, f32) -> f32) -> Plane {
    let [width, height] = plane.size();
    let along = |plane: &Plane, [across, down]: [usize; 2]| {
        Plane::from_fn(width, height, |x, y| {
            let pair = |step: usize| {
                let before =
                    plane.at(x.saturating_sub(step * across), y.saturating_sub(step * down));
                pick(before, plane.at(x + step * across, y + step * down))
            };
            (1..=reach).map(pair).fold(plane.at(x, y), pick)
        })
    };
    along(&along(plane, [1, 0]), [0, 1])
}

/// The polygons round all that is over 0, in the plane's pixels.
fn outlined(excess: &Plane) -> Polygons {
    let smooth = excess
        .resized(scaled(excess.size(), |side| side.max(SMOOTH_SIDE)))
        .map(|excess| 0.5 + 0.5 * excess);
    let pixel = excess.width() as f32 / smooth.width() as f32;
    let thinned = |polygon: Vec<Point>| -> Vec<Point> {
        simplify_polyline(polygon, TOLERANCE).into_iter().map(|at| at * pixel).collect()
    };
    let polygons = outlines(smooth.values(), smooth.width(), 0.5).into_iter().map(thinned);
    polygons.filter(|polygon| signed_area(polygon).abs() > DUST).collect()
}

/// A darkness, and how it varies round each pixel.
struct Relief {
    darkness: Plane,
    /// The least darkness nearby, and how much greater the greatest is.
    lightest: Plane,
    range: Plane,
}

impl Relief {
    fn new(darkness: Plane) -> Self {
        let lightest = extremes(&darkness, NEAR, f32::min);
        let range = extremes(&darkness, NEAR, f32::max).zip(&lightest, |most, least| most - least);
        Self { darkness, lightest, range }
    }

    /// 1 where the picture is flat and has some tint, and 0 elsewhere.
    fn flat_at(&self, tint: f32) -> Plane {
        self.darkness.zip(&self.range, |own, range| {
            f32::from(range < FLAT && (own - tint).abs() < SAME_TINT)
        })
    }

    fn marked(&self) -> usize {
        self.darkness.values().iter().filter(|&&own| own > SAME_TINT).count()
    }

    /// The tints between the paper and the darkest mark, from the lightest.
    fn tints(&self) -> Vec<f32> {
        const STEPS: f32 = 50.0;
        let flat = self
            .darkness
            .values()
            .iter()
            .zip(self.range.values())
            .filter(|(_, range)| **range < FLAT);
        let mut counts = [0; STEPS as usize + 1];
        flat.for_each(|(own, _)| counts[(own * STEPS).round() as usize] += 1);
        let tint_of = |step: usize| step as f32 / STEPS;
        let fewest = LEAST_TINT * self.marked() as f32;
        let mut taken = vec![0.0, 1.0];
        for _ in 0..MOST_TINTS {
            let is_free =
                |&step: &usize| taken.iter().all(|tint| (tint_of(step) - tint).abs() > SAME_TINT);
            let Some(step) = (0..counts.len()).filter(is_free).max_by_key(|&step| counts[step])
            else {
                break;
            };
            if counts[step] as f32 > fewest {
                taken.push(tint_of(step));
            }
        }
        let mut tints = taken.split_off(2);
        tints.sort_by(f32::total_cmp);
        tints
    }

    /// The share of what is marked that is neither flat at one of the `tints` nor on an edge that rises from one.
    fn shading(&self, tints: &[f32]) -> f32 {
        let is_tint = |darkness: f32| {
            tints.iter().chain(&[0.0, 1.0]).any(|tint| (darkness - tint).abs() < 0.6 * SAME_TINT)
        };
        let beside = extremes(&self.lightest, NEAR, f32::min);
        let steps = extremes(&self.range, NEAR, f32::max);
        let is_shaded = |index: &usize| {
            let [own, range, beside, step] =
                [&self.darkness, &self.range, &beside, &steps].map(|plane| plane.values()[*index]);
            own > SAME_TINT && !(range < FLAT && is_tint(own) || step > EDGE && is_tint(beside))
        };
        (0..self.darkness.values().len()).filter(is_shaded).count() as f32
            / self.marked().max(1) as f32
    }
}

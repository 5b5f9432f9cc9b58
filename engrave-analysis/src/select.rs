//! Growing a stroke out to the photo's edges.
//!
//! The selection holds the pixels near the stroke that have its colours. It favours a short outline, and an outline
//! along an edge of the photo counts as short. This minimum cut is solved as a total variation problem, by the method
//! of Chambolle and Pock, from a coarse grid to a fine one.

use alloc::{vec, vec::Vec};

use engrave_core::easing::smoothstep;
use engrave_core::simd::Lanes;
use engrave_core::{DomainTransform, Pixels, Plane};

use crate::Patch;
use crate::components::neighbours;

/// The bins of a histogram of colours, along each of its three axes.
const BINS: usize = 14;
/// The range of each axis: luminance, and two differences of colour.
const SPANS: [[f32; 2]; 3] = [[0.0, 1.0], [-0.2, 0.2], [-0.2, 0.2]];
/// The weight of a pixel's colour and place, where one pixel of outline across a flat area weighs 1.
const EVIDENCE: f32 = 0.035;
/// What an outline costs along the strongest edge.
const LEAST_COST: f32 = 0.03;
/// The evidence of a pixel that has been marked by hand.
const CERTAIN: f32 = 300.0;
/// How much the grid is shrunk by at each level, and the steps that are taken there.
const LEVELS: [(usize, usize); 3] = [(4, 240), (2, 70), (1, 30)];
/// The size of a step. Its square must be under an eighth.
const STEP: f32 = 0.35;

#[derive(Clone, Debug)]
pub(crate) struct Selector {
    /// The luminance, and two differences of colour.
    channels: [Plane; 3],
    /// The bin of each pixel's colour.
    bins: Vec<u16>,
    /// What an outline costs through each pixel, at each level.
    costs: [Plane; 3],
}

impl Selector {
    pub(crate) fn new(photo: Pixels<'_>, size: [usize; 2]) -> Self {
        let channels = Patch::whole(photo, size).read_opponents(photo);
        let smooth = channels.each_ref().map(|channel| channel.blurred(1.0));
        let bin = |index: usize| {
            let along = |(channel, [low, high]): (&Plane, [f32; 2])| {
                (((channel.values()[index] - low) / (high - low) * BINS as f32) as usize)
                    .min(BINS - 1)
            };
            smooth.iter().zip(SPANS).map(along).fold(0, |bin, along| bin * BINS + along) as u16
        };
        let costs = LEVELS.map(|(shrink, _)| {
            let shrunk = size.map(|side| side.div_ceil(shrink));
            outline_costs(&channels.each_ref().map(|channel| channel.resized(shrunk)))
        });
        Self { bins: (0..size[0] * size[1]).map(bin).collect(), channels, costs }
    }

    /// What a `stroke` adds to the pixels that are `held` already, from 0 to 1. It takes none that are `barred`, and
    /// few that are more than `reach` pixels away.
    pub(crate) fn select(&self, stroke: &Plane, held: &Plane, barred: &Plane, reach: f32) -> Plane {
        let distance = distances(stroke);
        let mut chosen = stroke.clone();
        let certain = stroke.zip(held, Lanes::max).zip(barred, |is_in, is_barred| {
            if is_barred > 0.0 { CERTAIN } else { -CERTAIN * is_in }
        });
        // The second round learns its colours from what the first has found.
        for _ in 0..2 {
            let rest = chosen.zip(held, |chosen, held| 1.0 - Lanes::max(chosen, held));
            let outside = rest
                .zip(&distance, |rest, distance| rest * (0.15 + smoothstep(0.0, reach, distance)))
                .zip(barred, |weight, barred| weight + 8.0 * barred);
            let [inside, outside] =
                [chosen.zip(stroke, |chosen, stroke| chosen + 3.0 * stroke), outside]
                    .map(|weights| self.histogram(&weights));
            let mut evidence = certain.clone();
            for ((evidence, &bin), distance) in
                evidence.values_mut().iter_mut().zip(&self.bins).zip(distance.values())
            {
                let [inside, outside] =
                    [&inside, &outside].map(|histogram| histogram[usize::from(bin)] + 2e-5);
                *evidence += 2.5 * (outside - inside) / (outside + inside)
                    + 2.7 * smoothstep(0.3 * reach, 1.8 * reach, *distance)
                    - 0.3;
            }
            chosen = flood_fill(&self.minimum_cut(&evidence), stroke, held);
        }
        let mut soft = chosen.zip(held, Lanes::max).blurred(0.7);
        DomainTransform::new(&self.channels.each_ref(), 0.02).apply(2.0, 0.2, &mut soft);
        soft.zip(&chosen.blurred(2.0), |share, near| {
            smoothstep(0.25, 0.75, share) * smoothstep(0.0, 0.05, near)
        })
    }

    /// The share of some weights that lies in each bin, blurred a little along each axis.
    fn histogram(&self, weights: &Plane) -> Vec<f32> {
        let mut bins = vec![0.0; BINS.pow(3)];
        let total = weights.values().iter().sum::<f32>() + 1e-3;
        for (&bin, weight) in self.bins.iter().zip(weights.values()) {
            bins[usize::from(bin)] += weight / total;
        }
        for (stride, spread) in [(1, 0.12), (BINS, 0.12), (BINS * BINS, 0.22)] {
            let beside = |bin: usize, other: Option<usize>| {
                other
                    .filter(|other| other / stride / BINS == bin / stride / BINS)
                    .map_or(bins[bin], |other| bins[other])
            };
            let blurred = |bin: usize| {
                let sides = beside(bin, bin.checked_sub(stride)) + beside(bin, Some(bin + stride));
                bins[bin] * (1.0 - 2.0 * spread) + spread * sides
            };
            bins = (0..bins.len()).map(blurred).collect();
        }
        bins
    }

    /// The pixels to take, where `evidence` is what it costs to take each.
    fn minimum_cut(&self, evidence: &Plane) -> Plane {
        let mut taken = evidence.map(|evidence| f32::from(evidence < 0.0));
        let mut flow = [(); 2].map(|()| Plane::new(1, 1));
        for ((shrink, steps), costs) in LEVELS.into_iter().zip(&self.costs) {
            let size @ [width, height] = costs.size();
            let evidence = evidence
                .map(|evidence| evidence.clamped(-30.0, 30.0) * EVIDENCE * shrink as f32)
                .resized(size);
            taken = taken.resized(size);
            flow = flow.map(|plane| plane.resized(size));
            let mut ahead = taken.clone();
            let [across, down] = &mut flow;
            for _ in 0..steps {
                for y in 0..height {
                    let row = ahead.row(y);
                    let below = ahead.row((y + 1).min(height - 1));
                    let costs = costs.row(y);
                    let (across, down) = (across.row_mut(y), down.row_mut(y));
                    for x in 0..width {
                        let [right, under] = [
                            (x + 1 < width).then(|| across[x] + STEP * (row[x + 1] - row[x])),
                            (y + 1 < height).then(|| down[x] + STEP * (below[x] - row[x])),
                        ]
                        .map(Option::unwrap_or_default);
                        let scale = costs[x]
                            / Lanes::max(Lanes::sqrt(right * right + under * under), costs[x]);
                        (across[x], down[x]) = (right * scale, under * scale);
                    }
                }
                for y in 0..height {
                    let above = y.checked_sub(1).map(|above| down.row(above));
                    let (across, down) = (across.row(y), down.row(y));
                    let pixels = taken.row_mut(y).iter_mut().zip(ahead.row_mut(y));
                    for (x, ((own, ahead), evidence)) in pixels.zip(evidence.row(y)).enumerate() {
                        let divergence =
                            across[x] - x.checked_sub(1).map_or(0.0, |left| across[left]) + down[x]
                                - above.map_or(0.0, |above| above[x]);
                        let next = (*own + STEP * (divergence - evidence)).clamped(0.0, 1.0);
                        *ahead = 2.0 * next - *own;
                        *own = next;
                    }
                }
            }
        }
        taken
    }
}

/// Near 1 where the photo is flat, and near 0 along an edge.
fn outline_costs(channels: &[Plane; 3]) -> Plane {
    let [width, height] = channels[0].size();
    let contrast = Plane::from_fn(width, height, |x, y| {
        let steps = |channel: &Plane| {
            [channel.at((x + 1).min(width - 1), y), channel.at(x, (y + 1).min(height - 1))]
                .map(|next| next - channel.at(x, y))
        };
        let squared = |channel| steps(channel).map(|step| step * step).iter().sum::<f32>();
        channels
            .iter()
            .zip([1.0, 8.0, 8.0])
            .map(|(channel, weight)| weight * squared(channel))
            .sum()
    });
    let mean = contrast.values().iter().sum::<f32>() / (width * height) as f32 + 1e-5;
    contrast
        .map(|contrast| LEAST_COST + 1.0 / (1.0 + contrast / mean * (1.0 + 0.5 * contrast / mean)))
}

/// About how far each pixel is from a mask, by two passes of a chamfer.
fn distances(mask: &Plane) -> Plane {
    let mut plane = mask.map(|share| if share > 0.0 { 0.0 } else { 1e6 });
    let width = mask.width();
    for _ in 0..2 {
        let values = plane.values_mut();
        for index in 0..values.len() {
            let x = index % width;
            let before = [
                (1, 1.0, x > 0),
                (width, 1.0, true),
                (width + 1, 1.4, x > 0),
                (width - 1, 1.4, x + 1 < width),
            ];
            for (back, step, _) in
                before.into_iter().filter(|&(back, _, is_within)| is_within && back <= index)
            {
                values[index] = Lanes::min(values[index], values[index - back] + step);
            }
        }
        values.reverse();
    }
    plane
}

/// 1 on the stroke, and on all that is taken and can be reached from it without crossing what is held.
fn flood_fill(taken: &Plane, stroke: &Plane, held: &Plane) -> Plane {
    let mut reached = stroke.clone();
    let width = stroke.width();
    let mut open: Vec<_> =
        (0..stroke.values().len()).filter(|&index| stroke.values()[index] > 0.0).collect();
    while let Some(index) = open.pop() {
        for next in neighbours(index, width) {
            if reached.values().get(next) == Some(&0.0)
                && taken.values()[next] > 0.5
                && held.values()[next] == 0.0
            {
                reached.values_mut()[next] = 1.0;
                open.push(next);
            }
        }
    }
    reached
}

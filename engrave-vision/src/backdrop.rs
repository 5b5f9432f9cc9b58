//! Clearing a plain backdrop by its colour.

use engrave_analysis::{Plane, components};
use engrave_core::easing::smoothstep;

use crate::components::{is_on_border, mask};
use crate::thumbnail::{Thumbnail, distance, mean, three_planes, values_at};

/// A colour that is nearer than the first of these to the backdrop's is backdrop, and one that is farther
/// than the second is not.
const SAME_TO_OTHER: [f32; 2] = [0.045, 0.11];

/// A backdrop is plain if at least this share of it has its colour.
const LEAST_PLAIN: f32 = 0.96;

/// A backdrop's colour may drift over this share of the photo's longer side, as light falls off.
const DRIFT: f32 = 0.08;

/// Within a thing, a patch of the backdrop's colour is a gap if it takes up this share of the photo.
/// A smaller patch is a glint.
const LEAST_GAP: f32 = 0.0005;

/// A backdrop must take up at least this share of the photo.
const LEAST_AREA: f32 = 0.08;

/// The matte of everything but the backdrop, if the part that `ground` marks is plain.
///
/// The matte keeps whatever `chance` is sure of, so a white shirt stays before a white wall.
/// `has_model_seen` says whether `chance` has found most of the subject.
pub(crate) fn clear(
    thumbnail: &Thumbnail,
    ground: &Plane,
    chance: &Plane,
    has_model_seen: bool,
) -> Option<Plane> {
    let size = thumbnail.size();
    let sigma = DRIFT * size[0].max(size[1]) as f32;
    let median = thumbnail.channels.each_ref().map(|channel| {
        let mut values: Vec<_> = channel
            .values()
            .iter()
            .zip(ground.values())
            .filter(|(_, weight)| **weight > 0.5)
            .map(|(&value, _)| value)
            .collect();
        let middle = values.len() / 2;
        if values.is_empty() {
            f32::NAN
        } else {
            *values.select_nth_unstable_by(middle, f32::total_cmp).1
        }
    });
    // What the model lost must not tint the backdrop, so only what is near the median counts.
    let likely = thumbnail.plane(|index, _| {
        ground.values()[index] * f32::from(distance(thumbnail.colour(index), median) < 0.15)
    });
    let backdrop = three_planes(|channel| {
        thumbnail.channels[channel].blurred_within(sigma, &likely, median[channel])
    });
    let gaps =
        thumbnail.plane(|index, _| distance(thumbnail.colour(index), values_at(&backdrop, index)));
    let unlike = gaps.map(|gap| smoothstep(SAME_TO_OTHER[0], SAME_TO_OTHER[1], gap));
    let plain = mean(&ground.zip(&unlike, |ground, unlike| ground * (1.0 - unlike))) / mean(ground);
    if plain.is_nan() || plain < LEAST_PLAIN {
        return None;
    }
    let certain = chance.blurred(3.0).map(|chance| smoothstep(0.6, 0.9, chance));
    // Far from what the model saw, a faint mark is a flaw of the backdrop. A lost hat stands out more.
    let near = chance
        .blurred(5.0)
        .map(|near| if has_model_seen { smoothstep(0.02, 0.15, near) } else { 1.0 });
    let faint = gaps.map(|gap| smoothstep(2.5 * SAME_TO_OTHER[1], 1.5 * SAME_TO_OTHER[1], gap));
    let matte = unlike
        .zip(&faint.zip(&near, |faint, near| faint * (1.0 - near)), |unlike, flaw| {
            unlike * (1.0 - flaw)
        });
    let matte = matte.zip(&certain, f32::max);
    // The backdrop's colour within a sitter is backdrop only if the model says so too.
    let gaps = components(&matte, |share| share < 0.5);
    let is_backdrop = |gap: &&Vec<usize>| {
        let is_unseen =
            !has_model_seen && gap.len() as f32 > LEAST_GAP * matte.values().len() as f32;
        is_unseen
            || gap.iter().any(|&index| is_on_border(index, size) || ground.values()[index] > 0.5)
    };
    let outside = mask(gaps.iter().filter(is_backdrop), size);
    let matte =
        matte.zip(&outside.blurred(1.0), |share, near| if near > 0.01 { share } else { 1.0 });
    (mean(&outside) > LEAST_AREA).then_some(matte)
}

/// The pixels along a thumbnail's top and sides, which are backdrop if anything is.
pub(crate) fn border(thumbnail: &Thumbnail) -> Plane {
    let [width, height] = thumbnail.size().map(|side| side as f32);
    thumbnail
        .plane(|_, at| f32::from(at.x.min(width - at.x) < 0.04 * width || at.y < 0.04 * height))
}

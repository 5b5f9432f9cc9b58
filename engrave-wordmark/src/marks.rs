//! Finding what is drawn within a logo's silhouette, such as a letter on a card.
//!
//! A flood from the silhouette's rim, which stops at edges, finds the card. Whatever has another
//! colour than the card round it is a mark, and is cut out of it. Where two colours of the card
//! meet, a groove parts them. Time and memory are linear in the pixels.

use alloc::{collections::VecDeque, vec, vec::Vec};
use core::ops::Range;

use engrave_core::Plane;
use engrave_core::easing::ramp;

use crate::bitmap::{Bitmap, Rgba, contrast};
use crate::mask::HALF;

/// How many layers of marks upon marks are found.
const DEEPEST: usize = 3;
/// A pixel that is covered by more than this is not blended with the ground.
const SOLID: f32 = 0.99;
/// A pixel whose neighbours differ from it by this much is on an edge.
const EDGE: f32 = 0.06;
/// A colour goes from card to mark over this range of contrast with its card. Shading stays under the range.
const MARK: Range<f32> = 0.14..0.26;
/// Pixels this near the ground are blended with it, and say nothing of the card's colour.
const RIM: usize = 3;
/// Half a groove's width is one part in this many of the picture's shorter side.
const GROOVE_PARTS: usize = 130;
/// A card with no channel under this is white.
const WHITE: u8 = 225;
/// A white card fills at least this share of its box, as a disc does and a word does not.
const COMPACT: f32 = 0.7;
/// A white card's marks take at least this share of it.
const LEAST_MARKS: f32 = 0.005;
/// White of any shape is only a border if its marks take more than this share of it.
const BORDERED: f32 = 0.5;

/// What lies behind a pixel.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Backing {
    /// It is outside the silhouette.
    Ground,
    /// It is inside, and no card has been found for it.
    Unreached,
    /// It lies on a card of this colour.
    On([u8; 3]),
}

/// Cuts the marks out of a silhouette. A white card is taken for paper, and only its marks are kept.
pub(crate) fn cut_out(bitmap: &Bitmap, silhouette: &Plane) -> Plane {
    cut_to_depth(bitmap, silhouette, DEEPEST)
}

fn cut_to_depth(bitmap: &Bitmap, silhouette: &Plane, depth: usize) -> Plane {
    let pixels = &bitmap.pixels;
    let inside = silhouette.values();
    let mut solid = (0..pixels.len()).filter(|&i| inside[i] > SOLID);
    let first = solid.next().map_or([0; 4], |i| pixels[i]);
    let is_card_colour = |i: usize| {
        contrast(&pixels[i], &first) < MARK.start || !is_flat(bitmap, i) && depth < DEEPEST
    };
    if depth == 0 || solid.all(is_card_colour) {
        return silhouette.clone();
    }
    let places = find_cards(bitmap, inside);
    let marks = bitmap.plane(|i| match places[i] {
        Backing::On(card) => {
            inside[i] * ramp(MARK.start, MARK.end, contrast(&pixels[i][..3], &card))
        }
        _ => 0.0,
    });
    let is_paper = depth == DEEPEST && is_white_card(bitmap, &places, marks.values());
    drop(places);
    // The marks may bear marks of their own.
    let bare_marks = cut_to_depth(bitmap, &marks, depth - 1);
    if is_paper {
        return bare_marks;
    }
    let half_width = groove_half_width(bitmap);
    let is_card = |i: usize| inside[i] > SOLID && marks.values()[i] == 0.0;
    let groove = |i: usize| {
        let [left, right, above, below] = neighbours(bitmap, i, half_width);
        let across = |a: Option<usize>, b: Option<usize>| match a.zip(b) {
            Some((a, b)) if is_card(a) && is_card(b) => card_contrast(pixels[a], pixels[b]),
            _ => 0.0,
        };
        ramp(MARK.start, MARK.end, across(left, right).max(across(above, below)))
    };
    bitmap.plane(|i| match inside[i] - bare_marks.values()[i] {
        card if card > 0.0 && depth == DEEPEST => card * (1.0 - groove(i)),
        card => card,
    })
}

fn groove_half_width(bitmap: &Bitmap) -> usize {
    (bitmap.width.min(bitmap.height) / GROOVE_PARTS).max(2)
}

fn is_flat(bitmap: &Bitmap, i: usize) -> bool {
    let is_alike = |other: usize| contrast(&bitmap.pixels[i], &bitmap.pixels[other]) < EDGE;
    neighbours(bitmap, i, 1).into_iter().flatten().all(is_alike)
}

/// The contrast of two parts of a card. Opacity counts for less, since it also falls at the rim.
fn card_contrast(a: Rgba, b: Rgba) -> f32 {
    contrast(&a[..3], &b[..3]).max(0.5 * contrast(&a[3..], &b[3..]))
}

/// The pixels this far to the left, to the right, above and below, where the picture has them.
fn neighbours(bitmap: &Bitmap, i: usize, step: usize) -> [Option<usize>; 4] {
    let width = bitmap.width;
    let x = i % bitmap.width;
    [
        (x >= step).then(|| i - step),
        (x + step < width).then(|| i + step),
        i.checked_sub(step * width),
        Some(i + step * width).filter(|&below| below < bitmap.pixels.len()),
    ]
}

fn find_cards(bitmap: &Bitmap, inside: &[f32]) -> Vec<Backing> {
    let pixels = &bitmap.pixels;
    let mut places = vec![Backing::Ground; pixels.len()];
    for (place, _) in places.iter_mut().zip(inside).filter(|(_, share)| **share > 0.0) {
        *place = Backing::Unreached;
    }
    let own = |i: usize| Backing::On([pixels[i][0], pixels[i][1], pixels[i][2]]);
    let is_plain = |i: usize| inside[i] > SOLID && is_flat(bitmap, i);
    // A crack, such as exporters leave between two shapes, has no ground a little farther on.
    let beyond = RIM + groove_half_width(bitmap);
    let is_ground = |other: Option<usize>| other.is_none_or(|other| inside[other] < HALF);
    let is_at_rim = |i: usize| {
        let mut pairs = neighbours(bitmap, i, RIM).into_iter().zip(neighbours(bitmap, i, beyond));
        pairs.any(|(near, far)| is_ground(near) && is_ground(far))
    };
    // A breadth-first flood from `queue`, into each pixel that `enter` gives a place.
    let flood = |places: &mut [Backing],
                 mut queue: VecDeque<usize>,
                 enter: &dyn Fn(Backing, usize) -> Option<Backing>| {
        while let Some(from) = queue.pop_front() {
            for to in neighbours(bitmap, from, 1).into_iter().flatten() {
                if places[to] == Backing::Unreached
                    && let Some(place) = enter(places[from], to)
                {
                    places[to] = place;
                    queue.push_back(to);
                }
            }
        }
    };
    let rim: VecDeque<_> =
        (0..pixels.len()).filter(|&i| inside[i] > SOLID && is_at_rim(i) && is_plain(i)).collect();
    rim.iter().for_each(|&i| places[i] = own(i));
    flood(&mut places, rim, &|_, to| is_plain(to).then(|| own(to)));

    // The rest take the colour of the nearest card.
    let is_frontier = |&i: &usize| {
        let is_unreached = |other: usize| places[other] == Backing::Unreached;
        matches!(places[i], Backing::On(_))
            && neighbours(bitmap, i, 1).into_iter().flatten().any(is_unreached)
    };
    let frontier = (0..pixels.len()).filter(is_frontier).collect();
    flood(&mut places, frontier, &|card, _| Some(card));
    places
}

/// Whether the silhouette is a white slab that bears some marks, or marks with a white border.
fn is_white_card(bitmap: &Bitmap, places: &[Backing], marks: &[f32]) -> bool {
    let mut area = 0_usize;
    let mut white = 0_usize;
    let mut marked = 0_usize;
    let (mut min, mut max) = ([usize::MAX; 2], [0; 2]);
    for (i, place) in places.iter().enumerate() {
        let Backing::On(card) = place else { continue };
        let (x, y) = (i % bitmap.width, i / bitmap.width);
        (min, max) = ([min[0].min(x), min[1].min(y)], [max[0].max(x), y]);
        area += 1;
        white += usize::from(card.iter().all(|&channel| channel >= WHITE));
        marked += usize::from(marks[i] > 0.5);
    }
    let share = |count: usize| count as f32 / area as f32;
    area > 0
        && share(white) > 0.9
        && share(marked) > LEAST_MARKS
        && (share(marked) > BORDERED
            || COMPACT * share((max[0] + 1 - min[0]) * (max[1] + 1 - min[1])) < 1.0)
}

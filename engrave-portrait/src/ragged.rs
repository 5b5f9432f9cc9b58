//! The ragged edge of `fade`.

use engrave_core::easing::{ramp, smoothstep};
use engrave_core::simd::Lanes;
use engrave_core::{Plane, noise};
use engrave_ribbon::{Point, Rect};

/// The mask is worked out on this many cells along the page's longer side, so that it is the same at any pitch.
const SIDE: f32 = 160.0;
/// The edge wanders in bays, and in level fingers. Each has its number of waves across and down the picture, and its
/// depth as a share of the picture's half.
const WAVES: [(Point, f32); 2] = [(Point::new(4.3, 4.7), 0.15), (Point::new(7.0, 23.0), 0.09)];
/// The edge's mean distance within the picture's sides, as a share of its half. It keeps the waves on the page.
const MARGIN: f32 = 0.035;
/// How far the edge is from an oval toward a rectangle, from 0 to 1.
const SQUARENESS: f32 = 0.5;
/// The subject keeps the ground within about this many cells of it.
const SETTING: f32 = 3.0;
/// That ground shows by this much.
const SETTING_SHOWN: f32 = 0.55;
/// Where a side of the picture cuts the subject, that fades over this share of the picture's half at the most.
const CUT_SUBJECT: f32 = 0.22;
/// The subject's setting ends within this share of the picture's half from any side.
const LAST: f32 = 0.03;

/// How much of each place shows, from 1 in the middle of a picture to 0 at its ragged edge, on a small grid over a page
/// of some `size`. `picture` is in fractions of the page, and `depth` is the share of its half over which it fades. The
/// `subject` is spared, unless a side cuts it.
pub(crate) fn mask(size: Point, picture: Rect, depth: f32, subject: Option<&Plane>) -> Plane {
    let [columns, rows] =
        [size.x, size.y].map(|side| (side * SIDE / Lanes::max(size.x, size.y)) as usize + 1);
    let subject =
        subject.map_or_else(|| Plane::new(columns, rows), |matte| matte.resized([columns, rows]));
    // From −1 to 1 across the picture and down it.
    let place = |x: usize, y: usize| {
        let at = Point::new((x as f32 + 0.5) / columns as f32, (y as f32 + 0.5) / rows as f32)
            - picture.min;
        Point::new(2.0 * at.x / picture.size().x - 1.0, 2.0 * at.y / picture.size().y - 1.0)
    };
    let to_sides = |at: Point| [1.0 + at.x, 1.0 - at.x, 1.0 + at.y, 1.0 - at.y];
    let mut is_cut = [false; 4];
    for (index, _) in subject.values().iter().enumerate().filter(|(_, share)| **share > 0.5) {
        for (is_cut, distance) in
            is_cut.iter_mut().zip(to_sides(place(index % columns, index / columns)))
        {
            *is_cut |= distance < LAST;
        }
    }
    let setting = subject.blurred(SETTING);
    Plane::from_fn(columns, rows, |x, y| {
        let at = place(x, y);
        let wave = |(count, depth): &(Point, f32)| {
            depth * noise(0.5 * count.x * at.x + 9.3, 0.5 * count.y * at.y + 5.6)[0]
        };
        let bay = MARGIN + WAVES.iter().map(wave).sum::<f32>() * Lanes::min(depth / 0.2, 1.0);
        let outward = Lanes::sqrt(at.dot(at) - 2.0 * SQUARENESS * 0.75 * at.x * at.x * at.y * at.y);
        let within = to_sides(at).into_iter().fold(1.0, Lanes::min);
        let last = ramp(0.0, LAST, within);
        let ground = ramp(0.0, depth, 1.0 - outward - bay) * last;
        let mut spared = Lanes::max(
            subject.at(x, y),
            SETTING_SHOWN * smoothstep(0.0, 0.5, setting.at(x, y)) * last,
        );
        for (_, distance) in is_cut.into_iter().zip(to_sides(at)).filter(|(is_cut, _)| *is_cut) {
            spared *= ramp(0.0, Lanes::min(depth, CUT_SUBJECT), distance - 0.5 * bay) * last;
        }
        Lanes::max(ground, spared)
    })
}

//! Fading a body out before the photo ends, where a frame reaches farther than that.
//!
//! A frame never shows a cut above the lowest chin, so only what is under that needs to fade.

use engrave_analysis::Face;
use engrave_core::Plane;
use engrave_core::easing::smoothstep;
use engrave_core::simd::Lanes;
use engrave_hatch::{Point, Rect};

use crate::placement::Placement;

/// The cells of a fade along each side of the page.
const CELLS: usize = 192;

/// The distance that a body fades out over if there is room. Like every length here, it is in heights of the face.
const DEPTH: f32 = 0.38;
/// The least distance that a body fades out over.
const LEAST_DEPTH: f32 = 0.08;

/// How much of the neck stays whole under the chin.
const NECK: f32 = 0.06;

/// How far a head reaches to each side of its middle. The fade from a side keeps clear of that.
const HALF_HEAD: f32 = 0.5;

/// The fade from a side sets in over this distance above the chin.
const ONSET: f32 = 0.35;

/// The lower edge of a bust is an arc, as a sculptor's is. It has risen by this much at one height from the chin.
const ARC: f32 = 0.12;

/// How much of the subject shows at each place of the page; or `None`, if the photo fills the page. The `sitters` are in
/// units of the page, the largest first.
pub(crate) fn body(placement: &Placement, size: Point, sitters: &[Face]) -> Option<Plane> {
    let height = sitters.first()?.height;
    let edges = placement.exposed_edges(size)?;
    let chins = Rect::around(sitters.iter().map(|face| face.chin));
    let depth_within = |room: f32| room.clamped(LEAST_DEPTH * height, DEPTH * height);
    let bottom_depth = depth_within(edges.max.y - chins.max.y - NECK * height);
    let left_depth = depth_within(chins.min.x - edges.min.x - HALF_HEAD * height);
    let right_depth = depth_within(edges.max.x - chins.max.x - HALF_HEAD * height);

    let share = |at: Point| {
        let aside = (at.x - at.x.clamped(chins.min.x, chins.max.x)).abs() / height;
        let rise = Lanes::min(ARC * height * aside * aside, bottom_depth);
        let from_bottom = smoothstep(0.0, bottom_depth, edges.max.y - rise - at.y);
        let from_sides = smoothstep(0.0, left_depth, at.x - edges.min.x)
            * smoothstep(0.0, right_depth, edges.max.x - at.x);
        let is_body = smoothstep(-ONSET * height, 0.0, at.y - chins.max.y);
        from_bottom * 1.0.lerp(from_sides, is_body)
    };
    let cell = size / CELLS as f32;
    Some(Plane::from_fn(CELLS, CELLS, |x, y| {
        share(Point::new((x as f32 + 0.5) * cell.x, (y as f32 + 0.5) * cell.y))
    }))
}

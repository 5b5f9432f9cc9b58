//! Carrying a sitter on past the edge of the photo, where a frame reaches farther than that.

use engrave_analysis::Face;
use engrave_core::Plane;
use engrave_core::easing::smoothstep;
use engrave_core::simd::Lanes;
use engrave_hatch::{Point, Rect};

use crate::grids::Grids;

/// A head fades out over this distance before the photo ends, in heights of the face.
const INWARD: f32 = 0.1;
/// A body carries on, and fades out over this distance past the photo's bottom, likewise.
const DOWNWARD: f32 = 0.75;
/// Past its sides, a body fades this many times as fast.
const SIDEWAYS: f32 = 3.5;
/// What is carried on is blurred by this much, in heights of the face, or it would be all streaks.
const BLUR: f32 = 0.035;

/// Fills in the fine `luminance` round a photo that lies within `placed`. Returns how much of the subject shows in each
/// fine cell.
pub(crate) fn pad(
    grids: &Grids,
    placed: Rect,
    face: &Face,
    matte: Option<&Plane>,
    luminance: &mut Plane,
) -> Plane {
    // A side of the photo that is off the page is no edge.
    let far = |is_on_page: bool| if is_on_page { 0.0 } else { 9.0 * face.height };
    let min = placed.min - Point::new(far(placed.min.x > 0.0), far(placed.min.y > 0.0));
    let max =
        placed.max + Point::new(far(placed.max.x < grids.size.x), far(placed.max.y < grids.size.y));
    let past = |at: Point| {
        Point::new(Lanes::max(min.x - at.x, at.x - max.x), Lanes::max(min.y - at.y, at.y - max.y))
            / face.height
    };
    let within = |at: Point, reach: f32| {
        smoothstep(0.0, -reach, past(at).x) * smoothstep(0.0, -reach, past(at).y)
    };

    let (soft, inner) = (
        grids.field(grids.blur(&grids.reduce(luminance), BLUR * face.height / grids.pitch)),
        placed.inflate(-2.0 * BLUR * face.height),
    );
    // Away from the photo, all comes to the mean tone of its background.
    let (mut sum, mut total, matte) = (0.0, 1e-3, matte.map(|matte| grids.reduce(matte)));
    grids.visit_cells(grids.coarse, placed, &mut |_, index| {
        let weight = matte.as_ref().map_or(1.0, |matte| 1.01 - matte.values()[index]);
        (sum, total) = (sum + weight * soft.plane().values()[index], total + weight);
    });
    let near = |at: Point| {
        let beyond =
            Point::new(SIDEWAYS * Lanes::max(past(at).x, 0.0), Lanes::max(past(at).y, 0.0));
        smoothstep(DOWNWARD, 0.0, beyond.length())
    };
    let carried = grids.coarse_plane(&|at| {
        let edge = Point::new(
            at.x.within(inner.min.x, inner.max.x),
            at.y.within(inner.min.y, inner.max.y),
        );
        (sum / total).toward(soft.at(edge), near(at))
    });
    *luminance = grids.mix(
        [&carried, luminance, &grids.coarse_plane(&|at| within(at, 1.5 * INWARD))],
        |[carried, own, within]| carried.toward(own, within),
    );

    let subject = grids.coarse_plane(&|at| {
        within(at, INWARD).toward(near(at), smoothstep(0.45, 0.75, face.locate(at).y))
    });
    grids.mix([&subject], |[share]| share)
}

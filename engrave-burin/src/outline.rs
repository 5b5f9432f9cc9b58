//! The edge of the subject, where tone alone would lose it.

use engrave_core::easing::smoothstep;
use engrave_core::simd::Lanes;
use engrave_hatch::{Field, Point, StrokePoint};
use engrave_ribbon::{Contour, Contours};

use crate::layer::Layer;
use crate::ridges::smoothed;
use crate::scene::Scene;

/// The width of the line, in pitches.
const WIDTH: f32 = 0.2;

/// The line is whole where neither side has more ink than the first of these, and gone by the second.
const LIGHT: [f32; 2] = [0.14, 0.34];

/// It needs a step in the photo's luminance of over the first of these, and is whole at the second.
const SEEN: [f32; 2] = [0.015, 0.045];

/// The fewest points, a pitch apart, round a part of the subject that gets a line.
const FEWEST: usize = 24;

/// Draws the subject's edge where it is light, and so is what lies behind it. Hair has no such edge.
pub(crate) fn draw(scene: &Scene, aim: &Field, layer: &mut Layer) {
    let grids = &scene.grids;
    if !(scene.has_subject && scene.is_sure) {
        return;
    }
    let (coarse, hair) = (&scene.coarse_engraved, grids.field(grids.blur(&scene.hair, 1.5)));
    let cell =
        Point::new(grids.size.x / grids.coarse[0] as f32, grids.size.y / grids.coarse[1] as f32);
    let Ok(mut contours) = Contours::new(coarse.values(), coarse.width(), 0.5) else { return };
    let (subject, picture) = (
        grids.field(coarse.clone()),
        scene.picture.as_ref().map(|picture| grids.field(grids.to_coarse(picture))),
    );
    let luminance = grids.field(grids.to_coarse(&scene.luminance));
    let mut contour = Contour::default();
    while contours.find_next(&mut contour) {
        let point = |at: &Point| {
            let at = Point::new((at.x + 0.5) * cell.x, (at.y + 0.5) * cell.y);
            let inward = subject.with_gradient(at).1 * grids.pitch;
            let [inside, outside] =
                [1.0, -1.0].map(|by| aim.at(at + inward.unit() * (by * grids.pitch)));
            let ink = if scene.options.background.strength() > 0.0 {
                Lanes::max(inside, outside)
            } else {
                inside
            };
            // Where the subject fades out it has no edge; and where the photo shows none, the matte is a guess.
            let [inner, outer] =
                [1.2, -1.2].map(|by| luminance.at(at + inward.unit() * (by * grids.pitch)));
            let shown = smoothstep(SEEN[0], SEEN[1], (inner - outer).abs())
                * smoothstep(0.15, 0.3, inward.length())
                * picture.as_ref().map_or(1.0, |picture| picture.at(at));
            StrokePoint {
                at,
                width: WIDTH
                    * grids.pitch
                    * smoothstep(LIGHT[1], LIGHT[0], ink)
                    * smoothstep(0.5, 0.1, hair.at(at))
                    * shown,
            }
        };
        if contour.points.len() >= FEWEST {
            let mut line = smoothed(contour.points.iter().map(point).collect(), 6);
            line.iter_mut()
                .filter(|point| point.width < 0.2 * WIDTH * grids.pitch)
                .for_each(|point| point.width = 0.0);
            layer.add(&line);
        }
    }
}

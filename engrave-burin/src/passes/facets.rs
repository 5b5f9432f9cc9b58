//! Laying straight lines over each facet of a region.

use alloc::vec::Vec;

use engrave_hatch::{Direction, Point, StreamPoint};

use super::centrelines::Centrelines;
use crate::directions::in_layer;
use crate::material::Layer;
use crate::regions::Region;
use crate::survey::Survey;
use crate::survey::facets::{Facets, Pencil};

/// A line looks for the edge of its facet in steps of this many of its pitches, and keeps a point for so many steps.
const STEP: f32 = 0.5;
const STEPS_TO_POINT: i32 = 6;

/// The steps along each line of a pencil.
struct Lattice {
    pencil: Pencil,
    pitch: f32,
}

impl Lattice {
    /// The point so many steps along a line, and the paper there.
    #[inline]
    fn point(&self, line: i32, step: f32) -> StreamPoint {
        let Pencil { origin, along, divergence } = self.pencil;
        let distance = step * STEP * self.pitch;
        let paper = self.pitch * (1.0 + divergence * distance);
        StreamPoint { at: origin + along * distance + along.left() * (line as f32 * paper), paper }
    }

    /// Adds so many steps of a line, from a first one.
    fn add_line(&self, line: i32, first: i32, steps: i32, lines: &mut Centrelines) {
        let points = steps / STEPS_TO_POINT + 1;
        for number in 0..=points {
            lines.push(
                self.point(line, first as f32 - 0.5 + (steps * number) as f32 / points as f32),
            );
        }
        lines.end_ruled_line(line);
    }

    /// The line and the step that a point is at, each rounded down.
    #[inline]
    fn locate(&self, at: Point) -> [i32; 2] {
        let Pencil { origin, along, divergence } = self.pencil;
        let distance = (at - origin).dot(along);
        let line = (at - origin).dot(along.left()) / (self.pitch * (1.0 + divergence * distance));
        [line, distance / (STEP * self.pitch)].map(|number| number as i32 - i32::from(number < 0.0))
    }
}

/// One layer's lines, turned by so many degrees. The cost is linear in the region's area, whatever the facets' shapes.
pub(super) fn lay(
    survey: &Survey,
    region: &Region,

    layer: Layer,
    turn: f32,
    pitch: f32,
) -> Centrelines {
    let facets = Facets::new(survey, &region.near);
    let grids = survey.scene.grids;
    let page = grids.page();
    let lattice = |&pencil: &Pencil| {
        if layer == Layer::Main && turn == 0.0 {
            return Lattice { pencil, pitch };
        }
        let along = in_layer(Direction::along(pencil.along), layer).turned(turn).vector();
        Lattice { pencil: Pencil { along, divergence: 0.0, ..pencil }, pitch }
    };
    let lattices: Vec<_> = facets.pencils.iter().map(lattice).collect();
    let cell_size = grids.size.x / grids.coarse()[0] as f32;
    // No point of a cell is farther than this many pitches from its centre.
    let reach = 0.75 * cell_size / pitch;
    let [lines_near, steps_near] = [1.3 * reach, reach / STEP].map(|count| count as i32 + 1);
    let mut lines = Centrelines::of_lines(1, 1.0 / (STEP * STEPS_TO_POINT as f32));
    region.near.visit(page, &mut |centre, cell| {
        let Some(facet) = facets.at(centre) else { return };
        let is_own = |at: Point| page.contains(at) && facets.at(at) == Some(facet);
        // A line starts only at the edge of its facet.
        let neighbour = |index: i8| {
            centre + Point::new(f32::from(index % 3 - 1), f32::from(index / 3 - 1)) * cell_size
        };
        if (0..9).map(neighbour).all(is_own) {
            return;
        }
        let lattice = &lattices[facet];
        let [middle_line, middle_step] = lattice.locate(centre);
        for line in middle_line + 1 - lines_near..=middle_line + lines_near {
            let at = |step: i32| lattice.point(line, step as f32).at;
            for first in middle_step + 1 - steps_near..=middle_step + steps_near {
                if facets.cell(at(first)) != cell || !is_own(at(first)) || is_own(at(first - 1)) {
                    continue;
                }
                let steps = (first..).take_while(|&step| is_own(at(step))).count() as i32;
                lattice.add_line(line, first, steps, &mut lines);
            }
        }
    });
    lines
}

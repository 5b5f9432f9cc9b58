//! The last stage: lines with widths, as strokes and as pixels.

mod dots;
mod fade;
mod gouge;
mod inker;
mod lines;
mod nib;
mod response;
mod solids;
mod split;

use alloc::{vec, vec::Vec};

use engrave_core::simd::{self, Lanes};
use engrave_core::{Random, combine};
use engrave_hatch::{Point, Rect, StrokePoint, StrokeSink, ViewMut, Viewport};
use engrave_ribbon::{GRID_STEPS_PER_PITCH, OutlineSink, Polygons, Rasteriser};

use crate::gridded::GriddedScene;
use crate::grids::{Coarse, Fine, Grids};
use crate::material::{Course, Family, Layer};
use crate::passes::{Pass, SingleLines};
use crate::regions::Regions;
use crate::steps::{each, pause};
use lines::InkedLines;
pub(crate) use nib::Nib;

/// The share of the draw-in that a layer takes from the top of the page to the bottom.
const SWEEP: f32 = 0.47;
/// The share of the draw-in by which a layer's last line lags behind its first.
const LAG: f32 = 0.14;

/// A finished burin cut in one ink. Lengths are in units of the page.
#[derive(Clone, Debug)]
pub struct Marks {
    grids: Grids,
    /// The single lines, and then the lines of each pass.
    sets: Vec<LineSet>,
    solids: Polygons,
    /// The usual distance between lines, in pitches of the grids.
    spacing: f32,
    aim: Coarse,
}

/// The single lines, or the lines of one pass.
#[derive(Clone, Debug)]
struct LineSet {
    /// The name of its material, or of its kind of single line.
    name: &'static str,
    layer: Layer,
    /// The layer that it is turned into pixels with. The areas of one layer's lines are added, so lines that lie over
    /// one another must be in different ones.
    rasterised_with: Layer,
    lines: InkedLines,
}

/// The layer that each pass is turned into pixels with. Materials that are neighbours in the table often share their
/// paper, so of those that have no crossing lines, every second one takes the place of those.
fn raster_layers(passes: &[Pass]) -> impl Iterator<Item = Layer> {
    let mut is_second = false;
    passes.iter().map(move |pass| {
        if passes.iter().any(|other| other.region == pass.region && other.layer == Layer::Crossing)
        {
            return pass.layer;
        }
        is_second = !is_second;
        if is_second { Layer::Crossing } else { Layer::Main }
    })
}

impl Marks {
    /// Cuts some single lines, and then inks the passes so that all the lines together give a coverage.
    pub(crate) async fn new(
        regions: &Regions,
        single_lines: &SingleLines,
        passes: &[Pass],
        coverage: Fine,
    ) -> Self {
        let scene = &regions.survey.scene;
        let singles = [
            ("contour", &single_lines.contours, scene.nib()),
            ("features", &single_lines.features, scene.nib().map(|nib| nib.on(Family::Features))),
        ];
        let singles = singles.map(|(name, lines, nib)| LineSet {
            name,
            layer: Layer::Single,
            rasterised_with: Layer::Single,
            lines: ink_single_lines(scene, lines, nib),
        });
        let of_single_lines =
            split::coverage_of(scene.grids, singles.each_ref().map(|set| &set.lines));
        pause().await;
        let coverage = scene
            .table()
            .iter()
            .fold(coverage, |coverage, table| response::apply(regions, table, coverage));
        let coverage =
            fade::lightened(coverage.masked(scene.vignette.as_ref()), scene.fade.as_ref());
        let aim = aim(scene, &coverage, &of_single_lines);
        let has_solids = scene.table().is_some_and(|table| table.has_solids);
        let (solids, coverage) = if has_solids {
            let (solids, left) = solids::divide(&regions.survey, &coverage);
            (Some(solids), left)
        } else {
            (None, coverage)
        };
        let [main, crossing] = split::split(regions, passes, coverage, of_single_lines);
        let ink = |pass: &Pass| {
            let coverage = if pass.layer == Layer::Main { &main } else { &crossing };
            let material = &regions.list[pass.region].material;
            if let Course::Dotted(looseness) = material.course {
                return dots::ink(regions, pass, &coverage.fine, looseness);
            }
            let lines = inker::ink(regions, pass, coverage);
            match solids.as_ref().filter(|_| material.family != Family::Features) {
                Some(solids) => gouge::recut(&lines, material.family, &solids.mask),
                None => lines,
            }
        };
        let mut sets = Vec::from(singles);
        for ((pass, rasterised_with), lines) in
            passes.iter().zip(raster_layers(passes)).zip(each(passes, ink).await)
        {
            sets.push(LineSet { name: pass.material, layer: pass.layer, rasterised_with, lines });
        }
        let solids = solids.map_or(Vec::new(), |solids| solids.outlines);
        Self { grids: scene.grids, spacing: scene.settings.cut.spacing(), sets, solids, aim }
    }

    /// The page's width and height.
    pub fn size(&self) -> Point {
        self.grids.size
    }

    /// The step that outlines should be rounded to: a sixtieth of the usual pitch.
    pub fn grid(&self) -> f32 {
        self.spacing * self.grids.pitch / GRID_STEPS_PER_PITCH
    }

    /// The share of the paper round a point that the lines aim to cover.
    pub fn aim(&self, at: Point) -> f32 {
        self.aim.at(at)
    }

    /// The solid shapes of a woodcut, which are filled together by the nonzero rule. Other cuts have none.
    pub fn solids(&self) -> &Polygons {
        &self.solids
    }

    /// Emits every line and dot as strokes, which run a little past the edge of the page. It leaves out the [`solids`](Self::solids).
    pub fn trace<S: StrokeSink>(&self, sink: &mut S) -> Result<(), S::Error> {
        self.sets.iter().try_for_each(|set| set.lines.trace(sink))
    }

    /// Writes the share of each pixel that is inked, from 0 to 255, when the draw-in has come to `progress`, from 0 to 1.
    /// `out` is the rectangle of the viewport's pixels whose top left is `corner`.
    pub fn cover(
        &self,
        viewport: Viewport,
        progress: f32,
        corner: [usize; 2],
        mut out: ViewMut<'_, u8>,
    ) {
        let size = [out.width(), out.height()];
        let on_page =
            |pixels: [usize; 2]| Point::from(pixels.map(|side| side as f32)) / viewport.scale;
        let origin = viewport.origin + on_page(corner);
        let bounds = Rect::new(origin, origin + on_page(size));
        let level = simd::detect();
        let mut rasteriser = Rasteriser::default();
        // The parts in 255 of each pixel that no layer has inked yet.
        let mut bare = vec![255.0; size[0] * size[1]];
        let mut areas = vec![0.0; 2 * size[0]];
        for layer in [Layer::Single, Layer::Main, Layer::Crossing] {
            rasteriser.start([size[0], size[1].next_multiple_of(2)], viewport.scale, origin);
            // Solids come in with the crossing lines, of which a woodcut has none.
            let mut is_inked = layer == Layer::Crossing
                && self.rasterise_solids(bounds, progress, &mut rasteriser);
            for set in self.sets.iter().filter(|set| set.rasterised_with == layer) {
                let is_drawn = |top: f32, lag: f32| {
                    let sweep = SWEEP * Lanes::max(top, 0.0) / self.size().y;
                    progress >= 1.0 || progress > start_of(set.layer) + sweep + LAG * lag
                };
                is_inked |= set.lines.rasterise(bounds, &is_drawn, &mut rasteriser);
            }
            for y in (0..size[1]).step_by(2).filter(|_| is_inked) {
                // A running sum waits for each addition, so two rows take no longer than one.
                let (upper, lower) = areas.split_at_mut(size[0]);
                let pairs = rasteriser.areas(y).zip(rasteriser.areas(y + 1));
                upper
                    .iter_mut()
                    .zip(lower)
                    .zip(pairs)
                    .for_each(|((upper, lower), pair)| (*upper, *lower) = pair);
                combine!(level, &mut bare[y * size[0]..], [areas], |bare, area| {
                    bare - floor(bare * area.clamped(0.0, 1.0) + 0.5)
                });
            }
        }
        for y in 0..size[1] {
            let pixels = out.row_mut(y).iter_mut().zip(&bare[y * size[0]..]);
            pixels.for_each(|(pixel, &bare)| *pixel = !(bare as i32 as u8));
        }
    }

    /// Outlines the solids down to where the draw-in has come. Returns whether there are any.
    fn rasterise_solids(&self, bounds: Rect, progress: f32, out: &mut Rasteriser) -> bool {
        let reached = if progress >= 1.0 {
            f32::MAX
        } else {
            (progress - start_of(Layer::Crossing)) / SWEEP * self.size().y
        };
        for polygon in &self.solids {
            for corner in polygon {
                let Ok(()) = out.corner(Point::new(corner.x, Lanes::min(corner.y, reached)));
            }
            let Ok(()) = out.close();
        }
        !self.solids.is_empty() && bounds.min.y < reached
    }

    /// Whether anything is drawn between two heights on the page, from one progress of the draw-in to another.
    pub fn changes(&self, [top, bottom]: [f32; 2], [from, to]: [f32; 2]) -> bool {
        let solids = (!self.solids.is_empty()).then_some((Layer::Crossing, 0.0));
        self.sets.iter().map(|set| (set.layer, set.lines.tallest)).chain(solids).any(
            |(layer, tallest)| {
                let [earliest, latest] =
                    [top - tallest, bottom].map(|y| start_of(layer) + SWEEP * y / self.size().y);
                to > earliest && from <= latest + LAG
            },
        )
    }
}

/// Some single lines as they are cut: ended by any fade, and drawn with any nib.
fn ink_single_lines(
    scene: &GriddedScene,
    lines: &[Vec<StrokePoint>],
    nib: Option<Nib>,
) -> InkedLines {
    let mut inked = InkedLines::default();
    for (number, line) in (0..).zip(lines) {
        let mut line = line.clone();
        if let Some(mask) = &scene.fade {
            fade::end_line(&mut line, mask, Random::new(number).between(0.5, 1.0));
        }
        match (&line[..], nib) {
            (&[dot], _) if dot.width > 0.0 => inked.add_dot(dot),
            (_, Some(nib)) => nib.draw(&line, &mut |run| inked.add(run)),
            (_, None) => inked.add(&line),
        }
    }
    inked
}

/// When a layer starts down the page, as a share of the draw-in.
fn start_of(layer: Layer) -> f32 {
    match layer {
        Layer::Single => 0.0,
        Layer::Main => 0.1,
        Layer::Crossing => 0.38,
    }
}

/// The share of each coarse cell that is meant to be inked. A single line on a bare ground is meant too.
fn aim(scene: &GriddedScene, coverage: &Fine, of_single_lines: &Fine) -> Coarse {
    let mut aim = scene.without_bare_ground(coverage.clone());
    combine!(simd::detect(), aim.values_mut(), [of_single_lines.values()], |hatched, single| {
        Lanes::max(hatched, single)
    });
    aim.reduce().masked(scene.fade.as_ref().map(|mask| mask.map(fade::share_left)).as_ref())
}

/// The whole part of a number that is not negative.
#[inline(always)]
fn floor<L: Lanes>(value: L) -> L {
    let nearest = value.nearest();
    value.if_below(nearest, nearest - 1.0, nearest)
}

#[cfg(feature = "drawing")]
mod source {
    use engrave_drawing::{Coverage, Drawing, Item, LineSource, NamedInk};
    use engrave_hatch::{Error, Point, StrokeSink, ViewMut, Viewport};

    use super::Marks;

    impl Marks {
        /// The cut as a drawing in one ink.
        pub fn into_drawing(self, ink: impl Into<NamedInk>) -> Drawing {
            Drawing::new(self.size(), self.grid(), ink).with_item(self.into_item())
        }

        /// The cut as one item of a drawing. Its lines are traced only when that is read.
        pub fn into_item(mut self) -> Item {
            let solids = core::mem::take(&mut self.solids);
            if solids.is_empty() {
                return Item::lines(self);
            }
            Item::group(alloc::vec![Item::shape(solids).with_name("solids"), Item::lines(self)])
        }
    }

    impl LineSource for Marks {
        fn parts(&self) -> usize {
            self.sets.len()
        }

        fn trace(
            &self,
            part: usize,
            sink: &mut dyn StrokeSink<Error = Error>,
        ) -> Result<(), Error> {
            self.sets.get(part).map_or(Ok(()), |set| set.lines.trace(sink))
        }

        fn name(&self, part: usize) -> Option<&'static str> {
            self.sets.get(part).map(|set| set.name)
        }

        fn coverage(&self) -> Option<&dyn Coverage> {
            Some(self)
        }
    }

    impl Coverage for Marks {
        fn cover(&self, scale: f32, origin: Point, corner: [usize; 2], out: ViewMut<'_, u8>) {
            let mut viewport = Viewport::new(scale);
            viewport.origin = origin;
            Self::cover(self, viewport, 1.0, corner, out);
        }
    }
}

//! One drawing on its way to one file, in the forms that a format's writer can ask for.

use std::cell::Cell;
use std::ops::Range;

use engrave_core::Colour;
use engrave_core::parallel::{for_each, threads};
use engrave_drawing::{Drawing, Flattened, Note, Part, ToneCorrection};
use engrave_plot::{Guide, InkLayer, Merged, Merger, Page, Pen, Plot, Shapes, Tile};
use engrave_ribbon::{AnySink, Error, FillSink, Ink, Point, Polygons, Rect};

use super::bed::Bed;
use super::parallel;
use super::weights::{Lightening, Weighted};
use crate::layout::{Boxes, CROP_MARKS, OUTLINE};
use crate::{FileKind, JobTime, Target, WriteError};

/// The tiles that each thread merges between two reports of progress. Threads wait for each other at a report.
const TILES_PER_REPORT: usize = 32;

/// What a plot will cost. Lengths are CSS pixels.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct PlotReport {
    /// The distance with the pen down, or the laser lit.
    pub ink: f64,
    /// The distance between strokes, within each layer.
    pub travel: f64,
    /// How often the pen is lifted.
    pub lifts: usize,
    /// How long the machine takes, less any time for changing pens.
    pub time: JobTime,
    /// Whether a laser burns it, and no pen draws it.
    pub is_burn: bool,
    /// Whether G-code or HPGL is turned a quarter, clockwise, since the page fits the machine's bed only so.
    pub is_turned: bool,
    /// Whether HPGL for no certain machine goes beyond what HP's desktop plotters reach on that paper.
    pub is_beyond_reach: bool,
}

impl PlotReport {
    /// What was changed to suit the machine.
    pub fn notes(&self) -> Vec<Note> {
        let turned = self.is_turned.then_some(Note::PageTurned);
        turned.into_iter().chain(self.is_beyond_reach.then_some(Note::BeyondReach)).collect()
    }
}

/// The open strokes of one pen.
pub(super) struct PenLayer<'a> {
    pub(super) name: &'a str,
    /// The number of the pen, from 1.
    pub(super) number: usize,
    pub(super) paths: &'a [Vec<Point>],
}

/// A drawing with its target, and with the plot if there is one.
pub(crate) struct Export<'a> {
    pub(super) drawing: &'a Drawing,
    pub(super) target: &'a Target,
    pub(super) boxes: Boxes,
    /// The strokes of the pen, if the target has one.
    pub(super) plot: Option<Plot>,
    pub(super) bed: Bed,
    is_beyond_reach: bool,
    colours: Vec<[u8; 4]>,
    layers: Vec<InkLayer<'a>>,
    correction: Option<ToneCorrection>,
    progress: &'a dyn Fn(f32),
    done: Cell<f32>,
}

impl<'a> Export<'a> {
    pub(crate) fn new(
        drawing: &'a Drawing,
        target: &'a Target,
        progress: &'a dyn Fn(f32),
    ) -> Result<Self, WriteError> {
        let process = &target.process;
        let mut boxes = target.layout.boxes(drawing, process.finish.mirror)?;
        let guides = boxes.guides.iter().flat_map(|guide| &guide.paths).flatten().copied();
        let extent = Rect::around(guides.chain(Rect::of_size(drawing.size).corners()));
        let has_outline =
            target.only.is_none_or(|ink| usize::from(ink.0) + 1 == drawing.inks.len());
        boxes.guides.retain(|guide| has_outline || guide.name != OUTLINE);
        // Crop marks that lie on a dark paper must show there.
        let paper = target.colouring.painted;
        if !target.format.is_for_press && paper.is_mostly_opaque() && paper.luminance() < 0.5 {
            let marks = boxes.guides.iter_mut().filter(|guide| guide.name == CROP_MARKS);
            marks.for_each(|guide| guide.colour = Colour::WHITE.0);
        }
        let is_layered = process.has_passes()
            || target.is_editable
            || !boxes.guides.is_empty()
            || drawing.inks.len() > 1
            || drawing.inks.iter().any(|ink| ink.is_named);
        let correction = process.curve.as_ref().map(|curve| ToneCorrection::new(drawing, curve));
        let mut export = Self {
            drawing,
            target,
            bed: Bed::new(process.machine.as_ref(), target.format.kind, boxes.media),
            boxes,
            plot: None,
            is_beyond_reach: false,
            colours: drawing.colours(),
            layers: if is_layered { drawing.layers() } else { Vec::new() },
            correction: correction.transpose()?,
            progress,
            done: Cell::new(0.0),
        };
        export.plot = match process.relief.and_then(|relief| relief.beam) {
            Some(spot) => Some(export.ground_passes(spot)?),
            None => process.finish.plot(export.page(), &|sink| export.trace(sink, 0.0..0.5))?,
        };
        let on_bed = match &export.plot {
            // The files of all the inks must be laid alike, so what decides is the same for each.
            Some(_) if process.machine.is_none() && target.only.is_some() => {
                export.bed.check(extent.corners())
            }
            Some(_) => export
                .bed
                .check(export.strokes().flat_map(|strokes| strokes.paths).flatten().copied()),
            None => export.bed.check(export.page().bounds().corners()),
        };
        match on_bed {
            // The bed was only assumed, and the file may be for a larger plotter.
            Err(_) if process.machine.is_none() => {
                export.bed = Bed::lengthways(export.boxes.media);
                export.is_beyond_reach = true;
            }
            on_bed => on_bed?,
        }
        Ok(export)
    }

    /// The drawing's page, on the target's sheet and paper.
    pub(super) fn page(&self) -> Page<'_> {
        let mut page = self
            .drawing
            .page(&self.colours)
            .with_paper(self.target.colouring.painted.0)
            .with_physical(self.target.is_physical);
        page.sheet = Some(self.boxes.media);
        page.layers = &self.layers;
        page.guides = &self.boxes.guides;
        page
    }

    /// Reports how far one stage of the work has come, given that stage's part of the whole.
    pub(super) fn report_progress(&self, stage: &Range<f32>, share: f32) {
        self.done
            .set(self.done.get().max(stage.start + share.min(1.0) * (stage.end - stage.start)));
        (self.progress)(self.done.get());
    }

    /// Whether the file has the drawing's lines just as they are, unless it is mirrored.
    pub(super) fn is_plain(&self) -> bool {
        let finish = self.target.process.finish;
        finish.tool() == 0.0
            && finish.spread == 0.0
            && self.correction.is_none()
            && self.target.only.is_none()
    }

    /// Emits the drawing's marks with their tone corrected, before the target's finish.
    pub(super) fn trace(&self, sink: AnySink<'_>, stage: Range<f32>) -> Result<(), Error> {
        let flattened = Flattened::new(self.drawing)?;
        let parts: Vec<_> =
            flattened.parts().filter(|part| self.target.writes(part.ink())).collect();
        self.trace_parts(&parts, sink, stage)
    }

    /// Emits the marks of some parts of the drawing with their tone corrected, before the target's finish.
    pub(super) fn trace_parts(
        &self,
        parts: &[Part<'_>],
        sink: AnySink<'_>,
        stage: Range<f32>,
    ) -> Result<(), Error> {
        let trace = |sink: AnySink<'_>| {
            let progress = |share| self.report_progress(&stage, share);
            parallel::trace(self.drawing, parts, sink, &progress)
        };
        let lightening = Lightening::new(self.drawing, self.target);
        let correction = self.correction.as_ref();
        if lightening.is_none() && correction.is_none() {
            return trace(sink);
        }
        let nib = self.target.nib();
        trace(&mut Weighted { lightening, correction, nib, ink: Ink::MAIN, sink })
    }

    /// The inks of the drawing that this file holds.
    pub(super) fn written_inks(&self) -> impl Iterator<Item = Ink> {
        let inks = (0..=u8::MAX).map(Ink).take(self.drawing.inks.len());
        inks.filter(|&ink| self.target.writes(ink))
    }

    /// The outlines of what the process will leave on the paper. They are not merged.
    pub(super) fn shapes(&self) -> Result<Shapes, Error> {
        let mut shapes = Shapes::new(self.page());
        let finish = self.target.process.finish;
        match &self.plot {
            Some(plot) => plot.trace(&mut shapes)?,
            None => finish.apply(self.page(), &mut shapes, &|sink| self.trace(sink, 0.0..0.4))?,
        }
        Ok(shapes)
    }

    /// Whether lines of even width may stay strokes. They may not in a file that is for a laser.
    pub(super) fn keeps_strokes(&self) -> bool {
        self.drawing.keeps_strokes && self.target.is_printed()
    }

    /// The outlines of all that is inked or burnt, merged on all cores. It leaves the last fifth of the progress to the writer.
    pub(super) fn merged(&self, keeps_strokes: bool) -> Result<Merged, Error> {
        let mut merger = Merger::new(self.page());
        if keeps_strokes {
            merger = merger.keeping_strokes();
        }
        let finish = self.target.process.finish;
        finish.apply(self.page(), &mut merger, &|sink| self.trace(sink, 0.0..0.35))?;
        self.merge(&mut merger, self.written_inks(), 0.35..0.8)?;
        Ok(merger.finish())
    }

    /// Merges a merger's tiles on all cores. For a relief, it cuts each of the `inks` out of the ground.
    pub(super) fn merge(
        &self,
        merger: &mut Merger,
        inks: impl IntoIterator<Item = Ink>,
        stage: Range<f32>,
    ) -> Result<(), Error> {
        if let Some(relief) = self.target.process.relief {
            // A beam's middle follows the ground's edge, and all its width must stay within that.
            let ground = self.boxes.ground.inflate(-0.5 * relief.beam.unwrap_or(0.0));
            inks.into_iter().try_for_each(|ink| merger.cut_out_of(ink, ground))?;
        }
        let mut tiles: Vec<&mut Tile> = merger.tiles().collect();
        let batch_size = TILES_PER_REPORT * threads();
        let batches = tiles.len().div_ceil(batch_size);
        for (number, batch) in tiles.chunks_mut(batch_size).enumerate() {
            self.report_progress(&stage, number as f32 / batches as f32);
            for_each(batch, |tile| tile.merge());
        }
        Ok(())
    }

    /// The passes of a laser that burn away the ground of a relief.
    fn ground_passes(&self, spot: f32) -> Result<Plot, Error> {
        let merged = self.merged(false)?;
        let mut laser = Pen::new(spot, self.boxes.ground)?.with_beam(true);
        let place =
            |corner: &[i32; 2]| Point::from(corner.map(|steps| steps as f32)) * self.drawing.grid;
        for ink in merged.inks() {
            let mut ground = Polygons::new();
            merged.polygons(ink, |polygon| {
                ground.push(polygon.iter().map(place).collect());
                Ok::<_, Error>(())
            })?;
            laser.fill(ink, &ground)?;
        }
        Ok(laser.finish())
    }

    /// The strokes of each ink of the plot.
    pub(super) fn inks(&self) -> impl Iterator<Item = PenLayer<'_>> {
        let layers =
            self.plot.iter().flat_map(|plot| &plot.layers).filter(|(_, paths)| !paths.is_empty());
        layers.map(|(ink, paths)| PenLayer {
            name: self.drawing.inks[usize::from(ink.0)].name(),
            number: usize::from(ink.0) + 1,
            paths,
        })
    }

    /// The strokes of each guide.
    pub(super) fn guides(&self) -> impl Iterator<Item = PenLayer<'_>> {
        let numbered = (self.drawing.inks.len() + 1..).zip(&self.boxes.guides);
        numbered.map(|(number, Guide { name, paths, .. })| PenLayer { name, number, paths })
    }

    /// The strokes of each ink, and then of each guide.
    pub(super) fn strokes(&self) -> impl Iterator<Item = PenLayer<'_>> {
        self.inks().chain(self.guides())
    }

    pub(crate) fn report(&self) -> Option<PlotReport> {
        let plot = self.plot.as_ref()?;
        let stats = plot.stats();
        let seconds = self.target.process.motion.time(plot, self.bed.home);
        let time = JobTime { seconds: seconds as f32 };
        Some(PlotReport {
            ink: stats.ink,
            travel: stats.travel,
            lifts: stats.lifts,
            time,
            is_burn: self.target.nib().is_none(),
            is_beyond_reach: self.is_beyond_reach,
            is_turned: self.bed.is_turned
                && matches!(self.target.format.kind, FileKind::Gcode | FileKind::Hpgl),
        })
    }
}

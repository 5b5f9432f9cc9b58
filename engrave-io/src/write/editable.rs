//! A drawing as curves in named groups, for a drawing program.

use std::ops::Range;

use engrave_core::parallel::{self, threads};
use engrave_drawing::{Flattened, Part};
use engrave_plot::{CurveGroup, Figure, Outliner, PathStyle, Plot};
use engrave_ribbon::{Error, Ink};

use super::Export;

/// The group of lines that have no name, and of a pen's strokes.
const LINES: &str = "lines";
/// The group of filled shapes that have no name.
const SHAPES: &str = "shapes";
/// The one group of a relief, which is all that is burnt away round the picture.
const RELIEF: &str = "ground";
/// The part of the progress that tracing and merging take.
const MERGING: Range<f32> = 0.0..0.5;
/// The part of the progress that fitting takes.
const FITTING: Range<f32> = 0.6..0.95;
/// The figures that each thread fits between two reports of progress. Threads wait for each other at a report.
const FIGURES_PER_REPORT: usize = 1024;

/// What one ink has under one name, at some stage on its way to curves.
struct Group<T> {
    ink: Ink,
    name: &'static str,
    content: T,
}

impl<T> Group<T> {
    fn with<U>(&self, content: U) -> Group<U> {
        Group { ink: self.ink, name: self.name, content }
    }
}

impl Export<'_> {
    /// The groups that have any marks: by ink, and then in the order that their names first come in the drawing.
    pub(super) fn curves(&self) -> Result<Vec<CurveGroup<'static>>, Error> {
        let mut groups = match &self.plot {
            Some(plot) => pen_figures(plot, self.drawing.grid)?,
            None => self.figures()?,
        };
        groups.retain(|group| !group.content.is_empty());
        let total: usize = groups.iter().map(|group| group.content.len()).sum();
        let mut done = 0;
        let fit = |group: Group<Vec<Figure>>| {
            let mut paths = Vec::new();
            for batch in group.content.chunks(FIGURES_PER_REPORT * threads()) {
                self.report_progress(&FITTING, done as f32 / total as f32);
                paths.extend(parallel::map(batch, Figure::fit));
                done += batch.len();
            }
            CurveGroup::new(group.ink, group.name, paths)
        };
        Ok(groups.into_iter().map(fit).collect())
    }

    /// The marks of each group, finished for the process and merged.
    fn figures(&self) -> Result<Vec<Group<Vec<Figure>>>, Error> {
        let flattened = Flattened::new(self.drawing)?;
        let groups = self.grouped(&flattened);
        let mut jobs = Vec::new();
        for (number, group) in groups.iter().enumerate() {
            let progress = |share: f32| {
                MERGING.start
                    + (MERGING.end - MERGING.start) * (number as f32 + share) / groups.len() as f32
            };
            let mut outliner = Outliner::new(self.page());
            if self.keeps_strokes() {
                outliner = outliner.keeping_strokes();
            }
            self.target.process.finish.apply(self.page(), &mut outliner, &|sink| {
                self.trace_parts(&group.content, sink, progress(0.0)..progress(0.5))
            })?;
            self.merge(outliner.merger(), [group.ink], progress(0.5)..progress(1.0))?;
            jobs.push((Some(outliner), group.with(Vec::new())));
        }
        parallel::for_each(&mut jobs, |(outliner, group)| {
            group.content = outliner.take().map(Outliner::finish).unwrap_or_default();
        });
        Ok(jobs.into_iter().map(|(_, group)| group).collect())
    }

    /// The parts of each group. A relief's ground is cut round all of an ink's marks at once.
    fn grouped<'a>(&self, flattened: &'a Flattened<'a>) -> Vec<Group<Vec<Part<'a>>>> {
        let mut groups = Vec::new();
        for ink in self.written_inks() {
            let parts = flattened.parts().filter(|part| part.ink() == ink);
            if self.target.process.relief.is_some() {
                groups.push(Group { ink, name: RELIEF, content: parts.collect() });
                continue;
            }
            let first = groups.len();
            for part in parts {
                let name = part.name().unwrap_or(if part.is_shape() { SHAPES } else { LINES });
                match groups[first..].iter_mut().find(|group| group.name == name) {
                    Some(group) => Vec::push(&mut group.content, part),
                    None => groups.push(Group { ink, name, content: vec![part] }),
                }
            }
        }
        groups
    }
}

/// The strokes of each pen, in the order that they are drawn. A plan joins lines whatever their names.
fn pen_figures(plot: &Plot, grid: f32) -> Result<Vec<Group<Vec<Figure>>>, Error> {
    let style = PathStyle::Pen(plot.nib / grid);
    let mut groups = Vec::new();
    for (ink, strokes) in &plot.layers {
        let lines =
            strokes.iter().map(|line| Figure::line(line.iter().copied(), false, style, grid));
        groups.push(Group { ink: *ink, name: LINES, content: lines.collect::<Result<_, _>>()? });
    }
    Ok(groups)
}

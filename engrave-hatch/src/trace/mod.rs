//! The second reader: centrelines with widths.

mod section;

use alloc::{vec, vec::Vec};
use core::f32::consts::SQRT_2;

use engrave_core::{Level, View, simd};
use engrave_ribbon::{
    Contour, Contours, Error, Ink, Point, Rect, StrokePoint, StrokeSink, TraceError, runs,
};

use crate::jumps::{Axis, Jumps};
use crate::{Batch, Family};

/// Points along a line to each pitch: one every half pixel at pitch 3.
const POINTS_PER_PITCH: f32 = 6.0;
/// A run ends where it is thinner than this share of the pitch: a tenth of a pixel at pitch 3.
pub(crate) const THINNEST: f32 = 1.0 / 30.0;
/// Under this pitch, the square of any length within the bounds is finite.
const WIDEST_PITCH: f32 = 1e10;
/// The least jump of the phase, in lines. A smaller step crowds no more lines than the pitch allows for.
const LEAST_JUMP: f32 = 2.0;
/// A line has met a jump where the phase along it is off by this share of a line.
const OFF_THE_LINE: f32 = 0.1;

/// Walks a [`Family`] into strokes, in whatever direction its lines run.
///
/// Each line is followed from end to end, or round its ring, and both of its edges are found
/// six times a pitch. The stroke runs midway between them, so its ribbon is the shape that
/// [`cover`](crate::cover) shades. A line is split only where it is thinner than a thirtieth of
/// the pitch. It stops where the phase jumps, as a depth map does at a silhouette, and where lines lie more than
/// eight to a pitch. The cost is linear in the area over the square of the pitch.
#[derive(Clone, Copy, Debug)]
#[non_exhaustive]
pub struct Tracer {
    /// Where to look for lines. Strokes may run up to two pitches past it.
    pub bounds: Rect,
    /// The usual spacing of the lines. A ring much smaller than this may be missed.
    pub pitch: f32,
    /// The ink that strokes are given.
    pub ink: Ink,
    /// The SIMD level to work at. It does not change the result.
    pub level: Level,
}

impl Tracer {
    /// The width, as a share of the spacing, under which a line is not traced.
    pub const THINNEST: f32 = THINNEST;

    /// The most squares of one pitch that the bounds may hold.
    pub const MOST_CELLS: usize = 1 << 26;

    /// Traces within `bounds`, in the main ink.
    pub fn new(bounds: Rect, pitch: f32) -> Self {
        Self { bounds, pitch, ink: Ink::MAIN, level: simd::detect() }
    }

    /// Sets the ink.
    #[must_use]
    pub const fn with_ink(self, ink: Ink) -> Self {
        Self { ink, ..self }
    }

    /// Emits every run of every line, from the top of the bounds down.
    ///
    /// # Errors
    ///
    /// [`Error::Bounds`], if the bounds are not finite, the pitch is not between 0 and 10¹⁰, or the bounds hold more than
    /// [`MOST_CELLS`](Self::MOST_CELLS) squares of one pitch. [`Error::TooDense`], if lines lie more than
    /// eight to a pitch over much of the bounds.
    pub fn trace<S: StrokeSink>(
        &self,
        family: &impl Family,
        sink: &mut S,
    ) -> Result<(), TraceError<S::Error>> {
        // A line whose centre is just outside may still ink the edge.
        let bounds = self.bounds.inflate(self.pitch);
        let (phases, columns) =
            self.sample_phases(family, bounds).ok_or(TraceError::Source(Error::Bounds))?;
        let mut contours =
            Contours::new(&phases, columns, 0.0).or(Err(TraceError::Source(Error::TooDense)))?;
        let grid = View::new(&phases, columns, phases.len() / columns)
            .or(Err(TraceError::Source(Error::Bounds)))?;
        for (node, axis) in Jumps::find(grid, LEAST_JUMP).iter() {
            contours.stop_between(node, axis == Axis::Down);
        }
        let mut contour = Contour::default();
        let mut line = Vec::new();
        while contours.find_next(&mut contour) {
            contour.points.iter_mut().for_each(|at| *at = bounds.min + *at * self.pitch);
            if !contour.closed {
                self.lengthen(family, &mut contour);
            }
            self.measure(family, &contour, &mut line);
            emit_runs(&mut line, contour.closed, self.ink, sink).map_err(TraceError::Sink)?;
        }
        Ok(())
    }

    /// The phase once a pitch across and down `bounds`, in rows, and the length of a row. `None` if
    /// that would be no squares, or too many.
    fn sample_phases(&self, family: &dyn Family, bounds: Rect) -> Option<(Vec<f32>, usize)> {
        let step = self.pitch;
        let cells = bounds.size() * (1.0 / self.pitch);
        let [across, down] = [cells.x, cells.y].map(|side| libm::ceilf(side) + 1.0);
        let fits = across > 1.0 && down > 1.0 && across * down <= Self::MOST_CELLS as f32;
        if !(step > 0.0 && step < WIDEST_PITCH && fits) {
            return None;
        }
        let columns = across as usize;
        let mut phases = vec![0.0; columns * down as usize];
        let mut batch = Batch::new(self.level);
        for (y, row) in phases.chunks_exact_mut(columns).enumerate() {
            for (chunk, phases) in row.chunks_mut(Batch::LEN).enumerate() {
                let x = |i: usize| (chunk * Batch::LEN + i.min(phases.len() - 1)) as f32;
                batch.at = [
                    core::array::from_fn(|i| bounds.min.x + x(i) * step),
                    [bounds.min.y + y as f32 * step; Batch::LEN],
                ];
                family.batch(&mut batch);
                phases.copy_from_slice(&batch.phase[..phases.len()]);
            }
        }
        Some((phases, columns))
    }

    /// Carries each end of a contour that lies within the bounds on to the jump that stopped it. A contour stops on
    /// the grid, up to a square's diagonal short of there.
    fn lengthen(&self, family: &dyn Family, contour: &mut Contour) {
        let step = self.pitch / POINTS_PER_PITCH;
        // Higher phases are on a contour's right, so its last end runs to the gradient's left.
        for sense in [1.0, -1.0] {
            if let Some(mut at) =
                contour.points.last().copied().filter(|&at| self.bounds.contains(at))
            {
                let gradient = family.sample(at).gradient;
                let along = gradient.unit().left() * (sense * step);
                for _ in 0..(SQRT_2 * POINTS_PER_PITCH) as u32 {
                    at += along;
                    let sample = family.sample(at);
                    let miss = contour.level - sample.phase;
                    let is_on_line = miss.abs() < OFF_THE_LINE
                        && (sample.gradient - gradient).length() < 0.5 * gradient.length();
                    if !is_on_line {
                        break;
                    }
                    at += gradient * (miss / gradient.dot(gradient));
                    contour.points.push(at);
                }
            }
            contour.points.reverse();
        }
    }

    /// Finds the line's middle and its width at even steps along its contour. It is not generic, since it
    /// is compiled once for each SIMD level.
    fn measure(&self, family: &dyn Family, contour: &Contour, line: &mut Vec<StrokePoint>) {
        line.clear();
        let step = self.pitch / POINTS_PER_PITCH;
        let join = contour.points.first().filter(|_| contour.closed);
        // How far along this chord the next point lies.
        let mut next = 0.0;
        for (&from, &to) in contour.points.iter().zip(contour.points.iter().skip(1).chain(join)) {
            let length = (to - from).length();
            while next < length {
                line.push(StrokePoint { at: from.lerp(to, next / length), width: 0.0 });
                next += step;
            }
            next -= length;
        }
        let mut batch = Batch::new(self.level);
        for points in line.chunks_mut(Batch::LEN) {
            for i in 0..Batch::LEN {
                Point { x: batch.at[0][i], y: batch.at[1][i] } = points[i.min(points.len() - 1)].at;
            }
            simd::dispatch!(self.level, simd => section::across(simd, family, contour.level, self.pitch, &mut batch));
            for (i, point) in points.iter_mut().enumerate() {
                let width =
                    if batch.width[i] >= THINNEST * self.pitch { batch.width[i] } else { 0.0 };
                *point = StrokePoint { at: Point::new(batch.at[0][i], batch.at[1][i]), width };
            }
        }
    }
}

/// Emits each run of a line that has ink. A ring that has a gap is opened there.
pub(crate) fn emit_runs<S: StrokeSink>(
    line: &mut Vec<StrokePoint>,
    closed: bool,
    ink: Ink,
    sink: &mut S,
) -> Result<(), S::Error> {
    if closed {
        match line.iter().position(|point| point.width == 0.0) {
            None if line.len() > 2 => return sink.stroke(ink, true, line),
            None => return Ok(()),
            Some(gap) => {
                line.rotate_left(gap);
                line.push(line[0]);
            }
        }
    }
    runs(line).filter(|run| run.len() > 1).try_for_each(|run| sink.stroke(ink, false, run))
}

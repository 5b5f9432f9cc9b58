//! What a plotter draws.

use alloc::{vec, vec::Vec};
use core::convert::Infallible;
use core::fmt::Write;

use engrave_ribbon::{Error, Ink, Point, StrokePoint, StrokeSink, TraceError};

use crate::{InkLayer, Page};

/// The ink of a stroke's two round ends, in square nibs.
const ROUND_ENDS: f32 = core::f32::consts::FRAC_PI_4;

/// Open strokes of one width, in the order to draw them.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Plot {
    /// The width of every stroke.
    pub nib: f32,
    /// Each ink, and its strokes.
    pub layers: Vec<(Ink, Vec<Vec<Point>>)>,
}

/// What a plot costs.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
#[non_exhaustive]
pub struct PlotStats {
    /// The distance with the pen down.
    pub ink: f64,
    /// The distance with the pen up, from stroke to stroke within each layer.
    pub travel: f64,
    /// How often the pen is lifted.
    pub lifts: usize,
}

impl Plot {
    /// Measures the ink, the travel and the lifts.
    pub fn stats(&self) -> PlotStats {
        let mut stats = PlotStats::default();
        for (_, strokes) in &self.layers {
            let mut pen = None;
            for stroke in strokes {
                for (i, &at) in stroke.iter().enumerate() {
                    let step =
                        f64::from(pen.replace(at).map_or(0.0, |from: Point| (at - from).length()));
                    *(if i == 0 { &mut stats.travel } else { &mut stats.ink }) += step;
                }
            }
            stats.lifts += strokes.len();
        }
        stats
    }

    /// Emits the strokes at the nib's width, to see what the plot will look like. Their square
    /// ends are drawn out to the area of round ones.
    pub fn trace<S: StrokeSink>(
        &self,
        sink: &mut S,
    ) -> Result<(), TraceError<S::Error, Infallible>> {
        for (ink, stroke) in self
            .layers
            .iter()
            .flat_map(|(ink, strokes)| strokes.iter().map(move |stroke| (*ink, stroke)))
        {
            let mut points: Vec<_> =
                stroke.iter().map(|&at| StrokePoint { at, width: self.nib }).collect();
            for _ in 0..2 {
                if let [end, next, ..] = &mut points[..] {
                    end.at = end.at + (end.at - next.at).unit() * (0.5 * ROUND_ENDS * self.nib);
                }
                points.reverse();
            }
            sink.stroke(ink, false, &points).map_err(TraceError::Sink)?;
        }
        Ok(())
    }

    /// Writes an SVG document with one Inkscape layer to an ink, numbered from 1. It has no paper,
    /// which a plotter would outline.
    pub fn write_svg(&self, out: &mut dyn Write, page: Page<'_>) -> Result<(), Error> {
        let unnamed = vec![InkLayer { name: "ink", is_dye: false }; page.inks.len()];
        let page = Page {
            paper: [0; 4],
            layers: if page.layers.is_empty() { &unnamed } else { page.layers },
            ..page
        };
        page.open(out)?;
        for (ink, strokes) in &self.layers {
            page.open_ink(out, *ink, Some(self.nib))?;
            page.write_strokes(out, strokes)?;
            out.write_str("</g>\n")?;
        }
        page.close(out)
    }
}

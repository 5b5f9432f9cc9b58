//! The lines that a shape is hatched with.

use alloc::{string::String, vec::Vec};
use core::fmt;

use engrave_ribbon::{
    ClipStrokes, Error, Ink, Point, PolygonBuilder, Polygons, Ribbons, Side, Simplify, StrokeSink,
    TraceError, boolean, polygons_path,
};

use super::Area;
use super::ruling::Ruling;
use crate::scalar::tone_at;
use crate::{Family, Sample, ScalarField, Tracer};

/// The tone of straight lines, until another is set.
const USUAL_TONE: f32 = 0.3;

/// How far an outline may stray, as a share of the pitch.
const TOLERANCE: f32 = 1.0 / 200.0;

/// A line whose centre is this many pitches outside a shape leaves no ink in it.
const REACH: f32 = 2.0;

/// Lines to fill an [`Area`] with: straight, crossed, or those of any [`Family`].
///
/// ```
/// use engrave_hatch::{Area, FillRule, Hatch, Point, Rect, Strokes};
///
/// let frame = [Rect::of_size([90.0, 90.0]).corners(), Rect::new([30.0, 30.0], [60.0, 60.0]).corners()];
/// let area = Area::new(frame, FillRule::EvenOdd)?;
///
/// // For a screen or a press: SVG path data, trimmed to the shape.
/// let d = Hatch::crossed([45.0, -45.0], 3.0).with_tone(|at: Point| at.y / 100.0).path(&area)?;
///
/// // For a pen: centrelines.
/// let mut strokes = Strokes::default();
/// Hatch::straight(0.0, 10.0).with_inset(2.0).trace(&area, &mut strokes)?;
/// assert_eq!(strokes.0.len(), 12);
/// # Ok::<(), engrave_hatch::Error>(())
/// ```
///
/// The cost is about linear in the area over the square of the pitch. Each method fails with
/// [`Error::Bounds`] if the pitch is not positive, or if the shape's bounds hold more than
/// [`Tracer::MOST_CELLS`] squares of it.
#[derive(Clone, Copy, Debug)]
pub struct Hatch<'a, T = f32> {
    lines: Lines<'a>,
    pitch: f32,
    /// With none, a family keeps its own widths.
    tone: Option<T>,
    inset: f32,
    ink: Ink,
}

#[derive(Clone, Copy)]
enum Lines<'a> {
    Straight(f32),
    Crossed([f32; 2]),
    Following(&'a dyn Family),
}

impl fmt::Debug for Lines<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Straight(degrees) => write!(f, "Straight({degrees})"),
            Self::Crossed(degrees) => write!(f, "Crossed({degrees:?})"),
            Self::Following(_) => f.write_str("Following(..)"),
        }
    }
}

impl<'a> Hatch<'a> {
    /// Lines `pitch` apart that rise to the right at so many degrees, at a tone of 0.3.
    pub const fn straight(degrees: f32, pitch: f32) -> Self {
        Self::of(Lines::Straight(degrees), pitch, Some(USUAL_TONE))
    }

    /// Two such sets, of one width, which together have the tone.
    pub const fn crossed(degrees: [f32; 2], pitch: f32) -> Self {
        Self::of(Lines::Crossed(degrees), pitch, Some(USUAL_TONE))
    }

    /// The lines of a family, whose usual spacing is `pitch`. They keep their own widths, until a tone is set.
    pub const fn following(family: &'a dyn Family, pitch: f32) -> Self {
        Self::of(Lines::Following(family), pitch, None)
    }

    const fn of(lines: Lines<'a>, pitch: f32, tone: Option<f32>) -> Self {
        Self { lines, pitch, tone, inset: 0.0, ink: Ink::MAIN }
    }
}

impl<'a, T: ScalarField> Hatch<'a, T> {
    /// Sets the share of the paper that is inked, from 0 to 1: a number, or a function of the point.
    #[must_use]
    pub fn with_tone<U: ScalarField>(self, tone: U) -> Hatch<'a, U> {
        let Self { lines, pitch, inset, ink, .. } = self;
        Hatch { lines, pitch, tone: Some(tone), inset, ink }
    }

    /// Ends the lines this far inside the outline; or outside it, if that is negative.
    #[must_use]
    pub fn with_inset(self, inset: f32) -> Self {
        Self { inset, ..self }
    }

    /// Sets the ink that strokes are given.
    #[must_use]
    pub fn with_ink(self, ink: Ink) -> Self {
        Self { ink, ..self }
    }

    /// Emits centrelines that end exactly on the outline. A straight line of one tone has two points.
    ///
    /// The corners of a wide line can overhang the outline, so inset a pen's lines by half of its nib.
    pub fn trace<S: StrokeSink>(
        &self,
        area: &Area,
        sink: &mut S,
    ) -> Result<(), TraceError<S::Error>> {
        self.trace_within(&area.inset(self.inset).map_err(TraceError::Source)?, sink)
    }

    /// The ink as polygons, which are trimmed to the outline and do not overlap.
    pub fn polygons(&self, area: &Area) -> Result<Polygons, Error> {
        let area = area.inset(self.inset)?;
        let tolerance = TOLERANCE * self.pitch;
        let mut lines = PolygonBuilder::default();
        let mut points = Vec::new();
        let mut ribbons =
            Ribbons::new(Simplify::new(&mut lines, tolerance), &mut points, tolerance);
        self.trace_within(&area.inset(-REACH * self.pitch).or(Err(Error::Bounds))?, &mut ribbons)?;
        boolean::intersection(&lines.polygons, area.polygons())
    }

    /// The ink, trimmed to the outline, as SVG path data in the shape's own units.
    pub fn path(&self, area: &Area) -> Result<String, Error> {
        polygons_path(&self.polygons(area)?, TOLERANCE * self.pitch)
    }

    fn trace_within<S: StrokeSink>(
        &self,
        area: &Area,
        sink: &mut S,
    ) -> Result<(), TraceError<S::Error>> {
        let Self { pitch, ink, .. } = *self;
        if !(pitch > 0.0 && pitch.is_finite()) {
            return Err(TraceError::Source(Error::Bounds));
        }
        if area.polygons().is_empty() {
            return Ok(());
        }
        let tone = |at: Point| self.tone.as_ref().map_or(0.0, |tone| tone_at(tone, at));
        let ruling = |degrees: f32| {
            let along = Some(Point::heading(degrees)).filter(|along| along.is_finite());
            along
                .map(|along| Ruling { along, pitch, ink })
                .ok_or(TraceError::Source(Error::Expected("a finite angle")))
        };
        match self.lines {
            Lines::Straight(degrees) => ruling(degrees)?.trace(area, &tone, sink),
            Lines::Crossed(angles) => {
                // The paper shows only where both sets leave it bare.
                let width = |at: Point| 1.0 - libm::sqrtf(1.0 - tone(at));
                [ruling(angles[0])?, ruling(angles[1])?]
                    .iter()
                    .try_for_each(|set| set.trace(area, &width, sink))
            }
            Lines::Following(family) => {
                let tracer = Tracer::new(area.bounds(), pitch).with_ink(ink);
                let kept = [(&area.region, Side::Inside)];
                let sink = &mut ClipStrokes::new(sink, &kept);
                match self.tone {
                    None => tracer.trace(&family, sink),
                    Some(_) => {
                        tracer.trace(&|at| Sample { width: tone(at), ..family.sample(at) }, sink)
                    }
                }
            }
        }
    }
}

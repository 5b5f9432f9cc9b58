//! How streamlines are laid.

use alloc::vec::Vec;

use engrave_ribbon::{Error, Ink, Point, Rect, StrokePoint, StrokeSink, TraceError};

use super::grow::{End, Growth, Rules, Widths};
use super::occlusions::Barriers;
use super::{DirectionField, Occlusions, Streamlines, paper};
use crate::ScalarField;

/// Lays evenly spaced streamlines through a [`DirectionField`], by the method of Jobard and Lefer.
///
/// Each line starts one pitch from another, and runs both ways until it crowds a line, turns too sharply,
/// closes a ring, meets an occlusion or leaves the mask. Where the field has no direction, it runs straight on.
///
/// ```
/// use engrave_hatch::{DirectionField, Point, Streamliner};
/// use engrave_plot::{Page, Svg};
///
/// let size = Point::new(200.0, 200.0);
/// let middle = Point::new(100.0, 100.0);
/// let spiral = DirectionField::from_fn(size, 2.0, |at| (at - middle).left() + (at - middle) * 0.4)?;
/// let lines = Streamliner::new(4.0).with_mask(|at: Point| 90.5 - (at - middle).length()).lay(&spiral)?;
///
/// let mut svg = Svg::new(String::new(), Page::new(size, 0.05))?;
/// lines.trace(|at: Point| at.x / size.x, &mut svg)?;
/// assert!(svg.finish()?.contains("<path"));
/// # Ok::<(), engrave_hatch::Error>(())
/// ```
///
/// Time and memory are linear in the picture's area over the square of the finest pitch.
#[derive(Clone, Copy, Debug)]
pub struct Streamliner<'a, P = f32, M = f32> {
    rules: Rules,
    pitch: P,
    mask: M,
    seeds: &'a [Point],
    barriers: Barriers<'a>,
}

impl Streamliner<'_> {
    /// The most squares of the finest pitch that a picture may hold.
    pub const MOST_CELLS: usize = 1 << 23;

    /// Lines `pitch` apart, over the whole picture.
    pub const fn new(pitch: f32) -> Self {
        let rules =
            Rules { finest: pitch, closest: 0.55, shortest: 2.0, sharpest: 90.0, taper: 4.0 };
        let barriers = Barriers { occlusions: None, origin: Point::ZERO };
        Self { rules, pitch, mask: 1.0, seeds: &[], barriers }
    }
}

impl<'a, P: ScalarField, M: ScalarField> Streamliner<'a, P, M> {
    /// Lets the pitch vary. It is held between the one given to [`new`](Streamliner::new) and 16 times that.
    #[must_use]
    pub fn with_varying_pitch<Q: ScalarField>(self, pitch: Q) -> Streamliner<'a, Q, M> {
        let Self { rules, mask, seeds, barriers, .. } = self;
        Streamliner { rules, pitch, mask, seeds, barriers }
    }

    /// Keeps the lines to where `mask` is over a half. They end on its edge, at their full width.
    #[must_use]
    pub fn with_mask<N: ScalarField>(self, mask: N) -> Streamliner<'a, P, N> {
        let Self { rules, pitch, seeds, barriers, .. } = self;
        Streamliner { rules, pitch, mask, seeds, barriers }
    }

    /// Ends the lines where the depth jumps, at their full width. The lines on one side of a jump take no notice of
    /// those on the other, so each surface is filled up to its edge.
    #[must_use]
    pub fn with_occlusions(self, occlusions: &'a Occlusions) -> Self {
        self.with_occlusions_at(occlusions, Point::ZERO)
    }

    /// Ends the lines at [occlusions](Self::with_occlusions), for a field that covers only a part of their picture.
    /// The field's top left corner lies at `origin` in that picture.
    #[must_use]
    pub fn with_occlusions_at(self, occlusions: &'a Occlusions, origin: Point) -> Self {
        Self { barriers: Barriers { occlusions: Some(occlusions), origin }, ..self }
    }

    /// Starts the first lines from these points, so that those run unbroken. With none, the first starts
    /// from the middle of the picture.
    #[must_use]
    pub fn with_seeds(self, seeds: &'a [Point]) -> Self {
        Self { seeds, ..self }
    }

    /// Ends a line where it comes this near another, from 0.3 to 0.85 pitches. It starts at 0.55. Nearer
    /// gives longer lines, and farther gives more even gaps. In [`lay`](Self::lay), a line may pass the tapered tip of
    /// another at about half of this, so that neighbours do not all end together.
    #[must_use]
    pub fn with_closest(self, closest: f32) -> Self {
        Self { rules: Rules { closest, ..self.rules }, ..self }
    }

    /// Leaves out lines that are shorter than this, from 0 to 20 pitches. It starts at 2.
    #[must_use]
    pub fn with_shortest(self, shortest: f32) -> Self {
        Self { rules: Rules { shortest, ..self.rules }, ..self }
    }

    /// Ends a line where it would turn by more than this in one pitch, from 1 to 120 degrees. It starts at 90.
    #[must_use]
    pub fn with_sharpest(self, sharpest: f32) -> Self {
        Self { rules: Rules { sharpest, ..self.rules }, ..self }
    }

    /// Where a line ends among others, it hands its paper over to them along this length, from 0 to 100
    /// pitches. It starts at 4.
    #[must_use]
    pub fn with_taper(self, taper: f32) -> Self {
        Self { rules: Rules { taper, ..self.rules }, ..self }
    }

    /// Lays the lines. They run about one pitch past the edge of the picture.
    ///
    /// # Errors
    ///
    /// [`Error::Bounds`], if the pitch or the field's size is not positive, or if the picture holds more
    /// than [`MOST_CELLS`](Streamliner::MOST_CELLS) squares of the finest pitch. [`Error::Expected`], if a
    /// setting is out of its range.
    pub fn lay(&self, field: &DirectionField) -> Result<Streamlines, Error> {
        Ok(paper::share(&self.grow(field, Widths::Swelling)?))
    }

    /// Emits each line once, at one `width` and in the main ink. For a plotter, give the width of its nib.
    ///
    /// No line comes nearer to another than about the [closest gap](Self::with_closest), even at its ends, and none
    /// leaves the picture. The lines of [`lay`](Self::lay) do not suit one width, since their tips lean on their neighbours.
    ///
    /// # Errors
    ///
    /// Any error of [`lay`](Self::lay), or of the sink. [`Error::OutOfRange`], if the width is not a positive number.
    pub fn plot<S: StrokeSink>(
        &self,
        field: &DirectionField,
        width: f32,
        sink: &mut S,
    ) -> Result<(), TraceError<S::Error>> {
        if !(width > 0.0 && width.is_finite()) {
            return Err(TraceError::Source(Error::OutOfRange));
        }
        let growth = self.grow(field, Widths::Constant).map_err(TraceError::Source)?;
        growth.lines.iter().try_for_each(|line| {
            let points: Vec<_> =
                line.nodes().map(|node| StrokePoint { at: growth.nodes[node].at, width }).collect();
            sink.stroke(Ink::MAIN, line.ends[0] == End::Ring, &points).map_err(TraceError::Sink)
        })
    }

    fn grow<'b>(&'b self, field: &'b DirectionField, widths: Widths) -> Result<Growth<'b>, Error> {
        let rules = self.rules;
        rules.validate()?;
        let size = field.size();
        // A line just outside the picture may swell into it.
        let margin = if widths == Widths::Swelling { rules.finest } else { 0.0 };
        let bounds = Rect::of_size(size).inflate(margin);
        let cells = bounds.size() / rules.finest;
        if !(size.x > 0.0 && size.y > 0.0 && cells.x * cells.y <= Streamliner::MOST_CELLS as f32) {
            return Err(Error::Bounds);
        }
        let mut growth =
            Growth::new(field, rules, bounds, &self.pitch, &self.mask, self.barriers, widths);
        let middle = [size * 0.5];
        growth.fill(if self.seeds.is_empty() { &middle } else { self.seeds });
        Ok(growth)
    }
}

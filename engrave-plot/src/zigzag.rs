//! A line that swells, as one pass of a pen that swings from side to side.

use engrave_ribbon::{Ink, Point, StrokePoint, StrokeSink, Vertex};

/// How far a leg advances along the line, in nibs: at the narrowest swing, and at the widest.
const ADVANCE: [f32; 2] = [2.4, 0.85];
/// The most legs on one segment, however fine the nib.
const MOST_LEGS: usize = 1 << 16;

/// A [`StrokeSink`] that gives each stroke one width, the nib's, and makes it zigzag so that it inks as much paper.
///
/// Where a stroke is no wider than the nib, it runs straight. It needs no allocator.
#[derive(Debug)]
pub struct Zigzag<S> {
    sink: S,
    nib: f32,
    room: f32,
    last: Option<StrokePoint>,
    /// How far on the next corner is, and which side it is on.
    due: f32,
    side: f32,
}

impl<S> Zigzag<S> {
    /// Zigzags into `sink`, within a band that is `room` wide. For lines that fill an area, that is their pitch.
    pub fn new(sink: S, nib: f32, room: f32) -> Self {
        Self { sink, nib, room, last: None, due: 0.0, side: 0.5 }
    }

    /// The advance of a leg, and its swing from one side to the other, for a line of this width.
    fn leg(&self, width: f32) -> (f32, f32) {
        let share = (width / self.room).clamp(0.0, 0.8) / 0.8;
        let advance = ADVANCE[0] + (ADVANCE[1] - ADVANCE[0]) * share;
        let wanted = width / self.nib;
        // In nibs, a leg's area is its length, less what the inside of a corner overlaps.
        let inked = |swing: f32| {
            let tangent = swing / advance;
            (Point::new(swing, advance).length() - 0.25 * (tangent - libm::atanf(tangent)))
                / advance
        };
        let (mut low, mut high) = (0.0, (self.room / self.nib - 1.0).max(0.0));
        for _ in 0..10 {
            let middle = 0.5 * (low + high);
            *(if inked(middle) < wanted { &mut low } else { &mut high }) = middle;
        }
        (advance * self.nib, low * self.nib)
    }
}

impl<S: StrokeSink> StrokeSink for Zigzag<S> {
    type Error = S::Error;

    fn begin(&mut self, ink: Ink, closed: bool) -> Result<(), S::Error> {
        self.last = None;
        self.due = 0.0;
        self.sink.begin(ink, closed)
    }

    fn point(&mut self, at: Point, width: f32) -> Result<(), S::Error> {
        let to = StrokePoint { at, width };
        let Some(from) = self.last.replace(to) else { return Ok(()) };
        let length = (at - from.at).length();
        let left = (at - from.at).unit().left();
        for _ in 0..MOST_LEGS {
            if !(0.0..length).contains(&self.due) {
                break;
            }
            let here = from.blend(to, self.due / length);
            let (advance, swing) = self.leg(here.width);
            self.sink.point(here.at + left * (self.side * swing), self.nib)?;
            self.due += advance;
            self.side = -self.side;
        }
        self.due = (self.due - length).max(0.0);
        Ok(())
    }

    fn end(&mut self) -> Result<(), S::Error> {
        self.last.take().map_or(Ok(()), |last| self.sink.point(last.at, self.nib))?;
        self.sink.end()
    }
}

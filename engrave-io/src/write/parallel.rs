//! Tracing or drawing on other threads, while the calling thread takes the strokes or the rows in order.

use std::mem::take;
use std::sync::mpsc::sync_channel;
use std::thread;

use engrave_drawing::{Drawing, Part};
use engrave_ribbon::{AnySink, Error, FillSink, Ink, Point, Polygons, StrokePoint, StrokeSink};

/// The points in a batch: enough that waking another thread costs little.
const BATCH_POINTS: usize = 8192;
/// The batches, or the rows, that a thread may get ahead by.
const MOST_WAITING: usize = 64;

enum Recorded {
    Stroke { ink: Ink, closed: bool, length: usize },
    Shape(Ink, Polygons),
}

/// Some whole marks of one part. The points of its strokes follow one another.
#[derive(Default)]
struct MarkBatch {
    marks: Vec<Recorded>,
    points: Vec<StrokePoint>,
    ends_part: bool,
}

impl MarkBatch {
    fn replay(&self, sink: AnySink<'_>) -> Result<(), Error> {
        let mut points = self.points.as_slice();
        self.marks.iter().try_for_each(|mark| match *mark {
            Recorded::Stroke { ink, closed, length } => {
                sink.stroke(ink, closed, points.split_off(..length).unwrap_or_default())
            }
            Recorded::Shape(ink, ref shape) => sink.fill(ink, shape),
        })
    }
}

/// A sink that gathers marks into batches, and hands each to `send`.
struct Batcher<'a> {
    batch: MarkBatch,
    /// The ink of the stroke that is open, whether it is closed, and where its points start.
    open: (Ink, bool, usize),
    send: &'a mut dyn FnMut(MarkBatch) -> Result<(), Error>,
}

impl StrokeSink for Batcher<'_> {
    type Error = Error;

    fn begin(&mut self, ink: Ink, closed: bool) -> Result<(), Error> {
        self.open = (ink, closed, self.batch.points.len());
        Ok(())
    }

    fn point(&mut self, at: Point, width: f32) -> Result<(), Error> {
        self.batch.points.push(StrokePoint { at, width });
        Ok(())
    }

    fn end(&mut self) -> Result<(), Error> {
        let (ink, closed, start) = self.open;
        let end = self.batch.points.len();
        self.batch.marks.push(Recorded::Stroke { ink, closed, length: end - start });
        if end >= BATCH_POINTS { (self.send)(take(&mut self.batch)) } else { Ok(()) }
    }
}

impl FillSink for Batcher<'_> {
    fn fill(&mut self, ink: Ink, shape: &Polygons) -> Result<(), Error> {
        self.batch.marks.push(Recorded::Shape(ink, shape.clone()));
        Ok(())
    }
}

fn trace_in_batches(
    part: &Part<'_>,
    send: &mut dyn FnMut(MarkBatch) -> Result<(), Error>,
) -> Result<(), Error> {
    let mut batcher = Batcher { batch: MarkBatch::default(), open: (Ink::MAIN, false, 0), send };
    part.trace(&mut batcher)?;
    (batcher.send)(MarkBatch { ends_part: true, ..batcher.batch })
}

/// Gives `sink` the marks of some parts of a drawing, in their order.
pub(super) fn trace(
    drawing: &Drawing,
    parts: &[Part<'_>],
    sink: AnySink<'_>,
    progress: &dyn Fn(f32),
) -> Result<(), Error> {
    let mut deliver = |part: usize, batch: &MarkBatch| {
        // Most sources trace from the top of the page down.
        let depth = batch.points.first().map_or(0.0, |point| point.at.y / drawing.size.y);
        progress((part as f32 + depth.clamp(0.0, 1.0)) / parts.len() as f32);
        batch.replay(sink)
    };
    if cfg!(target_family = "wasm") {
        return parts
            .iter()
            .enumerate()
            .try_for_each(|(i, part)| trace_in_batches(part, &mut |batch| deliver(i, &batch)));
    }
    let workers = engrave_core::parallel::threads().min(parts.len());
    thread::scope(|scope| {
        // The workers take the parts in turn. Sending fails only once the sink has failed.
        let start = |worker| {
            let (sender, batches) = sync_channel(MOST_WAITING);
            let mut own = parts.iter().skip(worker).step_by(workers);
            scope.spawn(move || {
                let mut send = |batch| sender.send(Ok(batch)).or(Err(Error::Full));
                if let Err(error) = own.try_for_each(|part| trace_in_batches(part, &mut send)) {
                    sender.send(Err(error)).ok();
                }
            });
            batches
        };
        let queues: Vec<_> = (0..workers).map(start).collect();
        for part in 0..parts.len() {
            for batch in &queues[part % workers] {
                let batch = batch?;
                deliver(part, &batch)?;
                if batch.ends_part {
                    break;
                }
            }
        }
        Ok(())
    })
}

/// Takes a row of bytes, and returns `Err` if no more are wanted.
type RowSink<'a> = &'a mut dyn FnMut(Vec<u8>) -> Result<(), ()>;

/// Gives `take` each row that `draw` makes on another thread, until `take` fails.
pub(super) fn rows<E>(
    draw: impl FnOnce(RowSink<'_>) -> Result<(), ()> + Send,
    mut take: impl FnMut(Vec<u8>) -> Result<(), E>,
) -> Result<(), E> {
    if cfg!(target_family = "wasm") {
        let mut result = Ok(());
        draw(&mut |row| take(row).map_err(|error| result = Err(error))).ok();
        return result;
    }
    let (sender, rows) = sync_channel(MOST_WAITING);
    thread::scope(|scope| {
        scope.spawn(move || draw(&mut |row| sender.send(row).or(Err(()))));
        rows.into_iter().try_for_each(take)
    })
}

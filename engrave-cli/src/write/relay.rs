//! Tracing on some cores while another turns the strokes into outlines.

use std::sync::mpsc::{SyncSender, sync_channel};

use anyhow::Result;
use engrave_ribbon::{AnySink, Error, Ink, Point, StrokePoint, StrokeSink};

use crate::artwork::Artwork;

/// The parcels that a part may get ahead by.
const LEAD: usize = 64;
/// Points that are sent at once: enough that waking the other thread costs little.
const PARCEL: usize = 8192;

/// Some whole strokes: each one's ink, whether it is closed, and where its points start.
#[derive(Default)]
struct Parcel {
    strokes: Vec<(Ink, bool, usize)>,
    points: Vec<StrokePoint>,
}

struct Relay {
    parcel: Parcel,
    sender: SyncSender<Parcel>,
}

impl Relay {
    /// It fails only once the other side has, and that error is the one that is reported.
    fn send(&mut self) -> Result<(), Error> {
        self.sender.send(std::mem::take(&mut self.parcel)).map_err(|_| Error::Full)
    }
}

impl StrokeSink for Relay {
    type Error = Error;

    fn begin(&mut self, ink: Ink, closed: bool) -> Result<(), Error> {
        self.parcel.strokes.push((ink, closed, self.parcel.points.len()));
        Ok(())
    }

    fn point(&mut self, at: Point, width: f32) -> Result<(), Error> {
        self.parcel.points.push(StrokePoint { at, width });
        Ok(())
    }

    fn end(&mut self) -> Result<(), Error> {
        if self.parcel.points.len() >= PARCEL { self.send() } else { Ok(()) }
    }
}

/// Traces each part on a thread of its own, and gives the strokes to `sink` in their order.
pub(super) fn relay(artwork: &Artwork<'_>, sink: AnySink<'_>) -> Result<()> {
    std::thread::scope(|scope| {
        let start = |part| {
            let (sender, parcels) = sync_channel(LEAD);
            let tracing = scope.spawn(move || {
                let mut relay = Relay { parcel: Parcel::default(), sender };
                (artwork.trace)(part, &mut relay)?;
                anyhow::Ok(relay.send()?)
            });
            (parcels, tracing)
        };
        for (parcels, tracing) in (0..artwork.parts).map(start).collect::<Vec<_>>() {
            for Parcel { strokes, points } in parcels {
                for (i, &(ink, closed, start)) in strokes.iter().enumerate() {
                    let end = strokes.get(i + 1).map_or(points.len(), |next| next.2);
                    sink.stroke(ink, closed, &points[start..end])?;
                }
            }
            tracing.join().unwrap_or_else(|panic| std::panic::resume_unwind(panic))?;
        }
        Ok(())
    })
}

//! The last stage: tapering the ends.

use heapless::Deque;

use super::Emit;
use crate::{StrokePoint, Vertex};

/// The most points that are held back. A taper that would cover more is shortened to cover these.
const MOST_HELD: usize = 128;

/// The straight pieces that a taper's curve is drawn with.
const PIECES: u8 = 12;

/// A point at its full width, and its distance along the line.
type Station = (StrokePoint, f32);

/// Holds back the points that would lie in the end's taper if the line ended now.
#[derive(Clone, Debug)]
pub(super) struct Taper {
    /// The lengths of the two tapers. The first is fixed once a point has been emitted.
    lengths: [f32; 2],
    held: Deque<Station, MOST_HELD>,
    emitted: Option<Station>,
}

impl Taper {
    #[expect(clippy::manual_clamp, reason = "`clamp` would let a NaN through")]
    pub(super) fn new(lengths: [f32; 2]) -> Self {
        Self {
            lengths: lengths.map(|length| length.max(0.0).min(0.25 * f32::MAX)),
            held: Deque::new(),
            emitted: None,
        }
    }

    #[inline]
    pub(super) fn add<E>(&mut self, point: StrokePoint, emit: &mut impl Emit<E>) -> Result<(), E> {
        if self.lengths == [0.0; 2] && self.held.is_empty() {
            emit(point)
        } else {
            self.hold(point, emit)
        }
    }

    fn hold<E>(&mut self, point: StrokePoint, emit: &mut impl Emit<E>) -> Result<(), E> {
        let last = self.held.back().or(self.emitted.as_ref());
        let total = last.map_or(0.0, |(last, distance)| distance + (point.at - last.at).length());
        // The loop below always leaves room for one.
        self.held.push_back((point, total)).ok();
        let [start, end] = self.lengths;
        while let Some(&oldest) = self.held.front()
            && (self.held.is_full() || total - oldest.1 >= end && total >= start + end)
        {
            self.held.pop_front();
            self.lengths[0] = self.fitted(total)[0];
            self.emit(oldest, [self.lengths[0], 0.0], total, emit)?;
        }
        Ok(())
    }

    pub(super) fn finish<E>(mut self, emit: &mut impl Emit<E>) -> Result<(), E> {
        let Some(&(_, total)) = self.held.back() else { return Ok(()) };
        let lengths = self.fitted(total);
        while let Some(station) = self.held.pop_front() {
            self.emit(station, lengths, total, emit)?;
        }
        Ok(())
    }

    /// The tapers of a line of this length. They overlap neither each other nor what has been emitted.
    fn fitted(&self, total: f32) -> [f32; 2] {
        let [start, end] = self.lengths;
        match self.emitted {
            Some((_, distance)) => [start, end.min(total - distance.max(start))],
            None if total < start + end => {
                [start, end].map(|length| total * (length / (start + end)))
            }
            None => self.lengths,
        }
    }

    /// Emits a point at its tapered width, after the corners of the tapers that lie on the way to it.
    fn emit<E>(
        &mut self,
        (to, distance): Station,
        [start, end]: [f32; 2],
        total: f32,
        emit: &mut impl Emit<E>,
    ) -> Result<(), E> {
        let swell = |from_tip: f32, length: f32| {
            if from_tip < length { from_tip / length * (2.0 - from_tip / length) } else { 1.0 }
        };
        let mut emit = |point: StrokePoint, at: f32| {
            emit(point.with_width(point.width * swell(at, start) * swell(total - at, end)))
        };
        if let Some((from, behind)) = self.emitted.replace((to, distance))
            && (behind < start || distance > total - end)
        {
            let shares = (1..=PIECES).map(|piece| f32::from(piece) / f32::from(PIECES));
            let corners = shares
                .clone()
                .map(|share| share * start)
                .chain(shares.rev().map(|share| total - share * end));
            for corner in corners.filter(|&corner| behind < corner && corner < distance) {
                emit(from.blend(to, (corner - behind) / (distance - behind)), corner)?;
            }
        }
        emit(to, distance)
    }
}

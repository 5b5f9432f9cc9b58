//! Compact SVG path text.

use core::fmt::Write;

use crate::{Error, OutlineSink, Point};

/// The most steps of the grid from the origin: any difference of two still fits an `i32`.
const REACH: f32 = 1e9;

/// An [`OutlineSink`] that writes SVG path data in whole steps of a grid.
///
/// Every command is relative, and a minus sign serves as its own separator. Positions are
/// rounded before they are subtracted, so no error builds up. A polygon that rounds to fewer than
/// three corners is not written. Scale the path by `grid`, or its `viewBox` by the inverse.
#[derive(Debug)]
pub struct Encoder<W> {
    out: W,
    per_unit: f32,
    /// Where the path's pen stands between polygons.
    pen: [i32; 2],
    /// The first two corners, held back until a third shows that there is something to draw.
    opening: [[i32; 2]; 2],
    last: [i32; 2],
    corners: usize,
}

impl<W: Write> Encoder<W> {
    /// Starts a path in `out`, which may be a `String` or a `heapless::String`.
    pub fn new(out: W, grid: f32) -> Self {
        let origin = [0; 2];
        Self {
            out,
            per_unit: 1.0 / grid,
            pen: origin,
            opening: [origin; 2],
            last: origin,
            corners: 0,
        }
    }

    /// Writes an open line, between polygons.
    pub fn polyline(&mut self, points: &[Point]) -> Result<(), Error> {
        for (i, point) in points.iter().enumerate() {
            let to = [self.snap(point.x)?, self.snap(point.y)?];
            if i == 0 {
                self.out.write_char('m')?;
            }
            self.step(self.pen, to, i > 0)?;
            self.pen = to;
        }
        Ok(())
    }

    /// What it writes into.
    pub fn writer(&mut self) -> &mut W {
        &mut self.out
    }

    #[inline]
    fn snap(&self, value: f32) -> Result<i32, Error> {
        let steps = value * self.per_unit;
        if steps.abs() <= REACH {
            // In an `f32` the sum would itself be rounded, past 2²³.
            Ok((f64::from(steps) + 0.5f64.copysign(steps.into())) as i32)
        } else {
            Err(Error::OutOfRange)
        }
    }

    #[inline]
    fn step(&mut self, from: [i32; 2], to: [i32; 2], follows_number: bool) -> Result<(), Error> {
        self.number(to[0] - from[0], follows_number)?;
        self.number(to[1] - from[1], true)
    }

    #[inline]
    fn number(&mut self, value: i32, follows_number: bool) -> Result<(), Error> {
        if value < 0 {
            self.out.write_char('-')?;
        } else if follows_number {
            self.out.write_char(' ')?;
        }
        Ok(digits(&mut self.out, value.unsigned_abs())?)
    }
}

#[cfg(feature = "alloc")]
impl Encoder<alloc::string::String> {
    /// Writes what it holds as an element, and starts afresh.
    pub(crate) fn end_path(&mut self, out: &mut dyn Write) -> Result<(), Error> {
        if !self.out.is_empty() {
            writeln!(out, r#"<path d="{}"/>"#, self.out)?;
        }
        self.out.clear();
        self.pen = [0; 2];
        Ok(())
    }
}

/// Most steps have one or two digits, which this writes far faster than the formatting machinery.
#[inline(always)]
fn digits(out: &mut impl Write, value: u32) -> core::fmt::Result {
    fn long(out: &mut impl Write, value: u32) -> core::fmt::Result {
        digits(out, value)
    }
    let digit = |value: u32| char::from(b'0' + (value % 10) as u8);
    match value {
        0..10 => {}
        10..100 => out.write_char(digit(value / 10))?,
        _ => long(out, value / 10)?,
    }
    out.write_char(digit(value))
}

impl<W: Write> OutlineSink for Encoder<W> {
    type Error = Error;

    #[inline]
    fn corner(&mut self, at: Point) -> Result<(), Error> {
        let to = [self.snap(at.x)?, self.snap(at.y)?];
        if self.corners > 0 && to == self.last {
            return Ok(());
        }
        if self.corners == 2 {
            // Pairs after a move are lines, with no command of their own.
            let [first, second] = self.opening;
            self.out.write_char('m')?;
            self.step(self.pen, first, false)?;
            self.step(first, second, true)?;
            self.pen = first;
        }
        match self.opening.get_mut(self.corners) {
            Some(held) => *held = to,
            None => self.step(self.last, to, true)?,
        }
        (self.last, self.corners) = (to, self.corners + 1);
        Ok(())
    }

    fn close(&mut self) -> Result<(), Error> {
        if core::mem::take(&mut self.corners) > 2 {
            self.out.write_char('z')?;
        }
        Ok(())
    }
}

/// The path text of one [`ribbon`](crate::ribbon), simplified to the grid and counted in its steps.
#[cfg(feature = "alloc")]
pub fn path_data(
    points: &[crate::StrokePoint],
    closed: bool,
    grid: f32,
) -> Result<alloc::string::String, Error> {
    let mut text = alloc::string::String::new();
    crate::ribbon(
        points,
        closed,
        grid,
        &mut crate::Simplify::new(Encoder::new(&mut text, grid), grid),
    )?;
    Ok(text)
}

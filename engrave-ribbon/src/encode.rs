//! Compact SVG path text.

use core::fmt::Write;

use crate::{Error, OutlineSink, Point};

/// The most steps of the grid from the origin: any difference of two still fits an `i32`.
const REACH: f32 = 1e9;

/// The most decimal places that are written.
const MOST_PLACES: u32 = 15;

/// An [`OutlineSink`] that writes SVG path data, rounded to a grid.
///
/// Every line is relative, and a minus sign serves as its own separator. Positions are
/// rounded before they are subtracted, so no error builds up. A polygon that rounds to fewer than
/// three corners is not written.
///
/// [`new`](Self::new) writes the numbers of steps, which is shortest: scale the path by the grid, or
/// its `viewBox` by the inverse. [`decimal`](Self::decimal) writes the caller's own units.
#[derive(Debug)]
pub struct Encoder<W> {
    out: W,
    per_unit: f32,
    /// The decimal places of a step, if the text is in the caller's units.
    places: Option<u32>,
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
            places: None,
            pen: origin,
            opening: [origin; 2],
            last: origin,
            corners: 0,
        }
    }

    /// Starts a path in the units of its corners, with just enough decimal places for `precision`.
    ///
    /// Each polygon begins at an absolute place, so such paths can be joined end to end.
    pub fn decimal(out: W, precision: f32) -> Self {
        let mut places = 0;
        let mut per_unit = 1.0_f32;
        // A thousandth forgives the rounding of a precision such as 0.01.
        while places < MOST_PLACES && precision * per_unit < 0.999 {
            places += 1;
            per_unit *= 10.0;
        }
        Self { per_unit, places: Some(places), ..Self::new(out, 1.0) }
    }

    /// Writes an open line, between polygons.
    pub fn polyline(&mut self, points: &[Point]) -> Result<(), Error> {
        for (i, point) in points.iter().enumerate() {
            let to = [self.snap(point.x)?, self.snap(point.y)?];
            match i {
                0 => self.move_to(to)?,
                1 => self.first_step(self.pen, to)?,
                _ => self.step(self.pen, to, true)?,
            }
            self.pen = to;
        }
        Ok(())
    }

    /// What it writes into.
    pub fn writer(&mut self) -> &mut W {
        &mut self.out
    }

    /// Adds a corner that is given in steps of the grid.
    #[inline]
    fn grid_corner(&mut self, to: [i32; 2]) -> Result<(), Error> {
        if self.corners > 0 && to == self.last {
            return Ok(());
        }
        if self.corners == 2 {
            let [first, second] = self.opening;
            self.move_to(first)?;
            self.first_step(first, second)?;
            self.pen = first;
        }
        match self.opening.get_mut(self.corners) {
            Some(held) => *held = to,
            None => self.step(self.last, to, true)?,
        }
        self.last = to;
        self.corners += 1;
        Ok(())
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

    fn move_to(&mut self, to: [i32; 2]) -> Result<(), Error> {
        let (command, from) = if self.places.is_some() { ('M', [0; 2]) } else { ('m', self.pen) };
        self.out.write_char(command)?;
        self.step(from, to, false)
    }

    /// The line after a move. After a relative move, it needs no command of its own.
    fn first_step(&mut self, from: [i32; 2], to: [i32; 2]) -> Result<(), Error> {
        if self.places.is_some() {
            self.out.write_char('l')?;
        }
        self.step(from, to, self.places.is_none())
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
        Ok(match self.places {
            None => digits(&mut self.out, value.unsigned_abs()),
            Some(places) => decimal(&mut self.out, value.unsigned_abs(), places),
        }?)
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

/// Writes `value` with its last `places` digits after a point, and with no zero that it can do without.
fn decimal(out: &mut impl Write, value: u32, places: u32) -> core::fmt::Result {
    let value = u64::from(value);
    let mut unit = 10_u64.pow(places);
    let mut fraction = value % unit;
    if value >= unit || fraction == 0 {
        digits(out, (value / unit) as u32)?;
    }
    if fraction > 0 {
        out.write_char('.')?;
    }
    while fraction > 0 {
        unit /= 10;
        digits(out, (fraction / unit) as u32)?;
        fraction %= unit;
    }
    Ok(())
}

impl<W: Write> OutlineSink for Encoder<W> {
    type Error = Error;

    #[inline]
    fn corner(&mut self, at: Point) -> Result<(), Error> {
        self.grid_corner([self.snap(at.x)?, self.snap(at.y)?])
    }

    fn close(&mut self) -> Result<(), Error> {
        if core::mem::take(&mut self.corners) > 2 {
            self.out.write_char('z')?;
        }
        Ok(())
    }
}

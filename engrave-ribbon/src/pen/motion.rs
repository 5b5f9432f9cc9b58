//! How long a plotter takes.

use alloc::vec::Vec;

use super::Plot;
use crate::Point;

const MILLIMETRES_PER_PIXEL: f64 = 25.4 / 96.0;

/// How quickly a machine makes one kind of move.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Pace {
    /// Its top speed, in mm/s.
    pub speed: f64,
    /// How fast it speeds up and slows down, in mm/s².
    pub acceleration: f64,
}

/// A machine that speeds up and slows down evenly, and looks ahead along each stroke, as GRBL and AxiDraw's
/// driver do. It stops at both ends of every stroke and of every move between two.
///
/// ```
/// use engrave_ribbon::{Motion, Point};
///
/// // 100 mm at 50.2 mm/s, and 50.2 / 762 s more for starting and stopping.
/// let line = [Point::ZERO, Point::new(100.0 * 96.0 / 25.4, 0.0)];
/// assert!((Motion::AXIDRAW.drawing_time(&line) - 2.058).abs() < 0.001);
/// ```
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Motion {
    /// With the pen down.
    pub drawing: Pace,
    /// With the pen up.
    pub travel: Pace,
    /// The time to lower the pen, in seconds.
    pub lowering: f64,
    /// The time to raise it.
    pub raising: f64,
    /// The junction deviation δ, in mm. A corner allows a speed of √(a δ s / (1 − s)), where s is the sine of
    /// half its inner angle.
    pub cornering: f64,
}

impl Motion {
    /// An AxiDraw, at its driver's defaults.
    pub const AXIDRAW: Self = Self {
        drawing: Pace { speed: 50.2, acceleration: 762.0 },
        travel: Pace { speed: 150.6, acceleration: 1143.0 },
        lowering: 0.146,
        raising: 0.13,
        cornering: 0.0508,
    };

    /// The seconds that it takes to draw a stroke, whose points are in CSS pixels, once the pen is down.
    pub fn drawing_time(&self, stroke: &[Point]) -> f64 {
        self.time_along(stroke, self.drawing)
    }

    /// The seconds that it takes to draw a plot. Each layer starts from `home` and ends there.
    pub fn time(&self, plot: &Plot, home: Point) -> f64 {
        let mut seconds = 0.0;
        for (_, strokes) in &plot.layers {
            let mut pen = home;
            for stroke in strokes {
                let Some((&first, &last)) = stroke.first().zip(stroke.last()) else { continue };
                seconds += self.time_along(&[pen, first], self.travel);
                seconds += self.lowering + self.drawing_time(stroke) + self.raising;
                pen = last;
            }
            seconds += self.time_along(&[pen, home], self.travel);
        }
        seconds
    }

    fn time_along(&self, points: &[Point], Pace { speed, acceleration }: Pace) -> f64 {
        let steps: Vec<Point> = points
            .windows(2)
            .map(|pair| pair[1] - pair[0])
            .filter(|step| step.length() > 0.0)
            .collect();
        let length = |step: &Point| f64::from(step.length()) * MILLIMETRES_PER_PIXEL;
        // The square of the speed at the end of each step: what its corner allows, and what it can still stop from.
        let mut ends = alloc::vec![0.0; steps.len()];
        for index in (1..steps.len()).rev() {
            let cosine = f64::from(steps[index - 1].unit().dot(steps[index].unit()));
            let sine = libm::sqrt((0.5 + 0.5 * cosine).clamp(0.0, 1.0));
            let corner = acceleration * self.cornering * sine / (1.0 - sine);
            ends[index - 1] = (ends[index] + 2.0 * acceleration * length(&steps[index]))
                .min(corner)
                .min(speed * speed);
        }
        let (mut seconds, mut start) = (0.0, 0.0);
        for (length, end) in steps.iter().map(length).zip(ends) {
            let end = end.min(start + 2.0 * acceleration * length);
            let peak = (acceleration * length + 0.5 * (start + end)).min(speed * speed);
            let cruise = length - (2.0 * peak - start - end) / (2.0 * acceleration);
            let [from, top, to] = [start, peak, end].map(libm::sqrt);
            seconds += (2.0 * top - from - to) / acceleration + cruise / top;
            start = end;
        }
        seconds
    }
}

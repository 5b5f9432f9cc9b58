//! How long a plotter takes.

use alloc::vec::Vec;

use engrave_ribbon::Point;

use super::Plot;

const MILLIMETRES_PER_PIXEL: f64 = 25.4 / 96.0;
/// A driver with time slices makes one ramp of a segment whose two ramps have no more slices than this.
const MOST_SLICES_IN_ONE_RAMP: f64 = 4.0;
/// Where it has no room to cruise, such a driver speeds up gently, and gains only this share of the energy of full speed.
const EASING: f64 = 0.9;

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
/// For another machine, change the fields of [`AXIDRAW`](Self::AXIDRAW).
///
/// ```
/// use engrave_plot::Motion;
/// use engrave_ribbon::Point;
///
/// // 100 mm at 50.2 mm/s, and 50.2 / 762 s more for starting and stopping.
/// let line = [Point::ZERO, Point::new(100.0 * 96.0 / 25.4, 0.0)];
/// assert!((Motion::AXIDRAW.drawing_time(&line) - 2.058).abs() < 0.001);
/// ```
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Motion {
    /// The pace with the pen down.
    pub drawing: Pace,
    /// The pace with the pen up.
    pub travel: Pace,
    /// The time to lower the pen, in seconds.
    pub lowering: f64,
    /// The time to raise the pen, in seconds.
    pub raising: f64,
    /// The junction deviation δ, in mm. A corner allows a speed of √(a δ s / (1 − s)), where s is the sine of
    /// half its inner angle.
    pub cornering: f64,
    /// The time for which the driver holds one speed, in seconds, or 0 if the speed changes smoothly.
    ///
    /// AxiDraw's driver does not speed up and slow down within a segment of only a few slices. It slows evenly
    /// from about half of the speed that it could have reached, so a zigzag takes over half as long again.
    pub time_slice: f64,
}

impl Motion {
    /// An AxiDraw, at its driver's defaults.
    pub const AXIDRAW: Self = Self {
        drawing: Pace { speed: 50.2, acceleration: 762.0 },
        travel: Pace { speed: 150.6, acceleration: 1143.0 },
        lowering: 0.146,
        raising: 0.13,
        cornering: 0.0508,
        time_slice: 0.025,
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

    fn time_along(&self, points: &[Point], pace: Pace) -> f64 {
        let Pace { speed, acceleration } = pace;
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
        let mut seconds = 0.0;
        let mut start = 0.0;
        for (length, end) in steps.iter().map(length).zip(ends) {
            let end = end.min(start + 2.0 * acceleration * length);
            seconds += self.segment_time(length, [start, end].map(libm::sqrt), pace);
            start = end;
        }
        seconds
    }

    /// The seconds for a straight segment of so many millimetres, given the speeds at its ends.
    fn segment_time(&self, length: f64, [from, to]: [f64; 2], pace: Pace) -> f64 {
        let Pace { speed, mut acceleration } = pace;
        let mean_square = 0.5 * (from * from + to * to);
        // The length that it takes to reach full speed, and to slow down again.
        let full_ramps = (speed * speed - mean_square) / acceleration;
        let has_room_to_cruise = length > full_ramps + self.time_slice * speed
            && length > MOST_SLICES_IN_ONE_RAMP * self.time_slice * speed;
        // A segment that is entered and left at full speed has no ramps to slice.
        let has_ramps = from.min(to) < 0.999 * speed;
        let is_sliced = self.time_slice > 0.0 && has_ramps && !has_room_to_cruise;
        if is_sliced {
            acceleration *= (EASING * full_ramps / length).min(1.0);
        }

        let top = libm::sqrt(acceleration * length + mean_square).min(speed);
        let ramps = [from, to].map(|end| (top - end).max(0.0) / acceleration);
        let slices = || ramps.iter().map(|ramp| libm::floor(ramp / self.time_slice)).sum::<f64>();
        if !is_sliced || slices() > MOST_SLICES_IN_ONE_RAMP {
            let cruise = length - (top * top - mean_square) / acceleration;
            return ramps[0] + ramps[1] + cruise / top;
        }
        let first_speed = 0.5 * (from + top);
        let one_ramp = 2.0 * length / (first_speed + to);
        // A ramp needs two slices. A shorter segment is drawn at its top speed throughout.
        if one_ramp >= 2.0 * self.time_slice { one_ramp } else { length / top }
    }
}

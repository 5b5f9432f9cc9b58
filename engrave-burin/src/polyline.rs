//! Measuring and smoothing lines of points.

use engrave_hatch::StrokePoint;

/// The length of each segment of a line.
pub(crate) fn segment_lengths(line: &[StrokePoint]) -> impl Iterator<Item = f32> {
    line.windows(2).map(|pair| (pair[1].at - pair[0].at).length())
}

pub(crate) fn length(line: &[StrokePoint]) -> f32 {
    segment_lengths(line).sum()
}

/// Moves each value but the first and the last halfway to the mean of its neighbours, so many times.
pub(crate) fn smooth<T: Copy>(values: &mut [T], passes: usize, lerp: impl Fn(T, T, f32) -> T) {
    for _ in 0..passes {
        let Some(&(mut before)) = values.first() else { return };
        for index in 1..values.len() - 1 {
            let mean = lerp(before, values[index + 1], 0.5);
            before = values[index];
            values[index] = lerp(before, mean, 0.5);
        }
    }
}

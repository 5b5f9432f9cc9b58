use engrave_plates::{Engraving, Plate, Point, Scene};
use engrave_ribbon::{StrokePoint, Strokes};
use resvg::{tiny_skia, usvg};

pub(crate) fn plate(draw: fn(&mut Scene)) -> Plate {
    Plate { name: "test", label: "A test", seconds: 5.0, draw }
}

pub(crate) fn strokes(engraving: &Engraving, phase: f32) -> Vec<Vec<StrokePoint>> {
    let mut strokes = Strokes::default();
    engraving.trace(phase, &mut strokes).unwrap();
    strokes.0.into_iter().map(|stroke| stroke.points).collect()
}

/// Places all along the centrelines of a scene at 400 pixels, but for its border.
pub(crate) fn places(draw: fn(&mut Scene), phase: f32) -> Vec<Point> {
    let mut all = Vec::new();
    for stroke in strokes(&Engraving::new(&plate(draw), 1.0, false).unwrap(), phase) {
        for pair in stroke.windows(2) {
            all.extend((0..=40).map(|step| pair[0].at.lerp(pair[1].at, step as f32 / 40.0)));
        }
    }
    all.retain(|at| engrave_plates::WINDOW.inflate(0.5).contains(*at));
    all
}

pub(crate) fn paths(engraving: &Engraving, phase: f32) -> Vec<String> {
    [engraving.still_paths().unwrap(), engraving.moving_paths(phase).unwrap()].concat()
}

/// The ink of each pixel, 400 by 300, from 0 to 1.
pub(crate) struct Picture(pub(crate) Vec<f32>);

impl Picture {
    /// The path data as resvg draws it, at twice the size and averaged down.
    pub(crate) fn of(engraving: &Engraving, phase: f32) -> Self {
        let paths: String =
            paths(engraving, phase).iter().map(|data| format!(r#"<path d="{data}"/>"#)).collect();
        let svg = format!(
            r#"<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 8000 6000">{paths}</svg>"#
        );
        let tree =
            usvg::Tree::from_str(&svg, &usvg::Options::default(), &Default::default()).unwrap();
        let mut pixmap = tiny_skia::Pixmap::new(800, 600).unwrap();
        resvg::render(&tree, tiny_skia::Transform::from_scale(0.1, 0.1), &mut pixmap.as_mut());
        let alpha = |index: usize| f32::from(pixmap.pixels()[index].alpha()) / 1020.0;
        let pixel = |i: usize| {
            [0, 1, 800, 801].map(|k| alpha(i / 400 * 1600 + i % 400 * 2 + k)).iter().sum()
        };
        Self((0..400 * 300).map(pixel).collect())
    }

    pub(crate) fn drawn(draw: fn(&mut Scene), scale: f32, light_ink: bool) -> Self {
        Self::of(&Engraving::new(&plate(draw), scale, light_ink).unwrap(), 0.0)
    }

    /// The mean ink of a square.
    pub(crate) fn ink(&self, [left, top]: [usize; 2], side: usize) -> f32 {
        let sum: f32 = (top..top + side).flat_map(|y| &self.0[400 * y + left..][..side]).sum();
        sum / (side * side) as f32
    }

    /// That of each square of a side within the border.
    pub(crate) fn tones(&self, side: usize) -> Vec<f32> {
        let corners = |end: usize| (10..=end - side).step_by(side);
        corners(290).flat_map(|y| corners(390).map(move |x| self.ink([x, y], side))).collect()
    }

    /// The greatest difference in a square of a side.
    pub(crate) fn gap(&self, other: &Self, side: usize) -> f32 {
        self.tones(side)
            .iter()
            .zip(other.tones(side))
            .map(|(a, b)| (a - b).abs())
            .fold(0.0, f32::max)
    }
}

pub(crate) fn mean(values: &[f32]) -> f32 {
    values.iter().sum::<f32>() / values.len() as f32
}

use engrave_core::{Format, Pixels};
use engrave_ribbon::{Point, Rect, Stroke, Strokes};
use engrave_wordmark::{Lighting, Shape, Wordmark, WordmarkError, WordmarkOptions};

pub(crate) const DEFAULT: WordmarkOptions = WordmarkOptions::DEFAULT;

/// The shape in a square picture of 400 pixels.
pub(crate) fn picture(pixel: impl Fn(i32, i32) -> [u8; 4]) -> Result<Shape, WordmarkError> {
    let rgba: Vec<u8> = (0..400 * 400).flat_map(|i| pixel(i % 400, i / 400)).collect();
    Shape::new(Pixels::new(&rgba, 400, 400, Format::Rgba).unwrap())
}

/// Whether a pixel is on a square "O", 300 across, whose counter is its middle third.
pub(crate) fn is_on_ring(x: i32, y: i32) -> bool {
    let within = |range: std::ops::Range<i32>| range.contains(&x) && range.contains(&y);
    within(50..350) && !within(150..250)
}

pub(crate) fn ring() -> Shape {
    picture(|x, y| [0, 0, 0, if is_on_ring(x, y) { 255 } else { 0 }]).unwrap()
}

/// The ring on a page of 400 pixels square.
pub(crate) fn plate(options: WordmarkOptions) -> Wordmark {
    Wordmark::new(&ring(), [400.0, 400.0], &options).unwrap()
}

/// A part of the letters' box, given in fractions of it.
pub(crate) fn part(wordmark: &Wordmark, across: [f32; 2], down: [f32; 2]) -> Rect {
    let (corner, size) = (wordmark.letters().min, wordmark.letters().size());
    let [min, max] = [0, 1].map(|i| corner + Point::new(across[i] * size.x, down[i] * size.y));
    Rect::new(min, max)
}

pub(crate) fn strokes(wordmark: &Wordmark, lighting: Lighting) -> Vec<Stroke> {
    let mut strokes = Strokes::default();
    let Ok(()) = wordmark.trace(&lighting, &mut strokes);
    strokes.0
}

/// Places close together along the open strokes, each with the area of ink that it stands for.
pub(crate) fn samples(strokes: &[Stroke]) -> impl Iterator<Item = (Point, f32)> {
    let sides = strokes.iter().filter(|stroke| !stroke.closed).flat_map(|s| s.points.windows(2));
    sides.flat_map(|side| {
        let length = (side[1].at - side[0].at).length();
        let count = (4.0 * length).ceil();
        (0..count as usize).map(move |i| {
            let t = (i as f32 + 0.5) / count;
            let width = side[0].width + (side[1].width - side[0].width) * t;
            (side[0].at.lerp(side[1].at, t), width * length / count)
        })
    })
}

/// The ink of the open strokes in a rectangle, over its area.
pub(crate) fn ink(strokes: &[Stroke], area: Rect) -> f32 {
    let inside = samples(strokes).filter(|(at, _)| area.contains(*at));
    inside.map(|(_, ink)| ink).sum::<f32>() / (area.size().x * area.size().y)
}

/// How steeply an open stroke rises, in whole degrees.
pub(crate) fn angle(stroke: &Stroke) -> i32 {
    let way = stroke.points.last().unwrap().at - stroke.points[0].at;
    (-way.y).atan2(way.x).to_degrees().round() as i32
}

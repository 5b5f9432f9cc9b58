use engrave_hatch::*;
use engrave_portrait::*;
use image::{Rgba, RgbaImage};

pub(crate) const BANKNOTE: PortraitOptions = PortraitOptions::DEFAULT;
pub(crate) const ROWS: PortraitOptions = BANKNOTE.with_cut(Cut::Rows);
pub(crate) const AS_IS: Option<Levels> = Some(Levels::IDENTITY);

/// An opaque picture from a luminance at each pixel's centre.
pub(crate) fn grey(width: u32, height: u32, luminance: impl Fn(f32, f32) -> f32) -> RgbaImage {
    RgbaImage::from_fn(width, height, |x, y| {
        let value = (luminance(x as f32 + 0.5, y as f32 + 0.5) * 255.0).round() as u8;
        Rgba([value, value, value, 255])
    })
}

pub(crate) fn sample_photo(name: &str) -> RgbaImage {
    let bytes: &[u8] = match name {
        "astronaut" => include_bytes!("../../../photos/astronaut.jpg"),
        "cat" => include_bytes!("../../../photos/cat.jpg"),
        "coffee" => include_bytes!("../../../photos/coffee.jpg"),
        "cutout" => include_bytes!("../../../photos/portrait-cutout.webp"),
        "portrait" => include_bytes!("../../../photos/portrait.jpg"),
        _ => panic!("no photo is called {name}"),
    };
    image::load_from_memory(bytes).unwrap().into_rgba8()
}

/// White noise from 0 to 1.
pub(crate) fn noise(x: f32, y: f32, seed: u32) -> f32 {
    let mut hash =
        (x as u32).wrapping_mul(0x9e37_79b1) ^ (y as u32 + 977 * seed).wrapping_mul(0x85eb_ca6b);
    hash = (hash ^ hash >> 15).wrapping_mul(0x2c1b_3c6d);
    ((hash ^ hash >> 13).wrapping_mul(0x297a_2d39) >> 8) as f32 / 16_777_216.0
}

pub(crate) fn pixels(image: &RgbaImage) -> Pixels<'_> {
    Pixels::new(image, image.width() as usize, image.height() as usize, Format::Rgba).unwrap()
}

/// A screen with black ink on white.
pub(crate) fn screen(size: [f32; 2]) -> Medium {
    Medium::new(size, Colour::BLACK, Colour::WHITE)
}

/// A screen with white ink on black.
pub(crate) fn dark_screen(size: [f32; 2]) -> Medium {
    Medium::new(size, Colour::WHITE, Colour::BLACK)
}

pub(crate) fn cut(image: &RgbaImage, size: [f32; 2], options: PortraitOptions) -> Portrait {
    Portrait::new(Photo::new(pixels(image)), &options, &screen(size)).unwrap()
}

pub(crate) fn covered<F: Family>(families: &[F], size: Point, scale: f32) -> Plane {
    let [width, height] = [size.x, size.y].map(|side| (side * scale).round() as usize);
    let mut bytes = vec![0; width * height];
    cover(families, Viewport::new(scale), [0, 0], ViewMut::new(&mut bytes, width, height).unwrap());
    Plane::from_fn(width, height, |x, y| f32::from(bytes[y * width + x]) / 255.0)
}

pub(crate) fn inked(portrait: &Portrait, scale: f32) -> Plane {
    covered(portrait.families(), portrait.size(), scale)
}

pub(crate) fn printed(
    portrait: &Portrait,
    impression: &Impression,
    [x, y, width, height]: [usize; 4],
) -> Vec<[u8; 4]> {
    let mut out = vec![[0; 4]; width * height];
    portrait.print(impression, [x, y], ViewMut::new(&mut out, width, height).unwrap());
    out
}

/// The mean of a square.
pub(crate) fn mean(plane: &Plane, left: usize, top: usize, side: usize) -> f32 {
    let sum: f32 =
        (top..top + side).map(|y| plane.row(y)[left..left + side].iter().sum::<f32>()).sum();
    sum / (side * side) as f32
}

/// The mean of each whole square of this side.
pub(crate) fn tones(plane: &Plane, side: usize) -> Vec<f32> {
    let (across, down) = (plane.width() / side, plane.height() / side);
    (0..across * down).map(|i| mean(plane, i % across * side, i / across * side, side)).collect()
}

pub(crate) fn most(values: impl IntoIterator<Item = f32>) -> f32 {
    values.into_iter().max_by(f32::total_cmp).expect("there is something to measure")
}

pub(crate) fn spread(values: &[f32]) -> f32 {
    most(values.iter().copied()) + most(values.iter().map(|value| -value))
}

pub(crate) fn farthest(a: &[f32], b: &[f32]) -> f32 {
    assert_eq!(a.len(), b.len());
    most(a.iter().zip(b).map(|(a, b)| (a - b).abs()))
}

pub(crate) fn traced(family: &impl Family, size: Point, pitch: f32) -> Vec<Stroke> {
    let mut strokes = Strokes::default();
    Tracer::new(Rect::of_size(size), pitch).trace(family, &mut strokes).unwrap();
    strokes.0
}

/// A sample of a family at every pixel of the page.
pub(crate) fn samples(family: &impl Family, size: Point) -> impl Iterator<Item = Sample> {
    let (width, height) = (size.x as usize, size.y as usize);
    (0..width * height)
        .map(move |i| family.sample(Point::new((i % width) as f32 + 0.3, (i / width) as f32 + 0.6)))
}

/// A line fades out between a thirtieth and a forty-fifth of its spacing.
fn cuttable(width: f32) -> f32 {
    width.min(3.0 * (width - 1.0 / 45.0)).max(0.0)
}

/// The coverage that rows aim at for a levelled luminance, outside any known subject.
pub(crate) fn rows_aim(luminance: f32) -> f32 {
    cuttable(2.0 * (0.46 * (1.0 - luminance.powf(0.82)).powf(1.15)).min(0.42))
}

/// The same for the banknote cut, which holds the light back until it nears white.
pub(crate) fn banknote_aim(luminance: f32) -> f32 {
    let tone = luminance.powf(0.82);
    cuttable(0.88 * (1.0 - 0.93 * tone - 0.5 * (tone - 0.86).max(0.0)).max(0.0).powf(1.15))
}

/// The worst error, over squares of ten pitches, in the ink on a ramp across or down the page.
pub(crate) fn ramp_error(
    options: PortraitOptions,
    scale: f32,
    down: bool,
    aim: fn(f32) -> f32,
) -> f32 {
    let (width, height) = if down { (150, 900) } else { (900, 150) };
    let ramp = grey(width, height, |x, y| if down { y } else { x } / 900.0);
    let ink = inked(&cut(&ramp, [width as f32, height as f32], options.with_levels(AS_IS)), scale);
    let aimed = Plane::from_fn(width as usize, height as usize, |x, y| {
        aim((if down { y } else { x } as f32 + 0.5) / 900.0)
    });
    farthest(&tones(&ink, (30.0 * scale) as usize), &tones(&aimed, 30))
}

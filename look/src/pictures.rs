//! A picture of each stage. Sizes are in pixels.

use std::fmt;

use anyhow::{Context, Result};
use engrave_burin::{Layer, Marks, Plane, Point, Regions, Stages, ViewMut, Viewport};
use image::{Rgb, RgbImage};
use tiny_skia::{Color, Paint, PathBuilder, Pixmap, Stroke, Transform};

/// The pixels to a CSS pixel.
pub(crate) const SCALE: f32 = 2.0;

/// The colours that materials get.
const COLOURS: [(&str, [u8; 3]); 14] = [
    ("grey", [150, 150, 150]),
    ("red", [220, 30, 40]),
    ("orange", [245, 140, 20]),
    ("pink", [245, 140, 200]),
    ("brown", [130, 75, 25]),
    ("blue", [30, 90, 220]),
    ("green", [30, 160, 60]),
    ("purple", [140, 50, 190]),
    ("cyan", [30, 190, 210]),
    ("yellow", [220, 200, 0]),
    ("navy", [10, 20, 110]),
    ("lime", [160, 220, 40]),
    ("maroon", [120, 0, 30]),
    ("teal", [0, 110, 110]),
];

/// The material that each of the [`COLOURS`] has been given to.
#[derive(Debug, Default)]
pub(crate) struct Key([Option<&'static str>; COLOURS.len()]);

impl Key {
    /// A material's name chooses its colour, so that is the same from run to run unless another material has taken it.
    fn colour(&mut self, material: &'static str) -> [u8; 3] {
        let first = material.bytes().fold(0, |hash, byte| (hash * 31 + usize::from(byte)) % 1009);
        let mut order = (first..first + COLOURS.len()).map(|index| index % COLOURS.len());
        let index = order.find(|&index| self.0[index].is_none_or(|owner| owner == material));
        let index = index.unwrap_or(first % COLOURS.len());
        self.0[index] = Some(material);
        COLOURS[index].1
    }
}

impl fmt::Display for Key {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let pairs = self.0.iter().zip(COLOURS);
        let pairs: Vec<_> = pairs
            .filter_map(|(material, (name, _))| Some(format!("{} is {name}", (*material)?)))
            .collect();
        f.write_str(&pairs.join(", "))
    }
}

fn from_fn([width, height]: [usize; 2], pixel: impl Fn(usize) -> [u8; 3]) -> RgbImage {
    RgbImage::from_fn(width as u32, height as u32, |x, y| {
        Rgb(pixel(y as usize * width + x as usize))
    })
}

/// A plane from 0 for black to 1 for white.
pub(crate) fn grey(plane: &Plane, size: [usize; 2]) -> RgbImage {
    let bytes = plane.resized(size).to_bytes();
    from_fn(size, |index| [bytes[index]; 3])
}

/// Each material's region in its colour.
pub(crate) fn regions(regions: &Regions, key: &mut Key, size: [usize; 2]) -> RgbImage {
    let areas: Vec<_> =
        regions.areas().map(|(name, area)| (key.colour(name), area.resized(size))).collect();
    from_fn(size, |index| {
        [0, 1, 2].map(|channel| {
            let darkening = areas
                .iter()
                .map(|(colour, area)| f32::from(!colour[channel]) * area.values()[index]);
            (255.0 - darkening.sum::<f32>()) as u8
        })
    })
}

/// The lines of each pass in its material's colour, the crossing ones fainter; and the single lines in black.
pub(crate) fn passes(stages: &Stages, key: &mut Key, size: [usize; 2]) -> Result<RgbImage> {
    let mut pixmap =
        Pixmap::new(size[0] as u32, size[1] as u32).context("the page is too large")?;
    pixmap.fill(Color::WHITE);
    let mut draw = |points: &mut dyn Iterator<Item = Point>,
                    [red, green, blue]: [u8; 3],
                    alpha: u8| {
        let mut path = PathBuilder::new();
        points.next().into_iter().for_each(|at| path.move_to(at.x, at.y));
        points.for_each(|at| path.line_to(at.x, at.y));
        let mut paint = Paint::default();
        paint.set_color_rgba8(red, green, blue, alpha);
        let hairline = Stroke { width: 0.0, ..Stroke::default() };
        if let Some(path) = path.finish() {
            pixmap.stroke_path(&path, &paint, &hairline, Transform::from_scale(SCALE, SCALE), None);
        }
    };
    for pass in stages.passes() {
        let alpha = if pass.layer == Layer::Main { 255 } else { 70 };
        for line in pass.lines() {
            draw(&mut line.iter().map(|point| point.at), key.colour(pass.material), alpha);
        }
    }
    for line in stages.single_lines() {
        draw(&mut line.iter().map(|point| point.at), [0; 3], 255);
    }
    Ok(from_fn(size, |index| [0, 1, 2].map(|channel| pixmap.data()[4 * index + channel])))
}

/// The finished cut, in black on white.
pub(crate) fn marks(marks: &Marks, size: [usize; 2]) -> Result<RgbImage> {
    let mut coverage = vec![0; size[0] * size[1]];
    marks.cover(Viewport::new(SCALE), 1.0, [0, 0], ViewMut::new(&mut coverage, size[0], size[1])?);
    Ok(from_fn(size, |index| [!coverage[index]; 3]))
}

use std::io::{self, Read};
use std::path::Path;
use std::sync::atomic::{AtomicUsize, Ordering};

use engrave_analysis::{Map, Material, MaterialMap, Subject};
use engrave_core::Plane;
use engrave_sheet::engrave_io::engrave_drawing::Raster;
use engrave_sheet::engrave_io::{Colour, Equipment, FileFormat, OutputOptions, Target};
use engrave_sheet::*;

/// Files in memory. Any PNG is the sample guide.
#[derive(Default)]
pub(crate) struct Shelf {
    pub(crate) svg: &'static str,
    /// Whether every photo is found to be of a long, low house.
    pub(crate) has_house: bool,
    pub(crate) analysed: AtomicUsize,
}

impl Resources for Shelf {
    fn open(&self, path: &Path) -> io::Result<Box<dyn Read + '_>> {
        match path.extension().and_then(|extension| extension.to_str()) {
            Some("png") => Ok(Box::new(&include_bytes!("../../../photos/portrait-guide.png")[..])),
            Some("svg") => Ok(Box::new(self.svg.as_bytes())),
            _ => Err(io::ErrorKind::NotFound.into()),
        }
    }

    fn analyse(&self, photo: Pixels<'_>) -> Analysis {
        self.analysed.fetch_add(1, Ordering::Relaxed);
        let mut analysis = Analysis::new(photo);
        if self.has_house {
            let matte = Plane::from_fn(20, 20, |x, y| {
                f32::from((1..19).contains(&x) && (8..12).contains(&y))
            });
            analysis.subject = Some(Subject::new(Map::new(&matte)));
            analysis.materials = Some(MaterialMap::from_fn([1, 1], |_, _| Material::Building));
        }
        analysis
    }
}

/// A page of 100 × 60 mm in black and red, with an item for each inline table's keys.
pub(crate) fn sheet(items: &[&str]) -> Sheet {
    Sheet::parse(&format!(
        "page.size = '100x60mm'\ninks = {{ Black = 'black', Red = 'red' }}\nitem = [\n{{ {} }}]",
        items.join(" },\n{ ")
    ))
    .unwrap()
}

pub(crate) fn target(sheet: &Sheet, options: &str, format: &str, copies: usize) -> Target {
    let options: OutputOptions = options.parse().unwrap();
    sheet
        .target(&options, &Equipment::default(), FileFormat::named(format).unwrap(), copies)
        .unwrap()
}

pub(crate) fn drawing(sheet: &Sheet, shelf: &Shelf) -> Result<Drawing, SheetError> {
    Edition::new(sheet, vec![sheet.fields()], shelf, &target(sheet, "", "svg", 1))?.drawing(0)
}

/// A sheet at ten pixels to the millimetre.
pub(crate) struct Print {
    pub(crate) pixels: Vec<[u8; 4]>,
    width: usize,
}

impl Print {
    pub(crate) fn of(sheet: &Sheet, shelf: &Shelf) -> Self {
        let (drawing, mut pixels) = (drawing(sheet, shelf).unwrap(), Vec::new());
        let raster = Raster::new(&drawing, 254.0 / 96.0, Colour::CLEAR).unwrap();
        raster
            .rows(|_, row| {
                pixels.extend_from_slice(row);
                Ok::<_, ()>(())
            })
            .unwrap();
        Self { pixels, width: raster.size()[0] }
    }

    pub(crate) fn new(items: &[&str]) -> Self {
        Self::of(&sheet(items), &Shelf::default())
    }

    /// The share of a box that is inked. It is in millimetres.
    pub(crate) fn tone(&self, [x, y, width, height]: [usize; 4]) -> f32 {
        let alpha = |i: usize| {
            f64::from(
                self.pixels[(10 * y + i / (10 * width)) * self.width + 10 * x + i % (10 * width)]
                    [3],
            )
        };
        ((0..100 * width * height).map(alpha).sum::<f64>() / (25_500 * width * height) as f64)
            as f32
    }

    /// The place of each pixel that is mostly black, or mostly red.
    pub(crate) fn places(&self, is_red: bool) -> Vec<[f32; 2]> {
        let found = self
            .pixels
            .iter()
            .enumerate()
            .filter(|(_, pixel)| pixel[3] > 100 && (pixel[0] > 128) == is_red);
        found
            .map(|(i, _)| [i % self.width, i / self.width].map(|steps| 0.1 * steps as f32 + 0.05))
            .collect()
    }

    /// The left, top, right and bottom of the black ink.
    pub(crate) fn bounds(&self) -> [f32; 4] {
        self.places(false).into_iter().fold([999.0, 999.0, 0.0, 0.0], |[a, b, c, d], [x, y]| {
            [x.min(a), y.min(b), x.max(c), y.max(d)]
        })
    }
}

#[track_caller]
pub(crate) fn assert_near<const N: usize>(found: [f32; N], expected: [f32; N], within: f32) {
    assert!(
        found.iter().zip(expected).all(|(a, b)| (a - b).abs() <= within),
        "{found:?} is not {expected:?}"
    );
}

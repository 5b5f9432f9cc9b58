//! Outlines sorted into bands of rows, so that each band can be filled by itself.

use alloc::{vec, vec::Vec};

use engrave_ribbon::{GRID_STEPS_PER_PITCH, OutlineSink, Point, Polygons, Rasteriser};

/// The rows of pixels in a band.
pub(crate) const BAND_ROWS: usize = 32;
/// The areas of outlines that overlap within a sample are added, so there are this many samples from one line to the next. A pixel has no
/// more than `MOST_SAMPLES` along each side.
const SAMPLES_TO_PITCH: f32 = 14.0;
const MOST_SAMPLES: usize = 4;

/// The polygons that reach into one band.
#[derive(Clone, Debug, Default)]
struct Band {
    corners: Vec<Point>,
    /// How many corners each polygon has.
    lengths: Vec<usize>,
}

/// For each band, the shapes that reach into it.
#[derive(Debug)]
pub(crate) struct Bands {
    bands: Vec<Band>,
    /// Pixels to a unit of the page.
    scale: f32,
    /// The samples along each side of a pixel.
    samples: usize,
}

impl Bands {
    /// Sorts shapes that do not overlap into the bands of a picture that is `height` pixels tall.
    pub(crate) fn new(shapes: &[Polygons], scale: f32, height: usize) -> Self {
        let count = height.div_ceil(BAND_ROWS);
        let mut bands = vec![Band::default(); count];
        for polygon in shapes.iter().flatten() {
            let numbers =
                polygon.iter().map(|at| ((at.y * scale) as usize / BAND_ROWS).min(count - 1));
            let (first, last) =
                numbers.fold((count, 0), |(first, last), band| (band.min(first), band.max(last)));
            for (number, band) in bands.iter_mut().enumerate().take(last + 1).skip(first) {
                let top = (number * BAND_ROWS) as f32 / scale;
                band.add(polygon, top, top + BAND_ROWS as f32 / scale);
            }
        }
        Self { bands, scale, samples: 1 }
    }

    /// The same for shapes that may overlap, and that lie on a page of some `grid`.
    pub(crate) fn overlapping(self, grid: f32) -> Self {
        let wanted = SAMPLES_TO_PITCH / (GRID_STEPS_PER_PITCH * grid * self.scale);
        Self { samples: (wanted as usize).saturating_add(1).min(MOST_SAMPLES), ..self }
    }

    /// Writes how much of each pixel of a band the shapes cover, in rows of `width`. Returns `false`,
    /// having written nothing, if no shape reaches the band.
    pub(crate) fn cover(&self, number: usize, width: usize, out: &mut [u8]) -> bool {
        let Self { scale, samples, .. } = *self;
        let band = &self.bands[number];
        if band.lengths.is_empty() {
            return false;
        }
        let mut rasteriser = Rasteriser::default();
        let origin = Point::new(0.0, (number * BAND_ROWS) as f32 / scale);
        rasteriser.start(
            [width * samples, out.len() / width * samples],
            scale * samples as f32,
            origin,
        );
        let mut corners = band.corners.iter();
        for &length in &band.lengths {
            let Ok(()) = corners.by_ref().take(length).try_for_each(|&at| rasteriser.corner(at));
            let Ok(()) = rasteriser.close();
        }
        let gain = 255.0 / (samples * samples) as f32;
        let mut columns = vec![0.0; width * samples];
        for (y, row) in out.chunks_mut(width).enumerate() {
            columns.fill(0.0);
            for fine in y * samples..(y + 1) * samples {
                columns
                    .iter_mut()
                    .zip(rasteriser.areas(fine))
                    .for_each(|(sum, area)| *sum += area.abs().min(1.0));
            }
            if samples > 1 {
                columns = columns.chunks(samples).map(|sums| sums.iter().sum()).collect();
            }
            row.iter_mut()
                .zip(&columns)
                .for_each(|(covered, sum)| *covered = (sum * gain + 0.5) as u8);
            columns.resize(width * samples, 0.0);
        }
        true
    }
}

impl Band {
    /// Adds a polygon, less the corners that lie over or under the band between two others that do.
    fn add(&mut self, polygon: &[Point], top: f32, bottom: f32) {
        let side = |i: usize| i8::from(polygon[i].y > bottom) - i8::from(polygon[i].y < top);
        let is_needed = |&i: &usize| {
            i == 0
                || i + 1 == polygon.len()
                || side(i) == 0
                || side(i - 1) != side(i)
                || side(i + 1) != side(i)
        };
        let before = self.corners.len();
        self.corners.extend((0..polygon.len()).filter(is_needed).map(|i| polygon[i]));
        self.lengths.push(self.corners.len() - before);
    }
}

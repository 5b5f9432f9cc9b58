//! A drawing as pixels.

use alloc::{vec, vec::Vec};
use core::fmt;

use engrave_core::{Colour, ViewMut, parallel};
use engrave_plot::{Page, Shapes};
use engrave_ribbon::{Affine, Error, Ink, Point, Rect};

use crate::bands::{BAND_ROWS, Bands};
use crate::{Content, Coverage, Drawing, Flattened};

/// The bands that each thread fills before any is handed on.
const BANDS_PER_THREAD: usize = 2;

/// Some marks in one ink.
enum PixelSource<'a> {
    Outlines(Bands),
    Exact {
        source: &'a dyn Coverage,
        /// Pixels to one of the source's units, and its point at the page's top left corner.
        scale: f32,
        origin: Point,
        /// Where it shows, if not everywhere.
        window: Option<Bands>,
    },
}

/// An ink, and all its marks.
struct PrintedInk<'a> {
    colour: Colour,
    is_dye: bool,
    marks: Vec<PixelSource<'a>>,
}

/// A picture that is ready to be read as pixels, a row at a time.
///
/// Lines that offer exact [`Coverage`] are never traced, unless they are turned, mirrored or
/// stretched. Other marks are held as outlines. Only a few rows of pixels are held at once.
pub struct Raster<'a> {
    size: [usize; 2],
    paper: Colour,
    /// In the order that they are printed.
    inks: Vec<PrintedInk<'a>>,
}

impl fmt::Debug for Raster<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Raster").field("size", &self.size).finish_non_exhaustive()
    }
}

impl<'a> Raster<'a> {
    /// The most pixels in a picture: 16,384 square.
    pub const MOST_PIXELS: u64 = engrave_core::Plane::MOST_PIXELS as u64;

    /// The pixels across and down a page of this size, at `scale` pixels to the unit.
    pub fn size_for(page: Point, scale: f32) -> [usize; 2] {
        [page.x, page.y].map(|side| ((f64::from(side * scale) + 0.5) as usize).max(1))
    }

    /// Prepares a drawing at `scale` pixels to the unit, on paper that may be clear. Fails with
    /// [`Error::OutOfRange`] if that is not positive, or gives over [`MOST_PIXELS`](Self::MOST_PIXELS).
    pub fn new(drawing: &'a Drawing, scale: f32, paper: Colour) -> Result<Self, Error> {
        let colours = drawing.colours();
        let layers = drawing.layers();
        let mut page = drawing.page(&colours).with_paper(paper.0);
        page.layers = &layers;
        let mut raster = Self::blank(page, scale)?;
        let mut shapes = Shapes::new(page);
        let all = Flattened::new(drawing)?;
        for leaf in &all.leaves {
            let transform = leaf.inherited.transform;
            let is_upright = transform.x.x > 0.0
                && Affine { origin: Point::ZERO, ..transform } == Affine::scale(transform.x.x);
            let source = match leaf.content {
                Content::Lines(source) if is_upright => source.coverage(),
                _ => None,
            };
            let Some(source) = source else {
                all.parts_of(leaf).try_for_each(|part| part.trace(&mut shapes))?;
                continue;
            };
            let whole_page =
                vec![Rect::of_size(drawing.size).inflate(1.0 / scale).corners().to_vec()];
            let window = all.is_masked(leaf).then(|| all.visible(leaf, &whole_page)).transpose()?;
            raster.inks[usize::from(leaf.inherited.ink.0)].marks.push(PixelSource::Exact {
                source,
                scale: scale * transform.x.x,
                origin: Point::ZERO - transform.origin * transform.x.x.recip(),
                window: window.map(|window| Bands::new(&[window], scale, raster.size[1])),
            });
        }
        raster.with_shapes(&shapes, page.grid, scale)
    }

    /// Prepares outlines that have been made for `page`, such as the outlines of a drawing that
    /// has been finished for a press.
    pub fn of_shapes(shapes: &Shapes, page: Page<'_>, scale: f32) -> Result<Self, Error> {
        Self::blank(page, scale)?.with_shapes(shapes, page.grid, scale)
    }

    /// Adds lines in one of the page's inks, at `scale` pixels to their unit, with their point `origin` at the top left
    /// corner. They show only within `window`, which is in pixels.
    pub fn add_coverage(
        &mut self,
        ink: Ink,
        source: &'a dyn Coverage,
        scale: f32,
        origin: Point,
        window: Rect,
    ) -> Result<(), Error> {
        let whole = Rect::of_size(self.size.map(|side| side as f32));
        // Far corners would be too large to fill exactly.
        let shown = window.intersection(whole);
        let printed = self.inks.get_mut(usize::from(ink.0)).ok_or(Error::UnknownInk(ink))?;
        if window.intersects(whole) {
            let bands = || Bands::new(&[vec![shown.corners().to_vec()]], 1.0, self.size[1]);
            let window = (shown != whole).then(bands);
            printed.marks.push(PixelSource::Exact { source, scale, origin, window });
        }
        Ok(())
    }

    fn blank(page: Page<'_>, scale: f32) -> Result<Self, Error> {
        let size @ [width, height] = Self::size_for(page.size, scale);
        if !(scale > 0.0 && (width as u64).saturating_mul(height as u64) <= Self::MOST_PIXELS) {
            return Err(Error::OutOfRange);
        }
        let ink = |(number, &rgba): (usize, &[u8; 4])| PrintedInk {
            colour: Colour(rgba),
            is_dye: page.layers.get(number).is_some_and(|layer| layer.is_dye),
            marks: Vec::new(),
        };
        let inks = page.inks.iter().enumerate().map(ink).collect();
        Ok(Self { size, paper: Colour(page.paper), inks })
    }

    fn with_shapes(mut self, shapes: &Shapes, grid: f32, scale: f32) -> Result<Self, Error> {
        for (&ink, shapes) in &shapes.layers {
            let printed = self.inks.get_mut(usize::from(ink.0)).ok_or(Error::UnknownInk(ink))?;
            printed.marks.push(PixelSource::Outlines(
                Bands::new(shapes, scale, self.size[1]).overlapping(grid),
            ));
        }
        Ok(self)
    }

    /// The width and the height, in pixels.
    pub fn size(&self) -> [usize; 2] {
        self.size
    }

    /// Hands `take` each row from the top down, with its number, as RGBA with straight alpha.
    pub fn rows<E>(
        &self,
        mut take: impl FnMut(usize, &mut [[u8; 4]]) -> Result<(), E>,
    ) -> Result<(), E> {
        let [width, height] = self.size;
        // Most ink lands on bare paper, so those mixtures are worked out once.
        let on_paper =
            |ink| core::array::from_fn(|covered| PrintedInk::print(ink, covered as u8, self.paper));
        let mixtures: Vec<[[u8; 4]; 256]> = self.inks.iter().map(on_paper).collect();
        let bands: Vec<usize> = (0..height.div_ceil(BAND_ROWS)).collect();
        for batch in bands.chunks(BANDS_PER_THREAD * parallel::threads()) {
            for (band, mut pixels) in
                batch.iter().zip(parallel::map(batch, |&band| self.band(band, &mixtures)))
            {
                (band * BAND_ROWS..)
                    .zip(pixels.chunks_exact_mut(width))
                    .try_for_each(|(y, row)| take(y, row))?;
            }
        }
        Ok(())
    }

    /// The pixels of one band, given the `mixtures` of each ink with the paper.
    fn band(&self, band: usize, mixtures: &[[[u8; 4]; 256]]) -> Vec<[u8; 4]> {
        let [width, height] = self.size;
        let mut pixels = vec![self.paper.0; width * BAND_ROWS.min(height - band * BAND_ROWS)];
        for (ink, mixtures) in self.inks.iter().zip(mixtures) {
            let each = ink.marks.iter().filter_map(|marks| marks.cover(band, width, pixels.len()));
            let Some(coverage) = each.reduce(overprint) else { continue };
            for (pixel, covered) in pixels.iter_mut().zip(coverage) {
                if *pixel == self.paper.0 {
                    *pixel = mixtures[usize::from(covered)];
                } else if covered > 0 {
                    *pixel = ink.print(covered, Colour(*pixel));
                }
            }
        }
        pixels
    }
}

impl PixelSource<'_> {
    /// How much of each of the `count` pixels of a band they ink, unless they miss the band.
    fn cover(&self, band: usize, width: usize, count: usize) -> Option<Vec<u8>> {
        let filled = |bands: &Bands| {
            let mut coverage = vec![0; count];
            bands.cover(band, width, &mut coverage).then_some(coverage)
        };
        match self {
            Self::Outlines(bands) => filled(bands),
            Self::Exact { source, scale, origin, window } => {
                let window = match window {
                    Some(window) => filled(window)?,
                    None => Vec::new(),
                };
                let mut coverage = vec![0; count];
                let out = ViewMut::new(&mut coverage, width, count / width).ok()?;
                source.cover(*scale, *origin, [0, band * BAND_ROWS], out);
                coverage
                    .iter_mut()
                    .zip(window)
                    .for_each(|(covered, shown)| *covered = product(*covered, shown));
                Some(coverage)
            }
        }
    }
}

impl PrintedInk<'_> {
    /// A pixel, once the ink has covered so many parts in 255 of it.
    fn print(&self, covered: u8, under: Colour) -> [u8; 4] {
        let colour = if self.is_dye { self.colour.tinting(under) } else { self.colour };
        colour.over(covered, under, u8::MAX).0
    }
}

/// The coverage of two passes of one ink: `1 − (1 − a)(1 − b)`.
fn overprint(mut first: Vec<u8>, second: Vec<u8>) -> Vec<u8> {
    first.iter_mut().zip(second).for_each(|(a, b)| *a = !product(!*a, !b));
    first
}

/// The product of two fractions of 255.
fn product(a: u8, b: u8) -> u8 {
    ((u16::from(a) * u16::from(b) + 127) / 255) as u8
}

//! The page that a picture is written on.

use alloc::vec::Vec;

use engrave_ribbon::{Error, Ink, Point, Rect};

/// How an ink is named, and how it meets the inks under it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct InkLayer<'a> {
    /// The layer's name. Any text is safe.
    pub name: &'a str,
    /// Whether the ink is a dye, which multiplies what is under it instead of hiding it.
    pub is_dye: bool,
}

/// Hairlines that are no part of the picture, such as an outline to cut along.
#[derive(Clone, Debug, PartialEq)]
pub struct Guide {
    /// The name of its layer.
    pub name: &'static str,
    /// Its colour, by which laser software tells layers apart.
    pub colour: [u8; 4],
    /// Its polylines. A closed one ends on its first point.
    pub paths: Vec<Vec<Point>>,
}

impl Guide {
    /// The width that it is drawn at, in CSS pixels: 0.1 mm.
    pub const WIDTH: f32 = 0.1 * 96.0 / 25.4;
}

/// What an [`Svg`](crate::Svg) is drawn on. Colours are sRGB with straight alpha.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Page<'a> {
    /// The picture's width and height, in CSS pixels. Its ink is cut off at that box.
    pub size: Point,
    /// The step that coordinates are rounded to, and the tolerance that outlines are simplified to.
    pub grid: f32,
    /// The colour of each [`Ink`].
    pub inks: &'a [[u8; 4]],
    /// The colour behind the lines. If it is fully transparent, no shape is written for it.
    pub paper: [u8; 4],
    /// What the picture shows, for assistive technology.
    pub title: Option<&'a str>,
    /// Whether the size is stated in millimetres, for print, rather than in pixels.
    pub physical: bool,
    /// The sheet that the picture lies on, measured from the picture's corner, if it is not the picture's own box.
    pub sheet: Option<Rect>,
    /// The layer of each [`Ink`]. An ink past the end of these has none.
    pub layers: &'a [InkLayer<'a>],
    /// The guides. Each has a layer of its own, after the inks' layers.
    pub guides: &'a [Guide],
}

impl<'a> Page<'a> {
    /// A page with one black ink and no paper.
    pub fn new(size: impl Into<Point>, grid: f32) -> Self {
        let inks = &[[0, 0, 0, 255]];
        Self {
            size: size.into(),
            grid,
            inks,
            paper: [0; 4],
            title: None,
            physical: false,
            sheet: None,
            layers: &[],
            guides: &[],
        }
    }

    /// The size for a picture `aspect_ratio` times as wide as it is tall, given either side, both
    /// or neither. With neither, the longer is 800. Unless it is physical, a side that follows is whole.
    pub fn size_for(sides: [Option<f32>; 2], aspect_ratio: f32, physical: bool) -> Point {
        const USUAL_SIDE: f32 = 800.0;
        let follow = |side: f32| if physical { side } else { libm::roundf(side) }.max(1.0);
        Point::from(match sides {
            [Some(width), Some(height)] => [width, height],
            [Some(width), None] => [width, follow(width / aspect_ratio)],
            [None, Some(height)] => [follow(height * aspect_ratio), height],
            [None, None] => {
                [aspect_ratio, 1.0 / aspect_ratio].map(|ratio| follow(USUAL_SIDE * ratio.min(1.0)))
            }
        })
    }

    /// The pitch that suits a print of this size.
    pub fn print_pitch(size: Point) -> f32 {
        /// A pitch that prints well and can be seen at arm's length, in CSS pixels: 0.35 mm.
        const USUAL_PITCH: f32 = 0.35 * 96.0 / 25.4;
        /// A large print is seen from farther off, and needs no more lines than this along its side.
        const MOST_LINES: f32 = 600.0;
        USUAL_PITCH.max(size.x.max(size.y) / MOST_LINES)
    }

    /// The finest pitch whose lines do not beat with the pixels, at so many pixels to the unit.
    pub fn finest_pitch(scale: f32) -> f32 {
        2.2 / scale
    }

    /// The pixels to a CSS pixel that suit a raster of it: 2 for a screen, and 600 dpi for print.
    pub const fn usual_scale(physical: bool) -> f32 {
        if physical { 600.0 / 96.0 } else { 2.0 }
    }

    /// The [usual scale](Self::usual_scale); or, for a print that would then have over
    /// `most_pixels`, the first of a half, a quarter and so on that fits.
    pub fn fitting_scale(&self, most_pixels: u64) -> f32 {
        let mut scale = Self::usual_scale(self.physical);
        let pixels = |scale: f32| {
            (self.size.x * scale + 0.5) as u64 as f64 * (self.size.y * scale + 0.5) as u64 as f64
        };
        while self.physical && pixels(scale) > most_pixels as f64 {
            scale *= 0.5;
        }
        scale
    }

    /// Sets the inks.
    #[must_use]
    pub const fn with_inks(self, inks: &'a [[u8; 4]]) -> Self {
        Self { inks, ..self }
    }

    /// Sets the paper.
    #[must_use]
    pub const fn with_paper(self, paper: [u8; 4]) -> Self {
        Self { paper, ..self }
    }

    /// Sets the title. Any text is safe: it is escaped.
    #[must_use]
    pub const fn with_title(self, title: &'a str) -> Self {
        Self { title: Some(title), ..self }
    }

    /// Sets whether the size is stated in millimetres.
    #[must_use]
    pub const fn with_physical(self, physical: bool) -> Self {
        Self { physical, ..self }
    }

    /// The colour of an ink, if the page has it.
    pub fn ink(&self, ink: Ink) -> Result<[u8; 4], Error> {
        self.inks.get(usize::from(ink.0)).copied().ok_or(Error::UnknownInk(ink))
    }

    /// The sheet, with its corner on the grid. It is the picture's own box, unless one is given.
    pub fn media(&self) -> Rect {
        let Some(sheet) = self.sheet else { return Rect::of_size(self.size) };
        let min = Point::from(
            [sheet.min.x, sheet.min.y].map(|side| libm::roundf(side / self.grid) * self.grid),
        );
        Rect::new(min, min + sheet.size())
    }

    /// A size in steps of the grid. A thousandth of one forgives the rounding of 800 / 0.05.
    pub(crate) fn steps(&self, size: Point) -> [f64; 2] {
        [size.x, size.y].map(|side| libm::round(f64::from(side) / f64::from(self.grid) * 1e3) / 1e3)
    }

    /// The picture's box, less any fraction of a step that rounding could carry a corner past.
    pub fn bounds(&self) -> Rect {
        Rect::of_size(self.steps(self.size).map(|side| libm::floor(side) as f32 * self.grid))
    }
}

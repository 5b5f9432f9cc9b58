//! The letters themselves, before they have a page.

use core::ops::Range;

use engrave_core::easing::smoothstep;
#[allow(unused_imports, reason = "`f32` has its own `sqrt` only with `std`")]
use engrave_core::simd::Lanes;
use engrave_core::{BoxBlur, Filter, Pixels, Plane, Resample, Window};
use engrave_ribbon::{Point, Polygons, Rect};

use crate::bitmap::Bitmap;
use crate::mask::{HALF, ZoneMap, outline};
use crate::silhouette::silhouette;
use crate::{WordmarkError, WordmarkOptions, marks};

/// A smaller figure is enlarged to this many pixels, so that its outline is a curve.
const LEAST_PIXELS: f32 = 250_000.0;
/// A figure is never enlarged past this many pixels long.
const LONGEST_SIDE: f32 = 8192.0;
/// The blur's radius, in stems. A bevel is about one and a half times as wide.
const BLUR: f32 = 0.18;
/// The blurred mask's steepness, as a share of that at a straight edge, over which the face turns
/// into the bevel. A short turn gives the bevel a chiselled shoulder.
const SHOULDER: Range<f32> = 0.16..0.5;
/// The room round the letters for their shadow, in their heights.
const MARGIN: f32 = 0.15;
/// The room round the letters for a torch's darkness, in their heights.
const TORCH_MARGIN: f32 = 0.42;

/// The mask of a word or a logo, trimmed to its ink, with its bevel and its outline.
///
/// It has no size of its own, so one shape serves any number of [`Wordmark`](crate::Wordmark)s.
#[derive(Clone, Debug)]
pub struct Shape {
    pub(crate) mask: ZoneMap,
    pub(crate) outline: Polygons,
    /// The ink's box, in the mask's pixels.
    pub(crate) ink: Rect,
    /// The mean thickness of a stroke, in the mask's pixels.
    pub(crate) stem: f32,
    blurred: Plane,
    radius: usize,
}

impl Shape {
    /// Finds the figure in a picture.
    ///
    /// In a picture with transparency, the figure is whatever is not clear. In an opaque picture, it is whatever
    /// differs from the border's colour. Marks of another colour are cut out of the figure. One smooth megapixel is
    /// plenty for a screen, and at most 8 are used. Time and memory are linear in the pixels.
    pub fn new(pixels: Pixels<'_>) -> Result<Self, WordmarkError> {
        let bitmap = Bitmap::new(pixels);
        let source = marks::cut_out(&bitmap, &silhouette(&bitmap)?);
        drop(bitmap);
        let (bounds, stem) = measure(&source);
        let size = bounds.size();
        let enlarged = (LEAST_PIXELS / (size.x * size.y)).sqrt();
        let scale = enlarged.min(LONGEST_SIDE / size.x.max(size.y)).max(1.0);
        let [width, height] = [size.x, size.y].map(|side| (side * scale) as usize);
        let radius = ((BLUR * stem * scale) as usize).max(1);
        // The second run of the blur reads this far out.
        let border = radius + radius / 2 + 2;
        let mut plane = Plane::new(width + 2 * border, height + 2 * border);
        if let Some(inner) = plane.view_mut().crop(border, border, width, height) {
            let window = Window { origin: [bounds.min.x, bounds.min.y], size: [size.x, size.y] };
            Resample::new(Filter::Smooth).with_window(window).apply(&source.view(), inner);
        }
        drop(source);

        let mask = ZoneMap::new(&plane);
        let outline = outline(&plane)?;
        BoxBlur::new(radius).with_passes(2).apply(plane.view_mut());
        let corner = Point::new(border as f32, border as f32);
        let ink = Rect::new(corner, corner + Point::new(width as f32, height as f32));
        Ok(Self { mask, outline, ink, stem: stem * scale, blurred: plane, radius })
    }

    /// The width over the height of the page that fits it best.
    pub fn aspect_ratio(&self, options: &WordmarkOptions) -> f32 {
        let size = self.plate(options).size();
        size.x / size.y
    }

    /// The ink's box with its margin, in the mask's pixels.
    pub(crate) fn plate(&self, options: &WordmarkOptions) -> Rect {
        self.ink.inflate(if options.torch { TORCH_MARGIN } else { MARGIN } * self.ink.size().y)
    }

    /// Which way the surface falls at a place in the mask: zero on a face, and 1 long on a bevel.
    pub(crate) fn fall(&self, at: Point) -> Point {
        let x = at.x as usize;
        let y = at.y as usize;
        let step = self.radius / 4 + 1;
        let (x, y) = (x.min(self.blurred.width()), y.min(self.blurred.height()));
        let height = |x, y| self.blurred.at(x, y);
        let fall = Point::new(
            height(x.saturating_sub(step), y) - height(x + step, y),
            height(x, y.saturating_sub(step)) - height(x, y + step),
        );
        // At a straight edge, the blurred mask falls by 1 over the width of the box.
        let steepness = fall.length() * (2 * self.radius + 1) as f32 / (2 * step) as f32;
        fall.unit() * smoothstep(SHOULDER.start, SHOULDER.end, steepness)
    }
}

/// The box round the ink and its soft edge, and the mean thickness of a stroke.
fn measure(coverage: &Plane) -> (Rect, f32) {
    let (width, height) = (coverage.width(), coverage.height());
    let (mut min, mut max) = ([width, height], [0, 0]);
    let mut area = 0_usize;
    let mut edges = 0_usize;
    for y in 0..height {
        let row = coverage.row(y);
        let above = coverage.row(y.saturating_sub(1));
        for x in (0..width).filter(|&x| row[x] >= HALF) {
            (min, max) = ([min[0].min(x), min[1].min(y)], [max[0].max(x), y]);
            area += 1;
            edges +=
                usize::from(x == 0 || row[x - 1] < HALF) + usize::from(y == 0 || above[x] < HALF);
        }
    }
    let bounds = Rect::new(
        min.map(|side| side.saturating_sub(1) as f32),
        [(max[0] + 2).min(width) as f32, (max[1] + 2).min(height) as f32],
    );
    // A long stroke's area is its thickness times its length, and only one of its sides is counted.
    (bounds, area as f32 / edges.max(1) as f32)
}

use core::convert::Infallible;

use engrave_core::Plane;
use engrave_portrait::engrave_hatch::{Ink, StrokePoint};
use engrave_portrait::{
    Analysis, Colour, Cut, Format, Impression, Medium, Photo, Pixels, Point, Portrait,
    PortraitOptions, PortraitPlan, StrokeSink, ViewMut,
};
use image::{Rgba, RgbaImage};

pub(crate) fn sample(name: &str) -> RgbaImage {
    let bytes = std::fs::read(format!("{}/../photos/{name}", env!("CARGO_MANIFEST_DIR"))).unwrap();
    image::load_from_memory(&bytes).unwrap().into_rgba8()
}

/// The sample portrait, and its analysis.
pub(crate) fn sitter() -> (RgbaImage, Analysis) {
    (
        sample("portrait.jpg"),
        Analysis::from_bytes(include_bytes!(
            "../../../engrave-analysis/tests/samples/version-1.analysis"
        ))
        .unwrap(),
    )
}

/// One of the varied photos, and its analysis.
pub(crate) fn varied(name: &str) -> (RgbaImage, Analysis) {
    analysed(&format!("varied/{name}"))
}

/// One of the sample photos, and the analysis that is stored beside it.
pub(crate) fn analysed(name: &str) -> (RgbaImage, Analysis) {
    let stored = format!("{}/../photos/{name}.analysis", env!("CARGO_MANIFEST_DIR"));
    let analysis = Analysis::from_bytes(&std::fs::read(stored).unwrap()).unwrap();
    (sample(&format!("{name}.jpg")), analysis)
}

/// A square photo, from the lightness at each point.
pub(crate) fn made_up(side: u32, lightness: impl Fn(Point) -> f32) -> RgbaImage {
    RgbaImage::from_fn(side, side, |x, y| {
        let grey = (255.0 * lightness(Point::new(x as f32 + 0.5, y as f32 + 0.5))) as u8;
        Rgba([grey, grey, grey, 255])
    })
}

pub(crate) fn photo(image: &RgbaImage) -> Photo<'_> {
    Photo::new(
        Pixels::new(image, image.width() as usize, image.height() as usize, Format::Rgba).unwrap(),
    )
}

/// A screen with black ink on white.
pub(crate) fn screen(size: [f32; 2]) -> Medium {
    Medium::new(size, Colour::BLACK, Colour::WHITE)
}

/// A portrait in any cut, in light ink or dark, on a page of this width and of the picture's own shape.
pub(crate) fn engraved(
    photo: Photo<'_>,
    options: PortraitOptions,
    width: f32,
    is_light: bool,
) -> Portrait {
    let height = (width / options.aspect_ratio(photo.pixels.size(), photo.analysis)).round();
    let mut medium = screen([width, height]);
    medium.is_inverted = is_light;
    Portrait::new(photo, &options, &medium).unwrap()
}

/// The burin cut of a photo in dark ink, on a page of this width and of the picture's own shape.
pub(crate) fn cut(
    photo: Photo<'_>,
    analysis: Option<&Analysis>,
    options: &str,
    width: f32,
) -> Portrait {
    let options = options.parse::<PortraitOptions>().unwrap().with_cut(Cut::Burin);
    engraved(photo.with_analysis(analysis), options, width, false)
}

/// Where a point of a photo lies on a page of the picture's own shape, both in fractions.
pub(crate) fn on_page(image: &RgbaImage, analysis: &Analysis, options: &str, at: Point) -> Point {
    let options: PortraitOptions = options.parse().unwrap();
    let size = photo(image).pixels.size();
    let page = options.natural_size(size, Some(analysis));
    let plan = PortraitPlan::new(size, Some(analysis), &options, &screen(page.into())).unwrap();
    let at = plan.photo_to_page().apply(at);
    Point::new(at.x / page.x, at.y / page.y)
}

/// The share of each pixel that is inked in a rectangle, at so many pixels to the unit and at some progress of the draw-in.
pub(crate) fn patch(
    portrait: &Portrait,
    scale: f32,
    progress: f32,
    [left, top, width, height]: [usize; 4],
) -> Plane {
    let mut impression = Impression::new(scale, Colour::BLACK, Colour::CLEAR);
    impression.progress = progress;
    let mut pixels = vec![[0; 4]; width * height];
    portrait.print(&impression, [left, top], ViewMut::new(&mut pixels, width, height).unwrap());
    Plane::from_fn(width, height, |x, y| f32::from(pixels[y * width + x][3]) / 255.0)
}

/// The [`patch`] that is the whole page.
pub(crate) fn covered(portrait: &Portrait, scale: f32, progress: f32) -> Plane {
    let [width, height] =
        [portrait.size().x, portrait.size().y].map(|side| (side * scale) as usize);
    patch(portrait, scale, progress, [0, 0, width, height])
}

/// The share of each pixel that is inked in any cut, on a page of this width and of the picture's own shape.
pub(crate) fn ink_of(photo: Photo<'_>, analysis: &Analysis, options: &str, width: f32) -> Plane {
    covered(
        &engraved(photo.with_analysis(Some(analysis)), options.parse().unwrap(), width, false),
        1.0,
        1.0,
    )
}

/// The greatest of some values less the least.
pub(crate) fn spread(values: &[f32]) -> f32 {
    values.iter().copied().fold(f32::MIN, f32::max)
        - values.iter().copied().fold(f32::MAX, f32::min)
}

/// The mean of a plane in a square round a point, both in fractions of its width and height.
pub(crate) fn mean_round(plane: &Plane, centre: Point, reach: f32) -> f32 {
    let span = |middle: f32, side: usize| {
        ((middle - reach) * side as f32) as usize
            ..(((middle + reach) * side as f32) as usize).min(side)
    };
    let values: Vec<_> = span(centre.y, plane.height())
        .flat_map(|y| &plane.row(y)[span(centre.x, plane.width())])
        .collect();
    values.iter().copied().sum::<f32>() / values.len() as f32
}

/// Every stroke.
#[derive(Default, PartialEq)]
pub(crate) struct Strokes(pub(crate) Vec<Vec<StrokePoint>>);

impl Strokes {
    pub(crate) fn of(portrait: &Portrait) -> Self {
        let mut strokes = Self::default();
        portrait.trace(&mut strokes).unwrap();
        strokes
    }

    /// Of the length of the inked lines that lie where `expected` gives a direction, the share within 15° of that.
    pub(crate) fn share_along(&self, expected: impl Fn(Point) -> Option<Point>) -> f32 {
        let (mut along, mut all) = (0.0, 0.0);
        for pair in self
            .0
            .iter()
            .flat_map(|line| line.windows(2))
            .filter(|pair| pair[0].width + pair[1].width > 0.0)
        {
            let step = pair[1].at - pair[0].at;
            if let Some(direction) = expected(pair[0].at.lerp(pair[1].at, 0.5)) {
                all += step.length();
                along += step.length()
                    * f32::from(
                        step.unit().dot(direction.unit()).abs() > 15_f32.to_radians().cos(),
                    );
            }
        }
        along / all
    }
}

impl StrokeSink for Strokes {
    type Error = Infallible;

    fn begin(&mut self, _: Ink, _: bool) -> Result<(), Infallible> {
        self.0.push(Vec::new());
        Ok(())
    }

    fn point(&mut self, at: Point, width: f32) -> Result<(), Infallible> {
        self.0.last_mut().unwrap().push(StrokePoint { at, width });
        Ok(())
    }

    fn end(&mut self) -> Result<(), Infallible> {
        Ok(())
    }
}

use core::convert::Infallible;

use engrave_core::Plane;
use engrave_portrait::engrave_hatch::{Ink, StrokePoint, ViewMut, Viewport, cover};
use engrave_portrait::{
    Analysis, Burin, BurinPortrait, Format, Photo, Pixels, Point, PortraitOptions, Request,
    StrokeSink,
};
use image::{Rgba, RgbaImage};

pub(crate) fn sample(name: &str) -> RgbaImage {
    image::open(format!("{}/../photos/{name}", env!("CARGO_MANIFEST_DIR"))).unwrap().into_rgba8()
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
    let stored = format!("{}/../photos/varied/{name}.analysis", env!("CARGO_MANIFEST_DIR"));
    let analysis = Analysis::from_bytes(&std::fs::read(stored).unwrap()).unwrap();
    (sample(&format!("varied/{name}.jpg")), analysis)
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

/// The burin cut of a photo, on a page of this width and of the picture's own shape.
pub(crate) fn cut(
    photo: Photo<'_>,
    analysis: Option<&Analysis>,
    options: &str,
    width: f32,
) -> BurinPortrait {
    let request = Request::new(analysis, &options.parse::<PortraitOptions>().unwrap());
    Burin::new(
        &request,
        photo,
        [width, (width / request.aspect_ratio(photo.pixels.size())).round()],
    )
    .unwrap()
    .finish()
}

/// The share of each pixel that is inked, at so many pixels to the unit and at some progress of the draw-in.
pub(crate) fn covered(portrait: &BurinPortrait, scale: f32, progress: f32) -> Plane {
    let [width, height] =
        [portrait.size().x, portrait.size().y].map(|side| (side * scale) as usize);
    let mut bytes = vec![0; width * height];
    portrait.cover(
        Viewport::new(scale),
        progress,
        [0, 0],
        ViewMut::new(&mut bytes, width, height).unwrap(),
    );
    Plane::from_fn(width, height, |x, y| f32::from(bytes[y * width + x]) / 255.0)
}

/// The share of each pixel that is inked in any cut, on a page of this width and of the picture's own shape.
pub(crate) fn ink_of(photo: Photo<'_>, analysis: &Analysis, options: &str, width: f32) -> Plane {
    let request = Request::new(Some(analysis), &options.parse().unwrap());
    let size = Point::new(width, (width / request.aspect_ratio(photo.pixels.size())).round());
    if request.is_burin(size) {
        return covered(&Burin::new(&request, photo, size).unwrap().finish(), 1.0, 1.0);
    }
    let [width, height] = [size.x, size.y].map(|side| side as usize);
    let mut bytes = vec![0; width * height];
    let portrait = request.to_portrait(photo, size).unwrap();
    let out = ViewMut::new(&mut bytes, width, height).unwrap();
    cover(portrait.families(), Viewport::new(1.0), [0, 0], out);
    Plane::from_fn(width, height, |x, y| f32::from(bytes[y * width + x]) / 255.0)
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
    pub(crate) fn of(portrait: &BurinPortrait) -> Self {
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

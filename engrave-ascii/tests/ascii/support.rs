use engrave_ascii::{Ascii, AsciiOptions, Page, Show, State};
use engrave_core::{Format, Pixels};

pub(crate) const RAMP: &str = " .-:;*+x#%@";
pub(crate) const FRAME: f32 = 1.0 / 60.0;

pub(crate) fn columns(columns: usize) -> AsciiOptions {
    AsciiOptions::DEFAULT.with_columns(Some(columns))
}

/// Writes a picture whose pixel at fractions of its size is a grey and an alpha, from 0 to 1.
pub(crate) fn write(
    [width, height]: [usize; 2],
    page: Page,
    options: AsciiOptions,
    pixel: impl Fn(f32, f32) -> [f32; 2],
) -> Ascii {
    let middle = |i: usize, len: usize| (i as f32 + 0.5) / len as f32;
    let bytes: Vec<u8> = (0..width * height)
        .flat_map(|i| pixel(middle(i % width, width), middle(i / width, height)))
        .map(|value| (value * 255.0).round() as u8)
        .collect();
    Ascii::new(Pixels::new(&bytes, width, height, Format::GreyAlpha).unwrap(), page, &options)
        .unwrap()
}

/// One of the project's photos.
pub(crate) fn photo(name: &str, page: Page, options: AsciiOptions) -> Ascii {
    let bytes = std::fs::read(format!("{}/../photos/{name}", env!("CARGO_MANIFEST_DIR"))).unwrap();
    let image = image::load_from_memory(&bytes).unwrap().into_rgba8();
    let pixels = Pixels::new(&image, image.width() as usize, image.height() as usize, Format::Rgba);
    Ascii::new(pixels.unwrap(), page, &options).unwrap()
}

pub(crate) fn cells(ascii: &Ascii) -> impl Iterator<Item = (usize, usize)> + use<> {
    let grid = *ascii.grid();
    (0..grid.columns * grid.rows).map(move |i| (i % grid.columns, i / grid.columns))
}

/// 84 × 49 cells of one grey, whose eyes are in the cell at column 42 of row 24.
pub(crate) fn flat(grey: f32, goal: State) -> Show {
    let options = AsciiOptions::DEFAULT.with_eyes(Some([42.5 / 84.0, 0.5]));
    Show::new(write([64, 64], Page::LIGHT, options, |_, _| [grey, 1.0]), goal)
}

pub(crate) fn play(show: &mut Show, seconds: f32) {
    for _ in 0..(seconds / FRAME).round() as usize {
        show.advance(FRAME, None);
    }
}

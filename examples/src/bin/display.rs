//! A grey image, engraved row by row onto an embedded-graphics display, with no allocator.

#![cfg_attr(target_os = "none", no_std, no_main)]

use core::fmt::{self, Write};

use embedded_graphics::framebuffer::{Framebuffer, buffer_size};
use embedded_graphics::image::GetPixel;
use embedded_graphics::pixelcolor::{Gray4, raw::LittleEndian, raw::RawU4};
use embedded_graphics::prelude::{DrawTarget, GrayColor, Point as Pixel, Size};
use embedded_graphics::primitives::Rectangle;
use engrave_hatch::{Point, Sample, SizeError, View, ViewMut, Viewport, cover};

const WIDTH: usize = 96;
const HEIGHT: usize = 48;
const PITCH: f32 = 4.0;

/// Any display of sixteen greys would do, such as an SSD1327.
struct Display(
    Framebuffer<Gray4, RawU4, LittleEndian, WIDTH, HEIGHT, { buffer_size::<Gray4>(WIDTH, HEIGHT) }>,
);

/// Only one row of coverage is held at a time.
fn engrave(
    image: View<'_, u8>,
    display: &mut impl DrawTarget<Color = Gray4>,
) -> Result<(), SizeError> {
    let lines = |at: Point| {
        let grey =
            f32::from(image.row(at.y as usize)[(at.x as usize).min(image.width() - 1)]) / 255.0;
        Sample {
            phase: at.y / PITCH,
            gradient: Point::new(0.0, 1.0 / PITCH),
            width: 0.84 * (1.0 - grey),
        }
    };
    let mut ink = [0; WIDTH];
    for y in 0..HEIGHT {
        cover(&[lines], Viewport::new(1.0), [0, y], ViewMut::new(&mut ink, WIDTH, 1)?);
        let row = Rectangle::new(Pixel::new(0, y as i32), Size::new(WIDTH as u32, 1));
        display.fill_contiguous(&row, ink.map(|ink| Gray4::new(15 - ink / 17))).ok();
    }
    Ok(())
}

/// A ball, lit from the upper left.
fn ball() -> Result<Display, SizeError> {
    let grey: [u8; WIDTH * HEIGHT] = core::array::from_fn(|i| {
        let at = Point::new((i % WIDTH) as f32, (i / WIDTH) as f32);
        let is_inside = (at - Point::new(48.0, 24.0)).length() < 22.0;
        if is_inside { (235.0 - 7.0 * (at - Point::new(39.0, 15.0)).length()) as u8 } else { 255 }
    });
    let mut display = Display(Framebuffer::new());
    engrave(View::new(&grey, WIDTH, HEIGHT)?, &mut display.0)?;
    Ok(display)
}

/// Two rows of pixels to a line of text.
impl fmt::Display for Display {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let is_ink =
            |x, y| usize::from(self.0.pixel(Pixel::new(x, y)).is_some_and(|grey| grey.luma() < 9));
        for y in (0..HEIGHT as i32).step_by(2) {
            (0..WIDTH as i32).try_for_each(|x| {
                f.write_char([' ', '▀', '▄', '█'][is_ink(x, y) + 2 * is_ink(x, y + 1)])
            })?;
            f.write_char('\n')?;
        }
        Ok(())
    }
}

engrave_examples::program!(ball);

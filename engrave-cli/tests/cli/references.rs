//! The look of each engine, beside its reference picture. The plates' are in their own crate.

use std::convert::Infallible;

use embedded_graphics::mono_font::{MonoTextStyle, ascii::FONT_6X10};
use embedded_graphics::pixelcolor::Gray8;
use embedded_graphics::prelude::*;
use embedded_graphics::text::Text;
use image::{Rgb, RgbImage};

use crate::support::{Desk, attributes, photo};

fn compared(name: &str, picture: &RgbImage) -> Result<(), String> {
    let folder = concat!(env!("CARGO_MANIFEST_DIR"), "/tests/references");
    engrave_references::check(folder.as_ref(), env!("CARGO_TARGET_TMPDIR").as_ref(), name, picture)
}

#[track_caller]
fn check(name: &str, picture: &RgbImage) {
    compared(name, picture).unwrap();
}

fn desk() -> Desk {
    let desk = Desk::new();
    // The models may round differently on another processor, so the analysis is a stored one.
    desk.put(
        "portrait.analysis",
        include_bytes!("../../../engrave-analysis/tests/samples/version-1.analysis"),
    );
    for name in ["portrait.jpg", "portrait-guide.png", "portrait-cutout.webp"] {
        desk.put(name, photo(name));
    }
    desk
}

fn png(words: &str) -> RgbImage {
    image::load_from_memory(&desk().make("png", words)).unwrap().into_rgb8()
}

#[test]
fn the_burin_cut() {
    check("burin", &png("portrait portrait.jpg --analysis portrait.analysis --width 400"));
}

#[test]
fn the_burin_cut_of_varied_photos() {
    let cases = [
        ("varied/bearded-man", "--frame bust"),
        ("varied/old-woman", ""),
        ("varied/woman-in-glasses", "--ink white --paper black"),
        ("varied/three-astronauts", ""),
        ("varied/parthenon", ""),
        ("dog", "--frame bust --fade"),
        ("river", ""),
    ];
    let desk = Desk::new();
    let mut results = Vec::new();
    let mut compare = |name: &str, words: &str| {
        let png = desk.make("png", &format!("portrait a.jpg --width 280 {words}"));
        results.push(compared(
            &format!("burin-{name}"),
            &image::load_from_memory(&png).unwrap().into_rgb8(),
        ));
    };
    for (name, flags) in cases {
        desk.put("a.jpg", photo(&format!("{name}.jpg")));
        desk.put("a.analysis", photo(&format!("{name}.analysis")));
        compare(name.trim_start_matches("varied/"), &format!("--analysis a.analysis {flags}"));
    }
    desk.put("a.jpg", photo("cat.jpg"));
    compare("cat", "--subject all");
    let changes: Vec<_> = results.into_iter().filter_map(Result::err).collect();
    assert!(changes.is_empty(), "{changes:#?}");
}

#[test]
fn the_stipple_the_woodcut_and_the_pen_drawing_of_a_person_a_pet_and_a_place() {
    let desk = Desk::new();
    let mut changes = Vec::new();
    for (name, flags) in [("portrait", "--frame bust"), ("dog", "--frame bust"), ("river", "")] {
        desk.put("a.jpg", photo(&format!("{name}.jpg")));
        desk.put("a.analysis", photo(&format!("{name}.analysis")));
        for cut in ["stipple", "woodcut", "line"] {
            let words =
                format!("portrait a.jpg --analysis a.analysis --width 280 --cut {cut} {flags}");
            let picture = image::load_from_memory(&desk.make("png", &words)).unwrap().into_rgb8();
            changes.extend(compared(&format!("{cut}-{name}"), &picture).err());
        }
    }
    assert!(changes.is_empty(), "{changes:#?}");
}

#[test]
fn the_banknote_cut() {
    let words = "--cut banknote --guide portrait-guide.png --background 0.5 --vignette --width 320";
    check("banknote", &png(&format!("portrait portrait.jpg {words}")));
}

#[test]
fn the_cut_in_rows() {
    check("rows", &png("portrait portrait.jpg --cut rows --subject all --width 320"));
}

#[test]
fn the_mountains() {
    check("mountains", &png("mountains --width 480"));
}

#[test]
fn the_sea() {
    check("sea", &png("sea --width 480"));
}

#[test]
fn the_wordmark() {
    check("wordmark", &png("wordmark Burin --width 480"));
}

#[test]
fn the_rosette() {
    check("rosette", &png("ornament rosette --seed 2 --width 320 --accent sienna"));
}

/// A picture to type on, in a bitmap font, which is the same on every machine.
struct Typed(RgbImage);

impl OriginDimensions for Typed {
    fn size(&self) -> Size {
        self.0.dimensions().into()
    }
}

impl DrawTarget for Typed {
    type Color = Gray8;
    type Error = Infallible;

    fn draw_iter<I: IntoIterator<Item = Pixel<Gray8>>>(
        &mut self,
        pixels: I,
    ) -> Result<(), Infallible> {
        for Pixel(at, grey) in pixels {
            self.0[(at.x as u32, at.y as u32)] = Rgb([grey.luma(); 3]);
        }
        Ok(())
    }
}

#[test]
fn the_picture_in_characters() {
    let svg = desk().svg("ascii portrait-cutout.webp --subject all");
    let number = |element: &str, name| attributes(element, name)[0].parse::<f32>().unwrap();
    let mut typed = Typed(RgbImage::from_pixel(84 * 6, 680, Rgb([255; 3])));
    for band in svg.split("<g").skip(1) {
        let grey = Gray8::new((255.0 * (1.0 - number(band, "fill-opacity"))) as u8);
        for line in band.split("<text").skip(1) {
            // The SVG has a hundred units to a cell's width, and the font six pixels.
            let [x, y] = ["x", "y"].map(|name| (0.06 * number(line, name)).round() as i32);
            let text = line.split(['>', '<']).nth(1).unwrap();
            let style = MonoTextStyle::new(&FONT_6X10, grey);
            let Ok(_) = Text::new(text, Point::new(x, y), style).draw(&mut typed);
        }
    }
    check("ascii", &typed.0);
}

//! The library's own promises. The command's tests read and write real files through it.

use std::cell::RefCell;
use std::io::{self, Write};

use engrave_drawing::{NamedInk, Item, Rect, Stroke};
use engrave_io::{
    Colour, Drawing, FORMATS, FileFormat, Font, Image, Options, OutputError, OutputOptions, Target,
    TextError, WriteError, read_logo,
};

fn target(extension: &str, settings: &[(&str, &str)]) -> Result<Target, OutputError> {
    let mut options = OutputOptions::DEFAULT;
    settings.iter().for_each(|(name, text)| options.set(name, text).unwrap());
    options.target(FileFormat::named(extension).unwrap(), 1.0)
}

/// Many items, so that several threads trace it, and a red square on the left.
fn card() -> Drawing {
    let mut drawing = Drawing::new([100.0, 100.0], 0.05, Colour::BLACK);
    for y in (2..100_u8).step_by(4) {
        let points = (0..=1000_u16).map(|x| ((f32::from(x) / 10.0, f32::from(y)), 2.0));
        drawing.items.push(Item::strokes(vec![Stroke::open(points)]));
    }
    let red = drawing.add_ink(NamedInk::new("red", Colour([255, 0, 0, 255]))).unwrap();
    let square = vec![Rect::new([12.0, 40.0], [32.0, 60.0]).corners().to_vec()];
    drawing.with_item(Item::shape(square).with_ink(red).with_clearance(8.0))
}

fn file(extension: &str, settings: &[(&str, &str)]) -> Vec<u8> {
    let mut file = Vec::new();
    target(extension, settings).unwrap().write(&card(), &mut file).unwrap();
    file
}

#[test]
fn each_default_reads_as_itself() {
    for spec in OutputOptions::TABLE {
        let mut options = OutputOptions::DEFAULT;
        options.set(spec.name, spec.default).unwrap();
        assert_eq!(options, OutputOptions::DEFAULT, "{}", spec.name);
    }
}

#[test]
fn tracing_on_threads_keeps_the_order() {
    assert_eq!(String::from_utf8(file("svg", &[])).unwrap(), card().to_svg().unwrap());
}

#[test]
fn a_png_shows_both_inks_and_the_margin_by_every_process() {
    for (settings, is_mirrored) in [
        (&[][..], false),
        (&[("mirror", "")], true),
        (&[("mirror", ""), ("spread", "0.5")], true),
        (&[("pen", "0.8")], false),
    ] {
        let png = file("png", &[settings, &[("scale", "4")]].concat());
        let mut reader = png::Decoder::new(io::Cursor::new(&png)).read_info().unwrap();
        let mut rgb = vec![0; 400 * 400 * 3];
        reader.next_frame(&mut rgb).unwrap();
        let at = |x: usize| {
            rgb.as_chunks::<3>().0[200 * 400 + 4 * if is_mirrored { 100 - x } else { x }]
        };
        assert_eq!([at(22), at(36), at(70)], [[255, 0, 0], [255; 3], [0; 3]], "{settings:?}");
        assert_eq!(Image::read(png.as_slice()).unwrap().pixels().size(), [400, 400]);
    }
}

struct FullDisk;

impl Write for FullDisk {
    fn write(&mut self, _: &[u8]) -> io::Result<usize> {
        Err(io::ErrorKind::StorageFull.into())
    }

    fn flush(&mut self) -> io::Result<()> {
        Ok(())
    }
}

#[test]
fn every_format_reports_its_progress_and_the_cause_of_a_failure() {
    for format in FORMATS {
        let (target, shares) = (target(format.extension, &[]).unwrap(), RefCell::new(Vec::new()));
        target
            .write_with_progress(&card(), &mut io::sink(), &|share| shares.borrow_mut().push(share))
            .unwrap();
        let shares = shares.into_inner();
        assert!(
            shares.is_sorted() && shares[0] < 0.1 && (0.9..=1.0).contains(shares.last().unwrap())
        );
        let error = target.write(&card(), &mut FullDisk).unwrap_err();
        assert!(
            matches!(&error, WriteError::Io(cause) if cause.kind() == io::ErrorKind::StorageFull),
            "{error}"
        );
    }
}

#[test]
fn options_that_no_file_could_meet_are_refused_by_name() {
    for (extension, settings, words) in [
        ("svg", &[("pen", "1"), ("spread", "1")][..], "--pen cannot be used with --spread"),
        ("png", &[("dpi", "300"), ("scale", "2")], "--dpi cannot be used with --scale"),
        ("svg", &[("width", "9cm"), ("pen", "0.3")], "as in 0.3mm"),
        ("png", &[("ink", "white"), ("paper", "#fff")], "--ink and --paper"),
        ("pdf", &[("bits", "1")], "--bits 1"),
        ("png", &[("width", "9000")], "18000 × 18000"),
    ] {
        let message = target(extension, settings).unwrap_err().message("--");
        assert!(message.contains(words), "{message}");
    }
    let unchecked = OutputOptions::DEFAULT.with_scale(Some(f32::NAN));
    assert!(matches!(unchecked.target(FORMATS[0], 1.0), Err(OutputError::Invalid(_))));
}

#[test]
fn an_endless_stream_that_is_no_picture_is_refused_at_once() {
    assert!(Image::read(io::repeat(7)).unwrap_err().to_string().starts_with("not a JPEG, PNG"));
    assert!(read_logo(io::repeat(7)).is_err());
}

#[test]
fn text_that_gives_no_shape_says_why() {
    assert!(Font::ARCHIVO.shape("Burin").is_ok());
    assert!(matches!(Font::ARCHIVO.shape(" \n"), Err(TextError::Blank)));
    assert!(matches!(Font::ARCHIVO.shape(&"a".repeat(201)), Err(TextError::TooLong)));
    assert!(Font::ARCHIVO.shape("彫").unwrap_err().to_string().contains("U+5F6B"));
    assert!(matches!(Font::read(&b"no font"[..]).unwrap().shape("a"), Err(TextError::Font(_))));
}

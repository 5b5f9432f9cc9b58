//! The library's own promises. The command's tests read and write real files through it.

use std::cell::RefCell;
use std::io::{self, Write};

use engrave_io::{
    Colour, Drawing, Equipment, FORMATS, FileFormat, FileKind, Font, Image, Item, Machine,
    NamedInk, Options, OutputError, OutputOptions, ReadError, Rect, Stroke, Target, TextError,
    WriteError, read_logo, read_tones,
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
        let (mut options, mut equipment) = (OutputOptions::DEFAULT, Equipment::default());
        if matches!(format.kind, FileKind::Gcode | FileKind::Hpgl) {
            options.set("pen", "0.8").unwrap();
            equipment.machine = Machine::named("grbl-z");
        }
        let (target, shares) =
            (options.target_with(&equipment, *format, 1.0).unwrap(), RefCell::new(Vec::new()));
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
        ("svg", &[("page", "A4"), ("margin", "15")], "as in 15mm"),
        ("svg", &[("page", "A6"), ("margin", "60mm")], "--margin leaves nothing"),
        ("svg", &[("page", "A4"), ("width", "200mm")], "leave 190.0 × 277.0 mm"),
        ("svg", &[("material", "slate")], "--material needs a physical size"),
        ("svg", &[("plot-time", "1h")], "--pen 0.3mm"),
        ("svg", &[("inks", "red,blue"), ("ink", "navy")], "--inks cannot be used with --ink"),
        ("svg", &[("inks", "red,ivory"), ("paper", "ivory")], "the same colour"),
        ("hpgl", &[], "HPGL needs"),
        ("gcode", &[("pen", "1")], "needs a --machine"),
        ("gcode", &[("width", "9cm"), ("material", "wood"), ("speed", "9mm/s")], "needs --power"),
        ("gcode", &[("width", "9cm"), ("material", "wood"), ("power", "9%")], "needs --speed"),
        ("gcode", &[("power", "9%"), ("speed", "9mm/s")], "--spot"),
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
fn a_missing_file_is_told_from_a_damaged_one() {
    let missing = Image::open("no such photo.png").unwrap_err();
    assert!(matches!(missing, ReadError::Io(error) if error.kind() == io::ErrorKind::NotFound));
    let cut_short = &file("png", &[])[..100];
    assert!(matches!(Image::read(cut_short), Err(ReadError::Content { .. })));
}

#[test]
fn text_that_gives_no_shape_says_why() {
    assert!(Font::ARCHIVO.shape("Burin").is_ok());
    assert!(matches!(Font::ARCHIVO.shape(" \n"), Err(TextError::Blank)));
    assert!(matches!(Font::ARCHIVO.shape(&"a".repeat(201)), Err(TextError::TooLong(200))));
    assert!(Font::ARCHIVO.shape("彫").unwrap_err().to_string().contains("U+5F6B"));
    assert!(matches!(Font::read(&b"no font"[..]).unwrap().shape("a"), Err(TextError::Font(_))));
}

#[test]
fn values_are_read_as_people_type_them_and_are_written_so_that_they_read_back() {
    for (name, texts) in [
        ("page", &["A4", "a4", "210x297mm", "210 mm × 297 mm", "210X297 MM"][..]),
        ("page", &["4x6in landscape", "4\" x 6\", Landscape"]),
        ("page", &["800x600px", "800px x 600px"]),
        ("plot-time", &["90min", "1h30", "1,5 h", "1 hour 30 minutes", "5400s"]),
        ("speed", &["1500mm/min", "25 mm/s", "1500 MM/M"]),
        ("outline", &["", "true", "auto"]),
        ("outline", &["subject,3mm", "Subject 3 mm"]),
        ("material", &["anodised", "Anodized"]),
        ("power", &["12.5%", "12,5 %"]),
        ("spread", &["none", "0"]),
    ] {
        let read = |text: &&str| {
            let mut options = OutputOptions::DEFAULT;
            options.set(name, text).map(|()| options).unwrap_or_else(|_| panic!("{text}"))
        };
        assert!(
            texts
                .iter()
                .map(read)
                .all(|options| options == read(&texts[0])
                    && options.to_string().parse() == Ok(options)),
            "{texts:?}"
        );
    }
    for (name, text) in [
        ("page", "210x297"),
        ("page", "0x9mm"),
        ("plot-time", "45"),
        ("speed", "1500"),
        ("speed", "25/s"),
        ("power", "1"),
        ("power", "101%"),
    ] {
        assert!(OutputOptions::DEFAULT.clone().set(name, text).is_err(), "{text}");
    }
}

#[test]
fn a_profile_of_version_1_is_read_whole_and_its_faults_are_named() {
    assert!(Machine::NAMES.iter().all(|name| Machine::named(name).is_some()));
    let equipment =
        Equipment::new(Some(Machine::parse(include_str!("samples/machine-1.toml")).unwrap()), None);
    let options: OutputOptions = "pen=0.8".parse().unwrap();
    let target = options.target_with(&equipment, FileFormat::named("nc").unwrap(), 1.0).unwrap();
    let line = Item::strokes(vec![Stroke::open([((0.1, 0.1), 0.8), ((96.0, 48.0), 0.8)])]);
    let mut file = Vec::new();
    target
        .write(&Drawing::new([100.0, 100.0], 0.05, Colour::BLACK).with_item(line), &mut file)
        .unwrap();
    let expected = "; Engrave: an engraving|$H|G21|G90|G94|F2400|G1 F2400|M3 S30|G4 P0.1|G91|G90|G1 F2400|M3 S30|G4 P0.1|; Pen 1: black|G1 X0.026 Y-0.026 F6000|G1 F2400|M3 S90|G1 X25.4 Y-12.7 F2400|M3 S30|G4 P0.1|G1 X0 Y0 F6000|M2|";
    assert_eq!(String::from_utf8(file).unwrap().replace('\n', "|"), expected);

    for (text, words) in [
        ("version = 2\nwheels = 4", "line 1: this program reads version 1"),
        ("base = 'grbl-z'\nbead = '3x3mm'", "line 2: there is no key \"bead\""),
        ("base = 'grbl-z'\n\nspeed = 3000", "line 3: speed must be a speed with its unit"),
        ("base = 'grbl-z'\nbed = 300x200mm", "line 2"),
        ("base = 'grbl-z'\nup = 'G0 Z3 (up!)'", "'!', which GRBL acts on"),
        ("tool = 'pen'", "needs bed"),
        ("tool = 'pen'\nbed = '9x9cm'\nup = 'G0 Z1'", "both up and down"),
        ("start = 'g90 m 04'\nbase = 'grbl-laser'", "could light the laser"),
        ("base = 'grbl-laser'\nend = 'G0 X0 S.5'", "could light the laser"),
        ("base = 'grbl-laser'\ndown = 'M3'", "a laser has no down"),
    ] {
        let message = Machine::parse(text).unwrap_err().to_string();
        assert!(message.contains(words), "{message}");
    }
    assert!(
        Machine::parse("base = 'grbl-laser'\nend = ['M5 S0 ; Stops', 'M30 (M3 is on)']").is_ok()
    );
}

#[test]
fn a_table_of_tones_is_the_same_however_it_was_saved_and_its_faults_are_named() {
    let curve = read_tones(include_str!("samples/tones-1.csv")).unwrap();
    assert_eq!([0.0, 0.25, 0.75, 1.0].map(|tone| curve.to_ask_for(tone)), [0.0, 0.125, 0.625, 1.0]);
    for text in [
        "\u{feff}Tone;Grey;\r\n0 %;50,0;\r\n25 %;125,0;\r\n;;\r\n100 %;200,0;\r\n",
        "3 March, slate\n\"100\"\t\"0\"\n\"25\"\t\"0.5\"\n\"0\"\t\"1\"",
        "0 10\r25   15\r100 20",
    ] {
        assert_eq!(read_tones(text).as_ref(), Ok(&curve), "{text}");
    }
    // Noise that puts two measures out of order is averaged away.
    let noisy = read_tones("0,0\n40,55\n60,45\n100,100").unwrap();
    assert!(
        (noisy.to_ask_for(0.5) - 0.4).abs() < 1e-4 && (noisy.to_ask_for(0.75) - 0.8).abs() < 1e-4
    );
    for (text, words) in [
        ("version,2\n0,1\n100,2", "line 1"),
        ("0,1\r\n50,0,5\r\n100,2", "line 2"),
        ("0,1\n50\n100,2", "line 2"),
        ("0,1\n50,1\n50,2\n100,2", "line 3"),
        ("0,1\n90,2", "0 and 100"),
        ("0,1\n100,1", "differ"),
    ] {
        assert!(read_tones(text).unwrap_err().to_string().contains(words), "{text}");
    }
}

#[test]
fn as_a_lone_dependency_it_detects_simd_and_uses_threads() {
    // Within the workspace, other crates turn those features on too, so only cargo can tell.
    let tree = std::process::Command::new(env!("CARGO"))
        .args(["tree", "--offline", "--package", "engrave-io", "--no-default-features"])
        .args(["--edges", "normal", "--prefix", "none", "--format", "{p} {f},"])
        .output()
        .unwrap();
    assert!(tree.status.success(), "{}", String::from_utf8_lossy(&tree.stderr));
    let tree = String::from_utf8(tree.stdout).unwrap();
    for (package, feature) in [("fearless_simd ", "std"), ("engrave-core ", "threads")] {
        let line = tree.lines().find(|line| line.starts_with(package)).unwrap();
        assert!(line.split([' ', ',']).any(|word| word == feature), "{line}");
    }
}

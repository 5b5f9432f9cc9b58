//! JPEG files that are broken in the middle, and photos that are blank or whose subject is in doubt.

use engrave_core::Random;
use engrave_io::Image;
use engrave_portrait::Analysis;
use jpeg_encoder::{ColorType, Encoder};

use crate::support::*;

const SHEET: &str = "version = 1
[page]
size = '20x20mm'
[fields]
photo = ''
[[item]]
type = 'portrait'
photo = '{photo}'
box = [0, 0, 20, 20]
cut = 'rows'
subject = 'all'
";

/// The sample portrait as a plain JPEG, a progressive one, and one with restart markers.
fn jpegs() -> [Vec<u8>; 3] {
    let image =
        image::load_from_memory(&photo("portrait.jpg")).unwrap().thumbnail(240, 240).into_rgb8();
    [(false, 0), (true, 0), (false, 16)].map(|(is_progressive, restart_interval)| {
        let mut bytes = Vec::new();
        let mut encoder = Encoder::new(&mut bytes, 88);
        encoder.set_progressive(is_progressive);
        encoder.set_restart_interval(restart_interval);
        encoder
            .encode(&image, image.width() as u16, image.height() as u16, ColorType::Rgb)
            .unwrap();
        bytes
    })
}

/// A file with a stretch of its middle zeroed, lost, or written twice.
fn spoilt(bytes: &[u8]) -> [Vec<u8>; 3] {
    let (before, rest) = bytes.split_at(bytes.len() / 2);
    let (stretch, after) = rest.split_at(300);
    [
        [before, &[0; 300], after].concat(),
        [before, after].concat(),
        [before, stretch, rest].concat(),
    ]
}

fn is_noticed(file: &[u8]) -> bool {
    Image::read(file).map_or(true, |image| image.is_damaged())
}

#[test]
fn a_jpeg_that_is_broken_in_the_middle_is_known_to_be_damaged() {
    let [plain, _, restarted] = jpegs().map(|bytes| spoilt(&bytes));
    // The decoder steps over spare data before a restart marker, and does not tell of it.
    for (number, file) in plain.iter().chain(&restarted[..2]).enumerate() {
        assert!(is_noticed(file), "file {number}");
    }
}

/// Noise may decode to the right number of blocks by chance.
#[test]
fn noise_in_a_plain_jpeg_is_nearly_always_noticed() {
    let mut random = Random::new(1);
    let [plain, ..] = jpegs();
    let mut garbled = || {
        let mut file = plain.clone();
        let start = (random.between(0.3, 0.7) * plain.len() as f32) as usize;
        file[start..start + 300].fill_with(|| (255.0 * random.unit()) as u8);
        file
    };
    let noticed = (0..40).filter(|_| is_noticed(&garbled())).count();
    assert!(noticed >= 34, "{noticed} of 40");
}

#[test]
fn padding_a_trailer_or_a_missing_end_marker_is_no_damage() {
    for bytes in jpegs() {
        let (data, end) = bytes.split_at(bytes.len() - 2);
        let with_trailer = [&bytes[..], &[0x5a; 500]].concat();
        for file in [bytes.clone(), [data, &[0; 500], end].concat(), with_trailer, data.to_vec()] {
            assert!(!Image::read(&file[..]).unwrap().is_damaged());
        }
    }
}

#[test]
fn damage_is_told_of_by_the_command_and_in_a_sheet() {
    let desk = Desk::new();
    let [plain, ..] = jpegs();
    let [_, broken, _] = spoilt(&plain);
    desk.put("plain.jpg", plain).put("broken.jpg", broken);
    desk.put("a.toml", SHEET);
    for command in ["portrait --subject all --cut rows --width 60", "sheet a.toml --set"] {
        let prefix = if command.starts_with("sheet") { "photo=" } else { "" };
        let told = |name: &str| said(&desk, &format!("{command} {prefix}{name} -o a.svg"));
        assert!(told("broken.jpg").contains("broken.jpg: the file is damaged"), "{command}");
        assert!(!told("plain.jpg").contains("damaged"), "{command}");
    }
}

#[test]
fn a_photo_that_is_wholly_transparent_is_an_error() {
    let desk = Desk::new();
    desk.put("clear.png", encoded(image::RgbaImage::new(30, 30), image::ImageFormat::Png));
    desk.put("a.toml", SHEET);
    for words in ["portrait clear.png", "ascii clear.png", "sheet a.toml --set photo=clear.png"] {
        desk.refuses(&format!("{words} -o a.svg"), 1, &["wholly transparent"]);
    }
}

#[test]
fn a_template_keeps_the_photos_background_if_the_subjects_edge_is_unsure() {
    let desk = Desk::new();
    let mut analysis = Analysis::from_bytes(&photo("portrait.analysis")).unwrap();
    desk.put("sure.analysis", analysis.to_bytes()).put("a.jpg", photo("portrait.jpg"));
    analysis.subject.as_mut().unwrap().is_sure = false;
    desk.put("unsure.analysis", analysis.to_bytes());
    let ruled = format!("{SHEET}background = 'ruled'\nanalysis = '{{analysis}}'\n")
        .replace("subject = 'all'\n", "")
        .replace("[fields]", "[fields]\nanalysis = ''");
    desk.put("given.toml", &ruled).put("adapts.toml", format!("adapt = true\n{ruled}"));
    desk.put("own.toml", ruled.replace("ruled", "auto"));
    let words = |sheet: &str, analysis: &str| {
        format!("sheet {sheet}.toml --set photo=a.jpg --set analysis={analysis}.analysis")
    };
    let svg = |sheet: &str, analysis: &str| desk.svg(&words(sheet, analysis));
    assert!(svg("adapts", "sure") == svg("given", "sure"));
    assert!(svg("adapts", "unsure") == svg("own", "unsure"));
    assert!(svg("given", "unsure") != svg("own", "unsure"));
    let told = said(&desk, &format!("{} -o a.svg", words("adapts", "unsure")));
    assert!(told.contains("own background is kept"), "{told}");
}

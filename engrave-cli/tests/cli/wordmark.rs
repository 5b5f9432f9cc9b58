use engrave_core::Plane;
use image::{ImageFormat, Rgba, RgbaImage};

use crate::support::{Desk, attributes, encoded, mean, rendered, tone_gap};

/// A square "O" whose counter is its middle third. On a page of 260 it runs from 30 to 230.
const RING: &str = r#"<path fill-rule="evenodd" d="M5 5h90v90H5zM35 35h30v30H35z"/>"#;

fn svg(body: &str) -> String {
    format!(r#"<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 100 100">{body}</svg>"#)
}

/// The mean ink from one column and row up to another.
fn ink(plane: &Plane, across: [usize; 2], down: [usize; 2]) -> f32 {
    let size = [across[1] - across[0], down[1] - down[0]];
    mean(&Plane::from_fn(size[0], size[1], |x, y| plane.at(across[0] + x, down[0] + y)))
}

#[test]
fn a_lamp_on_the_left_lights_the_left_bevels_and_throws_the_shadow_right() {
    let desk = Desk::new();
    desk.put("ring.svg", svg(RING));
    let [left, right] = ["-0.5,0.5", "1.5,0.5"].map(|lamp| {
        desk.ink(&format!("wordmark --shape ring.svg --width 260 --scale 1 --lamp {lamp}"))
    });
    let down = [60, 200];
    assert!(ink(&left, [32, 39], down) + 0.3 < ink(&right, [32, 39], down));
    assert!(ink(&left, [221, 228], down) > ink(&right, [221, 228], down) + 0.3);
    assert!(ink(&left, [234, 244], down) > 0.08 && ink(&left, [0, 27], down) == 0.0);
    assert!(ink(&right, [16, 26], down) > 0.08 && ink(&right, [233, 260], down) == 0.0);
    assert_eq!([left, right].map(|plane| ink(&plane, [99, 161], [99, 161])), [0.0; 2]);
}

#[test]
fn the_svg_has_the_tones_of_the_png_and_its_word_stays_text() {
    let desk = Desk::new();
    let words = "wordmark </svg><script>&\" --width 900";
    let svg = desk.svg(words);
    let document = resvg::usvg::roxmltree::Document::parse(&svg).unwrap();
    let title = document.descendants().find(|node| node.has_tag_name("title")).unwrap();
    assert_eq!(title.text(), Some("</svg><script>&\""));
    assert!(attributes(&svg, "d").iter().all(|path| path.len() < 64_000));
    let png = desk.ink(&format!("{words} --scale 1"));
    assert!(mean(&png) > 0.05 && tone_gap(&rendered(&svg, 4.0, 4), &png, 5)[0] < 0.04);
}

#[test]
fn text_is_shaped_and_ordered() {
    let desk = Desk::new();
    desk.put("font.ttf", dejavu::sans::bold());
    let set =
        |text: &str| desk.svg(&format!("wordmark {text} --font font.ttf --alt x --width 200"));
    // Each is set against the glyphs that it must become, forced to run from left to right.
    for (text, glyphs) in [
        ("سلام", "\u{fee1}\u{fefc}\u{feb3}"),
        ("ab~אבג~12", "ab~12~גבא"),
        ("אב~(cd)", "(cd)~בא"),
        ("fie\u{301}", "\u{fb01}é"),
    ] {
        assert!(set(text) == set(&format!("\u{202d}{glyphs}")), "{text}");
    }
    assert!(set("אבג") != set("\u{202d}אבג"));
}

#[test]
fn archivo_is_kerned() {
    let desk = Desk::new();
    let width = |text: &str| desk.ink(&format!("wordmark {text} --height 60 --scale 1")).width();
    // Unkerned, these two would be as wide as each other.
    assert!(width("HAVAVH") + 3 < width("HAAVVH"));
}

#[test]
fn a_png_logo_and_an_svg_on_a_background_are_the_same_shape() {
    let desk = Desk::new();
    let within = |x, y, range: std::ops::Range<u32>| range.contains(&x) && range.contains(&y);
    let ring = RgbaImage::from_fn(1000, 1000, |x, y| {
        Rgba([200, 0, 0, 255 * u8::from(within(x, y, 50..950) && !within(x, y, 350..650))])
    });
    desk.put("ring.png", encoded(ring, ImageFormat::Png));
    desk.put("logo", svg(&format!(r#"<rect width="100" height="100" fill="ivory"/>{RING}"#)));
    let [png, svg] = ["ring.png", "logo"]
        .map(|name| desk.ink(&format!("wordmark --shape {name} --width 260 --scale 1")));
    assert!(mean(&png) > 0.1 && tone_gap(&png, &svg, 6)[1] < 0.01);
}

#[test]
fn bad_input_is_refused_by_name_and_leaves_the_output_alone() {
    let desk = Desk::new();
    desk.put("out.svg", "old").put("bad.ttf", "no font").put("web.woff2", "wOF2....");
    desk.put("short.ttf", &dejavu::sans::bold()[..3000]);
    desk.put("cut.svg", &svg(RING)[..80]).put("blank.svg", svg("")).put("empty.png", "");
    desk.put("text.svg", svg("<text y='50'>Hi</text>"));
    desk.put("image.svg", svg("<image href='blank.svg' width='9' height='9'/>"));
    let long = "m".repeat(201);
    for (words, status, parts) in [
        ("Ab\u{50000}", 1, &["U+50000", "--font"][..]),
        ("x\u{1aff}", 1, &["U+1AFF"]),
        ("~", 2, &["nothing to engrave"]),
        (&long, 2, &["200 characters"]),
        ("", 2, &["TEXT"]),
        ("A --shape blank.svg", 2, &["--shape"]),
        ("A --passes 4", 2, &["--passes", "1, 2 or 3"]),
        ("A --lamp 1", 2, &["--lamp"]),
        ("A --pitch 0.25 --width 9000", 2, &["--pitch", "too fine"]),
        ("A --font gone.ttf", 1, &["gone.ttf"]),
        ("A --font bad.ttf", 1, &["bad.ttf", "not a TrueType"]),
        ("A --font short.ttf", 1, &["short.ttf"]),
        ("A --font web.woff2", 1, &["web.woff2", "damaged"]),
        ("--shape cut.svg", 1, &["cut.svg", "cut short"]),
        ("--shape blank.svg", 1, &["blank.svg", "no shape"]),
        ("--shape empty.png", 1, &["empty.png", "empty"]),
        ("--shape text.svg", 1, &["text.svg", "paths"]),
        ("--shape image.svg", 1, &["image.svg", "<image>"]),
        ("--shape out.svg", 2, &["would overwrite"]),
    ] {
        desk.refuses(&format!("wordmark {words} -o out.svg"), status, parts);
    }
    assert_eq!(desk.read("out.svg"), b"old");
}

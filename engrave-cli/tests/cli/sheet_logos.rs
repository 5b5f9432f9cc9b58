//! `engrave sheet` with logos and signatures.

use image::{ImageFormat, Rgba, RgbaImage};

use crate::support::*;

const LOGO: &str = "page.size = '40x40mm'\n[[item]]\ntype = 'logo'\nfile = '{logo}'";

/// A picture of 120 pixels square, with smooth edges, from a colour for each place between 0 and 1.
fn painted(colour: impl Fn(f32, f32) -> [u8; 4]) -> RgbaImage {
    let large =
        RgbaImage::from_fn(480, 480, |x, y| Rgba(colour(x as f32 / 480.0, y as f32 / 480.0)));
    image::imageops::thumbnail(&large, 120, 120)
}

/// The tone of each square of 4 mm along the middle of the page, and the command's notes.
fn tones(name: &str, file: impl AsRef<[u8]>) -> (Vec<f64>, String) {
    let desk = Desk::new();
    desk.put("a.toml", LOGO).put(name, file);
    let notes = said(&desk, &format!("sheet a.toml --logo {name} -o a.svg"));
    let ink = rendered(&String::from_utf8(desk.read("a.svg")).unwrap(), 3.0, 1).resized([10, 11]);
    (ink.row(5).iter().map(|&tone| f64::from(tone)).collect(), notes)
}

#[test]
fn a_logo_in_pixels_has_the_tones_of_its_svg_on_any_paper() {
    let crest = |paper: [u8; 4]| {
        painted(move |x, y| match (x - 0.5).abs().max((y - 0.5).abs()) {
            ..0.08 => paper,
            ..0.24 => [128, 128, 128, 255],
            ..0.4 => [0, 0, 0, 255],
            _ => paper,
        })
    };
    let squares = "<rect width='10' height='10'/><rect x='2' y='2' width='6' height='6' fill='gray'/><rect x='4' y='4' width='2' height='2' fill='white'/>";
    let (expected, _) = tones(
        "a.svg.svg",
        format!("<svg xmlns='http://www.w3.org/2000/svg' viewBox='0 0 10 10'>{squares}</svg>"),
    );
    assert!(
        expected[0] > 0.95 && (0.4..0.6).contains(&expected[2]) && expected[4] < 0.05,
        "{expected:?}"
    );
    let opaque = image::DynamicImage::from(crest([255; 4])).into_rgb8();
    for (name, file) in [
        ("a.png", encoded(crest([0; 4]), ImageFormat::Png)),
        ("a.jpg", encoded(opaque, ImageFormat::Jpeg)),
    ] {
        let (found, notes) = tones(name, file);
        assert!(
            notes.is_empty() && found.iter().zip(&expected).all(|(a, b)| (a - b).abs() < 0.1),
            "{name}: {found:?} {notes}"
        );
    }
}

#[test]
fn a_faint_signature_on_shaded_paper_is_two_clean_outlines() {
    let desk = Desk::new();
    let ring = painted(|x, y| {
        let ink = if ((x - 0.5).hypot(y - 0.5) - 0.35).abs() < 0.008 { 0.55 } else { 1.0 };
        let light = (ink * (230.0 - 90.0 * x)) as u8;
        [light, light, light, 255]
    });
    desk.put("a.toml", LOGO).put("a.png", encoded(ring, ImageFormat::Png));
    let shapes = layers(&desk.svg("sheet a.toml --logo a.png")).remove(0).1;
    assert_eq!(shapes.len(), 2);
    for shape in shapes {
        let radii: Vec<_> = shape.iter().map(|[x, y]| (x - 20.0).hypot(y - 20.0)).collect();
        let spread =
            radii.iter().copied().fold(0.0, f64::max) - radii.iter().copied().fold(99.0, f64::min);
        assert!(spread < 0.4, "{spread}");
    }
}

#[test]
fn a_photo_is_engraved_and_a_blank_picture_is_refused() {
    let small = image::load_from_memory(&photo("river.jpg")).unwrap().thumbnail(200, 200);
    let (found, notes) = tones("a.png", encoded(small, ImageFormat::Png));
    assert!(
        notes.contains("a.png: the logo has shading")
            && found.iter().all(|tone| (0.02..0.95).contains(tone)),
        "{found:?} {notes}"
    );
    let desk = Desk::new();
    desk.put("a.toml", LOGO).put("a.png", encoded(painted(|_, _| [255; 4]), ImageFormat::Png));
    desk.refuses("sheet a.toml --logo a.png -o a.svg", 1, &["a.png", "nothing to engrave"]);
}

#[test]
fn an_opaque_mask_is_a_clip_and_a_translucent_one_is_refused() {
    let svg = |mask: &str| {
        format!(
            "<svg xmlns='http://www.w3.org/2000/svg' viewBox='0 0 10 10'><mask id='m' {mask}</mask><rect width='10' height='10' mask='url(#m)'/></svg>"
        )
    };
    let by_light =
        "><rect width='10' height='10' fill='white'/><rect x='2' width='6' height='10'/>";
    let by_alpha = "style='mask-type:alpha'><path d='M0 0h2v10h-2zM8 0h2v10h-2z' fill='#777'/>";
    for mask in [by_light, by_alpha] {
        let inked: Vec<_> = tones("b.svg", svg(mask)).0.into_iter().map(f64::round).collect();
        assert_eq!(inked, [1.0, 1.0, 0.0, 0.0, 0.0, 0.0, 0.0, 0.0, 1.0, 1.0]);
    }
    let desk = Desk::new();
    desk.put("a.toml", LOGO).put("b.svg", svg("><rect width='10' height='10' fill='gray'/>"));
    desk.refuses("sheet a.toml --logo b.svg -o a.svg", 1, &["b.svg", "translucent"]);
}

#[test]
fn a_code_that_would_be_too_fine_to_read_is_refused() {
    let desk = Desk::new();
    desk.put("a.toml", "page.size = '10x10mm'\n[[item]]\ntype = 'qr'\ntext = '{code}'");
    desk.run("sheet a.toml --set code=short -o a.svg");
    desk.refuses(
        &format!("sheet a.toml --set code={} -o a.svg", "x".repeat(100)),
        1,
        &["line 4", "0.25 mm"],
    );
    desk.refuses("sheet a.toml --set code=short --pen 0.5mm -o a.svg", 1, &["0.75 mm"]);
}

#[test]
fn the_certificate_is_finished_with_no_photo() {
    let desk = Desk::new();
    let ink = desk.ink("sheet --template certificate --ink black --dpi 25.4");
    let oval = engrave_core::Plane::from_fn(20, 30, |x, y| ink.at(138 + x, 43 + y));
    assert!(mean(&oval) > 0.1, "{}", mean(&oval));
}

#[test]
fn a_signature_keeps_only_its_strokes_under_a_shadow_and_beside_a_desk() {
    let desk = Desk::new();
    let photo = painted(|x, y| {
        let paper = if x < 0.1 { 60.0 } else { 235.0 - 90.0 * (-30.0 * (x - 0.6).powi(2)).exp() };
        let light = (paper
            * if (y - 0.5).abs() < 0.008 && (0.25..0.9).contains(&x) { 0.4 } else { 1.0 })
            as u8;
        [light, light, light, 255]
    });
    desk.put("a.toml", format!("{LOGO}\nkind = 'signature'"))
        .put("a.png", encoded(photo, ImageFormat::Png));
    let shapes = layers(&desk.svg("sheet a.toml --logo a.png")).remove(0).1;
    let [left, top, right, bottom] = bounds(&shapes);
    assert_near([shapes.len() as f64, right - left, bottom - top], [1.0, 40.0, 1.0], 0.4);
}

#[test]
fn each_numbered_copy_has_its_own_code_and_a_pale_code_is_refused() {
    let desk = Desk::new();
    desk.put("a.toml", "page.size = '20x20mm'\n[[item]]\ntype = 'qr'\ntext = '{code}'");
    desk.run("sheet a.toml --set code=no{serial} --copies 2 -o a.svg");
    assert!(desk.read("a-2.svg") == desk.make("svg", "sheet a.toml --set code=no000002"));
    desk.refuses(
        "sheet a.toml --set code=a --ink gold -o a.svg",
        1,
        &["gold", "too like the paper"],
    );
}

use crate::support::*;

#[test]
fn each_scene_has_the_same_tones_as_strokes_and_as_pixels() {
    let desk = Desk::new();
    for scene in ["mountains --seed 4", "sea --accent black"] {
        let words = format!("{scene} --width 360 --height 240");
        let (png, svg) = (desk.ink(&words), rendered(&desk.svg(&words), 8.0, 4));
        let [most, usual] = tone_gap(&png, &svg, 30);
        assert!(mean(&png) > 0.1 && most < 0.03 && usual < 0.01, "{scene}: {most}, {usual}");
    }
}

#[test]
fn a_table_is_read_however_it_was_saved() {
    let desk = Desk::new();
    let table = r#"{"version": 1, "layers": [[], [{"centre": 0.125, "height": 0.8, "left": 1, "right": 1}], [], []]}"#;
    let shader = desk.put("a.json", table).make("frag", "mountains --peaks a.json");
    assert!(String::from_utf8_lossy(&shader).contains("vec4(0.125, 0.8, 1.0, 1.0)"));
    let utf16: Vec<u8> =
        format!("\u{feff}{table}\r\n").encode_utf16().flat_map(u16::to_le_bytes).collect();
    assert!(desk.put("b.json", utf16).make("frag", "mountains --peaks b.json") == shader);
    desk.put("c.json", table.replace("0.8", "NaN")).refuses(
        "mountains --peaks c.json -o out.png",
        1,
        &["c.json: layer 2, peak 1: height must be"],
    );
    desk.put("d.json", " ".repeat(2 << 20)).refuses(
        "mountains --peaks d.json -o out.png",
        1,
        &["d.json", "limit"],
    );
}

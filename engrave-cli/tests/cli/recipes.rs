//! The manual's recipes and samples, run as they are written.

use crate::support::*;

const RECIPES: &str = include_str!("../../../docs/recipes.md");

/// Runs the recipe that writes a file. Returns the file and the report.
fn run(file: &str) -> (String, String) {
    let desk = Desk::new();
    let upright = image::load_from_memory(&photo("portrait.jpg")).unwrap().resize_to_fill(
        600,
        800,
        image::imageops::Triangle,
    );
    desk.put("me.jpg", encoded(upright, image::ImageFormat::Jpeg));
    desk.put("pet.jpg", photo("dog.jpg")).put("pet.analysis", photo("dog.analysis"));
    let words = RECIPES
        .lines()
        .filter_map(|line| line.strip_prefix("engrave "))
        .find(|words| words.ends_with(file))
        .unwrap();
    // What the scene model finds in the pet is stored, so that nothing is fetched.
    let report = said(&desk, &words.replace("pet.jpg", "pet.jpg --analysis pet.analysis"));
    // A PDF for a print shop always says that its paper is the stock.
    let has_note = report.lines().any(|line| line.contains("note:") && !line.contains("the stock"));
    assert!(!has_note && desk.names().len() == 5, "{report}");
    (String::from_utf8_lossy(&desk.read(file)).into_owned(), report)
}

#[test]
fn there_are_four() {
    assert_eq!(RECIPES.matches("\nengrave ").count(), 4);
}

#[test]
fn an_a4_plot_takes_under_an_hour() {
    let (gcode, report) = run("plot.gcode");
    assert!(!report.contains(" h ") && figure(&report, " min\n") <= 55.0, "{report}");
    let [left, _, right, top] = bounds(&passes(&gcode));
    assert_near([left, right], [10.0, 200.0], 0.2);
    assert!(top < 287.0);
}

#[test]
fn three_pens_pause_twice() {
    assert!(run("pens.gcode").0.split("\nM0\n").map(|pen| passes(pen).len() > 100).eq([true; 3]));
}

#[test]
fn the_coaster_is_burnt_within_its_outline() {
    let (gcode, _) = run("coaster.gcode");
    let (framing, burn) = gcode.split_once("\nM0\n").unwrap();
    let radius = |[x, y]: [f64; 2]| (x - 50.1).hypot(y - 50.1);
    let unlit: Vec<_> =
        framing.lines().filter_map(|line| Some([word(line, 'X')?, word(line, 'Y')?])).collect();
    assert!(unlit.len() > 100 && unlit.into_iter().all(|at| (radius(at) - 50.0).abs() < 0.05));
    assert!(
        passes(burn).len() > 1000 && passes(burn).concat().into_iter().all(|at| radius(at) < 45.5)
    );
}

#[test]
fn the_print_has_two_plates_and_its_boxes() {
    let (pdf, _) = run("print.pdf");
    assert!(
        ["/Separation /Black", "/Separation /Rust", "/TrimBox", "/BleedBox"]
            .iter()
            .all(|part| pdf.contains(part))
    );
}

#[test]
fn the_manuals_profile_and_tones_are_read() {
    let block = |kind: &str| {
        include_str!("../../../docs/machines.md")
            .split(kind)
            .nth(1)
            .unwrap()
            .split("```")
            .next()
            .unwrap()
    };
    let desk = Desk::new();
    desk.put("m.toml", block("```toml")).put("t.csv", block("```csv"));
    let gcode =
        desk.make("gcode", "wordmark B --width 30mm --pen 0.3mm --machine m.toml --curve t.csv");
    assert!(String::from_utf8_lossy(&gcode).contains("M3 S90\nG4 P0.15\nG1 "));
}

#[test]
fn each_heading_of_the_help_has_only_a_few_flags() {
    let help = String::from_utf8(Desk::new().run("portrait -h").stdout).unwrap();
    for heading in
        ["File:", "Size and page:", "Colour:", "Plotter:", "Laser and press:", "Options:"]
    {
        let section = help
            .split(&format!("\n{heading}\n"))
            .nth(1)
            .unwrap()
            .lines()
            .take_while(|line| line.is_empty() || line.starts_with(' '));
        assert!(
            (3..=8).contains(
                &section
                    .filter(|line| line.starts_with("      --") || line.starts_with("  -"))
                    .count()
            ),
            "{heading}"
        );
    }
}

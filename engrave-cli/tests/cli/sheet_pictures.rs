//! A picture in a sheet is the one that its engine's own command gives, with the same notes and the same refusals.

use image::ImageFormat;

use crate::support::*;

/// A sheet of one item that covers its page. `keys` are written as `name=value`.
fn sheet(kind: &str, keys: &str, ink: &str) -> String {
    let key = |pair: &str| pair.replacen('=', " = '", 1) + "'\n";
    let keys: String = keys.split_whitespace().map(key).collect();
    format!("page.size = '48x36mm'\ninks.One = '{ink}'\n[[item]]\ntype = '{kind}'\n{keys}")
}

/// The engine's own command for the same keys. The first is its argument, if it takes one.
fn command(kind: &str, keys: &str, ink: &str) -> String {
    let takes_argument = !matches!(kind, "mountains" | "sea");
    let flag = |(number, pair): (usize, &str)| match pair.split_once('=') {
        Some((_, value)) if number == 0 && takes_argument => format!("{value} "),
        _ => format!("--{pair} "),
    };
    let flags: String = keys.split_whitespace().enumerate().map(flag).collect();
    let accent = if kind == "sea" { format!("--accent {ink}") } else { String::new() };
    format!("{kind} {flags} --ink {ink} {accent} --width 48mm --height 36mm")
}

#[test]
fn each_engine_cuts_the_same_picture_in_a_sheet() {
    let desk = desk_with_analysed_portrait();
    for (kind, keys) in [
        ("portrait", "photo=a.png analysis=a.analysis frame=head pitch=1.3mm"),
        ("portrait", "photo=a.png analysis=a.analysis cut=banknote vignette=0.3 pitch=1.3mm"),
        ("plate", "name=ship pitch=1.3mm"),
        ("mountains", "seed=3 pitch=1.3mm"),
        ("sea", "time=2 pitch=1.3mm"),
        ("wordmark", "text=Ada pitch=1.3mm"),
        ("ornament", "kind=rosette dark=true swell=0.9 pitch=1.3mm"),
    ] {
        for (ink, process) in [
            ("black", ""),
            ("white", "--paper black"),
            ("black", "--invert"),
            ("black", "--pen 0.3mm"),
        ] {
            desk.put("s.toml", sheet(kind, keys, ink));
            let [own, placed] = [command(kind, keys, ink), "sheet s.toml".into()]
                .map(|words| desk.ink(&format!("{words} {process} --dpi 200")));
            // A pen chooses which lines to drop by the drawing's pitch, which in a sheet is the sheet's own.
            let (radius, most) = if process.contains("pen") { (20, 0.02) } else { (2, 0.01) };
            let gap = tone_gap(&own, &placed, radius)[1];
            assert!(gap < most && mean(&own) > 0.03, "{kind} {keys} {process}: {gap}");
        }
    }
}

#[test]
fn a_sheet_gives_the_notes_of_its_engines() {
    let desk = Desk::new();
    let sharp_enough = image::imageops::resize(&scene(), 288, 192, image::imageops::Triangle);
    desk.put("a.png", encoded(sharp_enough, ImageFormat::Png));
    for (kind, keys, process, words) in [
        ("portrait", "photo=a.png frame=bust", "", "a.png: no face was found"),
        (
            "portrait",
            "photo=a.png cut=rows crosshatch=2 subject=all",
            "",
            "crosshatch has no effect",
        ),
        ("wordmark", "text=Ada shadow=0.5 pitch=3mm", "", "shadow has no effect"),
        ("ornament", "kind=ground dark=true", "", "dark has no effect on a ground"),
        (
            "ornament",
            "kind=rosette pitch=0.2mm",
            "--material wood",
            "too fine for the thinnest line",
        ),
    ] {
        desk.put("s.toml", sheet(kind, keys, "black"));
        let [own, placed] = [command(kind, keys, "black"), "sheet s.toml".into()]
            .map(|words| said(&desk, &format!("{words} {process} -o out.svg")));
        assert!(own.contains(words), "{own}");
        assert_eq!(placed.replace("s.toml: line 3: ", ""), own.replace("--", ""));
    }
}

#[test]
fn a_pitch_that_a_pen_would_fill_is_refused_in_a_sheet_too_unless_that_adapts() {
    let desk = Desk::new();
    for (kind, keys) in [
        ("sea", "pitch=0.4mm"),
        ("ornament", "kind=rosette pitch=0.4mm"),
        ("plate", "name=ship pitch=0.4mm"),
    ] {
        let cause = "pen: a mark of 0.50 mm would close the gaps between lines 0.40 mm apart";
        desk.refuses(
            &format!("{} --pen 0.5mm -o a.svg", command(kind, keys, "black")),
            2,
            &[cause],
        );
        let text = sheet(kind, keys, "black");
        desk.put("s.toml", &text).refuses(
            "sheet s.toml --pen 0.5mm -o a.svg",
            1,
            &[cause, "adapt = true"],
        );
        desk.put("s.toml", format!("adapt = true\n{text}"));
        assert!(!said(&desk, "sheet s.toml --pen 0.5mm -o a.svg").contains("note:"));
    }
}

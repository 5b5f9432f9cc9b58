//! `engrave ascii`.

use std::process::Stdio;

use image::{GrayImage, ImageFormat, Luma};
use resvg::usvg::roxmltree;

use crate::support::*;

const HOSTILE: &str = "</svg></pre><script>\"'&";

fn desk() -> Desk {
    let desk = Desk::new();
    let is_in = |x: u32, y: u32| (x as f32 - 149.5).hypot(y as f32 - 149.5) < 135.0;
    let disc = GrayImage::from_fn(300, 300, |x, y| Luma([if is_in(x, y) { 0 } else { 255 }]));
    let wedge = GrayImage::from_fn(256, 8, |x, _| Luma([x as u8]));
    desk.put("disc", encoded(disc, ImageFormat::Png))
        .put("wedge", encoded(wedge, ImageFormat::Png));
    desk.put("me", photo("portrait-cutout.webp"));
    desk
}

fn printed(desk: &Desk, words: &str) -> String {
    String::from_utf8(desk.run(words).stdout).unwrap()
}

/// Text without its repeats.
fn steps(text: &str) -> String {
    let mut characters: Vec<_> = text.chars().collect();
    characters.dedup();
    characters.into_iter().collect()
}

fn text_of(node: roxmltree::Node<'_, '_>) -> String {
    node.descendants().filter(|node| node.is_text()).filter_map(|node| node.text()).collect()
}

#[test]
fn a_pipe_and_a_text_file_get_the_same_84_plain_columns() {
    let desk = desk();
    let text = printed(&desk, "ascii me");
    assert_eq!(text.as_bytes(), desk.make("txt", "ascii me"));
    assert!(text.lines().all(|line| line.len() <= 84) && text.lines().any(|line| line.len() > 80));
    assert!(text.chars().all(|character| " .-:;*+x#%@\n".contains(character)));
}

#[test]
fn the_theme_or_the_colours_turn_the_ramp_round() {
    let desk = desk();
    assert_eq!(steps(&printed(&desk, "ascii wedge --columns 44")), "@%#x+*;:-.\n");
    for dark in ["--theme dark", "--ink ivory", "--paper navy"] {
        assert_eq!(
            steps(&printed(&desk, &format!("ascii wedge --columns 44 {dark}"))),
            " .-:;*+x#%@\n"
        );
    }
    assert_eq!(steps(&printed(&desk, "ascii wedge --columns 44 --ramp -=░█")), "█░=-\n");
}

#[test]
fn a_circle_is_round_in_plain_text_and_in_svg() {
    let desk = desk();
    for columns in [20, 84, 300] {
        let text = printed(&desk, &format!("ascii disc --columns {columns} --ramp ~@"));
        let across = text.lines().map(|line| line.trim().len()).max().unwrap();
        let down = 2 * text.lines().filter(|line| !line.is_empty()).count();
        assert!(across.abs_diff(down) <= 2, "{across} × {down}");

        let svg = desk.svg(&format!("ascii disc --columns {columns}"));
        let side = |name| attributes(&svg, name)[0].parse::<f32>().unwrap();
        assert!(
            side("width") == 4.75 * columns as f32 && (side("height") - side("width")).abs() < 4.1
        );
    }
}

#[test]
fn html_and_svg_hold_the_picture_and_keep_hostile_text_as_text() {
    let desk = desk();
    let words = format!("ascii me --cell 1.7 --ramp ~{HOSTILE} --alt {HOSTILE}");
    let expected = printed(&desk, &words);

    let html = String::from_utf8(desk.make("html", &words)).unwrap();
    assert!(!html.contains("<script"));
    let pre = roxmltree::Document::parse(&html[html.find("<pre").unwrap()..]).unwrap();
    assert_eq!(pre.root_element().attribute("aria-label"), Some(HOSTILE));
    assert_eq!(text_of(pre.root()), format!("\n{expected}"));

    let svg = desk.svg(&words);
    let svg = roxmltree::Document::parse(&svg).unwrap();
    let mut rows = vec![vec![' '; 84]; 56];
    for node in svg.descendants().filter(|node| node.is_element()) {
        let number = |name| node.attribute(name).unwrap().parse::<usize>().unwrap();
        match node.tag_name().name() {
            "title" => assert_eq!(text_of(node), HOSTILE),
            "text" => (number("x") / 100..)
                .zip(text_of(node).chars())
                .filter(|(_, character)| *character != ' ')
                .for_each(|(x, character)| rows[number("y") / 170][x] = character),
            other => assert!(["svg", "g"].contains(&other), "{other}"),
        }
    }
    let rows = rows.iter().map(|row| String::from_iter(row).trim_end().to_owned());
    assert!(rows.eq(expected.lines()));
}

#[test]
fn bad_input_is_named_and_leaves_the_output_alone() {
    let desk = desk();
    desk.put("old.txt", "old").put("empty", "").put("photo.txt", desk.read("disc"));
    desk.put("tall", encoded(GrayImage::new(2, 5000), ImageFormat::Png));
    desk.refuses("ascii me --ramp ~.日#", 2, &["--ramp", "U+65E5"]);
    desk.refuses("ascii me --ramp=", 2, &["--ramp", "empty"]);
    desk.refuses("ascii me --columns 0", 2, &["--columns", "1 to 1000"]);
    desk.refuses("ascii me --ink red\"><script>", 2, &["--ink", "colour"]);
    desk.refuses("ascii me -o me.png", 2, &["me.png", ".txt, .html or .svg"]);
    desk.refuses("ascii photo.txt -o photo.txt", 2, &["overwrite"]);
    desk.refuses("ascii tall --columns 84 -o old.txt", 2, &["--columns", "million cells"]);
    desk.refuses("ascii empty -o old.txt", 1, &["empty"]);
    assert_eq!(desk.read("old.txt"), b"old");
}

#[test]
fn a_reader_that_leaves_early_is_no_error() {
    let desk = desk();
    let mut command = desk.command("ascii me --columns 500");
    let mut child = command.stdout(Stdio::piped()).stderr(Stdio::piped()).spawn().unwrap();
    drop(child.stdout.take());
    let output = child.wait_with_output().unwrap();
    assert!(output.status.success() && output.stderr.is_empty());
}

#[cfg(unix)]
#[test]
fn a_terminal_gets_its_own_width_its_theme_and_the_tone_bands() {
    use std::io::{BufRead, BufReader};

    use rustix::fs::{Mode, OFlags};
    use rustix::{pty, termios};

    let desk = desk();
    let first_line = |no_colour: &str, colours: &str| {
        let master = pty::openpt(pty::OpenptFlags::RDWR | pty::OpenptFlags::NOCTTY).unwrap();
        pty::grantpt(&master).and_then(|()| pty::unlockpt(&master)).unwrap();
        let name = pty::ptsname(&master, Vec::new()).unwrap();
        let terminal =
            rustix::fs::open(name, OFlags::RDWR | OFlags::NOCTTY, Mode::empty()).unwrap();
        let size = termios::Winsize { ws_row: 24, ws_col: 44, ws_xpixel: 0, ws_ypixel: 0 };
        termios::tcsetwinsize(&terminal, size).unwrap();
        let mut command = desk.command("ascii wedge");
        command.env("NO_COLOR", no_colour).env("COLORFGBG", colours).stdout(terminal);
        assert!(command.status().unwrap().success());
        BufReader::new(std::fs::File::from(master)).lines().next().unwrap().unwrap()
    };
    assert_eq!(first_line("1", "").len(), 44);
    assert_eq!(steps(&first_line("1", "")), " .-:;*+x#%@");
    assert_eq!(steps(&first_line("1", "0;15")), "@%#x+*;:-.");
    let styled = first_line("", "");
    let bands: Vec<_> =
        styled.split("\x1b[").filter_map(|run| Some(run.split_once('m')?.0)).collect();
    assert_eq!(bands, ["0;2", "0", "0;1", "0"]);
}

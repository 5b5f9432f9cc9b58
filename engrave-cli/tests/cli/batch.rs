//! Many files, and none.

use std::fs::File;

use image::ImageFormat;

use crate::support::*;

#[test]
fn one_bad_photo_does_not_stop_the_rest() {
    let (desk, bytes) = (Desk::new(), encoded(scene(), ImageFormat::Png));
    desk.put("a.png", &bytes).put("bad.png", "no").put("c.v2.png", &bytes).put("A.jpg", &bytes);
    desk.refuses(
        "portrait a.png bad.png A.jpg c.v2.png --width 40 -o new/er",
        1,
        &["bad.png: not a", "A.jpg: ", "also the output of a.png", "2 of 4"],
    );
    let expected = desk.make("svg", "portrait a.png --width 40");
    assert!(desk.read("new/er/a.svg") == expected && desk.read("new/er/c.v2.svg") == expected);
    assert_eq!(desk.path("new/er").read_dir().unwrap().count(), 2);
}

#[test]
fn a_folder_of_outputs_never_replaces_an_input() {
    let (desk, bytes) = (Desk::new(), encoded(scene(), ImageFormat::Png));
    desk.put("a.jpg", &bytes).put("a.png", &bytes).put("b.jpg", &bytes);
    desk.refuses(
        "portrait a.jpg a.png b.jpg --width 40 -o . --format png",
        1,
        &["would overwrite the input a.png", "2 of 3"],
    );
    assert!(desk.read("a.png") == bytes && desk.path("b.png").is_file());
    desk.refuses("portrait a.jpg b.jpg -o both.svg", 2, &["need a folder"]);
}

#[test]
fn a_dash_is_standard_input_and_output() {
    let desk = desk_with_portrait();
    for (flag, extension) in [("", "svg"), ("--format png", "png")] {
        let piped = desk
            .command(&format!("portrait - --width 40 -o - {flag}"))
            .stdin(File::open(desk.path("a.png")).unwrap())
            .output()
            .unwrap();
        assert!(
            piped.stdout == desk.make(extension, "portrait a.png --width 40")
                && piped.stderr.is_empty()
        );
    }
}

#[test]
fn every_command_has_examples_and_completions() {
    let desk = Desk::new();
    let completions = String::from_utf8(desk.run("completions bash").stdout).unwrap();
    for command in ["portrait", "mountains", "sea"] {
        assert!(
            String::from_utf8(desk.run(&format!("{command} --help")).stdout)
                .unwrap()
                .contains(&format!("Examples:\n  engrave {command} "))
        );
        assert!(completions.contains(command) && completions.contains("--min-line"));
    }
}

//! The programs, run on a desktop.

use std::process::Command;

fn run(program: &str) -> String {
    String::from_utf8(Command::new(program).output().unwrap().stdout).unwrap()
}

#[test]
fn the_path_starts_at_its_first_control() {
    let text = run(env!("CARGO_BIN_EXE_path"));
    assert!(text.starts_with("m0 300 ") && text.ends_with("z\n"), "{text}");
}

#[test]
fn the_ball_is_darker_away_from_the_light() {
    let text = run(env!("CARGO_BIN_EXE_display"));
    let solid: Vec<_> = text.lines().map(|row| row.matches('█').count()).collect();
    assert!(solid[12..].iter().sum::<usize>() > 4 * solid[..12].iter().sum::<usize>(), "{text}");
}

//! How files reach the disk.

use crate::support::*;

#[test]
fn standard_input_is_never_overwritten() {
    let desk = desk_with_portrait();
    let (before, photo) = (desk.read("a.png"), std::fs::File::open(desk.path("a.png")).unwrap());
    let output = desk.command("portrait - -o a.png").stdin(photo).output().unwrap();
    assert!(output.status.code() == Some(2) && desk.read("a.png") == before);
}

#[cfg(unix)]
#[test]
fn a_dangling_link_stays_a_link() {
    let desk = desk_with_portrait();
    std::os::unix::fs::symlink("real.svg", desk.path("link.svg")).unwrap();
    desk.run("portrait a.png --width 20 -o link.svg");
    assert!(desk.path("link.svg").is_symlink() && desk.read("real.svg").starts_with(b"<svg"));
}

#[cfg(unix)]
#[test]
fn an_interrupt_leaves_nothing() {
    use std::os::unix::process::ExitStatusExt;

    use rustix::process::{Pid, Signal, kill_process};

    let desk = desk_with_portrait();
    let mut child =
        desk.command("portrait a.png --width 6000 --pitch 30 -o out.png").spawn().unwrap();
    while desk.names().len() == 1 && child.try_wait().unwrap().is_none() {
        std::thread::yield_now();
    }
    kill_process(Pid::from_child(&child), Signal::INT).unwrap();
    assert_eq!(child.wait().unwrap().signal(), Some(Signal::INT.as_raw()));
    assert_eq!(desk.names(), ["a.png"]);
}

#[test]
fn a_vector_has_no_limit_in_pixels() {
    let svg = desk_with_portrait().svg("portrait a.png --width 20000 --pitch 500");
    assert_eq!(attributes(&svg, "width")[0], "20000");
}

#[test]
fn a_png_keeps_its_title() {
    let bytes = desk_with_portrait().make("png", "portrait a.png --width 20 --alt Zoë");
    let reader = png::Decoder::new(std::io::Cursor::new(bytes)).read_info().unwrap();
    assert_eq!(reader.info().utf8_text[0].get_text().unwrap(), "Zoë");
}

//! Cuts the pictures that the READMEs and the docs show.

use anyhow::Result;
use xshell::{Shell, cmd};

use crate::browser;

/// Grey files are a third of the size of tinted ones.
const COLOURS: [&str; 4] = ["--ink", "#161616", "--paper", "#f7f7f7"];
/// Each is cut both ways, to stand beside the photo.
const PHOTOS: [&str; 4] = ["portrait", "astronaut", "cat", "coffee"];
/// A picture's file, and the arguments that make it.
const PICTURES: [(&str, &str); 9] = [
    (
        "engrave-hatch/picture.png",
        "portrait photos/portrait.jpg --guide photos/portrait-guide.png --background 1 --vignette --width 460 --pitch 2.6",
    ),
    ("docs/pictures/cut-out.png", "portrait photos/portrait-cutout.webp --width 460 --pitch 2.6"),
    (
        "docs/pictures/light-ink.png",
        "portrait photos/portrait-cutout.webp --width 460 --pitch 2.6 --ink #eee --paper #161616",
    ),
    ("engrave-terrain/picture.png", "mountains --width 900 --pitch 2.6"),
    ("docs/pictures/sea.png", "sea --width 900"),
    ("engrave-plates/picture.png", "plate ship --width 640"),
    ("engrave-wordmark/picture.png", "wordmark Engrave --width 900"),
    ("engrave-ascii/picture.svg", "ascii photos/portrait-cutout.webp"),
    (
        "engrave-cli/picture.png",
        "portrait photos/portrait-cutout.webp --width 170mm --pen 0.3mm --dpi 140",
    ),
];

pub(crate) fn cut(sh: &Shell) -> Result<()> {
    let engrave = browser::command(sh)?;
    let picture = |file: &str, arguments: &str| {
        let colours = if arguments.contains("--ink") { &[][..] } else { &COLOURS };
        let arguments = arguments.split(' ');
        cmd!(sh, "{engrave} {arguments...} {colours...} -o {file}").run()
    };
    for photo in PHOTOS {
        for cut in ["rows", "banknote"] {
            picture(
                &format!("docs/pictures/{photo}-{cut}.png"),
                &format!("portrait photos/{photo}.jpg --cut {cut} --width 480"),
            )?;
        }
    }
    PICTURES.iter().try_for_each(|(file, arguments)| picture(file, arguments))?;
    cmd!(sh, "cargo run --features engrave-core/image --example soften photos/astronaut.jpg engrave-core/picture.png").run()?;
    Ok(cmd!(sh, "cargo run --features engrave-ribbon/tiny-skia --example tiny_skia engrave-ribbon/picture.png").run()?)
}

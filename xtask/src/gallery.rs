//! Cuts the pictures that the README and the docs show.

use anyhow::Result;
use xshell::{Shell, cmd};

use crate::browser;

const FOLDER: &str = "docs/pictures";
/// Grey files are a third of the size of tinted ones.
const COLOURS: [&str; 4] = ["--ink", "#161616", "--paper", "#f7f7f7"];
/// Each is cut both ways, to stand beside the photo.
const PHOTOS: [&str; 4] = ["portrait", "astronaut", "cat", "coffee"];
/// A picture's name, and the arguments that make it.
const EXAMPLES: [(&str, &str); 7] = [
    (
        "oval",
        "portrait photos/portrait.jpg --guide photos/portrait-guide.png --background 1 --vignette --width 460 --pitch 2.6",
    ),
    ("cut-out", "portrait photos/portrait-cutout.webp --width 460 --pitch 2.6"),
    (
        "light-ink",
        "portrait photos/portrait-cutout.webp --width 460 --pitch 2.6 --ink #eee --paper #161616",
    ),
    ("mountains", "mountains --width 900"),
    ("sea", "sea --width 900"),
    ("plate-ship", "plate ship --width 640"),
    ("wordmark", "wordmark Engrave --width 900"),
];

pub(crate) fn cut(sh: &Shell) -> Result<()> {
    let engrave = browser::command(sh, "dev")?;
    sh.create_dir(FOLDER)?;
    let picture = |name: &str, arguments: &str| {
        let colours = if arguments.contains("--ink") { &[][..] } else { &COLOURS };
        let arguments = arguments.split(' ');
        cmd!(sh, "{engrave} {arguments...} {colours...} -o {FOLDER}/{name}.png").run()
    };
    cmd!(sh, "{engrave} ascii photos/portrait-cutout.webp {COLOURS...} -o {FOLDER}/ascii.svg")
        .run()?;
    for photo in PHOTOS {
        for cut in ["rows", "banknote"] {
            picture(
                &format!("{photo}-{cut}"),
                &format!("portrait photos/{photo}.jpg --cut {cut} --width 480"),
            )?;
        }
    }
    Ok(EXAMPLES.iter().try_for_each(|(name, arguments)| picture(name, arguments))?)
}

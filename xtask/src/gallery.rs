//! Cuts the pictures that the READMEs, the docs and the site show.

use std::path::Path;

use anyhow::{Context, Result};
use xshell::{Shell, cmd};

use crate::{browser, toolchain};

/// Grey files are a third of the size of tinted ones.
const COLOURS: [&str; 4] = ["--ink", "#161616", "--paper", "#f7f7f7"];
/// The gallery shows each of these photos in rows, in the banknote cut and in the burin cut.
const PHOTOS: [&str; 5] = ["portrait", "astronaut", "cat", "river", "coffee"];
/// A picture's file, and the arguments that make it.
const PICTURES: [(&str, &str); 23] = [
    ("docs/pictures/dog.png", "portrait photos/dog.jpg --frame bust --fade --width 620"),
    ("docs/pictures/river.png", "portrait photos/river.jpg --fade 0.25 --width 1100"),
    (
        "docs/pictures/bearded-man.png",
        "portrait photos/varied/bearded-man.jpg --frame head --fade --width 620",
    ),
    (
        "docs/pictures/woman-in-glasses.png",
        "portrait photos/varied/woman-in-glasses.jpg --vignette 0.2 --width 620",
    ),
    (
        "docs/pictures/old-woman.png",
        "portrait photos/varied/old-woman.jpg --frame bust --width 620",
    ),
    ("docs/pictures/parthenon.png", "portrait photos/varied/parthenon.jpg --fade --width 620"),
    ("engrave-picture/picture.png", "plate ship --width 480"),
    (
        "engrave-ornament/picture.png",
        "ornament rosette --seed 2 --width 360 --ink #173026 --accent #a5502e --paper #f8f3e3",
    ),
    ("docs/pictures/spiral.png", "portrait photos/portrait.jpg --cut spiral --width 480"),
    (
        "docs/pictures/spiral-pen.png",
        "portrait photos/portrait.jpg --cut spiral --width 190mm --pen 0.25mm --dpi 128",
    ),
    (
        "docs/pictures/cameo.png",
        "portrait photos/portrait.jpg --frame bust --background ruled --vignette 0.16 --width 620",
    ),
    (
        "docs/pictures/head.png",
        "portrait photos/astronaut.jpg --frame head --background ruled --width 460 --height 460",
    ),
    (
        "engrave-io/picture.png",
        "portrait photos/cat.jpg --cut banknote --width 60mm --pitch 0.5mm --spread 0.05mm --dpi 300 --bits 1",
    ),
    (
        "engrave-portrait/picture.png",
        "portrait photos/portrait.jpg --cut banknote --guide photos/portrait-guide.png --background 1 --vignette --width 460 --pitch 2.6",
    ),
    ("docs/pictures/cut-out.png", "portrait photos/portrait-cutout.webp --width 460"),
    (
        "docs/pictures/light-ink.png",
        "portrait photos/portrait-cutout.webp --width 460 --ink #eee --paper #161616",
    ),
    ("engrave-terrain/picture.png", "mountains --width 900 --pitch 2.6"),
    ("docs/pictures/sea.png", "sea --width 900"),
    ("engrave-plates/picture.png", "plate ship --width 640"),
    ("engrave-project/picture.png", "plate ship --width 480"),
    ("engrave-wordmark/picture.png", "wordmark Engrave --width 900"),
    ("engrave-ascii/picture.svg", "ascii photos/portrait-cutout.webp"),
    (
        "engrave-cli/picture.png",
        "portrait photos/portrait-cutout.webp --width 170mm --pen 0.3mm --dpi 140",
    ),
];

/// What the site's tags hold for a printer, besides one for each plate.
const STILLS: [(&str, &str); 13] = [
    ("dog", "portrait photos/dog.jpg --frame bust --fade --width 420 --height 480"),
    (
        "bearded-man",
        "portrait photos/varied/bearded-man.jpg --frame head --fade --width 420 --height 480",
    ),
    ("river", "portrait photos/river.jpg --fade 0.25 --width 700"),
    ("rosette-2", "ornament rosette --seed 2 --width 400"),
    ("rosette-8", "ornament rosette --seed 8 --width 400"),
    ("mountains", "mountains --width 700 --height 560"),
    ("cut-out", "portrait photos/portrait-cutout.webp --width 300"),
    (
        "bust",
        "portrait photos/portrait.jpg --frame bust --background ruled --vignette 0.2 --width 620",
    ),
    (
        "oval",
        "portrait photos/portrait.jpg --cut banknote --guide photos/portrait-guide.png --background 1 --vignette --width 420 --pitch 2.8",
    ),
    (
        "cat",
        "portrait photos/cat.jpg --cut rows --subject all --position 58%,50% --width 420 --height 480",
    ),
    ("burin", "wordmark Burin --width 700 --height 210"),
    ("404", "wordmark 404 --width 660 --height 300"),
    ("sea", "sea --width 700 --height 360"),
];
const STILLS_FOLDER: &str = "engrave-web/site/stills";

/// The words of a command. A photo that has an analysis beside it is given that.
fn words(sh: &Shell, arguments: &str) -> Vec<String> {
    let mut words: Vec<String> = arguments.split(' ').map(str::to_owned).collect();
    let stored = words
        .get(1)
        .and_then(|photo| photo.strip_suffix(".jpg"))
        .map(|stem| format!("{stem}.analysis"));
    if let Some(stored) =
        stored.filter(|stored| sh.path_exists(stored) && !arguments.contains("--subject all"))
    {
        words.extend(["--analysis".to_owned(), stored]);
    }
    words
}

/// Cuts the site's stills, in one bit a pixel, which is small and prints sharply.
fn stills(sh: &Shell, engrave: &Path) -> Result<()> {
    sh.create_dir(STILLS_FOLDER)?;
    let plates = engrave_plates::PLATES
        .map(|plate| (plate.name, format!("plate {} --width 420", plate.name)));
    for (name, arguments) in
        STILLS.map(|(name, arguments)| (name, arguments.to_owned())).into_iter().chain(plates)
    {
        let arguments = words(sh, &arguments);
        cmd!(sh, "{engrave} {arguments...} --scale 3 --bits 1 -o {STILLS_FOLDER}/{name}.png")
            .run()?;
    }
    Ok(cmd!(sh, "{engrave} ascii photos/portrait-cutout.webp -o {STILLS_FOLDER}/ascii.svg")
        .run()?)
}

/// Sets each cut of one photo side by side, in two rows, with their names.
fn cuts(sh: &Shell, engrave: &Path) -> Result<()> {
    const CUTS: [&str; 7] = ["burin", "stipple", "woodcut", "line", "banknote", "rows", "spiral"];
    let folder = sh.create_temp_dir()?;
    let folder = folder.path();
    let mut panels = String::new();
    for (number, cut) in CUTS.into_iter().enumerate() {
        let arguments =
            words(sh, "portrait photos/portrait.jpg --frame head --width 400 --height 460");
        cmd!(sh, "{engrave} {arguments...} --cut {cut} {COLOURS...} -o {folder}/{cut}.png")
            .run()?;
        // The second row has one panel fewer, and is centred.
        let [x, y] = if number < 4 { [410 * number, 0] } else { [410 * number - 1435, 510] };
        panels += &format!(
            r#"<image href="{cut}.png" x="{x}" y="{y}" width="400" height="460"/><text x="{}" y="{}">{cut}</text>"#,
            x + 200,
            y + 492
        );
    }
    let style = r#"font-family="serif" font-size="28" text-anchor="middle""#;
    sh.write_file(
        folder.join("cuts.svg"),
        format!(r#"<svg xmlns="http://www.w3.org/2000/svg" width="1630" height="1020" {style}>{panels}</svg>"#),
    )?;
    Ok(cmd!(
        sh,
        "rsvg-convert --background-color=#f7f7f7 {folder}/cuts.svg --output=docs/pictures/cuts.png"
    )
    .run()?)
}

/// Runs each of the manual's recipes, and keeps a small copy of its preview.
fn recipes(sh: &Shell, engrave: &Path) -> Result<()> {
    let manual = sh.read_file("docs/recipes.md")?;
    let pictures = sh.current_dir().join("docs/pictures");
    let folder = sh.create_temp_dir()?;
    for (sample, name) in
        [("portrait.jpg", "me.jpg"), ("dog.jpg", "pet.jpg"), ("dog.analysis", "pet.analysis")]
    {
        sh.copy_file(format!("photos/{sample}"), folder.path().join(name))?;
    }
    let _within = sh.push_dir(folder.path());
    for recipe in manual.lines().filter_map(|line| line.strip_prefix("engrave ")) {
        let words = words(sh, recipe);
        let preview = words.windows(2).find(|pair| pair[0] == "--preview");
        let preview = preview.context("a recipe has no preview")?[1].clone();
        cmd!(sh, "{engrave} {words...}").run()?;
        // A PNG's width and height stand at these places in its header.
        let header = sh.read_binary_file(&preview)?;
        let [width, height] =
            [16, 20].map(|at| u32::from_be_bytes([0, 1, 2, 3].map(|byte| header[at + byte])) / 3);
        let frame = format!(
            r#"<svg xmlns="http://www.w3.org/2000/svg" width="{width}" height="{height}"><image href="{preview}" width="{width}" height="{height}"/></svg>"#
        );
        sh.write_file("frame.svg", frame)?;
        cmd!(sh, "rsvg-convert frame.svg --output={pictures}/{preview}").run()?;
    }
    Ok(())
}

/// Cuts each template, and a contact sheet of rosettes.
fn sheets(sh: &Shell, engrave: &Path) -> Result<()> {
    for (arguments, photo, dpi, file) in [
        ("note --only-page 1", "portrait", "180", "engrave-sheet/picture.png"),
        ("note --only-page 2", "portrait", "70", "docs/pictures/note-back.png"),
        ("certificate", "portrait", "70", "docs/pictures/certificate.png"),
        ("invitation", "river", "70", "docs/pictures/invitation.png"),
        ("plaque", "cat", "75", "docs/pictures/plaque.png"),
        ("label", "dog", "120", "docs/pictures/label.png"),
        ("stamp", "portrait", "210", "docs/pictures/stamp.png"),
        ("bookplate", "portrait", "105", "docs/pictures/bookplate.png"),
        ("coaster", "portrait", "140", "docs/pictures/round-coaster.png"),
    ] {
        // The sheet is cut for print, and then drawn small.
        let arguments = arguments.split(' ');
        let svg = cmd!(sh, "{engrave} sheet --template {arguments...} --print-paper -o -")
            .args([
                "--photo",
                &format!("photos/{photo}.jpg"),
                "--analysis",
                &format!("photos/{photo}.analysis"),
            ])
            .read()?;
        cmd!(
            sh,
            "rsvg-convert --dpi-x={dpi} --dpi-y={dpi} --background-color=#f7f7f7 --output={file}"
        )
        .stdin(svg)
        .run()?;
    }
    cmd!(
        sh,
        "{engrave} sheet --template note --only-page 1 --photo photos/portrait.jpg --print-paper -o {STILLS_FOLDER}/note.svg"
    )
    .run()?;
    let mut contact = String::from(
        "page = { size = '300x200mm', paper = '#f8f3e3' }\ninks = { Green = '#173026', Rust = '#a5502e' }\n",
    );
    for seed in 0..24 {
        let (left, top) = (seed % 6 * 50 + 1, seed / 6 * 50 + 1);
        contact += &format!(
            "[[item]]\ntype = 'ornament'\naccent = 'Rust'\nseed = {seed}\nbox = [{left}, {top}, 48, 48]\n"
        );
    }
    Ok(cmd!(sh, "{engrave} sheet - --dpi 100 -o docs/pictures/rosettes.png")
        .stdin(contact)
        .run()?)
}

pub(crate) fn render(sh: &Shell) -> Result<()> {
    let engrave = browser::command(sh)?;
    // No picture may depend on whether the scene model could be fetched. What it found is stored beside the photos.
    sh.set_var("ENGRAVE_MODELS", "built-in");
    for photo in ["portrait.jpg", "portrait-cutout.webp"] {
        let stored = Path::new(photo).with_extension("analysis");
        cmd!(sh, "{engrave} analyse photos/{photo} -o photos/{stored}").run()?;
    }
    stills(sh, &engrave)?;
    recipes(sh, &engrave)?;
    sheets(sh, &engrave)?;
    cuts(sh, &engrave)?;
    let picture = |file: &str, arguments: &str| {
        let colours = if arguments.contains("--ink") { &[][..] } else { &COLOURS };
        let arguments = words(sh, arguments);
        cmd!(sh, "{engrave} {arguments...} {colours...} -o {file}").run()
    };
    for photo in PHOTOS {
        for cut in ["rows", "banknote", "burin"] {
            picture(
                &format!("docs/pictures/{photo}-{cut}.png"),
                &format!("portrait photos/{photo}.jpg --cut {cut} --width 480"),
            )?;
        }
    }
    for cut in ["stipple", "woodcut", "line"] {
        for (photo, flags) in
            [("dog", "--frame bust --width 400"), ("river", "--fade 0.25 --width 720")]
        {
            picture(
                &format!("docs/pictures/{photo}-{cut}.png"),
                &format!("portrait photos/{photo}.jpg --cut {cut} {flags}"),
            )?;
        }
    }
    PICTURES.iter().try_for_each(|(file, arguments)| picture(file, arguments))?;
    let example = |package: &str, name: &str| {
        cmd!(sh, "cargo run --all-features --package {package} --example {name}")
    };
    let rasterise = |svg: String, zoom: &str, file: &str| {
        cmd!(sh, "rsvg-convert --background-color=#f7f7f7 --zoom={zoom} --output={file}")
            .stdin(svg)
            .run()
    };
    rasterise(example("engrave-drawing", "seal").read()?, "2", "engrave-drawing/picture.png")?;
    rasterise(example("engrave-burin", "torus").read()?, "1", "engrave-burin/picture.png")?;
    cmd!(
        sh,
        "cargo run --bin look -- photos/portrait.jpg --options frame=head --models built-in --output target/look"
    )
    .run()?;
    let stages =
        ["1-regions", "2-tone", "3-passes", "4-marks"].iter().zip(0..).map(|(stage, number)| {
            format!(
                r#"<image href="portrait.jpg/{stage}.png" x="{}" width="400" height="480"/>"#,
                400 * number
            )
        });
    let stages: String = stages.collect();
    sh.write_file(
        "target/look/stages.svg",
        format!(
            r#"<svg xmlns="http://www.w3.org/2000/svg" width="1600" height="480">{stages}</svg>"#
        ),
    )?;
    cmd!(sh, "rsvg-convert target/look/stages.svg --output=docs/pictures/stages.png").run()?;
    rasterise(example("engrave-plot", "spiral").read()?, "1", "engrave-plot/picture.png")?;
    rasterise(example("engrave-hatch", "glyph").read()?, "2", "docs/pictures/glyph.png")?;
    example("engrave-hatch", "streamlines")
        .args(["photos/cat.jpg", "target/streamlines.svg"])
        .run()?;
    rasterise(sh.read_file("target/streamlines.svg")?, "1", "engrave-hatch/picture.png")?;
    rasterise(toolchain::benches(sh)?.arg("strokes").read()?, "1", "docs/pictures/strokes.png")?;
    let weights = cmd!(sh, "{engrave} models --models all").read()?;
    cmd!(sh, "{engrave} analyse photos/portrait.jpg --models {weights} -o target/found.png")
        .run()?;
    // The whole overlay is ten times the size that a README needs.
    let found = r#"<svg xmlns="http://www.w3.org/2000/svg" width="640" height="370"><image href="found.png" width="640" height="370"/></svg>"#;
    sh.write_file("target/found.svg", found)?;
    for package in ["engrave-analysis", "engrave-hub", "engrave-vision"] {
        cmd!(sh, "rsvg-convert target/found.svg --output={package}/picture.png").run()?;
    }
    cmd!(sh, "cargo run --features engrave-core/image --example soften photos/astronaut.jpg engrave-core/picture.png").run()?;
    Ok(cmd!(sh, "cargo run --features engrave-ribbon/tiny-skia --example tiny_skia engrave-ribbon/picture.png").run()?)
}

//! `engrave portrait`.

use std::path::{Path, PathBuf};

use anyhow::{Context, Result, ensure};
use engrave_burin::{
    Background, Cut, FrameChoice, Photo, PortraitError, PortraitOptions, Request, SubjectChoice,
};
use engrave_io::{FileFormat, Image};
use engrave_project::{Picture, Sitter};

use crate::analyse::{self, Stored};
use crate::notes::{Given, note};
use crate::options::Flags;
use crate::output::Output;
use crate::picture::PictureFlags;
use crate::progress::Progress;
use crate::{Usage, batch, read, write};

#[derive(Debug, clap::Args)]
#[command(after_help = "Examples:
  engrave portrait me.jpg -o me.svg
  engrave portrait me.jpg --frame bust --background ruled --vignette --width 120mm -o me.pdf
  engrave portrait me.jpg --cut rows --pitch 4 --ink ivory --paper '#14161c' -o me.png
  engrave portrait me.jpg --page A4 --pen 0.3mm --plot-time 45min --machine grbl-servo -o plot.gcode
  engrave portrait me.jpg --page A5 --inks black,Rust=b7410e -o print.pdf
  engrave portrait me.jpg --width 90mm --material slate --preview look.png -o slate.png
  engrave portrait team/*.jpg --frame head --width 600 --height 600 -o engraved --format png")]
pub(crate) struct Arguments {
    /// JPEG, PNG, WebP, GIF, TIFF, BMP, HEIC or AVIF files, or - for standard input. Transparency marks
    /// the subject. Several need a folder as the output
    #[arg(required = true, value_name = "PHOTO")]
    photos: Vec<PathBuf>,

    /// What `engrave analyse` stored for this photo, to use in place of the models
    #[arg(long, value_name = "FILE")]
    analysis: Option<PathBuf>,
    /// A picture of the photo's shape: red marks the subject, and blue its clothing. In one with
    /// no colour, white marks the subject
    #[arg(long, value_name = "FILE")]
    guide: Option<PathBuf>,

    /// A picture of the photo's shape, white where it is near, for the lines to bend over
    #[arg(long, value_name = "FILE")]
    depth: Option<PathBuf>,

    /// What the picture shows, kept as the file's title
    #[arg(long, value_name = "TEXT")]
    alt: Option<String>,

    #[command(flatten)]
    picture: PictureFlags,

    #[command(flatten)]
    options: Flags<PortraitOptions>,
}

/// A guide or a depth map: what it is called, its file, and its pixels.
type Companion<'a> = Option<(&'static str, &'a Path, Image)>;

pub(crate) fn run(arguments: &Arguments, given: &Given) -> Result<()> {
    let Arguments { photos, analysis, guide, depth, picture, .. } = arguments;
    let others: Vec<_> = guide.iter().chain(depth).chain(analysis).cloned().collect();
    let is_batch = batch::is_wanted(photos, &picture.output);
    let format = if is_batch { picture.folder_format() } else { picture.format()? };
    write::check_is_not_input(&picture.output, photos.iter().chain(&others))?;
    let companions = [open("guide", guide)?, open("depth map", depth)?];
    let stored = Stored::open(
        analysis.as_deref().filter(|_| arguments.options.values.subject != SubjectChoice::All),
    )?;
    let job = |photo: &Path, path: &Path, progress| {
        let inputs = [others.as_slice(), &[photo.to_owned()]].concat();
        let output = Output { flags: picture, path, inputs: &inputs, progress };
        engrave(arguments, given, &companions, stored.as_ref(), format, photo, output)
    };
    if is_batch {
        ensure!(
            picture.preview.is_none(),
            Usage("--preview is one file, and so is for one photo".into())
        );
        picture.equipment()?;
        let job = |photo: &Path, path: &Path| job(photo, path, Progress::SILENT);
        return batch::run(photos, &others, &picture.output, format.extension, job);
    }
    job(&photos[0], &picture.output, Progress::OWN).map(Output::print)
}

fn open<'a>(name: &'static str, path: &'a Option<PathBuf>) -> Result<Companion<'a>> {
    path.as_deref().map(|path| Ok((name, path, read::image(path)?))).transpose()
}

fn engrave(
    arguments: &Arguments,
    given: &Given,
    companions: &[Companion<'_>; 2],
    stored: Option<&Stored<'_>>,
    format: FileFormat,
    input: &Path,
    output: Output<'_>,
) -> Result<Vec<String>> {
    let options = &arguments.options.values;
    output.progress.stage("reading");
    let image = read::image(input)?;
    let pixels = image.pixels();
    let [guide, depth] = companions.each_ref().map(|companion| -> Result<_> {
        let Some((name, path, image)) = companion else { return Ok(None) };
        Photo::check_shape(name, image.pixels().size(), pixels.size())
            .with_context(|| format!("{} with {}", input.display(), path.display()))?;
        Ok(Some(image.pixels()))
    });
    let photo = Photo::new(pixels).with_guide(guide?).with_depth(depth?);
    output.progress.stage("analysing");
    let analysis = analyse::of(input, pixels, stored, Request::needs_analysis(photo, options))?;
    let (sitter, picture) =
        (Sitter { photo, analysis: &analysis, options: *options }, &arguments.picture);
    let mut target = picture.target_of(
        &picture.options(),
        format,
        Picture::Portrait(sitter).aspect_ratio(),
        given,
    )?;
    let request = sitter.request(&target).map_err(Usage::from)?;
    if target.inks.is_some() {
        given.ignore(&["crosshatch"], "with --inks, which cross one another");
    }
    if options.cut == Cut::Spiral && target.nib().is_some() {
        given.ignore(&["curve"], "on a spiral that a pen draws");
    }
    note_idle_flags(given, options, request.window(None).is_some());
    note_what_was_found(given, options, &request, photo, input);
    if options.cut == Cut::Auto && !request.is_burin(target.size) {
        note("the pitch is too fine for the burin cut at this size, so this is the banknote cut");
    }
    let drawing = output.cut_picture(&mut target, Picture::Portrait(sitter));
    let drawing = drawing.map_err(|error| {
        if error.is::<PortraitError>() { error.context(input.display().to_string()) } else { error }
    })?;
    drop(image);
    output.write(&target, &drawing.with_title(arguments.alt.as_deref()))
}

/// Tells of what the options ask for and the analysis could not give.
fn note_what_was_found(
    given: &Given,
    options: &PortraitOptions,
    request: &Request<'_>,
    photo: Photo<'_>,
    name: &Path,
) {
    let name = name.display();
    if options.subject == SubjectChoice::All {
        given.ignore(&["analysis", "frame"], "with --subject all");
        if !photo.has_subject() {
            given.ignore(&["background"], "with --subject all, on an opaque photo with no --guide");
        }
        return;
    }
    if options.frame != FrameChoice::Photo && request.window(None).is_none() {
        note(&format!("{name}: no face was found, so it is not framed"));
    }
    let is_erased = options.background == Background::Ruled || options.background.strength() == 0.0;
    match request.found_subject(photo) {
        _ if options.background == Background::Auto || Request::is_marked(photo) => {}
        None => note(&format!(
            "{name}: no subject was found, so --background has no effect: --guide can mark one"
        )),
        Some(subject) if is_erased && !subject.is_sure => note(&format!(
            "{name}: the subject's edge is unsure, so a part may be lost: `engrave analyse` shows it, and --background soft erases nothing"
        )),
        Some(_) => {}
    }
}

/// Tells of each flag that the other flags leave nothing to do.
fn note_idle_flags(given: &Given, options: &PortraitOptions, is_framed: bool) {
    if matches!(options.cut, Cut::Rows | Cut::Spiral) {
        given.ignore(&["crosshatch"], &format!("with --cut {}", options.cut));
    }
    if options.cut == Cut::Spiral {
        given.ignore(&["angle"], "with --cut spiral");
    }
    if options.relief == 0.0 {
        given.ignore(&["depth"], "with --relief 0");
    }
    if is_framed {
        given.ignore(&["crop", "fit", "position"], "with --frame, which crops round the face");
    } else if !(given.has("width") && given.has("height")) {
        given.ignore(
            &["fit", "position"],
            "on a page of the photo's own shape: give both --width and --height",
        );
    }
}

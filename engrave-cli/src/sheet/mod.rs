//! `engrave sheet`.

mod copies;
mod faults;
mod files;
mod photo_flags;

use std::path::{Path, PathBuf};

use anyhow::{Context, Result, anyhow, ensure};
use clap::builder::PossibleValuesParser;
use engrave_io::{Font, Target};
use engrave_sheet::{
    Edition, FONT_LICENCES, Fields, PHOTO_OPTIONS, Resources, Sheet, SheetError, Template,
};

use self::copies::Rows;
pub(crate) use self::files::file_name;
use self::photo_flags::PhotoFlags;
use crate::models::ModelsFlag;
use crate::notes::{Given, note};
use crate::picture::{PictureFlags, output_flags};
use crate::{Usage, batch, is_stream, read, write};

#[derive(Debug, clap::Args)]
#[command(
    after_help = "Examples:
  engrave sheet --template note --photo me.jpg --set name='Ada' -o note.pdf
  engrave sheet --template note -o mine.toml      (the template itself, to edit)
  engrave sheet mine.toml --photo me.jpg --data guests.csv --page A4 -o notes.pdf
  engrave sheet --template certificate --data class.csv --logo crest.png -o 'out/{name}.pdf'
  engrave sheet --template label --photo vine.jpg --inks black,crimson --pdf-x -o label.pdf
  engrave sheet --template bookplate --photo me.jpg --pen 0.2mm -o plot.svg
  engrave sheet --template coaster --photo dog.jpg --set name=Rex --material slate -o slate.png

The built-in fonts are Old Standard, Pinyon Script and Archivo, under the SIL Open Font License 1.1, and Hershey's.",
    after_long_help = format!("The built-in fonts are under these licences:\n\n{FONT_LICENCES}")
)]
pub(crate) struct Arguments {
    /// A sheet in TOML, or - for standard input
    #[arg(value_name = "FILE", required_unless_present = "template", conflicts_with = "template")]
    file: Option<PathBuf>,
    /// A built-in sheet. With an output that ends in .toml, it is written out to be edited
    #[arg(long, value_name = "NAME", ignore_case = true, value_parser = PossibleValuesParser::new(Template::ALL.map(|template| template.name)))]
    template: Option<String>,
    /// Short for --set photo=FILE
    #[arg(long, value_name = "FILE")]
    photo: Option<String>,
    /// Short for --set analysis=FILE
    #[arg(long, value_name = "FILE")]
    analysis: Option<String>,
    /// Short for --set logo=FILE: an SVG, a PNG or a JPEG
    #[arg(long, value_name = "FILE")]
    logo: Option<String>,
    /// A font for letters that an item's own font lacks. These are tried in order, before the built-in fonts and the system's
    #[arg(long, value_name = "FILE", value_hint = clap::ValueHint::FilePath)]
    font: Vec<PathBuf>,
    /// The language of the text, such as tr or zh-TW, for its capitals and for the forms of its letters
    #[arg(long, value_name = "TAG")]
    language: Option<String>,
    /// Makes only this page of a sheet that has several. The back is 2
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u32).range(1..))]
    only_page: Option<u32>,
    /// Fills in a field. The number in `serial` counts up from copy to copy. With --data, it may hold any {column}
    #[arg(long, value_name = "NAME=VALUE")]
    set: Vec<String>,
    /// A CSV file or an .xlsx workbook whose headings name fields. Each other row fills one sheet
    #[arg(long, value_name = "FILE")]
    data: Option<PathBuf>,
    /// Makes only this row of the table, counted from 1 under the headings. It keeps its serial number
    #[arg(long, value_name = "N", requires = "data", value_parser = clap::value_parser!(u32).range(1..))]
    only_row: Option<u32>,
    /// How many to make, each with the next serial number
    #[arg(long, value_name = "N", conflicts_with = "data", value_parser = clap::value_parser!(u32).range(1..=Edition::MOST_COPIES as i64))]
    copies: Option<u32>,
    /// The most that share a --page. Left alone, it is as many as fit
    #[arg(long, value_name = "N", requires = "page", value_parser = clap::value_parser!(u32).range(1..))]
    per_page: Option<u32>,
    #[command(flatten)]
    models: ModelsFlag,
    #[command(flatten)]
    picture: PictureFlags,
    #[command(flatten)]
    photo_flags: PhotoFlags,
}

/// A fault of the sheet that has this name.
fn blame(sheet: &str, error: &SheetError) -> anyhow::Error {
    anyhow!("{sheet}: {}", faults::advised(error))
}

/// The edition of the copies that pass its checks. Each row of a table that does not is taken out, and added to the bad ones.
fn sound_edition<'a>(
    sheet: &'a Sheet,
    name: &str,
    mut copies: Vec<Fields>,
    rows: Option<&mut Rows>,
    resources: &'a dyn Resources,
    target: &Target,
) -> Result<Option<Edition<'a>>> {
    let Some(rows) = rows else {
        return Edition::new(sheet, copies, resources, target)
            .map(Some)
            .map_err(|error| blame(name, &error));
    };
    if let Ok(edition) = Edition::new(sheet, copies.clone(), resources, target) {
        return Ok(Some(edition));
    }
    if !copies.is_empty() {
        for fault in Edition::faults(sheet, copies.clone(), resources, target).iter().rev() {
            let Some(copy) = fault.copy else { return Err(blame(name, fault)) };
            copies.remove(copy);
            rows.bad.add(rows.lines.remove(copy), &blame(name, fault));
        }
    }
    let edition = (!copies.is_empty()).then(|| Edition::new(sheet, copies, resources, target));
    edition.transpose().map_err(|error| blame(name, &error))
}

fn read_font(path: &Path) -> Result<Font> {
    read::file(path, |file| {
        let font = Font::read(file)?;
        font.check()?;
        Ok(font)
    })
}

fn folder_of(file: &Path) -> &Path {
    file.parent().filter(|_| !is_stream(file)).unwrap_or(Path::new(""))
}

pub(crate) fn run(arguments: &Arguments, given: &Given) -> Result<()> {
    let Arguments { file, template, data, picture, .. } = arguments;
    let template = template.as_deref().and_then(Template::named);
    if let Some(template) = template
        .filter(|_| picture.output.extension().is_some_and(|own| own.eq_ignore_ascii_case("toml")))
    {
        given.ignore(
            &output_flags()
                .chain([
                    "photo",
                    "analysis",
                    "logo",
                    "font",
                    "language",
                    "only-page",
                    "set",
                    "data",
                    "only-row",
                    "copies",
                    "models",
                ])
                .chain(PHOTO_OPTIONS)
                .collect::<Vec<_>>(),
            "on a template that is written out",
        );
        ensure!(
            !picture.output.exists(),
            "{} is there already, and may have been edited: remove it, or give another name",
            picture.output.display()
        );
        return write::atomically(&picture.output, |out| {
            Ok(out.write_all(template.text.as_bytes())?)
        });
    }
    let path = file.as_deref().unwrap_or(Path::new(""));
    let (name, text) = match template {
        Some(template) => (format!("the template {}", template.name), template.text.into()),
        None => (path.display().to_string(), read::text(path, Sheet::MOST_BYTES as u64)?),
    };
    let sheet = Sheet::parse(&text).context(name.clone())?.in_folder(folder_of(path));
    let is_folder = batch::is_wanted(&[], &picture.output);
    let format = if is_folder { picture.folder_format() } else { picture.format()? };
    let destination = picture.destination(format)?;
    let sheet = destination
        .suited(sheet, given.has("ink"))
        .map_err(|error| Usage(format!("--inks: {error}")))?;
    let mut sheet =
        sheet.with_fonts(arguments.font.iter().map(|path| read_font(path)).collect::<Result<_>>()?);
    if let Some(page) = arguments.only_page {
        sheet = sheet.only_page(page).map_err(|error| Usage(format!("--only-page: {error}")))?;
    }
    let (copies, mut rows) = copies::read(arguments, &sheet)?;
    let mut per_page = arguments.per_page.map(|most| most as usize);
    if data.is_some() && files::has_fields(&picture.output) {
        ensure!(
            per_page.is_none_or(|most| most == 1),
            Usage("--per-page puts several rows in one file, and a {field} in --output names a file for each row: leave one out".into())
        );
        per_page = Some(1);
    }
    let most = per_page.unwrap_or(usize::MAX).min(copies.len()).max(1);
    let target = sheet.target(&destination.options, &destination.equipment, format, most);
    let target = picture.reviewed(target.map_err(Usage::from)?, given)?;
    let held = target.places().len();
    if arguments.per_page.is_some() && held < most {
        note(&format!("--per-page: a page holds only {held}, with its --margin and any --bleed"));
    }
    let models = arguments.models.chosen()?.checked()?;
    let Some(edition) = sound_edition(&sheet, &name, copies, rows.as_mut(), &models, &target)?
    else {
        return rows.map_or(Ok(()), |rows| Err(rows.bad.finish()));
    };
    let inputs: Vec<_> =
        file.iter().chain(data).chain(&arguments.font).chain(edition.files()).cloned().collect();
    let stem = template.map_or_else(
        || {
            path.file_stem()
                .filter(|_| !is_stream(path))
                .map_or("sheet".into(), |stem| stem.to_string_lossy())
        },
        |template| template.name.into(),
    );
    let output = if is_folder {
        picture.output.join(format!("{}.{}", stem.replace(['{', '}'], "-"), format.extension))
    } else {
        picture.output.clone()
    };
    let inks = sheet.inks();
    files::Run {
        edition,
        holds_pages: destination.holds_pages(),
        picture,
        inputs: &inputs,
        sheet: &name,
        inks,
        rows,
    }
    .write(&output, is_folder)
}

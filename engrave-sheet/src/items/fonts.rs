//! Choosing the fonts of an item's text.

use std::sync::PoisonError;

use engrave_core::options::is;
use engrave_drawing::Note;
use engrave_io::{Font, FontStack, FontStyle, TextError};

use super::ItemJob;
use crate::SheetError;
use crate::error::hint;
use crate::language::Language;
use crate::typeface::Typeface;

/// The fonts that an item's text is set in.
pub(super) struct ChosenFonts {
    pub(super) stack: FontStack,
    /// A note for each one that is not the item's own.
    pub(super) notes: Vec<Note>,
}

/// The name of an item's font, or else the `usual` one.
pub(super) fn name<'a>(job: &'a ItemJob<'_>, usual: &'a str) -> &'a str {
    let named = job.settings.key("font").map(|key| key.text.trim());
    named.filter(|name| !name.is_empty()).unwrap_or(usual)
}

pub(super) fn language(job: &ItemJob<'_>) -> Result<Language, SheetError> {
    let Some(key) = job.settings.key("language") else { return Language::parse("") };
    Language::parse(&key.text).map_err(|error| key.error(error.cause))
}

/// The item's own font, and whatever else `text` needs: the sheet's spare fonts, the built-in ones, and then the system's.
pub(super) fn choose(
    job: &ItemJob<'_>,
    usual: &str,
    text: &str,
) -> Result<ChosenFonts, SheetError> {
    let name = name(job, usual);
    // The capitals of a script are made to stand before small letters, and tangle with one another.
    let is_in_capitals = text
        .split_whitespace()
        .any(|word| word.chars().filter(|letter| letter.is_uppercase()).count() > 2)
        && !text.contains(char::is_lowercase);
    let (font, style) = own(
        job,
        if job.sheet.adapts && is_in_capitals && is(name, "script") { "italic" } else { name },
    )?;
    let language = language(job)?.tag_for(text);
    let given = job.sheet.fonts.iter().map(|font| font.clone().with_weight(style.weight()));
    let spares = given.chain(Typeface::most_like(style));
    let mut stack = FontStack::new(font);
    let notes = stack
        .cover(text, spares, |character| job.resources.font(character, style, language.as_deref()));
    let notes = notes.map_err(|error| match error {
        TextError::Missing(character) => {
            let code = u32::from(character);
            job.settings.fault(
                "text",
                format!("no font has {character:?} (U+{code:04X}): give a font file that has it"),
            )
        }
        TextError::Font(_) => job.settings.fault("font", error),
        _ => job.settings.fault("text", error),
    })?;
    Ok(ChosenFonts { stack, notes })
}

/// The font of some name, which is built in or is a file's, and its style.
fn own(job: &ItemJob<'_>, name: &str) -> Result<(Font, FontStyle), SheetError> {
    if let Some(built_in) = Typeface::font(name) {
        return Ok(built_in);
    }
    let path = job.settings.path("font").unwrap_or_default();
    if path.extension().is_none() {
        let hint = hint(name, Typeface::names());
        return Err(job
            .settings
            .fault("font", format!("{name:?} is not built in, and is not a file's name: {hint}")));
    }
    let mut files = job.fonts.lock().unwrap_or_else(PoisonError::into_inner);
    let font = match files.get(&path) {
        Some(font) => font.clone(),
        None => job.read("font", |file| Font::read(file))?.unwrap_or(Font::ARCHIVO),
    };
    files.insert(path, font.clone());
    let style = font.name().map_or(FontStyle::SERIF, |name| FontStyle::of_name(&name));
    Ok((font, style))
}

//! What was assumed of one of a sheet's items.

use std::path::PathBuf;

use engrave_drawing::Note;

/// A note from an item's engine, and where it belongs.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct SheetNote {
    /// What the engine says.
    pub note: Note,
    /// The item's line in the sheet's file, counted from 1.
    pub line: usize,
    /// The item's photo, if the note is about the photo.
    pub photo: Option<PathBuf>,
}

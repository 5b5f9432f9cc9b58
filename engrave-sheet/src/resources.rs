//! Where a sheet's photos, fonts and artwork come from.

use std::fs::File;
use std::io::{self, Read};
use std::path::Path;

use engrave_io::{Font, FontStyle, Image};
use engrave_portrait::{Analysis, Pixels};

/// The files that a sheet names, and what can be found in a photo.
pub trait Resources: Sync {
    /// Opens a file.
    fn open(&self, path: &Path) -> io::Result<Box<dyn Read + '_>>;

    /// Decodes a photo.
    fn image(&self, path: &Path) -> io::Result<Image> {
        Image::read(self.open(path)?).map_err(io::Error::other)
    }

    /// Finds the subject and the faces of a photo, as `engrave-vision` does. Left alone, it finds nothing.
    fn analyse(&self, photo: Pixels<'_>) -> Analysis {
        Analysis::new(photo)
    }

    /// Finds a font of some style for a character that the sheet's fonts lack. `language` is a BCP 47 tag. Left alone, it finds none.
    fn font(&self, _character: char, _style: FontStyle, _language: Option<&str>) -> Option<Font> {
        None
    }
}

/// The file system, with no models.
#[derive(Clone, Copy, Debug, Default)]
pub struct Files;

impl Resources for Files {
    fn open(&self, path: &Path) -> io::Result<Box<dyn Read + '_>> {
        // Opening a pipe would wait for its other end.
        if !path.metadata()?.is_file() {
            return Err(io::Error::other("it is not a plain file"));
        }
        Ok(Box::new(File::open(path)?))
    }

    #[cfg(feature = "system-fonts")]
    fn font(&self, character: char, style: FontStyle, language: Option<&str>) -> Option<Font> {
        Font::of_system(character, style, language)
    }
}

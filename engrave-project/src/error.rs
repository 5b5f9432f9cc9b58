//! Why a job could not be read or done.

use std::{error, io};

use engrave_ascii::AsciiError;
use engrave_core::options::{Accepts, ListError, OptionError};
use engrave_io::{OutputError, ReadError, TextError, WriteError};
use engrave_picture::CutError;
use engrave_sheet::{EditionError, SheetError};

use crate::Job;

/// The error of whichever reader failed.
type Cause = Box<dyn error::Error + Send + Sync>;

/// Why a job could not be read or done. Its message is for a user, and includes its cause.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum JobError {
    /// The bytes are no zip.
    #[error("it is not a project: the studio saves one")]
    NotAZip,
    /// The zip holds no job.
    #[error("it is a zip, and not a project: the studio saves one")]
    NotAProject,
    /// The zip cannot be read.
    #[error("the project is damaged or cut short")]
    DamagedZip,
    /// The job's text cannot be read.
    #[error("the project is damaged: {0}")]
    DamagedJob(Cause),
    /// The job is of a version that this crate does not know.
    #[error("the project was made by a later version of Engrave")]
    LaterVersion,
    /// The project's files are over [`Project::MOST_BYTES`](crate::Project::MOST_BYTES).
    #[error("the project is over the limit of 1 GB")]
    ProjectTooLarge,
    /// The job's text is over [`Job::MOST_BYTES`].
    #[error("the project's settings and strokes are over the limit of {} MB", Job::MOST_BYTES >> 20)]
    JobTooLarge,
    /// The job has over [`Job::MOST_PHOTOS`].
    #[error("there are over the limit of {} photos", Job::MOST_PHOTOS)]
    TooManyPhotos,
    /// A photo has over [`Job::MOST_STROKES`].
    #[error("a photo has over the limit of {} strokes", Job::MOST_STROKES)]
    TooManyStrokes,
    /// A setting is unknown, or does not take its text.
    #[error(transparent)]
    Setting(#[from] SettingError),
    /// An option does not take its text.
    #[error(transparent)]
    Option(#[from] OptionError),
    /// A line of options cannot be read.
    #[error(transparent)]
    List(#[from] ListError),
    /// The job has no photo of that number.
    #[error("there is no photo")]
    NoPhoto,
    /// A [light workshop](crate::Workshop::light) was given a job that only a whole one can do.
    #[error("this job needs fonts, or the decoder of a rare format")]
    NeedsWholeWorkshop,
    /// The job names a file that it was not given.
    #[error("a file of the project is missing")]
    MissingFile,
    /// One of the job's files, or another of its parts, cannot be read.
    #[error("{name}: {cause}")]
    Unreadable {
        /// What the user calls it.
        name: String,
        /// What is wrong with it.
        cause: Cause,
    },
    /// The photo cannot be decoded.
    #[error(transparent)]
    Photo(#[from] ReadError),
    /// A wordmark's text cannot be set in its font.
    #[error(transparent)]
    Text(#[from] TextError),
    /// No format for lines has this extension.
    #[error("lines cannot be written as .{extension}")]
    Format {
        /// The extension that was asked for.
        extension: String,
    },
    /// No format for characters has the extension.
    #[error("a picture in characters is written as .txt, .html or .svg")]
    TextFormat,
    /// The output's options do not suit one another.
    #[error(transparent)]
    Output(#[from] OutputError),
    /// The picture cannot be cut.
    #[error(transparent)]
    Cut(#[from] CutError),
    /// The photo cannot be written in characters.
    #[error(transparent)]
    Ascii(#[from] AsciiError),
    /// A sheet cannot be made. The message leaves out the line, which means nothing to someone who has not seen a template's file.
    #[error("{}", .0.cause)]
    Sheet(SheetError),
    /// The file cannot be made.
    #[error(transparent)]
    Write(#[from] WriteError),
    /// The file's bytes were refused.
    #[error(transparent)]
    Io(#[from] io::Error),
}

impl JobError {
    /// Blames the part of a job that has this name.
    pub(crate) fn unreadable(name: &str, cause: impl Into<Cause>) -> Self {
        Self::Unreadable { name: name.into(), cause: cause.into() }
    }
}

impl From<SheetError> for JobError {
    fn from(error: SheetError) -> Self {
        Self::Sheet(error)
    }
}

impl From<EditionError> for JobError {
    fn from(error: EditionError) -> Self {
        match error {
            EditionError::Sheet(error) => Self::Sheet(error),
            EditionError::Write(error) => Self::Write(error),
            error => Self::Io(io::Error::other(error)),
        }
    }
}

/// A setting that is unknown, or that does not take its text.
#[derive(Clone, Debug, PartialEq, thiserror::Error)]
#[non_exhaustive]
pub enum SettingError {
    /// No setting has this name.
    #[error("{name}: {}", OptionError::Unknown)]
    Unknown {
        /// The name that was given.
        name: String,
    },
    /// The text is not one that the setting takes.
    #[error("{name} must be {accepts}")]
    Invalid {
        /// The setting's name.
        name: &'static str,
        /// What it takes.
        accepts: Accepts,
    },
}

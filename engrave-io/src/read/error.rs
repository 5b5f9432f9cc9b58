//! Why a file could not be read, and running a decoder so that its panic is such a reason too.

use std::cell::Cell;
use std::io;
use std::panic::{self, AssertUnwindSafe};

use anyhow::{Result, anyhow};

/// A file could not be read. Its message names the cause in words for a user, but not the file.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum ReadError {
    /// The file could not be opened, or its reader failed.
    #[error(transparent)]
    Io(#[from] io::Error),
    /// What the file holds is damaged, over a limit, or of a kind that is not read.
    #[error("{cause}")]
    Content {
        /// What is wrong.
        cause: String,
    },
}

impl ReadError {
    /// Sorts the error of a decoder. An `io::Error` that was given a context came from the content.
    pub(super) fn new(error: anyhow::Error) -> Self {
        let content = Self::Content { cause: format!("{error:#}") };
        if error.chain().count() > 1 {
            return content;
        }
        error.downcast().or_else(|error| error.downcast().map(Self::Io)).unwrap_or(content)
    }
}

thread_local! {
    static IS_DECODING: Cell<bool> = const { Cell::new(false) };
}

/// Stops the report that a decoder's panic prints. Such a panic is a [`ReadError`] in any case.
///
/// This wraps the process's panic hook, so it is for a program to call, once, and not for a library.
pub fn silence_decoder_panics() {
    let report = panic::take_hook();
    panic::set_hook(Box::new(move |info| {
        if !IS_DECODING.get() {
            report(info);
        }
    }));
}

/// Runs `decode`, and turns a panic on this thread into an error.
pub(super) fn catch_panic<T>(decode: impl FnOnce() -> Result<T>) -> Result<T> {
    let was_decoding = IS_DECODING.replace(true);
    let result = panic::catch_unwind(AssertUnwindSafe(decode));
    IS_DECODING.set(was_decoding);
    result.unwrap_or_else(|_| {
        Err(anyhow!("the decoder failed on it: the file is damaged, or of an unsupported kind"))
    })
}

#[test]
fn a_panic_is_an_error() {
    let error = catch_panic::<()>(|| panic!("out of bounds")).unwrap_err();
    assert!(error.to_string().starts_with("the decoder failed"));
}

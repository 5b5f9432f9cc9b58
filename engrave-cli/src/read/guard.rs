//! Running a decoder so that its panic is an error about the file, like any other.

use std::cell::Cell;
use std::panic::{self, AssertUnwindSafe};
use std::path::Path;
use std::sync::Once;

use anyhow::{Context, Result, anyhow};

thread_local! {
    static IS_GUARDED: Cell<bool> = const { Cell::new(false) };
}

/// Runs `read`, and names `path` in its error.
pub(crate) fn guarded<T>(path: &Path, read: impl FnOnce() -> Result<T>) -> Result<T> {
    catching(read).with_context(|| path.display().to_string())
}

/// Runs `read`, and turns a panic on this thread into an error, with nothing printed.
pub(super) fn catching<T>(read: impl FnOnce() -> Result<T>) -> Result<T> {
    static HOOK: Once = Once::new();
    HOOK.call_once(|| {
        let report = panic::take_hook();
        panic::set_hook(Box::new(move |info| {
            if !IS_GUARDED.get() {
                report(info);
            }
        }));
    });
    let was_guarded = IS_GUARDED.replace(true);
    let result = panic::catch_unwind(AssertUnwindSafe(read));
    IS_GUARDED.set(was_guarded);
    result.unwrap_or_else(|_| {
        Err(anyhow!("the decoder failed on it: the file is damaged, or of an unsupported kind"))
    })
}

#[test]
fn a_panic_is_an_error_that_names_the_file() {
    let error = guarded::<()>(Path::new("odd.tif"), || panic!("out of bounds")).unwrap_err();
    assert!(format!("{error:#}").starts_with("odd.tif: the decoder failed"));
}

//! The models, which the whole program shares.

use engrave_core::parallel;
use engrave_vision::{Analysis, Pixels, Vision};

static VISION: Vision = Vision::new();

/// Finds the subject and the faces of a photo, with the built-in models. They are loaded once, when first needed.
pub fn analyse(photo: Pixels<'_>) -> Analysis {
    VISION.analyse(photo)
}

/// Does some work, such as decoding a photo. If the models `are_needed` next, they are loaded meanwhile.
pub fn while_loading_models<T: Send>(are_needed: bool, work: impl FnOnce() -> T + Send) -> T {
    if are_needed { parallel::join(work, || VISION.load()).0 } else { work() }
}

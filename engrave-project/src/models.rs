//! The models, which the whole program shares.

use std::sync::LazyLock;

use engrave_vision::{Analysis, Pixels, Vision};

static VISION: LazyLock<Vision> = LazyLock::new(Vision::new);

/// Finds the subject and the faces of a photo, with the built-in models. They are loaded once, when first needed.
pub fn analyse(photo: Pixels<'_>) -> Analysis {
    VISION.analyse(photo)
}

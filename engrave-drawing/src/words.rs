//! The words that a drawing's letters spell, so that a PDF can be searched.

use alloc::string::String;

use engrave_ribbon::Affine;

/// One line of text. It leaves no mark.
#[derive(Clone, Debug, PartialEq)]
pub struct Words {
    /// Its characters, as they lie from left to right.
    pub text: String,
    /// From the line to the page. The baseline runs from 0 to 1 along x, and an em reaches up to −1 along y.
    pub place: Affine,
}

impl Words {
    /// The same words, moved by a transform.
    #[must_use]
    pub fn transformed(&self, transform: Affine) -> Self {
        Self { text: self.text.clone(), place: self.place.then(transform) }
    }
}

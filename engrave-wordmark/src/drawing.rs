//! A lit wordmark as a drawing.

use engrave_core::NamedInk;
use engrave_drawing::{Drawing, Error, Item, LineSource, StrokeSink};

use crate::{Lighting, Wordmark};

#[derive(Debug)]
struct Lit {
    wordmark: Wordmark,
    lighting: Lighting,
}

impl LineSource for Lit {
    fn trace(&self, _: usize, mut sink: &mut dyn StrokeSink<Error = Error>) -> Result<(), Error> {
        Ok(self.wordmark.trace(&self.lighting, &mut sink)?)
    }
}

impl Wordmark {
    /// The wordmark under one lighting, as a drawing in one ink.
    pub fn into_drawing(self, lighting: Lighting, ink: impl Into<NamedInk>) -> Drawing {
        Drawing::new(self.size, self.grid(), ink)
            .with_item(Item::lines(Lit { wordmark: self, lighting }))
    }
}

//! The pitches that suit a face, a page and a medium.

/// In units of the page.
#[derive(Clone, Copy, Debug)]
pub struct Pitches {
    /// The one that the option gives, and that every other length follows.
    pub usual: f32,
    /// On clothes, fur and things.
    pub stuff: f32,
    pub skin: f32,
    /// In long hair, and in short.
    pub locks: f32,
    pub stubble: f32,
    pub features: f32,
}

impl Pitches {
    /// The same, with every set of lines so many times as far apart.
    pub fn widened(self, factor: f32) -> Self {
        let [stuff, skin, locks, stubble, features] =
            [self.stuff, self.skin, self.locks, self.stubble, self.features]
                .map(|pitch| pitch * factor);
        Self { stuff, skin, locks, stubble, features, ..self }
    }
}

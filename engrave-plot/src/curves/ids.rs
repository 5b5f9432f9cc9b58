//! The ids of an SVG's layers and groups, which Illustrator shows as their names.

use alloc::{collections::BTreeSet, format, string::String};

/// The ids that a document has used.
#[derive(Default)]
pub(super) struct Ids(BTreeSet<String>);

impl Ids {
    /// A new id for a name, spelt as Illustrator spells its own: a space is `_`, a character that an id cannot hold
    /// is its code as in `_x26_`, and a name that comes again ends in `_1_`, `_2_` and so on.
    pub(super) fn add(&mut self, name: &str) -> String {
        let mut stem = String::new();
        for (index, character) in name.chars().enumerate() {
            match character {
                'a'..='z' | 'A'..='Z' => stem.push(character),
                '0'..='9' | '-' | '.' if index > 0 => stem.push(character),
                ' ' => stem.push('_'),
                _ => stem += &format!("_x{:X}_", u32::from(character)),
            }
        }
        let mut id = stem.clone();
        let mut repeats = 0;
        while id.is_empty() || !self.0.insert(id.clone()) {
            repeats += 1;
            id = format!("{stem}_{repeats}_");
        }
        id
    }
}

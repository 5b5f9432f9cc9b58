//! An item that stands in several places, and is held once.

use alloc::{sync::Arc, vec::Vec};

use engrave_ribbon::{Error, Ink};

use crate::Item;

/// An item that any number of drawings, or of places in one, can hold. A clone shares its marks.
#[derive(Clone, Debug)]
pub struct SharedItem {
    item: Arc<Item>,
    /// The drawing's number for each of the item's inks, if the two numberings differ.
    inks: Option<Vec<Ink>>,
}

impl SharedItem {
    /// Takes an item, which can then no longer be changed.
    pub fn new(item: Item) -> Self {
        Self { item: Arc::new(item), inks: None }
    }

    /// The item, with the numbers that its inks had when it was taken.
    pub fn item(&self) -> &Item {
        &self.item
    }

    /// Whether one is a clone of the other, and has its inks.
    pub fn is_same(&self, other: &Self) -> bool {
        Arc::ptr_eq(&self.item, &other.item) && self.inks == other.inks
    }

    /// The drawing's number for one of the item's inks.
    pub(crate) fn ink(&self, own: Ink) -> Result<Ink, Error> {
        self.inks.as_ref().map_or(Ok(own), |inks| renumbered(own, inks))
    }

    /// Gives it new inks. The new number of ink `n` is `inks[n]`.
    pub(crate) fn renumber_inks(&mut self, inks: &[Ink]) -> Result<(), Error> {
        self.inks = Some(match &self.inks {
            Some(own) => own.iter().map(|&ink| renumbered(ink, inks)).collect::<Result<_, _>>()?,
            None => inks.to_vec(),
        });
        Ok(())
    }
}

fn renumbered(ink: Ink, inks: &[Ink]) -> Result<Ink, Error> {
    inks.get(usize::from(ink.0)).copied().ok_or(Error::UnknownInk(ink))
}

//! An item that has been cut, and that any number of copies can use.

use engrave_drawing::{Item, SharedItem, Words};
use engrave_ribbon::{Polygons, Rect};

/// An item that has been cut. Its lengths are the sheet's.
#[derive(Debug)]
pub(crate) struct Piece {
    pub(crate) marks: SharedItem,
    /// An item with no marks, whose clip is what the piece clears in the items under it.
    pub(crate) clearing: SharedItem,
    /// The box round its marks and what it clears.
    pub(crate) bounds: Rect,
    /// What keeps its tone when a plot is lightened to save time.
    pub(crate) likeness: Polygons,
    /// What its letters spell.
    pub(crate) words: Vec<Words>,
}

impl Piece {
    pub(crate) fn new(marks: Item, cleared: Polygons, bounds: Rect) -> Self {
        let clearing = Item::group(Vec::new()).with_clip(cleared).with_clearance(0.0);
        Self {
            marks: SharedItem::new(marks),
            clearing: SharedItem::new(clearing),
            bounds,
            likeness: Vec::new(),
            words: Vec::new(),
        }
    }

    /// What it clears in the items under it, if anything.
    pub(crate) fn cleared(&self) -> Option<&Polygons> {
        self.clearing.item().clip.as_ref().filter(|cleared| !cleared.is_empty())
    }
}

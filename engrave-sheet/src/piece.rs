//! An item that has been cut, and that any number of copies can use.

use engrave_drawing::{Item, Medium, SharedItem, Words};
use engrave_portrait::PortraitOptions;
use engrave_ribbon::{Affine, Polygons, Rect};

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
    /// How it was cut, if it is a portrait of the field `photo`.
    pub(crate) portrait: Option<PlacedPortrait>,
}

/// How a portrait was cut, and where it lies.
#[derive(Clone, Copy, Debug)]
#[non_exhaustive]
pub struct PlacedPortrait {
    /// Its options, with whatever its sheet chose for the photo.
    pub options: PortraitOptions,
    /// The medium of its box.
    pub medium: Medium,
    /// From its box to what it lies on.
    pub place: Affine,
}

impl PlacedPortrait {
    pub(crate) fn moved(self, map: Affine) -> Self {
        Self { place: self.place.then(map), ..self }
    }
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
            portrait: None,
        }
    }

    /// What it clears in the items under it, if anything.
    pub(crate) fn cleared(&self) -> Option<&Polygons> {
        self.clearing.item().clip.as_ref().filter(|cleared| !cleared.is_empty())
    }
}

//! The drawing of one page.

use std::sync::Arc;

use engrave_drawing::{Drawing, Item, SharedItem};
use engrave_ribbon::{Affine, GRID_STEPS_PER_PITCH, Point, Rect};

use super::Edition;
use crate::SheetError;
use crate::piece::Piece;

/// A drawing's grid is this share of its pitch.
const GRID: f32 = 1.0 / GRID_STEPS_PER_PITCH;

/// The items of one side of one copy, from the back to the front.
pub(super) struct Side {
    pub(super) pieces: Vec<Arc<Piece>>,
    /// For each, whether it is the same in every copy.
    pub(super) is_shared: Vec<bool>,
    /// From the sheet to its place on the page.
    pub(super) place: Affine,
}

impl Side {
    fn has_pieces_of(&self, other: &Self) -> bool {
        self.pieces.iter().zip(&other.pieces).all(|(a, b)| Arc::ptr_eq(a, b))
    }
}

impl Edition<'_> {
    /// One page, counted from 0. What its copies have alike is one shared item in it.
    pub fn drawing(&mut self, page: usize) -> Result<Drawing, SheetError> {
        let (mut drawing, sides) = self.page(page)?;
        let Some(first) = sides.first() else { return Ok(drawing) };
        // Parts that are worked out apart are not merged where they touch, which a machine would burn twice.
        let may_part = sides.len() > 1 && self.target.can_share_marks() && self.target.is_printed();
        let is_common: Vec<bool> =
            (0..first.pieces.len()).map(|index| may_part && is_untouched(&sides, index)).collect();
        let common =
            self.group(&first.pieces, |index| is_common[index], |index| first.is_shared[index]);
        let common = is_common.contains(&true).then(|| SharedItem::new(common));
        let mut last = None::<(&Side, SharedItem)>;
        for side in &sides {
            let own = match last {
                Some((before, own)) if side.has_pieces_of(before) => own,
                _ => SharedItem::new(self.group(&side.pieces, |index| !is_common[index], |_| true)),
            };
            let parts = common.iter().chain(is_common.contains(&false).then_some(&own));
            drawing.items.extend(parts.map(|part| Item::shared(part).with_transform(side.place)));
            last = Some((side, own));
        }
        drawing.has_separate_items = true;
        Ok(drawing)
    }

    pub(super) fn blank(&self, size: Point) -> Drawing {
        let pitch = self.medium.page_pitch.unwrap_or_default() * self.medium.coarsening;
        let mut drawing = Drawing::new(size, GRID * pitch * self.scale(), self.target.ink);
        drawing.inks = self.sheet.inks().to_vec();
        drawing.keeps_strokes = true;
        drawing
    }

    /// A page with its title, its words and the edge of each of its copies, and no marks; and what each copy has on it.
    pub(super) fn page(&mut self, page: usize) -> Result<(Drawing, Vec<Side>), SheetError> {
        let mut drawing = self.blank(self.target.size);
        drawing.title = self.title(self.copies_on(page).start)?;
        let number = self.sides[page % self.sides.len()];
        let mut sides = Vec::new();
        for (index, copy) in self.copies_on(page).enumerate() {
            let mut place = self.places[index];
            // A page is turned over as a book's is, so that each back lies behind its front.
            if page % self.sides.len() % 2 == 1 {
                place.origin.x =
                    self.target.size.x - place.origin.x - self.scale() * self.sheet.size.x;
            }
            drawing.edge = self.sheet.edge(&self.copies[copy])?;
            let edge =
                self.blank(self.sheet.size).outline(drawing.edge, 0.0).map_err(SheetError::new)?;
            drawing.subject.extend(place.apply_to_polygons(&edge));
            let pieces = self.pieces(copy, number)?;
            for piece in &pieces {
                drawing.likeness.extend(place.apply_to_polygons(&piece.likeness));
                drawing.words.extend(piece.words.iter().map(|words| words.transformed(place)));
            }
            let is_shared = self.items_on(number).map(|index| self.is_shared[index]).collect();
            sides.push(Side { pieces, is_shared, place });
        }
        Ok((drawing, sides))
    }

    /// The marks of the items that are `shown`. An item for which `clears` is true also clears its place in those behind it.
    pub(super) fn group(
        &self,
        pieces: &[Arc<Piece>],
        shown: impl Fn(usize) -> bool,
        clears: impl Fn(usize) -> bool,
    ) -> Item {
        let mut items = Vec::new();
        let mut under = Vec::<Rect>::new();
        for (index, piece) in pieces.iter().enumerate() {
            let overlaps = under.iter().any(|bounds| bounds.intersects(piece.bounds));
            if clears(index) && piece.cleared().is_some() && overlaps {
                items.push(Item::shared(&piece.clearing));
            }
            if shown(index) {
                items.push(Item::shared(&piece.marks));
                under.push(piece.bounds);
            }
        }
        let with_bleed = Rect::of_size(self.sheet.size).inflate(self.bleed());
        Item::group(items).with_clip(vec![with_bleed.corners().to_vec()])
    }
}

/// Whether an item is the same in all the copies of a page, and no item that differs clears any of it.
fn is_untouched(sides: &[Side], index: usize) -> bool {
    sides.iter().all(|Side { pieces, is_shared, .. }| {
        let touches = |piece: &Piece| {
            piece.cleared().is_some() && piece.bounds.intersects(pieces[index].bounds)
        };
        is_shared[index]
            && (index + 1..pieces.len()).all(|other| is_shared[other] || !touches(&pieces[other]))
    })
}

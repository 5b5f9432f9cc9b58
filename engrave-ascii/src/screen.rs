//! Finds what has changed since the last frame, and draws only that.

use alloc::{string::String, vec::Vec};
use core::ops::Range;

use crate::{Grid, Mark, Show, Style};

/// What lies behind the characters of a patch.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Backdrop {
    /// Bare paper.
    Paper,
    /// The whole photo.
    Photo,
    /// The photo, as far as the mask lets it through.
    Masked,
}

/// What a [`Screen`] draws with.
pub trait Painter {
    /// Takes the mask for the patches that follow: a byte a cell, from 0 for paper to 255 for
    /// photo. Scale it up with bilinear smoothing.
    fn mask(&mut self, mask: &[u8], columns: usize);

    /// Replaces some cells of a row with their backdrop, and clips the text that follows to them.
    fn patch(&mut self, row: usize, columns: Range<usize>, backdrop: Backdrop);

    /// Writes one style of the last patch, from `column` on. Other styles' cells are spaces.
    fn text(&mut self, style: Style, column: usize, text: &str);
}

/// What has been painted. A new one paints every cell, and allocates only in that first frame.
#[derive(Clone, Debug, Default)]
pub struct Screen {
    marks: Vec<Mark>,
    mask: Vec<u8>,
    /// For each row, the first column to repaint and the one after the last.
    stale: Vec<[usize; 2]>,
    line: String,
}

impl Screen {
    /// Paints what has changed: in each row at most one patch, with one text for each [`Style`].
    /// Returns the share of the subject that is photo.
    pub fn paint(&mut self, show: &Show, painter: &mut dyn Painter) -> f32 {
        let Grid { columns, rows, .. } = *show.ascii().grid();
        let is_new = self.marks.len() != columns * rows || self.stale.len() != rows;
        if is_new {
            self.marks = alloc::vec![Mark::BLANK; columns * rows];
            self.mask = alloc::vec![0; columns * rows];
            self.stale = alloc::vec![[0; 2]; rows];
            self.line = String::with_capacity(columns * size_of::<char>());
        }
        self.stale.fill(if is_new { [0, columns] } else { [columns, 0] });

        let mut shown = 0;
        let mut subject = 0;
        let mut mask_is_stale = is_new;
        for row in 0..rows {
            for column in 0..columns {
                let (mark, photo) = show.cell(column, row);
                let i = row * columns + column;
                let photo = (photo * 255.0 + 0.5) as u8;
                if show.ascii().ink(column, row).is_some() {
                    shown += u32::from(photo);
                    subject += 255;
                }
                // Smoothing spreads a cell of the mask into the rows beside it. Smoothing and a
                // glyph's overhang both reach the columns beside it.
                let reach = match (self.mask[i] != photo, self.marks[i] != mark) {
                    (true, _) => around(row..row + 1, rows),
                    (false, true) => row..row + 1,
                    (false, false) => continue,
                };
                mask_is_stale |= self.mask[i] != photo;
                self.marks[i] = mark;
                self.mask[i] = photo;
                let beside = around(column..column + 1, columns);
                for [first, end] in &mut self.stale[reach] {
                    (*first, *end) = (beside.start.min(*first), beside.end.max(*end));
                }
            }
        }
        if mask_is_stale {
            painter.mask(&self.mask, columns);
        }
        for row in 0..rows {
            let [first, end] = self.stale[row];
            if first < end {
                self.repaint(row, first..end, [columns, rows], painter);
            }
        }
        if subject == 0 { f32::from(self.mask[0]) / 255.0 } else { shown as f32 / subject as f32 }
    }

    fn repaint(
        &mut self,
        row: usize,
        patch: Range<usize>,
        [columns, rows]: [usize; 2],
        painter: &mut dyn Painter,
    ) {
        let near = around(patch.clone(), columns);
        let (mut least, mut most) = (u8::MAX, 0);
        for row in around(row..row + 1, rows) {
            for photo in &self.mask[row * columns..][near.clone()] {
                (least, most) = (least.min(*photo), most.max(*photo));
            }
        }
        let backdrop = match (least, most) {
            (_, 0) => Backdrop::Paper,
            (u8::MAX, _) => Backdrop::Photo,
            _ => Backdrop::Masked,
        };
        painter.patch(row, patch, backdrop);

        let marks = &self.marks[row * columns..][near.clone()];
        for style in Style::ALL {
            let is_in = |mark: &Mark| mark.style == style && mark.character != ' ';
            let Some(first) = marks.iter().position(is_in) else { continue };
            let last = marks.iter().rposition(is_in).unwrap_or(first);
            self.line.clear();
            for mark in &marks[first..=last] {
                self.line.push(if is_in(mark) { mark.character } else { ' ' });
            }
            painter.text(style, near.start + first, &self.line);
        }
    }
}

/// A range, and one more at each end that is within `len`.
fn around(range: Range<usize>, len: usize) -> Range<usize> {
    range.start.saturating_sub(1)..len.min(range.end + 1)
}

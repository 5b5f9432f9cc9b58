//! ASCII cells, still and moving.

use std::ops::Range;

use engrave_ascii::{Ascii, Backdrop, Grid, Page, Painter, PlainAscii, Screen, Show, State, Style};

use crate::dice::Dice;

/// Checks that nothing is painted outside the grid.
struct CheckedPainter(Grid);

impl Painter for CheckedPainter {
    fn mask(&mut self, mask: &[u8], columns: usize) {
        assert_eq!([mask.len(), columns], [self.0.columns * self.0.rows, self.0.columns]);
    }

    fn patch(&mut self, row: usize, columns: Range<usize>, _: Backdrop) {
        assert!(row < self.0.rows && columns.end <= self.0.columns);
    }

    fn text(&mut self, _: Style, column: usize, text: &str) {
        assert!(column + text.chars().count() <= self.0.columns);
    }
}

/// Any photo and options are refused, or give rows of the ramp's characters that play within their grid.
pub fn ascii(bytes: &[u8]) {
    let mut dice = Dice(bytes);
    let options = dice.options();
    let picture = dice.picture();
    let page = dice.pick(&[Page::LIGHT, Page::DARK]);
    let page = if dice.byte() > 20 { page.with_size(dice.pair(150.0)) } else { page };
    if Grid::new(picture.pixels().size(), page, &options)
        .is_ok_and(|grid| grid.columns * grid.rows > 5000)
    {
        return;
    }
    let Ok(ascii) = Ascii::new(picture.pixels(), page, &options) else { return };
    let plain = PlainAscii::new(picture.pixels(), page, &options).unwrap().to_string();
    assert_eq!(plain.matches('\n').count(), ascii.grid().rows);
    let grid = *ascii.grid();
    let text = ascii.to_string();
    assert_eq!(text.matches('\n').count(), grid.rows);
    for line in text.split('\n') {
        assert!(line.chars().count() <= grid.columns);
        assert!(line.chars().all(|character| character == ' ' || ascii.ramp().characters().contains(&character)));
    }
    ascii.ink(dice.index(), dice.index());
    ascii.row(dice.index()).count();

    let mut show = Show::new(ascii.clone(), State::Photo);
    let mut screen = Screen::default();
    for _ in 0..dice.byte() % 16 {
        match dice.byte() % 8 {
            0 => show.turn_to(dice.pick(&[State::Ascii, State::Photo])),
            1 | 2 => show.point(Some(dice.pair(1.0))),
            3 => show.tap(dice.pair(1.0)),
            4 => show.replace(ascii.clone()),
            5 => show.skip_intro(),
            _ => drop(show.cell(dice.index(), dice.index())),
        }
        show.advance(dice.number(1.0), dice.flag().then(|| dice.number(3.0)));
        assert!((0.0..=1.0).contains(&screen.paint(&show, &mut CheckedPainter(grid))));
    }
}

use std::ops::Range;

use engrave_ascii::{AsciiOptions, Backdrop, Mark, Page, Painter, Screen, Show, State, Style};

use crate::support::*;

/// Keeps what it is given, as a canvas would, in storage that it has from the start.
struct Sheet {
    cells: Vec<(Mark, u8)>,
    mask: Vec<u8>,
    patch: (usize, Range<usize>),
    texts: usize,
    painted: usize,
}

impl Sheet {
    fn new() -> Self {
        let unpainted = (Mark { character: '?', style: Style::Dots }, 7);
        Self {
            cells: vec![unpainted; 84 * 56],
            mask: vec![0; 84 * 56],
            patch: (0, 0..0),
            texts: 0,
            painted: 0,
        }
    }
}

impl Painter for Sheet {
    fn mask(&mut self, mask: &[u8], _: usize) {
        self.mask.copy_from_slice(mask);
    }

    fn patch(&mut self, row: usize, columns: Range<usize>, backdrop: Backdrop) {
        for i in columns.clone().map(|x| 84 * row + x) {
            let photo = match backdrop {
                Backdrop::Paper => 0,
                Backdrop::Photo => 255,
                Backdrop::Masked => self.mask[i],
            };
            self.cells[i] = (Mark::BLANK, photo);
        }
        (self.painted, self.texts, self.patch) = (self.painted + columns.len(), 0, (row, columns));
    }

    fn text(&mut self, style: Style, column: usize, text: &str) {
        self.texts += 1;
        assert!(self.texts <= 6);
        for (x, character) in (column..).zip(text.chars()) {
            if character != ' ' && self.patch.1.contains(&x) {
                self.cells[84 * self.patch.0 + x].0 = Mark { character, style };
            }
        }
    }
}

fn portrait() -> Show {
    Show::new(photo("portrait-cutout.webp", Page::LIGHT, AsciiOptions::DEFAULT), State::Photo)
}

/// The intro, with a lens, a tap and the switch.
fn perform(show: &mut Show, mut each_frame: impl FnMut(&Show)) {
    for frame in 0..420 {
        match frame {
            40..60 | 290..320 => show.point(Some([frame as f32 * 0.03 % 1.0, 0.4])),
            60 | 320 => show.point(None),
            200 => show.tap([0.3, 0.6]),
            340 => show.turn_to(State::Ascii),
            _ => {}
        }
        show.advance(FRAME, None);
        each_frame(show);
    }
}

#[test]
fn patches_add_up_to_every_frame() {
    let (mut screen, mut sheet) = (Screen::default(), Sheet::new());
    perform(&mut portrait(), |show| {
        screen.paint(show, &mut sheet);
        for ((x, y), painted) in cells(show.ascii()).zip(&sheet.cells) {
            let (mark, photo) = show.cell(x, y);
            assert_eq!(*painted, (mark, (photo * 255.0).round() as u8));
        }
    });
}

#[test]
fn only_what_has_changed_is_painted_and_the_share_of_photo_is_told() {
    let (mut show, mut screen, mut sheet) = (portrait(), Screen::default(), Sheet::new());
    assert_eq!(screen.paint(&show, &mut sheet), 0.0);
    show.finish();
    assert_eq!(screen.paint(&show, &mut sheet), 1.0);
    sheet.painted = 0;
    screen.paint(&show, &mut sheet);
    assert_eq!(sheet.painted, 0);
    show.point(Some([0.5, 0.7]));
    assert!((0.8..0.95).contains(&screen.paint(&show, &mut sheet)));
    assert!((100..84 * 56 / 6).contains(&sheet.painted), "{}", sheet.painted);
}

#[test]
fn no_frame_after_the_first_allocates() {
    let (mut show, mut screen, mut sheet) = (portrait(), Screen::default(), Sheet::new());
    let first = allocation_counter::measure(|| _ = screen.paint(&show, &mut sheet));
    let rest = allocation_counter::measure(|| {
        perform(&mut show, |show| _ = screen.paint(show, &mut sheet));
    });
    assert!(first.count_total > 0 && rest.count_total == 0);
}

use std::fmt::{self, Write};

use engrave_ascii::{AsciiError, AsciiOptions, Format, Page, Pixels, PlainAscii, Ramp};

/// Text in a fixed buffer, as a board with no allocator keeps it.
struct Buffer([u8; 64], usize);

impl Write for Buffer {
    fn write_str(&mut self, text: &str) -> fmt::Result {
        let end = self.1 + text.len();
        self.0.get_mut(self.1..end).ok_or(fmt::Error)?.copy_from_slice(text.as_bytes());
        self.1 = end;
        Ok(())
    }
}

/// Square cells, and one character for each third of the tones.
fn options(columns: usize) -> AsciiOptions {
    let ramp = Ramp::new(".o#").unwrap();
    AsciiOptions::DEFAULT.with_columns(Some(columns)).with_cell(Some(1.0)).with_ramp(ramp)
}

#[test]
fn one_call_gives_each_cells_mean_tone_and_allocates_nothing() {
    // Cells of 100 pixels: black, a fine check that averages to grey, and white. The second row is the first reversed.
    let shade = |x: usize, y: usize| {
        [0, 255 * ((x + y) % 2) as u8, 255][if y < 100 { x / 100 } else { 2 - x / 100 }]
    };
    let grey: Vec<u8> = (0..300 * 200).map(|i| shade(i % 300, i / 300)).collect();
    let photo = Pixels::new(&grey, 300, 200, Format::Grey).unwrap();
    for (page, expected) in [(Page::LIGHT, "#o.\n.o#\n"), (Page::DARK, ".o#\n#o.\n")] {
        let mut text = Buffer([0; 64], 0);
        let allocations = allocation_counter::measure(|| {
            write!(text, "{}", PlainAscii::new(photo, page, &options(3)).unwrap()).unwrap();
        });
        assert_eq!(std::str::from_utf8(&text.0[..text.1]), Ok(expected));
        assert_eq!(allocations.count_total, 0);
    }
}

#[test]
fn clear_cells_are_spaces_that_never_end_a_row_and_a_small_photo_is_enlarged() {
    let photo = Pixels::new(&[0, 0, 0, 255, 255, 255, 0, 0], 4, 1, Format::GreyAlpha).unwrap();
    let rows = PlainAscii::new(photo, Page::LIGHT, &options(8)).unwrap();
    assert_eq!(rows.to_string(), "  ##..\n  ##..\n");
    let refused = PlainAscii::new(photo, Page::LIGHT.with_size([f32::NAN, 9.0]), &options(8));
    assert_eq!(refused.err(), Some(AsciiError::Size));
}

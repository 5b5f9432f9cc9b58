//! The words of a PDF, as text that can be found and copied. Its fonts have no outlines, since the letters are drawn as shapes.

use std::collections::BTreeMap;

use engrave_drawing::Words;
use engrave_ribbon::Affine;
use pdf_writer::types::{SystemInfo, TextRenderingMode, UnicodeCmap};
use pdf_writer::writers::Resources;
use pdf_writer::{Content, Name, Pdf, Rect, Ref, Str};

/// The characters in one font. No character has the code 0.
const CODES: usize = u8::MAX as usize;
/// The units in an em, and the box of every character in those units.
const EM: f32 = 1000.0;
const GLYPH: Rect = Rect { x1: 0.0, y1: -200.0, x2: 500.0, y2: 800.0 };

/// The fonts of a document.
#[derive(Debug, Default)]
pub(super) struct BlankFonts {
    objects: Vec<Ref>,
    /// The number of each character, counted through all the fonts.
    numbers: BTreeMap<char, usize>,
}

fn key(id: Ref) -> String {
    format!("Words{}", id.get())
}

impl BlankFonts {
    /// The font of a character, and its code in that. A new font takes the `next` object.
    fn encode(&mut self, character: char, next: &mut Ref) -> (Ref, u8) {
        let count = self.numbers.len();
        let number = *self.numbers.entry(character).or_insert(count);
        if number / CODES == self.objects.len() {
            self.objects.push(next.bump());
        }
        (self.objects[number / CODES], (number % CODES) as u8 + 1)
    }

    /// Adds a line to some content, whose units are steps of a `grid`. Its characters are spread evenly along it.
    pub(super) fn show(&mut self, words: &Words, grid: f32, next: &mut Ref, content: &mut Content) {
        let codes: Vec<(Ref, u8)> =
            words.text.chars().map(|character| self.encode(character, next)).collect();
        if codes.is_empty() {
            return;
        }
        let Affine { x, y, origin } = words.place.then(Affine::scale(grid.recip()));
        let along = x * (EM / GLYPH.x2 / codes.len() as f32);
        content.begin_text().set_text_rendering_mode(TextRenderingMode::Invisible);
        content.set_text_matrix([along.x, along.y, -y.x, -y.y, origin.x, origin.y]);
        for run in codes.chunk_by(|a, b| a.0 == b.0) {
            let bytes: Vec<u8> = run.iter().map(|code| code.1).collect();
            content.set_font(Name(key(run[0].0).as_bytes()), 1.0).show(Str(&bytes));
        }
        content.end_text();
    }

    /// Lists the fonts so far among the resources of a page.
    pub(super) fn write_resources(&self, resources: &mut Resources<'_>) {
        if !self.objects.is_empty() {
            let mut fonts = resources.fonts();
            for &id in &self.objects {
                fonts.pair(Name(key(id).as_bytes()), id);
            }
        }
    }

    /// Writes each font, with the table of its characters.
    pub(super) fn write_objects(&self, pdf: &mut Pdf, next: &mut Ref) {
        const BLANK: Name<'_> = Name(b"blank");
        let system = SystemInfo { registry: Str(b"Adobe"), ordering: Str(b"UCS"), supplement: 0 };
        for (index, &id) in self.objects.iter().enumerate() {
            let mut table = UnicodeCmap::<u8>::new(Name(b"Words"), system);
            let mut count = 0;
            for (&character, number) in
                self.numbers.iter().filter(|(_, number)| **number / CODES == index)
            {
                table.pair((number % CODES) as u8 + 1, character);
                count += 1;
            }
            let [table_id, glyph_id] = [(); 2].map(|()| next.bump());
            pdf.cmap(table_id, &table.finish());
            let mut glyph = Content::new();
            glyph.start_shape_glyph(GLYPH.x2, GLYPH.x1, GLYPH.y1, GLYPH.x2, GLYPH.y2);
            pdf.stream(glyph_id, &glyph.finish());
            let mut font = pdf.type3_font(id);
            font.bbox(GLYPH)
                .matrix([EM.recip(), 0.0, 0.0, EM.recip(), 0.0, 0.0])
                .to_unicode(table_id);
            font.first_char(1).last_char(count).widths((0..count).map(|_| GLYPH.x2));
            font.char_procs().pair(BLANK, glyph_id);
            font.encoding_custom().differences().consecutive(1, (0..count).map(|_| BLANK));
        }
    }
}

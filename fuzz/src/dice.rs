//! A fuzzer's bytes as arguments.

use engrave_core::options::Options;
use engrave_core::{Format, Pixels};
use engrave_ribbon::Point;

/// The numbers that are most likely to break arithmetic.
const AWKWARD: [f32; 10] =
    [f32::NAN, f32::INFINITY, f32::NEG_INFINITY, f32::MAX, f32::MIN, -0.0, 1e-40, 1e-9, 1e9, -1.0];

/// Turns a fuzzer's bytes into arguments. Once the bytes run out, it gives zeros.
pub(crate) struct Dice<'a>(pub(crate) &'a [u8]);

impl Dice<'_> {
    pub(crate) fn byte(&mut self) -> u8 {
        self.0.split_off_first().copied().unwrap_or(0)
    }

    pub(crate) fn flag(&mut self) -> bool {
        self.byte() & 1 == 1
    }

    pub(crate) fn pick<T: Copy>(&mut self, choices: &[T]) -> T {
        choices[usize::from(self.byte()) % choices.len()]
    }

    /// Mostly from 0 to `usual`, and otherwise any `f32` at all.
    pub(crate) fn number(&mut self, usual: f32) -> f32 {
        match self.byte() {
            byte @ ..232 => usual * f32::from(byte) / 231.0,
            232..244 => self.pick(&AWKWARD),
            _ => f32::from_le_bytes([(); 4].map(|()| self.byte())),
        }
    }

    /// Mostly small, and otherwise near the end of its type.
    pub(crate) fn index(&mut self) -> usize {
        match self.byte() {
            byte @ ..240 => usize::from(byte % 40),
            byte => (usize::MAX >> self.pick(&[0, 1, 20, 32])) - usize::from(byte - 240),
        }
    }

    pub(crate) fn pair(&mut self, usual: f32) -> [f32; 2] {
        [self.number(usual), self.number(usual)]
    }

    pub(crate) fn point(&mut self, usual: f32) -> Point {
        self.pair(usual).into()
    }

    fn text(&mut self) -> String {
        let len = self.byte() % 24;
        String::from_utf8_lossy(&(0..len).map(|_| self.byte()).collect::<Vec<_>>()).into()
    }

    /// Options, some of them set from text that is likely to be read, and some from any text.
    pub(crate) fn options<T: Options>(&mut self) -> T {
        let mut options = T::default();
        for _ in 0..self.byte() % 12 {
            let name = self.pick(T::TABLE).name;
            let text = match self.byte() % 8 {
                0 => self.text(),
                1 => {
                    self.pick(&["rows", "contain", "", "auto", "none", "top left", "1", "2"]).into()
                }
                2 => self.number(400.0).to_string(),
                3 => self.number(3.0).to_string(),
                kind => (0..[1, 2, 2, 4][usize::from(kind - 4)])
                    .map(|_| format!("{} ", self.number(1.0)))
                    .collect(),
            };
            options.set(name, &text).ok();
        }
        assert_eq!(options.validate(), Ok(()));
        options
    }

    /// A small picture in any format.
    pub(crate) fn picture(&mut self) -> Picture {
        let format = self.pick(&[Format::Grey, Format::GreyAlpha, Format::Rgb, Format::Rgba]);
        let size = [(); 2].map(|()| 1 + usize::from(self.byte() % 32));
        let pattern: Vec<_> = (0..=self.byte() % 64).map(|_| self.byte()).collect();
        let bytes = pattern.into_iter().cycle().take(size[0] * size[1] * format.bytes()).collect();
        Picture { bytes, size, format }
    }
}

pub(crate) struct Picture {
    bytes: Vec<u8>,
    size: [usize; 2],
    format: Format,
}

impl Picture {
    pub(crate) fn pixels(&self) -> Pixels<'_> {
        Pixels::new(&self.bytes, self.size[0], self.size[1], self.format).unwrap()
    }
}

/// Whether a page is within the limits, but so many pitches across that it would slow the search.
pub(crate) fn is_slow([width, height]: [f32; 2], pitch: f32) -> bool {
    (4e3..1e8).contains(&((width / pitch + 4.0) * (height / pitch + 4.0)))
}

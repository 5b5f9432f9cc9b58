//! Reading a table of peaks from JSON.
//!
//! A general parser would take a quarter of a page's download, and could not name the peak that a
//! `NaN` is in.

use engrave_core::options::number;

use crate::peaks::FIELDS;
use crate::{Peaks, PeaksError};

impl Peaks {
    /// Reads `{"version": 1, "layers": [[peak, …], …]}`, or the list of layers alone. A peak is an
    /// object with the fields of [`Peak`](crate::Peak), of which `drift` and `roundness` may be left
    /// out. Comments, a comma after the last item, and a byte order mark do no harm.
    pub fn parse(text: &str) -> Result<Self, PeaksError> {
        let mut parser =
            JsonParser { rest: text.strip_prefix('\u{feff}').unwrap_or(text), line: 1 };
        let mut peaks = None;
        if parser.take("{")? {
            parser.items("}", &mut |parser, _| match parser.key()?.as_str() {
                "version" => {
                    (number(&parser.word()?) == Some(1.0)).then_some(()).ok_or(PeaksError::Version)
                }
                "layers" if peaks.is_none() => parser.layers().map(|read| peaks = Some(read)),
                _ => Err(parser.syntax_error("\"version\" or \"layers\", each once")),
            })?;
        } else {
            peaks = Some(parser.layers()?);
        }
        parser.skip()?;
        if parser.rest.is_empty() {
            peaks.ok_or(PeaksError::Layers)
        } else {
            Err(parser.syntax_error("the end of the text"))
        }
    }
}

/// A name or a number, with its escapes undone. No valid name or number is longer than its capacity.
type Token = heapless::String<400>;

struct JsonParser<'a> {
    rest: &'a str,
    line: usize,
}

impl<'a> JsonParser<'a> {
    fn syntax_error(&self, expected: &'static str) -> PeaksError {
        PeaksError::Syntax { line: self.line, expected }
    }

    /// Takes the text up to where `ends` first holds of what is left.
    fn until(&mut self, ends: fn(&[u8]) -> bool) -> &'a str {
        let bytes = self.rest.as_bytes();
        let end = (0..bytes.len()).find(|&i| ends(&bytes[i..])).unwrap_or(bytes.len());
        self.line += bytes[..end].iter().filter(|&&byte| byte == b'\n').count();
        let (taken, rest) = self.rest.split_at_checked(end).unwrap_or((self.rest, ""));
        self.rest = rest;
        taken
    }

    /// Steps over space and comments.
    fn skip(&mut self) -> Result<(), PeaksError> {
        loop {
            self.until(|rest| rest[0] > b' ');
            if self.rest.starts_with("//") {
                self.until(|rest| rest[0] == b'\n');
            } else if let Some(comment) = self.rest.strip_prefix("/*") {
                let unclosed = self.syntax_error("*/ to close the comment that starts here");
                self.rest = comment;
                self.until(|rest| rest.starts_with(b"*/"));
                self.rest = self.rest.strip_prefix("*/").ok_or(unclosed)?;
            } else {
                return Ok(());
            }
        }
    }

    /// Takes `token`, if it comes next.
    fn take(&mut self, token: &str) -> Result<bool, PeaksError> {
        self.skip()?;
        Ok(self.rest.strip_prefix(token).inspect(|rest| self.rest = rest).is_some())
    }

    fn expect(&mut self, token: &str, what: &'static str) -> Result<(), PeaksError> {
        if self.take(token)? { Ok(()) } else { Err(self.syntax_error(what)) }
    }

    /// A name or a number, with or without quotes.
    fn word(&mut self) -> Result<Token, PeaksError> {
        let word = if self.take("\"")? {
            let quoted = self.until(|rest| rest[0] == b'"' || rest[0] == b'\n');
            self.rest = self.rest.strip_prefix('"').ok_or(self.syntax_error("a closing quote"))?;
            unescape(quoted)
        } else {
            self.until(|rest| rest[0] <= b' ' || b",:]}/".contains(&rest[0])).parse().ok()
        };
        word.ok_or(self.syntax_error("a name or a number"))
    }

    fn key(&mut self) -> Result<Token, PeaksError> {
        let key = self.word()?;
        self.expect(":", "a name in quotes, and a colon").map(|()| key)
    }

    /// Reads items up to `close`, and counts them.
    fn items(
        &mut self,
        close: &'static str,
        item: &mut dyn FnMut(&mut Self, usize) -> Result<(), PeaksError>,
    ) -> Result<usize, PeaksError> {
        let mut count = 0;
        while !self.take(close)? {
            item(self, count)?;
            count += 1;
            if !self.take(",")? {
                return self.expect(close, "a comma or a closing bracket").map(|()| count);
            }
        }
        Ok(count)
    }

    fn layers(&mut self) -> Result<Peaks, PeaksError> {
        let mut peaks = Peaks::default();
        self.expect("[", "a JSON list of layers, in [ ]")?;
        let count = self.items("]", &mut |parser, layer| {
            if layer == Peaks::LAYERS {
                return Err(PeaksError::Layers);
            }
            parser.expect("[", "a list of peaks, in [ ]")?;
            parser
                .items("]", &mut |parser, peak| peaks.add(layer, parser.peak(layer, peak)?.into()))
                .map(drop)
        })?;
        if count == Peaks::LAYERS { Ok(peaks) } else { Err(PeaksError::Layers) }
    }

    fn peak(&mut self, layer: usize, peak: usize) -> Result<[f32; 6], PeaksError> {
        let mut values = [f32::NAN, f32::NAN, f32::NAN, f32::NAN, 0.0, 0.0];
        let mut seen = [false; 6];
        self.expect("{", "a peak, in { }")?;
        self.items("}", &mut |parser, _| {
            let key = parser.key()?;
            let key = if key == "center" { "centre" } else { &key };
            let index = FIELDS.iter().position(|(name, ..)| *name == key);
            let index = index.filter(|&i| !core::mem::replace(&mut seen[i], true));
            let index = index.ok_or(PeaksError::Field { layer, peak, line: parser.line })?;
            let (field, _, range) = FIELDS[index];
            values[index] =
                number(&parser.word()?).ok_or(PeaksError::Value { layer, peak, field, range })?;
            Ok(())
        })?;
        Ok(values)
    }
}

/// Undoes each `\u` escape. JSON's other escapes stand for characters that no name or number has.
fn unescape(quoted: &str) -> Option<Token> {
    let mut pieces = quoted.split('\\');
    let mut word: Token = pieces.next()?.parse().ok()?;
    for piece in pieces {
        let (code, rest) = piece.strip_prefix('u')?.split_at_checked(4)?;
        word.push(char::from_u32(u32::from_str_radix(code, 16).ok()?)?).ok()?;
        word.push_str(rest).ok()?;
    }
    Some(word)
}

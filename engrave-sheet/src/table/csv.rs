//! Rows of cells from text, as spreadsheets save it and as people type it.

use super::{MOST_ROWS_READ, Row};

/// The quotes that a word processor puts in place of straight ones.
const CURLY_QUOTES: [char; 3] = ['“', '”', '„'];

const NEVER_CLOSED: &str = "a quote is opened here, and never closed";
const STRAY_QUOTE: &str =
    "a cell in quotes goes on after its closing quote: write a quote within a cell twice";

/// Whether curly quotes round a cell are engraved. A spreadsheet keeps the quotes round a motto, since they belong to it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Curly {
    Kept,
    Removed,
}

/// The rows that are not blank. Lines must end in `\n`.
pub(super) fn rows(text: &str, delimiter: char) -> Vec<Row> {
    let mut parser = CsvParser::new(text, delimiter, Curly::Kept);
    let rows = parser.rows();
    if parser.has_curly_syntax {
        CsvParser::new(text, delimiter, Curly::Removed).rows()
    } else {
        rows
    }
}

struct CsvParser<'a> {
    rest: &'a str,
    line: usize,
    delimiter: char,
    curly: Curly,
    /// Whether curly quotes have been seen to do the work of straight ones: to hold a cell together, or round a heading.
    has_curly_syntax: bool,
}

impl<'a> CsvParser<'a> {
    fn new(text: &'a str, delimiter: char, curly: Curly) -> Self {
        Self { rest: text, line: 1, delimiter, curly, has_curly_syntax: false }
    }

    fn rows(&mut self) -> Vec<Row> {
        let mut rows = Vec::new();
        while !self.rest.is_empty() && rows.len() < MOST_ROWS_READ {
            rows.extend(Some(self.row()).filter(|row| !row.is_blank()));
        }
        rows
    }

    /// After a fault, reading goes on from the next line.
    fn row(&mut self) -> Row {
        let mut row = Row::new(self.line);
        loop {
            match self.cell() {
                Ok(cell) => row.put(row.width, &cell),
                Err(fault) => {
                    row = Row { fault: Some(fault), ..Row::new(self.line) };
                    self.take(self.rest.find('\n').unwrap_or(self.rest.len()));
                }
            }
            if self.take(self.rest.len().min(1)) != self.delimiter.encode_utf8(&mut [0; 4]) {
                return row;
            }
        }
    }

    fn take(&mut self, length: usize) -> &'a str {
        let (taken, rest) = self.rest.split_at(length);
        self.rest = rest;
        self.line += taken.matches('\n').count();
        taken
    }

    /// Reads up to the delimiter or the line end that follows one cell.
    fn cell(&mut self) -> Result<String, &'static str> {
        let ends = [self.delimiter, '\n'];
        let is_space = |character: char| super::is_padding(character) && !ends.contains(&character);
        self.rest = self.rest.trim_start_matches(is_space);
        let is_curly = self.rest.starts_with(CURLY_QUOTES);
        let is_quote =
            |character: char| character == '"' || is_curly && CURLY_QUOTES.contains(&character);
        if !self.rest.starts_with(is_quote) {
            return Ok(self.take(self.rest.find(ends).unwrap_or(self.rest.len())).into());
        }

        let mut is_open = false;
        let end = self.rest.find(|character: char| {
            is_open ^= is_quote(character);
            !is_open && ends.contains(&character)
        });
        if is_open {
            return Err(NEVER_CLOSED);
        }
        let length = end.unwrap_or(self.rest.len());
        let typed = self.rest[..length].trim_end();
        let needs_quotes = typed.contains(ends);
        let inner = typed.strip_prefix(is_quote).and_then(|rest| rest.strip_suffix(is_quote));
        let cell = match inner.and_then(|inner| unescape(inner, is_quote)) {
            Some(cell) => {
                self.has_curly_syntax |= is_curly && (needs_quotes || self.line == 1);
                if is_curly && self.curly == Curly::Kept { typed.into() } else { cell }
            }
            None if typed.contains('\n') => return Err(NEVER_CLOSED),
            None if needs_quotes => return Err(STRAY_QUOTE),
            // The quotes are the cell's own, as in `"Bud" Smith`.
            None => typed.into(),
        };
        self.take(length);
        Ok(cell)
    }
}

/// What stands between a cell's outer quotes, with each doubled quote made single. On one line, a quote that opens
/// a word need not be doubled, nor its partner. With any other lone quote, the outer two were no pair.
fn unescape(inner: &str, is_quote: impl Fn(char) -> bool) -> Option<String> {
    let is_one_line = !inner.contains('\n');
    let mut cell = String::new();
    let mut is_open = false;
    let mut characters = inner.chars().peekable();
    while let Some(character) = characters.next() {
        if is_quote(character) && characters.next_if(|&next| is_quote(next)).is_none() {
            if !(is_open || is_one_line && cell.ends_with(' ')) {
                return None;
            }
            is_open = !is_open;
        }
        cell.push(character);
    }
    Some(cell)
}

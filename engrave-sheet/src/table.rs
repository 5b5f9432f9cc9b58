//! A table of fields, as a spreadsheet saves it.

use std::path::Path;

use csv::{ReaderBuilder, StringRecord, Trim};

use crate::error::{hint, meant};
use crate::syntax::plain_name;
use crate::{Edition, Fields, SheetError};

/// What spreadsheets put between cells, in one country or another.
const DELIMITERS: [u8; 3] = *b",;\t";

/// The rows of a CSV file, whose first row names the field that each column fills.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Table {
    /// For each row that is not blank, its line in the file and its fields.
    pub rows: Vec<(usize, Fields)>,
    /// The headings that name no field.
    pub unused: Vec<String>,
}

/// A row's line, and its cells.
type Row = (usize, StringRecord);

impl Table {
    /// The most bytes in a file.
    pub const MOST_BYTES: usize = 16 << 20;

    /// Reads cells that are parted by commas, semicolons or tabs. Each row starts from `fields`, with the serial
    /// counted on, and an empty cell leaves its field so. A cell that is a path starts from `folder`.
    pub fn parse(text: &str, fields: &Fields, folder: &Path) -> Result<Self, SheetError> {
        if text.len() > Self::MOST_BYTES {
            return Err(SheetError::new("the table is over the limit of 16 MB"));
        }
        let is_field = |heading: &str| fields.names().any(|name| name == plain_name(heading));
        // The right delimiter finds the most fields. With one column, it is one that parts no cell.
        let merit = |rows: &Vec<Row>| {
            let headings = rows.first().map_or(0, |(_, headings)| {
                headings.iter().filter(|heading| is_field(heading)).count()
            });
            (
                headings,
                rows.iter().all(|(_, cells)| filled(cells) <= rows[0].1.len()),
                rows.first().map(|row| row.1.len()),
            )
        };
        let rows = DELIMITERS
            .iter()
            .rev()
            .map(|&delimiter| read(text, delimiter))
            .max_by_key(merit)
            .unwrap_or_default();
        let Some(((line, headings), rows)) = rows.split_first() else {
            return Err(SheetError::new("the table is empty"));
        };
        check_headings(headings, fields).map_err(|cause| SheetError::at(*line, cause))?;
        match rows.len() {
            0 => return Err(SheetError::new("the table has headings, and no row under them")),
            count if count > Edition::MOST_COPIES => {
                return Err(SheetError::new(format!(
                    "the table is over the limit of {} rows",
                    Edition::MOST_COPIES
                )));
            }
            _ => {}
        }
        let row = |(number, (line, cells)): (usize, &Row)| {
            if filled(cells) > headings.len() {
                return Err(SheetError::at(
                    *line,
                    format!(
                        "the row has {} cells, under {} headings: put a cell with a comma in quotes",
                        filled(cells),
                        headings.len()
                    ),
                ));
            }
            let mut own = fields.later(number);
            for (heading, cell) in headings
                .iter()
                .zip(cells)
                .filter(|(heading, cell)| is_field(heading) && !cell.is_empty())
            {
                own.set_from(folder, heading, cell)
                    .map_err(|error| SheetError::at(*line, error.cause))?;
            }
            Ok((*line, own))
        };
        let unused = headings
            .iter()
            .filter(|heading| !heading.is_empty() && !is_field(heading))
            .map(Into::into)
            .collect();
        check_quotes(text, rows)?;
        Ok(Self { rows: rows.iter().enumerate().map(row).collect::<Result<_, _>>()?, unused })
    }
}

/// The cells of a row, up to its last that is not empty.
fn filled(cells: &StringRecord) -> usize {
    cells.len() - cells.iter().rev().take_while(|cell| cell.is_empty()).count()
}

/// The rows that are not blank, up to just past the limit. Excel's `sep=` line is not one.
fn read(text: &str, delimiter: u8) -> Vec<Row> {
    let text = text.replace("\r\n", "\n").replace('\r', "\n");
    let mut reader = ReaderBuilder::new()
        .delimiter(delimiter)
        .has_headers(false)
        .flexible(true)
        .trim(Trim::All)
        .from_reader(text.as_bytes());
    // Text in memory, with rows of any length, cannot fail to be read.
    let rows = reader
        .records()
        .flatten()
        .filter(|cells| filled(cells) > 0)
        .skip_while(|cells| cells[0].to_lowercase().starts_with("sep="));
    let line = |cells: &StringRecord| {
        cells.position().map_or(1, |at| {
            at.line() as usize
                + text[at.byte() as usize..].bytes().take_while(|&byte| byte == b'\n').count()
        })
    };
    rows.take(Edition::MOST_COPIES + 2).map(|cells| (line(&cells), cells)).collect()
}

/// Refuses a quote that is never closed, which takes every later row into one cell.
fn check_quotes(text: &str, rows: &[Row]) -> Result<(), SheetError> {
    match rows.last().filter(|(_, cells)| {
        text.matches('"').count() % 2 == 1 && cells.iter().any(|cell| cell.contains('\n'))
    }) {
        Some((line, _)) => Err(SheetError::at(*line, "a quote is opened here, and never closed")),
        None => Ok(()),
    }
}

/// Refuses headings that fill no field, fill one twice, or are a slip for one that would otherwise be left.
fn check_headings(headings: &StringRecord, fields: &Fields) -> Result<(), String> {
    let names: Vec<_> = headings.iter().map(plain_name).collect();
    let count = |field: &str| names.iter().filter(|name| *name == field).count();
    if let Some(field) = fields.names().find(|field| count(field) > 1) {
        return Err(format!("two columns are headed {field}"));
    }
    let left: Vec<_> = fields.names().filter(|field| count(field) == 0).collect();
    for (heading, name) in
        headings.iter().zip(&names).filter(|(_, name)| fields.names().all(|field| field != *name))
    {
        // `date` beside a field called `name` is another word, and no slip.
        let is_slip = |field: &&str| {
            strsim::damerau_levenshtein(name, field) == 1
                && name.chars().next() == field.chars().next()
        };
        if let Some(field) = meant(name, left.iter().copied().filter(is_slip)) {
            return Err(format!("the sheet has no field {heading:?}: did you mean {field:?}?"));
        }
    }
    if left.len() == fields.names().count() {
        return Err(format!(
            "the first row must name the fields that the columns fill: {}",
            hint("", fields.names())
        ));
    }
    Ok(())
}

//! A table of fields, as a spreadsheet saves it.

mod csv;
mod headings;
#[cfg(feature = "workbooks")]
mod workbook;

use std::path::Path;

use engrave_io::decode_text;

use self::headings::Headings;
use crate::{Edition, Fields, SheetError};

/// What spreadsheets put between cells, in one country or another. If two suit a file equally, the first is taken.
const DELIMITERS: [char; 3] = [',', ';', '\t'];
/// Reading stops here. It leaves room for titles, and for headings that are repeated.
const MOST_ROWS_READ: usize = 2 * Edition::MOST_COPIES;
/// How a zip starts. An `.xlsx` workbook is a zip.
const ZIP_SIGNATURE: &[u8] = b"PK\x03\x04";
/// How an older workbook, or one with a password, starts.
const COMPOUND_FILE_SIGNATURE: &[u8] = b"\xd0\xcf\x11\xe0";
const OTHER_WORKBOOK: &str = "it is a workbook or a document of a kind that is not read: save it as CSV, or as .xlsx with no password";
/// What a spreadsheet shows where a formula has failed.
const FORMULA_ERRORS: [&str; 9] =
    ["#DIV/0!", "#N/A", "#NAME?", "#NULL!", "#NUM!", "#REF!", "#VALUE!", "#SPILL!", "#ERROR!"];
/// What a spreadsheet calls a last row that adds up the others.
const TOTALS: [&str; 5] = ["total", "totals", "grand total", "sum", "summe"];

/// A total may have this many rows under it, such as the date of printing.
const MOST_FOOTER_ROWS: usize = 3;
/// What the small accented letters of an old Mac's CSV become, when they are read as Windows writes them.
const MISREAD_LETTERS: [char; 10] = ['Ž', '‡', 'ˆ', '‰', 'Š', '‹', 'Œ', 'Ÿ', '˜', '›'];

/// The rows of a CSV file or a workbook, whose headings name the field that each column fills.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Table {
    /// For each row that is not blank, its line in the file and its fields.
    pub rows: Vec<(usize, Fields)>,
    /// The headings that name no field.
    pub unused: Vec<String>,
    /// The lines of the rows that a workbook hides. They are left out, as they are when it is printed.
    pub hidden: Vec<usize>,
}

/// One row, as the file has it.
#[derive(Clone, Debug)]
struct Row {
    line: usize,
    /// The cells that are not empty, each with its column, from left to right.
    cells: Vec<(usize, String)>,
    /// How many columns it has, empty or not.
    width: usize,
    /// Why its cells could not be read.
    fault: Option<&'static str>,
    /// Whether a workbook hides it.
    is_hidden: bool,
}

/// Whether a character at the end of a cell is no part of it. Joining two files leaves a byte order mark there.
fn is_padding(character: char) -> bool {
    character.is_whitespace() || ['\0', '\u{1a}', '\u{feff}'].contains(&character)
}

impl Row {
    fn new(line: usize) -> Self {
        Self { line, cells: Vec::new(), width: 0, fault: None, is_hidden: false }
    }

    /// Adds a cell to the right of the others.
    fn put(&mut self, column: usize, text: &str) {
        let text = text.trim_matches(is_padding);
        self.cells.extend((!text.is_empty()).then(|| (column, text.into())));
        self.width = column + 1;
    }

    fn get(&self, column: usize) -> Option<&str> {
        let index = self.cells.binary_search_by_key(&column, |cell| cell.0).ok()?;
        Some(&self.cells[index].1)
    }

    fn texts(&self) -> impl Iterator<Item = &str> + Clone {
        self.cells.iter().map(|cell| cell.1.as_str())
    }

    /// How many columns it has, up to its last cell that is not empty.
    fn filled_width(&self) -> usize {
        self.cells.last().map_or(0, |cell| cell.0 + 1)
    }

    /// Whether it holds nothing; or only a code fence, as a table that was copied from a chat has.
    fn is_blank(&self) -> bool {
        self.fault.is_none() && self.texts().all(|text| text.starts_with("```"))
    }
}

impl Table {
    /// The most bytes in a file.
    pub const MOST_BYTES: usize = 16 << 20;

    /// Reads cells that are parted by commas, semicolons or tabs, and fails on the first row that has a fault.
    ///
    /// Each row starts from `fields`, with the serial counted on, and an empty cell changes nothing. But if the
    /// sheet gives a person's name, that is only a sample, which each row must replace. A cell that is a path
    /// starts from `folder`.
    pub fn parse(text: &str, fields: &Fields, folder: &Path) -> Result<Self, SheetError> {
        let (table, faults) = Self::read(text.as_bytes(), fields, folder)?;
        faults.into_iter().next().map_or(Ok(table), Err)
    }

    /// Reads a file as [`parse`](Self::parse) reads text, in any encoding. With the feature `workbooks`, it may be an
    /// `.xlsx`. Gives the rows that are sound, and the fault of each other row.
    pub fn read(
        bytes: &[u8],
        fields: &Fields,
        folder: &Path,
    ) -> Result<(Self, Vec<SheetError>), SheetError> {
        if bytes.len() > Self::MOST_BYTES {
            return Err(SheetError::new("the table is over the limit of 16 MB"));
        }
        let rows = match bytes {
            #[cfg(feature = "workbooks")]
            _ if bytes.starts_with(ZIP_SIGNATURE) => workbook::rows(bytes, |rows| {
                Headings::find(rows, fields).is_some_and(|headings| !headings.columns.is_empty())
            })?,
            _ if bytes.starts_with(ZIP_SIGNATURE) || bytes.starts_with(COMPOUND_FILE_SIGNATURE) => {
                return Err(SheetError::new(OTHER_WORKBOOK));
            }
            _ => text_rows(&decode_text(bytes), fields)?,
        };
        Self::of_rows(&rows, fields, folder)
    }

    /// Leaves only one of its rows, counted from 1.
    pub fn keep_only(&mut self, row: usize) -> Result<(), SheetError> {
        let kept = row.checked_sub(1).and_then(|index| self.rows.get(index)).cloned();
        let missing = || {
            SheetError::new(format!("the table has no row {row}: its last is {}", self.rows.len()))
        };
        self.rows = vec![kept.ok_or_else(missing)?];
        Ok(())
    }

    fn of_rows(
        rows: &[Row],
        fields: &Fields,
        folder: &Path,
    ) -> Result<(Self, Vec<SheetError>), SheetError> {
        let mut headings =
            Headings::find(rows, fields).ok_or_else(|| SheetError::new("the table is empty"))?;
        if let Some(fault) = rows[0].fault.filter(|_| headings.columns.is_empty()) {
            return Err(SheetError::at(rows[0].line, fault));
        }
        headings.check(fields)?;
        headings.check_above(rows)?;
        let titles = &rows[..headings.index];
        let mut table = Self {
            rows: Vec::new(),
            unused: headings.unused().map(Into::into).collect(),
            hidden: Vec::new(),
        };
        let mut faults = Vec::new();
        for (index, row) in rows.iter().enumerate().skip(headings.index + 1) {
            if headings.are_repeated_in(row) {
                headings = Headings::new(row, index, fields);
                continue;
            }
            if row.fault.is_none() && titles.iter().any(|title| title.cells == row.cells) {
                continue;
            }
            if row.is_hidden {
                table.hidden.push(row.line);
                continue;
            }
            let copy = table.rows.len() + faults.len();
            if copy == Edition::MOST_COPIES || rows.len() == MOST_ROWS_READ {
                let cause = format!("the table is over the limit of {} rows", Edition::MOST_COPIES);
                return Err(SheetError::new(cause));
            }
            let is_near_end = copy > 0 && index + 1 + MOST_FOOTER_ROWS >= rows.len();
            match check_row(row, &headings, is_near_end)
                .and_then(|()| fill(row, &headings, fields, copy, folder))
            {
                Ok(own) => table.rows.push((row.line, own)),
                Err(fault) => faults.push(SheetError { line: Some(row.line), ..fault }),
            }
        }
        if table.rows.is_empty() && faults.is_empty() {
            return Err(SheetError::new("the table has headings, and no row under them"));
        }
        Ok((table, faults))
    }
}

/// The rows of a text, with the delimiter that finds the most fields. For one column, it picks one that splits no cell.
fn text_rows(text: &str, fields: &Fields) -> Result<Vec<Row>, SheetError> {
    if text.lines().next().is_some_and(|line| line.trim_end_matches('\0').contains('\0')) {
        return Err(SheetError::new("it is not a table in plain text: save it as \"CSV UTF-8\""));
    }
    let text = text.replace("\r\n", "\n").replace('\r', "\n");
    let merit = |rows: &Vec<Row>| {
        let Headings { row: headings, index, columns } = Headings::find(rows, fields)?;
        let all_fit = rows[index..].iter().all(|row| row.filled_width() <= headings.width);
        Some((columns.len(), headings.cells.len(), all_fit))
    };
    let readings = DELIMITERS.iter().rev().map(|&delimiter| csv::rows(&text, delimiter));
    Ok(readings.max_by_key(merit).unwrap_or_default())
}

/// Refuses a row whose cells may not be under their own headings, or that is a total of the other rows.
fn check_row(row: &Row, headings: &Headings<'_>, is_near_end: bool) -> Result<(), SheetError> {
    if let Some(fault) = row.fault {
        return Err(SheetError::new(fault));
    }
    if row.filled_width() > headings.row.width {
        return Err(SheetError::new(format!(
            "the row has {} cells, under {} headings: put a cell with a comma in quotes",
            row.filled_width(),
            headings.row.width
        )));
    }
    let label = row.texts().next().unwrap_or_default().trim_end_matches(':');
    if is_near_end && TOTALS.iter().any(|total| label.eq_ignore_ascii_case(total)) {
        return Err(SheetError::new("this row looks like the total of the others: remove it"));
    }
    Ok(())
}

/// The fields of a row, which is so many copies after the first.
fn fill(
    row: &Row,
    headings: &Headings<'_>,
    fields: &Fields,
    copy: usize,
    folder: &Path,
) -> Result<Fields, SheetError> {
    let columns = headings.columns.iter();
    let cells = columns.filter_map(|(column, field)| Some((field.as_str(), row.get(*column)?)));
    if let Some((field, cell)) = cells.clone().find(|(_, cell)| FORMULA_ERRORS.contains(cell)) {
        return Err(SheetError::new(format!(
            "{field} is {cell}: its formula has failed, or has not been worked out"
        )));
    }
    if let Some((field, cell)) = cells.clone().find(|(_, cell)| is_garbled(cell)) {
        return Err(SheetError::new(format!(
            "{field} is {cell:?}, whose accents are garbled: save the table again as \"CSV UTF-8\""
        )));
    }
    fields.for_row(copy, cells, folder)
}

/// Whether some text has what no language writes, and what reading it in the wrong encoding leaves.
fn is_garbled(text: &str) -> bool {
    let is_misread = |(before, character): (char, char)| {
        let is_split_letter = before == 'Ã' && ('\u{a1}'..='\u{bf}').contains(&character);
        is_split_letter || before.is_lowercase() && MISREAD_LETTERS.contains(&character)
    };
    let is_junk =
        |character| matches!(character, '\u{80}'..='\u{9f}' | char::REPLACEMENT_CHARACTER);
    text.contains(is_junk) || text.chars().zip(text.chars().skip(1)).any(is_misread)
}

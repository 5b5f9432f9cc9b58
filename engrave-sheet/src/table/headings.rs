//! Finding a table's row of headings, and checking it against a sheet's fields.

use super::Row;
use crate::error::{closest_match, hint};
use crate::syntax::plain_name;
use crate::{Fields, SheetError};

/// The headings must be within this many rows of the top. Rows above them are a title, or details of the export.
const MOST_ROWS_SEARCHED: usize = 30;

/// The row that names the columns.
#[derive(Clone, Debug)]
pub(super) struct Headings<'a> {
    pub(super) row: &'a Row,
    /// Its place among the rows.
    pub(super) index: usize,
    /// The column of each heading that names a field, and that field.
    pub(super) columns: Vec<(usize, String)>,
}

impl<'a> Headings<'a> {
    /// Finds the row that names the most fields. If no row names any, it finds the fullest. The first row wins a tie.
    pub(super) fn find(rows: &'a [Row], fields: &Fields) -> Option<Self> {
        let first_rows = rows.iter().enumerate().take(MOST_ROWS_SEARCHED);
        first_rows.rev().map(|(index, row)| Self::new(row, index, fields)).max_by_key(|headings| {
            let named = headings.columns.len();
            (named, if named == 0 { headings.row.cells.len() } else { 0 })
        })
    }

    pub(super) fn new(row: &'a Row, index: usize, fields: &Fields) -> Self {
        let names = row.cells.iter().map(|(column, heading)| (*column, plain_name(heading)));
        let field = |(column, name): (usize, String)| {
            // A position may be a person's job, a cut a gem's, a pitch a stall's and a language a pupil's subject, so these options
            // must be headed in full.
            let is_ambiguous = ["position", "cut", "pitch", "language"].contains(&name.as_str());
            let field = fields.resolve(&name).filter(|&field| field == name || !is_ambiguous)?;
            Some((column, field.to_owned()))
        };
        Self { row, index, columns: names.filter_map(field).collect() }
    }

    /// The headings that name no field, as they were typed.
    pub(super) fn unused(&self) -> impl Iterator<Item = &'a str> + Clone {
        let is_used =
            |column: &usize| self.columns.binary_search_by_key(column, |own| own.0).is_ok();
        self.row.cells.iter().filter(move |cell| !is_used(&cell.0)).map(|cell| cell.1.as_str())
    }

    /// Whether a row has these headings again, in any order, as where two tables have been joined.
    pub(super) fn are_repeated_in(&self, row: &Row) -> bool {
        let sorted = |row: &Row| {
            let mut names: Vec<_> = row.texts().map(plain_name).collect();
            names.sort();
            names
        };
        row.cells.len() == self.row.cells.len() && sorted(row) == sorted(self.row)
    }

    /// Refuses headings that fill a field twice, leave out one that must be filled, or fill none.
    pub(super) fn check(&self, fields: &Fields) -> Result<(), SheetError> {
        let refuse = |cause: String| SheetError::at(self.row.line, cause);
        let count = |field: &str| self.columns.iter().filter(|column| column.1 == field).count();
        if let Some(field) = fields.names().find(|field| count(field) > 1) {
            return Err(refuse(format!("two columns are headed {field}")));
        }
        if let Some(column) = fields.wanted_columns().find(|column| count(column) == 0) {
            let hint = hint(column, self.row.texts());
            return Err(refuse(format!("there is no column {{{column}}}: {hint}")));
        }
        let is_unfilled = |field: &&str| count(field) == 0 && !fields.has_pattern(field);
        let unfilled: Vec<_> = fields.names().filter(is_unfilled).collect();
        for heading in self.unused() {
            if let Some(field) = misspelt_field(heading, &unfilled) {
                let cause = format!("the sheet has no field {heading:?}: did you mean {field:?}?");
                return Err(refuse(cause));
            }
        }
        if let Some((field, sample)) = fields.samples().find(|sample| unfilled.contains(&sample.0))
        {
            let cause = format!(
                "no column is headed {field:?}, so every sheet would be for {sample:?}: give a column that heading"
            );
            return Err(SheetError { setting: Some(self.setting_for(field)), ..refuse(cause) });
        }
        if self.columns.is_empty() {
            let hint = hint("", fields.names());
            return Err(refuse(format!(
                "the first row must name the fields that the columns fill: {hint}"
            )));
        }
        Ok(())
    }

    /// A setting that would fill a field from the columns whose headings mention it, such as `First name`.
    fn setting_for(&self, field: &str) -> String {
        let alike = self.unused().filter(|heading| plain_name(heading).contains(field));
        let pattern: Vec<_> = alike.take(3).map(|heading| format!("{{{heading}}}")).collect();
        format!("{field}={}", if pattern.is_empty() { "…".into() } else { pattern.join(" ") })
    }

    /// Refuses a full row above the headings, which would be lost. Sorting a table with its headings leaves such rows.
    pub(super) fn check_above(&self, rows: &[Row]) -> Result<(), SheetError> {
        let Some(row) = self.index.checked_sub(1).map(|index| &rows[index]) else { return Ok(()) };
        let is_title = row.cells.len() < self.row.cells.len()
            || self.index == 1 && row.cells.len() == 1
            || row.line + 1 < self.row.line
            || row.texts().next().is_some_and(|first| first.starts_with('#'));
        if is_title {
            return Ok(());
        }
        let cause = format!(
            "this row stands above the headings, which are on line {}: move it under them, or remove it",
            self.row.line
        );
        Err(SheetError::at(row.line, cause))
    }
}

/// The field that a heading is one typo away from. A heading `date` is another word, and no typo for a field `name`.
fn misspelt_field<'a>(heading: &str, fields: &[&'a str]) -> Option<&'a str> {
    let name = plain_name(heading);
    let is_slip = |field: &&str| {
        name.chars().next() == field.chars().next()
            && name.len().abs_diff(field.len()) <= 4
            && strsim::damerau_levenshtein(&name, field) == 1
    };
    closest_match(&name, fields.iter().copied().filter(is_slip))
}

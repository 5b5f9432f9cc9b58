//! The fields of each copy, from the flags and from a table.

use std::path::Path;

use anyhow::{Result, anyhow};
use engrave_sheet::{Fields, Sheet, Table};

use super::faults::{BadRows, advised};
use super::{Arguments, folder_of};
use crate::notes::note;
use crate::{Usage, read};

/// Where the copies come from, if that is a table.
pub(super) struct Rows {
    /// The line of each copy.
    pub(super) lines: Vec<usize>,
    /// The rows that have been found to have a fault.
    pub(super) bad: BadRows,
}

/// The fields of each copy. A table's rows that have a fault are left out of them.
pub(super) fn read(arguments: &Arguments, sheet: &Sheet) -> Result<(Vec<Fields>, Option<Rows>)> {
    let Arguments { photo, analysis, logo, language, set, data, copies, picture, .. } = arguments;
    let mut fields = sheet.fields();
    for (name, value) in
        [("photo", photo), ("analysis", analysis), ("logo", logo), ("language", language)]
    {
        let Some(value) = value else { continue };
        fields.set(name, value).map_err(|error| Usage(format!("--{name}: {error}")))?;
    }
    for (name, value) in &arguments.photo_flags.0 {
        let no_photo = |_| Usage(format!("--{name}: the sheet has no portrait of {{photo}}"));
        fields.set(&format!("photo-{name}"), value).map_err(no_photo)?;
    }
    for setting in set {
        let (name, value) = setting
            .split_once('=')
            .ok_or_else(|| Usage(format!("--set {setting}: it must be NAME=VALUE")))?;
        let set = if data.is_some() { Fields::set_pattern } else { Fields::set };
        set(&mut fields, name, value).map_err(|error| Usage(format!("--set: {error}")))?;
    }
    let Some(data) = data else {
        let copies = fields.copies(copies.unwrap_or(1) as usize);
        return Ok((copies.map_err(|error| Usage(format!("--copies: {error}")))?, None));
    };
    if super::files::has_fields(&picture.output) {
        let wanted = fields.want_columns(&picture.output.to_string_lossy());
        wanted.map_err(|error| Usage(format!("--output {error}")))?;
    }
    let (copies, rows) = read_table(data, &fields, arguments.only_row)?;
    Ok((copies, Some(rows)))
}

fn read_table(path: &Path, fields: &Fields, only_row: Option<u32>) -> Result<(Vec<Fields>, Rows)> {
    let (mut table, faults) = read::file(path, |file| {
        let bytes = read::at_most(file, Table::MOST_BYTES as u64)?;
        Table::read(&bytes, fields, folder_of(path)).map_err(|error| anyhow!(advised(&error)))
    })?;
    // A row that has a fault is left out of the count, so the table must be sound first.
    if let Some(row) = only_row.filter(|_| faults.is_empty()) {
        table.keep_only(row as usize).map_err(|error| Usage(format!("--only-row: {error}")))?;
    }
    if !table.unused.is_empty() {
        note(&format!(
            "{}: the sheet has no field for the column {}",
            path.display(),
            table.unused.join(", or for ")
        ));
    }
    if let Some(first) = table.hidden.first() {
        let count = table.hidden.len();
        note(&format!(
            "{}: hidden rows are left out: {count} of them, from row {first} on",
            path.display()
        ));
    }
    let mut bad = BadRows::new(path);
    for mut fault in faults {
        let line = fault.line.take().unwrap_or_default();
        bad.add(line, &anyhow!(advised(&fault)));
    }
    let (lines, copies) = table.rows.into_iter().unzip();
    Ok((copies, Rows { lines, bad }))
}

//! The table that fills a template, one copy to a row.

use std::path::Path;

use engrave_sheet::{Fields, SheetError, Table};

use crate::open_photo::{Files, file};
use crate::{Asset, JobError};

/// The most rows that one message names the faults of.
const MOST_FAULTS: usize = 3;

/// What there is to tell of a template's table.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct TableSummary {
    /// For each row, the value of the first field that the table fills.
    pub rows: Vec<String>,
    /// The fields that the table fills.
    pub filled: Vec<String>,
    /// The headings that name no field.
    pub unused: Vec<String>,
    /// How many rows a workbook hides. They are left out.
    pub hidden: usize,
}

/// A job's table, with no faulty row.
pub(crate) struct JobTable<'a> {
    asset: &'a Asset,
    table: Table,
    pub(crate) summary: TableSummary,
}

impl<'a> JobTable<'a> {
    /// Reads a table, each of whose rows starts from `fields`.
    pub(crate) fn read(asset: &'a Asset, files: &Files, fields: &Fields) -> Result<Self, JobError> {
        let (table, faults) = Table::read(file(files, &asset.file)?, fields, Path::new(""))
            .map_err(|fault| JobError::unreadable(&asset.name, advised(&fault)))?;
        if !faults.is_empty() {
            let mut causes: Vec<_> = faults.iter().take(MOST_FAULTS).map(advised).collect();
            let others = faults.len() - causes.len();
            causes.extend((others > 0).then(|| format!("and {others} more")));
            return Err(JobError::unreadable(&asset.name, causes.join("; ")));
        }
        Ok(Self { asset, summary: summarise(&table, fields), table })
    }

    /// Leaves only one row, counted from 1.
    pub(crate) fn keep_only(&mut self, row: usize) -> Result<(), JobError> {
        self.table.keep_only(row).map_err(|cause| JobError::unreadable(&self.asset.name, cause))
    }

    /// The fields of each row.
    pub(crate) fn copies(&self) -> impl Iterator<Item = &Fields> {
        self.table.rows.iter().map(|(_, fields)| fields)
    }

    /// A fault of an edition, with the line of the row that has it.
    pub(crate) fn blame(&self, fault: SheetError) -> JobError {
        match fault.copy.and_then(|copy| self.table.rows.get(copy)) {
            Some((line, _)) => {
                JobError::unreadable(&self.asset.name, format!("line {line}: {}", fault.cause))
            }
            None => fault.into(),
        }
    }
}

/// A table's fault, with the field that would mend it.
fn advised(fault: &SheetError) -> String {
    match fault.setting.as_ref().and_then(|setting| setting.split_once('=')) {
        Some((name, value)) => format!("{fault}, or type {value} as the {name}"),
        None => fault.to_string(),
    }
}

fn summarise(table: &Table, fields: &Fields) -> TableSummary {
    let is_filled = |name: &&str| {
        let mut rows = table.rows.iter().enumerate();
        // The serial counts on by itself.
        rows.any(|(copy, (_, own))| {
            own.get(name) != fields.get(name) && own.get(name) != fields.later(copy).get(name)
        })
    };
    let mut filled: Vec<_> = fields.names().filter(is_filled).map(String::from).collect();
    filled.sort_by_key(|name| name != "name");
    let label =
        |own: &Fields| filled.first().and_then(|name| own.get(name)).unwrap_or_default().into();
    TableSummary {
        rows: table.rows.iter().map(|(_, own)| label(own)).collect(),
        filled,
        unused: table.unused.clone(),
        hidden: table.hidden.len(),
    }
}

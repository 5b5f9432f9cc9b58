//! What is wrong with a sheet, and with each row of its table, in the command's words.

use std::collections::BTreeSet;
use std::path::Path;

use anyhow::anyhow;
use engrave_sheet::SheetError;

use crate::{Usage, progress};

/// A library's error, with the flag that would mend it.
pub(super) fn advised(error: &SheetError) -> String {
    let advice = match (&error.setting, error.cause.as_str()) {
        (Some(setting), _) => format!(", or give --set '{setting}'"),
        (_, cause) if cause.ends_with("{photo} has no value") => ": give one with --photo".into(),
        (_, cause) if cause.ends_with("has no value") => {
            ": give one with --set, with --data or under [fields]".into()
        }
        (_, cause) if cause.ends_with("a font file that has it") => " with --font".into(),
        (_, cause) if cause.ends_with("of them reach") => ": --per-page sets fewer".into(),
        _ => String::new(),
    };
    format!("{error}{advice}")
}

/// The rows of a table that cannot be made.
pub(super) struct BadRows {
    /// The table's name.
    table: String,
    /// Each fault that has not been printed yet, with its row's line.
    waiting: Vec<(String, usize)>,
    /// The line of each row that has had a fault.
    lines: BTreeSet<usize>,
    /// Whether other flags would mend them all.
    are_usage: bool,
}

impl BadRows {
    pub(super) fn new(table: &Path) -> Self {
        Self {
            table: table.display().to_string(),
            waiting: Vec::new(),
            lines: BTreeSet::new(),
            are_usage: true,
        }
    }

    pub(super) fn add(&mut self, line: usize, fault: &anyhow::Error) {
        // A row with a front and a back may fail on both.
        if !self.lines.insert(line) {
            return;
        }
        self.waiting.push((format!("{fault:#}"), line));
        self.are_usage &= fault.is::<Usage>();
    }

    pub(super) fn is_empty(&self) -> bool {
        self.lines.is_empty()
    }

    /// Prints the faults that have been added since this was last called. Rows that have the same one share a line.
    pub(super) fn print(&mut self) {
        self.waiting.sort();
        let mut groups: Vec<_> = self.waiting.chunk_by(|a, b| a.0 == b.0).collect();
        groups.sort_by_key(|group| group[0].1);
        for group in groups {
            let lines: Vec<_> = group.iter().map(|fault| fault.1).collect();
            progress::say(&format!("error: {}: {}: {}", self.table, listed(&lines), group[0].0));
        }
        self.waiting.clear();
    }

    /// Prints the rest, and gives the error that ends the command.
    pub(super) fn finish(mut self) -> anyhow::Error {
        self.print();
        let count = self.lines.len();
        let rows = if count == 1 { "1 row".into() } else { format!("{count} rows") };
        let summary = format!("{}: {rows} cannot be made, so nothing was written", self.table);
        if self.are_usage { Usage(summary).into() } else { anyhow!(summary) }
    }
}

/// Some line numbers in rising order, as `line 2` or `lines 2, 5-9`.
fn listed(lines: &[usize]) -> String {
    let range = |run: &[usize]| match run {
        [first, .., last] => format!("{first}-{last}"),
        _ => run[0].to_string(),
    };
    let ranges: Vec<_> = lines.chunk_by(|a, b| a + 1 == *b).map(range).collect();
    format!("{} {}", if lines.len() == 1 { "line" } else { "lines" }, ranges.join(", "))
}

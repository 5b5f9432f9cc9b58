//! Rows of cells from an `.xlsx` workbook, each as the spreadsheet shows it.
//!
//! `calamine` reads workbooks too, but it does not say which worksheet was on show, so another class's list could be
//! taken. It also switches `flate2` to another compressor, and the command's files would then differ from the studio's.

use std::collections::HashMap;
use std::io::{Cursor, Read};

use quick_xml::escape::unescape;
use quick_xml::events::{BytesStart, Event};
use ssfmt::{DateSystem, FormatOptions, NumberFormat};
use zip::ZipArchive;

use super::{MOST_ROWS_READ, OTHER_WORKBOOK, Row, Table};
use crate::SheetError;

/// The most bytes that the parts which are read may inflate to. Markup makes a cell about four times as long as in CSV.
const MOST_INFLATED_BYTES: u64 = 4 * Table::MOST_BYTES as u64;
/// Excel's own limits: the columns of a worksheet, and the characters of a number format.
const MOST_COLUMNS: usize = 16_384;
const LONGEST_FORMAT: usize = 255;
const WORKBOOK_PART: &str = "xl/workbook.xml";

/// The rows of the worksheet that was on show when the workbook was saved. If `suits` refuses those rows, it
/// gives the rows of the first visible worksheet that is accepted.
pub(super) fn rows(bytes: &[u8], suits: impl Fn(&[Row]) -> bool) -> Result<Vec<Row>, SheetError> {
    let mut package = Package {
        zip: ZipArchive::new(Cursor::new(bytes)).map_err(damaged)?,
        room: MOST_INFLATED_BYTES,
    };
    if package.zip.index_for_name(WORKBOOK_PART).is_none() {
        return Err(SheetError::new(OTHER_WORKBOOK));
    }
    let workbook = Workbook::read(&mut package)?;
    let mut on_show = None;
    let mut text_room = Table::MOST_BYTES;
    for part in &workbook.worksheets {
        let rows = workbook.rows(&package.part(part)?, &mut text_room)?;
        if suits(&rows) {
            return Ok(rows);
        }
        on_show.get_or_insert(rows);
    }
    Ok(on_show.unwrap_or_default())
}

fn damaged<E>(_: E) -> SheetError {
    SheetError::new("the workbook is damaged or cut short")
}

fn too_large() -> SheetError {
    SheetError::new(
        "the workbook is over the limit of 64 MB once it is unpacked, or of 16 MB of text",
    )
}

/// The zip that holds a workbook's parts.
struct Package<'a> {
    zip: ZipArchive<Cursor<&'a [u8]>>,
    /// How many more bytes may be inflated.
    room: u64,
}

impl Package<'_> {
    fn part(&mut self, name: &str) -> Result<String, SheetError> {
        let file = self.zip.by_name(name).map_err(damaged)?;
        let size = file.size();
        self.room = self.room.checked_sub(size).ok_or_else(too_large)?;
        // A zip may understate a size. Reading on to the end is also what checks the sum.
        let text = std::io::read_to_string(file.take(size + 1)).map_err(damaged)?;
        if text.len() as u64 == size { Ok(text) } else { Err(damaged(())) }
    }
}

/// What the worksheets share.
struct Workbook {
    /// The name in the zip of each visible worksheet, starting with the one on show.
    worksheets: Vec<String>,
    strings: Vec<String>,
    /// The number of the format of each style of cell.
    styles: Vec<u32>,
    /// Each format but General, by its number.
    formats: HashMap<u32, NumberFormat>,
    options: FormatOptions,
}

/// A cell that is being read.
#[derive(Default)]
struct Cell {
    column: usize,
    kind: String,
    style: usize,
    has_formula: bool,
    value: String,
}

impl Workbook {
    fn read(package: &mut Package<'_>) -> Result<Self, SheetError> {
        let mut workbook = Self {
            worksheets: Vec::new(),
            strings: Vec::new(),
            styles: Vec::new(),
            formats: HashMap::new(),
            options: FormatOptions::default(),
        };
        let mut parts = HashMap::new();
        walk(&package.part("xl/_rels/workbook.xml.rels")?, |node| {
            let Xml::Open("Relationship", tag) = node else { return Ok(()) };
            let target = attribute(tag, "Target");
            let part = target.strip_prefix('/').map_or_else(|| format!("xl/{target}"), Into::into);
            match attribute(tag, "Type").rsplit('/').next() {
                Some("sharedStrings") => workbook.strings = shared_strings(&package.part(&part)?)?,
                Some("styles") => workbook.read_styles(&package.part(&part)?)?,
                Some("worksheet") => drop(parts.insert(attribute(tag, "Id"), part)),
                _ => {}
            }
            Ok(())
        })?;
        let mut active_tab = 0;
        let mut tabs = Vec::new();
        walk(&package.part(WORKBOOK_PART)?, |node| {
            match node {
                Xml::Open("workbookPr", tag) if is_true(tag, "date1904") => {
                    workbook.options.date_system = DateSystem::Date1904;
                }
                Xml::Open("workbookView", tag) => {
                    active_tab = attribute(tag, "activeTab").parse().unwrap_or(0);
                }
                Xml::Open("sheet", tag) => {
                    let is_visible = ["", "visible"].contains(&attribute(tag, "state").as_str());
                    tabs.push(parts.remove(&attribute(tag, "id")).filter(|_| is_visible));
                }
                _ => {}
            }
            Ok(())
        })?;
        let on_show = tabs.get_mut(active_tab).and_then(Option::take);
        workbook.worksheets = on_show.into_iter().chain(tabs.into_iter().flatten()).collect();
        Ok(workbook)
    }

    fn read_styles(&mut self, xml: &str) -> Result<(), SheetError> {
        // Other lists have elements of the same names.
        let mut list = String::new();
        walk(xml, |node| {
            match node {
                Xml::Open(name @ ("numFmts" | "cellXfs"), _) => list = name.into(),
                Xml::Close("numFmts" | "cellXfs") => list.clear(),
                Xml::Open("numFmt", tag) if list == "numFmts" => {
                    let id = attribute(tag, "numFmtId").parse().map_err(damaged)?;
                    self.add_format(id, &attribute(tag, "formatCode"));
                }
                Xml::Open("xf", tag) if list == "cellXfs" => {
                    let id = attribute(tag, "numFmtId").parse().unwrap_or(0);
                    if let Some(code) =
                        built_in_format(id).filter(|_| !self.formats.contains_key(&id))
                    {
                        self.add_format(id, code);
                    }
                    self.styles.push(id);
                }
                _ => {}
            }
            Ok(())
        })
    }

    /// A number whose format is General, or cannot be read, is left with all its digits.
    fn add_format(&mut self, id: u32, code: &str) {
        let is_general = code.eq_ignore_ascii_case("general") || code == "@";
        // The formatter counts the places of a fraction or of a second in 32 bits.
        let is_too_fine = code.matches(['?', '#']).count() > 9 && code.contains('/')
            || code.contains(".0000000000");
        if !is_general && !is_too_fine && code.len() <= LONGEST_FORMAT {
            self.formats.extend(NumberFormat::parse(code).ok().map(|format| (id, format)));
        }
    }

    /// The rows of a worksheet that are not blank. Their text is taken from `text_room`, in bytes.
    fn rows(&self, xml: &str, text_room: &mut usize) -> Result<Vec<Row>, SheetError> {
        let mut rows = Vec::new();
        let mut row = Row::new(0);
        let mut cell = Cell::default();
        walk(xml, |node| {
            match node {
                Xml::Open("row", tag) => {
                    row =
                        Row::new(attribute(tag, "r").parse().unwrap_or(row.line.saturating_add(1)));
                    row.is_hidden = is_true(tag, "hidden");
                }
                Xml::Open("c", tag) => {
                    let column = column_of(&attribute(tag, "r")).unwrap_or(row.width);
                    if !(row.width..MOST_COLUMNS).contains(&column) {
                        return Err(damaged(()));
                    }
                    let style = attribute(tag, "s").parse().unwrap_or(0);
                    cell = Cell { column, kind: attribute(tag, "t"), style, ..Cell::default() };
                }
                Xml::Open("mergeCell", tag) => {
                    fill_down(&mut rows, &attribute(tag, "ref"), text_room)?;
                }
                Xml::Open("f", _) => cell.has_formula = true,
                Xml::Text("v" | "t", text) => cell.value += text,
                Xml::Close("c") => {
                    let text = self.shown(&cell)?;
                    *text_room = text_room.checked_sub(text.len()).ok_or_else(too_large)?;
                    row.put(cell.column, &text);
                }
                Xml::Close("row") if !row.is_blank() && rows.len() < MOST_ROWS_READ => {
                    let next = Row::new(row.line);
                    // A cell cannot stray into another's column here, so one with no heading is no fault.
                    rows.push(Row { width: MOST_COLUMNS, ..std::mem::replace(&mut row, next) });
                }
                _ => {}
            }
            Ok(())
        })?;
        Ok(rows)
    }

    fn shown(&self, cell: &Cell) -> Result<String, SheetError> {
        Ok(match (cell.kind.as_str(), cell.value.as_str()) {
            ("str" | "inlineStr", text) => unescape_characters(text),
            // A program that writes workbooks may leave its formulas for a spreadsheet to work out.
            (_, "") if cell.has_formula => "#N/A".into(),
            ("s", index) if !index.is_empty() => {
                let index: usize = index.trim().parse().map_err(damaged)?;
                self.strings.get(index).ok_or_else(|| damaged(()))?.clone()
            }
            ("b", "1") => "TRUE".into(),
            ("b", "0") => "FALSE".into(),
            ("" | "n", number) if !number.is_empty() => {
                let number: f64 = number.trim().parse().map_err(damaged)?;
                // A spreadsheet keeps 15 digits, so that 0.1 + 0.2 is 0.3.
                let number: f64 = format!("{number:.14e}").parse().map_err(damaged)?;
                let format = self.styles.get(cell.style).and_then(|id| self.formats.get(id));
                let formatted = format.map(|format| format.format(number, &self.options));
                formatted.unwrap_or_else(|| number.to_string())
            }
            (_, text) => text.into(),
        })
    }
}

/// Gives each row that a merged cell spans that cell's text, which the file holds only in the first. `range` is such as
/// `B2:B5`. The copies are taken from `text_room`.
fn fill_down(rows: &mut [Row], range: &str, text_room: &mut usize) -> Result<(), SheetError> {
    let line_of =
        |reference: &str| reference.trim_start_matches(char::is_alphabetic).parse::<usize>().ok();
    let (from, to) = range.split_once(':').unwrap_or((range, range));
    let (Some(column), Some(first), Some(last)) = (column_of(from), line_of(from), line_of(to))
    else {
        return Err(damaged(()));
    };
    let start = rows.partition_point(|row| row.line < first);
    let Some((top, below)) = rows[start..].split_first_mut() else { return Ok(()) };
    let Some(text) = top.get(column).filter(|_| top.line == first) else { return Ok(()) };
    for row in below.iter_mut().take_while(|row| row.line <= last) {
        *text_room = text_room.checked_sub(text.len()).ok_or_else(too_large)?;
        if let Err(place) = row.cells.binary_search_by_key(&column, |cell| cell.0) {
            row.cells.insert(place, (column, text.into()));
        }
    }
    Ok(())
}

/// The code of a format that a workbook gives only by its number. A spreadsheet shows some dates in the order of its
/// user's country, which the file does not hold, so those are given year first.
fn built_in_format(id: u32) -> Option<&'static str> {
    match id {
        14 | 27..=31 | 34..=36 | 50..=58 => Some("yyyy-mm-dd"),
        22 => Some("yyyy-mm-dd hh:mm"),
        _ => ssfmt::format_code_from_id(id),
    }
}

fn shared_strings(xml: &str) -> Result<Vec<String>, SheetError> {
    let mut strings = Vec::new();
    let mut string = String::new();
    walk(xml, |node| {
        match node {
            Xml::Text("t", text) => string += text,
            Xml::Close("si") => strings.push(unescape_characters(&std::mem::take(&mut string))),
            _ => {}
        }
        Ok(())
    })?;
    Ok(strings)
}

/// Text in which each escape such as `_x000D_` has become its character.
fn unescape_characters(mut rest: &str) -> String {
    let mut text = String::new();
    while let Some((before, after)) = rest.split_once("_x") {
        let code =
            after.get(..5).and_then(|code| u32::from_str_radix(code.strip_suffix('_')?, 16).ok());
        text += before;
        if let Some(character) = code.and_then(char::from_u32) {
            text.push(character);
            rest = &after[5..];
        } else {
            text += "_x";
            rest = after;
        }
    }
    text + rest
}

/// The column of a reference such as `AB12`, from 0.
fn column_of(reference: &str) -> Option<usize> {
    let letters = reference.bytes().take_while(u8::is_ascii_uppercase).take(4);
    letters
        .fold(0, |column: usize, letter| 26 * column + usize::from(letter - b'A') + 1)
        .checked_sub(1)
}

/// A step through some XML. Each has the name of its element, with no prefix.
enum Xml<'a> {
    Open(&'a str, &'a BytesStart<'a>),
    /// Some of the text in an element.
    Text(&'a str, &'a str),
    Close(&'a str),
}

/// Visits each node in turn, except the guides to pronunciation that Japanese text carries.
fn walk(
    xml: &str,
    mut visit: impl FnMut(Xml<'_>) -> Result<(), SheetError>,
) -> Result<(), SheetError> {
    let mut reader = quick_xml::Reader::from_str(xml);
    reader.config_mut().expand_empty_elements = true;
    let mut element = String::new();
    loop {
        match reader.read_event().map_err(damaged)? {
            Event::Start(tag) if tag.local_name().as_ref() == "rPh" => {
                reader.read_to_end(tag.name()).map_err(damaged)?;
            }
            Event::Start(tag) => {
                tag.local_name().as_ref().clone_into(&mut element);
                visit(Xml::Open(&element, &tag))?;
            }
            Event::End(tag) => {
                element.clear();
                visit(Xml::Close(tag.local_name().as_ref()))?;
            }
            Event::Text(text) => visit(Xml::Text(&element, &text.xml10_content()))?,
            Event::CData(text) => visit(Xml::Text(&element, &text.xml10_content()))?,
            Event::GeneralRef(name) => {
                visit(Xml::Text(&element, &unescape(&format!("&{};", &*name)).map_err(damaged)?))?;
            }
            Event::Eof => return Ok(()),
            _ => {}
        }
    }
}

/// Whether a tag has a boolean attribute, and it is true.
fn is_true(tag: &BytesStart<'_>, name: &str) -> bool {
    matches!(attribute(tag, name).as_str(), "1" | "true")
}

/// The value of an attribute, whatever its prefix. It is empty if the tag has none.
fn attribute(tag: &BytesStart<'_>, name: &str) -> String {
    let mut attributes = tag.attributes();
    let found = attributes
        .with_checks(false)
        .map_while(Result::ok)
        .find(|own| own.key.local_name().as_ref() == name);
    found.and_then(|found| Some(unescape(&found.value).ok()?.into_owned())).unwrap_or_default()
}

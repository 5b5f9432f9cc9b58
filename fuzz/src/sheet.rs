//! A sheet file, and a table that fills it.

use std::io::{self, Read};
use std::path::Path;

use engrave_io::{Equipment, FORMATS, OutputOptions};
use engrave_sheet::{Edition, Resources, Sheet, Table};

/// Every file is the same text.
struct OneFile<'a>(&'a str);

impl Resources for OneFile<'_> {
    fn open(&self, _: &Path) -> io::Result<Box<dyn Read + '_>> {
        Ok(Box::new(self.0.as_bytes()))
    }
}

/// The text is four parts, with a form feed between them: a sheet, a table, the output's options, and an SVG. It is
/// cut or refused, and an error's line is one that the sheet has.
pub fn sheet(bytes: &[u8]) {
    let text = String::from_utf8_lossy(bytes);
    let mut parts = text.split('\x0c');
    let [source, table, options, svg] = [(); 4].map(|()| parts.next().unwrap_or_default());
    let cut = || {
        let sheet = Sheet::parse(source)?;
        let files = OneFile(svg);
        let rows = Table::parse(table, &sheet.fields(), Path::new("")).map(|table| table.rows);
        let copies: Vec<_> = rows.map_or(vec![sheet.fields()], |rows| {
            rows.into_iter().take(3).map(|row| row.1).collect()
        });
        let options = options.parse().unwrap_or(OutputOptions::DEFAULT);
        let Ok(target) = sheet.target(&options, &Equipment::default(), FORMATS[0], copies.len())
        else {
            return Ok(());
        };
        let mut edition = Edition::new(&sheet, copies, &files, &target)?;
        // Larger work is only slower.
        if target.size.x * target.size.y < 2e4 && sheet.size().x * sheet.size().y < 2e4 {
            target.write(&edition.drawing(0)?, &mut io::sink()).ok();
        }
        Ok::<_, engrave_sheet::SheetError>(())
    };
    let line = cut().err().and_then(|error| error.line);
    assert!(line.is_none_or(|line| line <= source.split(['\n', '\r']).count()));
}

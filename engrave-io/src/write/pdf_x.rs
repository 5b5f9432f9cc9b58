//! What PDF/X-1a:2001 asks of a document as a whole.

use flate2::Crc;
use pdf_writer::types::{OutputIntentSubtype, TrappingStatus};
use pdf_writer::writers::{Catalog, DocumentInfo};
use pdf_writer::{Date, Name, Pdf, TextStr};

use crate::PrintingCondition;

/// The standard needs dates. They are fixed, so that one job always gives the same bytes.
const YEAR: u16 = 2000;
/// It needs a title too.
pub(super) const USUAL_TITLE: &str = "Engraving";

pub(super) fn write_catalog(catalog: &mut Catalog<'_>, condition: PrintingCondition) {
    let [identifier, description] = condition.registered();
    catalog
        .output_intents()
        .push()
        .subtype(OutputIntentSubtype::PDFX)
        .output_condition_identifier(TextStr(identifier))
        .output_condition(TextStr(description))
        .registry_name(TextStr("http://www.color.org"))
        .info(TextStr(description));
}

pub(super) fn write_info(info: &mut DocumentInfo<'_>) {
    let date = Date::new(YEAR).month(1).day(1).hour(0).minute(0).second(0).utc_offset_hour(0);
    info.creator(TextStr("Engrave")).producer(TextStr("Engrave"));
    info.creation_date(date).modified_date(date).trapped(TrappingStatus::NotTrapped);
    info.pair(Name(b"GTS_PDFXVersion"), TextStr("PDF/X-1:2001"));
    info.pair(Name(b"GTS_PDFXConformance"), TextStr("PDF/X-1a:2001"));
}

/// Gives a whole document its version and its identifier.
pub(super) fn identify(pdf: &mut Pdf) {
    pdf.set_version(1, 3);
    let bytes = pdf.as_bytes();
    let sum = |part: &[u8]| {
        let mut crc = Crc::new();
        crc.update(part);
        crc.sum().to_be_bytes()
    };
    let id: Vec<u8> = bytes.chunks(bytes.len().div_ceil(4)).flat_map(sum).collect();
    pdf.set_file_id((id.clone(), id));
}

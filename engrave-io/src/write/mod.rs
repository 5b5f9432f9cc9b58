//! Writing a drawing. Each format is one file here.

mod bed;
#[cfg(feature = "fonts")]
mod caption;
mod dxf;
mod editable;
mod export;
mod gcode;
mod guides;
mod hpgl;
mod one_bit;
mod parallel;
mod pdf;
mod pdf_content;
mod pdf_form;
mod pdf_inks;
mod pdf_layers;
mod pdf_words;
mod pdf_x;
mod png;
mod proof;
mod svg;
mod svg_copies;
mod weights;

use std::io::Write;

use engrave_drawing::Drawing;

#[cfg(feature = "fonts")]
pub(crate) use self::caption::stock_caption;
pub(crate) use self::export::Export;
pub use self::export::PlotReport;
pub use self::pdf::PdfDocument;
pub use self::pdf_form::{PdfForm, PlacedForm};
pub use self::proof::Proof;
use crate::format::Writer;
use crate::{Target, WriteError};

impl Target {
    /// Writes a drawing, at the drawing's own size and in its own inks. For a pen or a laser's passes, it returns
    /// what they will cost.
    pub fn write(
        &self,
        drawing: &Drawing,
        out: &mut dyn Write,
    ) -> Result<Option<PlotReport>, WriteError> {
        self.write_with_progress(drawing, out, &|_| {})
    }

    /// Writes a drawing as [`write`](Self::write) does, and tells `progress` now and then roughly how much is done, from 0 to 1.
    pub fn write_with_progress(
        &self,
        drawing: &Drawing,
        out: &mut dyn Write,
        progress: &dyn Fn(f32),
    ) -> Result<Option<PlotReport>, WriteError> {
        let export = Export::new(drawing, self, progress)?;
        let write = match self.format.writer {
            Writer::Svg => svg::write,
            Writer::Png => png::write,
            Writer::Pdf => pdf::write,
            Writer::Dxf => dxf::write,
            Writer::Gcode => gcode::write,
            Writer::Hpgl => hpgl::write,
        };
        write(&export, out)?;
        progress(1.0);
        Ok(export.report())
    }
}

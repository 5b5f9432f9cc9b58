//! Writing pictures.

mod file;
mod fill;
mod pdf;
mod pending;
mod png;
mod relay;
mod svg;

use std::path::Path;

use anyhow::Result;
use engrave_core::Unit;
use engrave_ribbon::{AnySink, Error, Plot, Shapes};

pub(crate) use self::file::{atomically, check_is_not_input};
use crate::Usage;
use crate::artwork::Artwork;
use crate::picture::Format;
use crate::sheet::Sheet;

/// Writes a picture in the sheet's format. With a pen, it returns a line that says what the plot
/// will cost.
pub(crate) fn quietly(path: &Path, sheet: &Sheet, artwork: &Artwork<'_>) -> Result<Option<String>> {
    let (inks, finish) = ([sheet.ink.0, sheet.accent.0], sheet.finish);
    let cut = &|sink: AnySink<'_>| relay::relay(artwork, sink);
    let mut page = sheet.page(artwork.grid).with_inks(&inks);
    page.title = artwork.title;
    let shapes = |plot: Option<&Plot>| -> Result<Shapes> {
        let mut shapes = Shapes::new(page);
        match plot {
            Some(plot) => plot.trace(&mut shapes)?,
            None => finish.apply(page, &mut shapes, cut)?,
        }
        Ok(shapes)
    };
    let mut plot = None;
    let written = atomically(path, |file| {
        if sheet.format == Format::Svg {
            return svg::as_text(file, |text| finish.write_svg(text, page, cut))
                .map(|made| plot = made);
        }
        plot = finish.plot(page, cut)?;
        let is_as_cut = finish.tool() == 0.0 && finish.spread == 0.0;
        match (sheet.format, &plot, artwork.print) {
            (Format::Pdf, Some(plot), _) => pdf::strokes(file, page, plot),
            (Format::Pdf, None, _) => pdf::fills(file, page, shapes(None)?),
            (_, _, Some(print)) if is_as_cut => {
                png::png(file, sheet, artwork.title, finish.mirror, print)
            }
            (_, plot, _) => png::png(
                file,
                sheet,
                artwork.title,
                false,
                &fill::filled(sheet, page, &shapes(plot.as_ref())?)?,
            ),
        }
    });
    written.map_err(|error| match error.downcast_ref() {
        Some(cause @ Error::TooManyPasses) => {
            Usage(format!("--pen: {cause}; use a wider one, or a finer --pitch")).into()
        }
        _ => error,
    })?;
    Ok(plot.map(|plot| {
        let stats = plot.stats();
        let [ink, travel] = [stats.ink, stats.travel]
            .map(|pixels| pixels / f64::from(1000.0 * Unit::Millimetre.pixels()));
        format!(
            "{}: {ink:.2} m of ink, {travel:.2} m of travel, {} pen lifts",
            path.display(),
            stats.lifts
        )
    }))
}

/// The same, with that line on standard error.
pub(crate) fn picture(path: &Path, sheet: &Sheet, artwork: &Artwork<'_>) -> Result<()> {
    quietly(path, sheet, artwork)?.into_iter().for_each(|report| eprintln!("{report}"));
    Ok(())
}

//! An ASCII picture with its three tone bands, as HTML, as SVG and in a terminal.

use std::io::{Result, Write};

use engrave_ascii::{Ascii, Grid, Style};
use engrave_core::Colour;
use engrave_plot::Escaped;

const BANDS: [Style; 3] = [Style::Faint, Style::Middle, Style::Strong];
/// Fonts whose characters are all [`ADVANCE`] wide, for viewers that cannot fit text to a length.
const FONTS: &str = "Menlo,'DejaVu Sans Mono','Liberation Mono','Courier New',monospace";
/// A character's width in [`FONTS`], in ems.
const ADVANCE: f32 = 0.602;
/// From the middle of a row down to its baseline, in ems.
const BASELINE: f32 = 0.3;
const NO_LIGATURES: &str = "font-variant-ligatures:none;font-kerning:none";

/// A picture in characters, ready to be written. Its plain text is [`Ascii`]'s own `Display`.
#[derive(Clone, Copy, Debug)]
pub struct AsciiDocument<'a> {
    /// The picture.
    pub ascii: &'a Ascii,
    /// The colour of the characters.
    pub ink: Colour,
    /// The colour behind them, which may be clear.
    pub paper: Colour,
    /// What it shows, for assistive technology. Any text is safe.
    pub label: &'a str,
}

impl AsciiDocument<'_> {
    /// The label of a picture that has been given none.
    pub const USUAL_LABEL: &'static str = "A picture in characters";

    /// A row as runs of one band each. A space joins whichever run it follows.
    fn runs(&self, row: usize) -> Vec<(Style, String)> {
        let mut runs: Vec<(Style, String)> = Vec::new();
        for mark in self.ascii.row(row) {
            match runs.last_mut() {
                Some((style, run)) if *style == mark.style || mark.character == ' ' => {
                    run.push(mark.character);
                }
                _ => runs.push((mark.style, mark.character.into())),
            }
        }
        runs
    }

    /// Writes it for a terminal: faint, normal and bold stand for the bands, in the terminal's colours.
    pub fn write_terminal(&self, out: &mut dyn Write) -> Result<()> {
        for row in 0..self.ascii.grid().rows {
            for (band, run) in self.runs(row) {
                write!(out, "\x1b[{}m{run}", ["0;2", "0", "0;1"][band as usize])?;
            }
            writeln!(out, "\x1b[0m")?;
        }
        Ok(())
    }

    /// Writes it as a page of HTML.
    pub fn write_html(&self, out: &mut dyn Write) -> Result<()> {
        let Grid { rows, cell, .. } = *self.ascii.grid();
        let label = Escaped(self.label);
        let ink = self.ink;
        let paper = self.paper;
        let size = Grid::CELL_WIDTH / ADVANCE;
        writeln!(
            out,
            "<!doctype html>\n<meta charset=\"utf-8\">\n<title>{label}</title>\n<style>"
        )?;
        writeln!(out, "html{{color:{ink};background:{paper}}}")?;
        // In `ch`, a row's height follows the width of whichever font is found.
        writeln!(out, "pre{{font:bold {size:.2}px/{cell}ch {FONTS};{NO_LIGATURES}}}")?;
        for band in BANDS {
            writeln!(out, ".t{}{{opacity:{}}}", band as usize, band.opacity())?;
        }
        writeln!(out, "</style>\n<pre role=\"img\" aria-label=\"{label}\">")?;
        for row in 0..rows {
            for (band, run) in self.runs(row) {
                write!(out, "<span class=\"t{}\">{}</span>", band as usize, Escaped(&run))?;
            }
            writeln!(out)?;
        }
        writeln!(out, "</pre>")
    }

    /// Writes it as an SVG document, in text elements.
    pub fn write_svg(&self, out: &mut dyn Write) -> Result<()> {
        /// Units to a cell's width, which make every coordinate whole.
        const UNIT: f32 = 100.0;
        let grid = self.ascii.grid();
        let [width, height] = grid.extent().map(|side| side * Grid::CELL_WIDTH);
        let [across, down] = grid.extent().map(|side| (side * UNIT).round());
        let size = UNIT / ADVANCE;
        write!(
            out,
            r#"<svg xmlns="http://www.w3.org/2000/svg" width="{width:.2}" height="{height:.2}" "#
        )?;
        write!(
            out,
            r#"viewBox="0 0 {across} {down}" role="img" font-family="{FONTS}" font-weight="bold" "#
        )?;
        writeln!(
            out,
            r#"font-size="{size:.1}" text-rendering="geometricPrecision" style="{NO_LIGATURES}">"#
        )?;
        writeln!(out, "<title>{}</title>", Escaped(self.label))?;
        if self.paper.0[3] > 0 {
            writeln!(out, r#"<rect width="{across}" height="{down}" fill="{}"/>"#, self.paper)?;
        }
        let [red, green, blue, alpha] = self.ink.0;
        for band in BANDS {
            let ink = Colour([red, green, blue, 255]);
            let opacity = band.opacity() * f32::from(alpha) / 255.0;
            writeln!(out, r#"<g fill="{ink}" fill-opacity="{opacity:.2}">"#)?;
            for row in 0..grid.rows {
                let own = self
                    .ascii
                    .row(row)
                    .map(|mark| if mark.style == band { mark.character } else { ' ' });
                let line: String = own.collect();
                let text = line.trim_matches(' ');
                if let Some(first) = line.find(|character| character != ' ') {
                    let x = first as f32 * UNIT;
                    let length = text.chars().count() as f32 * UNIT;
                    let y = (grid.centre(0, row)[1] * UNIT + BASELINE * size).round();
                    write!(
                        out,
                        r#"<text x="{x}" y="{y}" textLength="{length}" xml:space="preserve">"#
                    )?;
                    writeln!(out, "{}</text>", Escaped(text))?;
                }
            }
            writeln!(out, "</g>")?;
        }
        writeln!(out, "</svg>")
    }
}

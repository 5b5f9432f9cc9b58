//! An SVG document of curves, in layers and named groups.

use alloc::string::String;
use core::fmt::{self, Write};

use engrave_ribbon::Error;

use super::ids::Ids;
use super::{Curve, CurveGroup, CurvePath, PathStyle, Segment};
use crate::markup::Hex;
use crate::merge::pad_after_path;
use crate::{Escaped, GridPoint, Page};

/// Writes an SVG document that has a layer for each ink, and each group within its ink's layer.
///
/// The groups of one ink must follow one another. Fails if the page has no [layer](Page::layers) for one of their inks.
pub fn write_curves_svg(
    out: &mut dyn Write,
    page: Page<'_>,
    groups: &[CurveGroup<'_>],
) -> Result<(), Error> {
    let mut ids = Ids::default();
    page.open(out)?;
    for groups in groups.chunk_by(|a, b| a.ink == b.ink) {
        let ink = groups[0].ink;
        let layer = page.layers.get(usize::from(ink.0)).ok_or(Error::UnknownInk(ink))?;
        page.open_ink_as(out, ink, None, Some(&ids.add(layer.name)))?;
        for group in groups {
            let id = ids.add(group.name);
            let label = Escaped(group.name);
            writeln!(out, r#"<g id="{id}" data-name="{label}" inkscape:label="{label}">"#)?;
            let colour = Hex(page.ink(ink)?);
            group.paths.iter().try_for_each(|path| write_path(out, path, &colour))?;
            out.write_str("</g>\n")?;
        }
        out.write_str("</g>\n")?;
    }
    page.close_with(out, &mut |name| Some(ids.add(name)))
}

fn write_path(out: &mut dyn Write, path: &CurvePath, colour: &Hex) -> fmt::Result {
    let mut data = String::new();
    path.curves.iter().try_for_each(|curve| write_curve(&mut data, curve))?;
    out.write_str("<path")?;
    if let PathStyle::Stroke(width) | PathStyle::Pen(width) = path.style {
        write!(
            out,
            r#" fill="none" stroke="{colour}" stroke-width="{width:.2}" stroke-linejoin="round""#
        )?;
    }
    if let PathStyle::Pen(_) = path.style {
        out.write_str(r#" stroke-linecap="round""#)?;
    }
    writeln!(out, r#" d="{data}"/>"#)?;
    pad_after_path(out, data.len())
}

/// Adds a subpath. Its start is absolute, and its segments are relative.
fn write_curve(data: &mut String, curve: &Curve) -> fmt::Result {
    write_command(data, 'M', &[curve.start], [0, 0])?;
    let mut pen = curve.start;
    for segment in curve.stated_segments() {
        match segment {
            Segment::Line(end) => write_command(data, 'l', &[*end], pen)?,
            Segment::Cubic(points) => write_command(data, 'c', points, pen)?,
        }
        pen = segment.end();
    }
    data.extend(curve.is_closed.then_some('z'));
    Ok(())
}

/// Adds a command and its points, measured from `origin` in steps of the grid. One decimal place holds them exactly.
fn write_command(
    data: &mut String,
    command: char,
    points: &[GridPoint],
    origin: GridPoint,
) -> fmt::Result {
    const TENTHS_PER_SUBSTEP: u64 = 10 / Curve::SUBSTEPS as u64;
    data.push(command);
    let values = points.iter().flat_map(|at| [at[0] - origin[0], at[1] - origin[1]]);
    for (index, value) in values.enumerate() {
        if value < 0 {
            data.push('-');
        } else if index > 0 {
            data.push(' ');
        }
        let tenths = u64::from(value.unsigned_abs()) * TENTHS_PER_SUBSTEP;
        match tenths % 10 {
            0 => write!(data, "{}", tenths / 10)?,
            fraction => write!(data, "{}.{fraction}", tenths / 10)?,
        }
    }
    Ok(())
}

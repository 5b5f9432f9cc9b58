//! Reading the tones that were measured on a test card.

use engrave_core::options::{number, strip_unit};
use engrave_drawing::ToneCurve;

use crate::ProfileError;

/// Reads a table of two columns, as typed or as a spreadsheet saves it: the percentage under each patch of the
/// wedge, and what was measured there.
///
/// Any scale will do for the measures, such as the greys of a photo. Rows with no figure first are headings. A
/// row `version,1` may state the format.
///
/// ```
/// let curve = engrave_io::read_tones("tone,grey\n0,220\n50,100\n100,60")?;
/// assert_eq!(curve.to_ask_for(0.75), 0.5);
/// # Ok::<(), engrave_io::ProfileError>(())
/// ```
pub fn read_tones(text: &str) -> Result<ToneCurve, ProfileError> {
    let read = |cell: &str| number(strip_unit(cell, "%").unwrap_or(cell));
    let mut rows: Vec<([f32; 2], usize)> = Vec::new();
    for (line, row) in (1..).zip(text.lines().flat_map(|line| line.split('\r'))) {
        let at_line = |cause: String| Err(ProfileError { line: Some(line), cause });
        // Where a comma is the decimal point, something else parts the columns.
        let separator =
            [';', '\t', '|', ','].into_iter().find(|&sign| row.contains(sign)).unwrap_or(' ');
        let cells = row
            .split(separator)
            .map(|cell| cell.trim_matches(|c: char| c.is_whitespace() || "\"\u{feff}".contains(c)));
        match cells.filter(|cell| !cell.is_empty()).collect::<Vec<_>>()[..] {
            [key, version] if key.eq_ignore_ascii_case("version") && read(version) != Some(1.0) => {
                return at_line(format!(
                    "this program reads version 1 of a table of tones, and not {version}"
                ));
            }
            [tone, ref rest @ ..]
                if tone.starts_with(|c: char| c.is_ascii_digit() || c == '-' || c == '.')
                    && (read(tone).is_some() || !rows.is_empty()) =>
            {
                let measure = if let [measure] = rest { read(measure) } else { None };
                match read(tone).filter(|tone| (0.0..=100.0).contains(tone)).zip(measure) {
                    Some((tone, measure)) => rows.push(([tone / 100.0, measure], line)),
                    None => {
                        return at_line(format!(
                            "{:?} must be a tone from 0 to 100 and one measure, such as 50,132",
                            row.trim()
                        ));
                    }
                }
            }
            _ => {}
        }
    }
    rows.sort_by(|a, b| a.0[0].total_cmp(&b.0[0]));
    if let Some([_, (_, line)]) = rows.windows(2).find(|pair| pair[0].0[0] == pair[1].0[0]) {
        return Err(ProfileError {
            line: Some(*line),
            cause: "this tone has been given already".into(),
        });
    }
    let measured: Vec<_> = rows.into_iter().map(|(pair, _)| pair).collect();
    ToneCurve::new(&measured).ok_or(ProfileError {
        line: None,
        cause: "the table needs rows for the tones 0 and 100, with measures that differ".into(),
    })
}

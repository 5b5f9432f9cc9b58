//! Reading the tones that were measured on a test card.

use engrave_core::options::{number, strip_unit};
use engrave_drawing::ToneCurve;

use crate::ProfileError;
use crate::profile_error::CURLY_QUOTES;

/// Words that head the column of tones.
const TONE_HEADINGS: [&str; 2] = ["tone", "patch"];
/// A measure may go back by this share of the way from bare to solid, as noise or an overburn does. More is a slip.
const MOST_SETBACK: f32 = 0.3;
/// The first or the last measure has a digit too many if it is over this many times every other.
const MOST_LEAP: f32 = 6.0;
/// A table of fewer rows than this may have such a leap by right.
const FEWEST_ROWS_FOR_LEAP: usize = 5;

/// A row of two numbers.
#[derive(Clone, Copy)]
struct Row {
    tone: f32,
    measure: f32,
    line: usize,
}

/// Reads a table of two columns, as typed or as a spreadsheet saves it: the percentage under each patch of the
/// wedge, and what was measured there.
///
/// Any scale will do for the measures, such as the greys of a photo. The columns may be in either order. Rows with
/// no figure first are headings. A row `version,1` may state the format. A measure that is far out of order is an
/// error.
///
/// ```
/// let curve = engrave_io::read_tones("tone,grey\n0,220\n50,100\n100,60")?;
/// assert_eq!(curve.to_ask_for(0.75), 0.5);
/// # Ok::<(), engrave_io::ProfileError>(())
/// ```
pub fn read_tones(text: &str) -> Result<ToneCurve, ProfileError> {
    let mut rows = read_rows(text)?;
    if let Some(row) = rows.iter().find(|row| !(0.0..=100.0).contains(&row.tone)) {
        return Err(at(row.line, format!("{} must be a tone from 0 to 100", row.tone)));
    }
    rows.sort_by(|a, b| a.tone.total_cmp(&b.tone));
    if let Some([_, again]) = rows.windows(2).find(|pair| pair[0].tone == pair[1].tone) {
        return Err(at(again.line, "this tone has been given already".into()));
    }
    let measured: Vec<_> = rows.iter().map(|row| [row.tone / 100.0, row.measure]).collect();
    let curve = ToneCurve::new(&measured).ok_or(ProfileError::new(
        "the table needs rows for the tones 0 and 100, with measures that differ",
    ))?;
    check_for_slips(&rows)?;
    Ok(curve)
}

fn at(line: usize, cause: String) -> ProfileError {
    ProfileError::new(cause).on(line)
}

/// The rows in the order of the file, with the column of tones found.
fn read_rows(text: &str) -> Result<Vec<Row>, ProfileError> {
    let read = |cell: &str| number(strip_unit(cell, "%").unwrap_or(cell));
    let is_tone_heading =
        |cell: &str| TONE_HEADINGS.iter().any(|word| cell.to_lowercase().starts_with(word));
    let mut rows: Vec<Row> = Vec::new();
    let mut is_headed_swapped = false;
    for (line, row) in (1..).zip(text.lines().flat_map(|line| line.split('\r'))) {
        match cells(row)[..] {
            [key, version] if key.eq_ignore_ascii_case("version") && read(version) != Some(1.0) => {
                let cause =
                    format!("this program reads version 1 of a table of tones, and not {version}");
                return Err(at(line, cause));
            }
            [first, ref rest @ ..]
                if read(first).is_some() || starts_as_number(first) && !rows.is_empty() =>
            {
                // Remarks may follow. A third number may be the part after a decimal comma.
                let second = match rest {
                    [second, more @ ..] if !more.iter().any(|cell| starts_as_number(cell)) => {
                        read(second)
                    }
                    _ => None,
                };
                let (tone, measure) = read(first).zip(second).ok_or_else(|| {
                    let row = row.trim();
                    at(line, format!("{row:?} must be a tone and one measure, such as 50,132"))
                })?;
                rows.push(Row { tone, measure, line });
            }
            [first, second, ..] if rows.is_empty() => {
                is_headed_swapped = is_tone_heading(second) && !is_tone_heading(first);
            }
            _ => {}
        }
    }
    let swapped: Vec<_> =
        rows.iter().map(|row| Row { tone: row.measure, measure: row.tone, ..*row }).collect();
    // The numbers decide if only one column runs from 0 to 100, and otherwise the headings do.
    let is_swapped = match (has_whole_wedge(&rows), has_whole_wedge(&swapped)) {
        (true, false) => false,
        (false, true) => true,
        _ => is_headed_swapped,
    };
    Ok(if is_swapped { swapped } else { rows })
}

/// The cells of a row that are not empty, less their quotes.
fn cells(row: &str) -> Vec<&str> {
    // Where a comma is the decimal point, something else parts the columns.
    let separator =
        [';', '\t', '|', ','].into_iter().find(|&sign| row.contains(sign)).unwrap_or(' ');
    let is_wrapping = |character: char| {
        character.is_whitespace()
            || "\"'\u{feff}".contains(character)
            || CURLY_QUOTES.contains(&character)
    };
    let trimmed = row.split(separator).map(|cell| cell.trim_matches(is_wrapping));
    trimmed.filter(|cell| !cell.is_empty()).collect()
}

fn starts_as_number(cell: &str) -> bool {
    cell.starts_with(|first: char| first.is_ascii_digit() || first == '-' || first == '.')
}

/// Whether the least tone is 0 and the greatest is 100.
fn has_whole_wedge(rows: &[Row]) -> bool {
    let tones = || rows.iter().map(|row| row.tone);
    tones().reduce(f32::min) == Some(0.0) && tones().reduce(f32::max) == Some(100.0)
}

/// Refuses a measure that must be mistyped. The rows are in the order of their tones.
fn check_for_slips(rows: &[Row]) -> Result<(), ProfileError> {
    let [bare, .., solid] = rows else { return Ok(()) };
    let whole_change = solid.measure - bare.measure;
    let steps = || rows.iter().zip(&rows[1..]);
    let change = |(from, to): (&Row, &Row)| to.measure - from.measure;
    // The way that most steps go, since the first or the last measure may be the one at fault.
    let votes: f32 = steps().map(change).filter(|&change| change != 0.0).map(f32::signum).sum();
    let direction = if votes == 0.0 { whole_change } else { votes }.signum();

    let is_setback =
        |step: &(&Row, &Row)| -direction * change(*step) > MOST_SETBACK * whole_change.abs();
    if let Some((from, to)) = steps().find(is_setback) {
        let cause = format!(
            "{} is far out of order with {}, on line {}: check both measures",
            from.measure, to.measure, to.line
        );
        return Err(at(from.line, cause));
    }

    let leaps = |end: &&Row| {
        let mut others = rows.iter().filter(|row| row.line != end.line);
        others.all(|row| end.measure.abs() > MOST_LEAP * row.measure.abs())
    };
    match [bare, solid].into_iter().find(leaps) {
        Some(end) if rows.len() >= FEWEST_ROWS_FOR_LEAP => Err(at(
            end.line,
            format!("{} is far beyond every other measure: check it", end.measure),
        )),
        _ => Ok(()),
    }
}

//! What every engine's table of options is made of, and how their text is read.
//!
//! Attributes, flags and links all give options as text, and all go through one table.

use core::fmt;

/// One row of an engine's table of options.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Spec {
    /// The name of the attribute, the flag and the Rust field.
    pub name: &'static str,
    /// The default, as text.
    pub default: &'static str,
    /// What it accepts, in words that can follow "must be".
    pub accepts: &'static str,
}

/// An option was given a value that it does not accept, or does not exist.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum OptionError {
    /// The table has no such name.
    Unknown,
    /// The value of this option is malformed or out of range.
    Invalid(&'static Spec),
}

impl fmt::Display for OptionError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Unknown => f.write_str("there is no such option"),
            Self::Invalid(spec) => {
                [spec.name, " must be ", spec.accepts].iter().try_for_each(|part| f.write_str(part))
            }
        }
    }
}

impl core::error::Error for OptionError {}

/// Reads a finite decimal number such as `3`, `-.5` or `1e-3`, with any space round it.
///
/// This stands in for `str::parse`, whose tables would take a quarter of a page's download.
pub fn number(text: &str) -> Option<f32> {
    let bytes = text.as_bytes().trim_ascii();
    let (mantissa, mut exponent) = match bytes.iter().position(|b| b.eq_ignore_ascii_case(&b'e')) {
        Some(e) => (&bytes[..e], digits(&bytes[e + 1..]).filter(|(_, places)| *places == 0)?.0),
        None => (bytes, 0.0),
    };
    let (whole, places) = digits(mantissa)?;
    exponent -= f64::from(places);
    // Beyond this many powers of ten an f64 is infinite anyway.
    let scale = (0..exponent.abs().min(309.0) as u32).fold(1.0, |scale, _| scale * 10.0);
    let value = if exponent < 0.0 { whole / scale } else { whole * scale } as f32;
    value.is_finite().then_some(value)
}

/// Signed digits as a whole number, and how many of them follow the point.
fn digits(bytes: &[u8]) -> Option<(f64, u32)> {
    let (sign, bytes) = match bytes {
        [b'-', rest @ ..] => (-1.0, rest),
        [b'+', rest @ ..] => (1.0, rest),
        _ => (1.0, bytes),
    };
    let (mut whole, mut places, mut point) = (None, 0u32, false);
    for &byte in bytes {
        match byte {
            b'.' if !point => point = true,
            b'0'..=b'9' => {
                whole = Some(whole.unwrap_or(0.0) * 10.0 + f64::from(byte - b'0'));
                places = places.saturating_add(point.into());
            }
            _ => return None,
        }
    }
    Some((sign * whole?, places))
}

/// Reads a [`number`], or a percentage as its fraction: `0.4` and `40%` are the same.
pub fn fraction(text: &str) -> Option<f32> {
    match strip_unit(text, "%") {
        Some(percent) => Some(number(percent)? / 100.0),
        None => number(text),
    }
}

/// The words of a list, which are set apart by commas, spaces or both.
pub fn words(text: &str) -> impl Iterator<Item = &str> {
    let parts = text.as_bytes().split(|byte| *byte == b',' || byte.is_ascii_whitespace());
    let mut start = 0;
    parts.filter_map(move |part| {
        let word = text.get(start..start + part.len());
        start += part.len() + 1;
        word.filter(|word| !word.is_empty())
    })
}

/// Reads a list of exactly `N` [`fraction`]s.
pub fn fractions<const N: usize>(text: &str) -> Option<[f32; N]> {
    let mut words = words(text);
    let mut values = [0.0; N];
    for value in &mut values {
        *value = fraction(words.next()?)?;
    }
    words.next().is_none().then_some(values)
}

/// Whether `text` is `keyword`, in any case and with any space round it.
pub fn is(text: &str, keyword: &str) -> bool {
    text.trim_ascii().eq_ignore_ascii_case(keyword)
}

/// What stands before `unit`, if `text` ends with that in any case.
pub fn strip_unit<'a>(text: &'a str, unit: &str) -> Option<&'a str> {
    let text = text.trim_ascii_end();
    let (before, end) = text.split_at_checked(text.len().checked_sub(unit.len())?)?;
    end.eq_ignore_ascii_case(unit).then_some(before)
}

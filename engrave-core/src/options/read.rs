//! Reading the text of an option.

/// Whether `value` is from `low` to `high`. NaN is not.
pub fn between(value: f32, low: f32, high: f32) -> bool {
    value >= low && value <= high
}

/// The choice whose word `text` [`is`].
pub fn choose<T: Copy>(text: &str, choices: &[(&str, T)]) -> Option<T> {
    choices.iter().find(|(word, _)| is(text, word)).map(|&(_, choice)| choice)
}

/// Reads an option that may have no value: none if `text` is `keyword`, and otherwise `value`.
pub fn or_keyword<T>(text: &str, keyword: &str, value: Option<T>) -> Option<Option<T>> {
    if is(text, keyword) { Some(None) } else { value.map(Some) }
}

/// Reads a finite decimal number such as `3`, `-.5` or `1e-3`, with any space round it. A comma
/// may stand for the point, unless it [could be parting thousands](has_ambiguous_comma).
// `str::parse::<f32>` would add 14 kB to each element's download, which is up to a third of it.
pub fn number(text: &str) -> Option<f32> {
    if has_ambiguous_comma(text) {
        return None;
    }
    let bytes = text.as_bytes().trim_ascii();
    let (mantissa, mut exponent) = match bytes.iter().position(|b| b.eq_ignore_ascii_case(&b'e')) {
        Some(e) => (&bytes[..e], digits(&bytes[e + 1..], true)?.0),
        None => (bytes, 0.0),
    };
    let (whole, places) = digits(mantissa, false)?;
    exponent -= f64::from(places);
    // Beyond this many powers of ten an f32 is zero or infinite anyway.
    let scale = (0..exponent.abs().min(99.0) as u32).fold(1.0, |scale, _| scale * 10.0);
    let value = if exponent < 0.0 { whole / scale } else { whole * scale } as f32;
    value.is_finite().then_some(value)
}

/// Whether `text` starts as `1,200` does, which is over a thousand to some readers and under two
/// to others. `0,125` and `1,25` have one meaning.
pub fn has_ambiguous_comma(text: &str) -> bool {
    let count_digits = |bytes: &[u8]| bytes.iter().take_while(|byte| byte.is_ascii_digit()).count();
    let ([b'-' | b'+', bytes @ ..] | bytes) = text.as_bytes().trim_ascii();
    match bytes.split_at(count_digits(bytes)) {
        (whole @ [b'1'..=b'9', ..], [b',', rest @ ..]) => {
            whole.len() <= 3 && count_digits(rest) == 3
        }
        _ => false,
    }
}

/// Reads a switch, which is on when it has no value: `true`, `false` or nothing.
pub fn switch(text: &str) -> Option<bool> {
    choose(text, &[("", true), ("true", true), ("false", false)])
}

/// Reads a whole number with no sign.
pub fn whole(text: &str) -> Option<u32> {
    text.trim_ascii().parse().ok()
}

/// Signed digits as a whole number, and how many of them follow the point.
fn digits(bytes: &[u8], is_whole: bool) -> Option<(f64, i32)> {
    let (sign, bytes) = match bytes {
        [b'-', rest @ ..] => (-1.0, rest),
        [b'+', rest @ ..] => (1.0, rest),
        _ => (1.0, bytes),
    };
    let mut whole = None;
    let mut places = 0i32;
    let mut point = false;
    for &byte in bytes {
        match byte {
            b'.' | b',' if !point && !is_whole => point = true,
            b'0'..=b'9' => {
                let before = whole.unwrap_or(0.0);
                // Digits past the twentieth only move the point.
                let counts = before < 1e20;
                whole = Some(if counts { before * 10.0 + f64::from(byte - b'0') } else { before });
                places = places.wrapping_add(i32::from(point) - i32::from(!counts));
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
pub fn words(mut text: &str) -> impl Iterator<Item = &str> {
    core::iter::from_fn(move || next_word(&mut text))
}

fn next_word<'a>(text: &mut &'a str) -> Option<&'a str> {
    loop {
        let end = text.bytes().position(|byte| byte == b',' || byte <= b' ');
        let word = text.get(..end.unwrap_or(text.len()))?;
        *text = text.get(word.len() + 1..).unwrap_or_default();
        if !word.is_empty() || end.is_none() {
            return Some(word).filter(|word| !word.is_empty());
        }
    }
}

/// Reads a list of exactly `N` [`fraction`]s.
pub fn fractions<const N: usize>(text: &str) -> Option<[f32; N]> {
    fn fill(mut text: &str, values: &mut [f32]) -> Option<()> {
        for value in values {
            *value = fraction(next_word(&mut text)?)?;
        }
        next_word(&mut text).is_none().then_some(())
    }
    let mut values = [0.0; N];
    fill(text, &mut values).map(|()| values)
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

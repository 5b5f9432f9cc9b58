//! Serial numbers that count up from copy to copy.

use std::ops::Range;

/// The most digits that count. So many always fit in a `u128`, with room to add to them.
const MOST_DIGITS: usize = 30;
/// What stands between a copy's number and the size of its edition, as in `7/100`.
const OUT_OF: [&str; 3] = ["/", "of", "out of"];

/// The number that counts in a serial such as `B 0099` or `7 of 100`.
#[derive(Clone, Debug)]
pub(crate) struct Counter {
    digits: Range<usize>,
    value: u128,
    /// The size of the edition, if the serial states one.
    total: Option<u128>,
}

impl Counter {
    /// Finds the number that counts. It is the last in the serial, unless the last is the size of the edition.
    pub(crate) fn find(serial: &str) -> Option<Self> {
        let last = Self::last_in(serial)?;
        let numerator = Self::last_in(&serial[..last.digits.start]).filter(|first| {
            let between = serial[first.digits.end..last.digits.start].trim();
            // In `2024/001` and `1/0001`, the first number is a year or a series.
            let is_padded_alone = serial[last.digits.clone()].starts_with('0')
                && last.digits.len() != first.digits.len();
            OUT_OF.iter().any(|word| between.eq_ignore_ascii_case(word))
                && first.value <= last.value
                && !is_padded_alone
        });
        Some(match numerator {
            Some(first) => Self { total: Some(last.value), ..first },
            None => last,
        })
    }

    fn last_in(text: &str) -> Option<Self> {
        let end = text.rfind(|character: char| character.is_ascii_digit())? + 1;
        let count = text[..end].bytes().rev().take_while(u8::is_ascii_digit).count();
        let digits = end - count.min(MOST_DIGITS)..end;
        Some(Self { value: text[digits.clone()].parse().ok()?, digits, total: None })
    }

    /// Counts `serial`, which this counter was found in, up by `copies`. It keeps its leading zeros.
    pub(crate) fn advance(&self, serial: &str, copies: usize) -> String {
        let number = self.value + copies as u128;
        let width = self.digits.len();
        format!("{}{number:0width$}{}", &serial[..self.digits.start], &serial[self.digits.end..])
    }

    /// Whether the copy that is so many later still lies within the edition.
    pub(crate) fn reaches(&self, copies: usize) -> bool {
        self.total.is_none_or(|total| self.value + copies as u128 <= total)
    }
}

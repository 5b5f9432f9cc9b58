//! What a text's language decides: its capitals, and where its lines may break.

use engrave_core::options::is;
use icu_casemap::CaseMapper;
use icu_locale_core::{LanguageIdentifier, langid};
use icu_segmenter::LineSegmenter;
use icu_segmenter::options::{LineBreakOptions, LineBreakWordOption};

use crate::SheetError;

/// The field that gives every text its language.
pub(crate) const FIELD: &str = "text-language";

fn is_greek(character: char) -> bool {
    matches!(character, '\u{370}'..='\u{3ff}' | '\u{1f00}'..='\u{1fff}')
}

fn is_kana(character: char) -> bool {
    matches!(character, '\u{3041}'..='\u{30fa}')
}

fn is_hangul(character: char) -> bool {
    matches!(character, '\u{1100}'..='\u{11ff}' | '\u{ac00}'..='\u{d7a3}')
}

/// The language of some text.
#[derive(Clone, Debug)]
pub(crate) struct Language(LanguageIdentifier);

impl Language {
    /// Reads a BCP 47 tag. An empty one is no language.
    pub(crate) fn parse(tag: &str) -> Result<Self, SheetError> {
        let tag = tag.trim();
        if tag.is_empty() || is(tag, "auto") {
            return Ok(Self(LanguageIdentifier::UNKNOWN));
        }
        let refusal = || {
            SheetError::new(format!(
                "language must be a tag such as tr, el or zh-TW, and not {tag:?}"
            ))
        };
        tag.replace('_', "-").parse().map(Self).map_err(|_| refusal())
    }

    /// Its tag; or with no language, that of the one which the script of some `text` shows.
    pub(crate) fn tag_for(&self, text: &str) -> Option<String> {
        match self.0 {
            LanguageIdentifier::UNKNOWN if text.contains(is_kana) => Some("ja".into()),
            LanguageIdentifier::UNKNOWN if text.contains(is_hangul) => Some("ko".into()),
            LanguageIdentifier::UNKNOWN => None,
            _ => Some(self.0.to_string()),
        }
    }

    /// Some text in capitals. A Greek word follows the Greek rules in any language.
    pub(crate) fn capitals(&self, text: &str) -> String {
        let greek = langid!("el");
        let words = text.split_inclusive(char::is_whitespace);
        words
            .map(|word| {
                CaseMapper::new().uppercase_to_string(
                    word,
                    if word.contains(is_greek) { &greek } else { &self.0 },
                )
            })
            .collect()
    }
}

/// A paragraph, in the pieces between which a line may break. Korean breaks only between words, as a name's must.
pub(crate) fn unbreakable_pieces(paragraph: &str) -> Vec<&str> {
    let mut options = LineBreakOptions::default();
    options.word_option = paragraph.contains(is_hangul).then_some(LineBreakWordOption::KeepAll);
    let breaks: Vec<usize> = LineSegmenter::new_lstm(options).segment_str(paragraph).collect();
    breaks.windows(2).map(|ends| &paragraph[ends[0]..ends[1]]).collect()
}

#[test]
fn thai_and_chinese_break_without_spaces_and_korean_only_at_them() {
    assert_eq!(unbreakable_pieces("ภาษาไทยง่าย"), ["ภาษา", "ไทย", "ง่าย"]);
    assert_eq!(unbreakable_pieces("你好，世界"), ["你", "好，", "世", "界"]);
    assert_eq!(unbreakable_pieces("김민준 학생"), ["김민준 ", "학생"]);
}

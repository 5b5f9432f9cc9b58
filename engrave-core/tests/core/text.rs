use engrave_core::Length;
use engrave_core::options::{fractions, number};
use proptest::prelude::*;

use crate::support::seeded;

proptest! {
    #![proptest_config(ProptestConfig { cases: 2000, ..seeded() })]

    #[test]
    fn numbers_read_as_the_standard_library_reads_them(text in "[-+]?[0-9]{0,6}\\.?[0-9]{0,6}([eE][-+]?[0-9]{0,2})?") {
        prop_assert_eq!(number(&text), text.parse().ok().filter(|v: &f32| v.is_finite()));
    }

    #[test]
    fn any_text_is_a_finite_length_or_none(text in "[0-9.e -]{0,5}\\PC{0,3}") {
        prop_assert!(Length::parse(&text).is_none_or(|length| length.value.is_finite()));
    }
}

#[test]
fn lengths_convert_at_96_pixels_an_inch() {
    for text in
        ["96", "96px", " 1in ", "25.4mm", "2.54 CM", "72pt", "1inch", "1\"", "2,54cm", "0,254e2mm"]
    {
        assert!((Length::parse(text).unwrap().pixels() - 96.0).abs() < 1e-4, "{text}");
    }
    for text in ["", "mm", "3em", "1,500mm", "1,2,3", "NaN", "inf", "1e99", "1.2.3", "1 2", "1e1.5"]
    {
        assert_eq!(Length::parse(text), None, "{text}");
    }
}

#[test]
fn lists_take_commas_spaces_and_percentages() {
    for text in ["0.25,0.5", "25% 50%", " .25 ,\t50% "] {
        assert_eq!(fractions(text), Some([0.25, 0.5]), "{text}");
    }
    for text in ["", "0.25", "1,2,3", "a,b", "é,1"] {
        assert_eq!(fractions::<2>(text), None, "{text}");
    }
}

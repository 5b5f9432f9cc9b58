use std::fmt;

use engrave_core::options::{
    Accepts, LENGTH, NUMBER, OptionError, OptionValue, Options, Parser, SWITCH, ValueKind,
    fractions,
};
use engrave_core::{Colour, Length, Unit};
use proptest::prelude::*;

use crate::support::*;

/// Any three characters.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Marks([char; 3]);

impl OptionValue for Marks {
    fn write(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&String::from_iter(self.0))
    }
}

const PLACE: Parser<[f32; 2]> =
    Parser::new(Accepts::new(ValueKind::List, "two numbers"), fractions);
const COLOUR: Parser<Colour> = Parser::from_text(Colour::ACCEPTS);
const MARKS: Parser<Marks> =
    Parser::new(Accepts::new(ValueKind::Text, "three characters"), |text| {
        Vec::from_iter(text.chars()).try_into().ok().map(Marks)
    });

pub(crate) use table::Sample;

#[allow(
    unreachable_pub,
    private_interfaces,
    dead_code,
    reason = "the macro declares a public table"
)]
mod table {
    use super::*;

    engrave_core::options! {
        /// One option of each kind.
        pub struct Sample;

        /// A number.
        depth, with_depth: f32 = 1.0, "1";
        accepts NUMBER, from -1000000 to 9;

        /// A switch.
        dry_point as "dry-point", with_dry_point: bool = false, "false";
        accepts SWITCH;

        /// A list.
        place, with_place: [f32; 2] = [0.0; 2], "0,0";
        accepts PLACE;

        /// A colour.
        ink, with_ink: Colour = Colour::BLACK, "black";
        accepts COLOUR;

        /// Text.
        marks, with_marks: Marks = Marks(['a'; 3]), "aaa";
        accepts MARKS;

        /// A length that may be left alone.
        bite, with_bite(f32): Option<f32> = None, "auto";
        accepts LENGTH, from 0.5 to 25.4 mm, such as "2mm", or "auto";
    }

    #[cfg(feature = "serde")]
    engrave_core::serde_as_map!(Sample);
}

fn sample() -> impl Strategy<Value = Sample> {
    let mark = || prop::sample::select(vec![' ', '"', '\'', '\\', '=', 'é', 'a']);
    (
        -1e6f32..9.0,
        any::<(bool, [u8; 4])>(),
        [-999.0f32..999.0, 0.0f32..1e-3],
        [mark(), mark(), mark()],
    )
        .prop_map(|(depth, (dry, ink), place, marks)| {
            Sample::DEFAULT
                .with_depth(depth)
                .with_dry_point(dry)
                .with_ink(ink.into())
                .with_place(place)
                .with_marks(Marks(marks))
        })
}

proptest! {
    #![proptest_config(seeded())]

    #[test]
    fn options_come_back_exactly_from_their_text(options in sample()) {
        prop_assert_eq!(options.to_string().parse(), Ok(options));
    }

    #[test]
    fn so_does_a_length(value in -1e9f32..1e9, unit in prop::sample::select(vec![Unit::Pixel, Unit::Millimetre, Unit::Point])) {
        prop_assert_eq!(Length::new(value / 4e3, unit).to_string().parse(), Ok(Length::new(value / 4e3, unit)));
    }

    #[cfg(feature = "serde")]
    #[test]
    fn options_come_back_from_a_readable_format_and_a_binary_one(options in sample()) {
        prop_assert_eq!(serde_json::from_str(&serde_json::to_string(&options).unwrap()).ok(), Some(options));
        prop_assert_eq!(postcard::from_bytes(postcard::to_slice(&options, &mut [0; 256]).unwrap()), Ok(options));
    }
}

#[test]
fn a_list_names_only_what_has_changed_and_its_errors_name_the_option() {
    assert_eq!((Sample::DEFAULT.to_string().as_str(), "".parse()), ("", Ok(Sample::DEFAULT)));
    let options = Sample::DEFAULT.with_dry_point(true).with_marks(Marks([' ', '"', '.']));
    assert_eq!(options.to_string(), r#"dry-point=true marks=" \".""#);
    assert_eq!("\u{feff} dry-point\r\n marks = ' \".'\n".parse(), Ok(options));
    assert!(
        options.get("depth").is_none() && options.get("dry-point").unwrap().to_string() == "true"
    );

    let error = |text: &str| text.parse::<Sample>().unwrap_err();
    assert_eq!(error("depth=12").to_string(), "depth must be a number from -1000000 to 9");
    assert_eq!(
        (error("depht=2").name(), error("depht=2").cause()),
        ("depht", Some(OptionError::Unknown))
    );
    assert!(error("marks='abc").to_string().starts_with("the value of marks has no closing quote"));
}

#[test]
fn a_rows_kind_and_range_give_its_parser_its_check_and_its_english() {
    let [depth, dry_point, .., ink, _, bite] = Sample::TABLE else { panic!() };
    assert_eq!((depth.accepts.range, depth.accepts.step), (Some([-1e6, 9.0]), Some(0.02)));
    assert!(dry_point.accepts.is_switch() && !ink.accepts.is_switch());
    assert_eq!(dry_point.accepts.with_unset("auto").to_string(), "true, false or auto");
    assert_eq!((bite.accepts.kind, bite.accepts.unset), (ValueKind::Length, Some("auto")));
    assert_eq!(bite.accepts.to_string(), "a length from 0.5 to 25.4 mm, such as 2mm; or auto");

    let read =
        |text: &str| format!("bite='{text}'").parse::<Sample>().map(|options| options.bite).ok();
    assert_eq!(
        [" Auto", "0,5in", "0.4mm", "26mm", "none"].map(read),
        [Some(None), Some(Some(48.0)), None, None, None]
    );
    for pixels in [1.0, 97.0, f32::NAN] {
        assert_eq!(Sample::DEFAULT.with_bite(pixels).validate(), Err(OptionError::Invalid(bite)));
    }
}

#[test]
fn colours_are_read_as_css_and_people_write_them() {
    for text in [
        "#000080",
        " NAVY ",
        "000080",
        "rgb(0, 0, 128)",
        "rgb(0 0 128 / 100%)",
        "hsl(240deg 100% 25.1%)",
    ] {
        assert_eq!(text.parse(), Ok(Colour([0, 0, 128, 255])), "{text}");
    }
    assert_eq!(["none", "transparent"].map(str::parse), [Ok(Colour::CLEAR); 2]);
    assert_eq!("#f008".parse::<Colour>().unwrap().to_string(), "#ff000088");
    for text in ["", "#12", "navyish", "rgb(1, 2)"] {
        assert!(
            text.parse::<Colour>().unwrap_err().to_string().starts_with("it must be a CSS colour")
        );
    }
}

#[cfg(feature = "serde")]
#[test]
fn stored_values_may_be_numbers_booleans_and_lists_but_must_be_valid() {
    let read = |text| serde_json::from_str::<Sample>(text).map_err(|error| error.to_string());
    let expected = Sample::DEFAULT.with_depth(2.5).with_dry_point(true).with_place([1.0, 200.0]);
    assert_eq!(read(r#"{"depth": 2.5, "dry-point": true, "place": [1, 200]}"#), Ok(expected));
    assert!(
        read(r#"{"depth": 12}"#)
            .unwrap_err()
            .starts_with("depth must be a number from -1000000 to 9")
    );
    assert!(
        read(r#"{"depht": 2}"#).unwrap_err().starts_with(r#"there is no option called "depht""#)
    );

    let values =
        (Length::new(120.0, Unit::Millimetre), Length::new(8.0, Unit::Pixel), Colour::WHITE);
    assert_eq!(serde_json::to_string(&values).unwrap(), r##"["120mm","8px","#ffffff"]"##);
    assert_eq!(serde_json::from_str(r#"["120 mm", 8, "white"]"#).ok(), Some(values));
}

//! Reading a sheet file.

use engrave_sheet::{Sheet, Template};

use crate::support::*;

const SAMPLE: &str = include_str!("../samples/version-1.toml");

#[test]
fn a_sheet_of_version_1_opens_whole() {
    let sheet = Sheet::parse(SAMPLE).unwrap();
    let (drawing, print) =
        (drawing(&sheet, &Shelf::default()).unwrap(), Print::of(&sheet, &Shelf::default()));
    assert_eq!(
        (drawing.title.as_deref(), drawing.inks[1].name(), drawing.inks[1].cmyk),
        (Some("For The Bearer"), "Sea Green", Some([90, 12, 95, 40]))
    );
    for cell in 0..9 {
        assert!(print.tone([cell % 3 * 40 + 3, cell / 3 * 20 + 3, 34, 14]) > 0.02, "{cell}");
    }
    assert_eq!(print.tone([0, 61, 120, 19]), 0.0);
}

#[test]
fn it_reads_the_same_however_it_was_saved_or_typed() {
    let svg = |text: &str| {
        drawing(&Sheet::parse(text).unwrap(), &Shelf::default()).unwrap().to_svg().unwrap()
    };
    let typed = SAMPLE
        .replace("type =", "Type\t=")
        .replace("\"plate\"", "'Plate'")
        .replace("[40, 45, 40, 10]", "['4cm', 45.0, '40 mm', 10]");
    let typed = typed
        .replace("\"120x80mm\"", "[120, 80]")
        .replace("{name}", "{ Name }")
        .replace("ink = \"Sea Green\"", "ink = 'sea_green'");
    assert!(svg(&format!("\u{feff}{}", typed.replace('\n', "  \r\n"))) == svg(SAMPLE));
    let copied = format!("```toml\n{}```", SAMPLE.replace(" = ", "\u{a0}=\u{a0}"));
    assert!(svg(&copied.replace('\n', "\r")) == svg(SAMPLE));
}

#[test]
fn an_error_names_the_line_and_the_key_and_the_name_that_was_meant() {
    for (from, to, message) in [
        (
            "seed = 3",
            "sead = 3",
            "an item of type mountains has no key \"sead\": did you mean \"seed\"?",
        ),
        ("\"plate\"", "\"plaet\"", "type: there is no \"plaet\": did you mean \"plate\"?"),
        (
            "accent = \"Sea Green\"",
            "accent = \"Sea Gren\"",
            "accent: there is no \"Sea Gren\" under [inks]: did you mean \"Sea Green\"?",
        ),
        ("\"shaded\"", "\"shadded\"", "and not \"shadded\": did you mean \"shaded\"?"),
        ("\"{name}\"]", "\"{nmae}\"]", "text: the field {nmae} has no value: did you mean {name}?"),
        ("\"script\"", "\"scrip\"", "did you mean \"script\"?"),
        ("\"script\"", "\"lost.ttf\"", "font: lost.ttf: entity not found"),
        ("\"Arch\"", "\"弓\"", "text: no font has '弓'"),
        ("\"Arch\"", "“Arch”", "use straight quotes"),
        ("\"Arch\"", "\"{Arch\"", "text: a { has no partner"),
        ("pitch = 0.5", "pitch = 0.5mm", "pitch: "),
        ("[80, 0, 40, 20]", "[80, 0, 40]", "box must be its left, top, width and height"),
        ("[80, 0, 40, 20]", "[800, 0, 40, 20]", "box: it lies wholly off the page"),
        ("arc = 60", "arc = 2", "arc: the box is too large"),
        ("paper =", "papre =", "[page] has no key \"papre\": did you mean \"paper\"?"),
        ("\"#111111\"", "\"ivory\"", "the ink Black would not show"),
        ("version = 1", "version = 2", "this program reads version 1 of a sheet, and not 2"),
    ] {
        let error = Sheet::parse(&SAMPLE.replace(from, to))
            .and_then(|sheet| drawing(&sheet, &Shelf::default()))
            .unwrap_err();
        assert_eq!(
            error.line,
            SAMPLE.lines().position(|line| line.contains(from)).map(|index| index + 1),
            "{error}"
        );
        assert!(error.cause.contains(message), "{error}");
    }
}

#[test]
fn what_is_past_a_limit_is_refused() {
    let refusal = |text: String| Sheet::parse(&text).unwrap_err().cause;
    assert!(refusal("[[item]]\ntype = 'sea'\n".repeat(501)).contains("500 items"));
    assert!(refusal(" ".repeat(Sheet::MOST_BYTES + 1)).contains("1 MB"));
    assert!(refusal(SAMPLE.replace("120x80mm", "3000x80mm")).contains("2000 mm"));
    assert!(
        Sheet::parse(SAMPLE)
            .unwrap()
            .fields()
            .set("name", &"a".repeat(2001))
            .unwrap_err()
            .cause
            .contains("2000 characters")
    );
}

#[test]
fn each_template_needs_only_a_photo() {
    for template in Template::ALL {
        let fields = Sheet::parse(template.text).unwrap().fields();
        assert_eq!(
            fields.names().filter(|name| fields.get(name).is_none()).collect::<Vec<_>>(),
            &["photo"][..usize::from(template.name != "certificate")]
        );
    }
}

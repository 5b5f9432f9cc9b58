use engrave_core::{Colour, Inks, NamedInk, Paper};

fn ink(text: &str) -> NamedInk {
    text.parse().unwrap()
}

#[test]
fn an_ink_is_read_as_people_write_it_and_reads_back_as_itself() {
    for (text, name, cmyk) in [
        (" Navy ", "navy", None),
        ("#000", "black", None),
        ("fade00", "#fade00", None),
        ("Grün 2=rgb(0 128 0)", "Grün 2", None),
        ("cmyk(0, 100, 80, 1)", "C0 M100 Y80 K1", Some([0, 100, 80, 1])),
        ("CMYK(0% 1% 0% 0%)", "C0 M1 Y0 K0", Some([0, 1, 0, 0])),
        ("device-cmyk(0 0.5 1 0)", "C0 M50 Y100 K0", Some([0, 50, 100, 0])),
        ("cmyk(0,0,0,1)", "Black", Some([0, 0, 0, 100])),
    ] {
        assert_eq!(
            (ink(text).name(), ink(text).cmyk, ink(&ink(text).to_string())),
            (name, cmyk, ink(text))
        );
    }
    let long = format!("{}=red", "a".repeat(41));
    for text in [
        "",
        "=red",
        "a=",
        "All=red",
        "a;M3=red",
        "a\nb=red",
        "cmyk(1,2,3)",
        "cmyk(0,0,0,101)",
        "cmyk(-1,0,0,0)",
        &long,
    ] {
        assert!(text.parse::<NamedInk>().is_err(), "{text}");
    }
}

#[test]
fn a_list_has_two_to_six_different_inks() {
    for text in ["black, rgb(9, 9, 99)", "black rgb(9 9 99)", "black;#090963,"] {
        assert_eq!(text.parse::<Inks>().unwrap()[..], [ink("black"), ink("#090963")]);
    }
    for text in
        ["black", "red,#f00", "a=red,A=blue", "red,blue,lime,tan,gold,teal,navy", "red,nonsense"]
    {
        assert!(text.parse::<Inks>().is_err(), "{text}");
    }
}

#[test]
fn the_paper_is_white_unless_every_ink_is_near_white() {
    let assumed = |inks: &str| {
        Paper::under(inks.split(',').map(|name| ink(name).colour), Colour::CLEAR).colour()
    };
    for inks in
        ["navy,pink", "yellow,pink", "silver,gold", "ivory,navy", "pink", "wheat", "lightgrey"]
    {
        assert_eq!(assumed(inks), Colour::WHITE, "{inks}");
    }
    for inks in ["white", "ivory", "beige", "#eee", "white,cornsilk"] {
        assert_eq!(assumed(inks), Colour::BLACK, "{inks}");
    }
}

#[test]
fn every_grey_of_css_is_read_in_both_spellings() {
    for shade in ["", "dark", "darkslate", "dim", "light", "lightslate", "slate"] {
        assert_eq!(ink(&format!("{shade}Grey")).colour, ink(&format!("{shade}gray")).colour);
    }
    assert_eq!(ink("lightgrey").colour, Colour([211, 211, 211, 255]));
    assert!("greengrey".parse::<Colour>().is_err() && "égrey".parse::<Colour>().is_err());
}

//! `engrave sheet` with names in many scripts.

use crate::support::*;

fn desk() -> Desk {
    let desk = Desk::new();
    desk.put("dejavu.ttf", dejavu::sans::regular());
    desk
}

/// The outlines of one text on a page of 100 × 30 mm, and the command's notes.
fn set(desk: &Desk, keys: &str, flags: &str) -> (String, String) {
    desk.put(
        "a.toml",
        format!("page.size = '100x30mm'\n[[item]]\ntype = 'text'\nsize = 8\n{keys}"),
    );
    let notes = said(desk, &format!("sheet a.toml {flags} -o a.svg"));
    (String::from_utf8(desk.read("a.svg")).unwrap(), notes)
}

fn shapes(desk: &Desk, keys: &str) -> Vec<Vec<[f64; 2]>> {
    layers(&set(desk, keys, "--font dejavu.ttf").0).remove(0).1
}

fn width(desk: &Desk, keys: &str) -> f64 {
    let [left, _, right, _] = bounds(&shapes(desk, keys));
    right - left
}

#[test]
fn only_the_missing_letters_fall_back_and_a_note_names_their_font() {
    let desk = desk();
    let (_, notes) = set(&desk, "font = 'script'\ntext = 'Mum ❤'", "--font dejavu.ttf");
    assert!(notes.contains("line 2") && notes.contains("DejaVu Sans"), "{notes}");
    let sizes = |text: &str| {
        let shapes = shapes(&desk, &format!("font = 'script'\nalign = 'left'\ntext = '{text}'"));
        shapes.iter().map(|shape| bounds(std::slice::from_ref(shape))).collect::<Vec<_>>()
    };
    let [alone, mixed] = ["Mum", "Mum ❤"].map(sizes);
    assert_eq!(mixed.len(), alone.len() + 1);
    assert!(alone.iter().all(|own| mixed.contains(own)));
    // A whole word goes to the built-in font that is most like its own.
    let (cyrillic, notes) = set(&desk, "font = 'script'\ntext = 'Мария'", "");
    assert!(notes.contains("Old Standard TT Italic"), "{notes}");
    let (italic, notes) = set(&desk, "font = 'italic'\ntext = 'Мария'", "");
    assert!(
        notes.is_empty()
            && tone_gap(&rendered(&italic, 2.0, 1), &rendered(&cyrillic, 2.0, 1), 1)[0] < 0.05
    );
}

#[test]
fn a_letter_that_no_font_has_is_named_and_so_is_a_file_that_is_no_font() {
    let desk = desk();
    desk.put("a.toml", "page.size = '50x20mm'\n[[item]]\ntype = 'text'\ntext = \"a\\U00050000\"")
        .put("b.ttf", "no");
    desk.refuses("sheet a.toml -o a.svg", 1, &["line 4", "U+50000", "with --font"]);
    desk.refuses("sheet a.toml --font b.ttf -o a.svg", 1, &["b.ttf", "not a TrueType"]);
}

#[test]
fn tracking_parts_letters_with_their_marks_but_never_a_joined_word() {
    let desk = desk();
    let added = |text: &str| {
        let [tight, spaced] = [0.0, 0.5].map(|tracking| {
            width(
                &desk,
                &format!("font = 'dejavu.ttf'\nlines = 1\ntracking = {tracking}\ntext = '{text}'"),
            )
        });
        (spaced - tight) / 4.0
    };
    assert_near(["سليم", "سليم علي", "Hx\u{301}H"].map(added), [0.0, 2.0, 2.0], 0.02);
}

#[test]
fn capitals_follow_the_language_and_greek_ones_lose_their_accents() {
    let desk = desk();
    let of = |keys: &str, flags: &str| set(&desk, &format!("font = 'dejavu.ttf'\n{keys}"), flags).0;
    let capitals =
        |text: &str, flags: &str| of(&format!("capitals = true\ntext = '{text}'"), flags);
    assert!(capitals("Ελένη Çelik", "--language tr") == capitals("ΕΛΕΝΗ ÇELİK", ""));
    assert!(capitals("Çelik", "") == capitals("ÇELIK", ""));
    assert!(capitals("Ελένη", "") == of("text = 'ΕΛΕΝΗ'", ""));
    desk.put("a.csv", "language,text language\nTurkish,tr\n");
    assert!(capitals("Çelik", "--data a.csv") == capitals("ÇELİK", ""));
    desk.refuses("sheet a.toml --language Türkçe -o a.svg", 2, &["--language", "a tag such as tr"]);
}

#[test]
fn a_wrapped_line_keeps_its_paragraphs_direction() {
    let desk = desk();
    let of = |lines: &str| {
        set(&desk, &format!("font = 'dejavu.ttf'\nbox = [30, 0, 40, 30]\ntext = {lines}"), "").0
    };
    // A right-to-left mark gives a paragraph that direction.
    let wrapped = of("'שלוםשלום Ann שרה'");
    assert!(
        wrapped == of("['שלוםשלום', \"\\u200fAnn שרה\"]")
            && wrapped != of("['שלוםשלום', 'Ann שרה']")
    );
}

//! Many copies.

use std::sync::atomic::Ordering;

use engrave_sheet::Edition;

use crate::support::*;

const ITEMS: [&str; 2] = [
    "type = 'portrait', photo = 'a.png', pitch = 1",
    "type = 'text', text = '{serial}', box = [10, 10, 40, 10], ink = 'Red'",
];

#[test]
fn a_run_of_100_cuts_and_stores_what_they_share_only_once() {
    let (sheet, shelf) = (sheet(&ITEMS), Shelf::default());
    let pdf = |copies: usize| {
        let (mut file, fields) =
            (Vec::new(), (0..copies).map(|copy| sheet.fields().later(copy)).collect());
        Edition::new(&sheet, fields, &shelf, &target(&sheet, "", "pdf", copies))
            .unwrap()
            .write_pdf(&mut file, &|_| {})
            .unwrap();
        String::from_utf8_lossy(&file).into_owned()
    };
    let run = pdf(100);
    assert_eq!(
        (
            shelf.analysed.load(Ordering::Relaxed),
            run.matches("/Type /Page\n").count(),
            run.matches("/Subtype /Form").count()
        ),
        (1, 100, 1)
    );
    assert!(!pdf(1).contains("/Form"));
}

#[test]
fn as_many_as_fit_share_a_page_which_is_turned_to_hold_more() {
    let sheet = sheet(&ITEMS[1..]);
    // Within margins of 7 mm, A4 holds 1 × 4 of them upright, and 2 × 3 on its side.
    for (options, most, count, step) in [
        ("page=A4", 99, 6, 100.0),
        ("page='A4 portrait'", 99, 4, 0.0),
        ("page=A4 bleed=2mm", 99, 6, 104.0),
        ("page=A4 margin=0", 99, 8, 100.0),
        ("page=A3", 2, 2, 100.0),
    ] {
        let places = target(&sheet, options, "pdf", most).places();
        assert_eq!(places.len(), count, "{options}");
        assert_near(
            [places[1].min.x - places[0].min.x, places[1].size().y].map(|side| side * 25.4 / 96.0),
            [step, 60.0],
            0.01,
        );
    }
    let (shelf, fields) =
        (Shelf::default(), (0..13).map(|copy| sheet.fields().later(copy)).collect());
    let edition =
        Edition::new(&sheet, fields, &shelf, &target(&sheet, "page=A4", "pdf", 13)).unwrap();
    assert_eq!(
        (edition.pages(), edition.fields(2).len(), edition.fields(2)[0].get("serial")),
        (3, 1, Some("000013"))
    );
}

#[test]
fn a_fault_in_a_late_copy_is_found_before_anything_is_cut() {
    let (sheet, shelf) = (sheet(&["type = 'portrait', photo = '{photo}'"]), Shelf::default());
    let copies = ["a.png", "a.png", "lost.jpg"].map(|photo| {
        let mut fields = sheet.fields();
        fields.set("photo", photo).map(|()| fields).unwrap()
    });
    let error =
        Edition::new(&sheet, copies.into(), &shelf, &target(&sheet, "", "pdf", 3)).unwrap_err();
    assert_eq!((error.copy, error.line, shelf.analysed.into_inner()), (Some(2), Some(4), 0));
}

//! The photo's options as fields, and how a template adapts to its photo.

use std::path::Path;

use engrave_sheet::*;

use crate::support::*;

const PORTRAIT: &str = "type = 'portrait', photo = '{photo}', cut = 'rows', pitch = 2";

fn svg(sheet: &Sheet, settings: &[(&str, &str)]) -> String {
    let mut fields = sheet.fields();
    for (name, value) in [("photo", "a.png")].iter().chain(settings) {
        fields.set(name, value).unwrap();
    }
    let (shelf, target) = (Shelf::default(), target(sheet, "", "svg", 1));
    Edition::new(sheet, vec![fields], &shelf, &target)
        .unwrap()
        .drawing(0)
        .unwrap()
        .to_svg()
        .unwrap()
}

#[test]
fn a_field_sets_an_option_of_the_photo_in_place_of_the_sheets_own() {
    let own = sheet(&[&format!("{PORTRAIT}, zoom = 3")]);
    let expected = svg(&sheet(&[&format!("{PORTRAIT}, zoom = 2, rotate = 90")]), &[]);
    assert!(svg(&own, &[("zoom", "2"), ("Photo rotate", "90")]) == expected);
    assert!(svg(&own, &[("zoom", "")]) == svg(&own, &[]) && svg(&own, &[]) != expected);
    let error = own.fields().set("zoom", "huge").unwrap_err().to_string();
    assert!(error.starts_with("zoom must be a number"), "{error}");
    assert!(sheet(&["type = 'rule'"]).fields().set("zoom", "2").is_err());
}

#[test]
fn every_template_takes_every_option_of_its_photo() {
    for template in Template::ALL {
        let sheet = Sheet::parse(template.text).unwrap();
        let options = sheet.photo_options();
        assert_eq!(options.len(), PHOTO_OPTIONS.len());
        let is_whole = ["invitation", "plaque"].contains(&template.name);
        assert!(options.contains(&("frame", if is_whole { "subject" } else { "head" }.into())));
        assert!(options.iter().all(|(name, value)| sheet.fields().set(name, value).is_ok()));
    }
}

#[test]
fn a_table_sets_the_options_by_column_but_a_persons_position_is_not_the_photos() {
    let table = "photo,Zoom,Position,Photo position,Cut,Photo cut\na.png,2,Treasurer,top,Oval,line\nb.png,far,Clerk,,Pear,\n";
    let (table, faults) =
        Table::read(table.as_bytes(), &sheet(&[PORTRAIT]).fields(), Path::new("")).unwrap();
    assert_eq!(table.unused, ["Position", "Cut"]);
    let [(_, row)] = &table.rows[..] else { panic!("one good row") };
    assert_eq!([row.get("photo-zoom"), row.get("photo-position")], [Some("2"), Some("top")]);
    assert_eq!(row.get("photo-cut"), Some("line"));
    assert!(matches!(&faults[..], [fault] if fault.line == Some(3)));
}

#[test]
fn a_place_fades_in_a_templates_oval_and_the_ground_stays_out_of_it() {
    let sheet = Sheet::parse(
        "adapt = true\npage.size = '60x60mm'\ninks = { Black = 'black', Red = 'red' }
        item = [
            { type = 'rule', fill = 1, ink = 'Red' },
            { type = 'portrait', photo = 'a.png', frame = 'subject', clip = 'oval', pitch = 1 },
        ]",
    )
    .unwrap();
    let print = Print::of(&sheet, &Shelf { has_house: true, ..Shelf::default() });
    let radii = |is_red| print.places(is_red).into_iter().map(|[x, y]| (x - 30.0).hypot(y - 30.0));
    assert!(radii(true).count() > 0 && radii(true).all(|radius| radius > 29.5));
    assert!(radii(false).count() > 0 && print.tone([27, 1, 6, 2]) == 0.0);
}

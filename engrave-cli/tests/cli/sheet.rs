//! `engrave sheet` and `engrave ornament`.

use crate::support::*;

const CARD: &str = "page.size = '60x40mm'\ninks = { Black = 'black', Red = 'red' }\nfields.name = 'Jo'
    [[item]]\ntype = 'rule'\nfill = 1\nline = 0\nink = 'Red'\n[[item]]\ntype = 'text'\ntext = '{name} {serial}'\nbox = [5, 15, 50, 10]\n";

fn card() -> Desk {
    let desk = Desk::new();
    desk.put("card.toml", CARD);
    desk
}

#[test]
fn every_template_goes_to_every_format() {
    let desk = desk_with_analysed_portrait();
    for template in ["note", "certificate", "stamp", "bookplate", "coaster"] {
        let pen = "--pen 0.3mm";
        for (extension, flags, sign) in [
            ("svg", "", "<path"),
            ("pdf", "", "/Separation"),
            ("png", "--dpi 100", "IDAT"),
            ("dxf", "", "LWPOLYLINE"),
            ("hpgl", pen, "PD"),
            ("gcode", &format!("{pen} --machine grbl-z"), "G1 X"),
        ] {
            let file = desk.make(
                extension,
                &format!(
                    "sheet --template {template} --photo a.png --set analysis=a.analysis {flags}"
                ),
            );
            assert!(
                file.len() > 20_000 && String::from_utf8_lossy(&file).contains(sign),
                "{template}.{extension}"
            );
            assert!(extension != "pdf" || file.len() < 5_000_000);
        }
    }
}

#[test]
fn a_flag_sets_an_option_of_the_photo_as_its_field_does() {
    let desk = desk_with_portrait();
    let stamp =
        |flags: &str| desk.make("svg", &format!("sheet --template stamp --photo a.png {flags}"));
    let by_flag = stamp("--zoom 1.3 --rotate -5 --background none");
    assert!(by_flag == stamp("--set zoom=1.3 --set rotate=-5 --set background=none"));
    assert!(by_flag != stamp(""));
}

#[test]
fn a_template_is_an_ordinary_file_whose_paths_start_beside_it() {
    let desk = desk_with_portrait();
    std::fs::create_dir(desk.path("work")).unwrap();
    desk.run("sheet --template stamp -o work/mine.toml");
    let edited = String::from_utf8(desk.read("work/mine.toml"))
        .unwrap()
        .replace("[fields]", "[fields]\nphoto = '..\\a.png'");
    desk.put("work/mine.toml", edited);
    assert!(desk.svg("sheet work/mine.toml") == desk.svg("sheet --template stamp --photo a.png"));
    desk.refuses("sheet --template stamp -o work/mine.toml", 1, &["is there already"]);
    desk.refuses("sheet --template stamp -o x.svg", 1, &["line ", "give one with --photo"]);
}

#[test]
fn the_bookplate_plots_with_one_pen_and_only_a_laser_has_no_strokes() {
    let desk = desk_with_analysed_portrait();
    let plot = String::from_utf8(desk.make(
        "hpgl",
        "sheet --template bookplate --photo a.png --set analysis=a.analysis --pen 0.25mm",
    ))
    .unwrap();
    assert_eq!(plot.lines().filter(|line| line.starts_with("SP")).collect::<Vec<_>>(), ["SP1;"]);
    let words = "ornament rosette --seed 2 --width 60mm";
    let (strokes, shapes) = (desk.svg(words), desk.svg(&format!("{words} --min-line 0.01mm")));
    assert!(
        strokes.contains("stroke-width")
            && !shapes.contains("stroke")
            && strokes.len() < shapes.len()
    );
    assert!(tone_gap(&rendered(&strokes, 8.0, 4), &rendered(&shapes, 8.0, 4), 4)[0] < 0.05);
    assert!(
        !desk
            .svg(
                "sheet --template coaster --photo a.png --set analysis=a.analysis --material slate"
            )
            .contains("stroke")
    );
}

#[test]
fn a_table_fills_numbered_files_named_files_or_one_pdf() {
    let desk = card();
    let utf16: Vec<_> =
        "\u{feff}name\r\nZoë\r\n../A/b\r\n".encode_utf16().flat_map(u16::to_le_bytes).collect();
    desk.put("names.csv", utf16);
    for output in ["a.svg", "{name}.svg", "all.pdf"] {
        desk.run(&format!("sheet card.toml --data names.csv --set serial=9 -o {output}"));
    }
    assert_eq!(
        desk.names(),
        ["-A-b.svg", "Zoë.svg", "a-1.svg", "a-2.svg", "all.pdf", "card.toml", "names.csv"]
    );
    assert!(
        desk.read("a-2.svg")
            == desk.make("svg", "sheet card.toml --set name=../A/b --set serial=10")
    );
    assert!(String::from_utf8_lossy(&desk.read("all.pdf")).contains("/Count 2"));
}

#[test]
fn a_table_and_a_sheet_are_read_in_the_encoding_that_windows_saves() {
    let desk = card();
    let clean = desk.svg("sheet card.toml --set name=Zoë~Müller");
    let sheet: Vec<_> =
        CARD.replace("Jo", "Zoë Müller").chars().map(|letter| letter as u8).collect();
    desk.put("names.csv", b"name\r\nZo\xeb M\xfcller\r\n").put("windows.toml", sheet);
    assert!(desk.svg("sheet card.toml --data names.csv") == clean);
    assert!(desk.svg("sheet windows.toml") == clean);
}

#[test]
fn a_run_that_cannot_be_finished_writes_nothing() {
    let desk = card();
    desk.put("a.csv", "name\nJo\n\u{50000}\n").put("c.csv", "name\nJo\njo\n");
    desk.refuses(
        "sheet card.toml --data a.csv -o x.svg",
        1,
        &["a.csv: line 3", "card.toml: line 11", "U+50000"],
    );
    desk.refuses("sheet card.toml --data c.csv -o {name}.svg", 2, &["add {serial}"]);
    desk.refuses("sheet card.toml --set nmae=Jo -o x.svg", 2, &["did you mean \"name\"?"]);
    desk.refuses("sheet card.toml --page 50x30mm -o x.svg", 2, &["60.0 × 40.0 mm"]);
    assert_eq!(desk.names(), ["a.csv", "c.csv", "card.toml"]);
}

#[test]
fn sheets_share_a_page_with_their_bleed_their_crop_marks_and_their_outlines() {
    let svg = card().svg("sheet card.toml --copies 3 --page 150x110mm --bleed 2mm");
    let [_, (_, ground), (label, marks)] = &layers(&svg)[..] else { panic!() };
    assert_near(bounds(ground), [11.0, 11.0, 139.0, 99.0], 0.05);
    assert_eq!((label.as_str(), marks.len()), ("3 crop marks", 16));
    assert_near(bounds(&marks[..1]), [13.0, 6.0, 13.0, 11.0], 0.05);

    let svg = card().svg("sheet card.toml --copies 3 --page 150x110mm --outline --material wood");
    let [_, (label, edges)] = &layers(&svg)[..] else { panic!() };
    assert_eq!((label.as_str(), edges.len()), ("2 outline", 3));
    assert_near(bounds(edges), [14.0, 14.0, 136.0, 96.0], 0.05);
}

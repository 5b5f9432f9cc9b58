//! `engrave sheet` with several pages, other inks and other shapes.

use crate::support::*;

const CARD: &str = "page.size = '60x40mm'\nfields = { name = 'Ada', back = 'yes' }
    inks = { Black = 'black', Frame = 'as Black', Lace = 'as Black' }
    item = [
        { type = 'rule', inset = 2, line = 1, ink = 'Frame' },
        { type = 'rule', inset = 5, ink = 'Lace' },
        { type = 'text', text = '{name}', box = ['20%', '25%', '60%', '50%'], clearance = 'none' },
        { type = 'rule', fill = 1, line = 0, box = [0, 0, 10, 10], page = 2, when = '{back}' },
    ]";

fn card() -> Desk {
    let desk = Desk::new();
    desk.put("card.toml", CARD);
    desk
}

fn pages(pdf: &[u8]) -> usize {
    String::from_utf8_lossy(pdf).matches("/MediaBox").count()
}

#[test]
fn a_pdf_holds_each_back_and_another_format_gives_it_a_file() {
    let desk = card();
    desk.run("sheet card.toml --copies 2 -o a.svg");
    assert_eq!(desk.names(), ["a-1-back.svg", "a-1.svg", "a-2-back.svg", "a-2.svg", "card.toml"]);
    assert!(desk.read("a-1-back.svg") == desk.make("svg", "sheet card.toml --only-page 2"));
    let counts = ["", "--copies 3", "--copies 3 --page A4", "--set back=no", "--only-page 2"]
        .map(|flags| pages(&desk.make("pdf", &format!("sheet card.toml {flags}"))));
    assert_eq!(counts, [2, 6, 2, 1, 1]);
    let piped = desk.run("sheet card.toml -o -");
    assert!(
        piped.stdout == desk.read("a-1.svg")
            && String::from_utf8_lossy(&piped.stderr).contains("--only-page")
    );
    desk.refuses(
        "sheet card.toml --only-page 3 -o a.svg",
        2,
        &["--only-page", "nothing on page 3"],
    );
}

#[test]
fn on_a_page_of_copies_each_back_lies_behind_its_front() {
    let desk = card();
    desk.run("sheet card.toml --copies 3 --page 140x100mm --margin 10mm --dpi 25.4 -o a.png");
    let back = image::load_from_memory(&desk.read("a-back.png")).unwrap().into_luma8();
    // The fronts are at the top left, the top right and the bottom left.
    let is_inked = [(15, 15), (75, 15), (15, 55), (75, 55)].map(|at| back[at][0] < 128);
    assert_eq!(is_inked, [true, true, false, true]);
}

#[test]
fn other_inks_take_the_places_of_a_sheets_own() {
    let desk = card();
    let widths = |flags: &str| {
        let inks =
            layers(&desk.svg(&format!("sheet card.toml --only-page 1 --min-line 0.01mm {flags}")));
        inks.into_iter()
            .map(|(name, paths)| (name, (bounds(&paths)[2] - bounds(&paths)[0]).round() as u32))
            .collect::<Vec<_>>()
    };
    let [one, two, three] = ["", "--inks navy,red", "--inks navy,red,teal"].map(widths);
    let letters = two[0].1;
    assert!(letters <= 36 && two[0].0.contains("navy") && three[2].0.contains("teal"), "{two:?}");
    let only_widths =
        |inks: Vec<(String, u32)>| inks.into_iter().map(|ink| ink.1).collect::<Vec<_>>();
    assert_eq!(
        [one, two, three].map(only_widths),
        [vec![56], vec![letters, 56], vec![letters, 56, 50]]
    );
    desk.refuses("sheet card.toml --inks navy,red,teal,pink -o a.svg", 2, &["--inks", "only 3"]);
}

#[test]
fn every_template_takes_three_inks_and_any_cut() {
    let desk = desk_with_analysed_portrait();
    for template in engrave_sheet::Template::ALL.map(|template| template.name) {
        let flags = "--photo a.png --analysis a.analysis --only-page 1 --inks navy,red,teal --cut rows --width 60mm --min-line 0.1mm";
        let svg = desk.svg(&format!("sheet --template {template} {flags}"));
        assert_eq!(layers(&svg).len(), 3, "{template}");
    }
}

#[test]
fn a_plaque_takes_the_shape_of_its_board() {
    let desk = desk_with_analysed_portrait();
    let words = "sheet --template plaque --photo a.png --analysis a.analysis --cut rows --width 200mm --height 100mm --material wood --outline";
    for (shape, corner) in [("box", true), ("oval", false)] {
        let layers = layers(&desk.svg(&format!("{words} --set shape={shape}")));
        let [left, top, right, bottom] = bounds(&layers[0].1);
        assert_near([right - left, bottom - top], [192.0, 92.0], 1.0);
        for (_, paths) in &layers {
            assert_eq!(
                paths.iter().flatten().any(|&[x, y]| x < 15.0 && y < 10.0),
                corner,
                "{shape}"
            );
        }
    }
    desk.refuses(
        &format!("{words} --set shape=heart -o a.svg"),
        1,
        &["box, oval or circle", "heart"],
    );
}

#[test]
fn what_the_copies_of_a_page_share_is_the_same_picture_as_when_they_are_merged() {
    let desk = card();
    desk.put("a.csv", "name\nAda\nBob\nAda\n");
    let words = "sheet card.toml --data a.csv --only-page 1 --page 140x100mm --margin 10mm";
    let shared = desk.svg(words);
    assert_eq!(shared.matches("<g transform").count(), 6);
    let merged = desk.svg(&format!("{words} --editable"));
    assert!(tone_gap(&rendered(&shared, 2.0, 2), &rendered(&merged, 2.0, 2), 2)[0] < 0.05);
}

#[test]
fn a_pdf_says_that_its_paper_is_the_stock_and_so_does_its_preview() {
    let desk = card();
    let height = |flags: &str| {
        let notes =
            said(&desk, &format!("sheet card.toml --paper ivory {flags} --preview a.png -o a.pdf"));
        (notes.contains("stock"), image::load_from_memory(&desk.read("a.png")).unwrap().height())
    };
    assert_eq!([height("--print-paper"), height("--pdf-x")], [(false, 1600), (true, 1708)]);
    desk.refuses("sheet card.toml --pdf-x --editable -o a.pdf", 2, &["--pdf-x", "--editable"]);
    desk.refuses("sea --pdf-x -o a.pdf", 2, &["--pdf-x", "physical size"]);
}

#[test]
fn a_photo_that_is_too_small_for_its_printed_size_gets_a_note() {
    let desk = desk_with_portrait();
    let notes = |width: &str| {
        said(
            &desk,
            &format!(
                "portrait a.png --cut rows --subject all --width {width} --dpi 30 --pitch 2mm -o b.png"
            ),
        )
    };
    assert_eq!([notes("200mm"), notes("4000")], ["", ""]);
    assert!(notes("80in").contains("a.png: the photo has only 2 pixels to the inch"));
}

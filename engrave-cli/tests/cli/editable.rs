//! `--editable`: curves in named groups, which look as the plain file does.

use std::collections::BTreeSet;

use resvg::usvg::roxmltree::{Document, Node};
use svgtypes::{SimplePathSegment, SimplifyingPathParser};

use crate::support::*;

const BUST: &str = "portrait a.png --analysis a.analysis --width 40mm";
const CARD: &str =
    "page.size = '60x40mm'\nfields.name = 'Ada'\ninks = { 'R & D' = 'navy', Gold = 'gold' }
    [[item]]\ntype = 'rule'\nfill = 1\nink = 'Gold'\nbox = [2, 2, 56, 36]
    [[item]]\ntype = 'text'\ntext = '{name}'\nbox = [5, 5, 50, 20]\n";

/// The nodes that a drawing program shows. A loop that comes back to its start has only one there.
fn nodes(svg: &str) -> usize {
    let mut count = 0;
    let mut start = [0.0; 2];
    let mut pen = start;
    for segment in attributes(svg, "d").into_iter().flat_map(SimplifyingPathParser::from) {
        match segment.unwrap() {
            SimplePathSegment::MoveTo { x, y } => (start, pen) = ([x, y], [x, y]),
            SimplePathSegment::LineTo { x, y }
            | SimplePathSegment::CurveTo { x, y, .. }
            | SimplePathSegment::Quadratic { x, y, .. } => pen = [x, y],
            SimplePathSegment::ClosePath => {
                count -= usize::from((pen[0] - start[0]).hypot(pen[1] - start[1]) < 1e-3);
                continue;
            }
        }
        count += 1;
    }
    count
}

/// The name of each layer, and the names of its groups.
fn tree(svg: &str) -> Vec<(String, Vec<String>)> {
    let document = Document::parse(svg).unwrap();
    let name = |node: Node<'_, '_>| node.attribute("data-name").map(String::from);
    let layer = |node| Some((name(node)?, node.children().filter_map(name).collect()));
    document.root_element().children().filter_map(layer).collect()
}

/// The names of a PDF's layers.
fn pdf_layers(pdf: &[u8]) -> Vec<String> {
    let text = String::from_utf8_lossy(pdf);
    let name = |object: &str| Some(object.split_once('(')?.1.split_once(')')?.0.to_owned());
    text.split("/Type /OCG").skip(1).filter_map(name).collect()
}

#[test]
fn every_engine_and_process_keeps_its_tone() {
    let desk = desk_with_analysed_portrait();
    desk.put("card.toml", CARD);
    for words in [
        &format!("{BUST} --cut banknote --pitch 0.8mm"),
        &format!("{BUST} --cut burin --mirror"),
        &format!("{BUST} --cut woodcut"),
        &format!("{BUST} --cut stipple"),
        &format!("{BUST} --inks navy,pink"),
        &format!("{BUST} --material wood"),
        &format!("{BUST} --min-line 0.1mm --spread 0.02mm"),
        "plate ship --width 40mm --page A7 --outline",
        "plate ship --width 60mm --pen 0.3mm",
        "sea --width 40mm",
        "wordmark Ada --width 60mm --material rubber",
        "ornament rosette --width 40mm --accent peru",
        "sheet card.toml",
    ] {
        let [plain, editable] = ["", "--editable"].map(|flag| desk.svg(&format!("{words} {flag}")));
        let [before, after] = [&plain, &editable].map(|svg| rendered(svg, 8.0, 8));
        // Boxes of 5 mm hold several lines at any of these pitches.
        let [most, _] = tone_gap(&before, &after, 9);
        assert!(most < 0.02, "{words}: {most}");
        assert!(attributes(&editable, "d").iter().any(|data| data.contains('c')), "{words}");
    }
}

#[test]
fn smooth_lines_take_far_fewer_nodes() {
    let desk = desk_with_analysed_portrait();
    for words in [&format!("{BUST} --cut spiral --pitch 0.8mm"), "ornament rosette"] {
        let [plain, editable] =
            ["", "--editable"].map(|flag| nodes(&desk.svg(&format!("{words} {flag}"))));
        assert!(2 * editable < plain, "{words}: {editable} of {plain}");
    }
}

#[test]
fn a_woodcut_of_40_mm_has_under_2500_nodes() {
    let words = format!("{BUST} --cut woodcut --editable");
    let svg = desk_with_analysed_portrait().svg(&words);
    assert!(nodes(&svg) < 2500, "{}", nodes(&svg));
}

#[test]
fn each_ink_is_a_layer_of_the_materials_that_it_has() {
    let desk = desk_with_analysed_portrait();
    let words = format!("{BUST} --cut burin --inks navy,pink --outline --editable");
    let svg = desk.svg(&words);
    let layers = tree(&svg);
    assert_eq!(
        layers.iter().map(|layer| &layer.0).collect::<Vec<_>>(),
        ["navy", "pink", "outline"]
    );
    let groups = &layers[0].1;
    assert!(["contour", "features", "ground"].iter().all(|&name| groups.contains(&name.into())));
    assert_eq!(groups.iter().collect::<BTreeSet<_>>().len(), groups.len());
    let ids = attributes(&svg, "id");
    assert_eq!(ids.iter().collect::<BTreeSet<_>>().len(), ids.len());

    let pdf = pdf_layers(&desk.make("pdf", &words));
    assert_eq!((pdf[0].as_str(), &pdf[1..=groups.len()]), ("1 navy", &groups[..]));

    desk.run(&format!("{words} --split -o b.svg"));
    assert_eq!(tree(&String::from_utf8(desk.read("b-1-navy.svg")).unwrap()), layers[..1]);
    let alone = desk.command(&format!("{words} -o -")).env("RAYON_NUM_THREADS", "1").output();
    assert!(alone.unwrap().stdout == svg.as_bytes());
}

#[test]
fn the_copies_of_a_run_share_their_layers() {
    let desk = Desk::new();
    desk.put("card.toml", CARD).put("a.csv", "name\nAda\nAlan\n");
    let words = "sheet card.toml --data a.csv --editable";
    let pdf = desk.make("pdf", words);
    assert!(String::from_utf8_lossy(&pdf).contains("/Count 2"));
    assert_eq!(pdf_layers(&pdf), ["1 R & D", "text", "2 Gold", "rule"]);
    let page = desk.svg(&format!("{words} --page A5 --per-page 2"));
    let inks = [("R & D".into(), vec!["text".into()]), ("Gold".into(), vec!["rule".into()])];
    assert_eq!(tree(&page)[..2], inks);
}

#[test]
fn other_formats_say_that_it_has_no_effect() {
    let desk = Desk::new();
    for extension in ["png", "dxf"] {
        let note = said(&desk, &format!("wordmark --editable Ada --width 90 -o a.{extension}"));
        assert!(
            note.contains("--editable has no effect on any file but an SVG or a PDF"),
            "{note}"
        );
        let plain = desk.make(extension, "wordmark Ada --width 90");
        assert!(desk.read(&format!("a.{extension}")) == plain);
    }
}

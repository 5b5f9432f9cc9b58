use engrave_plot::{Page, Svg};
use engrave_ribbon::{Error, Ink, Rect, StrokePoint, StrokeSink};
use resvg::usvg::{self, roxmltree::Document};

use crate::support::*;

fn document(page: Page<'_>, strokes: &[Vec<StrokePoint>], closed: bool) -> String {
    let mut svg = Svg::new(String::new(), page).unwrap();
    strokes.iter().for_each(|points| svg.stroke(Ink::MAIN, closed, points).unwrap());
    svg.finish().unwrap()
}

fn paths(text: &str) -> Vec<String> {
    let document = Document::parse(text).unwrap();
    document.descendants().filter_map(|node| node.attribute("d")).map(String::from).collect()
}

#[test]
fn many_ribbons_share_a_few_paths() {
    let dash = |i: i32| line(&[(0.0, i as f32), (9.0, i as f32 + 3.0)], 0.5);
    let text = document(
        Page::new([10.0, 20_010.0], 0.05),
        &(0..20_000).map(dash).collect::<Vec<_>>(),
        false,
    );
    let paths = paths(&text);
    assert!(paths.len() <= text.len() / 59_000 + 1 && paths.iter().all(|data| data.len() < 64_000));
    let ribbons: usize = paths.iter().map(|data| parse(data).len()).sum();
    assert_eq!(ribbons, 20_000);
    let last = parse(&paths[paths.len() - 1]);
    assert_eq!(
        winding(&last, (4.5 * 20.0, 20_000.5 * 20.0)),
        1,
        "each path starts from the origin"
    );
}

#[test]
fn a_ribbon_too_long_for_one_path_is_split_without_a_gap() {
    let at = |i: f32| (i / 30_000.0 * std::f32::consts::TAU).sin_cos();
    let at = |i: f32| (5010.0 + 5000.0 * at(i).0, 5010.0 + 5000.0 * at(i).1);
    let ring: Vec<StrokePoint> =
        (0..30_000).map(|i| (at(i as f32), 1.0 + (i % 2) as f32).into()).collect();
    let paths = paths(&document(Page::new([10_020.0; 2], 0.05), &[ring], true));
    assert!(paths.len() > 1 && paths.iter().all(|data| data.len() < 64_000));
    let outline =
        parse(&paths.iter().map(|data| data.replacen('m', "M0 0zm", 1)).collect::<String>());
    for i in [7_500, 15_000, 22_500, 30_000].into_iter().flat_map(|i| i - 3..i + 3) {
        let (x, y) = at(i as f32 + 0.5);
        assert!(winding(&outline, (x * 20.0, y * 20.0)) > 0, "a gap after point {i}");
    }
}

#[test]
fn nothing_lies_off_the_page_and_paper_is_only_there_if_given() {
    let page = Page::new([10.04, 7.0], 0.05);
    let strokes = [line(&[(-5.0, -5.0), (20.0, 12.0)], 9.0)];
    let bare = document(page, &strokes, false);
    let outline = parse(&paths(&bare)[0]);
    assert!(
        area(&outline) > 0.0
            && outline.iter().flatten().all(|&at| Rect::of_size((200.8, 140.0)).contains(at))
    );
    assert!(!bare.contains("<rect"));
    assert!(
        document(page.with_paper([255, 0, 16, 255]), &strokes, false)
            .contains(r##"fill="#ff0010"/>"##)
    );
}

#[test]
fn a_title_stays_text() {
    let title = "</svg><script>alert('a' & \"b\")</script>";
    let text = document(Page::new([9.0, 9.0], 0.05).with_title(&format!("{title}\0")), &[], false);
    let document = Document::parse(&text).unwrap();
    let elements: Vec<_> = document.descendants().filter(|node| node.is_element()).collect();
    assert_eq!(elements.len(), 2);
    assert_eq!(elements[1].text().map(str::trim_end), Some(title));
}

#[test]
fn a_physical_page_keeps_its_size() {
    let text =
        document(Page::new([100.0 * 96.0 / 25.4, 96.0], 0.05).with_physical(true), &[], false);
    assert!(text.contains(r#"width="100mm" height="25.4mm""#), "{text}");
    let size =
        usvg::Tree::from_str(&text, &Default::default(), &Default::default()).unwrap().size();
    assert!((size.height() - 96.0).abs() < 1e-3);
}

#[test]
fn a_bad_page_or_ink_is_an_error() {
    for (side, grid) in [(0.0, 0.05), (f32::NAN, 0.05), (9.0, 0.0), (-9.0, -1.0), (1e30, 1.0)] {
        assert_eq!(
            Svg::new(String::new(), Page::new([side; 2], grid)).err(),
            Some(Error::OutOfRange)
        );
    }
    let mut svg = Svg::new(String::new(), Page::new([9.0; 2], 0.05)).unwrap();
    assert_eq!(svg.begin(Ink(1), false), Err(Error::UnknownInk(Ink(1))));
}

//! Logos and fonts as their makers save them.

use crate::support::*;

const MARK: &str = "<path d='M30 20h14v46h26v14H30z'/>";

fn svg(body: &str) -> String {
    format!("<svg xmlns='http://www.w3.org/2000/svg' viewBox='0 0 99 99'>{body}</svg>")
}

const CUT: &str = "wordmark --shape logo.svg --width 120 --scale 1";

#[test]
fn a_mark_on_a_white_card_is_the_mark() {
    let desk = Desk::new();
    let [bare, carded] = ["", "<rect width='99' height='99' rx='16' fill='white'/>"]
        .map(|card| desk.put("logo.svg", svg(&format!("{card}{MARK}"))).ink(CUT));
    assert!(mean(&bare) > 0.1 && tone_gap(&bare, &carded, 4)[1] < 0.01);
}

#[test]
fn only_text_and_pictures_that_would_show_are_refused() {
    let desk = Desk::new();
    let expected = desk.put("logo.svg", svg(MARK)).svg(CUT);
    let unseen = "<style>.off{display:none}</style><text> </text><text/><g class='off'><text>A</text></g>
        <text visibility='hidden'>B</text><g opacity='0'><text>C</text></g><defs><text>D</text></defs>
        <metadata><a:image xmlns:a='http://ns.adobe.com/xap/1.0/g/img/'>/9j/</a:image></metadata>
        <image class='off' href='a.png'/><foreignObject width='1' height='1'/>";
    assert!(desk.put("logo.svg", svg(&format!("{unseen}{MARK}"))).svg(CUT) == expected);
    for (seen, tag) in [
        ("<defs><text id='t'><tspan>A</tspan></text></defs><use href='#t'/>", "<text>"),
        (
            "<g fill='none'><foreignObject><p xmlns='http://www.w3.org/1999/xhtml'>A</p></foreignObject></g>",
            "<foreignObject>",
        ),
        ("<g fill='none'><image href='a.png' width='9' height='9'/></g>", "<image>"),
    ] {
        desk.put("logo.svg", svg(&format!("{seen}{MARK}"))).refuses(
            &format!("{CUT} -o out.svg"),
            1,
            &[tag],
        );
    }
}

/// A TrueType font as a WOFF whose tables are stored as they are.
fn woff(font: &[u8]) -> Vec<u8> {
    let long = |at: usize| u32::from_be_bytes(font[at..at + 4].try_into().unwrap()) as usize;
    let longs = |values: &[usize]| {
        values.iter().flat_map(|&value| (value as u32).to_be_bytes()).collect::<Vec<_>>()
    };
    let count = long(4) >> 16;
    let (start, mut entries, mut tables) = (44 + 20 * count, Vec::new(), Vec::new());
    for record in (0..count).map(|table| 12 + 16 * table) {
        let [tag, checksum, offset, length] = [0, 4, 8, 12].map(|field| long(record + field));
        entries.extend(longs(&[tag, start + tables.len(), length, length, checksum]));
        tables.extend(&font[offset..offset + length]);
        tables.resize(tables.len().next_multiple_of(4), 0);
    }
    let header = longs(&[
        long(0),
        start + tables.len(),
        count << 16,
        12 + 16 * count + tables.len(),
        0,
        0,
        0,
        0,
        0,
        0,
    ]);
    [b"wOFF".to_vec(), header, entries, tables].concat()
}

#[test]
fn web_fonts_are_read() {
    let desk = Desk::new();
    desk.put("a.woff", woff(include_bytes!("../../../engrave-io/fonts/archivo-900.ttf")));
    desk.put("a.woff2", include_bytes!("../../../engrave-web/site/fonts/archivo-latin-900.woff2"));
    let set = |flags: &str| desk.ink(&format!("wordmark Burin --width 300 --height 80 {flags}"));
    assert!(set("--font a.woff") == set(""));
    assert!(tone_gap(&set("--font a.woff2"), &set(""), 6)[1] < 0.01);
}

//! The burin cut in every format and process.

use crate::support::*;

fn desk() -> Desk {
    let desk = Desk::new();
    desk.put("a.jpg", photo("portrait.jpg")).put("a.analysis", photo("portrait.analysis"));
    desk
}

const PORTRAIT: &str = "portrait a.jpg --analysis a.analysis";

#[test]
fn it_is_the_default_and_its_svg_and_its_png_agree() {
    let (desk, words) = (desk(), format!("{PORTRAIT} --width 420"));
    let svg = desk.svg(&words);
    assert!(
        svg == desk.svg(&format!("{words} --cut burin"))
            && svg != desk.svg(&format!("{words} --cut banknote"))
    );
    let [most, mean] = tone_gap(&rendered(&svg, 6.0, 3), &desk.ink(&words), 12);
    assert!(most < 0.03 && mean < 0.006, "{most}, {mean}");
}

#[test]
fn a_pen_and_a_laser_keep_its_tone() {
    let (desk, words) = (desk(), format!("{PORTRAIT} --width 120mm --pitch 1.5mm --dpi 200"));
    let plain = desk.ink(&words);
    for process in ["--pen 0.3mm", "--min-line 0.15mm --bits 1"] {
        let [_, mean] = tone_gap(&desk.ink(&format!("{words} {process}")), &plain, 24);
        assert!(mean < 0.04, "{process}: {mean}");
    }
}

#[test]
fn in_light_ink_it_is_no_negative() {
    for ink in ["black", "white"] {
        let dark =
            desk().ink(&format!("{PORTRAIT} --width 210 --scale 2 --ink {ink}")).blurred(8.0);
        let [cheek, collar] = [[165, 185], [210, 320]].map(|[x, y]| dark.at(x, y));
        assert!(collar > cheek + 0.35, "{ink}: {collar}, {cheek}");
    }
}

#[test]
fn no_hatching_is_finer_than_a_nib_can_hold() {
    let lifts = |flags: &str| {
        figure(
            &said(&desk(), &format!("{PORTRAIT} --width 100mm {flags} -o plot.svg")),
            " pen lifts",
        )
    };
    assert!(lifts("--pen 0.8mm") < 0.5 * lifts("--pen 0.2mm"));
}

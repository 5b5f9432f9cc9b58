use crate::support::{Desk, attributes, mean, rendered};

#[test]
fn every_listed_plate_is_cut_as_a_titled_svg_within_its_budget() {
    let desk = Desk::new();
    let list = String::from_utf8(desk.run("plate --list").stdout).unwrap();
    assert_eq!(
        list,
        "map\ncart\nbank\nskyline\nship\nlighthouse\nballoon\nlocomotive\nobservatory\nwatch\n"
    );
    for name in list.lines() {
        let svg = desk.svg(&format!("plate {name} --width 400"));
        assert_eq!(
            [attributes(&svg, "height"), attributes(&svg, "viewBox")],
            [["300"], ["0 0 8000 6000"]]
        );
        assert!(svg.contains("<title>A") && svg.len() < 150_000, "{name}");
    }
}

#[test]
fn a_phase_moves_the_plate_and_a_whole_cycle_does_not() {
    let desk = Desk::new();
    let [rest, moved, whole] =
        ["0", "25%", "1"].map(|phase| desk.svg(&format!("plate ship --width 300 --phase {phase}")));
    assert!(rest == whole && rest != moved);
}

#[test]
fn a_plate_keeps_its_shape_in_the_middle_of_any_sheet() {
    let picture = rendered(&Desk::new().svg("plate map --width 400 --height 150"), 1.0, 1);
    let inked: Vec<_> = (0..400).filter(|&x| picture.at(x, 75) > 0.1).collect();
    assert!((100..104).contains(&inked[0]) && (296..300).contains(&inked[inked.len() - 1]));
}

#[test]
fn a_night_scene_stays_dark_under_light_ink() {
    let desk = Desk::new();
    for ink in ["black", "white"] {
        let picture = desk.ink(&format!("plate observatory --width 400 --scale 1 --ink {ink}"));
        let moon = mean(&engrave_core::Plane::from_fn(20, 20, |x, y| picture.at(52 + x, 46 + y)));
        assert!(moon < 0.75 && mean(&picture) > 0.4, "{ink}");
    }
}

#[test]
fn a_wrong_name_or_phase_is_a_usage_error_that_says_what_is_right() {
    let desk = Desk::new();
    desk.refuses("plate zeppelin -o a.svg", 2, &["zeppelin", "map, cart"]);
    desk.refuses("plate ship --phase 2 -o a.svg", 2, &["--phase", "from 0 to 1"]);
    desk.refuses("plate ship", 2, &["--output"]);
    desk.refuses("plate -o a.svg", 2, &["<NAME>"]);
    desk.refuses("plate ship --list", 2, &["--list"]);
    assert!(desk.names().is_empty());
}

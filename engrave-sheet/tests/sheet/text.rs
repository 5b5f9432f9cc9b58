//! Lettering.

use crate::support::*;

fn text(keys: &str) -> Print {
    Print::new(&[&format!("type = 'text', {keys}")])
}

#[test]
fn text_has_its_size_until_it_must_shrink_or_wrap_to_fit() {
    // A capital of Old Standard is 0.712 em high.
    let [_, top, right, bottom] =
        text("text = 'HE', size = 10, box = [10, 10, 80, 40], align = 'right'").bounds();
    assert_near([top, right, bottom], [26.44, 90.0, 33.56], 0.15);
    let long = "text = 'THE LINE THAT HAS THE MOST LETTERS', size = 10, box = [10, 10, 80, 40]";
    let ([left, top, right, bottom], wrapped) =
        (text(&format!("{long}, lines = 1")).bounds(), text(long).bounds());
    assert_near([left, right], [10.0, 90.0], 0.15);
    assert!(
        bottom - top < 4.0
            && wrapped[3] - wrapped[1] > 25.0
            && wrapped[0] >= 10.0
            && wrapped[3] <= 50.0
    );
}

#[test]
fn no_style_or_font_leaves_its_box_or_has_a_line_under_it() {
    for keys in [
        "font = 'script'",
        "style = 'shaded', font = 'bold', shade = 1",
        "style = 'stroke', font = 'italic'",
        "font = 'sans', tracking = 0.2",
    ] {
        let item = format!(
            "type = 'text', text = 'Åsa Jýgg', box = [10, 20, 80, 20], clearance = 0.6, {keys}"
        );
        let print = Print::new(&[
            "type = 'rule', fill = 0.5, pitch = 0.5, line = 0, angle = 30, ink = 'Red'",
            &item,
        ]);
        let ([left, top, right, bottom], ground) = (print.bounds(), print.places(true));
        assert!(
            left > 9.5
                && top > 19.5
                && right < 90.5
                && bottom < 40.5
                && (right - left > 78.0 || bottom - top > 18.0),
            "{keys}"
        );
        let near: Vec<_> = ground.iter().filter(|[_, y]| (19.0..41.0).contains(y)).collect();
        let is_clear = |[x, y]: &[f32; 2]| {
            near.iter().all(|[a, b]| (a - x).abs() > 0.25 || (b - y).abs() > 0.25)
        };
        assert!(
            near.len() > 9000 && print.places(false).iter().step_by(23).all(is_clear),
            "{keys}"
        );
    }
}

#[test]
fn text_on_an_arc_keeps_its_distance_from_the_centre() {
    for (arc, centre) in [(25, 55.0), (-25, 5.0)] {
        let places =
            text(&format!("text = 'HHHHHHHHHHHH', size = 5, box = [10, 25, 80, 10], arc = {arc}"))
                .places(false);
        assert!(
            places.iter().all(|[x, y]| ((x - 50.0).hypot(y - centre) - 25.0).abs() < 1.9)
                && places.iter().any(|[x, _]| *x < 31.0)
        );
    }
}

#[test]
fn shading_swells_toward_the_top_and_cut_out_letters_are_what_solid_ones_are_not() {
    let shaded = text("text = 'I', font = 'sans', style = 'shaded', box = [0, 0, 100, 60]");
    assert!(shaded.tone([47, 3, 6, 6]) > 0.95 && shaded.tone([47, 48, 6, 9]) < 0.55);
    let cut = Print::new(&[
        "type = 'rule', fill = 1, line = 0",
        "type = 'text', text = 'Ox', style = 'cut-out', clearance = 0",
    ]);
    assert_near(
        [cut.tone([0, 0, 100, 60]) + text("text = 'Ox'").tone([0, 0, 100, 60])],
        [1.0],
        0.003,
    );
}

#[test]
fn a_built_in_font_that_lacks_a_letter_has_another_stand_in() {
    for keys in ["font = 'script'", "font = 'sans'", "style = 'stroke'"] {
        assert!(text(&format!("text = 'Жанна', {keys}")).tone([0, 0, 100, 60]) > 0.01, "{keys}");
    }
}

#[test]
fn text_that_could_not_be_read_is_refused() {
    let item =
        format!("type = 'text', lines = 1, box = [0, 0, 20, 9], text = '{}'", "long ".repeat(40));
    assert!(
        drawing(&sheet(&[&item]), &Shelf::default())
            .unwrap_err()
            .cause
            .contains("too long for its box")
    );
}

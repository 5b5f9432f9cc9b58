//! Materials, the test card, curves of tone, and G-code that burns.

use engrave_core::Plane;
use image::{GrayImage, ImageFormat, Luma};

use crate::support::*;

const PHOTO: &str = "portrait a.png --subject all --width 40mm";

#[test]
fn no_move_but_a_pass_can_burn_even_outside_laser_mode() {
    let desk = desk_with_portrait();
    desk.put(
        "m.toml",
        "base = 'grbl-laser'\nfull-power = 255\nstart = 'G0 X5 Y5'\nend = 'G0 X9 Y9'",
    );
    for (words, power) in [
        (format!("{PHOTO} --material slate --outline --bleed 2mm"), 400.0),
        ("sea --width 40mm --spot 0.1mm --machine m.toml".into(), 102.0),
    ] {
        let gcode =
            String::from_utf8(desk.make("gcode", &format!("{words} --power 40% --speed 20mm/s")))
                .unwrap();
        // The last job is taken to have left it on at full power.
        let (mut is_on, mut strength, mut feed, mut burnt) = (true, 1000.0, 0.0, 0);
        for line in gcode.lines() {
            (strength, feed) =
                (word(line, 'S').unwrap_or(strength), word(line, 'F').unwrap_or(feed));
            is_on = word(line, 'M').map_or(is_on, |code| code == 4.0 || is_on && code != 5.0);
            match (word(line, 'G'), word(line, 'M')) {
                (Some(0.0), _) => assert_eq!(strength, 0.0, "{line}"),
                (Some(1.0), _) => {
                    assert!(is_on && strength == power && feed == 1200.0, "{line}");
                    burnt += 1;
                }
                (_, Some(0.0)) => assert!(!is_on && strength == 0.0),
                (_, Some(4.0)) => assert_eq!(strength, 0.0),
                _ => {}
            }
        }
        assert!(burnt > 500 && !is_on && strength == 0.0);
        assert_eq!(gcode.contains("\nM0\n"), words.contains("--outline"));
    }
}

#[test]
fn a_material_is_its_flags_and_each_can_be_overridden() {
    let desk = desk_with_portrait();
    let png = |flags: &str| desk.make("png", &format!("{PHOTO} --pitch 0.8mm {flags}"));
    assert!(
        png("--material glass")
            == png("--invert --mirror --dpi 200 --bits 1 --min-line 0.16mm --spot 0.18mm")
    );
    assert!(
        png(
            "--material glass --invert=false --mirror=false --dpi 300 --bits 8 --min-line none --spread none"
        ) == png("--dpi 300")
    );
}

/// The pixels in each group of inked ones that touch, at a side or at a corner.
fn marks(ink: &Plane) -> Vec<usize> {
    let (mut left, width, mut sizes) =
        (ink.values().iter().map(|&ink| ink > 0.5).collect::<Vec<_>>(), ink.width(), Vec::new());
    for start in 0..left.len() {
        let (mut open, mut size, mut is_at_border) = (vec![start], 0, false);
        while let Some(at) = open.pop() {
            if left.get_mut(at).is_some_and(std::mem::take) {
                size += 1;
                is_at_border |= [0, width - 1].contains(&(at % width))
                    || [0, ink.height() - 1].contains(&(at / width));
                open.extend(
                    [1, width - 1, width, width + 1]
                        .into_iter()
                        .flat_map(|step| [at + step, at.wrapping_sub(step)]),
                );
            }
        }
        sizes.extend(Some(size).filter(|&size| size > 0 && !is_at_border));
    }
    sizes
}

#[test]
fn one_bit_leaves_no_dust() {
    let desk = desk_with_portrait();
    for flags in [
        "--width 70mm --cut banknote",
        "--width 70mm --cut banknote --pitch 0.4mm",
        "--width 70mm --cut rows --pitch 1.5mm",
        "--width 80mm --cut burin",
    ] {
        let sizes =
            marks(&desk.ink(&format!("portrait a.png --dpi 254 --spread 0.1mm --bits 1 {flags}")));
        let specks = sizes.iter().filter(|&&size| size < 3).count();
        assert!(
            sizes.len() > 50 && !sizes.contains(&1) && specks * 25 <= sizes.len(),
            "{flags}: {specks} of {}",
            sizes.len()
        );
    }
}

#[test]
fn the_card_has_the_tones_and_the_widths_that_its_labels_say() {
    let desk = Desk::new();
    desk.put("tones.csv", "0,0\n25,50\n100,100");
    let ink_in = |card: &Plane, column: usize, top: usize| {
        mean(&Plane::from_fn(60, 60, |x, y| card.at(80 * column + 10 + x, top + y)))
    };
    let (card, corrected) = (
        desk.ink("test-card --dpi 254 --pitch 0.5mm"),
        desk.ink("test-card --dpi 254 --pitch 0.5mm --curve tones.csv"),
    );
    assert!(
        (0..=10).all(|column| (ink_in(&card, column, 105) - column as f32 / 10.0).abs() < 0.02)
    );
    assert!((ink_in(&corrected, 5, 105) - 0.25).abs() < 0.02 && card.size() == [880, 600]);
    // In one bit the combs are of whole pixels, and no correction reaches them.
    let burnt = desk.ink("test-card --material wood");
    for (column, [lines, gaps]) in
        (0..=10).map(|column| (column, [295, 485].map(|top| ink_in(&burnt, column, top))))
    {
        assert_near(
            [lines, 1.0 - gaps].map(|share| f64::from(share) * 60.0 / 3.0),
            [column as f64 + 1.0; 2],
            0.01,
        );
    }
}

#[test]
fn a_curve_undoes_what_the_process_does_to_each_tone() {
    let desk = Desk::new();
    // A process that gives the square root of what it is asked for.
    desk.put(
        "t.csv",
        (0..=10)
            .map(|step| format!("{},{}\n", 10 * step, 200.0 - 150.0 * (step as f32 / 10.0).sqrt()))
            .collect::<String>(),
    );
    desk.put(
        "a.png",
        encoded(GrayImage::from_fn(150, 60, |x, _| Luma([x as u8])), ImageFormat::Png),
    );
    for cut in ["rows", "banknote", "burin"] {
        let words =
            format!("portrait a.png --subject all --levels 0,1 --width 450 --pitch 3 --cut {cut}");
        let (plain, corrected) = (desk.ink(&words), desk.ink(&format!("{words} --curve t.csv")));
        for left in (60..800).step_by(120) {
            let [wanted, asked] = [&plain, &corrected]
                .map(|ink| mean(&Plane::from_fn(60, 240, |x, y| ink.at(left + x, 60 + y))));
            assert!((asked.sqrt() - wanted).abs() < 0.03, "{cut}: {asked} for {wanted}");
        }
    }
    desk.put("bad.csv", "0,1\n5O,2").refuses(
        "sea --curve bad.csv -o a.svg",
        1,
        &["bad.csv", "line 2"],
    );
}

#[test]
fn the_preview_shows_the_burn_on_its_material_the_right_way_round() {
    let desk = Desk::new();
    desk.put(
        "a.png",
        encoded(
            GrayImage::from_fn(80, 20, |x, _| Luma([if x < 40 { 0 } else { 255 }])),
            ImageFormat::Png,
        ),
    );
    for (material, is_bare_on_left) in [("slate", true), ("glass", true), ("wood", false)] {
        desk.run(&format!("{PHOTO} --cut rows --material {material} --preview p.png -o a.svg"));
        let preview =
            image::load_from_memory(&desk.read("p.png")).unwrap().thumbnail_exact(4, 1).into_rgb8();
        let (left, right) = (preview[(0, 0)], preview[(3, 0)]);
        let [red, _, blue] = if is_bare_on_left { left.0 } else { right.0 };
        assert!(
            left[1] < 100 && right[1] > 150 && (red > blue) == (material == "wood"),
            "{material}: {left:?} {right:?}"
        );
    }
    desk.refuses(&format!("{PHOTO} --preview a.png -o b.svg"), 2, &["overwrite"]);
    desk.refuses(&format!("{PHOTO} --preview b.png -o b.png"), 2, &["another file"]);
}

#[test]
fn small_lettering_keeps_its_hairlines_in_one_bit() {
    let desk = Desk::new();
    desk.put(
        "s.toml",
        "page.size = '40x8mm'\nitem = [{ type = 'text', text = 'HUB etch HUB', size = '7pt' }]",
    );
    for material in ["glass", "slate"] {
        // Each letter is one piece.
        let pieces = marks(&desk.ink(&format!("sheet s.toml --material {material}"))).len();
        assert!((1..=10).contains(&pieces), "{material}: {pieces}");
    }
}

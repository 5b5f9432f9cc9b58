//! G-code, as a controller runs it, draws the picture that the preview shows.

use engrave_core::Plane;
use resvg::tiny_skia;

use crate::controller::{Controller, Settings, Tool};
use crate::support::*;

/// In millimetres. The preview is 2,400 pixels wide, and is compared at a quarter of that.
const PAGE: [f64; 2] = [80.0, 40.0];
const PIXELS: [usize; 2] = [600, 300];
const NIB: f32 = 0.3;
const PEN: &str = "--page 80x40mm~landscape --pen 0.3mm --speed 2400mm/min";
const LASER: &str = "--page 80x40mm~landscape --spot 0.3mm --power 30% --speed 2400mm/min";

/// A machine's profile, and whether its tool marks the work.
struct Rig {
    profile: &'static str,
    marks: fn(Tool) -> bool,
}

const Z_AXIS: fn(Tool) -> bool = |tool| tool.z < 0.01;
const SERVO: fn(Tool) -> bool = |tool| tool.power > 0.0;
/// A servo that lifts the pen at S90, and lets it fall with no power.
const HELD_UP: fn(Tool) -> bool = |tool| tool.power < 90.0;
const BEAM: fn(Tool) -> bool = |tool| {
    assert!([0.0, 300.0].contains(&tool.power));
    tool.power > 0.0
};

fn desk() -> Desk {
    let desk = Desk::new();
    desk.put("a.jpg", photo("portrait.jpg")).put("a.analysis", photo("portrait.analysis"));
    desk
}

/// The share of each pixel that is dark in the command's preview.
fn preview(desk: &Desk, words: &str, machine: &str) -> Plane {
    desk.run(&format!("{words} --machine {machine} --preview p.png -o p.gcode"));
    let image = image::load_from_memory(&desk.read("p.png")).unwrap().into_luma8();
    assert_eq!(image.dimensions(), (4 * PIXELS[0] as u32, 4 * PIXELS[1] as u32));
    Plane::from_fn(PIXELS[0], PIXELS[1], |x, y| {
        let is_dark = |i: &usize| image[((4 * x + i % 4) as u32, (4 * y + i / 4) as u32)][0] < 128;
        (0..16).filter(is_dark).count() as f32 / 16.0
    })
}

/// What a controller's moves leave on the page.
fn drawn(controller: &Controller, marks: fn(Tool) -> bool) -> Plane {
    let mut path = tiny_skia::PathBuilder::new();
    for step in controller.moves.iter().filter(|step| marks(step.tool[1])) {
        let [from, to] = [step.from, step.to].map(|[x, y]| (x as f32, (PAGE[1] - y) as f32));
        if path.last_point() != Some(from.into()) {
            path.move_to(from.0, from.1);
        }
        path.line_to(to.0, to.1);
    }
    let stroke = tiny_skia::Stroke {
        width: NIB,
        line_cap: tiny_skia::LineCap::Round,
        line_join: tiny_skia::LineJoin::Round,
        ..Default::default()
    };
    let scale = PIXELS[0] as f32 / PAGE[0] as f32;
    let mut pixmap = tiny_skia::Pixmap::new(PIXELS[0] as u32, PIXELS[1] as u32).unwrap();
    let transform = tiny_skia::Transform::from_scale(scale, scale);
    pixmap.stroke_path(&path.finish().unwrap(), &Default::default(), &stroke, transform, None);
    Plane::from_fn(PIXELS[0], PIXELS[1], |x, y| {
        f32::from(pixmap.pixels()[y * PIXELS[0] + x].alpha()) / 255.0
    })
}

/// Checks a picture on each rig, with GRBL's laser mode off and on. Returns each rig's G-code.
fn check(desk: &Desk, words: &str, expected: &Plane, rigs: &[Rig]) -> Vec<String> {
    assert!(mean(expected) > 0.01, "{words} is blank");
    let check_one = |&Rig { profile, marks }: &Rig| {
        desk.put("m.toml", profile);
        let gcode =
            String::from_utf8(desk.make("gcode", &format!("{words} --machine m.toml"))).unwrap();
        for is_laser_mode in [false, true] {
            let case = format!("{words}\n{profile}\n$32={}", u8::from(is_laser_mode));
            let settings = Settings { is_laser_mode, needs_homing: profile.contains("$H") };
            let controller = Controller::run(&gcode, settings);
            for step in &controller.moves {
                let is_on_page = (0..2).all(|axis| (0.0..=PAGE[axis]).contains(&step.to[axis]));
                let is_marking = marks(step.tool[1]);
                assert!(
                    is_on_page && (!is_marking || step.feed == Some(2400.0)),
                    "{case}: {step:?}"
                );
                // A pen must have settled before it moves, where a laser is switched by the move itself.
                let has_settled = marks(step.tool[0]) == is_marking;
                assert!(has_settled || profile.contains("laser"), "{case}: {step:?}");
            }
            assert!(!marks(controller.tool()), "{case} is left marking");
            // A missing stroke is a gap of 0.45. Half a nib may overhang the picture, where the preview is cut off.
            let [most, usual] = tone_gap(&drawn(&controller, marks), expected, 2);
            assert!(most < 0.3 && usual < 0.008, "{case}: {most} and {usual} apart");
        }
        gcode
    };
    rigs.iter().map(check_one).collect()
}

fn check_built_in_machines(picture: &str) {
    let desk = desk();
    let pens = [
        Rig { profile: "base = 'grbl-z'", marks: Z_AXIS },
        Rig { profile: "base = 'grbl-servo'", marks: SERVO },
    ];
    let laser = [Rig { profile: "base = 'grbl-laser'", marks: BEAM }];
    for (process, machine, rigs) in [(PEN, "grbl-z", &pens[..]), (LASER, "grbl-laser", &laser)] {
        let words = format!("{picture} {process}");
        let files = check(&desk, &words, &preview(&desk, &words, machine), rigs);
        assert!(files.iter().all(|gcode| gcode.ends_with("\nM2\n")));
    }
}

#[test]
fn each_cut_of_a_portrait_is_its_preview() {
    for cut in ["burin", "stipple", "woodcut", "line", "banknote", "rows", "spiral"] {
        check_built_in_machines(&format!("portrait a.jpg --analysis a.analysis --cut {cut}"));
    }
}

#[test]
fn each_other_engine_is_its_preview() {
    for picture in
        ["plate ship", "mountains", "sea --accent black", "wordmark Ada", "ornament rosette"]
    {
        check_built_in_machines(picture);
    }
}

#[test]
fn a_sheet_is_its_preview() {
    check_built_in_machines("sheet --template stamp --photo a.jpg --ink black --height 32mm");
}

#[test]
fn the_burn_on_a_material_is_its_preview() {
    let desk = desk();
    let laser = [Rig { profile: "base = 'grbl-laser'", marks: BEAM }];
    for (material, is_mirrored) in [("slate", false), ("rubber", true)] {
        let words = format!("wordmark Ada {LASER} --material {material}");
        let seen = preview(&desk, &words, "grbl-laser");
        // Slate turns pale where it is burnt, and a stamp leaves the paper white there.
        let burnt = Plane::from_fn(PIXELS[0], PIXELS[1], |x, y| {
            let x = if is_mirrored { PIXELS[0] - 1 - x } else { x };
            1.0 - seen.at(x, y)
        });
        check(&desk, &words, &burnt, &laser);
    }
}

#[test]
fn no_pen_profile_that_is_accepted_changes_the_picture() {
    let desk = desk();
    let words = format!("wordmark Ada {PEN}");
    let z_axis = |profile| Rig { profile, marks: Z_AXIS };
    let rigs = [
        z_axis("base = 'grbl-z'\nup = ['G91', 'G0 Z3']\ndown = 'G1 Z-3 F500'"),
        z_axis("base = 'grbl-z'\nup = ['G91', 'G0 Z3']"),
        z_axis("base = 'grbl-z'\nup = 'g91g0z3'\ndown = 'G91 G1 Z-3'\nstart = 'G0 X9 Y9'"),
        z_axis("base = 'grbl-z'\nup = 'G20 G0 Z0.2'\ndown = 'G20 G18 G1 Z0 F20'"),
        z_axis("base = 'grbl-z'\nup = 'G93 G1 Z3 F60'\ndown = 'G1 Z0'"),
        z_axis("base = 'grbl-z'\nup = 'G1 Z3'\ndown = 'G93 G1 Z0 F60'"),
        z_axis("base = 'grbl-z'\nstart = ['G0 X10 Y10', '$H', 'G91']\nend = ['G0 X70', 'M30']"),
        z_axis("base = 'grbl-z'\nstart = ['G20', 'G92 X0 Y0 Z0', 'G0 X2', 'G1 Z0 (touch)']"),
        Rig { profile: "base = 'grbl-servo'\ndown = ['G0 Z0', 'M3 S90', 'G4 P1']", marks: SERVO },
        Rig { profile: "base = 'grbl-servo'\nup = 'M3 S90'\ndown = 'M5'", marks: HELD_UP },
        Rig { profile: "base = 'grbl-servo'\nup = 'M3 S90'\ndown = 'S30'", marks: HELD_UP },
    ];
    check(&desk, &words, &preview(&desk, &words, "grbl-z"), &rigs);
}

#[test]
fn no_laser_profile_that_is_accepted_changes_the_picture() {
    let desk = desk();
    let words = format!("wordmark Ada {LASER}");
    let rigs = [
        "base = 'grbl-laser'\nstart = ['M8', 'G1 X5 Y5', '$32=1', '$30=1000', '$H']\nend = ['M9', 'M2']",
        "base = 'grbl-laser'\nstart = ['G91 G20', 'G0 X1 S0', 'G93']\nend = 'G1 X70 Y30'",
    ]
    .map(|profile| Rig { profile, marks: BEAM });
    check(&desk, &words, &preview(&desk, &words, "grbl-laser"), &rigs);
}

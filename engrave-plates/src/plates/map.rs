//! A surveyed island, with the surveyor's compass and dividers lying on the sheet. The needle
//! swings, and the dividers step along a line.

use crate::*;

const ISLAND: Point = p(178.0, 142.0);
const COMPASS: Point = p(334.0, 232.0);
/// Each hill's place and radius.
const HILLS: [(Point, f32); 7] = [
    (p(108.0, 138.0), 25.0), (p(136.0, 116.0), 33.0), (p(172.0, 104.0), 30.0), (p(208.0, 108.0), 25.0),
    (p(246.0, 104.0), 19.0), (p(132.0, 172.0), 19.0), (p(232.0, 146.0), 15.0),
];

pub(super) fn draw(s: &mut Scene) {
    s.part(&rect([0.0, 400.0], [0.0, 300.0])).outline(0.0).step(4.0).gap(0.6).shade(&|_, uv| 0.2 * ease(0.45, 0.8, (uv - p(0.45, 0.47)).length()));
    s.part(&coast(30.0)).outline(0.0).tone(0.0);
    for line in 1..8 {
        let out = line as f32 * (1.7 + 0.36 * line as f32);
        s.line(&coast(out), if line % 2 == 0 { 0.62 } else { 0.5 } - 0.035 * line as f32);
    }
    for line in 1..8 {
        let far = 50.0 * line as f32;
        s.rule(p(far, 0.0), p(far, 300.0), 0.25);
        s.rule(p(0.0, far), p(400.0, far), 0.25);
    }
    land(s);
    for (text, at) in [("12", p(34.0, 96.0)), ("9", p(300.0, 176.0)), ("14", p(246.0, 258.0)), ("21", p(226.0, 26.0)), ("17", p(30.0, 186.0))] {
        s.letter(text, at, p(5.0, 0.0));
    }
    rose(s, p(348.0, 58.0), 31.0);
    s.letter("N", p(348.0, 21.0), p(7.0, 0.0));
    title(s);
    compass(s);
    s.moving([292.0, 378.0], [190.0, 276.0], |s, phase| {
        let way = turn(0.72 + 0.09 * wave(2.0 * phase) * wave(0.5 * phase));
        s.shadow(&shape("-33,0 0,-4 33,0 0,4").placed(COMPASS + p(2.5, 3.0), way), 0.55);
        s.part(&shape("0,-4 34,0 0,4").placed(COMPASS, way)).pitch(0.6).ruled(70.0).tone(0.95);
        s.part(&shape("0,-4 -34,0 0,4").placed(COMPASS, way)).outline(1.2).tone(0.0);
        s.part(&circle(COMPASS, 3.6)).round(0.0);
    });
    s.moving([170.0, 345.0], [100.0, 280.0], dividers);
}

/// The shore, or the line that stands `out` to sea from it, where its creeks are smoothed away.
fn coast(out: f32) -> Shape {
    Shape::traced(if out > 0.0 { 170 } else { 340 }, &|t| {
        let way = turn(t);
        let octave = |scale: f32, reach: f32| grain(scale * way.x + 3.3, scale * way.y + 8.6) * reach / (reach + 0.06 * out * out);
        let bay = 30.0 * ease(0.06, 0.0, (t - 0.2).abs()) * 40.0 / (40.0 + out);
        let radius = 84.0 + 30.0 * octave(1.4, 400.0) + 24.0 * octave(3.6, 16.0) + 11.0 * octave(9.0, 2.0) + 4.0 * octave(23.0, 0.1) - bay;
        ISLAND + p(1.42 * way.x, way.y) * radius + way * out
    })
}

fn land(s: &mut Scene) {
    let shore = coast(0.0);
    s.part(&shore).outline(1.2).tone(0.0);
    s.stipple(&shore, &|at| 0.7 * ease(0.62, 1.0, p((at.x - ISLAND.x) / 1.42, at.y - ISLAND.y).length() / 84.0));
    // Hachures: tier upon tier of strokes down the slope, heavy where it faces from the light.
    for tier in 0..4 {
        for (top, radius) in HILLS {
            let slope = |height: f32, t: f32| {
                let way = turn(t);
                let spur = 1.0 + 0.55 * grain(1.7 * way.x + top.x, 1.7 * way.y + top.y + 0.5 * height);
                top + way * (spur * (radius - 7.4 * height).max(0.01))
            };
            if radius > 7.4 * tier as f32 + 4.0 {
                let foot = Shape::traced(40, &|t| slope(tier as f32, t));
                let course = |u, v| slope(tier as f32 + 1.0 - u, v);
                s.part(&foot).along(&course).pitch(0.8).outline(0.0).step(2.0).shade(&|_, uv| {
                    (0.42 + 0.07 * tier as f32 + 0.3 * wave(uv.y + 0.125) + 0.12 * wave(7.0 * uv.y)) * (1.0 - 0.85 * uv.x * uv.x)
                });
            }
        }
    }
    for (river, width) in [("168,134 ~176,150 ~170,164 ~186,178 200,196", 1.7), ("214,132 ~204,152 ~196,166 186,178", 1.0), ("140,150 ~156,158 170,164", 0.9)] {
        s.flick(&shape(river).rough(2.5), width);
    }
    for tree in 0..34 {
        let wood = if tree < 20 { p(262.0, 146.0) } else { p(92.0, 170.0) };
        let at = wood + turn(0.382 * tree as f32) * (4.0 + 0.8 * (tree % 20) as f32);
        s.part(&circle(at, 2.1)).outline(1.0).pitch(0.6).graded(-0.2, 0.7);
        s.rule(at + p(0.0, 2.0), at + p(0.0, 4.0), 0.5);
    }
    for house in 0..20 {
        let at = p(212.0, 172.0) + spin(p((house % 5) as f32 * 5.0, (house / 5) as f32 * 4.4), turn(-0.04));
        let length = s.random(1.6, 3.8);
        s.rule(at, at + turn(-0.04) * length, 2.6);
    }
    let stations = shape("136,116 208,108 232,146 136,116 132,172 232,146");
    s.line(&stations, 0.3);
    for at in stations.0 {
        s.part(&shape("0,-4 3.6,2.4 -3.6,2.4").moved(at.x, at.y)).outline(1.5).tone(0.0);
    }
    s.letter("HAVEN", p(166.0, 196.0), p(6.0, 0.0));
}

fn rose(s: &mut Scene, centre: Point, radius: f32) {
    s.part(&circle(centre, 0.74 * radius)).tone(0.0);
    s.line(&circle(centre, 0.66 * radius), 0.3);
    for point in 0..8 {
        let way = turn(0.25 * point as f32 + if point < 4 { 0.125 } else { 0.0 }) * (radius * if point < 4 { 0.62 } else { 1.0 });
        s.flat(&shape("0,0 1,0 .14,-.14").placed(centre, way), 0.0, 0.0);
        s.part(&shape("0,0 1,0 .14,.14").placed(centre, way)).ruled(45.0).pitch(0.6).tone(0.9);
    }
}

fn title(s: &mut Scene) {
    let tablet = shape("22,240 26,236 134,236 138,240 138,278 134,282 26,282 22,278");
    s.shadow(&tablet.moved(2.5, 2.5), 0.7);
    s.part(&tablet).outline(1.0).tone(0.0);
    s.letter("A SURVEY OF", p(80.0, 245.0), p(5.5, 0.0));
    s.letter("BURIN ISLE", p(80.0, 258.0), p(10.0, 0.0));
    s.flat(&rect([36.0, 124.0], [270.0, 273.5]), 0.0, 0.0);
    for mile in 0..4 {
        let x = 36.0 + 22.0 * mile as f32;
        s.rule(p(x, 271.75), p(x + 11.0, 271.75), 3.0);
    }
}

fn compass(s: &mut Scene) {
    s.shadow(&circle(COMPASS + p(8.0, 9.0), 49.0), 0.62);
    s.part(&circle(COMPASS + p(2.0, 4.5), 48.0)).ruled(90.0).pitch(0.8).graded(0.1, 0.95);
    s.part(&circle(COMPASS, 48.0)).outline(1.0).tone(0.0);
    s.surface(&|u, v| COMPASS + turn(u) * mix(41.0, 47.0, v)).pitch(0.65).outline(0.0).step(2.0).shade(&|_, uv| 0.3 - 0.36 * wave(2.0 * uv.x));
    s.part(&circle(COMPASS, 41.0)).ruled(45.0).pitch(0.8).outline(1.0).shade(&|at, _| 0.55 * ease(38.0, 46.0, (at - COMPASS - p(5.0, 6.0)).length()));
    for degree in 0..48 {
        let way = turn(degree as f32 / 48.0);
        s.rule(COMPASS + way * if degree % 6 == 0 { 33.0 } else { 37.0 }, COMPASS + way * 40.0, 0.4);
    }
    rose(s, COMPASS, 21.0);
    for (i, letter) in ["E", "S", "W", "N"].into_iter().enumerate() {
        s.letter(letter, COMPASS + turn(0.25 * i as f32) * 27.0, p(6.5, 0.0));
    }
}

/// They stand on one point, and the other swings out and back.
fn dividers(s: &mut Scene, phase: f32) {
    let planted = p(196.0, 262.0);
    let free = planted + turn(-0.03 - 0.05 * (1.0 - wave(phase + 0.25))) * 62.0;
    let head = planted.toward(free, 0.5) + p(62.0, -104.0);
    let fallen = planted.toward(free, 0.5) + p(84.0, -40.0);
    for foot in [planted, free] {
        s.shadow(&Shape::of(&[foot, fallen - p(2.0, 3.0), fallen + p(2.0, 3.0)]), 0.55);
    }
    for foot in [planted, free] {
        s.rod(foot, foot.toward(head, 0.45), [0.3, 2.0], 0.6);
        s.rod(foot.toward(head, 0.42), head, [2.8, 3.8], -0.1);
    }
    s.part(&circle(head, 7.5)).outline(1.2).pitch(0.7).round(0.0);
    s.flat(&circle(head, 2.6), 0.0, 0.8);
}

//! A surveyed island, with the surveyor's compass and dividers lying on the sheet. The needle
//! swings, and the dividers step along a line.

use crate::*;

const ISLAND: Point = p(178.0, 142.0);
const COMPASS: Point = p(334.0, 232.0);
/// Each range's spine, and how far its slopes reach.
const RANGES: [(&str, f32); 3] = [
    ("126,164 ~130,174 142,184", 12.0),
    ("226,150 ~234,138 250,132", 13.0),
    ("92,146 ~116,124 ~150,116 ~182,98 ~214,104 240,96", 25.0),
];
const ROSE: Point = p(346.0, 60.0);

pub(super) fn draw(s: &mut Scene) {
    // The sea is ruled, and shaded where the sheet has been folded.
    s.part(&rect([0.0, 400.0], [0.0, 300.0])).outline(0.0).step(2.0).gap(0.6).shade(&|at, uv| {
        0.12 + 0.2 * ease(0.35, 0.75, (uv - p(0.45, 0.47)).length())
            + 0.1 * ease(0.6, 1.0, wrap(at.x / 133.4))
    });
    for rhumb in 0..16 {
        s.rule(ROSE, ROSE + turn(rhumb as f32 / 16.0) * 450.0, 0.25);
    }
    let ground = if s.has_light_ink() { 1.0 } else { 0.0 };
    s.part(&coast(24.0)).outline(0.0).tone(ground);
    for line in 1..8 {
        let out = line as f32 * (1.6 + 0.26 * line as f32);
        let hairline = if line == 3 { 0.62 } else { 0.5 - 0.035 * line as f32 };
        // The shallows are pale, so in light ink their own lines must carry that light.
        s.line(&coast(out), mix(hairline, 0.85 + 0.19 * line as f32, ground));
    }
    for line in 1..4 {
        let far = 100.0 * line as f32;
        s.rule(p(far, 0.0), p(far, 300.0), 0.25);
        s.rule(p(0.0, far), p(400.0, far), 0.25);
    }
    land(s, ground);
    for (at, size) in [(p(46.0, 46.0), 0.13), (p(76.0, 30.0), 0.06)] {
        for (out, weight) in [(70.0, 0.3 + 1.4 * ground), (34.0, 0.5 + 1.2 * ground), (0.0, 1.6)] {
            let islet =
                Shape::traced(40, &|t| at + (shore(t + size, out * 0.13 / size) - ISLAND) * size);
            s.part(&islet).outline(weight).ruled(45.0).tone(if out > 0.0 { ground } else { 0.25 });
        }
    }
    for (outline, tone) in [
        ("0,-3 0,-22 ~-6,-12 -12,-3", 0.0),
        ("2,-3 2,-25 ~10,-14 13,-3", 0.0),
        ("-15,-2 16,-2 11,3 -11,3", 0.9),
    ] {
        s.flat(&shape(outline).moved(358.0, 140.0), 0.0, tone);
    }
    rose(s, ROSE, 33.0);
    s.letter("N", ROSE - p(0.0, 40.0), p(8.0, 0.0));
    title(s);
    s.moving(&shape("170,280 170,262 214,140 246,140 304,216 304,244 250,280"), dividers);
    compass(s);
    s.moving(&rect([292.0, 378.0], [190.0, 276.0]), |s, phase| {
        let way = turn(0.72 + 0.09 * wave(2.0 * phase) * wave(0.5 * phase));
        s.shadow(&shape("-33,0 0,-4 33,0 0,4").placed(COMPASS + p(2.5, 3.0), way), 0.55);
        s.part(&shape("0,-4 34,0 0,4").placed(COMPASS, way)).pitch(0.6).ruled(70.0).tone(0.95);
        s.part(&shape("0,-4 -34,0 0,4").placed(COMPASS, way)).outline(1.2).tone(0.0);
        s.part(&circle(COMPASS, 3.6)).round(0.0);
    });
}

/// The shore, or the line that stands `out` to sea from it, where its creeks are smoothed away.
fn shore(t: f32, out: f32) -> Point {
    let way = turn(t);
    let octave = |scale: f32, reach: f32| {
        grain(scale * way.x + 3.3, scale * way.y + 8.6) * reach / (reach + 0.06 * out * out)
    };
    let bay = 36.0 * ease(0.05, 0.0, (t - 0.21).abs()) * 40.0 / (40.0 + out);
    let radius = 84.0
        + 30.0 * octave(1.4, 400.0)
        + 26.0 * octave(3.6, 30.0)
        + 12.0 * octave(9.0, 4.0)
        + 4.0 * octave(23.0, 0.1)
        - bay;
    ISLAND + p(1.42 * way.x, way.y) * radius + way * out
}

fn coast(out: f32) -> Shape {
    Shape::traced(if out > 0.0 { 170 } else { 340 }, &|t| shore(t, out))
}

fn land(s: &mut Scene, ground: f32) {
    let shore = coast(0.0);
    s.part(&shore).outline(1.2).tone(0.1 * ground);
    s.stipple(&shore, &|at| {
        0.6 * ease(0.7, 1.05, p((at.x - ISLAND.x) / 1.42, at.y - ISLAND.y).length() / 84.0)
    });
    // Hachures: tier upon tier of strokes down the slope, heavy where it faces from the light.
    for (spine, reach) in RANGES {
        let spine = shape(spine);
        let spurs = 0.17 * reach;
        let spur = |t: f32| grain(spurs * turn(t).x + reach, spurs * turn(t).y);
        let slope = |out: f32, t: f32| {
            // Down one flank, round the end and back along the other.
            let Point { x, y } = turn(t);
            let far = 0.5 + (1.2 * (2.0 * t - 1.0).abs() - 0.6).clamp(-0.5, 0.5);
            let way = p(x * x * x * x * x, y).unit();
            let along = (spine.at(far + 0.1) - spine.at(far - 0.1)).unit();
            spine.at(far) + spin(way, along) * (0.3 + reach * out * (0.85 + 1.0 * spur(t)))
        };
        let tiers = (reach / 6.0) as u8;
        for tier in 0..tiers {
            let out = |u: f32| (f32::from(tiers - tier) - 1.0 + u) / f32::from(tiers);
            let foot = Shape::traced(90, &|t| slope(out(1.0), t));
            let course = |u, v| slope(out(u), v);
            s.part(&foot).along(&course).pitch(0.8).outline(0.0).step(2.0).shade(&|_, uv| {
                let facing = 0.24 * wave(uv.y + 0.04)
                    + 0.9 * turn(uv.y).y * (spur(uv.y + 0.005) - spur(uv.y - 0.005));
                (0.6 - 0.24 * out(0.5) + facing)
                    * (1.0 - if tier == 0 { 0.95 } else { 0.45 } * uv.x * uv.x)
            });
        }
    }
    for (river, width) in [
        ("168,134 ~176,150 ~170,164 ~186,178 196,194", 1.7),
        ("214,132 ~204,152 ~196,166 186,178", 1.0),
        ("140,150 ~156,158 170,164", 0.9),
    ] {
        s.flick(&shape(river).rough(2.5), width);
    }
    for tree in 0..44 {
        let wood = if tree < 26 { p(268.0, 150.0) } else { p(94.0, 178.0) };
        let way = turn(0.382 * tree as f32) * (3.0 + 0.6 * (tree % 26) as f32);
        let at = wood + p(way.x + s.random(-1.0, 1.0), 0.8 * way.y);
        s.flick(&shape("-2,1 ~-1.6,-1.4 ~.6,-2.2 ~2.2,0 ~1,1.6 3.6,1.8").moved(at.x, at.y), 0.9);
    }
    for road in [
        "204,182 ~184,172 ~160,168 ~150,152 ~120,156 108,168",
        "214,168 ~216,152 ~224,128 ~252,116 274,118",
    ] {
        for aside in [0.0, 1.3] {
            s.line(&shape(road).moved(0.6 * aside, aside), 0.3);
        }
    }
    for house in 0..20 {
        let at = p(202.0, 174.0)
            + spin(p((house % 5) as f32 * 4.4, (house / 5) as f32 * 3.8), turn(-0.04));
        let length = s.random(1.6, 3.8);
        s.rule(at, at + turn(-0.04) * length, 2.6);
    }
    let stations = shape("140,118 208,103 234,138 140,118 130,174 234,138");
    s.line(&stations, 0.3);
    for at in stations.0 {
        s.part(&shape("0,-4 3.6,2.4 -3.6,2.4").moved(at.x, at.y)).outline(1.5).tone(0.0);
    }
    s.letter("HAVEN", p(168.0, 196.0), p(6.0, 0.0));
}

fn rose(s: &mut Scene, centre: Point, radius: f32) {
    s.part(&circle(centre, 0.74 * radius)).tone(0.0);
    s.line(&circle(centre, 0.66 * radius), 0.3);
    for point in 0..8 {
        let way = turn(0.25 * point as f32 + if point < 4 { 0.125 } else { 0.0 })
            * (radius * if point < 4 { 0.62 } else { 1.0 });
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
    s.ring(COMPASS, [41.0, 48.0], 0.3, 0.4);
    s.part(&circle(COMPASS, 41.0))
        .ruled(45.0)
        .pitch(0.8)
        .outline(1.0)
        .shade(&|at, _| 0.55 * ease(38.0, 46.0, (at - COMPASS - p(5.0, 6.0)).length()));
    for degree in 0..48 {
        let way = turn(degree as f32 / 48.0);
        let inner = if degree % 6 == 0 { 33.0 } else { 37.0 };
        s.rule(COMPASS + way * inner, COMPASS + way * 40.0, 0.4);
    }
    rose(s, COMPASS, 21.0);
    for (i, letter) in ["E", "S", "W", "N"].into_iter().enumerate() {
        s.letter(letter, COMPASS + turn(0.25 * i as f32) * 27.0, p(6.5, 0.0));
    }
}

/// The dividers stand on one point, and the other swings out and back.
fn dividers(s: &mut Scene, phase: f32) {
    let planted = p(178.0, 272.0);
    let free = planted + turn(-0.03 - 0.05 * (1.0 - wave(phase + 0.25))) * 62.0;
    let head = planted.lerp(free, 0.5) + p(26.0, -100.0);
    let fallen = planted.lerp(free, 0.5) + p(84.0, -34.0);
    for foot in [planted, free] {
        s.shadow(&Shape::of(&[foot, fallen - p(2.0, 3.0), fallen + p(2.0, 3.0)]), 0.55);
    }
    for foot in [planted, free] {
        s.rod(foot, foot.lerp(head, 0.45), [0.3, 2.0], 0.6);
        s.rod(foot.lerp(head, 0.42), head, [2.8, 3.8], -0.1);
    }
    s.part(&circle(head, 7.5)).outline(1.2).pitch(0.7).round(0.0);
    s.flat(&circle(head, 2.6), 0.0, 0.8);
}

//! A pocket watch with its back off, on the bench. The balance swings and the train runs.

use crate::*;

const CENTRE: Point = p(176.0, 152.0);
const BALANCE: Point = p(134.0, 190.0);
/// How far a part's shadow falls, for each unit that it stands above what is under it.
const FALL: Point = p(0.75, 0.9);

pub(super) fn draw(s: &mut Scene) {
    s.part(&rect([0.0, 400.0], [0.0, 300.0]))
        .ruled(4.0)
        .bent(&|at| 9.0 * grain(at.x / 150.0, at.y / 42.0))
        .step(3.0)
        .gap(0.8)
        .outline(0.0)
        .shade(&|at, uv| {
            0.22 + 0.1 * (uv.x + uv.y) + 0.26 * grain(at.x / 110.0, (at.y + 0.07 * at.x) / 6.0)
        });
    chain(s);
    case(s);
    s.moving(&rect([92.0, 275.0], [95.0, 250.0]), train);
    bridges(s);
    s.moving(&rect([88.0, 186.0], [144.0, 242.0]), balance);
    bridge(s, "82,128 104,112 ~116,146 ~138,176 ~145,192 ~134,201 ~122,192 ~104,164 76,152", -52.0);
    s.rod(BALANCE, p(98.0, 134.0), [2.2, 0.7], -0.2);
    jewel(s, BALANCE, 7.0);
    screw(s, p(88.0, 141.0), 4.5, 0.1);
    // A screwdriver, and what it has taken out.
    s.shadow(&shape("300,290 396,208 400,222 322,284"), 0.6);
    s.rod(p(298.0, 284.0), p(330.0, 254.0), [1.2, 2.0], -0.1);
    s.rod(p(328.0, 256.0), p(396.0, 192.0), [4.4, 5.4], 0.1);
    s.rod(p(342.0, 243.0), p(368.0, 218.5), [5.6, 6.0], 0.5);
    screw(s, p(28.0, 266.0), 4.5, 0.3);
    screw(s, p(46.0, 278.0), 4.0, 0.05);
}

fn chain(s: &mut Scene) {
    let path = shape("346,64 ~374,84 ~376,124 ~346,150 ~338,184 ~366,196 410,170");
    for link in 0..46 {
        // The links that lie flat go first, and those on edge over them.
        let t = (2 * (link % 23) + link / 23) as f32 / 45.0;
        let is_flat = link < 23;
        let at = path.at(t);
        let along = (path.at(t + 0.01) - path.at(t - 0.01)).unit();
        let oval = ellipse(Point::ZERO, 5.2, if is_flat { 3.9 } else { 1.3 });
        if link % 2 == 0 || link > 22 {
            s.shadow(&oval.placed(at + FALL * 3.0, along), 0.5);
        }
        s.part(&oval.placed(at, along)).outline(1.3).tone(0.0);
        if is_flat {
            s.flat(&ellipse(Point::ZERO, 3.0, 1.7).placed(at, along), 0.0, 0.8);
        }
    }
}

fn case(s: &mut Scene) {
    s.shadow(&circle(CENTRE + FALL * 13.0, 129.0), 0.62);
    let stem = turn(-0.078);
    let bow = CENTRE + stem * 166.0;
    s.shadow(&circle(CENTRE + stem * 150.0 + FALL * 8.0, 16.0), 0.55);
    s.ring(bow, [23.0, 29.5], 0.25, 0.5);
    let crown = Lathe { base: v(CENTRE.x, 300.0 - CENTRE.y, 0.0), axis: v(stem.x, -stem.y, 0.0) };
    s.turned(crown, "15,124 ~9,132 ~8,140 11,145", 0.0);
    s.turned_with(crown, "9,145 ~16,151 ~15,161 5,167", true, &|at| 0.15 + 0.5 * wave(24.0 * at.x));
    s.part(&circle(CENTRE, 112.0)).ruled(45.0).pitch(0.9).tone(0.58);
    s.shadow(
        &Shape::traced(30, &|t| CENTRE + turn(0.375 + 0.5 * t) * 112.0)
            .then(&Shape::traced(30, &|t| CENTRE + FALL * 9.0 + turn(0.875 - 0.5 * t) * 110.0)),
        0.7,
    );
    s.ring(CENTRE, [114.0, 130.0], 0.3, 0.5);
    s.ring(CENTRE, [108.0, 114.0], 0.05, 0.0);
    for mill in 0..90 {
        let way = turn(mill as f32 / 90.0);
        s.rule(CENTRE + way * 110.0, CENTRE + way * 114.0, 0.45);
    }
}

/// A wheel of this many teeth, crossed out with this many arms.
fn wheel(s: &mut Scene, centre: Point, radius: f32, [teeth, arms]: [u8; 2], turns: f32) {
    let mut edge = Shape::default();
    for tooth in 0..teeth {
        for (part, out) in [(0.0, -3.0), (0.15, 0.0), (0.4, 0.0), (0.55, -3.0)] {
            let way = turn(turns + (f32::from(tooth) + part) / f32::from(teeth));
            edge.0.push(centre + way * (radius + out));
        }
    }
    // The rim is a ring: round the teeth, and back round the inside.
    let start = edge.at(0.0);
    let inner = if arms > 0 { 0.9 * radius - 4.5 } else { radius - 6.0 };
    let edge = edge.then(&Shape::of(&[start]));
    let hole = Shape::traced(30, &|t| centre + turn(turns - t) * inner);
    for arm in 0..arms {
        let bar = shape("0,-.1 .85,-.05 .85,.05 0,.1")
            .placed(centre, turn(turns + f32::from(arm) / f32::from(arms)) * radius);
        s.part(&bar).pitch(0.9).tone(0.0);
    }
    // An outline of the whole ring would show the slit that joins its two edges.
    s.part(&edge.clone().then(&hole)).pitch(0.9).outline(0.0).tone(0.0);
    for ring in [edge.0, hole.0] {
        // In short arcs, since most parts in front are near only a few of them.
        for start in (0..ring.len() - 1).step_by(15) {
            s.line(&Shape::of(&ring[start..ring.len().min(start + 16)]), 0.5);
        }
    }
    s.line(&circle(centre, radius - 4.0), 0.2);
    s.flat(&circle(centre, 0.2 * radius), 0.0, 0.0);
}

/// Each wheel turns by whole arms in a loop, and the escape wheel goes a tooth at each beat.
fn train(s: &mut Scene, phase: f32) {
    let beats = 12.0 * phase;
    let stepped = (beats - wrap(beats) + ease(0.0, 0.35, wrap(beats))) / 12.0;
    wheel(s, p(188.0, 224.0), 20.0, [15, 5], 0.8 * stepped);
    wheel(s, p(220.0, 206.0), 31.0, [30, 5], -0.6 * stepped);
    wheel(s, p(234.0, 166.0), 34.0, [35, 5], 0.4 * stepped);
    wheel(s, CENTRE, 43.0, [45, 5], -0.2 * stepped);
}

/// A bridge, striped by the polisher, which stands above the wheels and shades them.
fn bridge(s: &mut Scene, outline: &str, degrees: f32) {
    let top = shape(outline);
    let across = turn(-degrees / 360.0).left();
    s.shadow(&top.moved(4.5 * FALL.x, 4.5 * FALL.y), 0.66);
    s.flat(&top.moved(1.6 * FALL.x, 1.6 * FALL.y), 90.0, 0.9);
    s.part(&top)
        .ruled(degrees)
        .pitch(0.75)
        .step(30.0)
        .outline(0.9)
        .shade(&|at, _| 0.3 * wrap(at.dot(across) / 13.0) - 0.02);
}

fn screw(s: &mut Scene, at: Point, radius: f32, turns: f32) {
    s.flat(&circle(at, radius + 1.3), 0.0, 0.0);
    s.part(&circle(at, radius)).pitch(0.65).round(0.4);
    s.part(&rect([-1.0, 1.0], [-0.17, 0.17]).placed(at, turn(turns) * radius)).tone(0.0);
}

fn jewel(s: &mut Scene, at: Point, radius: f32) {
    s.part(&circle(at, radius)).outline(1.0).tone(0.0);
    s.part(&circle(at, 0.6 * radius)).pitch(0.62).tone(0.85);
    s.part(&circle(at - p(0.18, 0.18) * radius, 0.2 * radius)).outline(0.0).tone(0.0);
}

fn bridges(s: &mut Scene) {
    bridge(
        s,
        "100,84 ~134,57 ~180,48 ~228,62 ~262,94 276,128 ~252,134 ~222,130 ~196,146 ~182,163 ~166,160 ~158,136 ~132,114 100,84",
        24.0,
    );
    bridge(
        s,
        "279,146 ~278,172 270,194 ~252,180 ~232,175 ~226,164 ~236,156 ~256,156 279,146",
        24.0,
    );
    bridge(s, "262,210 ~248,227 232,240 ~224,222 ~212,208 ~218,197 ~232,202 262,210", 24.0);
    bridge(
        s,
        "212,250 ~192,255 170,256 ~179,240 ~181,222 ~190,216 ~197,226 ~200,240 212,250",
        24.0,
    );
    for (centre, radius, teeth) in [(p(184.0, 94.0), 37.0, 44), (p(240.0, 108.0), 21.5, 26)] {
        s.shadow(&circle(centre + FALL * 3.0, radius), 0.7);
        wheel(s, centre, radius, [teeth, 0], 0.0);
        s.ring(centre, [0.3 * radius, radius - 5.5], 0.22, 0.0);
        screw(s, centre, 0.2 * radius, 0.01 * radius);
    }
    s.surface(&|u, v| p(184.0, 94.0) + turn(0.405 + 0.175 * u) * (45.0 + 13.0 * v))
        .step(4.0)
        .tone(0.0);
    for (i, letter) in ["G", "E", "N", "E", "V", "A"].into_iter().enumerate() {
        let way = turn(0.428 + 0.026 * i as f32);
        s.letter(letter, p(184.0, 94.0) + way * 51.5, -way.left() * 6.5);
    }
    for (i, &at) in shape("114,85 266,124 268,170 244,220 191,247").0.iter().enumerate() {
        screw(s, at, 4.2, 0.17 * i as f32);
    }
    for &at in &shape("176,152 234,166 220,206 188,224").0 {
        jewel(s, at, 5.2);
    }
}

fn balance(s: &mut Scene, phase: f32) {
    let swing = 0.3 * wave(6.0 * phase);
    s.part(&circle(BALANCE, 33.0)).ruled(45.0).outline(0.0).tone(0.0);
    // The hairspring's inner end turns with the staff, and its outer end is pinned.
    let spring = |t: f32| BALANCE + turn(6.0 * t + swing * (1.0 - t) + 0.6) * (6.0 + 24.0 * t);
    s.line(&Shape::traced(260, &spring), 0.7);
    s.flat(&rect([-34.0, 34.0], [-2.2, 2.2]).placed(BALANCE, turn(swing + 0.9)), 0.0, 0.0);
    for weight in 0..14 {
        let head =
            rect([36.0, 43.0], [-2.0, 2.0]).placed(BALANCE, turn(swing + weight as f32 / 14.0));
        s.part(&head).outline(1.2).tone(0.0);
    }
    s.ring(BALANCE, [32.5, 38.0], 0.08, 0.3);
}

//! A rock light at dusk. The beam goes round, and the swell breaks below.

use crate::*;

/// The lamp, on the page.
const LAMP: Point = p(262.0, 57.0);
const HORIZON: f32 = 196.0;
const TOWER: Lathe = Lathe::upright(v(0.0, 0.0, 0.0), 1.0);

pub(super) fn draw(s: &mut Scene) {
    s.look(View::new(v(0.0, 14.0, -520.0), 0.0, 520.0, p(LAMP.x, HORIZON)));
    s.seed(3);
    s.sky(HORIZON, [0.6, 0.12], &[Cloud(p(92.0, 168.0), 105.0, 74.0), Cloud(p(368.0, 150.0), 66.0, 56.0), Cloud(p(200.0, 186.0), 60.0, 24.0)]);
    s.moving([0.0, 400.0], [15.0, 100.0], beams);
    s.hills("0,181 ~22,176 ~48,184 ~70,187 104,196", HORIZON + 4.0, 0.45);
    s.moving([0.0, 400.0], [HORIZON, 300.0], |s, phase| {
        s.water(HORIZON, 1.0, 2.0 * phase, &|at| {
            let under_rock = ease(120.0, 70.0, (at.x - 278.0).abs()) * ease(292.0, 252.0, at.y) * ease(215.0, 235.0, at.y);
            0.3 + 0.4 * under_rock + 0.12 * ease(240.0, 290.0, at.y)
        });
    });
    schooner(s);
    cottage(s);
    tower(s);
    rocks(s);
    s.moving([130.0, 400.0], [200.0, 290.0], surf);
    s.moving([0.0; 2], [0.0; 2], |s, phase| {
        for (i, &at) in shape("168,112 188,124 150,128 330,98").0.iter().enumerate() {
            let own = phase + 0.3 * i as f32;
            s.bird(at + p(7.0 * wave(own), 2.5 * wave(own + 0.25)), 7.0 - 0.8 * i as f32, 5.0 * own);
        }
    });
}

/// Two beams, back to back, foreshortened as they swing toward the eye.
fn beams(s: &mut Scene, phase: f32) {
    for side in [0.06, 0.56] {
        let way = turn(side + 0.5 * phase);
        let (length, spread) = (330.0 * way.x, 27.0 + 9.0 * way.y);
        for share in [1.0, 0.6] {
            let beam = Shape::of(&[p(0.0, -3.0), p(length, -spread * share), p(length, spread * share), p(0.0, 3.0)]);
            s.light(&beam.moved(LAMP.x, LAMP.y), LAMP, 1.15 * length.abs() + 1.0);
        }
    }
    s.light(&circle(LAMP, 23.0), LAMP, 27.0);
}

fn tower(s: &mut Scene) {
    s.turned(TOWER, "31,-12 31,4 28,7", 0.15);
    let shaft = "27,7 ~21,42 ~17.5,85 16.5,122";
    s.turned_with(TOWER, shaft, false, &|at| if wrap((at.y - 6.0) / 48.0) > 0.5 { 0.42 } else { 0.0 });
    s.on(Plane::Page);
    // The joints of the masonry, course by course.
    let wall = shape(shaft);
    for joint in 0..96 {
        let course = (joint / 4) as f32;
        let (foot, top) = (wall.at(course / 24.0), wall.at((course + 0.8) / 24.0));
        let turns = 0.1 * (joint % 4) as f32 - 0.2 + 0.1 * wrap(0.5 * course) + s.random(-0.01, 0.01);
        s.rule(s.about(TOWER, turns, foot.x, foot.y), s.about(TOWER, turns, top.x, top.y), 0.2);
    }
    let arch = shape("-1,0 -1,-2.4 ~0,-3.4 1,-2.4 1,0");
    for (height, size) in [(8.0, 4.2), (60.0, 2.6), (86.0, 2.4), (108.0, 2.2)] {
        let at = s.about(TOWER, 0.045, 19.0, height);
        s.flat(&arch.placed(at + p(0.0, 1.0), p(size + 1.0, 0.0)), 0.0, 0.0);
        s.flat(&arch.placed(at, p(size, 0.0)), 90.0, 0.9);
    }
    s.railing(TOWER, 24.0, [133.0, 141.0], 12, false);
    s.turned(TOWER, "13,133 13,145", 0.2);
    s.turned(TOWER, "0,145 12,145 12,163", -2.0);
    s.turned(TOWER, "3,146 ~6.5,154 3,162", -0.1);
    for bar in 0..7 {
        let turns = bar as f32 / 12.0 - 0.25;
        s.rule(s.about(TOWER, turns, 12.0, 145.0), s.about(TOWER, turns, 12.0, 163.0), 0.7);
    }
    s.turned(TOWER, "0,163 15,163 15,165 ~10.5,171.5 3,175 2,178 ~3,180.5 0,183", 0.3);
    s.rule(s.at(0.0, 183.0, 0.0), s.at(0.0, 192.0, 0.0), 0.6);
    s.turned_with(TOWER, "16.5,120 ~18.5,126 24,130 25,130 25,133", true, &|at| 0.3 + 0.4 * wave(22.0 * at.x));
    s.railing(TOWER, 24.0, [133.0, 141.0], 14, true);
}

fn cottage(s: &mut Scene) {
    let view = s.view();
    s.look(View::new(v(330.0, 14.0, -420.0), -38.0, 520.0, p(298.0, HORIZON)));
    s.block([30.0, 37.0], [20.0, 45.0], [14.0, 20.0], 0.1);
    s.on(Plane::Side(42.0));
    s.slab(&shape("0,-10 0,22 17,37 34,22 34,-10"), 60.0, 0.0);
    s.flat(&rect([14.0, 20.0], [12.0, 22.0]), 90.0, 0.9);
    s.face([v(-18.0, 20.0, -3.0), v(44.0, 20.0, -3.0), v(44.0, 38.0, 17.0), v(-18.0, 38.0, 17.0)], 0.45);
    s.on(Plane::Front(0.0));
    for left in [12.0, 29.0] {
        s.flat(&rect([left, left + 7.0], [6.0, 15.0]), 90.0, 0.85);
    }
    s.on(Plane::Page);
    s.look(view);
}

fn schooner(s: &mut Scene) {
    for (outline, tone) in [("62,178 62,200 50,200 54,184", 0.05), ("64,174 ~71,188 72,200 63,200", 0.0), ("66,176 83,200 74,199", 0.2), ("48,201 82,201 77,205 51,205", 0.9)] {
        s.flat(&shape(outline), 80.0, tone);
    }
}

fn rocks(s: &mut Scene) {
    s.seed(12);
    for (foot, reach, height) in [
        (p(346.0, 236.0), 34.0, 33.0), (p(222.0, 236.0), 30.0, 30.0), (p(304.0, 244.0), 36.0, 38.0), (p(258.0, 250.0), 34.0, 42.0),
        (p(192.0, 250.0), 24.0, 22.0), (p(362.0, 262.0), 26.0, 24.0), (p(312.0, 268.0), 34.0, 28.0), (p(228.0, 266.0), 27.0, 24.0), (p(152.0, 262.0), 13.0, 11.0),
    ] {
        s.rock(foot, reach, height);
    }
}

/// White water along the foot of the rocks, and the spray that each wave throws up.
fn surf(s: &mut Scene, phase: f32) {
    for (i, &foot) in shape("178,254 152,265 362,266 268,258 222,270 312,272").0.iter().enumerate() {
        let rise = 0.5 + 0.5 * wave(2.0 * phase + 0.2 + 0.37 * i as f32);
        let (reach, height) = if i == 0 { (17.0, 8.0 + 24.0 * rise) } else if i == 1 { (16.0, 2.0 + 4.0 * rise) } else { (29.0, 3.0 + 7.0 * rise) };
        let foam = Shape::traced(56, &|t| {
            let way = turn(t);
            let ragged = 1.0 + 0.7 * grain(4.0 * way.x + 7.3 * i as f32, 3.0 * way.y + rise);
            foot + p(reach * way.x, way.y * ragged * if way.y < 0.0 { height } else { 3.0 })
        });
        s.part(&foam).outline(0.0).bent(&|at| 2.0 * grain(at.x / 6.0, at.y / 5.0)).shade(&|at, uv| 0.5 * grain(at.x / 5.0, at.y / 3.0 + rise) + 0.16 * uv.y - 0.05);
    }
}

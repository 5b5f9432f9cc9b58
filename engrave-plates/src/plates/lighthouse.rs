//! A rock light at dusk. The beam goes round, and the swell breaks below.

use crate::*;

/// The lamp, on the page.
const LAMP: Point = p(262.0, 57.0);
const HORIZON: f32 = 196.0;
const TOWER: Lathe = Lathe::upright(v(0.0, 0.0, 0.0), 1.0);

pub(super) fn draw(s: &mut Scene) {
    s.look(View::new(v(0.0, 14.0, -520.0), 0.0, 520.0, p(LAMP.x, HORIZON)));
    s.seed(3);
    let clouds = [
        Cloud(p(92.0, 168.0), 105.0, 74.0),
        Cloud(p(368.0, 150.0), 66.0, 56.0),
        Cloud(p(200.0, 186.0), 60.0, 24.0),
    ];
    s.sky(HORIZON, [0.7, 0.12], &clouds);
    s.moving(&rect([0.0, 400.0], [0.0, 110.0]), beams);
    s.hills("0,181 ~22,176 ~48,184 ~70,187 104,196", HORIZON + 4.0, 0.45);
    s.moving(&rect([0.0, 400.0], [HORIZON, 300.0]), |s, phase| {
        s.water(HORIZON, 1.0, 2.0 * phase, &|at| {
            let under_rock = ease(120.0, 70.0, (at.x - 278.0).abs())
                * ease(292.0, 252.0, at.y)
                * ease(215.0, 235.0, at.y);
            0.3 + 0.4 * under_rock + 0.12 * ease(240.0, 290.0, at.y)
        });
    });
    schooner(s);
    cottage(s);
    tower(s);
    rocks(s);
    s.moving(&shape("130,250 148,250 148,204 204,204 204,240 400,250 400,280 130,280"), surf);
    s.moving(&Shape::default(), |s, phase| {
        for (i, &at) in shape("168,112 188,124 150,128 330,98").0.iter().enumerate() {
            let own = phase + 0.3 * i as f32;
            let drift = p(7.0 * wave(own), 2.5 * wave(own + 0.25));
            s.bird(at + drift, 7.0 - 0.8 * i as f32, 5.0 * own);
        }
    });
}

/// Two beams, back to back, foreshortened as they swing toward the eye.
fn beams(s: &mut Scene, phase: f32) {
    for side in [0.06, 0.56] {
        let way = turn(side + 0.5 * phase);
        let length = 330.0 * way.x;
        let spread = 38.0 + 12.0 * way.y;
        for share in [1.0, 0.6] {
            let half = spread * share;
            let beam = Shape::of(&[p(0.0, -3.0), p(length, -half), p(length, half), p(0.0, 3.0)]);
            s.light(&beam.moved(LAMP.x, LAMP.y), LAMP, 1.15 * length.abs() + 1.0);
        }
    }
    s.light(&circle(LAMP, 23.0), LAMP, 27.0);
}

fn tower(s: &mut Scene) {
    s.turned(TOWER, "31,-12 31,4 28,7", 0.15);
    let shaft = "27,7 ~21,42 ~17.5,85 16.5,122";
    s.turned_with(TOWER, shaft, false, &|at| {
        if wrap((at.y - 6.0) / 48.0) > 0.5 { 0.42 } else { 0.0 }
    });
    s.on(Plane::Page);
    // The joints of the masonry, course by course.
    let wall = shape(shaft);
    for joint in 0..96 {
        let course = (joint / 4) as f32;
        let foot = wall.at(course / 24.0);
        let top = wall.at((course + 0.8) / 24.0);
        let turns =
            0.1 * (joint % 4) as f32 - 0.2 + 0.1 * wrap(0.5 * course) + s.random(-0.01, 0.01);
        s.rule(s.about(TOWER, turns, foot.x, foot.y), s.about(TOWER, turns, top.x, top.y), 0.2);
    }
    let arch = shape("-1,0 -1,-2.3 ~-.7,-3 ~0,-3.3 ~.7,-3 1,-2.3 1,0");
    for (height, size) in [(8.0, 4.2), (60.0, 2.6), (86.0, 2.4), (108.0, 2.2)] {
        let at = s.about(TOWER, 0.045, 19.0, height);
        s.flat(&arch.placed(at + p(0.0, 1.0), p(size + 1.0, 0.0)), 0.0, 0.0);
        s.flat(&arch.placed(at, p(size, 0.0)), 90.0, 0.9);
    }
    s.railing(TOWER, 24.0, [133.0, 141.0], 12, false);
    s.turned(TOWER, "13,133 13,145", 0.2);
    s.turned(TOWER, "0,145 12,145 12,163", -2.0);
    s.turned(TOWER, "3,146 ~6.5,154 3,162", -0.6);
    for bar in 0..7 {
        let turns = bar as f32 / 12.0 - 0.25;
        s.rule(s.about(TOWER, turns, 12.0, 145.0), s.about(TOWER, turns, 12.0, 163.0), 0.7);
    }
    s.turned(TOWER, "0,163 15,163 15,165 ~10.5,171.5 3,175 2,178 ~3,180.5 0,183", 0.3);
    s.rule(s.at(0.0, 183.0, 0.0), s.at(0.0, 192.0, 0.0), 0.6);
    s.turned(TOWER, "16.5,120 ~18.5,126 24,130 25,130 25,133", -0.2);
    for bracket in 0..9 {
        let turns = 0.052 * (bracket as f32 - 4.0);
        let profile = shape("16.5,118 ~18.5,126 24,130");
        s.flick(&profile.mapped(&|at| s.about(TOWER, turns, at.x, at.y)), 1.5);
    }
    s.railing(TOWER, 24.0, [133.0, 141.0], 14, true);
}

fn cottage(s: &mut Scene) {
    let view = s.view();
    s.look(View::new(v(330.0, 14.0, -420.0), -38.0, 520.0, p(298.0, HORIZON)));
    s.block([30.0, 37.0], [20.0, 45.0], [14.0, 20.0], 0.1);
    s.on(Plane::Side(42.0));
    s.slab(&shape("0,-10 0,22 17,37 34,22 34,-10"), 60.0, 0.0);
    s.flat(&rect([14.0, 20.0], [12.0, 22.0]), 90.0, 0.9);
    let roof =
        [v(-18.0, 20.0, -3.0), v(44.0, 20.0, -3.0), v(44.0, 38.0, 17.0), v(-18.0, 38.0, 17.0)];
    s.face(roof, 0.45);
    s.on(Plane::Front(0.0));
    for left in [12.0, 29.0] {
        s.flat(&rect([left, left + 7.0], [6.0, 15.0]), 90.0, 0.85);
    }
    s.on(Plane::Page);
    s.look(view);
}

fn schooner(s: &mut Scene) {
    for (outline, tone) in [
        ("62,178 62,200 50,200 54,184", 0.05),
        ("64,174 ~71,188 72,200 63,200", 0.0),
        ("66,176 83,200 74,199", 0.2),
        ("48,201 82,201 77,205 51,205", 0.9),
    ] {
        s.flat(&shape(outline), 80.0, tone);
    }
}

fn rocks(s: &mut Scene) {
    s.seed(12);
    for (foot, reach, height) in [
        (p(346.0, 236.0), 34.0, 33.0),
        (p(222.0, 236.0), 30.0, 30.0),
        (p(304.0, 244.0), 36.0, 38.0),
        (p(258.0, 250.0), 34.0, 42.0),
        (p(192.0, 250.0), 24.0, 22.0),
        (p(362.0, 262.0), 26.0, 24.0),
        (p(312.0, 268.0), 34.0, 28.0),
        (p(228.0, 266.0), 27.0, 24.0),
        (p(152.0, 262.0), 13.0, 11.0),
    ] {
        s.rock(foot, reach, height);
    }
}

/// White water along the foot of the rocks, and the spray that each wave throws up.
fn surf(s: &mut Scene, phase: f32) {
    for (i, &foot) in shape("176,255 152,264 364,265 270,256 224,269 312,271").0.iter().enumerate()
    {
        let rise = 0.5 + 0.5 * wave(2.0 * phase + 0.2 + 0.37 * i as f32);
        let (reach, height) = match i {
            0 => (21.0, 9.0 + 17.0 * rise),
            1 => (19.0, 2.0 + 3.0 * rise),
            _ => (31.0, 2.0 + 4.5 * rise),
        };
        let foam = Shape::traced(50, &|t| {
            let across = 2.0 * t - 1.0;
            let crest =
                (1.0 - across * across) * (1.0 + 1.5 * grain(5.5 * across + 7.3 * i as f32, rise));
            foot + p(reach * across + 0.3 * crest * height * across, -crest * height)
        });
        let foam = foam.then(&shape("1,0 ~.4,.1 ~-.3,.07 -1,0").placed(foot, p(reach, 0.0)));
        s.part(&foam).outline(0.0).tone(0.0);
        for curl in 0..8 {
            let across = 0.2 * curl as f32 - 0.75;
            let size = s.random(0.4, 1.0) * height;
            let path = shape("-.2,0 ~0,-.45 .4,-.65").mapped(&|at| {
                let x = reach * across + 7.0 * at.x * (across + 0.5);
                foot + p(x, 1.0 + at.y * size * (1.1 - across * across))
            });
            s.flick(&path, 0.5);
        }
    }
}

//! An observatory by moonlight. The dome turns with its telescope, and the stars twinkle.

use crate::*;

const MOON: Point = p(62.0, 56.0);
const RADIUS: f32 = 56.0;
const TOWER: Lathe = Lathe::upright(v(0.0, 0.0, 0.0), 1.0);
/// The height of the dome's centre.
const SPRING: f32 = 84.0;

pub(super) fn draw(s: &mut Scene) {
    s.look(View::new(v(300.0, 34.0, -480.0), -32.0, 566.0, p(236.0, 216.0)));
    s.seed(6);
    let clouds = [Cloud(p(50.0, 128.0), 75.0, 30.0), Cloud(p(372.0, 150.0), 56.0, 30.0)];
    s.sky(230.0, [0.86, 0.36], &clouds);
    s.light(&circle(MOON, 62.0), MOON, 62.0);
    s.part(&circle(MOON, 19.0)).pitch(0.65).ruled(25.0).step(0.6).outline(0.5).shade(&|at, uv| {
        0.5 * ease(-0.15, 0.2, grain(at.x / 9.0, at.y / 9.0) + 0.4 * grain(at.x / 3.0, at.y / 3.0))
            * (0.4 + 0.6 * uv.x)
            + 0.3 * ease(0.45, 0.7, (uv - p(0.38, 0.4)).length())
    });
    s.moving(&rect([96.0, 400.0], [0.0, 124.0]), stars);
    s.hills(
        "0,196 ~26,178 48,156 ~66,174 84,168 ~112,190 140,182 ~200,206 ~330,196 366,172 400,190",
        250.0,
        0.66,
    );
    s.hills("0,236 ~44,222 ~110,240 ~300,236 400,222", 296.0, 0.55);
    for (x, height) in [(118.0, 36.0), (134.0, 48.0), (376.0, 62.0), (356.0, 46.0)] {
        s.fir(p(x, 250.0), height);
    }
    let summit = shape("0,286 ~60,268 ~130,247 ~250,240 ~350,246 400,252 400,300 0,300").rough(4.0);
    s.part(&summit)
        .ruled(5.0)
        .bent(&|at| 4.0 * grain(at.x / 33.0, at.y / 14.0))
        .step(1.5)
        .gap(0.5)
        .shade(&|at, uv| 0.06 + 0.4 * uv.y + 0.4 * grain(at.x / 24.0, at.y / 5.0));
    s.shadow(&shape("240,256 350,260 400,256 400,244 290,240"), 0.6);
    let path = shape("214,256 ~204,268 ~168,280 150,300 216,300 ~214,282 ~228,268 230,256");
    s.part(&path.rough(3.0)).outline(0.5).graded(0.0, 0.12);
    building(s);
    s.moving(&rect([128.0, 254.0], [60.0, 168.0]), instrument);
    s.railing(TOWER, 66.0, [72.0, 82.0], 26, true);
    s.on(Plane::Page);
    s.figure(Figure::Man, p(196.0, 277.0), -27.0);
    for (foot, reach, height) in [
        (p(104.0, 280.0), 24.0, 20.0),
        (p(76.0, 294.0), 28.0, 22.0),
        (p(330.0, 288.0), 30.0, 22.0),
        (p(366.0, 296.0), 32.0, 32.0),
        (p(284.0, 292.0), 14.0, 10.0),
    ] {
        s.rock(foot, reach, height);
    }
    s.grass([120.0, 300.0], [268.0, 290.0], 9, 6.0);
    s.fir(p(30.0, 298.0), 112.0);
}

fn stars(s: &mut Scene, phase: f32) {
    s.seed(9);
    for star in 0..22 {
        let at = p(s.random(104.0, 388.0), 20.0 + 4.0 * star as f32);
        let size = if star % 7 == 2 { 7.5 } else { s.random(3.6, 4.8) }
            * (1.0 + 0.22 * wave(3.0 * phase + s.random(0.0, 1.0)));
        let points =
            shape("0,-1 .3,-.32 .9,0 .3,.32 0,1 -.3,.32 -.9,0 -.3,-.32").placed(at, p(size, 0.0));
        // The outline covers the square ends of the sky's lines, which would give it steps.
        if s.has_light_ink() {
            s.part(&points).outline(0.5).pitch(0.6).tone(0.0);
        } else {
            s.part(&points).outline(0.0).tone(0.0);
            let rim = points.mapped(&|tip| at + (tip - at) * (1.0 + 1.2 / size));
            s.line(&rim.then(&Shape::of(&[at - p(0.0, size + 1.2)])), 1.5);
        }
    }
    let head = p(316.0, 52.0);
    for spread in [1.0, 0.5] {
        let tail = shape("-3,2 ~0,-3 ~34,-24 74,-36 80,-14 ~36,-8 ~2,3 -3,2")
            .mapped(&|at| head + p(at.x, mix(-0.36 * at.x, at.y, spread)));
        s.light(&tail, head, 84.0 + 6.0 * wave(phase));
    }
}

fn building(s: &mut Scene) {
    s.turned_with(TOWER, "56,84 ~51.7,105.4 ~39.6,123.6 ~21.4,135.7 0,140", false, &|_| -0.04);
    s.turned(TOWER, "58,72 58,84", 0.1);
    s.turned(TOWER, "54,62 ~57,67 66,70 66,73", -0.1);
    s.turned(TOWER, "54,8 54,62", 0.04);
    s.turned(TOWER, "57,-2 57,7 54,9", 0.2);
    s.on(Plane::Page);
    for bracket in 0..19 {
        let turns = 0.025 * (bracket as f32 - 9.0);
        s.flick(&shape("54,58 ~57,66 66,70").mapped(&|at| s.about(TOWER, turns, at.x, at.y)), 2.0);
    }
    for joint in 0..90 {
        let course = (joint / 10) as f32;
        let turns = 0.04 * (joint % 10) as f32 - 0.16;
        let turns = turns + 0.04 * wrap(0.5 * course);
        let stone = shape("0,0 0,6 .02,6 .038,6")
            .mapped(&|at| s.about(TOWER, turns + at.x, 54.0, 8.0 + 6.0 * course + at.y));
        s.line(&stone, 0.24);
    }
    for (turns, sill, half) in [(0.145, 28.0, 0.014), (0.045, 2.0, 0.024), (-0.055, 28.0, 0.014)] {
        for (grow, tone) in [(1.4, 0.0), (1.0, 0.92)] {
            let head = 45.0 + 6.0 * grow;
            let arch = Shape::of(&[p(-1.0, sill), p(1.0, sill)])
                .then(&Shape::traced(8, &|t| p(turn(0.5 * t).x, mix(45.0, head, turn(0.5 * t).y))));
            let arch = arch.mapped(&|at| s.about(TOWER, turns + half * grow * at.x, 54.0, at.y));
            s.flat(&arch, 90.0, tone);
        }
    }
    s.on(Plane::Side(122.0));
    s.slab(&shape("-22,0 -22,34 0,48 22,34 22,0"), 70.0, 0.05);
    s.flat(&circle(p(0.0, 33.0), 4.5), 90.0, 0.0);
    s.face(
        [v(50.0, 33.0, -25.0), v(124.0, 33.0, -25.0), v(124.0, 49.0, 0.0), v(50.0, 49.0, 0.0)],
        0.5,
    );
    s.on(Plane::Front(-22.0));
    s.masonry([52.0, 122.0], [0.0, 33.0], [7, 6], 0.2);
    for x in [62.0, 82.0, 102.0] {
        s.window([x, x + 10.0], [10.0, 26.0]);
    }
}

/// The dome's ribs and open slit, and the telescope that looks out of it.
fn instrument(s: &mut Scene, phase: f32) {
    let bearing = 0.105 + 0.04 * wave(phase);
    let arc = |s: &Scene, turns: f32, rise: f32| {
        s.about(TOWER, turns, RADIUS * turn(rise).x, SPRING + RADIUS * turn(rise).y)
    };
    for rib in 0..14 {
        let turns = bearing + 0.05 * rib as f32 - 0.425;
        if turns.abs() < 0.24 {
            s.line(&Shape::traced(8, &|t| arc(s, turns, 0.2 * t)), 0.4);
        }
    }
    // Toward the eye is turn 0 on a lathe; in space that is 0.088 of a turn round from -z.
    let view = s.view();
    let way = turn(0.088 - bearing);
    let out = v(way.y, 0.0, -way.x);
    let aside = v(way.x, 0.0, way.y);
    let centre = v(0.0, SPRING, 0.0);
    let aim = |rise: f32| out * turn(rise).x + v(0.0, turn(rise).y, 0.0);
    for (half, tone) in [(13.0, 0.0), (9.5, 0.95)] {
        let slit = |u: f32, v: f32| {
            view.at(centre + aim(0.01 + 0.18 * u) * RADIUS + aside * (half * (2.0 * v - 1.0)))
        };
        s.surface(&slit).pitch(0.7).step(3.0).outline(1.0).tone(tone);
    }
    let tube = Lathe { base: centre, axis: aim(0.085 + 0.014 * wave(2.0 * phase)) };
    s.turned_with(tube, "6,50 6.6,106", true, &|at| -1.0 + 1.2 * ease(0.1, -0.2, at.x));
    s.turned(tube, "7.4,72 7.4,75", 0.3);
    s.turned(tube, "7.8,104 7.8,118 6.4,118", -0.7);
    s.turned(tube, "6.4,118 0,118", 0.75);
    s.rod(s.about(tube, 0.25, 10.5, 62.0), s.about(tube, 0.25, 10.5, 90.0), [1.6, 1.8], -0.4);
}

//! A laden cart on the pavement before a grocer's. It rolls to and fro on its casters.

use crate::*;

/// The plane of the shop front.
const WALL: f32 = 150.0;
/// How far the cart rolls to each side.
const ROLL: f32 = 10.0;

pub(super) fn draw(s: &mut Scene) {
    s.look(
        View::new(v(200.0, 178.0, -430.0), -25.0, 490.0, p(150.0, 76.0))
            .with_sun(v(-0.55, 0.72, -0.42)),
    );
    s.part(&rect([0.0, 400.0], [150.0, 300.0]))
        .step(3.0)
        .gap(0.5)
        .shade(&|at, uv| 0.03 + 0.14 * uv.y + 0.15 * grain(at.x / 40.0, at.y / 7.0));
    s.on(Plane::Floor(0.0));
    s.masonry([-400.0, 400.0], [-130.0, WALL], [10, 6], 0.45);
    shop(s);
    s.moving(&rect([44.0, 272.0], [200.0, 296.0]), |s, phase| {
        for (x, z) in [(-62.0, 40.0), (72.0, 28.0), (-62.0, -40.0), (72.0, -28.0)] {
            caster(s, p(x + ROLL * wave(phase), 12.0), z, -ROLL * wave(phase) / 75.0);
        }
    });
    let reach = shape(
        "14,76 84,70 84,44 246,46 268,116 250,206 336,226 336,294 210,294 54,262 54,200 34,118 14,102",
    );
    s.carried(&reach, cart, |phase| {
        Pose::new(Point::ZERO, 0.0, p(0.94, 0.13) * (ROLL * wave(phase)))
    });
}

fn shop(s: &mut Scene) {
    s.on(Plane::Front(WALL));
    s.part(&rect([-460.0, 330.0], [0.0, 330.0]))
        .gap(0.8)
        .step(5.0)
        .shade(&|at, _| 0.03 + 0.22 * ease(200.0, 300.0, at.y) + 0.25 * ease(30.0, 0.0, at.y));
    s.masonry([-380.0, 40.0], [0.0, 300.0], [11, 17], 0.36);
    for _ in 0..26 {
        let column = s.random(1.0, 10.0) as u8;
        let course = s.random(0.0, 17.0) as u8;
        let left = 420.0 / 11.0 * (f32::from(column) + 0.25 + 0.5 * f32::from(course % 2)) - 380.0;
        let foot = 300.0 / 17.0 * f32::from(course);
        let depth = s.random(0.1, 0.26);
        s.shadow(&rect([left + 1.0, left + 37.0], [foot + 1.0, foot + 17.0]), depth);
    }
    s.flat(&rect([-296.0, -196.0], [203.0, 253.0]), 0.0, 0.0);
    s.line(&shape("-292,207 -200,207 -200,249 -292,249 -292,207"), 0.9);
    s.letter("MARKET", p(-246.0, 236.0), p(11.0, 0.0));
    s.letter("STREET", p(-246.0, 218.0), p(10.0, 0.0));
    s.line(&shape("-293,202 -195,202 -195,250"), 1.6);
    s.flat(&rect([40.0, 330.0], [0.0, 260.0]), 90.0, 0.2);
    for panel in 0..4 {
        let x = 54.0 + 56.0 * panel as f32;
        s.flat(&rect([x, x + 48.0], [12.0, 60.0]), 0.0, 0.7);
        s.flat(&rect([x + 4.0, x + 48.0], [12.0, 56.0]), 0.0, 0.12);
    }
    s.part(&rect([54.0, 320.0], [70.0, 215.0])).ruled(90.0).crossed().graded(0.7, 0.92);
    for shelf in [72.0, 122.0] {
        for jar in 0..7 {
            let lathe = Lathe::upright(v(72.0 + 27.0 * jar as f32, shelf + 3.0, WALL), 1.0);
            let profile = if (jar % 2 == 0) == (shelf > 99.0) {
                "7,0 7,20 ~3.6,27 2.6,38"
            } else {
                "9,0 ~11,14 7,24 8,28 0,30"
            };
            s.turned(lathe, profile, 0.0);
        }
        s.flat(&rect([54.0, 320.0], [shelf - 2.0, shelf + 3.0]), 0.0, 0.0);
    }
    s.flat(&rect([36.0, 330.0], [226.0, 252.0]), 0.0, 0.0);
    s.letter("GROCER", p(128.0, 239.0), p(17.0, 0.0));
    // The awning, stripe by stripe, each with its scallop.
    for stripe in 0..13 {
        let x = 32.0 + 17.0 * stripe as f32;
        let dark = 0.5 * (stripe % 2) as f32;
        let at_wall = |x: f32| v(x, 224.0, WALL);
        let at_front = |x: f32| v(x, 192.0, WALL - 56.0);
        s.face([at_wall(x), at_front(x), at_front(x + 17.0), at_wall(x + 17.0)], dark);
        s.on(Plane::Front(WALL - 56.0));
        s.flat(&shape("0,192 0,184 ~8.5,178 17,184 17,192").moved(x, 0.0), 90.0, 0.1 + 1.2 * dark);
    }
    let barrel = Lathe::upright(v(196.0, 0.0, 84.0), 1.0);
    s.on(Plane::Floor(0.0));
    s.shadow(&ellipse(p(222.0, 98.0), 46.0, 28.0), 0.55);
    s.turned_with(barrel, "24,0 ~30,34 24,68 0,68", true, &|at| {
        0.15 + 0.3 * ease(0.6, 1.0, wave(16.0 * at.x))
    });
    for hoop in ["26.6,9 27.8,14", "30,25 30.4,30", "28,53 26.8,58"] {
        s.turned(barrel, hoop, 0.55);
    }
    s.on(Plane::Page);
    for apple in 0..12 {
        let out = 1.0 - apple as f32 / 12.0;
        let way = turn(0.382 * apple as f32) * (21.0 * out);
        fruit(s, s.at(196.0 + way.x, 88.0 - 16.0 * out, 84.0 + way.y), 7.0, 0.1);
    }
}

fn fruit(s: &mut Scene, at: Point, radius: f32, dark: f32) {
    s.part(&circle(at, radius)).pitch(0.75).step(2.0).outline(0.9).round(dark);
    s.flick(&shape("0,-.45 ~.05,-.8 .3,-1.15").placed(at, p(radius, 0.0)), 1.0);
}

fn cart(s: &mut Scene) {
    let view = s.view();
    let at = |x: f32, y: f32, z: f32| view.at(v(x, y, z));
    // A place on the basket: from the back to the front, from the floor up, and far (1) or near (-1).
    let basket = |along: f32, up: f32, side: f32| {
        v(
            mix(mix(-62.0, -80.0, up), mix(72.0, 90.0, up), along),
            mix(mix(66.0, 78.0, along), mix(146.0, 138.0, along), up),
            side * mix(42.0, 32.0, along) * mix(0.85, 1.0, up),
        )
    };
    let seen = |along, up, side| view.at(basket(along, up, side));
    let fallen = |along, up, side| {
        let place: Vector = basket(along, up, side);
        view.at(v(place.x + 0.42 * place.y, 0.0, place.z + 0.2 * place.y))
    };
    s.shadow(
        &Shape::of(&[
            fallen(0.0, 0.0, -1.0),
            fallen(1.0, 0.0, -1.0),
            fallen(1.0, 1.0, -1.0),
            fallen(1.0, 1.0, 1.0),
            fallen(0.0, 1.0, 1.0),
            fallen(0.0, 0.0, 1.0),
        ]),
        0.4,
    );
    let frame = |s: &mut Scene, side: f32| {
        s.rod(at(-66.0, 28.0, 40.0 * side), at(78.0, 27.0, 28.0 * side), [2.6, 2.6], 0.0);
        s.rod(at(-64.0, 28.0, 40.0 * side), at(-48.0, 66.0, 36.0 * side), [2.6, 2.6], 0.0);
        s.rod(seen(0.0, 0.0, side), at(-84.0, 152.0, 42.0 * side), [2.4, 2.4], 0.0);
        s.rod(at(-84.0, 151.0, 42.0 * side), at(-106.0, 164.0, 42.0 * side), [2.4, 2.4], 0.0);
    };
    let wall = |s: &mut Scene, wires: u8, bright: bool, place: &dyn Fn(f32, f32) -> Point| {
        let mut wire = |from, to, radius: f32| {
            if bright && s.shows(0.3) {
                s.rod(from, to, [radius; 2], -0.6);
            } else {
                s.rule(from, to, 0.7);
            }
        };
        for i in 0..wires + 1 {
            let t = f32::from(i) / f32::from(wires);
            wire(place(t, 0.0), place(t, 1.0), 0.75);
        }
        for up in [0.33, 0.66] {
            wire(place(0.0, up), place(1.0, up), 0.9);
        }
        s.rod(place(0.0, 0.0), place(1.0, 0.0), [1.5, 1.5], 0.0);
        s.rod(place(0.0, 1.0), place(1.0, 1.0), [2.2, 2.2], 0.0);
    };
    frame(s, 1.0);
    for bar in 0..7 {
        let x = 22.0 * bar as f32 - 54.0;
        let half = 38.0 - 0.09 * (x + 54.0);
        s.rod(at(x, 28.0, half), at(x, 28.0, -half), [if bar == 6 { 2.4 } else { 0.9 }; 2], 0.2);
    }
    wall(s, 14, false, &|t, up| seen(t, up, 1.0));
    wall(s, 7, false, &|t, up| seen(0.0, up, 2.0 * t - 1.0));
    groceries(s);
    wall(s, 6, true, &|t, up| seen(1.0, up, 2.0 * t - 1.0));
    wall(s, 14, true, &|t, up| seen(t, up, -1.0));
    frame(s, -1.0);
    s.rod(at(-106.0, 164.0, 46.0), at(-106.0, 164.0, -46.0), [3.8, 4.2], 0.5);
}

fn caster(s: &mut Scene, hub: Point, z: f32, turns: f32) {
    s.on(Plane::Floor(0.0));
    s.shadow(&ellipse(p(hub.x + 9.0, z + 3.0), 16.0, 7.0), 0.6);
    for depth in [3.0, -3.0] {
        s.on(Plane::Front(z + depth));
        s.flat(&circle(hub, 12.0), 60.0, 0.75 + 0.04 * depth);
    }
    s.flat(&circle(hub, 7.6), 0.0, 0.0);
    for spoke in 0..5 {
        s.rule(hub, hub + turn(turns + 0.2 * spoke as f32) * 7.6, 0.9);
    }
    s.flat(&shape("-2.5,-2 2.5,-2 8,15 -3,15").moved(hub.x, hub.y), 80.0, 0.1);
    s.on(Plane::Page);
}

fn groceries(s: &mut Scene) {
    let stand = |x: f32, y: f32, z: f32, slant: f32| Lathe {
        base: v(x, y, z),
        axis: v(slant, 1.0, 0.0).unit(),
    };
    let loaf = stand(-30.0, 76.0, 20.0, -0.26);
    s.turned(loaf, "4,0 ~10,14 ~11,70 ~10,116 ~6,128 0,131", 0.0);
    for cut in 0..4 {
        let slash = shape("-.16,0 ~0,4 .15,15 ~-.02,10 -.16,0")
            .mapped(&|at| s.about(loaf, at.x, 11.0, 58.0 + 17.0 * cut as f32 + at.y));
        s.part(&slash).outline(1.2).tone(0.0);
    }
    let pine = stand(44.0, 108.0, 10.0, 0.12);
    for leaf in 0..11 {
        let spread = (5 - leaf / 2) as f32 * if leaf % 2 == 0 { 0.2 } else { -0.2 };
        let root = s.about(pine, 0.0, 0.0, 50.0);
        let blade = shape("-3,0 ~-3,-18 0,-40 ~3.4,-18 3,0").mapped(&|at| {
            root + p(at.x + spread * 0.017 * at.y * at.y, at.y * (1.0 - 0.55 * spread.abs()))
        });
        s.part(&blade).ruled(90.0 - 35.0 * spread).pitch(0.7).graded(0.1, 0.75);
    }
    let rind = "10,0 ~19,14 ~19,38 8,53";
    s.turned(pine, rind, -0.05);
    for row in 0..20 {
        let start = 0.075 * (row / 2) as f32 - 0.34;
        let way = if row % 2 == 0 { 0.3 } else { -0.3 };
        let rind = shape(rind);
        let turns = |t: f32| (start + way * (t - 0.5)).clamp(-0.24, 0.24);
        s.line(&Shape::traced(10, &|t| s.about(pine, turns(t), rind.at(t).x, rind.at(t).y)), 0.75);
    }
    let bottle = stand(2.0, 96.0, 8.0, 0.06);
    s.turned_with(bottle, "12,0 12,58 ~9,68 ~4.6,76 4.2,94", true, &|at| {
        if (at.x - 0.09).abs() < 0.035 { -0.5 } else { 0.7 }
    });
    s.turned(bottle, "4.8,86 4.8,98 0,98", 0.0);
    s.turned(bottle, "12.3,28 12.3,52", -0.5);
    s.block([-58.0, -12.0], [68.0, 128.0], [-28.0, 0.0], -0.35);
    s.letter("TEA", p(-35.0, 108.0), p(13.0, 0.0));
    s.on(Plane::Page);
    for (i, &at) in shape("2,84 24,86 46,88 64,92 12,104 34,106 58,112").0.iter().enumerate() {
        fruit(s, s.at(at.x, at.y, -18.0), 12.0, 0.25 * (i % 2) as f32);
    }
}

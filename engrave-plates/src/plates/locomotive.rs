//! An express engine at speed. The wheels and rods work, the sleepers run by and the smoke rolls.

use crate::*;

const HORIZON: f32 = 184.0;
/// The plane of the near wheels.
const NEAR: f32 = -23.0;
/// The radius of the driving wheels, and the turns that they make in a loop.
const DRIVER: f32 = 29.0;
const TURNS: f32 = 3.0;
/// The place and the radius of each wheel.
const WHEELS: [(f32, f32); 4] =
    [(74.0, DRIVER), (8.0, DRIVER), (-50.0, 0.5 * DRIVER), (-88.0, 0.5 * DRIVER)];
/// The boiler's axis points to the front, which is on the left.
const BOILER: Lathe = Lathe { base: v(0.0, 66.0, 0.0), axis: v(-1.0, 0.0, 0.0) };

pub(super) fn draw(s: &mut Scene) {
    s.look(
        View::new(v(-280.0, 62.0, -340.0), 37.5, 505.0, p(180.0, HORIZON))
            .with_sun(v(-0.78, 0.6, -0.16)),
    );
    s.seed(4);
    s.sky(HORIZON, [0.4, 0.08], &[Cloud(p(30.0, 96.0), 54.0, 54.0)]);
    let ridge = "0,164 ~24,154 ~60,168 ~150,174 ~280,156 330,128 ~358,142 400,132";
    s.hills(ridge, HORIZON + 10.0, 0.5);
    s.ground(HORIZON + 4.0, [0.1, 0.3]);
    s.tree(p(24.0, 200.0), 36.0);
    s.on(Plane::Floor(0.0));
    let ballast = shape("-260,-62 900,-62 900,50 -260,50");
    s.part(&ballast).outline(0.0).tone(0.0);
    s.stipple(&shape("-260,-62 400,-62 400,-36 -260,-36"), &|_| 0.5);
    s.moving(&Shape::default(), |s, phase| {
        for sleeper in 0..30 {
            let x = 21.0 * (sleeper as f32 + wrap(26.0 * phase)) - 230.0;
            s.rule(s.at(x, -2.0, -40.0), s.at(x, -2.0, 40.0), 1100.0 / (x + 560.0));
        }
    });
    s.on(Plane::Floor(0.0));
    s.shadow(&rect([-100.0, 700.0], [-34.0, 56.0]), 0.7);
    for z in [21.0, -24.0] {
        s.on(Plane::Page);
        s.rod(s.at(-260.0, -1.0, z), s.at(900.0, -1.0, z), [2.6, 0.4], -0.4);
    }
    s.moving(&shape("92,124 92,60 150,9 400,9 400,112 250,112 160,124"), smoke);
    train(s);
    engine(s);
    s.on(Plane::Front(NEAR));
    for (x, radius) in WHEELS {
        s.part(&circle(p(x, radius), radius)).pitch(0.8).ruled(60.0).tone(0.9);
        s.ring(p(x, radius), [0.86 * radius, radius], 0.12, 0.0);
    }
    s.moving(&shape("104,226 180,208 206,186 298,184 298,250 104,272"), motion);
    s.block([-104.0, -70.0], [17.0, 38.0], [-33.0, -22.0], 0.3);
    s.turned(Lathe { base: v(-104.0, 27.0, -27.0), ..BOILER }, "9,0 9,2 ~5,4 0,4.5", 0.1);
    front(s);
    s.rock(p(364.0, 292.0), 24.0, 20.0);
    s.rock(p(330.0, 292.0), 13.0, 10.0);
    s.grass([250.0, 390.0], [284.0, 293.0], 7, 10.0);
}

fn smoke(s: &mut Scene, phase: f32) {
    let stack = s.at(-84.0, 124.0, 0.0);
    for puff in (0..20).rev() {
        let age = ((puff / 2) as f32 + wrap(5.0 * phase)) / 10.0;
        let side = (puff % 2) as f32 - 0.5;
        let centre =
            stack + p(320.0 * age * (0.3 + 0.7 * age), -84.0 * ease(-0.5, 0.5, age) + 42.0);
        let radius =
            (9.0 + 32.0 * age * (1.0 - 0.4 * age)) * ease(1.0, 0.85, age) * ease(-0.02, 0.04, age);
        let centre = centre + turn(0.3 + 1.5 * age) * (1.1 * side * radius);
        s.puff(centre, radius * (0.92 + 0.4 * side), 0.9 * age + side, 0.12 + 0.16 * side);
    }
}

fn train(s: &mut Scene) {
    for left in [370.0, 220.0] {
        s.block([left + 8.0, left + 130.0], [4.0, 26.0], [-21.0, 21.0], 0.8);
        s.on(Plane::Side(left));
        s.slab(&shape("-27,24 -27,88 -14,95 14,95 27,88 27,24"), 138.0, -0.1);
        s.on(Plane::Front(-27.0));
        for window in 0..5 {
            let x = left + 10.0 + 25.0 * window as f32;
            s.flat(&rect([x, x + 15.0], [56.0, 78.0]), 90.0, 0.95);
        }
    }
    s.on(Plane::Page);
    for coal in 0..5 {
        s.puff(s.at(190.0 - 15.0 * coal as f32, 75.0, -12.0), 8.0, 0.3 * coal as f32, 0.75);
    }
    s.block([122.0, 204.0], [12.0, 30.0], [-20.0, 20.0], 0.7);
    for x in [250.0, 190.0, 162.0, 134.0] {
        s.ring(p(x, 12.5), [9.0, 12.5], 0.1, 0.0);
        s.flat(&circle(p(x, 12.5), 3.0), 0.0, 0.1);
    }
    s.block([116.0, 210.0], [70.0, 75.0], [-29.0, 29.0], 0.1);
    s.block([118.0, 208.0], [30.0, 70.0], [-27.0, 27.0], 0.1);
    s.flat(&rect([128.0, 198.0], [40.0, 62.0]), 0.0, 0.0);
    s.letter("1862", p(163.0, 51.0), p(15.0, 0.0));
}

fn engine(s: &mut Scene) {
    s.block([-96.0, 110.0], [14.0, 46.0], [-20.0, 20.0], 0.85);
    s.on(Plane::Side(54.0));
    s.slab(&shape("-31,108 -31,111 -14,117 14,117 31,111 31,108"), 62.0, 0.4);
    s.block([58.0, 108.0], [44.0, 108.0], [-27.0, 27.0], 0.0);
    for (grow, tone) in [(2.5, 0.0), (0.0, 0.95)] {
        s.flat(&rect([68.0 - grow, 98.0 + grow], [78.0 - grow, 101.0 + grow]), 90.0, tone);
    }
    // The driver, leaning on the sill.
    for (outline, tone) in [
        ("72,78 ~76,87 ~86,88 92,78", 0.15),
        ("78,87 ~75,92 ~77,96 ~84,95 83,88", 0.0),
        ("71,95 85,94.5 ~83,99 76,98.5", 0.3),
    ] {
        s.flat(&shape(outline), 60.0, tone);
    }
    s.on(Plane::Side(58.0));
    s.flat(&circle(p(-18.0, 96.0), 6.0), 90.0, 0.9);
    s.turned_with(BOILER, "22,-58 22,66", true, &|at| {
        0.42 - 0.9 * ease(0.045, 0.0, (at.x.abs() - 0.11).abs())
    });
    for band in [-56.0, -24.0, 6.0, 36.0, 62.0] {
        s.turned(Lathe { base: v(-band, 66.0, 0.0), ..BOILER }, "22.6,0 22.6,3", -0.3);
    }
    s.turned(Lathe::upright(v(34.0, 86.0, 0.0), 1.0), "6,0 ~3,5 ~2.6,14 5,20", 0.0);
    let dome = Lathe::upright(v(-20.0, 84.0, 0.0), 1.0);
    s.turned_with(dome, "15,0 ~11.8,5 ~11,15 ~8,24 0,27", true, &|at| 0.1 - 0.4 * wave(4.0 * at.x));
    s.turned(BOILER, "24,66 24,100 21,100 ~13,105 0,107", 0.42);
    let chimney = Lathe::upright(v(-84.0, 87.0, 0.0), 1.0);
    s.turned(chimney, "8.6,32 ~10,36 13,39 11,42", 0.0);
    s.turned_with(chimney, "12,0 ~8.6,5 ~8,14 8.6,32", true, &|at| {
        0.6 - ease(0.06, 0.0, (at.x - 0.1).abs())
    });
    s.on(Plane::Page);
    for rivet in 0..26 {
        let along = if rivet % 2 == 0 { 70.0 } else { 96.0 };
        let at = s.about(BOILER, 0.036 * (rivet / 2) as f32 - 0.216, 24.0, along);
        s.part(&rect([-0.8, 0.8], [-0.8, 0.8]).moved(at.x, at.y)).outline(0.0).tone(0.0);
    }
    s.turned(Lathe { base: v(-106.0, 66.0, 0.0), ..BOILER }, "4,0 3,4 0,4", -0.3);
    s.on(Plane::Front(-25.0));
    s.rod(p(-96.0, 74.0), p(58.0, 74.0), [0.9, 0.8], 0.0);
}

fn wheel(s: &mut Scene, centre: Point, radius: f32, turns: f32) {
    let spokes = (0.5 * radius) as u8;
    for spoke in 0..spokes {
        let turns = turns + f32::from(spoke) / f32::from(spokes);
        let bar = shape("0,-.05 .87,-.035 .87,.035 0,.05").placed(centre, turn(turns) * radius);
        s.part(&bar).outline(0.4).ruled(360.0 * turns).tone(0.0);
    }
    s.flat(&circle(centre, 0.2 * radius), 0.0, 0.0);
}

fn motion(s: &mut Scene, phase: f32) {
    let turns = TURNS * phase + 0.7;
    s.on(Plane::Front(NEAR));
    for (x, radius) in WHEELS {
        wheel(s, p(x, radius), radius, turns * DRIVER / radius);
    }
    s.on(Plane::Front(NEAR - 5.0));
    let crank = p(8.0, DRIVER) + turn(turns) * 12.0;
    let crosshead = p(crank.x - 56.0, 27.0);
    for y in [23.0, 31.0] {
        s.rod(p(-72.0, y), p(-30.0, y), [0.9, 0.9], -0.5);
    }
    s.rod(crank, crank + p(66.0, 0.0), [2.0, 1.9], -0.4);
    s.rod(p(-72.0, 27.0), crosshead, [1.3, 1.3], -0.4);
    s.rod(crosshead, crank, [2.0, 2.6], -0.4);
    for pin in [crosshead, crank, crank + p(66.0, 0.0)] {
        s.flat(&circle(pin, 4.0), 0.0, 0.0);
        s.flat(&circle(pin, 1.6), 0.0, 0.9);
    }
}

/// The footplate, the buffer beam and the headlamp.
fn front(s: &mut Scene) {
    s.block([-114.0, -26.0], [39.0, 42.0], [-32.0, -20.0], 0.0);
    s.block([-118.0, -112.0], [26.0, 42.0], [-32.0, 32.0], 0.25);
    for z in [22.0, -22.0] {
        s.turned(Lathe { base: v(-118.0, 34.0, z), ..BOILER }, "4,0 3,9 6.5,9 6.5,11 0,12", 0.1);
    }
    s.on(Plane::Page);
    for bar in 0..13 {
        let z = 30.0 - 5.0 * bar as f32;
        s.rod(s.at(-118.0, 26.0, z), s.at(-150.0 + 0.9 * z.abs(), 4.0, z), [1.2, 1.2], -0.1);
    }
    let foot = [s.at(-123.0, 4.0, 30.0), s.at(-150.0, 4.0, 0.0), s.at(-123.0, 4.0, -30.0)];
    s.line(&Shape::of(&foot), 2.2);
    s.block([-113.0, -100.0], [88.0, 103.0], [-7.0, 7.0], 0.4);
    s.on(Plane::Side(-113.0));
    s.flat(&circle(p(0.0, 95.5), 5.6), 0.0, 0.0);
    s.on(Plane::Page);
}

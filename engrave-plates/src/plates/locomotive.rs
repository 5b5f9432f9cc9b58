//! An express engine at speed. The wheels and rods work, the sleepers run by and the smoke rolls.

use crate::*;

const HORIZON: f32 = 196.0;
/// The plane of the near wheels.
const NEAR: f32 = -23.0;
/// The radius of the driving wheels, and the turns that they make in a loop.
const DRIVER: f32 = 29.0;
const TURNS: f32 = 3.0;
/// The boiler's axis points to the front, which is on the left.
const BOILER: Lathe = Lathe { base: v(0.0, 66.0, 0.0), axis: v(-1.0, 0.0, 0.0) };

pub(super) fn draw(s: &mut Scene) {
    s.look(View::new(v(-290.0, 50.0, -330.0), 39.0, 500.0, p(178.0, HORIZON)).with_sun(v(-0.55, 0.68, -0.5)));
    s.seed(4);
    s.sky(HORIZON, [0.4, 0.08], &[Cloud(p(36.0, 150.0), 60.0, 52.0)]);
    s.hills("0,176 ~24,166 ~60,178 ~150,184 ~270,166 318,146 ~350,156 400,148", HORIZON + 10.0, 0.5);
    s.ground(HORIZON + 4.0, [0.1, 0.3]);
    s.tree(p(26.0, 214.0), 44.0);
    s.on(Plane::Floor(0.0));
    let ballast = shape("-260,-46 900,-46 900,46 -260,46");
    s.part(&ballast).outline(0.0).tone(0.0);
    s.stipple(&ballast, &|_| 0.3);
    s.moving([0.0, 400.0], [205.0, 300.0], |s, phase| {
        s.on(Plane::Floor(-2.0));
        for sleeper in (0..30).rev() {
            let x = 21.0 * (sleeper as f32 + wrap(26.0 * phase)) - 270.0;
            let length = 36.0 * ease(360.0, 320.0, x);
            s.part(&rect([x, x + 8.0], [-length, length])).ruled(90.0).pitch(0.7).outline(1.2).tone(0.34);
        }
    });
    s.on(Plane::Floor(0.0));
    s.shadow(&rect([-100.0, 700.0], [-27.0, 70.0]), 0.66);
    for z in [21.0, -24.0] {
        s.block([-260.0, 900.0], [-3.0, 0.0], [z, z + 3.0], 0.3);
    }
    s.moving([70.0, 400.0], [9.0, 125.0], smoke);
    train(s);
    engine(s);
    s.moving([95.0, 300.0], [172.0, 275.0], motion);
    s.block([-104.0, -70.0], [17.0, 38.0], [-33.0, -22.0], 0.3);
    s.turned(Lathe { base: v(-104.0, 27.0, -27.0), ..BOILER }, "9,0 9,2 ~5,4 0,4.5", 0.1);
    front(s);
    s.grass([250.0, 390.0], [266.0, 292.0], 16, 10.0);
    s.rock(p(352.0, 286.0), 15.0, 11.0);
}

fn smoke(s: &mut Scene, phase: f32) {
    let stack = s.at(-84.0, 124.0, 0.0);
    for puff in (0..26).rev() {
        let (age, side) = (((puff / 2) as f32 + wrap(6.0 * phase)) / 13.0, (puff % 2) as f32 - 0.5);
        let centre = stack + p(310.0 * age * (0.25 + 0.75 * age), -64.0 * ease(-0.5, 0.5, age) + 34.0 + 6.0 * age);
        let radius = (7.0 + 34.0 * age * (1.0 - 0.4 * age)) * ease(1.0, 0.85, age) * ease(-0.02, 0.04, age);
        s.puff(centre + turn(0.2 + 1.1 * age) * (side * radius), radius * (0.9 + 0.2 * side), 0.9 * age + side, 0.12 + 0.2 * side);
    }
}

fn train(s: &mut Scene) {
    for left in [520.0, 370.0, 220.0] {
        s.block([left + 8.0, left + 130.0], [4.0, 26.0], [-21.0, 21.0], 0.8);
        s.on(Plane::Side(left));
        s.slab(&shape("-27,24 -27,88 -14,95 14,95 27,88 27,24"), 138.0, 0.22);
        s.on(Plane::Front(-27.0));
        for window in 0..5 {
            let x = left + 10.0 + 25.0 * window as f32;
            s.flat(&rect([x, x + 15.0], [56.0, 78.0]), 90.0, 0.95);
        }
    }
    s.on(Plane::Page);
    for coal in 0..5 {
        s.foliage(s.at(190.0 - 15.0 * coal as f32, 76.0, -12.0), 9.0, 0.6);
    }
    s.block([122.0, 204.0], [8.0, 30.0], [-20.0, 20.0], 0.85);
    s.block([116.0, 210.0], [70.0, 75.0], [-29.0, 29.0], 0.1);
    s.block([118.0, 208.0], [30.0, 70.0], [-27.0, 27.0], 0.36);
    s.flat(&rect([128.0, 198.0], [40.0, 62.0]), 0.0, 0.0);
    s.letter("1862", p(163.0, 51.0), p(15.0, 0.0));
}

fn engine(s: &mut Scene) {
    s.block([-96.0, 110.0], [14.0, 46.0], [-20.0, 20.0], 0.85);
    s.on(Plane::Side(54.0));
    s.slab(&shape("-31,108 -31,111 -14,117 14,117 31,111 31,108"), 62.0, 0.4);
    s.block([58.0, 108.0], [44.0, 108.0], [-27.0, 27.0], 0.2);
    s.window([68.0, 98.0], [80.0, 101.0]);
    s.line(&shape("65,62 101,62 101,72 65,72 65,62"), 0.4);
    s.on(Plane::Side(58.0));
    s.flat(&circle(p(-18.0, 96.0), 6.0), 90.0, 0.9);
    s.turned_with(BOILER, "22,-58 22,66", true, &|_| 0.12);
    for band in [-56.0, -24.0, 6.0, 36.0, 62.0] {
        s.turned(Lathe { base: v(-band, 66.0, 0.0), ..BOILER }, "22.6,0 22.6,3", -0.3);
    }
    s.turned(Lathe::upright(v(34.0, 86.0, 0.0), 1.0), "6,0 ~3,5 ~2.6,14 5,20", 0.0);
    s.turned_with(Lathe::upright(v(-20.0, 84.0, 0.0), 1.0), "15,0 ~11.5,5 11,16 ~8,24 0,27", false, &|_| -0.1);
    s.turned(BOILER, "24,66 24,100 21,100 ~13,105 0,107", 0.42);
    s.turned_with(Lathe::upright(v(-84.0, 87.0, 0.0), 1.0), "12,0 ~8.4,5 8,12 8.6,32", true, &|_| 0.45);
    s.turned(Lathe::upright(v(-84.0, 119.0, 0.0), 1.0), "8.6,0 ~10,4 13,7 11,10", -0.1);
    s.turned(Lathe { base: v(-106.0, 66.0, 0.0), ..BOILER }, "4,0 3,4 0,4", -0.3);
    s.on(Plane::Front(-25.0));
    s.rod(p(-96.0, 74.0), p(58.0, 74.0), [0.9, 0.8], 0.0);
}

fn wheel(s: &mut Scene, x: f32, radius: f32, spokes: u8, turns: f32) {
    let centre = p(x, radius);
    for spoke in 0..spokes {
        let way = turn(turns + f32::from(spoke) / f32::from(spokes));
        let bar = shape("0,-.045 .9,-.03 .9,.03 0,.045").placed(centre, way * radius);
        s.part(&bar).outline(0.0).pitch(3.0).tone(0.0);
    }
    s.surface(&|u, v| centre + turn(u) * (radius * mix(0.86, 1.0, v))).outline(1.2).step(3.0).pitch(0.7).shade(&|_, uv| 0.12 - 0.3 * wave(uv.x - 0.1));
    s.flat(&circle(centre, 0.2 * radius), 0.0, 0.0);
}

fn motion(s: &mut Scene, phase: f32) {
    let turns = TURNS * phase + 0.7;
    s.on(Plane::Front(NEAR));
    for (x, radius) in [(74.0, DRIVER), (8.0, DRIVER), (-50.0, 0.5 * DRIVER), (-88.0, 0.5 * DRIVER)] {
        s.part(&circle(p(x, radius), radius)).pitch(0.8).ruled(60.0).tone(0.9);
        wheel(s, x, radius, (0.5 * radius) as u8, turns * DRIVER / radius);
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
    s.line(&Shape::of(&[s.at(-123.0, 4.0, 30.0), s.at(-150.0, 4.0, 0.0), s.at(-123.0, 4.0, -30.0)]), 2.2);
    s.block([-113.0, -100.0], [88.0, 103.0], [-7.0, 7.0], 0.4);
    s.on(Plane::Side(-113.0));
    s.flat(&circle(p(0.0, 95.5), 5.6), 0.0, 0.0);
    s.on(Plane::Page);
}

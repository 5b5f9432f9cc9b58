//! An ascent over a river valley. The balloon rises, sinks and sways.

use crate::*;

const HORIZON: f32 = 232.0;
const ENVELOPE: &str = "6,-88 ~17,-73 ~44,-46 ~63,-12 ~63,20 ~46,49 ~22,62 0,65";

pub(super) fn draw(s: &mut Scene) {
    s.seed(2);
    let clouds = [Cloud(p(318.0, 160.0), 96.0, 96.0), Cloud(p(36.0, 186.0), 70.0, 60.0)];
    s.sky(HORIZON, [0.44, 0.06], &clouds);
    let ridge = "176,232 ~214,220 250,200 ~272,211 296,204 ~318,192 330,186 ~360,206 400,200";
    s.hills(ridge, 242.0, 0.5);
    s.hills("0,214 ~30,208 ~70,222 ~120,229 190,236", 244.0, 0.4);
    valley(s);
    s.carried(
        &rect([268.0, 304.0], [26.0, 84.0]),
        |s| {
            envelope(s, Lathe::upright(v(286.0, 252.0, 0.0), 0.22));
            s.line(&shape("280,60 284,73 288,73 292,60"), 0.3);
            s.flat(&rect([283.5, 288.5], [73.0, 76.5]), 0.0, 0.7);
        },
        |phase| Pose::new(Point::ZERO, 0.0, p(0.0, 3.0 * wave(phase + 0.3))),
    );
    s.look(
        View::new(v(150.0, 110.0, -900.0), 0.0, 900.0, p(150.0, 190.0))
            .with_sun(v(-0.7, 0.35, -0.62)),
    );
    let reach = shape("78,60 110,16 190,16 222,60 222,112 176,180 180,242 120,242 124,180 78,112");
    s.carried(&reach, balloon, sway);
    s.moving(&rect([170.0, 214.0], [188.0, 220.0]), |s, phase| {
        let staff = sway(phase).at(p(181.0, 198.0));
        let hook = sway(phase).at(p(134.0, 218.0));
        s.flag(staff, p(22.0, 4.0), 9.0, 5.0 * phase);
        let anchor = hook + p(-5.0 + 4.0 * wave(phase - 0.1), 30.0);
        s.line(&Shape::curve(&[hook, hook.lerp(anchor, 0.5) - p(2.0, 0.0), anchor]), 0.45);
        s.flick(&shape("-5,-4 ~0,1 5,-4").moved(anchor.x, anchor.y), 1.5);
    });
}

fn sway(phase: f32) -> Pose {
    let drift = p(3.0 * wave(phase), -3.5 * wave(2.0 * phase));
    Pose::new(p(150.0, 88.0), 0.005 * wave(phase + 0.1), drift)
}

fn valley(s: &mut Scene) {
    s.ground(235.0, [0.12, 0.26]);
    s.look(View::new(v(0.0, 60.0, -330.0), 24.0, 300.0, p(200.0, 222.0)));
    // Fields, each ploughed its own way, with hedges between them.
    let corner = |column: usize, row: usize| {
        let x = column as f32;
        let z = row as f32;
        p(
            88.0 * x - 190.0 + 50.0 * grain(0.7 * x, 0.6 * z + 0.3),
            560.0 - 150.0 * z + 8.0 * z * z + 50.0 * grain(0.6 * x + 7.3, 0.7 * z),
        )
    };
    for field in 0..77 {
        let (column, row) = (field % 11, field / 11);
        let corners = [
            corner(column, row),
            corner(column + 1, row),
            corner(column + 1, row + 1),
            corner(column, row + 1),
        ];
        let field = Shape::of(&corners).mapped(&|at| s.at(at.x, 0.0, at.y));
        let degrees = s.random(-18.0, 18.0);
        let tone = s.random(0.0, 0.45);
        s.part(&field).ruled(degrees).pitch(0.9).outline(0.7).tone(tone);
    }
    let bank = shape("252,236 ~226,240 ~256,248 ~222,258 ~186,270 ~190,284 160,300");
    let river = |u: f32, v: f32| {
        bank.at(u) + p((v - 0.5) * (7.0 + 74.0 * u * u), (v - 0.5) * (1.5 + 5.0 * u))
    };
    let water =
        Shape::traced(42, &|t| river(t, 0.0)).then(&Shape::traced(42, &|t| river(1.0 - t, 1.0)));
    s.part(&water)
        .pitch(0.8)
        .outline(1.0)
        .shade(&|at, _| 0.04 + 0.4 * grain(at.x / 14.0, at.y / 1.7));
    s.flat(&shape("166,267 ~194,263 222,267 222,274 166,274"), 0.0, 0.0);
    for x in [178.0, 194.0, 210.0] {
        s.flat(&shape("-5.5,0 ~-3.8,-4 ~0,-5.5 ~3.8,-4 5.5,0").moved(x, 274.0), 0.0, 0.85);
    }
    for (i, &at) in shape("24,248 92,252 330,248 238,274 26,282 96,274").0.iter().enumerate() {
        for tree in 0..3 + i % 2 {
            let radius = 0.1 * (at.y - 212.0) * s.random(0.8, 1.2);
            let offset = p(1.2 * radius * tree as f32, 0.5 * radius * wave(0.4 * tree as f32));
            s.foliage(at + offset, radius, 0.22);
        }
    }
    for (i, &at) in shape("300,266 284,270 320,272 270,277 300,280").0.iter().enumerate() {
        s.look(View::new(v(250.0, 110.0, -400.0), -32.0, 470.0, at - p(0.0, 110.0)));
        if i == 0 {
            s.block([-14.0, -7.0], [0.0, 19.0], [0.0, 7.0], 0.0);
            s.turned(Lathe::upright(v(-10.5, 19.0, 3.5), 1.0), "4.2,0 0,17", 0.3);
        }
        s.on(Plane::Side(7.0));
        s.slab(&shape("0,0 0,6 4,10 8,6 8,0"), 14.0, 0.0);
        s.face([v(-7.0, 6.0, 0.0), v(7.0, 6.0, 0.0), v(7.0, 10.0, 4.0), v(-7.0, 10.0, 4.0)], 0.5);
        s.on(Plane::Front(0.0));
        for x in [-4.0, 0.0, 4.0] {
            s.mark(p(x, 2.0), p(x, 4.2), 1.3);
        }
    }
    s.on(Plane::Page);
    s.look(View::default());
    s.tree(p(368.0, 300.0), 58.0);
}

/// Striped gores, with a belt round the middle.
fn envelope(s: &mut Scene, lathe: Lathe) {
    s.turned_with(lathe, ENVELOPE, true, &|at| {
        if wrap(11.0 * at.x + 0.25) > 0.5 { 0.4 } else { -0.04 }
    });
}

fn balloon(s: &mut Scene) {
    let lathe = Lathe::upright(v(150.0, 212.0, 0.0), 1.0);
    envelope(s, lathe);
    let profile = shape(ENVELOPE);
    s.turned(lathe, "64.6,-3 ~65.4,4 65,10", -0.1);
    for bay in 0..9 {
        let turns = 0.052 * (bay as f32 - 4.0);
        let star = Shape::traced(10, &|t| turn(t + 0.25) * (3.2 + 1.6 * wave(5.0 * t + 0.25)));
        let star = star.mapped(&|at| s.about(lathe, turns + at.x / 400.0, 65.4, 3.5 + at.y));
        s.flat(&star, 45.0, 0.9);
        let swag =
            |t: f32| s.about(lathe, turns + 0.052 * (t - 0.5), 64.0, -3.0 - 9.0 * wave(0.5 * t));
        s.flick(&Shape::traced(8, &swag), 2.2);
    }
    // The net over the crown, and the lines that gather from it to the hoop.
    for cord in 0..28 {
        let start = 0.045 * (cord / 2) as f32 - 0.2925;
        let way = if cord % 2 == 0 { 0.13 } else { -0.13 };
        let path = Shape::traced(16, &|t| {
            let at = profile.at(0.53 + 0.42 * t);
            s.about(lathe, (start + way * t).clamp(-0.24, 0.24), at.x, at.y)
        });
        s.line(&path, 0.24);
    }
    for cord in 0..11 {
        let turns = 0.05 * (cord as f32 - 5.0);
        let width = if cord % 5 == 0 { 0.62 } else { 0.3 };
        s.rule(s.about(lathe, turns, 55.0, -31.0), s.about(lathe, turns, 12.0, -106.0), width);
        if cord % 2 == 0 {
            s.rule(s.about(lathe, turns, 12.0, -106.0), s.about(lathe, turns, 16.0, -128.0), 0.62);
        }
    }
    s.turned(lathe, "12.5,-107.5 12.5,-105", 0.5);
    s.figure(Figure::Man, s.about(lathe, 0.25, 6.0, -139.0), 25.0);
    s.figure(Figure::Woman, s.about(lathe, -0.25, 6.0, -139.0), -23.0);
    s.turned_with(lathe, "10,-145 ~15,-140 16.5,-129", false, &|at| {
        0.25 + 0.3 * wave(16.0 * at.x + 0.2 * at.y)
    });
    s.turned(lathe, "17.5,-129.5 17.5,-127", 0.0);
    for turns in [-0.17, 0.0, 0.17] {
        let sandbag = shape("0,0 ~2.6,5 ~0,8 ~-2.6,5 0,0");
        s.flat(&sandbag.placed(s.about(lathe, turns, 18.0, -131.0), p(1.0, 0.0)), 60.0, 0.1);
    }
    s.rule(p(166.0, 217.0), p(181.0, 198.0), 0.7);
}

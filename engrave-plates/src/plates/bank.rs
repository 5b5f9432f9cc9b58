//! A domed bank on its square. The clock goes round, the flags fly, the fountain plays and
//! pigeons wheel.

use crate::*;

const HORIZON: f32 = 214.0;
/// The plane of the portico's face.
const PORCH: f32 = -38.0;
const FOUNTAIN: Lathe = Lathe::upright(v(14.0, 0.0, -196.0), 0.56);

pub(super) fn draw(s: &mut Scene) {
    s.look(
        View::new(v(205.0, 36.0, -420.0), -26.0, 484.0, p(194.0, HORIZON))
            .with_sun(v(-0.5, 0.55, -0.72)),
    );
    s.seed(5);
    let clouds = [Cloud(p(66.0, 112.0), 90.0, 80.0), Cloud(p(350.0, 96.0), 74.0, 64.0)];
    s.sky(HORIZON, [0.42, 0.1], &clouds);
    s.ground(HORIZON, [0.04, 0.17]);
    s.on(Plane::Floor(0.0));
    s.masonry([-300.0, 300.0], [-270.0, -80.0], [17, 9], 0.3);
    s.on(Plane::Page);
    for (i, x) in [4.0, 26.0, 48.0, 70.0, 350.0, 372.0].into_iter().enumerate() {
        let top = 172.0 + 7.0 * wave(0.38 * i as f32);
        s.flat(&shape("0,0 3,-7 7,-7 7,-11 10,-11 10,-7 19,-7 22,0").moved(x, top), 0.0, 0.45);
        s.part(&rect([x, x + 22.0], [top, HORIZON + 6.0]))
            .ruled(90.0)
            .outline(0.4)
            .tone(0.08 + 0.06 * (i % 3) as f32);
        for window in 0..12 {
            let at = p(x + 5.0 + 6.0 * (window % 3) as f32, top + 4.0 + 10.0 * (window / 3) as f32);
            s.mark(at, at + p(0.0, 5.0), 2.0);
        }
    }
    s.tree(p(22.0, 240.0), 84.0);
    s.on(Plane::Front(0.0));
    s.cast(&rect([-135.0, 135.0], [0.0, 96.0]), 110.0);
    dome(s);
    s.moving(&shape("90,100 132,100 132,140 306,140 306,84 356,84 356,142 90,142"), |s, phase| {
        for x in [-118.0, 122.0] {
            let head = s.at(x, 140.0, 12.0);
            s.rule(head - p(0.0, 2.0), s.at(x, 96.0, 12.0), 0.8);
            s.flag(head, p(25.0, 2.0), 13.0, 6.0 * phase + 0.01 * x);
        }
    });
    hall(s);
    portico(s);
    s.moving(&Shape::default(), |s, phase| {
        s.on(Plane::Front(PORCH - 2.0));
        s.rule(p(0.0, 110.0), p(0.0, 110.0) + turn(0.1 - phase) * 5.6, 0.7);
        s.rule(p(0.0, 110.0), p(-3.0, 112.0), 0.9);
    });
    s.on(Plane::Page);
    s.moving(&Shape::default(), |s, phase| {
        for bird in 0..5 {
            let rank = bird as f32;
            let way = turn(phase + 0.055 * bird as f32 + 0.3);
            let at = p(96.0 + 52.0 * way.x, 74.0 + 13.0 * way.y + 9.0 * wave(0.37 * rank));
            s.bird(at, 6.0 + 1.6 * way.y, 14.0 * phase + 0.3 * rank);
        }
    });
    for (who, x, y, z, height) in [
        (Figure::Woman, 4.0, 0.0, -96.0, 26.0),
        (Figure::Man, 18.0, 0.0, -96.0, -28.0),
        (Figure::Man, 140.0, 0.0, -160.0, 38.0),
        (Figure::Woman, 151.0, 0.0, -152.0, 34.0),
    ] {
        let foot = s.at(x, y, z);
        s.shadow(&ellipse(foot + p(7.0, -0.5), 11.0, 1.6), 0.6);
        s.figure(who, foot, height);
    }
    s.lamp(v(172.0, 0.0, -96.0), 0.6);
    s.shadow(&ellipse(s.at(28.0, 0.0, -190.0), 50.0, 6.0), 0.5);
    s.turned(FOUNTAIN, "40,0 40,2 38,3 38,8 41,9 41,11 36,11", 0.05);
    s.turned(FOUNTAIN, "36,10 0,10", 0.35);
    s.turned(FOUNTAIN, "8,10 ~4,15 ~5,22 3,29 ~12,32 18,37 0,37", 0.15);
    s.turned(FOUNTAIN, "3,37 ~1.6,42 ~3,46 1,50", 0.2);
    s.moving(&rect([32.0, 110.0], [200.0, 276.0]), jets);
}

fn dome(s: &mut Scene) {
    let dome = Lathe::upright(v(0.0, 96.0, 48.0), 1.0);
    s.turned(dome, "7,78 7,94", 0.1);
    s.turned(dome, "0,94 9,94 ~6,100 1,103 ~2,106 0,110", 0.3);
    let shell = "40,48 ~35,65 ~22,78 8,83";
    s.turned(dome, shell, 0.2);
    s.turned(dome, "0,44 44,44 44,48", 0.0);
    s.turned(dome, "39,0 39,44", 0.0);
    s.on(Plane::Page);
    for bay in 0..9 {
        let turns = 0.052 * (bay as f32 - 4.0);
        s.line(&shape(shell).mapped(&|at| s.about(dome, turns + 0.026, at.x, at.y)), 0.6);
        let light = shape("-1,22 -1,36 ~-.7,38.6 ~0,39.6 ~.7,38.6 1,36 1,22");
        s.flat(&light.mapped(&|at| s.about(dome, turns + 0.013 * at.x, 39.0, at.y)), 90.0, 0.85);
        if bay % 3 == 1 {
            s.rule(s.about(dome, turns, 7.0, 85.0), s.about(dome, turns, 7.0, 92.0), 1.8);
        }
    }
}

/// A storey of rusticated stone with one of tall windows over it, between two places on a wall.
fn bays(s: &mut Scene, from: f32, to: f32, count: u8) {
    s.masonry([from, to], [12.0, 47.0], [2 * count, 7], 0.34);
    s.flat(&rect([from, to], [47.0, 50.0]), 0.0, 0.0);
    for bay in 0..count {
        let x = mix(from, to, (f32::from(bay) + 0.5) / f32::from(count));
        s.window([x - 5.0, x + 5.0], [20.0, 39.0]);
        s.window([x - 5.0, x + 5.0], [55.0, 74.0]);
        s.flat(&shape("-8,76 0,81 8,76").moved(x, 0.0), 0.0, 0.2);
    }
}

fn hall(s: &mut Scene) {
    s.block([-137.0, 137.0], [0.0, 12.0], [-2.0, 112.0], 0.2);
    s.block([132.0, 135.0], [94.0, 105.0], [0.0, 110.0], 0.0);
    s.block([-135.0, 135.0], [103.0, 105.0], [0.0, 3.0], 0.0);
    for baluster in 0..68 {
        let x = 4.0 * baluster as f32 - 134.0;
        s.rule(p(x, 94.0), p(x, 103.0), if baluster % 6 == 1 { 2.2 } else { 0.9 });
    }
    s.block([-139.0, 139.0], [90.0, 95.0], [-4.0, 114.0], 0.0);
    s.block([-135.0, 135.0], [12.0, 90.0], [0.0, 110.0], 0.0);
    bays(s, -135.0, -72.0, 3);
    bays(s, 72.0, 135.0, 3);
    s.window([-36.0, -24.0], [30.0, 62.0]);
    s.window([24.0, 36.0], [30.0, 62.0]);
    s.flat(&shape("-11,12 -11,50 ~-8,58 ~0,61 ~8,58 11,50 11,12"), 90.0, 0.95);
    s.shadow(&shape("-135,90 135,90 135,85 98,85 98,58 76,52 76,12 -62,12 -62,85 -135,85"), 0.58);
    s.on(Plane::Side(135.0));
    for z in [14.0, 38.0, 62.0, 86.0] {
        s.flat(&rect([z, z + 10.0], [20.0, 39.0]), 90.0, 0.95);
        s.flat(&rect([z, z + 10.0], [55.0, 74.0]), 90.0, 0.95);
    }
}

fn portico(s: &mut Scene) {
    for step in 0..5 {
        let out = 4.0 * (4 - step) as f32;
        let top = 2.4 * (step + 1) as f32;
        s.block([-72.0 - out, 72.0 + out], [top - 2.4, top], [PORCH - 6.0 - 1.4 * out, -2.0], 0.12);
    }
    s.on(Plane::Front(PORCH - 2.0));
    s.slab(&shape("-75,98 75,98 75,101 0,127 -75,101"), 42.0, 0.0);
    s.part(&shape("-62,101.5 62,101.5 0,122.5")).pitch(0.7).graded(0.5, 0.7);
    for side in [-1.0, 1.0] {
        // A spray of laurel, carved in relief.
        for leaf in 0..12 {
            let along = (5 - leaf / 2) as f32;
            let rise = if leaf % 2 == 0 { 0.5 } else { -0.3 };
            let at = p(side * (9.0 + 6.8 * along), 108.0 - 0.9 * along);
            let blade = shape("0,0 ~.5,.2 1,0 ~.5,-.2 0,0")
                .placed(at, p(side, rise) * (10.0 - 0.9 * along));
            s.part(&blade).outline(0.5).tone(0.0);
        }
    }
    s.flat(&circle(p(0.0, 110.0), 8.2), 0.0, 0.0);
    s.line(&circle(p(0.0, 110.0), 6.6), 0.3);
    s.block([-70.0, 70.0], [82.0, 98.0], [PORCH, 0.0], 0.0);
    s.letter("B A N K", p(0.0, 89.5), p(8.0, 0.0));
    s.rule(p(-70.0, 84.0), p(70.0, 84.0), 0.3);
    for dentil in 0..40 {
        let x = 3.55 * dentil as f32 - 69.0;
        s.mark(p(x, 95.0), p(x, 98.0), 1.7);
    }
    for column in 0..6 {
        let x = 25.2 * column as f32 - 63.0;
        let shaft = Lathe::upright(v(x, 12.0, PORCH + 7.0), 1.0);
        s.turned(shaft, "7.4,0 7.4,2 5.8,4", 0.0);
        s.turned_with(shaft, "4.8,61 ~5.4,65 7.4,69", true, &|at| 0.3 + 0.5 * wave(9.0 * at.x));
        s.turned_with(shaft, "5.6,4 4.7,61", true, &|_| -0.12);
    }
}

/// Each jet is a parabola of drops, which move one place along it eight times in a loop.
fn jets(s: &mut Scene, phase: f32) {
    for jet in 0..8 {
        let turns = jet as f32 / 14.0 - 0.25;
        let offset = wrap(8.0 * phase + 0.618 * jet as f32);
        for drop in 0..5 {
            let from = (drop as f32 + offset - 1.0) / 4.0;
            let path = Shape::traced(4, &|t| {
                let t = (from + 0.2 * t).clamp(0.0, 1.0);
                s.about(FOUNTAIN, turns, 31.0 * t, 50.0 + 92.0 * t - 131.0 * t * t)
            });
            let aside = path.moved(0.9, 0.3);
            let back = Shape::traced(4, &|t| path.at(1.0 - t) - p(0.9, 0.3));
            s.part(&aside.clone().then(&back)).outline(0.0).tone(0.0);
            s.flick(&aside, 0.6);
        }
    }
}

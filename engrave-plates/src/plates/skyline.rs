//! Towers across a harbour. A tug steams past, and the reflections waver.

use crate::*;

const QUAY: f32 = 218.0;
/// What a tower ends in.
#[derive(Clone, Copy, PartialEq)]
enum Crown {
    Flat,
    Pyramid,
    Dome,
    Spire,
}

struct Tower {
    /// Its place across the page.
    x: f32,
    /// Half its width.
    half: f32,
    height: f32,
    crown: Crown,
}

/// From the far ones to the near.
const TOWERS: [Tower; 17] = [
    Tower { x: 150.0, half: 9.0, height: 96.0, crown: Crown::Pyramid },
    Tower { x: 372.0, half: 11.0, height: 92.0, crown: Crown::Flat },
    Tower { x: 196.0, half: 10.0, height: 122.0, crown: Crown::Flat },
    Tower { x: 316.0, half: 10.0, height: 132.0, crown: Crown::Pyramid },
    Tower { x: 272.0, half: 10.0, height: 112.0, crown: Crown::Flat },
    Tower { x: 236.0, half: 14.0, height: 158.0, crown: Crown::Spire },
    Tower { x: 346.0, half: 12.0, height: 100.0, crown: Crown::Dome },
    Tower { x: 172.0, half: 12.0, height: 88.0, crown: Crown::Dome },
    Tower { x: 292.0, half: 13.0, height: 92.0, crown: Crown::Pyramid },
    Tower { x: 208.0, half: 13.0, height: 70.0, crown: Crown::Flat },
    Tower { x: 134.0, half: 12.0, height: 52.0, crown: Crown::Flat },
    Tower { x: 258.0, half: 14.0, height: 58.0, crown: Crown::Flat },
    Tower { x: 380.0, half: 13.0, height: 50.0, crown: Crown::Pyramid },
    Tower { x: 324.0, half: 16.0, height: 54.0, crown: Crown::Flat },
    Tower { x: 168.0, half: 15.0, height: 36.0, crown: Crown::Flat },
    Tower { x: 226.0, half: 13.0, height: 34.0, crown: Crown::Dome },
    Tower { x: 290.0, half: 14.0, height: 30.0, crown: Crown::Flat },
];

pub(super) fn draw(s: &mut Scene) {
    s.seed(8);
    let clouds = [Cloud(p(110.0, 116.0), 105.0, 84.0), Cloud(p(352.0, 104.0), 66.0, 58.0)];
    s.sky(QUAY, [0.46, 0.08], &clouds);
    for far in 0..24 {
        let x = 16.0 * far as f32 + 6.0;
        let width = s.random(10.0, 18.0);
        let height = s.random(0.5, 1.0);
        let top = QUAY - height * (26.0 + 70.0 * ease(60.0, 220.0, x));
        s.part(&rect([x, x + width], [top, QUAY]))
            .ruled(90.0)
            .pitch(0.8)
            .outline(0.4)
            .gap(0.6)
            .graded(0.3, 0.1);
    }
    for plan in TOWERS {
        tower(s, plan);
    }
    s.on(Plane::Page);
    s.moving(&rect([0.0, 400.0], [QUAY, 300.0]), |s, phase| {
        s.water(QUAY, 0.35, 2.0 * phase, &|at| {
            let towers = ease(112.0, 132.0, at.x)
                * ease(0.0, -22.0, at.y - 272.0 - 26.0 * grain(at.x / 27.0, 0.5));
            let pier = ease(19.0, 13.0, (at.x - 62.0).abs()) * ease(285.0, 245.0, at.y);
            0.17 + towers
                * (0.06 + 0.42 * ease(-0.3, 0.1, wave(at.x / 33.0) + grain(at.x / 13.0, 0.5)))
                + 0.36 * pier
                + 0.14 * ease(262.0, 292.0, at.y)
        });
    });
    s.flat(&rect([110.0, 400.0], [QUAY - 3.0, QUAY + 2.0]), 90.0, 0.7);
    for tree in 0..9 {
        let x = 296.0 + 11.0 * tree as f32;
        s.foliage(p(x, QUAY - 7.0 + 2.0 * wave(0.37 * x)), 8.0, 0.2);
    }
    // Ships at the wharf.
    for x in [182.0, 194.0, 206.0, 244.0, 255.0] {
        s.rule(p(x, QUAY), p(x, QUAY - 27.0), 0.9);
        s.line(&shape("-7,0 0,-26 7,0").moved(x, QUAY), 0.3);
    }
    for x in [194.0, 250.0] {
        s.part(&shape("-22,-4 ~0,-1 20,-3 17,5 -17,5").moved(x, QUAY))
            .pitch(0.7)
            .outline(1.0)
            .graded(0.1, 0.7);
    }
    bridge(s);
    let reach = shape("148,294 148,240 196,232 200,204 290,186 328,192 328,240 280,240 280,294");
    s.moving(&reach, tug);
}

fn tower(s: &mut Scene, Tower { x, half, height, crown }: Tower) {
    s.look(
        View::new(v(330.0, 4.0, -500.0), -33.4, 600.0, p(x, QUAY - 5.0))
            .with_sun(v(-0.4, 0.5, -0.8)),
    );
    let dark = s.random(-0.05, 0.12);
    let top = Lathe::upright(v(0.0, height, 0.0), 0.1 * half);
    match crown {
        Crown::Flat if half > 12.5 => {
            s.turned(Lathe::upright(v(-3.0, height, -2.0), 1.0), "2.6,0 2.6,7 3.2,7 0,10", 0.3);
        }
        Crown::Flat => {
            let sides = [-0.6 * half, 0.6 * half];
            s.block(sides, [height, height + 7.0], sides, dark);
        }
        Crown::Pyramid => {
            let [a, b, c] =
                [(-0.7, -0.7), (0.7, -0.7), (0.7, 0.7)].map(|(x, z)| v(x * half, height, z * half));
            let apex = v(0.0, height + 2.1 * half, 0.0);
            s.face([a, b, apex, apex], 0.25);
            s.face([b, c, apex, apex], 0.4);
        }
        Crown::Dome => s.turned(top, "6,0 6,6 7,7 ~5,12.5 1.4,15 1.4,19 0,22", 0.1),
        Crown::Spire => {
            s.turned(top, "6,0 ~5.6,4 4,6 4.4,6 ~4,11 2.6,13 3,13 ~2.4,18 .8,21 0,32", 0.1);
        }
    }
    // Three stages, from the top down, each standing out from the one above.
    for (share, foot, head) in [(0.68, 0.86, 1.0), (0.86, 0.66, 0.86), (1.0, 0.0, 0.66)] {
        let half = if crown == Crown::Flat { half } else { half * share };
        let foot = foot * height;
        let head = head * height;
        s.block([-half, half], [foot, head], [-half, half], dark);
        s.rule(p(-half - 0.7, head - 1.0), p(half + 0.7, head - 1.0), 1.0);
        let columns = (0.55 * half) as usize;
        let lowest = foot.max(0.3 * height - 12.0);
        // Some towers have piers from the foot of each stage to its head, and so do all when small.
        let has_piers = height > 110.0 || crown == Crown::Dome || !s.shows(0.3);
        let storey = if has_piers {
            (head - lowest - 3.0) / f32::from(1 + ((head - lowest) / 26.0) as u8)
        } else {
            4.5
        };
        for window in 0..columns * ((head - lowest - 2.9) / storey) as usize {
            let at = p(
                half * (1.8 * ((window % columns) as f32 + 0.5) / columns as f32 - 0.9),
                head - 3.2 - storey * (window / columns) as f32,
            );
            if s.shows(0.3) || (window % columns).is_multiple_of(2) {
                let width = if has_piers { 0.95 } else { s.random(0.9, 1.6) };
                s.mark(at, at - p(0.0, storey - 1.8), width);
            }
        }
    }
}

/// A suspension bridge that comes from over the viewer's left shoulder.
fn bridge(s: &mut Scene) {
    let deck = Shape::of(&[p(0.0, 186.0), p(66.0, 194.0), p(150.0, 206.0)]);
    let span = |s: &mut Scene, cable: &str, from: f32, shift: f32| {
        let cable = shape(cable).moved(shift, 0.0);
        s.line(&cable, 1.0);
        for hanger in 1..14 {
            let at = cable.at(hanger as f32 / 14.0);
            let level = if from > 0.0 {
                deck.at(0.5 + (at.x - 66.0) / 168.0)
            } else {
                deck.at(at.x / 132.0)
            };
            s.rule(at, level, if shift == 0.0 { 0.28 } else { 0.15 });
        }
    };
    span(s, "62,132 ~96,178 140,204", 1.0, 0.0);
    span(s, "62,132 ~96,178 140,204", 1.0, 12.0);
    s.flat(&shape("66,193 150,205 150,208 66,198"), 70.0, 0.75);
    s.flat(&shape("138,199 156,201 156,216 138,216"), 0.0, 0.12);
    s.flat(&shape("143,216 143,208 ~147,205 151,208 151,216"), 90.0, 0.85);
    s.look(
        View::new(v(260.0, 8.0, -520.0), -26.5, 580.0, p(62.0, QUAY + 4.0))
            .with_sun(v(-0.4, 0.5, -0.8)),
    );
    s.block([-17.5, 17.5], [96.0, 101.0], [-7.0, 7.0], 0.0);
    s.block([-15.0, 15.0], [32.0, 96.0], [-5.0, 5.0], 0.1);
    s.masonry([-15.0, 15.0], [32.0, 96.0], [5, 14], 0.2);
    for x in [-6.6, 6.6] {
        s.flat(&shape("-4,36 -4,72 ~-2.8,80 0,86 ~2.8,80 4,72 4,36").moved(x, 0.0), 90.0, 0.8);
    }
    s.block([-17.0, 17.0], [0.0, 32.0], [-7.0, 7.0], 0.16);
    s.masonry([-17.0, 17.0], [0.0, 32.0], [5, 7], 0.3);
    s.on(Plane::Page);
    s.flat(&shape("0,183 64,192 64,198 0,191"), 70.0, 0.75);
    span(s, "52,131 ~28,158 0,174", 0.0, 0.0);
    span(s, "52,131 ~28,158 -14,178", 0.0, 14.0);
}

fn tug(s: &mut Scene, phase: f32) {
    let at = p(206.0 + 3.0 * wave(phase), 277.0 + 0.8 * wave(3.0 * phase));
    let tilt = turn(0.004 * wave(3.0 * phase + 0.2));
    for puff in (0..11).rev() {
        let age = (puff as f32 + wrap(6.0 * phase)) / 11.0;
        let x = -1.0 + 104.0 * age * (0.35 + 0.65 * age);
        let y = -47.0 - 34.0 * age * (1.0 - 0.55 * age) + 2.0 * wave(3.1 * age);
        let radius = (2.5 + 15.0 * age) * ease(1.0, 0.72, age) * ease(-0.03, 0.05, age);
        s.puff(at + p(x, y), radius, 1.3 * age, 0.16);
    }
    s.shadow(&ellipse(at + p(0.0, 4.0), 46.0, 7.0), 0.55);
    for (outline, degrees, tone) in [
        ("-7,-18 -5,-45 2,-44 1,-18", 88.0, 0.8),
        ("-5.6,-35 -5.3,-40 1.8,-39 1.6,-34", 0.0, 0.0),
        ("-24,-8 -24,-19 22,-17 22,-5", 0.0, 0.05),
        ("-25,-19 -25,-30 -11,-30 -11,-19", 0.0, 0.0),
        ("-27,-30 -9,-30 -11,-32 -25,-32", 0.0, 0.9),
        ("-23,-23 -23,-28 -13,-28 -13,-23", 90.0, 0.7),
        ("-44,-16 ~-15,-8.5 ~18,-6 43,-8 ~42,-3 37,1 -40,1 ~-43,-6 -44,-16", -3.0, 0.85),
        ("-44,-16 ~-15,-8.5 ~18,-6 43,-8 43,-6 ~18,-4 ~-15,-6.3 -44,-13.6", 0.0, 0.0),
        ("-52,2 ~-45,-4 ~-36,-1 ~-20,1 ~20,0 ~44,-2 66,2 ~20,3 -52,2", 0.0, 0.0),
    ] {
        s.part(&shape(outline).placed(at, tilt))
            .ruled(degrees)
            .pitch(0.7)
            .outline(if outline.starts_with("-52") { 0.0 } else { 0.9 })
            .graded(tone - 0.1, tone + 0.15);
    }
    for port in 0..5 {
        let place = at + p(7.5 * port as f32 - 17.0, 0.4 * port as f32);
        s.line(&shape("0,-15 0,-12").placed(place, tilt), 2.2);
    }
    s.line(&shape("-43,-16 -31,-46 -31,-12").placed(at, tilt), 0.45);
    s.flag(at + p(40.0, -22.0), p(11.0, 1.0), 6.0, 6.0 * phase);
    s.rule(at + p(40.0, -23.0), at + p(38.0, -8.0), 0.6);
}

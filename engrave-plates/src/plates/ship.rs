//! A full-rigged ship, seen from off her bow. She pitches through the swell.

use crate::*;

const HORIZON: f32 = 212.0;
/// What she pitches about, on the page.
const PIVOT: Point = p(200.0, 246.0);

pub(super) fn draw(s: &mut Scene) {
    s.seed(21);
    let clouds = [Cloud(p(34.0, 170.0), 72.0, 92.0), Cloud(p(366.0, 128.0), 62.0, 70.0)];
    s.sky(HORIZON, [0.52, 0.16], &clouds);
    s.hills("0,192 ~20,190 34,196 40,205 64,212", HORIZON + 12.0, 0.6);
    s.moving(&rect([0.0, 400.0], [HORIZON, 300.0]), |s, phase| {
        s.water(HORIZON, 1.5, 2.0 * phase, &|at| {
            0.33 + 0.36
                * ease(130.0, 80.0, (at.x - 205.0).abs())
                * ease(286.0, 256.0, at.y)
                * ease(232.0, 246.0, at.y)
        });
    });
    let reach = "58,206 76,116 100,56 166,24 178,14 274,28 384,180 384,192 326,222 296,266 80,266";
    s.carried(&shape(reach), ship, heave);
    s.moving(&rect([46.0, 228.0], [9.0, 128.0]), |s, phase| {
        s.flag(heave(phase).at(p(84.0, 103.0)), p(-27.0, 5.0), 15.0, 5.0 * phase);
        s.flag(heave(phase).at(p(184.0, 20.0)), p(36.0, 1.0), 4.0, 5.0 * phase);
    });
    s.moving(&rect([56.0, 345.0], [234.0, 274.0]), wash);
    s.moving(&Shape::default(), |s, phase| {
        s.bird(p(40.0 + 5.0 * wave(phase), 186.0), 8.0, 4.0 * phase);
        s.bird(p(58.0 + 4.0 * wave(phase + 0.3), 172.0), 5.5, 5.0 * phase + 0.4);
    });
}

fn heave(phase: f32) -> Pose {
    Pose::new(PIVOT, 0.005 * wave(phase), p(0.0, 1.6 * wave(phase + 0.2)))
}

fn ship(s: &mut Scene) {
    canvas(s, "122,142 84,122 ~78,160 66,200 ~96,199 122,204", 74.0);
    ropes(s, "122,62 83,121 122,100 83,121 83,121 65,200 65,200 80,211 84,102 84,122", 0.4);
    ropes(s, "122,143 81,120 122,205 62,200", 1.6);
    mast(s, p(122.0, 222.0), 166.0, 30.0);
    ropes(s, "122,60 170,34 184,26 250,38 184,28 240,80 186,150 246,222 124,160 182,222", 0.45);
    ropes(s, "168,33 128,86 160,60 132,112 232,46 196,72", 0.25);
    mast(s, p(184.0, 226.0), 204.0, 42.0);
    for jib in [
        "256,50 ~304,116 364,190 ~334,184 308,176 ~292,118 256,50",
        "258,86 ~304,142 342,198 ~318,196 296,194 ~286,140 258,86",
    ] {
        canvas(s, jib, -58.0);
    }
    mast(s, p(250.0, 228.0), 194.0, 42.0);
    ropes(
        s,
        "250,40 374,186 374,186 332,208 332,208 300,234 332,208 334,198 308,176 300,212 296,194 292,216",
        0.45,
    );
    s.rod(p(290.0, 215.0), p(376.0, 185.0), [2.4, 0.9], 0.3);
    hull(s);
}

/// The bow wave, and the white water along her side.
fn wash(s: &mut Scene, phase: f32) {
    let wash = shape(
        "62,247 ~96,245 ~140,251 ~200,254 ~262,252 ~292,243 ~312,249 338,261 ~290,265 ~220,263 ~140,259 ~96,253 62,247",
    );
    let wash = Shape::traced(84, &|t| {
        let at = wash.at(t);
        let drift = p(1.5 * wave(2.0 * phase), wave(2.0 * phase + 0.25));
        at + p(0.0, 0.00007 * at.x * at.x * grain(at.x / 4.6 + drift.x, at.y / 9.0 + drift.y))
    });
    s.part(&wash)
        .outline(0.0)
        .step(2.6)
        .bent(&|at| 2.5 * grain(at.x / 9.0, at.y / 6.0))
        .shade(&|at, _| 0.04 + 0.7 * grain(at.x / 8.0, at.y / 3.0));
}

/// Straight ropes, each from one point of `ends` to the next.
fn ropes(s: &mut Scene, ends: &str, width: f32) {
    for pair in shape(ends).0.chunks_exact(2) {
        s.rule(pair[0], pair[1], width);
    }
}

/// A fore-and-aft sail, with its seams at an angle.
fn canvas(s: &mut Scene, outline: &str, degrees: f32) {
    s.part(&shape(outline))
        .ruled(degrees)
        .pitch(0.85)
        .step(5.0)
        .shade(&|_, uv| 0.55 * ease(0.55, 1.25, uv.y + 0.5 * (0.8 - uv.x)));
}

/// A mast with its shrouds and its four square sails, the lowest of which is `half` to each side.
fn mast(s: &mut Scene, foot: Point, height: f32, half: f32) {
    let up = |share: f32| foot - p(0.0, share * height);
    s.rod(foot, up(1.0), [2.3, 0.7], 0.5);
    for shroud in 0..6 {
        let top = if shroud < 4 { 0.42 } else { 0.12 * shroud as f32 + 0.3 };
        s.rule(up(top), foot + p(-12.0 - 5.0 * shroud as f32, 4.0), 0.4);
    }
    for ratline in 0..9 {
        let t = 0.05 * ratline as f32;
        let rung = |out: f32| (foot + p(-out, 4.0)).lerp(up(0.42), t);
        s.rule(rung(12.0), rung(27.0), 0.2);
    }
    let yards = [(0.94, 0.4), (0.81, 0.58), (0.63, 0.8), (0.39, 1.0), (0.15, 1.04)];
    for pair in yards.windows(2) {
        let [(head, narrow), (clew, wide)] = [pair[0], pair[1]];
        let drop = (head - clew) * height;
        let course = |u: f32, v: f32| {
            let across = 2.0 * v - 1.0;
            let full = 4.0 * v * (1.0 - v);
            let flat = up(mix(head, clew + 0.008, u))
                + p(1.0, 0.13) * (across * half * mix(narrow, wide, u));
            flat + p(drop * (0.17 * wave(0.47 * u) + 0.13 * full * u), -0.2 * drop * full * u * u)
        };
        s.surface(&course).pitch(0.92).step(4.0).shade(&|_, uv| {
            0.03 + 0.5 * ease(0.5, 1.05, uv.y) * (0.4 + 0.8 * uv.x)
                + 0.36 * ease(0.55, 1.05, uv.x)
                + 0.2 * ease(0.2, 0.0, uv.x)
        });
        for seam in 1..6 {
            s.line(&Shape::traced(12, &|u| course(u, seam as f32 / 6.0)), 0.14);
        }
        if drop > 36.0 {
            for reef in 1..12 {
                let v = reef as f32 / 12.0;
                s.rule(course(0.2, v), course(0.27, v), 0.25);
            }
        }
        let (left, right) = (course(0.0, -0.06), course(0.0, 1.06));
        let yard = Shape::of(&[left, left.lerp(right, 0.1), left.lerp(right, 0.9), right]);
        s.flick(&yard, 1.2 + 0.026 * drop);
        if clew < 0.2 {
            s.rule(course(1.0, 0.0), foot - p(1.3 * half, -4.0), 0.4);
            s.rule(course(1.0, 1.0), foot + p(0.7 * half, 2.0), 0.4);
        }
    }
}

fn hull(s: &mut Scene) {
    let rail = shape("78,209 ~130,220 ~200,225 ~262,221 308,208");
    let keel = shape("90,248 ~140,254 ~200,258 ~252,259 286,257");
    let course = |u: f32, v: f32| {
        rail.at(u).lerp(keel.at(u), v) + p(20.0 * v * (1.0 - v) * (u * u - 1.0 + 0.5 * u), 0.0)
    };
    for x in [92.0, 146.0, 212.0] {
        s.figure(Figure::Man, rail.at((x - 78.0) / 215.0 - 0.03) + p(0.0, 4.0), 12.0);
    }
    s.surface(&course)
        .pitch(0.85)
        .step(8.0)
        .outline(1.0)
        .shade(&|_, uv| 0.8 - 0.32 * ease(0.2, 0.0, (uv.x - 0.72).abs()) + 0.1 * uv.y);
    s.surface(&|u, v| course(u, mix(0.24, 0.42, v)))
        .step(8.0)
        .shade(&|_, uv| 0.4 * ease(0.85, 1.0, uv.x));
    s.surface(&|u, v| course(u, 0.05 * v)).step(8.0).tone(0.0);
    for port in 0..13 {
        let u = 0.06 + 0.07 * port as f32;
        let at = course(u, 0.33);
        s.part(&rect([-2.2, 2.2], [-2.0, 2.0]).moved(at.x, at.y)).pitch(0.6).tone(0.9);
    }
    // The quarter gallery, the head with its rails, and the anchor at the cathead.
    for (outline, tone) in [
        ("77,212 92,216 93,229 ~86,233 77,225", 0.05),
        ("298,222 ~310,218 ~316,209 322,210 ~316,224 296,236", 0.1),
    ] {
        s.flat(&shape(outline), 30.0, tone);
    }
    ropes(s, "81,216 81,223 85,217 85,224.5 89,218 89,225.5", 2.2);
    s.rod(p(276.0, 220.0), p(274.0, 243.0), [1.1, 1.1], -0.5);
    s.flat(&shape("266,236 ~274,242 282,236 ~274,245.5 266,236"), 0.0, 0.0);
}

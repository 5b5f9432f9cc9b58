use std::sync::atomic::{AtomicU32, Ordering};

use engrave_plates::*;
use engrave_ribbon::Strokes;

use crate::support::plate;

fn fault(draw: fn(&mut Scene)) -> Option<PlateError> {
    plate(draw).svg(400.0, 0.25).err()
}

#[test]
fn a_size_or_a_phase_out_of_range_is_refused() {
    for width in [0.0, -400.0, 1e9, f32::NAN] {
        assert_eq!(PLATES[0].svg(width, 0.0), Err(PlateError::Scale));
    }
    assert_eq!(plate(|_| ()).svg(400.0, f32::NAN), Err(PlateError::Phase));
}

#[test]
fn a_fault_in_a_scene_is_named() {
    assert_eq!(fault(|s| s.flat(&shape("1,2 3,oops 5,6"), 0.0, 0.5)), Some(PlateError::NotFinite));
    assert_eq!(fault(|s| s.line(&shape("1,2 3,4 5"), 1.0)), Some(PlateError::NotFinite));
    assert_eq!(fault(|s| s.letter("Café", p(99.0, 99.0), p(9.0, 0.0))), Some(PlateError::Letter));
    assert_eq!(
        fault(|s| s.moving(&Shape::default(), |s, _| s.moving(&Shape::default(), |_, _| ()))),
        Some(PlateError::Nested)
    );
    let strayed = fault(|s| {
        s.moving(&rect([0.0, 100.0], [0.0, 100.0]), |s, _| {
            s.flat(&shape("20,20 120,40 20,60"), 0.0, 0.5);
        });
    });
    assert_eq!(strayed.unwrap().to_string(), "a moving part has left its reach at 120,40");
}

#[test]
fn no_number_makes_the_toolkit_panic_hang_or_write_nan() {
    static SEED: AtomicU32 = AtomicU32::new(0);
    fn draw(s: &mut Scene) {
        const ODD: [f32; 9] =
            [f32::NAN, f32::INFINITY, -f32::INFINITY, 0.0, -0.0, -50.0, 1e-30, 3e4, 1e30];
        let seed = SEED.load(Ordering::Relaxed);
        s.seed(seed);
        let [a, b, c, d] = [(); 4].map(|()| {
            ODD.get(s.random(0.0, 20.0) as usize).copied().unwrap_or(s.random(1.0, 90.0))
        });
        let (at, lathe) = (p(a, b), Lathe::upright(v(a, b, 0.0), 0.01 * c));
        match seed % 22 {
            0 => s.part(&ellipse(at, c, d)).ruled(a).pitch(b).step(c).crossed().round(d),
            1 => s.part(&rect([a, b], [c, d]).rounded().hull()).gap(a).outline(b).tone(0.5),
            2 => s.surface(&|u, v| p(a * u, b * v)).shade(&|_, _| c),
            3 => s.rod(at, p(50.0, 50.0), [c, d], 0.0),
            4 => s.ring(at, [c, d], 0.0, 0.5),
            5 => s.flick(&rect([a, b], [c, 9.0]).rough(d), 1.0),
            6 => s.sky(a, [0.5, 0.1], &[Cloud(p(b, c), d, b)]),
            7 => s.water(a, b, c, &|_| d),
            8 => s.hills(["", "1,2", "0,90 400,80"][seed as usize % 3], a, b),
            9 => s.rock(at, c, d),
            10 => s.tree(at, c),
            11 => s.fir(at, c),
            12 => s.turned(lathe, ["", "1,1 1,1", "0,0 ~30,20 0,60"][seed as usize % 3], d),
            13 => s.block([a, b], [c, d], [0.0, a], 0.0),
            14 => s.letter("OK", at, p(c, d)),
            15 => s.stipple(&circle(at, c), &|_| d),
            16 => s.figure(Figure::Woman, at, c),
            17 => s.flag(at, p(c, 1.0), d, a),
            18 => s.puff(at, c, d, 0.0),
            19 => s.window([a, b], [c, d]),
            20 => s.part(&Shape(vec![at; seed as usize % 3])).tone(c),
            _ => {
                s.ground(a, [0.3, 0.3]);
                s.shadow(&circle(p(90.0, 90.0), b), c);
                s.light(&circle(p(90.0, 90.0), 50.0), at, d);
            }
        }
    }
    let mut drawn = 0;
    for seed in 0..660 {
        SEED.store(seed, Ordering::Relaxed);
        match plate(draw).svg(200.0, 0.0) {
            Ok(_) => {
                // Path data is whole numbers and could not spell a NaN, so the strokes are checked.
                let (engraving, mut strokes) =
                    (Engraving::new(&plate(draw), 0.5, false).unwrap(), Strokes::default());
                engraving.trace(0.0, &mut strokes).unwrap();
                for point in strokes.0.iter().flat_map(|stroke| &stroke.points) {
                    assert!(
                        (point.at.x + point.at.y + point.width).is_finite(),
                        "seed {seed}: {point:?}"
                    );
                }
                drawn += 1;
            }
            Err(error) => assert_eq!(error, PlateError::NotFinite, "seed {seed}"),
        }
    }
    assert!(drawn > 200);
}

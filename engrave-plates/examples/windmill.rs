//! Draws a new plate: `cargo run --example windmill > windmill.svg`.

use engrave_plates::*;

const HUB: Point = p(236.0, 116.0);

fn draw(s: &mut Scene) {
    s.look(View::new(v(0.0, 40.0, -600.0), 0.0, 600.0, p(244.0, 214.0)));
    s.sky(214.0, [0.5, 0.1], &[Cloud(p(86.0, 150.0), 90.0, 86.0)]);
    s.hills("0,206 ~60,186 ~130,202 ~320,198 400,184", 226.0, 0.5);
    s.ground(218.0, [0.1, 0.3]);
    s.tree(p(70.0, 252.0), 76.0);
    s.shadow(&ellipse(p(296.0, 252.0), 70.0, 7.0), 0.55);

    let mill = Lathe::upright(v(0.0, 0.0, 0.0), 1.0);
    s.turned(mill, "0,126 26,126 ~22,144 ~12,153 0,156", 0.3);
    s.turned(mill, "40,0 23,126", 0.0);
    s.flat(&shape("226,256 226,234 ~234,226 242,234 242,256"), 90.0, 0.9);
    s.figure(Figure::Man, p(196.0, 270.0), 34.0);
    s.grass([20.0, 380.0], [268.0, 290.0], 24, 8.0);

    s.moving(&circle(HUB, 104.0), |s, phase| {
        for sail in 0..4 {
            let way = turn(0.09 + 0.25 * (sail as f32 - phase));
            let cloth = |u, v| HUB + spin(p(mix(18.0, 98.0, u), 21.0 * v), way);
            s.surface(&cloth).shade(&|_, uv| 0.4 * uv.y * uv.y);
            for bar in 1..10 {
                s.rule(cloth(0.1 * bar as f32, 0.0), cloth(0.1 * bar as f32, 1.0), 0.4);
            }
            s.rod(HUB, HUB + way * 100.0, [2.4, 1.4], 0.4);
        }
        s.part(&circle(HUB, 6.0)).round(0.2);
    });
}

fn main() -> Result<(), PlateError> {
    let windmill = Plate { name: "windmill", label: "A tower mill", seconds: 6.0, draw };
    print!("{}", windmill.svg(800.0, 0.0)?);
    Ok(())
}

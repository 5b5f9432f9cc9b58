use std::f32::consts::TAU;

use engrave_hatch::*;

const SIDE: usize = 200;
const MIDDLE: Point = Point::new(100.0, 100.0);

/// Takes each normal in the picture's own frame, whose y is down, at a pixel's offset from the middle.
fn field(normal: impl Fn(Point) -> [f32; 3], sigma: f32, curvature: Curvature) -> DirectionField {
    let normals: Vec<_> =
        pixels().map(|at| normal(at - MIDDLE)).map(|[x, y, z]| [x, -y, z]).collect();
    DirectionField::from_curvature(
        View::new(&normals, SIDE, SIDE).unwrap(),
        MIDDLE * 2.0,
        sigma,
        curvature,
    )
}

fn pixels() -> impl Iterator<Item = Point> {
    (0..SIDE * SIDE).map(|i| Point::new((i % SIDE) as f32 + 0.5, (i / SIDE) as f32 + 0.5))
}

fn degrees_off(direction: Direction, vector: Point) -> f32 {
    direction.vector().cross(vector.unit()).abs().min(1.0).asin().to_degrees()
}

/// The normal whose part in the picture's plane is `lean`. It is NaN if that is over 1.
fn leaning(lean: Point) -> [f32; 3] {
    [lean.x, lean.y, (1.0 - lean.dot(lean)).sqrt()]
}

#[test]
fn a_cylinder_bends_most_round_its_axis_right_up_to_its_silhouette() {
    for background in [[0.0; 3], [f32::NAN; 3], [0.0, 0.0, 1.0], [0.6, 0.0, 0.8]] {
        for degrees in [0.0, 30.0, 90.0, 125.0] {
            let across = Point::heading(degrees).left();
            let is_on = |at: Point| at.dot(across).abs() < 40.0;
            let normal =
                |at| if is_on(at) { leaning(across * (at.dot(across) / 40.0)) } else { background };
            let [round, along] =
                [Curvature::Greatest, Curvature::Least].map(|way| field(normal, 3.0, way));
            for at in pixels().filter(|at| Rect::of_size(MIDDLE * 2.0).inflate(-9.0).contains(*at))
            {
                if is_on(at - MIDDLE) {
                    assert!(
                        degrees_off(round.at(at), across) < 0.1 && round.at(at).strength() > 0.95,
                        "{at:?}"
                    );
                    assert!(degrees_off(along.at(at), across.left()) < 0.1);
                } else {
                    assert_eq!(round.at(at).strength(), 0.0, "{at:?}");
                }
            }
        }
    }
}

#[test]
fn a_map_of_bytes_serves_once_it_is_smoothed() {
    let across = Point::heading(20.0);
    let byte = |value: f32| (value * 127.5).round() / 127.5;
    let field =
        field(|at| leaning(across * (at.dot(across) / 160.0)).map(byte), 4.0, Curvature::Greatest);
    for at in pixels().filter(|&at| (at - MIDDLE).length() < 80.0) {
        assert!(degrees_off(field.at(at), across) < 2.0 && field.at(at).strength() > 0.9);
    }
}

#[test]
fn a_plane_a_sphere_and_a_crease_have_no_direction() {
    let surfaces: [fn(Point) -> [f32; 3]; 3] = [
        |_| [3.0, 1.0, 5.0],
        |at| if at.length() < 70.0 { leaning(at / 70.0) } else { [0.0, 0.0, 1.0] },
        |at| leaning(Point::new(0.3, 0.1) * at.dot(Point::new(3.0, 1.0)).signum()),
    ];
    for surface in surfaces {
        let field = field(surface, 0.0, Curvature::Greatest);
        assert!(pixels().all(|at| field.at(at).strength() < 0.01));
    }
}

#[test]
fn a_tilted_torus_bends_along_its_meridians_and_parallels() {
    let (ring, tube) = (68.0, 24.0);
    let (sine, cosine) = 40f32.to_radians().sin_cos();
    let tilted = |[x, y, z]: [f32; 3]| [x, y * cosine - z * sine, y * sine + z * cosine];
    // Marches a ray from the viewer by the torus's distance, in its own frame.
    let normal = |at: Point| {
        let mut z = 100.0;
        for _ in 0..200 {
            let flat = Point::new(at.x, at.y * cosine + z * sine);
            let (out, up) = (flat - flat.unit() * ring, z * cosine - at.y * sine);
            let distance = out.length().hypot(up) - tube;
            if distance < 1e-4 {
                return tilted([out.x, out.y, up]);
            } else if z < -100.0 {
                break;
            }
            z -= distance;
        }
        [0.0; 3]
    };
    let [greatest, least] =
        [Curvature::Greatest, Curvature::Least].map(|way| field(normal, 0.0, way));
    let mut seen = 0;
    for step in 0..40 * 20u16 {
        let (su, cu) = (TAU * f32::from(step % 40) / 40.0).sin_cos();
        let (sv, cv) = (TAU * f32::from(step / 40) / 20.0).sin_cos();
        if tilted([cv * cu, cv * su, sv])[2] < 0.5 {
            continue;
        }
        let on_page = |vector| Point::new(tilted(vector)[0], tilted(vector)[1]);
        let radius = ring + tube * cv;
        let at = MIDDLE + on_page([radius * cu, radius * su, tube * sv]);
        assert!(degrees_off(greatest.at(at), on_page([-sv * cu, -sv * su, cv])) < 1.0, "{at:?}");
        assert!(degrees_off(least.at(at), on_page([-su, cu, 0.0])) < 1.0, "{at:?}");
        // The curvatures are 1 / tube and cos v / radius.
        assert!((greatest.at(at).strength() - (1.0 - tube * cv.abs() / radius)).abs() < 0.03);
        seen += 1;
    }
    assert!(seen > 150);
}

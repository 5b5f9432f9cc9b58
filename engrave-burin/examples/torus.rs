//! Renders a torus to planes of shading, depth and normals, and engraves them: `cargo run --example torus > torus.svg`.

use engrave_burin::{Colour, Grids, Levels, MatteTrust, Plane, Scene, View};

/// The render's width and height in pixels, which is also the page's.
const SIZE: [usize; 2] = [720, 540];
/// The radii of the ring and of its tube, in pixels.
const RING: f32 = 240.0;
const TUBE: f32 = 80.0;
/// How far the ring's axis leans from the viewer, in radians.
const TILT: f32 = 1.12;
/// The unit vector toward the lamp: to the right, up and toward the viewer.
const LAMP: [f32; 3] = [-0.5, 0.62, 0.6];

type Vector = [f32; 3];

fn dot(a: Vector, b: Vector) -> f32 {
    a[0] * b[0] + a[1] * b[1] + a[2] * b[2]
}

/// The vector to a point from the nearest point of the circle within the tube.
fn from_core(point: Vector) -> Vector {
    let axis = [0.0, TILT.sin(), TILT.cos()];
    let in_plane = [0, 1, 2].map(|i| point[i] - axis[i] * dot(point, axis));
    let scale = RING / dot(in_plane, in_plane).sqrt();
    [0, 1, 2].map(|i| point[i] - in_plane[i] * scale)
}

/// The distance to what a pixel sees, and the normal there, by sphere tracing.
fn hit(column: usize, row: usize) -> Option<(f32, Vector)> {
    let x = column as f32 + 0.5 - 0.5 * SIZE[0] as f32;
    let y = 0.5 * SIZE[1] as f32 - row as f32 - 0.5;
    let mut depth = 0.0;
    while depth < 2.0 * (RING + TUBE) {
        let offset = from_core([x, y, RING + TUBE - depth]);
        let distance = dot(offset, offset).sqrt();
        if distance - TUBE < 0.01 {
            return Some((depth, offset.map(|part| part / distance)));
        }
        depth += distance - TUBE;
    }
    None
}

fn main() -> Result<(), Box<dyn std::error::Error>> {
    let [width, height] = SIZE;
    let hits: Vec<_> = (0..width * height).map(|index| hit(index % width, index / width)).collect();
    let plane = |background: f32, value: &dyn Fn(f32, Vector) -> f32| {
        let pixel = |hit: Option<_>| hit.map_or(background, |(depth, normal)| value(depth, normal));
        Plane::from_fn(width, height, |x, y| pixel(hits[y * width + x]))
    };

    let shading = plane(1.0, &|_, normal| 0.1 + 0.9 * (0.3 + 0.7 * dot(normal, LAMP)).max(0.0));
    let mut scene = Scene::new(Grids::new([width as f32, height as f32], 5.0)?, shading);
    scene.matte = Some((plane(0.0, &|_, _| 1.0), MatteTrust::Exact));
    scene.set_depth(&plane(f32::INFINITY, &|depth, _| depth));
    let normals: Vec<Vector> = hits.iter().map(|hit| hit.unwrap_or_default().1).collect();
    scene.set_normals(View::new(&normals, width, height)?);
    scene.settings.levels = Some(Levels::IDENTITY);

    print!("{}", engrave_burin::cut(scene).into_drawing(Colour::BLACK).to_svg()?);
    Ok(())
}

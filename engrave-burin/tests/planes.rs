//! The burin cut of planes. Its cuts of photos are tested in `engrave-portrait`.

use engrave_burin::{
    Adjustment, GridError, Grids, GroundStyle, Levels, Marks, MatteTrust, Plane, Point, Scene,
    Stages, Steps, View, ViewMut, Viewport, cut,
};

const SIDE: usize = 240;
const PITCH: f32 = 4.0;

fn plane(value: impl Fn(Point) -> f32) -> Plane {
    Plane::from_fn(SIDE, SIDE, |x, y| value(Point::new(x as f32 + 0.5, y as f32 + 0.5)))
}

fn scene(luminance: impl Fn(Point) -> f32) -> Scene {
    let mut scene = Scene::new(Grids::new([SIDE as f32; 2], PITCH).unwrap(), plane(luminance));
    scene.settings.levels = Some(Levels::IDENTITY);
    scene
}

/// A shaded ball of skin with a cap of hair, before a ramp.
fn ball() -> Scene {
    let radius = |at: Point| (at - Point::new(120.0, 120.0)).length();
    let mut scene = scene(|at| if radius(at) < 90.0 { 1.1 - at.x / 240.0 } else { at.y / 240.0 });
    scene.matte = Some((plane(|at| f32::from(radius(at) < 90.0)), MatteTrust::Exact));
    scene.skin = Some(plane(|at| f32::from(at.y > 80.0 && at.y < 170.0)));
    scene.hair = Some(plane(|at| f32::from(at.y < 80.0)));
    scene.ground = GroundStyle::Soft(0.6);
    scene
}

fn stages(scene: Scene) -> Stages {
    Steps::new(Stages::new(scene)).finish()
}

fn pixels(marks: &Marks) -> Vec<u8> {
    let mut bytes = vec![0; SIDE * SIDE];
    marks.cover(Viewport::new(1.0), 1.0, [0, 0], ViewMut::new(&mut bytes, SIDE, SIDE).unwrap());
    bytes
}

/// The two ends of each segment of the main hatching and of the crossing.
fn segments(stages: &Stages) -> Vec<[Point; 2]> {
    let lines = stages.passes().flat_map(|pass| pass.lines());
    lines.flat_map(|line| line.windows(2)).map(|pair| [pair[0].at, pair[1].at]).collect()
}

#[test]
fn the_regions_share_out_the_whole_page() {
    let stages = stages(ball());
    let names: Vec<_> = stages.regions().areas().map(|(name, _)| name).collect();
    assert_eq!(names[..3], ["ground", "skin", "locks"]);
    let areas = stages.regions().areas().map(|(_, area)| area.clone());
    let total = areas.reduce(|a, b| a.zip(&b, |a, b| a + b)).unwrap();
    assert!(total.values().iter().all(|total| (total - 1.0).abs() < 1e-4));
}

#[test]
fn lines_run_round_a_cylinder_that_has_no_shading() {
    for degrees in [0.0, 35.0, 90.0, 125.0_f32] {
        // The way round the cylinder, with y up.
        let (sine, cosine) = degrees.to_radians().sin_cos();
        let across = |at: Point| ((at.x - 120.0) * cosine + (120.0 - at.y) * sine) / 200.0;
        let mut scene = scene(|_| 0.7);
        scene.settings.crosshatch = 0.0;
        let normal =
            |&across: &f32| [across * cosine, across * sine, (1.0 - across * across).sqrt()];
        let normals: Vec<_> = plane(across).values().iter().map(normal).collect();
        scene.set_normals(View::new(&normals, SIDE, SIDE).unwrap());
        let segments = segments(&stages(scene));
        let is_round = |[from, to]: &&[Point; 2]| {
            (*to - *from).unit().dot(Point::new(cosine, -sine)).abs() > 0.99
        };
        let round = segments.iter().filter(is_round).count();
        assert!(round > 5000 && round as f32 > 0.95 * segments.len() as f32, "{degrees}: {round}");
    }
}

#[test]
fn lines_stop_at_a_jump_in_depth_and_a_contour_marks_it() {
    let from_edge = |at: Point| (at - Point::new(120.0, 120.0)).length() - 70.0;
    let crossings = |stages: &Stages| {
        let reaches = |line: &[engrave_burin::StreamPoint], side: f32| {
            line.iter().any(|point| side * from_edge(point.at) > 1.5)
        };
        let lines = stages.passes().flat_map(|pass| pass.lines());
        lines.filter(|line| reaches(line, 1.0) && reaches(line, -1.0)).count()
    };
    let disc = |jump: f32| {
        let mut scene = scene(|at| 0.6 + 0.1 * (at.x * 0.9).sin() * (at.y * 0.8).sin());
        // These depths would all be one value in eight bits.
        scene.set_depth(&plane(|at| {
            5000.0 + 0.001 * at.x + if from_edge(at) < 0.0 { 0.0 } else { jump }
        }));
        stages(scene)
    };
    let on_edge = |stages: &Stages| {
        stages.single_lines().flatten().filter(|point| from_edge(point.at).abs() < 1.5).count()
    };
    let (whole, parted) = (disc(0.0), disc(0.5));
    assert!(crossings(&whole) > 30);
    assert_eq!(crossings(&parted), 0);
    // The edge is 220 half pitches round.
    assert!(
        on_edge(&whole) < 30 && on_edge(&parted) > 190,
        "{} {}",
        on_edge(&whole),
        on_edge(&parted)
    );
}

#[test]
fn an_adjustment_changes_the_tone_and_can_be_undone() {
    let stages = stages(ball());
    let inked = |adjustment| pixels(&Steps::new(stages.marks(adjustment)).finish());
    let total = |pixels: Vec<u8>| pixels.into_iter().map(f32::from).sum::<f32>();
    let usual = total(inked(Adjustment::NONE));
    assert!(total(inked(Adjustment::new(1.0, 0.6))) > 1.2 * usual);
    assert!(total(inked(Adjustment::new(1.0, 1.8))) < 0.8 * usual);
    assert!(inked(Adjustment::NONE) == pixels(&cut(ball())));
}

#[test]
fn other_levels_move_no_hatching() {
    let mut other = ball();
    other.settings.levels = Some(Levels::new(0.3, 0.7));
    assert!(segments(&stages(other)) == segments(&stages(ball())));
}

#[test]
fn any_number_of_threads_gives_the_same_lines() {
    let on_threads = |count| {
        let pool = rayon::ThreadPoolBuilder::new().num_threads(count).build().unwrap();
        pool.install(|| cut(ball()).into_drawing(engrave_burin::Colour::BLACK).to_svg().unwrap())
    };
    assert!(on_threads(1) == on_threads(4));
}

#[test]
fn planes_of_any_size_and_value_are_cut() {
    for value in [f32::NAN, f32::INFINITY, f32::MAX, -3.0, 0.0, 7.0] {
        let odd = |width| Plane::from_fn(width, 3, |x, _| if x % 2 == 0 { value } else { 0.5 });
        let mut scene = Scene::new(Grids::new([60.0, 9.0], PITCH).unwrap(), odd(5));
        scene.matte = Some((odd(2), MatteTrust::Found));
        scene.ground = GroundStyle::Soft(value);
        scene.skin = Some(odd(1));
        scene.hair = Some(odd(90));
        scene.comb = Some([odd(4), odd(7)]);
        scene.set_depth(&odd(6));
        scene.set_normals(View::new(odd(8).values().as_chunks().0, 4, 2).unwrap());
        scene.settings.relief = value;
        scene.settings.finest_pitch = value;
        scene.settings.crosshatch = value;
        scene.settings.angle = Some(value);
        let svg = cut(scene).into_drawing(engrave_burin::Colour::BLACK).to_svg().unwrap();
        assert!(svg.ends_with("</svg>\n") && !svg.contains("NaN"), "{value}");
    }
}

#[test]
fn a_page_that_cannot_be_cut_is_refused() {
    assert_eq!(Grids::new([100.0, 0.0], 3.0), Err(GridError::Size));
    assert_eq!(Grids::new([100.0, 100.0], f32::NAN), Err(GridError::Size));
    assert_eq!(Grids::new([3000.0, 3000.0], 2.0), Err(GridError::TooFine));
}

#[test]
fn two_planes_get_straight_lines_of_their_own_and_a_contour_between_them() {
    let mut scene = scene(|_| 0.7);
    scene.settings.crosshatch = 0.0;
    let normal = |index: usize| [if index % SIDE < 120 { -0.6 } else { 0.6 }, 0.0, 0.8];
    let normals: Vec<_> = (0..SIDE * SIDE).map(normal).collect();
    scene.set_normals(View::new(&normals, SIDE, SIDE).unwrap());
    let stages = stages(scene);
    let [left, right] = [60.0, 180.0].map(|middle: f32| {
        let near = segments(&stages)
            .into_iter()
            .filter(|[from, _]| (*from - Point::new(middle, 120.0)).length() < 40.0);
        let slopes: Vec<f32> = near.map(|[from, to]| (to.y - from.y) / (to.x - from.x)).collect();
        assert!(slopes.len() > 300 && slopes.iter().all(|slope| (slope - slopes[0]).abs() < 0.05));
        slopes[0]
    });
    assert!((left - right).abs() > 0.5);
    let on_crease =
        stages.single_lines().flatten().filter(|point| (point.at.x - 120.0).abs() < 1.0);
    assert!(on_crease.count() > 100);
}

use engrave_ribbon::*;

/// The area of shapes whose holes run the other way.
fn area(shapes: &Shapes) -> f64 {
    let twice = |polygon: &Vec<Point>| {
        let next = polygon.iter().cycle().skip(1);
        polygon
            .iter()
            .zip(next)
            .map(|(a, b)| f64::from(a.x) * f64::from(b.y) - f64::from(a.y) * f64::from(b.x))
            .sum::<f64>()
    };
    shapes.layers[&Ink::MAIN].iter().flatten().map(twice).sum::<f64>().abs() / 2.0
}

/// A line that swells and thins at every step, so that each step is two corners.
fn knobbly(y: f32, steps: usize) -> Vec<StrokePoint> {
    (0..steps).map(|i| ((1.0 + i as f32, y), 1.0 + (i % 2) as f32).into()).collect()
}

#[test]
fn a_shape_of_too_many_corners_is_divided_between_its_lines() {
    let mut shapes = Shapes::new(Page::new([1002.0, 200.0], 0.05));
    for line in 1..=40 {
        shapes.stroke(Ink::MAIN, false, &knobbly(4.0 * line as f32, 1000)).unwrap();
    }
    let lines = area(&shapes);
    // A spine along the left ends makes one comb of them.
    shapes
        .stroke(Ink::MAIN, false, &[((1.0, 2.0), 1.0), ((1.0, 162.0), 1.0)].map(StrokePoint::from))
        .unwrap();
    shapes.merge().unwrap();
    assert!((area(&shapes) - lines - 135.0).abs() < 10.0, "{}", area(&shapes) - lines);
    let pieces = &shapes.layers[&Ink::MAIN];
    assert!(pieces.iter().flatten().all(|polygon| polygon.len() <= 32_000));
    // A cut across the lines would leave a piece for each.
    assert!((3..10).contains(&pieces.len()), "{}", pieces.len());
}

#[test]
fn one_line_of_too_many_corners_is_cut_across() {
    let mut shapes = Shapes::new(Page::new([40_002.0, 9.0], 0.0625));
    shapes.stroke(Ink::MAIN, false, &knobbly(4.0, 40_000)).unwrap();
    let before = area(&shapes);
    shapes.merge().unwrap();
    assert!((area(&shapes) / before - 1.0).abs() < 0.01);
    assert!(shapes.layers[&Ink::MAIN].iter().flatten().all(|polygon| polygon.len() <= 32_000));
}

#[test]
fn a_poster_gets_a_resolution_that_fits() {
    let dpi = |millimetres: [f32; 2]| {
        96.0 * Page::new(millimetres.map(|side| side * 96.0 / 25.4), 1.0)
            .with_physical(true)
            .fitting_scale(1 << 28)
    };
    assert_eq!([[420.0, 594.0], [594.0, 841.0], [841.0, 1189.0]].map(dpi), [600.0, 300.0, 300.0]);
}

use engrave_plot::*;
use engrave_ribbon::*;
use proptest::prelude::*;

use crate::support::{area, seeded};

fn outlines(page: Page<'_>, lines: &[Vec<StrokePoint>]) -> Polygons {
    let mut shapes = Shapes::new(page);
    lines.iter().for_each(|line| shapes.stroke(Ink::MAIN, false, line).unwrap());
    shapes.layers.into_values().flatten().flatten().collect()
}

fn merged(page: Page<'_>, lines: &[Vec<StrokePoint>]) -> Polygons {
    let (mut merger, mut polygons) = (Merger::new(page), Vec::new());
    lines.iter().for_each(|line| merger.stroke(Ink::MAIN, false, line).unwrap());
    let keep = |polygon: &[GridPoint]| {
        polygons.push(
            polygon.iter().map(|&[x, y]| Point::new(x as f32, y as f32) * page.grid).collect(),
        );
        Ok::<_, Error>(())
    };
    merger.finish().polygons(Ink::MAIN, keep).unwrap();
    polygons
}

/// A line that swells and thins at every step, so that each step is two corners.
fn knobbly(y: f32, steps: usize) -> Vec<StrokePoint> {
    (0..steps).map(|i| ((1.0 + i as f32, y), 1.0 + (i % 2) as f32).into()).collect()
}

proptest! {
    #![proptest_config(ProptestConfig { cases: 40, ..seeded() })]

    #[test]
    fn tiles_give_what_one_union_does_by_either_rule(
        lines in prop::collection::vec(prop::collection::vec((0.0..400.0_f32, 0.0..400.0_f32, 2.0..30.0_f32), 2..5), 1..12)
    ) {
        let page = Page::new([400.0, 400.0], 0.025);
        let lines: Vec<Vec<_>> = lines.iter().map(|line| line.iter().map(|&(x, y, width)| ((x, y), width).into()).collect()).collect();
        let (ours, whole) = (merged(page, &lines), boolean::union(&outlines(page, &lines)).unwrap());
        let even_odd = boolean::fill(&ours, boolean::FillRule::EvenOdd).unwrap();
        let apart = area(&boolean::difference(&even_odd, &whole).unwrap()) + area(&boolean::difference(&whole, &even_odd).unwrap());
        prop_assert!(apart < 0.005 * area(&whole) && (area(&ours) / area(&even_odd) - 1.0).abs() < 1e-4, "{apart}");
    }
}

#[test]
fn a_ring_over_many_tiles_is_one_outline_and_one_hole() {
    let ring = (0..=60).map(|i| {
        StrokePoint::new(Point::new(200.0, 200.0) + Point::heading(6.1 * i as f32) * 170.0, 20.0)
    });
    assert_eq!(merged(Page::new([400.0, 400.0], 0.02), &[ring.collect()]).len(), 2);
}

#[test]
fn a_shape_of_too_many_corners_is_left_in_pieces_and_no_line_is_cut_twice() {
    let page = Page::new([1002.0, 200.0], 0.05);
    let mut lines: Vec<_> = (1..=40).map(|line| knobbly(4.0 * line as f32, 1000)).collect();
    let apart = area(&outlines(page, &lines));
    // A spine along the left ends makes one comb of them.
    lines.push([((1.0, 2.0), 1.0), ((1.0, 162.0), 1.0)].map(StrokePoint::from).into());
    let pieces = merged(page, &lines);
    assert!((area(&pieces) - apart - 135.0).abs() < 10.0, "{}", area(&pieces) - apart);
    assert!(pieces.iter().all(|polygon| polygon.len() <= 32_000));
    // Each line crosses ten tiles.
    assert!((3..=41).contains(&pieces.len()), "{}", pieces.len());
}

#[test]
fn one_line_of_too_many_corners_is_cut_across() {
    let (page, line) = (Page::new([40_002.0, 9.0], 0.0625), [knobbly(4.0, 40_000)]);
    let pieces = merged(page, &line);
    assert!((area(&pieces) / area(&outlines(page, &line)) - 1.0).abs() < 0.01);
    assert!(pieces.iter().all(|polygon| polygon.len() <= 32_000));
}

#[test]
fn one_tile_of_too_many_corners_is_cut_across() {
    let page = Page::new([1002.0, 200.0], 0.25);
    let mut lines: Vec<_> = (1..=45).map(|line| knobbly(4.0 * line as f32, 500)).collect();
    lines.push([((1.0, 2.0), 1.0), ((1.0, 182.0), 1.0)].map(StrokePoint::from).into());
    let pieces = merged(page, &lines);
    assert!((area(&pieces) / area(&outlines(page, &lines)) - 1.0).abs() < 0.01);
    assert!(
        pieces.iter().all(|polygon| polygon.len() <= 32_000)
            && pieces.iter().map(Vec::len).sum::<usize>() > 32_000
    );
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

#[test]
fn a_pile_of_shapes_is_merged_with_its_holes() {
    let page = Page::new([40.0, 40.0], 0.05);
    let mut merger = Merger::new(page);
    for step in 0..101_u8 {
        let left = 0.05 * f32::from(step);
        let outline = Rect::new([left, 5.0], [left + 30.0, 35.0]);
        let hole = outline.inflate(-5.0).corners().into_iter().rev().collect();
        merger.fill(Ink::MAIN, &vec![outline.corners().to_vec(), hole]).unwrap();
    }
    let mut polygons = Vec::new();
    let keep = |polygon: &[GridPoint]| {
        polygons.push(
            polygon.iter().map(|&[x, y]| Point::new(x as f32, y as f32) * page.grid).collect(),
        );
        Ok::<_, Error>(())
    };
    merger.finish().polygons(Ink::MAIN, keep).unwrap();
    // The frames move by 5 in all, which widens the outline and narrows the hole by as much.
    assert!((area(&polygons) - (35.0 * 30.0 - 15.0 * 20.0)).abs() < 0.01);
}

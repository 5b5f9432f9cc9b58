//! Placing, clipping and clearing, checked against areas that are worked out by hand.

use std::sync::Arc;
use std::sync::atomic::{AtomicUsize, Ordering};

use engrave_drawing::{
    Affine, Colour, Coverage, Drawing, Error, Flattened, Ink, Item, LineSource, NamedInk, Point,
    Polygons, Raster, Rect, SharedItem, Stroke, StrokeSink, ViewMut,
};
use engrave_hatch::{FamilySource, Sample, Tracer};
use engrave_plot::Shapes;
use engrave_plot::{Finish, Page};
use engrave_ribbon::boolean;
use proptest::prelude::*;
use proptest::test_runner::RngSeed;

const RED: Colour = Colour([255, 0, 0, 255]);

fn square(from: f32, to: f32) -> Polygons {
    vec![Rect::new([from, from], [to, to]).corners().to_vec()]
}

/// Level lines 4 apart and 2 wide over a page of 100, so that they ink half of any part of it.
fn rules() -> Item {
    let rule = |y: u8| Stroke::open([((0.0, y.into()), 2.0), ((100.0, y.into()), 2.0)]);
    Item::strokes((2..100).step_by(4).map(rule).collect())
}

/// The same lines, as a family.
fn family() -> impl LineSource {
    let gradient = Point::new(0.0, 0.25);
    let ruled = move |at: Point| Sample { phase: at.dot(gradient) - 0.5, gradient, width: 0.5 };
    FamilySource::new([(Tracer::new(Rect::of_size([100.0, 100.0]), 4.0), ruled)])
}

fn page(items: impl IntoIterator<Item = Item>) -> Drawing {
    items.into_iter().fold(Drawing::new([100.0, 100.0], 0.02, Colour::BLACK), Drawing::with_item)
}

fn outlines(drawing: &Drawing) -> Shapes {
    let colours = drawing.colours();
    let mut shapes = Shapes::new(drawing.page(&colours));
    drawing.trace(&mut shapes).unwrap();
    shapes
}

/// The area of each ink, by the shoelace formula.
fn areas(drawing: &Drawing) -> Vec<f32> {
    let area = |polygon: &Vec<Point>| {
        polygon
            .iter()
            .zip(polygon.iter().cycle().skip(1))
            .map(|(a, b)| 0.5 * a.cross(*b))
            .sum::<f32>()
    };
    outlines(drawing)
        .layers
        .values()
        .map(|shapes| boolean::union(&shapes.concat()).unwrap().iter().map(area).sum::<f32>().abs())
        .collect()
}

fn pixels(raster: &Raster<'_>) -> Vec<[u8; 4]> {
    let mut all = Vec::new();
    let keep = |_, row: &mut [[u8; 4]]| {
        all.extend_from_slice(row);
        Ok::<_, Error>(())
    };
    raster.rows(keep).unwrap();
    all
}

#[track_caller]
fn assert_areas(drawing: &Drawing, expected: &[f32]) {
    let found = areas(drawing);
    let is_near = |(found, expected): (&f32, &f32)| (found - expected).abs() <= 0.005 * expected;
    assert!(
        found.len() == expected.len() && found.iter().zip(expected).all(is_near),
        "{found:?} for {expected:?}"
    );
}

#[test]
fn a_clip_keeps_what_is_inside_it_and_not_what_is_in_its_hole() {
    assert_areas(&page([rules().with_clip(square(20.0, 60.0))]), &[800.0]);
    let hole = square(32.0, 40.0)[0].iter().rev().copied().collect();
    assert_areas(
        &page([rules().with_clip([square(20.0, 60.0), vec![hole]].concat())]),
        &[800.0 - 32.0],
    );
    assert_areas(&page([Item::shape(square(0.0, 40.0)).with_clip(square(20.0, 60.0))]), &[400.0]);
}

#[test]
fn the_clips_of_groups_all_apply_each_in_its_own_units() {
    let inner = rules().with_clip(square(0.0, 40.0)).with_transform(Affine::scale(2.0));
    assert_areas(&page([Item::group(vec![inner]).with_clip(square(40.0, 100.0))]), &[800.0]);
}

#[test]
fn a_clearance_removes_what_is_under_an_item_and_nothing_in_front_of_it() {
    let label = || Item::shape(square(40.0, 60.0)).with_ink(Ink(1));
    let inked = |items: [Item; 2]| {
        let mut drawing = page(items);
        drawing.add_ink(NamedInk::new("red", RED)).unwrap();
        drawing
    };
    // Five rules lose 28 each. Two pass 2 from the label, where the round corners leave 20 + 2√12.
    let lost = 2.0 * (5.0 * 28.0 + 2.0 * (20.0 + 2.0 * 12.0_f32.sqrt()));
    assert_areas(&inked([rules(), label().with_clearance(4.0)]), &[5000.0 - lost, 400.0]);
    assert_areas(&inked([rules(), label()]), &[5000.0, 400.0]);
    assert_areas(&inked([label().with_clearance(4.0), rules()]), &[5000.0, 400.0]);
}

#[test]
fn strokes_with_no_clip_clear_round_themselves() {
    let upright = Item::strokes(vec![Stroke::open([((50.0, -9.0), 2.0), ((50.0, 109.0), 2.0)])]);
    let drawing = page([Item::shape(square(0.0, 100.0)), upright.with_clearance(4.0)]);
    assert_areas(&drawing, &[10_000.0 - 800.0]);
}

#[test]
fn a_pen_stays_out_of_a_cleared_margin() {
    let drawing =
        page([rules(), Item::group(Vec::new()).with_clip(square(40.0, 60.0)).with_clearance(4.0)]);
    let finish = Finish::DEFAULT.with_pen(Some(0.5));
    let plot = finish
        .plot(Page::new(drawing.size, drawing.grid), &|sink| drawing.trace(sink))
        .unwrap()
        .unwrap();
    let points: Vec<_> =
        plot.layers.iter().flat_map(|(_, strokes)| strokes.iter().flatten()).collect();
    assert!(points.len() > 100);
    let from_label = |at: &Point| ((at.x - 50.0).abs() - 10.0).max((at.y - 50.0).abs() - 10.0);
    assert!(points.into_iter().all(|at| from_label(at) > 2.0));
}

#[test]
fn a_placed_drawing_brings_its_inks_and_stays_within_its_own_page() {
    let mut card = page([rules()]);
    let mut stamp = Drawing::new([40.0, 40.0], 0.02, RED).with_item(rules());
    let black = stamp.add_ink(Colour::BLACK.into()).unwrap();
    stamp.items.push(Item::shape(square(0.0, 8.0)).with_ink(black));
    card.place(stamp, Affine::scale(0.5).then(Affine::translate([20.0, 20.0]))).unwrap();
    assert_eq!(card.colours(), [Colour::BLACK.0, RED.0]);
    // The black square is now 4 by 4, and half of it was black already.
    assert_areas(&card, &[5000.0 + 8.0, 200.0]);
}

#[test]
fn a_fitted_drawing_is_centred() {
    let fitted = page([Item::shape(square(0.0, 100.0))]).fitted(Point::new(90.0, 50.0)).unwrap();
    let corners = outlines(&fitted).layers.into_values().flatten().flatten().flatten();
    assert_eq!(Rect::around(corners), Rect::new([20.0, 0.0], [70.0, 50.0]));
}

#[test]
fn a_mirrored_shape_still_adds_ink_to_lines_that_cross_it() {
    let mirrored = Item::shape(square(20.0, 60.0)).with_transform(Affine::mirror(100.0));
    assert_areas(&page([rules(), mirrored]), &[5000.0 + 800.0]);
}

/// Counts how often it is traced.
#[derive(Debug)]
struct Counted(Arc<AtomicUsize>);

impl LineSource for Counted {
    fn trace(&self, _: usize, _: &mut dyn StrokeSink<Error = Error>) -> Result<(), Error> {
        self.0.fetch_add(1, Ordering::Relaxed);
        Ok(())
    }

    fn coverage(&self) -> Option<&dyn Coverage> {
        Some(self)
    }
}

impl Coverage for Counted {
    fn cover(&self, _: f32, _: Point, _: [usize; 2], mut out: ViewMut<'_, u8>) {
        (0..out.height()).for_each(|y| out.row_mut(y).fill(255));
    }
}

#[test]
fn lines_with_exact_coverage_are_not_traced_for_pixels_even_when_clipped() {
    let count = Arc::new(AtomicUsize::new(0));
    let drawing = page([Item::lines(Counted(count.clone())).with_clip(square(20.0, 60.0))]);
    let picture = pixels(&Raster::new(&drawing, 1.0, Colour::WHITE).unwrap());
    assert_eq!(picture.iter().filter(|&&pixel| pixel == Colour::BLACK.0).count(), 1600);
    assert_eq!(count.load(Ordering::Relaxed), 0);
    drawing.to_svg().unwrap();
    assert_eq!(count.load(Ordering::Relaxed), 1);
}

#[test]
fn what_cannot_be_drawn_is_an_error() {
    let fault = |item| page([item]).to_svg().unwrap_err();
    assert_eq!(fault(rules().with_ink(Ink(3))), Error::UnknownInk(Ink(3)));
    assert_eq!(fault(rules().with_transform(Affine::scale(f32::NAN))), Error::OutOfRange);
    assert_eq!(fault(rules().with_clearance(f32::INFINITY)), Error::OutOfRange);
    assert_eq!(fault(rules().with_clip(square(0.0, f32::NAN))), Error::OutOfRange);
    assert_eq!(Raster::new(&page([]), 1e3, Colour::WHITE).unwrap_err(), Error::OutOfRange);
    let mut drawing = page([]);
    let added = (0..300)
        .map(|i| drawing.add_ink(NamedInk::new(&i.to_string(), RED)))
        .filter(Result::is_ok)
        .count();
    assert_eq!(added, 255);
}

proptest! {
    #![proptest_config(ProptestConfig { cases: 24, rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..ProptestConfig::default() })]

    #[test]
    fn exact_coverage_and_outlines_give_the_same_picture(
        scale in 0.7_f32..1.5, x in -20.0_f32..20.0, y in -20.0_f32..20.0, degrees in prop_oneof![Just(0.0_f32), 0.0_f32..90.0],
    ) {
        let transform = Affine::scale(scale).then(Affine::rotate(degrees)).then(Affine::translate([x, y]));
        let [lazy, plain] = [Item::lines(family()), rules()].map(|item| {
            let label = Item::shape(square(40.0, 50.0)).with_clearance(3.0);
            let drawing = page([item.with_clip(square(8.0, 88.0)).with_transform(transform), label]);
            pixels(&Raster::new(&drawing, 2.0, Colour::WHITE).unwrap())
        });
        let difference: f32 = lazy.iter().zip(&plain).map(|(a, b)| f32::from(a[0].abs_diff(b[0]))).sum();
        prop_assert!(difference / (lazy.len() as f32) < 6.0, "{}", difference / lazy.len() as f32);
    }
}

#[test]
fn a_pile_of_clearings_takes_from_shapes_and_lines_what_their_union_would() {
    // Twenty squares of 40, each one farther to the right, cover 59 × 40 together.
    let clearing = |step: u8| {
        let shift = Affine::translate([f32::from(step), 0.0]);
        Item::group(Vec::new())
            .with_clip(square(20.0, 60.0))
            .with_clearance(0.0)
            .with_transform(shift)
    };
    for (under, tone) in [(Item::shape(square(0.0, 100.0)), 1.0), (rules(), 0.5)] {
        let drawing = page([under].into_iter().chain((0..20).map(clearing)));
        assert_areas(&drawing, &[tone * (10_000.0 - 59.0 * 40.0)]);
    }
}

#[test]
fn a_shared_item_stands_in_each_of_its_places_and_keeps_its_ink_when_it_is_placed() {
    let shared = SharedItem::new(Item::shape(square(0.0, 10.0)).with_ink(Ink(1)));
    let place = |x: f32| Item::shared(&shared).with_transform(Affine::translate([x, 0.0]));
    let mut inner = page([place(0.0), place(50.0), Item::shape(square(70.0, 90.0))]);
    inner.add_ink(NamedInk::new("red", RED)).unwrap();
    assert_areas(&inner, &[400.0, 200.0]);
    let mut outer = Drawing::new([100.0, 100.0], 0.02, NamedInk::new("red", RED));
    outer.place(inner, Affine::IDENTITY).unwrap();
    assert_areas(&outer, &[200.0, 400.0]);
}

/// Two parts, of which the first has a name.
#[derive(Debug)]
struct HalfNamed;

impl LineSource for HalfNamed {
    fn parts(&self) -> usize {
        2
    }

    fn name(&self, part: usize) -> Option<&'static str> {
        (part == 0).then_some("fur")
    }

    fn trace(&self, _: usize, _: &mut dyn StrokeSink<Error = Error>) -> Result<(), Error> {
        Ok(())
    }
}

#[test]
fn a_part_has_the_nearest_name() {
    let shared = SharedItem::new(rules());
    let held = vec![Item::lines(HalfNamed), rules().with_name("ground"), Item::shared(&shared)];
    let drawing = page([Item::group(held).with_name("portrait"), rules()]);
    let flattened = Flattened::new(&drawing).unwrap();
    let names: Vec<_> = flattened.parts().map(|part| part.name().unwrap_or("")).collect();
    assert_eq!(names, ["fur", "portrait", "ground", "portrait", ""]);
}

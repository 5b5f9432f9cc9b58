//! Correcting an analysis with a brush.

use engrave_analysis::{
    Analysis, Animal, BrushStroke, Format, Map, Material, MaterialMap, Pixels, Plane, Point, Rect,
    Retouching, Subject, Tool,
};
use engrave_core::Random;

const SIZE: [usize; 2] = [240, 160];

/// A car's body, and its window, which has another colour.
fn is_car(x: usize, y: usize) -> bool {
    (40..200).contains(&x) && (80..120).contains(&y)
        || (80..160).contains(&x) && (50..80).contains(&y)
}

/// Starts on a photo of the car, with what `find` puts in its analysis.
fn start(find: impl FnOnce(&mut Analysis)) -> Retouching {
    let mut random = Random::new(1);
    let colour = |i: usize| match (i % SIZE[0], i / SIZE[0]) {
        (x, y) if is_car(x, y) && y < 80 => [40.0, 60.0, 90.0],
        (x, y) if is_car(x, y) => [190.0, 50.0, 40.0],
        (_, y) if y < 100 => [130.0, 170.0, 210.0],
        _ => [110.0, 105.0, 100.0],
    };
    let bytes: Vec<_> = (0..SIZE[0] * SIZE[1])
        .flat_map(colour)
        .map(|value| (value + random.between(-20.0, 20.0)) as u8)
        .collect();
    let photo = Pixels::new(&bytes, SIZE[0], SIZE[1], Format::Rgb).unwrap();
    let mut analysis = Analysis::new(photo);
    find(&mut analysis);
    Retouching::new(photo, analysis)
}

fn stroke(tool: Tool, points: &[[f32; 2]]) -> BrushStroke {
    BrushStroke { tool, radius: 0.02, points: points.iter().map(|&at| Point::from(at)).collect() }
}

fn retouched(strokes: &[(Tool, &[[f32; 2]])]) -> Analysis {
    let mut retouching = start(|_| ());
    for &(tool, points) in strokes {
        retouching.apply(&stroke(tool, points));
    }
    retouching.analysis().clone()
}

fn mask(is_on: impl Fn(usize, usize) -> bool) -> Map {
    Map::new(&Plane::from_fn(SIZE[0], SIZE[1], |x, y| f32::from(is_on(x, y))))
}

fn is_window(x: usize, y: usize) -> bool {
    is_car(x, y) && y < 80
}

/// The pixels in which a map differs from what is expected anywhere within two pixels.
fn wrong(map: &Map, expected: impl Fn(usize, usize) -> bool) -> usize {
    let plane = map.to_plane(SIZE);
    let is_wrong = |&(x, y): &(usize, usize)| {
        (0..25).all(|near| expected(x + near % 5 - 2, y + near / 5 - 2) != (plane.at(x, y) > 0.5))
    };
    (2..SIZE[0]).flat_map(|x| (2..SIZE[1]).map(move |y| (x, y))).filter(is_wrong).count()
}

const OVER_THE_CAR: &[[f32; 2]] = &[[0.25, 0.65], [0.5, 0.4], [0.75, 0.65]];
const ON_THE_WINDOW: &[[f32; 2]] = &[[0.42, 0.4], [0.58, 0.4]];

#[test]
fn one_stroke_takes_a_car_out_to_its_edges_and_another_gives_its_window_back() {
    let whole = retouched(&[(Tool::Subject, OVER_THE_CAR)]).subject.unwrap();
    assert!(wrong(&whole.matte, is_car) == 0 && whole.is_sure);
    let body = retouched(&[
        (Tool::Subject, &[[0.25, 0.65], [0.75, 0.65]]),
        (Tool::Subject, ON_THE_WINDOW),
        (Tool::Background, ON_THE_WINDOW),
    ]);
    let matte = body.subject.unwrap().matte;
    assert!(wrong(&matte, |x, y| is_car(x, y) && y >= 80) == 0);
}

#[test]
fn a_region_stops_at_the_same_edges_and_the_last_stroke_wins() {
    let subject = retouched(&[
        (Tool::Subject, OVER_THE_CAR),
        (Tool::Skin, ON_THE_WINDOW),
        (Tool::Hair, ON_THE_WINDOW),
    ])
    .subject
    .unwrap();
    assert!(wrong(&subject.hair, |x, y| is_car(x, y) && y < 80) == 0);
    assert_eq!(wrong(&subject.skin, |_, _| false), 0);
}

#[test]
fn any_material_stops_at_the_edges_and_keeps_the_skin_in_step() {
    let mut retouching = start(|analysis| {
        analysis.subject = Some(Subject::new(mask(is_car)));
        analysis.materials = Some(MaterialMap::from_fn([256, 171], |_, _| Material::Ground));
    });
    let share = |analysis: &Analysis, material| {
        Map::new(&analysis.materials.as_ref().unwrap().share(material, SIZE))
    };
    retouching.apply(&stroke(Tool::Skin, ON_THE_WINDOW));
    let before = retouching.analysis().clone();
    assert_eq!(wrong(&share(&before, Material::Skin), is_window), 0);
    retouching.apply(&stroke(Tool::Material(Material::Fur), ON_THE_WINDOW));
    let after = retouching.analysis();
    assert_eq!(wrong(&share(after, Material::Fur), is_window), 0);
    assert_eq!(wrong(&share(after, Material::Ground), |x, y| !is_window(x, y)), 0);
    assert_eq!(wrong(&after.subject.as_ref().unwrap().skin, |_, _| false), 0);
    assert_eq!(wrong(&after.corrections.as_ref().unwrap().painted, is_window), 0);

    retouching.apply(&stroke(Tool::Material(Material::Sky), &[[0.1, 0.1], [0.9, 0.1]]));
    assert_eq!(
        retouching.analysis().subject.as_ref().unwrap().matte,
        before.subject.unwrap().matte
    );
}

#[test]
fn only_a_material_that_the_subject_cannot_hold_starts_a_map_of_them() {
    let mut strokes = vec![(Tool::Subject, OVER_THE_CAR), (Tool::Hair, ON_THE_WINDOW)];
    let regions = retouched(&strokes);
    assert_eq!(regions.materials, None);
    let tints = regions.material_tints(SIZE);
    let [window, edge] = [64, 50].map(|y| tints[y * SIZE[0] + 120]);
    assert!(
        window[0] > 250 && window[2] < 5 && window[3] < 200 && edge[2] > 200,
        "{window:?} {edge:?}"
    );
    strokes.push(("sky".parse().unwrap(), &[[0.1, 0.1], [0.9, 0.1]]));
    let materials = retouched(&strokes).materials.unwrap();
    assert_eq!(
        [[0.5, 0.1], [0.5, 0.4], [0.3, 0.65], [0.5, 0.9]].map(|at| materials.at(at.into())),
        [Material::Sky, Material::Hair, Material::Thing, Material::Room]
    );
}

#[test]
fn a_tool_is_read_from_its_word() {
    for material in Material::ALL {
        let tool: Tool = material.to_string().parse().unwrap();
        assert_eq!((tool.material(), tool.to_string()), (Some(material), material.to_string()));
    }
    assert_eq!(["hair", "comb"].map(str::parse), [Ok(Tool::Hair), Ok(Tool::Comb)]);
    assert!("velvet".parse::<Tool>().unwrap_err().to_string().ends_with("or a material"));
}

#[test]
fn a_fine_matte_keeps_every_pixel_that_a_stroke_does_not_reach() {
    let strands = Plane::from_fn(768, 512, |x, y| f32::from(y > 460 && x % 2 == 0));
    let mut retouching =
        start(|analysis| analysis.subject = Some(Subject::new(Map::new(&strands))));
    retouching.apply(&stroke(Tool::Subject, ON_THE_WINDOW));
    let matte = retouching.analysis().subject.as_ref().unwrap().matte.to_plane([768, 512]);
    assert_eq!((matte.at(384, 205), matte.row(500)), (1.0, strands.row(500)));
}

#[test]
fn a_tap_drops_a_whole_object_with_its_rim_and_its_head_and_another_brings_it_back() {
    let is_object = |x, y| (20..100).contains(&x) && (20..140).contains(&y);
    let is_neighbour = |x, y| (100..200).contains(&x) && (60..140).contains(&y);
    let is_with_rim = |x, y| (19..101).contains(&x) && (19..141).contains(&y);
    let head =
        |left: f32| Animal::new(Rect::new(Point::new(left, 0.5), Point::new(left + 0.1, 0.6)));
    let mut retouching = start(|analysis| {
        analysis.subject = Some(Subject::new(mask(|x, y| is_with_rim(x, y) || is_neighbour(x, y))));
        analysis.animals = vec![head(0.2), head(0.6)];
        analysis.materials = Some(MaterialMap::from_fn([1, 1], |_, _| Material::Hair));
    });
    retouching.apply(&stroke(Tool::Subject, &[[0.25, 0.2]]));
    retouching.apply_to_object(&stroke(Tool::Background, &[[0.2, 0.8]]), &mask(is_object));
    let dropped = retouching.analysis();
    let matte = dropped.subject.as_ref().unwrap().matte.to_plane(SIZE);
    assert!(matte.row(125)[..97].iter().all(|&share| share < 0.1), "{:?}", matte.row(125));
    assert!(matte.row(125)[101..199].iter().all(|&share| share > 0.9));
    assert!(matte.at(60, 32) < 0.1 && dropped.corrections.as_ref().unwrap().has_matte);
    assert_eq!(dropped.animals, [head(0.6)]);

    retouching.apply_to_object(&stroke(Tool::Subject, &[[0.2, 0.8]]), &mask(is_object));
    let Analysis { subject: Some(subject), animals, .. } = retouching.analysis() else { panic!() };
    assert_eq!(animals, &[head(0.2), head(0.6)]);
    let at = |map: &Map, x| map.to_plane(SIZE).at(x, 125).round();
    assert_eq!(
        [at(&subject.matte, 60), at(&subject.hair, 60), at(&subject.hair, 150)],
        [1.0, 1.0, 0.0]
    );
}

#[test]
fn an_object_that_is_isolated_is_all_of_the_subject_and_keeps_only_its_own_head() {
    let is_object = |x, y| (20..100).contains(&x) && (20..140).contains(&y);
    let head =
        |left: f32| Animal::new(Rect::new(Point::new(left, 0.5), Point::new(left + 0.1, 0.6)));
    let mut retouching = start(|analysis| {
        analysis.subject = Some(Subject::new(mask(|x, _| (60..200).contains(&x))));
        analysis.animals = vec![head(0.2), head(0.6)];
    });
    let tap = stroke(Tool::Subject, &[[0.2, 0.8]]);
    let before = retouching.analysis().clone();
    retouching.isolate(&tap, &mask(|_, _| false));
    assert_eq!(retouching.analysis(), &before);

    retouching.isolate(&tap, &mask(is_object));
    let matte = retouching.analysis().subject.as_ref().unwrap().matte.to_plane(SIZE);
    assert_eq!([30, 80, 150].map(|x| matte.at(x, 125).round()), [1.0, 1.0, 0.0]);
    assert_eq!(retouching.analysis().animals, [head(0.2)]);
}

#[test]
fn a_tap_on_no_object_is_a_stroke() {
    let tap = &ON_THE_WINDOW[..1];
    let mut retouching = start(|_| ());
    retouching.apply_to_object(&stroke(Tool::Subject, tap), &mask(|_, _| false));
    assert_eq!(retouching.analysis(), &retouched(&[(Tool::Subject, tap)]));
}

#[test]
fn darkening_takes_lightening_back() {
    let light = |tools: &[Tool]| {
        let strokes: Vec<_> = tools.iter().map(|&tool| (tool, ON_THE_WINDOW)).collect();
        let plane = retouched(&strokes).corrections.unwrap().light.to_plane(SIZE);
        [plane.at(120, 64), plane.at(20, 20)].map(Map::to_signed)
    };
    let [lit, far] = light(&[Tool::Lighten]);
    assert!(lit > 0.2 && far == 0.0);
    assert_eq!(light(&[Tool::Lighten, Tool::Darken]), [0.0, 0.0]);
}

#[test]
fn a_file_of_version_2_opens_whole() {
    let bytes = include_bytes!("samples/version-2.analysis");
    let analysis = Analysis::from_bytes(bytes).unwrap();
    assert_eq!(analysis.to_bytes(), bytes);
    let at = |map: &Map, x, y| map.to_plane([100, 100]).at(x, y);
    let corrections = analysis.corrections.unwrap();
    assert!(
        corrections.has_matte
            && at(&analysis.subject.unwrap().matte, 7, 83) < 0.1
            && analysis.faces.len() == 1
    );
    assert!(at(&corrections.painted, 52, 69) > 0.9);
    assert!(Map::to_signed(at(&corrections.light, 52, 70)) > 0.2);
    assert!(Map::to_signed(at(&corrections.comb[0], 30, 92)) > 0.6);
}

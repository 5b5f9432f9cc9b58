//! Correcting an analysis with a brush.

use engrave_analysis::{Analysis, BrushStroke, Format, Map, Pixels, Point, Retouching, Tool};
use engrave_core::Random;

const SIZE: [usize; 2] = [240, 160];

/// A car's body, and its window, which has another colour.
fn is_car(x: usize, y: usize) -> bool {
    (40..200).contains(&x) && (80..120).contains(&y)
        || (80..160).contains(&x) && (50..80).contains(&y)
}

fn retouched(strokes: &[(Tool, &[[f32; 2]])]) -> Analysis {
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
    let mut retouching = Retouching::new(photo, Analysis::new(photo));
    for &(tool, points) in strokes {
        retouching.apply(&BrushStroke {
            tool,
            radius: 0.02,
            points: points.iter().map(|&at| Point::from(at)).collect(),
        });
    }
    retouching.analysis().clone()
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

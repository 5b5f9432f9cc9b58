use engrave_core::{Format, Pixels, Random};
use engrave_wordmark::{Shape, Wordmark, WordmarkError};

use crate::support::{DEFAULT, ink, is_on_ring, part, picture, plate, strokes};

#[test]
fn a_logo_is_found_on_any_ground() {
    const CLEAR: [u8; 4] = [0; 4];
    const WHITE: [u8; 4] = [255; 4];
    const NAVY: [u8; 4] = [0, 0, 90, 255];
    let model = plate(DEFAULT);
    let whole = part(&model, [0.0, 1.0], [0.0, 1.0]);
    let expected = ink(&strokes(&model, model.lighting()), whole);
    // The ring, its counter and the ground.
    for [ring, counter, ground] in [
        [WHITE, CLEAR, CLEAR],
        [[9, 9, 9, 70], CLEAR, [255, 255, 255, 0]],
        [NAVY, WHITE, CLEAR],
        [NAVY, WHITE, WHITE],
        [[255, 215, 0, 255], WHITE, WHITE],
        [WHITE, NAVY, NAVY],
    ] {
        let shape = picture(|x, y| match (x, y) {
            _ if is_on_ring(x, y) => ring,
            (150..250, 150..250) => counter,
            _ => ground,
        });
        let wordmark = Wordmark::new(&shape.unwrap(), [400.0, 400.0], &DEFAULT).unwrap();
        let strokes = strokes(&wordmark, wordmark.lighting());
        assert_eq!(strokes.iter().filter(|stroke| stroke.closed).count(), 2);
        assert!((ink(&strokes, whole) - expected).abs() < 0.005, "{ring:?} on {ground:?}");
    }
}

#[test]
fn a_blank_picture_is_refused_even_with_noise() {
    for alpha in [0, 252] {
        let blank = picture(|x, y| [200, 200, 200, alpha].map(|v| v + (x * 7 + y * y) as u8 % 3));
        assert_eq!(blank.unwrap_err(), WordmarkError::Blank);
    }
}

#[test]
fn a_field_of_noise_is_refused() {
    let mut random = Random::new(1);
    let grey: Vec<_> = (0..1500 * 1500).map(|_| 255 * u8::from(random.unit() < 0.4)).collect();
    let noise = Shape::new(Pixels::new(&grey, 1500, 1500, Format::Grey).unwrap());
    assert_eq!(noise.unwrap_err(), WordmarkError::TooIntricate);
}

#[test]
fn a_shape_is_trimmed_to_its_ink() {
    let bar = picture(|x, y| [0, 0, 0, 255 * u8::from(x < 300 && (20..120).contains(&y))]);
    let wordmark = Wordmark::new(&bar.unwrap(), [900.0, 900.0], &DEFAULT).unwrap();
    let size = wordmark.letters().size();
    assert!((size.x / size.y - 3.0).abs() < 0.06 && size.x > 800.0);
}

/// The loops in the outline of a picture's shape.
fn loops(pixel: impl Fn(i32, i32) -> [u8; 4]) -> usize {
    let wordmark = Wordmark::new(&picture(pixel).unwrap(), [400.0, 400.0], &DEFAULT).unwrap();
    strokes(&wordmark, wordmark.lighting()).iter().filter(|stroke| stroke.closed).count()
}

#[test]
fn a_mark_shows_on_a_card_of_any_other_colour() {
    let [black, yellow, blue, navy, white] =
        [[0, 0, 0, 255], [255, 220, 0, 255], [0, 0, 255, 255], [0, 0, 128, 255], [255; 4]];
    let on_card = |mark, card, ground| {
        loops(|x, y| match (x, y) {
            _ if is_on_ring(x, y) => mark,
            (20..380, 20..380) => card,
            _ => ground,
        })
    };
    // The card's edge and the ring's two; or, on white, the ring's alone.
    assert_eq!(
        [on_card(black, yellow, [0; 4]), on_card(blue, navy, [0; 4]), on_card(blue, navy, white)],
        [3; 3]
    );
    assert_eq!(on_card(black, white, [0; 4]), 2);
    assert_eq!(
        loops(|x, y| if x + y == 0 {
            [0; 4]
        } else if is_on_ring(x, y) {
            blue
        } else {
            navy
        }),
        2
    );
}

#[test]
fn touching_colours_are_parted_a_gradient_is_not_and_a_faint_part_counts() {
    let in_square = |colour: &dyn Fn(i32) -> [u8; 4]| {
        loops(|x, y| if x.min(y) > 50 && x.max(y) < 350 { colour(x) } else { [0; 4] })
    };
    assert_eq!(in_square(&|x| if x < 200 { [255, 0, 0, 255] } else { [0, 130, 0, 255] }), 2);
    assert_eq!(in_square(&|x| [(x / 2) as u8, 0, 200, 255]), 1);
    assert_eq!(
        in_square(&|x| [
            0,
            0,
            0,
            if x < 150 {
                255
            } else if x > 250 {
                77
            } else {
                0
            }
        ]),
        2
    );
}

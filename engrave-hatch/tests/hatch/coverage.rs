use engrave_core::{Plane, simd};
use engrave_hatch::*;

use crate::support::*;

const SIZE: Point = Point::new(70.0, 40.0);

/// Coverage by testing 1,024 points of each pixel.
fn supersampled(family: &impl Family) -> Plane {
    Plane::from_fn(SIZE.x as usize, SIZE.y as usize, |x, y| {
        let is_inked = |i: &u32| {
            let within =
                Point::new((*i as f32 + 0.5) / 1024.0, (i * 397 % 1024) as f32 / 1024.0 + 0.0005);
            let sample = family.sample(Point::new(x as f32, y as f32) + within);
            (sample.phase - sample.phase.round()).abs() < sample.width / 2.0
        };
        (0..1024).filter(is_inked).count() as f32 / 1024.0
    })
}

#[test]
fn straight_lines_are_filtered_by_the_exact_square() {
    for degrees in [0.0, 14.0, 45.0, 72.0, 90.0, 131.0] {
        for (pitch, width) in [(2.1, 0.5), (3.0, 0.05), (3.0, 0.84), (6.3, 0.3), (3.0, 1.0)] {
            let family = ruled(degrees, pitch, |_| width);
            let error =
                farthest(covered(&[&family], SIZE, 1.0).values(), supersampled(&family).values());
            assert!(error < 0.007, "{degrees}°, pitch {pitch}, width {width}: {error}");
        }
    }
}

#[test]
fn rings_are_filtered_as_well() {
    let family = rings(Point::new(-15.0, 12.0), 4.0, |at| 0.1 + at.x / 100.0);
    let error = farthest(covered(&[&family], SIZE, 1.0).values(), supersampled(&family).values());
    assert!(error < 0.025, "{error}");
}

#[test]
fn lines_too_fine_for_the_pixels_become_their_mean_ink() {
    for pitch in [0.3, 0.97, 1.05] {
        let ink = covered(&[ruled(3.0, pitch, |_| 0.4)], SIZE, 1.0);
        assert!(ink.values().iter().all(|ink| (ink - 0.4).abs() < 0.004), "pitch {pitch}");
    }
}

#[test]
fn families_combine_as_passes_of_ink() {
    let (rows, circles) = (ruled(0.0, 5.0, |_| 0.5), rings(Point::ZERO, 4.0, |_| 0.3));
    let (a, b) = (covered(&[&rows], SIZE, 2.0), covered(&[&circles], SIZE, 2.0));
    let expected: Vec<_> =
        a.values().iter().zip(b.values()).map(|(a, b)| 1.0 - (1.0 - a) * (1.0 - b)).collect();
    let both: [&dyn Family; 2] = [&rows, &circles];
    assert!(farthest(covered(&both, SIZE, 2.0).values(), &expected) < 0.006);
}

#[test]
fn no_width_and_no_number_are_bare_paper() {
    for (phase, width) in
        [(0.0, 0.0), (0.0, -1.0), (0.0, f32::NAN), (f32::NAN, 0.5), (f32::INFINITY, 0.5)]
    {
        let family = |at: Point| Sample { phase: phase + at.y / 3.0, gradient: Point::ZERO, width };
        assert_eq!(
            most(covered(&[family], SIZE, 1.0).values().iter().copied()),
            0.0,
            "{phase} {width}"
        );
    }
}

#[test]
fn colours_are_laid_over_each_other() {
    let palette = Palette::new(Colour([200, 0, 0, 255]), Colour([0, 0, 100, 255]));
    let mut out = [[0; 4]; 4];
    palette.paint_on(&[0, 255, 255, 51], &[51, 51, 255, 0], &mut out);
    assert_eq!(out, [[200, 0, 0, 51], [40, 0, 80, 255], [200, 0, 0, 255], [0, 0, 100, 51]]);

    for (alpha, expected) in [(255, 100), (51, 20)] {
        let mut out = [[0; 4]; 21];
        Palette::new(Colour([1, 2, 3, alpha]), Colour::CLEAR).paint(
            simd::detect(),
            &[100; 21],
            &mut out,
        );
        assert_eq!(out, [[1, 2, 3, expected]; 21]);
    }
}

#[test]
fn boxes_and_references_are_families() {
    let size = Point::new(40.0, 40.0);
    let sampled = Sampled {
        phase: Field::new(Plane::new(2, 2), size).with_tilt(Point::new(0.1, 0.2)),
        width: Field::new(Plane::from_fn(2, 2, |_, _| 0.4), size),
    };
    let expected = covered(std::slice::from_ref(&sampled), size, 1.0);
    assert_eq!(covered(&[&sampled], size, 1.0), expected);
    let mixed: [Box<dyn Family>; 2] = [Box::new(sampled), Box::new(ruled(0.0, 3.0, |_| 0.0))];
    assert_eq!(covered(&mixed, size, 1.0), expected);
    assert_eq!(covered(&[&mixed[0]], size, 1.0), expected);
}

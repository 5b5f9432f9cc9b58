use engrave_core::simd;
use engrave_hatch::*;
use engrave_plot::{Page, Svg};
use engrave_portrait::*;
use engrave_ribbon::{OutlineSink, Simplify, ribbon};
use fearless_simd::Simd;

use crate::support::*;

#[test]
fn a_pixel_is_the_same_in_any_rectangle() {
    let portrait = cut(&sample_photo("cat"), [150.0, 100.0], BANKNOTE);
    let impression = Impression::new(2.0, Colour::BLACK, Colour::CLEAR);
    let whole = printed(&portrait, &impression, [0, 0, 300, 200]);
    for [x, y, width, height] in [[0, 77, 300, 1], [63, 31, 2, 2], [101, 50, 150, 99]] {
        let expected: Vec<_> =
            (y..y + height).flat_map(|y| &whole[y * 300 + x..][..width]).copied().collect();
        assert!(printed(&portrait, &impression, [x, y, width, height]) == expected, "{x} {y}");
    }
}

#[test]
fn the_portraits_own_spans_are_its_samples() {
    let cat = sample_photo("cat");
    for (options, size) in
        [(ROWS, [131.0, 90.0]), (BANKNOTE, [131.0, 90.0]), (BANKNOTE, [4.0, 50.0])]
    {
        let portrait = cut(&cat, size, options);
        let slow: Vec<_> =
            portrait.families().iter().map(|lines| |at: Point| lines.sample(at)).collect();
        for scale in [0.6, 1.0, 1.25, 2.0, 7.0] {
            let (fast, slow) = (inked(&portrait, scale), covered(&slow, portrait.size(), scale));
            let error = farthest(fast.values(), slow.values());
            assert!(error < 0.005, "{error} for {:?}, {size:?} at {scale}", options.cut);
        }
    }
}

#[test]
fn pixels_and_strokes_are_the_same_at_every_simd_level() {
    let best = simd::detect().0;
    let mut levels = vec![best];
    #[cfg(target_arch = "x86_64")]
    levels.extend(
        [best.as_sse2().map(Simd::level), best.as_sse4_2().map(Simd::level)].into_iter().flatten(),
    );
    #[cfg(target_arch = "aarch64")]
    levels.push(best.as_neon().unwrap().level());
    #[cfg(target_arch = "wasm32")]
    levels.push(best.as_wasm_simd128().unwrap().level());
    let levels: Vec<_> = levels.into_iter().map(Level).collect();
    let cutout = sample_photo("cutout");
    for options in [ROWS, BANKNOTE.with_vignette(0.3)] {
        let at = |level| {
            let portrait = PortraitBuilder::new(level)
                .build(Photo::new(pixels(&cutout)), &options, &screen([171.0, 190.0]))
                .unwrap();
            let mut impression = Impression::new(2.0, Colour::BLACK, Colour::CLEAR);
            (impression.viewport.level, impression.progress) = (level, 0.8);
            let mut svg =
                Svg::new(String::new(), Page::new(portrait.size(), portrait.grid())).unwrap();
            portrait.trace(&mut svg).unwrap();
            (printed(&portrait, &impression, [0, 0, 342, 380]), svg.finish().unwrap())
        };
        let scalar = at(Level(fearless_simd::Level::fallback()));
        levels.iter().for_each(|&level| assert!(at(level) == scalar, "{level:?}"));
    }
}

#[test]
fn the_draw_in_only_adds_ink_and_the_crosshatch_comes_second() {
    let portrait = cut(&grey(1, 1, |_, _| 0.0), [120.0; 2], BANKNOTE);
    let ink = |progress: f32| {
        let mut impression = Impression::new(1.0, Colour::BLACK, Colour::CLEAR);
        impression.progress = progress;
        let pixels = printed(&portrait, &impression, [0, 0, 120, 120]);
        Plane::from_fn(120, 120, |x, y| f32::from(pixels[y * 120 + x][3]) / 255.0)
    };
    let frames: Vec<_> = (0..=20).map(|i| ink(i as f32 / 20.0)).collect();
    assert!(
        frames.windows(2).all(|pair| pair[0]
            .values()
            .iter()
            .zip(pair[1].values())
            .all(|(a, b)| b + 0.005 >= *a))
    );
    assert!(mean(&frames[0], 0, 0, 120) == 0.0 && frames[20] == inked(&portrait, 1.0));
    let main = covered(&portrait.families()[..1], portrait.size(), 1.0);
    let is_crossed = |frame: &Plane| {
        frame.values().iter().zip(main.values()).any(|(ink, main)| *ink > main + 0.02)
    };
    assert!(
        mean(&frames[8], 0, 0, 120) > 0.4 && !is_crossed(&frames[8]) && is_crossed(&frames[12])
    );
}

#[test]
fn a_loupe_cuts_its_spot_at_twice_the_scale_and_changes_nothing_else() {
    let portrait = cut(&sample_photo("cat"), [200.0; 2], BANKNOTE);
    let mut impression = Impression::new(1.0, Colour::BLACK, Colour::CLEAR);
    let plain = printed(&portrait, &impression, [0, 0, 200, 200]);
    let loupe = Loupe { centre: Point::new(120.0, 90.0), radius: 50.0 };
    impression.loupe = Some(loupe);
    let lensed = printed(&portrait, &impression, [0, 0, 200, 200]);
    let doubled = inked(&portrait, 2.0);
    for (i, (before, after)) in plain.iter().zip(&lensed).enumerate() {
        let (x, y) = (i % 200, i / 200);
        let at = Point::new(x as f32 + 0.5, y as f32 + 0.5);
        assert!(loupe.bounds().contains(at) || before == after);
        let distance = (at - loupe.centre).length();
        assert!(
            distance > 47.0
                || (f32::from(after[3]) / 255.0 - doubled.at(x + 120, y + 90)).abs() < 0.05
        );
        assert!((distance - 50.5).abs() > 0.1 || after[3] > 220, "the rim is broken at {at:?}");
    }
}

#[test]
fn outlines_of_a_photo_lie_within_a_tenth_of_a_pixel_of_its_lines() {
    for options in [ROWS, BANKNOTE] {
        let portrait = cut(&sample_photo("astronaut"), [800.0; 2], options);
        for lines in portrait.families() {
            let mut edges = Edges::default();
            for stroke in traced(lines, portrait.size(), lines.pitch()) {
                ribbon(&stroke.points, stroke.closed, 0.05, &mut Simplify::new(&mut edges, 0.05))
                    .unwrap();
            }
            // Whether a tenth of a pixel round a point holds both ink and paper.
            let is_near_edge = |at: Point| {
                let round = (0..16).map(|i| {
                    at + Point::from((i as f32 * std::f32::consts::FRAC_PI_8).sin_cos()) * 0.1
                });
                let line = lines.sample(at).phase.round();
                let sides: Vec<_> = round
                    .map(|at| lines.sample(at))
                    .map(|s| (s.phase - line, s.width / 2.0))
                    .collect();
                let straddles = |sign: f32| {
                    sides.iter().any(|(offset, half)| sign * offset <= *half)
                        && sides.iter().any(|(offset, half)| sign * offset >= *half)
                };
                straddles(1.0) || straddles(-1.0)
            };
            edges.points.retain(|&at| Rect::of_size(portrait.size()).contains(at));
            let strays = edges.points.iter().filter(|&&at| !is_near_edge(at)).count();
            // One point in a thousand may stray: at an abrupt swelling, or on a seam within the ink.
            assert!(strays * 1000 < edges.points.len(), "{strays} of {}", edges.points.len());
        }
    }
}

#[test]
fn batches_at_every_level_give_the_strokes_of_single_samples() {
    let portrait = cut(&sample_photo("cat"), [120.0, 90.0], BANKNOTE);
    for lines in portrait.families() {
        let expected = traced(&|at| lines.sample(at), portrait.size(), lines.pitch());
        assert!(expected.len() > 9);
        for level in [Level(fearless_simd::Level::fallback()), simd::detect()] {
            let mut strokes = Strokes::default();
            let mut tracer = Tracer::new(Rect::of_size(portrait.size()), lines.pitch());
            tracer.level = level;
            tracer.trace(lines, &mut strokes).unwrap();
            assert!(strokes.0 == expected, "{level:?}");
        }
    }
}

/// Points along simplified outlines, as they are rounded for an SVG.
#[derive(Default)]
struct Edges {
    last: Option<Point>,
    points: Vec<Point>,
}

impl OutlineSink for Edges {
    type Error = Error;

    fn corner(&mut self, at: Point) -> Result<(), Error> {
        let at = Point::new((at.x * 20.0).round(), (at.y * 20.0).round()) * 0.05;
        if let Some(last) = self.last.replace(at) {
            let count = (at - last).length().ceil();
            self.points.extend((0..count as u32).map(|i| last.lerp(at, (i as f32 + 0.5) / count)));
        }
        Ok(())
    }

    fn close(&mut self) -> Result<(), Error> {
        self.last = None;
        Ok(())
    }
}

//! Guilloche, by its geometry; and compositions, by what they ink.

use engrave_drawing::Raster;
use engrave_ornament::engrave_ribbon::Region;
use engrave_ornament::*;

const KINDS: [Kind; 5] = [Kind::Rosette, Kind::Band, Kind::Border, Kind::Oval, Kind::Ground];

fn strands(guilloche: &Guilloche) -> Vec<Vec<StrokePoint>> {
    let mut strokes = Strokes::default();
    let Ok(()) = guilloche.trace(Ink::MAIN, &mut strokes);
    strokes.0.into_iter().map(|stroke| stroke.points).collect()
}

/// The alpha of each pixel at two to the unit, and the pixels in a row.
fn printed(ornament: &Ornament, moment: Moment) -> (Vec<f32>, usize) {
    let [width, height] = [ornament.size().x, ornament.size().y].map(|side| 2 * side as usize);
    let mut pixels = vec![[0; 4]; width * height];
    ornament.print(
        2.0,
        [Colour::BLACK, Colour::BLACK, Colour::CLEAR],
        moment,
        [0, 0],
        ViewMut::new(&mut pixels, width, height).unwrap(),
    );
    (pixels.iter().map(|pixel| f32::from(pixel[3]) / 255.0).collect(), width)
}

fn mean(values: impl ExactSizeIterator<Item = f32>) -> f32 {
    let count = values.len() as f32;
    values.sum::<f32>() / count
}

#[test]
fn a_strand_is_a_sine_wave_between_its_envelopes() {
    let strip =
        Envelopes::new(1, false, &|along| [0.0, 20.0].map(|y| Point::new(300.0 * along, y)));
    let mut guilloche = Guilloche::new(strip, Weave::net(6, 1), 0.5);
    guilloche.swell = 0.5;
    for StrokePoint { at, width } in strands(&guilloche).concat() {
        let angle = std::f32::consts::TAU * at.x / 50.0;
        assert!(
            (at.y - 10.0 - 10.0 * angle.cos()).abs() < 0.01
                && (width - 0.5 + 0.25 * angle.sin()).abs() < 0.01,
            "{at:?}"
        );
    }
}

#[test]
fn every_seed_keeps_to_its_box_and_its_footprint_and_is_neither_bare_nor_black() {
    for (kind, seed) in KINDS.into_iter().flat_map(|kind| (0..24).map(move |seed| (kind, seed))) {
        let size = Point::new(280.0, (280.0 / kind.aspect_ratio()).round());
        let ornament =
            Ornament::new(size, &OrnamentOptions::DEFAULT.with_kind(kind).with_seed(seed)).unwrap();
        let ((ink, width), footprint) =
            (printed(&ornament, Moment::REST), Region::new(ornament.footprint()));
        let (within, without): (Vec<_>, Vec<_>) = (0..ink.len()).partition(|i| {
            footprint.contains(Point::new((i % width) as f32 + 0.5, (i / width) as f32 + 0.5) * 0.5)
        });
        let tone = mean(within.iter().map(|&i| ink[i]));
        assert!((0.08..0.7).contains(&tone), "{kind} {seed}: {tone}");
        assert!(
            without.iter().map(|&i| ink[i]).sum::<f32>() < 0.01 * tone * within.len() as f32,
            "{kind} {seed}"
        );
        assert!(
            footprint.bounds().min.x > -0.01 && footprint.bounds().max.y < size.y + 0.01,
            "{kind} {seed}"
        );
    }
}

#[test]
fn a_border_closes_and_its_four_corners_are_alike() {
    for seed in 0..12 {
        let options =
            OrnamentOptions::DEFAULT.with_kind(Kind::Border).with_seed(seed).with_swell(0.0);
        let (ink, width) = printed(&Ornament::new([331.0, 207.0], &options).unwrap(), Moment::REST);
        // The tone of a corner, and of the place where the strands begin and end.
        let corner = |is_right: bool, is_low: bool| {
            let at = |i: usize| {
                (if is_low { 413 - i / 90 } else { i / 90 }) * width
                    + if is_right { width - 1 - i % 90 } else { i % 90 }
            };
            mean((0..8100).map(|i| ink[at(i)]))
        };
        for other in [corner(true, false), corner(false, true), corner(true, true)] {
            assert!((other - corner(false, false)).abs() < 0.012, "{seed}");
        }
    }
}

#[test]
fn a_drawing_has_the_tone_of_the_pixels_with_its_lines_cut_out_of_solid_ink() {
    let ornament =
        Ornament::new([300.0, 300.0], &OrnamentOptions::DEFAULT.with_seed(3).with_dark(true))
            .unwrap();
    let (drawing, mut drawn) =
        (ornament.to_drawing(Colour::BLACK, Colour::BLACK).unwrap(), Vec::new());
    Raster::new(&drawing, 2.0, Colour::CLEAR)
        .unwrap()
        .rows(|_, row| {
            drawn.extend(row.iter().map(|pixel| f32::from(pixel[3]) / 255.0));
            Ok::<_, ()>(())
        })
        .unwrap();
    let (direct, _) = printed(&ornament, Moment::REST);
    assert!(mean(drawn.iter().zip(&direct).map(|(a, b)| (a - b).abs())) < 0.04);
    let light =
        Ornament::new([300.0, 300.0], &OrnamentOptions::DEFAULT.with_seed(3).with_dark(false))
            .unwrap();
    assert!(mean(drawn.into_iter()) > 1.15 * mean(printed(&light, Moment::REST).0.into_iter()));
}

#[test]
fn a_rosette_turned_by_one_lobe_is_itself() {
    let ornament =
        Ornament::new([240.0, 240.0], &OrnamentOptions::DEFAULT.with_lobes(12).with_depth(70.0))
            .unwrap();
    let gap = |turns: f32| {
        mean(
            printed(&ornament, Moment::REST)
                .0
                .iter()
                .zip(printed(&ornament, Moment { progress: 1.0, turns }).0)
                .map(|(a, b)| (a - b).abs()),
        )
    };
    assert!(
        gap(1.0 / 12.0) < 0.02 && gap(1.0 / 24.0) > 0.06,
        "{} {}",
        gap(1.0 / 12.0),
        gap(1.0 / 24.0)
    );
}

#[test]
fn a_band_follows_its_path_and_what_cannot_be_cut_is_refused() {
    let options = OrnamentOptions::DEFAULT.with_depth(20.0);
    let path = [Point::new(20.0, 20.0), Point::new(180.0, 180.0)];
    let (ink, width) =
        printed(&Ornament::along([200.0, 200.0], &path, false, &options).unwrap(), Moment::REST);
    assert!(
        ink.iter().enumerate().all(|(i, &ink)| ink == 0.0 || (i % width).abs_diff(i / width) <= 30)
            && ink.iter().sum::<f32>() > 2000.0
    );
    assert_eq!(
        Ornament::along([200.0, 200.0], &path[..1], false, &options).err(),
        Some(OrnamentError::Path)
    );
    assert_eq!(Ornament::new([f32::NAN, 9.0], &options).err(), Some(OrnamentError::Size));
    assert_eq!(
        Ornament::new([9000.0, 9000.0], &options.with_pitch(1.0)).err(),
        Some(OrnamentError::TooFine)
    );
}

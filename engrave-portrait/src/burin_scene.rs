//! The burin's input: the photo, its regions and its faces, as they lie on the page.

use alloc::vec::Vec;

use engrave_analysis::{Face, Map, Patch};
use engrave_burin::{Corrected, Grids, Pitches, Scene, Settings, Visibility, times};
use engrave_core::easing::{ramp, smoothstep};
use engrave_core::simd::Lanes;
use engrave_core::{Channel, Pixels, Plane, simd};
use engrave_ribbon::{Affine, Point, Rect};

use crate::Background;
use crate::plan::PitchChoice;
use crate::source::Source;

/// A guide whose channels differ by no more than this is a plain matte, and marks no clothing.
const GREY_NOISE: u8 = 40;

/// A tool whose thinnest mark is over this share of the pitch breaks a faint line into dashes that can be seen.
const COARSE_MARK: f32 = 0.15;

/// The pitch on skin, as a share of the usual one.
const SKIN: f32 = 0.8;

/// The same on a small face.
const SMALL_SKIN: f32 = 0.6;
/// The pitch in long hair, likewise.
const LOCKS: f32 = 0.72;
/// The pitch in eyes, brows, lips and short hair, likewise.
const FEATURES: f32 = 0.5;

/// Features are small, so their lines may be this share of the finest pitch.
const FEATURES_OF_FINEST: f32 = 0.6;

fn pitches(PitchChoice { usual, finest, smallness }: PitchChoice, has_face: bool) -> Pitches {
    Pitches {
        usual,
        stuff: finest.clamped(usual.lerp(SKIN * usual, smallness), usual),
        skin: finest.clamped(usual * SKIN.lerp(SMALL_SKIN, smallness * f32::from(has_face)), usual),
        locks: finest.clamped(usual * LOCKS.lerp(SMALL_SKIN, smallness), usual),
        stubble: finest.clamped(FEATURES * usual, usual),
        features: (FEATURES_OF_FINEST * finest).clamped(FEATURES * usual, usual),
    }
}

pub(crate) fn scene(source: &Source<'_>) -> Scene {
    let Source { photo, plan, options, found, .. } = *source;
    let (analysis, placement, size, level) =
        (plan.analysis(), plan.placement, plan.medium.size, simd::detect());
    let pitches =
        pitches(plan.pitches, analysis.is_some_and(|analysis| !analysis.faces.is_empty()));
    let grids @ Grids { fine, coarse, .. } = Grids::new(size, pitches.usual);
    let read =
        |pixels: Pixels<'_>, channel, grid| placement.place(level, &pixels.channel(channel), grid);
    let crisp = |plane: Plane| plane.map(|share| ramp(0.15, 0.85, share));

    let alpha = source
        .has_transparency
        .then(|| read(photo.pixels, Channel::Alpha, fine).map(|alpha| ramp(0.03, 0.97, alpha)));
    let mut luminance = read(photo.pixels, Channel::Luminance, fine);
    if let Some(alpha) = &alpha {
        luminance = luminance.zip(alpha, |light, alpha| (light + 0.005) / (alpha + 0.01));
    }
    let matte = source.matte().map(|matte| crisp(read(matte, Channel::Red, fine)));
    let subject = product(matte, alpha.clone());
    let (subject, guessed) = if source.is_matte_unsure { (None, subject) } else { (subject, None) };

    let is_shown = |face: &Face| {
        face.height > pitches.usual && Rect::of_size(size).inflate(face.height).contains(face.eyes)
    };
    let (faces, visibility): (Vec<_>, Vec<_>) = analysis
        .iter()
        .flat_map(|analysis| &analysis.faces)
        .map(|face| (face.mapped(placement.to_page(size)), face))
        .filter(|(on_page, _)| is_shown(on_page))
        .map(|(on_page, face)| (on_page, Visibility::of(face, photo.pixels)))
        .unzip();
    let colour = colour(photo.pixels, placement.to_page(size), &grids);
    let channels = [&grids.reduce(&luminance), &colour[0], &colour[1]];
    let mut covered = Plane::new(coarse[0], coarse[1]);
    for (face, visibility) in faces.iter().zip(&visibility) {
        visibility.cover(face, &grids, channels, &mut covered);
    }
    let corrections = analysis.and_then(|analysis| analysis.corrections.as_ref());
    let corrected = corrections.map(|corrections| {
        Corrected::new(corrections, &grids, &|map| read(map.pixels(), Channel::Red, coarse))
    });
    let regions = analysis
        .and_then(|analysis| analysis.subject.as_ref())
        .filter(|_| !faces.is_empty() || corrected.is_some());
    let clothing = photo
        .guide
        .filter(|guide| !guide.is_grey(GREY_NOISE))
        .map(|guide| read(guide, Channel::Blue, coarse));
    let region = |map: Option<&Map>| {
        let share = map.map_or_else(
            || Plane::new(coarse[0], coarse[1]),
            |map| crisp(read(map.pixels(), Channel::Red, coarse)),
        );
        let share = share.zip(&covered, |share, covered| share * (1.0 - covered));
        // Skin and hair carry on past the matte, where an unsure one has no background to hide them.
        let share =
            guessed.iter().fold(share, |share, subject| times(&share, &grids.reduce(subject)));
        clothing.iter().fold(share, |share, clothing| {
            share.zip(clothing, |share, clothed| share * ramp(0.75, 0.25, clothed))
        })
    };

    let skin = region(regions.map(|subject| &subject.skin));
    let hair = region(regions.map(|subject| &subject.hair));

    let fade = source.fade().map(|fade| fade.resized(fine));
    let own_ground = product(placement.ground_mask(fine), fade.clone());
    let unfaded = product(placement.photo_mask(fine), fade);
    let has_subject = subject.is_some();
    let engraved = product(subject, unfaded.clone()).unwrap_or_else(|| luminance.map(|_| 1.0));
    // Where the subject was found, the few clear pixels are the picture's own corners.
    let (corners, alpha) = if found.is_some() { (alpha, None) } else { (None, alpha) };
    let mut picture = product(placement.picture_mask(level, fine, options.vignette), corners);
    if let (Some(oval), true) = (&mut picture, has_subject && plan.is_framed) {
        spare_heads(&grids, &faces, &engraved, oval);
    }
    Scene {
        grids,
        pitches,
        options: Settings {
            angle: options.angle,
            relief: options.relief,
            crosshatch: options.crosshatch,
            contrast: options.contrast,
            brightness: options.brightness,
            levels: options.levels,
            background: options.background.strength(),
            is_ruled: options.background == Background::Ruled,
            is_soft: options.background == Background::Soft,
        },
        light_ink: source.light_ink,
        is_in_colour: false,
        turn: 0.0,
        coarse_mark: Some(plan.medium.thinnest_mark / pitches.usual)
            .filter(|&mark| mark > COARSE_MARK),
        luminance,
        colour,
        has_subject,
        coarse_engraved: grids.reduce(&engraved),
        engraved,
        guessed,
        unfaded,
        own_ground,
        opaque: alpha,
        picture,
        is_found: found.is_some() && !corrections.is_some_and(|corrections| corrections.has_matte),
        is_sure: found.is_none_or(|subject| subject.is_sure),
        skin,
        hair,
        sky: Plane::new(coarse[0], coarse[1]),
        covered,
        visibility,
        corrected,
        depth: photo.depth.map(|depth| read(depth, Channel::Luminance, coarse)),
        faces,
    }
}

/// Makes the oval of a frame fade only the bust and the ground, and leave the hair whole. If a head runs off the page
/// the oval fades that too, since it would otherwise end in a straight cut.
fn spare_heads(grids: &Grids, faces: &[Face], subject: &Plane, oval: &mut Plane) {
    let is_head =
        |place: Point| smoothstep(0.9, 0.4, place.y) * smoothstep(1.6, 1.2, place.x.abs());
    let near_head = grids.coarse_plane(&|at| {
        faces.iter().fold(0.0, |most, face| Lanes::max(most, is_head(face.locate(at))))
    });
    let heads = grids.mix([subject, &near_head], |[subject, near_head]| subject * near_head);
    let [width, height] = grids.fine;
    let sides = (0..height).flat_map(|y| [heads.at(0, y), heads.at(width - 1, y)]);
    if sides.chain(heads.row(0).iter().copied()).all(|share| share < 0.9) {
        *oval = oval.zip(&heads, |oval, head| oval.lerp(1.0, head));
    }
}

/// The product of two masks, where `None` stands for the whole page.
fn product(a: Option<Plane>, b: Option<Plane>) -> Option<Plane> {
    match (a, b) {
        (Some(a), Some(b)) => Some(a.zip(&b, |a, b| a * b)),
        (a, b) => a.or(b),
    }
}

fn colour(photo: Pixels<'_>, to_page: Affine, grids: &Grids) -> [Plane; 2] {
    let pixels = Point::from(photo.size().map(|side| side as f32));
    let per_unit = Point::new(pixels.x / to_page.x.x, pixels.y / to_page.y.y);
    // A photo holds its colour at half the resolution of its light, at the best.
    let size = grids.coarse.map(|side| side.div_ceil(2));
    let cell = Point::new(grids.size.x / size[0] as f32, grids.size.y / size[1] as f32);
    let to_photo = Affine::stretch(cell)
        .then(Affine::translate(-to_page.origin))
        .then(Affine::stretch(per_unit));
    let [_, blue, red] = Patch { to_photo, size }.read_opponents(photo);
    [blue, red].map(|plane| plane.resized(grids.coarse))
}

//! The burin's input: the photo, its regions and its faces, as they lie on the page.

use alloc::{boxed::Box, vec::Vec};
use core::task::{Context, Poll, Waker};
use core::{fmt, ops::ControlFlow, pin::Pin};

use engrave_analysis::{Face, Map, Patch};
use engrave_burin::{
    BurinPortrait, Corrected, Grids, Pitches, Scene, Settings, Toned, Visibility, times,
};
use engrave_core::easing::{ramp, smoothstep};
use engrave_core::options::Options;
use engrave_core::simd::Lanes;
use engrave_core::{Channel, Pixels, Plane, ViewMut, simd};
use engrave_ribbon::{Affine, Point, Rect};

use crate::{Background, Impression, Photo, Placement, PortraitError, Request};

/// A guide whose channels differ by no more than this is a plain matte, and marks no clothing.
const GREY_NOISE: u8 = 40;

/// A tool whose thinnest mark is over this share of the pitch breaks a faint line into dashes that can be seen.
const COARSE_MARK: f32 = 0.15;

/// The pitches in the height of the largest face.
const LINES_IN_FACE: f32 = 92.0;

/// The fewest and the most pitches along the page's longer side, whatever the face.
const LINES_ON_PAGE: [f32; 2] = [235.0, 320.0];

/// The same, with no face.
const LINES_WITH_NO_FACE: f32 = 310.0;

/// The finest hatching at any resolution, in CSS pixels. The eye would see finer lines as grey.
const FINEST_ON_SCREEN: f32 = 1.5;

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

/// Cuts one photo, a short step at a time, so that a page can stay lively meanwhile.
///
/// Time and memory are linear in the photo's pixels and in the page's area over the square of the pitch.
pub struct Burin<T = BurinPortrait> {
    /// A coroutine, which pauses after each step.
    pub(crate) work: Pin<Box<dyn Future<Output = T> + Send>>,
}

impl Burin {
    /// The most squares of one pitch that a page may hold: about 1,400 lines each way.
    pub const MOST_CELLS: usize = 1 << 21;

    /// Takes all that it needs from a request and a photo, for a page of this size.
    pub fn new(
        request: &Request<'_>,
        photo: Photo<'_>,
        size: impl Into<Point>,
    ) -> Result<Self, PortraitError> {
        let scene = scene(request, photo, size.into())?;
        Ok(Self { work: Box::pin(async { Toned::new(scene).await.cut(None).await }) })
    }

    /// Whether a page of this size has no more than [`MOST_CELLS`](Self::MOST_CELLS) squares of this pitch.
    pub fn fits(size: Point, pitch: f32) -> bool {
        (size.x / pitch + 4.0) * (size.y / pitch + 4.0) <= Self::MOST_CELLS as f32
    }

    /// `pitch`, raised by a quarter at a time until it [fits](Self::fits) a page of this size.
    pub(crate) fn fitting_pitch(size: Point, mut pitch: f32) -> f32 {
        while !Self::fits(size, pitch) {
            pitch *= 1.25;
        }
        pitch
    }
}

impl<T> Burin<T> {
    /// Does the next of about twenty steps. It gives back the work that is left, or the finished portrait.
    pub fn step(mut self) -> ControlFlow<T, Self> {
        match self.work.as_mut().poll(&mut Context::from_waker(Waker::noop())) {
            Poll::Ready(portrait) => ControlFlow::Break(portrait),
            Poll::Pending => ControlFlow::Continue(self),
        }
    }

    /// Does every step that is left.
    pub fn finish(mut self) -> T {
        loop {
            match self.step() {
                ControlFlow::Break(portrait) => return portrait,
                ControlFlow::Continue(rest) => self = rest,
            }
        }
    }
}

impl<T> fmt::Debug for Burin<T> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Burin").finish_non_exhaustive()
    }
}

pub(crate) fn pitches(request: &Request<'_>, size: Point, placement: &Placement) -> Pitches {
    let longer = Lanes::max(size.x, size.y);
    let finest_seen = if request.is_viewed_closely { 0.0 } else { FINEST_ON_SCREEN };
    let finest = Lanes::max(request.finest_pitch, finest_seen);
    let face = request.analysis.and_then(|analysis| analysis.faces.first());
    let on_face = face.map(|face| face.height * placement.to_page(size).x.x / LINES_IN_FACE);
    let suited = on_face.map_or(longer / LINES_WITH_NO_FACE, |pitch| {
        pitch.clamped(longer / LINES_ON_PAGE[1], longer / LINES_ON_PAGE[0])
    });
    let usual = request.options.pitch.unwrap_or(Lanes::max(suited, finest / SKIN));
    // A small figure has small features and folds, and so finer lines.
    let smallness = on_face.map_or(1.0, |pitch| ramp(0.9 * suited, 0.45 * suited, pitch));
    Pitches {
        usual,
        stuff: finest.clamped(usual.lerp(SKIN * usual, smallness), usual),
        skin: finest
            .clamped(usual * SKIN.lerp(SMALL_SKIN, smallness * f32::from(face.is_some())), usual),
        locks: finest.clamped(usual * LOCKS.lerp(SMALL_SKIN, smallness), usual),
        stubble: finest.clamped(FEATURES * usual, usual),
        features: (FEATURES_OF_FINEST * finest).clamped(FEATURES * usual, usual),
    }
}

pub(crate) fn scene(
    request: &Request<'_>,
    photo: Photo<'_>,
    size: Point,
) -> Result<Scene, PortraitError> {
    let (analysis, options, level) = (request.analysis, request.options_for(photo), simd::detect());
    let (photo, found) = (request.framed(photo, size), request.found_subject(photo));
    options.validate()?;
    photo.check()?;
    photo.check_is_visible()?;
    let placement = Placement::new(photo.pixels.size(), photo.window, size, &options)?;
    let pitches = pitches(request, size, &placement);
    if !Burin::fits(size, pitches.usual) {
        return Err(PortraitError::TooFine);
    }
    let grids @ Grids { fine, coarse, .. } = Grids::new(size, pitches.usual);
    let read =
        |pixels: Pixels<'_>, channel, grid| placement.place(level, &pixels.channel(channel), grid);
    let crisp = |plane: Plane| plane.map(|share| ramp(0.15, 0.85, share));

    let alpha = photo
        .is_cut_out()
        .then(|| read(photo.pixels, Channel::Alpha, fine).map(|alpha| ramp(0.03, 0.97, alpha)));
    let mut luminance = read(photo.pixels, Channel::Luminance, fine);
    if let Some(alpha) = &alpha {
        luminance = luminance.zip(alpha, |light, alpha| (light + 0.005) / (alpha + 0.01));
    }
    let marked = photo.guide.or(found.map(|subject| subject.matte.pixels()));
    let matte = marked.map(|matte| crisp(read(matte, Channel::Red, fine)));
    let subject = product(matte, alpha.clone());
    let (subject, guessed) =
        if request.distrusts_matte(photo) { (None, subject) } else { (subject, None) };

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

    let fade = request.fade(photo, &placement, size).map(|fade| fade.resized(fine));
    let own_ground = product(placement.ground_mask(fine), fade.clone());
    let unfaded = product(placement.photo_mask(fine), fade);
    let has_subject = subject.is_some();
    let engraved = product(subject, unfaded.clone()).unwrap_or_else(|| luminance.map(|_| 1.0));
    // Where the subject was found, the few clear pixels are the picture's own corners.
    let (corners, alpha) = if found.is_some() { (alpha, None) } else { (None, alpha) };
    let mut picture = product(placement.picture_mask(level, fine, options.vignette), corners);
    if let (Some(oval), true) = (&mut picture, has_subject && photo.window.is_some()) {
        spare_heads(&grids, &faces, &engraved, oval);
    }
    Ok(Scene {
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
        light_ink: photo.light_ink,
        is_in_colour: false,
        turn: 0.0,
        coarse_mark: Some(request.thinnest_mark / pitches.usual).filter(|&mark| mark > COARSE_MARK),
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
    })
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

/// The columns of the burin's fine grid on a page.
pub(crate) fn fine_columns(size: Point, pitch: f32) -> usize {
    Grids::new(size, pitch).fine[0]
}

impl Impression {
    /// Draws the rectangle of a burin cut's pixels whose top left is `corner`, as RGBA with straight alpha.
    pub fn print_burin(
        &self,
        portrait: &BurinPortrait,
        corner: [usize; 2],
        out: ViewMut<'_, [u8; 4]>,
    ) {
        let cover = |viewport, corner, band: ViewMut<'_, u8>| {
            portrait.cover(viewport, self.progress, corner, band);
        };
        self.print(&cover, portrait.silhouette.as_ref(), corner, out);
    }
}

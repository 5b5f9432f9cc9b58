//! The photo, its regions and its faces, as they lie on the page.

use alloc::vec::Vec;

use engrave_analysis::{Face, Map, Patch};
use engrave_core::easing::{ramp, smoothstep};
use engrave_core::simd::Lanes;
use engrave_core::{Channel, Pixels, Plane, simd};
use engrave_hatch::{
    Background, Direction, Field, Options, Photo, Placement, Point, PortraitError, PortraitOptions,
    Rect,
};
use engrave_ribbon::Affine;

use crate::corrected::Corrected;
use crate::grids::{Grids, times};
use crate::pitches::Pitches;
use crate::stencil::Stencil;
use crate::{Burin, Request, padding};

/// A guide whose channels differ by no more than this is a plain matte, and marks no clothing.
const GREY_NOISE: u8 = 40;

/// All that is needed of a request. Planes are on the fine grid, unless they say otherwise.
#[derive(Clone, Debug)]
pub(crate) struct Scene {
    pub(crate) grids: Grids,
    pub(crate) pitches: Pitches,
    pub(crate) options: PortraitOptions,
    pub(crate) light_ink: bool,
    /// Whether its tone is for several inks, which must match the photo's own colours.
    pub(crate) is_in_colour: bool,
    /// How far all its hatching is turned, in degrees, so that it does not beat with another ink's.
    pub(crate) turn: f32,
    pub(crate) luminance: Plane,
    /// Two differences of colour, on the coarse grid.
    pub(crate) colour: [Plane; 2],
    /// How opaque each cell is, if the photo has transparency.
    pub(crate) opaque: Option<Plane>,
    /// How much is within the picture's margins and its oval.
    pub(crate) picture: Option<Plane>,
    /// Whether a subject is told from its background.
    pub(crate) has_subject: bool,
    /// How much is engraved as subject, before the oval: on the fine grid, and on the coarse one.
    pub(crate) engraved: Plane,
    pub(crate) coarse_engraved: Plane,
    /// Whether the models found it, and it was not given.
    pub(crate) is_found: bool,
    /// Whether the subject's edge can be trusted.
    pub(crate) is_sure: bool,
    /// The shares of the subject that are skin and hair, on the coarse grid.
    pub(crate) skin: Plane,
    pub(crate) hair: Plane,
    /// What a person has put right.
    pub(crate) corrected: Option<Corrected>,
    /// How near each coarse cell is, from 0 to 1, if a depth map says.
    pub(crate) depth: Option<Plane>,
    /// Those that are on the page, in its units.
    pub(crate) faces: Vec<Face>,
}

impl Scene {
    pub(crate) fn new(
        request: &Request<'_>,
        photo: Photo<'_>,
        size: Point,
    ) -> Result<Self, PortraitError> {
        let (analysis, options, level) =
            (request.analysis, request.options_for(photo), simd::detect());
        let (photo, found) = (request.framed(photo, size), request.found_subject(photo));
        options.validate()?;
        photo.check()?;
        let placement = Placement::new(photo.pixels.size(), photo.window, size, &options)?;
        let pitches = Pitches::new(request, size, &placement);
        if !Burin::fits(size, pitches.usual) {
            return Err(PortraitError::TooFine);
        }
        let grids @ Grids { fine, coarse, .. } = Grids::new(size, pitches.usual);
        let read = |pixels: Pixels<'_>, channel, grid| {
            placement.place(level, &pixels.channel(channel), grid)
        };
        let crisp = |plane: Plane| plane.map(|share| ramp(0.15, 0.85, share));

        let alpha = photo
            .is_cut_out()
            .then(|| read(photo.pixels, Channel::Alpha, fine).map(|alpha| ramp(0.03, 0.97, alpha)));
        let mut luminance = read(photo.pixels, Channel::Luminance, fine);
        if let Some(alpha) = &alpha {
            luminance = luminance.zip(alpha, |light, alpha| (light + 0.005) / (alpha + 0.01));
        }
        let marked = photo.guide.or(found.map(|subject| subject.matte.pixels()));
        let subject =
            product(marked.map(|matte| crisp(read(matte, Channel::Red, fine))), alpha.clone());

        let faces = analysis
            .iter()
            .flat_map(|analysis| &analysis.faces)
            .map(|face| face.mapped(placement.to_page(size)));
        let is_shown = |face: &Face| {
            face.height > pitches.usual
                && Rect::of_size(size).inflate(face.height).contains(face.eyes)
        };
        let faces: Vec<_> = faces.filter(is_shown).collect();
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
            clothing.iter().fold(share, |share, clothing| {
                share.zip(clothing, |share, clothed| share * ramp(0.75, 0.25, clothed))
            })
        };

        let whole = Rect::of_size([1.0, 1.0]);
        let within_photo = match faces
            .first()
            .filter(|_| photo.window.is_some_and(|window| window.union(whole) != whole))
        {
            Some(face) => {
                let [min, max] =
                    [whole.min, whole.max].map(|corner| placement.to_page(size).apply(corner));
                Some(padding::pad(
                    &grids,
                    Rect { min, max },
                    face,
                    subject.as_ref(),
                    &mut luminance,
                ))
            }
            None => placement.photo_mask(fine),
        };
        let has_subject = subject.is_some();
        let engraved = product(subject, within_photo).unwrap_or_else(|| luminance.map(|_| 1.0));
        // Where the subject was found, the few clear pixels are the picture's own corners.
        let (corners, alpha) = if found.is_some() { (alpha, None) } else { (None, alpha) };
        let mut picture = product(placement.picture_mask(level, fine, options.vignette), corners);
        // The oval of a frame fades the bust and the ground, and leaves the hair whole.
        if let (Some(oval), true) = (&mut picture, has_subject && photo.window.is_some()) {
            let is_head =
                |place: Point| smoothstep(0.9, 0.4, place.y) * smoothstep(1.6, 1.2, place.x.abs());
            let head = grids.coarse_plane(&|at| {
                faces.iter().fold(0.0, |most, face| Lanes::max(most, is_head(face.locate(at))))
            });
            *oval = grids.mix([oval, &engraved, &head], |[oval, subject, head]| {
                oval.toward(1.0, subject * head)
            });
        }
        Ok(Self {
            grids,
            pitches,
            options,
            light_ink: photo.light_ink,
            is_in_colour: false,
            turn: 0.0,
            luminance,
            colour: colour(photo.pixels, placement.to_page(size), &grids),
            has_subject,
            coarse_engraved: grids.reduce(&engraved),
            engraved,
            opaque: alpha,
            picture,
            is_found: found.is_some()
                && !corrections.is_some_and(|corrections| corrections.has_matte),
            is_sure: found.is_none_or(|subject| subject.is_sure),
            skin: region(regions.map(|subject| &subject.skin)),
            hair: region(regions.map(|subject| &subject.hair)),
            corrected,
            depth: photo.depth.map(|depth| read(depth, Channel::Luminance, coarse)),
            faces,
        })
    }

    /// Some ink, thinned toward the picture's oval and gone in its margins.
    pub(crate) fn faded(&self, ink: Plane) -> Plane {
        self.picture.iter().fold(ink, |ink, picture| times(&ink, picture))
    }

    /// Where there is paper behind the lines, if not everywhere.
    pub(crate) fn silhouette(&self) -> Option<Field> {
        (self.has_subject || self.picture.is_some())
            .then(|| self.grids.field(self.faded(self.engraved.clone())))
    }

    /// Whether its flat areas keep the lightness that they have in the photo. A sitter is exposed for the face.
    pub(crate) fn keeps_lightness(&self) -> bool {
        self.is_in_colour && self.faces.is_empty()
    }

    /// Whether what lies behind the subject is the photo's own.
    pub(crate) fn keeps_ground(&self) -> bool {
        self.options.background != Background::Ruled && self.options.background.strength() > 0.0
    }

    /// How much of each coarse cell is within the outline of a face that has a mesh.
    pub(crate) fn outlined(&self) -> Plane {
        let mut within = self.skin.map(|_| 0.0);
        for mesh in self.faces.iter().filter_map(|face| face.mesh.as_ref()) {
            Stencil::new(&self.grids, &[&mesh.outline()], 0.3).apply(
                &self.grids,
                &mut within,
                &Lanes::max,
            );
        }
        within
    }

    /// A direction, straightened as far as `relief` is under 1.
    pub(crate) fn bent(&self, direction: Direction) -> Direction {
        let PortraitOptions { relief, angle, .. } = self.options;
        if relief >= 1.0 {
            direction
        } else {
            Direction::degrees(angle.unwrap_or(0.0)).toward(direction.normalised(), relief)
        }
    }

    /// The face that a point belongs to, and its number.
    pub(crate) fn nearest_face(&self, at: Point) -> Option<(usize, &Face)> {
        let reach = |face: &Face| (at - face.centre()).length() / face.height;
        self.faces
            .iter()
            .enumerate()
            .reduce(|nearest, next| if reach(next.1) < reach(nearest.1) { next } else { nearest })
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

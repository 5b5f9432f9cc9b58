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
use crate::visibility::Visibility;
use crate::{Burin, Request};

/// A guide whose channels differ by no more than this is a plain matte, and marks no clothing.
const GREY_NOISE: u8 = 40;

/// A tool whose thinnest mark is over this share of the pitch breaks a faint line into dashes that can be seen.
const COARSE_MARK: f32 = 0.15;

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
    /// The tool's thinnest mark as a share of the pitch, if it is coarse. A ground or a sky is then not crossed.
    pub(crate) coarse_mark: Option<f32>,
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
    /// The subject, if its matte is unsure. That chooses the kind of line and gives the silhouette, but changes no tone.
    pub(crate) guessed: Option<Plane>,
    /// How much of the subject is left where the photo ends, or fades out before that.
    pub(crate) unfaded: Option<Plane>,
    /// How much of the background is the photo's own, and not an even ruling.
    pub(crate) own_ground: Option<Plane>,
    /// Whether the models found it, and it was not given.
    pub(crate) is_found: bool,
    /// Whether the subject's edge can be trusted.
    pub(crate) is_sure: bool,
    /// The shares of the subject that are skin and hair, on the coarse grid.
    pub(crate) skin: Plane,
    pub(crate) hair: Plane,
    /// How much of each coarse cell is sky. It is looked for once the photo is exposed, if there is no subject.
    pub(crate) sky: Plane,
    /// What a person has put right.
    pub(crate) corrected: Option<Corrected>,
    /// How near each coarse cell is, from 0 to 1, if a depth map says.
    pub(crate) depth: Option<Plane>,
    /// Those that are on the page, in its units.
    pub(crate) faces: Vec<Face>,
    /// Which features of each of those the photo shows.
    pub(crate) visibility: Vec<Visibility>,
    /// How much of each coarse cell hides a feature, as a dark lens or a mask does.
    pub(crate) covered: Plane,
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
        photo.check_is_visible()?;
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
        let matte = marked.map(|matte| crisp(read(matte, Channel::Red, fine)));
        let subject = product(matte, alpha.clone());
        let (subject, guessed) =
            if request.distrusts_matte(photo) { (None, subject) } else { (subject, None) };

        let is_shown = |face: &Face| {
            face.height > pitches.usual
                && Rect::of_size(size).inflate(face.height).contains(face.eyes)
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
        Ok(Self {
            grids,
            pitches,
            options,
            light_ink: photo.light_ink,
            is_in_colour: false,
            turn: 0.0,
            coarse_mark: Some(request.thinnest_mark / pitches.usual)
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
            is_found: found.is_some()
                && !corrections.is_some_and(|corrections| corrections.has_matte),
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

    /// Some ink, thinned toward the picture's oval and gone in its margins.
    pub(crate) fn faded(&self, ink: Plane) -> Plane {
        self.picture.iter().fold(ink, |ink, picture| times(&ink, picture))
    }

    /// Where there is paper behind the lines, if not everywhere.
    pub(crate) fn silhouette(&self) -> Option<Field> {
        let is_part = self.has_subject || self.guessed.is_some() || self.picture.is_some();
        is_part.then(|| {
            let subject =
                self.guessed.iter().fold(self.engraved.clone(), |all, part| times(&all, part));
            self.grids.field(self.faded(subject))
        })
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
            Direction::degrees(angle.unwrap_or(0.0)).lerp(direction.normalised(), relief)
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

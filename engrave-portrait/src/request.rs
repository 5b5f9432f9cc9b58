//! What is asked for: the options, what is known of the photo, and what the medium can hold.

use alloc::vec::Vec;

use engrave_analysis::{Affine, Analysis, Framing, Subject, is_cut_out};
use engrave_core::Plane;
use engrave_hatch::{Format, Options, Pixels, Point, Rect};

use crate::burin_scene::{fine_columns, pitches};
use crate::light::lit;
use crate::{
    Background, Burin, Cut, FrameChoice, Photo, Placement, Portrait, PortraitError,
    PortraitOptions, SubjectChoice, fade,
};

/// An oval needs this many times the room that a square frame does, to keep the hair whole.
const ROOM_FOR_OVAL: f32 = 1.1;
/// The radius of a spiral round a face, a head and a bust, in heights of the face.
const SPIRAL_FACE: f32 = 0.68;
const SPIRAL_HEAD: f32 = 1.02;
const SPIRAL_BUST: f32 = 1.35;
/// The pitch of a spiral that a pen draws, in nibs.
const SPIRAL_NIBS: f32 = 8.0;
/// With this many of the photo's pixels to a cell, more would show nothing new.
const PIXELS_PER_CELL: f32 = 1.5;
/// A photo that is narrower than this might not be known by its analysis.
const FEWEST_PIXELS: f32 = 128.0;

/// How a photo is to be engraved, in any cut.
///
/// Its methods take the photo, or only that photo's width and height in pixels; and the page's, in CSS pixels.
#[derive(Clone, Copy, Debug)]
pub struct Request<'a> {
    /// `None` with `subject=all`.
    pub(crate) analysis: Option<&'a Analysis>,
    pub(crate) options: PortraitOptions,
    pub(crate) finest_pitch: f32,
    pub(crate) is_viewed_closely: bool,
    pub(crate) thinnest_mark: f32,
    usual_pitch: f32,
    nib: Option<f32>,
}

impl<'a> Request<'a> {
    /// Some options, with the photo's analysis if it has one. [`Analysis::check`] says whether it is that photo's.
    ///
    /// `cut=auto` is the burin cut if there is an analysis, and otherwise the banknote cut.
    pub fn new(analysis: Option<&'a Analysis>, options: &PortraitOptions) -> Self {
        let cut = if analysis.is_none() && options.cut == Cut::Auto {
            Cut::Banknote
        } else {
            options.cut
        };
        Self {
            analysis: analysis.filter(|_| options.subject != SubjectChoice::All),
            options: options.with_cut(cut),
            finest_pitch: 0.0,
            is_viewed_closely: false,
            thinnest_mark: 0.0,
            usual_pitch: PortraitOptions::USUAL_PITCH,
            nib: None,
        }
    }

    /// Whether a guide or a cut-out's transparency marks this photo's subject. Either wins over an analysis.
    pub fn is_marked(photo: Photo<'_>) -> bool {
        photo.guide.is_some() || is_cut_out(photo.pixels)
    }

    /// Whether anything that an analysis finds would change this photo's picture.
    pub fn needs_analysis(photo: Photo<'_>, options: &PortraitOptions) -> bool {
        let needs_faces = matches!(options.cut, Cut::Auto | Cut::Burin | Cut::Spiral)
            || options.frame != FrameChoice::Photo;
        options.subject != SubjectChoice::All && (needs_faces || !Self::is_marked(photo))
    }

    /// Sets the finest pitch that a screen, a press or a tool can hold. Only the burin's eyes and lips are finer.
    #[must_use]
    pub fn with_finest_pitch(self, finest_pitch: f32) -> Self {
        Self { finest_pitch, ..self }
    }

    /// Sets whether the picture will be held in the hand. Its lines may then be as fine as the finest pitch, where
    /// on a screen or a wall the eye would see them as grey.
    #[must_use]
    pub fn with_close_viewing(self, is_viewed_closely: bool) -> Self {
        Self { is_viewed_closely, ..self }
    }

    /// Sets the thinnest mark that a pen, a laser or a press leaves. Such a tool would break the fine lines that cross
    /// a ground into a rain of dashes, so the burin then rules a ground in one direction only, and leaves the faintest bare.
    #[must_use]
    pub fn with_thinnest_mark(self, thinnest_mark: f32) -> Self {
        Self { thinnest_mark, ..self }
    }

    /// Sets the pitch of the banknote cut and of rows, for when the options give none.
    #[must_use]
    pub fn with_usual_pitch(self, usual_pitch: f32) -> Self {
        Self { usual_pitch, ..self }
    }

    /// Sets the nib of the pen that will draw the picture. A spiral then zigzags, with its turns eight nibs apart.
    #[must_use]
    pub fn with_nib(self, nib: Option<f32>) -> Self {
        Self { nib, ..self }
    }

    /// The pitch of every cut but the burin's.
    fn family_pitch(&self) -> f32 {
        let spiral =
            self.nib.filter(|_| self.options.cut == Cut::Spiral).map(|nib| SPIRAL_NIBS * nib);
        self.options.pitch.or(spiral).unwrap_or(self.usual_pitch)
    }

    /// The subject that the analysis found, unless a guide marks one, or transparency does and it was not painted.
    pub fn found_subject(&self, photo: Photo<'_>) -> Option<&'a Subject> {
        let is_painted =
            self.analysis?.corrections.as_ref().is_some_and(|corrections| corrections.has_matte);
        self.analysis?
            .subject
            .as_ref()
            .filter(|_| !Self::is_marked(photo) || is_painted && photo.guide.is_none())
    }

    /// Whether the matte is unsure and no background is asked for. It then gives the silhouette, and changes no tone.
    pub(crate) fn distrusts_matte(&self, photo: Photo<'_>) -> bool {
        photo.is_guide_unsure
            || self.options.background == Background::Auto
                && self.found_subject(photo).is_some_and(|subject| !subject.is_sure)
    }

    /// The options, with the background that suits this photo if none is given.
    pub(crate) fn options_for(&self, photo: Photo<'_>) -> PortraitOptions {
        let is_soft = self.options.background == Background::Auto
            && self.found_subject(photo).is_some_and(|subject| subject.is_sure);
        if is_soft { self.options.with_background(Background::Soft) } else { self.options }
    }

    /// The picture's own width and height in the photo's pixels, once it is cropped or framed.
    pub fn natural_size(&self, photo: [usize; 2]) -> Point {
        let [.., width, height] = self.options.crop;
        let share = self.window(None).map_or(Point::new(width, height), |window| window.size());
        Point::new(share.x * photo[0] as f32, share.y * photo[1] as f32)
    }

    /// That width over that height.
    pub fn aspect_ratio(&self, photo: [usize; 2]) -> f32 {
        let size = self.natural_size(photo);
        if self.options.cut == Cut::Spiral { 1.0 } else { size.x / size.y }
    }

    /// The part of the photo that frames its faces on a page of this aspect ratio, if it is framed.
    pub fn window(&self, aspect_ratio: Option<f32>) -> Option<Rect> {
        if self.options.cut == Cut::Spiral {
            return self.spiral_window(aspect_ratio.unwrap_or(1.0));
        }
        let mut framing = match self.options.frame {
            FrameChoice::Bust => Framing::BUST,
            FrameChoice::Head => Framing::HEAD,
            _ => return None,
        };
        if self.options.vignette > 0.0 {
            (framing.width, framing.height) =
                (framing.width * ROOM_FOR_OVAL, framing.height * ROOM_FOR_OVAL);
            framing.eye_line = 0.5 + (framing.eye_line - 0.5) / ROOM_FOR_OVAL;
        }
        self.analysis?.window(framing, aspect_ratio)
    }

    /// The part of the photo that has the nose in its middle. A crop of the user's own is left as it is.
    fn spiral_window(&self, aspect_ratio: f32) -> Option<Rect> {
        let radii = match self.options.frame {
            FrameChoice::Head => [SPIRAL_HEAD; 2],
            FrameChoice::Bust => [SPIRAL_BUST; 2],
            _ if self.options.crop != PortraitOptions::DEFAULT.crop => return None,
            // A pen has few turns, and needs them all for the face.
            _ if self.nib.is_some() => [SPIRAL_FACE; 2],
            _ => [SPIRAL_HEAD, f32::MAX],
        };
        self.analysis?.window_round_nose(radii, aspect_ratio)
    }

    /// The photo, with the window that frames its faces on this page unless it has one of its own.
    pub(crate) fn framed<'p>(&self, photo: Photo<'p>, size: Point) -> Photo<'p> {
        photo.with_window(photo.window.or(self.window(Some(size.x / size.y))))
    }

    /// How much of the subject shows on this page, if the photo has a fade or its window passes a side of it.
    pub(crate) fn fade(
        &self,
        photo: Photo<'_>,
        placement: &Placement,
        size: Point,
    ) -> Option<Plane> {
        photo.fade.cloned().or_else(|| {
            let sitters = self.analysis?.sitters().map(|face| face.mapped(placement.to_page(size)));
            fade::body(placement, size, &sitters.collect::<Vec<_>>())
        })
    }

    fn placement(&self, photo: [usize; 2], size: Point) -> Result<Placement, PortraitError> {
        self.options.validate()?;
        Placement::new(photo, self.window(Some(size.x / size.y)), size, &self.options)
    }

    /// From fractions of the photo to this page.
    pub fn to_page(&self, photo: [usize; 2], size: Point) -> Result<Affine, PortraitError> {
        Ok(self.placement(photo, size)?.to_page(size))
    }

    /// Whether it gets the burin cut on this page. `cut=auto` does not at a pitch too fine for that.
    pub fn is_burin(&self, size: Point) -> bool {
        match self.options.cut {
            Cut::Auto => self.options.pitch.is_none_or(|pitch| Burin::fits(size, pitch)),
            cut => cut == Cut::Burin,
        }
    }

    /// The pitch that it gets on this page.
    pub fn pitch(&self, photo: [usize; 2], size: Point) -> Result<f32, PortraitError> {
        let placement = self.placement(photo, size)?;
        Ok(if self.is_burin(size) {
            pitches(self, size, &placement).usual
        } else {
            self.family_pitch()
        })
    }

    /// The same request, with its pitch on this page multiplied by `factor`, unless the options give one.
    pub fn coarsened(
        mut self,
        photo: [usize; 2],
        size: Point,
        factor: f32,
    ) -> Result<Self, PortraitError> {
        if factor != 1.0 && self.options.pitch.is_none() {
            self.options.pitch = Some(self.pitch(photo, size)? * factor);
            self.finest_pitch *= factor;
        }
        Ok(self)
    }

    /// The share of its size, up to 1, that a photo can be scaled down to with no loss on this page.
    pub fn useful_scale(&self, photo: [usize; 2], size: Point) -> Result<f32, PortraitError> {
        let cells = fine_columns(size, self.pitch(photo, size)?) as f32;
        let across = self.placement(photo, size)?.to_page(size).x.x / size.x;
        Ok(((PIXELS_PER_CELL * cells * across).max(FEWEST_PIXELS) / photo[0] as f32).min(1.0))
    }

    /// The picture in any cut but the burin's, with the analysis's subject and frame.
    pub fn to_portrait(&self, photo: Photo<'_>, size: Point) -> Result<Portrait, PortraitError> {
        let options = self.options_for(photo).with_pitch(self.family_pitch());
        let guide = photo.guide.or(self.found_subject(photo).map(|subject| subject.matte.pixels()));
        let is_guide_unsure = self.distrusts_matte(photo);
        let photo = self.framed(photo, size);
        options.validate()?;
        let placement = Placement::new(photo.pixels.size(), photo.window, size, &options)?;
        let fade = self.fade(photo, &placement, size);
        let mut photo = photo.with_guide(guide).with_fade(fade.as_ref());
        photo.is_guide_unsure = is_guide_unsure;
        let light = self
            .analysis
            .and_then(|analysis| analysis.corrections.as_ref())
            .map(|corrections| &corrections.light);
        let lit = light.filter(|light| !light.is_neutral()).map(|light| lit(photo.pixels, light));
        if let Some(bytes) = &lit {
            let [width, height] = photo.pixels.size();
            photo.pixels = Pixels::new(bytes, width, height, Format::Rgba).unwrap_or(photo.pixels);
        }
        Ok(Portrait::new(photo, size, &options)?.with_nib(self.nib))
    }

    /// The picture in whichever cut is asked for, as a drawing in one ink.
    pub fn to_drawing(
        &self,
        photo: Photo<'_>,
        size: impl Into<Point>,
        ink: impl Into<crate::NamedInk>,
    ) -> Result<crate::Drawing, PortraitError> {
        let size = size.into();
        let drawing = if self.is_burin(size) {
            Burin::new(self, photo, size)?.finish().into_drawing(ink)
        } else {
            self.to_portrait(photo, size)?.into_drawing(ink)
        };
        Ok(self.with_edge(photo, drawing))
    }

    /// The same in several inks.
    pub fn to_separated_drawing(
        &self,
        photo: Photo<'_>,
        size: impl Into<Point>,
        separation: &crate::Separation,
    ) -> Result<crate::Drawing, PortraitError> {
        Ok(self.with_edge(
            photo,
            Burin::separated(self, photo, size, separation)?.finish().into_drawing(),
        ))
    }

    /// Tells a drawing where its picture ends.
    fn with_edge(&self, photo: Photo<'_>, mut drawing: crate::Drawing) -> crate::Drawing {
        use engrave_drawing::Edge;

        let has_subject = (photo.has_subject() || self.found_subject(photo).is_some())
            && !self.distrusts_matte(photo);
        drawing.edge = match self.options_for(photo) {
            PortraitOptions { cut: Cut::Spiral, .. } => Edge::Circle,
            options if options.vignette > 0.0 => Edge::Oval,
            options if has_subject && options.background.strength() == 0.0 => Edge::Subject,
            _ => Edge::Box,
        };
        drawing
    }
}

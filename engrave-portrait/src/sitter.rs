//! A photo, for a medium.

use alloc::vec::Vec;

use crate::{
    Analysis, Background, Cut, FrameChoice, Photo, PortraitOptions, Request, Separation,
    SubjectChoice,
};
use engrave_drawing::{Drawing, Medium, Note};

use crate::{PortraitError, likeness};
use engrave_core::options::Options;

/// A page is of its photo's own shape if it is within this many CSS pixels of that, since a side may be rounded.
const SAME_SHAPE: f32 = 1.0;

/// A photo, and all that says how it is engraved.
#[derive(Clone, Copy, Debug)]
pub struct Sitter<'a> {
    /// The photo.
    pub photo: Photo<'a>,
    /// Whether a part of the photo's file could not be decoded.
    pub is_damaged: bool,
    /// What is known of the photo.
    pub analysis: &'a Analysis,
    /// The options.
    pub options: PortraitOptions,
}

impl<'a> Sitter<'a> {
    /// The request that suits a medium, before any coarsening.
    pub fn request(&self, medium: &Medium) -> Result<Request<'a>, PortraitError> {
        let pitch =
            medium.coarsened(1.0).pitch(self.options.pitch, PortraitOptions::USUAL_PITCH)?;
        Ok(Request::new(Some(self.analysis), &self.options)
            .with_usual_pitch(pitch)
            .with_finest_pitch(medium.finest_pitch())
            .with_close_viewing(medium.close_pitch.is_some())
            .with_thinnest_mark(medium.thinnest_mark)
            .with_nib(medium.nib))
    }

    /// Whether a portrait with these options fills a box of any shape. An oval, a spiral and a
    /// photo that shows whole do not.
    pub fn fills_its_box(options: &PortraitOptions) -> bool {
        options.vignette == 0.0
            && options.cut != Cut::Spiral
            && options.fit == PortraitOptions::DEFAULT.fit
    }

    /// The picture's own width over its height.
    pub fn aspect_ratio(&self) -> f32 {
        Request::new(Some(self.analysis), &self.options).aspect_ratio(self.photo.pixels.size())
    }

    /// Cuts it at the medium's size.
    pub fn cut(&self, medium: &Medium) -> Result<Drawing, PortraitError> {
        let request = self.request(medium)?.coarsened(
            self.photo.pixels.size(),
            medium.size,
            medium.coarsening,
        )?;
        let photo = self.photo.with_light_ink(medium.has_light_ink());
        let mut drawing = match medium.inks {
            Some(_) if medium.has_one_ink => {
                return Err(PortraitError::OneInkOnly);
            }
            Some(inks) => {
                let separation = Separation::new(&inks, medium.paper.colour());
                request.to_separated_drawing(photo, medium.size, &separation)?
            }
            None => request.to_drawing(photo, medium.size, medium.ink)?,
        };
        if medium.nib.is_some() {
            let to_page = request.to_page(photo.pixels.size(), medium.size)?;
            drawing.likeness = likeness::of(&drawing, self.analysis, to_page);
        }
        drawing.notes.extend(self.is_damaged.then_some(Note::DamagedPhoto));
        drawing.notes.extend(self.idle_options(&request, medium));
        drawing.notes.extend(self.shortfalls(&request));
        if self.options.cut == Cut::Auto && !request.is_burin(medium.size) {
            drawing.notes.push(Note::TooFineForBurin);
        }
        Ok(drawing)
    }

    /// A note for each option that the others leave nothing to do.
    fn idle_options(&self, request: &Request<'_>, medium: &Medium) -> Vec<Note> {
        let options = &self.options;
        let mut notes = Vec::new();
        let crosshatch = || changed(options, ["crosshatch"]);
        match options.cut {
            Cut::Rows => notes.extend(Note::no_effect(crosshatch(), "with `cut` rows")),
            Cut::Spiral => notes.extend(Note::no_effect(
                changed(options, ["crosshatch", "angle"]),
                "with `cut` spiral",
            )),
            _ if medium.inks.is_some() => {
                notes.extend(Note::no_effect(crosshatch(), "with `inks`, which cross one another"));
            }
            _ => {}
        }
        if options.relief == 0.0 && self.photo.depth.is_some() {
            notes.push(Note::NoEffect { option: "depth", case: "with `relief` 0" });
        }
        let aspect_ratio = self.aspect_ratio();
        let misfit = (medium.size.x - medium.size.y * aspect_ratio).abs() / aspect_ratio.max(1.0);
        if request.window(None).is_some() {
            let idle = changed(options, ["crop", "fit", "position"]);
            notes.extend(Note::no_effect(idle, "with `frame`, which crops round the face"));
        } else if misfit <= SAME_SHAPE {
            let idle = changed(options, ["fit", "position"]);
            notes.extend(Note::no_effect(
                idle,
                "on a page of the photo's own shape: give both `width` and `height`",
            ));
        }
        if options.subject == SubjectChoice::All {
            notes.extend(Note::no_effect(changed(options, ["frame"]), "with `subject` all"));
            let idle = changed(options, ["background"]).filter(|_| !self.photo.has_subject());
            notes.extend(Note::no_effect(
                idle,
                "with `subject` all, on an opaque photo with no `guide`",
            ));
        }
        notes
    }

    /// A note for each thing that the options ask for, and that the analysis could not give.
    fn shortfalls(&self, request: &Request<'_>) -> Vec<Note> {
        let options = &self.options;
        let mut notes = Vec::new();
        if options.subject == SubjectChoice::All {
            return notes;
        }
        if options.frame != FrameChoice::Photo && request.window(None).is_none() {
            notes.push(Note::NoFace);
        }
        let is_erased =
            options.background == Background::Ruled || options.background.strength() == 0.0;
        match request.found_subject(self.photo) {
            _ if options.background == Background::Auto || Request::is_marked(self.photo) => {}
            None => notes.push(Note::NoSubject),
            Some(subject) if is_erased && !subject.is_sure => notes.push(Note::UnsureSubject),
            Some(_) => {}
        }
        notes
    }
}

/// Those of some names whose options are not at their defaults.
fn changed<const N: usize>(
    options: &impl Options,
    names: [&'static str; N],
) -> impl Iterator<Item = &'static str> {
    names.into_iter().filter(|name| options.get(name).is_some())
}

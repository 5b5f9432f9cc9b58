//! What every cut starts from: a photo, its plan, and what marks its subject.

use engrave_analysis::Subject;
use engrave_core::{Pixels, Plane};
use engrave_drawing::{Edge, Medium};

use crate::{Background, Cut, Photo, PortraitError, PortraitOptions, PortraitPlan, ragged};

/// A guide whose channels differ by no more than this is a plain matte, noise and all.
const GREY_NOISE: u8 = 40;

/// A photo, with every choice made that its options left open.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Source<'a> {
    pub(crate) photo: Photo<'a>,
    pub(crate) plan: PortraitPlan<'a>,
    /// The options, with the cut, the pitch and the background that were chosen.
    pub(crate) options: PortraitOptions,
    /// Whether the ink is lighter than the paper, so that lines swell with light.
    pub(crate) light_ink: bool,
    /// Whether any of the photo's pixels is less than opaque.
    pub(crate) has_transparency: bool,
    /// The subject that the models found, unless something else marks it.
    pub(crate) found: Option<&'a Subject>,
    /// Whether the matte is only a guess. It then gives the silhouette, and changes no tone.
    pub(crate) is_matte_unsure: bool,
}

impl<'a> Source<'a> {
    pub(crate) fn new(
        photo: Photo<'a>,
        options: &PortraitOptions,
        medium: &Medium,
    ) -> Result<Self, PortraitError> {
        let plan = PortraitPlan::of(photo.framable(), options, medium)?;
        photo.check_sizes()?;
        let found = photo.found_subject(options);
        let mut options = options.with_cut(plan.cut()).with_pitch(plan.pitch());
        let mut is_matte_unsure = false;
        // A hedcut, a woodcut and a pen drawing set a person or an animal on bare paper.
        let has_head = plan
            .analysis()
            .is_some_and(|analysis| analysis.faces.len() + analysis.animals.len() > 0);
        let stands_bare = has_head && matches!(plan.cut, Cut::Stipple | Cut::Woodcut | Cut::Line);
        match found.filter(|_| options.background == Background::Auto) {
            Some(subject) if subject.is_sure && stands_bare => {
                options.background = Background::None;
            }
            Some(subject) if subject.is_sure => options.background = Background::Soft,
            Some(_) => is_matte_unsure = true,
            None => {}
        }
        Ok(Self {
            photo,
            plan,
            options,
            light_ink: medium.has_light_ink(),
            has_transparency: photo.has_transparency(),
            found,
            is_matte_unsure,
        })
    }

    /// The guide, or else the matte that the models found. Its red marks the subject.
    pub(crate) fn matte(&self) -> Option<Pixels<'a>> {
        self.photo.guide.or(self.found.map(|subject| subject.matte.pixels()))
    }

    /// The guide, if it has colour. Its blue then marks clothing.
    pub(crate) fn clothing_guide(&self) -> Option<Pixels<'a>> {
        self.photo.guide.filter(|guide| !guide.is_grey(GREY_NOISE))
    }

    /// How much of the subject shows at each place on the page, if a frame passes a side of the photo or leaves
    /// someone out.
    pub(crate) fn frame_mask(&self) -> Option<Plane> {
        self.plan.frame()?.mask(self.hides_others())
    }

    /// How much of each place on the page the option `fade` leaves, given the subject's mask; or `None`, if that is all.
    pub(crate) fn ragged_edge(&self, subject: Option<&Plane>) -> Option<Plane> {
        let Self { plan, options, .. } = self;
        (options.fade > 0.0)
            .then(|| ragged::mask(plan.medium.size, plan.placement.placed, options.fade, subject))
    }

    /// Whether a frame takes those whom it leaves out from the subject, as it does where the ground is erased.
    pub(crate) fn hides_others(&self) -> bool {
        let background = self.options.background;
        let is_erased = background == Background::Ruled || background.strength() == 0.0;
        let heads = self
            .plan
            .analysis()
            .map_or(0, |analysis| analysis.faces.len() + analysis.animals.len());
        is_erased && !self.is_matte_unsure && self.plan.is_framed && heads > 1
    }

    /// Where the picture ends.
    pub(crate) fn edge(&self) -> Edge {
        let has_subject =
            (self.matte().is_some() || self.has_transparency) && !self.is_matte_unsure;
        match self.options {
            options if options.cut == Cut::Spiral => Edge::Circle,
            options if options.fade > 0.0 => Edge::Ink,
            options if options.vignette > 0.0 => Edge::Oval,
            options if has_subject && options.background.strength() == 0.0 => Edge::Subject,
            _ => Edge::Box,
        }
    }
}

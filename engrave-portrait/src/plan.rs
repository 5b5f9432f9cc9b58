//! The decisions that need no pixels: whether the models must run, which cut it is, and the pitch.

use engrave_analysis::{Analysis, Frame, Owner};
use engrave_burin::{DrawnCut, Grids};
use engrave_core::easing::ramp;
use engrave_core::options::Options;
use engrave_core::simd::Lanes;
use engrave_drawing::Medium;
use engrave_ribbon::{Affine, Point, Rect};

use crate::framing::{Framable, POSITION_TRAVEL};
use crate::placement::Placement;
use crate::{Cut, FrameChoice, Photo, PortraitError, PortraitOptions, SubjectChoice, family_grids};

/// How many of a drawn cut's pitches a picture gets.
struct Fineness {
    /// The pitches in the height of the largest face.
    in_face: f32,
    /// The fewest and the most along the page's longer side, whatever the face.
    on_page: [f32; 2],
    /// The pitches along that side, if there is no face.
    with_no_face: f32,
    /// The least pitch, as a multiple of the finest hatching that the page holds, and of the finest that a tool does.
    least: [f32; 2],
    /// The most that a plot in a hurry multiplies the pitch by. Past that the likeness would go.
    most_coarsening: f32,
}

/// The medium must hold the lines of skin, which are finer than the burin's usual ones.
const BURIN: Fineness = Fineness {
    in_face: 102.0,
    on_page: [245.0, 320.0],
    with_no_face: 380.0,
    least: [1.25; 2],
    most_coarsening: f32::MAX,
};
/// The finest hatching that is not held in the hand, in CSS pixels. The eye would see finer lines as grey.
const FINEST_ON_SCREEN: f32 = 1.5;
/// A figure begins to count as small, and then counts as wholly small, where its face asks for these shares of the pitch.
const SMALL_FIGURE: [f32; 2] = [0.9, 0.45];
const STIPPLE: Fineness = Fineness {
    in_face: 76.0,
    on_page: [170.0, 280.0],
    with_no_face: 260.0,
    least: [1.25; 2],
    most_coarsening: 2.0,
};
const WOODCUT: Fineness = Fineness {
    in_face: 35.0,
    on_page: [80.0, 130.0],
    with_no_face: 112.0,
    least: [2.0, 1.35],
    most_coarsening: 1.2,
};
const LINE: Fineness = Fineness {
    in_face: 78.0,
    on_page: [190.0, 250.0],
    with_no_face: 230.0,
    least: [1.0; 2],
    most_coarsening: 1.6,
};
/// The thinnest mark on newsprint, in CSS pixels. It holds 0.15 mm, and a dot is written as a polygon within its circle.
#[cfg(feature = "burin")]
const ON_NEWSPRINT: f32 = 0.172 * 96.0 / 25.4;
/// The pitch of a spiral that a pen draws, in nibs.
const SPIRAL_NIBS: f32 = 8.0;

/// With this many of the photo's pixels to a cell of the burin's fine grid, more would show nothing new.
const PIXELS_PER_BURIN_CELL: f32 = 1.5;
/// A photo that is narrower than this many pixels might not be known by its analysis.
const FEWEST_PIXELS: f32 = 128.0;

impl PortraitOptions {
    /// Whether anything that the models find would change a photo's picture. With no photo, the answer is for one
    /// that has no guide and no transparency, which needs them most.
    ///
    /// If it would not, pass an empty [`Analysis::new`] to get the picture that the models would have given.
    pub fn needs_models(&self, photo: Option<Photo<'_>>) -> bool {
        let needs_faces = self.cut.is_drawn()
            || matches!(self.cut, Cut::Auto | Cut::Spiral)
            || self.frame != FrameChoice::Photo;
        let needs_matte = || !photo.is_some_and(|photo| photo.is_marked());
        self.subject != SubjectChoice::All && (needs_faces || needs_matte())
    }
}

/// What some options come to, for a photo on a medium: the cut, the pitch, and where the photo lies.
///
/// It reads no pixels, so it can be asked before a photo is decoded or scaled.
///
/// ```
/// use engrave_portrait::{Colour, Cut, Medium, PortraitOptions, PortraitPlan};
///
/// let medium = Medium::new([300.0, 400.0], Colour::BLACK, Colour::WHITE);
/// let plan = PortraitPlan::new([3000, 4000], None, &PortraitOptions::DEFAULT, &medium)?;
/// assert_eq!((plan.cut(), plan.pitch()), (Cut::Banknote, 3.0));
/// # Ok::<(), engrave_portrait::PortraitError>(())
/// ```
#[derive(Clone, Copy, Debug)]
pub struct PortraitPlan<'a> {
    photo: Framable<'a>,
    /// The options as they were given.
    pub(crate) options: PortraitOptions,
    pub(crate) medium: Medium,
    pub(crate) placement: Placement,
    /// Whether the page shows a window round the heads or the subject.
    pub(crate) is_framed: bool,
    pub(crate) cut: Cut,
    pub(crate) pitches: PitchChoice,
}

/// The pitch that was chosen, and what the burin's finer lines need to know of that choice.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct PitchChoice {
    pub(crate) usual: f32,
    /// The finest hatching that the medium holds.
    pub(crate) finest: f32,
    /// How small the figure is on the page, from 0 to 1. A small one has small features and folds, and so finer lines.
    pub(crate) smallness: f32,
}

impl<'a> PortraitPlan<'a> {
    /// The plan for a photo of this width and height in pixels, which has no guide.
    pub fn new(
        photo_size: [usize; 2],
        analysis: Option<&'a Analysis>,
        options: &PortraitOptions,
        medium: &Medium,
    ) -> Result<Self, PortraitError> {
        Self::of(Framable { size: photo_size, analysis, guide: None }, options, medium)
    }

    pub(crate) fn of(
        photo: Framable<'a>,
        options: &PortraitOptions,
        medium: &Medium,
    ) -> Result<Self, PortraitError> {
        options.validate()?;
        let analysis = photo.analysis;
        let size = medium.size;
        let frame = options.frame_of(photo, Some(medium));
        let view = frame.as_ref().map_or(options.view(photo.size), Frame::view);
        let window = frame.as_ref().map(Frame::window);
        let placement = Placement::new(view, window, size, options)?;
        let face =
            options.usable(analysis).and_then(|analysis| largest_face(analysis, frame.as_ref()));
        let face_height = face.map(|height| height * placement.to_page(size).x.length());
        let cut = choose_cut(options, analysis.is_some(), medium);
        let pitches = choose_pitch(options.pitch, cut, face_height, medium)?;
        let is_framed = window.is_some();
        let plan =
            Self { photo, options: *options, medium: *medium, placement, is_framed, cut, pitches };
        plan.check().map(|()| plan)
    }

    fn check(&self) -> Result<(), PortraitError> {
        let has_inks = self.medium.inks.is_some();
        if self.needs_burin_feature() && !cfg!(feature = "burin") {
            return Err(PortraitError::NeedsBurin);
        }
        if has_inks && self.medium.has_one_ink {
            return Err(PortraitError::OneInkOnly);
        }
        if has_inks && self.cut == Cut::Spiral {
            return Err(PortraitError::SpiralInks);
        }
        let fits = if self.cut.is_drawn() {
            Grids::fits(self.medium.size, self.grid_pitch())
        } else {
            self.options.with_pitch(self.pitch()).validate()?;
            family_grids::fits(self.medium.size, self.pitch())
        };
        if fits { Ok(()) } else { Err(PortraitError::TooFine) }
    }

    /// The cut, which is never [`Cut::Auto`].
    pub fn cut(&self) -> Cut {
        self.cut
    }

    /// The usual distance from one line to the next, in CSS pixels. The burin's skin, hair and features are finer.
    pub fn pitch(&self) -> f32 {
        self.pitches.usual
    }

    /// The pitch of the grids that a drawn cut is worked out on.
    pub(crate) fn grid_pitch(&self) -> f32 {
        self.pitch() / self.cut.drawn().unwrap_or_default().spacing()
    }

    /// The columns and rows in which a drawn cut on some grids reads the photo. A drawing is traced as finely under any pen.
    pub(crate) fn samples(&self, grids: Grids) -> [usize; 2] {
        let fine = grids.fine();
        let gain = DrawnCut::TRACED_SAMPLES / fine[0].max(fine[1]) as f32;
        let gain = if self.cut == Cut::Line { Lanes::max(gain, 1.0) } else { 1.0 };
        fine.map(|cells| (cells as f32 * gain) as usize)
    }

    /// The thinnest mark that the cut may make. A hedcut in print keeps to what newsprint holds.
    #[cfg(feature = "burin")]
    pub(crate) fn thinnest_mark(&self) -> f32 {
        let is_on_newsprint = self.cut == Cut::Stipple
            && self.medium.page_pitch.is_some()
            && self.medium.nib.is_none();
        Lanes::max(self.medium.thinnest_mark, if is_on_newsprint { ON_NEWSPRINT } else { 0.0 })
    }

    /// The map from fractions of the photo to the page.
    pub fn photo_to_page(&self) -> Affine {
        self.placement.to_page(self.medium.size)
    }

    /// If the page shows a frame: the point of the page that `zoom` closes in on, and the box that `position` moves that
    /// point within. Its corners are the positions 0 and 1.
    pub fn pivot(&self) -> Option<(Point, Rect)> {
        let window = |zoom| {
            Some(self.options.with_zoom(zoom).frame_of(self.photo, Some(&self.medium))?.window())
        };
        let near = window(self.options.zoom)?;
        let far = window(0.5 * self.options.zoom)?;
        // The far window is twice as large, and has the pivot at the same share of itself.
        let shift = near.min - far.min;
        let pivot = Point::new(shift.x / near.size().x, shift.y / near.size().y);
        let least = pivot - Point::from(self.options.position) * POSITION_TRAVEL;
        let to_page = Affine::stretch(self.medium.size);
        let travel = Rect::new(least, least + Point::new(POSITION_TRAVEL, POSITION_TRAVEL));
        Some((to_page.apply(pivot), to_page.bounds_of(travel)))
    }

    /// The share of its size, up to 1, that the photo can be scaled down to with no loss.
    pub fn useful_scale(&self) -> f32 {
        let size = self.medium.size;
        let scale = if cfg!(feature = "burin") && self.needs_burin_feature() {
            let cells = Grids::new(size, self.grid_pitch())
                .map_or(f32::MAX, |grids| self.samples(grids)[0] as f32);
            let pages_across = self.photo_to_page().x.length() / size.x;
            (PIXELS_PER_BURIN_CELL * cells * pages_across).max(FEWEST_PIXELS)
                / self.photo.size[0] as f32
        } else {
            family_grids::useful_scale(self.placement, size, self.pitch())
        };
        scale.min(1.0)
    }

    fn needs_burin_feature(&self) -> bool {
        self.photo.analysis.is_some() || self.cut.is_drawn() || self.medium.inks.is_some()
    }

    /// The frame, if the page shows one.
    #[inline(always)]
    pub(crate) fn frame(&self) -> Option<Frame<'a>> {
        self.options.frame_of(self.photo, Some(&self.medium))
    }

    /// The analysis, unless the options ignore it.
    #[inline(always)]
    pub(crate) fn analysis(&self) -> Option<&'a Analysis> {
        self.options.usable(self.photo.analysis)
    }
}

/// The height of the largest person's face among those that are framed, or among all if there is no frame. An animal's
/// coat is cut as finely as a picture with no face.
fn largest_face(analysis: &Analysis, frame: Option<&Frame<'_>>) -> Option<f32> {
    let is_framed = |index: usize| {
        frame.is_none_or(|frame| frame.owners().any(|owner| owner == Owner::Person(index)))
    };
    (0..analysis.faces.len())
        .find(|&index| is_framed(index))
        .map(|index| analysis.faces[index].height)
}

/// `auto` is the burin cut if there is an analysis and the pitch is not too fine, and otherwise the banknote cut.
fn choose_cut(options: &PortraitOptions, has_analysis: bool, medium: &Medium) -> Cut {
    let suits_burin = options.pitch.is_none_or(|pitch| Grids::fits(medium.size, pitch));
    match options.cut {
        Cut::Auto if has_analysis && suits_burin => Cut::Burin,
        Cut::Auto => Cut::Banknote,
        named => named,
    }
}

/// The pitch that is `given`, if the process can hold it; or else the one that suits the cut, the medium and the
/// height that the largest face has on the page.
fn choose_pitch(
    given: Option<f32>,
    cut: Cut,
    face_height: Option<f32>,
    medium: &Medium,
) -> Result<PitchChoice, PortraitError> {
    let for_medium = medium.coarsened(1.0).pitch(given, PortraitOptions::USUAL_PITCH)?;
    let finest_seen = if medium.close_pitch.is_some() { 0.0 } else { FINEST_ON_SCREEN };
    // A small picture on a sheet may be finer than its process usually is, but only at a pitch that is left alone.
    let finest_held =
        Lanes::max(medium.finest_pitch(), given.map_or(0.0, |_| medium.process_pitch));
    let finest = |coarsening: f32| Lanes::max(finest_held * coarsening, finest_seen);

    let longer_side = Lanes::max(medium.size.x, medium.size.y);
    let fineness = match cut {
        Cut::Stipple => STIPPLE,
        Cut::Woodcut => WOODCUT,
        Cut::Line => LINE,
        _ => BURIN,
    };
    let for_face = face_height.map(|height| height / fineness.in_face);
    let [coarsest, closest] = fineness.on_page.map(|lines| longer_side / lines);
    let for_figure = for_face
        .map_or(longer_side / fineness.with_no_face, |pitch| pitch.clamped(closest, coarsest));
    let suited = match (cut, medium.nib) {
        _ if cut.is_drawn() => {
            let is_set_by_tool = finest(1.0) <= medium.process_pitch;
            Lanes::max(for_figure, finest(1.0) * fineness.least[usize::from(is_set_by_tool)])
        }
        (Cut::Spiral, Some(nib)) => SPIRAL_NIBS * nib,
        _ => for_medium,
    };
    let coarsening =
        if given.is_some() { 1.0 } else { Lanes::min(medium.coarsening, fineness.most_coarsening) };
    let [small, smallest] = SMALL_FIGURE.map(|share| share * for_figure);
    Ok(PitchChoice {
        usual: given.unwrap_or(suited * coarsening),
        finest: finest(coarsening),
        smallness: for_face.map_or(1.0, |pitch| ramp(small, smallest, pitch)),
    })
}

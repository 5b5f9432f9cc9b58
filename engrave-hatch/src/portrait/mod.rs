//! A photo as families of lines.

mod film;
mod frame;
mod impression;
mod lines;
mod options;
mod photo;
mod poisson;
mod relief;
mod subject;
mod tone;

use alloc::boxed::Box;

use engrave_core::options::Options;
use engrave_core::simd::{self, Lanes};
use engrave_core::{BoxBlur, Channel, Level, Plane};
use engrave_ribbon::{Point, Rect, StrokeSink};

pub use film::Film;
pub use impression::Impression;
pub use lines::PortraitLines;
pub use options::{Cut, Fit, PortraitOptions};
pub use photo::{Photo, PortraitError};

use crate::combine::combine;
use crate::{Field, TraceError, Tracer};
use frame::Frame;
use lines::{Course, Share};
use relief::Bender;
use subject::Masks;
use tone::Light;

/// Within the subject, ink never drops under this: a highlight keeps its hairline.
const FLOOR: f32 = 0.06;
/// On clothing, ink eases from the first of these toward the second, so that a black shirt
/// cannot outweigh the face.
const CLOTHING: [f32; 2] = [0.45, 0.76];
/// No line takes more of its spacing than this: the deepest shadow keeps a white gap.
const WIDEST: f32 = 0.84;
/// The coverage that full ink aims at in rows, before that limit.
const ROWS_COVERAGE: f32 = 0.92;
/// The coverage that full ink aims at in the banknote cut.
const BANKNOTE_COVERAGE: f32 = 0.88;
/// How far white lifts a row over black, in pitches.
const LIFT: f32 = 0.9;
/// The angle of a banknote's first family, and how much steeper the second is, in degrees.
const BANKNOTE_ANGLES: [f32; 2] = [14.0, 58.0];
/// How strongly each of them follows the relief.
const BANKNOTE_RELIEF: [f32; 2] = [1.3, 0.6];
/// The second family's pitch, over the first's.
const CROSSING_PITCH: f32 = 1.12;

/// A photo engraved for one size of page. Read it with [`print`](Self::print) or
/// [`trace`](Self::trace), or take its [`families`](Self::families).
///
/// Lengths are CSS pixels. Time and memory are linear in the photo's pixels and in the page's
/// area over the square of the pitch.
#[derive(Debug)]
pub struct Portrait {
    size: Point,
    /// The coverage aimed at on the subject.
    aim: Field,
    main: (Course, Share),
    crossing: Option<(Course, Share)>,
    /// The straight lines behind a guide's subject, and the coverage that they aim at.
    background: Option<(Course, Field)>,
    /// Where there is paper behind the lines, if not everywhere.
    silhouette: Option<Field>,
}

impl Portrait {
    /// The longest side of a page, in CSS pixels, and of a photo, in pixels.
    pub const LONGEST_SIDE: usize = 1_000_000;
    /// The most squares of one pitch that a page may hold.
    pub const MOST_CELLS: usize = 1 << 25;
    /// The least and the most that lines lie apart, in pitches of their own family.
    pub const SPACING: [f32; 2] = [0.6, 1.75];

    /// Engraves a photo on a page of `size`.
    pub fn new(
        photo: Photo<'_>,
        size: impl Into<Point>,
        options: &PortraitOptions,
    ) -> Result<Self, PortraitError> {
        Film::default().frame(photo, size, options, 0.0)
    }

    /// The page's width and height.
    pub fn size(&self) -> Point {
        self.size
    }

    /// The step that its outlines should be rounded to: a sixtieth of the pitch.
    pub fn grid(&self) -> f32 {
        self.main.0.pitch / 60.0
    }

    /// The share of the paper round a point that the lines aim to cover.
    pub fn aim(&self, at: Point) -> f32 {
        self.aim.at(at) + self.background.as_ref().map_or(0.0, |(_, aim)| aim.at(at))
    }

    /// The main lines; then the crosshatch and the background, where there are any.
    pub fn families(&self) -> impl Iterator<Item = PortraitLines<'_>> {
        let on_subject = [Some(&self.main), self.crossing.as_ref()];
        let [main, crossing] = on_subject.map(|lines| {
            lines.map(|(course, share)| PortraitLines { course, aim: &self.aim, share: *share })
        });
        let background = self.background.as_ref().map(|(course, aim)| PortraitLines {
            course,
            aim,
            share: Share::ALL,
        });
        [main, crossing, background].into_iter().flatten()
    }

    /// Lays the main lines on the whole values of `phase`, a continuous function of the point on
    /// the page. Keep them near a pitch apart, since that is the detail that the tone carries.
    /// They do not break into lozenges; the crosshatch stays as it was.
    #[must_use]
    pub fn with_phase(mut self, phase: impl Fn(Point) -> f32 + Send + Sync + 'static) -> Self {
        self.main.0.custom = Some(Box::new(phase));
        self.main.0.push = None;
        self.main.1 = self.main.1.unbroken();
        self
    }

    /// Emits every line as strokes, which run a little past the edge of the page.
    pub fn trace<S: StrokeSink>(&self, sink: &mut S) -> Result<(), TraceError<S::Error>> {
        let page = Rect::of_size(self.size);
        self.families().try_for_each(|lines| Tracer::new(page, lines.pitch()).trace(&lines, sink))
    }

    /// The share of its size, up to 1, that a photo can be scaled down to with no loss on this page.
    pub fn useful_scale(
        photo: [usize; 2],
        size: impl Into<Point>,
        options: &PortraitOptions,
    ) -> Result<f32, PortraitError> {
        /// With this many pixels to a cell, the filter that matters is still the portrait's own.
        const ENOUGH: f32 = 2.0;
        options.validate()?;
        let frame = Frame::new(simd::detect(), photo, size.into(), options)?;
        Ok((ENOUGH / frame.pixels_per_cell(photo)).lesser(1.0))
    }
}

impl Film {
    /// Engraves the next frame, `seconds` after the last. The first is as [`Portrait::new`] cuts it.
    pub fn frame(
        &mut self,
        photo: Photo<'_>,
        size: impl Into<Point>,
        options: &PortraitOptions,
        seconds: f32,
    ) -> Result<Portrait, PortraitError> {
        self.frame_at(simd::detect(), photo, size.into(), options, seconds)
    }

    /// As [`frame`](Self::frame), at the given SIMD level, which does not change the result.
    pub fn frame_at(
        &mut self,
        level: Level,
        photo: Photo<'_>,
        size: Point,
        options: &PortraitOptions,
        seconds: f32,
    ) -> Result<Portrait, PortraitError> {
        options.validate()?;
        photo.check()?;
        self.seconds = seconds;
        let frame = Frame::new(level, photo.pixels.size(), size, options)?;
        let masks = Masks::new(&frame, &photo, options);
        let mut light = Light::new(&frame, &photo, &masks);
        let levels =
            options.levels.unwrap_or_else(|| self.steady_levels(light.automatic_levels(&masks)));
        let coarse = light.level(&frame, levels);
        let ink = light.ink(&frame, &coarse, options, photo.light_ink);
        let form = self.steady_form(level, coarse);

        let depth =
            photo.depth.map(|depth| frame.place(&depth.channel(Channel::Luminance), frame.coarse));
        let (main, crossing) = match options.cut {
            Cut::Rows => (rows(&frame, depth.as_ref().unwrap_or(form), options), None),
            Cut::Banknote => {
                let subject =
                    masks.subject.as_ref().map(|subject| frame.regrid(subject, frame.coarse));
                let heights = match &depth {
                    Some(depth) => relief::from_depth(&frame, depth),
                    None => relief::from_light(&frame, form, subject.as_ref()),
                };
                banknote(&frame, &heights, options)
            }
        };
        let full = if options.cut == Cut::Rows { ROWS_COVERAGE } else { BANKNOTE_COVERAGE };
        let most = if crossing.is_some() && options.crosshatch > 0.25 { full } else { WIDEST };
        let strength = if photo.guide.is_some() { options.background } else { 0.0 };
        let background = (strength > 0.0).then(|| {
            let course = Course { staggered: true, ..straight(options.pitch, 0.0) };
            (course, Field::new(background(&frame, &ink, &masks, strength * WIDEST), size))
        });
        let Masks { subject, clothing, shown, .. } = masks;
        let silhouette = match (subject.filter(|_| photo.guide.is_some()), shown) {
            (Some(mut subject), Some(shown)) => {
                combine!(level, subject.values_mut(), [shown.values()], |subject, [shown]| subject
                    * shown);
                Some(subject)
            }
            (subject, shown) => subject.or(shown),
        };
        let aim = aim(level, ink, clothing.as_ref(), silhouette.as_ref(), [full, most]);
        let silhouette = silhouette.map(|plane| Field::new(plane, size));
        Ok(Portrait { size, aim: Field::new(aim, size), main, crossing, background, silhouette })
    }
}

fn aim(
    level: Level,
    mut ink: Plane,
    clothing: Option<&Plane>,
    silhouette: Option<&Plane>,
    [full, most]: [f32; 2],
) -> Plane {
    if let Some(clothing) = clothing {
        let [knee, cap] = CLOTHING;
        combine!(level, ink.values_mut(), [clothing.values()], |ink, [clothing]| {
            ink.toward(ink.lesser((ink - knee) * ((cap - knee) / (1.0 - knee)) + knee), clothing)
        });
    }
    combine!(level, ink.values_mut(), [], |ink, []| (ink * full).within(FLOOR * full, most));
    if let Some(silhouette) = silhouette {
        combine!(level, ink.values_mut(), [silhouette.values()], |aim, [inside]| aim * inside);
    }
    ink
}

fn background(frame: &Frame, ink: &Plane, masks: &Masks, full: f32) -> Plane {
    let mut aim = frame.blurred(ink, BoxBlur::new(2));
    if let Some(subject) = &masks.subject {
        let near = frame.blurred(subject, BoxBlur::new(2));
        combine!(frame.level, aim.values_mut(), [near.values()], |ink, [near]| {
            (ink * full).greater(ink.all(FLOOR * WIDEST))
                * engrave_core::easing::ramp(0.4, 0.05, near)
        });
    }
    if let Some(shown) = &masks.shown {
        combine!(frame.level, aim.values_mut(), [shown.values()], |aim, [shown]| aim * shown);
    }
    aim
}

/// The unit vector that rises to the right at this many degrees.
fn direction(degrees: f32) -> Point {
    let (sine, cosine) = libm::sincosf(degrees.to_radians());
    Point::new(cosine, -sine)
}

fn straight(pitch: f32, degrees: f32) -> Course {
    Course { pitch, direction: direction(degrees), push: None, staggered: false, custom: None }
}

fn rows(frame: &Frame, form: &Plane, options: &PortraitOptions) -> (Course, Share) {
    let mut push = frame.regrid(&tone::soften(frame, form), frame.middle);
    let lift = LIFT * options.pitch * options.relief;
    combine!(frame.level, push.values_mut(), [], |soft, []| (soft - 0.5) * lift);
    let course = straight(options.pitch, options.angle.unwrap_or(0.0));
    (Course { push: Some(Field::new(push, frame.size)), staggered: true, ..course }, Share::ALL)
}

fn banknote(
    frame: &Frame,
    heights: &Plane,
    options: &PortraitOptions,
) -> ((Course, Share), Option<(Course, Share)>) {
    let bender = Bender::new(frame, heights);
    let angle = options.angle.unwrap_or(BANKNOTE_ANGLES[0]);
    let bent = |course: Course, gain: f32| {
        let push = bender.bend(course.direction, gain * options.relief, None);
        Course { push: Some(Field::new(push, frame.size)), ..course }
    };
    let [first, second] = Share::banknote(options.crosshatch);
    let main = bent(straight(options.pitch, angle), BANKNOTE_RELIEF[0]);
    let crossing = (options.crosshatch > 0.0).then(|| {
        (
            bent(
                straight(options.pitch * CROSSING_PITCH, angle + BANKNOTE_ANGLES[1]),
                BANKNOTE_RELIEF[1],
            ),
            second,
        )
    });
    ((main, first), crossing)
}

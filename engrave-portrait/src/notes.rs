//! What a user should be told of a portrait.

use alloc::vec::Vec;

use engrave_analysis::Frame;
use engrave_core::Unit;
use engrave_drawing::Note;

use crate::source::Source;
use crate::{Background, Cut, FrameChoice, PortraitOptions, SubjectChoice};

/// A page is of its photo's own shape if it is within this many CSS pixels of that, since a side may be rounded.
const SAME_SHAPE: f32 = 1.0;

/// A photo looks soft in print if it has fewer pixels than this from one line to the next.
const FEWEST_PIXELS: f32 = 0.6;

/// What was assumed, changed or left out.
pub(crate) fn of(source: &Source<'_>) -> Vec<Note> {
    let Source { photo, plan, found, .. } = source;
    let options = &plan.options;
    let is_analysed = plan.analysis().is_some();
    let wants_matte = is_analysed && options.background != Background::Auto && !photo.is_marked();
    let is_erased = options.background == Background::Ruled || options.background.strength() == 0.0;
    let is_unsure = found.is_some_and(|subject| !subject.is_sure);
    let wants_frame = options.frame != FrameChoice::Photo && options.subject != SubjectChoice::All;
    let wants_burin = options.cut == Cut::Auto && photo.analysis.is_some();
    let nothing_to_frame =
        if options.frame == FrameChoice::Subject { Note::NoSubjectToFrame } else { Note::NoFace };

    let mut notes = Vec::new();
    notes.extend(photo.is_damaged.then_some(Note::DamagedPhoto));
    add_idle_options(source, &mut notes);
    if let Some(frame) = plan.frame() {
        add_frame_notes(&frame, options, &mut notes);
    }
    let shortfalls = [
        (wants_frame && !plan.is_framed, nothing_to_frame),
        (wants_matte && found.is_none(), Note::NoSubject),
        (wants_matte && is_erased && is_unsure, Note::UnsureSubject),
        (wants_burin && plan.cut != Cut::Burin, Note::TooFineForBurin),
    ];
    notes.extend(small_photo(source));
    notes.extend(shortfalls.into_iter().filter_map(|(is_so, note)| is_so.then_some(note)));
    notes
}

/// The note that a photo has too few pixels for its lines, if it has and the picture has a physical size.
fn small_photo(Source { plan, .. }: &Source<'_>) -> Option<Note> {
    let shown = plan.placement.placed.size().x * plan.medium.size.x;
    let density = plan.placement.shown_pixels().x / shown;
    let is_small = plan.medium.page_pitch.is_some() && density * plan.pitch() < FEWEST_PIXELS;
    is_small.then(|| Note::SmallPhoto { dpi: (density * Unit::Inch.pixels()) as u32 })
}

/// Adds what a frame could not do as it was asked.
fn add_frame_notes(frame: &Frame<'_>, options: &PortraitOptions, notes: &mut Vec<Note>) {
    let found = frame.head_count();
    if frame.is_of_subject() && options.frame != FrameChoice::Subject {
        notes.push(if found == 0 { Note::SubjectFramed } else { Note::HeadsTooSmall });
    } else if options.face.is_some() && found == 0 {
        notes.push(Note::NoEffect { option: "face", case: "where no head is found" });
    } else if let Some(wanted) = options.face.filter(|&wanted| wanted as usize > found) {
        notes.push(Note::NoSuchHead { wanted, found });
    }
    // A spiral that was given no frame closes in on one face of its own accord.
    if options.frame != FrameChoice::Photo && frame.left_out() > 0 {
        notes.push(Note::HeadsLeftOut { left_out: frame.left_out(), found });
    }
    if frame.turn_to_upright() != 0.0 {
        let rotate = ((options.rotate + frame.turn_to_upright()) as i32).rem_euclid(360);
        notes.push(Note::FaceNotUpright { rotate });
    }
}

/// Adds a note for each option that the others leave nothing to do.
fn add_idle_options(source: &Source<'_>, notes: &mut Vec<Note>) {
    let Source { photo, plan, .. } = source;
    let options = &plan.options;
    let usual = PortraitOptions::DEFAULT;
    // Each option's name, if it is set.
    let crosshatch = (options.crosshatch != usual.crosshatch).then_some("crosshatch");
    let angle = options.angle.and(Some("angle"));
    let face = options.face.and(Some("face"));
    let fit = (options.fit != usual.fit).then_some("fit");
    let position = (options.position != usual.position).then_some("position");
    let frame = (options.frame != usual.frame).then_some("frame");
    let background = (options.background != usual.background).then_some("background");
    let mut add = |idle: &[Option<&'static str>], case| {
        notes.extend(Note::no_effect(idle.iter().flatten().copied(), case));
    };

    match plan.cut {
        Cut::Rows => add(&[crosshatch], "with `cut` rows"),
        Cut::Woodcut => add(&[crosshatch], "with `cut` woodcut"),
        Cut::Spiral => add(&[crosshatch, angle], "with `cut` spiral"),
        _ if plan.medium.inks.is_some() => {
            add(&[crosshatch], "with `inks`, which cross one another");
        }
        _ => {}
    }
    if options.relief == 0.0 {
        add(&[photo.depth.and(Some("depth"))], "with `relief` 0");
    }
    let page = plan.medium.size;
    let aspect_ratio = options.aspect_ratio(photo.pixels.size(), None);
    let misfit = (page.x - page.y * aspect_ratio).abs() / aspect_ratio.max(1.0);
    if plan.is_framed {
        add(&[fit], "with `frame`, which fills the page");
    } else if misfit <= SAME_SHAPE {
        let position = position.filter(|_| options.zoom == usual.zoom);
        add(&[fit, position], "on a page of the photo's own shape: give both `width` and `height`");
    }
    if frame.is_none() && !plan.is_framed {
        add(&[face], "without a `frame`");
    }
    if options.subject == SubjectChoice::All {
        add(&[frame], "with `subject` all");
        if photo.guide.is_none() && !source.has_transparency {
            add(&[background], "with `subject` all, on an opaque photo with no `guide`");
        }
    }
}

//! What a target has assumed or left out, and which of its options have no effect.

use engrave_core::options::Options;
use engrave_core::{Colour, Unit};
use engrave_drawing::Note;
use engrave_plot::Page;

use crate::format::PaperRule;
use crate::{FileKind, OutputOptions, Target};

/// The notes of a target that these options gave.
pub(crate) fn of(target: &Target, options: &OutputOptions) -> Vec<Note> {
    let mut notes = idle_options(target, options);
    let colouring = &target.colouring;
    let is_scale_chosen = options.scale.or(options.dpi).is_none() && options.material.is_none();
    if target.format.kind == FileKind::Pixels
        && is_scale_chosen
        && target.scale != Page::usual_scale(target.is_physical)
    {
        notes.push(Note::ResolutionLowered { dpi: target.scale * Unit::Inch.pixels() });
    }
    if !colouring.painted.is_mostly_opaque() && colouring.paper.colour() != Colour::WHITE {
        // Whoever plots, or names inks for an SVG, expects to choose the stock. Light ink still surprises on a screen, and a PDF may go
        // to a shop that was never told.
        let is_expected = (colouring.has_press_inks && !target.format.is_for_press
            || options.pen.is_some())
            && !colouring.paper.is_darker_than(target.ink.colour);
        if colouring.paper.is_assumed() {
            notes.push(Note::DarkPaperAssumed);
        } else if is_paper_optional(target) && !is_expected {
            notes.push(Note::PaperIsStock);
        }
    }
    if colouring.is_faint {
        notes.push(Note::FaintInk);
    }
    notes
}

/// Whether `print-paper` decides if the file holds the paper.
fn is_paper_optional(target: &Target) -> bool {
    match target.format.paper {
        PaperRule::Optional => true,
        PaperRule::OptionalWithoutPasses => !target.process.has_passes(),
        PaperRule::Never | PaperRule::Always => false,
    }
}

fn idle_options(target: &Target, options: &OutputOptions) -> Vec<Note> {
    let kind = target.format.kind;
    let is_light_already = target.colouring.paper.is_darker_than(target.ink.colour);
    let cases: [(bool, &'static [&'static str], &'static str); 10] = [
        (!target.format.is_for_press, &["pdf-x"], "on any file but a PDF"),
        (kind != FileKind::Pixels, &["scale", "dpi", "bits"], "on any file but a PNG"),
        (!target.format.holds_curves, &["editable"], "on any file but an SVG or a PDF"),
        (
            target.process.finish.is_beam,
            &["min-line", "spread"],
            "on a laser's G-code, whose lines are passes of its `spot`",
        ),
        (
            kind != FileKind::Gcode && options.pen.is_none(),
            &["power", "speed"],
            "on any file but G-code: set it in the laser's own program",
        ),
        (
            target.is_one_bit,
            &["outline"],
            "on a PNG of one bit, which has no layers: an SVG or a DXF can hold it",
        ),
        (
            is_light_already,
            &["invert"],
            "with ink that is lighter than the paper: lines carry the light already",
        ),
        (options.material.is_some(), &["paper"], "with `material`, which is the ground"),
        (
            !is_paper_optional(target),
            &["print-paper"],
            "on any file but a PDF, or an SVG that is not for a pen",
        ),
        (
            is_paper_optional(target) && target.colouring.painted.0[3] == 0,
            &["print-paper"],
            "on a file that has no `paper`",
        ),
    ];
    let notes = |(_, names, case): (bool, &'static [&'static str], &'static str)| {
        Note::no_effect(names.iter().copied().filter(|name| options.get(name).is_some()), case)
    };
    cases.into_iter().filter(|case| case.0).flat_map(notes).collect()
}

//! From ink to the width of each family.

use engrave_core::easing::ramp;
use engrave_core::simd::Lanes;
use engrave_core::{BoxBlur, Crosshatch, NearBlur, Plane, combine};

use super::frame::Frame;
use super::subject::{Masks, intersection};
use super::{Cut, PortraitOptions};
use crate::trace::THINNEST;

/// Within a known subject, ink never drops under this: a highlight keeps its hairline.
const FLOOR: f32 = 0.06;
/// Elsewhere, a line that is too thin to cut fades on to nothing at this width, which a JPEG's
/// noise on white paper stays under.
const BARE: f32 = THINNEST * (2.0 / 3.0);
/// On clothing, ink past the first of these is eased to end at the second, so that a black shirt
/// cannot outweigh the face.
const CLOTHING: [f32; 2] = [0.45, 0.76];
/// No line takes more of its spacing than this: the deepest shadow keeps a white gap.
const WIDEST: f32 = 0.84;
/// The coverage that full ink aims at in rows, before that limit.
const ROWS_COVERAGE: f32 = 0.92;
/// The coverage that full ink aims at in the banknote cut.
const BANKNOTE_COVERAGE: f32 = 0.88;

/// The share of the deep shade that the first family leaves to the second, at `crosshatch` 1.
const CROSSHATCH_SHARE: f32 = 0.4;
/// Crosshatch follows the shade as blurred over about a pitch. It then runs in long strokes, and
/// leaves a thin dark mark, such as a lip, to the first family and free of barbs.
const SHADE: [NearBlur; 2] = [NearBlur::THREE_BOXES, NearBlur::comb(6.0)];
/// Crosshatch stops at a glint within the shade: it is never wider than the coverage less this.
const GLINT: f32 = 0.2;

/// Puts the background out of focus, and measures the margin round the subject.
const BEHIND: BoxBlur = BoxBlur::new(2);
/// The ink behind a cut-out, where there is no photo to give a tone: that of middle grey.
const PLAIN_GROUND: f32 = 0.4;
/// The background ends between these values of the blurred subject, about half a pitch short of it.
const MARGIN: [f32; 2] = [0.4, 0.1];

/// Each family's width on the fine grid, as a share of its spacing.
pub(super) struct Widths {
    pub(super) main: Plane,
    pub(super) crossing: Option<Plane>,
    pub(super) background: Option<Plane>,
}

impl Widths {
    pub(super) fn new(frame: &Frame, ink: Plane, masks: &Masks, options: &PortraitOptions) -> Self {
        let level = frame.level;
        let has_subject = masks.subject().is_some();
        let has_background = has_subject && options.background > 0.0;
        let background = has_background.then(|| background(frame, &ink, masks, options.background));

        let mut main = ink;
        if let Some(clothing) = &masks.clothing {
            let [knee, cap] = CLOTHING;
            combine!(level, main.values_mut(), [clothing.values()], |ink, clothing| {
                ink.toward(
                    ink.lesser((ink - knee) * ((cap - knee) / (1.0 - knee)) + knee),
                    clothing,
                )
            });
        }
        let is_crossed = options.cut == Cut::Banknote && options.crosshatch > 0.0;
        let full = if options.cut == Cut::Rows { ROWS_COVERAGE } else { BANKNOTE_COVERAGE };
        let most = if is_crossed { full } else { WIDEST };
        let least = if has_subject { FLOOR * full } else { 0.0 };
        combine!(level, main.values_mut(), [], |ink| {
            let width = ink * full;
            width.lesser((width - BARE) * (THINNEST / (THINNEST - BARE))).within(least, most)
        });
        for mask in [&masks.guided, &masks.shown].into_iter().flatten() {
            taper(frame, &mut main, mask);
        }
        let crossing = is_crossed.then(|| cross(frame, &mut main, options.crosshatch));
        Self { main, crossing, background }
    }
}

/// Thins lines by a mask, and ends them where they are too thin to cut.
#[inline(never)]
fn taper(frame: &Frame, widths: &mut Plane, mask: &Plane) {
    combine!(frame.level, widths.values_mut(), [mask.values()], |width, mask| cut(width * mask));
}

#[inline(always)]
fn cut<L: Lanes>(width: L) -> L {
    width.if_below(width.all(THINNEST), width.all(0.0), width)
}

/// Splits the coverage aimed at between two families, so that `1 − (1 − first)(1 − second)` is
/// that coverage. Leaves the first in its place, and returns the second.
fn cross(frame: &Frame, coverage: &mut Plane, crosshatch: f32) -> Plane {
    let split = Crosshatch::new(CROSSHATCH_SHARE * crosshatch);
    let mut second = SHADE[1].apply_at(frame.level, &SHADE[0].apply_at(frame.level, coverage));
    combine!(frame.level, second.values_mut(), [coverage.values()], |shade, aim| {
        cut(split.second(shade).lesser(aim - GLINT))
    });
    combine!(frame.level, coverage.values_mut(), [second.values()], |aim, second| {
        Crosshatch::remainder(aim, second).lesser(aim.all(WIDEST))
    });
    second
}

fn background(frame: &Frame, ink: &Plane, masks: &Masks, strength: f32) -> Plane {
    let mut widths = frame.blurred(ink, BEHIND);
    if let Some(alpha) = &masks.alpha {
        // Without a guide, all that a cut-out still holds is its subject.
        let kept = if masks.guided.is_some() { 1.0 } else { 0.0 };
        combine!(frame.level, widths.values_mut(), [alpha.values()], |ink, alpha| {
            ink.all(PLAIN_GROUND).toward(ink, alpha * kept)
        });
    }
    if let Some(subject) = intersection(frame, masks.guided.clone(), masks.alpha.clone()) {
        let near = frame.blurred(&subject, BEHIND);
        combine!(frame.level, widths.values_mut(), [near.values()], |ink, near| {
            cut((ink * strength).greater(ink.all(FLOOR))
                * ramp(MARGIN[0], MARGIN[1], near)
                * WIDEST)
        });
    }
    if let Some(framed) = &masks.framed {
        taper(frame, &mut widths, framed);
    }
    widths
}

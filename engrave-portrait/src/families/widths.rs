//! The last stage: from tone to the width of each family.

use engrave_core::easing::ramp;
use engrave_core::simd::Lanes;
use engrave_core::{BoxBlur, Crosshatch, Gamma, NearBlur, Plane, combine};
use engrave_hatch::Tracer;

use super::subject::Masks;
use super::tone::Tone;
use super::{spiral, tone};
use crate::family_grids::FamilyGrids;
use crate::placement::intersection;
use crate::{Background, Cut, PortraitOptions};

/// Keeps middle tones lighter than linear, and lets shadows close in.
const INK_POWER: f32 = 1.15;
/// The power for light ink, whose lines glow and so must be thinner to give the same tone.
const LIGHT_INK_POWER: f32 = 1.7;
/// Within a known subject, ink never drops under this: a highlight keeps its hairline.
const FLOOR: f32 = 0.06;
/// Outside a known subject, a line that is too thin to cut fades on to nothing at this width, which a JPEG's
/// noise on white paper stays under.
const BARE: f32 = Tracer::THINNEST * (2.0 / 3.0);
/// On clothing, ink past this is eased, so that a black shirt cannot outweigh the face.
const CLOTHING_KNEE: f32 = 0.45;
/// The most ink that clothing has.
const CLOTHING_CAP: f32 = 0.76;
/// No line takes more of its spacing than this: the deepest shadow keeps a white gap.
const WIDEST: f32 = 0.84;
/// The coverage that full ink aims at in rows, before [`WIDEST`] limits it.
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
/// In a soft background, detail finer than this many cells keeps its contrast, so that what a matte has lost can still be
/// seen. That is about three pitches.
const DETAIL: f32 = 10.0;
/// The most ink that is added or taken to keep a soft background's detail. More would put a halo round every edge.
const MOST_DETAIL: f32 = 0.3;
/// The ink of a ruled ground, and behind a cut-out, where there is no photo to give a tone: that of middle grey.
const PLAIN_GROUND: f32 = 0.4;
/// The background has ended where the blurred subject is this much, about half a pitch short of it.
const MARGIN_END: f32 = 0.4;
/// The background begins to thin where the blurred subject is this much.
const MARGIN_START: f32 = 0.1;

/// From tone to ink, from 0 to 1: the contrast, the polarity, and then a power.
#[derive(Clone, Copy)]
struct InkCurve {
    gain: f32,
    base: f32,
    power: Gamma,
}

impl InkCurve {
    fn new(options: &PortraitOptions, light_ink: bool) -> Self {
        let white = tone::white(options, light_ink);
        let gain = options.contrast * white;
        let base = 0.5 * white * (1.0 - options.contrast);
        if light_ink {
            Self { gain, base, power: Gamma::new(LIGHT_INK_POWER) }
        } else {
            Self { gain: -gain, base: 1.0 - base, power: Gamma::new(INK_POWER) }
        }
    }

    #[inline(always)]
    fn of<L: Lanes>(&self, tone: L) -> L {
        self.power.of(tone * self.gain + self.base)
    }
}

/// Each family's width on the fine grid, as a share of its spacing.
pub(super) struct Widths {
    pub(super) main: Plane,
    pub(super) crossing: Option<Plane>,
    pub(super) background: Option<Plane>,
}

impl Widths {
    pub(super) fn new(tone: &Tone, options: &PortraitOptions, light_ink: bool) -> Self {
        let Tone { grids, masks, lightness: tone, behind, .. } = tone;
        let level = grids.level;
        let has_subject = masks.subject().is_some();
        let is_crossed = options.is_crossed();
        let curve = InkCurve::new(options, light_ink);
        let full = if options.cut == Cut::Rows { ROWS_COVERAGE } else { BANKNOTE_COVERAGE };
        let least = if has_subject { FLOOR * full } else { 0.0 };
        let most = if is_crossed { full } else { WIDEST };
        let is_clothed = masks.clothing.is_some();
        let clothing = masks.clothing.as_ref().unwrap_or(tone);
        let mut main = tone.clone();
        combine!(level, main.values_mut(), [clothing.values()], |tone, clothing| {
            let mut ink = curve.of(tone);
            if is_clothed {
                let eased = (ink - CLOTHING_KNEE)
                    * ((CLOTHING_CAP - CLOTHING_KNEE) / (1.0 - CLOTHING_KNEE))
                    + CLOTHING_KNEE;
                ink = ink.lerp(ink.min(eased), clothing);
            }
            let width = ink * full;
            width
                .min((width - BARE) * (Tracer::THINNEST / (Tracer::THINNEST - BARE)))
                .clamped(least, most)
        });
        let mut background = (has_subject && options.background.strength() > 0.0).then(|| {
            let soft = behind
                .as_ref()
                .zip(masks.guided.as_ref())
                .filter(|_| options.background == Background::Soft);
            let mut ink = soft.map_or(tone, |(behind, _)| behind).clone();
            combine!(level, ink.values_mut(), [], |tone| curve.of(tone));
            match soft {
                Some((_, subject)) => ink = with_detail_kept(&ink, subject),
                None if options.background == Background::Ruled => {
                    ink.values_mut().fill(PLAIN_GROUND);
                }
                None => BEHIND.apply_at(level, ink.view_mut()),
            }
            background(grids, ink, masks, options.background.strength())
        });
        for mask in [&masks.guided, &masks.shown].into_iter().flatten() {
            taper(grids, &mut main, mask);
        }
        if options.cut == Cut::Spiral {
            // Its one line carries the background too.
            if let Some(behind) = background.take() {
                combine!(level, main.values_mut(), [behind.values()], |own, behind| own
                    .max(behind));
            }
            spiral::keep_whole(grids, &mut main);
        }
        let crossing = is_crossed.then(|| cross(grids, &mut main, options.crosshatch));
        Self { main, crossing, background }
    }
}

/// Thins lines by a mask, and ends them where they are too thin to cut.
fn taper(grids: &FamilyGrids, widths: &mut Plane, mask: &Plane) {
    combine!(grids.level, widths.values_mut(), [mask.values()], |width, mask| drop_too_thin(
        width * mask
    ));
}

/// No width at all where a line would be too thin to trace.
#[inline(always)]
fn drop_too_thin<L: Lanes>(width: L) -> L {
    width.if_below(width.all(Tracer::THINNEST), width.all(0.0), width)
}

/// Splits the coverage aimed at between two families, so that `1 − (1 − first)(1 − second)` is
/// that coverage. Leaves the first in its place, and returns the second.
fn cross(grids: &FamilyGrids, coverage: &mut Plane, crosshatch: f32) -> Plane {
    let split = Crosshatch::new(CROSSHATCH_SHARE * crosshatch);
    let mut second = SHADE[1].blurred_at(grids.level, &SHADE[0].blurred_at(grids.level, coverage));
    combine!(grids.level, second.values_mut(), [coverage.values()], |shade, aim| {
        drop_too_thin(split.second(shade).min(aim - GLINT))
    });
    combine!(grids.level, coverage.values_mut(), [second.values()], |aim, second| {
        Crosshatch::remainder(aim, second).min(aim.all(WIDEST))
    });
    second
}

/// The ink behind a subject, with its detail strengthened by as much as a soft background is then weakened.
fn with_detail_kept(ink: &Plane, subject: &Plane) -> Plane {
    let broad = ink.blurred_within(DETAIL, &subject.map(|share| 1.01 - share), PLAIN_GROUND);
    let gain = (Background::Soft.strength() * WIDEST).recip() - 1.0;
    ink.zip(&broad, |ink, broad| ink + (gain * (ink - broad)).clamped(-MOST_DETAIL, MOST_DETAIL))
}

/// Turns the ink of each cell into the width of the straight lines behind the subject.
fn background(grids: &FamilyGrids, mut widths: Plane, masks: &Masks, strength: f32) -> Plane {
    if let Some(alpha) = &masks.alpha {
        // Without a guide, all that a cut-out still holds is its subject.
        let kept = if masks.guided.is_some() { 1.0 } else { 0.0 };
        combine!(grids.level, widths.values_mut(), [alpha.values()], |ink, alpha| {
            ink.all(PLAIN_GROUND).lerp(ink, alpha * kept)
        });
    }
    let subject = intersection(masks.guided.clone(), masks.alpha.clone());
    if let (Some(own), Some(subject)) = (&masks.own_ground, &subject) {
        // Where a window passes the photo, the ground is evened out to its own mean.
        let weights = subject.zip(own, |subject, own| (1.0 - subject) * ramp(0.9, 1.0, own));
        let mean = widths.mean_within(&weights, PLAIN_GROUND);
        widths = widths.zip(own, |ink, own| mean.lerp(ink, own));
    }
    if let Some(subject) = intersection(subject, masks.unfaded.clone()) {
        let near = grids.blurred(&subject, BEHIND);
        combine!(grids.level, widths.values_mut(), [near.values()], |ink, near| {
            drop_too_thin(
                (ink * strength).max(ink.all(FLOOR))
                    * ramp(MARGIN_END, MARGIN_START, near)
                    * WIDEST,
            )
        });
    }
    if let Some(framed) = &masks.framed {
        taper(grids, &mut widths, framed);
    }
    widths
}

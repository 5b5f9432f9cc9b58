//! From the lamp to the width of each dash.

use core::ops::Range;

use engrave_core::easing::{ramp, smoothstep};
use engrave_core::simd::Lanes;
use engrave_ribbon::Point;

use crate::Wordmark;
use crate::dash::{Dash, Pass};
use crate::mask::Zone;

/// How high the lamp is above the page, in letter heights.
const LAMP_HEIGHT: f32 = 2.0;
/// The lamp never seems farther to one side than this many times its height, so the far end of a
/// long word keeps its faces in one pass and its bevels distinct.
const FARTHEST: f32 = 1.35;
/// How much brighter a bevel is for leaning toward the lamp, as a cut edge of metal is.
const GLINT: f32 = 1.2;
/// The tone past which each pass joins.
const JOINS: [f32; 3] = [0.0, 0.7, 0.9];
/// The outline's width, from 1 to 6, where it is thinnest.
pub(crate) const OUTLINE: u8 = 3;
/// The tone past which the outline swells by one width.
const FIRST_SWELL: f32 = 0.58;
/// The tone past which the outline swells by a second width.
const SECOND_SWELL: f32 = 0.77;
/// In light ink the light is multiplied by this, so that a face is as full as it is in dark ink.
const GLOW: f32 = 1.22;
/// The share of a torch's light that the letters give back, so dark ink parts them from the ground.
const SHEEN: f32 = 0.8;
/// How many steps are taken toward the lamp, in search of a letter.
const STEPS: u8 = 6;
/// The shadow's length, as a share of the way to the lamp, until it meets its limit.
const SHADOW_LENGTH: f32 = 0.085;
/// The distances, in letter heights, over which a torch's beam dies away.
const BEAM: Range<f32> = 0.46..0.8;
/// The tone of the dark under dark ink: all three passes, with paper between them.
const NIGHT: f32 = 0.92;
/// Each dash on the ground drops out at its own tone between these, so the dark has no hard rim.
const FRAY: Range<f32> = 0.03..0.07;
/// The share of the reveal that its sweep from left to right takes.
const SWEEP: f32 = 0.56;
/// The most that chance delays a dash, as a share of the reveal.
const JITTER: f32 = 0.12;
/// The share of the reveal that a dash takes to reach its width.
const GROWTH: f32 = 0.08;
/// When the outline starts to fade in, which is once every dash is cut, and when it starts to swell.
const FADE: Range<f32> = SWEEP + JITTER + GROWTH..0.9;

/// How a wordmark is lit, and how far it has been revealed.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Lighting {
    /// The place on the page that the lamp is over.
    pub lamp: Point,
    /// Whether the ink is lighter than the paper, so that lines carry light and not shade.
    pub light_ink: bool,
    /// How far the reveal has gone, from 0 to 1.
    pub progress: f32,
    /// The thinnest line that the process can hold. [`Wordmark::trace`] draws no thinner line in
    /// the shadow, because the process would break it into dashes that read as scratches.
    pub hairline: f32,
}

impl Lighting {
    /// The finished plate in dark ink, with the lamp over this place.
    pub fn new(lamp: impl Into<Point>) -> Self {
        Self { lamp: lamp.into(), light_ink: false, progress: 1.0, hairline: 0.0 }
    }

    /// Sets [`light_ink`](Self::light_ink).
    #[must_use]
    pub const fn with_light_ink(self, light_ink: bool) -> Self {
        Self { light_ink, ..self }
    }

    /// Sets [`progress`](Self::progress).
    #[must_use]
    pub const fn with_progress(self, progress: f32) -> Self {
        Self { progress, ..self }
    }

    /// Sets [`hairline`](Self::hairline).
    #[must_use]
    pub const fn with_hairline(self, hairline: f32) -> Self {
        Self { hairline, ..self }
    }

    /// The share of its width that the outline has as it fades in.
    pub(crate) fn fade(&self) -> f32 {
        if self.progress >= FADE.end { 1.0 } else { ramp(FADE.start, FADE.end, self.progress) }
    }
}

impl Wordmark {
    /// The finished plate in dark ink, with the lamp at rest.
    pub fn lighting(&self) -> Lighting {
        let placed = |[x, y]: [f32; 2]| Point::new(x * self.size.x, y * self.size.y);
        Lighting::new(self.options.lamp.map_or(self.rest(), placed))
    }

    /// Which of the six widths a dash has, from 1, or 0 if it is not cut.
    #[inline]
    pub(crate) fn weight(&self, dash: &Dash, lighting: &Lighting) -> u8 {
        let at = dash.middle();
        let to_lamp = Point::new(lighting.lamp.x - at.x, lighting.lamp.y - at.y);
        let weight = match (self.options.torch, dash.on) {
            (true, _) => self.by_torch(dash, to_lamp, lighting),
            (false, Zone::Letter) => {
                let shade = self.shade(dash, to_lamp);
                weight_at(dash.pass, if lighting.light_ink { GLOW * (1.0 - shade) } else { shade })
            }
            // In light ink, lines read as a shadow only if they are the thinnest of all.
            (false, _) => self.shadow(at, to_lamp).min(if lighting.light_ink { 1 } else { 2 }),
        };
        if lighting.progress >= 1.0 {
            return weight;
        }
        if dash.pass == Pass::Outline {
            let widths = f32::from(Pass::Outline.heaviest() + 1 - OUTLINE);
            let swell = widths * ramp(FADE.end, 1.0, lighting.progress);
            return if lighting.fade() > 0.0 { weight.min(OUTLINE + swell as u8) } else { 0 };
        }
        let birth = SWEEP * ramp(self.plate.min.x, self.plate.max.x, at.x) + JITTER * dash.chance;
        rounded_up(f32::from(weight) * ramp(birth, birth + GROWTH, lighting.progress))
    }

    /// From 0 where a dash faces the lamp to 1 where the light only grazes it.
    fn shade(&self, dash: &Dash, to_lamp: Point) -> f32 {
        let height = LAMP_HEIGHT * (self.letters.max.y - self.letters.min.y);
        let distance = to_lamp.dot(to_lamp);
        let rise = (height * height + distance / (FARTHEST * FARTHEST)).sqrt();
        let [across, down, out] = dash.normal;
        let unit = 1.0 / (distance + rise * rise).sqrt();
        let lean = (across * to_lamp.x + down * to_lamp.y) * unit;
        let facing = lean + out * rise * unit;
        // The root spreads the six widths evenly over the angle to the lamp.
        (1.0 - facing).clamped(0.0, 1.0).sqrt() * (1.0 - GLINT * lean).clamped(0.0, 1.0)
    }

    /// 2 if a letter stands close by on the way to the lamp, 1 if one stands farther off, or 0.
    fn shadow(&self, at: Point, to_lamp: Point) -> u8 {
        let share = SHADOW_LENGTH.min(self.reach / to_lamp.dot(to_lamp).sqrt());
        let share = share * self.density / f32::from(STEPS);
        let step = Point::new(to_lamp.x * share, to_lamp.y * share);
        let Point { mut x, mut y } = self.in_mask(at);
        for taken in 0..STEPS {
            (x, y) = (x + step.x, y + step.y);
            if self.mask.at(x, y) == Zone::Letter {
                return if taken < STEPS - 2 { 2 } else { 1 };
            }
        }
        0
    }

    /// The weight of a dash where only a torch's beam is lit.
    fn by_torch(&self, dash: &Dash, to_lamp: Point, lighting: &Lighting) -> u8 {
        let at = dash.middle();
        let height = self.letters.max.y - self.letters.min.y;
        let beam = smoothstep(BEAM.end * height, BEAM.start * height, to_lamp.length());
        if dash.on == Zone::Letter {
            let light = beam * (1.0 - self.shade(dash, to_lamp));
            let tone = if lighting.light_ink { light } else { NIGHT * (1.0 - SHEEN * light) };
            let weight = weight_at(dash.pass, tone);
            // In the dark, a hairline is all that gives a letter away.
            let most = if dash.pass == Pass::Outline { 1 + (beam * 7.0) as u8 } else { 6 };
            return weight.min(most);
        }

        // The dark thins out across the margin, as a vignette does.
        let Self { letters, plate, .. } = self;
        let beyond = Point::new(
            (letters.min.x - at.x).max(at.x - letters.max.x).max(0.0),
            (letters.min.y - at.y).max(at.y - letters.max.y).max(0.0),
        );
        let vignette = smoothstep(letters.min.y - plate.min.y, 0.0, beyond.length());
        let fray = FRAY.start.lerp(FRAY.end, dash.chance);
        let is_ruled = dash.pass == Pass::Level && dash.on == Zone::Ground && beam > 0.0;
        let shadow = if is_ruled { self.shadow(at, to_lamp) } else { 0 };
        if lighting.light_ink {
            // The beam shows on the ground, and the shadow is where it does not.
            return u8::from(is_ruled && shadow == 0 && beam * vignette > 2.0 * fray);
        }
        let is_drawn = (dash.pass as u8) < self.options.passes;
        let dark = (1.0 - beam) * vignette;
        let night = NIGHT * dark - fray * (1.0 - dark);
        shadow.max(if is_drawn { weight_at(dash.pass, night) } else { 0 })
    }
}

/// The weight that a pass has at a tone.
fn weight_at(pass: Pass, tone: f32) -> u8 {
    match JOINS.get(pass as usize) {
        Some(&joins) => rounded_up(f32::from(pass.heaviest()) * ramp(joins, 1.0, tone)),
        None => OUTLINE + u8::from(tone > FIRST_SWELL) + u8::from(tone > SECOND_SWELL),
    }
}

/// The next whole number up, for any but the least excess.
#[inline(always)]
fn rounded_up(weight: f32) -> u8 {
    (weight + 0.999) as u8
}

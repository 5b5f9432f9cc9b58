//! Guilloche, for a medium.

use engrave_core::options::Options;
use engrave_drawing::{Drawing, Medium, NamedInk, Note};
use engrave_ornament::{Kind, Ornament, OrnamentOptions};

use crate::CutError;

/// The widest pitch that an ornament takes, in CSS pixels.
const WIDEST_PITCH: f32 = 1000.0;

pub(crate) fn cut(
    given: OrnamentOptions,
    accent: Option<NamedInk>,
    medium: &Medium,
) -> Result<Drawing, CutError> {
    medium.pitch(given.pitch, 0.0)?;
    let options = if medium.nib.is_some() { for_pen(given) } else { given };
    let compose = |options: OrnamentOptions| {
        Ornament::with_thinnest(medium.size, &options, medium.thinnest_line)
            .map_err(CutError::Ornament)
    };
    let mut ornament = compose(options)?;
    if medium.coarsening != 1.0 && options.pitch.is_none() {
        let pitch = (ornament.pitch() * medium.coarsening).min(WIDEST_PITCH);
        ornament = compose(options.with_pitch(pitch))?;
    }
    let mut drawing =
        ornament.to_drawing(medium.ink, medium.accent(accent)).map_err(CutError::Lines)?;
    if given.pitch.is_some_and(|pitch| pitch < ornament.pitch()) {
        drawing.notes.push(Note::PitchWidened { pitch: ornament.pitch() });
    }
    if given.kind == Kind::Ground {
        let idle = ["depth", "dark", "swell"].into_iter().filter(|name| given.get(name).is_some());
        drawing.notes.extend(Note::no_effect(idle, "on a ground"));
    }
    Ok(drawing)
}

/// A pen would take long over solid ink, and could not taper a line, so it has neither unless they are asked for.
fn for_pen(options: OrnamentOptions) -> OrnamentOptions {
    let swell = if options.swell == OrnamentOptions::DEFAULT.swell { 0.0 } else { options.swell };
    options.with_dark(options.dark == Some(true)).with_swell(swell)
}

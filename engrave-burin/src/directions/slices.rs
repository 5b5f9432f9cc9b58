//! What several kinds of direction share: crossing, slicing a relief, and straightening a direction.

use engrave_hatch::{Direction, Point};

use crate::material::Layer;
use crate::settings::BurinSettings;

/// The angle between curved lines that cross, in degrees. A sharp one makes lozenges, where a blunt one makes dots.
const CROSSED_AT: f32 = 44.0;

/// The way that a layer's lines run where the main ones have some direction.
pub(crate) fn in_layer(main: Direction, layer: Layer) -> Direction {
    if layer == Layer::Main { main } else { main.turned(CROSSED_AT) }
}

/// The way that a plane slice runs over a relief of some slope. Where that is flat, the unit vector `across` leads
/// from one slice to the next. However steep the relief, a slice never turns back, so it cannot close into a whorl.
pub(super) fn slice(across: Point, slope: Point) -> Direction {
    Direction::along((across - slope / (1.0 + 0.6 * slope.length())).left())
}

/// Turns a direction toward the chosen angle, as far as the setting `relief` is under 1.
pub(super) fn straightened(settings: &BurinSettings, direction: Direction) -> Direction {
    if settings.relief >= 1.0 {
        return direction;
    }
    Direction::degrees(settings.angle.unwrap_or(0.0)).lerp(direction.normalised(), settings.relief)
}

//! Firs on the nearest hills. `forest.glsl` is the twin.

use engrave_core::scatter;
use engrave_core::simd::Lanes;

use crate::glsl::constants;
use crate::scene::{along, over};

constants! {
    /// From one row of firs to the next down the hill, and from fir to fir, at their usual size.
    FIR_SPACING = [0.0165, 0.037];
    /// The shortest and the tallest fir, in rows. No fir may be taller than four.
    FIR_HEIGHT = [2.1, 4.0];
    /// A fir's half width at its foot and its greatest stray, as shares of its place in the row.
    FIR_WIDTH = [0.44, 0.14];
    /// The tiers of branches on a fir, how far each is cut back under the one above, their droop,
    /// and how far its two sides are out of step.
    FIR_TIERS = [8.0, 0.5, 2.6, 0.2];
    /// Its tone at the tip and at the foot, which stands in haze.
    FIR_TONE = [1.3, 0.55];
    /// Across a fir, where its lit side begins and is whole; and how much lighter a branch is there.
    FIR_LIGHT = [0.4, -0.4, 0.4];
    /// The rows down from which nothing shows between firs, and the tone there.
    FLOOR = [-0.3, 0.85];
}

/// The tone at `depth` under the foot of the farthest row of firs; or −1 over their tips.
pub(crate) fn forest(x: f32, depth: f32) -> f32 {
    let rows = depth / FIR_SPACING[0];
    let mut tone = if rows > FLOOR[0] { FLOOR[1] } else { -1.0 };
    if rows < -FIR_HEIGHT[1] {
        return tone;
    }
    for ahead in [1.0, 2.0, 3.0, 4.0] {
        let row = (rows - 0.5).nearest() + ahead;
        let place = x / FIR_SPACING[1] + scatter(row, 7.0);
        let column = place.nearest();
        let chance = scatter(column, row);
        let height = along(FIR_HEIGHT, chance.abs());
        let down = (rows - row + height) / height;
        let aside = place - column - FIR_WIDTH[1] * scatter(row, column);
        let tier = down * FIR_TIERS[0] - aside.abs() * FIR_TIERS[2]
            + aside.signum() * FIR_TIERS[3]
            + chance;
        let branch = tier - (tier - 0.5).nearest();
        let half = FIR_WIDTH[0] * down * (1.0 - FIR_TIERS[1] * (1.0 - branch));
        if row >= 0.0 && aside.abs() < half {
            tone = along(FIR_TONE, down)
                - FIR_LIGHT[2] * over([FIR_LIGHT[0], FIR_LIGHT[1]], aside / half) * branch;
        }
    }
    tone
}

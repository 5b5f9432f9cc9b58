//! Firs on the nearest hills. `forest.glsl` is the twin.

use engrave_core::scatter;
use engrave_core::simd::Lanes;

use crate::glsl::constants;
use crate::terrain::{lerp, smoothstep};

constants! {
    /// From one row of firs to the next down the hill, at their usual size.
    ROW_SPACING = 0.0165;
    /// From one fir to the next in a row.
    FIR_SPACING = 0.037;
    /// The shortest and the tallest fir, in rows. No fir may be taller than four.
    FIR_HEIGHT = [2.1, 4.0];
    /// A fir's half width at its foot, as a share of the spacing.
    FIR_HALF_WIDTH = 0.44;
    /// The farthest that a fir strays from its place in the row, as a share of the spacing.
    FIR_STRAY = 0.14;
    /// The tiers of branches on a fir.
    TIERS = 8.0;
    /// How far each tier is cut back under the one above.
    TIER_UNDERCUT = 0.5;
    /// How steeply the branches droop.
    TIER_DROOP = 2.6;
    /// How far a fir's two sides are out of step, in tiers.
    TIER_OFFSET = 0.2;
    /// A fir's tone at the tip and at the foot, which stands in haze.
    FIR_TONE = [1.3, 0.55];
    /// The places across a fir between which its lit side comes in.
    LIT_SIDE = [0.4, -0.4];
    /// How much lighter a branch is on a fir's lit side.
    BRANCH_LIGHT = 0.4;
    /// Nothing shows between the firs from this many rows above the foot of the farthest.
    FLOOR_FROM = 0.3;
    /// The tone of the forest's floor, between the firs.
    FLOOR_TONE = 0.85;
}

/// The tone at `depth` under the foot of the farthest row of firs; or −1 over their tips.
pub(crate) fn forest(x: f32, depth: f32) -> f32 {
    let rows = depth / ROW_SPACING;
    let mut tone = if rows > -FLOOR_FROM { FLOOR_TONE } else { -1.0 };
    if rows < -FIR_HEIGHT[1] {
        return tone;
    }
    for ahead in [1.0, 2.0, 3.0, 4.0] {
        let row = (rows - 0.5).nearest() + ahead;
        let place = x / FIR_SPACING + scatter(row, 7.0);
        let column = place.nearest();
        let chance = scatter(column, row);
        let height = lerp(FIR_HEIGHT, chance.abs());
        let down = (rows - row + height) / height;
        let aside = place - column - FIR_STRAY * scatter(row, column);
        let tier = down * TIERS - aside.abs() * TIER_DROOP + aside.signum() * TIER_OFFSET + chance;
        let branch = tier - (tier - 0.5).nearest();
        let half = FIR_HALF_WIDTH * down * (1.0 - TIER_UNDERCUT * (1.0 - branch));
        if row >= 0.0 && aside.abs() < half {
            tone =
                lerp(FIR_TONE, down) - BRANCH_LIGHT * smoothstep(LIT_SIDE, aside / half) * branch;
        }
    }
    tone
}

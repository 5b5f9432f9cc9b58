//! Rosettes: a fringe of lace, a wreath, a dark ring, and a flower in the middle.

use alloc::{vec, vec::Vec};

use engrave_core::simd::Lanes;
use engrave_ribbon::Ink;

use crate::lathe::{Edge, Lathe, Lobe, Pattern};
use crate::{Guilloche, Ornament, Weave};

/// With fewer pitches than this in its depth, a rosette has no wreath; and with under half, no fringe.
const ROOM_FOR_ALL: f32 = 15.0;
/// The share of a whole rosette's radius that its flower has.
const FLOWER: f32 = 0.34;

/// `radius` is half of the shorter side. With a `depth` that is less, the middle is left open.
pub(crate) fn compose(mut lathe: Lathe, radius: f32, depth: f32) -> Ornament {
    let (pitch, is_whole) = (lathe.pitch, depth >= radius);
    let (rim, depth) = (lathe.line(), if is_whole { (1.0 - FLOWER) * radius } else { depth });
    let is_dark = lathe.pick(&[true, true, true, false]);
    let is_dark = lathe.options.dark.unwrap_or(is_dark);
    // A lobe is never much deeper than a quarter of its length.
    let lobe_length = lathe.track.length(0.0) / f32::from(lathe.track.lobes);
    let dip = Lanes::min(lathe.random.between(0.19, 0.27) * depth, 0.3 * lobe_length);
    let outer = Edge::new(rim, dip, lathe.pick(&Lobe::ALL));
    let waist =
        Edge::new(0.44 * depth, 0.55 * dip, lathe.pick(&[Lobe::Wave, Lobe::Scallop, Lobe::Ogee]))
            .staggered(lathe.pick(&[true, false]));
    let (inner, first) =
        (Edge::plain(depth - rim), lathe.pick(&[Pattern::Net, Pattern::Lace, Pattern::Loops]));
    let second = lathe.pick(&[Pattern::Net, Pattern::Loops, Pattern::Watered, Pattern::Lace]);

    if depth < 0.5 * ROOM_FOR_ALL * pitch {
        let cut = lathe.woven([outer.inward(0.5 * pitch), inner.inward(-0.5 * pitch)], first);
        lathe.panel(is_dark, [outer, inner], vec![cut]);
    } else if lathe.pick(&[false, false, true, false, true]) {
        dark_rim(&mut lathe, is_dark, [outer, waist, inner], [first, second]);
    } else {
        lace_rim(&mut lathe, is_dark, [outer, waist, inner], [first, second]);
    }
    if is_whole {
        flower(&mut lathe, [depth + 0.7 * pitch, radius]);
    }
    lathe.finish(outer.inward(-rim), None)
}

/// Lace at the edge, a wreath in the second ink over that, and a dark ring within.
fn lace_rim(
    lathe: &mut Lathe,
    is_dark: bool,
    [outer, waist, inner]: [Edge; 3],
    [first, second]: [Pattern; 2],
) {
    let (pitch, depth) = (lathe.pitch, inner.crest);
    if depth < ROOM_FOR_ALL * pitch {
        lathe.weave(Ornament::ACCENT, [outer, waist], first);
    } else {
        let middle =
            Edge::new(0.3 * depth, 0.6 * outer.dip, Lobe::Wave).staggered(waist.is_staggered);
        lathe.weave(Ink::MAIN, [outer, middle.inward(0.03 * depth)], first);
        // Its crests follow the fringe's, or fill the gaps between those.
        let (pattern, lobe, is_staggered) = (
            lathe.pick(&[Pattern::Net, Pattern::Lace]),
            lathe.pick(&[Lobe::Scallop, Lobe::Ogee]),
            lathe.pick(&[true, false]),
        );
        let crest = if is_staggered {
            Edge::new(outer.dip + pitch, 0.11 * depth, lobe).staggered(true)
        } else {
            Edge::new(0.15 * depth, 0.21 * depth, lobe)
        };
        lathe.weave(Ornament::ACCENT, [crest, waist], pattern);
    }
    lathe.rule(waist.inward(0.35 * pitch), 1.0);
    let edges = [waist.inward(pitch), inner];
    let within = [
        waist.inward(1.6 * pitch),
        inner.inward(-pitch * if depth < ROOM_FOR_ALL * pitch { 0.6 } else { 2.6 }),
    ];
    let mut cuts = if lathe.pick(&[true, false]) {
        knots(lathe, within, first)
    } else {
        vec![lathe.woven(within, second)]
    };
    if depth >= ROOM_FOR_ALL * pitch {
        cuts.push(lathe.pearls([depth - 2.0 * pitch, depth - 0.7 * pitch]));
    }
    lathe.panel(is_dark, edges, cuts);
}

/// A dark ring at the edge, with lace in the second ink within it.
fn dark_rim(
    lathe: &mut Lathe,
    is_dark: bool,
    [outer, waist, inner]: [Edge; 3],
    [first, second]: [Pattern; 2],
) {
    let (pitch, depth, waist) = (lathe.pitch, inner.crest, waist.inward(0.06 * inner.crest));
    lathe.rule(outer, 1.0);
    let within = [outer.inward(1.5 * pitch), waist.inward(-0.6 * pitch)];
    let cuts = if lathe.pick(&[true, true, false]) {
        knots(lathe, within, first)
    } else {
        vec![lathe.woven(within, first)]
    };
    lathe.panel(is_dark, [outer.inward(0.8 * pitch), waist], cuts);
    let ring = Lanes::min(2.4 * pitch, 0.12 * depth);
    lathe.weave(
        Ornament::ACCENT,
        [waist.inward(0.7 * pitch), inner.inward(-ring - 0.5 * pitch)],
        second,
    );
    let cuts = if ring > 2.0 * pitch {
        vec![lathe.pearls([depth - 0.78 * ring, depth - 0.22 * ring])]
    } else {
        vec![]
    };
    lathe.panel(is_dark, [inner.inward(-ring), inner], cuts);
}

/// A knot in each lobe between two edges, with lines that fan out under the gaps between the knots.
fn knots(lathe: &mut Lathe, [outer, inner]: [Edge; 2], pattern: Pattern) -> Vec<Guilloche> {
    let (pitch, top) = (lathe.pitch, outer.crest + outer.dip);
    let lowest = inner.crest - 0.2 * pitch;
    let under = Edge::new(lowest, Lanes::min(top + 1.8 * pitch - lowest, 0.0), Lobe::Scallop)
        .staggered(outer.is_staggered);
    if under.dip > -2.5 * pitch {
        return vec![lathe.woven([outer, inner], pattern)];
    }
    let mut fan = lathe.woven([under.inward(0.7 * pitch), inner.inward(0.1 * pitch)], Pattern::Net);
    fan.weave = Weave {
        swing: 0.0,
        strands: (1.5 * fan.envelopes.measure().1 / pitch) as u16 + 2,
        ..fan.weave
    };
    vec![lathe.woven([outer, under], pattern), fan]
}

/// Petals between two depths, of which the second is the middle.
fn flower(lathe: &mut Lathe, [outer, middle]: [f32; 2]) {
    let (reach, pitch) = (middle - outer, lathe.pitch);
    if reach < 4.0 * pitch {
        return;
    }
    lathe.rule(Edge::plain(outer), 1.0);
    let (lobe, loops) = (lathe.pick(&[Lobe::Scallop, Lobe::Ogee]), lathe.pick(&[0.0, 0.7]));
    let heart = Edge::new(middle - 0.42 * reach, 0.1 * reach, Lobe::Scallop).staggered(true);
    let mut petals =
        lathe.woven([Edge::new(outer + 0.6 * pitch, 0.2 * reach, lobe), heart], Pattern::Net);
    let strands = (lathe.track.length(outer) / f32::from(lathe.track.lobes) / (1.7 * pitch)) as u16;
    petals.weave = Weave { loops, ..Weave::net(lathe.track.lobes, strands.max(3)) };
    lathe.add(Ornament::ACCENT, petals);
    let mut star =
        lathe.woven([heart.inward(0.5 * pitch), Edge::plain(middle - 0.09 * reach)], Pattern::Net);
    star.weave = Weave::net(lathe.track.lobes / 2, 2);
    lathe.add(Ink::MAIN, star);
}

//! Rosettes: a fringe of lace, a wreath, a dark ring, and a flower in the middle.

use alloc::{vec, vec::Vec};

use engrave_core::simd::Lanes;
use engrave_ribbon::Ink;

use crate::composer::{Composer, Lobe, LobedEdge, Pattern};
use crate::{Guilloche, Ornament, Weave};

/// With fewer pitches than this in its depth, a rosette has no wreath; and with under half, no fringe.
const ROOM_FOR_ALL: f32 = 15.0;
/// The share of a whole rosette's radius that its flower has.
const FLOWER: f32 = 0.34;

/// `radius` is half of the shorter side. With a `depth` that is less, the middle is left open.
pub(crate) fn compose(mut composer: Composer, radius: f32, depth: f32) -> Ornament {
    let pitch = composer.pitch;
    let is_whole = depth >= radius;
    let rim = composer.line();
    let depth = if is_whole { (1.0 - FLOWER) * radius } else { depth };
    let is_dark = composer.pick_dark();
    // A lobe is never much deeper than a quarter of its length.
    let lobe_length = composer.track.length(0.0) / f32::from(composer.track.lobes);
    let dip = Lanes::min(composer.random.between(0.19, 0.27) * depth, 0.3 * lobe_length);
    let outer = LobedEdge::new(rim, dip, composer.pick(&Lobe::ALL));
    let lobe = composer.pick(&[Lobe::Wave, Lobe::Scallop, Lobe::Ogee]);
    let waist =
        LobedEdge::new(0.44 * depth, 0.55 * dip, lobe).staggered(composer.pick(&[true, false]));
    let inner = LobedEdge::plain(depth - rim);
    let first = composer.pick(&[Pattern::Net, Pattern::Lace, Pattern::Loops]);
    let second = composer.pick(&[Pattern::Net, Pattern::Loops, Pattern::Watered, Pattern::Lace]);

    if depth < 0.5 * ROOM_FOR_ALL * pitch {
        let cut = composer.woven([outer.inward(0.5 * pitch), inner.inward(-0.5 * pitch)], first);
        composer.panel(is_dark, [outer, inner], vec![cut]);
    } else if composer.pick(&[false, false, true, false, true]) {
        dark_rim(&mut composer, is_dark, [outer, waist, inner], [first, second]);
    } else {
        lace_rim(&mut composer, is_dark, [outer, waist, inner], [first, second]);
    }
    if is_whole {
        flower(&mut composer, [depth + 0.7 * pitch, radius]);
    }
    composer.finish(outer.inward(-rim), None)
}

/// Lace at the edge, a wreath in the second ink over that, and a dark ring within.
fn lace_rim(
    composer: &mut Composer,
    is_dark: bool,
    [outer, waist, inner]: [LobedEdge; 3],
    [first, second]: [Pattern; 2],
) {
    let pitch = composer.pitch;
    let depth = inner.crest;
    if depth < ROOM_FOR_ALL * pitch {
        composer.weave(Ornament::ACCENT, [outer, waist], first);
    } else {
        let middle =
            LobedEdge::new(0.3 * depth, 0.6 * outer.dip, Lobe::Wave).staggered(waist.is_staggered);
        composer.weave(Ink::MAIN, [outer, middle.inward(0.03 * depth)], first);
        // Its crests follow the fringe's, or fill the gaps between them.
        let pattern = composer.pick(&[Pattern::Net, Pattern::Lace]);
        let lobe = composer.pick(&[Lobe::Scallop, Lobe::Ogee]);
        let is_staggered = composer.pick(&[true, false]);
        let crest = if is_staggered {
            LobedEdge::new(outer.dip + pitch, 0.11 * depth, lobe).staggered(true)
        } else {
            LobedEdge::new(0.15 * depth, 0.21 * depth, lobe)
        };
        composer.weave(Ornament::ACCENT, [crest, waist], pattern);
    }
    composer.rule(waist.inward(0.35 * pitch), 1.0);
    let edges = [waist.inward(pitch), inner];
    let room_for_pearls = if depth < ROOM_FOR_ALL * pitch { 0.6 } else { 2.6 };
    let within = [waist.inward(1.6 * pitch), inner.inward(-pitch * room_for_pearls)];
    let mut cuts = if composer.pick(&[true, false]) {
        knots(composer, within, first)
    } else {
        vec![composer.woven(within, second)]
    };
    if depth >= ROOM_FOR_ALL * pitch {
        cuts.push(composer.pearls([depth - 2.0 * pitch, depth - 0.7 * pitch]));
    }
    composer.panel(is_dark, edges, cuts);
}

/// A dark ring at the edge, with lace in the second ink within it.
fn dark_rim(
    composer: &mut Composer,
    is_dark: bool,
    [outer, waist, inner]: [LobedEdge; 3],
    [first, second]: [Pattern; 2],
) {
    let pitch = composer.pitch;
    let depth = inner.crest;
    let waist = waist.inward(0.06 * inner.crest);
    composer.rule(outer, 1.0);
    let within = [outer.inward(1.5 * pitch), waist.inward(-0.6 * pitch)];
    let cuts = if composer.pick(&[true, true, false]) {
        knots(composer, within, first)
    } else {
        vec![composer.woven(within, first)]
    };
    composer.panel(is_dark, [outer.inward(0.8 * pitch), waist], cuts);
    let ring = Lanes::min(2.4 * pitch, 0.12 * depth);
    let lace = [waist.inward(0.7 * pitch), inner.inward(-ring - 0.5 * pitch)];
    composer.weave(Ornament::ACCENT, lace, second);
    let pearls = [depth - 0.78 * ring, depth - 0.22 * ring];
    let cuts = if ring > 2.0 * pitch { vec![composer.pearls(pearls)] } else { vec![] };
    composer.panel(is_dark, [inner.inward(-ring), inner], cuts);
}

/// A knot in each lobe between two edges, with lines that fan out under the gaps between the knots.
fn knots(
    composer: &mut Composer,
    [outer, inner]: [LobedEdge; 2],
    pattern: Pattern,
) -> Vec<Guilloche> {
    let pitch = composer.pitch;
    let top = outer.crest + outer.dip;
    let lowest = inner.crest - 0.2 * pitch;
    let under = LobedEdge::new(lowest, Lanes::min(top + 1.8 * pitch - lowest, 0.0), Lobe::Scallop)
        .staggered(outer.is_staggered);
    if under.dip > -2.5 * pitch {
        return vec![composer.woven([outer, inner], pattern)];
    }
    let mut fan =
        composer.woven([under.inward(0.7 * pitch), inner.inward(0.1 * pitch)], Pattern::Net);
    fan.weave.swing = 0.0;
    fan.weave.strands = (1.5 * fan.envelopes.depth() / pitch) as u16 + 2;
    vec![composer.woven([outer, under], pattern), fan]
}

/// Petals between two depths, of which the second is the middle.
fn flower(composer: &mut Composer, [outer, middle]: [f32; 2]) {
    let reach = middle - outer;
    let pitch = composer.pitch;
    if reach < 4.0 * pitch {
        return;
    }
    composer.rule(LobedEdge::plain(outer), 1.0);
    let lobe = composer.pick(&[Lobe::Scallop, Lobe::Ogee]);
    let loops = composer.pick(&[0.0, 0.7]);
    let heart = LobedEdge::new(middle - 0.42 * reach, 0.1 * reach, Lobe::Scallop).staggered(true);
    let mut petals = composer
        .woven([LobedEdge::new(outer + 0.6 * pitch, 0.2 * reach, lobe), heart], Pattern::Net);
    let strands =
        (composer.track.length(outer) / f32::from(composer.track.lobes) / (1.7 * pitch)) as u16;
    petals.weave = Weave { loops, ..Weave::net(composer.track.lobes, strands.max(3)) };
    composer.add(Ornament::ACCENT, petals);
    let mut star = composer
        .woven([heart.inward(0.5 * pitch), LobedEdge::plain(middle - 0.09 * reach)], Pattern::Net);
    star.weave = Weave::net(composer.track.lobes / 2, 2);
    composer.add(Ink::MAIN, star);
}

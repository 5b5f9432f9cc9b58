//! Borders, ovals and bands: a body between two fringes.

use alloc::{vec, vec::Vec};

use engrave_core::simd::Lanes;
use engrave_ribbon::Ink;

use crate::composer::{Composer, Lobe, LobedEdge, Pattern};
use crate::{Guilloche, Ornament};

/// With fewer pitches than this in its depth, a border has no fringes.
const ROOM_FOR_FRINGES: f32 = 9.0;

/// Which sides of a border have a fringe of lace. A side with no fringe has a rule.
#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Fringes {
    Outer,
    Inner,
    Both,
}

/// What fills a border between its fringes.
#[derive(Clone, Copy)]
enum Body {
    /// A chain of beads, with a line that follows them and fans in the gaps between.
    Beads,
    /// Two ribbons that wind round each other, with a knot in each eye.
    Plait,
    /// Two rows of scallops that face each other.
    Scallops,
}

pub(crate) fn compose(mut composer: Composer, depth: f32, fringes: Fringes) -> Ornament {
    let pitch = composer.pitch;
    let rim = composer.line();
    let is_dark = composer.pick_dark();
    let has_room = depth >= ROOM_FOR_FRINGES * pitch;
    let fringe = if fringes == Fringes::Both { 0.23 } else { 0.32 } * depth;
    let lobe = composer.pick(&Lobe::ALL);
    let pattern = composer.pick(&[Pattern::Lace, Pattern::Net, Pattern::Loops]);
    let times = composer.pick(&[1, 2]);
    let times = if matches!(lobe, Lobe::Trefoil | Lobe::Heart) { 1 } else { times };
    // Each side gives the edge of all the ink, and the edge of the body. `way` is 1 from the outside, and −1 from the inside.
    let mut side = |has_fringe: bool, start: f32, way: f32| {
        let limit = LobedEdge::plain(start + way * rim);
        if !(has_fringe && has_room) {
            composer.rule(limit, 1.6);
            return (
                LobedEdge::plain(start),
                limit.inward(way * Lanes::min(0.9 * pitch, 0.12 * depth)),
            );
        }
        let crest = LobedEdge { dip: way * 0.55 * fringe, lobe, ..limit }.times(times);
        let body =
            LobedEdge::new(start + way * fringe, way * 0.2 * fringe, Lobe::Scallop).times(times);
        composer.weave(Ornament::ACCENT, [crest, body.inward(-way * 0.4 * pitch)], pattern);
        (crest.inward(-way * rim), body)
    };
    let (outer, top) = side(fringes != Fringes::Inner, 0.0, 1.0);
    let (inner, bottom) = side(fringes != Fringes::Outer, depth, -1.0);
    let within = [top.inward(0.55 * pitch), bottom.inward(-0.55 * pitch)];
    let cuts = body(&mut composer, within);
    composer.panel(is_dark, [top, bottom], cuts);
    if !composer.track.is_closed && !is_dark {
        composer.close_ends(Ink::MAIN, [top, bottom]);
    }
    composer.finish(outer, Some(inner))
}

/// The lines between two edges.
fn body(composer: &mut Composer, [top, bottom]: [LobedEdge; 2]) -> Vec<Guilloche> {
    let pitch = composer.pitch;
    let [high, low] = [top.crest + top.dip, bottom.crest + bottom.dip];
    let depth = low - high;
    let middle = 0.5 * (high + low);
    let pattern = composer.pick(&[Pattern::Net, Pattern::Loops, Pattern::Watered, Pattern::Lace]);
    let lobe = composer.pick(&[Lobe::Scallop, Lobe::Scallop, Lobe::Trefoil, Lobe::Wave]);
    let style = composer.pick(&[Body::Beads, Body::Beads, Body::Plait, Body::Scallops]);
    let beads = |pinch: f32| {
        [LobedEdge::new(high, pinch * depth, lobe), LobedEdge::new(low, -pinch * depth, lobe)]
    };
    match style {
        _ if depth < 4.5 * pitch => vec![composer.woven([top, bottom], pattern)],
        Body::Beads => {
            let [upper, lower] = beads(0.36);
            let [above, below] =
                [(top, upper, -1.0), (bottom, lower, 1.0)].map(|(edge, bead, way)| {
                    let tip = LobedEdge { dip: 1.05 * bead.dip + way * 0.7 * pitch, ..bead };
                    let mut fan = composer.woven([edge, tip], Pattern::Net);
                    fan.weave.swing = 0.0;
                    fan.weave.strands = ((0.3 * depth / pitch) as u16).max(2);
                    fan
                });
            let within = [upper.inward(0.5 * pitch), lower.inward(-0.5 * pitch)];
            vec![composer.woven(within, pattern), above, below]
        }
        Body::Plait => {
            let mut plait = composer.woven([top, bottom], Pattern::Plait);
            let lobes = composer.track.lobes;
            plait.weave.waves = if lobes.is_multiple_of(2) { lobes / 2 } else { lobes };
            let eye = [
                LobedEdge::new(middle - 0.2 * depth, 0.2 * depth, Lobe::Scallop),
                LobedEdge::new(middle + 0.2 * depth, -0.2 * depth, Lobe::Scallop),
            ];
            vec![plait, composer.woven(eye, Pattern::Lace)]
        }
        Body::Scallops => {
            let spine = LobedEdge::new(middle - 0.17 * depth, 0.34 * depth, Lobe::Wave);
            vec![
                composer.woven([top, spine.inward(-0.3 * pitch)], pattern),
                composer.woven([spine.inward(0.3 * pitch), bottom], pattern),
            ]
        }
    }
}

//! Borders, ovals and bands: a body between two fringes.

use alloc::{vec, vec::Vec};

use engrave_core::simd::Lanes;
use engrave_ribbon::Ink;

use crate::lathe::{Edge, Lathe, Lobe, Pattern};
use crate::{Guilloche, Ornament};

/// With fewer pitches than this in its depth, it has no fringes.
const ROOM_FOR_FRINGES: f32 = 9.0;

/// Which of its sides have a fringe of lace. The others have rules.
#[derive(Clone, Copy)]
pub(crate) struct Fringes {
    pub(crate) outer: bool,
    pub(crate) inner: bool,
}

pub(crate) fn compose(mut lathe: Lathe, depth: f32, fringes: Fringes) -> Ornament {
    let (pitch, rim) = (lathe.pitch, lathe.line());
    let is_dark = lathe.pick(&[true, true, true, false]);
    let is_dark = lathe.options.dark.unwrap_or(is_dark);
    let has_room = depth >= ROOM_FOR_FRINGES * pitch;
    let fringe = if fringes.outer && fringes.inner { 0.23 } else { 0.32 } * depth;
    let (lobe, pattern, times) = (
        lathe.pick(&Lobe::ALL),
        lathe.pick(&[Pattern::Lace, Pattern::Net, Pattern::Loops]),
        lathe.pick(&[1, 2]),
    );
    let times = if matches!(lobe, Lobe::Trefoil | Lobe::Heart) { 1 } else { times };
    // Each side gives the edge of all the ink, and the edge of the body. `way` is 1 from the outside, and −1 from the inside.
    let mut side = |has_fringe: bool, start: f32, way: f32| {
        let limit = Edge::plain(start + way * rim);
        if !(has_fringe && has_room) {
            lathe.rule(limit, 1.6);
            return (Edge::plain(start), limit.inward(way * Lanes::min(0.9 * pitch, 0.12 * depth)));
        }
        let crest = Edge { dip: way * 0.55 * fringe, lobe, ..limit }.times(times);
        let body = Edge::new(start + way * fringe, way * 0.2 * fringe, Lobe::Scallop).times(times);
        lathe.weave(Ornament::ACCENT, [crest, body.inward(-way * 0.4 * pitch)], pattern);
        (crest.inward(-way * rim), body)
    };
    let ((outer, top), (inner, bottom)) =
        (side(fringes.outer, 0.0, 1.0), side(fringes.inner, depth, -1.0));
    let within = [top.inward(0.55 * pitch), bottom.inward(-0.55 * pitch)];
    let cuts = body(&mut lathe, within);
    lathe.panel(is_dark, [top, bottom], cuts);
    if !lathe.track.is_closed && !is_dark {
        lathe.close_ends(Ink::MAIN, [top, bottom]);
    }
    lathe.finish(outer, Some(inner))
}

/// The lines between two edges.
fn body(lathe: &mut Lathe, [top, bottom]: [Edge; 2]) -> Vec<Guilloche> {
    let (pitch, [high, low]) = (lathe.pitch, [top.crest + top.dip, bottom.crest + bottom.dip]);
    let (depth, middle) = (low - high, 0.5 * (high + low));
    let pattern = lathe.pick(&[Pattern::Net, Pattern::Loops, Pattern::Watered, Pattern::Lace]);
    let (lobe, style) = (
        lathe.pick(&[Lobe::Scallop, Lobe::Scallop, Lobe::Trefoil, Lobe::Wave]),
        lathe.pick(&[0, 1, 2, 3]),
    );
    let beads =
        |pinch: f32| [Edge::new(high, pinch * depth, lobe), Edge::new(low, -pinch * depth, lobe)];
    match style {
        _ if depth < 4.5 * pitch => vec![lathe.woven([top, bottom], pattern)],
        // A chain of beads, with a line that follows them and fans in the gaps between.
        0 | 1 => {
            let [upper, lower] = beads(0.36);
            let gaps = [(top, upper, -1.0), (bottom, lower, 1.0)].map(|(edge, bead, way)| {
                let tip = Edge { dip: 1.05 * bead.dip + way * 0.7 * pitch, ..bead };
                let mut fan = lathe.woven([edge, tip], Pattern::Net);
                fan.weave = crate::Weave {
                    swing: 0.0,
                    strands: ((0.3 * depth / pitch) as u16).max(2),
                    ..fan.weave
                };
                fan
            });
            [lathe.woven([upper.inward(0.5 * pitch), lower.inward(-0.5 * pitch)], pattern)]
                .into_iter()
                .chain(gaps)
                .collect()
        }
        // Two ribbons that wind round each other, with a knot in each eye.
        2 => {
            let mut plait = lathe.woven([top, bottom], Pattern::Plait);
            plait.weave.waves =
                lathe.track.lobes / if lathe.track.lobes.is_multiple_of(2) { 2 } else { 1 };
            let eye = [
                Edge::new(middle - 0.2 * depth, 0.2 * depth, Lobe::Scallop),
                Edge::new(middle + 0.2 * depth, -0.2 * depth, Lobe::Scallop),
            ];
            vec![plait, lathe.woven(eye, Pattern::Lace)]
        }
        // Two rows of scallops that face each other.
        _ => {
            let spine = Edge::new(middle - 0.17 * depth, 0.34 * depth, Lobe::Wave);
            vec![
                lathe.woven([top, spine.inward(-0.3 * pitch)], pattern),
                lathe.woven([spine.inward(0.3 * pitch), bottom], pattern),
            ]
        }
    }
}

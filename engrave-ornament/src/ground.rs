//! Grounds: faint waves all over a box, which fade and change their ink toward its middle.

use alloc::vec;

use engrave_core::simd::Lanes;
use engrave_ribbon::{Ink, Point, Rect};

use crate::lathe::{Edge, Lathe, Lobe};
use crate::{Guilloche, Ornament, Weave};

/// The distance between two strands of one set, in pitches. Two sets cross.
const SPACING: f32 = 1.9;
/// A ground's lines are this share of the usual width.
const FAINT: f32 = 0.8;
/// What their width is multiplied by, at the edge and in the middle.
const FADE: [f32; 2] = [1.15, 0.6];
/// The share of them that are in the first ink, likewise. The rest are in the second.
const SHARE: [f32; 2] = [1.7, -0.5];

/// The track's outer edge lies beyond the box, and `depth` reaches to its other side; or, if it is closed, to its middle.
pub(crate) fn compose(mut lathe: Lathe, depth: f32) -> Ornament {
    let (pitch, is_round, size) = (lathe.pitch, lathe.track.is_closed, lathe.ornament.size);
    let (lobes, strands) = (lathe.track.lobes, (depth / (SPACING * pitch)).clamped(2.0, 4000.0));
    let lobe_length =
        lathe.track.length(if is_round { 0.6 * depth } else { 0.0 }) / f32::from(lobes);
    let (lobe, is_staggered) =
        (lathe.pick(&[Lobe::Wave, Lobe::Trefoil]), lathe.pick(&[true, false]));
    let (dip, lobe) =
        (Lanes::min(0.1 * lobe_length, 6.0 * pitch), if is_round { Lobe::Wave } else { lobe });
    let edges = [
        Edge::new(0.0, dip, lobe),
        if is_round {
            Edge::plain(depth)
        } else {
            Edge::new(depth - dip, dip, lobe).staggered(is_staggered)
        },
    ];
    let waves =
        Lanes::max((lobe_length / (lathe.random.between(15.0, 24.0) * pitch)).nearest(), 1.0)
            * f32::from(lobes);
    let weave = Weave {
        bundles: 2,
        swing: Lanes::min(lathe.random.between(3.2, 4.6) * pitch / depth, 1.0),
        // The lag comes round once in about so many strands, which is what makes the watered look.
        spread: if is_round { 0.0 } else { strands / lathe.pick(&[14.0, 28.0, 1e6]) },
        is_mirrored: true,
        ..Weave::net(Lanes::min(waves, 60_000.0) as u16, strands as u16)
    };
    let across = |[edge, middle]: [f32; 2]| {
        if is_round { [edge, 0.5 * (edge + middle), middle] } else { [edge, middle, edge] }
    };
    let lines = Guilloche::new(lathe.envelopes(edges), weave, FAINT * lathe.line());
    let lines = Guilloche {
        fade: across(FADE),
        shares: across(SHARE),
        thinnest: lathe.ornament.thinnest,
        ..lines
    };
    lathe.add(Ink::MAIN, lines.clone());
    lathe.add(Ornament::ACCENT, Guilloche { takes_rest: true, ..lines });
    Ornament { footprint: vec![Rect::of_size(size).corners().to_vec()], ..lathe.ornament }
}

/// How far a ground's track lies beyond its box, so that its lobes never leave a corner bare.
pub(crate) fn overhang(pitch: f32) -> Point {
    Point::new(1.0, 1.0) * (11.0 * pitch)
}

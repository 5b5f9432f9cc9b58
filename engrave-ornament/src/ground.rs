//! Grounds: faint waves all over a box, which fade and change their ink toward its middle.

use alloc::vec;

use engrave_core::simd::Lanes;
use engrave_ribbon::{Ink, Rect};

use crate::composer::{Composer, Lobe, LobedEdge, MOST_WAVES};
use crate::{Guilloche, Ornament, Weave};

/// The distance between two strands of one set, in pitches. Two sets cross.
const SPACING: f32 = 1.9;
/// A ground's lines are this share of the usual width.
const FAINT: f32 = 0.8;
/// What a line's width is multiplied by, at the edge of the box and in its middle.
const FADE: [f32; 2] = [1.15, 0.6];
/// The share of the lines that are in the first ink, at the edge and in the middle. The rest are in the second ink.
const SHARE: [f32; 2] = [1.7, -0.5];
/// How far a ground's track lies beyond its box, in pitches, so that its lobes never leave a corner bare.
pub(crate) const OVERHANG: f32 = 11.0;

/// The track's outer edge lies beyond the box, and `depth` reaches to its other side; or, if it is closed, to its middle.
pub(crate) fn compose(mut composer: Composer, depth: f32) -> Ornament {
    let pitch = composer.pitch;
    let is_radial = composer.track.is_closed;
    let size = composer.ornament.size;
    let lobes = composer.track.lobes;
    let strands = (depth / (SPACING * pitch)).clamped(2.0, 4000.0);
    let lobe_length =
        composer.track.length(if is_radial { 0.6 * depth } else { 0.0 }) / f32::from(lobes);
    let lobe = composer.pick(&[Lobe::Wave, Lobe::Trefoil]);
    let is_staggered = composer.pick(&[true, false]);
    let dip = Lanes::min(0.1 * lobe_length, 6.0 * pitch);
    let edges = if is_radial {
        [LobedEdge::new(0.0, dip, Lobe::Wave), LobedEdge::plain(depth)]
    } else {
        [
            LobedEdge::new(0.0, dip, lobe),
            LobedEdge::new(depth - dip, dip, lobe).staggered(is_staggered),
        ]
    };
    let wavelength = composer.random.between(15.0, 24.0) * pitch;
    let waves = Lanes::max((lobe_length / wavelength).nearest(), 1.0) * f32::from(lobes);
    let weave = Weave {
        bundles: 2,
        swing: Lanes::min(composer.random.between(3.2, 4.6) * pitch / depth, 1.0),
        // The lag comes round once in about so many strands, which is what makes the watered look.
        spread: if is_radial { 0.0 } else { strands / composer.pick(&[14.0, 28.0, 1e6]) },
        is_mirrored: true,
        ..Weave::net(Lanes::min(waves, MOST_WAVES) as u16, strands as u16)
    };
    let across = |[edge, middle]: [f32; 2]| {
        if is_radial { [edge, 0.5 * (edge + middle), middle] } else { [edge, middle, edge] }
    };
    let mut lines = Guilloche::new(composer.envelopes(edges), weave, FAINT * composer.line());
    lines.fade = across(FADE);
    lines.shares = across(SHARE);
    lines.thinnest = composer.ornament.thinnest;
    composer.add(Ink::MAIN, lines.clone());
    composer.add(Ornament::ACCENT, Guilloche { takes_rest: true, ..lines });
    Ornament { footprint: vec![Rect::of_size(size).corners().to_vec()], ..composer.ornament }
}

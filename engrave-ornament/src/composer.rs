//! The parts that compositions are made of: lobed edges, weaves that suit the pitch, rules and pearls.

use alloc::vec::Vec;
use core::f32::consts::PI;

use engrave_core::Random;
use engrave_core::simd::Lanes;
use engrave_ribbon::{Ink, Point};

use crate::ornament::Panel;
use crate::track::Track;
use crate::{Envelopes, Guilloche, Ornament, OrnamentOptions, Weave};

/// The width of a line, in pitches.
const LINE: f32 = 0.19;
/// The width of a line that is cut out of solid ink, in pitches.
const CUT_LINE: f32 = 0.24;
/// How much a line that is cut out swells, as a share of the option `swell`.
const CUT_SWELL: f32 = 0.65;
/// The fewest steps in a lobe, which may be a quarter turn at a border's corner.
const LEAST_STEPS: f32 = 10.0;
/// The most waves in a strand, which keeps their count within a `u16`.
pub(crate) const MOST_WAVES: f32 = 60_000.0;
/// The most strands in a bundle.
const MOST_STRANDS: f32 = 2000.0;

/// The shape of one lobe.
#[derive(Clone, Copy, Debug)]
pub(crate) enum Lobe {
    Wave,
    /// Round at its crest, and sharp between lobes.
    Scallop,
    /// Pointed at its crest.
    Ogee,
    /// A crest between two shoulders.
    Trefoil,
    /// A crest with a notch in it.
    Heart,
}

impl Lobe {
    pub(crate) const ALL: [Self; 6] =
        [Self::Wave, Self::Scallop, Self::Scallop, Self::Ogee, Self::Trefoil, Self::Heart];

    /// How far in it lies, from 0 to 1, at so many lobes from a crest.
    fn dip(self, lobes: f32) -> f32 {
        let cosine = |times: f32| Point::heading(360.0 * times * (lobes - lobes.nearest())).x;
        // The cusp of a half sine, a little blunted.
        let arch = |share: f32| (Lanes::sqrt(share + 0.02) - 0.141_42) / 0.868_53;
        match self {
            Self::Wave => 0.5 - 0.5 * cosine(1.0),
            Self::Scallop => 1.0 - arch(0.5 + 0.5 * cosine(1.0)),
            Self::Ogee => arch(0.5 - 0.5 * cosine(1.0)),
            Self::Trefoil => 0.5 - 0.38 * cosine(1.0) - 0.12 * cosine(3.0),
            Self::Heart => 0.333 - 0.444 * cosine(1.0) + 0.222 * cosine(2.0),
        }
    }
}

/// A lobed curve along a track.
#[derive(Clone, Copy, Debug)]
pub(crate) struct LobedEdge {
    /// The depth of its crests.
    pub(crate) crest: f32,
    /// How much deeper it lies between its crests. This is negative if the crests face inward.
    pub(crate) dip: f32,
    pub(crate) lobe: Lobe,
    /// Its lobes to each of the track's.
    pub(crate) times: u8,
    /// Whether its crests lie between the track's.
    pub(crate) is_staggered: bool,
}

impl LobedEdge {
    pub(crate) const fn new(crest: f32, dip: f32, lobe: Lobe) -> Self {
        Self { crest, dip, lobe, times: 1, is_staggered: false }
    }

    pub(crate) const fn plain(depth: f32) -> Self {
        Self::new(depth, 0.0, Lobe::Wave)
    }

    pub(crate) const fn times(self, times: u8) -> Self {
        Self { times, ..self }
    }

    pub(crate) const fn staggered(self, is_staggered: bool) -> Self {
        Self { is_staggered, ..self }
    }

    /// Moves the edge inward.
    pub(crate) fn inward(self, by: f32) -> Self {
        Self { crest: self.crest + by, ..self }
    }
}

/// A kind of weave, whose numbers follow from the room that it has.
#[derive(Clone, Copy, Debug)]
pub(crate) enum Pattern {
    /// Steep strands that cross in lozenges.
    Net,
    /// Long strands that follow the lobes.
    Lace,
    /// Ribbons of strands that wind round one another.
    Plait,
    /// Rings that overlap.
    Loops,
    /// Strands side by side, which crowd into waves.
    Watered,
}

/// Adds the parts of one ornament, along one track.
pub(crate) struct Composer {
    pub(crate) ornament: Ornament,
    pub(crate) track: Track,
    pub(crate) pitch: f32,
    pub(crate) random: Random,
    pub(crate) options: OrnamentOptions,
}

/// A random one of the choices.
pub(crate) fn pick<T: Copy>(random: &mut Random, choices: &[T]) -> T {
    choices[((random.unit() * choices.len() as f32) as usize).min(choices.len() - 1)]
}

impl Composer {
    pub(crate) fn new(
        ornament: Ornament,
        track: Track,
        random: Random,
        options: &OrnamentOptions,
    ) -> Self {
        Self { pitch: ornament.pitch, ornament, track, random, options: *options }
    }

    /// Whether panels are solid ink with lines cut out. The seed's choice is drawn even if an option overrides it.
    pub(crate) fn pick_dark(&mut self) -> bool {
        let by_seed = self.pick(&[true, true, true, false]);
        self.options.dark.unwrap_or(by_seed)
    }

    pub(crate) fn pick<T: Copy>(&mut self, choices: &[T]) -> T {
        pick(&mut self.random, choices)
    }

    /// The usual width of a line.
    pub(crate) fn line(&self) -> f32 {
        Lanes::max(LINE * self.pitch * self.options.weight, self.ornament.thinnest)
    }

    pub(crate) fn envelopes(&self, edges: [LobedEdge; 2]) -> Envelopes {
        let lobes = f32::from(self.track.lobes);
        let length = self.track.length(Lanes::min(edges[0].crest, edges[1].crest));
        // A lobe is followed in more steps as it is deeper, and a plain edge as it is longer.
        let steps = edges
            .map(|edge| f32::from(edge.times) * 11.0 * Lanes::sqrt(edge.dip.abs() / self.pitch));
        let for_length = 12.0 * Lanes::sqrt(length / self.pitch) / lobes;
        let needed = Lanes::max(Lanes::max(steps[0], steps[1]), for_length);
        let each = needed.clamped(LEAST_STEPS, f32::MAX) as usize / 2 * 2 + 2;
        Envelopes::new(each * usize::from(self.track.lobes), self.track.is_closed, &|along| {
            edges.map(|edge| {
                let place = along * lobes * f32::from(edge.times)
                    + if edge.is_staggered { 0.5 } else { 0.0 };
                self.track.at(along, edge.crest + edge.dip * edge.lobe.dip(place))
            })
        })
    }

    /// Strands in a pattern, about a pitch apart.
    pub(crate) fn woven(&self, edges: [LobedEdge; 2], pattern: Pattern) -> Guilloche {
        let envelopes = self.envelopes(edges);
        let lobes = f32::from(self.track.lobes);
        let middle = 0.5 * (edges[0].crest + edges[1].crest) + 0.25 * (edges[0].dip + edges[1].dip);
        let length = self.track.length(middle);
        let depth = Lanes::max(envelopes.depth(), 0.1 * self.pitch);
        // The waves whose length is nearest to so many depths, with the same number in each lobe.
        let waves = |depths: f32| {
            let each = Lanes::max((length / lobes / (depths * depth)).nearest(), 1.0);
            Lanes::min(lobes * each, MOST_WAVES)
        };
        // The distance, square to a strand where it is steepest, between two that are a whole wave apart.
        let room = |waves: f32| PI * depth / Point::new(1.0, PI * depth * waves / length).length();
        let count =
            |strands: f32, least: f32| strands.nearest().clamped(least, MOST_STRANDS) as u16;
        let net = |waves: f32, gap: f32| {
            Weave::net(waves as u16, count(room(waves) / (gap * self.pitch), 2.0))
        };
        let weave = match pattern {
            Pattern::Net => net(waves(1.25), 1.15),
            Pattern::Lace => net(waves(2.6), 1.35),
            Pattern::Plait => {
                let waves = waves(2.3);
                let spread = 0.2;
                let strands = count(1.35 * spread * room(waves) / self.pitch, 2.0);
                Weave { bundles: 2, spread, swing: 0.8, ..Weave::net(waves as u16, strands) }
            }
            Pattern::Loops => {
                let waves = waves(1.1);
                let strands = count(length / waves / (1.7 * self.pitch), 1.0);
                let loops = 0.8 * PI * depth * waves / length;
                Weave { loops, ..Weave::net(waves as u16, strands) }
            }
            Pattern::Watered => {
                let waves = waves(1.0);
                let strands = count(0.62 * depth / self.pitch, 3.0);
                Weave { bundles: 2, swing: 0.4, spread: 0.0, ..Weave::net(waves as u16, strands) }
            }
        };
        let swell = if matches!(pattern, Pattern::Plait) { self.options.swell } else { 0.0 };
        let lines = Guilloche::new(envelopes, weave, self.line() * (1.0 + 0.4 * swell));
        Guilloche { swell, thinnest: self.ornament.thinnest, ..lines }
    }

    /// One line along an edge, of so many usual widths.
    pub(crate) fn ruled(&self, edge: LobedEdge, widths: f32) -> Guilloche {
        let width =
            Lanes::max(widths * LINE * self.pitch * self.options.weight, self.ornament.thinnest);
        Guilloche::new(self.envelopes([edge; 2]), Weave::net(0, 1), width)
    }

    pub(crate) fn add(&mut self, ink: Ink, guilloche: Guilloche) {
        self.ornament.lines.push((ink, guilloche));
    }

    pub(crate) fn weave(&mut self, ink: Ink, edges: [LobedEdge; 2], pattern: Pattern) {
        self.add(ink, self.woven(edges, pattern));
    }

    pub(crate) fn rule(&mut self, edge: LobedEdge, widths: f32) {
        self.add(Ink::MAIN, self.ruled(edge, widths));
    }

    /// Cuts some lines out of solid ink between two edges, if `is_dark`; or else draws them between two rules.
    pub(crate) fn panel(&mut self, is_dark: bool, edges: [LobedEdge; 2], mut cuts: Vec<Guilloche>) {
        if is_dark {
            for cut in &mut cuts {
                cut.width = Lanes::max(cut.width * (CUT_LINE / LINE), cut.thinnest);
                cut.swell = Lanes::max(cut.swell, CUT_SWELL * self.options.swell * cut.weave.swing);
            }
            self.ornament.panels.push(Panel { solid: self.envelopes(edges), cuts });
        } else {
            cuts.into_iter().for_each(|cut| self.add(Ink::MAIN, cut));
            edges.into_iter().for_each(|edge| self.rule(edge, 1.8));
        }
    }

    /// Rules a line across each end of an open track, from one edge to another.
    pub(crate) fn close_ends(&mut self, ink: Ink, edges: [LobedEdge; 2]) {
        let envelopes = self.envelopes(edges);
        let width = 1.8 * self.line();
        for end in [0.0, 1.0] {
            let across = Envelopes::new(1, false, &|share| [envelopes.at(end, share); 2]);
            self.add(ink, Guilloche::new(across, Weave::net(0, 1), width));
        }
    }

    /// A row of small ovals between two depths: two strands that part and meet.
    pub(crate) fn pearls(&self, [outer, inner]: [f32; 2]) -> Guilloche {
        let lobes = f32::from(self.track.lobes);
        let lobe_length = self.track.length(0.5 * (outer + inner)) / lobes;
        let each = Lanes::max((lobe_length / (2.6 * (inner - outer))).nearest(), 1.0);
        let weave =
            Weave { bundles: 2, ..Weave::net(Lanes::min(each * lobes, MOST_WAVES) as u16, 1) };
        Guilloche::new(self.envelopes([outer, inner].map(LobedEdge::plain)), weave, self.line())
    }

    /// Sets the ornament's footprint: all that lies between two edges, or within `outer` if there is no `inner`.
    pub(crate) fn finish(mut self, outer: LobedEdge, inner: Option<LobedEdge>) -> Ornament {
        let envelopes = self.envelopes([outer, inner.unwrap_or(outer)]);
        let mut footprint = envelopes.piece(0..envelopes.steps());
        footprint.truncate(if inner.is_some() { usize::MAX } else { envelopes.steps() });
        self.ornament.footprint.push(footprint);
        self.ornament
    }
}

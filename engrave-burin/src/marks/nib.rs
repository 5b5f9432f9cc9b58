//! Lines for a nib, which cannot cut thinner than itself. As the tone lightens they drop out in turn, through a few flicks.

use alloc::vec::Vec;

use engrave_core::simd::Lanes;
use engrave_hatch::StrokePoint;

use crate::material::Family;
use crate::polyline;

/// The distance from one flick to the next, in lengths of the shortest.
const PERIOD: f32 = 3.7;
/// A line that comes to a point does so over this many nibs, down to this share of its width.
const TAPER: f32 = 5.0;
const TIP: f32 = 0.3;
/// The shortest line on a feature, in nibs.
const SHORTEST_ON_FEATURE: f32 = 2.0;
/// The shortest lines on hair and on cloth are these many times the usual one.
const LONGER_ON_HAIR: f32 = 1.3;
const LONGER_ON_CLOTH: f32 = 2.2;
/// Even lines may be this many nibs wide in the deep shade of hair, which gives a drawing its blacks.
const WIDEST_ON_HAIR: f32 = 2.2;
/// Lines on hair and on cloth are steadied these many times as much as others.
const STEADIER_ON_HAIR: usize = 4;
const STEADIER_ON_CLOTH: usize = 10;
/// A single line is drawn where it asks for this share of the nib's width.
const SINGLE_LINE_RANK: f32 = 0.3;
/// Hatching is this many nibs wide at the least. No pen shows the difference, but a plot that is lightened to save time spares
/// only what is just as wide as its nib.
const LIGHTENABLE: f32 = 1.001;

/// The thinnest line of a cut.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Nib {
    /// In units of the page.
    pub(crate) width: f32,
    /// The greatest width of hatching and of a contour, in nibs. Features may always be wider.
    pub(crate) widest_hatching: f32,
    pub(crate) widest_contour: f32,
    /// The length of the shortest piece of hatching, in nibs.
    pub(crate) shortest: f32,
    /// The same for a single line.
    pub(crate) shortest_contour: f32,
    /// The first line of hatching sets in where it asks for the first of these shares of the width, and the last at the second.
    pub(crate) ranks: [f32; 2],
    /// A line flicks while its width is within this share of the width at which it drops out.
    pub(crate) flicking: f32,
    /// How often the widths along a line are averaged with their neighbours before it is broken.
    pub(crate) steadying: usize,
    /// Whether a hurried plot may leave out some of its hatching.
    pub(crate) is_lightenable: bool,
    /// Whether its lines come to points, as they may where no tool has a thinnest mark.
    pub(crate) is_tapered: bool,
}

impl Nib {
    /// A number of nibs that no line reaches.
    pub(crate) const UNBOUNDED: f32 = 100.0;

    /// The nib for one family of materials. The lines of features are as short and as wide as they need to be, and hairs may lie alone.
    pub(super) fn on(self, family: Family) -> Self {
        match family {
            Family::Features => Self {
                widest_hatching: Self::UNBOUNDED,
                widest_contour: Self::UNBOUNDED,
                shortest: SHORTEST_ON_FEATURE,
                shortest_contour: 0.5,
                ..self
            },
            Family::Hair => Self {
                ranks: [0.0, 1.0],
                widest_hatching: Lanes::max(self.widest_hatching, WIDEST_ON_HAIR),
                steadying: STEADIER_ON_HAIR * self.steadying,
                shortest: LONGER_ON_HAIR * self.shortest,
                ..self
            },
            Family::Plants => Self { ranks: [0.0, 1.0], ..self },
            // A dash on cloth would show only its weave, and costs a lift of the pen.
            Family::Cloth => Self {
                shortest: LONGER_ON_CLOTH * self.shortest,
                steadying: STEADIER_ON_CLOTH * self.steadying,
                ..self
            },
            Family::Coat => Self { ranks: [0.3 * self.ranks[0], self.ranks[1]], ..self },
            // A ground changes so slowly that its flicks would spread into patches of rain.
            Family::Ground | Family::Sky => Self { flicking: 0.15 * self.flicking, ..self },
            _ => self,
        }
    }

    /// The nib with hatching that a pen draws in one pass, and that a hurried plot leaves whole.
    pub(super) fn in_one_pass(self) -> Self {
        Self { widest_hatching: 1.0, is_lightenable: false, ..self }
    }

    /// Gives `add` the stretches of a line of hatching that are cut. Its `rank`, from 0 to 1, tells how soon it drops out.
    /// `phase`, from 0 to 1, places its flicks.
    pub(super) fn hatch(
        self,
        line: &[StrokePoint],
        rank: f32,
        phase: f32,
        add: &mut dyn FnMut(&[StrokePoint]),
    ) {
        let mut shares: Vec<f32> =
            line.iter().map(|point| Lanes::min(point.width / self.width, 1.5)).collect();
        polyline::smooth(&mut shares, self.steadying, Lanes::lerp);
        let least = self.ranks[0].lerp(self.ranks[1], rank);
        let mut turns = phase;
        for (index, share) in shares.iter_mut().enumerate() {
            turns += (line[index].at - line[index.saturating_sub(1)].at).length()
                / (PERIOD * self.shortest * self.width);
            let zigzag = 4.0 * (turns - turns.nearest()).abs() - 1.0;
            // Nothing is smeared onto paper that is bare.
            *share = if line[index].width > 0.0 {
                *share - least * (1.0 + self.flicking * zigzag)
            } else {
                -1.0
            };
        }
        let width = if self.is_lightenable { LIGHTENABLE * self.width } else { self.width };
        Self { width, ..self }.cut(line, &shares, self.widest_hatching, self.shortest, add);
    }

    /// Gives `add` the stretches of a single line that are strong enough to be drawn.
    pub(super) fn draw(self, line: &[StrokePoint], add: &mut dyn FnMut(&[StrokePoint])) {
        let margins: Vec<f32> =
            line.iter().map(|point| point.width / self.width - SINGLE_LINE_RANK).collect();
        self.cut(line, &margins, self.widest_contour, self.shortest_contour, add);
    }

    /// Gives `add` each stretch whose margin is over 0, at no more than the `widest` nibs, unless it is under the `shortest` nibs long.
    fn cut(
        self,
        line: &[StrokePoint],
        margins: &[f32],
        widest: f32,
        shortest: f32,
        add: &mut dyn FnMut(&[StrokePoint]),
    ) {
        let widened = |point: StrokePoint| StrokePoint {
            width: point.width.clamped(self.width, widest * self.width),
            ..point
        };
        let mut run = Vec::new();
        for index in 0..=line.len() {
            let is_cut = margins.get(index).is_some_and(|&margin| margin > 0.0);
            if (1..line.len()).contains(&index) && is_cut == run.is_empty() {
                let along = margins[index - 1] / (margins[index - 1] - margins[index]);
                run.push(StrokePoint {
                    at: line[index - 1].at.lerp(line[index].at, along),
                    width: self.width,
                });
            }
            if is_cut {
                run.push(widened(line[index]));
            } else if !run.is_empty() {
                let length = polyline::length(&run);
                if length >= shortest * self.width {
                    if self.is_tapered {
                        taper(&mut run, length, TAPER * self.width);
                    }
                    add(&run);
                }
                run.clear();
            }
        }
    }
}

/// Thins each end of a line of some length, over a distance.
fn taper(line: &mut [StrokePoint], length: f32, distance: f32) {
    let mut along = 0.0;
    let mut last = line[0].at;
    for point in line {
        along += (point.at - core::mem::replace(&mut last, point.at)).length();
        let from_end = Lanes::min(along, length - along) / Lanes::min(distance, 0.4 * length);
        point.width *= TIP.lerp(1.0, from_end.clamped(0.0, 1.0));
    }
}

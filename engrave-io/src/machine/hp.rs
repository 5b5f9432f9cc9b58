//! HP's desktop plotters, which grip the paper and cannot reach its edges.

use engrave_plot::{Motion, Pace};
use engrave_ribbon::Point;

use super::{BOTTOM_LEFT, Machine};
use crate::{FileKind, MILLIMETRE};

/// A page is a standard paper if each of its sides is within this many millimetres of the paper's.
const SAME_SIZE: f32 = 1.0;

/// A paper that a plotter takes. Its sizes are in millimetres, with the long side first.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct PlotterPaper {
    size: [f32; 2],
    /// The part of it that the pen can reach.
    reach: [f32; 2],
}

/// A4, Letter, A3 and Tabloid.
const PAPERS: [PlotterPaper; 4] = [
    PlotterPaper { size: [297.0, 210.0], reach: [276.0, 193.025] },
    PlotterPaper { size: [279.4, 215.9], reach: [259.125, 199.05] },
    PlotterPaper { size: [420.0, 297.0], reach: [403.95, 276.0] },
    PlotterPaper { size: [431.8, 279.4], reach: [416.0, 259.125] },
];

/// The 7475A's top speeds, and an acceleration of 2 g. The times of a lift and the cornering are estimates.
const MOTION: Motion = {
    let mut motion = Motion::AXIDRAW;
    motion.drawing = Pace { speed: 381.0, acceleration: 19_600.0 };
    motion.travel = Pace { speed: 508.0, acceleration: 19_600.0 };
    motion.lowering = 0.05;
    motion.raising = 0.05;
    motion.cornering = 0.001;
    motion.time_slice = 0.0;
    motion
};

impl Machine {
    pub(super) fn hp_7475a() -> Self {
        Self {
            bed: PAPERS[0].reach,
            papers: &PAPERS,
            origin: BOTTOM_LEFT,
            motion: MOTION,
            ..Self::AXIDRAW
        }
    }

    /// An HP 7440A, which takes no paper larger than A4 or Letter.
    pub(super) fn hp_7440a() -> Self {
        Self { papers: &PAPERS[..2], ..Self::hp_7475a() }
    }
}

impl PlotterPaper {
    /// The papers that a file may be plotted on. HPGL for no certain machine is laid out for a 7475A.
    pub(crate) fn choices(machine: Option<&Machine>, kind: FileKind) -> &'static [Self] {
        match machine {
            Some(machine) => machine.papers,
            None if kind == FileKind::Hpgl => &PAPERS,
            None => &[],
        }
    }

    /// The paper that a page is, if it is one of `papers`. The page is in CSS pixels, and either way up.
    pub(crate) fn matching(papers: &[Self], page: Point) -> Option<Self> {
        let [long, short] = long_side_first(page);
        papers.iter().copied().find(|Self { size, .. }| {
            (size[0] - long).abs() <= SAME_SIZE && (size[1] - short).abs() <= SAME_SIZE
        })
    }

    /// The smallest of `papers` whose reach holds a whole page, or else the largest.
    pub(crate) fn holding(papers: &[Self], page: Point) -> Option<Self> {
        let [long, short] = long_side_first(page);
        let holds = |paper: &&Self| long <= paper.reach[0] && short <= paper.reach[1];
        papers.iter().find(holds).or(papers.last()).copied()
    }

    /// What the pen can reach along x and y, in CSS pixels.
    pub(crate) fn reach(self) -> Point {
        Point::from(self.reach) * MILLIMETRE
    }

    /// The least margin that keeps a picture within the reach, in CSS pixels.
    pub(crate) fn margin(self) -> f32 {
        0.5 * (self.size[0] - self.reach[0]).max(self.size[1] - self.reach[1]) * MILLIMETRE
    }
}

/// The sides of a page in millimetres.
fn long_side_first(page: Point) -> [f32; 2] {
    [page.x.max(page.y) / MILLIMETRE, page.x.min(page.y) / MILLIMETRE]
}

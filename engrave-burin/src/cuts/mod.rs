//! The cuts. The burin cut is the [table of materials](crate::materials) as it stands. Each other cut is a table of what it
//! does with each family of those materials.

mod coarse_burin;
mod line;
mod stipple;
mod woodcut;

use engrave_core::simd::Lanes;

use crate::directions;
use crate::marks::Nib;
use crate::material::{Course, Family, MarkStyle, MaterialRow, NEVER, Response, Spacing, ToneRule};
use crate::tone::Simplification;

/// A line flicks while its width is within this share of the width at which it drops out.
const FLICKING: f32 = 0.12;
/// How often the widths along a line are averaged with their neighbours before it is broken.
const STEADYING: usize = 4;
/// The skin of a small figure has this share of its usual pitch.
const ON_SMALL_FACE: f32 = 0.72;
/// The shortest flick, and the shortest line of even hatching, in nibs.
const SHORTEST_FLICK: f32 = 3.0;
const SHORTEST_EVEN_LINE: f32 = 7.0;
/// The shortest contour, in nibs.
const SHORTEST_CONTOUR: f32 = 1.5;
/// Even hatching sets in between these shares of its full tone. A few lone lines would read as scratches.
const EVEN_RANKS: [f32; 2] = [0.28, 0.62];
/// Where no tool sets their width, even hatching and contours swell to these many nibs.
const PRESSURE: [f32; 2] = [3.0, 3.6];

/// A pen draws them in up to these many passes.
const PASSES: [f32; 2] = [1.0, 2.0];

/// A way of drawing a [`Scene`](crate::Scene).
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum DrawnCut {
    /// Fine lines that swell with the tone, cross in the shade and break into flicks in the light.
    #[default]
    Burin,
    /// A newspaper's hedcut: dots in rows on skin, with drawn features and hair.
    Stipple,
    /// Solid ink, bare paper, a bold contour and a few pointed cuts.
    Woodcut,
    /// A pen drawing: contours, features, and hatching in the shade. A drawing is traced along its centre lines.
    Line,
}

impl DrawnCut {
    /// A [`Line`](Self::Line) traces a drawing from up to this many samples of luminance along the page's longer side, even if
    /// its grids have fewer.
    pub const TRACED_SAMPLES: f32 = 1100.0;

    /// The usual distance between its lines or dots, in pitches of the [grids](crate::Grids).
    pub const fn spacing(self) -> f32 {
        match self {
            Self::Burin => 1.0,
            Self::Stipple => stipple::DOTS,
            Self::Woodcut => woodcut::CUTS,
            Self::Line => line::HATCHING,
        }
    }

    /// Its table. The burin cut has one only for a coarse tool.
    pub(crate) fn table(self, has_coarse_tool: bool) -> Option<&'static CutTable> {
        match self {
            Self::Burin => has_coarse_tool.then_some(&coarse_burin::TABLE),
            Self::Stipple => Some(&stipple::TABLE),
            Self::Woodcut => Some(&woodcut::TABLE),
            Self::Line => Some(&line::TABLE),
        }
    }
}

/// All that sets one cut apart. Lengths are in pitches of the grids.
#[derive(Debug)]
pub(crate) struct CutTable {
    /// What it does with each family of materials.
    pub(crate) treatment: fn(Family) -> Treatment,
    /// The width of its thinnest line, unless the tool's is greater. Lighter tones have fewer lines.
    pub(crate) nib: f32,
    /// Whether its hatching is just that wide, except on features.
    pub(crate) is_even: bool,
    /// How many times as far as the burin's its rows bend over a face.
    pub(crate) bend: f32,
    pub(crate) simplification: Option<Simplification>,
    /// Whether its deepest tone is a solid shape, and the others are drawn toward a few steps.
    pub(crate) has_solids: bool,
    pub(crate) lines: LineRule,
}

impl CutTable {
    /// Its nib on grids of some pitch, for a tool with some thinnest mark.
    pub(crate) fn nib(&self, pitch: f32, tool: f32) -> Nib {
        let own = self.nib * pitch;
        // A pen that is nearly as wide as an even line draws that in one pass.
        let is_drawn_by_tool = self.is_even && tool > 0.4 * own;
        let width = if is_drawn_by_tool { tool } else { Lanes::max(own, tool) };
        let nib = Nib {
            width,
            widest_hatching: Nib::UNBOUNDED,
            widest_contour: Nib::UNBOUNDED,
            shortest: SHORTEST_FLICK,
            shortest_contour: SHORTEST_CONTOUR,
            ranks: [0.0, 1.0],
            is_tapered: false,
            is_lightenable: true,
            flicking: FLICKING,
            steadying: STEADYING,
        };
        let pressure = if is_drawn_by_tool { PASSES } else { PRESSURE };
        let even = Nib {
            widest_hatching: pressure[0],
            widest_contour: pressure[1],
            is_tapered: tool == 0.0,
            shortest: SHORTEST_EVEN_LINE,
            ranks: EVEN_RANKS,
            ..nib
        };
        if self.is_even { even } else { nib }
    }
}

/// How a cut draws its single lines.
#[derive(Clone, Copy, Debug)]
pub(crate) struct LineRule {
    /// The tone is blurred by this much before they are traced.
    pub(crate) blur: f32,
    /// A shorter one is left out.
    pub(crate) shortest: f32,
    /// Of two that run closer than this, only the stronger is drawn.
    pub(crate) clearance: f32,
    /// What their widths are multiplied by.
    pub(crate) weight: f32,
    /// Each is then at least this wide at its widest.
    pub(crate) faintest: f32,
    /// The least and the greatest width of the contour round the subject. It is greatest on the shaded side.
    pub(crate) contour: [f32; 2],
    /// That contour is drawn only where the subject has less than this coverage.
    pub(crate) contour_below: f32,
    /// The width of the lines of a nose, a jaw and lips.
    pub(crate) face: f32,
    /// Whether a face has so little tone that the ridge of its nose and the edges of its lips must be drawn too.
    pub(crate) is_face_bare: bool,
}

/// What a cut does with one family of materials.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Treatment {
    /// The distance between its lines or dots. With none, each material keeps its own.
    pub(crate) pitch: Option<f32>,
    pub(crate) marks: Marking,
    pub(crate) response: Response,
    /// The coverage from which its shade is crossed.
    pub(crate) crossed_from: f32,
    /// How much more a ridge or an edge must stand out to be drawn than in the burin cut, as a factor.
    pub(crate) reticence: f32,
}

/// The kind of mark that carries a tone.
#[derive(Clone, Copy, Debug)]
pub(crate) enum Marking {
    /// Dots in rows, which stray from them by up to this share of their pitch.
    Dots(f32),
    /// Whole lines.
    Lines,
    /// Straight lines at the slant of a hand, unless the material has straight lines of its own.
    Slanting,
    /// Whole lines along the edges of the shade.
    Shading,
    /// The material's own strokes, if it has any, and so many times as long.
    Strokes(f32),
    /// Pointed cuts, which are the material's own strokes if those are scattered.
    Cuts,
}

impl Treatment {
    /// The row of a material that is treated so.
    pub(crate) fn applied_to(self, row: &MaterialRow) -> MaterialRow {
        let is_scattered = matches!(row.course, Course::Scattered);
        let (course, strokes, stretch) = match self.marks {
            Marking::Dots(looseness) => (Course::Dotted(looseness), None, 1.0),
            Marking::Slanting if !matches!(row.course, Course::Faceted) => {
                (Course::Swaying(directions::unsteadiness), None, 1.0)
            }
            Marking::Shading => (Course::Winding(40.0), None, 1.0),
            Marking::Lines if is_scattered => (Course::Gentle, None, 1.0),
            Marking::Lines | Marking::Slanting => (row.course, None, 1.0),
            Marking::Strokes(_) | Marking::Cuts if is_scattered => (row.course, row.strokes, 1.0),
            Marking::Strokes(stretch) => (row.course, row.strokes, stretch),
            Marking::Cuts => (row.course, Some(directions::gouges as _), 1.0),
        };
        let is_crossed =
            self.crossed_from < NEVER && !matches!(course, Course::Dotted(_) | Course::Scattered);
        let unbroken = MarkStyle { flicks_below: 0.0, waver: 0.0, broken: |_, _| 0.0, ..row.main };
        MaterialRow {
            directions: match (self.marks, course) {
                (Marking::Slanting, Course::Swaying(_)) => directions::slanting,
                (Marking::Shading, _) => directions::along_shade,
                _ => row.directions,
            },
            spacing: self.pitch.map_or(row.spacing, |pitch| {
                Spacing::new(
                    pitch,
                    pitch * if row.family == Family::Skin { ON_SMALL_FACE } else { 1.0 },
                )
            }),
            course,
            strokes,
            stretch,
            main: unbroken,
            crossing: is_crossed.then_some(MarkStyle::line(2.0, 0.75)),
            tone: ToneRule {
                response: self.response,
                crossed_from: self.crossed_from,
                least_ridge: row.tone.least_ridge * self.reticence,
                least_edge: row.tone.least_edge * self.reticence,
                least_light_edge: row.tone.least_light_edge * self.reticence,
                ..row.tone
            },
            ..*row
        }
    }
}

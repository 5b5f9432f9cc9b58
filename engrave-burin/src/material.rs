//! The columns of the [table of materials](crate::materials).

use alloc::boxed::Box;

use engrave_core::simd::Lanes;
use engrave_hatch::{Direction, Point};

use crate::gridded::GriddedScene;
use crate::grids::{Coarse, Fine};
use crate::survey::Survey;

/// A height that no ridge and no edge reaches, so that none is drawn.
pub(crate) const NEVER: f32 = 9.0;

/// Lines of one layer seldom overlap. They are drawn in this order.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Layer {
    /// Single lines: ridges, edges, eyelids and outlines.
    Single,
    /// The hatching that carries most of the tone.
    Main,
    /// The hatching that crosses it in the shade.
    Crossing,
}

/// The way that a material's main or crossing lines run at a point, which is in units of the page. The two layers must
/// run different ways: see [`in_layer`](crate::directions::in_layer).
pub(crate) type Directions<'a> = Box<dyn Fn(Point, Layer) -> Direction + Send + Sync + 'a>;

/// One row of the table: all that the cut knows of one material.
#[derive(Clone, Copy, Debug)]
pub(crate) struct MaterialRow {
    /// Its name in pictures of the stages. Its seeds are made from this, so no two rows have the same.
    pub(crate) name: &'static str,
    /// The family that other cuts treat it as.
    pub(crate) family: Family,
    /// Where it lies.
    pub(crate) zone: Zone,
    /// How far apart its lines are.
    pub(crate) spacing: Spacing,
    /// The way that its lines run.
    pub(crate) directions: fn(&Survey) -> Directions<'_>,
    /// How its lines are laid along those directions.
    pub(crate) course: Course,
    /// If its main lines are cut as separate pointed strokes, the shape of those at a point.
    pub(crate) strokes: Option<fn(&Survey, Point) -> StrokeShape>,
    /// What the length of those strokes is multiplied by.
    pub(crate) stretch: f32,
    /// The marks of its main lines.
    pub(crate) main: MarkStyle,
    /// The marks of the lines that cross its shade, if any do.
    pub(crate) crossing: Option<MarkStyle>,
    /// How its tone is modelled, and which single lines it gets.
    pub(crate) tone: ToneRule,
    /// What an engraver then does to its lightness, given its share of each cell.
    pub(crate) modelling: Option<fn(&Survey, &Coarse, &mut Fine)>,
}

/// Materials that each [cut](crate::cuts) treats alike.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Family {
    Skin,
    /// Eyes, brows, lips and noses.
    Features,
    Hair,
    /// Fur and feathers.
    Coat,
    Cloth,
    /// Buildings, rocks and all other solid things.
    Thing,
    /// Foliage and grass.
    Plants,
    /// Earth and water.
    Land,
    Sky,
    /// What lies behind the subject, and all that is blurred or flat.
    Ground,
}

/// The three parts of the page, whose edges are crisp. Only the subject can be shared among several rows.
#[derive(Clone, Copy, Debug)]
pub(crate) enum Zone {
    /// The subject, apart from its features. The function gives the share of each cell that is this material, or
    /// `None` if the scene has none. A material gets no more than the rows above it have left.
    Subject(fn(&Survey) -> Option<Coarse>),
    /// The eyes, the brows and the lips. They have the tone of the material that they lie on.
    Features,
    /// All that lies behind the subject, if that is cut. Of its tone rule, only the thresholds are used.
    Ground,
}

/// The pitch of a material. No material is finer than the medium can hold, unless the usual pitch is.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Spacing {
    /// The pitch on a large figure, as a share of the usual one.
    pub(crate) large: f32,
    /// The pitch on a small figure or with none, as a share of the usual one.
    pub(crate) small: f32,
    /// The share of the medium's finest pitch that it may go down to.
    pub(crate) finest: f32,
    /// The pitch of the crossing lines over that of the main lines.
    pub(crate) crossing: f32,
    /// Its coarsest pitch over its finest, which is the one that the other fields give.
    pub(crate) coarsest: f32,
    /// How far it has gone from its finest pitch to its coarsest at a point, from 0 to 1.
    pub(crate) coarseness: fn(&Survey, Point) -> f32,
}

impl Spacing {
    pub(crate) const fn new(large: f32, small: f32) -> Self {
        Self { large, small, finest: 1.0, crossing: 1.0, coarsest: 1.0, coarseness: |_, _| 0.0 }
    }

    /// A pitch that grows from the horizon to the foreground. Both are shares of the usual one.
    pub(crate) const fn receding(horizon: f32, foreground: f32) -> Self {
        Self::varying(horizon, foreground, |survey, at| survey.land.perspective.nearness(at))
    }

    /// A pitch that varies between two shares of the usual one.
    pub(crate) const fn varying(
        finest: f32,
        coarsest: f32,
        coarseness: fn(&Survey, Point) -> f32,
    ) -> Self {
        Self { coarsest: coarsest / finest, coarseness, ..Self::new(finest, finest) }
    }

    /// The finest and the coarsest pitch of one layer, in units of the page.
    pub(crate) fn pitches(&self, scene: &GriddedScene, layer: Layer) -> [f32; 2] {
        let usual = scene.grids.pitch;
        let own = usual * self.large.lerp(self.small, scene.settings.smallness.clamped(0.0, 1.0));
        let finest = Lanes::min(self.finest * scene.settings.finest_pitch, usual);
        let of_layer = if layer == Layer::Crossing { self.crossing } else { 1.0 };
        [own, own * self.coarsest].map(|pitch| Lanes::max(pitch, finest) * of_layer)
    }
}

/// How lines are laid along their directions.
#[derive(Clone, Copy, Debug)]
pub(crate) enum Course {
    /// Straight lines, in the direction at the middle of the page, unless a comb or an occlusion is in their way.
    Ruled,
    /// Ruled lines that are then lifted, as ripples and rough ground lift them. The function gives the lift in pitches, given the material's share of each cell.
    Swaying(fn(&Survey, &Coarse) -> Coarse),
    /// Straight lines, which each facet of the region has in a direction of its own.
    Faceted,
    /// Streamlines of directions that turn gently. They are laid two or three abreast, which is far less work.
    Gentle,
    /// Streamlines that are laid one by one. A line ends at a turn of over so many degrees in one pitch.
    Winding(f32),
    /// Short strokes that lie apart, each along the direction at its own middle. In several inks they are gentle lines.
    Scattered,
    /// Dots in rows.
    Dotted,
}

/// The shape of the pointed strokes at one place.
#[derive(Clone, Copy, Debug)]
pub(crate) struct StrokeShape {
    /// Their usual length, in pitches.
    pub(crate) length: f32,
    /// How far the ends of one stray from its line at the most, in spacings.
    pub(crate) slant: f32,
    /// How far the middle of one bows from its line at the most, in spacings.
    pub(crate) bow: f32,
    /// How much heavier or lighter one is than the tone asks at the most, as a share of that.
    pub(crate) unevenness: f32,
}

impl StrokeShape {
    /// The shape with its length multiplied by `stretch`, and its slant, its bow and its unevenness by `freedom`.
    pub(crate) fn varied(self, stretch: f32, freedom: f32) -> Self {
        Self {
            length: self.length * stretch,
            slant: self.slant * freedom,
            bow: self.bow * freedom,
            unevenness: self.unevenness * freedom,
        }
    }

    /// The shape a fraction `t` of the way to another.
    pub(crate) fn lerp(self, other: Self, t: f32) -> Self {
        Self {
            length: self.length.lerp(other.length, t),
            slant: self.slant.lerp(other.slant, t),
            bow: self.bow.lerp(other.bow, t),
            unevenness: self.unevenness.lerp(other.unevenness, t),
        }
    }
}

/// How a line is cut.
#[derive(Clone, Copy, Debug)]
pub(crate) struct MarkStyle {
    /// Under this coverage a line is all flicks and dots. By one and a half times this it is whole. Separate strokes
    /// grow fewer under it, and no thinner.
    pub(crate) flicks_below: f32,
    /// The distance from one flick to the next, in pitches. A line's width is read four times in that distance.
    pub(crate) period: f32,
    /// How much a line's weight wanders, as a share of itself.
    pub(crate) waver: f32,
    /// The greatest width of a line, as a share of its spacing.
    pub(crate) widest: f32,
    /// How much wider the darkest marks are cut, as a share of themselves, to make up for lying over one another.
    pub(crate) overlap: f32,
    /// How far a line breaks into short, pointed strokes at a point, whatever its tone. At 1 its light parts do.
    pub(crate) broken: fn(&Survey, Point) -> f32,
}

impl MarkStyle {
    /// An even, unbroken line.
    pub(crate) const fn line(period: f32, widest: f32) -> Self {
        Self { flicks_below: 0.0, period, waver: 0.0, widest, overlap: 0.0, broken: |_, _| 0.0 }
    }
}

/// How the picture's coverage becomes that of the marks.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Response {
    /// The paper is bare up to the first of these coverages, and has the most ink from the second.
    pub(crate) range: [f32; 2],
    /// That most ink.
    pub(crate) fullest: f32,
    /// The shares of a mass's own paleness and of its own darkness that are left out, so that the marks show its form instead.
    pub(crate) levelling: [f32; 2],
}

impl Response {
    /// The picture's own coverage.
    pub(crate) const LINEAR: Self = Self::new([0.0, 1.0], 1.0);

    pub(crate) const fn new(range: [f32; 2], fullest: f32) -> Self {
        Self { range, fullest, levelling: [0.0; 2] }
    }

    /// The response with pale and dark masses both levelled.
    pub(crate) const fn levelled(self, levelling: f32) -> Self {
        Self { levelling: [levelling; 2], ..self }
    }

    /// The response with only dark masses levelled.
    pub(crate) const fn lifted(self, levelling: f32) -> Self {
        Self { levelling: [0.0, levelling], ..self }
    }
}

/// How a material's tone is modelled, and the thresholds of its lines. Where materials meet, these are blended.
#[derive(Clone, Copy, Debug)]
pub(crate) struct ToneRule {
    /// What detail of one to six pitches is multiplied by.
    pub(crate) detail_gain: f32,
    /// How far faint, fine detail is smoothed away and the lightest tone is kept from bare paper, from 0 to 1.
    pub(crate) smoothing: f32,
    /// How loose its edge is, from 0 to 1. A loose edge keeps its own tone, and gets no outline.
    pub(crate) looseness: f32,
    /// The lightness that an engraver usually gives its masses, and the share of the way to it that they are brought.
    pub(crate) usual: f32,
    pub(crate) evening: f32,
    /// The coverage that its marks give for the picture's own.
    pub(crate) response: Response,
    /// The coverage from which its shade is crossed.
    pub(crate) crossed_from: f32,
    /// How far a thin dark mark must stand out, in coverage, to be drawn as a single line.
    pub(crate) least_ridge: f32,
    /// How strong a crisp edge must be to be drawn as a single line in dark ink.
    pub(crate) least_edge: f32,
    /// How strong a crisp edge must be to be drawn as a single line in light ink.
    pub(crate) least_light_edge: f32,
}

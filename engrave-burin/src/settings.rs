//! How a scene is cut.

use alloc::vec::Vec;

use engrave_core::Levels;

use crate::cuts::DrawnCut;

/// The settings that the [`Stages`](crate::Stages) depend on. Lengths are in units of the page.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct BurinSettings {
    /// The way that it is drawn. The pitch of a cut other than the burin's is [some times](DrawnCut::spacing) that of the grids.
    pub cut: DrawnCut,
    /// The finest pitch that the screen, the press or the tool can hold. Only eyes and lips are finer.
    pub finest_pitch: f32,
    /// The thinnest mark that the tool leaves. Under a coarse tool, lines drop out where they would be thinner.
    pub thinnest_mark: f32,
    /// Whether the tool is a pen, which counts as a coarse tool even at a wide pitch.
    pub has_pen: bool,
    /// How small the figure is, from 0 for a bust to 1 for a distant figure or none. A small one gets finer lines.
    pub smallness: f32,
    /// How steeply the lines rise to the right, in degrees. With `None`, each material has its own angle.
    pub angle: Option<f32>,
    /// How far the lines bend over the form, from 0 for straight lines to 3. It is usually 1.
    pub relief: f32,
    /// How much of the shade the crossing lines carry, from 0 to 2. It is usually 1.
    pub crosshatch: f32,
    /// The luminances that count as black and as white. With `None`, the subject and each face are exposed for
    /// themselves.
    pub levels: Option<Levels>,
    /// Whether the ink is lighter than the paper, and so carries the light.
    pub light_ink: bool,
    /// For a print in colour, the screen of each ink that is hatched. The tone then keeps to the picture's own.
    pub screens: Option<Vec<InkScreen>>,
}

impl BurinSettings {
    /// Whether they ask for a pen drawing with no hatching at all.
    pub(crate) fn is_contours_alone(&self) -> bool {
        self.cut == DrawnCut::Line && self.crosshatch == 0.0 && self.screens.is_none()
    }
}

impl Default for BurinSettings {
    fn default() -> Self {
        Self {
            cut: DrawnCut::Burin,
            finest_pitch: 0.0,
            thinnest_mark: 0.0,
            has_pen: false,
            smallness: 1.0,
            angle: None,
            relief: 1.0,
            crosshatch: 1.0,
            levels: None,
            light_ink: false,
            screens: None,
        }
    }
}

/// How the lines of one ink differ from those of the others, so that they do not beat.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct InkScreen {
    /// How far all its hatching is turned, in degrees.
    pub turn: f32,
    /// What its pitches are multiplied by, from 1 to 2.
    pub widening: f32,
    /// Whether it also draws the single lines, such as eyelids and edges.
    pub is_key: bool,
}

impl InkScreen {
    /// The screen of a lone ink, and of the darkest of several.
    pub const KEY: Self = Self { turn: 0.0, widening: 1.0, is_key: true };
}

/// A change of tone that moves no line.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Adjustment {
    /// Over 1, it spreads the tones away from middle grey. Under 1, it draws them in.
    pub contrast: f32,
    /// Over 1, it lightens the middle tones. Under 1, it darkens them.
    pub brightness: f32,
}

impl Adjustment {
    /// No change.
    pub const NONE: Self = Self::new(1.0, 1.0);

    /// An adjustment of the contrast and the brightness.
    pub const fn new(contrast: f32, brightness: f32) -> Self {
        Self { contrast, brightness }
    }
}

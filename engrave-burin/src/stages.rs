//! The stages of a cut, in order.

use alloc::{borrow::Cow, vec::Vec};

use engrave_core::Plane;
use engrave_core::simd::Lanes;
use engrave_hatch::{Field, StrokePoint};

use crate::exposure;
use crate::gridded::GriddedScene;
use crate::grids::Fine;
use crate::marks::Marks;
use crate::passes::{self, Pass, SingleLines};
use crate::regions::Regions;
use crate::scene::Scene;
use crate::settings::{Adjustment, InkScreen};
use crate::steps::{Steps, both, pause};
use crate::survey::Survey;
use crate::tone::curve::CoverageCurve;
use crate::tone::{Tone, colour};

/// An adjustment changes a single line's width by its own slope over this much lightness to each side of the line's.
const SLOPE_REACH: f32 = 0.2;
/// A single line's width changes by no more than these factors, so that an outline survives a white that is burnt out. A contrast under 1
/// lowers the first in proportion.
const SINGLE_LINE_GAIN: [f32; 2] = [0.6, 1.3];

/// Cuts a scene in one ink, all at once.
///
/// Time and memory are linear in the size of its planes, and in the page's area over the square of the pitch.
pub fn cut(scene: Scene) -> Marks {
    Steps::new(async { Stages::new(scene).await.marks(Adjustment::NONE).await }).finish()
}

/// All of a cut that does not depend on an [`Adjustment`]: its regions, its tone and its passes.
///
/// Keep it, and a new contrast or brightness only gives the same lines new widths. Run its `async` functions with [`Steps`].
#[derive(Debug)]
pub struct Stages {
    regions: Regions,
    tone: Tone,
    single_lines: SingleLines,
    /// The screen and the passes of each ink.
    inks: Vec<(InkScreen, Vec<Pass>)>,
}

impl Stages {
    /// Finds a scene's regions, and then models its tone and lays its passes.
    pub async fn new(scene: Scene) -> Self {
        let scene = GriddedScene::new(scene);
        let screens = scene.settings.screens.clone().unwrap_or([InkScreen::KEY].into());
        let mut exposed = exposure::automatic(&scene);
        pause().await;
        let regions = Regions::new(Survey::new(scene, &mut exposed).await);
        pause().await;

        let toning = async {
            let scene = &regions.survey.scene;
            let exposed =
                scene.settings.levels.map_or(exposed, |levels| exposure::at_levels(scene, levels));
            let tone = Tone::new(&regions, exposed).await;
            let mut single_lines = SingleLines::default();
            if screens.iter().any(|screen| screen.is_key) {
                pause().await;
                single_lines = SingleLines::trace(&regions, &tone).await;
            }
            (tone, single_lines)
        };
        let ((tone, single_lines), inks) = both(toning, passes::lay(&regions, &screens)).await;
        Self { regions, tone, single_lines, inks }
    }

    /// The first stage: which material each place is.
    pub fn regions(&self) -> &Regions {
        &self.regions
    }

    /// The second stage: how light each place should look.
    pub fn tone(&self) -> &Tone {
        &self.tone
    }

    /// The third stage: where the hatching of every ink lies.
    pub fn passes(&self) -> impl Iterator<Item = &Pass> {
        self.inks.iter().flat_map(|(_, passes)| passes)
    }

    /// The rest of the third stage: the points of each single line.
    pub fn single_lines(&self) -> impl Iterator<Item = &[StrokePoint]> {
        self.single_lines.iter().map(Vec::as_slice)
    }

    /// The last stage, in one ink.
    pub async fn marks(&self, adjustment: Adjustment) -> Marks {
        let coverage = self.tone.adjusted(&self.regions.survey, adjustment);
        pause().await;
        self.ink(0, coverage, adjustment).await
    }

    /// The red, green and blue that a print in colour aims at, in each fine cell. `chroma` is the picture's red, green
    /// and blue, each less its luminance. Separate these colours into inks, and give each ink's share to
    /// [`marks_of_ink`](Self::marks_of_ink).
    pub fn colours(&self, chroma: &[Plane; 3], adjustment: Adjustment) -> [Plane; 3] {
        colour::aimed(self.scene(), self.tone.adjusted(&self.regions.survey, adjustment), chroma)
    }

    /// The last stage for one of the [screens](crate::BurinSettings::screens), whose hatching carries `coverage`. The
    /// adjustment changes only its single lines.
    pub async fn marks_of_ink(&self, ink: usize, coverage: Plane, adjustment: Adjustment) -> Marks {
        self.ink(ink, Fine::stretched(self.scene().grids, coverage), adjustment).await
    }

    /// The part of a coverage that is cut, in each fine cell: none on a bare ground, and less toward the edge of a vignette or a fade.
    pub fn shown(&self, coverage: Plane) -> Plane {
        let scene = self.scene();
        let coverage = Fine::stretched(scene.grids, coverage).masked(scene.vignette.as_ref());
        scene.without_bare_ground(scene.faded(coverage)).into_plane()
    }

    /// How much of each place has paper behind its lines, unless all of the page has.
    pub fn silhouette(&self) -> Option<Field> {
        self.scene().silhouette()
    }

    fn scene(&self) -> &GriddedScene {
        &self.regions.survey.scene
    }

    async fn ink(&self, ink: usize, coverage: Fine, adjustment: Adjustment) -> Marks {
        let (is_key, passes) = match self.inks.get(ink) {
            Some((screen, passes)) => (screen.is_key, &passes[..]),
            None => (false, &[][..]),
        };
        let single_lines =
            if is_key { self.adjusted_single_lines(adjustment) } else { Cow::default() };
        Marks::new(&self.regions, &single_lines, passes, coverage).await
    }

    /// The single lines, made bolder or fainter as far as an adjustment steepens or flattens the tone at their middles.
    fn adjusted_single_lines(&self, adjustment: Adjustment) -> Cow<'_, SingleLines> {
        let mut lines = Cow::Borrowed(&self.single_lines);
        if adjustment == Adjustment::NONE || self.regions.survey.scene.line_art.is_some() {
            return lines;
        }
        let [before, after] =
            [Adjustment::NONE, adjustment].map(|own| CoverageCurve::new(self.scene(), own));
        let least = SINGLE_LINE_GAIN[0] * Lanes::min(adjustment.contrast, 1.0);
        for line in lines.to_mut().iter_mut() {
            let lightness = self.regions.survey.lightness.at(line[line.len() / 2].at);
            let middle = lightness.clamped(SLOPE_REACH, 1.0 - SLOPE_REACH);
            let rise = |curve: &CoverageCurve| {
                curve.of(middle + SLOPE_REACH) - curve.of(middle - SLOPE_REACH)
            };
            let gain = (rise(&after) / rise(&before)).clamped(least, SINGLE_LINE_GAIN[1]);
            line.iter_mut().for_each(|point| point.width *= gain);
        }
        lines
    }
}

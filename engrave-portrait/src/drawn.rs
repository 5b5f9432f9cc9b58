//! The cuts that go through the burin's stages, a short step at a time: the burin cut, and any cut in several inks.

use alloc::{boxed::Box, vec};
use core::ops::ControlFlow;

use engrave_burin::{Adjustment, GroundStyle, Stages, Steps};
use engrave_core::{Inks, Paper};
use engrave_ribbon::Point;

use crate::burin_scene::scene;
use crate::lines::{InkLines, Lines};
use crate::placement::Placement;
use crate::plan::PitchChoice;
use crate::separated::Separator;
use crate::source::Source;
use crate::{PortraitError, PortraitOptions};

/// All that is kept across a new [`Adjustment`].
#[derive(Debug)]
struct KeptStages {
    stages: Stages,
    separator: Option<Separator>,
    has_scenery: bool,
}

/// All that [`KeptStages`] depends on, besides the photo.
#[derive(Debug, PartialEq)]
struct Inputs {
    /// The options, without their adjustment.
    options: PortraitOptions,
    size: Point,
    placement: Placement,
    pitches: PitchChoice,
    thinnest_mark: f32,
    light_ink: bool,
    is_matte_unsure: bool,
    inks: Option<(Inks, Paper)>,
}

/// The stages of one photo's cut, and the work that is under way on them.
#[derive(Debug)]
pub(crate) struct DrawnStages {
    inputs: Inputs,
    wanted: Adjustment,
    /// The stages are either here or in `work`.
    kept: Option<KeptStages>,
    work: Option<Steps<'static, (KeptStages, Adjustment, Lines)>>,
}

impl DrawnStages {
    pub(crate) fn are_needed(source: &Source<'_>) -> bool {
        source.plan.cut.is_drawn() || source.plan.medium.inks.is_some()
    }

    /// Starts on a photo. The `last` stages are used again if only the adjustment differs, even if they are unfinished.
    pub(crate) fn start(source: &Source<'_>, last: Option<Self>) -> Result<Self, PortraitError> {
        let Source { plan, options, .. } = source;
        let wanted = Adjustment::new(options.contrast, options.brightness);
        let inputs = Inputs {
            options: options.with_contrast(1.0).with_brightness(1.0),
            size: plan.medium.size,
            placement: plan.placement,
            pitches: plan.pitches,
            thinnest_mark: plan.medium.thinnest_mark,
            light_ink: source.light_ink,
            is_matte_unsure: source.is_matte_unsure,
            inks: plan.medium.inks.map(|inks| (inks, plan.medium.paper)),
        };
        if let Some(last) = last.filter(|last| last.inputs == inputs) {
            return Ok(Self { wanted, ..last });
        }
        source.photo.check_is_visible()?;
        let (scene, separator) = match &plan.medium.inks {
            Some(inks) => Separator::new(source, inks).map(|(scene, own)| (scene, Some(own)))?,
            None => (scene(source)?, None),
        };
        let has_scenery = scene.ground == GroundStyle::Scene;
        let work = Steps::new(async move {
            ink(KeptStages { stages: Stages::new(scene).await, separator, has_scenery }, wanted)
                .await
        });
        Ok(Self { inputs, wanted, kept: None, work: Some(work) })
    }

    /// Does one step, and gives the lines once they are finished.
    pub(crate) fn step(&mut self) -> Option<Lines> {
        let restarted = self.kept.take().map(|kept| Steps::new(ink(kept, self.wanted)));
        match restarted.or(self.work.take())?.step() {
            ControlFlow::Continue(rest) => {
                self.work = Some(rest);
                None
            }
            ControlFlow::Break((kept, adjustment, lines)) => {
                self.kept = Some(kept);
                (adjustment == self.wanted).then_some(lines)
            }
        }
    }
}

/// Gives the lines their widths, and hands the stages back.
async fn ink(mut kept: KeptStages, adjustment: Adjustment) -> (KeptStages, Adjustment, Lines) {
    let inks = match &mut kept.separator {
        Some(separator) => separator.lines(&kept.stages, adjustment).await,
        None => vec![InkLines::Burin(Box::new(kept.stages.marks(adjustment).await))],
    };
    let silhouette = kept.stages.silhouette();
    let lines = Lines { inks, silhouette, has_scenery: kept.has_scenery };
    (kept, adjustment, lines)
}

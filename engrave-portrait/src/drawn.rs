//! The cuts that go through the burin's stages, a short step at a time: the burin cut, and any cut in several inks.

use alloc::{boxed::Box, vec};
use core::task::{Context, Poll, Waker};
use core::{fmt, pin::Pin};

use engrave_burin::{Scene, Toned};
use engrave_core::{Inks, Paper};
use engrave_ribbon::Point;

use crate::burin_scene::scene;
use crate::lines::{InkLines, Lines};
use crate::placement::Placement;
use crate::plan::PitchChoice;
use crate::separated::Separator;
use crate::source::Source;
use crate::{Cut, PortraitError, PortraitOptions};

/// The options that change only the weight of lines that are already laid.
#[derive(Clone, Copy, Debug, PartialEq)]
struct Adjustment {
    contrast: f32,
    brightness: f32,
}

/// All that is kept across a new [`Adjustment`].
struct Kept {
    scene: Scene,
    separator: Option<Separator>,
}

/// All that [`Kept`] depends on, besides the photo.
#[derive(Debug, PartialEq)]
struct Inputs {
    /// Without their adjustment.
    options: PortraitOptions,
    size: Point,
    placement: Placement,
    pitches: PitchChoice,
    thinnest_mark: f32,
    light_ink: bool,
    is_matte_unsure: bool,
    inks: Option<(Inks, Paper)>,
}

/// A coroutine, which pauses after each step.
type Work = Pin<Box<dyn Future<Output = (Kept, Adjustment, Lines)> + Send>>;

/// The stages of one photo's cut, and the work that is under way on them.
pub(crate) struct DrawnStages {
    inputs: Inputs,
    wanted: Adjustment,
    /// The stages are either here or in `work`.
    kept: Option<Kept>,
    work: Option<Work>,
}

impl DrawnStages {
    pub(crate) fn are_needed(source: &Source<'_>) -> bool {
        source.plan.cut == Cut::Burin || source.plan.medium.inks.is_some()
    }

    /// Starts on a photo. The `last` stages are used again if only the adjustment differs, even if they are unfinished.
    pub(crate) fn start(source: &Source<'_>, last: Option<Self>) -> Result<Self, PortraitError> {
        let Source { plan, options, .. } = source;
        let wanted = Adjustment { contrast: options.contrast, brightness: options.brightness };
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
        let kept = match &plan.medium.inks {
            Some(inks) => {
                let (scene, separator) = Separator::new(source, inks);
                Kept { scene, separator: Some(separator) }
            }
            None => Kept { scene: scene(source), separator: None },
        };
        Ok(Self { inputs, wanted, kept: Some(kept), work: None })
    }

    /// Does one step, and gives the lines once they are finished.
    pub(crate) fn step(&mut self) -> Option<Lines> {
        if let Some(kept) = self.kept.take() {
            self.work = Some(Box::pin(cut(kept, self.wanted)));
        }
        let context = &mut Context::from_waker(Waker::noop());
        let Poll::Ready((kept, adjustment, lines)) = self.work.as_mut()?.as_mut().poll(context)
        else {
            return None;
        };
        self.work = None;
        self.kept = Some(kept);
        (adjustment == self.wanted).then_some(lines)
    }
}

async fn cut(mut kept: Kept, adjustment: Adjustment) -> (Kept, Adjustment, Lines) {
    let mut scene = kept.scene.clone();
    scene.options.contrast = adjustment.contrast;
    scene.options.brightness = adjustment.brightness;
    let silhouette = scene.silhouette();
    let toned = Toned::new(scene).await;
    let inks = match &mut kept.separator {
        Some(separator) => separator.lines(&toned).await,
        None => vec![InkLines::Burin(Box::new(toned.cut(None).await))],
    };
    (kept, adjustment, Lines { inks, silhouette })
}

impl fmt::Debug for DrawnStages {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("DrawnStages").field("inputs", &self.inputs).finish_non_exhaustive()
    }
}

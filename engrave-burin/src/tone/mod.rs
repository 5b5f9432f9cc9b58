//! The second stage: how light each place should look.

pub(crate) mod colour;
mod counterchange;
pub(crate) mod curve;
mod detail;
pub(crate) mod folds;
mod form;
mod gaps;
mod ground;
mod leaves;
pub(crate) mod muzzle;
mod retouch;
pub(crate) mod scenery;
mod simplify;
pub(crate) mod sky;
mod whiskers;

use alloc::vec::Vec;

use engrave_core::simd::{self, Lanes};
use engrave_core::{Plane, combine};
use engrave_hatch::StrokePoint;

use crate::grids::{Fine, mix};
use crate::regions::Regions;
use crate::scene::GroundStyle;
use crate::settings::Adjustment;
use crate::steps::{both, pause};
use crate::survey::Survey;
use curve::CoverageCurve;
pub(crate) use simplify::Simplification;
use whiskers::Whiskers;

/// The picture's tone, as an engraver would model it.
#[derive(Debug)]
pub struct Tone {
    /// The subject's lightness, before any adjustment.
    pub(crate) lightness: Fine,
    /// A stroke for each pupil and small eye in dark ink, and for each animal's catchlight in light ink.
    pub(crate) dots: Vec<Vec<StrokePoint>>,
    pub(crate) whiskers: Whiskers,
    /// Where the subject's tone gives way to the ground's, if that is not at the matte's edge.
    feathered_subject: Option<Fine>,
    /// The coverage with no adjustment.
    pub(crate) unadjusted: Fine,
}

impl Tone {
    /// Models a lightness that has been exposed.
    pub(crate) async fn new(regions: &Regions, exposed: Fine) -> Self {
        let scene = &regions.survey.scene;
        let modelling = async {
            let mut lightness = detail::model(regions, exposed);
            pause().await;

            scenery::even_out(regions, &mut lightness);
            scenery::mark_skyline(&regions.survey, &mut lightness);
            for region in &regions.list {
                if let Some(model) = region.material.modelling.filter(|_| region.bounds.is_some()) {
                    model(&regions.survey, &region.share, &mut lightness);
                    pause().await;
                }
            }
            scenery::calm_blur(&regions.survey, &mut lightness);
            muzzle::tongues(&regions.survey, &mut lightness);
            form::shade(scene, &mut lightness);
            if let Some(simplification) = scene.table().and_then(|table| table.simplification) {
                pause().await;
                lightness = simplification.apply(&regions.survey, &lightness);
            }
            let pupils = retouch::features(&regions.survey, &mut lightness);
            let mut dots = muzzle::finish_eyes(&regions.survey, &mut lightness);
            dots.extend(pupils.into_iter().filter(|_| !scene.settings.light_ink));
            (lightness, dots)
        };
        let feathering =
            async { (ground::feathered_subject(&regions.survey), Whiskers::trace(scene)) };
        let ((lightness, dots), (feathered_subject, whiskers)) = both(modelling, feathering).await;
        pause().await;
        let mut unadjusted =
            coverage(&regions.survey, &lightness, feathered_subject.as_ref(), Adjustment::NONE);
        whiskers.spare(scene, &mut unadjusted);
        Self { lightness, dots, whiskers, feathered_subject, unadjusted }
    }

    /// The subject's lightness in each fine cell, from 0 to 1, with its detail stressed and its faces retouched.
    pub fn lightness(&self) -> &Plane {
        &self.lightness
    }

    /// The share of each fine cell that is to be inked, before any adjustment or vignette. Where the ground is bare,
    /// what lies behind the subject is not cut.
    pub fn coverage(&self) -> &Plane {
        &self.unadjusted
    }

    /// The coverage at an adjustment.
    pub(crate) fn adjusted(&self, survey: &Survey, adjustment: Adjustment) -> Fine {
        if adjustment == Adjustment::NONE {
            return self.unadjusted.clone();
        }
        // A ground that was set off from the subject is adjusted with it, as a part of one picture.
        let scene = &survey.scene;
        if scene.motif.is_some() || matches!(scene.ground, GroundStyle::Soft(_)) {
            return CoverageCurve::readjust(scene, adjustment, &self.unadjusted);
        }
        let mut adjusted =
            coverage(survey, &self.lightness, self.feathered_subject.as_ref(), adjustment);
        self.whiskers.spare(scene, &mut adjusted);
        adjusted
    }
}

/// The coverage of the subject and its ground together.
fn coverage(
    survey: &Survey,
    lightness: &Fine,
    feathered_subject: Option<&Fine>,
    adjustment: Adjustment,
) -> Fine {
    let scene = &survey.scene;
    let curve = CoverageCurve::new(scene, adjustment);
    let mut coverage = counterchange::quieten(survey, curve.apply(lightness));
    if let Some(ground) = ground::coverage(survey, curve, &coverage) {
        coverage = gaps::fill(scene, coverage, &ground);
        let inputs = [&ground, feathered_subject.unwrap_or(&scene.subject)].map(|own| own.values());
        combine!(
            simd::detect(),
            coverage.values_mut(),
            [inputs[0], inputs[1]],
            |own, ground, subject| { ground.lerp(own, subject) }
        );
    }
    if let Some(light) = &scene.added_light {
        let sign = if scene.settings.light_ink { 1.0 } else { -1.0 };
        coverage = mix!(scene.grids, [&coverage, light], |own, light| (own + light * sign)
            .clamped(0.0, 1.0));
    }
    coverage
}

//! From the picture's coverage to the one that a cut gives it: with bare lights, and no darker than its marks can be.

use engrave_core::simd::Lanes;

use crate::cuts::CutTable;
use crate::grids::{Coarse, Fine, mix};
use crate::material::{Family, Response, Zone};
use crate::materials::GROUND;
use crate::regions::Regions;

/// A material is levelled by its mean coverage over this many pitches, toward `LEVEL`.
const MASSES: f32 = 30.0;
const LEVEL: f32 = 0.33;

/// For each unit that is levelled away, the coverage that takes the most ink goes this share of the way to black.
const DEEPENING: f32 = 2.4;

/// The coverage that a cut's marks aim at.
pub(super) fn apply(regions: &Regions, table: &CutTable, coverage: Fine) -> Fine {
    let survey = &regions.survey;
    let scene = &survey.scene;
    let coarse = coverage.reduce();
    let mut excess = Coarse::zero(scene.grids);
    for region in
        regions.list.iter().filter(|region| matches!(region.material.zone, Zone::Subject(_)))
    {
        let levelling = region.material.tone.response.levelling;
        if levelling != [0.0; 2] && region.bounds.is_some() {
            let masses = coarse.blur_within(MASSES, &region.area, LEVEL);
            excess = excess.plus(
                &masses
                    .map(|mass| levelling[usize::from(mass > LEVEL)] * (mass - LEVEL))
                    .times(&region.share),
            );
        }
    }
    let bare = regions
        .blend(|rule| rule.response.range[0])
        .zip(&excess, |bare, excess| Lanes::max(bare + excess, 0.3 * bare));

    let full = regions
        .blend(|rule| rule.response.range[1])
        .zip(&excess, |full, excess| full + Lanes::max(excess, 0.0) * (1.0 - full) * DEEPENING);
    let span = full.zip(&bare, |full, bare| Lanes::max(full - bare, 0.1));
    let fullest = regions.blend(|rule| rule.response.fullest);
    let ground = scene.treated(&GROUND).tone.response;
    let features = (table.treatment)(Family::Features).response;
    mix!(
        scene.grids,
        [&coverage, &bare, &span, &fullest, &survey.feature_mask, &scene.subject],
        |own, bare, span, fullest, feature, subject| {
            let on_subject =
                (((own - bare) / span).clamped(0.0, 1.0) * fullest).lerp(features.of(own), feature);
            ground.of(own).lerp(on_subject, subject)
        }
    )
}

impl Response {
    /// The coverage that the marks give for the picture's own, with no levelling.
    #[inline(always)]
    fn of<L: Lanes>(self, coverage: L) -> L {
        ((coverage - self.range[0]) * (1.0 / (self.range[1] - self.range[0]))).clamped(0.0, 1.0)
            * self.fullest
    }
}

//! The tone of a sky and its clouds.

use engrave_core::simd::Lanes;

use super::scenery::{MASSES, lit_from_above};
use crate::grids::{Coarse, Fine, mix, soft_step};
use crate::survey::Survey;

/// The lightness that a sky loses for each unit of blue over red, when its clouds are told from it.
const BLUE: f32 = 0.15;
/// The smallest part of a cloud that is modelled is this many pitches wide.
const PUFF: f32 = 2.0;
/// The shade of a cloud is deepened by this many times itself, and by no more than this much lightness.
const SHADE_GAIN: f32 = 1.2;
const MOST_SHADE: f32 = 0.1;
/// The top of a puff is lit by this share of its slope.
const TOP_LIGHT: f32 = 0.15;
/// A cloud is this much lighter than the sky round it.
const CLOUDY: [f32; 2] = [0.03, 0.15];
/// The underside of a cloud is this many pitches deep, and loses this much lightness at the most.
const UNDERSIDE: f32 = 4.0;
const UNDERSIDE_SHADE: f32 = 0.25;
/// All but the top of a cloud has this share of that shade.
const BODY_SHADE: f32 = 0.1;
/// A sky is modelled from about this many pitches within its edge. That hides a wrong edge.
const OPEN_SKY: f32 = 4.0;
/// Fine detail over the first of these is a thing, such as a wire or a twig. Under the second it is noise.
const BLEMISH: [f32; 2] = [0.1, 0.03];

/// A sky is clear if it has this much more blue than red. It is then no lighter than `PALEST_BLUE`, and so is ruled.
const CLEAR: [f32; 2] = [0.06, 0.14];
const PALEST_BLUE: f32 = 0.89;
/// What is this much lighter than the sky within `CLOUD` pitches is a cloud, however blue it is.
const BLUISH_CLOUD: [f32; 2] = [0.02, 0.07];
const CLOUD: f32 = 11.0;

/// Smooths the noise from the sky that has some share of each cell, and models its clouds.
pub(crate) fn model(survey: &Survey, share: &Coarse, lightness: &mut Fine) {
    let scene = &survey.scene;
    let light = lightness.reduce();
    let change = if scene.is_in_colour() {
        Coarse::zero(scene.grids)
    } else {
        clouds(survey, share, &light).times(&share.blur(OPEN_SKY).soft_step([0.55, 1.0]))
    };
    let [blue, red] = &scene.colour;
    let clear = blue.minus(red).blur(PUFF).soft_step(CLEAR);
    let cloud =
        light.minus(&light.blur_within(CLOUD, share, 0.5)).blur(PUFF).soft_step(BLUISH_CLOUD);
    let palest = clear.without(&cloud).map(|clear| 1.0.lerp(PALEST_BLUE, clear));
    let near = light.blur_cells(0.7);
    *lightness = mix!(
        scene.grids,
        [lightness, &change, &near, share, &palest],
        |old, change, near, share, palest| {
            let noise = (old - near) * soft_step(BLEMISH, (old - near).abs());
            let past_white = Lanes::max(old - palest, old.all(0.0));
            old - (noise + past_white) * share + change
        }
    );
}

/// What is added to the `light` of a sky to deepen the shade of its clouds, light their tops and shade their undersides.
fn clouds(survey: &Survey, share: &Coarse, light: &Coarse) -> Coarse {
    let core = share.blur_cells(1.0).soft_step([0.7, 1.0]).map(|core| core + 1e-3);
    let [blue, red] = &survey.scene.colour;
    let own = light.zip(&blue.minus(red), |light, blueness| light - BLUE * blueness);
    let puffs = own.blur_within(PUFF, &core, 0.5);
    let detail = puffs.minus(&own.blur_within(MASSES, &core, 0.5));
    let modelling = detail.zip(&lit_from_above(&puffs, PUFF), |detail, lit| {
        let shade = SHADE_GAIN * Lanes::min(detail, 0.0);
        shade / (1.0 - shade / MOST_SHADE) + TOP_LIGHT * lit
    });
    let cloudiness = detail.soft_step(CLOUDY);
    let undersides = lit_from_above(&cloudiness.blur(0.75 * UNDERSIDE), UNDERSIDE)
        .map(|lit| UNDERSIDE_SHADE * Lanes::min(lit - BODY_SHADE, 0.0));
    modelling.plus(&undersides.times(&cloudiness))
}

//! Where the horizon is, and so how near the land is at each height on the page.

use engrave_analysis::Material;
use engrave_core::easing::ramp;
use engrave_core::simd::Lanes;
use engrave_hatch::Point;

use super::shares::MaterialShares;
use crate::grids::Grids;

/// The horizon is just above the first row of which this share is level land or water.
const LEVEL_LAND: f32 = 0.08;
/// With no such land, it is the last row of which this share is sky.
const OPEN_SKY: f32 = 0.15;
/// Where land reaches the top of the page, the horizon lies this share of the page's height above that.
const ABOVE_PAGE: f32 = 0.5;
/// The foreground begins at least this share of the page's height under the horizon. A strip of land at the foot of a
/// picture is no foreground.
const LEAST_DEPTH: f32 = 0.4;

/// Where a figure stands in it, the land is taken to be this many times as deep. Its marks then stay finer than the figure's.
const BEHIND_FIGURE: f32 = 1.7;

/// The heights on the page of the horizon and of the foreground.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Perspective {
    pub(crate) horizon: f32,
    foreground: f32,
}

impl Perspective {
    pub(super) fn new(grids: Grids, materials: &MaterialShares, has_figure: bool) -> Self {
        let height = grids.size.y;
        let land = materials.of_any(&[Material::Water, Material::Grass, Material::Ground]);
        let first_row = land.and_then(|land| {
            let is_land =
                |y: &usize| land.row(*y).iter().sum::<f32>() > LEVEL_LAND * land.width() as f32;
            (0..land.height()).find(is_land).map(|y| y as f32 / land.height() as f32)
        });
        let horizon = match first_row {
            Some(0.0) => -ABOVE_PAGE * height,
            Some(share) => share * height,
            None => materials.of(Material::Sky).map_or(0.0, |sky| {
                let is_sky =
                    |y: &usize| sky.row(*y).iter().sum::<f32>() > OPEN_SKY * sky.width() as f32;
                (0..sky.height())
                    .rfind(is_sky)
                    .map_or(0.0, |y| y as f32 / sky.height() as f32 * height)
            }),
        };
        let depth = Lanes::max(height - horizon, LEAST_DEPTH * height);
        Self { horizon, foreground: horizon + depth * if has_figure { BEHIND_FIGURE } else { 1.0 } }
    }

    /// How near the land at a point is, from 0 at the horizon to 1 in the foreground.
    #[inline]
    pub(crate) fn nearness(&self, at: Point) -> f32 {
        ramp(self.horizon, self.foreground, at.y)
    }
}

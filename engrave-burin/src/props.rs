//! The things that stand before a figure or under it. On a bare ground, the figure would look bitten without them.

use alloc::vec::Vec;

use engrave_analysis::{Material, components};
use engrave_core::DomainTransform;
use engrave_core::simd::Lanes;

use crate::grids::{Coarse, Fine, mix, soft_step};
use crate::motif::share_of;
use crate::scene::Scene;

/// The map of materials spills about this many pitches past a figure.
const SPILL: f32 = 3.0;
/// A prop touches a figure that is within this many pitches above it.
const CONTACT: f32 = 8.0;
/// It does so along this share of the figure's width.
const LEAST_CONTACT: f32 = 0.08;
/// This share of it has the figure somewhere above. What lies mostly beside a figure is behind it.
const LEAST_UNDER: f32 = 0.4;
/// It has no more than this share of the figure's area. Anything larger is furniture.
const LARGEST: f32 = 0.9;
/// Its edge may move this many pitches, to where the picture's luminance changes by `EDGE`. A change under `NOISE` does not count.
const SNAP: f32 = 5.0;
const EDGE: f32 = 0.08;
const NOISE: f32 = 0.01;

impl Scene {
    /// Adds to the matte each thing that hides the lower part of the figure, such as a toy, a bowl or a laptop. This needs a matte and
    /// materials.
    pub fn take_in_props(&mut self) {
        let (Some((matte, _)), Some(map)) = (&mut self.matte, &self.materials) else { return };
        let grids = self.grids;
        let figure = Coarse::stretched(grids, matte.resized(grids.coarse()));
        let is_portable =
            |material| matches!(material, Material::Thing | Material::Cloth | Material::Petals);
        let loose = share_of(grids, map, is_portable).without(&figure);
        let props = under(&figure, &loose.blur(SPILL).soft_step([0.55, 0.65]));
        if !props.has_any() {
            return;
        }
        let mut whole =
            loose.times(&props.blur(SPILL).soft_step([0.0, 0.1])).max(&figure).blur(SPILL);
        let luminance = Coarse::stretched(grids, self.luminance.resized(grids.coarse()));
        let snap = whole.cells(SNAP);
        DomainTransform::new(&[&luminance], NOISE).apply(snap, EDGE, &mut whole);
        let added = whole.times(&props.blur(2.0 * SPILL).soft_step([0.02, 0.12]));
        let own = Fine::stretched(grids, matte.clone());
        let both =
            mix!(grids, [&own, &added], |own, added| Lanes::max(own, soft_step([0.4, 0.6], added)));
        *matte = both.resized(matte.size());
    }
}

/// Those of some things that lie just under a figure, and are not too large.
fn under(figure: &Coarse, things: &Coarse) -> Coarse {
    let columns = figure.width();
    let width_at = |y: usize| figure.row(y).iter().sum::<f32>();
    let width = (0..figure.height()).map(width_at).fold(1.0, f32::max);
    let area: f32 = figure.values().iter().sum();
    let reach = figure.cells(CONTACT) as usize;
    let is_top = |cell: usize| cell >= columns && things.values()[cell - columns] <= 0.5;
    let is_touching = |cell: usize| {
        cell.checked_sub(reach * columns).is_some_and(|above| figure.values()[above] > 0.5)
    };
    let top_of = |x: usize| (0..figure.height()).find(|&y| figure.row(y)[x] > 0.5);
    let tops: Vec<Option<usize>> = (0..columns).map(top_of).collect();
    let is_under = |cell: usize| tops[cell % columns].is_some_and(|top| top < cell / columns);
    let mut props = Coarse::zero(figure.grids());
    for thing in components(things, |share| share > 0.5) {
        let contact = thing.iter().filter(|&&cell| is_top(cell) && is_touching(cell)).count();
        let under = thing.iter().filter(|&&cell| is_under(cell)).count();
        let size = thing.len() as f32;
        if contact as f32 >= LEAST_CONTACT * width
            && under as f32 >= LEAST_UNDER * size
            && size <= LARGEST * area
        {
            thing.iter().for_each(|&cell| props.values_mut()[cell] = 1.0);
        }
    }
    props
}

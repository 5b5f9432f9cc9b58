//! The first stage: which material each place of the page is.

use alloc::vec::Vec;

use engrave_core::simd::{self, Lanes};
use engrave_core::{Plane, combine};
use engrave_hatch::{Point, Rect};

use crate::grids::{Coarse, Fine, simd_zip};
use crate::material::{MaterialRow, ToneRule, Zone};
use crate::materials::MATERIALS;
use crate::scene::GroundStyle;
use crate::survey::Survey;

/// Lines are laid in a cell if more than this share of its surroundings is their region.
pub(crate) const LEAST_SHARE: f32 = 0.01;
/// A share under this is only what rounding has left.
const ROUNDING: f32 = 1e-5;

/// The page, divided among the materials.
#[derive(Debug)]
pub struct Regions {
    pub(crate) survey: Survey,
    pub(crate) list: Vec<Region>,
    /// The subject less its features, if it shows any.
    plain_subject: Option<Fine>,
}

/// The paper that one material has.
#[derive(Debug)]
pub(crate) struct Region {
    pub(crate) material: MaterialRow,
    /// The mask of its zone, unless that is the subject, which several regions share.
    own_mask: Option<Fine>,
    /// The material's share of its zone. It carries on past the zone's edge.
    pub(crate) share: Coarse,
    /// The material's share of each cell.
    pub(crate) area: Coarse,
    /// The material's share of the cells within two of each.
    pub(crate) near: Coarse,
    /// The box round the cells that need its lines, if any do.
    pub(crate) bounds: Option<Rect>,
}

impl Regions {
    /// Gives each row of the table of materials its part of a scene.
    pub(crate) fn new(survey: Survey) -> Self {
        let scene = &survey.scene;
        let features = || scene.subject.times(&survey.feature_mask);
        let has_features = !survey.features.is_empty();
        let plain_subject = has_features.then(|| scene.subject.without(&features()));
        let coarse_subject = plain_subject.as_ref().unwrap_or(&scene.subject).reduce();
        let whole = Coarse::filled(scene.grids, 1.0);
        let mut unclaimed = whole.clone();
        let mut list = Vec::new();
        for material in MATERIALS {
            let (own_mask, share, area) = match material.zone {
                Zone::Subject(find) => {
                    let Some(claim) = find(&survey).filter(Coarse::has_any) else { continue };
                    let share = simd_zip!(claim, &unclaimed, |claim, left| Lanes::min(
                        claim.clamped(0.0, 1.0),
                        left
                    ));
                    unclaimed = unclaimed.without(&share);
                    let area = share.times(&coarse_subject);
                    (None, share, area)
                }
                Zone::Features if !has_features => continue,
                Zone::Features => {
                    let mask = features();
                    let area = mask.reduce();
                    (Some(mask), whole.clone(), area)
                }
                Zone::Ground if scene.ground == GroundStyle::Bare => continue,
                Zone::Ground => (
                    Some(scene.subject.complement()),
                    whole.clone(),
                    scene.coarse_subject.complement(),
                ),
            };
            if share.has_any() {
                let near = area.blur_cells(1.0);
                list.push(Region {
                    material: scene.treated(material),
                    own_mask,
                    share,
                    area,
                    bounds: bounds_of(&near),
                    near,
                });
            }
        }
        Self { survey, list, plain_subject }
    }

    /// The name of each material that the scene has, and its share of each coarse cell.
    pub fn areas(&self) -> impl Iterator<Item = (&'static str, &Plane)> {
        let present = self
            .list
            .iter()
            .filter(|region| region.area.values().iter().any(|&share| share > ROUNDING));
        present.map(|region| (region.material.name, &*region.area))
    }

    /// The mask of a region's [zone](Zone). Those of the three zones add up to 1.
    pub(crate) fn mask<'a>(&'a self, region: &'a Region) -> &'a Fine {
        region
            .own_mask
            .as_ref()
            .or(self.plain_subject.as_ref())
            .unwrap_or(&self.survey.scene.subject)
    }

    /// One column of the tone rules, for each cell: the mean over the subject's materials there.
    pub(crate) fn blend(&self, column: fn(&ToneRule) -> f32) -> Coarse {
        let mut sums = Coarse::zero(self.survey.scene.grids);
        for Region { material, share, .. } in &self.list {
            let value = column(&material.tone);
            if matches!(material.zone, Zone::Subject(_)) && value != 0.0 {
                combine!(simd::detect(), sums.values_mut(), [share.values()], |sum, share| sum
                    + share * value);
            }
        }
        sums
    }
}

/// The box round the cells that have more than the least share.
fn bounds_of(near: &Coarse) -> Option<Rect> {
    let page = near.grids().size;
    let cell = Point::new(page.x / near.width() as f32, page.y / near.height() as f32);
    let is_in = |share: &f32| *share > LEAST_SHARE;
    let mut bounds = Rect::EMPTY;
    for y in 0..near.height() {
        let row = near.row(y);
        let Some(first) = row.iter().position(is_in) else { continue };
        let centre = |x: usize| Point::new((x as f32 + 0.5) * cell.x, (y as f32 + 0.5) * cell.y);
        bounds = bounds
            .union(Rect::new(centre(first), centre(row.iter().rposition(is_in).unwrap_or(first))));
    }
    (bounds != Rect::EMPTY).then_some(bounds)
}

//! Animals' heads, eyes and noses.

use engrave_analysis::{Animal, Material, Pixels, Plane, Point, Rect, Spot, components};

use super::backbone::Backbone;
use super::look::{Look, Part};
use super::sight::Sight;
use super::view::{self, Layer, WHOLE};

/// What an animal is covered in.
pub(crate) const COATS: [Material; 2] = [Material::Fur, Material::Feathers];

/// A head has at least this many patches of the closer look.
const LEAST_PATCHES: f32 = 2.5;

/// A head is dropped if it has under this share of the largest one's area.
const LEAST_HEAD: f32 = 0.12;

/// A head has at least this mean probability of fur or feathers. A soft toy's has less.
const LEAST_COAT: f32 = 0.55;

/// The most heads that are kept.
const MOST_HEADS: usize = 12;

/// A head that has fewer patches than this is looked at again, with the second number of them.
const LEGIBLE_PATCHES: f32 = 90.0;
const HEAD_PATCHES: usize = 196;

/// The most heads that are looked at again.
const MOST_LOOKS: usize = 2;

/// A head that is fewer pixels across than this has no features to find.
const SMALLEST: f32 = 48.0;

/// The margin round a head that is looked at again, as a share of its longer side.
const MARGIN: f32 = 0.15;

/// A patch belongs to an eye or a nose from this probability.
const LEAST_CHANCE: f32 = 0.3;

/// One patch of probability is two eyes if it falls by this much between two peaks.
const SADDLE: f32 = 0.12;

/// An eye lies where a head has at least this probability, which allows for one on the outline.
const ON_HEAD: f32 = 0.15;

/// A second nose is another animal's if it has this share of the first one's radius, and lies this far from it, as a
/// share of the diagonal of the heads' box.
const LIKE_NOSE: f32 = 0.55;
const NOSES_APART: f32 = 0.25;

/// The animals within the subject's matte, the largest head first.
pub(crate) fn find(
    backbone: &Backbone,
    sight: &Sight,
    photo: Pixels<'_>,
    matte: &Plane,
) -> Vec<Animal> {
    let matte = Layer { view: WHOLE, plane: matte.clone() };
    let close = &sight.close;
    let view = close.view();
    let is_head = |look: &Look, place: Point| {
        [Part::Head, Part::Eye, Part::Nose]
            .iter()
            .map(|&part| look.part(part).at(place))
            .sum::<f32>()
    };
    let chance = |place: Point| {
        let coat = (2.0 * sight.chance(&COATS, place)).min(1.0);
        matte.at(place) * coat * sight.blend(place, |look| is_head(look, place))
    };
    let heads = Layer { view, plane: view::plane_over(view, close.subject.plane.size(), chance) };
    let cells_in_patch =
        (heads.plane.values().len() / close.part(Part::Head).plane.values().len()) as f32;

    let mut parts = components(&heads.plane, |chance| chance > 0.5);
    parts.sort_by_key(|part| std::cmp::Reverse(part.len()));
    let largest = parts.first().map_or(0, Vec::len) as f32;
    let least = (LEAST_HEAD * largest).max(LEAST_PATCHES * cells_in_patch);
    parts.retain(|part| part.len() as f32 >= least);
    parts.retain(|part| {
        let coats = part.iter().map(|&index| sight.chance(&COATS, heads.place(index)));
        coats.sum::<f32>() >= LEAST_COAT * part.len() as f32
    });
    parts.truncate(MOST_HEADS);

    let is_small = |head: Rect| {
        let size = view::size_in_pixels(head, photo);
        size.x.max(size.y) < SMALLEST
    };
    let animals = |(number, part): (usize, &Vec<usize>)| {
        let head = heads.bounds(part.iter().copied());
        if part.len() as f32 >= LEGIBLE_PATCHES * cells_in_patch {
            return with_features(&heads, part, close, photo);
        }
        if number >= MOST_LOOKS || is_small(head) {
            return vec![Animal::new(head)];
        }
        let closer =
            Look::new(backbone, photo, view::with_margin(head, MARGIN, photo), HEAD_PATCHES);
        with_features(&heads, part, &closer, photo)
    };
    let mut animals: Vec<_> = parts.iter().enumerate().flat_map(animals).collect();
    if parts.len() <= MOST_LOOKS {
        drop_flanks(&mut animals, &is_small);
    }
    let area = |animal: &Animal| animal.head.size().x * animal.head.size().y;
    animals.sort_by(|a, b| area(b).total_cmp(&area(a)));
    animals
}

/// Beside a head with features, one without any is a flank or a haunch, unless it is too small to show them.
fn drop_flanks(animals: &mut Vec<Animal>, is_small: &dyn Fn(Rect) -> bool) {
    let has_features = |animal: &Animal| animal.nose.is_some() || !animal.eyes.is_empty();
    if animals.iter().any(has_features) {
        animals.retain(|animal| has_features(animal) || is_small(animal.head));
    }
}

/// The animals whose heads take up some cells of a layer. Heads that touch are told apart by their noses.
fn with_features(layer: &Layer, cells: &[usize], look: &Look, photo: Pixels<'_>) -> Vec<Animal> {
    let all = layer.bounds(cells.iter().copied());
    let distance = |a: Point, b: Point| view::size_in_pixels(Rect::around([a, b]), photo).length();
    let mut noses = Vec::<Spot>::new();
    for spot in spots(look.part(Part::Nose), all) {
        let is_another = |nose: &Spot| {
            spot.radius > LIKE_NOSE * nose.radius
                && distance(spot.centre, nose.centre) > NOSES_APART * distance(all.min, all.max)
        };
        noses.extend(noses.iter().all(is_another).then_some(spot));
    }
    let owner = |place: Point| {
        let away = |number: &usize| distance(place, noses[*number].centre);
        (0..noses.len()).min_by(|a, b| away(a).total_cmp(&away(b))).unwrap_or(0)
    };
    let mut eyes = spots(look.part(Part::Eye), all);
    eyes.retain(|eye| layer.at(eye.centre) > ON_HEAD);
    let animal = |number: usize| {
        let own = cells.iter().copied().filter(|&index| owner(layer.place(index)) == number);
        let mut animal = Animal::new(layer.bounds(own));
        animal.nose = noses.get(number).copied();
        animal
            .eyes
            .extend(eyes.iter().filter(|eye| owner(eye.centre) == number).take(Animal::MOST_EYES));
        animal.eyes.sort_by(|a, b| a.centre.x.total_cmp(&b.centre.x));
        animal
    };
    (0..noses.len().max(1)).map(animal).filter(|animal| animal.head.size().x > 0.0).collect()
}

/// The places within a head where a part is likely, the largest first.
fn spots(chances: &Layer, head: Rect) -> Vec<Spot> {
    let spot = |cells: &Vec<usize>| {
        let chance = |index: &usize| chances.plane.values()[*index];
        let patches: f32 = cells.iter().map(chance).sum();
        let moment = cells
            .iter()
            .fold(Point::ZERO, |sum, index| sum + chances.place(*index) * chance(index));
        let radius = (patches / std::f32::consts::PI).sqrt() * chances.cell().x;
        Spot { centre: moment / patches, radius }
    };
    let parts = components(&chances.plane, |chance| chance > LEAST_CHANCE);
    let peaks = parts.into_iter().flat_map(|cells| split_at_saddle(chances, cells));
    let mut spots: Vec<_> =
        peaks.map(|cells| spot(&cells)).filter(|spot| head.contains(spot.centre)).collect();
    spots.sort_by(|a, b| b.radius.total_cmp(&a.radius));
    spots
}

/// Parts some cells between two peaks, if they have a saddle, as they do where the eyes of a broad face run together.
fn split_at_saddle(chances: &Layer, cells: Vec<usize>) -> Vec<Vec<usize>> {
    let chance = |index: usize| chances.plane.values()[index];
    let highest = cells.iter().copied().max_by(|&a, &b| chance(a).total_cmp(&chance(b)));
    let Some(first) = highest.map(|index| chances.place(index)) else { return Vec::new() };
    let prominence =
        |index: usize| chance(index) - chances.at(first.lerp(chances.place(index), 0.5));
    let second = cells.iter().copied().max_by(|&a, &b| prominence(a).total_cmp(&prominence(b)));
    let Some(second) = second.filter(|&index| prominence(index) > SADDLE) else {
        return vec![cells];
    };
    let is_nearer_first = |&index: &usize| {
        let place = chances.place(index);
        (place - first).length() < (place - chances.place(second)).length()
    };
    let (near, far) = cells.into_iter().partition(is_nearer_first);
    vec![near, far]
}

#[cfg(test)]
#[test]
fn a_large_head_with_no_features_is_dropped_only_beside_one_that_has_them() {
    let [flank, far] = [0.4, 0.01].map(|side| Animal::new(Rect::of_size([side, side])));
    let mut head = flank.clone();
    head.nose = Some(Spot { centre: Point::new(0.2, 0.2), radius: 0.02 });
    let kept = |mut animals: Vec<Animal>| {
        drop_flanks(&mut animals, &|head| head.size().x < 0.1);
        animals
    };
    assert_eq!(kept(vec![flank.clone(), head.clone(), far.clone()]), [head, far.clone()]);
    assert_eq!(kept(vec![flank.clone(), far.clone()]), [flank, far]);
}

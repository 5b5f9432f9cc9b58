//! Putting an analysis right with a brush.

use alloc::vec::Vec;

use engrave_core::easing::smoothstep;
use engrave_core::{Pixels, Plane};
use engrave_ribbon::{Point, Rect};

use crate::brush::DistanceField;
use crate::found_head::FoundHead;
use crate::select::Selector;
use crate::{
    Analysis, Animal, BrushStroke, Corrections, Face, Map, Material, MaterialMap, Subject, Tool,
};

/// The longer side of the grid that a stroke is grown on, in pixels. A matte that is finer stays so.
const STROKE_SIDE: f32 = 512.0;
/// The longer side of the grid for materials, in pixels. Maps that are finer stay so.
pub(crate) const REGION_SIDE: f32 = 256.0;
/// The longer side of the grid for light and combing, in pixels.
const COARSE_SIDE: f32 = 128.0;
/// The share of [`Corrections::MOST_LIGHT`] that one stroke adds.
const LIGHT_STEP: f32 = 2.0 / 7.0;
/// The share of a brush's radius that is painted for certain. The rest may lie over an edge.
const CORE: f32 = 0.6;
/// How far a stroke on the matte spreads: this many radii or this share of its extent, whichever is more.
const MATTE_REACH: [f32; 2] = [5.0, 0.55];
/// How far a stroke of a material spreads: in radii, or as a share of its extent.
const REGION_REACH: [f32; 2] = [3.0, 0.1];
/// The blur that tells the rim which a dropped object leaves from a neighbour of that object, as a share of the
/// photo's longer side. A rim of up to half of it goes.
const RIM_BLUR: f32 = 0.012;
/// After that blur, a rim has less than the first share, and the edge of a neighbour has more than the second.
const RIM_SHARES: [f32; 2] = [0.22, 0.36];

/// An analysis while it is being corrected. A stroke costs the same on a photo of any size.
///
/// ```
/// use engrave_analysis::{Analysis, BrushStroke, Format, Pixels, Point, Retouching, Tool};
///
/// let photo = Pixels::new(&[0, 0, 255, 255], 4, 1, Format::Grey)?;
/// let mut retouching = Retouching::new(photo, Analysis::new(photo));
/// retouching.apply(&BrushStroke { tool: Tool::Subject, radius: 0.05, points: vec![Point::new(0.2, 0.5)] });
/// assert!(retouching.analysis().subject.is_some());
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug)]
pub struct Retouching {
    analysis: Analysis,
    selector: Selector,
    /// 1 under the strokes that added to the subject, and −1 under those that took from it.
    marks: Plane,
    /// Every face and every animal that was found. The analysis has those that have not been dropped.
    faces: Vec<FoundHead<Face>>,
    animals: Vec<FoundHead<Animal>>,
}

impl Retouching {
    /// Starts from a photo's analysis, which may have corrections already.
    pub fn new(photo: Pixels<'_>, analysis: Analysis) -> Self {
        let size @ [width, height] = size_for(&analysis, STROKE_SIDE);
        Self {
            selector: Selector::new(photo, size),
            marks: Plane::new(width, height),
            faces: FoundHead::all(&analysis.faces, Face::centre),
            animals: FoundHead::all(&analysis.animals, |animal| {
                animal.head.min.lerp(animal.head.max, 0.5)
            }),
            analysis,
        }
    }

    /// The analysis, with every stroke so far.
    pub fn analysis(&self) -> &Analysis {
        &self.analysis
    }

    /// Adds a stroke.
    pub fn apply(&mut self, stroke: &BrushStroke) {
        match stroke.tool.material() {
            Some(material @ (Material::Skin | Material::Hair | Material::Cloth)) => {
                let chosen = self.paint_matte(stroke);
                self.paint_material(material, &chosen);
            }
            Some(material) => {
                let near = DistanceField::new(stroke, self.marks.size());
                let nothing = self.marks.map(|_| 0.0);
                let reach = reach(stroke, &near);
                let chosen = self.selector.select(&core(&near), &nothing, &nothing, reach);
                self.analysis.materials = Some(self.analysis.materials_or_guess());
                self.paint_material(material, &chosen);
            }
            None if is_for_matte(stroke.tool) => drop(self.paint_matte(stroke)),
            None if stroke.tool == Tool::Comb => self.comb(stroke),
            None => self.paint_light(stroke),
        }
    }

    /// Adds a tap of [`Tool::Subject`] or [`Tool::Background`], which selects or drops all of an `object`, whatever
    /// earlier strokes said of its parts. A face or an animal that is dropped is no longer framed.
    ///
    /// `object` is a matte over the whole photo, such as `engrave-vision` finds. If that is empty, or the tool is
    /// another, the tap is [applied](Self::apply) as a stroke.
    pub fn apply_to_object(&mut self, tap: &BrushStroke, object: &Map) {
        if !is_for_matte(tap.tool) || object.is_empty() {
            return self.apply(tap);
        }
        let under = object.to_plane(self.marks.size());
        self.marks = self.marks.zip(&under, |mark, share| if share > 0.5 { 0.0 } else { mark });
        let old = self.subject(tap.tool).matte.clone();
        let size = finer(finer(self.marks.size(), old.size), object.size);
        let [old, object] = [&old, object].map(|map| map.to_plane(size));
        if tap.tool == Tool::Subject {
            self.set_matte(&old.zip(&object, f32::max), None);
            self.take_regions_from_materials(
                &object.zip(&old, |new, old| f32::from(new > old + 0.5)),
            );
        } else {
            self.set_matte(&without(&old, &object), Some(&object));
        }
        self.trust_matte();
    }

    /// Makes an `object` all of the subject, as a `tap` on it asks. If the object is empty, nothing changes.
    pub fn isolate(&mut self, tap: &BrushStroke, object: &Map) {
        if object.is_empty() {
            return;
        }
        let rest = Map::new(&object.to_plane(object.size).map(|share| 1.0 - share));
        self.apply_to_object(&BrushStroke { tool: Tool::Subject, ..tap.clone() }, object);
        if !rest.is_empty() {
            self.apply_to_object(&BrushStroke { tool: Tool::Background, ..tap.clone() }, &rest);
        }
    }

    fn corrections(&mut self) -> &mut Corrections {
        self.analysis.corrections.get_or_insert_default()
    }

    /// The subject. With none known, the first `tool` says whether to start from nothing or from everything.
    fn subject(&mut self, tool: Tool) -> &mut Subject {
        let blank = || Subject::new(Map::flat(f32::from(tool != Tool::Subject)));
        self.analysis.subject.get_or_insert_with(blank)
    }

    fn paint_light(&mut self, stroke: &BrushStroke) {
        let size = size_for(&self.analysis, COARSE_SIDE);
        let step = if stroke.tool == Tool::Lighten { LIGHT_STEP } else { -LIGHT_STEP };
        let light = &mut self.corrections().light;
        let old = light.to_plane(size).map(Map::to_signed);
        let brush = DistanceField::new(stroke, size).soft();
        *light = Map::signed(&old.zip(&brush, |old, share| old + step * share));
    }

    fn comb(&mut self, stroke: &BrushStroke) {
        let size = size_for(&self.analysis, COARSE_SIDE);
        let near = DistanceField::new(stroke, size);
        for (map, own) in self.corrections().comb.iter_mut().zip(&near.direction) {
            let old = map.to_plane(size).map(Map::to_signed);
            let own = own.blurred_within(0.4 * near.radius, &near.soft(), 0.0);
            *map = Map::signed(&lerp(&old, &own, &near.soft()));
        }
    }

    /// Grows a stroke, and adds that to the subject, or takes it away if it is of the background. Returns what it grew to.
    fn paint_matte(&mut self, stroke: &BrushStroke) -> Plane {
        let size = self.marks.size();
        let near = DistanceField::new(stroke, size);
        let core = core(&near);
        let is_matte = is_for_matte(stroke.tool);
        let sign = if stroke.tool == Tool::Background { -1.0 } else { 1.0 };
        self.marks = self.marks.zip(&core, |old, core| if core > 0.0 { sign } else { old });
        let old = self.subject(stroke.tool).matte.clone();
        let held =
            old.to_plane(size).map(|share| f32::from(is_matte && (share - 0.5) * sign > 0.0));
        let barred = self.marks.map(|mark| f32::from(mark * sign < 0.0));
        let chosen = self.selector.select(&core, &held, &barred, reach(stroke, &near));

        let fine = finer(size, old.size);
        let matte = old.to_plane(fine).zip(&chosen.resized(fine), |own, chosen| {
            if sign > 0.0 { own.max(chosen) } else { own.min(1.0 - chosen) }
        });
        self.set_matte(&matte, None);
        if is_matte {
            self.trust_matte();
        }
        chosen
    }

    /// Replaces the subject's matte. The heads on an object that was `dropped` go with it.
    fn set_matte(&mut self, matte: &Plane, dropped: Option<&Plane>) {
        self.subject(Tool::Subject).matte = Map::new(matte);
        self.analysis.faces = FoundHead::remaining(&mut self.faces, matte, dropped);
        self.analysis.animals = FoundHead::remaining(&mut self.animals, matte, dropped);
    }

    fn trust_matte(&mut self) {
        self.subject(Tool::Subject).is_sure = true;
        self.corrections().has_matte = true;
    }

    /// Gives the `chosen` places a material: in the materials, and in the subject's skin and hair.
    fn paint_material(&mut self, material: Material, chosen: &Plane) {
        let size = size_for(&self.analysis, REGION_SIDE);
        let paint = |map: &mut Map, is_on: bool| {
            let chosen = chosen.resized(finer(size, map.size));
            let old = map.to_plane(chosen.size());
            *map = Map::new(&lerp(&old, &chosen.map(|_| is_on.into()), &chosen));
        };
        paint(&mut self.corrections().painted, true);
        if let Some(Subject { skin, hair, .. }) = &mut self.analysis.subject {
            paint(skin, material == Material::Skin);
            paint(hair, material == Material::Hair);
        }
        if let Some(materials) = &mut self.analysis.materials {
            let size = finer(size, materials.size());
            let chosen = chosen.resized(size);
            *materials = MaterialMap::from_fn(size, |x, y| {
                if chosen.at(x, y) > 0.5 { material } else { materials.at(centre_of(x, y, size)) }
            });
        }
    }

    /// Sets the skin and the hair of the places that were `added` to the subject, where the materials are known.
    fn take_regions_from_materials(&mut self, added: &Plane) {
        let size = size_for(&self.analysis, REGION_SIDE);
        let Analysis { subject: Some(subject), materials: Some(materials), .. } =
            &mut self.analysis
        else {
            return;
        };
        for (map, material) in
            [(&mut subject.skin, Material::Skin), (&mut subject.hair, Material::Hair)]
        {
            let size = finer(size, map.size);
            // Skin and hair extend a little past the matte.
            let near = added.resized(size).blurred(1.0).map(|share| smoothstep(0.0, 0.3, share));
            *map = Map::new(&lerp(&map.to_plane(size), &materials.share(material, size), &near));
        }
    }
}

/// Whether a tool does nothing but add to the subject or take from it.
fn is_for_matte(tool: Tool) -> bool {
    matches!(tool, Tool::Subject | Tool::Background)
}

/// 1 on the pixels that a stroke paints for certain.
fn core(near: &DistanceField) -> Plane {
    let radius = (CORE * near.radius).max(0.8);
    near.distance.map(|distance| f32::from(distance <= radius))
}

/// How many pixels a stroke may spread.
fn reach(stroke: &BrushStroke, near: &DistanceField) -> f32 {
    let [width, height] = near.distance.size().map(|side| side as f32);
    let in_pixels = |at: &Point| Point::new(at.x * width, at.y * height);
    let extent = Rect::around(stroke.points.iter().map(in_pixels)).size().length();
    let [radii, extents] = if is_for_matte(stroke.tool) { MATTE_REACH } else { REGION_REACH };
    (radii * near.radius).max(extents * extent)
}

/// A matte without an object. The two outlines never quite agree, so the thin rim that would be left goes too.
fn without(matte: &Plane, object: &Plane) -> Plane {
    let blur = RIM_BLUR * matte.width().max(matte.height()) as f32;
    let left = matte.zip(object, |own, object| own.min(1.0 - object));
    let [thin, solid] = RIM_SHARES;
    let is_rim = left.blurred(blur).zip(&object.blurred(blur), |left, object| {
        smoothstep(solid, thin, left) * smoothstep(0.02, 0.1, object)
    });
    left.zip(&is_rim, |own, is_rim| own * (1.0 - is_rim))
}

/// The middle of a grid's cell, in fractions of the photo.
pub(crate) fn centre_of(x: usize, y: usize, [width, height]: [usize; 2]) -> Point {
    Point::new((x as f32 + 0.5) / width as f32, (y as f32 + 0.5) / height as f32)
}

/// The size of a grid, or that of another if its longer side is longer.
fn finer(size: [usize; 2], other: [usize; 2]) -> [usize; 2] {
    if other.iter().max() > size.iter().max() { other } else { size }
}

/// A grid of the photo's shape, with this many pixels along its longer side.
pub(crate) fn size_for(analysis: &Analysis, side: f32) -> [usize; 2] {
    let ratio = analysis.aspect_ratio();
    [ratio, 1.0 / ratio].map(|ratio| ((side * ratio.min(1.0) + 0.5) as usize).max(1))
}

/// One plane, moved a share of the way to another.
fn lerp(from: &Plane, to: &Plane, share: &Plane) -> Plane {
    let step = to.zip(from, |to, from| to - from).zip(share, |step, share| step * share);
    from.zip(&step, |from, step| from + step)
}

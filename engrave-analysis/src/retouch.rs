//! Putting an analysis right with a brush.

use alloc::vec::Vec;

use engrave_core::easing::smoothstep;
use engrave_core::{Pixels, Plane};
use engrave_ribbon::{Point, Rect};

use crate::select::Selector;
use crate::{Analysis, Corrections, Map, Subject};

/// The longer side of the grid that the matte is painted on, in pixels.
const MATTE_SIDE: f32 = 512.0;
/// The longer side of the grid for skin, hair and cloth, in pixels.
const REGION_SIDE: f32 = 256.0;
/// The longer side of the grid for light and combing, in pixels.
const COARSE_SIDE: f32 = 128.0;
/// The share of [`Corrections::MOST_LIGHT`] that one stroke adds.
const LIGHT_STEP: f32 = 2.0 / 7.0;
/// The share of a brush's radius that is painted for certain. The rest may lie over an edge.
const CORE: f32 = 0.6;
/// How far a stroke on the matte spreads: this many radii or this share of its extent, whichever is more.
const MATTE_REACH: [f32; 2] = [5.0, 0.55];
/// How far a stroke of skin, hair or cloth spreads: in radii, or as a share of its extent.
const REGION_REACH: [f32; 2] = [3.0, 0.1];

/// What a stroke does.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Tool {
    /// Adds to the subject. The stroke spreads to the nearest edges in the photo.
    Subject,
    /// Takes from the subject. The stroke spreads to the nearest edges in the photo.
    Background,
    /// Marks a part of the subject as skin, out to the nearest edges in the photo.
    Skin,
    /// Marks a part of the subject as hair, out to the nearest edges in the photo.
    Hair,
    /// Marks a part of the subject as cloth, fur or a thing, out to the nearest edges in the photo.
    Cloth,
    /// Turns the lines to run along the stroke.
    Comb,
    /// Lightens what is under the stroke.
    Lighten,
    /// Darkens what is under the stroke.
    Darken,
}

engrave_core::keywords!(
    Tool,
    Subject = "subject",
    Background = "background",
    Skin = "skin",
    Hair = "hair",
    Cloth = "cloth",
    Comb = "comb",
    Lighten = "lighten",
    Darken = "darken"
);

/// One stroke of a brush.
#[derive(Clone, Debug, PartialEq)]
pub struct BrushStroke {
    /// What it does.
    pub tool: Tool,
    /// The brush's radius, as a share of the photo's longer side.
    pub radius: f32,
    /// The brush's path, in fractions of the photo.
    pub points: Vec<Point>,
}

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
}

/// How far each pixel is from a stroke, and the doubled angle of the stroke where it is nearest.
struct DistanceField {
    distance: Plane,
    direction: [Plane; 2],
    radius: f32,
}

impl DistanceField {
    /// Distances are measured out to three radii, and clamped there.
    fn new(stroke: &BrushStroke, [width, height]: [usize; 2]) -> Self {
        let side = width.max(height) as f32;
        let radius = (stroke.radius * side).max(1.0).min(side);
        let mut near = Self {
            distance: Plane::from_fn(width, height, |_, _| 3.0 * radius),
            direction: [(); 2].map(|()| Plane::new(width, height)),
            radius,
        };
        let mut points = Vec::<Point>::new();
        let in_pixels = |at: &Point| Point::new(at.x * width as f32, at.y * height as f32);
        for at in stroke.points.iter().map(in_pixels).filter(|at| at.length() < 1e5) {
            // Shorter steps would follow the hand's tremor.
            if points.last().is_none_or(|last| (at - *last).length() > 0.5 * radius) {
                points.push(at);
            }
        }
        for (&from, &to) in points.iter().zip(points.iter().skip(usize::from(points.len() > 1))) {
            let Rect { min, max } = Rect::around([from, to]).inflate(3.0 * radius);
            let way = (to - from).unit();
            for y in min.y as usize..height.min(max.y as usize + 1) {
                for x in min.x as usize..width.min(max.x as usize + 1) {
                    let at = Point::new(x as f32 + 0.5, y as f32 + 0.5) - from;
                    let distance =
                        (at - way * at.dot(way).clamp(0.0, (to - from).length())).length();
                    if distance < near.distance.at(x, y) {
                        near.distance.row_mut(y)[x] = distance;
                        near.direction[0].row_mut(y)[x] = way.x * way.x - way.y * way.y;
                        near.direction[1].row_mut(y)[x] = 2.0 * way.x * way.y;
                    }
                }
            }
        }
        near
    }

    /// 1 under the brush, falling to 0 beyond its edge.
    fn soft(&self) -> Plane {
        self.distance.map(|distance| smoothstep(1.7 * self.radius, 0.5 * self.radius, distance))
    }
}

impl Retouching {
    /// Starts from a photo's analysis, which may have corrections already.
    pub fn new(photo: Pixels<'_>, analysis: Analysis) -> Self {
        let size @ [width, height] = size_for(&analysis, MATTE_SIDE);
        Self { analysis, selector: Selector::new(photo, size), marks: Plane::new(width, height) }
    }

    /// The analysis, with every stroke so far.
    pub fn analysis(&self) -> &Analysis {
        &self.analysis
    }

    /// Adds a stroke.
    pub fn apply(&mut self, stroke: &BrushStroke) {
        let coarse = size_for(&self.analysis, COARSE_SIDE);
        let mut corrections = self.analysis.corrections.take().unwrap_or_default();
        match stroke.tool {
            Tool::Lighten | Tool::Darken => {
                let step = if stroke.tool == Tool::Lighten { LIGHT_STEP } else { -LIGHT_STEP };
                let old = corrections.light.to_plane(coarse).map(Map::to_signed);
                let brush = DistanceField::new(stroke, coarse).soft();
                corrections.light = Map::signed(&old.zip(&brush, |old, share| old + step * share));
            }
            Tool::Comb => {
                let near = DistanceField::new(stroke, coarse);
                for (map, own) in corrections.comb.iter_mut().zip(&near.direction) {
                    let old = map.to_plane(coarse).map(Map::to_signed);
                    let own = own.blurred_within(0.4 * near.radius, &near.soft(), 0.0);
                    *map = Map::signed(&lerp(&old, &own, &near.soft()));
                }
            }
            _ => self.paint(stroke, &mut corrections),
        }
        self.analysis.corrections = Some(corrections);
    }

    fn paint(&mut self, stroke: &BrushStroke, corrections: &mut Corrections) {
        let size = self.marks.size();
        let regions = size_for(&self.analysis, REGION_SIDE);
        let tool = stroke.tool;
        let near = DistanceField::new(stroke, size);
        let is_matte = matches!(tool, Tool::Subject | Tool::Background);
        let core_radius = (CORE * near.radius).max(0.8);
        let core = near.distance.map(|distance| f32::from(distance <= core_radius));
        // With no subject known, the first stroke says whether to start from nothing or from everything.
        let blank = || Subject::new(Map::flat(f32::from(tool != Tool::Subject)));
        let subject = self.analysis.subject.get_or_insert_with(blank);
        let matte = subject.matte.to_plane(size);
        let sign = if tool == Tool::Background { -1.0 } else { 1.0 };
        self.marks = self.marks.zip(&core, |old, core| if core > 0.0 { sign } else { old });
        let in_pixels = |at: &Point| Point::new(at.x * size[0] as f32, at.y * size[1] as f32);
        let extent = Rect::around(stroke.points.iter().map(in_pixels)).size().length();
        let [radii, extents] = if is_matte { MATTE_REACH } else { REGION_REACH };
        let held = matte.map(|share| f32::from(is_matte && (share - 0.5) * sign > 0.0));
        let barred = self.marks.map(|mark| f32::from(mark * sign < 0.0));
        let reach = (radii * near.radius).max(extents * extent);
        let chosen = self.selector.select(&core, &held, &barred, reach);
        subject.matte = Map::new(&matte.zip(&chosen, |own, chosen| {
            if sign > 0.0 { own.max(chosen) } else { own.min(1.0 - chosen) }
        }));
        if is_matte {
            subject.is_sure = true;
            corrections.has_matte = true;
            return;
        }
        let chosen = chosen.resized(regions);
        for (map, is_on) in [
            (&mut subject.skin, tool == Tool::Skin),
            (&mut subject.hair, tool == Tool::Hair),
            (&mut corrections.painted, true),
        ] {
            *map = Map::new(&lerp(&map.to_plane(regions), &chosen.map(|_| is_on.into()), &chosen));
        }
    }
}

/// A grid of the photo's shape, with this many pixels along its longer side.
fn size_for(analysis: &Analysis, side: f32) -> [usize; 2] {
    let ratio = analysis.aspect_ratio();
    [ratio, 1.0 / ratio].map(|ratio| ((side * ratio.min(1.0) + 0.5) as usize).max(1))
}

/// One plane, moved a share of the way to another.
fn lerp(from: &Plane, to: &Plane, share: &Plane) -> Plane {
    let step = to.zip(from, |to, from| to - from).zip(share, |step, share| step * share);
    from.zip(&step, |from, step| from + step)
}

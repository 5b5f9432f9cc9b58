//! The single lines that are drawn before any hatching: ridges, edges, eyelids and outlines.

use alloc::vec::Vec;

use engrave_analysis::Material;
use engrave_core::combine;
use engrave_core::simd::{self, Lanes};
use engrave_hatch::{Point, Rect, StrokePoint};

use super::ridges::{self, RidgeStyle};
use super::sparse::Taken;
use super::straighten::straighten;
use super::{face_lines, features, silhouette};
use crate::cuts::LineRule;
use crate::gridded::GriddedScene;
use crate::grids::{Coarse, Fine, GridPlane, soft_step};
use crate::material::{NEVER, ToneRule};
use crate::materials::GROUND;
use crate::polygon_mask::bounds_of;
use crate::regions::Regions;
use crate::scene::{GroundStyle, MatteTrust};
use crate::steps::{both, pause};
use crate::survey::Survey;
use crate::tone::Tone;

/// Where marks crowd, as in leaves or gravel, a ridge and an edge must be higher by this many times their mean height.
const RIDGE_CROWDING: f32 = 2.0;
const EDGE_CROWDING: f32 = 0.8;
/// The mean height of crowded marks is taken over this many pitches, and counts from the height `UNCROWDED`.
const CROWD_REACH: f32 = 5.0;
const UNCROWDED: f32 = 0.015;
/// On a building, this share of that height does not count.
const UNCROWDED_WALLS: f32 = 0.6;
/// In the open sky a line must be this many times as high, so that a wire is drawn and the edge of a cloud is not.
const IN_SKY: f32 = 3.0;
/// No line is drawn within this many pitches of the page's border, where scans and crops often have a stray row.
const BORDER: f32 = 2.0;

/// An edge's step is the lesser of its sharp and its broad slope, times these. A ridge is steep on both sides too, but
/// it hardly shows once it is blurred.
const SLOPE_WEIGHTS: [f32; 2] = [0.9, 3.2];
/// The height that the strongest edge counts as.
const HIGHEST_EDGE: f32 = 0.55;
/// A step counts for half of that height if it is this large, plus `HALF_STEP_IN_SHADE` times the coverage round it.
/// An edge between pale tones is seen far better than its size would say.
const HALF_STEP: f32 = 0.12;
const HALF_STEP_IN_SHADE: f32 = 0.3;
/// How much higher an edge counts on its inked side. On the other side its line would stand off like a wire.
const INKED_SIDE: f32 = 0.4;

/// The height of the outline's ridge, as a multiple of the matte's slope; and the least height that is drawn.
const OUTLINE: f32 = 1.1;
const LEAST_OUTLINE: f32 = 0.045;
/// The outline sets in under this coverage round it, and under this looseness of the edge.
const LIGHT: [f32; 2] = [0.3, 0.13];
const FIRM: [f32; 2] = [0.5, 0.1];
/// It also sets in where the coverages within `SIDES` pitches to either side differ by less than this, however dark they are.
const LOST: [f32; 2] = [0.3, 0.15];
const SIDES: f32 = 2.0;
/// The outline of a found matte needs a slope of the picture's luminance of this much to a pitch.
const SEEN: [f32; 2] = [0.005, 0.016];

/// A dark mark that is all ink on bare paper gets a line most of a pitch wide.
const RIDGE: RidgeStyle = RidgeStyle {
    width: |height, beside| 0.9 * (height / Lanes::max(1.0 - beside, 0.3)).clamped(0.0, 1.0),
    longest: 400,
    taper: 4.0,
    smoothing: 3,
};
/// An edge is a hairline at the least, and under half a pitch wide at the most.
const EDGE: RidgeStyle =
    RidgeStyle { width: |height, _| (0.05 + 1.7 * height).clamped(0.0, 0.42), ..RIDGE };
/// A contour is even and unbroken, and smooth enough to lose the steps of a depth map's pixels.
const CONTOUR: RidgeStyle =
    RidgeStyle { width: |_, _| 0.3, longest: 4000, taper: 0.5, smoothing: 10 };

/// A building's line is ruled wherever it strays from straight by less than this many pitches.
const RULED: f32 = 0.55;

/// The burin's tone is blurred by this many pitches before its lines are traced.
const BLUR: f32 = 0.25;
/// On skin, a head or a wall, a line is kept if it has this share of the length that its cut asks for elsewhere.
const SHORTER_DETAIL: f32 = 0.55;
/// On cloth it needs this share.
const LONGER_FOLD: f32 = 1.5;
/// The contour of a figure takes this many times the usual clearance, or the edge just within it would double it.
const ROUND_FIGURE: f32 = 2.0;
/// A rough contour keeps this many pitches farther from the other lines.
const ROUGH_CLEARANCE: f32 = 1.5;

/// The single lines, with the widths that they have before any adjustment.
#[derive(Clone, Debug, Default)]
pub(crate) struct SingleLines {
    /// Outlines, edges and ridges.
    pub(crate) contours: Vec<Vec<StrokePoint>>,
    /// Eyes, lips, noses and whiskers.
    pub(crate) features: Vec<Vec<StrokePoint>>,
}

impl SingleLines {
    pub(crate) async fn trace(regions: &Regions, tone: &Tone) -> Self {
        let survey = &regions.survey;
        let scene = &survey.scene;
        if let Some((lines, nib)) = scene.line_art.as_ref().zip(scene.nib()) {
            let contours = lines.iter().map(|line| drawn_by(line, nib.width)).collect();
            return Self { contours, features: Vec::new() };
        }
        let rule = scene.table().map(|table| table.lines);
        let tracer = SingleLineTracer::new(regions, tone, rule.map_or(BLUR, |rule| rule.blur));
        pause().await;
        let (mut contours, edges) = both(async { tracer.ridges() }, async { tracer.edges() }).await;
        contours.extend(edges);
        if let Some(walls) = survey.materials.of(Material::Building) {
            let on_walls =
                contours.iter_mut().filter(|line| walls.at(line[line.len() / 2].at) > 0.2);
            on_walls.for_each(|line| straighten(line, RULED * scene.grids.pitch));
        }
        let mut features = tone.whiskers.lines(scene, &tracer.soft);
        if !scene.settings.light_ink {
            features.extend(
                survey.features.iter().flat_map(|face| features::lines(face, &tracer.sharp)),
            );
        }
        let mut lines = Self { contours, features };
        if let Some(rule) = rule {
            pause().await;
            lines.embolden(survey, &tracer.soft, rule);
        }
        lines.contours.extend(tracer.contours());
        lines.features.extend(tone.dots.iter().cloned());
        // Landmarks and eyes are known also where a frame has taken someone out.
        let shown = silhouette::shown(scene);
        lines.features.iter_mut().flatten().for_each(|point| point.width *= shown(point.at));
        lines
    }

    /// Draws each face and the subject's contour, and then keeps the strongest of the other lines that have room.
    fn embolden(&mut self, survey: &Survey, coverage: &Coarse, rule: LineRule) {
        let scene = &survey.scene;
        let grids = scene.grids;
        if !scene.settings.light_ink {
            self.features
                .extend(scene.faces.iter().flat_map(|seen| face_lines::of(survey, seen, rule)));
        }
        let mut contours = silhouette::of_figure(survey, coverage, rule);
        let mut taken = Taken::new(grids, rule.clearance);
        self.features.iter().for_each(|line| taken.take(line, 1.0));
        contours.iter().for_each(|line| taken.take(line, ROUND_FIGURE));
        // Fingers are short, and most short lines on cloth are its weave.
        let elsewhere = if scene.has_face() { LONGER_FOLD } else { 1.0 };
        let mut shortest = survey.other.zip(&scene.skin, |other, skin| {
            rule.shortest * 1.0.lerp(elsewhere, other).lerp(SHORTER_DETAIL, skin)
        });
        let faces = scene
            .plain_faces()
            .map(|face| Rect::new(face.centre(), face.centre()).inflate(0.5 * face.height));
        for head in faces.chain(scene.animals.iter().map(|animal| animal.head)) {
            shortest.update(head, &mut |_, _| SHORTER_DETAIL * rule.shortest);
        }
        // The edges of windows are short too.
        if let Some(walls) = survey.materials.of(Material::Building) {
            shortest =
                shortest.zip(walls, |own, wall| own.lerp(SHORTER_DETAIL * rule.shortest, wall));
        }
        if scene.settings.is_contours_alone() {
            contours.extend(taken.admit(silhouette::hairline(survey, rule), &shortest));
        }
        let mut others = taken.admit(core::mem::take(&mut self.contours), &shortest);
        for line in &mut others {
            let widest = line.iter().map(|point| point.width).fold(f32::MIN_POSITIVE, f32::max);
            let gain = Lanes::max(rule.weight, rule.faintest * grids.pitch / widest);
            line.iter_mut().for_each(|point| point.width *= gain);
        }
        contours.append(&mut others);
        let gaps = taken
            .widened(ROUGH_CLEARANCE)
            .admit(silhouette::of_scenery(survey, rule), &Coarse::filled(grids, rule.shortest));
        contours.extend(gaps);
        self.contours = contours;
    }

    pub(crate) fn iter(&self) -> impl Iterator<Item = &Vec<StrokePoint>> {
        self.contours.iter().chain(&self.features)
    }

    pub(crate) fn iter_mut(&mut self) -> impl Iterator<Item = &mut Vec<StrokePoint>> {
        self.contours.iter_mut().chain(&mut self.features)
    }
}

/// A centre line as a nib of some width draws it. One that is hardly longer than that is a dot.
fn drawn_by(line: &[Point], width: f32) -> Vec<StrokePoint> {
    let is_dot = line.iter().all(|&at| (at - line[0]).length() < 1.5 * width);
    let line = if is_dot { &line[line.len() / 2..][..1] } else { line };
    line.iter().map(|&at| StrokePoint { at, width }).collect()
}

/// What the single lines are traced from.
struct SingleLineTracer<'a> {
    regions: &'a Regions,
    /// The coverage, blurred a little.
    sharp: Fine,
    /// The coverage, blurred by one pitch.
    soft: Coarse,
    /// The mean height of the marks round each cell.
    crowd: Coarse,
    /// A ridge along each occlusion and crease, if the scene has any.
    jumps: Option<Fine>,
}

impl<'a> SingleLineTracer<'a> {
    /// A tracer of a tone that is blurred by so many pitches.
    fn new(regions: &'a Regions, tone: &Tone, blur: f32) -> Self {
        let scene = &regions.survey.scene;
        let coverage = scene.without_bare_ground(tone.unadjusted.clone());
        let coarse = coverage.reduce();
        let soft = coarse.blur(0.55 + blur);
        let crowd = coarse.zip(&soft, |sharp, soft| 0.6 * (sharp - soft).abs()).blur(CROWD_REACH);
        Self { regions, sharp: coverage.blur(blur), soft, crowd, jumps: jumps(scene) }
    }

    /// A line along each thin dark mark.
    fn ridges(&self) -> Vec<Vec<StrokePoint>> {
        let least = self.thresholds(|rule| rule.least_ridge, RIDGE_CROWDING);
        ridges::trace(&self.sharp, &self.soft, &least, RIDGE)
    }

    /// A line along each crisp edge, which hatching alone would blunt.
    fn edges(&self) -> Vec<Vec<StrokePoint>> {
        let scene = &self.regions.survey.scene;
        let outline = self.outline();
        let level = simd::detect();
        let planes =
            [&*slopes(&self.sharp), &slopes(&self.soft), &self.sharp, &self.soft, &outline];
        let heights = scene.grids.mix_rows(&planes, &|rows, out| {
            combine!(
                level,
                out,
                [rows[0], rows[1], rows[2], rows[3], rows[4]],
                |_old, sharp_slope, soft_slope, sharp, soft, outline| {
                    let step =
                        Lanes::min(sharp_slope * SLOPE_WEIGHTS[0], soft_slope * SLOPE_WEIGHTS[1]);
                    let height =
                        step * HIGHEST_EDGE / (step + soft.abs() * HALF_STEP_IN_SHADE + HALF_STEP);
                    let side = (sharp - soft) / ((sharp - soft).abs() + 0.05);
                    Lanes::max(height * (side * INKED_SIDE + 1.0), outline)
                }
            );
        });
        let least = if scene.settings.light_ink {
            self.thresholds(|rule| rule.least_light_edge, EDGE_CROWDING)
        } else {
            self.thresholds(|rule| rule.least_edge, EDGE_CROWDING)
        };
        let least = least.zip(&outline.blur_cells(1.0), |least, outline| {
            least.lerp(LEAST_OUTLINE, soft_step([0.0, 0.04], outline))
        });
        ridges::trace(&heights, &heights.soften(), &least, EDGE)
    }

    /// A ridge along the subject's edge, wherever tone alone would lose that. A contour along an occlusion replaces it, as does a cut's own.
    fn outline(&self) -> Coarse {
        let scene = &self.regions.survey.scene;
        if !scene.has_sure_figure() || self.jumps.is_some() || scene.table().is_some() {
            return Coarse::zero(scene.grids);
        }
        let firm = self.regions.blend(|rule| rule.looseness).blur(1.5).soft_step(FIRM);
        let firm = match (&self.regions.survey.coat, &scene.fuzziness) {
            (Some(coat), Some(fuzzy)) => {
                firm.without(&fuzzy.times(&coat.area.blur(1.5).soft_step([0.0, 0.2])))
            }
            _ => firm,
        };
        let figure = scene.figure().reduce();
        let [inside, outside] =
            [&figure, &figure.complement()].map(|side| self.soft.blur_within(SIDES, side, 0.0));
        let is_lost = self
            .soft
            .soft_step(LIGHT)
            .max(&inside.zip(&outside, |a, b| soft_step(LOST, (a - b).abs())));
        let mut weight = is_lost.times(&firm);
        // Where the picture shows no edge, a matte that was found is a guess.
        if scene.matte == Some(MatteTrust::Found) || scene.has_figure_in_scenery() {
            weight = weight.times(&slopes(&scene.luminance.soften()).soft_step(SEEN));
        }
        let weight = weight.masked(scene.vignette.as_ref().map(Fine::reduce).as_ref());
        slopes(&figure).zip(&weight.blur_cells(1.0), |slope, weight| {
            OUTLINE * weight * Lanes::max(slope - 0.1, 0.0)
        })
    }

    /// An even line along each occlusion and crease.
    fn contours(&self) -> Vec<Vec<StrokePoint>> {
        let Some(jumps) = &self.jumps else { return Vec::new() };
        let least = Coarse::filled(jumps.grids(), 0.15);
        let mut lines = ridges::trace(jumps, &jumps.soften(), &least, CONTOUR);
        // A ridge is lost a step before a corner or another contour, so each line runs on to meet that.
        for line in &mut lines {
            for _ in 0..2 {
                let [before, last] = [2, 1].map(|back| line[line.len() - back]);
                line.push(StrokePoint { at: before.at.lerp(last.at, 2.0), ..last });
                line.reverse();
            }
        }
        lines
    }

    /// How high a ridge must be to be drawn in each cell, by one column of the materials' tone rules.
    fn thresholds(&self, column: fn(&ToneRule) -> f32, crowding: f32) -> Coarse {
        let survey = &self.regions.survey;
        let grids = survey.scene.grids;
        let is_own_ground =
            matches!(survey.scene.ground, GroundStyle::Own(_) | GroundStyle::Soft(_));
        let behind =
            if is_own_ground { column(&survey.scene.treated(&GROUND).tone) } else { NEVER };
        let mut least =
            self.regions.blend(column).zip(&survey.scene.coarse_subject, |own, subject| {
                own.lerp(behind, soft_step([0.35, 0.05], subject))
            });
        if let Some(kept) = survey.kept_ground() {
            let drawn =
                kept.max(&survey.scene.coarse_subject.blur_cells(1.0).soft_step([0.0, 0.2]));
            least = least.zip(&drawn, |least, drawn| least / Lanes::max(drawn * drawn, 0.01));
        }
        if let Some(sky) = &survey.sky {
            least = least.zip(&sky.blur(2.0), |least, sky| {
                least * 1.0.lerp(IN_SKY, soft_step([0.85, 1.0], sky))
            });
        }
        if let Some(vignette) = &survey.scene.vignette {
            least = least.zip(&vignette.reduce(), |least, shown| {
                least / (Lanes::min(shown * shown * 1.5, 1.0) + 1e-3)
            });
        }
        // The bars of a window crowd too, and are all wanted.
        let walls = survey.materials.of(Material::Building);
        let crowd = self
            .crowd
            .clone()
            .masked(walls.map(|walls| walls.map(|wall| 1.0 - UNCROWDED_WALLS * wall)).as_ref());
        least =
            least.zip(&crowd, |least, crowd| least + crowding * Lanes::max(crowd - UNCROWDED, 0.0));
        let inner = grids.page().inflate(-BORDER * grids.pitch);
        least.update(grids.page(), &mut |at, least| {
            if inner.contains(at) { least } else { least.max(NEVER) }
        });
        // Along an occlusion, the contour is the only line.
        if let Some(jumps) = &self.jumps {
            least = least.zip(&jumps.soften(), |least, near| {
                least.lerp(NEVER, soft_step([0.02, 0.06], near))
            });
        }
        // An eye's lines come from its landmarks, which place them better.
        for eye in survey.features.iter().flat_map(|face| face.shown_eyes()) {
            least.update(bounds_of(&[&eye.lids]).inflate(0.3 * grids.pitch), &mut |_, _| NEVER);
        }
        least
    }
}

/// A ridge along each occlusion and crease, if the scene has any. The nearer a cell is to a jump, the more of its probes cross that.
fn jumps(scene: &GriddedScene) -> Option<Fine> {
    /// How far the probes reach to each side of a cell's centre, in pitches.
    const PROBES: [f32; 4] = [0.55, 0.4, 0.25, 0.1];
    let all = || scene.occlusions.iter().chain(&scene.creases);
    all().next()?;
    let nearness = Fine::from_fn(scene.grids, &|at| {
        let crosses = |step: Point| all().any(|jumps| jumps.separate(at - step, at + step));
        let reaches = PROBES.iter().map(|probe| probe * scene.grids.pitch);
        let crossing = reaches.take_while(|&reach| {
            crosses(Point::new(reach, 0.0)) || crosses(Point::new(0.0, reach))
        });
        crossing.count() as f32 / PROBES.len() as f32
    });
    Some(nearness.blur(0.3).masked(scene.vignette.as_ref()))
}

/// How much a plane changes in one pitch, at each cell.
fn slopes<const N: usize>(plane: &GridPlane<N>) -> GridPlane<N> {
    let gain = 0.5 * plane.cells(1.0);
    let mut slopes = GridPlane::zero(plane.grids());
    for y in 0..plane.height() {
        let [above, row, below] = [y.saturating_sub(1), y, y + 1].map(|y| plane.row(y));
        let right = row.get(2..).unwrap_or_default();
        combine!(
            simd::detect(),
            &mut slopes.row_mut(y)[1..],
            [row, right, above[1..], below[1..]],
            |_old, left, right, above, below| {
                ((right - left) * (right - left) + (below - above) * (below - above)).sqrt() * gain
            }
        );
    }
    slopes
}

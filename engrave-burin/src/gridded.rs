//! A scene on the page's grids.

use alloc::vec::Vec;

use engrave_analysis::{Animal, Face, MaterialMap};
use engrave_core::Plane;
use engrave_core::simd::Lanes;
use engrave_hatch::{Direction, DirectionField, Field, Occlusions, Point, Rect};

use crate::cuts::CutTable;
use crate::cuts::DrawnCut;
use crate::grids::{Coarse, Fine, Grids, mix};
use crate::line_art;
use crate::marks::Nib;
use crate::material::{MaterialRow, Response, Zone};
use crate::motif::Motif;
use crate::scene::{GroundStyle, MatteTrust, Scene, SeenFace};
use crate::settings::BurinSettings;

/// A tool whose thinnest mark is over this share of the pitch breaks a faint line into dashes that can be seen.
const COARSE_MARK: f32 = 0.15;
/// A pen counts as coarse from this share, so that its drawing keeps its look when a hurried plot widens the pitch.
const COARSE_PEN: f32 = 0.035;
/// Under a coarse tool, the lines of a soft ground lie so far apart that they are whole at this coverage.
pub(crate) const WHOLE_GROUND: f32 = 0.17;
/// Bare paper is black under light ink, so an even pen leaves only this share of its usual tones bare there.
const BARE_IN_LIGHT_INK: f32 = 0.25;
/// A depth map, and what a person has brushed on, are blurred by this many pitches.
const SOFTNESS: f32 = 2.0;

/// A [`Scene`] with each of its planes on a grid. Fields that share a name with the scene's mean the same.
#[derive(Debug)]
pub(crate) struct GriddedScene {
    pub(crate) grids: Grids,
    pub(crate) settings: BurinSettings,
    pub(crate) luminance: Fine,
    pub(crate) colour: [Coarse; 2],
    /// How much of each cell is cut as the subject. With no matte, that is all that the picture reaches.
    pub(crate) subject: Fine,
    pub(crate) coarse_subject: Coarse,
    /// How far the matte that parts the subject from its ground can be trusted, if there is one.
    pub(crate) matte: Option<MatteTrust>,
    /// The matte, if all of the picture is cut: it is only a [hint](MatteTrust::Hint), or the ground is a
    /// [scene](GroundStyle::Scene).
    pub(crate) hint: Option<Fine>,
    /// What the hint marks, if what lies behind that is to be quieter.
    pub(crate) motif: Option<Motif>,
    /// Whether it has a face that is surely one.
    pub(crate) is_of_person: bool,
    /// Whether it is known to be of neither a person nor an animal.
    pub(crate) is_of_thing: bool,
    /// Whether the matte or the hint is [found](MatteTrust::Found).
    is_matte_found: bool,
    /// Along the outline of a figure that has tufts, how far the picture lacks a crisp edge.
    pub(crate) fuzziness: Option<Coarse>,
    /// It is bare unless there is a matte.
    pub(crate) ground: GroundStyle,
    pub(crate) opacity: Option<Fine>,
    pub(crate) extent: Option<Fine>,
    pub(crate) own_ground: Option<Fine>,
    pub(crate) vignette: Option<Fine>,
    pub(crate) fade: Option<Coarse>,
    pub(crate) materials: Option<MaterialMap>,
    pub(crate) animals: Vec<Animal>,
    pub(crate) skin: Coarse,
    pub(crate) hair: Coarse,
    pub(crate) painted: Coarse,
    pub(crate) covered: Coarse,
    pub(crate) faces: Vec<SeenFace>,
    pub(crate) added_light: Option<Coarse>,
    pub(crate) comb: Option<Flow>,
    nearness: Option<Coarse>,
    pub(crate) occlusions: Option<Occlusions>,
    pub(crate) creases: Vec<Occlusions>,
    pub(crate) directions: Option<DirectionField>,
    /// The centre lines of a picture that is a drawing already, if it is to be drawn by pen.
    pub(crate) line_art: Option<Vec<Vec<Point>>>,
}

impl GriddedScene {
    pub(crate) fn new(mut scene: Scene) -> Self {
        let grids = scene.grids;
        let fine = |plane: Plane| Fine::stretched(grids, plane);
        let coarse = |plane: Plane| Coarse::stretched(grids, plane);
        let softened = |plane: Plane| coarse(plane).blur(SOFTNESS);
        let or_zero = |plane: Option<Plane>| plane.map_or_else(|| Coarse::zero(grids), coarse);
        // Contours carry no tone, so they are the same in any ink.
        if scene.settings.is_contours_alone() {
            scene.settings.light_ink = false;
        }
        let line_art =
            (scene.settings.cut == DrawnCut::Line).then(|| line_art::trace(&scene)).flatten();
        let is_of_person = scene.is_of_person();
        let is_of_thing = scene.is_of_thing();
        let is_scene = scene.ground == GroundStyle::Scene;
        let is_matte_found = matches!(scene.matte, Some((_, MatteTrust::Found)));
        let is_sure = matches!(scene.matte, Some((_, MatteTrust::Exact | MatteTrust::Found)));
        let (subject, matte, hint) = match scene.matte.take() {
            Some((plane, trust)) if is_scene || trust == MatteTrust::Hint => {
                (Fine::filled(grids, 1.0), None, Some(fine(plane)))
            }
            Some((plane, trust)) => (fine(plane), Some(trust), None),
            None => (Fine::filled(grids, 1.0), None, None),
        };

        let is_faint = matches!(scene.ground, GroundStyle::Own(share) if share <= 0.0);
        // Skin and hair carry on past the matte, where a picture that is all cut has no ground to hide them.
        let limit = hint.as_ref().map(Fine::reduce);
        let motif =
            limit.as_ref().filter(|_| is_scene && is_sure).map(|matte| Motif::of(&scene, matte));
        let [skin, hair] =
            [scene.skin, scene.hair].map(|share| or_zero(share).masked(limit.as_ref()));
        let extent = scene.extent.map(fine);
        let subject = subject.masked(extent.as_ref());
        Self {
            grids,
            line_art,
            motif,
            is_of_person,
            is_of_thing,
            is_matte_found,
            fuzziness: None,
            fade: scene.fade.map(coarse),
            materials: scene.materials,
            animals: scene.animals,
            settings: scene.settings,
            luminance: fine(scene.luminance),
            colour: scene.colour.map_or([None, None], |parts| parts.map(Some)).map(or_zero),
            coarse_subject: subject.reduce(),
            subject,
            matte,
            hint,
            ground: if matte.is_none() || is_faint { GroundStyle::Bare } else { scene.ground },
            opacity: scene.opacity.map(fine),
            extent,
            own_ground: scene.own_ground.map(fine),
            vignette: scene.vignette.map(fine),
            skin,
            hair,
            painted: or_zero(scene.painted),
            covered: or_zero(scene.covered),
            faces: scene.faces,
            added_light: scene.added_light.map(softened),
            comb: scene.comb.map(|parts| Flow(parts.map(softened))),
            nearness: scene.nearness.map(softened),
            occlusions: scene.occlusions,
            creases: scene.creases,
            directions: scene.directions,
        }
    }

    /// Whether the picture is of a person.
    pub(crate) fn has_face(&self) -> bool {
        !self.faces.is_empty()
    }

    /// Whether a figure stands before scenery, which the hint then parts it from.
    pub(crate) fn has_figure_in_scenery(&self) -> bool {
        self.motif == Some(Motif::Figure)
    }

    /// The mask of the subject, or of the figure that stands before the scenery. It is what the picture is exposed for.
    pub(crate) fn figure(&self) -> &Fine {
        self.hint.as_ref().filter(|_| self.has_figure_in_scenery()).unwrap_or(&self.subject)
    }

    /// The mask that [`figure`](Self::figure) gives.
    pub(crate) fn figure_mut(&mut self) -> &mut Fine {
        let is_hinted = self.has_figure_in_scenery();
        self.hint.as_mut().filter(|_| is_hinted).unwrap_or(&mut self.subject)
    }

    /// Whether there is a figure whose matte a model has found, and is sure of.
    pub(crate) fn has_found_figure(&self) -> bool {
        self.is_matte_found && (self.matte.is_some() || self.has_figure_in_scenery())
    }

    /// Whether there is a matte whose edge is known to be the subject's.
    pub(crate) fn has_sure_matte(&self) -> bool {
        matches!(self.matte, Some(MatteTrust::Exact | MatteTrust::Found))
    }

    /// Whether there is a figure whose edge is sure enough to draw all round.
    pub(crate) fn has_sure_figure(&self) -> bool {
        self.has_sure_matte() || self.has_figure_in_scenery()
    }

    /// Whether it is printed in several inks, which must match the picture's own colours.
    pub(crate) fn is_in_colour(&self) -> bool {
        self.settings.screens.is_some()
    }

    /// Whether its flat areas keep the lightness that they have in the picture. A person is exposed for the face.
    pub(crate) fn keeps_lightness(&self) -> bool {
        self.is_in_colour() && !self.has_face()
    }

    /// The tool's thinnest mark as a share of the pitch, if the tool is coarse.
    pub(crate) fn coarse_mark(&self) -> Option<f32> {
        let least = if self.settings.has_pen { COARSE_PEN } else { COARSE_MARK };
        Some(self.settings.thinnest_mark / self.grids.pitch).filter(|&mark| mark > least)
    }

    /// What sets its cut apart, unless that is the burin cut with a fine tool.
    pub(crate) fn table(&self) -> Option<&'static CutTable> {
        self.settings.cut.table(self.coarse_mark().is_some() && !self.is_in_colour())
    }

    /// The thinnest line of its cut, if lighter tones have fewer lines and no thinner ones.
    pub(crate) fn nib(&self) -> Option<Nib> {
        let table = self.table().filter(|table| table.nib > 0.0 || self.coarse_mark().is_some())?;
        Some(table.nib(self.grids.pitch, self.settings.thinnest_mark))
    }

    /// The row of a material in its cut.
    pub(crate) fn treated(&self, row: &MaterialRow) -> MaterialRow {
        let Some(table) = self.table() else { return *row };
        let mut treatment = (table.treatment)(row.family);
        // An even pen would leave out so light a ruling, though it was asked for.
        if table.is_even && self.is_ruled(row) {
            treatment.response = Response::LINEAR;
        }
        if table.is_even && self.settings.light_ink {
            treatment.response.range[0] *= BARE_IN_LIGHT_INK;
        }
        if let Some(mark) = self.coarse_mark().filter(|_| self.is_soft(row)) {
            treatment.pitch.get_or_insert(Lanes::max(mark / WHOLE_GROUND, row.spacing.large));
        }
        treatment.applied_to(row)
    }

    /// Whether a material is the ground, and that is soft.
    pub(crate) fn is_soft(&self, row: &MaterialRow) -> bool {
        matches!((row.zone, self.ground), (Zone::Ground, GroundStyle::Soft(_)))
    }

    /// Whether a material is the ground, and that is ruled.
    pub(crate) fn is_ruled(&self, row: &MaterialRow) -> bool {
        matches!(row.zone, Zone::Ground) && self.ground == GroundStyle::Ruled
    }

    /// The faces, without what is known of their features.
    pub(crate) fn plain_faces(&self) -> impl DoubleEndedIterator<Item = &Face> + ExactSizeIterator {
        self.faces.iter().map(|seen| &seen.face)
    }

    /// The face that a point belongs to, and its number.
    pub(crate) fn nearest_face(&self, at: Point) -> Option<(usize, &Face)> {
        let distance = |face: &Face| (at - face.centre()).length() / face.height;
        let faces = self.plain_faces().enumerate();
        faces.reduce(|best, next| if distance(next.1) < distance(best.1) { next } else { best })
    }

    /// A coarse plane from a function of each cell's centre and the face that it belongs to. It is 0 beyond `reach` heights
    /// of a face from every face's eyes.
    pub(crate) fn near_faces(&self, reach: f32, value: &dyn Fn(Point, &Face) -> f32) -> Coarse {
        let mut plane = Coarse::zero(self.grids);
        for (number, face) in self.plain_faces().enumerate() {
            plane.update(
                Rect::new(face.eyes, face.eyes).inflate(reach * face.height),
                &mut |at, before| {
                    let is_own = self.faces.len() == 1
                        || self.nearest_face(at).is_some_and(|(nearest, _)| nearest == number);
                    if is_own { value(at, face) } else { before }
                },
            );
        }
        plane
    }

    /// The height of each cell in units of the page, if the scene has a nearness. The nearest cell stands before the
    /// farthest by this share of the page's longer side.
    pub(crate) fn relief(&self, share_of_page: f32) -> Option<Coarse> {
        let height = share_of_page * Lanes::max(self.grids.size.x, self.grids.size.y);
        Some(self.nearness.as_ref()?.map(|near| near * height))
    }

    /// A coverage, less what lies on the ground if that is bare.
    pub(crate) fn without_bare_ground(&self, coverage: Fine) -> Fine {
        coverage.masked((self.ground == GroundStyle::Bare).then_some(&self.subject))
    }

    /// A plane times the mask of the fade, if there is one.
    pub(crate) fn faded(&self, plane: Fine) -> Fine {
        self.fade
            .iter()
            .fold(plane, |plane, mask| mix!(self.grids, [&plane, mask], |own, shown| own * shown))
    }

    /// Where there is paper behind the lines, if not everywhere.
    pub(crate) fn silhouette(&self) -> Option<Field> {
        let has_edge = self.vignette.is_some() || self.fade.is_some();
        (self.matte.is_some() || self.hint.is_some() || has_edge).then(|| {
            let subject = self.subject.clone().masked(self.hint.as_ref());
            self.faded(subject.masked(self.vignette.as_ref())).field
        })
    }
}

/// A direction in each coarse cell, as the two parts of its doubled angle.
#[derive(Debug)]
pub(crate) struct Flow(pub(crate) [Coarse; 2]);

impl Flow {
    /// The flow that a function of each cell's centre and index gives, wherever a plane is over 0.
    pub(crate) fn from_fn(within: &Coarse, direction: &dyn Fn(Point, usize) -> Direction) -> Self {
        let mut parts = [(); 2].map(|()| Coarse::zero(within.grids()));
        within.visit(within.grids().page(), &mut |at, index| {
            if within.values()[index] > 0.0 {
                let doubled = direction(at, index).doubled();
                parts[0].values_mut()[index] = doubled.x;
                parts[1].values_mut()[index] = doubled.y;
            }
        });
        Self(parts)
    }

    #[inline]
    pub(crate) fn of_cell(&self, index: usize) -> Direction {
        Direction::from_doubled(Point::new(self.0[0].values()[index], self.0[1].values()[index]))
    }

    #[inline]
    pub(crate) fn at(&self, at: Point) -> Direction {
        Direction::from_doubled(Point::new(self.0[0].at(at), self.0[1].at(at)))
    }
}

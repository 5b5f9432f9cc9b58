//! What is to be engraved.

use alloc::vec::Vec;

use engrave_analysis::{Animal, Face, MaterialMap};
use engrave_core::{Plane, View};
use engrave_hatch::{Curvature, Direction, DirectionField, Field, Occlusions, Point};

use crate::grids::{Grids, soft_step};
use crate::settings::BurinSettings;

/// A picture, and all that is known of it.
///
/// Each plane may have any size, and is stretched over the page. Only the luminance is needed. A mask or a share runs
/// from 0 to 1, and a value that is not finite counts as 0. Planes that already have the size of their [grid](Grids) are not resampled: the fine one for the
/// luminance and the masks, and the coarse one for the rest.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Scene {
    /// The page and the pitch.
    pub grids: Grids,
    /// How it is cut.
    pub settings: BurinSettings,
    /// The picture, from 0 for black to 1 for white, as sRGB encodes it.
    pub luminance: Plane,
    /// Its blue and its red, each less its luminance. They help to tell one thing from the next.
    pub colour: Option<[Plane; 2]>,
    /// The mask of the subject, and how far that can be trusted. With none, all of the picture is the subject.
    pub matte: Option<(Plane, MatteTrust)>,
    /// What is cut behind the matte.
    pub ground: GroundStyle,
    /// The mask of what is opaque, in a cut-out. Behind the rest there is no picture, so a ground is ruled there.
    pub opacity: Option<Plane>,
    /// The mask of where the picture reaches, if it ends within the page. The subject fades out with it.
    pub extent: Option<Plane>,
    /// The mask of where the ground is the picture's own. Elsewhere it is an even ruling.
    pub own_ground: Option<Plane>,
    /// A mask that thins every line, such as an oval.
    pub vignette: Option<Plane>,
    /// A mask toward whose edge the picture ends raggedly: it grows lighter, and its marks drop out one by one.
    pub fade: Option<Plane>,
    /// What each place is made of. Fur, foliage, water, walls and the rest then get marks of their own.
    pub materials: Option<MaterialMap>,
    /// The animals' heads, in units of the page.
    pub animals: Vec<Animal>,
    /// The share of each place that is skin.
    pub skin: Option<Plane>,
    /// The share of each place that is hair.
    pub hair: Option<Plane>,
    /// The share of each place where a person has said what is skin and hair, so that the cut does not doubt them.
    pub painted: Option<Plane>,
    /// The share of each place that hides a part of a face, as a dark lens does. It keeps its own tone.
    pub covered: Option<Plane>,
    /// The faces, the largest first.
    pub faces: Vec<SeenFace>,
    /// What is added to the lightness at the end, from −1 to 1.
    pub added_light: Option<Plane>,
    /// The way that a person has combed the lines, as the two parts of a
    /// [doubled angle](engrave_hatch::Direction::from_doubled). It has no effect where both are 0.
    pub comb: Option<[Plane; 2]>,
    /// How far each place stands toward the viewer, from 0 to 1. Lines bend over it.
    pub nearness: Option<Plane>,
    /// The places where one part of the surface hides another. Lines stop there, and a contour is drawn.
    pub occlusions: Option<Occlusions>,
    /// More places where a contour is drawn, such as the edges of a box. Lines run on across them.
    pub creases: Vec<Occlusions>,
    /// The way that lines run on all that is neither skin nor hair, over the page.
    pub directions: Option<DirectionField>,
}

impl Scene {
    /// A picture of which nothing else is known.
    pub fn new(grids: Grids, luminance: Plane) -> Self {
        Self {
            grids,
            settings: BurinSettings::default(),
            luminance,
            colour: None,
            matte: None,
            ground: GroundStyle::Bare,
            opacity: None,
            extent: None,
            own_ground: None,
            vignette: None,
            fade: None,
            materials: None,
            animals: Vec::new(),
            skin: None,
            hair: None,
            painted: None,
            covered: None,
            faces: Vec::new(),
            added_light: None,
            comb: None,
            nearness: None,
            occlusions: None,
            creases: Vec::new(),
            directions: None,
        }
    }

    /// Sets the [`occlusions`](Self::occlusions) and the [`nearness`](Self::nearness) from a renderer's distances from
    /// the camera. They may be in any units. A value that is not finite is background.
    pub fn set_depth(&mut self, depth: &Plane) {
        let finite = || depth.values().iter().copied().filter(|distance| distance.is_finite());
        let nearest = finite().fold(f32::MAX, f32::min);
        let farthest = finite().fold(f32::MIN, f32::max);
        // The background is not finite after this either, and so counts as 0.
        self.nearness = Some(depth.map(|distance| (farthest - distance) / (farthest - nearest)));
        self.occlusions = Some(Occlusions::from_depth(depth, self.grids.size));
    }

    /// Sets the [`directions`](Self::directions) and the [`creases`](Self::creases) from a renderer's unit normals, with
    /// x to the right, y up and z toward the viewer. A normal of no length is background.
    ///
    /// Lines run the way that the surface bends most, and so round a tube. Where it bends no one way they are level,
    /// and tilt as the surface turns aside. So they are straight on a plane, and arcs on a sphere.
    pub fn set_normals(&mut self, normals: View<'_, [f32; 3]>) {
        /// Curvature is averaged over this many pitches, which hides the noise of a normal map.
        const SMOOTHING: f32 = 2.0;
        /// The strength of curvature at which lines begin to follow it, and at which they follow only it.
        const TUBULAR: [f32; 2] = [0.1, 0.26];
        /// Perspective gives even a sphere up to this much strength toward its rim, which does not count.
        const AT_RIM: f32 = 0.45;
        /// How far level lines tilt. Under 1, they cannot close into a whorl.
        const TILT: f32 = 0.7;
        let Grids { size, pitch, .. } = self.grids;
        let parts = [0, 1, 2].map(|axis| {
            Plane::from_fn(normals.width(), normals.height(), |x, y| normals.row(y)[x][axis])
        });
        self.creases = parts.iter().map(|part| Occlusions::from_depth(part, size)).collect();
        let [right, up, facing] = parts.map(|part| Field::new(part, size));
        let curvature =
            DirectionField::from_curvature(normals, size, SMOOTHING * pitch, Curvature::Greatest);
        self.directions = Some(curvature.map(|at, bend| {
            let level = Point::new(1.0 + TILT * up.at(at), -TILT * right.at(at));
            let turned_away = 1.0 - facing.at(at);
            let strength = bend.strength() - AT_RIM * turned_away * turned_away;
            Direction::along(level).lerp(bend.normalised(), soft_step(TUBULAR, strength))
        }));
    }
}

/// How far the edge of a matte can be trusted.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum MatteTrust {
    /// A renderer, a cut-out or a person gave it. The subject is outlined wherever tone alone would lose it.
    Exact,
    /// A model found it. It is outlined only where the picture shows an edge, and elsewhere the subject's tone and the
    /// ground's run together.
    Found,
    /// A model found it, and was unsure. It is like a found one, but is never outlined.
    Unsure,
    /// It chooses the kinds of line and gives the silhouette, and changes no tone. All of the picture is cut.
    Hint,
}

/// What is cut behind the subject.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub enum GroundStyle {
    /// Nothing.
    Bare,
    /// Level lines, heavier beside a light subject and lighter beside a dark one.
    Ruled,
    /// The picture's own, with this share of its ink, from 0 to 1.
    Own(f32),
    /// The picture's broad light, with about this share of its ink, and darker behind the subject's lit side. What the
    /// matte may have missed keeps its detail.
    Soft(f32),
    /// The picture's own, in the marks of its materials, and quieter than the subject.
    Scene,
}

/// A face, and which of its features the picture shows.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct SeenFace {
    /// The face, in units of the page.
    pub face: Face,
    /// Whether each eye shows.
    pub shows_eyes: [bool; 2],
    /// Whether the mouth shows.
    pub shows_mouth: bool,
}

impl From<Face> for SeenFace {
    fn from(face: Face) -> Self {
        Self { face, shows_eyes: [true; 2], shows_mouth: true }
    }
}

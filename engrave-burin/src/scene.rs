//! The photo, its regions and its faces, as they lie on the page.

use alloc::vec::Vec;

use engrave_analysis::Face;
use engrave_core::simd::Lanes;
use engrave_core::{Levels, Plane};
use engrave_hatch::{Direction, Field, Point};

use crate::corrected::Corrected;
use crate::grids::{Grids, times};
use crate::pitches::Pitches;
use crate::stencil::Stencil;
use crate::visibility::Visibility;

/// How a scene is to be cut.
#[derive(Clone, Copy, Debug)]
pub struct Settings {
    pub angle: Option<f32>,
    pub relief: f32,
    pub crosshatch: f32,
    pub contrast: f32,
    pub brightness: f32,
    pub levels: Option<Levels>,
    /// The share of its weight that the background is cut at.
    pub background: f32,
    pub is_ruled: bool,
    pub is_soft: bool,
}

/// All that is needed of a request. Planes are on the fine grid, unless they say otherwise.
#[derive(Clone, Debug)]
pub struct Scene {
    pub grids: Grids,
    pub pitches: Pitches,
    pub options: Settings,
    pub light_ink: bool,
    /// Whether its tone is for several inks, which must match the photo's own colours.
    pub is_in_colour: bool,
    /// How far all its hatching is turned, in degrees, so that it does not beat with another ink's.
    pub turn: f32,
    /// The tool's thinnest mark as a share of the pitch, if it is coarse. A ground or a sky is then not crossed.
    pub coarse_mark: Option<f32>,
    pub luminance: Plane,
    /// Two differences of colour, on the coarse grid.
    pub colour: [Plane; 2],
    /// How opaque each cell is, if the photo has transparency.
    pub opaque: Option<Plane>,
    /// How much is within the picture's margins and its oval.
    pub picture: Option<Plane>,
    /// Whether a subject is told from its background.
    pub has_subject: bool,
    /// How much is engraved as subject, before the oval: on the fine grid, and on the coarse one.
    pub engraved: Plane,
    pub coarse_engraved: Plane,
    /// The subject, if its matte is unsure. That chooses the kind of line and gives the silhouette, but changes no tone.
    pub guessed: Option<Plane>,
    /// How much of the subject is left where the photo ends, or fades out before that.
    pub unfaded: Option<Plane>,
    /// How much of the background is the photo's own, and not an even ruling.
    pub own_ground: Option<Plane>,
    /// Whether the models found it, and it was not given.
    pub is_found: bool,
    /// Whether the subject's edge can be trusted.
    pub is_sure: bool,
    /// The shares of the subject that are skin and hair, on the coarse grid.
    pub skin: Plane,
    pub hair: Plane,
    /// How much of each coarse cell is sky. It is looked for once the photo is exposed, if there is no subject.
    pub sky: Plane,
    /// What a person has put right.
    pub corrected: Option<Corrected>,
    /// How near each coarse cell is, from 0 to 1, if a depth map says.
    pub depth: Option<Plane>,
    /// Those that are on the page, in its units.
    pub faces: Vec<Face>,
    /// Which features of each of those the photo shows.
    pub visibility: Vec<Visibility>,
    /// How much of each coarse cell hides a feature, as a dark lens or a mask does.
    pub covered: Plane,
}

impl Scene {
    /// Some ink, thinned toward the picture's oval and gone in its margins.
    pub fn faded(&self, ink: Plane) -> Plane {
        self.picture.iter().fold(ink, |ink, picture| times(&ink, picture))
    }

    /// Where there is paper behind the lines, if not everywhere.
    pub fn silhouette(&self) -> Option<Field> {
        let is_part = self.has_subject || self.guessed.is_some() || self.picture.is_some();
        is_part.then(|| {
            let subject =
                self.guessed.iter().fold(self.engraved.clone(), |all, part| times(&all, part));
            self.grids.field(self.faded(subject))
        })
    }

    /// Whether its flat areas keep the lightness that they have in the photo. A sitter is exposed for the face.
    pub fn keeps_lightness(&self) -> bool {
        self.is_in_colour && self.faces.is_empty()
    }

    /// Whether what lies behind the subject is the photo's own.
    pub fn keeps_ground(&self) -> bool {
        !self.options.is_ruled && self.options.background > 0.0
    }

    /// How much of each coarse cell is within the outline of a face that has a mesh.
    pub fn outlined(&self) -> Plane {
        let mut within = self.skin.map(|_| 0.0);
        for mesh in self.faces.iter().filter_map(|face| face.mesh.as_ref()) {
            Stencil::new(&self.grids, &[&mesh.outline()], 0.3).apply(
                &self.grids,
                &mut within,
                &Lanes::max,
            );
        }
        within
    }

    /// A direction, straightened as far as `relief` is under 1.
    pub fn bent(&self, direction: Direction) -> Direction {
        let Settings { relief, angle, .. } = self.options;
        if relief >= 1.0 {
            direction
        } else {
            Direction::degrees(angle.unwrap_or(0.0)).lerp(direction.normalised(), relief)
        }
    }

    /// The face that a point belongs to, and its number.
    pub fn nearest_face(&self, at: Point) -> Option<(usize, &Face)> {
        let reach = |face: &Face| (at - face.centre()).length() / face.height;
        self.faces
            .iter()
            .enumerate()
            .reduce(|nearest, next| if reach(next.1) < reach(nearest.1) { next } else { nearest })
    }
}

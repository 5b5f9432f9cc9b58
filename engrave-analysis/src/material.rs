//! What each part of a photo is made of.

use alloc::vec::Vec;

use engrave_core::{Colour, Plane, keywords};
use engrave_ribbon::Point;

use crate::Map;

/// What a part of a photo is made of.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Material {
    /// The sky, with its clouds.
    Sky,
    /// The sea, a lake or a river.
    Water,
    /// Trees, bushes and leaves.
    Foliage,
    /// The heads of flowers.
    Petals,
    /// A lawn or a meadow.
    Grass,
    /// Earth, sand, snow or paving.
    Ground,
    /// Stones, cliffs and mountains.
    Rock,
    /// The outside of a building.
    Building,
    /// Walls, floors and backdrops indoors.
    Room,
    /// Any other solid thing, such as a car, a cup or a pair of sunglasses.
    Thing,
    /// An animal's coat or hide.
    Fur,
    /// A bird's plumage.
    Feathers,
    /// A person's bare skin.
    Skin,
    /// A person's hair or beard.
    Hair,
    /// Clothes, hats and other fabric.
    Cloth,
}

keywords!(
    Material,
    Sky = "sky",
    Water = "water",
    Foliage = "foliage",
    Petals = "petals",
    Grass = "grass",
    Ground = "ground",
    Rock = "rock",
    Building = "building",
    Room = "room",
    Thing = "thing",
    Fur = "fur",
    Feathers = "feathers",
    Skin = "skin",
    Hair = "hair",
    Cloth = "cloth"
);

impl Material {
    /// Every material. `material as usize` is its index here, and its number in a stored file.
    pub const ALL: [Self; 15] = [
        Self::Sky,
        Self::Water,
        Self::Foliage,
        Self::Petals,
        Self::Grass,
        Self::Ground,
        Self::Rock,
        Self::Building,
        Self::Room,
        Self::Thing,
        Self::Fur,
        Self::Feathers,
        Self::Skin,
        Self::Hair,
        Self::Cloth,
    ];

    /// Whether it is a part of a place out of doors.
    pub const fn is_scenery(self) -> bool {
        matches!(
            self,
            Self::Sky
                | Self::Water
                | Self::Foliage
                | Self::Grass
                | Self::Ground
                | Self::Rock
                | Self::Building
        )
    }

    /// The opaque colour that stands for the material in an overlay and in its key.
    pub const fn colour(self) -> Colour {
        let [red, green, blue] = match self {
            Self::Sky => [135, 206, 250],
            Self::Water => [0, 92, 200],
            Self::Foliage => [20, 115, 50],
            Self::Petals => [255, 130, 200],
            Self::Grass => [150, 220, 70],
            Self::Ground => [205, 175, 125],
            Self::Rock => [115, 115, 125],
            Self::Building => [140, 35, 55],
            Self::Room => [220, 215, 235],
            Self::Thing => [0, 200, 190],
            Self::Fur => [165, 90, 20],
            Self::Feathers => [255, 150, 20],
            Self::Skin => [255, 77, 51],
            Self::Hair => [255, 217, 0],
            Self::Cloth => [140, 70, 220],
        };
        Colour([red, green, blue, u8::MAX])
    }
}

/// One [`Material`] for each cell of a grid that is stretched over a photo.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct MaterialMap {
    /// Row after row.
    pub(crate) cells: Vec<Material>,
    /// Each side is from 1 to [`Map::LONGEST_SIDE`].
    pub(crate) size: [usize; 2],
}

impl MaterialMap {
    /// Asks for the material of each cell, by its column and its row. Each side is first clamped between 1 and
    /// [`Map::LONGEST_SIDE`].
    pub fn from_fn(size: [usize; 2], mut material: impl FnMut(usize, usize) -> Material) -> Self {
        let size @ [width, height] = size.map(|side| side.clamp(1, Map::LONGEST_SIDE));
        let cells = (0..width * height).map(|index| material(index % width, index / width));
        Self { cells: cells.collect(), size }
    }

    /// The number of columns and the number of rows.
    pub fn size(&self) -> [usize; 2] {
        self.size
    }

    /// The material of every cell, row after row.
    pub fn cells(&self) -> &[Material] {
        &self.cells
    }

    /// The material at a point, in fractions of the photo. Past the photo, its edge repeats.
    pub fn at(&self, point: Point) -> Material {
        let [width, height] = self.size;
        let cell =
            |fraction: f32, count: usize| ((fraction * count as f32) as usize).min(count - 1);
        self.cells[cell(point.y, height) * width + cell(point.x, width)]
    }

    /// How much of each pixel is of one material, from 0 to 1, on a grid of any size.
    pub fn share(&self, material: Material, size: [usize; 2]) -> Plane {
        let [width, height] = self.size;
        Plane::from_fn(width, height, |x, y| f32::from(self.cells[y * width + x] == material))
            .resized(size)
    }
}

//! From a box and some options to a track, and to the composition that fills it.

use alloc::vec::Vec;

use engrave_core::Random;
use engrave_core::simd::Lanes;
use engrave_ribbon::{Point, Rect};

use crate::border::{self, Fringes};
use crate::composer::{Composer, pick};
use crate::track::Track;
use crate::{Kind, Ornament, OrnamentError, OrnamentOptions, ground, rosette};

/// A frame's usual depth, as a share of its box's shorter side.
const FRAME_DEPTH: f32 = 0.14;
/// The pitches in a frame's depth.
const FRAME_PITCHES: f32 = 19.0;

impl Ornament {
    /// Composes an ornament in a box of this size.
    pub fn new(size: impl Into<Point>, options: &OrnamentOptions) -> Result<Self, OrnamentError> {
        Self::with_thinnest(size, options, 0.0)
    }

    /// Composes an ornament with no line under `thinnest`, which is the least width that a pen, a laser or a screen
    /// can hold. The pitch widens to suit such lines.
    pub fn with_thinnest(
        size: impl Into<Point>,
        options: &OrnamentOptions,
        thinnest: f32,
    ) -> Result<Self, OrnamentError> {
        let size = size.into();
        let mut random = Random::new(options.seed);
        let shorter = Lanes::min(size.x, size.y);
        // Each kind's usual depth, its greatest depth, and the pitches in its depth.
        let (usual, most, pitches) = match options.kind {
            Kind::Rosette => (0.5 * shorter, 0.5 * shorter, 44.0),
            Kind::Band => (shorter, shorter, 22.0),
            Kind::Border | Kind::Oval => (FRAME_DEPTH * shorter, 0.4 * shorter, FRAME_PITCHES),
            Kind::Ground => (shorter, shorter, 130.0),
        };
        let asked = options.depth.filter(|_| options.kind != Kind::Ground);
        let depth = Lanes::min(asked.unwrap_or(usual), most);
        let usual_pitch = if options.kind == Kind::Rosette { usual } else { depth } / pitches;
        let blank = Self::blank(size, options, usual_pitch, thinnest)?;
        let pitch = blank.pitch;
        let overhang = ground::OVERHANG * pitch;
        let petals = pick(&mut random, &[10.0, 10.0, 12.0, 12.0, 14.0, 16.0, 18.0]);
        let is_radial = random.unit() < 0.5;
        let lobe = random.between(0.75, 1.05);
        let lobes_of =
            |lobe: f32| move |length: f32| lobes(options, length / Lanes::max(lobe, 5.0 * pitch));
        let composer = |track| Composer::new(blank.clone(), track, random.clone(), options);
        let level = [Point::new(0.0, 0.5 * size.y), Point::new(size.x, 0.5 * size.y)];
        let upright = [Point::new(0.5 * size.x, 0.0), Point::new(0.5 * size.x, size.y)];
        let frame_lobes = lobes_of(lobe * depth);
        Ok(match options.kind {
            Kind::Rosette => {
                let round = core::f32::consts::PI * 0.75 * shorter;
                let track = Track::oval(size, 0.25 * usual, &lobes_of(round / petals));
                Self {
                    is_circular: size.x == size.y,
                    ..rosette::compose(composer(track), usual, depth)
                }
            }
            Kind::Band => {
                let ends = if size.x >= size.y { level } else { upright };
                let track = Track::path(&ends, false, depth, &frame_lobes);
                border::compose(composer(track), depth, Fringes::Both)
            }
            Kind::Border => {
                let track = Track::border(size, depth, &frame_lobes);
                border::compose(composer(track), depth, Fringes::Inner)
            }
            Kind::Oval => {
                let track = Track::oval(size, 0.5 * depth, &frame_lobes);
                border::compose(composer(track), depth, Fringes::Outer)
            }
            Kind::Ground if is_radial && size.x.max(size.y) < 1.7 * shorter => {
                let radius = 0.5 * size.length() + overhang;
                let way = |degrees: u16| Point::heading(90.0 - f32::from(degrees));
                let circle: Vec<_> =
                    (0..360).map(|degrees| size * 0.5 + way(degrees) * (0.5 * radius)).collect();
                let track = Track::path(&circle, true, radius, &|_| lobes(options, petals));
                ground::compose(composer(track), 0.9 * radius)
            }
            Kind::Ground => {
                let depth = size.y + 2.0 * overhang;
                let track = Track::path(&level, false, depth, &lobes_of(55.0 * lobe * pitch));
                ground::compose(composer(track), depth)
            }
        })
    }

    /// Composes a band along a path within a box. The path should turn no tighter than half of the band's depth.
    pub fn along(
        size: impl Into<Point>,
        path: &[Point],
        is_closed: bool,
        options: &OrnamentOptions,
    ) -> Result<Self, OrnamentError> {
        let size = size.into();
        let mut path = path.to_vec();
        let mut random = Random::new(options.seed);
        let usual = FRAME_DEPTH * Lanes::min(size.x, size.y);
        let depth = Lanes::min(options.depth.unwrap_or(usual), Lanes::max(size.x, size.y));
        let ornament = Self::blank(size, options, depth / FRAME_PITCHES, 0.0)?;
        path.dedup();
        if is_closed && path.len() > 1 && path.first() == path.last() {
            path.pop();
        }
        let length: f32 = path.windows(2).map(|ends| (ends[1] - ends[0]).length()).sum();
        if !(length > 1e-3 && path.iter().all(|&at| Rect::of_size(size).contains(at))) {
            return Err(OrnamentError::Path);
        }
        if length * depth > ornament.pitch * ornament.pitch * Self::MOST_CELLS as f32 {
            return Err(OrnamentError::TooFine);
        }
        let lobe = Lanes::max(random.between(0.75, 1.05) * depth, 5.0 * ornament.pitch);
        let track = Track::path(&path, is_closed, depth, &|length| lobes(options, length / lobe));
        Ok(border::compose(Composer::new(ornament, track, random, options), depth, Fringes::Both))
    }
}

/// The lobes that the options give, or else the even number that is nearest to `suited`.
fn lobes(options: &OrnamentOptions, suited: f32) -> u16 {
    let even = (2.0 * (0.5 * suited).nearest()).clamped(4.0, 4000.0);
    options.lobes.map_or(even as u16, |lobes| lobes as u16)
}

//! A composed ornament.

use alloc::vec::Vec;
use core::fmt;

use engrave_core::Random;
use engrave_core::options::{OptionError, Options};
use engrave_core::simd::Lanes;
use engrave_ribbon::{Ink, Point, Polygons};

use crate::border::{self, Fringes};
use crate::lathe::{Lathe, pick};
use crate::track::Track;
use crate::{Envelopes, Guilloche, Kind, OrnamentOptions, ground, rosette};

/// The finest pitch that is chosen, in CSS pixels. Finer lines would be seen as grey.
const FINEST_PITCH: f32 = 1.1;
/// The least pitch, in thinnest lines.
const LEAST_PITCH: f32 = 3.6;

/// Solid ink between two envelopes, with lines cut out of it.
#[derive(Clone, Debug)]
pub(crate) struct Panel {
    pub(crate) solid: Envelopes,
    pub(crate) cuts: Vec<Guilloche>,
}

/// Some guilloches in two inks, composed for one size of box. Lengths are CSS pixels.
///
/// Time and memory are linear in its area over the square of its pitch.
#[derive(Clone, Debug)]
pub struct Ornament {
    pub(crate) size: Point,
    pub(crate) pitch: f32,
    pub(crate) thinnest: f32,
    pub(crate) is_round: bool,
    pub(crate) lines: Vec<(Ink, Guilloche)>,
    /// They are in the first ink.
    pub(crate) panels: Vec<Panel>,
    pub(crate) footprint: Polygons,
}

/// Why an ornament could not be composed.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum OrnamentError {
    /// An option is out of its range.
    Option(OptionError),
    /// A side of the box is not from 0.5 to a million.
    Size,
    /// The box holds more than [`Ornament::MOST_CELLS`] squares of the pitch, or is over 20,000 pitches long.
    TooFine,
    /// The path has no length, or a point that is not in the box.
    Path,
}

impl fmt::Display for OrnamentError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(match self {
            Self::Option(error) => return error.fmt(f),
            Self::Size => "the width and the height must be from half a pixel to a million",
            Self::TooFine => "the pitch is too fine for an ornament this large: the limit is about 1,400 lines each way",
            Self::Path => "the path must have two points that differ, and must keep within its box",
        })
    }
}

impl core::error::Error for OrnamentError {}

impl Ornament {
    /// The second ink.
    pub const ACCENT: Ink = Ink(1);
    /// The most squares of one pitch that a box may hold.
    pub const MOST_CELLS: usize = 1 << 21;

    /// Composes one in a box of this size.
    pub fn new(size: impl Into<Point>, options: &OrnamentOptions) -> Result<Self, OrnamentError> {
        Self::with_thinnest(size, options, 0.0)
    }

    /// The same, with no line thinner than a pen, a laser or a screen can hold. The pitch allows for that.
    pub fn with_thinnest(
        size: impl Into<Point>,
        options: &OrnamentOptions,
        thinnest: f32,
    ) -> Result<Self, OrnamentError> {
        let (size, mut random) = (size.into(), Random::new(options.seed));
        let shorter = Lanes::min(size.x, size.y);
        // Each kind's usual depth and its greatest, and the pitches in that.
        let (usual, most, pitches) = match options.kind {
            Kind::Rosette => (0.5 * shorter, 0.5 * shorter, 44.0),
            Kind::Band => (shorter, shorter, 22.0),
            Kind::Border | Kind::Oval => (0.14 * shorter, 0.4 * shorter, 19.0),
            Kind::Ground => (shorter, shorter, 130.0),
        };
        let depth = Lanes::min(
            options.depth.filter(|_| options.kind != Kind::Ground).unwrap_or(usual),
            most,
        );
        let blank = Self::blank(
            size,
            options,
            if options.kind == Kind::Rosette { usual } else { depth } / pitches,
            thinnest,
        )?;
        let (pitch, beyond) = (blank.pitch, ground::overhang(blank.pitch));
        let (petals, is_round, lobe) = (
            pick(&mut random, &[10.0, 10.0, 12.0, 12.0, 14.0, 16.0, 18.0]),
            random.unit() < 0.5,
            random.between(0.75, 1.05),
        );
        let lobes_of =
            |lobe: f32| move |length: f32| lobes(options, length / Lanes::max(lobe, 5.0 * pitch));
        let lathe = |track| Lathe {
            ornament: blank.clone(),
            track,
            pitch,
            random: random.clone(),
            options: *options,
        };
        let [start, end] = if size.x >= size.y {
            [[0.0, 0.5 * size.y], [size.x, 0.5 * size.y]]
        } else {
            [[0.5 * size.x, 0.0], [0.5 * size.x, size.y]]
        }
        .map(Point::from);
        Ok(match options.kind {
            Kind::Rosette => {
                let round = core::f32::consts::PI * 0.75 * shorter;
                let lathe = lathe(Track::oval(size, 0.25 * usual, &lobes_of(round / petals)));
                Self { is_round: size.x == size.y, ..rosette::compose(lathe, usual, depth) }
            }
            Kind::Band => border::compose(
                lathe(Track::path(&[start, end], false, depth, &lobes_of(lobe * depth))),
                depth,
                Fringes { outer: true, inner: true },
            ),
            Kind::Border => border::compose(
                lathe(Track::border(size, depth, &lobes_of(lobe * depth))),
                depth,
                Fringes { outer: false, inner: true },
            ),
            Kind::Oval => border::compose(
                lathe(Track::oval(size, 0.5 * depth, &lobes_of(lobe * depth))),
                depth,
                Fringes { outer: true, inner: false },
            ),
            Kind::Ground if is_round && size.x.max(size.y) < 1.7 * shorter => {
                let radius = 0.5 * size.length() + beyond.x;
                let circle: Vec<_> = (0..360_u16)
                    .map(|degrees| {
                        size * 0.5 + Point::heading(90.0 - f32::from(degrees)) * (0.5 * radius)
                    })
                    .collect();
                ground::compose(
                    lathe(Track::path(&circle, true, radius, &|_| lobes(options, petals))),
                    0.9 * radius,
                )
            }
            Kind::Ground => {
                let (ends, depth) = (
                    [[0.0, 0.5 * size.y], [size.x, 0.5 * size.y]].map(Point::from),
                    size.y + 2.0 * beyond.y,
                );
                ground::compose(
                    lathe(Track::path(&ends, false, depth, &lobes_of(55.0 * lobe * pitch))),
                    depth,
                )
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
        let (size, mut path, mut random) = (size.into(), path.to_vec(), Random::new(options.seed));
        let depth = Lanes::min(
            options.depth.unwrap_or(0.14 * Lanes::min(size.x, size.y)),
            Lanes::max(size.x, size.y),
        );
        let ornament = Self::blank(size, options, depth / 19.0, 0.0)?;
        path.dedup();
        path.truncate(
            path.len() - usize::from(is_closed && path.len() > 1 && path.first() == path.last()),
        );
        let length: f32 = path.windows(2).map(|ends| (ends[1] - ends[0]).length()).sum();
        if !(length > 1e-3
            && path.iter().all(|&at| engrave_ribbon::Rect::of_size(size).contains(at)))
        {
            return Err(OrnamentError::Path);
        }
        if length * depth > ornament.pitch * ornament.pitch * Self::MOST_CELLS as f32 {
            return Err(OrnamentError::TooFine);
        }
        let (pitch, lobe) =
            (ornament.pitch, Lanes::max(random.between(0.75, 1.05) * depth, 5.0 * ornament.pitch));
        let track = Track::path(&path, is_closed, depth, &|length| lobes(options, length / lobe));
        Ok(border::compose(
            Lathe { ornament, track, pitch, random, options: *options },
            depth,
            Fringes { outer: true, inner: true },
        ))
    }

    /// An ornament with nothing in it yet, whose pitch is `usual` unless the options give one.
    fn blank(
        size: Point,
        options: &OrnamentOptions,
        usual: f32,
        thinnest: f32,
    ) -> Result<Self, OrnamentError> {
        options.validate().map_err(OrnamentError::Option)?;
        if ![size.x, size.y].iter().all(|side| (0.5..=1e6).contains(side)) {
            return Err(OrnamentError::Size);
        }
        let (longer, thinnest) = (Lanes::max(size.x, size.y), thinnest.clamped(0.0, 1e4));
        let suited = Lanes::max(Lanes::max(usual, FINEST_PITCH), longer / 1200.0);
        let pitch = Lanes::max(options.pitch.unwrap_or(suited), LEAST_PITCH * thinnest);
        if size.x * size.y > pitch * pitch * Self::MOST_CELLS as f32 || longer > 20_000.0 * pitch {
            return Err(OrnamentError::TooFine);
        }
        Ok(Self {
            size,
            pitch,
            thinnest,
            is_round: false,
            lines: Vec::new(),
            panels: Vec::new(),
            footprint: Vec::new(),
        })
    }

    /// The width and the height of its box.
    pub fn size(&self) -> Point {
        self.size
    }

    /// About how far apart its lines lie.
    pub fn pitch(&self) -> f32 {
        self.pitch
    }

    /// What it stands on: all of a rosette, with its open middle; and of a frame, only the frame.
    pub fn footprint(&self) -> &Polygons {
        &self.footprint
    }
}

/// The lobes that the options give, or else the even number that is nearest to `suited`.
fn lobes(options: &OrnamentOptions, suited: f32) -> u16 {
    options
        .lobes
        .map_or((2.0 * (0.5 * suited).nearest()).clamped(4.0, 4000.0) as u16, |lobes| lobes as u16)
}

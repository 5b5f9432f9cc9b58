//! What a laser marks.

use engrave_core::options::is;
use engrave_core::{Colour, noise};

/// Something that a laser marks, as the option `material` names it. Its settings are starting points, and have not been tried on hardware.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Substrate {
    /// The mark is pale on a dark ground.
    Slate,
    /// The mark is dark, and spreads.
    Wood,
    /// Anodised aluminium, which takes the finest lines. The mark is pale.
    Anodised,
    /// White tile under a coat that fires black.
    Tile,
    /// It is frosted from the back, and seen against the dark.
    Glass,
    /// A stamp. What is burnt away does not print.
    Rubber,
}

engrave_core::keywords!(
    Substrate,
    Slate = "slate",
    Wood = "wood",
    Anodised = "anodised",
    Tile = "tile",
    Glass = "glass",
    Rubber = "rubber"
);

/// What a [`Substrate`] sets, where no option does. Lengths are millimetres.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct SubstrateSettings {
    /// Whether what is burnt comes out lighter than what is not.
    pub(crate) invert: bool,
    /// Whether the picture is left standing, and all the rest is burnt away.
    pub(crate) is_relief: bool,
    /// Whether the picture is turned over.
    pub(crate) mirror: bool,
    /// The width of the burn in one pass.
    pub(crate) spot: f32,
    /// The pixels to an inch of a PNG.
    pub(crate) dpi: f32,
    /// The thinnest line that is drawn.
    pub(crate) min_line: f32,
}

impl SubstrateSettings {
    /// How much wider a line comes out than it is drawn, if it is burnt in rows at `dpi` with this spot.
    pub(crate) fn spread(spot: f32, dpi: f32) -> f32 {
        (spot - 25.4 / dpi).max(0.0)
    }
}

impl Substrate {
    /// Reads its name, in either spelling.
    pub fn parse(text: &str) -> Option<Self> {
        text.parse().ok().or(is(text, "anodized").then_some(Self::Anodised))
    }

    /// Its starting points.
    pub(crate) const fn settings(self) -> SubstrateSettings {
        let (invert, mirror, spot, dpi, min_line) = match self {
            Self::Slate => (true, false, 0.1, 317.5, 0.1),
            Self::Wood => (false, false, 0.15, 254.0, 0.12),
            Self::Anodised => (true, false, 0.08, 317.5, 0.1),
            Self::Tile => (false, false, 0.1, 317.5, 0.1),
            Self::Glass => (true, true, 0.18, 200.0, 0.16),
            Self::Rubber => (true, true, 0.1, 317.5, 0.15),
        };
        SubstrateSettings {
            invert,
            is_relief: matches!(self, Self::Rubber),
            mirror,
            spot,
            dpi,
            min_line,
        }
    }

    /// Turns a row of grey pixels, in which black is burnt, into how that looks. For rubber, that is how its impression
    /// looks. The row starts at `start`, and a pixel is `pixel` wide, both in millimetres.
    pub(crate) fn paint(self, row: &mut [[u8; 4]], start: [f32; 2], pixel: f32) {
        /// The mottling changes so slowly along a row that this many pixels share one sample of it.
        const RUN: usize = 8;
        for (index, run) in row.chunks_mut(RUN).enumerate() {
            let [ground, mark] = self.colours([start[0] + (index * RUN) as f32 * pixel, start[1]]);
            run.iter_mut().for_each(|own| *own = mark.over(!own[0], ground, u8::MAX).0);
        }
    }

    /// The colours of its ground and of its mark at a place, in millimetres.
    fn colours(self, [x, y]: [f32; 2]) -> [Colour; 2] {
        // Its ground and its mark; how much it is mottled; and the size of that, across and down.
        let (ground, mark, depth, [across, down]) = match self {
            Self::Slate => ([47, 50, 55], [196, 198, 196], 0.2, [11.0, 3.5]),
            Self::Wood => ([226, 193, 145], [58, 34, 19], 0.09, [60.0, 1.3]),
            Self::Anodised => ([22, 23, 27], [222, 224, 228], 0.08, [40.0, 0.2]),
            Self::Tile => ([246, 245, 240], [24, 24, 26], 0.008, [20.0, 20.0]),
            Self::Glass => ([18, 32, 36], [214, 228, 230], 0.08, [50.0, 50.0]),
            Self::Rubber => ([30, 42, 96], [248, 246, 238], 0.04, [1.0, 1.0]),
        };
        let (x, y) = (x / across, y / down);
        let mottle =
            noise(x, y + 1.5 * noise(0.7 * x, 0.1 * y)[0])[0] + 0.5 * noise(3.1 * x, 3.1 * y)[0];
        let shaded = |[red, green, blue]: [u8; 3], depth: f32| {
            let [red, green, blue] =
                [red, green, blue].map(|byte| (f32::from(byte) * (1.0 + depth * mottle)) as u8);
            Colour([red, green, blue, u8::MAX])
        };
        [shaded(ground, depth), shaded(mark, 0.25 * depth)]
    }
}

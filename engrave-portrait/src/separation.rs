//! Separating colours into real inks.

use alloc::{vec, vec::Vec};

use color::{Lab, OpaqueColor, Srgb};

use engrave_core::easing::ramp;
use engrave_core::simd::Lanes;
use engrave_core::{Colour, Inks, NamedInk, Paper};

/// Rec. 709 weights of red, green and blue.
const LUMINANCE: [f32; 3] = [0.2126, 0.7152, 0.0722];
/// The colours along each edge of the table.
const NODES: usize = 33;
/// How much an error in a* or b* counts, beside one in L*. A colour that the inks cannot reach keeps its
/// lightness first, so the picture keeps its form.
const CHROMA_WEIGHT: f32 = 0.5;
/// What a solid coat of any ink but the key costs, in squared ΔE. It leaves greys to the key where it can.
const INK_COST: f32 = 6.0;
/// The steps of the Levenberg-Marquardt method, its damping, and the sweeps over the inks that solve each step.
const STEPS: usize = 7;
const DAMPING: f32 = 40.0;
const SWEEPS: usize = 14;

/// Inks that come within the first of these of black, or of white, in luminance, are asked for colours as they are.
/// From the second on, that end of the scale is drawn in all the way to what they can give.
const SHORTFALL: [f32; 2] = [0.15, 0.35];

/// Encoded sRGB, from 0 to 1.
type Rgb = [f32; 3];
/// The share of the paper that each ink covers.
type Coverages = [f32; Inks::MOST];

/// How much of each of some inks gives each colour, on one paper.
///
/// The inks' lines are taken to cross at random, so a mixture is Neugebauer's. It is averaged in encoded sRGB,
/// as a screen shows the lines, and much as paper does. The fit is by least squares in CIELAB.
///
/// ```
/// use engrave_portrait::{Colour, Separation};
///
/// let mut separation = Separation::new(&"cyan,magenta,yellow".parse()?, Colour::WHITE);
/// let [cyan, magenta, yellow, ..] = separation.coverages([1.0, 0.5, 0.25]);
/// assert!(cyan < 0.02 && (magenta - 0.5).abs() < 0.02 && (yellow - 0.75).abs() < 0.02);
/// # Ok::<(), engrave_core::ParseError>(())
/// ```
#[derive(Clone, Debug)]
pub struct Separation {
    inks: Inks,
    paper: Colour,
    key: usize,
    /// The colours that stand for black and for white.
    ends: [Rgb; 2],
    /// By red, green and blue. Each is fitted when it is first needed.
    table: Vec<Option<Coverages>>,
}

impl Separation {
    /// The most of the paper that one ink covers. Its lines always keep a gap.
    pub const MOST_COVERAGE: f32 = 0.95;

    /// Some inks on a paper.
    ///
    /// If `paper` is mostly transparent, [`Paper`] assumes one. An ink that is darker than the paper is taken to be a
    /// dye, and any other to hide what is under it.
    pub fn new(inks: &Inks, paper: Colour) -> Self {
        let paper = Paper::under(inks.iter().map(|ink| ink.colour), paper);
        let inks = inks.on(paper);
        let paper = paper.colour();
        let contrast = |number: usize| (inks[number].colour.luminance() - paper.luminance()).abs();
        let key = (0..inks.len())
            .fold(0, |key, number| if contrast(number) > contrast(key) { number } else { key });
        let ends = [[0.0; 3], [1.0; 3]];
        let unscaled = Self { inks, paper, key, ends, table: vec![None; NODES.pow(3)] };
        Self { ends: unscaled.reachable_ends(), ..unscaled }
    }

    fn reachable_ends(&self) -> [Rgb; 2] {
        let solid = |is_used: &dyn Fn(usize) -> bool| {
            let coverages: Coverages = core::array::from_fn(|ink| {
                if ink < self.inks.len() && is_used(ink) { Self::MOST_COVERAGE } else { 0.0 }
            });
            self.mixture(&coverages)
        };
        let darkest = solid(&|ink| self.inks[ink].is_dye);
        let lightest = (0..self.inks.len()).map(|only| solid(&|ink| ink == only)).fold(
            rgb(self.paper),
            |best, next| {
                if dot(next, LUMINANCE) > dot(best, LUMINANCE) { next } else { best }
            },
        );
        [(darkest, 0.0), (lightest, 1.0)].map(|(reached, ideal): (Rgb, f32)| {
            let share = ramp(SHORTFALL[0], SHORTFALL[1], (dot(reached, LUMINANCE) - ideal).abs());
            reached.map(|channel| ideal.lerp(channel, share))
        })
    }

    /// A photo's colour, moved into the range of tones that the inks have. Pale inks would otherwise be solid in all
    /// but the highlights, and the picture would lose its form.
    pub fn within_reach(&self, rgb: [f32; 3]) -> [f32; 3] {
        let [black, white] = self.ends;
        core::array::from_fn(|channel| {
            black[channel].lerp(white[channel], rgb[channel].clamped(0.0, 1.0))
        })
    }

    /// The inks, each marked as a dye or not.
    pub fn inks(&self) -> &Inks {
        &self.inks
    }

    /// The paper, which is opaque.
    pub fn paper(&self) -> Colour {
        self.paper
    }

    /// The number of the ink that stands out most from the paper. On white, it is the darkest.
    pub fn key(&self) -> usize {
        self.key
    }

    /// The share of the paper that each ink should cover, for a colour in encoded sRGB from 0 to 1.
    /// It keeps the fits that it makes, so a colour near an earlier one costs little.
    pub fn coverages(&mut self, rgb: [f32; 3]) -> [f32; Inks::MOST] {
        let (mut first, mut places) = (0, [0.0; 3]);
        for (place, channel) in places.iter_mut().zip(rgb) {
            let along = channel.clamped(0.0, 1.0) * (NODES - 1) as f32;
            let node = (along as usize).min(NODES - 2);
            (first, *place) = (first * NODES + node, along - node as f32);
        }
        let between =
            |a: Coverages, b: Coverages, t: f32| core::array::from_fn(|ink| a[ink].lerp(b[ink], t));
        let mut by_blue = |index: usize| between(self.node(index), self.node(index + 1), places[2]);
        let mut by_green =
            |index: usize| between(by_blue(index), by_blue(index + NODES), places[1]);
        between(by_green(first), by_green(first + NODES * NODES), places[0])
    }

    fn node(&mut self, index: usize) -> Coverages {
        self.table[index].unwrap_or_else(|| {
            let colour = [index / NODES / NODES, index / NODES % NODES, index % NODES];
            let fitted = self.fit(colour.map(|node| node as f32 / (NODES - 1) as f32));
            *self.table[index].insert(fitted)
        })
    }

    /// The mean colour of the paper, where the inks cover these shares of it.
    pub fn mixture(&self, coverages: &[f32]) -> [f32; 3] {
        let print = |under: Rgb, (ink, &coverage): (&NamedInk, &f32)| {
            let (own, share) = (rgb(ink.colour), coverage * f32::from(ink.colour.0[3]) / 255.0);
            core::array::from_fn(|i| {
                under[i].lerp(if ink.is_dye { under[i] * own[i] } else { own[i] }, share)
            })
        };
        self.inks.iter().zip(coverages).fold(rgb(self.paper), print)
    }

    fn fit(&self, wanted: Rgb) -> Coverages {
        const NUDGE: f32 = 0.01;
        let (goal, mut coverages) = (lab(wanted), [0.0; Inks::MOST]);
        for _ in 0..STEPS {
            // CIELAB is taken as linear round the best colour so far.
            let near = self.mixture(&coverages);
            let there = lab(near);
            let slopes: [Rgb; 3] = core::array::from_fn(|channel| {
                let mut nudged = near;
                nudged[channel] += NUDGE;
                difference(lab(nudged), there).map(|change| change / NUDGE)
            });
            let change = |by: Rgb| -> Rgb {
                core::array::from_fn(|axis| dot(slopes.map(|slope| slope[axis]), by))
            };
            // A mixture is linear in each ink alone, and is taken as linear in all of them for one step.
            let gains: [[f32; 3]; Inks::MOST] = core::array::from_fn(|ink| {
                let [bare, solid] = [0.0, 1.0].map(|share| {
                    let mut changed = coverages;
                    changed[ink] = share;
                    self.mixture(&changed)
                });
                change(difference(solid, bare))
            });
            let (before, mut lacking) = (coverages, difference(goal, there));
            for ink in
                (self.key..).take(SWEEPS * self.inks.len()).map(|turn| turn % self.inks.len())
            {
                let (gain, share, cost) =
                    (gains[ink], coverages[ink], if ink == self.key { 0.0 } else { INK_COST });
                let slope = dot(lacking, gain) - cost * share - DAMPING * (share - before[ink]);
                coverages[ink] = (share + slope / (dot(gain, gain) + cost + DAMPING))
                    .clamped(0.0, Self::MOST_COVERAGE);
                lacking = difference(lacking, gain.map(|gain| gain * (coverages[ink] - share)));
            }
        }
        coverages
    }
}

fn rgb(Colour([red, green, blue, _]): Colour) -> Rgb {
    [red, green, blue].map(|byte| f32::from(byte) / 255.0)
}

/// CIELAB, with its colours weighted.
fn lab(rgb: Rgb) -> [f32; 3] {
    let [lightness, a, b] = OpaqueColor::<Srgb>::new(rgb).convert::<Lab>().components;
    [lightness, CHROMA_WEIGHT * a, CHROMA_WEIGHT * b]
}

fn difference(a: [f32; 3], b: [f32; 3]) -> [f32; 3] {
    [a[0] - b[0], a[1] - b[1], a[2] - b[2]]
}

fn dot(a: [f32; 3], b: [f32; 3]) -> f32 {
    a[0] * b[0] + a[1] * b[1] + a[2] * b[2]
}

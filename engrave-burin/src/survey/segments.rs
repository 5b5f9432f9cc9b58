//! Dividing a region into parts of one colour, by the method of Felzenszwalb and Huttenlocher.

use alloc::{vec, vec::Vec};

use engrave_core::simd::Lanes;

use crate::grids::Coarse;

/// Two segments stay apart if the step of colour between them is greater than any within one of them, by this much over
/// that segment's size in cells.
const TOLERANCE: f32 = 2.0;
/// A segment of fewer cells than this then joins its likest neighbour.
const FEWEST: u32 = 50;
/// So do two whose mean colours differ by less than this.
const ALIKE: f32 = 0.07;
/// How much more a change of colour counts than one of lightness.
const COLOUR_WEIGHT: f32 = 2.0;
/// Differences of colour are sorted in so many steps from 0 to 1.
const LEVELS: usize = 255;

/// The parts that cells have been joined into so far.
struct Forest {
    parents: Vec<u32>,
    /// For each root, the cells of its part.
    sizes: Vec<u32>,
}

impl Forest {
    fn root(&mut self, mut cell: u32) -> usize {
        while self.parents[cell as usize] != cell {
            let grandparent = self.parents[self.parents[cell as usize] as usize];
            self.parents[cell as usize] = grandparent;
            cell = grandparent;
        }
        cell as usize
    }

    /// Joins two parts by their roots, and returns the new root.
    fn join(&mut self, first: usize, second: usize) -> usize {
        let [small, large] =
            if self.sizes[first] < self.sizes[second] { [first, second] } else { [second, first] };
        self.parents[small] = large as u32;
        self.sizes[large] += self.sizes[small];
        large
    }
}

/// The page, divided into parts of one colour.
#[derive(Debug)]
pub(crate) struct Segments {
    /// The number of each coarse cell's segment.
    pub(crate) labels: Vec<u32>,
    pub(crate) count: usize,
}

impl Segments {
    /// Divides a picture, given its lightness and its two differences of colour.
    pub(super) fn new(lightness: &Coarse, colour: &[Coarse; 2]) -> Self {
        let [blue, red] = colour.each_ref().map(|part| part.map(|part| COLOUR_WEIGHT * part));
        let (labels, count) = label(&[lightness.blur_cells(0.6), blue, red], TOLERANCE, FEWEST);
        Self { labels, count }
    }
}

/// The label of each cell's part, counted from 0, and the number of parts.
fn label(channels: &[Coarse], tolerance: f32, fewest: u32) -> (Vec<u32>, usize) {
    let width = channels[0].width();
    let count = channels[0].values().len();
    let mut pairs = vec![Vec::new(); LEVELS + 1];
    for cell in 0..count {
        let right = (cell % width + 1 < width).then_some(cell + 1);
        let below = (cell + width < count).then_some(cell + width);
        for next in [right, below].into_iter().flatten() {
            let steps =
                channels.iter().map(|plane| (plane.values()[cell] - plane.values()[next]).abs());
            let level = Lanes::min(steps.sum::<f32>(), 1.0) * LEVELS as f32;
            pairs[level as usize].push([cell as u32, next as u32]);
        }
    }
    let mut forest = Forest { parents: (0..count as u32).collect(), sizes: vec![1; count] };
    let mut limits = vec![tolerance; count];
    for (level, pairs) in pairs.iter().enumerate() {
        let step = level as f32 / LEVELS as f32;
        for pair in pairs {
            let [first, second] = pair.map(|cell| forest.root(cell));
            if first != second && step <= limits[first] && step <= limits[second] {
                let root = forest.join(first, second);
                limits[root] = step + tolerance / forest.sizes[root] as f32;
            }
        }
    }
    let mut sums = vec![[0.0; 3]; count];
    for cell in 0..count {
        let sum = &mut sums[forest.root(cell as u32)];
        sum.iter_mut().zip(channels).for_each(|(sum, plane)| *sum += plane.values()[cell]);
    }
    for pair in pairs.iter().flatten() {
        let [first, second] = pair.map(|cell| forest.root(cell));
        if first == second {
            continue;
        }
        let mean = |root: usize, channel: usize| sums[root][channel] / forest.sizes[root] as f32;
        let difference: f32 =
            (0..3).map(|channel| (mean(first, channel) - mean(second, channel)).abs()).sum();
        if forest.sizes[first].min(forest.sizes[second]) < fewest || difference < ALIKE {
            let sum = [0, 1, 2].map(|channel| sums[first][channel] + sums[second][channel]);
            sums[forest.join(first, second)] = sum;
        }
    }
    let mut labels = vec![u32::MAX; count];
    let mut parts = 0;
    for cell in 0..count {
        let root = forest.root(cell as u32);
        if labels[root] == u32::MAX {
            labels[root] = parts;
            parts += 1;
        }
        labels[cell] = labels[root];
    }
    (labels, parts as usize)
}

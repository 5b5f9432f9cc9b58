//! Each of Engrave's kernels beside its peers, at the same work.

mod blur;
mod lines;
mod streamlines;
mod terrain;

pub use lines::{POINTS, STROKES, WIDEST, pen_input};

/// One way to do some work.
#[expect(missing_debug_implementations, reason = "it is a closure")]
pub struct Job {
    /// Who does it.
    pub name: String,
    /// Does it once, and returns the bytes of text that it wrote, if any.
    pub run: Box<dyn FnMut() -> usize>,
}

impl Job {
    fn new(name: impl Into<String>, run: impl FnMut() -> usize + 'static) -> Self {
        Self { name: name.into(), run: Box::new(run) }
    }
}

/// Some jobs, of which the first is the one that the rest are compared with.
#[expect(missing_debug_implementations, reason = "it holds closures")]
pub struct Race {
    /// The work.
    pub title: String,
    /// The ways to do it.
    pub jobs: Vec<Job>,
}

/// Every race, with its input made only when its turn comes.
pub fn races() -> impl Iterator<Item = Race> {
    let races: [fn() -> Race; 9] = [
        || blur::peers(2),
        || blur::peers(16),
        blur::radii,
        blur::sizes,
        lines::outlines,
        lines::freehand,
        lines::encoding,
        streamlines::fill,
        terrain::layers,
    ];
    races.into_iter().map(|race| race())
}

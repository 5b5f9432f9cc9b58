//! Running independent work side by side.
//!
//! With the `threads` feature, the work is shared among rayon's threads. Without it, or where there are no threads,
//! it runs in order on the calling thread. The results are the same either way.

use alloc::vec::Vec;

#[cfg(feature = "threads")]
use rayon::prelude::*;

/// Runs two jobs, and returns both results.
pub fn join<A: Send, B: Send>(
    first: impl FnOnce() -> A + Send,
    second: impl FnOnce() -> B + Send,
) -> (A, B) {
    #[cfg(feature = "threads")]
    return rayon::join(first, second);
    #[cfg(not(feature = "threads"))]
    (first(), second())
}

/// Runs a job on each item, and returns the results in the items' order.
pub fn map<T: Sync, R: Send>(items: &[T], job: impl Fn(&T) -> R + Send + Sync) -> Vec<R> {
    #[cfg(feature = "threads")]
    return items.par_iter().with_max_len(1).map(job).collect();
    #[cfg(not(feature = "threads"))]
    items.iter().map(job).collect()
}

/// Runs a job on each item, which it may change.
pub fn for_each<T: Send>(items: &mut [T], job: impl Fn(&mut T) + Send + Sync) {
    #[cfg(feature = "threads")]
    items.par_iter_mut().with_max_len(1).for_each(job);
    #[cfg(not(feature = "threads"))]
    items.iter_mut().for_each(job);
}

/// How many jobs can run at once.
pub fn threads() -> usize {
    #[cfg(feature = "threads")]
    return rayon::current_num_threads();
    #[cfg(not(feature = "threads"))]
    1
}

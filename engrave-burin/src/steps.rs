//! Work that is done in short steps, or on several threads.

use alloc::{boxed::Box, vec::Vec};
use core::future::poll_fn;
use core::task::{Context, Poll, Waker};
use core::{fmt, mem::replace, ops::ControlFlow, pin::Pin};

use engrave_core::parallel;

/// Runs this crate's `async` functions a short step at a time, so that a page can stay lively meanwhile.
///
/// Those functions wait for nothing. They are `async` only so that they can [`pause`].
pub struct Steps<'a, T>(Pin<Box<dyn Future<Output = T> + Send + 'a>>);

impl<'a, T> Steps<'a, T> {
    /// Takes some work, and does none of it yet.
    pub fn new(work: impl Future<Output = T> + Send + 'a) -> Self {
        Self(Box::pin(work))
    }

    /// Does the next step. It gives back the work that is left, or the result.
    pub fn step(mut self) -> ControlFlow<T, Self> {
        match self.0.as_mut().poll(&mut Context::from_waker(Waker::noop())) {
            Poll::Ready(result) => ControlFlow::Break(result),
            Poll::Pending => ControlFlow::Continue(self),
        }
    }

    /// Does every step that is left.
    pub fn finish(mut self) -> T {
        loop {
            match self.step() {
                ControlFlow::Break(result) => return result,
                ControlFlow::Continue(rest) => self = rest,
            }
        }
    }
}

impl<T> fmt::Debug for Steps<'_, T> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Steps").finish_non_exhaustive()
    }
}

/// Ends a step of some [`Steps`].
pub fn pause() -> impl Future<Output = ()> {
    let mut has_paused = false;
    poll_fn(move |_| if replace(&mut has_paused, true) { Poll::Ready(()) } else { Poll::Pending })
}

/// Does two independent pieces of work: side by side if there are threads, and otherwise in steps.
pub(crate) async fn both<A: Send, B: Send>(
    first: impl Future<Output = A> + Send,
    second: impl Future<Output = B> + Send,
) -> (A, B) {
    if parallel::threads() > 1 {
        return parallel::join(|| Steps::new(first).finish(), || Steps::new(second).finish());
    }
    let first = first.await;
    pause().await;
    (first, second.await)
}

/// Does a job for each item: side by side if there are threads, and otherwise one to a step.
pub(crate) async fn each<T: Sync, R: Send>(
    items: &[T],
    job: impl Fn(&T) -> R + Send + Sync,
) -> Vec<R> {
    if parallel::threads() > 1 {
        return parallel::map(items, job);
    }
    let mut results = Vec::new();
    for item in items {
        pause().await;
        results.push(job(item));
    }
    results
}

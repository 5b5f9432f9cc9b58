//! The toolkit on tiny scenes whose geometry is known, and the ten plates as pictures.

mod references;
mod refusals;
mod support;
mod ten;
mod toolkit;

//! What every line engine hands to the writers.

use anyhow::Result;
use engrave_core::ViewMut;
use engrave_ribbon::AnySink;

/// Makes the RGBA pixels of a band, given its top row.
pub(crate) type Print<'a> = &'a (dyn Fn(usize, ViewMut<'_, [u8; 4]>) + Sync);

/// A finished picture, in CSS pixels of its sheet.
pub(crate) struct Artwork<'a> {
    /// The step that outlines are rounded to.
    pub(crate) grid: f32,
    /// What it shows, for assistive technology.
    pub(crate) title: Option<&'a str>,
    /// How many parts it has that can be traced apart.
    pub(crate) parts: usize,
    /// Emits every stroke of one of them.
    pub(crate) trace: &'a (dyn Fn(usize, AnySink<'_>) -> Result<()> + Sync),
    /// Exact pixels, if the engine has them. Otherwise its ribbons are filled.
    pub(crate) print: Option<Print<'a>>,
}

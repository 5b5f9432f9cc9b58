//! A plate: a function that draws a scene, with its name and its tempo.

use crate::scene::Scene;

/// An illustration, 400 units by 300.
///
/// It is drawn by a function, or by a closure, which gives it parameters:
///
/// ```
/// use engrave_plates::{Plate, circle, p};
///
/// let ball = |radius: f32| {
///     let draw = move |s: &mut engrave_plates::Scene| s.part(&circle(p(200.0, 150.0), radius)).round(0.0);
///     Plate { name: "ball", label: "A ball", seconds: 5.0, draw }
/// };
/// assert!(ball(90.0).svg(400.0, 0.0)?.len() > ball(30.0).svg(400.0, 0.0)?.len());
/// # Ok::<(), engrave_plates::PlateError>(())
/// ```
#[derive(Clone, Copy, Debug)]
pub struct Plate<D: Fn(&mut Scene) = fn(&mut Scene)> {
    /// One word for it.
    pub name: &'static str,
    /// What it shows, for assistive technology.
    pub label: &'static str,
    /// How long its loop takes.
    pub seconds: f32,
    /// Draws it.
    pub draw: D,
}

/// Plates are told apart by name.
impl<D: Fn(&mut Scene)> PartialEq for Plate<D> {
    fn eq(&self, other: &Self) -> bool {
        self.name == other.name
    }
}

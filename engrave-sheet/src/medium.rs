//! The medium that a sheet gives its items.

use engrave_drawing::{Medium, NamedInk};
use engrave_io::Target;
use engrave_ribbon::Point;

use crate::MM;

/// The pitch of a sheet's pictures, which are small and are held in the hand.
const USUAL_PITCH: f32 = 0.3 * MM;
/// The finest that is chosen for anything.
pub(crate) const FINEST_PITCH: f32 = 0.2 * MM;
/// A sheet's portrait is small, so a pen draws it with its lines as close as so many nibs.
const PEN_PITCH: f32 = 2.3;
/// A large sheet is seen from farther off, and needs no more usual lines than this along its side.
const MOST_LINES: f32 = 1000.0;

/// The medium of a sheet of this size, which is enlarged by `scale` on a target. Its lengths are the sheet's own.
pub(crate) fn of_sheet(target: &Target, size: Point, scale: f32) -> Medium {
    let mut medium = target.medium().before_scaling(scale);
    let largeness = (size.x.max(size.y) / MOST_LINES / USUAL_PITCH).max(1.0);
    let least = medium.process_pitch.max(medium.pixel_pitch);
    medium.size = size;
    medium.page_pitch = Some(least.max(USUAL_PITCH * largeness));
    medium.close_pitch = Some(least.max(FINEST_PITCH * largeness));
    // A sheet that must be in one ink has been put in one already.
    medium.has_one_ink = false;
    medium
}

/// The medium of a picture's box, on a sheet's.
pub(crate) fn of_picture(sheet: Medium, size: Point, ink: NamedInk) -> Medium {
    let mut medium = sheet.for_part(size, ink);
    if let Some(nib) = medium.nib {
        medium.close_pitch = Some(medium.finest_pitch().min(PEN_PITCH * nib).max(FINEST_PITCH));
    }
    medium
}

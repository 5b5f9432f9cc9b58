//! Hershey's single-stroke typefaces. `fonts/README.md` gives the form of their files.

use engrave_ribbon::{Point, Polygons};

/// The units in an em, chosen so that capitals are as high as in the outline fonts.
const UNITS_PER_EM: f32 = 300.0;

/// Sets a line with an em of 1, as open polylines, and gives its advance; or nothing, if the font lacks a character.
pub(crate) fn set(font: &str, text: &str, tracking: f32) -> Option<(Polygons, f32)> {
    let mut strokes = Vec::new();
    let mut advance = 0.0;
    for character in text.replace(['‘', '’'], "'").chars() {
        let code = format!("{};", u32::from(character));
        let mut parts = font.lines().find_map(|line| line.strip_prefix(&code))?.split(';');
        let width: f32 = parts.next()?.parse().ok()?;
        for stroke in parts {
            let numbers: Vec<f32> =
                stroke.split(' ').filter_map(|number| number.parse().ok()).collect();
            let place =
                |at: &[f32]| Point::new(at[0], -at[1]) / UNITS_PER_EM + Point::new(advance, 0.0);
            strokes.push(numbers.chunks_exact(2).map(place).collect());
        }
        advance += width / UNITS_PER_EM + tracking;
    }
    Some((strokes, advance))
}

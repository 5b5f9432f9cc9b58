//! Engraved Roman capitals: thick downstrokes, hairlines across, and serifs.

use engrave_ribbon::Point;

use crate::PlateError;
use crate::maths::{p, spin};
use crate::scene::Scene;
use crate::shape::{Shape, rect};
use crate::stack::Effect;
use crate::view::Plane;

const CHARACTERS: &[u8] = b"ABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789.- ";
/// Each glyph's strokes, as digits across and down, on a grid 8 high. `~` makes a curve.
const GLYPHS: [&str; 39] = [
    "0830 3068 1555",
    "0008 ~0030523404 ~0444663808",
    "~61401104174867",
    "0008 ~003051645738 3808",
    "0008 005051 0444 085857",
    "0008 005051 0444",
    "~61401104174867 6764 4474",
    "0008 6068 0464",
    "1018",
    "~4046281807",
    "0008 5005 2368",
    "0008 085857",
    "0800 0038 3870 7078",
    "0800 0068 6860",
    "~301104173857645130",
    "0008 ~0030523505",
    "~301104173857645130 4679",
    "0008 ~0030523404 2468",
    "~51300234563807",
    "3038 01006061",
    "~000517385765 6560",
    "0038 3860",
    "0028 2840 4068 6880",
    "0068 6008",
    "0034 6034 3438",
    "0050 5008 0858",
    "~20030528454320",
    "0110 1018",
    "~01204208 0848",
    "~01204224 ~24462807",
    "3830 300656",
    "401003 ~0323462807",
    "~30040728462405",
    "0040 4018",
    "~240220422406284624",
    "~18444120022443",
    "0708",
    "0535",
    "",
];
/// The space between letters, on the glyphs' grid.
const SPACING: f32 = 3.4;

/// The strokes of a character, in either case.
fn glyph(byte: u8) -> Option<&'static [u8]> {
    let index = CHARACTERS.iter().position(|&known| known == byte.to_ascii_uppercase())?;
    Some(GLYPHS[index].as_bytes())
}

/// From the left of a glyph to the left of the next, on the glyphs' grid.
fn advance(glyph: &[u8]) -> f32 {
    let digits = glyph.iter().filter(|byte| byte.is_ascii_digit());
    let rightmost = digits.step_by(2).fold(b'2', |most, &digit| most.max(digit));
    f32::from(rightmost - b'0') + SPACING
}

impl Scene {
    /// Letters `text` on the current plane, centred on `at`. `run` points along the line, and is
    /// as long as a capital is high. Lettering too small to read is left out.
    ///
    /// It has capitals, digits, the full stop, the hyphen and the space. Small letters become
    /// capitals, and anything else fails the plate with [`PlateError::Letter`].
    pub fn letter(&mut self, text: &str, at: Point, run: Point) {
        let mut length = -SPACING;
        for byte in text.bytes() {
            let Some(glyph) = glyph(byte) else { return self.error = Some(PlateError::Letter) };
            length += advance(glyph);
        }
        let height = (self.place(at + run.left()) - self.place(at)).length();
        if !self.shows(0.062 * height) {
            return;
        }
        let thin = (0.062 * height).max(0.02);
        let down = if self.plane == Plane::Page { 1.0 } else { -1.0 };
        let mut left = -0.5 * length;
        if self.gauge.light_ink {
            // Light letters would be lost among the lines of a lit ground.
            let ground = rect([left - 2.0, 2.0 - left], [-5.4, 5.4]).placed(at, run * 0.125);
            self.push(&self.onto_page(&ground), Effect::Hide);
        }
        for glyph in text.bytes().filter_map(glyph) {
            let place =
                |grid: Point| at + spin(p(left + grid.x, down * (grid.y - 4.0)), run * 0.125);
            for stroke in glyph.split(|&byte| byte == b' ') {
                let digits = stroke.strip_prefix(b"~").unwrap_or(stroke);
                let mut path = Shape::default();
                for pair in digits.chunks_exact(2) {
                    path.0.push(p(f32::from(pair[0] - b'0'), f32::from(pair[1] - b'0')));
                }
                let step = path.at(1.0) - path.at(0.0);
                if digits.len() < stroke.len() {
                    let curve = Shape::curve(&path.0);
                    let swell = |t: f32| (curve.at(t + 0.02) - curve.at(t - 0.02)).unit().y;
                    self.draw(&curve.mapped(&place), thin, &|t| 0.7 + 1.7 * swell(t) * swell(t));
                    continue;
                }
                let is_stem = path.0.len() == 2 && step.y > 0.0 && step.x >= 0.0;
                self.line(&path.mapped(&place), if is_stem { 2.4 * thin } else { thin });
                for &end in &path.0 {
                    let has_serif =
                        path.0.len() == 2 && step.y != 0.0 && (end.y == 0.0 || end.y == 8.0);
                    if has_serif && self.shows(0.4 * thin) {
                        self.rule(place(end - p(1.3, 0.0)), place(end + p(1.3, 0.0)), thin);
                    }
                }
            }
            left += advance(glyph);
        }
    }
}

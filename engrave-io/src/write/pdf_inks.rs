//! How each ink of a PDF reaches its own plate.

use engrave_core::{Colour, NamedInk};
use pdf_writer::types::BlendMode;
use pdf_writer::writers::{ColorSpace, ExtGraphicsState};
use pdf_writer::{Content, Name};

/// The names of the four plates that every press has.
const PROCESS: [&str; 4] = ["Cyan", "Magenta", "Yellow", "Black"];

/// An ink, a guide or the paper, as a page's content and resources have it.
pub(super) struct Paint {
    /// Its name among the resources.
    key: String,
    colour: Colour,
    cmyk: Option<[u8; 4]>,
    /// The plate that it has to itself, if any.
    spot: Option<String>,
    overprints: bool,
    is_dye: bool,
    /// How much of its plate it takes. It is all, unless it stands in for a translucent ink.
    tint: f32,
}

impl Paint {
    /// Each of a drawing's inks is a spot colour. A lone grey or a lone `cmyk(…)` with no name is on the process plates.
    ///
    /// A spot overprints, unless that could hide it. An ink that is no dye knocks out a paper that is painted, and
    /// the inks before it if any of those is darker.
    pub(super) fn of_inks(inks: &[NamedInk], is_paper_painted: bool) -> Vec<Self> {
        let paint = |(number, ink): (usize, &NamedInk)| {
            let is_process =
                inks.len() == 1 && !ink.is_named && (ink.cmyk.is_some() || is_grey(ink.colour));
            let mut name = plate_name(ink);
            // Two inks that look different cannot share a plate.
            if inks[..number].iter().any(|other| {
                other.name().eq_ignore_ascii_case(ink.name()) && other.colour != ink.colour
            }) {
                name += &format!(" {}", number + 1);
            }
            let is_darker = |other: &NamedInk| other.colour.luminance() < ink.colour.luminance();
            let could_be_hidden = is_paper_painted || inks[..number].iter().any(is_darker);
            let spot = (!is_process).then_some(name);
            Self {
                key: format!("Ink{number}"),
                colour: ink.colour,
                cmyk: ink.cmyk,
                overprints: spot.is_some() && (ink.is_dye || !could_be_hidden),
                spot,
                is_dye: ink.is_dye,
                tint: 1.0,
            }
        };
        inks.iter().enumerate().map(paint).collect()
    }

    /// A colour that overprints on the plate of this name. `All` is every plate.
    pub(super) fn spot(key: String, name: &str, colour: Colour) -> Self {
        Self {
            key,
            colour,
            cmyk: None,
            spot: Some(name.into()),
            overprints: true,
            is_dye: false,
            tint: 1.0,
        }
    }

    pub(super) fn paper(colour: Colour) -> Self {
        Self { spot: None, overprints: false, ..Self::spot("Paper".into(), "", colour) }
    }

    /// The same paint as PDF/X-1a allows it: in process colours, and as a tint if it was translucent. A dye only overprints.
    pub(super) fn for_press(self) -> Self {
        let Colour([red, green, blue, alpha]) = self.colour;
        Self {
            colour: Colour([red, green, blue, u8::MAX]),
            cmyk: self.cmyk.or(Some(process_colours(self.colour))),
            is_dye: false,
            tint: f32::from(alpha) / 255.0,
            ..self
        }
    }

    pub(super) fn key(&self) -> Name<'_> {
        Name(self.key.as_bytes())
    }

    pub(super) fn is_spot(&self) -> bool {
        self.spot.is_some()
    }

    /// Whether it would show darker where two of its own objects overlap.
    pub(super) fn builds_up(&self) -> bool {
        self.is_dye || self.colour.0[3] < u8::MAX
    }

    /// Makes it the colour of fills and of strokes.
    pub(super) fn select(&self, content: &mut Content) {
        let [red, green, blue] = self.rgb();
        content.set_parameters(self.key());
        if self.is_spot() {
            content.set_fill_color_space(self.key()).set_fill_color([self.tint]);
            content.set_stroke_color_space(self.key()).set_stroke_color([self.tint]);
        } else if let Some([cyan, magenta, yellow, black]) =
            self.shares().map(|shares| shares.map(|share| share * self.tint))
        {
            content
                .set_fill_cmyk(cyan, magenta, yellow, black)
                .set_stroke_cmyk(cyan, magenta, yellow, black);
        } else if is_grey(self.colour) {
            // A press prints grey from one plate, and RGB black from four.
            content.set_fill_gray(red).set_stroke_gray(red);
        } else {
            content.set_fill_rgb(red, green, blue).set_stroke_rgb(red, green, blue);
        }
    }

    /// Writes its graphics state, for a document that may or may not have transparency.
    pub(super) fn write_state(&self, mut state: ExtGraphicsState<'_>, has_transparency: bool) {
        let alpha = f32::from(self.colour.0[3]) / 255.0;
        state.overprint(self.overprints).overprint_fill(self.overprints);
        if has_transparency {
            state.non_stroking_alpha(alpha).stroking_alpha(alpha);
            // Few viewers show overprinting unless they are asked to. This gives the same plates.
            state.blend_mode(if self.is_dye { BlendMode::Multiply } else { BlendMode::Normal });
        }
    }

    /// Writes a spot's colour space, with how it looks on a device that lacks its plate.
    pub(super) fn write_space(&self, space: ColorSpace<'_>) {
        let mut separation =
            space.separation(Name(self.spot.as_deref().unwrap_or_default().as_bytes()));
        let (bare, solid) = match self.shares() {
            Some(shares) => (vec![0.0; 4], shares.to_vec()),
            None => (vec![1.0; 3], self.rgb().to_vec()),
        };
        let alternate = separation.alternate_color_space();
        if solid.len() == 4 {
            alternate.device_cmyk();
        } else {
            alternate.device_rgb();
        }
        separation.tint_exponential().domain([0.0, 1.0]).c0(bare).c1(solid).n(1.0);
    }

    fn rgb(&self) -> [f32; 3] {
        core::array::from_fn(|channel| f32::from(self.colour.0[channel]) / 255.0)
    }

    fn shares(&self) -> Option<[f32; 4]> {
        self.cmyk.map(|cmyk| cmyk.map(|percent| f32::from(percent) / 100.0))
    }
}

/// The percentages of cyan, magenta, yellow and black that give about some colour. All of its grey is in the black.
fn process_colours(Colour([red, green, blue, _]): Colour) -> [u8; 4] {
    let lightest = f32::from(red.max(green).max(blue));
    let [cyan, magenta, yellow] =
        [red, green, blue].map(|own| (lightest - f32::from(own)) / lightest.max(1.0));
    [cyan, magenta, yellow, 1.0 - lightest / 255.0].map(|share| (100.0 * share).round() as u8)
}

/// The name of an ink's plate. An ink that has only a colour's code is called by what it looks like, and then that code.
fn plate_name(ink: &NamedInk) -> String {
    let process = PROCESS.into_iter().find(|plate| plate.eq_ignore_ascii_case(ink.name()));
    match ink.name().strip_prefix('#') {
        Some(code) => format!("{} {}", describe(ink.colour), code.to_uppercase()),
        None => process.unwrap_or(ink.name()).to_owned(),
    }
}

/// A colour in a word or two, as a printer would ask for it.
fn describe(colour: Colour) -> String {
    /// Each hue's name, and the angle in degrees where it ends.
    const HUES: [(&str, f32); 8] = [
        ("red", 15.0),
        ("orange", 42.0),
        ("yellow", 70.0),
        ("green", 165.0),
        ("turquoise", 195.0),
        ("blue", 255.0),
        ("purple", 315.0),
        ("crimson", 345.0),
    ];
    /// A colour whose channels lie closer together than this is a grey.
    const LEAST_CHROMA: f32 = 0.1;
    let [red, green, blue, _] = colour.0.map(|byte| f32::from(byte) / 255.0);
    let (least, most) = (red.min(green).min(blue), red.max(green).max(blue));
    let degrees = (3.0_f32.sqrt() * (green - blue)).atan2(2.0 * red - green - blue).to_degrees();
    let hue = HUES.iter().find(|hue| degrees.rem_euclid(360.0) < hue.1).unwrap_or(&HUES[0]).0;
    match (most - least < LEAST_CHROMA, least.midpoint(most)) {
        (true, ..0.2) => "Near black".into(),
        (true, 0.85..) => "Near white".into(),
        (true, _) => "Grey".into(),
        (false, ..0.33) => format!("Dark {hue}"),
        (false, 0.7..) => format!("Pale {hue}"),
        (false, _) => format!("Mid {hue}"),
    }
}

fn is_grey(Colour([red, green, blue, _]): Colour) -> bool {
    red == green && green == blue
}

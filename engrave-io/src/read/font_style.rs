//! The look that a stand-in for a font should have.

/// What is wanted of a font that stands in for another.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct FontStyle {
    /// Whether its strokes swell and have serifs, as opposed to a sans.
    pub is_serif: bool,
    /// Whether it is bold.
    pub is_bold: bool,
    /// Whether it slants.
    pub is_italic: bool,
}

impl FontStyle {
    /// An upright serif of the usual weight.
    pub const SERIF: Self = Self { is_serif: true, is_bold: false, is_italic: false };

    /// The style that a font's name suggests.
    pub fn of_name(name: &str) -> Self {
        let name = name.to_lowercase();
        let has = |words: &[&str]| words.iter().any(|word| name.contains(word));
        Self {
            is_serif: !has(&[
                "sans",
                "gothic",
                "grotes",
                "arial",
                "helvetica",
                "archivo",
                "hei",
                "segoe",
                "pingfang",
            ]),
            is_bold: has(&["bold", "black", "heavy"]),
            is_italic: has(&["italic", "oblique", "script"]),
        }
    }

    /// Its weight, as CSS counts it.
    pub fn weight(self) -> f32 {
        if self.is_bold { 700.0 } else { 400.0 }
    }
}

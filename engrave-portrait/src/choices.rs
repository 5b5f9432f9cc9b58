//! The words that a portrait's options take.

use core::fmt;

use engrave_burin::DrawnCut;

use engrave_core::options::OptionValue;

/// How the lines are laid.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Cut {
    /// The burin cut if the photo has an analysis and the pitch is not too fine, and otherwise the banknote cut.
    Auto,
    /// Skin, hair, cloth and ground each in lines of their own.
    Burin,
    /// A newspaper's hedcut: dots in rows that follow the form, with drawn features and hair.
    Stipple,
    /// Solid ink, bare paper, a bold contour and a few pointed cuts.
    Woodcut,
    /// A pen drawing: contours, features, and hatching in the shade. A drawing or a signature is traced along its centre lines.
    Line,
    /// Lines that follow the form, cross in the shade and break into lozenges in the light.
    Banknote,
    /// Parallel rows, lifted a little over what is bright.
    Rows,
    /// One unbroken line from the middle outward, in a round picture. With an analysis, it starts at the nose.
    Spiral,
}

engrave_core::keywords!(
    Cut,
    Auto = "auto",
    Burin = "burin",
    Stipple = "stipple",
    Woodcut = "woodcut",
    Line = "line",
    Banknote = "banknote",
    Rows = "rows",
    Spiral = "spiral"
);

impl Cut {
    /// Whether each material gets marks of its own, as in the burin cut. The other cuts are families of lines over the whole page.
    pub const fn is_drawn(self) -> bool {
        self.drawn().is_some()
    }

    /// The drawn cut that it is, if it is one.
    pub(crate) const fn drawn(self) -> Option<DrawnCut> {
        match self {
            Self::Burin => Some(DrawnCut::Burin),
            Self::Stipple => Some(DrawnCut::Stipple),
            Self::Woodcut => Some(DrawnCut::Woodcut),
            Self::Line => Some(DrawnCut::Line),
            Self::Auto | Self::Banknote | Self::Rows | Self::Spiral => None,
        }
    }

    /// How steeply its lines rise when [`angle`](crate::PortraitOptions::angle) is left alone, in degrees.
    pub const fn usual_angle(self) -> f32 {
        match self {
            Self::Auto
            | Self::Burin
            | Self::Stipple
            | Self::Woodcut
            | Self::Line
            | Self::Banknote => 14.0,
            Self::Rows | Self::Spiral => 0.0,
        }
    }
}

/// How a photo meets a page of another shape, as in CSS `object-fit`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Fit {
    /// It fills the page, and loses what sticks out.
    Cover,
    /// All of it shows, with bare paper beside it.
    Contain,
}

engrave_core::keywords!(Fit, Cover = "cover", Contain = "contain");

/// What of a photo is its subject.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum SubjectChoice {
    /// What a guide or transparency marks, or else what an analysis has found.
    Auto,
    /// What a guide or transparency marks, or else all of it. No analysis is used.
    All,
}

engrave_core::keywords!(SubjectChoice, Auto = "auto", All = "all");

/// How much of a sitter is shown.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum FrameChoice {
    /// Whatever the photo shows.
    Photo,
    /// The head and the shoulders.
    Bust,
    /// The head and the collar.
    Head,
    /// All of the subject, with a margin.
    Subject,
}

engrave_core::keywords!(
    FrameChoice,
    Photo = "photo",
    Bust = "bust",
    Head = "head",
    Subject = "subject"
);

/// What becomes of all that is not the subject.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub enum Background {
    /// Behind a subject that was found, a scene if that is out of doors and in focus, and otherwise soft. Behind one
    /// that a guide or transparency marks, none.
    Auto,
    /// The photo's own, quieter than the subject. The burin cut gives sky, water, leaves and walls their own marks.
    Scene,
    /// A quiet ground. The burin cut keeps only the photo's broad light, and the other cuts make it calmer and lighter.
    Soft,
    /// Level lines, in place of the photo's own.
    Ruled,
    /// Bare paper.
    None,
    /// The photo's own, in level lines of this share of its weight, from 0 to 1.
    Strength(f32),
}

impl Background {
    /// The share of its weight that a soft background keeps.
    const SOFT: f32 = 0.6;
    /// The share of its weight that a scene keeps.
    const SCENE: f32 = 0.8;

    /// The share of its weight that the background is cut at. `Auto` counts as none.
    pub const fn strength(self) -> f32 {
        match self {
            Self::Auto | Self::None => 0.0,
            Self::Soft => Self::SOFT,
            Self::Scene => Self::SCENE,
            Self::Ruled => 1.0,
            Self::Strength(strength) => strength,
        }
    }

    pub(crate) const WORDS: [(&str, Self); 5] = [
        ("auto", Self::Auto),
        ("scene", Self::Scene),
        ("soft", Self::Soft),
        ("ruled", Self::Ruled),
        ("none", Self::None),
    ];
}

impl OptionValue for Background {
    fn write(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match Self::WORDS.iter().find(|(_, named)| named == self) {
            Some((word, _)) => f.write_str(word),
            None => self.strength().write(f),
        }
    }
}

impl fmt::Display for Background {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.write(f)
    }
}

//! The printing conditions that a PDF/X file can be made for.

/// A press and a paper, as the ICC's registry of characterisation data names them.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum PrintingCondition {
    /// Offset on coated paper, as most European shops ask for.
    Fogra39,
    /// Offset on uncoated white paper.
    Fogra47,
    /// Offset on premium coated paper.
    Fogra51,
    /// Offset on wood-free uncoated paper.
    Fogra52,
    /// Sheet-fed offset in North America.
    Gracol,
    /// Web offset in North America.
    Swop,
    /// Offset on coated paper in Japan.
    JapanColor,
}

engrave_core::keywords!(
    PrintingCondition,
    Fogra39 = "fogra39",
    Fogra47 = "fogra47",
    Fogra51 = "fogra51",
    Fogra52 = "fogra52",
    Gracol = "gracol",
    Swop = "swop",
    JapanColor = "japan-color"
);

impl PrintingCondition {
    /// Its name in the registry, and what it is in a printer's words.
    pub(crate) fn registered(self) -> [&'static str; 2] {
        match self {
            Self::Fogra39 => ["FOGRA39", "Offset, coated paper (ISO Coated v2)"],
            Self::Fogra47 => ["FOGRA47", "Offset, uncoated white paper (PSO Uncoated ISO12647)"],
            Self::Fogra51 => ["FOGRA51", "Offset, premium coated paper (PSO Coated v3)"],
            Self::Fogra52 => ["FOGRA52", "Offset, wood-free uncoated paper (PSO Uncoated v3)"],
            Self::Gracol => ["CGATS TR 006", "Sheet-fed offset, coated paper (GRACoL 2006)"],
            Self::Swop => ["CGATS TR 001", "Web offset, coated paper (SWOP)"],
            Self::JapanColor => ["JC200103", "Offset, coated paper (Japan Color 2001 Coated)"],
        }
    }
}

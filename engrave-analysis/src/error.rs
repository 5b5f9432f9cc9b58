//! Why an analysis may be refused.

use core::fmt;

/// Why an analysis cannot be used.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum AnalysisError {
    /// The bytes are some other kind of file.
    NotAnAnalysis,
    /// The file is of a version that this release does not know.
    LaterVersion,
    /// The file is cut short, or has been changed.
    Damaged,
    /// One of its faces lies under more than [`MOST_OVERLAP`](crate::Analysis::MOST_OVERLAP) others.
    Crowded,
    /// It was made for a photo of another aspect ratio.
    OtherShape,
    /// It was made for a photo that looks different.
    OtherPhoto,
}

impl fmt::Display for AnalysisError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(match self {
            Self::NotAnAnalysis => "it is not an analysis: `engrave analyse` makes one",
            Self::LaterVersion => "the analysis was made by a later version of Engrave",
            Self::Damaged => "the analysis is damaged or cut short",
            Self::Crowded => "the analysis has faces that lie on top of one another",
            Self::OtherShape => "the analysis was made for a photo of another shape",
            Self::OtherPhoto => "the analysis was made for another photo",
        })
    }
}

impl core::error::Error for AnalysisError {}

//! The table of the formats that a drawing can be written in.

pub(crate) const PNG: FileFormat = FileFormat {
    paper: PaperRule::Always,
    ..FileFormat::new("png", FileKind::Pixels, Writer::Png)
};

/// Every format. The first is the usual one.
pub const FORMATS: &[FileFormat] = &[
    FileFormat {
        paper: PaperRule::OptionalWithoutPasses,
        shares_marks: true,
        holds_curves: true,
        ..FileFormat::new("svg", FileKind::Paths, Writer::Svg)
    },
    PNG,
    FileFormat {
        paper: PaperRule::Optional,
        is_for_press: true,
        shares_marks: true,
        holds_curves: true,
        ..FileFormat::new("pdf", FileKind::Paths, Writer::Pdf)
    },
    FileFormat::new("dxf", FileKind::Paths, Writer::Dxf),
    FileFormat {
        aliases: &["nc", "ngc", "gc"],
        ..FileFormat::new("gcode", FileKind::Gcode, Writer::Gcode)
    },
    FileFormat {
        aliases: &["plt", "hpg"],
        ..FileFormat::new("hpgl", FileKind::Hpgl, Writer::Hpgl)
    },
];

/// Whether a format holds the paper's colour behind the lines.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum PaperRule {
    Never,
    /// It is a picture of the finished work, and so shows the stock too.
    Always,
    /// It holds a paper that is for a screen, or that is to be printed.
    Optional,
    /// The paper is optional, but a file of a pen's passes has none, since a plotter would outline it.
    OptionalWithoutPasses,
}

/// The file in `write/` that writes a format.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Writer {
    Svg,
    Png,
    Pdf,
    Dxf,
    Gcode,
    Hpgl,
}

/// What a format holds.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum FileKind {
    /// Filled shapes, or a pen's strokes.
    Paths,
    /// Pixels, which have a scale, a depth and a paper of their own.
    Pixels,
    /// The moves of a plotter or a laser, which needs a [`Machine`](crate::Machine).
    Gcode,
    /// The moves of a pen.
    Hpgl,
}

/// A kind of file: one of the [`FORMATS`].
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct FileFormat {
    /// How its files' names end, after the dot.
    pub extension: &'static str,
    /// What it holds.
    pub kind: FileKind,
    /// Other endings that its files go by.
    aliases: &'static [&'static str],
    pub(crate) paper: PaperRule,
    /// Whether each ink has its own plate, and the crop marks lie beyond the paper.
    pub(crate) is_for_press: bool,
    /// Whether it can store once the marks that several pictures share.
    pub(crate) shares_marks: bool,
    /// Whether it can hold Bézier curves in named groups, for a drawing program.
    pub(crate) holds_curves: bool,
    pub(crate) writer: Writer,
}

impl FileFormat {
    /// A format that holds nothing but the marks.
    const fn new(extension: &'static str, kind: FileKind, writer: Writer) -> Self {
        let paper = PaperRule::Never;
        Self {
            extension,
            kind,
            aliases: &[],
            paper,
            is_for_press: false,
            shares_marks: false,
            holds_curves: false,
            writer,
        }
    }

    /// The format with this extension, in any case. G-code also goes by `nc`, `ngc` and `gc`, and HPGL by `plt` and `hpg`.
    pub fn named(extension: &str) -> Option<Self> {
        let is_it = |name: &&str| name.eq_ignore_ascii_case(extension);
        let matches = |format: &Self| is_it(&format.extension) || format.aliases.iter().any(is_it);
        FORMATS.iter().copied().find(matches)
    }
}

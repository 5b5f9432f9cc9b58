//! The page that a drawing is made for and written to, with every default filled in.

use engrave_core::options::Options;
use engrave_core::{Colour, Inks, Length, NamedInk, Unit};
use engrave_drawing::{Drawing, Medium, Note};
use engrave_plot::Page;
use engrave_ribbon::{Ink, Point, Rect};

use crate::colouring::Colouring;
use crate::imposition::Imposition;
use crate::layout::Layout;
use crate::machine::PlotterPaper;
use crate::process::{Process, pixels};
use crate::{
    Contents, Equipment, FileFormat, FileKind, JobTime, MILLIMETRE, MOST_PIXELS, OutputError,
    OutputOptions, PrintingCondition, Substrate, ToolLength, notes,
};

/// The thinnest line that a press holds, in CSS pixels.
const THINNEST_IN_PRINT: f32 = 0.05 * MILLIMETRE;

/// The longest side of a page in PDF 1.3, in CSS pixels.
const LONGEST_FOR_PRESS: f32 = 200.0 * Unit::Inch.pixels();

/// Gives the rows of pixels of some words, for a picture of this width.
type Caption = fn(usize) -> Result<Vec<Vec<[u8; 4]>>, engrave_ribbon::Error>;

/// A file that is to be written: its format, its page, its colours and its process.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Target {
    /// The kind of file.
    pub format: FileFormat,
    /// The picture's width and height, in CSS pixels. Make the drawing this size.
    pub size: Point,
    /// Whether the size was given in a physical unit, as for print.
    pub is_physical: bool,
    /// Pixels to a CSS pixel, if the format has pixels.
    pub scale: f32,
    /// The drawing's first ink.
    pub ink: NamedInk,
    /// The inks that a portrait is to be separated into, if there are several.
    pub inks: Option<Inks>,
    /// Whether every pixel is ink or paper.
    pub is_one_bit: bool,
    /// The time that [`fit`](Self::fit) keeps a plot within.
    pub plot_time: Option<JobTime>,
    /// What was assumed or left out, and which options have no effect.
    pub notes: Vec<Note>,
    pub(crate) colouring: Colouring,
    pub(crate) layout: Layout,
    pub(crate) process: Process,
    pub(crate) material: Option<Substrate>,
    pub(crate) has_one_ink: bool,
    /// Whether the file shows how the work will look, and is not the work itself.
    pub(crate) is_preview: bool,
    /// Whether the file holds curves in named groups, for a drawing program.
    pub(crate) is_editable: bool,
    /// The printing condition, if the file is a PDF/X.
    pub(crate) press: Option<PrintingCondition>,
    /// What letters the words under a preview. Only [`preview`](Self::preview) names one, so other programs link no font.
    pub(crate) caption: Option<Caption>,
    /// The one ink that is written, if not all are.
    pub(crate) only: Option<Ink>,
}

impl OutputOptions {
    /// The target for a picture whose own width is `aspect_ratio` times its height.
    pub fn target(&self, format: FileFormat, aspect_ratio: f32) -> Result<Target, OutputError> {
        self.target_with(&Equipment::default(), format, aspect_ratio)
    }

    /// The target for a picture of an `aspect_ratio`, on a certain machine, or with a curve of tones.
    pub fn target_with(
        &self,
        equipment: &Equipment,
        format: FileFormat,
        aspect_ratio: f32,
    ) -> Result<Target, OutputError> {
        self.target_for(equipment, format, &Contents::new(aspect_ratio))
    }

    /// The target for any contents, on any equipment.
    pub fn target_for(
        &self,
        equipment: &Equipment,
        format: FileFormat,
        contents: &Contents<'_>,
    ) -> Result<Target, OutputError> {
        self.validate().map_err(OutputError::Invalid)?;
        self.check_conflicts(equipment)?;
        let is_physical = self.is_physical();
        if self.material.is_some() && !is_physical {
            return Err(OutputError::NeedsSize);
        }
        let papers = PlotterPaper::choices(equipment.machine.as_ref(), format.kind);
        let (layout, size) = self.layout(contents, papers)?;
        let press = self.press(format);
        let media = layout.media(size).size();
        if press.is_some() && (!is_physical || media.x.max(media.y) > LONGEST_FOR_PRESS) {
            return Err(OutputError::PressNeedsSize);
        }
        let is_for_laser = self.is_for_laser(equipment);
        let colouring = if is_for_laser {
            Colouring::for_laser(self, format, contents)?
        } else {
            Colouring::in_ink(self, format, contents, is_physical)?
        };
        let has_pixels = format.kind == FileKind::Pixels;
        let scale = match (has_pixels, self.bits) {
            (true, _) => self
                .scale_for(Page::new(layout.media(size).size(), 1.0).with_physical(is_physical))?,
            (false, Some(1)) => return Err(OutputError::BitsWithoutPixels),
            (false, _) => 1.0,
        };
        let is_one_bit = has_pixels && self.bits.map_or(self.material.is_some(), |bits| bits == 1);
        let process =
            Process::new(self, equipment, format, is_physical, is_one_bit.then_some(scale))?;
        let mut target = Target {
            format,
            size,
            is_physical,
            scale,
            ink: colouring.ink,
            inks: self.inks,
            is_one_bit,
            plot_time: self.plot_time,
            notes: Vec::new(),
            colouring,
            // Every pixel of one bit is burnt, so none may be the outline's.
            layout: Layout { hides_outline: is_one_bit, ..layout },
            process,
            material: self.material,
            has_one_ink: self.has_one_ink(equipment) && !contents.is_split,
            is_preview: false,
            is_editable: self.editable && format.holds_curves,
            press,
            caption: None,
            only: None,
        };
        target.notes = notes::of(&target, self);
        Ok(target)
    }

    /// Whether a file of these options holds only one ink, as a laser's does, or a PNG of one bit.
    pub fn has_one_ink(&self, equipment: &Equipment) -> bool {
        self.is_for_laser(equipment) || self.bits == Some(1)
    }

    /// The printing condition of a file in some format, if that is a PDF/X.
    pub(crate) fn press(&self, format: FileFormat) -> Option<PrintingCondition> {
        self.pdf_x.filter(|_| format.is_for_press)
    }

    fn is_physical(&self) -> bool {
        let sides = [self.width, self.height, self.page.map(|page| page.sides[1])];
        sides.into_iter().flatten().any(|side| side.unit != Unit::Pixel)
    }

    /// What lies round the drawing, and the drawing's own size.
    fn layout(
        &self,
        contents: &Contents<'_>,
        papers: &[PlotterPaper],
    ) -> Result<(Layout, Point), OutputError> {
        let is_physical = self.is_physical();
        let length = |option, tool| pixels(option, tool, is_physical);
        let sides = [self.width, self.height].map(|side| side.map(Length::pixels));
        let own = Page::size_for(sides, contents.aspect_ratio, true);
        let mut layout = Layout {
            page: self.page.map(|page| page.turned_for(own.x / own.y)),
            bleed: length("bleed", self.bleed)?,
            outline: self
                .outline
                .map(|outline| Ok((outline.edge, length("outline", outline.margin)?)))
                .transpose()?,
            ..Layout::default()
        };
        // A picture that is fitted to the page keeps within the reach of a plotter that grips the paper.
        let is_fitted = sides == [None, None] && self.bleed.is_none();
        let gripped =
            layout.page.filter(|_| is_fitted).and_then(|page| PlotterPaper::matching(papers, page));
        let margin = length("margin", self.margin)?.or(gripped.map(PlotterPaper::margin));
        let Some((page, copies)) = self.page.zip(contents.copies) else {
            let size = layout.place(margin, sides, contents, is_physical)?;
            return Ok((layout, size));
        };
        let gap =
            layout.outline.map_or(0.0, |(_, margin)| 2.0 * (margin.unwrap_or(0.0) + MILLIMETRE));
        let (imposition, page) = Imposition {
            cell: own,
            bleed: layout.bleed.take().unwrap_or(0.0),
            gap,
            columns: 1,
            count: copies.max(1),
            has_crop_marks: self.pen.is_none() && self.material.is_none() && self.power.is_none(),
        }
        .on(page, margin)?;
        Ok((Layout { imposition: Some(imposition), page: Some(page), ..layout }, imposition.size()))
    }

    fn check_conflicts(&self, equipment: &Equipment) -> Result<(), OutputError> {
        let is_some = |tool: Option<ToolLength>| tool.is_some_and(|tool| tool.length.value != 0.0);
        let pen = self.pen.is_some();
        let inks = self.inks.is_some();
        let press = self.pdf_x.is_some();
        let conflicts = [
            ("dpi", "scale", self.dpi.is_some() && self.scale.is_some()),
            ("pen", "min-line", pen && is_some(self.min_line)),
            ("pen", "spread", pen && is_some(self.spread)),
            ("pen", "material", pen && self.material.is_some()),
            ("pen", "power", pen && self.power.is_some()),
            ("pen", "spot", pen && self.spot.is_some()),
            ("pdf-x", "editable", press && self.editable),
            ("pdf-x", "pen", press && pen),
            ("pdf-x", "material", press && self.material.is_some()),
            ("pdf-x", "power", press && self.power.is_some()),
            ("pdf-x", "spot", press && self.spot.is_some()),
            ("pdf-x", "machine", press && equipment.machine.is_some()),
            ("inks", "ink", inks && self.ink != NamedInk::BLACK),
            ("inks", "material", inks && self.material.is_some()),
            ("inks", "power", inks && self.power.is_some()),
            ("inks", "spot", inks && self.spot.is_some()),
            ("inks", "machine", inks && self.is_for_laser(equipment)),
            ("inks", "invert", inks && self.invert == Some(true)),
        ];
        conflicts
            .into_iter()
            .find(|conflict| conflict.2)
            .map_or(Ok(()), |(one, other, _)| Err(OutputError::Conflict(one, other)))
    }

    /// The pixels to a CSS pixel for this page.
    fn scale_for(&self, page: Page<'_>) -> Result<f32, OutputError> {
        let dpi = self.dpi.or(self.material.map(|material| material.settings().dpi));
        let scale = self
            .scale
            .or(dpi.map(|dpi| dpi / Unit::Inch.pixels()))
            .unwrap_or_else(|| page.fitting_scale(MOST_PIXELS));
        let [width, height] =
            [page.size.x, page.size.y].map(|side| ((side * scale).round() as u64).max(1));
        if width.saturating_mul(height) > MOST_PIXELS {
            return Err(OutputError::TooManyPixels { width, height });
        }
        Ok(scale)
    }
}

impl Target {
    /// All that an engine needs to know of this target.
    pub fn medium(&self) -> Medium {
        let mut medium = Medium::new(self.size, self.ink, Colour::CLEAR);
        medium.inks = self.inks;
        medium.has_one_ink = self.has_one_ink;
        medium.paper = self.colouring.paper;
        medium.is_inverted = self.colouring.is_inverted;
        medium.nib = self.nib();
        medium.is_timed = self.plot_time.is_some();
        medium.thinnest_mark = self.process.tool_mark;
        medium.is_for_press = self.press.is_some();
        let thinnest_held =
            if self.is_physical { THINNEST_IN_PRINT } else { Medium::THINNEST_ON_SCREEN };
        medium.thinnest_line = self.process.finish.tool().max(thinnest_held);
        medium.stated_mark = self.process.stated_mark;
        medium.page_pitch = self.is_physical.then(|| Page::print_pitch(self.size));
        medium.process_pitch = self.process.least_pitch;
        if self.format.kind == FileKind::Pixels {
            medium.pixel_pitch = Page::finest_pitch(self.scale);
        }
        medium
    }

    /// The pitch to engrave at: the one that was `given`, or else the one that suits the page and
    /// the process, for an engine whose own is `usual`.
    pub fn pitch(&self, given: Option<f32>, usual: f32) -> Result<f32, OutputError> {
        self.medium().pitch(given, usual).map_err(OutputError::ClosedGaps)
    }

    /// How far the ink of each of several [copies](Contents::copies) runs on past its place, into the bleed.
    pub fn overhang(&self) -> f32 {
        self.layout.imposition.map_or((-self.layout.margin).max(0.0), |imposition| imposition.bleed)
    }

    /// The trimmed box of each copy within the drawing, row by row. There is at least one.
    pub fn places(&self) -> Vec<Rect> {
        self.layout.imposition.map_or_else(
            || vec![Rect::of_size(self.size).inflate(-self.overhang())],
            |imposition| imposition.cells(),
        )
    }

    /// Whether the marks that several pictures share are worked out only once: as forms in a PDF, and in an SVG where each
    /// picture is a [shared item](engrave_drawing::SharedItem). A plot, a relief and an editable file are worked out
    /// for the whole page.
    pub fn can_share_marks(&self) -> bool {
        self.format.shares_marks
            && !self.is_editable
            && !self.process.has_passes()
            && self.process.relief.is_none()
    }

    /// Whether the file is for a screen or a press, and not for a machine that follows its outlines. Its shapes may then overlap.
    pub fn is_printed(&self) -> bool {
        let process = &self.process;
        (process.finish.tool() == 0.0 || self.press.is_some())
            && process.machine.is_none()
            && self.material.is_none()
    }

    /// The nib, if the picture will be drawn with a pen.
    pub(crate) fn nib(&self) -> Option<f32> {
        self.process.finish.pen.filter(|_| !self.process.finish.is_beam)
    }

    /// Whether the file holds an ink.
    pub(crate) fn writes(&self, ink: Ink) -> bool {
        self.only.is_none_or(|only| only == ink)
    }

    /// The target for one of a drawing's inks alone. Each has the crop marks, and the last has the outline.
    #[must_use]
    pub fn only(&self, ink: Ink) -> Self {
        Self { only: Some(ink), ..self.clone() }
    }

    /// The target for a PNG that shows how the work will look: the burn on its material, or the ink on its paper.
    #[must_use]
    pub fn preview(&self) -> Self {
        #[cfg(feature = "fonts")]
        if self.format.is_for_press && self.notes.contains(&Note::PaperIsStock) {
            return Self { caption: Some(crate::write::stock_caption), ..self.as_seen() };
        }
        self.as_seen()
    }

    /// The [preview](Self::preview), with no words under it.
    pub(crate) fn as_seen(&self) -> Self {
        /// The pixels along its longer side.
        const SIDE: f32 = 2400.0;
        let size = self.layout.media(self.size).size();
        let mut preview = Self {
            format: crate::format::PNG,
            scale: SIDE / size.x.max(size.y),
            is_one_bit: false,
            is_preview: true,
            is_editable: false,
            process: self.process.as_seen(),
            ..self.clone()
        };
        preview.colouring.painted = self.colouring.paper.colour();
        preview
    }

    /// The one colour of all the inks and the colour of the ground, if pixels do not show the drawing's own colours.
    pub(crate) fn recolouring(&self, drawing: &Drawing) -> Option<[Colour; 2]> {
        let process = &self.process;
        // A laser's passes are what it burns. Otherwise, the marks of a relief are what it spares.
        let are_marks_spared = process.relief.is_some_and(|relief| relief.beam.is_none());
        // A material has colours of its own, which are laid on afterwards.
        let is_seen_light = self.is_preview
            && self.material.is_none()
            && self.colouring.is_inverted
            && drawing.inks.len() == 1
            && !self.colouring.paper.is_darker_than(self.ink.colour);
        if are_marks_spared || is_seen_light {
            Some([Colour::WHITE, Colour::BLACK])
        } else {
            process.is_laser.then_some([Colour::BLACK, Colour::WHITE])
        }
    }
}

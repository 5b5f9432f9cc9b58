//! The ink and the paper of a file, and which way round its tone goes.

use engrave_core::{Colour, NamedInk, Paper};

use crate::format::PaperRule;
use crate::{Contents, FileFormat, OutputError, OutputOptions};

/// An ink whose channels are all this near its paper's, of 255, can hardly be seen on it.
const FAINT: u8 = 40;

/// The colours of a file, with every default filled in.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Colouring {
    /// The first ink.
    pub(crate) ink: NamedInk,
    /// What the work will be seen on.
    pub(crate) paper: Paper,
    /// The colour that the file itself has behind the lines. It is clear if the paper is the stock.
    pub(crate) painted: Colour,
    /// Whether an ink that the picture depends on can hardly be seen on the paper.
    pub(crate) is_faint: bool,
    /// Whether the inks were chosen for a press: there are several, or one has a name or process colours.
    pub(crate) has_press_inks: bool,
    /// Whether every mark is lighter than the ground, whatever its ink.
    pub(crate) is_inverted: bool,
}

impl Colouring {
    /// The colours for a press, a pen or a screen.
    pub(crate) fn in_ink(
        options: &OutputOptions,
        format: FileFormat,
        contents: &Contents<'_>,
        is_physical: bool,
    ) -> Result<Self, OutputError> {
        let inks = inks(options, contents);
        let stated = options.paper.unwrap_or(Colour::CLEAR);
        let paper = Paper::under(inks.iter().map(|ink| ink.colour), stated);
        let shows_stock = format.paper == PaperRule::Always;
        let behind = if shows_stock { options.paper.unwrap_or(paper.colour()) } else { stated };
        for ink in inks {
            match options.inks {
                Some(_) if ink.colour.0[3] > 0 && !ink.colour.shows_on(paper.colour()) => {
                    return Err(OutputError::InksMatchPaper { is_assumed: paper.is_assumed() });
                }
                None if ink.is_named && ink.colour.0[3] > 0 && !ink.colour.shows_on(behind) => {
                    return Err(OutputError::NamedInkMatchesPaper(*ink));
                }
                _ => check_ink_shows(ink.colour, behind)?,
            }
        }
        let is_near_paper = |ink: &NamedInk| paper.contrast(ink.colour) < FAINT;
        // A separation leans on whichever ink stands out most, and any other picture on its first.
        let is_faint = if options.inks.is_some() {
            inks.iter().all(is_near_paper)
        } else {
            is_near_paper(&inks[0])
        };
        let has_press_inks =
            options.inks.is_some() || inks.iter().any(|ink| ink.is_named || ink.cmyk.is_some());
        let is_for_stock =
            is_physical || options.pen.is_some() || has_press_inks && format.is_for_press;
        let is_painted = shows_stock || options.print_paper || !is_for_stock;
        Ok(Self {
            ink: inks[0],
            paper,
            painted: if is_painted { behind } else { Colour::CLEAR },
            is_faint,
            has_press_inks,
            is_inverted: options.invert == Some(true),
        })
    }

    /// The colours for a laser, which burns whatever is dark in its file. The file has no paper, and a ground of white
    /// if it has pixels. A material says how the burn looks; with none, the ink and the paper may.
    pub(crate) fn for_laser(
        options: &OutputOptions,
        format: FileFormat,
        contents: &Contents<'_>,
    ) -> Result<Self, OutputError> {
        let ink = inks(options, contents)[0];
        let stated = options.paper.filter(|_| options.material.is_none()).unwrap_or(Colour::CLEAR);
        check_ink_shows(ink.colour, stated)?;
        let is_light = ink.colour.is_light_on(stated);
        let is_inverted = match options.material {
            Some(_) if options.is_relief() => false,
            Some(material) => options.invert.unwrap_or(material.settings().invert),
            None => options.invert == Some(true) || is_light,
        };
        Ok(Self {
            ink: if is_light { NamedInk::BLACK } else { ink },
            paper: Paper::under([], Colour::WHITE),
            painted: if format.paper == PaperRule::Always { Colour::WHITE } else { Colour::CLEAR },
            is_faint: false,
            has_press_inks: false,
            is_inverted,
        })
    }
}

/// The inks that a file starts with. There is at least one.
fn inks<'a>(options: &'a OutputOptions, contents: &Contents<'a>) -> &'a [NamedInk] {
    match &options.inks {
        Some(inks) => inks,
        None if contents.inks.is_empty() => core::slice::from_ref(&options.ink),
        None => contents.inks,
    }
}

/// Refuses an ink that could not be seen on its paper.
pub fn check_ink_shows(ink: Colour, paper: Colour) -> Result<(), OutputError> {
    match ink.0 {
        _ if ink.shows_on(paper) => Ok(()),
        [.., 0] => Err(OutputError::TransparentInk),
        _ => Err(OutputError::InkMatchesPaper),
    }
}

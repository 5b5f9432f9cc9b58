//! Showing a job, with its lines kept while only their colours change.

use engrave_ascii::Ascii;
use engrave_core::Colour;
use engrave_io::{Note, OutputOptions, PlotReport, Proof};
use engrave_ribbon::Affine;

use crate::job::options;
use crate::workshop::sitter;
use crate::{Engine, Finished, Job, JobError, Workshop};

/// The proof of a picture in lines.
#[derive(Debug)]
#[non_exhaustive]
pub struct Lines {
    /// Its outlines.
    pub proof: Proof,
    /// About how far apart its lines lie, in CSS pixels.
    pub pitch: f32,
    /// For a portrait: from fractions of the photo to the drawing, and whether it is in the burin cut.
    pub photo: Option<(Affine, bool)>,
    /// What was assumed, changed or left out.
    pub notes: Vec<Note>,
    /// The job that it is of, less its colours; and whether its ink is light and its paper white.
    key: (Job, Option<[bool; 2]>),
}

/// What the studio shows of a job.
#[derive(Debug)]
#[non_exhaustive]
pub enum Showing {
    /// Lines.
    Lines(Box<Lines>),
    /// Characters, with their ink and their paper; and what was assumed.
    Characters(Box<Ascii>, [Colour; 2], Vec<Note>),
}

impl Showing {
    /// What was assumed, changed or left out. Writing the file gives the same notes.
    pub fn notes(&self) -> &[Note] {
        match self {
            Self::Lines(lines) => &lines.notes,
            Self::Characters(.., notes) => notes,
        }
    }
}

impl Workshop {
    /// The proof of one of a job's pictures. If it differs from the `last` only in its ink or its paper, nothing is cut.
    pub fn show(
        &mut self,
        job: &Job,
        number: usize,
        last: Option<Showing>,
    ) -> Result<Showing, JobError> {
        let (output, mut plain): (OutputOptions, _) =
            (options(&job.output).map_err(JobError)?, job.clone());
        plain.photos = plain.photos.into_iter().skip(number).take(1).collect();
        let paper = output.paper.filter(|&paper| {
            paper.is_mostly_opaque()
                && output.ink.colour.shows_on(paper)
                && output.inks.is_none()
                && job.engine != Engine::Sheet
        });
        plain.output.retain(|name, _| paper.is_none() || name != "ink" && name != "paper");
        // Notes tell of any paper but white that the file leaves out.
        let kind_of_paper = |paper| [output.ink.colour.is_light_on(paper), paper == Colour::WHITE];
        let key = (plain, paper.map(kind_of_paper));
        if let Some(Showing::Lines(mut lines)) = last
            && lines.key == key
            && (paper.is_none() || lines.proof.inks.len() == 1 && lines.proof.has_own_colours)
        {
            if let Some(paper) = paper {
                (lines.proof.inks[0].0, lines.proof.paper) = (output.ink.colour, paper);
            }
            return Ok(Showing::Lines(lines));
        }
        let finished = self.cut(job, number)?;
        let mut notes = finished.notes(job);
        let (target, drawing) = match finished {
            Finished::Lines(target, drawing) => (target, drawing),
            Finished::Characters(ascii, colours) => {
                return Ok(Showing::Characters(ascii, [colours.ink, colours.paper], notes));
            }
        };
        let placed = |sitting| {
            let (photo, options) = sitter(job, number, sitting)?;
            let plan = engrave_portrait::PortraitPlan::new(
                photo.pixels.size(),
                photo.analysis,
                &options,
                &target.medium(),
            )?;
            anyhow::Ok((plan.photo_to_page(), plan.cut() == engrave_portrait::Cut::Burin))
        };
        let photo = self
            .sitting
            .as_ref()
            .filter(|_| job.engine == Engine::Portrait)
            .map(placed)
            .transpose()
            .map_err(JobError)?;
        let proof = target.proof(&drawing).map_err(|error| JobError(error.into()))?;
        notes.extend(proof.report.iter().flat_map(PlotReport::notes));
        // An engine's grid is a sixtieth of its pitch.
        Ok(Showing::Lines(Box::new(Lines { proof, pitch: 60.0 * drawing.grid, photo, notes, key })))
    }
}

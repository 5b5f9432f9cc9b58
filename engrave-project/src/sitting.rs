//! One photo, decoded, with its analysis and the strokes that correct that.

use std::collections::BTreeMap;

use anyhow::{Context, Result};
use engrave_analysis::{Analysis, BrushStroke, Pixels, Retouching};
use engrave_io::Image;

use crate::{JobPhoto, JobStroke};

/// How many of the latest strokes can be undone without painting all the others again.
const KEPT: usize = 6;

pub(crate) type Files = BTreeMap<String, Vec<u8>>;

/// The bytes of a job's file.
pub(crate) fn file<'a>(files: &'a Files, name: &str) -> Result<&'a [u8]> {
    files.get(name).map(Vec::as_slice).context("a file of the project is missing")
}

#[derive(Debug)]
pub(crate) struct Sitting {
    pub(crate) file: String,
    pub(crate) image: Image,
    /// The file that the strokes start from, and its analysis.
    start: (Option<String>, Analysis),
    /// The latest states, each with all the strokes that led to it.
    states: Vec<(Vec<JobStroke>, Retouching)>,
}

impl Sitting {
    pub(crate) fn new(photo: &JobPhoto, files: &Files) -> Result<Self> {
        let image = Image::read(file(files, &photo.file)?).context(photo.name.clone())?;
        Ok(Self {
            file: photo.file.clone(),
            start: (None, Analysis::new(image.pixels())),
            image,
            states: Vec::new(),
        })
    }

    /// Brings its analysis up to date. With `find`, one that has not been made yet is made by that.
    pub(crate) fn update(
        &mut self,
        photo: &JobPhoto,
        files: &Files,
        find: Option<fn(Pixels<'_>) -> Analysis>,
    ) -> Result<()> {
        let (start, pixels) =
            (photo.analysis.as_ref().or(photo.found.as_ref()), self.image.pixels());
        if self.start.0.as_ref() != start || start.is_none() && find.is_some() {
            let analysis = match start {
                Some(name) => Analysis::from_bytes(file(files, name)?)
                    .and_then(|analysis| analysis.check(pixels).map(|()| analysis))
                    .context(photo.name.clone())?,
                None => find.unwrap_or(Analysis::new)(pixels),
            };
            (self.start, self.states) = ((start.cloned(), analysis), Vec::new());
        }
        let strokes = if photo.analysis.is_some() { &[] } else { photo.strokes.as_slice() };
        self.states.retain(|(done, _)| strokes.starts_with(done));
        for count in self.states.last().map_or(0, |state| state.0.len()) + 1..=strokes.len() {
            let mut state = self.states.last().map_or_else(
                || Retouching::new(pixels, self.start.1.clone()),
                |state| state.1.clone(),
            );
            let JobStroke { tool, radius, points } = &strokes[count - 1];
            state.apply(&BrushStroke {
                tool: tool.parse()?,
                radius: *radius,
                points: points.iter().map(|&at| at.into()).collect(),
            });
            self.states.drain(..self.states.len().saturating_sub(KEPT));
            self.states.push((strokes[..count].to_vec(), state));
        }
        Ok(())
    }

    pub(crate) fn analysis(&self) -> &Analysis {
        self.states.last().map_or(&self.start.1, |state| state.1.analysis())
    }
}

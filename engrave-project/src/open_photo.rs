//! One photo, decoded, with its analysis and the strokes that correct that.

use std::collections::BTreeMap;
use std::fmt;
use std::sync::OnceLock;

use engrave_analysis::{Analysis, BrushStroke, Pixels, Retouching};
use engrave_core::{Channel, Filter, Format, Plane, Resample};
use engrave_io::{Image, ReadError};
use engrave_portrait::Photo;

use crate::{JobError, JobPhoto, JobStroke};

/// How many of the latest strokes can be undone without painting all the others again.
const KEPT: usize = 6;
/// The longer side of a photo's reduced copy, in pixels.
const REDUCED_SIDE: f32 = 1600.0;

/// The bytes of each of a job's files, by name.
pub(crate) type Files = BTreeMap<String, Vec<u8>>;

/// What decodes a photo. It gives `None` for a format that it was built without.
pub(crate) type Decoder = fn(&[u8]) -> Option<Result<Image, ReadError>>;

/// What analyses a photo.
pub(crate) struct Analyser(pub(crate) Box<dyn Fn(Pixels<'_>) -> Analysis + Send + Sync>);

impl fmt::Debug for Analyser {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_tuple("Analyser").finish_non_exhaustive()
    }
}

/// The bytes of a job's file.
pub(crate) fn file<'a>(files: &'a Files, name: &str) -> Result<&'a [u8], JobError> {
    files.get(name).map(Vec::as_slice).ok_or(JobError::MissingFile)
}

#[derive(Debug)]
pub(crate) struct OpenPhoto {
    pub(crate) file: String,
    pub(crate) image: Image,
    /// The RGBA of a [reduced copy](Self::reduced), once that has been needed.
    reduced: OnceLock<Vec<u8>>,
    /// The analysis that the strokes start from, and its file if it has one.
    start: Analysis,
    start_file: Option<String>,
    /// Whether the models made that analysis, and so need not run again.
    is_from_models: bool,
    /// The latest states, each with all the strokes that led to it.
    states: Vec<(Vec<JobStroke>, Retouching)>,
}

impl OpenPhoto {
    pub(crate) fn new(photo: &JobPhoto, files: &Files, decode: Decoder) -> Result<Self, JobError> {
        let image = decode(file(files, &photo.file)?)
            .ok_or(JobError::NeedsWholeWorkshop)?
            .map_err(|cause| JobError::unreadable(&photo.name, cause))?;
        let start = Analysis::new(image.pixels());
        Ok(Self {
            file: photo.file.clone(),
            image,
            reduced: OnceLock::new(),
            start,
            start_file: None,
            is_from_models: false,
            states: Vec::new(),
        })
    }

    /// Brings its analysis up to date. If the photo has none stored, `models` make one.
    pub(crate) fn update(
        &mut self,
        photo: &JobPhoto,
        files: &Files,
        models: Option<&Analyser>,
    ) -> Result<(), JobError> {
        let start_file = photo.analysis.as_ref().or(photo.found.as_ref());
        let pixels = self.image.pixels();
        let read = |name: &str| {
            Analysis::from_bytes(file(files, name)?)
                .and_then(|analysis| analysis.check(pixels).map(|()| analysis))
                .map_err(|cause| JobError::unreadable(&photo.name, cause))
        };
        let lacks_analysis = start_file.is_none() && models.is_some() && !self.is_from_models;
        if self.start_file.as_ref() != start_file || lacks_analysis {
            self.start = match start_file {
                Some(name) => read(name)?,
                None => models.map_or_else(|| Analysis::new(pixels), |models| models.0(pixels)),
            };
            self.start_file = start_file.cloned();
            self.is_from_models = start_file.is_none() && models.is_some();
            self.states.clear();
        }
        let strokes = if photo.analysis.is_some() { &[] } else { photo.strokes.as_slice() };
        self.states.retain(|(done, _)| strokes.starts_with(done));
        for count in self.states.last().map_or(0, |(done, _)| done.len()) + 1..=strokes.len() {
            let mut state = match self.states.last() {
                Some((_, state)) => state.clone(),
                None => Retouching::new(pixels, self.start.clone()),
            };
            let stroke = &strokes[count - 1];
            let brush = BrushStroke {
                tool: stroke.tool()?,
                radius: stroke.radius,
                points: stroke.points.iter().map(|&at| at.into()).collect(),
            };
            let object = stroke.object.as_deref().map(read).transpose()?;
            match object.and_then(|object| object.subject) {
                Some(object) if stroke.alone => state.isolate(&brush, &object.matte),
                Some(object) => state.apply_to_object(&brush, &object.matte),
                None if stroke.alone => {}
                None => state.apply(&brush),
            }
            self.states.drain(..self.states.len().saturating_sub(KEPT));
            self.states.push((strokes[..count].to_vec(), state));
        }
        Ok(())
    }

    /// Its analysis, with its corrections.
    pub(crate) fn analysis(&self) -> &Analysis {
        self.states.last().map_or(&self.start, |(_, state)| state.analysis())
    }

    /// A copy in RGBA that is large enough to be shown, analysed or drafted from.
    pub(crate) fn reduced(&self) -> Pixels<'_> {
        let photo = self.image.pixels();
        let scale = (REDUCED_SIDE / photo.size()[0].max(photo.size()[1]) as f32).min(1.0);
        let [width, height] =
            photo.size().map(|side| ((side as f32 * scale).round() as usize).max(1));
        let rgba = self.reduced.get_or_init(|| resampled(photo, [width, height]));
        Pixels::new(rgba, width, height, Format::Rgba).expect("the copy was made at this size")
    }

    pub(crate) fn photo(&self) -> Photo<'_> {
        Photo::new(self.image.pixels())
            .with_damage(self.image.is_damaged())
            .with_analysis(Some(self.analysis()))
    }
}

/// The RGBA of a photo at another size.
fn resampled(photo: Pixels<'_>, [width, height]: [usize; 2]) -> Vec<u8> {
    let [red, green, blue, alpha] = [Channel::Red, Channel::Green, Channel::Blue, Channel::Alpha]
        .map(|channel| {
            let mut plane = Plane::new(width, height);
            Resample::new(Filter::Area).apply(&photo.channel(channel), &mut plane);
            plane
        });
    let [red, green, blue] = [red, green, blue]
        .map(|plane| plane.zip(&alpha, |own, alpha| own / alpha.max(1e-3)).to_bytes());
    let pixel = |(index, alpha): (usize, u8)| [red[index], green[index], blue[index], alpha];
    alpha.to_bytes().into_iter().enumerate().map(pixel).collect::<Vec<_>>().into_flattened()
}

//! A job, as text.

use std::collections::BTreeMap;
use std::{error, fmt};

use anyhow::{Context, Result, anyhow, ensure};
use engrave_core::options::{OptionError, Options};
use serde::{Deserialize, Serialize};

use crate::{Engine, Setting};

/// The names of options and their values, as flags have them.
pub type Settings = BTreeMap<String, String>;

/// Why a job could not be read or done, in words for a user.
#[derive(Debug)]
pub struct JobError(pub(crate) anyhow::Error);

impl fmt::Display for JobError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{:#}", self.0)
    }
}

impl error::Error for JobError {}

/// A file that a job uses.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Asset {
    /// What its owner calls it.
    pub name: String,
    /// What it is kept under, among the job's files.
    pub file: String,
}

/// One stroke of a brush, as [`BrushStroke`](engrave_analysis::BrushStroke) has it.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct JobStroke {
    /// The [tool](engrave_analysis::Tool)'s name.
    pub tool: String,
    /// As a share of the photo's longer side.
    pub radius: f32,
    /// In fractions of the photo.
    pub points: Vec<[f32; 2]>,
}

/// One of a job's photos.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct JobPhoto {
    /// What its owner calls it.
    pub name: String,
    /// What it is kept under, among the job's files.
    pub file: String,
    /// The file of what the models found in it, if they have been run.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub found: Option<String>,
    /// The strokes that correct that.
    #[serde(default)]
    pub strokes: Vec<JobStroke>,
    /// The file of the analysis that those gave. It is used in their place, so a later brush cannot change the work.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub analysis: Option<String>,
    /// The options in which it differs from the job, such as its crop.
    #[serde(default)]
    pub options: Settings,
}

/// What is to be drawn, from which files, and for what.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Job {
    version: u32,
    /// What draws it.
    pub engine: Engine,
    /// That engine's [settings](Engine::settings).
    #[serde(default)]
    pub options: Settings,
    /// Those of [the output](Setting::of_output).
    #[serde(default)]
    pub output: Settings,
    /// The extension of the file that is wanted. Left alone, it is `svg`.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub format: Option<String>,
    /// Which of the studio's controls it was made with: `screen`, `print`, `plotter` or `laser`.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub destination: Option<String>,
    /// A template's fields.
    #[serde(default)]
    pub fields: Settings,
    /// Each gives one picture, if the engine takes a photo.
    #[serde(default)]
    pub photos: Vec<JobPhoto>,
    /// Its `font`, `shape`, `peaks`, `machine` and `curve`, where it has those.
    #[serde(default)]
    pub assets: BTreeMap<String, Asset>,
}

impl Job {
    /// The most photos.
    pub const MOST_PHOTOS: usize = 200;
    /// The most strokes on one of them.
    pub const MOST_STROKES: usize = 1000;

    /// Reads one, and checks its settings.
    pub fn from_json(text: &str) -> Result<Self, JobError> {
        let read = || {
            let value: serde_json::Value =
                serde_json::from_str(text).context("the project is damaged")?;
            ensure!(
                value["version"].as_u64().is_none_or(|version| version <= 1),
                "the project was made by a later version of Engrave"
            );
            let job = Self::deserialize(value).context("the project is damaged")?;
            ensure!(
                job.photos.len() <= Self::MOST_PHOTOS,
                "there are over the limit of {} photos",
                Self::MOST_PHOTOS
            );
            ensure!(
                job.photos.iter().all(|photo| photo.strokes.len() <= Self::MOST_STROKES),
                "a photo has over the limit of {} strokes",
                Self::MOST_STROKES
            );
            let (own, output, portrait) =
                (job.engine.settings(), Setting::of_output(), Engine::Portrait.settings());
            let tables = [(&own, &job.options), (&output, &job.output)]
                .into_iter()
                .chain(job.photos.iter().map(|photo| (&portrait, &photo.options)));
            let fault = tables
                .flat_map(|(table, settings)| {
                    settings.iter().map(move |(name, text)| Setting::fault(table, name, text))
                })
                .flatten()
                .next();
            for stroke in job.photos.iter().flat_map(|photo| &photo.strokes) {
                stroke.tool.parse::<engrave_analysis::Tool>().context("a stroke's tool")?;
            }
            fault.map_or(Ok(job), |fault| Err(anyhow!(fault)))
        };
        read().map_err(JobError)
    }

    /// Its text.
    pub fn to_json(&self) -> String {
        serde_json::to_string(self).unwrap_or_default()
    }

    /// How many pictures it gives.
    pub fn pictures(&self) -> usize {
        if self.engine.takes_photo() { self.photos.len() } else { 1 }
    }

    /// The text of one of its engine's settings, given or default.
    pub(crate) fn option(&self, name: &str) -> &str {
        let usual = || {
            self.engine
                .settings()
                .iter()
                .find(|setting| setting.name == name)
                .map_or("", |setting| setting.default)
        };
        self.options.get(name).map_or_else(usual, String::as_str)
    }

    /// Every file that it names.
    pub(crate) fn files(&self) -> impl Iterator<Item = &String> {
        let of_photos = self
            .photos
            .iter()
            .flat_map(|photo| [&photo.file].into_iter().chain(&photo.found).chain(&photo.analysis));
        of_photos.chain(self.assets.values().map(|asset| &asset.file))
    }
}

/// Those of some settings that are in one table.
pub(crate) fn options<'a, T: Options>(
    settings: impl IntoIterator<Item = (&'a String, &'a String)>,
) -> Result<T> {
    let mut options = T::default();
    for (name, text) in settings {
        options
            .set(name, text)
            .or_else(|error| if error == OptionError::Unknown { Ok(()) } else { Err(error) })?;
    }
    Ok(options)
}

//! A job, as text.

use std::collections::{BTreeMap, BTreeSet};

use engrave_analysis::Tool;
use engrave_core::options::{OptionError, Options};
use engrave_portrait::PortraitOptions;
use engrave_sheet::Template;
use serde::{Deserialize, Serialize};

use crate::{Engine, JobError, Setting, SettingError, values};

/// The latest version of a job's text. Version 2 added [`Job::studio`], and changed nothing else.
const VERSION: u64 = 2;

/// The names of options and their values, as flags have them.
pub type Settings = BTreeMap<String, String>;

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
    /// The [`Tool`]'s name.
    pub tool: String,
    /// As a share of the photo's longer side.
    pub radius: f32,
    /// In fractions of the photo.
    pub points: Vec<[f32; 2]>,
    /// For a tap that selects or drops a whole object: the file of an analysis whose subject is that object.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub object: Option<String>,
    /// Whether that object becomes all of the subject. Such a tap does nothing until it has its object.
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    pub alone: bool,
}

impl JobStroke {
    pub(crate) fn tool(&self) -> Result<Tool, JobError> {
        self.tool.parse().map_err(|cause| JobError::unreadable("a stroke's tool", cause))
    }
}

/// One of a job's photos.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct JobPhoto {
    /// What its owner calls it.
    pub name: String,
    /// What it is kept under, among the job's files.
    pub file: String,
    /// The file of what the models found in it, if they have been run.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub found: Option<String>,
    /// The strokes that correct what the models found.
    #[serde(default)]
    pub strokes: Vec<JobStroke>,
    /// The file of the analysis that the strokes gave. It is used in their place, so a later brush cannot change the work.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub analysis: Option<String>,
    /// The options in which its portrait differs from the job, such as its crop.
    #[serde(default, deserialize_with = "values::settings")]
    pub options: Settings,
    /// The options that frame it in a template, where they win over the job's fields. Characters take its `crop`.
    #[serde(
        default,
        deserialize_with = "values::settings",
        skip_serializing_if = "Settings::is_empty"
    )]
    pub framing: Settings,
}

/// What the studio keeps of a work besides the picture on show: the settings and files of every engine, template and
/// destination. Nothing is cut from it. Where it differs from its job, the job holds.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
#[non_exhaustive]
pub struct StudioState {
    /// Which of the job's photos is on the easel, counted from 0.
    pub current: usize,
    /// What has been set, by its scope, such as `portrait for print`.
    #[serde(deserialize_with = "values::scoped_settings")]
    pub settings: BTreeMap<String, Settings>,
    /// The fonts, profiles and other files, by their scope and then by their role.
    pub assets: BTreeMap<String, BTreeMap<String, Asset>>,
}

/// What is to be drawn, from which files, and for what.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Job {
    version: u32,
    /// What draws it.
    pub engine: Engine,
    /// The engine's [settings](Engine::settings).
    #[serde(default, deserialize_with = "values::settings")]
    pub options: Settings,
    /// The settings of [the output](Setting::of_output).
    #[serde(default, deserialize_with = "values::settings")]
    pub output: Settings,
    /// The extension of the file that is wanted. Left alone, it is `svg`.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub format: Option<String>,
    /// Which of the studio's controls it was made with: `screen`, `print`, `plotter` or `laser`.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub destination: Option<String>,
    /// The row of a template's table that a proof shows, counted from 0. It changes no file.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub row: Option<usize>,
    /// A template's fields. With an empty `photo`, a template that can do without a photo does so.
    #[serde(default, deserialize_with = "values::settings")]
    pub fields: Settings,
    /// Each gives one picture, if the engine takes a photo.
    #[serde(default)]
    pub photos: Vec<JobPhoto>,
    /// Its `font`, `shape`, `peaks`, `machine` and `curve`, where it has them. A template also takes a file for each of its
    /// [fields that name one](Engine::files), more fonts as `font-2` and so on, and a table as `data`.
    #[serde(default)]
    pub assets: BTreeMap<String, Asset>,
    /// The rest of the work, if the studio saved it.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub studio: Option<StudioState>,
}

impl Job {
    /// The most photos.
    pub const MOST_PHOTOS: usize = 200;
    /// The most strokes on one photo.
    pub const MOST_STROKES: usize = 1000;
    /// The most bytes in a job's text. Nearly all of a long one is strokes, and this holds two million of their points.
    pub const MOST_BYTES: usize = 32 << 20;

    /// Reads a job of any version up to this one, and checks its settings.
    pub fn from_json(text: &str) -> Result<Self, JobError> {
        /// What is read first, since a later version may have changed all the rest.
        #[derive(Deserialize)]
        struct Header {
            version: u64,
        }

        Self::check_length(text.len() as u64)?;
        let damaged = |cause: serde_json::Error| JobError::DamagedJob(cause.into());
        let header: Header = serde_json::from_str(text).map_err(damaged)?;
        if header.version > VERSION {
            return Err(JobError::LaterVersion);
        }
        let job: Self = serde_json::from_str(text).map_err(damaged)?;
        job.check()?;
        Ok(job)
    }

    /// Refuses a text of this many bytes if it is over the limit.
    pub(crate) fn check_length(bytes: u64) -> Result<(), JobError> {
        if bytes > Self::MOST_BYTES as u64 { Err(JobError::JobTooLarge) } else { Ok(()) }
    }

    fn check(&self) -> Result<(), JobError> {
        if self.photos.len() > Self::MOST_PHOTOS {
            return Err(JobError::TooManyPhotos);
        }
        check_settings(&self.engine.settings(), &self.options)?;
        check_settings(&Setting::of_output(), &self.output)?;
        let of_portrait = Engine::Portrait.settings();
        for photo in &self.photos {
            if photo.strokes.len() > Self::MOST_STROKES {
                return Err(JobError::TooManyStrokes);
            }
            check_settings(&of_portrait, &photo.options)?;
            check_settings(&of_portrait, &photo.framing)?;
            photo.strokes.iter().try_for_each(|stroke| stroke.tool().map(drop))?;
        }
        Ok(())
    }

    /// The job as JSON.
    pub fn to_json(&self) -> String {
        serde_json::to_string(self).unwrap_or_default()
    }

    /// How many pictures it gives.
    pub fn pictures(&self) -> usize {
        match self.uses_photos() {
            true => self.photos.len().max(usize::from(!self.needs_photo())),
            false => 1,
        }
    }

    /// Whether its pictures are made of its photos, if it has any.
    pub fn uses_photos(&self) -> bool {
        let is_left_out = self.fields.get("photo").is_some_and(String::is_empty);
        self.engine.takes_photo() && !(self.engine == Engine::Sheet && is_left_out)
    }

    /// Whether it can give no picture without a photo. A certificate takes one, and can do without.
    pub fn needs_photo(&self) -> bool {
        let template =
            Template::named(self.option("template")).filter(|_| self.engine == Engine::Sheet);
        template.map_or(self.engine.takes_photo(), Engine::needs_photo)
    }

    /// Whether its pictures may depend on what the models find. The answer is for a photo with no transparency, which
    /// needs them most.
    pub fn needs_models(&self) -> bool {
        let needs_them = |number| {
            self.portrait_options(number).ok().is_none_or(|options| options.needs_models(None))
        };
        match self.engine {
            Engine::Portrait => (0..self.photos.len().max(1)).any(needs_them),
            _ => self.uses_photos(),
        }
    }

    /// The options of one photo's portrait: the job's, and then the photo's own.
    pub(crate) fn portrait_options(&self, number: usize) -> Result<PortraitOptions, OptionError> {
        let own = self.photos.get(number).into_iter().flat_map(|photo| &photo.options);
        options(self.options.iter().chain(own))
    }

    /// The [framing](JobPhoto::framing) of one of its photos.
    pub(crate) fn framing(&self, number: usize) -> impl Iterator<Item = (&String, &String)> {
        self.photos.get(number).into_iter().flat_map(|photo| &photo.framing)
    }

    /// The extension of the file that is wanted.
    pub fn extension(&self) -> &str {
        self.format.as_deref().unwrap_or("svg")
    }

    /// Whether a setting of this name is given, for the engine, the output or any photo.
    pub(crate) fn is_set(&self, name: &str) -> bool {
        let of_photos = self.photos.iter().flat_map(|photo| [&photo.options, &photo.framing]);
        [&self.options, &self.output]
            .into_iter()
            .chain(of_photos)
            .any(|settings| settings.contains_key(name))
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
    pub(crate) fn files(&self) -> BTreeSet<&String> {
        let of_photos = self.photos.iter().flat_map(|photo| {
            let objects = photo.strokes.iter().flat_map(|stroke| &stroke.object);
            [&photo.file].into_iter().chain(&photo.found).chain(&photo.analysis).chain(objects)
        });
        let of_studio = self.studio.iter().flat_map(|studio| studio.assets.values());
        let assets = of_studio.chain([&self.assets]).flat_map(BTreeMap::values);
        of_photos.chain(assets.map(|asset| &asset.file)).collect()
    }
}

/// Refuses a setting that is not in the table, or a text that its row does not take.
fn check_settings(table: &[Setting], settings: &Settings) -> Result<(), SettingError> {
    settings.iter().try_for_each(|(name, text)| Setting::check(table, name, text))
}

/// The options of one table, read from some settings. Settings of other names are passed over.
pub(crate) fn options<'a, T: Options>(
    settings: impl IntoIterator<Item = (&'a String, &'a String)>,
) -> Result<T, OptionError> {
    let mut options = T::default();
    for (name, text) in settings {
        options
            .set(name, text)
            .or_else(|error| if error == OptionError::Unknown { Ok(()) } else { Err(error) })?;
    }
    Ok(options)
}

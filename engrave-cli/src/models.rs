//! `--models`, and `engrave models`: which models analyse a photo, and where the scene model comes from.

use std::io::{self, Read};
use std::path::{Path, PathBuf};
use std::sync::{OnceLock, mpsc};
use std::thread;
use std::time::Duration;

use anyhow::{Context, Result, anyhow};
use clap::ValueHint;
use engrave_hub::{Hub, SCENE_MODEL, Watcher};
use engrave_io::{Font, FontStyle, Image};
use engrave_project::{Analysis, Models, Pixels, SceneModel, while_loading_models};
use engrave_sheet::{Files, Resources};

use crate::notes::note;
use crate::{Usage, pending, progress, write};

/// The variable that stands in for `--models`.
const VARIABLE: &str = "ENGRAVE_MODELS";
/// How long a picture waits for a server that sends nothing, before it does without the scene model.
const PATIENCE: Duration = Duration::from_secs(4);

/// The flag of every command that analyses.
#[derive(Debug, clap::Args)]
pub(crate) struct ModelsFlag {
    /// all adds the scene model, which finds any subject, and is fetched once. built-in never uses the network. A
    /// folder must hold the scene model's model.safetensors. Left alone, it is $ENGRAVE_MODELS, or else all
    #[arg(long, value_name = "all|built-in|FOLDER", value_hint = ValueHint::DirPath)]
    #[allow(clippy::doc_markdown, reason = "this is the command's help")]
    models: Option<PathBuf>,
}

#[derive(Debug)]
enum Choice {
    All,
    BuiltIn,
    /// The weights in this file of the user's.
    File(PathBuf),
}

impl ModelsFlag {
    fn choice(&self) -> Result<Choice> {
        let variable = std::env::var_os(VARIABLE).filter(|value| !value.is_empty());
        let (source, value) = match (&self.models, variable) {
            (Some(value), _) => ("--models ".into(), value.clone()),
            (None, Some(value)) => (format!("{VARIABLE}="), PathBuf::from(value)),
            (None, None) => return Ok(Choice::All),
        };
        let fault = |rule: String| format!("{source}{}: {rule}", value.display());
        let file = value.join(SCENE_MODEL.name);
        match value.to_string_lossy().to_lowercase().as_str() {
            "all" => Ok(Choice::All),
            "built-in" => Ok(Choice::BuiltIn),
            _ if file.exists() => Ok(Choice::File(file)),
            _ if value.is_dir() => Err(anyhow!(fault(format!(
                "the folder has no {}, of {}",
                SCENE_MODEL.name, SCENE_MODEL.repository
            )))),
            _ => Err(Usage(fault("it must be all, built-in or a folder".into())).into()),
        }
    }

    /// The models that were chosen. Nothing is read or fetched yet.
    pub(crate) fn chosen(&self) -> Result<LazyModels> {
        Ok(LazyModels {
            choice: self.choice()?,
            on_disk: OnceLock::new(),
            fetched: OnceLock::new(),
        })
    }
}

/// The models, which are read or fetched when they are first needed: once, however many photos there are.
#[derive(Debug)]
pub(crate) struct LazyModels {
    choice: Choice,
    /// What could be had without the network.
    on_disk: OnceLock<Result<Models>>,
    /// What a download gave, or else the built-in models.
    fetched: OnceLock<Models>,
}

impl LazyModels {
    /// Does some work, such as decoding a photo. If the models `may_be_needed` next, those on disk are read meanwhile.
    pub(crate) fn while_reading<T: Send>(
        &self,
        may_be_needed: bool,
        work: impl FnOnce() -> T + Send,
    ) -> T {
        thread::scope(|scope| {
            if may_be_needed {
                scope.spawn(|| self.on_disk());
            }
            while_loading_models(may_be_needed, work)
        })
    }

    /// Checks a folder's weights now, since nothing else can fail. The result needs no way to report an error.
    pub(crate) fn checked(self) -> Result<CheckedModels> {
        self.check()?;
        Ok(CheckedModels(self))
    }

    /// Reads a folder's weights now, if one was chosen.
    pub(crate) fn check(&self) -> Result<()> {
        if matches!(self.choice, Choice::File(_)) { self.get().map(drop) } else { Ok(()) }
    }

    /// The models, after a download if one is needed. If that fails, they are the built-in ones, and a note says so.
    pub(crate) fn get(&self) -> Result<&Models> {
        match (self.on_disk(), &self.choice) {
            (Ok(models), _) => Ok(models),
            (Err(_), Choice::All) => Ok(self.fetched.get_or_init(fetch_or_do_without)),
            (Err(error), _) => Err(anyhow!("{error:#}")),
        }
    }

    fn on_disk(&self) -> &Result<Models> {
        self.on_disk.get_or_init(|| match &self.choice {
            Choice::BuiltIn => Ok(Models::BUILT_IN),
            Choice::File(path) => load(SCENE_MODEL.read(path)?),
            Choice::All => {
                let mut hub = Hub::from_env();
                hub.is_offline = true;
                load(hub.get(&SCENE_MODEL, &())?.bytes)
            }
        })
    }
}

/// [`LazyModels`] that cannot fail, for a sheet or a project to call on.
#[derive(Debug)]
pub(crate) struct CheckedModels(LazyModels);

impl Resources for CheckedModels {
    fn open(&self, path: &Path) -> io::Result<Box<dyn Read + '_>> {
        Files.open(path)
    }

    fn image(&self, path: &Path) -> io::Result<Image> {
        Models::BUILT_IN.image(path)
    }

    fn font(&self, character: char, style: FontStyle, language: Option<&str>) -> Option<Font> {
        Files.font(character, style, language)
    }

    fn analyse(&self, photo: Pixels<'_>) -> Analysis {
        self.0.get().unwrap_or(&Models::BUILT_IN).analyse(photo)
    }
}

/// Loads the scene model on threads of its own. The caller holds a lock that the shared threads may all be waiting for,
/// and one of those that waited for other work would meanwhile take up a job that needs the same lock.
fn load(weights: Vec<u8>) -> Result<Models> {
    let (sender, loaded) = mpsc::channel();
    let threads = rayon::ThreadPoolBuilder::new().build()?;
    threads.spawn(move || drop(sender.send(SceneModel::new(weights))));
    Ok(Models::all(loaded.recv()??))
}

fn fetch_or_do_without() -> Models {
    let mut hub = Hub::from_env();
    hub.patience = hub.patience.min(PATIENCE);
    fetch(&hub).and_then(|weights| load(weights.bytes)).unwrap_or_else(|error| {
        note(&format!(
            "only the built-in models are used, since the scene model could not be had: {error}. \
             `engrave models` fetches it, and --models built-in does without it"
        ));
        Models::BUILT_IN
    })
}

fn fetch(hub: &Hub) -> Result<engrave_hub::Weights> {
    let weights = hub.get(&SCENE_MODEL, &Teller(hub));
    pending::note_if_interrupted(None);
    progress::errand("");
    Ok(weights?)
}

/// Tells the user how a download from this hub goes.
struct Teller<'a>(&'a Hub);

impl Watcher for Teller<'_> {
    fn waiting(&self) {
        progress::errand("another program is fetching the scene model");
    }

    fn started(&self, fault: Option<&engrave_hub::Error>) {
        pending::note_if_interrupted(Some("the download was interrupted, and none of it is kept"));
        let when = fault.map_or("once".into(), |fault| format!("again, since {fault}"));
        progress::say(&format!(
            "fetching the scene model ({}, {} MB) from {}, {when}",
            SCENE_MODEL.repository,
            SCENE_MODEL.bytes / 1_000_000,
            self.0.host()
        ));
    }

    fn received(&self, share: f32) {
        progress::errand(&format!("fetching the scene model {:.0}%", 100.0 * share));
    }

    fn storing(&self, store: &mut dyn FnMut()) {
        pending::note_if_interrupted(None);
        pending::uninterrupted(store);
    }
}

#[derive(Debug, clap::Args)]
#[command(after_help = "Examples:
  engrave models                 (before going offline)
  cp -RL \"$(engrave models)\" weights
  engrave portrait dog.jpg --models weights -o dog.svg

It prints the folder that holds the scene model: Meta's DINOv2-small, under the Apache License 2.0. That is 88 MB, and
is kept in Hugging Face's usual cache. HF_HOME, HF_HUB_CACHE, HF_ENDPOINT and HF_HUB_OFFLINE are heeded. No photo ever
leaves this machine.")]
pub(crate) struct Arguments {
    #[command(flatten)]
    models: ModelsFlag,
}

pub(crate) fn run(Arguments { models }: &Arguments) -> Result<()> {
    progress::Progress::OWN.stage("getting the models");
    let file = match models.choice()? {
        Choice::All => fetch(&Hub::from_env()).context("the scene model could not be had")?.path,
        Choice::File(path) => SCENE_MODEL.read(&path).map(|_| path)?,
        Choice::BuiltIn => {
            note("only the built-in models are chosen: --models all fetches the scene model");
            return Ok(());
        }
    };
    progress::say(&format!(
        "The models for people are built in. The scene model, {}, is ready in this folder:",
        SCENE_MODEL.repository
    ));
    let folder = file.parent().unwrap_or(&file).display();
    write::atomically(Path::new("-"), |out| Ok(writeln!(out, "{folder}")?))
}

//! The models that analyse a photo.

use std::io::{self, Read};
use std::path::Path;
use std::sync::Arc;

use engrave_core::parallel;
use engrave_io::{Font, FontStyle, Image};
use engrave_sheet::{Files, Resources};
use engrave_vision::{Analysis, Pixels, SceneModel, Vision};

/// The built-in models, which the whole program shares.
static VISION: Vision = Vision::new();

/// The built-in models, with or without the scene model. Clones share the weights.
///
/// This crate never fetches the scene model. Read its weights from a file, or have `engrave-hub` fetch them.
///
/// ```no_run
/// use engrave_project::{Models, SceneModel, Workshop};
///
/// let models = Models::all(SceneModel::new(std::fs::read("model.safetensors")?)?);
/// let svg = models.portrait(&std::fs::read("dog.jpg")?, "frame=head")?.to_svg()?;
///
/// let workshop = Workshop::default().with_models(move |photo| models.analyse(photo));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
///
/// They also serve as a sheet's [`Resources`], which read its files from the file system.
#[derive(Clone, Debug)]
pub struct Models {
    scene: Option<Arc<SceneModel>>,
}

impl Models {
    /// Only the small models that are built in, which know people best.
    pub const BUILT_IN: Self = Self { scene: None };

    /// The built-in models and the scene model, which finds any subject, its materials, and animals' faces.
    pub fn all(scene: impl Into<Arc<SceneModel>>) -> Self {
        Self { scene: Some(scene.into()) }
    }

    /// Finds the subject and the faces of a photo. The built-in models are loaded once, when first needed.
    pub fn analyse(&self, photo: Pixels<'_>) -> Analysis {
        match &self.scene {
            Some(scene) => VISION.analyse_with(scene, photo),
            None => VISION.analyse(photo),
        }
    }
}

impl Resources for Models {
    fn open(&self, path: &Path) -> io::Result<Box<dyn Read + '_>> {
        Files.open(path)
    }

    fn image(&self, path: &Path) -> io::Result<Image> {
        Image::open(path).map_err(io::Error::other)
    }

    fn font(&self, character: char, style: FontStyle, language: Option<&str>) -> Option<Font> {
        Files.font(character, style, language)
    }

    fn analyse(&self, photo: Pixels<'_>) -> Analysis {
        Self::analyse(self, photo)
    }
}

/// Finds the subject and the faces of a photo, with the built-in models. [`Models`] can add the scene model.
pub fn analyse(photo: Pixels<'_>) -> Analysis {
    Models::BUILT_IN.analyse(photo)
}

/// Does some work, such as decoding a photo. If the built-in models `are_needed` next, they are loaded meanwhile.
pub fn while_loading_models<T: Send>(are_needed: bool, work: impl FnOnce() -> T + Send) -> T {
    if are_needed { parallel::join(work, || VISION.load()).0 } else { work() }
}

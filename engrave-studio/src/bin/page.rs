//! What the studio's page must know at once: whether a text suits a setting, and what a job will need. It cuts nothing.

use engrave_core::options::{ANGLE, LENGTH, NUMBER};
use engrave_core::{Colour, NamedInk};
use engrave_project::{Analysis, Engine, Job, Setting, SettingError};
use wasm_bindgen::prelude::*;

fn main() {}

/// What a setting of an engine or of `output` takes, if it does not take a text.
#[wasm_bindgen]
pub fn fault(table: &str, name: &str, text: &str) -> Option<String> {
    let settings =
        serde_json::from_value(table.into()).map_or_else(|_| Setting::of_output(), Engine::settings);
    match Setting::check(&settings, name, text).err()? {
        SettingError::Invalid { accepts, .. } => Some(format!("must be {accepts}")),
        _ => Some("is not a setting".into()),
    }
}

/// The number that a setting's text stands for. A length is in CSS pixels.
#[wasm_bindgen]
pub fn number(text: &str) -> Option<f32> {
    NUMBER.read(text).or(LENGTH.read(text)).or(ANGLE.read(text))
}

/// An ink's colour, as CSS.
#[wasm_bindgen]
pub fn colour(text: &str) -> Option<String> {
    text.parse::<NamedInk>().ok().map(|ink| hex(ink.colour))
}

/// Whether a job's pictures may depend on what the models find. One that cannot be read has no pictures.
#[wasm_bindgen(js_name = needsAnalysis)]
pub fn needs_analysis(job: &str) -> bool {
    Job::from_json(job).is_ok_and(|job| job.needs_models())
}

/// Whether a stored analysis is just what the built-in models found, so that the scene model's could replace it with no loss.
#[wasm_bindgen(js_name = isBuiltInAnalysis)]
pub fn is_built_in_analysis(bytes: &[u8]) -> bool {
    Analysis::from_bytes(bytes)
        .is_ok_and(|analysis| analysis.materials.is_none() && analysis.corrections.is_none())
}

/// A job's ink and the paper that it is seen on, as CSS; or nothing, if the job cannot be read.
#[wasm_bindgen(js_name = inkAndPaper)]
pub fn ink_and_paper(job: &str) -> Vec<String> {
    let colours = Job::from_json(job).and_then(|job| job.ink_and_paper());
    colours.into_iter().flatten().map(hex).collect()
}

fn hex(Colour(rgba): Colour) -> String {
    format!("#{:08x}", u32::from_be_bytes(rgba))
}


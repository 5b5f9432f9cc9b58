//! What the studio's page must know at once: whether a text suits a setting, and what a job will need. It cuts nothing.

use engrave_core::options::{ANGLE, LENGTH, NUMBER, Options};
use engrave_core::{Colour, NamedInk};
use engrave_project::{Analysis, Engine, PortraitOptions, Setting, SettingError};
use wasm_bindgen::prelude::*;

fn main() {}

/// Why a setting does not take a text, if it does not. The setting is of the engine that has this place among them all, or
/// with none, of the output.
#[wasm_bindgen]
pub fn fault(engine: Option<usize>, name: &str, text: &str) -> Option<String> {
    let engine = engine.and_then(|index| Engine::ALL.get(index).copied());
    let settings = engine.map_or_else(Setting::of_output, Engine::settings);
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
    let Colour(rgba) = text.parse::<NamedInk>().ok()?.colour;
    Some(format!("#{:08x}", u32::from_be_bytes(rgba)))
}

/// Whether a portrait with these options may depend on what the models find.
#[wasm_bindgen(js_name = needsAnalysis)]
pub fn needs_analysis(names: Vec<String>, texts: Vec<String>) -> bool {
    let mut options = PortraitOptions::DEFAULT;
    let mut pairs = names.iter().zip(&texts);
    pairs.all(|(name, text)| options.set(name, text).is_ok()) && options.needs_models(None)
}

/// Whether a stored analysis is just what the built-in models found, so that the scene model's could replace it with no loss.
#[wasm_bindgen(js_name = isBuiltInAnalysis)]
pub fn is_built_in_analysis(bytes: &[u8]) -> bool {
    Analysis::from_bytes(bytes)
        .is_ok_and(|analysis| analysis.materials.is_none() && analysis.corrections.is_none())
}

//! The tables that the studio's controls are made from.

use engrave_core::options::{Accepts, ValueKind};
use engrave_project::engrave_analysis::Material;
use engrave_project::engrave_io::Machine;
use engrave_project::{Engine, Job, Project, Setting};
use engrave_sheet::Template;
use serde_json::{Value, json};

use crate::description::hex;

/// Every table of settings, every template, each material's colour, each machine's kind, and a job's limits.
pub fn tables() -> Value {
    let engines = Engine::ALL.map(|engine| json!([engine, describe_table(&engine.settings())]));
    let materials = Material::ALL.map(|material| (material.to_string(), hex(material.colour())));
    let lasers: Vec<_> = Machine::NAMES
        .into_iter()
        .filter(|name| Machine::named(name).is_some_and(|machine| machine.is_laser()))
        .collect();
    json!({
        "engines": engines,
        "output": describe_table(&Setting::of_output()),
        "templates": Template::ALL.map(|template| (template.name, describe_template(template))),
        "materials": materials,
        "lasers": lasers,
        "limits": { "photos": Job::MOST_PHOTOS, "strokes": Job::MOST_STROKES, "bytes": Project::MOST_BYTES },
    })
}

fn describe_template(template: Template) -> Value {
    json!({
        "fields": Engine::fields(template),
        "files": Engine::files(template),
        "needsPhoto": Engine::needs_photo(template),
    })
}

/// Each row of a table, with the control that suits it.
fn describe_table(settings: &[Setting]) -> Value {
    let row = |&Setting { name, default, accepts, help, .. }: &Setting| json!({ "name": name, "default": default, "accepts": accepts.to_string(), "help": help, "control": control(accepts) });
    settings.iter().map(row).collect()
}

fn control(accepts: Accepts) -> Value {
    if let (Some([least, most]), Some(step)) = (accepts.range, accepts.step) {
        // As an `f64`, the nearest `f32` to 0.2 would put a slider's stops just off the round numbers.
        let [least, most, step] =
            [least, most, step].map(|value| value.to_string().parse::<f64>().ok());
        return json!({ "type": "slider", "least": least, "most": most, "step": step });
    }
    let control = match accepts.kind {
        ValueKind::Choice | ValueKind::Whole | ValueKind::Number if !accepts.words.is_empty() => {
            "menu"
        }
        ValueKind::Colour => "colour",
        ValueKind::Length => "length",
        ValueKind::Seed => "seed",
        _ => "text",
    };
    json!({ "type": control, "choices": accepts.all_words().collect::<Vec<_>>() })
}

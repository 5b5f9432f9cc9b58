//! The studio's wasm: settings for its page, and proofs and files for its workers.
//! `engrave-web/ts/studio/wasm.ts` has the types of the JSON that passes.

use std::collections::BTreeMap;

use engrave_ascii::{Grid, Style};
use engrave_core::options::{ANGLE, Accepts, LENGTH, NUMBER, ValueKind};
use engrave_core::{Channel, Colour, Filter, Pixels, Plane, Resample};
use engrave_project::engrave_analysis::Material;
use engrave_project::engrave_io::{Point, engrave_ribbon::Affine};

use engrave_project::{
    Analysis, Characters, Engine, Job, LineProof, Note, Project, Setting, Showing, Workshop,
};
use engrave_sheet::Template;
use serde_json::{Value, json};
use wasm_bindgen::prelude::*;

#[wasm_bindgen]
extern "C" {
    /// What hears of a file as it is written.
    #[derive(Debug)]
    pub type Listener;

    /// Hears what share of the file is done.
    #[wasm_bindgen(method)]
    fn progress(this: &Listener, share: f32);

    /// Hears a note that is true of the file's photo, and so may not be of the others in its set.
    #[wasm_bindgen(method, js_name = photoNote)]
    fn photo_note(this: &Listener, note: &str);
}

/// The settings of an engine, or those of `output`.
fn table(name: &str) -> Vec<Setting> {
    serde_json::from_value(name.into()).map_or_else(|_| Setting::of_output(), Engine::settings)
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

/// Every table of settings, the fields and the files of every template, each material's colour, and a job's limits.
#[wasm_bindgen]
pub fn tables() -> String {
    let engines: Vec<_> = Engine::ALL
        .iter()
        .map(|engine| json!([engine, describe_table(&engine.settings())]))
        .collect();
    let templates = Template::ALL
        .map(|template| (template.name, Engine::fields(template), Engine::files(template)));
    let materials = Material::ALL.map(|material| (material.to_string(), hex(material.colour())));
    let limits = json!({ "photos": Job::MOST_PHOTOS, "strokes": Job::MOST_STROKES });
    let output = describe_table(&Setting::of_output());
    json!({ "engines": engines, "output": output, "templates": templates, "materials": materials, "limits": limits })
        .to_string()
}

/// Why a setting of a table does not take a text, if it does not.
#[wasm_bindgen]
pub fn fault(table_name: &str, name: &str, text: &str) -> Option<String> {
    Setting::check(&table(table_name), name, text).err().map(|error| error.to_string())
}

/// The number that a setting's text stands for. A length is in CSS pixels.
#[wasm_bindgen]
pub fn number(text: &str) -> Option<f32> {
    NUMBER.read(text).or(LENGTH.read(text)).or(ANGLE.read(text))
}

/// An ink's colour, as CSS.
#[wasm_bindgen]
pub fn colour(text: &str) -> Option<String> {
    text.parse::<engrave_core::NamedInk>().ok().map(|ink| hex(ink.colour))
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

/// A workshop, and the proof that it last made.
#[wasm_bindgen]
#[derive(Debug, Default)]
pub struct Press {
    workshop: Workshop,
    showing: Option<Showing>,
}

#[wasm_bindgen]
impl Press {
    /// A workshop with no files.
    #[wasm_bindgen(constructor)]
    pub fn new() -> Self {
        Self::default()
    }

    /// Keeps a file.
    pub fn put(&mut self, name: String, bytes: Vec<u8>) {
        self.workshop.files.insert(name, bytes);
    }

    /// Gives a file back, and lets go of it.
    pub fn take(&mut self, name: &str) -> Option<Vec<u8>> {
        self.workshop.files.remove(name)
    }

    /// Makes the proof of one of a job's pictures, and describes it.
    pub fn show(&mut self, job: &str, number: usize) -> Result<String, JsValue> {
        let showing =
            self.workshop.show(&read(job)?, number, self.showing.take()).map_err(message)?;
        let showing = self.showing.insert(showing);
        let mut description = match showing {
            Showing::Characters(characters) => describe_characters(characters),
            Showing::Lines(lines) => describe_lines(lines),
            _ => Value::Null,
        };
        description["notes"] = showing.notes().iter().map(Note::to_string).collect();
        Ok(description.to_string())
    }

    /// The RGBA of a part of the last proof, which starts so far from its top left.
    pub fn pixels(
        &self,
        left: f32,
        top: f32,
        scale: f32,
        width: usize,
        height: usize,
    ) -> Result<Vec<u8>, JsValue> {
        let Some(Showing::Lines(lines)) = &self.showing else {
            return Err("there is no proof".into());
        };
        lines
            .proof
            .pixels(lines.proof.media.min + Point::new(left, top), scale, [width, height])
            .map(Vec::into_flattened)
            .map_err(message)
    }

    /// A picture that fits a square of so many pixels: its RGBA, and then its width as four bytes,
    /// the least first. The proof is kept.
    pub fn thumbnail(&mut self, job: &str, number: usize, side: f32) -> Result<Vec<u8>, JsValue> {
        let Showing::Lines(lines) =
            self.workshop.show(&read(job)?, number, None).map_err(message)?
        else {
            return Err("there are no lines".into());
        };
        let media = lines.proof.media;
        let scale = side / media.size().x.max(media.size().y);
        let size = <[f32; 2]>::from(media.size() * scale).map(|side| (side as usize).max(1));
        Ok(packed(size[0], lines.proof.pixels(media.min, scale, size).map_err(message)?))
    }

    /// One of a job's photos, no larger than `side`, packed as a [thumbnail](Self::thumbnail) is.
    pub fn photo(&mut self, job: &str, number: usize, side: f32) -> Result<Vec<u8>, JsValue> {
        let (photo, _) = self.workshop.photo(&read(job)?, number).map_err(message)?;
        let [width, height] = reduced(photo, side);
        let [red, green, blue, alpha] =
            [Channel::Red, Channel::Green, Channel::Blue, Channel::Alpha].map(|channel| {
                let mut plane = Plane::new(width, height);
                Resample::new(Filter::Area).apply(&photo.channel(channel), &mut plane);
                plane
            });
        let [red, green, blue] = [red, green, blue]
            .map(|plane| plane.zip(&alpha, |own, alpha| own / alpha.max(1e-3)).to_bytes());
        Ok(packed(
            width,
            alpha
                .to_bytes()
                .iter()
                .enumerate()
                .map(|(i, &alpha)| [red[i], green[i], blue[i], alpha]),
        ))
    }

    /// A photo's materials, or else its background, skin and hair, as tints to lay over it, packed as a [thumbnail](Self::thumbnail) is.
    pub fn tints(
        &mut self,
        job: &str,
        number: usize,
        side: f32,
        of_materials: bool,
    ) -> Result<Vec<u8>, JsValue> {
        let (photo, analysis) = self.workshop.photo(&read(job)?, number).map_err(message)?;
        let size = reduced(photo, side);
        Ok(packed(
            size[0],
            if of_materials { analysis.material_tints(size) } else { analysis.tints(size) },
        ))
    }

    /// A photo's analysis, with its corrections.
    pub fn analysis(&mut self, job: &str, number: usize) -> Result<Vec<u8>, JsValue> {
        Ok(self.workshop.photo(&read(job)?, number).map_err(message)?.1.to_bytes())
    }

    /// The file of one of a job's pictures.
    pub fn write(
        &mut self,
        job: &str,
        number: usize,
        listener: &Listener,
    ) -> Result<Vec<u8>, JsValue> {
        let mut file = Vec::new();
        let written = self
            .workshop
            .write(&read(job)?, number, &mut file, &|share| listener.progress(share))
            .map_err(message)?;
        for note in written.notes.iter().filter(|note| note.is_about_photo()) {
            listener.photo_note(&note.to_string());
        }
        Ok(file)
    }

    /// A zip of the files of these names, which it lets go of.
    pub fn zip(&mut self, names: Vec<String>) -> Result<Vec<u8>, JsValue> {
        let files: BTreeMap<_, _> =
            names.iter().filter_map(|name| Some((name.as_str(), self.take(name)?))).collect();
        engrave_project::zip(files.iter().map(|(name, bytes)| (*name, bytes.as_slice())))
            .map_err(message)
    }

    /// The project file of a job and of every file that it has been given, which it lets go of.
    pub fn save(&mut self, job: &str) -> Result<Vec<u8>, JsValue> {
        Project { job: read(job)?, files: std::mem::take(&mut self.workshop.files) }
            .to_bytes()
            .map_err(message)
    }

    /// Keeps the files of a project, and gives its job.
    pub fn open(&mut self, bytes: &[u8]) -> Result<String, JsValue> {
        let Project { job, files } = Project::from_bytes(bytes).map_err(message)?;
        self.workshop.files.extend(files);
        Ok(job.to_json())
    }
}

fn message(error: impl std::fmt::Display) -> JsValue {
    error.to_string().into()
}

fn read(job: &str) -> Result<Job, JsValue> {
    Job::from_json(job).map_err(message)
}

/// A photo's size, reduced if its longer side is over `side`.
fn reduced(photo: Pixels<'_>, side: f32) -> [usize; 2] {
    let [width, height] = photo.size();
    [width, height].map(|own| {
        ((own as f32 * (side / width.max(height) as f32).min(1.0)).round() as usize).max(1)
    })
}

/// Some RGBA, and then the pixels in a row as four bytes, the least first.
fn packed(width: usize, pixels: impl IntoIterator<Item = [u8; 4]>) -> Vec<u8> {
    pixels.into_iter().chain([(width as u32).to_le_bytes()]).flatten().collect()
}

fn describe_lines(LineProof { proof, pitch, photo, .. }: &LineProof) -> Value {
    let photo = photo.map(|(place, cut)| {
        let Affine { x, y, origin } = place.then(Affine::translate(-proof.media.min));
        json!({ "matrix": [x.x, x.y, y.x, y.y, origin.x, origin.y], "isDrawn": cut.is_drawn() })
    });
    let plot = proof.report.map(|report| json!({ "time": report.time.to_string(), "lifts": report.lifts, "length": report.ink, "isBurn": report.is_burn }));
    json!({ "size": <[f32; 2]>::from(proof.media.size()), "pitch": pitch, "photo": photo, "plot": plot })
}

fn describe_characters(Characters { ascii, ink, paper, .. }: &Characters) -> Value {
    let grid = ascii.grid();
    let band = |style: Style| {
        let row = |row| {
            ascii
                .row(row)
                .map(|mark| if mark.style == style { mark.character } else { ' ' })
                .collect::<String>()
        };
        json!({ "opacity": style.opacity(), "rows": (0..grid.rows).map(row).collect::<Vec<_>>() })
    };
    let characters = json!({ "ink": hex(*ink), "paper": hex(*paper), "columns": grid.columns, "bands": ([Style::Faint, Style::Middle, Style::Strong].map(band)) });
    json!({ "size": grid.extent().map(|side| side * Grid::CELL_WIDTH), "pitch": Grid::CELL_WIDTH, "characters": characters })
}

//! A workshop, as a worker calls it.

use std::collections::BTreeMap;

use engrave_project::engrave_io::{Error, Point};
use engrave_project::{Haste, Job, JobError, Project, Proof, Showing, Workshop};
use serde_json::Value;
use wasm_bindgen::prelude::*;

use crate::{description, wording};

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

/// What a light press throws if only the whole one can do a task.
#[wasm_bindgen]
#[derive(Debug)]
pub struct NeedsWholePress;

/// A workshop, and the proof that it last made.
#[wasm_bindgen]
#[derive(Debug)]
pub struct Press {
    workshop: Workshop,
    showing: Option<Showing>,
}

impl Press {
    /// A press that has made no proof.
    pub fn new(workshop: Workshop) -> Self {
        Self { workshop, showing: None }
    }
}

/// A task that takes a job works on its first photo. A picture comes back as its RGBA, and then its width as four
/// bytes, the least first.
#[wasm_bindgen]
impl Press {
    /// Keeps a file.
    pub fn put(&mut self, name: String, bytes: Vec<u8>) {
        self.workshop.files.insert(name, bytes);
    }

    /// Gives a file back, and lets go of it.
    pub fn take(&mut self, name: &str) -> Option<Vec<u8>> {
        self.workshop.files.remove(name)
    }

    /// Makes the proof of a job, and describes it.
    pub fn show(&mut self, job: &str) -> Result<String, JsValue> {
        let job = read(job)?;
        let showing = self.workshop.show(&job, 0, self.showing.take()).map_err(thrown)?;
        let showing = self.showing.insert(showing);
        let mut description = match showing {
            Showing::Characters(characters) => {
                let (photo, _) = self.workshop.photo(&job, 0).map_err(thrown)?;
                description::of_characters(characters, photo.size())
            }
            Showing::Lines(lines) => description::of_lines(lines),
            _ => Value::Null,
        };
        description["notes"] = showing.notes().iter().map(wording::of_note).collect();
        Ok(description.to_string())
    }

    /// A part of the last proof, which starts so far from its top left.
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
        let corner = lines.proof.media.min + Point::new(left, top);
        let pixels = lines.proof.pixels(corner, scale, [width, height]).map_err(message)?;
        Ok(packed(width, pixels))
    }

    /// A draft of a job that fits a square of so many pixels, to lay over the picture of the last proof; if there can be one.
    pub fn draft(
        &mut self,
        job: &str,
        is_rough: bool,
        side: f32,
    ) -> Result<Option<Vec<u8>>, JsValue> {
        let Some(Showing::Lines(last)) = &mut self.showing else { return Ok(None) };
        let haste = if is_rough { Haste::Rough } else { Haste::OwnLines };
        let draft = self.workshop.draft(&read(job)?, 0, last, haste).map_err(thrown)?;
        draft.map(|proof| whole(&proof, side)).transpose().map_err(message)
    }

    /// A job's picture, which fits a square of so many pixels. The proof is kept.
    pub fn thumbnail(&mut self, job: &str, side: f32) -> Result<Vec<u8>, JsValue> {
        match self.workshop.show(&read(job)?, 0, None).map_err(thrown)? {
            Showing::Lines(lines) => whole(&lines.proof, side).map_err(message),
            _ => Err("there are no lines".into()),
        }
    }

    /// Decodes a job's photo, and describes what has been found in it.
    pub fn findings(&mut self, job: &str) -> Result<String, JsValue> {
        let (photo, analysis) = self.workshop.photo(&read(job)?, 0).map_err(thrown)?;
        Ok(description::of_findings(photo, analysis).to_string())
    }

    /// A job's photo, reduced.
    pub fn photo(&mut self, job: &str) -> Result<Vec<u8>, JsValue> {
        let photo = self.workshop.reduced_photo(&read(job)?, 0).map_err(thrown)?;
        let [width, height] = photo.size();
        let pixels = (0..height).flat_map(|y| (0..width).map(move |x| photo.rgba(x, y)));
        Ok(packed(width, pixels.collect()))
    }

    /// A photo's materials, or else its background, skin and hair, as tints of up to `side` pixels to lay over it.
    pub fn tints(&mut self, job: &str, side: f32, of_materials: bool) -> Result<Vec<u8>, JsValue> {
        let (photo, analysis) = self.workshop.photo(&read(job)?, 0).map_err(thrown)?;
        let own = photo.size().map(|side| side as f32);
        let scale = (side / own[0].max(own[1])).min(1.0);
        let size = own.map(|side| ((side * scale).round() as usize).max(1));
        let tints = if of_materials { analysis.material_tints(size) } else { analysis.tints(size) };
        Ok(packed(size[0], tints))
    }

    /// A photo's analysis, with its corrections.
    pub fn analysis(&mut self, job: &str) -> Result<Vec<u8>, JsValue> {
        Ok(self.workshop.photo(&read(job)?, 0).map_err(thrown)?.1.to_bytes())
    }

    /// A job's file.
    pub fn write(&mut self, job: &str, listener: &Listener) -> Result<Vec<u8>, JsValue> {
        let mut file = Vec::new();
        let written = self
            .workshop
            .write(&read(job)?, 0, &mut file, &|share| listener.progress(share))
            .map_err(thrown)?;
        for note in written.notes.iter().filter(|note| note.is_about_photo()) {
            listener.photo_note(&wording::of_note(note));
        }
        Ok(file)
    }

    /// A zip of the files of these names, which it lets go of.
    pub fn zip(&mut self, names: Vec<String>) -> Result<Vec<u8>, JsValue> {
        let files: BTreeMap<_, _> =
            names.iter().filter_map(|name| Some((name.as_str(), self.take(name)?))).collect();
        engrave_project::zip(files.iter().map(|(name, bytes)| (*name, bytes.as_slice())))
            .map_err(thrown)
    }

    /// The project file of a job and of every file that it has been given, which it lets go of.
    pub fn save(&mut self, job: &str) -> Result<Vec<u8>, JsValue> {
        Project { job: read(job)?, files: std::mem::take(&mut self.workshop.files) }
            .to_bytes()
            .map_err(thrown)
    }

    /// Keeps the files of a project, and gives its job.
    pub fn open(&mut self, bytes: &[u8]) -> Result<String, JsValue> {
        let Project { job, files } = Project::from_bytes(bytes).map_err(thrown)?;
        self.workshop.files.extend(files);
        Ok(job.to_json())
    }
}

fn message(error: Error) -> JsValue {
    error.to_string().into()
}

fn thrown(error: JobError) -> JsValue {
    match error {
        JobError::NeedsWholeWorkshop => NeedsWholePress.into(),
        _ => wording::of_error(&error).into(),
    }
}

fn read(job: &str) -> Result<Job, JsValue> {
    Job::from_json(job).map_err(thrown)
}

/// All of a proof, within a square of so many pixels.
fn whole(proof: &Proof, side: f32) -> Result<Vec<u8>, Error> {
    let media = proof.media;
    let scale = side / media.size().x.max(media.size().y);
    let size = <[f32; 2]>::from(media.size() * scale).map(|side| (side as usize).max(1));
    Ok(packed(size[0], proof.pixels(media.min, scale, size)?))
}

/// Some RGBA, and then the pixels in a row as four bytes, the least first.
fn packed(width: usize, mut pixels: Vec<[u8; 4]>) -> Vec<u8> {
    pixels.reserve_exact(1);
    pixels.push((width as u32).to_le_bytes());
    pixels.into_flattened()
}

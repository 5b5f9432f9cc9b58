//! Showing a job, with as much of the last proof kept as a change allows.

use engrave_core::Colour;
use engrave_io::{Contents, Medium, Note, PlotReport, Proof, Target};
use engrave_portrait::{Cut, PortraitBuilder, PortraitOptions, PortraitPlan};
use engrave_ribbon::{Affine, GRID_STEPS_PER_PITCH, Point, Rect};

use crate::workshop::Lines;
use crate::{Characters, Engine, Job, JobError, JobPhoto, JobStroke, TableSummary, Workshop};

/// The proof of a picture in lines.
#[derive(Debug)]
#[non_exhaustive]
pub struct LineProof {
    /// Its marks.
    pub proof: Proof,
    /// About how far apart its lines lie, in CSS pixels. In a template with a photo, these are the portrait's, at the template's own size.
    pub pitch: f32,
    /// For a portrait, alone or in a template: the map from fractions of the photo to the drawing, and its cut.
    pub photo: Option<(Affine, Cut)>,
    /// For a framed portrait: its [pivot](PortraitPlan::pivot), in the drawing.
    pub pivot: Option<(Point, Rect)>,
    /// Where the drawing has its picture. In a template, that is the portrait.
    pub picture: Option<PicturePlace>,
    /// The table of a template that has one.
    pub table: Option<TableSummary>,
    /// What was assumed, changed or left out.
    pub notes: Vec<Note>,
    pub(crate) target: Target,
    pub(crate) builder: PortraitBuilder,
    /// The stages of the latest draft that did not use those of `builder`.
    pub(crate) draft_builder: PortraitBuilder,
    inputs: Inputs,
}

/// Where a drawing has a picture, and how that was cut.
#[derive(Clone, Copy, Debug)]
#[non_exhaustive]
pub struct PicturePlace {
    /// Its box in the drawing.
    pub bounds: Rect,
    /// The medium that it was cut for.
    pub medium: Medium,
    /// Its options, if it is a portrait.
    pub(crate) options: Option<PortraitOptions>,
    /// From the medium to the drawing.
    place: Affine,
}

impl PicturePlace {
    fn new(medium: Medium, options: Option<PortraitOptions>, place: Affine) -> Self {
        Self { bounds: place.bounds_of(Rect::of_size(medium.size)), medium, options, place }
    }
}

impl LineProof {
    /// Whether it was cut from the same pixels and the same analysis as one of a job's photos would be.
    pub(crate) fn is_of_photo(&self, job: &Job, number: usize) -> bool {
        self.inputs.job.photos.first().map(source) == job.photos.get(number).map(source)
    }
}

/// All that a proof's lines and notes depend on.
#[derive(Debug, PartialEq)]
struct Inputs {
    /// The job, with only the one photo. If the proof can be recoloured, its ink and its paper are left out.
    job: Job,
    /// What those two colours come to: whether the ink is light, and the notes that they give.
    colouring: Option<(bool, Vec<Note>)>,
}

/// What the studio shows of a job.
#[derive(Debug)]
#[non_exhaustive]
pub enum Showing {
    /// Lines.
    Lines(Box<LineProof>),
    /// Characters.
    Characters(Box<Characters>),
}

impl Showing {
    /// What was assumed, changed or left out. Writing the file gives the same notes.
    pub fn notes(&self) -> &[Note] {
        match self {
            Self::Lines(lines) => &lines.notes,
            Self::Characters(characters) => &characters.notes,
        }
    }
}

impl Workshop {
    /// The proof of one of a job's pictures.
    ///
    /// If it differs from the `last` only in its ink or its paper, nothing is cut. If both are portraits of one photo,
    /// the last one's [stages](PortraitBuilder) are used again.
    pub fn show(
        &mut self,
        job: &Job,
        number: usize,
        last: Option<Showing>,
    ) -> Result<Showing, JobError> {
        if job.engine == Engine::Ascii {
            return Ok(Showing::Characters(self.characters(job, number)?.into()));
        }
        let (inputs, colours) = self.inputs(job, number)?;
        let mut builder = PortraitBuilder::default();
        if let Some(Showing::Lines(mut last)) = last {
            let can_recolour = last.proof.inks.len() == 1 && last.proof.has_own_colours;
            if last.inputs == inputs && (colours.is_none() || can_recolour) {
                if let Some([ink, paper]) = colours {
                    last.proof.inks[0].0 = ink;
                    last.proof.paper = paper;
                }
                return Ok(Showing::Lines(last));
            }
            if last.is_of_photo(job, number) {
                builder = last.builder;
            }
        }
        let Lines { fitted, portrait, table } =
            self.lines(job, number, job.row.unwrap_or(0), &mut builder)?;
        let picture = if job.engine == Engine::Sheet {
            portrait.map(|own| PicturePlace::new(own.medium, Some(own.options), own.place))
        } else {
            let options = (job.engine == Engine::Portrait).then(|| job.portrait_options(number));
            Some(PicturePlace::new(fitted.target.medium(), options.transpose()?, Affine::IDENTITY))
        };
        let mut notes = fitted.notes(|name| job.is_set(name));
        let pitch = GRID_STEPS_PER_PITCH * fitted.drawing.grid;
        let proof = fitted.target.proof(fitted.drawing)?;
        notes.extend(proof.report.iter().flat_map(PlotReport::notes));
        let plan = picture.and_then(|picture| Some((self.plan(&picture)?, picture.place)));
        Ok(Showing::Lines(Box::new(LineProof {
            proof,
            pitch: plan
                .filter(|_| job.engine == Engine::Sheet)
                .map_or(pitch, |(plan, _)| plan.pitch()),
            photo: plan.map(|(plan, place)| (plan.photo_to_page().then(place), plan.cut())),
            pivot: plan.and_then(|(plan, place)| {
                plan.pivot().map(|(at, travel)| (place.apply(at), place.bounds_of(travel)))
            }),
            picture,
            table,
            notes,
            target: fitted.target,
            builder,
            draft_builder: PortraitBuilder::default(),
            inputs,
        })))
    }

    /// The plan of a picture, if that is a portrait of the open photo.
    fn plan(&self, picture: &PicturePlace) -> Option<PortraitPlan<'_>> {
        let open = self.last_photo()?;
        let size = open.photo().pixels.size();
        PortraitPlan::new(size, Some(open.analysis()), &picture.options?, &picture.medium).ok()
    }

    /// What one of a job's proofs depends on; and its ink and its paper, if those can change with no new cut.
    fn inputs(&self, job: &Job, number: usize) -> Result<(Inputs, Option<[Colour; 2]>), JobError> {
        let mut job = job.clone();
        job.photos = job.photos.into_iter().skip(number).take(1).collect();
        let destination = self.destination(&job)?;
        let options = destination.options;
        let has_one_ink = options.inks.is_none() && job.engine != Engine::Sheet;
        // What the colours come to does not depend on the picture's shape.
        let target =
            options.target_for(&destination.equipment, destination.format, &Contents::new(1.0));
        let (Some(paper), Ok(target)) =
            (options.paper.filter(|paper| has_one_ink && paper.is_mostly_opaque()), target)
        else {
            return Ok((Inputs { job, colouring: None }, None));
        };
        job.output.retain(|name, _| name != "ink" && name != "paper");
        let colouring = Some((target.medium().has_light_ink(), target.notes));
        Ok((Inputs { job, colouring }, Some([options.ink.colour, paper])))
    }
}

/// All that decides a photo's pixels and its analysis.
fn source(photo: &JobPhoto) -> (&String, &Option<String>, &Option<String>, &[JobStroke]) {
    (&photo.file, &photo.found, &photo.analysis, &photo.strokes)
}

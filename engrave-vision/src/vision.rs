//! From a photo to its analysis.

use std::fmt;
use std::sync::Arc;

use engrave_analysis::{Affine, Analysis, Face, Map, Pixels, Plane, Subject, is_cut_out};
use engrave_core::{Channel, Filter, Resample};
use rten::ThreadPool;

use crate::detect::Detection;
use crate::landmarks::Fit;
use crate::matte::Opinion;
use crate::network::Network;
use crate::sketch::{Sketch, mean};
use crate::{backdrop, person, refine, regions};

/// The pixels along the longer side of the matte.
const MATTE_SIDE: usize = 512;

/// The same for the skin and the hair.
const REGION_SIDE: usize = 256;

/// A photo that is more than this many times as long as it is wide has longer sides than those, so that its maps have
/// as many pixels.
const PANORAMA: f32 = 2.0;

/// The most faces that are looked at. The rest of a crowd are smaller.
const MOST_FACES: usize = 32;

/// A subject with no face must cover at least the first share of the photo, and at most the second.
const SUBJECT_AREA: [f32; 2] = [0.03, 0.92];

/// A matte is sure if its views agree this well, and this much of its edge is an edge of the photo.
const SURE: Evidence = Evidence { agreement: 0.93, support: 0.7 };

/// Before a plain backdrop, a matte is sure if this much of its edge is an edge of the photo. A white shirt before a
/// white wall has none, but nor has a false subject that is only a darker part of the backdrop.
const SURE_BEFORE_BACKDROP: f32 = 0.5;

/// With no face, there is a subject only on this much evidence.
const ENOUGH: Evidence = Evidence { agreement: 0.85, support: 0.8 };

#[derive(Clone, Copy, Debug)]
struct Evidence {
    agreement: f32,
    support: f32,
}

impl Evidence {
    fn reaches(self, least: Self) -> bool {
        self.agreement >= least.agreement && self.support >= least.support
    }
}

/// The models, ready to run. Making one takes about as long as analysing a photo, so keep it for the next.
pub struct Vision {
    pub(crate) detector: Network,
    pub(crate) mesher: Network,
    pub(crate) segmenter: Network,
    pub(crate) threads: Arc<ThreadPool>,
}

impl fmt::Debug for Vision {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Vision").finish_non_exhaustive()
    }
}

impl Default for Vision {
    fn default() -> Self {
        Self::new()
    }
}

impl Vision {
    /// Loads the models that are built in.
    pub fn new() -> Self {
        Self {
            detector: Network::load(
                include_bytes!("../models/face_detection_full_range.onnx"),
                192,
            ),
            mesher: Network::load(
                include_bytes!("../models/face_landmark_with_attention.onnx"),
                192,
            ),
            segmenter: Network::load(include_bytes!("../models/selfie_segmentation.onnx"), 256),
            // The models are so small that more threads would mostly wait for one another.
            threads: Arc::new(ThreadPool::with_num_threads(1)),
        }
    }

    /// Finds the faces and the subject of an upright photo. In a cut-out, the transparency is the matte.
    ///
    /// Only the matte of a cut-out takes longer for a larger photo. The result is as it would be once stored.
    pub fn analyse(&self, photo: Pixels<'_>) -> Analysis {
        let found = self.detect(photo);
        let fits = self.faces(photo, &found);
        let [width, height] = photo.size().map(|side| side as f32);
        let lengthening = (width.max(height) / width.min(height) / PANORAMA).max(1.0).sqrt();
        let lengthened =
            |side: usize| ((side as f32 * lengthening) as usize).min(Map::LONGEST_SIDE);
        let sketch = Sketch::new(photo, lengthened(MATTE_SIDE));
        let on = |sketch: &Sketch| -> Vec<_> {
            fits.iter().map(|fit| fit.face.mapped(stretch(sketch.size()))).collect()
        };
        let matte = if !is_cut_out(photo) {
            let faces = on(&sketch);
            self.find_subject(photo, &sketch, &faces).map(|(matte, is_sure)| {
                // A matte that has lost one face, or never looked at it, may have lost anything.
                let holds_all = found.len() <= MOST_FACES
                    && faces.iter().all(|face| refine::holds(&matte, face));
                if holds_all {
                    (matte, is_sure)
                } else {
                    (refine::include_faces(&matte, &sketch, &faces), false)
                }
            })
        } else {
            Some((alpha(photo, &sketch), true))
        };
        let subject = matte.map(|(matte, is_sure)| {
            let small = sketch.resized(lengthened(REGION_SIDE));
            let texture = regions::texture(&sketch.channels[0]).resized(small.size());
            let [skin, hair] =
                regions::skin_and_hair(&small, &matte.resized(small.size()), &texture, &on(&small));
            let mut subject = Subject::new(Map::new(&matte));
            subject.is_sure = is_sure;
            subject.skin = Map::new(&skin);
            subject.hair = Map::new(&hair);
            subject
        });
        let mut analysis = Analysis::new(photo);
        let trusted =
            |Fit { face, is_trusted, .. }| if is_trusted { face } else { face.with_mesh(None) };
        (analysis.subject, analysis.faces) = (subject, fits.into_iter().map(trusted).collect());
        Analysis::from_bytes(&analysis.to_bytes()).unwrap_or(analysis)
    }

    /// People's faces, in fractions of the photo, the largest first.
    fn faces(&self, photo: Pixels<'_>, detections: &[Detection]) -> Vec<Fit> {
        let to_fractions = Affine::stretch(photo.size().map(|side| 1.0 / side as f32));
        let mut faces = Vec::new();
        for found in detections.iter().take(MOST_FACES) {
            let fit = self.fit(photo, found);
            if person::is_person(photo, found, &fit) {
                faces.push(Fit { face: fit.face.mapped(to_fractions), ..fit });
            }
        }
        faces.sort_by(|a, b| b.face.height.total_cmp(&a.face.height));
        faces
    }

    /// The matte, and whether it is sure; or `None`, if nothing stands out.
    fn find_subject(
        &self,
        photo: Pixels<'_>,
        sketch: &Sketch,
        faces: &[Face],
    ) -> Option<(Plane, bool)> {
        let Opinion { chance, agreement, has_missed_face } = self.matte(photo, sketch, faces);
        let chance = refine::include_faces(&chance, sketch, faces);
        let is_found = |matte: &Plane| {
            !faces.is_empty() || (SUBJECT_AREA[0]..SUBJECT_AREA[1]).contains(&mean(matte))
        };
        let ground = if faces.is_empty() {
            backdrop::border(sketch)
        } else {
            chance.blurred(6.0).map(|near| f32::from(near < 0.03))
        };
        if let Some(cleared) = backdrop::clear(sketch, &ground, &chance, !faces.is_empty()) {
            // Thin marks and many parts are a drawing or lettering, which is all subject.
            let matte = refine::tidy(&cleared, faces);
            let is_solid = mean(&cleared.blurred(3.0).map(|near| f32::from(near > 0.9)))
                > 0.6 * mean(&cleared)
                && mean(&matte) > 0.9 * mean(&cleared);
            let is_sure = refine::edge_support(&matte, sketch) >= SURE_BEFORE_BACKDROP;
            return (is_found(&matte) && (is_solid || !faces.is_empty()))
                .then_some((matte, is_sure));
        }
        let chance = refine::drop_growths(&chance, sketch, faces);
        let matte = Some(refine::tidy(&refine::snap_to_colours(&chance, sketch), faces))
            .filter(is_found)?;
        let evidence = Evidence { agreement, support: refine::edge_support(&matte, sketch) };
        let is_sure = evidence.reaches(SURE) && !has_missed_face;
        (!faces.is_empty() || evidence.reaches(ENOUGH)).then_some((matte, is_sure))
    }
}

/// From fractions of a picture to its pixels.
pub(crate) fn stretch([width, height]: [usize; 2]) -> Affine {
    Affine::stretch([width as f32, height as f32])
}

fn alpha(photo: Pixels<'_>, sketch: &Sketch) -> Plane {
    let mut matte = sketch.channels[0].clone();
    Resample::new(Filter::Area).apply(&photo.channel(Channel::Alpha), &mut matte);
    matte
}

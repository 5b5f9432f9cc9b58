//! The frame that some options ask of an analysis, and the shape that this gives the picture.

use engrave_analysis::{Analysis, Frame, FrameAim, FrameRequest, FrameShape, Framing, PhotoView};
use engrave_core::Pixels;
use engrave_drawing::Medium;
use engrave_ribbon::Point;

use crate::{Cut, FrameChoice, Photo, PortraitOptions, SubjectChoice};

/// A vignette needs this many times the room that a square frame does, to keep the hair whole.
const ROOM_FOR_OVAL: f32 = 1.1;
/// What is framed keeps within this share of a vignette's radius, where the lines have most of their weight.
const CLEAR_OF_VIGNETTE: f32 = 0.9;
/// The radius of a spiral round a face, a head and a bust, in heights of the face.
const SPIRAL_FACE: f32 = 0.68;
const SPIRAL_HEAD: f32 = 1.02;
const SPIRAL_BUST: f32 = 1.35;
/// From one end of its range to the other, `position` moves what is framed by this share of the page.
pub(crate) const POSITION_TRAVEL: f32 = 0.5;

/// All that a frame depends on of a photo.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Framable<'a> {
    /// The width and the height in pixels.
    pub(crate) size: [usize; 2],
    pub(crate) analysis: Option<&'a Analysis>,
    pub(crate) guide: Option<Pixels<'a>>,
}

impl<'a> Photo<'a> {
    /// The picture's own width over its height. Unlike [`PortraitOptions::aspect_ratio`], it heeds the guide.
    pub fn aspect_ratio(&self, options: &PortraitOptions) -> f32 {
        options.aspect_ratio_of(self.framable())
    }

    pub(crate) fn framable(&self) -> Framable<'a> {
        Framable { size: self.pixels.size(), analysis: self.analysis, guide: self.guide }
    }
}

impl PortraitOptions {
    /// The picture's own width and height in the pixels of a photo of this size, once it is cropped, turned and framed.
    pub fn natural_size(&self, photo: [usize; 2], analysis: Option<&Analysis>) -> Point {
        self.natural_size_of(Framable { size: photo, analysis, guide: None })
    }

    fn natural_size_of(&self, photo: Framable<'_>) -> Point {
        // A zoom changes what the picture shows, and not how large the picture is.
        let unzoomed = self.with_zoom(1.0);
        let Some(frame) = unzoomed.frame_of(photo, None) else { return self.view(photo.size).size };
        let size = frame.view().size;
        let share = frame.window().size();
        Point::new(share.x * size.x, share.y * size.y)
    }

    /// The picture's own width over its height, for a photo of this size. A spiral's is 1.
    pub fn aspect_ratio(&self, photo: [usize; 2], analysis: Option<&Analysis>) -> f32 {
        self.aspect_ratio_of(Framable { size: photo, analysis, guide: None })
    }

    fn aspect_ratio_of(&self, photo: Framable<'_>) -> f32 {
        let size = self.natural_size_of(photo);
        if self.cut == Cut::Spiral { 1.0 } else { size.x / size.y }
    }

    /// Whether the picture fills a box of any shape. An oval, a ragged edge, a spiral and a photo that shows whole do not.
    pub fn fills_its_box(&self) -> bool {
        let is_shrunk = self.zoom < 1.0 && self.frame == FrameChoice::Photo;
        self.vignette == 0.0
            && self.fade == 0.0
            && self.cut != Cut::Spiral
            && self.fit == Self::DEFAULT.fit
            && !is_shrunk
    }

    /// The analysis, unless it is to be ignored. Without the `burin` feature, the code that reads one is left out.
    #[inline(always)]
    pub(crate) fn usable<'a>(&self, analysis: Option<&'a Analysis>) -> Option<&'a Analysis> {
        analysis.filter(|_| cfg!(feature = "burin") && self.subject != SubjectChoice::All)
    }

    /// What `crop` and `rotate` leave of a photo of this size.
    pub(crate) fn view(&self, photo: [usize; 2]) -> PhotoView {
        PhotoView::whole(Point::from(photo.map(|side| side as f32)))
            .cropped(self.crop)
            .turned(self.rotate)
    }

    /// The frame of a photo; or `None`, if it is not framed. It suits the medium, if that is given.
    #[inline(always)]
    pub(crate) fn frame_of<'a>(
        &self,
        photo: Framable<'a>,
        medium: Option<&Medium>,
    ) -> Option<Frame<'a>> {
        self.usable(photo.analysis)?.guided_frame(&self.request(photo.size, medium)?, photo.guide)
    }

    fn request(&self, photo: [usize; 2], medium: Option<&Medium>) -> Option<FrameRequest> {
        let is_for_pen = medium.is_some_and(|medium| medium.nib.is_some());
        let mut request = FrameRequest::new(self.aim(is_for_pen)?, self.view(photo));
        request.aspect_ratio = medium.map(|medium| medium.size.x / medium.size.y);
        if self.cut == Cut::Spiral {
            request.shape = FrameShape::Circle;
            request.aspect_ratio.get_or_insert(1.0);
        } else if self.vignette > 0.0 {
            request.shape = FrameShape::Oval(CLEAR_OF_VIGNETTE);
        } else if medium.is_some_and(|medium| medium.is_oval) {
            request.shape = FrameShape::Oval(1.0);
        }
        request.head = self.face.map(|number| (number as usize).wrapping_sub(1));
        request.zoom = self.zoom;
        request.offset = (Point::from(self.position) - Point::new(0.5, 0.5)) * POSITION_TRAVEL;
        Some(request)
    }

    fn aim(&self, is_for_pen: bool) -> Option<FrameAim> {
        let round_nose = |radii, otherwise| Some(FrameAim::Nose { radii, otherwise });
        let (mut framing, radius) = match self.frame {
            FrameChoice::Subject => return Some(FrameAim::Subject),
            FrameChoice::Head => (Framing::HEAD, SPIRAL_HEAD),
            FrameChoice::Bust => (Framing::BUST, SPIRAL_BUST),
            FrameChoice::Photo if self.cut != Cut::Spiral => return None,
            // A crop of the user's own is left as it is.
            FrameChoice::Photo if self.crop != Self::DEFAULT.crop && self.face.is_none() => {
                return None;
            }
            // A pen has few turns, and needs them all for the face.
            FrameChoice::Photo if is_for_pen => return round_nose([SPIRAL_FACE; 2], None),
            FrameChoice::Photo => return round_nose([SPIRAL_HEAD, f32::MAX], None),
        };
        if self.cut == Cut::Spiral {
            return round_nose([radius; 2], Some(framing));
        }
        if self.vignette > 0.0 {
            framing.width *= ROOM_FOR_OVAL;
            framing.height *= ROOM_FOR_OVAL;
            framing.eye_line = 0.5 + (framing.eye_line - 0.5) / ROOM_FOR_OVAL;
        }
        Some(FrameAim::Heads(framing))
    }
}

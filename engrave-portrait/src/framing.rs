//! The part of a photo that frames its faces, and the shape that this gives the picture.

use engrave_analysis::{Analysis, Framing};
use engrave_ribbon::{Point, Rect};

use crate::{Cut, FrameChoice, PortraitOptions, SubjectChoice};

/// An oval needs this many times the room that a square frame does, to keep the hair whole.
const ROOM_FOR_OVAL: f32 = 1.1;
/// The radius of a spiral round a face, a head and a bust, in heights of the face.
const SPIRAL_FACE: f32 = 0.68;
const SPIRAL_HEAD: f32 = 1.02;
const SPIRAL_BUST: f32 = 1.35;

impl PortraitOptions {
    /// The picture's own width and height in the pixels of a photo of this size, once it is cropped or framed.
    pub fn natural_size(&self, photo: [usize; 2], analysis: Option<&Analysis>) -> Point {
        let [.., width, height] = self.crop;
        let window = self.usable(analysis).and_then(|analysis| self.window(analysis, None, false));
        let share = window.map_or(Point::new(width, height), |window| window.size());
        Point::new(share.x * photo[0] as f32, share.y * photo[1] as f32)
    }

    /// The picture's own width over its height, for a photo of this size. A spiral's is 1.
    pub fn aspect_ratio(&self, photo: [usize; 2], analysis: Option<&Analysis>) -> f32 {
        let size = self.natural_size(photo, analysis);
        if self.cut == Cut::Spiral { 1.0 } else { size.x / size.y }
    }

    /// Whether the picture fills a box of any shape. An oval, a spiral and a photo that shows whole do not.
    pub fn fills_its_box(&self) -> bool {
        self.vignette == 0.0 && self.cut != Cut::Spiral && self.fit == Self::DEFAULT.fit
    }

    /// The analysis, unless it is to be ignored. Without the `burin` feature, the code that reads one is left out.
    #[inline(always)]
    pub(crate) fn usable<'a>(&self, analysis: Option<&'a Analysis>) -> Option<&'a Analysis> {
        analysis.filter(|_| cfg!(feature = "burin") && self.subject != SubjectChoice::All)
    }

    /// The part of the photo that frames its faces, in fractions of the photo; or `None`, if it is not framed.
    /// It has the page's aspect ratio, if that is given.
    pub(crate) fn window(
        &self,
        analysis: &Analysis,
        aspect_ratio: Option<f32>,
        is_for_pen: bool,
    ) -> Option<Rect> {
        if self.cut == Cut::Spiral {
            let radii = match self.frame {
                FrameChoice::Head => [SPIRAL_HEAD; 2],
                FrameChoice::Bust => [SPIRAL_BUST; 2],
                // A crop of the user's own is left as it is.
                _ if self.crop != Self::DEFAULT.crop => return None,
                // A pen has few turns, and needs them all for the face.
                _ if is_for_pen => [SPIRAL_FACE; 2],
                _ => [SPIRAL_HEAD, f32::MAX],
            };
            return analysis.window_round_nose(radii, aspect_ratio.unwrap_or(1.0));
        }
        let mut framing = match self.frame {
            FrameChoice::Bust => Framing::BUST,
            FrameChoice::Head => Framing::HEAD,
            _ => return None,
        };
        if self.vignette > 0.0 {
            framing.width *= ROOM_FOR_OVAL;
            framing.height *= ROOM_FOR_OVAL;
            framing.eye_line = 0.5 + (framing.eye_line - 0.5) / ROOM_FOR_OVAL;
        }
        analysis.window(framing, aspect_ratio)
    }
}

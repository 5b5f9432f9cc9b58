//! Where a picture lies on its page.

use engrave_drawing::{Drawing, Edge};
use engrave_plot::{Guide, Page};
use engrave_ribbon::{Affine, Error, Point, Rect, boolean};

use crate::imposition::Imposition;
use crate::{Contents, MILLIMETRE, OutputError};

/// The margin of a page, unless that would be over a tenth of its shorter side.
const USUAL_MARGIN: f32 = 10.0 * MILLIMETRE;
/// The length of a crop mark, and the least gap between one and the trimmed page.
pub(crate) const CROP_MARK: f32 = 5.0 * MILLIMETRE;
pub(crate) const CROP_GAP: f32 = 2.0 * MILLIMETRE;
/// How far an outline keeps clear of a subject, as a share of the picture's longer side.
const SUBJECT_MARGIN: f32 = 0.025;

/// How far the ground of a relief is cleared round its picture and its outline, on a larger page.
const RELIEF_BORDER: f32 = 3.0 * MILLIMETRE;

/// The name of the outline's layer. Its colour is one that laser software has a layer for.
pub(crate) const OUTLINE: &str = "outline";
const OUTLINE_COLOUR: [u8; 4] = [255, 0, 0, 255];
/// The name of the crop marks' layer.
pub(crate) const CROP_MARKS: &str = "crop marks";

/// What lies round a picture. Lengths are CSS pixels.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Layout {
    /// The size of the trimmed page, if the page has a size of its own.
    pub(crate) page: Option<Point>,
    /// From the picture out to the trimmed page, if the page follows the picture. It is negative where the picture bleeds off.
    pub(crate) margin: f32,
    pub(crate) bleed: Option<f32>,
    /// The edge that is outlined and the outline's margin, where each is given.
    pub(crate) outline: Option<(Option<Edge>, Option<f32>)>,
    /// Whether the outline is left out of the file, though the page makes room for it.
    pub(crate) hides_outline: bool,
    /// The pictures that share the page, if it is not one picture's alone. The drawing's subject is then their edges.
    pub(crate) imposition: Option<Imposition>,
}

/// A page's boxes and guides, measured from the corner of its picture.
#[derive(Clone, Debug)]
pub(crate) struct Boxes {
    pub(crate) trim: Rect,
    pub(crate) bleed: Option<Rect>,
    pub(crate) media: Rect,
    /// What is burnt away round the marks of a relief.
    pub(crate) ground: Rect,
    pub(crate) guides: Vec<Guide>,
}

impl Layout {
    /// Sets the margin, and returns the size of the picture. `sides` are the width and the height that were given.
    pub(crate) fn place(
        &mut self,
        margin: Option<f32>,
        sides: [Option<f32>; 2],
        contents: &Contents<'_>,
        is_physical: bool,
    ) -> Result<Point, OutputError> {
        let aspect_ratio = contents.aspect_ratio;
        let bleed = self.bleed.filter(|_| contents.fills_its_box);
        let usual = self
            .page
            .filter(|_| bleed.is_none())
            .map_or(0.0, |page| USUAL_MARGIN.min(0.1 * page.x.min(page.y)));
        let margin = margin.unwrap_or(usual);
        let own = Page::size_for(sides, aspect_ratio, is_physical);
        let overhang = bleed.filter(|_| margin == 0.0).unwrap_or(0.0);
        let grown = |size: Point, by: f32| Rect::of_size(size).inflate(by).size();
        let Some(page) = self.page else {
            self.margin = margin - overhang;
            return Ok(grown(own, overhang));
        };
        // An outline with a margin of its own must fit too.
        let room = grown(
            page,
            overhang - margin.max(self.outline.and_then(|outline| outline.1).unwrap_or(0.0)),
        );
        if room.x.min(room.y) < 1.0 {
            return Err(OutputError::NoRoom);
        }
        match sides {
            [None, None] if overhang > 0.0 => Ok(room),
            [None, None] => {
                Ok([room.x.min(room.y * aspect_ratio), room.y.min(room.x / aspect_ratio)]
                    .map(|side| side.max(1.0))
                    .into())
            }
            _ if own.x > room.x + 0.01 || own.y > room.y + 0.01 => {
                Err(OutputError::OffPage { picture: own, room })
            }
            _ => Ok(own),
        }
    }

    /// The trimmed page round a picture of this size.
    fn trim(&self, size: Point) -> Rect {
        let centred = |page: Point| Rect::new((size - page) * 0.5, (size + page) * 0.5);
        self.page.map_or(Rect::of_size(size).inflate(self.margin), centred)
    }

    /// The whole sheet round a picture of this size, with room for the crop marks.
    pub(crate) fn media(&self, size: Point) -> Rect {
        self.trim(size)
            .inflate(self.bleed.map_or(0.0, |bleed| bleed.max(CROP_GAP) + CROP_MARK + MILLIMETRE))
    }

    /// The crop marks round the trimmed page, or round the pictures that share it.
    fn crop_marks(&self, trim: Rect) -> Vec<Vec<Point>> {
        if let Some(imposition) = self.imposition.filter(|imposition| imposition.has_crop_marks) {
            return imposition.crop_marks(trim);
        }
        let Some(gap) = self.bleed.map(|bleed| bleed.max(CROP_GAP)) else { return Vec::new() };
        let at_corner = |(corner, outward): (Point, Point)| {
            [Point::new(outward.x, 0.0), Point::new(0.0, outward.y)]
                .map(|way| vec![corner + way * gap, corner + way * (gap + CROP_MARK)])
        };
        let outward = Rect::new([-1.0; 2], [1.0; 2]).corners();
        trim.corners().into_iter().zip(outward).flat_map(at_corner).collect()
    }

    /// The boxes and the guides round a drawing, which is turned over if `is_mirrored`.
    pub(crate) fn boxes(&self, drawing: &Drawing, is_mirrored: bool) -> Result<Boxes, Error> {
        let trim = self.trim(drawing.size);
        let mut media = self.media(drawing.size);
        let mut guides = Vec::new();
        let mut occupied = Rect::of_size(drawing.size);
        if let Some((edge, margin)) = self.outline {
            let edge = edge.unwrap_or(drawing.edge);
            let usual = if edge.is_free() {
                SUBJECT_MARGIN * drawing.size.x.max(drawing.size.y)
            } else {
                0.0
            };
            let overhang =
                self.bleed.filter(|_| trim.min.x > 0.0 && !edge.is_free()).unwrap_or(0.0);
            let mut paths = match self.imposition {
                Some(_) => boolean::offset(&drawing.subject, margin.unwrap_or(0.0))?,
                None => drawing.outline(edge, margin.unwrap_or(usual) - overhang)?,
            };
            if self.page.is_some() || self.bleed.is_some() {
                paths = boolean::intersection(&paths, &vec![trim.corners().to_vec()])?;
            }
            if is_mirrored {
                paths = Affine::mirror(drawing.size.x).apply_to_polygons(&paths);
            }
            // A page that follows the picture grows to hold the outline.
            let around = Rect::around(paths.iter().flatten().copied());
            occupied = occupied.union(around);
            if around.union(media.inflate(0.01)) != media.inflate(0.01) {
                media = media.union(around.inflate(Guide::WIDTH));
            }
            paths.iter_mut().for_each(|path| path.extend(path.first().copied()));
            let outline = Guide { name: OUTLINE, colour: OUTLINE_COLOUR, paths };
            guides.extend((!self.hides_outline).then_some(outline));
        }
        let marks = self.crop_marks(trim);
        if !marks.is_empty() {
            guides.push(Guide { name: CROP_MARKS, colour: [0, 0, 0, 255], paths: marks });
        }
        let bleed = self.bleed.map(|bleed| trim.inflate(bleed));
        let sheet = bleed.unwrap_or(media);
        let ground = if self.page.is_some() {
            occupied.inflate(RELIEF_BORDER).intersection(sheet)
        } else {
            sheet
        };
        Ok(Boxes { trim, bleed, media, ground, guides })
    }
}

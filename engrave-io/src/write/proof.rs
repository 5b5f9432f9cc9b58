//! How a file's work will look, at any place and any scale.

use engrave_core::{Colour, NamedInk};
use engrave_drawing::{Content, Coverage, Drawing, Item, Raster};
use engrave_plot::{Finish, Guide, InkLayer, Page, Shapes};
use engrave_ribbon::{Affine, Error, Ink, Point, Polygons, Rect, StrokePoint};

use super::guides::{GuidePixels, HAIRLINE};
use super::{Export, PlotReport};
use crate::layout::{Boxes, Layout};
use crate::process::Relief;
use crate::{MILLIMETRE, Substrate, Target, WriteError};

/// All that a process will leave: the ink on its paper, the pen's strokes, or the burn.
#[derive(Debug)]
pub struct Proof {
    /// The whole sheet, measured from the drawing's corner.
    pub media: Rect,
    /// What the plot or the burn will cost, if it is one.
    pub report: Option<PlotReport>,
    /// The colour of each ink, which can be changed, and whether it is a dye.
    pub inks: Vec<(Colour, bool)>,
    /// The colour behind the inks. It can be changed.
    pub paper: Colour,
    /// Whether the inks and the paper have the colours that the options give. A laser's do not.
    pub has_own_colours: bool,
    material: Option<Substrate>,
    shapes: Vec<(Ink, Rect, Polygons)>,
    /// The drawing, in place of its shapes, if the process leaves its lines as they are and they give exact coverage.
    /// That is painted several times as fast.
    exact: Option<Drawing>,
    guides: Vec<Guide>,
}

impl Target {
    /// A quick [proof](Self::proof) of a drawing alone, in this target's colours. It has no page round it, no plot is
    /// planned, and no line is corrected for the process.
    pub fn rough_proof(&self, drawing: Drawing) -> Result<Proof, WriteError> {
        let mut bare = Self { size: drawing.size, layout: Layout::default(), ..self.as_seen() };
        bare.process.finish = Finish::DEFAULT;
        bare.process.relief = bare.process.relief.map(|_| Relief { beam: None });
        bare.proof(drawing)
    }

    /// What this target's [preview](Self::preview) of a drawing shows. It fails as writing the file would.
    pub fn proof(&self, drawing: Drawing) -> Result<Proof, WriteError> {
        let preview = self.as_seen();
        let has_plot = self.process.has_passes();
        // A plot is planned only once, so it is shown as the machine will make it, turned the right way round.
        let own = Export::new(&drawing, self, &|_| {})?;
        let seen = (!has_plot).then(|| Export::new(&drawing, &preview, &|_| {})).transpose()?;
        let shown = seen.as_ref().unwrap_or(&own);
        let mirror =
            (has_plot && self.process.finish.mirror).then(|| Affine::mirror(drawing.size.x));
        let unmirrored = |shape: Polygons| match mirror {
            Some(mirror) => mirror.apply_to_polygons(&shape),
            None => shape,
        };
        let bounded = |ink, shape: Polygons| {
            let shape = unmirrored(shape);
            (ink, Rect::around(shape.iter().flatten().copied()), shape)
        };
        let guide = |guide: &Guide| Guide { paths: unmirrored(guide.paths.clone()), ..*guide };
        let recolouring = preview.recolouring(&drawing);
        let colour =
            |ink: &NamedInk| recolouring.map_or((ink.colour, ink.is_dye), |[ink, _]| (ink, false));
        let is_exact = !has_plot
            && shown.is_plain()
            && !preview.process.finish.mirror
            && self.process.relief.is_none()
            && drawing.items.iter().all(|item| coverage(item).is_some());
        let layers = if is_exact { Default::default() } else { shown.shapes()?.layers };
        let shapes = layers
            .into_iter()
            .flat_map(|(ink, shapes)| shapes.into_iter().map(move |shape| bounded(ink, shape)));
        // Outlines end at the picture's box, and the passes round a relief go on to the edge of its ground.
        // With no passes, the marks are what stands, and so does all that lies beyond that ground.
        let surround = self.process.relief.map(|_| {
            let Boxes { media, ground, .. } = shown.boxes;
            let [outer, inner] =
                if has_plot { [ground, Rect::of_size(drawing.size)] } else { [media, ground] };
            let hole = inner.corners().into_iter().rev().collect();
            bounded(Ink::MAIN, vec![outer.corners().to_vec(), hole])
        });
        Ok(Proof {
            media: shown.boxes.media,
            report: own.report(),
            inks: drawing.inks.iter().map(colour).collect(),
            paper: recolouring.map_or(preview.colouring.painted, |[_, ground]| ground),
            has_own_colours: recolouring.is_none(),
            material: self.material,
            shapes: shapes.chain(surround).collect(),
            guides: shown.boxes.guides.iter().map(guide).collect(),
            exact: is_exact.then_some(drawing),
        })
    }
}

/// An item's exact coverage, if it is lines that have one, and that are not moved or clipped and clear nothing.
fn coverage(item: &Item) -> Option<&dyn Coverage> {
    let is_plain =
        item.transform == Affine::IDENTITY && item.clip.is_none() && item.clearance.is_none();
    match &item.content {
        Content::Lines(lines) if is_plain => lines.coverage(),
        _ => None,
    }
}

impl Proof {
    /// The RGBA of so many pixels across and down, from `corner` on, at `scale` pixels to the unit.
    pub fn pixels(
        &self,
        corner: Point,
        scale: f32,
        size: [usize; 2],
    ) -> Result<Vec<[u8; 4]>, Error> {
        let extent = Point::from(size.map(|side| side as f32));
        let view = Affine::translate(-corner).then(Affine::scale(scale));
        let (colours, layers): (Vec<_>, Vec<_>) = self
            .inks
            .iter()
            .map(|&(colour, is_dye)| (colour.0, InkLayer { name: "", is_dye }))
            .unzip();
        let mut page = Page::new(extent, 0.05).with_inks(&colours).with_paper(self.paper.0);
        page.layers = &layers;
        let mut shapes = Shapes::new(page);
        let window = Rect::new(corner, corner + extent / scale);
        for (ink, _, shape) in self.shapes.iter().filter(|shape| shape.1.intersects(window)) {
            shapes.layers.entry(*ink).or_default().push(view.apply_to_polygons(shape));
        }
        let hairline = |&at: &Point| StrokePoint { at: view.apply(at), width: HAIRLINE };
        let guides = GuidePixels::new(&self.guides, None, size, hairline)?;
        let mut pixels = Vec::with_capacity(size[0] * size[1]);
        let mut raster = Raster::of_shapes(&shapes, page, 1.0)?;
        if let Some(drawing) = &self.exact {
            let [min, max] = [Point::ZERO, drawing.size]
                .map(|at| <[f32; 2]>::from((at - corner) * scale).map(f32::round));
            for (item, source) in
                drawing.items.iter().filter_map(|item| Some((item, coverage(item)?)))
            {
                let ink = item.ink.unwrap_or(Ink::MAIN);
                raster.add_coverage(ink, source, scale, corner, Rect::new(min, max))?;
            }
        }
        raster.rows(|y, row| {
            if let Some(material) = self.material {
                let start = corner - self.media.min + Point::new(0.0, y as f32) / scale;
                material.paint(row, (start / MILLIMETRE).into(), (scale * MILLIMETRE).recip());
            }
            guides.paint(y, row);
            pixels.extend_from_slice(row);
            Ok::<_, Error>(())
        })?;
        Ok(pixels)
    }
}

//! How a file's work will look, at any place and any scale.

use engrave_core::{Colour, Unit};
use engrave_drawing::{Drawing, Raster};
use engrave_ribbon::{
    Affine, Error, Guide, Ink, Layer, Page, Point, Polygons, Rect, Shapes, StrokePoint, StrokeSink,
};

use super::{Export, PlotReport};
use crate::{Material, Target, WriteError};

/// The outlines of all that a process will leave: the ink on its paper, the pen's strokes, or the burn.
#[derive(Clone, Debug)]
pub struct Proof {
    /// The whole sheet, measured from the drawing's corner.
    pub media: Rect,
    /// What the plot or the burn will cost, if it is one.
    pub report: Option<PlotReport>,
    /// The colour of each ink, which can be changed, and whether it is a dye.
    pub inks: Vec<(Colour, bool)>,
    /// The colour behind them, likewise.
    pub paper: Colour,
    material: Option<Material>,
    shapes: Vec<(Ink, Rect, Polygons)>,
    guides: Vec<Guide>,
}

impl Target {
    /// What this target's [preview](Self::preview) of a drawing shows. It fails as writing the file would.
    pub fn proof(&self, drawing: &Drawing) -> Result<Proof, WriteError> {
        let (preview, has_plot) = (self.preview(), self.process.finish.pen.is_some());
        // A plot is planned only once, so it is shown as the machine will make it.
        let (own, seen) = (
            Export::new(drawing, self, &|_| {})?,
            (!has_plot).then(|| Export::new(drawing, &preview, &|_| {})).transpose()?,
        );
        let shown = seen.as_ref().unwrap_or(&own);
        let bounded =
            |ink, shape: Polygons| (ink, Rect::around(shape.iter().flatten().copied()), shape);
        let shapes = shown
            .shapes()?
            .layers
            .into_iter()
            .flat_map(|(ink, shapes)| shapes.into_iter().map(move |shape| bounded(ink, shape)));
        Ok(Proof {
            media: shown.boxes.media,
            report: own.report(),
            inks: drawing.inks.iter().map(|ink| (ink.colour, ink.is_dye)).collect(),
            paper: preview.paper,
            material: self.material,
            shapes: shapes.collect(),
            guides: shown.boxes.guides.clone(),
        })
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
        let (extent, view) = (
            Point::from(size.map(|side| side as f32)),
            Affine::translate(-corner).then(Affine::scale(scale)),
        );
        let inks = self.inks.iter().map(|&(colour, is_dye)| {
            if self.material.is_some() { (Colour::BLACK.0, false) } else { (colour.0, is_dye) }
        });
        let (colours, layers): (Vec<_>, Vec<_>) =
            inks.map(|(colour, is_dye)| (colour, Layer { name: "", is_dye })).unzip();
        let mut page = Page::new(extent, 0.05)
            .with_inks(&colours)
            .with_paper(self.material.map_or(self.paper, |_| Colour::WHITE).0);
        page.layers = &layers;
        let (mut shapes, window) = (Shapes::new(page), Rect::new(corner, corner + extent / scale));
        for (ink, _, shape) in self.shapes.iter().filter(|shape| shape.1.intersects(window)) {
            shapes.layers.entry(*ink).or_default().push(view.apply_to_polygons(shape));
        }
        let mut pixels = Vec::with_capacity(size[0] * size[1]);
        Raster::of_shapes(&shapes, page, 1.0)?.rows(|y, row| {
            let place = |x: usize| {
                <[f32; 2]>::from(
                    (corner - self.media.min + Point::new(x as f32, y as f32) / scale)
                        / Unit::Millimetre.pixels(),
                )
            };
            pixels.extend(row.iter().enumerate().map(|(x, &pixel)| {
                self.material.map_or(pixel, |material| material.look(place(x), !pixel[0]).0)
            }));
            Ok::<_, Error>(())
        })?;
        self.add_guides(view, extent, &mut pixels).map(|()| pixels)
    }

    /// Draws the guides as hairlines, whatever the scale.
    fn add_guides(&self, view: Affine, extent: Point, pixels: &mut [[u8; 4]]) -> Result<(), Error> {
        if self.guides.is_empty() {
            return Ok(());
        }
        let colours: Vec<_> = self.guides.iter().map(|guide| guide.colour).collect();
        let page = Page::new(extent, 0.05).with_inks(&colours);
        let mut shapes = Shapes::new(page);
        for (number, path) in (0..)
            .zip(&self.guides)
            .flat_map(|(number, guide)| guide.paths.iter().map(move |path| (number, path)))
        {
            shapes.stroke(
                Ink(number),
                false,
                &path
                    .iter()
                    .map(|&at| StrokePoint { at: view.apply(at), width: 1.5 })
                    .collect::<Vec<_>>(),
            )?;
        }
        Raster::of_shapes(&shapes, page, 1.0)?.rows(|y, row| {
            for (pixel, guide) in
                pixels[y * row.len()..].iter_mut().zip(row).filter(|(_, guide)| guide[3] > 0)
            {
                *pixel = Colour(*guide).over(u8::MAX, Colour(*pixel), u8::MAX).0;
            }
            Ok(())
        })
    }
}

//! An SVG as shapes with tones.

use std::collections::BTreeMap;
use std::io::Read;

use anyhow::{Result, ensure};
use engrave_ribbon::boolean::{self, FillRule};
use engrave_ribbon::{Polygons, flatten};
use resvg::usvg::{self, ClipPath, Color, Group, Mask, MaskType, Node, Paint, PaintOrder};
use tiny_skia::{PathBuilder, Transform};

use super::error::{ReadError, catch_panic};
use super::logo::{MOST_BYTES, whole_tree};

/// How far a polygon may stray from its curve, as a share of the picture's longer side.
const TOLERANCE: f32 = 5e-5;
/// How much red, green and blue count toward a colour's lightness.
pub(super) const LUMA: [f32; 3] = [0.3, 0.59, 0.11];
/// The tones that are told apart.
const TONES: f32 = 10.0;
/// A mask that shows this share of what it covers is opaque.
const OPAQUE: f32 = 0.8;
/// The most corners in all its shapes.
const MOST_CORNERS: usize = 1_000_000;

/// What shows of each tone, in tenths.
type ShapesByTone = BTreeMap<u8, Polygons>;

/// Reads the fills and the strokes of an SVG as shapes that do not overlap, each with its tone. That is 0 for white,
/// and 1 for the darkest colour that the SVG has, or for white if it has no other.
///
/// It refuses what [`read_logo`](crate::read_logo) does. A mask is a clip, and is refused if it is translucent. A gradient has its mean tone, and filters are left out.
pub fn read_artwork(file: impl Read) -> Result<Vec<(f32, Polygons)>, ReadError> {
    let read = || {
        let mut bytes = Vec::new();
        file.take(MOST_BYTES + 1).read_to_end(&mut bytes)?;
        ensure!(bytes.len() as u64 <= MOST_BYTES, "the SVG is over the limit of 16 MB");
        let tree = whole_tree(&crate::decode_text(&bytes))?;
        let page = vec![
            engrave_ribbon::Rect::of_size([tree.size().width(), tree.size().height()])
                .corners()
                .to_vec(),
        ];
        let mut reader = Reader {
            tolerance: TOLERANCE * tree.size().width().max(tree.size().height()),
            corners: 0,
            shapes: Vec::new(),
        };
        reader.group(tree.root(), Transform::identity(), 1.0, &page)?;
        let darkest = reader.shapes.iter().map(Painted::tone).fold(0.0, f32::max);
        let tenths =
            |tone: f32| (TONES * if darkest < 0.05 { 1.0 } else { tone / darkest }).round() as u8;
        let mut layer = overlay(
            &reader
                .shapes
                .into_iter()
                .map(|painted| (tenths(painted.tone()), painted.shape))
                .collect::<Vec<_>>(),
        )?;
        layer.retain(|_, shape| !shape.is_empty());
        ensure!(layer.keys().any(|&tone| tone > 0), "the SVG has nothing to engrave");
        Ok(layer.into_iter().map(|(tone, shape)| (f32::from(tone) / TONES, shape)).collect())
    };
    catch_panic(read).map_err(ReadError::new)
}

/// What shows of shapes that lie one over another. Halving them keeps the cost near linear.
fn overlay(shapes: &[(u8, Polygons)]) -> Result<ShapesByTone> {
    if shapes.iter().all(|shape| shape.0 == shapes[0].0) {
        let all =
            boolean::union(&shapes.iter().flat_map(|shape| shape.1.iter().cloned()).collect())?;
        return Ok(shapes.first().map(|shape| (shape.0, all)).into_iter().collect());
    }
    let (under, over) = shapes.split_at(shapes.len() / 2);
    let mut layer = overlay(over)?;
    let cover: Polygons = layer.values().flatten().cloned().collect();
    for (tone, shape) in overlay(under)? {
        let own = layer.entry(tone).or_default();
        own.extend(boolean::difference(&shape, &cover)?);
        *own = boolean::union(own)?;
    }
    Ok(layer)
}

/// A shape, and its paint.
struct Painted {
    shape: Polygons,
    darkness: f32,
    opacity: f32,
    /// Whether it has one colour all over.
    is_even: bool,
}

impl Painted {
    fn tone(&self) -> f32 {
        self.darkness * self.opacity
    }
}

struct Reader {
    tolerance: f32,
    corners: usize,
    /// From the back to the front.
    shapes: Vec<Painted>,
}

impl Reader {
    fn group(
        &mut self,
        group: &Group,
        outer: Transform,
        opacity: f32,
        clip: &Polygons,
    ) -> Result<()> {
        let transform = outer.pre_concat(group.transform());
        let opacity = opacity * group.opacity().get();
        let own = group.clip_path().map(|path| self.clipped(path, transform, clip)).transpose()?;
        let clip = own.as_ref().unwrap_or(clip);
        let unmasked = group.mask().map(|mask| self.masked(mask, transform, clip)).transpose()?;
        let clip = unmasked.as_ref().unwrap_or(clip);
        for node in group.children().iter().filter(|_| opacity > 0.0) {
            match node {
                Node::Group(inner) => self.group(inner, transform, opacity, clip)?,
                Node::Path(path) if path.is_visible() => {
                    self.path(path, transform, opacity, clip)?;
                }
                _ => {}
            }
        }
        Ok(())
    }

    /// What a clip path leaves of another clip.
    fn clipped(
        &mut self,
        path: &ClipPath,
        transform: Transform,
        clip: &Polygons,
    ) -> Result<Polygons> {
        let start = self.shapes.len();
        self.group(path.root(), transform.pre_concat(path.transform()), 1.0, clip)?;
        let left = boolean::union(
            &self.shapes.drain(start..).flat_map(|painted| painted.shape).collect(),
        )?;
        path.clip_path().map_or(Ok(left.clone()), |next| self.clipped(next, transform, &left))
    }

    /// What a mask leaves of a clip.
    fn masked(&mut self, mask: &Mask, transform: Transform, clip: &Polygons) -> Result<Polygons> {
        let bounds = PathBuilder::from_rect(mask.rect().to_rect()).transform(transform);
        let bounds = bounds.map_or(Vec::new(), |bounds| flatten(bounds.segments(), self.tolerance));
        let start = self.shapes.len();
        self.group(
            mask.root(),
            transform,
            1.0,
            &boolean::intersection(&boolean::union(&bounds)?, clip)?,
        )?;
        let layer = |painted: Painted| {
            let shown = if mask.kind() == MaskType::Alpha { 1.0 } else { 1.0 - painted.darkness };
            ensure!(
                painted.is_even
                    && painted.opacity > OPAQUE
                    && !(1.0 - OPAQUE..OPAQUE).contains(&shown),
                "the SVG has a mask that is translucent: make that opaque, or export the logo as a PNG"
            );
            Ok((u8::from(shown > 0.5), painted.shape))
        };
        let layers: Vec<_> = self.shapes.drain(start..).map(layer).collect::<Result<_>>()?;
        let left = overlay(&layers)?.remove(&1).unwrap_or_default();
        mask.mask().map_or(Ok(left.clone()), |next| self.masked(next, transform, &left))
    }

    fn path(
        &mut self,
        path: &usvg::Path,
        transform: Transform,
        opacity: f32,
        clip: &Polygons,
    ) -> Result<()> {
        let fill = path.fill().map(|fill| {
            let rule = if fill.rule() == usvg::FillRule::EvenOdd {
                FillRule::EvenOdd
            } else {
                FillRule::NonZero
            };
            (path.data().clone(), rule, fill.paint(), fill.opacity().get())
        });
        let stroke = path.stroke().and_then(|stroke| {
            let style = stroke.to_tiny_skia();
            let fineness = 0.25 * transform.get_scale().0 / self.tolerance;
            let dashed = style.dash.as_ref().and_then(|dash| path.data().dash(dash, fineness));
            Some((
                dashed.as_ref().unwrap_or(path.data()).stroke(&style, fineness)?,
                FillRule::NonZero,
                stroke.paint(),
                stroke.opacity().get(),
            ))
        });
        let parts = if path.paint_order() == PaintOrder::StrokeAndFill {
            [stroke, fill]
        } else {
            [fill, stroke]
        };
        for (outline, rule, paint, own) in
            parts.into_iter().flatten().filter(|part| part.3 * opacity > 0.02)
        {
            let polygons = outline
                .transform(transform)
                .map_or(Vec::new(), |outline| flatten(outline.segments(), self.tolerance));
            self.corners += polygons.iter().map(Vec::len).sum::<usize>()
                + clip.iter().map(Vec::len).sum::<usize>();
            ensure!(self.corners <= MOST_CORNERS, "the SVG is over the limit of a million corners");
            self.shapes.push(Painted {
                shape: boolean::intersection(&boolean::fill(&polygons, rule)?, clip)?,
                darkness: darkness(paint),
                opacity: own * opacity,
                is_even: matches!(paint, Paint::Color(_)),
            });
        }
        Ok(())
    }
}

/// From 0 for white to 1 for black.
fn darkness(paint: &Paint) -> f32 {
    let of = |Color { red, green, blue }| {
        1.0 - (LUMA[0] * f32::from(red) + LUMA[1] * f32::from(green) + LUMA[2] * f32::from(blue))
            / 255.0
    };
    let mean = |stops: &[usvg::Stop]| {
        stops.iter().map(|stop| of(stop.color()) * stop.opacity().get()).sum::<f32>()
            / stops.len().max(1) as f32
    };
    match paint {
        Paint::Color(colour) => of(*colour),
        Paint::LinearGradient(gradient) => mean(gradient.stops()),
        Paint::RadialGradient(gradient) => mean(gradient.stops()),
        Paint::Pattern(_) => 0.5,
    }
}

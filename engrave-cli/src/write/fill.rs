//! Pixels from outlines, for strokes that no family describes.

use anyhow::{Context, Result};
use engrave_core::{Colour, ViewMut};
use engrave_ribbon::{Page, Shape, Shapes};
use tiny_skia::{FillRule, Mask, Path, PathBuilder, Transform};

use super::png::BAND;
use crate::sheet::Sheet;

/// tiny-skia places edges on quarters of a pixel, which would band fine lines. Each row is filled
/// as this many, and averaged.
const OVERSAMPLING: usize = 4;

/// The path of the shapes that reach into each band.
fn bands(shapes: &[Shape], scale: f32, count: usize) -> Vec<Option<Path>> {
    let mut paths = vec![PathBuilder::new(); count];
    for shape in shapes {
        let bands =
            shape.iter().flatten().map(|at| ((at.y * scale) as usize / BAND).min(count - 1));
        let (first, last) =
            bands.fold((count, 0), |(first, last), band| (band.min(first), band.max(last)));
        for (path, polygon) in
            (first..=last).flat_map(|band| shape.iter().map(move |polygon| (band, polygon)))
        {
            let (path, top) = (&mut paths[path], (path * BAND) as f32 / scale);
            // What lies over or under the band only has to stay out of it.
            let side = |i: usize| {
                (polygon[i].y >= top).then_some(polygon[i].y > top + BAND as f32 / scale)
            };
            let is_needed = |i: usize| {
                i == 0
                    || i + 1 == polygon.len()
                    || side(i) == Some(false)
                    || side(i - 1) != side(i)
                    || side(i + 1) != side(i)
            };
            path.move_to(polygon[0].x, polygon[0].y);
            (1..polygon.len())
                .filter(|&i| is_needed(i))
                .for_each(|i| path.line_to(polygon[i].x, polygon[i].y));
            path.close();
        }
    }
    paths.into_iter().map(PathBuilder::finish).collect()
}

/// The means to draw any band of these shapes.
pub(super) fn filled(
    sheet: &Sheet,
    page: Page<'_>,
    shapes: &Shapes,
) -> Result<impl Fn(usize, ViewMut<'_, [u8; 4]>) + Sync + use<>> {
    let ([width, height], Sheet { scale, paper, .. }) = (sheet.pixels(), *sheet);
    let layer = |(&ink, shapes): (_, &Vec<Shape>)| {
        Ok((Colour(page.ink(ink)?), bands(shapes, scale, (height as usize).div_ceil(BAND))))
    };
    let layers = shapes.layers.iter().map(layer).collect::<Result<Vec<_>>>()?;
    let blank =
        Mask::new(width, (BAND * OVERSAMPLING) as u32).context("the picture is too wide")?;
    Ok(move |top: usize, mut band: ViewMut<'_, [u8; 4]>| {
        (0..band.height()).for_each(|y| band.row_mut(y).fill(paper.0));
        for (ink, paths) in &layers {
            let (Some(path), mut mask) = (&paths[top / BAND], blank.clone()) else { continue };
            let place = Transform::from_scale(scale, scale)
                .post_translate(0.0, -(top as f32))
                .post_scale(1.0, OVERSAMPLING as f32);
            mask.fill_path(path, FillRule::Winding, true, place);
            for (y, rows) in
                mask.data().chunks(OVERSAMPLING * width as usize).take(band.height()).enumerate()
            {
                for (x, pixel) in band.row_mut(y).iter_mut().enumerate() {
                    let sum: usize = rows[x..]
                        .iter()
                        .step_by(width as usize)
                        .map(|&value| usize::from(value))
                        .sum();
                    if sum > 0 {
                        *pixel = ink
                            .over(
                                ((sum + OVERSAMPLING / 2) / OVERSAMPLING) as u8,
                                Colour(*pixel),
                                u8::MAX,
                            )
                            .0;
                    }
                }
            }
        }
    })
}

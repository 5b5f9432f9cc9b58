//! HEIC, as phones save it.
//!
//! `heic_rs::decode` takes a file that does not state its range to be of limited range. Phones
//! state none, and mean full range, as libheif reads them. So its steps are put together here.

use anyhow::{Context as _, Result};
use heic_rs::context::Context;
use heic_rs::hevc::{self, Frame};
use heic_rs::props::colr::{MatrixCoefficients, Nclx, Range};
use heic_rs::{PixelLayout, color, grid, transform};
use image::{DynamicImage, RgbImage, RgbaImage};
use moxcms::{CicpColorPrimaries, ColorProfile};
use rayon::prelude::*;

use super::{DAMAGED, check_size, profile};
use crate::MOST_PIXELS;

pub(super) fn decode(bytes: &[u8]) -> Result<DynamicImage> {
    let file = Context::open(bytes).context(DAMAGED)?;
    let item = file.meta.primary;
    let props = file.props(item).context(DAMAGED)?;
    let (width, height) = file.coded_size(item, &props).context(DAMAGED)?;
    check_size(width, height)?;
    let unstated = Nclx {
        range: Range::Full,
        matrix: MatrixCoefficients::from_code(6),
        matrix_code: 6,
        ..Nclx::default()
    };
    let nclx = props.nclx.unwrap_or(unstated);
    let read = || -> Result<_> {
        let alpha = file.alpha_item(item)?.map(|alpha| frame(&file, alpha)).transpose()?;
        let layout = if alpha.is_some() { PixelLayout::Rgba8 } else { PixelLayout::Rgb8 };
        let image =
            color::convert(&frame(&file, item)?, alpha.as_ref(), nclx, layout, MOST_PIXELS, None)?;
        let heic_rs::Image { data, width, height, .. } =
            transform::apply_all(image, &props.transforms)?;
        Ok(match alpha {
            Some(_) => RgbaImage::from_raw(width, height, data).map(DynamicImage::from),
            None => RgbImage::from_raw(width, height, data).map(DynamicImage::from),
        })
    };
    let image = read().context("the picture is damaged or cut short, or is a kind of HEIC that cannot be read: convert it with heif-convert")?;
    let colours =
        match (file.icc(&props), u8::try_from(nclx.primaries).map(CicpColorPrimaries::try_from)) {
            (Some(icc), _) => ColorProfile::new_from_slice(icc).ok(),
            (None, Ok(Ok(CicpColorPrimaries::Smpte432))) => Some(ColorProfile::new_display_p3()),
            _ => None,
        };
    profile::to_srgb(image.context(DAMAGED)?, colours.as_ref())
}

/// An item's planes, whether it is one picture or a grid of tiles.
fn frame(file: &Context<'_>, item: u32) -> Result<Frame> {
    let coded = |item: u32| -> Result<Frame> {
        let (settings, data) =
            (file.props(item)?.hvcc.context("it is not HEVC")?, file.item_data(item)?);
        let frame = hevc::decode_still(&settings.parameter_sets(), &settings.split_nals(&data)?)?;
        frame.validate()?;
        Ok(frame)
    };
    let Some((layout, tiles)) = file.grid(item)? else { return coded(item) };
    Ok(grid::compose(
        &layout,
        &tiles.into_par_iter().map(coded).collect::<Result<Vec<_>>>()?,
        MOST_PIXELS,
    )?)
}

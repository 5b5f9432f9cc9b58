//! HEIC and AVIF, which are one container round two codecs.
//!
//! `heic_rs::decode` takes a file that does not state its range to be of limited range. Phones
//! state none, and mean full range, as libheif reads them. It also mirrors about the wrong axis, and
//! reads no AV1. So its steps are put together here.

use anyhow::{Context as _, Result};
use heic_rs::context::Context;
use heic_rs::ftyp::{Brand, FileType};
use heic_rs::hevc::Frame;
use heic_rs::props::Transform;
use heic_rs::props::colr::{MatrixCoefficients, Nclx, Range};
use heic_rs::props::simple::Mirror;
use heic_rs::{PixelLayout, color, grid, transform};
use image::{DynamicImage, ImageBuffer};

use super::profile::Space;
use super::{check_size, damaged, hevc, unsupported};
use crate::MOST_PIXELS;
use crate::read::error::catch_panic;

/// A decoded item, and how its own stream says that its planes are to be read.
pub(super) type Coded = (Frame, Option<Nclx>);

pub(super) fn is_heic(start: &[u8]) -> bool {
    has_brand(start, &[b"heic", b"heix", b"hevc", b"mif1"])
}

#[cfg(all(feature = "avif", not(target_family = "wasm")))]
pub(super) fn is_avif(start: &[u8]) -> bool {
    has_brand(start, &[b"avif", b"avis"])
}

fn has_brand(start: &[u8], brands: &[&[u8]]) -> bool {
    start.get(4..8) == Some(b"ftyp") && start.chunks(4).any(|brand| brands.contains(&brand))
}

pub(super) fn decode(bytes: &[u8]) -> Result<DynamicImage> {
    // `Context::open` refuses AVIF by its brand, which nothing after it looks at.
    let ftyp = FileType {
        major: Brand::Mif1,
        effective: Brand::Mif1,
        minor_version: 0,
        compatible_count: 0,
    };
    let file = Context { file: bytes, ftyp, meta: heic_rs::meta::parse(bytes).map_err(fault)? };
    let item = file.meta.primary;
    let props = file.props(item).map_err(fault)?;
    let (width, height) = file.coded_size(item, &props).map_err(fault)?;
    check_size(width, height)?;

    let (colour, own) = frame(&file, item)?;
    let alpha =
        file.alpha_item(item).map_err(fault)?.map(|alpha| frame(&file, alpha)).transpose()?;
    let unstated = Nclx {
        range: Range::Full,
        matrix: MatrixCoefficients::Bt601,
        matrix_code: 6,
        ..Nclx::default()
    };
    let nclx = props.nclx.or(own).unwrap_or(unstated);
    let space = file
        .icc(&props)
        .and_then(Space::from_icc)
        .unwrap_or(Space::Coded { primaries: nclx.primaries as u8, transfer: nclx.transfer as u8 });
    let layout = match (alpha.is_some(), space.is_hdr()) {
        (false, false) => PixelLayout::Rgb8,
        (true, false) => PixelLayout::Rgba8,
        (false, true) => PixelLayout::Rgb16,
        (true, true) => PixelLayout::Rgba16,
    };
    let transforms: Vec<_> = props.transforms.iter().map(as_libheif_reads).collect();
    let image = color::convert(
        &colour,
        alpha.as_ref().map(|(frame, _)| frame),
        nclx,
        layout,
        MOST_PIXELS,
        None,
    )
    .and_then(|image| transform::apply_all(image, &transforms));
    drop((colour, alpha));
    space.to_srgb(dynamic(image.map_err(fault)?).context(super::DAMAGED)?)
}

/// An error of the container or of its HEVC decoder, as the user is told it.
pub(super) fn fault(error: heic_rs::Error) -> anyhow::Error {
    match error {
        heic_rs::Error::Unsupported(what) => unsupported("HEIF", what),
        _ => damaged(error),
    }
}

/// In the current standard, and to libheif, mode 0 of `imir` exchanges top and bottom.
fn as_libheif_reads(transform: &Transform) -> Transform {
    match *transform {
        Transform::Mirror(Mirror::LeftRight) => Transform::Mirror(Mirror::TopBottom),
        Transform::Mirror(Mirror::TopBottom) => Transform::Mirror(Mirror::LeftRight),
        other => other,
    }
}

fn dynamic(heic_rs::Image { data, width, height, layout }: heic_rs::Image) -> Option<DynamicImage> {
    let deep = || data.as_chunks().0.iter().copied().map(u16::from_ne_bytes).collect();
    match layout {
        PixelLayout::Rgb16 => {
            ImageBuffer::from_raw(width, height, deep()).map(DynamicImage::ImageRgb16)
        }
        PixelLayout::Rgba16 => {
            ImageBuffer::from_raw(width, height, deep()).map(DynamicImage::ImageRgba16)
        }
        PixelLayout::Rgba8 => {
            ImageBuffer::from_raw(width, height, data).map(DynamicImage::ImageRgba8)
        }
        _ => ImageBuffer::from_raw(width, height, data).map(DynamicImage::ImageRgb8),
    }
}

/// An item's planes, whether it is one picture or a grid of tiles.
fn frame(file: &Context<'_>, item: u32) -> Result<Coded> {
    let Some((layout, tiles)) = file.grid(item).map_err(fault)? else { return tile(file, item) };
    let decode = |&item: &u32| catch_panic(|| tile(file, item));
    let (frames, codings): (Vec<_>, Vec<_>) =
        engrave_core::parallel::map(&tiles, decode).into_iter().collect::<Result<_>>()?;
    let whole = grid::compose(&layout, &frames, MOST_PIXELS).map_err(fault)?;
    Ok((whole, codings.first().copied().flatten()))
}

fn tile(file: &Context<'_>, item: u32) -> Result<Coded> {
    let data = file.item_data(item).map_err(fault)?;
    let props = file.props(item).map_err(fault)?;
    let codec = file.meta.item(item).context(super::DAMAGED)?.item_type;
    let (frame, own) = match (&codec, props.hvcc) {
        #[cfg(all(feature = "avif", not(target_family = "wasm")))]
        (b"av01", _) => super::av1::decode(data.into_owned())?,
        (_, Some(settings)) => (hevc::decode(&settings, &data)?, None),
        _ => return Err(unsupported("HEIF", format!("its codec is {}", codec.escape_ascii()))),
    };
    frame.validate().map_err(fault)?;
    Ok((frame, own))
}

//! One picture of AV1, the codec of AVIF.

use anyhow::{Context, Result};
use heic_rs::hevc::{ChromaFormat, Frame};
use heic_rs::props::colr::{MatrixCoefficients, Nclx, Range};
use re_rav1d::pixel::YUVRange;
use re_rav1d::{Decoder, Error, Picture, PixelLayout, PlanarImageComponent, Settings};

use super::heif::Coded;
use super::{DAMAGED, damaged};
use crate::MOST_PIXELS;

pub(super) fn decode(data: Vec<u8>) -> Result<Coded> {
    anyhow::ensure!(!data.is_empty(), DAMAGED);
    let picture = first_picture(data).map_err(damaged)?;
    let (width, height) = (picture.width(), picture.height());
    let bit_depth = picture.bits_per_component().context(DAMAGED)?.0 as u8;
    let chroma = match picture.pixel_layout() {
        PixelLayout::I400 => ChromaFormat::Monochrome,
        PixelLayout::I420 => ChromaFormat::Yuv420,
        PixelLayout::I422 => ChromaFormat::Yuv422,
        PixelLayout::I444 => ChromaFormat::Yuv444,
    };
    let samples = |component, (width, height): (u32, u32)| {
        let mut samples = Vec::new();
        let width = width as usize;
        if width > 0 {
            let plane = picture.plane(component);
            for row in plane.chunks(picture.stride(component) as usize).take(height as usize) {
                match bit_depth {
                    8 => samples.extend(row[..width].iter().copied().map(u16::from)),
                    _ => samples
                        .extend(row.as_chunks().0[..width].iter().copied().map(u16::from_ne_bytes)),
                }
            }
        }
        samples
    };
    let chroma_size = chroma.chroma_size(width, height);
    let frame = Frame {
        width,
        height,
        bit_depth,
        chroma,
        y: samples(PlanarImageComponent::Y, (width, height)),
        cb: samples(PlanarImageComponent::U, chroma_size),
        cr: samples(PlanarImageComponent::V, chroma_size),
        y_stride: width,
        c_stride: chroma_size.0,
    };
    // AVIF takes a matrix that is not stated to be that of BT.601.
    let matrix_code = match picture.matrix_coefficients() as u16 {
        2 => 6,
        code => code,
    };
    let nclx = Nclx {
        primaries: picture.color_primaries() as u16,
        transfer: picture.transfer_characteristic() as u16,
        matrix: MatrixCoefficients::from_code(matrix_code),
        matrix_code,
        range: if picture.color_range() == YUVRange::Full { Range::Full } else { Range::Limited },
    };
    Ok((frame, Some(nclx)))
}

fn first_picture(data: Vec<u8>) -> Result<Picture, Error> {
    let mut settings = Settings::new();
    settings.set_frame_size_limit(MOST_PIXELS as u32);
    // With room for only one frame, the decoder aborts the process on a damaged one.
    settings.set_n_threads(2);
    settings.set_max_frame_delay(2);
    settings.set_all_layers(false);
    let mut decoder = Decoder::with_settings(&settings)?;
    match decoder.send_data(data, None, None, None) {
        Ok(()) | Err(Error::Again) => {}
        Err(error) => return Err(error),
    }
    // The first call may only tell the decoder that no more data is coming.
    match decoder.get_picture() {
        Err(Error::Again) => decoder.get_picture(),
        result => result,
    }
}

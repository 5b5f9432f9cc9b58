//! One picture of HEVC, the codec of HEIC.

use anyhow::{Context, Result, ensure};
use heic_rs::hevc::{self, ChromaFormat, Frame};
use heic_rs::props::hvcc::HevcConfig;
use oxideav_h265::picture::Plane;
use oxideav_h265::sequence::decode_annexb_sequence;

use super::heif::fault;
use super::{DAMAGED, check_size, damaged, unsupported};

/// Phones save 4:2:0, which `heic_rs` reads quickly. It misreads the 4:2:2 and 4:4:4 of cameras,
/// so those go to a decoder that passes the standard's tests for them.
pub(super) fn decode(settings: &HevcConfig<'_>, data: &[u8]) -> Result<Frame> {
    let parameters = settings.parameter_sets();
    let slices = settings.split_nals(data).map_err(fault)?;
    let stated = hevc::probe(&parameters).map_err(fault)?;
    check_size(stated.width, stated.height)?;
    if !matches!(stated.chroma, ChromaFormat::Yuv422 | ChromaFormat::Yuv444) {
        return hevc::decode_still(&parameters, &slices).map_err(fault);
    }
    const START_CODE: &[u8] = &[0, 0, 1];
    let units: Vec<&[u8]> =
        parameters.iter().chain(&slices).flat_map(|unit| [START_CODE, unit]).collect();
    let pictures = decode_annexb_sequence(&units.concat()).map_err(damaged)?;
    let picture = pictures.first().context(DAMAGED)?.output_picture();
    let bit_depth = picture.bit_depth_luma();
    ensure!(
        bit_depth == picture.bit_depth_chroma(),
        unsupported("HEIF", "its planes differ in depth")
    );
    let (width, height) = (picture.width_luma() as u32, picture.height_luma() as u32);
    let c_stride = picture.plane_dims(Plane::Cb).0 as u32;
    let (y, cb, cr) = picture.into_planes();
    Ok(Frame {
        width,
        height,
        bit_depth,
        chroma: stated.chroma,
        y,
        cb,
        cr,
        y_stride: width,
        c_stride,
    })
}

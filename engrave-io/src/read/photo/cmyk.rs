//! From four inks to sRGB.

use anyhow::Result;
use moxcms::{ColorProfile, Layout, TransformOptions};

/// The RGB of each pixel's cyan, magenta, yellow and black: as the press's profile describes them,
/// or by a rule of thumb if there is none that can be used.
pub(super) fn to_rgb(inks: &[u8], press: Option<&ColorProfile>) -> Result<Vec<u8>> {
    let srgb = ColorProfile::new_srgb();
    let options = TransformOptions::default();
    let transform = press.and_then(|press| {
        press.create_transform_8bit(Layout::Rgba, &srgb, Layout::Rgb, options).ok()
    });
    let Some(transform) = transform else {
        let mix = |&[cyan, magenta, yellow, black]: &[u8; 4]| {
            [cyan, magenta, yellow]
                .map(|ink| ((u16::from(!ink) * u16::from(!black) + 127) / 255) as u8)
        };
        return Ok(inks.as_chunks().0.iter().flat_map(mix).collect());
    };
    let mut rgb = vec![0; inks.len() / 4 * 3];
    transform.transform(inks, &mut rgb)?;
    Ok(rgb)
}

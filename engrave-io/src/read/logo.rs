//! A logo file as a shape.

use std::io::Read;

use anyhow::{Context, Result, ensure};
use engrave_wordmark::Shape;
use resvg::usvg::{self, ImageHrefResolver, Resolvers, Tree, roxmltree};
use tiny_skia::Transform;

use super::error::{ReadError, catch_panic};
use super::mask::{drawn, mask_scale};
use super::photo::Image;
use super::undrawn;

/// The largest SVG that is read, in bytes.
pub(super) const MOST_BYTES: u64 = 16_000_000;
/// Enough of a file's start to tell markup from a picture by.
const SIGNATURE_BYTES: u64 = 1024;

const DAMAGED: &str = "the SVG is damaged or cut short";

/// Reads an SVG or a picture, whichever it is, as the shape for a wordmark.
///
/// An SVG of over 16 MB is refused, and so is one with text or images that show, which would be
/// left out. No file that it names is read.
pub fn read_logo(mut file: impl Read) -> Result<Shape, ReadError> {
    let read = || {
        let mut bytes = Vec::new();
        file.by_ref().take(SIGNATURE_BYTES).read_to_end(&mut bytes)?;
        if !is_svg(&bytes) {
            return Ok(Shape::new(Image::read(bytes.as_slice().chain(file))?.pixels())?);
        }
        file.take(MOST_BYTES).read_to_end(&mut bytes)?;
        ensure!(bytes.len() as u64 <= MOST_BYTES, "the SVG is over the limit of 16 MB");
        vector(&crate::decode_text(&bytes))
    };
    catch_panic(read).map_err(ReadError::new)
}

/// Whether a file that starts with these bytes is markup, and no picture of pixels.
pub fn is_svg(bytes: &[u8]) -> bool {
    crate::decode_text(&bytes[..bytes.len().min(SIGNATURE_BYTES as usize)])
        .trim_start()
        .starts_with('<')
}

fn tree(text: &str) -> Result<Tree> {
    // By default, an `<image>` would read any file that it names.
    let resolvers = Resolvers {
        image_href: ImageHrefResolver {
            resolve_data: Box::new(|_, _, _, _| None),
            resolve_string: Box::new(|_, _, _| None),
        },
    };
    Tree::from_xmltree(&document(text)?, &usvg::Options::default(), &resolvers).context(DAMAGED)
}

fn document(text: &str) -> Result<roxmltree::Document<'_>> {
    let parsing = roxmltree::ParsingOptions { allow_dtd: true, ..Default::default() };
    roxmltree::Document::parse_with_options(text, parsing).context(DAMAGED)
}

/// The tree of an SVG, unless that has text or images that show.
pub(super) fn whole_tree(text: &str) -> Result<Tree> {
    // Leaving these out in silence would engrave half a logo.
    if let Some(probed) = undrawn::with_stand_ins(&document(text)?) {
        undrawn::check(tree(&probed)?.root())?;
    }
    tree(text)
}

fn vector(text: &str) -> Result<Shape> {
    let tree = whole_tree(text)?;
    let [width, height] = [tree.size().width(), tree.size().height()];
    let scale = mask_scale(width, height);
    drawn([width * scale, height * scale], |pixmap| {
        // It fills the picture exactly, so that a background of its own leaves no clear edge.
        let place =
            Transform::from_scale(pixmap.width() as f32 / width, pixmap.height() as f32 / height);
        resvg::render(&tree, place, &mut pixmap.as_mut());
    })
}

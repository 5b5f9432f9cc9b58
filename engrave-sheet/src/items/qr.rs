//! A QR code.

use engrave_drawing::Item;
use engrave_ribbon::{Affine, Point, Polygons, Rect, boolean};
use qrcode::bits::Bits;
use qrcode::{Color, EcLevel, QrCode, Version};

use super::{ItemJob, ItemMarks, ItemType};
use crate::marking::Marking;
use crate::{MM, SheetError};

/// The modules of plain ground on each side of a code, as its standard asks.
const QUIET_ZONE: usize = 4;
/// A phone cannot read a smaller module than this, or than so many of a tool's marks.
const LEAST_MODULE: f32 = 0.25 * MM;
const LEAST_MARKS: f32 = 1.5;

/// Nor can it read an ink whose luminance is nearer than this to the paper's.
const LEAST_CONTRAST: f32 = 0.35;
/// The number by which a code says that it holds UTF-8.
const UTF_8: u32 = 26;

pub(super) const TYPE: ItemType = ItemType {
    name: "qr",
    table: &[],
    others: &["text"],
    files: &[],
    check: |job, size| Ok(encode(job, size)?.map_or(0.0, |(code, _)| code.width().pow(2) as f32)),
    cut,
    bleeds: |_| false,
    keeps_tone: true,
};

/// The smallest code of some text, unless that is too long. Beyond ASCII it names its encoding, which a reader would otherwise guess.
fn code_of(text: &str) -> Option<QrCode> {
    if text.is_ascii() {
        return QrCode::new(text).ok();
    }
    (1..=40).find_map(|version| {
        let mut bits = Bits::new(Version::Normal(version));
        bits.push_eci_designator(UTF_8).ok()?;
        bits.push_byte_data(text.as_bytes()).ok()?;
        bits.push_terminator(EcLevel::M).ok()?;
        QrCode::with_bits(bits, EcLevel::M).ok()
    })
}

/// The code of an item's text and the side of its modules in a box of this size, unless the text is empty.
fn encode(job: &ItemJob<'_>, size: Point) -> Result<Option<(QrCode, f32)>, SheetError> {
    let text = job.settings.needed("text")?.text.trim();
    if text.is_empty() {
        return Ok(None);
    }
    let code =
        code_of(text).ok_or_else(|| job.settings.fault("text", "it is too long for a QR code"))?;
    let ink = job.inks()?[0];
    let paper = job.medium.for_part(size, ink).paper.colour();
    if !job.medium.is_inverted
        && (ink.colour.luminance() - paper.luminance()).abs() < LEAST_CONTRAST
    {
        return Err(job.settings.fault(
            "ink",
            format!("{} is too like the paper for a QR code to be read", ink.name()),
        ));
    }
    let module = size.x.min(size.y) / (code.width() + 2 * QUIET_ZONE) as f32;
    let least = (LEAST_MODULE / job.scale).max(LEAST_MARKS * job.medium.thinnest_mark);
    if module < least {
        let [module, least] = [module, least].map(|side| side * job.scale / MM);
        let cause = format!(
            "its code would have squares of {module:.2} mm, and needs {least:.2} mm to be read: shorten it, or make the code larger"
        );
        return Err(job.settings.fault("text", cause));
    }
    Ok(Some((code, module)))
}

fn cut(job: &ItemJob<'_>, size: Point) -> Result<ItemMarks, SheetError> {
    let Some((code, module)) = encode(job, size)? else {
        return Ok(ItemMarks::new(Item::group(Vec::new()), Vec::new()));
    };
    let width = code.width();
    let square = |index: usize| {
        let corner = Point::from([index % width, index / width].map(|place| place as f32));
        Rect::new(corner, corner + Point::new(1.0, 1.0)).corners().to_vec()
    };
    let dark = (0..).zip(code.to_colors()).filter(|(_, colour)| *colour == Color::Dark);
    let dark: Polygons = dark.map(|(index, _)| square(index)).collect();
    let whole =
        vec![Rect::of_size([width as f32; 2]).inflate(QUIET_ZONE as f32).corners().to_vec()];
    // Light ink lays the ground, since many readers cannot read a negative.
    let inked = job.geometry(if job.is_ink_light()? {
        boolean::difference(&whole, &dark)
    } else {
        boolean::union(&dark)
    })?;
    let place = Affine::scale(module)
        .then(Affine::translate((size - Point::new(1.0, 1.0) * (module * width as f32)) * 0.5));
    let inked = place.apply_to_polygons(&inked);
    let marks = match job.medium.nib {
        // A pen goes round the edge, and must keep within it.
        Some(nib) => job.geometry(
            boolean::offset(&inked, -0.5 * nib).and_then(|within| job.medium.solid(within)),
        )?,
        None => Item::shape(inked),
    };
    Ok(ItemMarks::new(marks, place.apply_to_polygons(&whole)))
}

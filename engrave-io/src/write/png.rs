//! PNG files, a band at a time, so that memory does not grow with the height.

use std::io::Write;
use std::ops::Range;

use engrave_core::Colour;
use engrave_drawing::Raster;
use engrave_plot::Guide;
use engrave_ribbon::{Error, Point, StrokePoint};
use png::{
    BitDepth, ColorType, DeflateCompression, Encoder, EncodingError, Filter, PixelDimensions,
};

use super::guides::{GuidePixels, HAIRLINE};
use super::one_bit::OneBit;
use super::{Export, parallel};
use crate::{MILLIMETRE, Substrate, WriteError};

/// The rows of the whole sheet: the picture's, with paper round them and the guides over both.
struct PageRows<'a> {
    picture: Raster<'a>,
    is_mirrored: bool,
    size: [usize; 2],
    /// The pixel that the picture's top left corner lies on.
    corner: [usize; 2],
    inks: Vec<Colour>,
    paper: Colour,
    /// The columns and the rows that are burnt away round a relief.
    ground: Option<[Range<usize>; 2]>,
    guides: GuidePixels,
    /// What the picture is shown burnt into. The burn is then black on white.
    material: Option<Substrate>,
    scale: f32,
    /// The rows of any words under the sheet.
    caption: Vec<Vec<[u8; 4]>>,
}

pub(super) fn write(export: &Export<'_>, out: &mut dyn Write) -> Result<(), WriteError> {
    encode(export, &PageRows::new(export)?, out).map_err(|error| match error {
        EncodingError::IoError(error) => WriteError::Io(error),
        _ => WriteError::Io(error.into()),
    })
}

impl<'a> PageRows<'a> {
    fn new(export: &'a Export<'_>) -> Result<Self, Error> {
        let target = export.target;
        let mut page = export.page();
        let material = target.material.filter(|_| target.is_preview);
        let scale = target.scale;
        let own_inks = page.inks;
        let recolouring = target.recolouring(export.drawing);
        let inks = recolouring.map_or(own_inks.to_vec(), |[ink, _]| vec![ink.0; own_inks.len()]);
        if let Some([_, ground]) = recolouring {
            page = page.with_inks(&inks).with_paper(ground.0);
        }
        // Exact coverage is of the lines as they were made, so a process that changes them needs outlines.
        let (picture, is_mirrored) = if export.is_plain() && inks == own_inks {
            (Raster::new(export.drawing, scale, Colour(page.paper))?, target.process.finish.mirror)
        } else {
            (Raster::of_shapes(&export.shapes()?, page, scale)?, false)
        };
        let media = export.boxes.media;
        let own = picture.size();
        let corner = [media.min.x, media.min.y].map(|side| (-side * scale).round() as usize);
        let whole = Raster::size_for(media.size(), scale);
        let size = [0, 1].map(|axis| whole[axis].max(own[axis]));
        let corner = [0, 1].map(|axis| corner[axis].min(size[axis] - own[axis]));
        let width = (Guide::WIDTH * scale).max(HAIRLINE);
        let place = |&at: &Point| StrokePoint { at: (at - media.min) * scale, width };
        let only_colour = target.is_one_bit.then_some(target.ink.colour);
        let guides = GuidePixels::new(&export.boxes.guides, only_colour, size, place)?;
        let [first, last] = [export.boxes.ground.min, export.boxes.ground.max]
            .map(|at| <[f32; 2]>::from((at - media.min) * scale).map(|side| side.round() as usize));
        let ground = [0, 1].map(|axis| first[axis].min(size[axis])..last[axis].min(size[axis]));
        let caption = target.caption.map(|rows| rows(size[0])).transpose()?.unwrap_or_default();
        Ok(Self {
            caption,
            picture,
            is_mirrored,
            size,
            corner,
            inks: inks.iter().copied().map(Colour).collect(),
            paper: Colour(page.paper),
            ground: target.process.relief.map(|_| ground),
            guides,
            material,
            scale,
        })
    }

    fn rows<E>(&self, mut take: impl FnMut(usize, &[[u8; 4]]) -> Result<(), E>) -> Result<(), E> {
        let [width, height] = self.size;
        let [left, top] = self.corner;
        let mut row = vec![self.paper.0; width];
        let mut finish = |y: usize, picture: &[[u8; 4]]| {
            row.fill(if self.ground.is_some() { Colour::WHITE } else { self.paper }.0);
            if let Some([columns, _]) = self.ground.as_ref().filter(|[_, rows]| rows.contains(&y)) {
                row[columns.clone()].fill(Colour::BLACK.0);
            }
            row[left..][..picture.len()].copy_from_slice(picture);
            if let Some(material) = self.material {
                let pixel = (self.scale * MILLIMETRE).recip();
                material.paint(&mut row, [0.0, y as f32 * pixel], pixel);
            }
            self.guides.paint(y, &mut row);
            take(y, &row)
        };
        (0..top).try_for_each(|y| finish(y, &[]))?;
        self.picture.rows(|y, picture| {
            if self.is_mirrored {
                picture.reverse();
            }
            finish(top + y, picture)
        })?;
        (top + self.picture.size()[1]..height).try_for_each(|y| finish(y, &[]))?;
        (height..).zip(&self.caption).try_for_each(|(y, row)| take(y, row))
    }
}

fn encode(
    export: &Export<'_>,
    sheet: &PageRows<'_>,
    out: &mut dyn Write,
) -> Result<(), EncodingError> {
    let target = export.target;
    let width = sheet.size[0];
    let height = sheet.size[1] + sheet.caption.len();
    let inks = || sheet.inks.iter().copied();
    let ink = inks().nth(target.only.map_or(0, |ink| ink.0.into())).unwrap_or(target.ink.colour);
    let is_grey = |Colour([red, green, blue, _]): Colour| red == green && green == blue;
    let guides = export.boxes.guides.iter().map(|guide| Colour(guide.colour));
    let colour = match sheet.paper.0[3] {
        _ if target.is_one_bit => ColorType::Indexed,
        u8::MAX
            if sheet.material.is_none()
                && inks().chain(guides).chain([sheet.paper]).all(is_grey) =>
        {
            ColorType::Grayscale
        }
        u8::MAX => ColorType::Rgb,
        _ => ColorType::Rgba,
    };
    let mut encoder = Encoder::new(out, width as u32, height as u32);
    encoder.set_color(colour);
    // Lines have few colours and no gradients, so a filter or a tighter packing only makes the file larger or slower.
    encoder.set_deflate_compression(DeflateCompression::Level(2));
    encoder.set_filter(Filter::NoFilter);
    let ends = [ink.over(u8::MAX, sheet.paper, u8::MAX), ink.over(0, sheet.paper, u8::MAX)];
    if target.is_one_bit {
        encoder.set_depth(BitDepth::One);
        encoder.set_palette(
            ends.iter().flat_map(|colour| &colour.0[..3]).copied().collect::<Vec<_>>(),
        );
        if sheet.paper.0[3] < u8::MAX {
            encoder.set_trns(ends.map(|colour| colour.0[3]).to_vec());
        }
    }
    let per_metre = (target.scale * MILLIMETRE * 1000.0).round() as u32;
    encoder.set_pixel_dims(Some(PixelDimensions {
        xppu: per_metre,
        yppu: per_metre,
        unit: png::Unit::Meter,
    }));
    if let Some(title) = export.page().title {
        encoder.add_itxt_chunk("Title".into(), title.into())?;
    }
    let mut writer = encoder.write_header()?;
    let mut stream = writer.stream_writer()?;

    let is_one_bit = target.is_one_bit;
    let mut bits = OneBit::new(width, ends);
    let mut pack = |y: usize, row: &[[u8; 4]]| {
        let mut bytes = Vec::new();
        if is_one_bit {
            bits.push(row, &mut bytes);
            if y + 1 == height {
                bits.finish(&mut bytes);
            }
        } else {
            bytes = match colour {
                ColorType::Grayscale => row.iter().map(|pixel| pixel[0]).collect(),
                ColorType::Rgb => row
                    .iter()
                    .map(|&[red, green, blue, _]| [red, green, blue])
                    .collect::<Vec<_>>()
                    .into_flattened(),
                _ => row.as_flattened().to_vec(),
            };
        }
        bytes
    };
    let span = if export.is_plain() { 0.0 } else { 0.5 }..1.0;
    let mut rows_done = 0;
    parallel::rows(
        |send| sheet.rows(|y, row| send(pack(y, row))),
        |bytes| {
            export.report_progress(&span, rows_done as f32 / height as f32);
            rows_done += 1;
            stream.write_all(&bytes)
        },
    )?;
    stream.finish()?;
    writer.finish()
}

//! Strips: sixteen lines of an image side by side, so that a filter which must walk along a line
//! still fills every SIMD lane, and sums in the same order at any vector width.

use fearless_simd::{f32x4, prelude::*};

use crate::simd::{Level, dispatch};
use crate::{SizeError, View, ViewMut};

/// Lines in a strip: one cache line of `f32`.
pub(crate) const LINES: usize = 16;

/// How many strips of columns are copied together. Each visit to a row is a cache miss, which costs
/// more than copying its bytes.
pub(crate) const ABREAST: usize = 4;

/// The values of all a strip's lines at one place along them. It fills one SIMD register, or a few.
pub(crate) type Packet = [f32; LINES];

/// Checks that the caller's scratch is long enough.
pub(crate) fn check_scratch(scratch: &[f32], needed: usize) -> Result<(), SizeError> {
    if scratch.len() < needed {
        return Err(SizeError::Buffer { needed, found: scratch.len() });
    }
    Ok(())
}

#[inline(always)]
fn transpose<S: Simd>([a, b, c, d]: [f32x4<S>; 4]) -> [f32x4<S>; 4] {
    let (ac_low, ac_high) = a.interleave(c);
    let (bd_low, bd_high) = b.interleave(d);
    let (first, second) = ac_low.interleave(bd_low);
    let (third, fourth) = ac_high.interleave(bd_high);
    [first, second, third, fourth]
}

/// Turns the rows from `top` down into `strip`, which is as long as a row.
pub(crate) fn gather_rows(level: Level, image: View<'_>, top: usize, strip: &mut [Packet]) {
    let (blocks, rest) = strip.as_chunks_mut::<4>();
    let done = blocks.len() * 4;
    for line in (0..LINES).step_by(4) {
        let rows = [0, 1, 2, 3].map(|k| image.row(top + line + k));
        let [a, b, c, d] = rows.map(|row| &row.as_chunks::<4>().0[..blocks.len()]);
        dispatch!(level, simd => for (i, block) in blocks.iter_mut().enumerate() {
            let turned = transpose([
                f32x4::load_array_ref(simd, &a[i]),
                f32x4::load_array_ref(simd, &b[i]),
                f32x4::load_array_ref(simd, &c[i]),
                f32x4::load_array_ref(simd, &d[i]),
            ]);
            for k in 0..4 {
                turned[k].store_slice(&mut block[k][line..line + 4]);
            }
        });
        for (x, packet) in rest.iter_mut().enumerate() {
            packet[line..line + 4].copy_from_slice(&rows.map(|row| row[done + x]));
        }
    }
}

/// Turns `strip` back into the rows from `top` down, as many as the image has.
pub(crate) fn scatter_rows(level: Level, strip: &[Packet], image: &mut ViewMut<'_>, top: usize) {
    let (blocks, _) = strip.as_chunks::<4>();
    let lines = LINES.min(image.height() - top);
    for line in (0..lines).step_by(4) {
        let mut done = 0;
        if let Some(rows) = image.four_rows_mut(top + line) {
            let [a, b, c, d] = rows.map(|row| &mut row.as_chunks_mut::<4>().0[..blocks.len()]);
            let line = line.min(LINES - 4);
            dispatch!(level, simd => for (i, block) in blocks.iter().enumerate() {
                let turned = transpose([
                    f32x4::from_slice(simd, &block[0][line..line + 4]),
                    f32x4::from_slice(simd, &block[1][line..line + 4]),
                    f32x4::from_slice(simd, &block[2][line..line + 4]),
                    f32x4::from_slice(simd, &block[3][line..line + 4]),
                ]);
                turned[0].store_array(&mut a[i]);
                turned[1].store_array(&mut b[i]);
                turned[2].store_array(&mut c[i]);
                turned[3].store_array(&mut d[i]);
            });
            done = blocks.len() * 4;
        }
        for line in line..lines.min(line + 4) {
            for (value, packet) in image.row_mut(top + line)[done..].iter_mut().zip(&strip[done..])
            {
                *value = packet[line];
            }
        }
    }
}

/// Copies the columns from `left` on into [`ABREAST`] strips, end to end, each as long as a column.
pub(crate) fn gather_columns(image: View<'_>, left: usize, strips: &mut [Packet]) {
    let height = image.height();
    for y in 0..height {
        let (whole, rest) = image.row(y)[left..].as_chunks();
        for strip in 0..ABREAST {
            let packet = &mut strips[strip * height + y];
            let Some(whole) = whole.get(strip) else {
                packet[..rest.len()].copy_from_slice(rest);
                break;
            };
            *packet = *whole;
        }
    }
}

/// Copies such strips back into the columns from `left` on, as many as the image has.
pub(crate) fn scatter_columns(strips: &[Packet], image: &mut ViewMut<'_>, left: usize) {
    let height = image.height();
    for y in 0..height {
        let (whole, rest) = image.row_mut(y)[left..].as_chunks_mut();
        for strip in 0..ABREAST {
            let packet = &strips[strip * height + y];
            let Some(whole) = whole.get_mut(strip) else {
                rest.copy_from_slice(&packet[..rest.len()]);
                break;
            };
            *whole = *packet;
        }
    }
}

//! The separable running-sum box blur.

use fearless_simd::{f32x16, prelude::*};

use crate::simd::{Level, dispatch};
use crate::strip::{self, ABREAST, LINES, Packet};
use crate::{SizeError, ViewMut};

/// A box blur, repeated. Three passes are close to a Gaussian whose variance is `r × (r + 1)`.
///
/// Edges repeat outward. The cost is one step a pixel a pass, whatever the radius. Because sums
/// run along each line, a NaN or an infinity spoils the rest of its row and column.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct BoxBlur {
    /// Pixels to each side of the centre, across and down.
    pub radius: [usize; 2],
    /// How many times the box is run.
    pub passes: u8,
}

impl BoxBlur {
    /// Three passes of a box `2 × radius + 1` pixels square.
    pub const fn new(radius: usize) -> Self {
        Self { radius: [radius; 2], passes: 3 }
    }

    /// The blur that is nearest to a Gaussian of this standard deviation, in pixels. Under half a pixel, it
    /// does nothing.
    pub fn gaussian(sigma: f32) -> Self {
        // Each pass of a box of radius r adds a variance of r (r + 1) / 3.
        match sigma {
            1.3.. => Self::new(libm::sqrtf(sigma * sigma + 0.25) as usize),
            1.0.. => Self::new(1).with_passes(2),
            0.5.. => Self::new(1).with_passes(1),
            _ => Self::new(0),
        }
    }

    /// Gives the box one radius across and another down. Zero leaves that axis alone.
    #[must_use]
    pub const fn with_radii(self, across: usize, down: usize) -> Self {
        Self { radius: [across, down], ..self }
    }

    /// Sets the number of passes.
    #[must_use]
    pub const fn with_passes(self, passes: u8) -> Self {
        Self { passes, ..self }
    }

    /// The scratch that [`apply_with`](Self::apply_with) needs for an image of this size.
    pub const fn scratch_len(width: usize, height: usize) -> usize {
        (if width > height { width } else { height })
            .saturating_mul((ABREAST + 1) * LINES)
            .saturating_add(LINES)
    }

    /// Blurs `image` in place, at the best SIMD level.
    #[cfg(feature = "alloc")]
    pub fn apply<'a>(self, image: impl Into<ViewMut<'a>>) {
        self.apply_at(crate::simd::detect(), image.into());
    }

    /// Blurs `image` in place, at the given SIMD level.
    #[cfg(feature = "alloc")]
    pub fn apply_at(self, level: Level, image: ViewMut<'_>) {
        let len = Self::scratch_len(image.width(), image.height());
        self.run(level, image, &mut alloc::vec![0.0; len]);
    }

    /// Blurs `image` in place without allocating. Fails, leaving it as it was, if `scratch` is
    /// shorter than [`scratch_len`](Self::scratch_len).
    pub fn apply_with(
        self,
        level: Level,
        image: ViewMut<'_>,
        scratch: &mut [f32],
    ) -> Result<(), SizeError> {
        strip::check_scratch(scratch, Self::scratch_len(image.width(), image.height()))?;
        self.run(level, image, scratch);
        Ok(())
    }

    fn run(self, level: Level, mut image: ViewMut<'_>, scratch: &mut [f32]) {
        let (width, height) = (image.width(), image.height());
        // A packet that straddled two cache lines would cost half as much again.
        let skew = scratch.as_ptr().align_offset(size_of::<Packet>()).min(LINES);
        let (packets, _) = scratch[skew..].as_chunks_mut::<LINES>();
        let [across, down] = self.radius;
        if across > 0 {
            let (line, spare) = packets[..2 * width].split_at_mut(width);
            for top in (0..height).step_by(LINES) {
                strip::gather_rows(level, image.view(), top, line);
                strip::scatter_rows(
                    level,
                    self.repeat(level, across, line, spare),
                    &mut image,
                    top,
                );
            }
        }
        if down > 0 {
            let packets = &mut packets[..(ABREAST + 1) * height];
            for left in (0..width).step_by(ABREAST * LINES) {
                strip::gather_columns(image.view(), left, &mut packets[height..]);
                // An odd number of passes leaves each strip in the place of the one before it.
                for strip in 0..ABREAST.min((width - left).div_ceil(LINES)) {
                    let spare = if self.passes % 2 == 1 { strip } else { 0 };
                    let (before, line) = packets.split_at_mut((strip + 1) * height);
                    self.repeat(
                        level,
                        down,
                        &mut line[..height],
                        &mut before[spare * height..][..height],
                    );
                }
                let blurred =
                    &packets[usize::from(1 - self.passes % 2) * height..][..ABREAST * height];
                strip::scatter_columns(blurred, &mut image, left);
            }
        }
    }

    /// Runs every pass along one strip, and returns whichever buffer ends up holding it.
    fn repeat<'a>(
        self,
        level: Level,
        radius: usize,
        mut from: &'a mut [Packet],
        mut to: &'a mut [Packet],
    ) -> &'a [Packet] {
        for _ in 0..self.passes {
            dispatch!(level, simd => slide(simd, radius, from, to));
            core::mem::swap(&mut from, &mut to);
        }
        from
    }
}

#[inline(always)]
fn slide<S: Simd>(simd: S, radius: usize, from: &[Packet], to: &mut [Packet]) {
    let last = from.len() - 1;
    let reach = radius.min(last);
    let share = 1.0 / (2.0 * radius as f32 + 1.0);
    let mut sum = f32x16::load_array_ref(simd, &from[0]) * radius as f32
        + f32x16::load_array_ref(simd, &from[last]) * (radius - reach) as f32;
    for packet in &from[..=reach] {
        sum += f32x16::load_array_ref(simd, packet);
    }
    let mut step = {
        #[inline(always)]
        |packet: &mut Packet, entering: &Packet, leaving: &Packet| {
            (sum * share).store_array(packet);
            sum += f32x16::load_array_ref(simd, entering) - f32x16::load_array_ref(simd, leaving);
        }
    };
    let mut i = 0;
    while i <= last {
        // Between the ends, no index needs to be held back.
        if i == reach {
            for ((packet, entering), leaving) in
                to[i..].iter_mut().zip(from.get(2 * reach + 1..).unwrap_or_default()).zip(from)
            {
                step(packet, entering, leaving);
                i += 1;
            }
        }
        step(
            &mut to[i],
            &from[(i + reach + 1).min(last)],
            &from[i.saturating_sub(reach).min(last)],
        );
        i += 1;
    }
}

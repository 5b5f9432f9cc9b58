//! Borrowed images with a stride.

use core::fmt;

/// Why a buffer cannot serve as the image or the scratch that it was offered for.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum SizeError {
    /// The width or the height is zero.
    Empty,
    /// Rows would overlap.
    Stride {
        /// The length of one row.
        needed: usize,
        /// The stride that was given.
        found: usize,
    },
    /// The buffer is too short; or, for one that is taken whole, too long.
    Buffer {
        /// The least length that serves.
        needed: usize,
        /// The length that was given.
        found: usize,
    },
    /// The image would have too many pixels.
    TooLarge {
        /// The most that it may have.
        most: usize,
    },
    /// The picture has more than one byte to a channel, and so cannot be borrowed as bytes.
    Depth,
}

impl fmt::Display for SizeError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match *self {
            Self::Empty => f.write_str("the image has no pixels"),
            Self::TooLarge { most } => write!(f, "the image has over {most} pixels"),
            Self::Depth => f.write_str("the picture is not of 8 bits: convert it with `to_rgba8`"),
            Self::Stride { needed, found } => {
                write!(f, "the stride is {found}, but a row takes {needed}")
            }
            Self::Buffer { needed, found } => {
                write!(f, "the buffer holds {found} values, but {needed} are needed")
            }
        }
    }
}

impl core::error::Error for SizeError {}

/// A layout that is known to fit its buffer.
#[derive(Clone, Copy, Debug)]
struct Layout {
    width: usize,
    height: usize,
    stride: usize,
}

impl Layout {
    fn new(found: usize, width: usize, height: usize, stride: usize) -> Result<Self, SizeError> {
        if width == 0 || height == 0 {
            return Err(SizeError::Empty);
        }
        if stride < width {
            return Err(SizeError::Stride { needed: width, found: stride });
        }
        let needed = stride.saturating_mul(height - 1).saturating_add(width);
        if found < needed {
            return Err(SizeError::Buffer { needed, found });
        }
        Ok(Self { width, height, stride })
    }

    /// Where row `y` lies, or the last row if there are not so many.
    #[inline]
    fn row(self, y: usize) -> core::ops::Range<usize> {
        let start = y.min(self.height - 1) * self.stride;
        start..start + self.width
    }
}

/// A borrowed image of one value a pixel. It is never empty.
#[derive(Clone, Copy, Debug)]
pub struct View<'a, T = f32> {
    data: &'a [T],
    layout: Layout,
}

impl<'a, T> View<'a, T> {
    /// Views tightly packed rows.
    pub fn new(data: &'a [T], width: usize, height: usize) -> Result<Self, SizeError> {
        Self::with_stride(data, width, height, width)
    }

    /// Views rows that start `stride` values apart. The last row needs no padding.
    pub fn with_stride(
        data: &'a [T],
        width: usize,
        height: usize,
        stride: usize,
    ) -> Result<Self, SizeError> {
        Ok(Self { layout: Layout::new(data.len(), width, height, stride)?, data })
    }

    /// Views a buffer whose owner keeps it at `width × height` values, neither zero.
    #[cfg(feature = "alloc")]
    pub(crate) fn trusted(data: &'a [T], width: usize, height: usize) -> Self {
        Self { data, layout: Layout { width, height, stride: width } }
    }

    /// Pixels in a row.
    pub fn width(&self) -> usize {
        self.layout.width
    }

    /// Rows.
    pub fn height(&self) -> usize {
        self.layout.height
    }

    /// Row `y`. Past the bottom, the last row repeats.
    #[inline]
    pub fn row(&self, y: usize) -> &'a [T] {
        &self.data[self.layout.row(y)]
    }
}

/// A mutably borrowed image of one value a pixel. It is never empty.
#[derive(Debug)]
pub struct ViewMut<'a, T = f32> {
    data: &'a mut [T],
    layout: Layout,
}

impl<'a, T> ViewMut<'a, T> {
    /// Views tightly packed rows.
    pub fn new(data: &'a mut [T], width: usize, height: usize) -> Result<Self, SizeError> {
        Self::with_stride(data, width, height, width)
    }

    /// Views rows that start `stride` values apart. What lies between rows is never touched.
    pub fn with_stride(
        data: &'a mut [T],
        width: usize,
        height: usize,
        stride: usize,
    ) -> Result<Self, SizeError> {
        Ok(Self { layout: Layout::new(data.len(), width, height, stride)?, data })
    }

    /// Views a buffer whose owner keeps it at `width × height` values, neither zero.
    #[cfg(feature = "alloc")]
    pub(crate) fn trusted(data: &'a mut [T], width: usize, height: usize) -> Self {
        Self { data, layout: Layout { width, height, stride: width } }
    }

    /// Pixels in a row.
    pub fn width(&self) -> usize {
        self.layout.width
    }

    /// Rows.
    pub fn height(&self) -> usize {
        self.layout.height
    }

    /// Row `y`. Past the bottom, the last row repeats.
    #[inline]
    pub fn row_mut(&mut self, y: usize) -> &mut [T] {
        &mut self.data[self.layout.row(y)]
    }

    /// Visits each row.
    #[inline(always)]
    pub(crate) fn for_each_row(&mut self, mut visit: impl FnMut(&mut [T])) {
        (0..self.height()).for_each(|y| visit(self.row_mut(y)));
    }

    /// The four rows from `y` down, if there are so many.
    pub(crate) fn four_rows_mut(&mut self, y: usize) -> Option<[&mut [T]; 4]> {
        // Rows past the bottom repeat the last, and so are not disjoint.
        self.data.get_disjoint_mut([0, 1, 2, 3].map(|k| self.layout.row(y + k))).ok()
    }

    /// Borrows its pixels to read.
    pub fn view(&self) -> View<'_, T> {
        View { data: self.data, layout: self.layout }
    }

    /// The part of a rectangle that lies within the image, or `None` if none does.
    pub fn crop(self, x: usize, y: usize, width: usize, height: usize) -> Option<Self> {
        let width = width.min(self.width().checked_sub(x)?);
        let height = height.min(self.height().checked_sub(y)?);
        let start = self.layout.row(y).start + x;
        Self::with_stride(self.data.get_mut(start..)?, width, height, self.layout.stride).ok()
    }
}

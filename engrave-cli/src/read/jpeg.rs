//! Whether a JPEG is all there. The decoder would fill a missing part with grey, and say nothing.

const END_OF_IMAGE: u8 = 0xd9;

/// Whether the markers lead to the end of the image. A thumbnail's own end does not count,
/// because the segment that holds it is stepped over.
pub(super) fn is_whole(mut bytes: &[u8]) -> bool {
    while let Some(marker) = memchr::memchr(0xff, bytes) {
        bytes = &bytes[marker + 1..];
        match *bytes {
            [END_OF_IMAGE, ..] => return true,
            // Stuffing, padding, restarts and the start of the image have no length.
            [0x00 | 0x01 | 0xd0..=0xd8 | 0xff, ..] => {}
            [_, high, low, ..] => {
                bytes = bytes
                    .get(1 + usize::from(u16::from_be_bytes([high, low]))..)
                    .unwrap_or_default();
            }
            _ => break,
        }
    }
    false
}

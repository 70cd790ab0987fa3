//! The largest sizes that are read. A claim past one is refused before anything is allocated, and
//! so is a header that claims more than its file holds.

use std::io::Read;

use crate::error::{Error, Result};

/// The numbers in one array, channel, table or folder of images: 2³⁰, which take 8 GiB.
pub const VALUES: usize = 1 << 30;

/// The columns of a file that is read as series, and the variables of a MAT file: 2²⁰.
pub const COLUMNS: usize = 1 << 20;

/// The pixels of one image: 2²⁶, or 8192 × 8192.
pub const PIXELS: usize = 1 << 26;

/// The bytes of a text file or of a pipe, which are held in memory: 2³¹, or 2 GiB.
pub const TEXT_BYTES: usize = 1 << 31;

/// The bytes that any compressed file may unpack to: 2²⁸, or 256 MiB. Past that it may unpack to
/// [`UNPACKING_RATIO`] times its own size, up to [`TEXT_BYTES`].
pub const UNPACKED_BYTES: usize = 1 << 28;

/// How many times its own size a large compressed file may unpack to. Measurements rarely reach 20.
pub const UNPACKING_RATIO: usize = 100;

/// Deflate cannot shrink anything by more than this factor.
pub(crate) const DEFLATE_RATIO: u64 = 1032;

/// What [`unpacked`] limits, for a message.
pub(crate) const UNPACKED: &str = "unpacked bytes";

/// The most bytes that so many compressed ones may unpack to.
pub(crate) fn unpacked(packed: u64) -> usize {
    let most = packed.saturating_mul(UNPACKING_RATIO as u64);
    most.clamp(UNPACKED_BYTES as u64, TEXT_BYTES as u64) as usize
}

/// All of a stream that is being unpacked, if it has no more than `most` bytes.
pub(crate) fn read_within(stream: &mut dyn Read, most: usize) -> Result<Vec<u8>> {
    let mut bytes = Vec::new();
    stream.take(most as u64 + 1).read_to_end(&mut bytes)?;
    within(most, UNPACKED, &[bytes.len() as u64])?;
    Ok(bytes)
}

/// The product of `sizes`, if that is within the limit.
pub(crate) fn within(limit: usize, what: &'static str, sizes: &[u64]) -> Result<usize> {
    let claimed = sizes.iter().fold(1u128, |product, &size| product.saturating_mul(size.into()));
    match usize::try_from(claimed) {
        Ok(count) if count <= limit => Ok(count),
        _ => Err(Error::Limit { what, claimed, limit }),
    }
}

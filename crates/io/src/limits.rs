//! The largest sizes that are read. A claim past one is refused before anything is allocated, and
//! so is a header that claims more than its file holds.

use crate::error::{Error, Result};

/// The numbers in one array, channel, table or folder of images: 2³⁰, which take 8 GiB.
pub const VALUES: usize = 1 << 30;

/// The columns of a file that is read as series, and the variables of a MAT file: 2²⁰.
pub const COLUMNS: usize = 1 << 20;

/// The pixels of one image: 2²⁶, or 8192 × 8192.
pub const PIXELS: usize = 1 << 26;

/// The bytes of a text file or of a pipe, which are held in memory: 2³¹, or 2 GiB.
pub const TEXT_BYTES: usize = 1 << 31;

/// The product of `sizes`, if that is within the limit.
pub(crate) fn within(limit: usize, what: &'static str, sizes: &[u64]) -> Result<usize> {
    let claimed = sizes.iter().fold(1u128, |product, &size| product.saturating_mul(size.into()));
    match usize::try_from(claimed) {
        Ok(count) if count <= limit => Ok(count),
        _ => Err(Error::Limit { what, claimed, limit }),
    }
}

//! Formats that store numbers as bytes.

mod arrays;
#[cfg(feature = "edf")]
pub(crate) mod edf;
mod element;
#[cfg(feature = "mat")]
pub(crate) mod mat;
#[cfg(feature = "npy")]
pub(crate) mod npy;
#[cfg(feature = "wav")]
pub(crate) mod wav;

use crate::{Error, Result};

/// Refuses a header that claims more than its file holds.
fn check_length(needed: u64, present: u64) -> Result<()> {
    if needed > present {
        let claim = format!("its header calls for {needed} bytes, and there are {present}");
        return Err(Error::Malformed(format!("the file is cut short: {claim}")));
    }
    Ok(())
}

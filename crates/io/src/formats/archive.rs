//! Zip archives, which `.npz` and `.xlsx` files are.

use zip::ZipArchive;

use crate::error::{Error, Result};
use crate::limits;
use crate::source::{Input, Seekable};

pub(super) type Archive = ZipArchive<Box<dyn Seekable>>;

/// The archive, if the sizes that its entries claim are within the limit.
pub(super) fn open(input: Input) -> Result<Archive> {
    let mut archive = ZipArchive::new(input.bytes).map_err(damaged)?;
    let mut claimed = 0u64;
    for index in 0..archive.len() {
        claimed = claimed.saturating_add(archive.by_index_raw(index).map_err(damaged)?.size());
    }
    limits::within(limits::unpacked(input.len), limits::UNPACKED, &[claimed])?;
    Ok(archive)
}

/// The contents of an entry, which may not be longer than it claims.
pub(super) fn unpack(archive: &mut Archive, index: usize) -> Result<Vec<u8>> {
    let mut entry = archive.by_index(index).map_err(damaged)?;
    let claimed = entry.size() as usize;
    limits::read_within(&mut entry, claimed).map_err(damaged)
}

pub(super) fn damaged(error: impl std::error::Error + Send + Sync + 'static) -> Error {
    Error::undecodable("the zip archive", error)
}

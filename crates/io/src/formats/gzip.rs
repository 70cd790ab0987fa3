//! Files of any format that were compressed with gzip.

use std::io::{BufReader, Read, Seek};

use flate2::bufread::MultiGzDecoder;

use crate::error::{Error, Result};
use crate::limits;
use crate::source::Input;

/// How much is unpacked between two checks of the limit.
const STEP: u64 = 1 << 22;

/// The file within, in memory.
pub(super) fn unpack(input: Input) -> Result<Input> {
    let (mut decoder, mut bytes) = (MultiGzDecoder::new(BufReader::new(input.bytes)), Vec::new());
    let damaged = |error| Error::undecodable("the gzip file", error);
    while decoder.by_ref().take(STEP).read_to_end(&mut bytes).map_err(damaged)? > 0 {
        // The limit follows the bytes used so far, so that a long file of zeros is stopped early.
        let most = limits::unpacked(decoder.get_mut().stream_position()?);
        limits::within(most, limits::UNPACKED, &[bytes.len() as u64])?;
    }
    Ok(Input { path: input.path.map(|path| path.with_extension("")), ..Input::of(bytes) })
}

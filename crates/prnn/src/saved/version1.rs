//! The frame of version 1: a list of little-endian 64-bit words, of which the last is a checksum.

use sigmode_core::Result;

use super::frame::{FORMAT, MAGIC};

/// The words between the version and the checksum, or `None` if the bytes are not of version 1.
pub fn words(bytes: &[u8]) -> Option<Result<Vec<u64>>> {
    let rest = bytes.strip_prefix(&MAGIC)?.strip_prefix(&1_u64.to_le_bytes())?;
    Some(match rest.as_chunks() {
        ([words @ .., last], []) if checksum(&bytes[..bytes.len() - 8]).to_le_bytes() == *last => {
            Ok(words.iter().copied().map(u64::from_le_bytes).collect())
        }
        _ => Err(FORMAT.damaged("it is cut short or altered, since its checksum is wrong")),
    })
}

/// 64-bit FNV-1a.
fn checksum(bytes: &[u8]) -> u64 {
    let mix = |hash: u64, &byte: &u8| (hash ^ u64::from(byte)).wrapping_mul(0x100_0000_01b3);
    bytes.iter().fold(0xcbf2_9ce4_8422_2325, mix)
}

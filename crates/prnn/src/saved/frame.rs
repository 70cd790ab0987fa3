//! The frame that every saved predictor shares: the storage frame, and then the kind of predictor.

use sigmode_core::Result;
use sigmode_storage::{Fields, Format, Reader};

pub const MAGIC: [u8; 8] = *b"SIGMODEP";
pub const FORMAT: Format = Format::new("predictor", MAGIC, 2);

/// The bytes of a predictor of this kind.
pub fn to_bytes(kind: &str, fields: Fields) -> Vec<u8> {
    FORMAT.to_bytes(&|writer| {
        // Version 1 had a 64-bit version. Zeros here let its reader see that this one is newer.
        writer.count(0)?;
        writer.text(kind)?;
        fields(writer)
    })
}

/// The kind of a saved predictor, and a reader of its fields.
pub fn open(bytes: &[u8]) -> Result<(&str, Reader<'_>)> {
    let mut reader = FORMAT.reader(bytes)?;
    reader.count()?;
    Ok((reader.text()?, reader))
}

/// Reads a list that must have the length of `numbers` and be finite.
pub fn read_exactly(reader: &mut Reader, numbers: &mut [f64]) -> Result<()> {
    let found = reader.numbers()?;
    if found.len() != numbers.len() || !found.iter().all(|number| number.is_finite()) {
        return Err(reader.damaged("its numbers do not fit its settings"));
    }
    numbers.copy_from_slice(&found);
    Ok(())
}

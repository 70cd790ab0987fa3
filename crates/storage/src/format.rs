//! The frame around the fields of a saved file.

use std::io::{self, Write};
use std::path::Path;

use sigmode_core::{Error, Result};

use crate::{Fields, Reader, Writer, write_atomically};

/// A kind of saved file. It is written at the newest version, and read at every version up to that.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub struct Format {
    kind: &'static str,
    magic: [u8; 8],
    version: u32,
}

impl Format {
    /// A format whose files start with `magic`. Error messages call such a file a "saved `kind`".
    pub const fn new(kind: &'static str, magic: [u8; 8], version: u32) -> Self {
        Self { kind, magic, version }
    }

    /// The error for a file of this format that is cut short, altered or something else.
    pub fn damaged(&self, reason: impl ToString) -> Error {
        Error::Damaged { kind: self.kind, reason: reason.to_string() }
    }

    /// The bytes of a whole file.
    ///
    /// # Panics
    /// If `fields` returns an error of its own. The [`Writer`] never fails here.
    pub fn to_bytes(&self, fields: Fields) -> Vec<u8> {
        let mut bytes = Vec::new();
        self.write(&mut bytes, fields).expect("writing to memory cannot fail");
        bytes
    }

    /// Writes a file whole, or leaves what was there.
    ///
    /// # Errors
    /// Those of [`write_atomically`], with the path.
    pub fn save(&self, path: &Path, fields: Fields) -> Result<()> {
        write_atomically(path, |out| self.write(out, fields))
            .map_err(|error| Error::from(error).within(path.display()))
    }

    fn write(&self, out: &mut dyn Write, fields: Fields) -> io::Result<()> {
        let mut writer = Writer::new(out);
        writer.bytes(&self.magic)?;
        writer.bytes(&self.version.to_le_bytes())?;
        fields(&mut writer)?;
        writer.append_checksum()
    }

    /// Checks the frame of a file, and starts reading its fields.
    ///
    /// # Errors
    /// [`Error::NewerFormat`] if a later release wrote it, or [`Error::Damaged`].
    pub fn reader<'a>(&self, bytes: &'a [u8]) -> Result<Reader<'a>> {
        let cut_short = || self.damaged("it is cut short");
        let rest = bytes.strip_prefix(&self.magic);
        let rest = rest.ok_or_else(|| self.damaged("it does not start as one"))?;
        let (version, rest) = rest.split_first_chunk().ok_or_else(cut_short)?;
        let version = match u32::from_le_bytes(*version) {
            0 => return Err(self.damaged("there is no version 0")),
            found if found > self.version => {
                return Err(Error::NewerFormat { found, supported: self.version });
            }
            found => found,
        };
        let (fields, checksum) = rest.split_last_chunk().ok_or_else(cut_short)?;
        if crc32fast::hash(&bytes[..bytes.len() - 4]) != u32::from_le_bytes(*checksum) {
            return Err(self.damaged("its checksum is wrong, so it was cut short or altered"));
        }
        Ok(Reader::new(self.kind, version, fields))
    }
}

/// Reads a file and parses its bytes.
///
/// # Errors
/// The system's and those of `parse`, with the path.
pub fn load<T>(path: &Path, parse: impl FnOnce(&[u8]) -> Result<T>) -> Result<T> {
    let bytes = std::fs::read(path).map_err(Error::from);
    bytes.and_then(|bytes| parse(&bytes)).map_err(|error| error.within(path.display()))
}

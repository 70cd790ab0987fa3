//! The fields of a saved file: counts, text, numbers and lists.

use std::io::{self, Write};

use sigmode_core::{Error, Result};

/// A function that writes the fields of a file.
pub type Fields<'a> = &'a dyn Fn(&mut Writer) -> io::Result<()>;

/// Writes fields, and keeps their checksum. Each method passes on the errors of the output.
pub struct Writer<'a> {
    out: &'a mut dyn Write,
    checksum: crc32fast::Hasher,
}

#[allow(clippy::missing_errors_doc, reason = "the type's docs cover every method")]
impl<'a> Writer<'a> {
    pub(crate) fn new(out: &'a mut dyn Write) -> Self {
        Self { out, checksum: crc32fast::Hasher::new() }
    }

    pub(crate) fn bytes(&mut self, bytes: &[u8]) -> io::Result<()> {
        self.checksum.update(bytes);
        self.out.write_all(bytes)
    }

    pub(crate) fn append_checksum(self) -> io::Result<()> {
        self.out.write_all(&self.checksum.finalize().to_le_bytes())
    }

    /// A count, an index or a switch.
    pub fn count(&mut self, count: usize) -> io::Result<()> {
        self.bytes(&(count as u64).to_le_bytes())
    }

    /// One number.
    pub fn number(&mut self, number: f64) -> io::Result<()> {
        self.bytes(&number.to_le_bytes())
    }

    /// Any bytes, after their count.
    pub fn blob(&mut self, bytes: &[u8]) -> io::Result<()> {
        self.count(bytes.len())?;
        self.bytes(bytes)
    }

    /// Text, after its length in bytes.
    pub fn text(&mut self, text: &str) -> io::Result<()> {
        self.blob(text.as_bytes())
    }

    /// Texts, after their count.
    pub fn texts(&mut self, mut texts: impl ExactSizeIterator<Item: AsRef<str>>) -> io::Result<()> {
        self.count(texts.len())?;
        texts.try_for_each(|text| self.text(text.as_ref()))
    }

    /// Numbers, after their count.
    pub fn numbers(&mut self, numbers: &[f64]) -> io::Result<()> {
        self.count(numbers.len())?;
        numbers.chunks(8192).try_for_each(|chunk| {
            let bytes: Vec<[u8; 8]> = chunk.iter().map(|number| number.to_le_bytes()).collect();
            self.bytes(bytes.as_flattened())
        })
    }
}

/// Reads the fields of a file whose checksum is right. A field that does not fit is an
/// [`Error::Damaged`], so no count in a file can make the reader allocate more than the file's size.
pub struct Reader<'a> {
    kind: &'static str,
    version: u32,
    rest: &'a [u8],
}

#[allow(clippy::missing_errors_doc, reason = "the type's docs cover every method")]
impl<'a> Reader<'a> {
    pub(crate) fn new(kind: &'static str, version: u32, fields: &'a [u8]) -> Self {
        Self { kind, version, rest: fields }
    }

    fn bytes(&mut self, count: usize) -> Result<&'a [u8]> {
        self.rest.split_off(..count).ok_or_else(|| self.damaged("a field runs past its end"))
    }

    /// The version at which the file was written.
    pub fn version(&self) -> u32 {
        self.version
    }

    /// The error for a field whose value is impossible.
    pub fn damaged(&self, reason: impl ToString) -> Error {
        Error::Damaged { kind: self.kind, reason: reason.to_string() }
    }

    /// Whether every field has been read.
    pub fn is_done(&self) -> bool {
        self.rest.is_empty()
    }

    /// Checks that every field has been read.
    pub fn finish(self) -> Result<()> {
        if self.is_done() { Ok(()) } else { Err(self.damaged("it goes on past its last field")) }
    }

    /// A count, an index or a switch.
    pub fn count(&mut self) -> Result<usize> {
        let count = u64::from_le_bytes(self.bytes(8)?.as_chunks().0[0]);
        usize::try_from(count).map_err(|error| self.damaged(error))
    }

    /// One number.
    pub fn number(&mut self) -> Result<f64> {
        Ok(f64::from_le_bytes(self.bytes(8)?.as_chunks().0[0]))
    }

    /// The bytes that [`Writer::blob`] wrote.
    pub fn blob(&mut self) -> Result<&'a [u8]> {
        let length = self.count()?;
        self.bytes(length)
    }

    /// Text.
    pub fn text(&mut self) -> Result<&'a str> {
        std::str::from_utf8(self.blob()?).map_err(|error| self.damaged(error))
    }

    /// Texts.
    pub fn texts(&mut self) -> Result<Vec<String>> {
        self.list(|reader| reader.text().map(str::to_owned))
    }

    /// Numbers.
    pub fn numbers(&mut self) -> Result<Vec<f64>> {
        let length = self.count()?.saturating_mul(8);
        let (numbers, _) = self.bytes(length)?.as_chunks();
        Ok(numbers.iter().map(|&bytes| f64::from_le_bytes(bytes)).collect())
    }

    /// A list: its length, then each item as `item` reads it.
    pub fn list<T>(&mut self, mut item: impl FnMut(&mut Self) -> Result<T>) -> Result<Vec<T>> {
        (0..self.count()?).map(|_| item(self)).collect()
    }
}

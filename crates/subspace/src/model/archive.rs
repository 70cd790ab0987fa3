//! The frame and the fields of a saved model, shared with the classifier of the `sigmode` crate.

use std::io::{self, BufWriter, Write};
use std::path::Path;

use atomic_write_file::AtomicWriteFile;
use sigmode_core::{Error, Result};

const MAGIC: &[u8; 8] = b"SIGMODEL";
const VERSION: u32 = 1;

/// The error for a file that is not a whole, unaltered model.
pub fn damaged(reason: impl ToString) -> Error {
    Error::Damaged { kind: "model", reason: reason.to_string() }
}

/// Writes fields, and keeps their checksum.
pub struct Writer<'a> {
    out: &'a mut dyn Write,
    checksum: crc32fast::Hasher,
}

/// What writes a model's fields.
pub type Fields<'a> = &'a dyn Fn(&mut Writer) -> io::Result<()>;

#[allow(clippy::missing_errors_doc, reason = "each passes on the errors of its output")]
impl Writer<'_> {
    fn bytes(&mut self, bytes: &[u8]) -> io::Result<()> {
        self.checksum.update(bytes);
        self.out.write_all(bytes)
    }

    /// A count, an index or a switch.
    pub fn count(&mut self, count: usize) -> io::Result<()> {
        self.bytes(&(count as u64).to_le_bytes())
    }

    /// Text, after its length in bytes.
    pub fn text(&mut self, text: &str) -> io::Result<()> {
        self.count(text.len())?;
        self.bytes(text.as_bytes())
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

fn write(out: &mut dyn Write, fields: Fields) -> io::Result<()> {
    let mut writer = Writer { out, checksum: crc32fast::Hasher::new() };
    writer.bytes(MAGIC)?;
    writer.bytes(&VERSION.to_le_bytes())?;
    fields(&mut writer)?;
    writer.out.write_all(&writer.checksum.finalize().to_le_bytes())?;
    writer.out.flush()
}

/// A whole file's bytes.
pub fn to_bytes(fields: Fields) -> Vec<u8> {
    let mut bytes = Vec::new();
    write(&mut bytes, fields).expect("writing to memory cannot fail");
    bytes
}

fn at(path: &Path) -> impl Fn(io::Error) -> Error {
    move |error| Error::Other(error.to_string()).within(path.display())
}

/// Writes a file whole, or leaves what was there.
///
/// # Errors
/// The system's, with the path.
pub fn save(path: &Path, fields: Fields) -> Result<()> {
    // Renaming onto a link would replace the link, and nothing would protect a device or a
    // read-only file.
    let target = path.canonicalize().unwrap_or_else(|_| path.to_owned());
    if target.metadata().is_ok_and(|found| !found.is_file() || found.permissions().readonly()) {
        return Err(at(path)(io::Error::other("this is read-only, or not a regular file")));
    }
    let mut file = AtomicWriteFile::open(target).map_err(at(path))?;
    write(&mut BufWriter::new(&mut file), fields).map_err(at(path))?;
    file.commit().map_err(at(path))
}

/// Reads a file and parses it.
///
/// # Errors
/// The system's and those of `parse`, with the path.
pub fn load<T>(path: &Path, parse: impl FnOnce(&[u8]) -> Result<T>) -> Result<T> {
    parse(&std::fs::read(path).map_err(at(path))?).map_err(|error| error.within(path.display()))
}

/// Reads fields from a file whose checksum is right. No count in it can make it allocate more than
/// the file's own size.
pub struct Reader<'a>(&'a [u8]);

#[allow(clippy::missing_errors_doc, reason = "each fails on a damaged file alone")]
impl<'a> Reader<'a> {
    /// Checks the frame.
    pub fn new(bytes: &'a [u8]) -> Result<Self> {
        let cut_short = || damaged("it is cut short");
        let rest = bytes.strip_prefix(MAGIC).ok_or_else(|| damaged("it does not start as one"))?;
        let (version, rest) = rest.split_first_chunk().ok_or_else(cut_short)?;
        match u32::from_le_bytes(*version) {
            VERSION => {}
            0 => return Err(damaged("there is no version 0")),
            found => return Err(Error::NewerFormat { found, supported: VERSION }),
        }
        let (fields, checksum) = rest.split_last_chunk().ok_or_else(cut_short)?;
        if crc32fast::hash(&bytes[..bytes.len() - 4]) != u32::from_le_bytes(*checksum) {
            return Err(damaged("its checksum is wrong, so it was cut short or altered"));
        }
        Ok(Self(fields))
    }

    fn bytes(&mut self, count: usize) -> Result<&'a [u8]> {
        self.0.split_off(..count).ok_or_else(|| damaged("a field runs past its end"))
    }

    /// Whether every field has been read.
    pub fn is_done(&self) -> bool {
        self.0.is_empty()
    }

    /// A count, an index or a switch.
    pub fn count(&mut self) -> Result<usize> {
        usize::try_from(u64::from_le_bytes(self.bytes(8)?.as_chunks().0[0])).map_err(damaged)
    }

    /// Text.
    pub fn text(&mut self) -> Result<&'a str> {
        let length = self.count()?;
        std::str::from_utf8(self.bytes(length)?).map_err(damaged)
    }

    /// Texts.
    pub fn texts(&mut self) -> Result<Vec<String>> {
        self.list(|reader| reader.text().map(str::to_owned))
    }

    /// Numbers.
    pub fn numbers(&mut self) -> Result<Vec<f64>> {
        let length = self.count()?.saturating_mul(8);
        Ok(self
            .bytes(length)?
            .as_chunks()
            .0
            .iter()
            .map(|&bytes| f64::from_le_bytes(bytes))
            .collect())
    }

    /// A list: its length, then each item as `item` reads it.
    pub fn list<T>(&mut self, mut item: impl FnMut(&mut Self) -> Result<T>) -> Result<Vec<T>> {
        (0..self.count()?).map(|_| item(self)).collect()
    }
}

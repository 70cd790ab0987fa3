//! Where bytes come from, and which reader they go to.

use std::fmt::{self, Display};
use std::fs::File;
use std::io::{self, Cursor, Read, Seek};
use std::ops::Range;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use crate::column::is_one_of;
use crate::{Column, Error, Result, Table, TableReader, limits};

/// Something to read. Any path converts into one.
#[derive(Debug, Clone, PartialEq)]
#[non_exhaustive]
pub enum Source {
    /// A file, or a folder of images.
    Path(PathBuf),
    /// Standard input, in any of the formats.
    Stdin,
    /// The contents of a file, already in memory.
    Bytes(Arc<[u8]>),
}

impl<P: AsRef<Path>> From<P> for Source {
    fn from(path: P) -> Self {
        Self::Path(path.as_ref().into())
    }
}

impl Display for Source {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        match self {
            Self::Path(path) => path.display().fmt(formatter),
            Self::Stdin => formatter.write_str("standard input"),
            Self::Bytes(_) => formatter.write_str("the input"),
        }
    }
}

/// The kind of a file, told from its first bytes.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
#[non_exhaustive]
pub enum Format {
    /// Text and CSV.
    Text,
    /// A NumPy array.
    Npy,
    /// A WAV sound.
    Wav,
    /// EDF or EDF+.
    Edf,
    /// BDF or BDF+.
    Bdf,
    /// MATLAB variables.
    Mat,
    /// A PGM, PNG or JPEG image, or a folder of them.
    Images,
}

impl Display for Format {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        formatter.write_str(match self {
            Self::Text => "text",
            Self::Npy => "NPY",
            Self::Wav => "WAV",
            Self::Edf => "EDF",
            Self::Bdf => "BDF",
            Self::Mat => "MAT",
            Self::Images => "images",
        })
    }
}

/// What separates the whole part of a number from its fraction.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum DecimalMark {
    /// `1,234.5`
    Point,
    /// `1.234,5`
    Comma,
}

/// What the caller knows about a text file.
#[derive(Default)]
pub(crate) struct Hints<'a> {
    pub decimal_mark: Option<DecimalMark>,
    /// Columns that were asked for, which a header should therefore have.
    pub names: &'a [String],
}

/// An open file of any format.
pub(crate) trait Contents {
    /// The file seen as series. A table's rows are the series if `transposed`.
    fn columns(&mut self, transposed: bool) -> Result<Vec<Column>>;

    /// Finite samples of one of [`Self::columns`]. After the `last` read, nothing need be kept.
    fn read(&mut self, column: usize, samples: Range<usize>, last: bool) -> Result<Vec<f64>>;

    /// The file seen as samples in rows, with labels if the reader names their column.
    fn table(&mut self, reader: &TableReader) -> Result<Table>;
}

pub(crate) trait Seekable: Read + Seek {
    /// Fills `bytes` from position `at`. The stream's own position may or may not move.
    fn fill_from(&mut self, at: u64, bytes: &mut [u8]) -> io::Result<()> {
        self.seek(io::SeekFrom::Start(at))?;
        self.read_exact(bytes)
    }
}

impl<T: AsRef<[u8]>> Seekable for Cursor<T> {}

impl Seekable for File {
    #[cfg(unix)]
    fn fill_from(&mut self, at: u64, bytes: &mut [u8]) -> io::Result<()> {
        std::os::unix::fs::FileExt::read_exact_at(self, bytes, at)
    }
}

/// Bytes of a known length and format.
pub(crate) struct Input {
    pub bytes: Box<dyn Seekable>,
    pub len: u64,
    pub format: Format,
}

impl Source {
    /// Runs `work`, and names this source in its error.
    pub(crate) fn blame<T>(&self, work: impl FnOnce() -> Result<T>) -> Result<T> {
        work().map_err(|error| error.in_file(self))
    }

    pub(crate) fn open(&self) -> Result<Input> {
        let (mut bytes, ending): (Box<dyn Seekable>, _) = match self {
            Self::Path(path) if path.is_dir() => {
                return Err(Error::Unsupported("this is a folder, where a file is needed".into()));
            }
            Self::Path(path) if path.is_file() => (Box::new(File::open(path)?), ending(path)),
            Self::Path(pipe) => (drained(File::open(pipe)?)?, ""),
            Self::Stdin => (drained(io::stdin().lock())?, ""),
            Self::Bytes(bytes) => (Box::new(Cursor::new(bytes.clone())), ""),
        };
        let mut start = Vec::new();
        bytes.by_ref().take(256).read_to_end(&mut start)?;
        let len = bytes.seek(io::SeekFrom::End(0))?;
        bytes.rewind()?;
        Ok(Input { bytes, len, format: identify(&start, ending)? })
    }
}

impl Input {
    pub fn contents(self, hints: &Hints) -> Result<Box<dyn Contents>> {
        match self.format {
            #[cfg(feature = "text")]
            Format::Text => Ok(Box::new(crate::text::Sheet::parse(self, hints)?)),
            #[cfg(feature = "npy")]
            Format::Npy => Ok(Box::new(crate::binary::npy::open(self)?)),
            #[cfg(feature = "wav")]
            Format::Wav => Ok(Box::new(crate::binary::wav::open(self)?)),
            #[cfg(feature = "edf")]
            Format::Edf | Format::Bdf => Ok(Box::new(crate::binary::edf::open(self)?)),
            #[cfg(feature = "mat")]
            Format::Mat => Ok(Box::new(crate::binary::mat::open(self)?)),
            format if format == Format::Images && cfg!(feature = "images") => {
                Err(Error::Unsupported("this is an image, which holds no series".into()))
            }
            format => Err(Error::Unsupported(format!(
                "sigmode-io was built without its feature for {format}"
            ))),
        }
    }
}

/// The ending of a file's name, without the dot.
pub(crate) fn ending(path: &Path) -> &str {
    path.extension().and_then(|ending| ending.to_str()).unwrap_or_default()
}

/// A pipe cannot be read twice, so it is kept in memory.
fn drained(pipe: impl Read) -> Result<Box<dyn Seekable>> {
    let mut bytes = Vec::new();
    pipe.take(limits::TEXT_BYTES as u64 + 1).read_to_end(&mut bytes)?;
    limits::within(limits::TEXT_BYTES, "bytes from a pipe", &[bytes.len() as u64])?;
    Ok(Box::new(Cursor::new(bytes)))
}

fn identify(start: &[u8], ending: &str) -> Result<Format> {
    let has = |at: usize, mark: &[u8]| start.get(at..).is_some_and(|rest| rest.starts_with(mark));
    let refuse = |what: &str| Err(Error::Unsupported(what.into()));
    // Text can start with a zero and seven spaces too, but not with so long a line and a date.
    let is_edf = || start.len() == 256 && has(170, b".") && has(173, b".") && has(178, b".");
    match start {
        [] => Err(Error::Malformed("the file is empty".into())),
        _ if has(0, b"\x93NUMPY") => Ok(Format::Npy),
        _ if has(8, b"WAVE") && (has(0, b"RIF") || has(0, b"RF64")) => Ok(Format::Wav),
        _ if has(0, b"\xffBIOSEMI") => Ok(Format::Bdf),
        _ if has(0, b"0       ") && (is_edf() || is_one_of(ending, &["edf", "rec"])) => {
            Ok(Format::Edf)
        }
        _ if has(124, b"\0\x01IM") || has(124, b"\x01\0MI") => Ok(Format::Mat),
        _ if has(0, b"MATLAB 7.3 MAT") || has(0, b"\x89HDF") || has(124, b"\0\x02IM") => {
            refuse("HDF5 and MAT version 7.3 files are not read; in MATLAB, save with -v7")
        }
        _ if has(0, b"\x89PNG") || has(0, b"\xff\xd8\xff") => Ok(Format::Images),
        [b'P', b'1'..=b'7', ..] if is_one_of(ending, &["pgm", "ppm", "pbm", "pnm"]) => {
            Ok(Format::Images)
        }
        _ if has(0, b"PK\x03\x04") || has(0, b"\xd0\xcf\x11\xe0") => {
            refuse("workbooks and zip or .npz archives are not read; save as .csv or .npy")
        }
        _ if has(0, b"\x1f\x8b") => refuse("the file is compressed with gzip; unpack it first"),
        _ if is_one_of(ending, &["mat"]) => {
            refuse("this is not a MAT file of version 5; in MATLAB or Octave, save with -v7")
        }
        _ if is_one_of(ending, &["npy", "wav", "edf", "bdf"]) => {
            Err(Error::Malformed(format!("the file does not start as a .{ending} file must")))
        }
        _ => Ok(Format::Text),
    }
}

/// The endings of the images that are read.
pub(crate) const IMAGE_ENDINGS: &[&str] = &["pgm", "ppm", "pbm", "pnm", "png", "jpg", "jpeg"];

//! Where bytes come from.

use std::cell::RefCell;
use std::fmt::{self, Display};
use std::fs::File;
use std::io::{self, Cursor, Read, Seek};
use std::path::{Path, PathBuf};
use std::rc::Rc;
use std::sync::Arc;

use crate::error::{Error, Result, excerpt};
use crate::limits;
use crate::names::is_one_of;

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

impl Source {
    /// Runs `work`, and names this source in its error.
    pub(crate) fn blame<T>(&self, work: impl FnOnce() -> Result<T>) -> Result<T> {
        work().map_err(|error| error.in_file(self))
    }

    pub(crate) fn open(&self) -> Result<Input> {
        match self {
            Self::Path(path) if path.is_dir() => {
                Err(Error::Unsupported("this is a folder, where a file is needed".into()))
            }
            Self::Path(path) if path.is_file() => {
                let file = File::open(path)?;
                let len = file.metadata()?.len();
                Ok(Input { bytes: Box::new(file), len, path: Some(path.clone()) })
            }
            // PhysioNet's tools name a record without an ending.
            Self::Path(record)
                if !record.exists()
                    && record.with_extension("hea").is_file()
                    && record.extension().is_none() =>
            {
                Self::from(record.with_extension("hea")).open()
            }
            Self::Path(pipe) => drained(File::open(pipe)?),
            Self::Stdin => drained(io::stdin().lock()),
            Self::Bytes(bytes) => Ok(Input::of(bytes.clone())),
        }
    }
}

/// A pipe cannot be read twice, so it is kept in memory.
fn drained(pipe: impl Read) -> Result<Input> {
    let mut bytes = Vec::new();
    pipe.take(limits::TEXT_BYTES as u64 + 1).read_to_end(&mut bytes)?;
    limits::within(limits::TEXT_BYTES, "bytes from a pipe", &[bytes.len() as u64])?;
    Ok(Input::of(bytes))
}

pub(crate) trait Seekable: Read + Seek + Send {
    /// Fills `bytes` from position `at`. The stream's own position may or may not move.
    fn fill_from(&mut self, at: u64, bytes: &mut [u8]) -> io::Result<()> {
        self.seek(io::SeekFrom::Start(at))?;
        self.read_exact(bytes)
    }
}

impl<T: AsRef<[u8]> + Send> Seekable for Cursor<T> {}

impl Seekable for File {
    #[cfg(unix)]
    fn fill_from(&mut self, at: u64, bytes: &mut [u8]) -> io::Result<()> {
        std::os::unix::fs::FileExt::read_exact_at(self, bytes, at)
    }
}

/// Bytes of a known length.
pub(crate) struct Input {
    pub bytes: Box<dyn Seekable>,
    pub len: u64,
    /// Where they are stored, for the formats that have a telling ending or several files.
    pub path: Option<PathBuf>,
}

/// An input that several arrays are read from, each when it is needed.
pub(crate) type Shared = Rc<RefCell<Input>>;

impl Input {
    pub fn of(bytes: impl AsRef<[u8]> + Send + 'static) -> Self {
        Self { len: bytes.as_ref().len() as u64, bytes: Box::new(Cursor::new(bytes)), path: None }
    }

    pub fn shared(self) -> Shared {
        Rc::new(RefCell::new(self))
    }

    /// So many bytes from a position on.
    pub fn bytes_at(&mut self, at: u64, len: usize) -> Result<Vec<u8>> {
        self.check_length(at + len as u64)?;
        let mut bytes = vec![0; len];
        self.bytes.fill_from(at, &mut bytes)?;
        Ok(bytes)
    }

    /// The text of a header that is a file of its own.
    pub fn header_text(mut self) -> Result<String> {
        let len = limits::within(1 << 26, "bytes of header", &[self.len])?;
        Ok(header_text(&self.bytes_at(0, len)?))
    }

    /// Refuses a header that claims more than its file holds.
    pub fn check_length(&self, needed: u64) -> Result<()> {
        if needed > self.len {
            let claim = format!("its header calls for {needed} bytes, and there are {}", self.len);
            return Err(Error::Malformed(format!("the file is cut short: {claim}")));
        }
        Ok(())
    }
}

/// The headers of recordings should be ASCII. Recorders write µ or ° in UTF-8 or in Latin-1.
pub(crate) fn header_text(bytes: &[u8]) -> String {
    let latin_1 = |_| bytes.iter().copied().map(char::from).collect();
    str::from_utf8(bytes).map_or_else(latin_1, |text| text.trim_start_matches('\u{feff}').into())
}

/// The file that a header names. It must lie in the header's folder, whatever folder the name has.
pub(crate) fn path_beside(header: Option<&Path>, name: &str) -> Result<PathBuf> {
    let name = name.rsplit(['/', '\\']).next().unwrap_or_default();
    match header.map(|header| header.with_file_name(name)) {
        Some(path) if path.is_file() => Ok(path),
        Some(_) => Err(Error::Malformed(format!("the file {:?} is not beside it", excerpt(name)))),
        None => Err(Error::Unsupported("this format has several files, so it needs a path".into())),
    }
}

pub(crate) fn beside(header: Option<&Path>, name: &str) -> Result<Input> {
    Source::from(path_beside(header, name)?).open()
}

/// The file of the same name but for its ending.
pub(crate) fn with_ending(path: Option<&Path>, ending: &str) -> Result<Input> {
    let other = path.unwrap_or(Path::new("")).with_extension(ending);
    beside(path, &other.file_name().unwrap_or_default().to_string_lossy())
}

pub(crate) fn has_ending(path: &Path, endings: &[&str]) -> bool {
    is_one_of(ending(path), endings)
}

/// The ending of a file's name, without the dot.
pub(crate) fn ending(path: &Path) -> &str {
    path.extension().and_then(|ending| ending.to_str()).unwrap_or_default()
}

/// The endings of the images that are read.
pub(crate) const IMAGE_ENDINGS: &[&str] =
    &["pgm", "ppm", "pbm", "pnm", "png", "jpg", "jpeg", "jpe", "jfif", "tif", "tiff", "bmp"];

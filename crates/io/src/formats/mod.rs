//! The formats that are read. A new one is a file in this folder and an entry in the list below.

mod arrays;
mod element;
mod frames;
mod start;

use std::fmt::{self, Display};

use crate::contents::{Contents, Request};
use crate::error::{Error, Result};
use crate::source::{Input, Source};
use start::Start;

/// Declares, for each entry, the module with its `open`, the variant of [`Format`], its name, and
/// the test that tells it from its first bytes. The tests run from the last entry to the first.
macro_rules! formats {
    ($($(#[$doc:meta])+ $format:ident($name:literal, $feature:literal, $module:ident): $test:expr,)+) => {
        /// The kind of a file, told from its first bytes.
        #[derive(Debug, Clone, Copy, PartialEq, Eq)]
        #[non_exhaustive]
        pub enum Format {
            $($(#[$doc])+ $format,)+
        }

        impl Display for Format {
            fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
                formatter.write_str(match self { $(Self::$format => $name,)+ })
            }
        }

        const TESTS: &[(Format, fn(&Start) -> bool)] = &[$((Format::$format, $test),)+];

        impl Format {
            fn open(self, input: Input, request: &Request) -> Result<Box<dyn Contents>> {
                match self {
                    $(
                        #[cfg(feature = $feature)]
                        Self::$format => $module::open(input, request),
                        #[cfg(not(feature = $feature))]
                        Self::$format => Err(not_built($feature)),
                    )+
                }
            }
        }
    };
}

#[cfg(any(feature = "npz", feature = "xlsx"))]
mod archive;
#[cfg(feature = "brainvision")]
mod brainvision;
#[cfg(feature = "edf")]
mod edf;
#[cfg(feature = "gzip")]
mod gzip;
#[cfg(not(feature = "gzip"))]
mod gzip {
    pub fn unpack(_: super::Input) -> super::Result<super::Input> {
        Err(super::not_built("gzip"))
    }
}
#[cfg(feature = "hdf5")]
mod hdf5;
#[cfg(feature = "images")]
mod images;
#[cfg(feature = "mat")]
mod mat;
#[cfg(feature = "npy")]
pub(crate) mod npy;
#[cfg(feature = "npz")]
mod npz;
#[cfg(feature = "text")]
mod text;
#[cfg(feature = "wav")]
mod wav;
#[cfg(feature = "wfdb")]
mod wfdb;
#[cfg(feature = "xlsx")]
mod xlsx;

formats! {
    /// Text and CSV.
    Text("text", "text", text): |_| true,
    /// A NumPy array.
    Npy("NPY", "npy", npy): |file| file.has(0, b"\x93NUMPY"),
    /// A WAV sound.
    Wav("WAV", "wav", wav): |file| file.has(8, b"WAVE") && file.starts(&[b"RIF", b"RF64"]),
    /// EDF or EDF+.
    Edf("EDF", "edf", edf): Start::is_edf,
    /// BDF or BDF+.
    Bdf("BDF", "edf", edf): |file| file.has(0, b"\xffBIOSEMI"),
    /// MATLAB variables, in a file of version 4 to 7.
    Mat("MAT", "mat", mat): Start::is_mat,
    /// A PGM, PNG, JPEG, TIFF or BMP image, or a folder of them.
    Images("images", "images", images): Start::is_image,
    /// An HDF5 file, or a MAT file of version 7.3.
    Hdf5("HDF5", "hdf5", hdf5): Start::is_hdf5,
    /// An Excel workbook.
    Xlsx("XLSX", "xlsx", xlsx): |file| file.has(0, b"PK\x03\x04"),
    /// Several NumPy arrays.
    Npz("NPZ", "npz", npz): Start::is_npz,
    /// A PhysioNet record, or its beat annotations.
    Wfdb("WFDB", "wfdb", wfdb): Start::is_wfdb,
    /// A BrainVision recording.
    BrainVision("BrainVision", "brainvision", brainvision): Start::is_brainvision,
}

#[allow(dead_code, reason = "it is not called when every format is built")]
fn not_built(feature: &str) -> Error {
    Error::Unsupported(format!("sigmode-io was built without its feature {feature:?}"))
}

fn identify(source: &Source) -> Result<(Format, Input)> {
    let mut input = source.open()?;
    let mut start = Start::of(&mut input)?;
    if start.has(0, b"\x1f\x8b\x08") {
        input = gzip::unpack(input)?;
        start = Start::of(&mut input)?;
    }
    let format = TESTS.iter().rfind(|(_, test)| test(&start)).map_or(Format::Text, |entry| entry.0);
    if format == Format::Text {
        start.check_may_be_text()?;
    }
    Ok((format, input))
}

/// A file, with its format.
pub(crate) fn open(source: &Source, request: &Request) -> Result<(Format, Box<dyn Contents>)> {
    let (format, input) = identify(source)?;
    Ok((format, format.open(input, request)?))
}

/// A file, or a folder of images.
pub(crate) fn open_table(source: &Source, request: &Request) -> Result<Box<dyn Contents>> {
    match source {
        #[cfg(feature = "images")]
        Source::Path(folder) if folder.is_dir() => Ok(Box::new(images::open_folder(folder)?)),
        _ => Ok(open(source, request)?.1),
    }
}

/// One label for each of a table's rows, which may have names. The request names their column.
pub(crate) fn read_labels(
    source: &Source,
    request: &Request,
    (rows, row_names): (usize, Option<&[String]>),
) -> Result<Vec<String>> {
    let labels = match identify(source)? {
        #[cfg(feature = "text")]
        (Format::Text, input) => text::read_labels(input, request, rows, row_names)?,
        #[cfg(feature = "xlsx")]
        (Format::Xlsx, input) => {
            let request = Request { separator: Some('\t'), ..request.clone() };
            text::read_labels(xlsx::sheet_as_text(input, None)?, &request, rows, row_names)?
        }
        (format, input) => {
            format.open(input, request)?.labels(request.names.first().map(String::as_str))?
        }
    };
    crate::labels::check_count(labels, rows)
}

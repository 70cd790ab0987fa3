//! Why a figure cannot be made.

use std::path::PathBuf;

use crate::Format;

/// The result of rendering a figure or report.
pub type Result<T, E = Error> = std::result::Result<T, E>;

/// Why a figure cannot be made.
///
/// ```
/// use sigmode_plot::{Chart, Error, Figure, Series};
///
/// let chart = Chart::new().series(Series::line("gain", [1, 2, 3], [0.5, 0.7]));
/// let error = Figure::from(chart).to_svg().unwrap_err();
/// assert!(matches!(error, Error::WrongLength { expected: 3, found: 2, .. }));
/// ```
#[derive(Debug, Clone, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum Error {
    /// A list does not have one entry for each point, category, cell or pixel.
    #[error("{what}: {found} given, but {expected} needed")]
    WrongLength {
        /// Which list.
        what: String,
        /// The length that it must have.
        expected: usize,
        /// The length that it has.
        found: usize,
    },
    /// A file name does not end in that of a [`Format`].
    #[error("cannot write a figure to {path:?}: the name must end in {}", Format::ENDINGS)]
    UnknownFormat {
        /// The file name.
        path: PathBuf,
    },
    /// A bitmap would have too many pixels.
    #[error("an image of {width} × {height} pixels is over the limit of {limit} in all; use SVG")]
    TooLarge {
        /// The bitmap's width.
        width: usize,
        /// Its height.
        height: usize,
        /// The most pixels that would be accepted.
        limit: usize,
    },
    /// The PNG encoder refused an image.
    #[error("cannot encode a PNG image: {0}")]
    Encoding(String),
}

pub(crate) fn check_length(
    what: impl std::fmt::Display,
    found: usize,
    expected: usize,
) -> Result<()> {
    if found == expected {
        return Ok(());
    }
    Err(Error::WrongLength { what: what.to_string(), expected, found })
}

//! Why a figure cannot be made.

use std::path::PathBuf;

const ENDINGS: &str = match (cfg!(feature = "png"), cfg!(feature = "pdf")) {
    (true, true) => ".svg, .png or .pdf",
    (true, false) => ".svg or .png",
    (false, true) => ".svg or .pdf",
    (false, false) => ".svg",
};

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
    /// A file name does not end in that of a [`Format`](crate::Format).
    #[error("cannot write a figure to {path:?}: the name must end in {ENDINGS}")]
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
    /// The PNG or PDF encoder refused the figure.
    #[error("cannot encode the figure: {0}")]
    Encoding(String),
}

impl Error {
    pub(crate) fn encoding(reason: impl ToString) -> Self {
        Self::Encoding(reason.to_string())
    }
}

/// Lets a program that analyses a signal and draws it use `?` throughout.
///
/// ```
/// fn draw(figure: &sigmode_plot::Figure) -> sigmode_core::Result<String> {
///     Ok(figure.to_svg()?)
/// }
/// assert!(draw(&sigmode_plot::HeatMap::new(["a"], ["b"], [1, 2]).into()).is_err());
/// ```
impl From<Error> for sigmode_core::Error {
    fn from(error: Error) -> Self {
        Self::external(error)
    }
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

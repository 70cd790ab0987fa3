//! The formats that a figure is written in.

use std::path::Path;

use crate::{Error, Result};

/// A file format of figures.
///
/// ```
/// use sigmode_plot::Format;
///
/// assert_eq!(Format::from_path("results/dvv.SVG")?, Format::Svg);
/// assert!(Format::from_path("dvv.gif").is_err());
/// # Ok::<(), sigmode_plot::Error>(())
/// ```
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
#[non_exhaustive]
pub enum Format {
    /// Vector graphics whose text can be edited.
    Svg,
    /// A bitmap at 288 dots an inch.
    #[cfg(feature = "png")]
    Png,
    /// Vector graphics with the font embedded.
    #[cfg(feature = "pdf")]
    Pdf,
}

impl Format {
    /// The format that a file name's ending stands for, in any letter case.
    ///
    /// # Errors
    /// [`Error::UnknownFormat`].
    pub fn from_path(path: impl AsRef<Path>) -> Result<Self> {
        let path = path.as_ref();
        match path.extension().unwrap_or_default().to_ascii_lowercase().to_str() {
            Some("svg") => Ok(Self::Svg),
            #[cfg(feature = "png")]
            Some("png") => Ok(Self::Png),
            #[cfg(feature = "pdf")]
            Some("pdf") => Ok(Self::Pdf),
            _ => Err(Error::UnknownFormat { path: path.into() }),
        }
    }
}

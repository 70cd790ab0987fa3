//! The columns of a file.

use crate::roles;

/// A column of a table or array, a channel of a recording, or a variable.
#[derive(Debug, Clone, PartialEq)]
#[non_exhaustive]
pub struct Column {
    /// Its name in the file, or else its number from 1.
    pub name: String,
    /// What it holds.
    pub kind: ColumnKind,
    /// The number of samples.
    pub len: usize,
    /// Samples a second, where the file says.
    pub rate: Option<f64>,
    /// The physical unit, where the file says.
    pub unit: Option<String>,
    /// The variable that it is part of. That name picks all the parts.
    pub variable: Option<String>,
    /// Whether it is read only when it is named, or when the file has nothing else.
    pub(crate) secondary: bool,
    /// Whether it is a nameless column of a matrix, whose rows may be the series instead.
    pub(crate) may_be_sample: bool,
}

/// What a column holds.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
#[non_exhaustive]
pub enum ColumnKind {
    /// Real samples.
    Numbers,
    /// The real part of complex samples. The next column is the imaginary part.
    RealPart,
    /// The imaginary part of complex samples.
    ImaginaryPart,
    /// One number among longer variables, such as a sampling rate.
    Scalar,
    /// Row names or row numbers.
    RowNames,
    /// Dates or times of day.
    Dates,
    /// Any other text.
    Text,
    /// Nothing.
    Empty,
    /// Something that is not read, such as a MATLAB struct.
    Other(&'static str),
}

impl ColumnKind {
    /// Whether such a column counts as a series or a feature without being asked for by name.
    pub fn is_numeric(self) -> bool {
        matches!(self, Self::Numbers | Self::RealPart | Self::ImaginaryPart)
    }
}

impl std::fmt::Display for ColumnKind {
    fn fmt(&self, formatter: &mut std::fmt::Formatter) -> std::fmt::Result {
        formatter.write_str(match self {
            Self::Numbers => "numbers",
            Self::RealPart => "real part",
            Self::ImaginaryPart => "imaginary part",
            Self::Scalar => "scalar",
            Self::RowNames => "row names",
            Self::Dates => "dates",
            Self::Text => "text",
            Self::Empty => "empty",
            Self::Other(what) => what,
        })
    }
}

impl Column {
    /// Whether the column is numeric, and its name is not that of a time axis, a sample counter, or
    /// a status or trigger channel.
    pub fn is_signal(&self) -> bool {
        self.kind.is_numeric() && !roles::is_bookkeeping(&self.name)
    }

    pub(crate) fn new(name: String, kind: ColumnKind, len: usize) -> Self {
        Self {
            name,
            kind,
            len,
            rate: None,
            unit: None,
            variable: None,
            secondary: false,
            may_be_sample: false,
        }
    }
}

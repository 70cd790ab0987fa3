//! What can go wrong with a file.

use std::fmt::Display;

/// The result of reading or writing a file.
pub type Result<T, E = Error> = std::result::Result<T, E>;

/// Why a file was refused. Messages count lines, rows, columns and samples from 1.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum Error {
    /// Any other error, with the file that it is about. See [`Error::root`].
    #[error("{file}: {error}")]
    InFile {
        /// The path, or `standard input`.
        file: String,
        /// What went wrong there.
        #[source]
        error: Box<Error>,
    },
    /// The operating system could not read or write.
    #[error(transparent)]
    Io(#[from] std::io::Error),
    /// The file is empty, cut short or breaks the rules of its format.
    #[error("{0}")]
    Malformed(String),
    /// A decoder of images, archives, workbooks or HDF5 could not read the file.
    #[error("{what} cannot be read: {cause}")]
    Undecodable {
        /// The kind of file.
        what: &'static str,
        /// The decoder's own error.
        #[source]
        cause: Box<dyn std::error::Error + Send + Sync>,
    },
    /// The file may be sound, but it is not of a kind that is read.
    #[error("{0}")]
    Unsupported(String),
    /// A gap, a word or an infinity stands where a number or a label is needed.
    #[error("{place}: {problem}")]
    Value {
        /// The line or row, and the column.
        place: String,
        /// What stands there.
        problem: String,
    },
    /// The file holds several series, and the choice is not ours to make.
    #[error("there are {} numeric columns: {}", .0.len(), listed(.0))]
    SeveralColumns(Vec<String>),
    /// The numbers mean one thing with a decimal comma and another with a decimal point.
    #[error("line {line}: {text:?} could be {readings}")]
    DecimalMark {
        /// The first line that shows the doubt.
        line: usize,
        /// What stands there.
        text: String,
        /// The two meanings.
        readings: &'static str,
    },
    /// The file or the request can be understood in several ways, and a setting says which is meant.
    #[error("{problem}")]
    Undecided {
        /// What is in doubt.
        problem: String,
        /// The setting that settles it.
        setting: Setting,
    },
    /// The file does not have the column, samples, labels or shape that were asked for.
    #[error("{0}")]
    Selection(String),
    /// A size is past one of the [limits](crate::limits).
    #[error("{claimed} {what} is past the limit of {limit}")]
    Limit {
        /// What was counted.
        what: &'static str,
        /// The size that the file or the caller claims.
        claimed: u128,
        /// The most that is accepted.
        limit: usize,
    },
    /// An output cannot be written as asked.
    #[error("{0}")]
    Output(String),
}

/// A setting of a reader or writer that settles an [`Error::Undecided`].
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
#[non_exhaustive]
pub enum Setting {
    /// The sampling rate of a file that does not state it.
    SamplingRate,
    /// Whether a column is a feature: `keep_column` or `ignore_column`.
    ColumnRole,
    /// Whether the series are the rows or the columns.
    Transpose,
    /// The last sample to read.
    End,
    /// What separates the cells of a text file.
    Separator,
    /// The lines at the top of a text file that are passed over.
    SkipRows,
    /// The sheet of a workbook.
    Sheet,
    /// The variable that holds a table.
    Variable,
    /// The column or variable that holds the labels or groups.
    LabelColumn,
    /// Whether images are stored row by row or column by column.
    ImageOrder,
    /// Whether an existing file may be replaced.
    Replace,
}

impl Setting {
    /// The error that asks for this setting.
    pub(crate) fn needed(self, problem: impl Display) -> Error {
        Error::Undecided { problem: problem.to_string(), setting: self }
    }
}

/// Lets `?` pass a file's error on in a function that returns the methods' `Result`.
///
/// ```
/// fn mean_of(path: &str) -> sigmode_core::Result<f64> {
///     let values = sigmode_io::read_series(path)?;
///     Ok(values.iter().sum::<f64>() / values.len() as f64)
/// }
/// assert!(mean_of("missing.csv").unwrap_err().to_string().starts_with("missing.csv: "));
/// ```
impl From<Error> for sigmode_core::Error {
    fn from(error: Error) -> Self {
        Self::external(error)
    }
}

impl Error {
    /// The error itself, without the file that it is about.
    pub fn root(&self) -> &Self {
        match self {
            Self::InFile { error, .. } => error.root(),
            error => error,
        }
    }

    pub(crate) fn undecodable(
        what: &'static str,
        cause: impl std::error::Error + Send + Sync + 'static,
    ) -> Self {
        Self::Undecodable { what, cause: Box::new(cause) }
    }

    pub(crate) fn not_finite(value: f64, place: String) -> Self {
        Self::Value { place, problem: format!("{value} is not a finite number") }
    }

    /// Names the file, unless a more particular one is named already.
    pub(crate) fn in_file(self, file: impl Display) -> Self {
        match self {
            Self::InFile { .. } => self,
            error => Self::InFile { file: file.to_string(), error: Box::new(error) },
        }
    }
}

/// The first few items, for a message.
pub(crate) fn listed(items: &[impl AsRef<str>]) -> String {
    const SHOWN: usize = 24;
    let shown: Vec<String> = items.iter().take(SHOWN).map(|item| excerpt(item.as_ref())).collect();
    match items.len() - shown.len() {
        0 => shown.join(", "),
        rest => format!("{} and {rest} more", shown.join(", ")),
    }
}

/// The start of a file's text, short and plain enough for a message.
pub(crate) fn excerpt(text: &str) -> String {
    let mut rest = text.chars().map(|letter| if letter.is_control() { ' ' } else { letter });
    let start: String = rest.by_ref().take(40).collect();
    if rest.next().is_some() { start + "…" } else { start }
}

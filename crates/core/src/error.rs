//! The one error type of every method.

use std::fmt::{self, Display};
use std::ops::Deref;
use std::panic::{RefUnwindSafe, UnwindSafe};
use std::sync::Arc;

/// The result of any sigmode method.
pub type Result<T, E = Error> = std::result::Result<T, E>;

/// Why a method refused its input or stopped. Indices, rows and columns count from 0.
///
/// ```
/// use sigmode_core::{Error, check};
///
/// let error = check::finite(&[1.0, 4.0, f64::NAN]).unwrap_err();
/// assert!(matches!(error, Error::NotFinite { index: 2, .. }));
/// ```
#[derive(Debug, Clone, PartialEq, thiserror::Error)]
#[non_exhaustive]
pub enum Error {
    /// A sample is NaN or infinite.
    #[error("the sample at index {index} is {value}; every sample must be finite")]
    NotFinite {
        /// Where the first such sample is.
        index: usize,
        /// The sample.
        value: f64,
    },
    /// Every sample of a series is the same.
    #[error("the series is constant, so it has no variance")]
    Constant,
    /// A series has too few samples for the settings.
    #[error("the series has {length} samples, but {purpose} needs at least {needed}")]
    TooShort {
        /// The samples given.
        length: usize,
        /// The fewest that would be accepted.
        needed: usize,
        /// What needs them.
        purpose: String,
    },
    /// Two things that must be equally long are not.
    #[error("{first} has length {first_length} but {second} has length {second_length}")]
    LengthMismatch {
        /// What the first is.
        first: &'static str,
        /// Its length.
        first_length: usize,
        /// What the second is.
        second: &'static str,
        /// Its length.
        second_length: usize,
    },
    /// A setting is impossible whatever the data.
    #[error("{name} is {value}, but must be {accepted}")]
    Parameter {
        /// The setting's name, as in its builder.
        name: &'static str,
        /// The value given.
        value: String,
        /// What would be accepted.
        accepted: String,
    },
    /// The smallest p-value that the surrogates allow is above the significance level.
    #[error("{given} surrogates can never reach a level of {alpha}; use at least {needed}")]
    TooFewSurrogates {
        /// The surrogates asked for.
        given: usize,
        /// The fewest that can reach the level.
        needed: usize,
        /// The significance level.
        alpha: f64,
    },
    /// Curves that must be compared share no valid point.
    #[error("no point is valid in every curve: the series is too short or takes too few values")]
    NoValidPoint,
    /// A predictor's output or state grew without bound.
    #[error("the predictor diverged at sample {sample}; try a smaller learning rate")]
    Diverged {
        /// The index of the sample at which it was noticed.
        sample: usize,
    },
    /// A matrix entry is NaN or infinite.
    #[error("row {row}, column {column} (from 0) is {value}; every entry must be finite")]
    NotFiniteEntry {
        /// The entry's row.
        row: usize,
        /// The entry's column.
        column: usize,
        /// The entry.
        value: f64,
    },
    /// Every row of a matrix is the same.
    #[error("all rows are equal, so there is no direction to find")]
    AllRowsEqual,
    /// Every sample has the same label.
    #[error("the labels name one class only; at least two are needed")]
    OneClass,
    /// A matrix does not have the columns that a model was fitted on.
    #[error("the data have {found} columns, but the model was fitted on {expected}")]
    WrongWidth {
        /// The columns of the training data.
        expected: usize,
        /// The columns given.
        found: usize,
    },
    /// A setting asks for more than these data hold.
    #[error("{name} is {asked}, but these data allow at most {limit}")]
    TooMany {
        /// The setting's name, as in its builder.
        name: &'static str,
        /// The value given.
        asked: usize,
        /// The largest that would be accepted.
        limit: usize,
    },
    /// The method cannot work on these data.
    #[error("{method} cannot be used here: {reason}")]
    Unsuitable {
        /// The method's name.
        method: &'static str,
        /// Why not, and what to use in its place.
        reason: String,
    },
    /// A computation overflowed or did not converge, although its input was valid.
    #[error("{computation} failed: {reason}")]
    Numerical {
        /// What was being computed.
        computation: &'static str,
        /// What went wrong.
        reason: String,
    },
    /// Something that must hold at least one item holds none.
    #[error("there are no {what}")]
    Empty {
        /// The items, in the plural.
        what: &'static str,
    },
    /// A method that learns from labels was given samples without any.
    #[error("the samples have no labels, but labels are needed")]
    NoLabels,
    /// Gaps and artefacts leave too little of a recording for a verdict.
    #[error(
        "only {usable} of {length} samples are clear of gaps, flat stretches and artefacts, \
         but a verdict needs {needed}"
    )]
    TooLittleLeft {
        /// The samples that could be used.
        usable: usize,
        /// The samples given.
        length: usize,
        /// The fewest usable samples that would be accepted.
        needed: usize,
    },
    /// A saved file comes from a later release.
    #[error("the format is version {found}, but this release reads up to {supported}; upgrade")]
    NewerFormat {
        /// The file's version.
        found: u32,
        /// The newest version that this release reads.
        supported: u32,
    },
    /// A saved file is cut short, altered, or something else altogether.
    #[error("not a valid saved {kind}: {reason}")]
    Damaged {
        /// What the file should hold.
        kind: &'static str,
        /// What is wrong with it.
        reason: String,
    },
    /// The [`Observer`](crate::Observer) asked for a stop.
    #[error("cancelled")]
    Cancelled,
    /// An error in one part of the input, such as a channel or a file.
    #[error("{place}: {cause}")]
    Within {
        /// The part.
        place: String,
        /// What is wrong there.
        #[source]
        cause: Box<Error>,
    },
    /// An error of another type: from reading a file, drawing a figure, the operating system or
    /// your own implementation of a trait. It is also the [`source`](std::error::Error::source).
    #[error("{0}")]
    External(#[source] Cause),
    /// Any other failure, such as one in your own implementation of a trait.
    #[error("{0}")]
    Other(String),
}

impl Error {
    /// An [`Error::Parameter`].
    pub fn parameter(name: &'static str, value: impl Display, accepted: impl Display) -> Self {
        Self::Parameter { name, value: value.to_string(), accepted: accepted.to_string() }
    }

    /// An [`Error::External`] that keeps `error` as its source.
    pub fn external(error: impl std::error::Error + Send + Sync + 'static) -> Self {
        Self::External(Cause(Arc::new(error)))
    }

    /// Says in which part of the input the error lies. A cancellation has no place and stays bare.
    #[must_use]
    pub fn within(self, place: impl Display) -> Self {
        match self {
            Self::Cancelled => self,
            cause => Self::Within { place: place.to_string(), cause: Box::new(cause) },
        }
    }

    /// The same error, with the setting that it is about called `name`. A user interface can so
    /// use its own name for the setting.
    #[must_use]
    pub fn with_setting_name(self, name: &'static str) -> Self {
        match self {
            Self::Parameter { value, accepted, .. } => Self::Parameter { name, value, accepted },
            Self::TooMany { asked, limit, .. } => Self::TooMany { name, asked, limit },
            Self::Within { place, cause } => cause.with_setting_name(name).within(place),
            other => other,
        }
    }

    /// Whether the settings are at fault, so that no other data would fare better.
    pub fn is_in_settings(&self) -> bool {
        matches!(self.root(), Self::Parameter { .. } | Self::TooFewSurrogates { .. })
    }

    /// The error itself, without the places that [`Error::within`] put around it.
    pub fn root(&self) -> &Self {
        match self {
            Self::Within { cause, .. } => cause.root(),
            other => other,
        }
    }
}

impl From<std::io::Error> for Error {
    fn from(error: std::io::Error) -> Self {
        Self::external(error)
    }
}

/// The error inside an [`Error::External`]. It dereferences to that error, so `downcast_ref`
/// recovers its type. Two causes are equal if their messages are.
#[derive(Debug, Clone)]
pub struct Cause(Arc<dyn std::error::Error + Send + Sync>);

// The inner error is only ever read, so a panic cannot leave it half changed.
impl UnwindSafe for Cause {}
impl RefUnwindSafe for Cause {}

impl Deref for Cause {
    type Target = dyn std::error::Error + Send + Sync;

    fn deref(&self) -> &Self::Target {
        &*self.0
    }
}

impl Display for Cause {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        self.0.fmt(formatter)
    }
}

impl PartialEq for Cause {
    fn eq(&self, other: &Self) -> bool {
        self.to_string() == other.to_string()
    }
}

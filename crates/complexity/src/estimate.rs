//! A number, or the reason why a series has none.

use std::fmt::{self, Display};

/// The value of a measure, or the reason why this series has none.
///
/// ```
/// use sigmode_complexity::{Estimate, SampleEntropy, Undefined};
///
/// let found = SampleEntropy::new().run(&[1.0, 2.0, 4.0, 8.0, 16.0, 32.0])?;
/// assert_eq!((found, found.value()), (Estimate::Undefined(Undefined::NoMatch), None));
/// # Ok::<(), sigmode_complexity::Error>(())
/// ```
#[derive(Debug, Clone, Copy, PartialEq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[cfg_attr(feature = "serde", serde(untagged))]
pub enum Estimate {
    /// A finite value.
    Defined(f64),
    /// There is no value, for this reason.
    Undefined(Undefined),
}

impl Estimate {
    /// The value, if there is one.
    pub fn value(self) -> Option<f64> {
        match self {
            Self::Defined(value) => Some(value),
            Self::Undefined(_) => None,
        }
    }

    /// Why there is no value, if there is none.
    pub fn reason(self) -> Option<Undefined> {
        match self {
            Self::Defined(_) => None,
            Self::Undefined(reason) => Some(reason),
        }
    }

    pub(crate) fn or(value: Option<f64>, reason: Undefined) -> Self {
        value.filter(|value| value.is_finite()).map_or(Self::Undefined(reason), Self::Defined)
    }
}

impl Display for Estimate {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        match self {
            Self::Defined(value) => value.fmt(formatter),
            Self::Undefined(reason) => write!(formatter, "undefined: {reason}"),
        }
    }
}

/// Why a valid series has no value of a measure. It displays as a clause for users.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[cfg_attr(feature = "serde", serde(rename_all = "kebab-case"))]
#[non_exhaustive]
pub enum Undefined {
    /// No two templates of sample entropy match at the longer length.
    NoMatch,
    /// Too few block means are left at this scale of multiscale entropy.
    TooFewBlocks,
    /// Fewer than two window sizes of DFA leave any fluctuation after detrending.
    NoFluctuation,
    /// The local slopes of the correlation sum have no plateau.
    NoPlateau,
    /// The mean log divergence has no straight part.
    NoStraightPart,
    /// No two states recur.
    NoRecurrence,
    /// The recurrences form no diagonal line.
    NoDiagonalLine,
}

impl Display for Undefined {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        formatter.write_str(match self {
            Self::NoMatch => "no two templates match within the tolerance",
            Self::TooFewBlocks => "the series is too short for this scale",
            Self::NoFluctuation => "detrending leaves no fluctuation",
            Self::NoPlateau => "the slopes of the correlation sum have no plateau",
            Self::NoStraightPart => "the log divergence of neighbours has no straight part",
            Self::NoRecurrence => "no two states lie within the radius",
            Self::NoDiagonalLine => "the recurrences form no diagonal line",
        })
    }
}

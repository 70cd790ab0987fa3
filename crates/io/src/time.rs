//! Lengths of time, in samples or in seconds.

use std::fmt::{self, Display};
use std::str::FromStr;

use crate::error::{Error, Result, Setting};

/// The units of time, each with its seconds.
const UNITS: [(&str, f64); 5] =
    [("ms", 1e-3), ("s", 1.0), ("sec", 1.0), ("min", 60.0), ("h", 3600.0)];

/// A length of time as a user gives it: a count of samples, or `500ms`, `30s`, `2min` or `1h`.
///
/// ```
/// use sigmode_io::Time;
///
/// let epoch: Time = "30s".parse()?;
/// assert_eq!(epoch.samples(Some(256.0))?, 7680);
/// assert!(epoch.samples(None).is_err());
/// assert_eq!("1000".parse::<Time>()?.samples(None)?, 1000);
/// # Ok::<(), sigmode_io::Error>(())
/// ```
#[derive(Debug, Clone, Copy, PartialEq)]
pub enum Time {
    /// A count of samples, which needs no sampling rate.
    Samples(usize),
    /// A number of seconds.
    Seconds(f64),
}

impl Time {
    /// The nearest whole number of samples, at a `rate` in samples a second.
    ///
    /// # Errors
    /// [`Error::Undecided`] for seconds without a rate, and [`Error::Selection`] if the seconds
    /// are negative or the rate is not positive.
    pub fn samples(self, rate: Option<f64>) -> Result<usize> {
        match (self, rate) {
            (Self::Samples(count), _) => Ok(count),
            (Self::Seconds(seconds), Some(rate)) if seconds >= 0.0 && rate > 0.0 => {
                Ok((seconds * rate).round() as usize)
            }
            (_, Some(rate)) => {
                Err(Error::Selection(format!("{self} at {rate} Hz is not a number of samples")))
            }
            (_, None) => Err(Setting::SamplingRate
                .needed(format!("{self} cannot be counted in samples without a sampling rate"))),
        }
    }
}

impl From<usize> for Time {
    fn from(samples: usize) -> Self {
        Self::Samples(samples)
    }
}

impl FromStr for Time {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self> {
        let text = text.trim();
        let number = text.trim_end_matches(char::is_alphabetic);
        let unit = UNITS.iter().find(|unit| unit.0.eq_ignore_ascii_case(&text[number.len()..]));
        let time = match unit {
            Some((_, unit)) => (number.trim().parse::<f64>().ok().map(|count| count * unit))
                .filter(|seconds| seconds.is_finite() && seconds.is_sign_positive())
                .map(Self::Seconds),
            None => text.parse().ok().map(Self::Samples),
        };
        let accepted = "a count of samples or a time such as 500ms, 30s, 2min or 1h";
        time.ok_or_else(|| Error::Selection(format!("{text:?} is not {accepted}")))
    }
}

impl Display for Time {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        match self {
            Self::Samples(count) => write!(formatter, "{count}"),
            Self::Seconds(seconds) => write!(formatter, "{seconds}s"),
        }
    }
}

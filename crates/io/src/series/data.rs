//! Series that have been read.

use sigmode_core::Signal;

use crate::column::Column;
use crate::error::Result;
use crate::formats::Format;

/// The samples of one column or channel.
#[derive(Debug, Clone, PartialEq)]
#[non_exhaustive]
pub struct Series {
    /// The column's name, or else its number from 1.
    pub name: String,
    /// The samples. All are finite, unless gaps are [kept](crate::SeriesReader::keep_gaps) as NaN.
    pub values: Vec<f64>,
    /// The number of the column's samples in the file that come before the first one read.
    pub skipped: usize,
    /// Samples a second, where the file or the reader says.
    pub rate: Option<f64>,
    /// The physical unit, where the file says.
    pub unit: Option<String>,
}

/// One or more series of the same length and rate.
#[derive(Debug, Clone, PartialEq)]
#[non_exhaustive]
pub struct Channels {
    /// The series, in the order asked for.
    pub series: Vec<Series>,
    /// Whether they are the real and the imaginary part of one complex variable.
    pub complex: bool,
}

impl Channels {
    /// The channels as the methods take them.
    ///
    /// # Errors
    /// Only if the fields were changed so that there is no series or their lengths differ.
    pub fn into_signal(self) -> sigmode_core::Result<Signal<'static>> {
        let mut values: Vec<_> = self.series.into_iter().map(|series| series.values).collect();
        match &mut values[..] {
            [only] => Ok(std::mem::take(only).into()),
            [real, imaginary] if self.complex => Signal::complex(real, imaginary),
            channels => Signal::multichannel(channels),
        }
    }
}

/// What a file holds.
#[derive(Debug, Clone, PartialEq)]
#[non_exhaustive]
pub struct Description {
    /// Its format.
    pub format: Format,
    /// Its columns, channels or variables, in the order in which they are numbered.
    pub columns: Vec<Column>,
}

/// The signals of a file, each with its own outcome.
#[derive(Debug)]
#[non_exhaustive]
pub struct Signals {
    /// The name of each signal, and its samples or the reason why they cannot be read.
    pub each: Vec<(String, Result<Series>)>,
    /// The names of the time, counter, status and trigger channels that were not read.
    pub passed_over: Vec<String>,
}

//! What the readers ask of a file, and what every format gives back.

use std::ops::Range;

use crate::column::Column;
use crate::error::{Error, Result, Setting};
use crate::frame::Frame;

/// What separates the whole part of a number from its fraction.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum DecimalMark {
    /// `1,234.5`
    Point,
    /// `1.234,5`
    Comma,
}

/// What the caller has said about a file.
#[derive(Debug, Clone, Default)]
pub(crate) struct Request {
    pub decimal_mark: Option<DecimalMark>,
    /// The sampling rate of a file that states none.
    pub rate: Option<f64>,
    pub separator: Option<char>,
    /// The lines above the header, or above the data if there is no header.
    pub skip_rows: Option<usize>,
    /// The sheet of a workbook.
    pub sheet: Option<String>,
    /// Whether the series, or a table's features, are the rows. None if the caller has not said.
    pub transposed: Option<bool>,
    /// The columns or variables that were asked for, which a header should therefore have.
    pub names: Vec<String>,
    /// The variable that holds a table.
    pub variable: Option<String>,
}

impl Request {
    pub fn is_transposed(&self) -> bool {
        self.transposed == Some(true)
    }

    pub fn check_not_transposed(&self) -> Result<()> {
        let problem = "the channels of a recording cannot be transposed";
        if self.is_transposed() { Err(Error::Selection(problem.into())) } else { Ok(()) }
    }
}

/// Some samples of one column.
#[derive(Clone)]
pub(crate) struct Part {
    pub column: usize,
    pub samples: Range<usize>,
}

/// A stretch of time in which nothing was recorded.
#[derive(Clone)]
pub(crate) struct Pause {
    /// The samples that are stored before it.
    pub after: usize,
    /// The samples that would have been taken during it, or 1 if that is not known.
    pub missing: usize,
    /// What the file says, for a message.
    pub what: String,
}

/// The refusal of samples past the end of a file that holds fewer than its header counts.
pub(crate) fn cut_short(present: usize, claimed: usize) -> Error {
    let problem =
        format!("the file is cut short: it holds the first {present} of {claimed} samples");
    if present > 0 { Setting::End.needed(problem) } else { Error::Malformed(problem) }
}

/// Numbers as a format gives them. NaN is a gap, and infinity is anything else that is no number.
pub(crate) struct Values {
    pub values: Vec<f64>,
    /// True if all are known to be finite, which saves a pass over them.
    pub finite: bool,
}

/// An open file of any format.
pub(crate) trait Contents {
    /// The file seen as series.
    fn columns(&mut self, request: &Request) -> Result<Vec<Column>>;

    /// The samples of each part of [`Self::columns`]. It is called once, so nothing need be kept.
    fn read(&mut self, parts: &[Part]) -> Vec<Result<Values>>;

    /// Why a sample is not finite, if the format knows more than its value shows.
    fn fault(&self, _column: usize, _sample: usize) -> Option<Error> {
        None
    }

    /// Where the recording of a column was paused, in the order of time.
    fn pauses(&mut self, _column: usize) -> Result<Vec<Pause>> {
        Ok(Vec::new())
    }

    /// The samples up to a time, in a column whose samples come at no fixed rate.
    fn samples_until(&self, _column: usize, _seconds: f64) -> Option<usize> {
        None
    }

    /// The file seen as a table.
    fn frame(&mut self, _request: &Request) -> Result<Frame<'_>> {
        Err(Error::Unsupported("a recording holds series, not a table of samples".into()))
    }

    /// The file seen as labels: the named variable, or else the only one that could hold them.
    fn labels(&self, _name: Option<&str>) -> Result<Vec<String>> {
        Err(Error::Unsupported("labels are not read from a recording or an image".into()))
    }
}

/// The index of the first NaN or infinity.
pub(crate) fn first_not_finite(values: &[f64]) -> Option<usize> {
    match sigmode_core::check::finite(values) {
        Err(sigmode_core::Error::NotFinite { index, .. }) => Some(index),
        _ => None,
    }
}

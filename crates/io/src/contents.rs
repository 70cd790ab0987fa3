//! What the readers ask of a file, and what every format gives back.

use std::ops::Range;

use crate::column::Column;
use crate::error::{Error, Result};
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
    /// Whether the series, or a table's features, are the rows.
    pub transposed: bool,
    pub keep_gaps: bool,
    /// The columns or variables that were asked for, which a header should therefore have.
    pub names: Vec<String>,
    /// The variable that holds a table.
    pub variable: Option<String>,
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

    /// Samples of one of [`Self::columns`]. After the `last` read, nothing need be kept.
    fn read(&mut self, column: usize, samples: Range<usize>, last: bool) -> Result<Values>;

    /// Why a sample is not finite, if the format knows more than its value shows.
    fn fault(&self, _column: usize, _sample: usize) -> Option<Error> {
        None
    }

    /// How many of a column's first `due` samples were stored, in a recording that was paused.
    fn stored(&mut self, _column: usize, due: usize) -> Result<usize> {
        Ok(due)
    }

    /// The file seen as a table.
    fn frame(&mut self, _request: &Request) -> Result<Frame<'_>> {
        Err(Error::Unsupported("a recording holds series, not a table of samples".into()))
    }

    /// The file seen as labels: the named variable, or else the only one that could hold them.
    fn labels(&mut self, _name: Option<&str>) -> Result<Vec<String>> {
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

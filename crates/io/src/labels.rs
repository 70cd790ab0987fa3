//! Labels from a file of their own.

use unicode_normalization::UnicodeNormalization;

use crate::{Error, Format, Result, Source, Table};

/// One label for each row of `table`.
pub(crate) fn read(source: &Source, column: Option<&str>, table: &Table) -> Result<Vec<String>> {
    let input = source.open()?;
    let labels: Vec<String> = match input.format {
        #[cfg(feature = "text")]
        Format::Text => crate::text::read_labels(input, column, table)?,
        #[cfg(feature = "npy")]
        Format::Npy => crate::binary::npy::read_labels(input)?,
        #[cfg(feature = "mat")]
        Format::Mat => crate::binary::mat::open(input)?.labels(column)?,
        format => Err(Error::Unsupported(format!("labels are not read from {format}")))?,
    };
    check_count(labels, table.rows)
}

pub(crate) fn check_count(labels: Vec<String>, rows: usize) -> Result<Vec<String>> {
    if labels.len() == rows { Ok(labels) } else { Err(wrong_count(labels.len(), rows)) }
}

pub(crate) fn wrong_count(labels: usize, rows: usize) -> Error {
    Error::Selection(format!("there are {labels} labels for {rows} rows"))
}

/// Text in Unicode's composed form, since macOS stores `é` as two letters and others as one.
pub(crate) fn composed(text: &str) -> String {
    if text.is_ascii() { text.into() } else { text.nfc().collect() }
}

/// A class that is stored as a number. Whole numbers get no fraction, and zero no sign.
pub(crate) fn from_number(value: f64) -> String {
    (value + 0.0).to_string()
}

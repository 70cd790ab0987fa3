#![doc = include_str!("../README.md")]
// The helpers that the formats share are each idle in some subset of the formats.
#![cfg_attr(
    not(all(
        feature = "text",
        feature = "npy",
        feature = "wav",
        feature = "edf",
        feature = "mat",
        feature = "images"
    )),
    allow(unused)
)]

mod binary;
mod column;
mod error;
mod formula;
#[cfg(feature = "images")]
mod images;
mod labels;
pub mod limits;
mod memory;
mod output;
mod series;
mod source;
mod table;
#[cfg(feature = "text")]
mod text;

pub use column::{Column, ColumnKind};
pub use error::{Error, Result};
pub use output::{Export, check_output, write_atomically};
pub use series::{Channels, Description, Series, SeriesReader, read_series};
pub use source::{DecimalMark, Format, Source};
pub use table::{Table, TableReader};

/// The index of the first NaN or infinity.
fn first_not_finite(values: &[f64]) -> Option<usize> {
    match sigmode_core::check::finite(values) {
        Err(sigmode_core::Error::NotFinite { index, .. }) => Some(index),
        _ => None,
    }
}

#![doc = include_str!("../README.md")]
// The helpers that the formats share are each idle in some subset of the formats.
#![cfg_attr(
    not(all(
        feature = "text",
        feature = "npy",
        feature = "wav",
        feature = "edf",
        feature = "mat",
        feature = "tiff",
        feature = "hdf5",
        feature = "npz",
        feature = "wfdb",
        feature = "brainvision",
        feature = "xlsx",
        feature = "gzip"
    )),
    allow(unused)
)]

mod column;
mod contents;
mod error;
mod formats;
mod formula;
mod frame;
mod labels;
pub mod limits;
mod memory;
mod names;
mod output;
mod roles;
mod series;
mod source;
mod table;
mod time;

pub use column::{Column, ColumnKind};
pub use contents::DecimalMark;
pub use error::{Error, Result, Setting};
pub use formats::Format;
pub use output::{ColumnSpool, Export, Parts, check_output, check_replaceable, write_atomically};
pub use series::{Channels, Description, Series, SeriesReader, Signals, read_series};
pub use source::Source;
pub use table::{ImageOrder, Table, TableReader};
pub use time::Time;

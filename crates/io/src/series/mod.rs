//! Reading series: choosing columns and samples, whatever the format.

mod choice;
mod data;
mod reader;
mod stretch;

pub use data::{Channels, Description, Series, Signals};
pub use reader::{SeriesReader, read_series};

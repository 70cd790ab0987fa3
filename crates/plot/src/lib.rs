#![doc = include_str!("../README.md")]

mod drawing;
mod dvv;
mod error;
mod figure;
mod format;
mod markup;
mod page;
mod panels;
mod report;
mod value;

pub use error::{Error, Result};
pub use figure::Figure;
pub use format::Format;
pub use panels::{Bars, Chart, HeatMap, ImageGrid, Panel, Series, Timeline};
pub use report::Report;
pub use value::Value;

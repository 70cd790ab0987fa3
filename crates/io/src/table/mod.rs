//! Reading samples in rows, with their labels and groups.

mod data;
mod features;
mod reader;
mod sorting;

pub use data::Table;
pub use reader::TableReader;

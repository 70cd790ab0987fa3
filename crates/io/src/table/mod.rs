//! Reading samples in rows, with their labels and groups.

mod data;
mod features;
mod images;
mod reader;
mod sorting;

pub use data::Table;
pub use images::ImageOrder;
pub use reader::TableReader;

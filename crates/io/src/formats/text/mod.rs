//! Text and CSV as people and devices save them. Every file takes the same steps:
//!
//! 1. `body` decodes it, and blanks the skipped rows, the comments after rows and an end marker.
//! 2. `devices` gives the names and the rate of a known export, and says where its data start.
//! 3. `separator` and `pattern` learn from the last rows, which are data whatever stands on top.
//! 4. `header` finds the first such row, and the names above it.
//! 5. `decimal` finds how numbers are written, and `grid` reads every cell in one pass.
//!
//! A file of labels takes steps 1 and 3. The table's length then tells its header from its labels.

mod body;
mod census;
mod commas;
mod cursor;
mod decimal;
mod devices;
mod grid;
mod header;
mod labels_file;
mod number;
mod pattern;
mod separator;
mod sheet;
mod short;
mod views;
mod words;

pub(super) use labels_file::read_labels;

use crate::contents::{Contents, Request};
use crate::error::Result;
use crate::source::Input;

pub(super) fn open(input: Input, request: &Request) -> Result<Box<dyn Contents>> {
    Ok(Box::new(sheet::Sheet::parse(input, request)?))
}

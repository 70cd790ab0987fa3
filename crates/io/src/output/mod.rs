//! Writing files whole or not at all, and never over a user's data.

mod export;
mod file;
mod parts;
mod spool;

pub use export::Export;
pub use file::{check_output, check_replaceable, write_atomically};
pub use parts::Parts;
pub use spool::ColumnSpool;

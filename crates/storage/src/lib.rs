#![doc = include_str!("../README.md")]

mod atomic;
mod fields;
mod format;
mod journal;

pub use atomic::{check_writable, write_atomically};
pub use fields::{Fields, Reader, Writer};
pub use format::{Format, load};
pub use journal::Journal;

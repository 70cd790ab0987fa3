#![doc = include_str!("../README.md")]

mod classification;
mod prediction;

pub use classification::*;
pub use prediction::*;

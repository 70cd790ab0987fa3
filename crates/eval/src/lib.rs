#![doc = include_str!("../README.md")]

mod classification;
mod prediction;

#[allow(unused_imports)]
pub use classification::*;
#[allow(unused_imports)]
pub use prediction::*;

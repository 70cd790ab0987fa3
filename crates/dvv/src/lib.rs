#![doc = include_str!("../README.md")]

mod curve;
mod embedding;
mod features;

pub use curve::{Dvv, References};
pub use embedding::*;
pub use features::DvvFeatures;

#![doc = include_str!("../README.md")]

mod embedding;

#[allow(unused_imports)]
pub use embedding::*;

#![doc = include_str!("../README.md")]

pub mod moments;
pub mod neighbours;
pub mod parallel;
pub mod rows;
pub mod simd;

#![doc = include_str!("../README.md")]

pub mod autoregression;
pub mod exponential;
pub mod memory;
pub mod moments;
pub mod neighbours;
pub mod parallel;
pub mod rows;
pub mod simd;

#![doc = include_str!("../README.md")]

pub mod check;
mod curve;
mod error;
mod learning;
mod observer;
mod prediction;
mod signal;
mod stream;
mod surrogate;

pub use curve::{Curve, CurveComparison, Signature};
pub use error::{Cause, Error, Result};
pub use learning::*;
pub use observer::{Observer, Silent};
pub use prediction::*;
pub use signal::Signal;
pub use stream::Stream;
pub use surrogate::*;

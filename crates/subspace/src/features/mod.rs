//! Nonlinear features of the samples, which a model then projects linearly.

pub mod gaussian;
pub mod logarithms;

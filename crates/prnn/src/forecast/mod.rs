//! Forecasts several steps ahead, with intervals and baselines.

mod forecaster;
mod horizon;
mod saving;

pub use forecaster::{Forecast, Forecaster};
pub use horizon::Due;

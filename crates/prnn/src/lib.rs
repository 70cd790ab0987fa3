#![doc = include_str!("../README.md")]

mod batch;
mod design;
mod engine;
mod linear;
mod online;
mod prnn;
mod saved;
#[cfg(test)]
mod tests;

pub use design::{Activation, Scaling, Settings, Trainer};
pub use linear::LinearFilter;
pub use online::OnlinePredictor;
pub use prnn::Prnn;
pub use sigmode_core::{Error, Prediction, Predictor, PredictorFamily, Result, Trial};

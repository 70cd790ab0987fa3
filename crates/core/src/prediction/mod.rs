//! The contracts of predictors.

mod family;
mod predictor;

pub use family::{PredictorFamily, Trial};
pub use predictor::{Prediction, Predictor};

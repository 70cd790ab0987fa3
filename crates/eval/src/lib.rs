#![doc = include_str!("../README.md")]

mod classification;
mod prediction;

pub use classification::*;
pub use prediction::*;
pub use sigmode_core::{
    Error, Learner, Observer, Predictor, PredictorFamily, Result, Samples, TrainingSet,
};

#![doc = include_str!("../README.md")]

mod classification;
mod prediction;

pub use classification::{
    CheckOutcome, Choice, Gallery, LearnerChecks, MethodComparison, MethodScore, NearestNeighbours,
    Partition, Tuned, Tuner, accuracy, accuracy_by_dim,
};
pub use prediction::{
    Assessor, Cell, Estimate, Fidelity, Sweep, SweepOutcome, epsilon, prediction_gain, unit_range,
};
pub use sigmode_core::{
    Error, Learner, Observer, Predictor, PredictorFamily, Result, Samples, TrainingSet,
};

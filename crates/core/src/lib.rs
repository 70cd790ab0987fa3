#![doc = include_str!("../README.md")]

pub mod check;
mod curve;
mod error;
mod learning;
#[doc(hidden)]
pub mod memory;
mod observer;
mod prediction;
mod signal;
mod stream;
mod surrogate;

pub use curve::{Curve, CurveComparison, Signature};
pub use error::{Error, Result};
pub use learning::{
    ColumnSummary, Embedding, Labels, Learner, Metric, Points, Projection, Rule, Samples, Split,
    TrainingSet,
};
pub use observer::{Observer, Silent};
pub use prediction::{Prediction, Predictor, PredictorFamily, Trial};
pub use signal::Signal;
pub use stream::Stream;
pub use surrogate::{Convergence, Preparation, SurrogateGenerator, SurrogateMethod};

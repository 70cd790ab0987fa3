#![doc = include_str!("../README.md")]

#[cfg(feature = "classification")]
pub mod classification;
#[cfg(feature = "nonlinearity")]
pub mod nonlinearity;
#[cfg(feature = "prediction")]
pub mod prediction;

pub use sigmode_core::{
    ColumnSummary, Convergence, Curve, CurveComparison, Embedding, Error, Labels, Learner, Metric,
    Observer, Points, Prediction, Predictor, PredictorFamily, Preparation, Projection, Result,
    Rule, Samples, Signal, Signature, Silent, Split, Stream, SurrogateGenerator, SurrogateMethod,
    TrainingSet, Trial, check,
};
#[cfg(feature = "nonlinearity")]
pub use sigmode_dvv as dvv;
#[cfg(any(feature = "prediction", feature = "classification"))]
pub use sigmode_eval as eval;
#[cfg(feature = "io")]
pub use sigmode_io as io;
#[cfg(feature = "plot")]
pub use sigmode_plot as plot;
#[cfg(feature = "prediction")]
pub use sigmode_prnn as prnn;
#[cfg(feature = "nonlinearity")]
pub use sigmode_signals as signals;
#[cfg(feature = "classification")]
pub use sigmode_subspace as subspace;
#[cfg(feature = "nonlinearity")]
pub use sigmode_surrogates as surrogates;

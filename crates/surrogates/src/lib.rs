#![doc = include_str!("../README.md")]

mod batch;
mod ends;
mod false_discovery;
mod linear_model;
mod methods;
mod odd_transform;
mod order;
mod phases;
mod pool;
mod rank_test;
mod ranking;
mod ranks;
mod recurrence;
mod scores;
mod spectral_error;
mod spectrum;
mod statistics;
mod wavelet_variance;

pub use batch::{Surrogate, Surrogates};
pub use ends::{level_ends, match_ends};
pub use false_discovery::{benjamini_hochberg, q_values};
pub use methods::*;
pub use rank_test::RankTest;
pub use ranking::{RankOutcome, Ranking, StatisticSummary};
pub use scores::normal_scores;
pub use sigmode_core::{
    Convergence, Curve, Error, NullHypothesis, Observer, Preparation, Result, Signal, Signature,
    Stream, SurrogateGenerator, SurrogateMethod,
};
pub use statistics::{PredictionError, ThirdOrderAutocovariance, TimeReversal};

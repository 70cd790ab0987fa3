#![doc = include_str!("../README.md")]

mod curve;
mod embedding;
mod features;

pub use curve::{Dvv, References};
pub use embedding::{
    AutocorrelationDelay, Cao, CaoEstimate, DelayEstimate, EmbeddingEstimates, EmbeddingSurvey,
    FalseNeighbours, FalseNeighboursEstimate, MutualInformationDelay,
};
pub use features::DvvFeatures;
pub use sigmode_core::{Curve, Error, Observer, Result, Signal, Signature};

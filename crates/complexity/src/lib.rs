#![doc = include_str!("../README.md")]

mod correlation_dimension;
mod correlation_sum;
mod dfa;
mod embedding;
mod estimate;
mod line;
mod list;
mod lyapunov;
mod measure;
mod multiscale_entropy;
mod nearness;
mod permutation_entropy;
mod recurrence;
mod recurrence_lines;
mod sample_entropy;

pub use correlation_dimension::{CorrelationDimension, DimensionOutcome};
pub use dfa::{Dfa, DfaOutcome};
pub use estimate::{Estimate, Undefined};
pub use list::{measure_named, measures};
pub use lyapunov::{Lyapunov, LyapunovOutcome};
pub use measure::{Measure, Setting};
pub use multiscale_entropy::MultiscaleEntropy;
pub use permutation_entropy::PermutationEntropy;
pub use recurrence::{Recurrence, RecurrenceOutcome};
pub use sample_entropy::SampleEntropy;
pub use sigmode_core::{Curve, Error, Result, Signal, Signature};

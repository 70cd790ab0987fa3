//! Judging projections: splits, nearest neighbours, tuning, comparison and checks.

mod by_dim;
mod checks;
mod comparison;
mod nearest;
mod partition;
mod record;
mod tuner;

pub use by_dim::accuracy_by_dim;
pub use checks::{CheckOutcome, LearnerChecks};
pub use comparison::{MethodComparison, MethodScore};
pub use nearest::{Gallery, NearestNeighbours, accuracy};
pub use partition::Partition;
pub use tuner::{Choice, Tuned, Tuner};

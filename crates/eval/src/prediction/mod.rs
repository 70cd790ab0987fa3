//! Judging predictors.

mod alignment;
mod assessor;
mod estimate;
mod gain;
mod sweep;
mod sweep_outcome;
mod trial;

pub use alignment::Alignment;
pub use assessor::{Assessor, Fidelity};
pub use estimate::Estimate;
pub use gain::{epsilon, prediction_gain};
pub use sweep::Sweep;
pub use sweep_outcome::{Cell, SweepOutcome};
pub use trial::unit_range;

//! The contracts of projections and of what fits them.

mod columns;
mod labels;
mod learner;
mod points;
mod samples;
mod split;
mod training_set;

pub use columns::ColumnSummary;
pub use labels::Labels;
pub use learner::{Embedding, Learner, Metric, Projection, Rule};
pub use points::Points;
pub use samples::Samples;
pub use split::Split;
pub use training_set::TrainingSet;

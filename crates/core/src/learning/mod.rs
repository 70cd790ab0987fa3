//! The contracts of projections and of what fits them.

mod cache;
mod columns;
mod feature_names;
mod groups;
mod labels;
mod learner;
mod matrices;
mod points;
mod projection;
mod samples;
mod split;
mod training_set;

pub use cache::CacheKey;
pub use columns::ColumnSummary;
pub use feature_names::RenamedFeature;
pub use groups::Groups;
pub use labels::Labels;
pub use learner::{AnyLearner, Embedding, Learner};
pub use matrices::AsSamples;
pub use points::Points;
pub use projection::{Metric, Projection, Rule};
pub use samples::Samples;
pub use split::Split;
pub use training_set::TrainingSet;
